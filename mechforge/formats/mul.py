"""Reading MegaMek's .mul unit lists: designs, with their crews, formations, networks and damage."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from mechforge.core.diagnostic import InputError
from mechforge.core.location import CL, CT, HD, LA, LL, LT, RA, RL, RT
from mechforge.core.text import counted
from mechforge.formats.embedded_design import suffix_of
from mechforge.formats.roster_listing import NOT_A_ROSTER, PASSED_OVER, Gathering, Imported, Link, Listing
from mechforge.formats.xml_file import Node, read_xml

LOCATIONS = (HD, CT, RT, LT, RA, LA, RL, LL, CL)
"""By MegaMek's index. A quad's legs take the places of the arms and legs."""
UNNAMED = "Unnamed"

_MECH_TYPES = ("", "biped", "quad", "tripod", "lam", "quadvee")
_ARMOR_KEYS = {
    "": "armor_left",
    "front": "armor_left",
    "rear": "rear_armor_left",
    "internal": "structure_left",
}
_OUR_SECTIONS = ("survivors", "unit")
"""A battle record lists the player's own retreated units as survivors. `retreated` holds the enemy's."""
_CREWS_WITH_A_GUNNER = ("tripod", "superheavy_tripod", "quadvee", "dual")
"""In these the warrior in seat 1 shoots. With a command console the pilot, in seat 0, still does."""
_RPG_GUNNERY = ("gunneryl", "gunnerym", "gunneryb")

_CREW_READ = "name gunnery piloting hits advantages crewtype slot size currentsize"
_READ = {
    "entity": "chassis model type commander c3uuid c3masteris",
    "pilot": _CREW_READ,
    "crew": _CREW_READ,
    "crewmember": _CREW_READ,
    "location": "index isdestroyed",
    "armor": "points type",
    "blownoff": "",
    "slot": "index type shots ishit isdestroyed ismissing isrear isturreted",
    "force": "force",
    "c3iset": "",
    "c3i_link": "link",
    "construction_data": "filename",
}
"""The elements that a roster has a place for, each with those of its attributes."""


def read_mul(text: str, file: str, name: str) -> Listing:
    """`name` is the force's, unless the file gives it one."""
    root = read_xml(text, file)
    gathering = Gathering(file, name)
    entities = list(_entities(root, gathering))
    networks = _networks(entities)
    for entity in entities:
        entry: dict[str, Any] = {
            "chassis": entity.get("chassis"),
            "model": entity.get("model"),
            "commander": _true(entity, "commander"),
            "network": networks.get(entity.get("c3uuid"), ""),
        }
        entry |= _warrior(entity)
        is_a_mech = entity.get("type").lower() in _MECH_TYPES
        if design := entity.first("construction_data"):
            entry["embedded"] = {"file": design.get("filename"), "data": "".join(design.text.split())}
            # The type is only how it moves, so a QuadVee may be Tracked and a ProtoMech a Biped.
            is_a_mech = suffix_of(design.get("filename")) == ".mtf"
        imported = Imported()
        if is_a_mech:
            entry["damage"], imported = _damage(entity, gathering)
        else:
            entry["motive"] = entity.get("type") or "Vehicle"
        gathering.add(_chain(entity), entry, entity.place, imported._replace(entity=_as_written(entity)))
    return gathering.listing()


def _entities(root: Node, gathering: Gathering) -> Iterator[Node]:
    """The player's own units. Whatever else the file lists is named."""
    if root.tag == "entity":
        yield root
        return
    if root.tag not in ("unit", "record", "survivors"):
        message = f"this is no MegaMek unit list: it opens with <{root.tag}>"
        raise InputError(NOT_A_ROSTER(message, root.place, "save the list again from MegaMek's lobby"))
    for part in root.children:
        if part.tag in ("entity", *_OUR_SECTIONS):
            yield from _entities(part, gathering)
        elif count := len(list(part.all("entity"))):
            message = f"the battle record's <{part.tag}> ({counted(count, 'unit')}) is not part of the force"
            gathering.diagnostics.append(PASSED_OVER(message, part.place))
        elif part.children or part.attributes:
            gathering.diagnostics.append(PASSED_OVER(f"<{part.tag}> is no unit, and is not read", part.place))


def _true(node: Node, *attributes: str) -> bool:
    return any(node.get(attribute).lower() == "true" for attribute in attributes)


def _warrior(entity: Node) -> dict[str, Any]:
    """A crew of several counts as its pilot, with the gunnery skill of whoever shoots."""
    crew = entity.first("pilot") or entity.first("crew")
    if crew is None:
        return {}
    seats = {
        member.get("slot", str(number)): crew.attributes | member.attributes
        for number, member in enumerate(crew.all("crewmember"))
    }
    pilot = seats[min(seats)] if seats else crew.attributes
    gunner = pilot
    if crew.get("crewtype").lower() in _CREWS_WITH_A_GUNNER and "1" in seats and not _is_dead(seats["1"]):
        gunner = seats["1"]
    name = pilot.get("name", "")
    abilities = (ability.strip() for ability in pilot.get("advantages", "").split("::"))
    return {
        "pilot": pilot.get("nick", "") if name in ("", UNNAMED) else name,
        "gunnery": _gunnery(gunner),
        "piloting": pilot.get("piloting") or None,
        "hits": 6 if _is_dead(pilot) else pilot.get("hits") or None,
        "abilities": [ability for ability in abilities if ability],
    }


def _is_dead(warrior: dict[str, str]) -> bool:
    return warrior.get("hits", "").lower() == "dead"


def _gunnery(warrior: dict[str, str]) -> int | str | None:
    """The one skill, or else the average of those for lasers, missiles and ballistics, rounded down."""
    if skill := warrior.get("gunnery"):
        return skill
    skills = [warrior[kind] for kind in _RPG_GUNNERY if warrior.get(kind)]
    for skill in skills:
        if skill not in map(str, range(9)):
            # The roster's model says what is wrong with it.
            return skill
    return sum(map(int, skills)) // len(skills) if skills else None


def links_of(chain: str) -> list[list[str]]:
    """The name and id of each formation in `Company|1||Lance|2||`. Its camouflage may follow them."""
    return [link.split("|") for link in chain.split("||") if link.strip()]


def _chain(entity: Node) -> list[Link]:
    force = entity.first("force")
    links = links_of(force.get("force")) if force else []
    return [Link("|".join(link[:2]), link[0].strip()) for link in links]


def _as_written(node: Node) -> Element:
    """An element with its own capitals, which matter to MegaMek, and without the file's hints for people."""
    tag, attributes = node.written or (node.tag, node.attributes)
    element = Element(tag, dict(attributes.items()))
    if node.tag == "construction_data":
        element.text = "".join(node.text.split())
    elif not node.children:
        element.text = node.text
    element.extend([_as_written(child) for child in node.children])
    return element


def unread_parts(entity: Element, damage_is_read: bool, also_read: Mapping[str, str]) -> Iterator[str]:
    """What a unit's <entity> says that a roster has no place for, mostly in MegaMek's own words.

    `also_read` has the elements that its own kind reads, each with those of its attributes.
    """
    tag = entity.tag.lower()
    read = also_read.get(tag, _READ.get(tag))
    if read is None:
        yield f"`{entity.tag}`"
        return
    if tag == "location" and not damage_is_read:
        yield "the damage and ammunition of units that are not 'Mechs"
        return
    if tag == "crew" and len(entity) > 1:
        yield "the other members of crews"
    if tag == "force" and any(len(link) > 2 for link in links_of(entity.get("force", ""))):
        yield "the camouflage of formations"
    for attribute, value in entity.items():
        if attribute.lower() not in read.split() and value not in ("", "false", "0", "-1"):
            yield f"`{attribute}`"
    for part in entity:
        yield from unread_parts(part, damage_is_read, also_read)


def _networks(entities: Sequence[Node]) -> dict[str, str]:
    """A word for the network of each unit that has a C3 id: `none` if it is linked to nothing."""
    groups = {entity.get("c3uuid"): [entity.get("c3uuid")] for entity in entities if entity.get("c3uuid")}
    for entity in entities:
        links = [link.get("link") for links in entity.all("c3iset") for link in links.all("c3i_link")]
        for other in (entity.get("c3masteris"), *links):
            ours, theirs = groups.get(entity.get("c3uuid")), groups.get(other)
            if ours and theirs and ours is not theirs:
                small, large = sorted((ours, theirs), key=len)
                large += small
                groups |= dict.fromkeys(small, large)
    numbers: dict[str, int] = {}
    return {
        uuid: f"C3 {numbers.setdefault(group[0], len(numbers) + 1)}" if len(group) > 1 else "none"
        for uuid, group in groups.items()
    }


def _damage(entity: Node, gathering: Gathering) -> tuple[dict[str, Any] | None, Imported]:
    damage: dict[str, Any] = {}
    names = []
    for node in entity.all("location"):
        if node.get("index") not in map(str, range(len(LOCATIONS))):
            message = f"a 'Mech has no location `{node.get('index')}`, so its damage is not read"
            gathering.diagnostics.append(PASSED_OVER(message, node.place))
            continue
        location = LOCATIONS[int(node.get("index"))]
        if _true(node, "isdestroyed") or node.first("blownoff"):
            damage.setdefault("destroyed", []).append(location)
        for armor in node.all("armor"):
            points, key = armor.get("points"), _ARMOR_KEYS.get(armor.get("type").lower())
            if key and points.upper() != "N/A":
                gone = points.lower() == "destroyed" or points.startswith("-")
                damage.setdefault(key, {})[location] = 0 if gone else points
        for slot in node.all("slot"):
            index, shots = slot.get("index"), slot.get("shots")
            if index.upper() == "N/A":
                continue
            hit = _true(slot, "ishit", "isdestroyed", "ismissing") and slot.get("type") != "Empty"
            if hit:
                damage.setdefault("slots_hit", {}).setdefault(location, []).append(index)
            if loaded := shots.upper() not in ("", "N/A"):
                damage.setdefault("shots_left", {}).setdefault(location, {})[index] = shots
            if (hit or loaded) and index.isdecimal() and len(index) < 3:
                names.append((location, int(index), slot.get("type")))
    return damage or None, Imported(slot_names=tuple(names))
