"""The items of an SSW design, each at the slot that the file gives for it."""

import re
from decimal import Decimal

from mechforge.core.diagnostic import InputError
from mechforge.core.location import CT, HD, LT, ON_A_QUAD, RT, Body, Location, find_location
from mechforge.formats.xml_file import Node
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment, Tech, unknown_equipment
from mechforge.units.design import BAD_NUMBER, LARGEST_NUMBER, MISSING_VALUE, Entry, unknown_component
from mechforge.units.mech import Frame, Position, Slot

MOST_ITEMS = 400
_FACING = re.compile(r"\((R|T)\) ", re.I)
_ARRAY = re.compile(r"(\(\w+\) |)MG Array \((\d) (.+)\)", re.I)
_COMPOUNDS = {
    " + ppc capacitor": "ppc-capacitor",
    " (insulated)": "laser-insulator",
    " + risc laser pulse module": "is-risc-laser-pulse-module",
    " w/ pulse module": "is-risc-laser-pulse-module",
}
_FIRE_CONTROL = (
    ("fcsa5", "artemis-capable", "Artemis V"),
    ("fcsa4", "artemis-capable", "Artemis IV"),
    ("fcsapollo", "mrm", "Apollo"),
)


def flag(node: Node, attribute: str) -> bool:
    return node.get(attribute).lower() == "true"


def number(node: Node, attribute: str = "") -> int:
    """An attribute's value, or the element's own. An absent one is 0."""
    text = (node.get(attribute) if attribute else node.text).removesuffix(".0") or "0"
    if not (text.isdecimal() and len(text) < 9 and int(text) <= LARGEST_NUMBER):
        remedy = f"write a whole number from 0 to {LARGEST_NUMBER}"
        raise InputError(BAD_NUMBER(f"`{attribute or node.tag}` cannot be `{text}`", node.place, remedy))
    return int(text)


def cockpit_kind(cockpit: Node) -> Node:
    """The element that names the kind of cockpit. In early files that is the `cockpit` element itself."""
    return cockpit.first("type") or cockpit


def tech_of(node: Node, otherwise: Tech) -> Tech:
    return {"0": Tech.INNER_SPHERE, "1": Tech.CLAN}.get(node.get("techbase") or node.get("tech"), otherwise)


def located(code: str, node: Node, body: Body) -> Location:
    location = find_location(code)
    if location and body.four_legged:
        location = ON_A_QUAD.get(location, location)
    if location is None or location not in body.locations:
        raise InputError(unknown_component("location", code, (at.code for at in body.locations), node.place))
    return location


class Items:
    """Collects entries. Within a location they are kept in slot order, so an add-on follows its weapon."""

    def __init__(self, frame: Frame, catalogue: Catalogue) -> None:
        self.frame, self.catalogue = frame, catalogue
        self.groups: dict[tuple[int, str, str], list[Entry]] = {}
        self.armored: list[Position] = []
        self.pod = False
        self.early = False

    @property
    def entries(self) -> list[Entry]:
        return [entry for key in sorted(self.groups, key=lambda key: key[0]) for entry in self.groups[key]]

    def position(self, node: Node) -> Position:
        return located(node.text, node, self.frame.body), number(node, "index")

    def add(
        self, item: Equipment, at: Position | None, node: Node, *followers: Equipment, **marks: int
    ) -> None:
        """A loadout repeats some of its base's gear in the same slot; the base's entry stands."""
        pod = self.pod and "fixed-only" not in item.flags
        slot = Slot(
            item, bool(marks.get("rear")), bool(marks.get("turret")), pod, size_kg=marks.get("size_kg", 0)
        )
        location, index = at or (None, None)
        split = [(*self.position(piece), number(piece, "number")) for piece in node.all("splitlocation")]
        pieces = tuple((where, min(12, slots), start) for where, start, slots in split if where != location)
        group = [Entry(slot, location, node.place, index, pieces)]
        group += [
            Entry(slot._replace(item=each, rear=slot.rear and each.is_weapon), location, node.place)
            for each in followers
        ]
        self.groups.setdefault((99 if index is None else index, location or "", item.id), group)
        if len(self.groups) > MOST_ITEMS:
            raise InputError(
                MISSING_VALUE(f"the design has over {MOST_ITEMS} items", node.place, "check the file")
            )

    def add_each(self, item: Equipment, node: Node) -> None:
        for place in node.all("location"):
            self.add(item, self.position(place), place)

    def add_sides(self, item: Equipment, node: Node, slots: int) -> None:
        for location, attribute in ((LT, "lsstart"), (RT, "rsstart")):
            if node.get(attribute, "-1") != "-1":
                self.add(item, (location, number(node, attribute)), node, *[item] * (slots - 1))

    def named(self, name: str, tech: Tech) -> Equipment:
        """The item of that name. Early files give no tech base with it, and mean the chassis's own."""
        name = name[:200]
        with_tech = f"({'CL' if tech == Tech.CLAN else 'IS'}) {name}"
        for spelling in (with_tech, name) if self.early else (name, with_tech):
            if item := self.catalogue.find_ssw(spelling, tech):
                return item
        return unknown_equipment(name)

    def read_chassis(self, mech: Node) -> None:
        frame, catalogue = self.frame, self.catalogue
        self.early = mech.first("ssw_savefile_version") is None
        for node in mech.children:
            if node.tag == "engine" and frame.engine.side_slots:
                self.add_sides(catalogue["engine"], node, frame.engine.side_slots)
            elif node.tag == "structure" and frame.structure.filler:
                self.add_each(catalogue[frame.structure.filler], node)
            elif node.tag == "armor":
                for place in node.all("location"):
                    if filler := frame.armor_types[self.position(place)[0]].filler:
                        self.add(catalogue[filler], self.position(place), place)
            elif node.tag == "enhancement":
                self.add_each(self.named(node.text_of("type"), tech_of(node, frame.tech)), node)
            elif node.tag == "cockpit":
                self.read_cockpit(node)

    def read_cockpit(self, cockpit: Node) -> None:
        if flag(cockpit_kind(cockpit), "ejectionseat"):
            self.add(self.catalogue["ejection-seat"], (HD, 3), cockpit)
        if self.frame.cockpit.in_torso:
            parts = ("cockpit", "sensors", "life-support", "life-support")
            for part, place in zip(parts, cockpit.all("location"), strict=False):
                self.add(self.catalogue[part], self.position(place), place)

    def read_loadouts(self, base: Node, loadout: Node | None, jet: Equipment) -> None:
        for each in filter(None, (base, loadout)):
            self.pod = each is loadout
            for node in each.children:
                if node.tag == "equipment":
                    self.read_equipment(node, loadout or base)
                else:
                    self.read_fitting(node, jet)

    def read_fitting(self, node: Node, jet: Equipment) -> None:
        frame, catalogue = self.frame, self.catalogue
        match node.tag:
            case "jumpjets":
                self.add_each(jet, node)
            case "heatsinks" if frame.sink.id != "is-compact-heat-sink":
                self.add_each(frame.sink, node)
            case "multislot":
                self.add_each(self.named(node.get("name"), frame.tech), node)
            case "partialwing":
                wing = self.named("Partial Wing", tech_of(node, frame.tech))
                self.add_sides(wing, node, int(wing.slots) // 2)
            case "arm_aes":
                at = (located(node.get("location"), node, frame.body), number(node, "index"))
                self.add(catalogue["actuator-enhancement-system"], at, node)
            case "leg_aes":
                self.add_each(catalogue["actuator-enhancement-system"], node)
            case "boobytrap":
                self.add(catalogue["booby-trap"], (CT, number(node, "index")), node)
            case "turret":
                where = located(node.get("type"), node, frame.body)
                kind = (
                    "head-turret"
                    if where == HD
                    else "quad-turret"
                    if frame.body.four_legged
                    else "shoulder-turret"
                )
                self.add(catalogue[kind], (CT if where == HD else where, number(node, "index")), node)
            case "armored_locations":
                self.armored += map(self.position, node.all("location"))

    def read_equipment(self, node: Node, loadout: Node) -> None:
        stated = node.text_of("name")
        facings = {facing.upper() for facing in _FACING.findall(stated[:8])}
        name = _FACING.sub("", stated[:8]) + stated[8:]
        followers: list[Equipment] = []
        for tail, addon in _COMPOUNDS.items():
            if name.lower().endswith(tail):
                name, followers = name[: -len(tail)], [self.catalogue[addon]]
        if array := _ARRAY.fullmatch(name):
            followers = [self.named(f"{array[1]}{array[3]}", self.frame.tech)] * int(array[2])
            name = f"{array[1]}{array[3]} Array"
        item = self.named(name, self.frame.tech)
        if item.id == "is-case" and self.frame.clan and not self.frame.mixed:
            return
        for attribute, launcher, system in _FIRE_CONTROL:
            if flag(loadout, attribute) and launcher in item.flags and not followers:
                followers = [self.named(system, item.tech or self.frame.tech)]
        # Early files switch Artemis IV on for each family of launcher: `a4srm`, `a4lrm` and `a4mml`.
        if "artemis-capable" in item.flags and flag(loadout, f"a4{item.name[:3].lower()}") and not followers:
            followers = [self.named("Artemis IV", item.tech or self.frame.tech)]
        tons = node.text_of("tons")
        size_kg = int(Decimal(tons) * 1000) if re.fullmatch(r"\d{1,3}(\.\d{1,9})?", tons) else 1000
        marks = {
            "rear": "R" in facings,
            "turret": "T" in facings,
            "size_kg": size_kg if item.mass_kg == "sized" else 0,
        }
        # An add-on lies with the last piece of a split weapon, which is where its slots run on.
        places = list(node.all("location")) or list(node.all("splitlocation"))[-1:]
        if not places:
            raise InputError(MISSING_VALUE(f"`{stated}` has no location", node.place, "place it in SSW"))
        if (
            "spread" in item.flags
            and isinstance(item.slots, int)
            and len(places) == 1
            and not node.first("splitlocation")
        ):
            followers = [item] * (item.slots - 1)
        for place in places:
            self.add(item, self.position(place), node, *followers, **marks)
