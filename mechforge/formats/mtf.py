"""Reading MegaMek's .mtf files. The slot blocks are the design; the weapon list only sums them up."""

import re
from functools import lru_cache

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.location import CT, LT, ON_A_QUAD, Body, Location, find_location
from mechforge.core.text import listed
from mechforge.formats.mtf_lines import ARMOR_KEYS, REAR_ARMOR_KEYS, MtfLines, PlacesByLine, sort_lines
from mechforge.formats.mtf_locations import LocationReader
from mechforge.rulesets.components import Armor, Engine, Structure, stated_tech
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import (
    BAD_NUMBER,
    LARGEST_NUMBER,
    MISSING_VALUE,
    NOT_MODELLED,
    PROSE_KEYS,
    Design,
    Entry,
    Listed,
    Pinned,
    find_component,
    find_sink,
    grouped,
    unknown_component,
    usual_cockpit,
    usual_gyro,
)
from mechforge.units.mech import Frame, Identity

STRAY_LINE = Code(
    "stray-line", "A line of an MTF file belongs to no key or block, and is passed over.", "note"
)
BAD_BLOCK = Code("bad-slot-block", "An MTF slot block is given twice, or for a location that the body lacks.")
UNTYPED_PATCHWORK = Code(
    "untyped-patchwork", "Patchwork armor names no type for a location, which counts as standard.", "warning"
)

_NEEDED = ("chassis", "config", "techbase", "mass", "engine", "structure", "heat sinks", "walk mp", "armor")
_KEYS_WITH_FIELDS = frozenset({*PROSE_KEYS, "quirk", "weaponquirk"})
_PLACES = {
    "mass": "tons",
    "era": "year",
    "config": "body",
    "techbase": "tech",
    "walk mp": "walk",
    "jump mp": "jump",
    "heat sinks": "heat_sinks",
    "base chassis heat sinks": "base_heat_sinks",
    "ejection": "full_head_ejection",
    **{key: key for key in ("chassis", "engine", "structure", "gyro", "cockpit", "armor")},
}
_NUMBER = re.compile(r"""["']?\+?(\d{1,9})(?:\.0+)?["']?(?![\d.,])\s*(.*)""")
_LISTED = re.compile(
    r"(?:(\d{1,2}) )?(.+?)(?: \((?:R|T|Rear)\))?, ?([A-Za-z ]+?)(?: \([A-Za-z]+\))*(?:, ?Ammo:\d+)?"
)


def read_mtf(text: str, file: str, ruleset: Ruleset) -> Design:
    """Raises InputError if the file lacks something without which there is no design."""
    return _Reader(sort_lines(text, ruleset.catalogue), file, ruleset).design()


class _Reader:
    def __init__(self, lines: MtfLines, file: str, ruleset: Ruleset) -> None:
        self.lines, self.file, self.ruleset = lines, file, ruleset
        self.fatal: list[Diagnostic] = []
        self.faults: list[Diagnostic] = []
        self.notes: list[Diagnostic] = []
        self.stated_on = {ours: lines.values[key][1] for key, ours in _PLACES.items() if key in lines.values}
        self.tech = Tech.CLAN if "clan" in self.text("techbase").lower() else Tech.INNER_SPHERE
        self.mixed = "mixed" in self.text("techbase").lower()
        self.pinned: dict[Location, Pinned] = {}

    def text(self, key: str) -> str:
        found = self.lines.values.get(key)
        return found[0] if found else ""

    def at(self, key: str) -> Place:
        found = self.lines.values.get(key)
        return Place(self.file, found[1] if found else 1)

    def number(self, key: str, text: str | None = None) -> tuple[int, str]:
        """The number that a value starts with, and the words after it."""
        text = self.text(key) if text is None else text
        if text.isascii() and text.isdecimal() and len(text) <= 3:  # Most values are a small number alone.
            return int(text), ""
        found = _NUMBER.match(text or "0")
        if found and int(found[1]) <= LARGEST_NUMBER:
            return int(found[1]), found[2]
        remedy = f"write a whole number from 0 to {LARGEST_NUMBER}"
        self.fatal.append(BAD_NUMBER(f"`{key}` cannot be `{text}`", self.at(key), remedy))
        return 0, ""

    def advice(self, key: str) -> int | None:
        """A number that builds nothing, so that a bad one is only noted."""
        found = _NUMBER.match(self.text(key))
        if not found and self.text(key) not in ("", "-1"):
            self.notes.append(
                STRAY_LINE(f"`{key}` is not a number", self.at(key), "write one, or delete the line")
            )
        return int(found[1]) if found else None

    def design(self) -> Design:
        if missing := [f"`{key}`" for key in _NEEDED if not self.text(key)]:
            message = f"the file gives no {listed(missing, 'or')}"
            if len(missing) > len(_NEEDED) - 3:
                message = "this is not a 'Mech in MegaMek's format"
            raise InputError(
                MISSING_VALUE(message, Place(self.file, 1), "add it, or export the design again")
            )
        body = self.body()
        self.pin(body)
        armor, rear_armor, armor_types = self.armor(body)
        jump_mp = self.number("jump mp")[0]
        rating, engine = self.engine()
        frame = self.frame(body, engine, armor_types, jump_mp)
        if self.fatal:
            raise InputError(*self.fatal, *self.faults)
        self.notes += [
            STRAY_LINE(
                f"`{text[:60]}` belongs to no key or block",
                Place(self.file, line),
                "delete it, or give it a key",
            )
            for text, line in self.lines.strays[:10]
        ]
        weapons = [(_listed(text[:200]), line) for text, line in self.lines.weapons]
        moved = ON_A_QUAD if body.four_legged else {}
        return Design(
            self.file,
            self.identity(),
            frame,
            jet=self.ruleset.catalogue["jump-jet"],
            jump_mp=jump_mp,
            armor=armor,
            rear_armor=rear_armor,
            equipment=[Entry(slot, None, Place(self.file, line)) for slot, line in self.lines.slotless],
            pinned=self.pinned,
            stated_rating=rating,
            engine_sinks=frame.base_heat_sinks,
            listed=[Listed(w[0], w[1], moved.get(w[2], w[2]), line) for w, line in weapons if w],
            places=PlacesByLine(self.file, self.stated_on),
            diagnostics=self.faults + self.notes,
            guessed=bool(self.faults),
            imported=True,
        )

    def identity(self) -> Identity:
        kept = self.lines.kept
        for key, value, line in kept:
            if key in ("quirk", "weaponquirk"):
                self.stated_on[f"quirk.{value}"] = line
            if key == "nocrit" and ("robotic" in value.lower() or "eiinterface" in value.lower()):
                message = f"`{value.partition(':')[0]}` is kept, but changes no value or card"
                self.notes.append(NOT_MODELLED(message, Place(self.file, line), "allow for it by hand"))
        role = self.text("role")
        return Identity(
            self.text("chassis"),
            self.text("model"),
            self.text("clanname"),
            year=self.advice("era"),
            source=self.text("source"),
            role="" if role.lower() in ("none", "undetermined") else role,
            mul_id=self.advice("mul id"),
            stated_level=self.advice("rules level"),
            quirks=tuple(value for key, value, _ in kept if key == "quirk" and value),
            weapon_quirks=tuple(value for key, value, _ in kept if key == "weaponquirk" and value),
            prose=grouped((key, value) for key, value, _ in kept if key in PROSE_KEYS and value),
            other=grouped((k, v) for k, v, _ in kept if k not in _KEYS_WITH_FIELDS),
            comments=tuple(self.lines.comments),
        )

    def body(self) -> Body:
        word = self.text("config").split()[0]
        try:
            return Body(word.lower())
        except ValueError:
            raise InputError(unknown_component("body", word, map(str, Body), self.at("config"))) from None

    def pin(self, body: Body) -> None:
        locations = body.locations
        for location, line in self.lines.repeated_blocks:
            message = f"the {location.label} has two blocks of slots"
            self.fatal.append(BAD_BLOCK(message, Place(self.file, line), "delete one"))
        for stated, block in self.lines.blocks.items():
            location = ON_A_QUAD.get(stated, stated) if body.four_legged else stated
            if location in locations and (location not in self.pinned or any(block.slots)):
                self.pinned[location] = Pinned(block.slots, block.lines)
                self.stated_on[f"equipment.{location}"] = block.heading
            elif any(block.slots):
                message = f"a {body} has no {location.label}"
                at = Place(self.file, block.heading)
                self.fatal.append(BAD_BLOCK(message, at, "delete the block, or correct `Config`"))
        if missing := [location.label for location in locations if location not in self.pinned]:
            last = max((block.heading + len(block.slots) for block in self.lines.blocks.values()), default=1)
            message = f"the file has no slots for the {listed(missing)}"
            remedy = "it may be cut short: copy or export it again"
            self.fatal.append(MISSING_VALUE(message, Place(self.file, last), remedy))

    def filled(self, item_id: str, *locations: Location) -> int:
        pinned = [self.pinned[where] for where in locations or self.pinned if where in self.pinned]
        return sum(1 for block in pinned for slot in block.slots if slot and slot.item.id == item_id)

    def make(self, key: str, name: str | None = None) -> tuple[str, Tech, Place, list[Diagnostic]]:
        return self.text(key) if name is None else name, self.tech, self.at(key), self.faults

    def engine(self) -> tuple[int, Engine]:
        rating, words = self.number("engine")
        words = re.sub("(?i)primitive", "", words)
        engines = self.ruleset.engines
        plain = engines.find(f"fusion {words}", self.tech)
        engine = plain or find_component(engines, "engine", *self.make("engine", words))
        if self.mixed and engine.tech and not stated_tech(words):
            side = self.filled("engine", LT)
            engine = next((e for e in engines if e.kind == engine.kind and e.side_slots == side), engine)
        return rating, engine

    def structure(self) -> Structure:
        kinds = self.ruleset.structures
        if "hybrid" in self.text("structure").lower():
            return kinds["standard"]  # Each location of this FrankenMech has a line of its own.
        found = find_component(kinds, "structure", *self.make("structure"))
        if self.mixed and found.tech and not stated_tech(self.text("structure")):
            found = next(
                (s for s in kinds if s.kind == found.kind and s.slots == self.filled(s.filler)), found
            )
        return found

    def armor_type(self) -> Armor:
        kinds = self.ruleset.armors
        found = find_component(kinds, "armor", *self.make("armor"))
        if self.mixed and found.tech and not stated_tech(self.text("armor")):
            found = next(
                (a for a in kinds if a.kind == found.kind and a.slots == self.filled(a.filler)), found
            )
        return found

    @property
    def patchwork(self) -> bool:
        return "patchwork" in self.text("armor").lower()

    def armor(self, body: Body) -> tuple[dict[Location, int], dict[Location, int], dict[Location, Armor]]:
        patchwork, four_legged = self.patchwork, body.four_legged
        types = dict.fromkeys(
            body.locations, self.ruleset.armors["standard"] if patchwork else self.armor_type()
        )
        front: dict[Location, int] = {}
        rear: dict[Location, int] = {}
        untyped = []
        for points, keys, part in ((front, ARMOR_KEYS, "armor"), (rear, REAR_ARMOR_KEYS, "rear_armor")):
            for key, location in keys.items():
                if key not in self.lines.values:
                    continue
                location = ON_A_QUAD.get(location, location) if four_legged else location
                value, line = self.lines.values[key]
                kind, _, text = value.rpartition(":")
                amount = self.number(key, text.strip())[0]
                if location not in types:
                    if amount:
                        message = f"a {body} has no {location.label} to armor"
                        self.fatal.append(
                            BAD_BLOCK(message, self.at(key), "delete the line, or correct `Config`")
                        )
                    continue
                points[location] = amount
                self.stated_on[f"{part}.{location}"] = line
                if patchwork and points is front and kind:
                    types[location] = find_component(self.ruleset.armors, "armor", *self.make(key, kind))
                elif patchwork and points is front:
                    untyped.append(location.label)
        if untyped:
            message = f"the armor of the {listed(untyped)} has no type, and counts as standard"
            self.notes.append(UNTYPED_PATCHWORK(message, self.at("armor"), "write `LA armor:TYPE:POINTS`"))
        missing = [f"`{location.code} armor`" for location in types if location not in front]
        missing += [
            f"`{key[:3].upper()} armor`" for key, location in REAR_ARMOR_KEYS.items() if location not in rear
        ]
        if missing:
            message = f"the file gives no {listed(missing, 'or')}"
            self.fatal.append(MISSING_VALUE(message, self.at("armor"), "add the line, with 0 for no armor"))
        return front, rear, types

    def sinks(self) -> tuple[int, Equipment]:
        count, words = self.number("heat sinks")
        kind = re.sub(r"(?i)\(.*\)|\b(is|clan)\b", "", words).strip() or "single"
        tech = stated_tech(words)
        if tech is None and self.mixed:
            other = "is-double-heat-sink" if self.tech == Tech.CLAN else "clan-double-heat-sink"
            tech = self.ruleset.catalogue[other].tech if self.filled(other) else None
        sink = find_sink(kind, tech or self.tech, self.ruleset)
        if sink is None:
            known = ("Single", "Double", "Laser", "Compact")
            self.faults.append(unknown_component("heat sink", words, known, self.at("heat sinks")))
        return count, sink or self.ruleset.catalogue["single-heat-sink"]

    def frame(self, body: Body, engine: Engine, armor_types: dict[Location, Armor], jump_mp: int) -> Frame:
        ruleset = self.ruleset
        tons = self.number("mass")[0]
        cockpit = self.text("cockpit") or usual_cockpit(body, tons)
        heat_sinks, sink = self.sinks()
        if self.tech == Tech.INNER_SPHERE and not self.mixed and not stated_tech(self.text("techbase")):
            known = ("Inner Sphere", "Clan", "Mixed (IS Chassis)", "Mixed (Clan Chassis)")
            self.faults.append(
                unknown_component("tech base", self.text("techbase"), known, self.at("techbase"))
            )
        locations = LocationReader(
            self.lines, self.file, body, self.tech, ruleset, self.faults, self.stated_on
        )
        structure = self.structure()
        donors = locations.donors(tons, structure) if locations.is_frankenmech() else {}
        return Frame(
            tons,
            self.number("walk mp")[0],
            engine,
            find_component(ruleset.gyros, "gyro", *self.make("gyro", self.text("gyro") or usual_gyro(tons))),
            find_component(ruleset.cockpits, "cockpit", *self.make("cockpit", cockpit)),
            donors[CT].structure if donors else structure,
            armor_types,
            heat_sinks,
            sink,
            body=body,
            tech=self.tech,
            mixed=self.mixed,
            omni="omni" in self.text("config").lower(),
            patchwork=self.patchwork,
            base_heat_sinks=self.advice("base chassis heat sinks"),
            booster_mp=jump_mp if jump_mp and self.filled("is-mechanical-jump-booster", body.legs[0]) else 0,
            bimodal="bimodal" in self.text("lam").lower(),
            wheeled="wheel" in self.text("motive").lower(),
            full_head_ejection="full" in self.text("ejection").lower(),
            heat_sink_kit=bool(self.text("heat sink kit")),
            case_exceptions=locations.case_exceptions(),
            donors=donors,
        )


@lru_cache(maxsize=4096)
def _listed(line: str) -> tuple[int, str, Location] | None:
    found = _LISTED.fullmatch(line)
    location = find_location(found[3]) if found else None
    return (int(found[1] or 1), found[2], location) if found and location else None
