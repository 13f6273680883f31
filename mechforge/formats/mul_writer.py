"""Writing a force as a MegaMek .mul unit list."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mechforge.core.location import ON_A_QUAD, Location, find_location
from mechforge.core.text import printable
from mechforge.formats.embedded_design import PackedDesign
from mechforge.formats.megamek_names import megamek_name
from mechforge.formats.mul import LOCATIONS, UNNAMED, links_of
from mechforge.formats.mul_abilities import ability_code
from mechforge.formats.mul_tracks import moved_marks, renumber_slots, write_marks
from mechforge.formats.roster_writer import Data, damage_data
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Formation, Roster, Unit
from mechforge.units.mech import Mech, Position

MEGAMEK_VERSION = "0.50.06"
"""A release that reads all that we write. MegaMek warns about a list that states none."""

_INDEX = {location: index for index, location in enumerate(LOCATIONS)}
_INDEX |= {leg: _INDEX[limb] for limb, leg in ON_A_QUAD.items()}
_CREWS = {
    "tripod": ("tripod", 2),
    "tripod-industrial": ("tripod", 2),
    "superheavy-tripod": ("superheavy_tripod", 3),
    "superheavy-tripod-industrial": ("superheavy_tripod", 3),
    "quadvee": ("quadvee", 2),
    "dual": ("dual", 2),
    "command-console": ("command_console", 2),
    "small-command-console": ("command_console", 2),
    "superheavy-command-console": ("command_console", 2),
}
"""MegaMek's type of crew, and its number of seats, for each cockpit that seats several."""
_ARMOR_TYPES = {
    "armor_left": {},
    "rear_armor_left": {"type": "Rear"},
    "structure_left": {"type": "Internal"},
}


def write_mul(
    roster: Roster, networks: Sequence[Sequence[Unit]], designs: Mapping[Unit, PackedDesign], ruleset: Ruleset
) -> str:
    """`designs` has each design that is to be embedded.

    A unit that was read from a .mul is written as it stood there. Whole counters and Combat Elements have no
    place in the format, and are not written.
    """
    root = Element("unit", version=MEGAMEK_VERSION)
    ids = {unit: str(uuid.UUID(int=number, version=4)) for number, unit in enumerate(roster.units, 1)}
    entities = {}
    for chain, formation in _chains(roster.top, "", count()):
        for unit in filter(has_a_place, formation.units):
            design = designs.get(unit)
            if unit.entity is None:
                entity = _entity(_as_embedded(unit, design), ids[unit], ruleset)
            else:
                entity = deepcopy(unit.entity)
                if unit.design and design and design.design:
                    renumber_slots(entity, unit.design.tracks, design.design.tracks)
            _place_in_formation(entity, chain)
            if design and not _children(entity, "construction_data"):
                _add(entity, "construction_data", filename=design.file).text = design.data
            root.append(entity)
            entities[unit] = entity
    for network in networks:
        if all(unit.entity is None for unit in network):
            _link(network, entities, ids)
    indent(root, "\t")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def has_a_place(unit: Unit) -> bool:
    """Whether a unit list can name the unit at all."""
    return not (unit.counter or unit.combat_element)


def xml_text(text: str) -> str:
    """Text without the characters that XML cannot hold."""
    return printable(text).replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")


def formation_name(name: str) -> str:
    """A formation's name as it is written. MegaMek puts bars between the names."""
    return xml_text(name).replace("|", "/")


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: xml_text(str(value)) for key, value in attributes.items()})


def _children(parent: Element, tag: str) -> list[Element]:
    return [child for child in parent if child.tag.lower() == tag]


def _chains(formation: Formation, above: str, numbers: Iterator[int]) -> Iterator[tuple[str, Formation]]:
    chain = f"{above}{formation_name(formation.name)}|{next(numbers)}||"
    yield chain, formation
    for child in formation.formations:
        yield from _chains(child, chain, numbers)


def _place_in_formation(entity: Element, chain: str) -> None:
    """Give the unit its chain of formations. Any that it was in already keeps its camouflage."""
    camouflage: dict[str, list[str]] = {}
    for old in _children(entity, "force"):
        camouflage |= {link[0]: link[2:] for link in links_of(old.get("force", ""))}
        entity.remove(old)
    links = ["|".join([*link, *camouflage.get(link[0], ())]) for link in links_of(chain)]
    _add(entity, "Force", force="||".join(links) + "||")


def _as_embedded(unit: Unit, design: PackedDesign | None) -> Unit:
    """The unit with its design as it is embedded, in which a slot may have moved or changed its load."""
    embedded = design.design if design else None
    if not (unit.design and unit.damage and embedded):
        return unit
    if not (unit.mech and isinstance(embedded, Mech)):
        marked = moved_marks(unit.damage.marked, unit.design.tracks, embedded.tracks)
        return replace(unit, design=embedded, damage=replace(unit.damage, marked=marked))
    moved = _moved_slots(unit.mech, embedded)
    damage = replace(
        unit.damage,
        slots_hit=frozenset(moved[old] for old in unit.damage.slots_hit if old in moved),
        shots_left={moved[old]: shots for old, shots in unit.damage.shots_left.items() if old in moved},
    )
    return replace(unit, design=embedded, damage=damage)


def _moved_slots(old: Mech, new: Mech) -> dict[Position, Position]:
    """Where each slot is now: the first of its kind in a location is still the first, and so on."""

    def by_kind(mech: Mech) -> dict[tuple[Location, str], list[Position]]:
        positions: dict[tuple[Location, str], list[Position]] = {}
        for location, slots in mech.slots.items():
            for index, slot in enumerate(slots):
                if slot:
                    kind = f"{slot.item.ammo} bin" if slot.item.is_ammunition else slot.item.id
                    positions.setdefault((location, kind), []).append((location, index))
        return positions

    now = by_kind(new)
    moved: dict[Position, Position] = {}
    for kind, positions in by_kind(old).items():
        moved.update(zip(positions, now.get(kind, ()), strict=False))
    return moved


def _entity(unit: Unit, c3_id: str, ruleset: Ruleset) -> Element:
    design = unit.design or unit.illegal_design
    entry = unit.entry
    if design:
        chassis, model = design.identity.full_chassis, design.identity.model
    elif "chassis" in entry:
        chassis, model = entry["chassis"], entry.get("model", "")
    elif "design" in entry and "name" in entry:
        chassis, model = entry["design"], entry.get("model", "")
    else:
        chassis, model = unit.name, ""
    motive = design.motion if design else entry.get("motive", "Biped")
    entity = Element("entity", chassis=xml_text(chassis), model=xml_text(model), type=xml_text(motive))
    entity.set("commander", "true" if unit.commander else "false")
    if unit.design and unit.design.has("network"):
        entity.set("c3UUID", c3_id)
    _crew(entity, unit, design if isinstance(design, Mech) else None)
    if unit.mech and unit.damage:
        _damage(entity, unit.mech, damage_data(unit.mech, unit.damage), ruleset)
    elif unit.design and unit.damage:
        write_marks(entity, unit.design, unit.damage.marked, ruleset)
    elif not unit.design and "damage" in entry:
        _damage(entity, None, entry["damage"], ruleset)
    return entity


def _crew(entity: Element, unit: Unit, mech: Mech | None) -> None:
    """Every seat gets the warrior's skills, since MegaMek takes each skill from the seat that uses it."""
    pilot = unit.pilot
    skills = {"gunnery": pilot.gunnery, "piloting": pilot.piloting}
    own = {"name": pilot.name or UNNAMED}
    if pilot.name == UNNAMED:
        own["nick"] = pilot.name
    if pilot.hits:
        own["hits"] = "Dead" if pilot.hits == 6 else str(pilot.hits)
    if mech and mech.frame.cockpit.id in _CREWS:
        crew_type, seats = _CREWS[mech.frame.cockpit.id]
        crew = _add(entity, "crew", crewType=crew_type)
        _add(crew, "crewMember", slot=0, **own, **skills)
        for seat in range(1, seats):
            _add(crew, "crewMember", slot=seat, name=UNNAMED, **skills)
    else:
        crew = _add(entity, "pilot", **own, **skills)
    if pilot.abilities:
        codes = [ability_code(ability) or ability for ability in pilot.abilities]
        crew.set("advantages", xml_text("::".join(codes)))


def _damage(entity: Element, mech: Mech | None, damage: Data, ruleset: Ruleset) -> None:
    nodes: dict[Location, Element] = {}

    def node_of(name: str) -> Element:
        location = _location(name)
        if location not in nodes:
            nodes[location] = _add(entity, "location", index=_INDEX[location])
        return nodes[location]

    for name in damage.get("destroyed", ()):
        node_of(name).set("isDestroyed", "true")
    for key, armor_type in _ARMOR_TYPES.items():
        for name, points in damage.get(key, {}).items():
            _add(node_of(name), "armor", points=points or "Destroyed", **armor_type)
    states: dict[tuple[str, int], Data] = {}
    for name, bins in damage.get("shots_left", {}).items():
        states |= {(name, int(number)): {"shots": shots} for number, shots in bins.items()}
    for name, numbers in damage.get("slots_hit", {}).items():
        for number in numbers:
            states.setdefault((name, number), {}).update(isHit="true", isDestroyed="true")
    for (name, number), state in states.items():
        contents = _slot_contents(mech, _location(name), number, ruleset)
        _add(node_of(name), "slot", index=number, **(contents | state))


def _location(name: str) -> Location:
    location = find_location(name)
    assert location
    return location


def _slot_contents(mech: Mech | None, location: Location, number: int, ruleset: Ruleset) -> Data:
    """What a slot holds when whole. MegaMek wants the shots of every bin listed, even if it is hit."""
    slot = mech.slots[location][number - 1] if mech else None
    if not mech or not slot or slot.item.category == "system":
        return {"type": "System"}
    name = megamek_name(slot.item, location, mech, ruleset).text
    return {"type": name, "shots": slot.item.shots} if slot.item.is_ammunition else {"type": name}


def _link(network: Sequence[Unit], entities: dict[Unit, Element], ids: dict[Unit, str]) -> None:
    """A C3 network lists its masters first, and each master computer serves three units."""
    seats = [unit for unit in network if unit.design for _ in range(3 * len(unit.design.all("c3-master")))]
    for master, unit in zip(seats, network[1:], strict=False):
        entities[unit].set("c3MasterIs", ids[master])
    for unit in network if not seats else ():
        links = _add(entities[unit], "c3iset")
        for other in network:
            if other is not unit:
                _add(links, "c3i_link", link=ids[other])
