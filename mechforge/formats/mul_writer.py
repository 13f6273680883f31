"""Writing a force as a MegaMek .mul unit list."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from mechforge.core.location import ON_A_QUAD, Location, find_location
from mechforge.core.text import printable
from mechforge.formats.mul import LOCATIONS, UNNAMED, links_of
from mechforge.formats.mul_abilities import ability_code
from mechforge.formats.roster_writer import Data, damage_data
from mechforge.rulesets.catalogue import Catalogue
from mechforge.units.force import Formation, Roster, Unit
from mechforge.units.mech import Mech

MEGAMEK_VERSION = "0.50.06"
"""A release that reads all that we write. MegaMek warns about a list that states none."""

_INDEX = {location: index for index, location in enumerate(LOCATIONS)}
_INDEX |= {leg: _INDEX[limb] for limb, leg in ON_A_QUAD.items()}
_BODIES = {"quad": "Quad", "quadvee": "Quad", "tripod": "Tripod"}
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
    roster: Roster, networks: Sequence[Sequence[Unit]], designs: Mapping[Unit, Data], catalogue: Catalogue
) -> str:
    """`designs` has the `file` name and packed `data` of each design that is to be embedded.

    A unit that was read from a .mul is written as it stood there. Whole counters and Combat Elements have no
    place in the format, and are not written.
    """
    root = Element("unit", version=MEGAMEK_VERSION)
    ids = {unit: str(uuid.UUID(int=number, version=4)) for number, unit in enumerate(roster.units, 1)}
    entities = {}
    for chain, formation in _chains(roster.top, "", count()):
        for unit in filter(has_a_place, formation.units):
            entity = _entity(unit, ids[unit], catalogue) if unit.entity is None else deepcopy(unit.entity)
            _place_in_formation(entity, chain)
            if unit in designs and not _children(entity, "construction_data"):
                _add(entity, "construction_data", filename=designs[unit]["file"]).text = designs[unit]["data"]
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


def _entity(unit: Unit, c3_id: str, catalogue: Catalogue) -> Element:
    mech = unit.mech or unit.illegal_mech
    entry = unit.entry
    if mech:
        chassis, model = mech.identity.full_chassis, mech.identity.model
    elif "chassis" in entry:
        chassis, model = entry["chassis"], entry.get("model", "")
    elif "design" in entry and "name" in entry:
        chassis, model = entry["design"], entry.get("model", "")
    else:
        chassis, model = unit.name, ""
    motive = _BODIES.get(mech.frame.body, "Biped") if mech else entry.get("motive", "Biped")
    entity = Element("entity", chassis=xml_text(chassis), model=xml_text(model), type=xml_text(motive))
    entity.set("commander", "true" if unit.commander else "false")
    if unit.mech and unit.mech.has("network"):
        entity.set("c3UUID", c3_id)
    _crew(entity, unit, mech)
    if unit.mech and unit.damage:
        _damage(entity, unit.mech, damage_data(unit.mech, unit.damage), catalogue)
    elif not unit.mech and "damage" in entry:
        _damage(entity, None, entry["damage"], catalogue)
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


def _damage(entity: Element, mech: Mech | None, damage: Data, catalogue: Catalogue) -> None:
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
        contents = _slot_contents(mech, _location(name), number, catalogue)
        _add(node_of(name), "slot", index=number, **(contents | state))


def _location(name: str) -> Location:
    location = find_location(name)
    assert location
    return location


def _slot_contents(mech: Mech | None, location: Location, number: int, catalogue: Catalogue) -> Data:
    """What a slot holds when whole. MegaMek wants the shots of every bin listed, even if it is hit."""
    slot = mech.slots[location][number - 1] if mech else None
    if not mech or not slot or slot.item.category == "system":
        return {"type": "System"}
    name = catalogue.slot_name_of(slot.item, mech.frame.tech)
    return {"type": name, "shots": slot.item.shots} if slot.item.is_ammunition else {"type": name}


def _link(network: Sequence[Unit], entities: dict[Unit, Element], ids: dict[Unit, str]) -> None:
    """A C3 network lists its masters first, and each master computer serves three units."""
    seats = [unit for unit in network if unit.mech for _ in range(3 * len(unit.mech.all("c3-master")))]
    for master, unit in zip(seats, network[1:], strict=False):
        entities[unit].set("c3MasterIs", ids[master])
    for unit in network if not seats else ():
        links = _add(entities[unit], "c3iset")
        for other in network:
            if other is not unit:
                _add(links, "c3i_link", link=ids[other])
