"""Reading Solaris Skunk Werks' .ssw files. The values stored in them are never used."""

import re
from dataclasses import replace

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.location import CT, LA, LT, RA, RT, Body, Location
from mechforge.formats.ssw_items import Items, cockpit_kind, flag, located, number, tech_of
from mechforge.formats.xml_file import Node, read_xml
from mechforge.rulesets.components import Armor, Cockpit, Engine, stated_tech
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import (
    MISSING_VALUE,
    NOT_MODELLED,
    Design,
    Entry,
    find_component,
    find_sink,
    grouped,
    unknown_component,
)
from mechforge.units.mech import Frame, Identity

_ARMOR_TAGS = ("hd", "ct", "lt", "rt", "la", "ra", "ll", "rl")
_REAR_ARMOR_TAGS = {"ctr": CT, "ltr": LT, "rtr": RT}
_PROSE = {
    "overview": "overview",
    "capabilities": "capabilities",
    "deployment": "deployment",
    "battlehistory": "history",
    **dict.fromkeys(("variants", "notables", "additional"), "notes"),
}
_JETS = {
    "mech umu": "umu",
    "standard jump jet": "jump-jet",
    "primitive prototype jump jet": "is-prototype-jump-jet",
}
# Some of SSW's own files have a broken `sswimage`, the root's last attribute. Nothing in it is needed.
_PICTURE = re.compile(r"\ssswimage[^\n]{0,2000}?(?=>[ \t\r]*\n)")


def read_ssw(text: str, file: str, ruleset: Ruleset) -> list[Design]:
    try:
        root = read_xml(text, file)
    except InputError:
        root = read_xml(_PICTURE.sub("", text, count=1), file)
    return designs_in(root, ruleset)


def designs_in(mech: Node, ruleset: Ruleset) -> list[Design]:
    """The design in a `mech` element, or one for each loadout of an OmniMech."""
    if mech.tag != "mech":
        remedy = "only SSW's 'Mech files are read; type a vehicle's figures into a roster"
        raise InputError(MISSING_VALUE(f"the file holds a `{mech.tag}`, not a `mech`", mech.place, remedy))
    loadouts: list[Node] = list(mech.all("loadout")) if flag(mech, "omnimech") else []
    if len(loadouts) > 200:
        raise InputError(MISSING_VALUE("the file has over 200 loadouts", mech.place, "split it"))
    base = _Reader(mech, None, ruleset).design()
    designs = []
    for loadout in loadouts:
        design = _Reader(mech, loadout, ruleset).design()
        design.configuration = loadout.get("name")
        design.base = base
        designs.append(design)
    return designs or [base]


def _quirk(quirk: Node) -> str:
    """A quirk's name. Where a quirk comes in grades, its cost in points says which."""
    name = quirk.text_of("name")
    points = quirk.text_of("cost").lstrip("-")
    graded = name in ("Rugged", "Good Reputation", "Weak Head Armor")
    return f"{name} ({points})" if graded and points not in ("", "0") else name


def _needed(parent: Node, tag: str) -> Node:
    found = parent.first(tag)
    if found is None:
        message = f"`{parent.tag}` has no `{tag}` element"
        raise InputError(MISSING_VALUE(message, parent.place, "save the design again from SSW"))
    return found


class _Reader:
    def __init__(self, mech: Node, loadout: Node | None, ruleset: Ruleset) -> None:
        self.mech, self.loadout, self.ruleset = mech, loadout, ruleset
        self.base = _needed(mech, "baseloadout")
        self.faults: list[Diagnostic] = []
        self.notes: list[Diagnostic] = []
        self.body = Body.QUAD if mech.text_of("motive_type").lower() == "quad" else Body.BIPED
        self.nodes = {
            tag: _needed(mech, tag) for tag in ("engine", "gyro", "cockpit", "structure", "armor", "techbase")
        }
        stated = self.nodes["techbase"].text
        self.mixed = "mixed" in (stated.lower(), loadout.text_of("techbase").lower() if loadout else "")
        # SSW's mixed designs name no chassis base. Built-in CASE is what the choice decides, so go by that.
        built_in = self.own("clancase").text.lower() == "true"
        self.tech = (
            (Tech.CLAN if built_in else Tech.INNER_SPHERE)
            if stated.lower() == "mixed"
            else stated_tech(stated) or Tech.INNER_SPHERE
        )

    def own(self, tag: str) -> Node:
        """The loadout's element, or else the base's, or else an empty one."""
        found = self.loadout.first(tag) if self.loadout else None
        return found or self.base.first(tag) or Node(tag, {}, self.base.place)

    def make(self, tag: str, name: str) -> tuple[str, str, Tech, Place, list[Diagnostic]]:
        node = self.nodes[tag]
        return tag, name, tech_of(node, self.tech), node.place, self.faults

    def design(self) -> Design:
        frame = self.frame()
        jets = self.own("jumpjets")
        jet = self.jet(jets)
        items = Items(frame, self.ruleset.catalogue)
        items.read_chassis(self.mech)
        items.read_loadouts(self.base, self.loadout, jet)
        design = Design(
            self.mech.place.file, self.identity(), frame, jet, number(jets, "number"), imported=True
        )
        design.equipment, design.armored = items.entries, items.armored
        design.frame = replace(frame, case_exceptions=self.case_exceptions(design.equipment))
        # SSW stores a primitive engine's rating before it is enlarged.
        design.stated_rating = None if frame.primitive else number(self.nodes["engine"], "rating")
        design.places = {tag: node.place for tag, node in self.nodes.items()} | {
            "chassis": (self.loadout or self.mech).place,
            "walk": self.nodes["engine"].place,
            "year": (self.loadout or self.mech.first("year") or self.mech).place,
            "heat_sinks": self.own("heatsinks").place,
            "jump": jets.place,
        }
        actuators = self.own("actuators")
        for arm, lower, hand in ((LA, "lla", "lh"), (RA, "rla", "rh")) if self.body == Body.BIPED else ():
            design.actuators[arm] = 2 + flag(actuators, lower) * (1 + flag(actuators, hand))
        for tag in (*_ARMOR_TAGS, *_REAR_ARMOR_TAGS):
            node = _needed(self.nodes["armor"], tag)
            rear = tag in _REAR_ARMOR_TAGS
            location = _REAR_ARMOR_TAGS[tag] if rear else located(tag, node, self.body)
            (design.rear_armor if rear else design.armor)[location] = number(node)
            design.places[f"{'rear_' * rear}armor.{location}"] = node.place
        design.diagnostics, design.guessed = self.faults + self.notes, bool(self.faults)
        return design

    def case_exceptions(self, entries: list[Entry]) -> frozenset[Location]:
        """Where the file's Clan CASE differs from its chassis's. Early files do not say, and follow it."""
        stated = self.own("clancase").text.lower()
        dropped = self.tech == Tech.CLAN and stated == "false"
        added = self.tech != Tech.CLAN and stated == "true" and self.mixed
        if not dropped and not added:
            return frozenset()
        locations = set()
        for entry in entries:
            if entry.slot and entry.location and entry.slot.item.explosive:
                locations.add(entry.location)
                locations.update(location for location, _, _ in entry.split)
        return frozenset(locations)

    def identity(self) -> Identity:
        mech, loadout = self.mech, self.loadout
        if not mech.get("name"):
            raise InputError(MISSING_VALUE("`mech` has no name", mech.place, "name it in SSW"))
        fluff = mech.first("fluff") or mech
        texts = (
            (key, fluff.text_of(tag).replace(":br:", "<br>").replace(":tab:", " "))
            for tag, key in _PROSE.items()
        )
        year = (loadout.text_of("loadout_year") if loadout else "") or mech.text_of("year")
        level = (loadout.get("ruleslevel") if loadout else "") or mech.text_of("rules_level")
        makers = [
            ("manufacturer", self.nodes["techbase"].get("manufacturer")),
            ("primaryfactory", self.nodes["techbase"].get("location")),
        ]
        makers += [
            ("systemmanufacturer", f"{part}:{maker}")
            for part, maker in (
                ("CHASSIS", self.nodes["structure"].get("manufacturer")),
                ("ENGINE", self.nodes["engine"].get("manufacturer")),
                ("ARMOR", self.nodes["armor"].get("manufacturer")),
                ("JUMPJET", fluff.text_of("jumpjet_model")),
                ("COMMUNICATIONS", fluff.text_of("commsystem")),
                ("TARGETING", fluff.text_of("tandtsystem")),
            )
            if maker not in ("", "Unknown", "None")
        ]
        return Identity(
            mech.get("name"),
            f"{mech.get('model')} {loadout.get('name') if loadout else ''}".strip(),
            year=int(year) if year.isdecimal() and len(year) < 6 else None,
            source=self.own("source").text or mech.text_of("source"),
            # SSW counts levels from 0, and its 4 means "of its era", which is no level.
            stated_level=int(level) + 1
            if level in ("0", "1", "2", "3") and mech.first("ssw_savefile_version")
            else None,
            quirks=tuple(_quirk(quirk) for quirks in fluff.all("quirks") for quirk in quirks.all("quirk")),
            prose=grouped((key, " ".join(text.split())) for key, text in texts if text.strip()),
            other=grouped(pair for pair in makers if pair[1] not in ("", "Unknown")),
        )

    def jet(self, jets: Node) -> Equipment:
        catalogue, name = self.ruleset.catalogue, jets.text_of("type", "standard jump jet")
        found = catalogue[_JETS[name.lower()]] if name.lower() in _JETS else catalogue.find(name, self.tech)
        if found is None:
            self.faults.append(unknown_component("jump jet", name, _JETS, jets.place))
        return found or catalogue["jump-jet"]

    def engine(self) -> Engine:
        name = re.sub("(?i)primitive", "", self.nodes["engine"].text)
        return find_component(self.ruleset.engines, *self.make("engine", name))

    def cockpit(self, kind: Node) -> Cockpit:
        name = kind.text
        if flag(kind, "commandconsole"):
            name = "small command console" if "small" in name.lower() else "command console"
        if "robotic" in name.lower():
            message = "a robotic cockpit counts as a standard one"
            self.notes.append(NOT_MODELLED(message, kind.place, "allow for it by hand"))
            name = "standard"
        if "primitive" in name.lower() and "adv" in name.lower():
            name = "primitive"
        return find_component(self.ruleset.cockpits, *self.make("cockpit", name))

    def armor_types(self) -> tuple[dict[Location, Armor], bool]:
        armor, kinds = self.nodes["armor"], self.ruleset.armors
        if "patchwork" not in armor.text_of("type").lower():
            kind = find_component(kinds, *self.make("armor", armor.text_of("type")))
            return dict.fromkeys(self.body.locations, kind), False
        types = {}
        for node in (_needed(armor, tag) for tag in _ARMOR_TAGS):
            name, tech = node.get("type", "standard"), tech_of(node, self.tech)
            types[located(node.tag, node, self.body)] = find_component(
                kinds, "armor", name, tech, node.place, self.faults
            )
        return types, True

    def frame(self) -> Frame:
        mech, ruleset = self.mech, self.ruleset
        tons, rating = number(mech, "tons"), number(self.nodes["engine"], "rating")
        cockpit_type = cockpit_kind(self.nodes["cockpit"])
        cockpit = self.cockpit(cockpit_type)
        sinks = self.own("heatsinks")
        sink = find_sink(sinks.text_of("type"), tech_of(sinks, self.tech), ruleset)
        if sink is None:
            known = ("Single Heat Sink", "Double Heat Sink", "Laser Heat Sink", "Compact Heat Sink")
            self.faults.append(unknown_component("heat sink", sinks.text_of("type"), known, sinks.place))
        armor_types, patchwork = self.armor_types()
        omni = flag(mech, "omnimech")
        gear = [node for each in (self.base, self.loadout) if each for node in each.all("equipment")]
        freezers = sum("freezers" in node.text_of("name").lower() for node in gear)
        return Frame(
            tons,
            rating // max(1, tons),
            self.engine(),
            find_component(ruleset.gyros, *self.make("gyro", self.nodes["gyro"].text)),
            cockpit,
            find_component(
                ruleset.structures, *self.make("structure", self.nodes["structure"].text_of("type"))
            ),
            armor_types,
            number(sinks, "number") + freezers,
            sink or ruleset.catalogue["single-heat-sink"],
            body=self.body,
            tech=self.tech,
            mixed=self.mixed,
            omni=omni,
            patchwork=patchwork,
            base_heat_sinks=number(_needed(self.base, "heatsinks"), "number") if omni else None,
            booster_mp=number(self.own("jumpbooster"), "mp"),
            full_head_ejection=flag(cockpit_type, "fhes"),
            fractional=mech.first("fractional") is not None,
        )
