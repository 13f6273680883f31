"""What the format that a roster is written in cannot hold. Each kind of thing is named once."""

from collections.abc import Iterator

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import counted, listed
from mechforge.forces.organisation import guess_organisation, keeps_its_shape, with_levels
from mechforge.formats.mul import unread_parts
from mechforge.formats.mul_abilities import ability_code
from mechforge.formats.mul_tracks import attributes_read
from mechforge.formats.mul_writer import formation_name, has_a_place, xml_text
from mechforge.units.force import Roster, Unit

NOT_KEPT = Code(
    "not-kept", "The format that a roster is written in has no place for something in it.", "warning"
)

_NOT_IN_MUL = (
    "card",
    "element",
    "counter",
    "combat_element",
    "picture",
    "role",
    "card_marked",
    "boxes_marked",
    "percent_lost",
)
_KEEP_A_COPY = "keep a YAML or CSV copy too"


def only_in_mul(roster: Roster) -> list[Diagnostic]:
    """What a force that was read from a .mul loses in any other format."""
    parts: dict[str, None] = {}
    for unit in roster.units:
        if unit.entity is not None:
            tracks = unit.design.tracks if unit.design else ()
            damage_is_read = "motive" not in unit.entry or bool(tracks)
            parts |= dict.fromkeys(unread_parts(unit.entity, damage_is_read, attributes_read(tracks)))
    if not parts:
        return []
    return [NOT_KEPT(f"only a .mul has a place for {listed(parts)}", help="keep the .mul too")]


def not_in_mul(roster: Roster) -> list[Diagnostic]:
    """What a force loses as a .mul."""
    losers: dict[tuple[str, ...], list[Unit]] = {}
    for unit in roster.units:
        if keys := tuple(f"`{key}`" for key in _keys_lost(unit)):
            losers.setdefault(keys, []).append(unit)
    found = []
    for keys, (first, *others) in losers.items():
        more = f" and {counted(len(others), 'other unit')}" if others else ""
        message = f"a .mul has no place for the {listed(keys)} of `{first.name}`{more}"
        found.append(NOT_KEPT(message, first.place, _KEEP_A_COPY))
    if lost := list(_lost_by_the_force(roster)):
        found.append(NOT_KEPT(f"a .mul has no place for {listed(lost, 'or')}", help=_KEEP_A_COPY))
    abilities = (ability for unit in roster.units if unit.entity is None for ability in unit.pilot.abilities)
    if unknown := dict.fromkeys(f"`{ability}`" for ability in abilities if not ability_code(ability)):
        message = f"MegaMek has no ability called {listed(unknown, 'or')}, and will pass over it"
        found.append(NOT_KEPT(message, help="check the spelling, or use the name that MegaMek shows"))
    return found


def _keys_lost(unit: Unit) -> Iterator[str]:
    entry = unit.entry
    yield from (key for key in _NOT_IN_MUL if key in entry)
    if unit.entity is not None:
        return
    names_a_design = unit.design or "design" in entry or "chassis" in entry
    if "name" in entry and names_a_design and not (unit.design and unit.design.name == unit.name):
        yield "name"
    if unit.network and not (unit.design and unit.design.has("network")):
        yield "network"
    if "damage" in entry and "motive" in entry and not unit.design:
        yield "damage"
    if unit.design and unit.damage:
        for track in unit.design.tracks:
            if track.name in unit.damage.marked and track.mul_location is None and not track.mul_attribute:
                yield track.name


def _lost_by_the_force(roster: Roster) -> Iterator[str]:
    formations = list(roster.top.walk())
    if any(formation.type or formation.supports for formation in formations):
        yield "formation types"
    if any(formation.loyalty for formation in formations):
        yield "loyalty"
    if any(unit.pilot.alpha_strike_skill != unit.pilot.gunnery for unit in roster.units):
        yield "a Skill apart from gunnery"
    if roster.faction:
        yield "a faction"
    if roster.year or roster.limits:
        yield "a year or limits"
    if any(not any(map(has_a_place, formation.all_units)) for formation in formations):
        yield "empty formations"
    by_name_alone = with_levels(roster.top, {})
    if guess_organisation(by_name_alone) != roster.organisation:
        yield f"the organisation (`{roster.organisation}`)"
    elif not keeps_its_shape(roster, {}):
        yield "levels that the formations' names do not tell"
    if any(formation_name(formation.name) != formation.name for formation in formations):
        yield "a `|` or a control character in a formation's name"
    texts = (text for unit in roster.units for text in (unit.name, unit.pilot.name, *unit.pilot.abilities))
    if any(xml_text(text) != text for text in texts):
        yield "control characters"
