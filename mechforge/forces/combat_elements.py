"""A roster as Combat Elements: one for each battalion, Trinary or Level III. Smaller formations fold in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from mechforge.convert import acs
from mechforge.convert.battleforce2_units import tech_code
from mechforge.core.rounding import divide_up
from mechforge.core.text import listed
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.arms import arm_of, by_arm, main_arm
from mechforge.forces.damage import card_marks, combat_element_with_damage
from mechforge.forces.figures import card_of
from mechforge.forces.organisation import (
    BATTALION,
    COMPANY,
    LANCE,
    companies,
    in_groups,
    lances,
    members,
)
from mechforge.forces.scaled import Part, Scaled, illegal_notes, odd_size, scaled, strength_note
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card
from mechforge.units.combat_element import CombatElement, Member
from mechforge.units.force import Formation, Roster, Unit

_Lance = tuple[str, list[Unit]]


@dataclass
class _Body:
    """The formation that makes one Element, and the smaller ones that are folded into it."""

    formation: Formation
    command: str
    loyalty: str
    folded: list[Formation] = field(default_factory=list)

    @property
    def units(self) -> list[Unit]:
        return [unit for formation in (self.formation, *self.folded) for unit in formation.all_units]


def combat_elements(roster: Roster, ruleset: Ruleset, explain: bool = False) -> Scaled[CombatElement]:
    cards = {unit: card for unit in roster.units if (card := card_of(unit, ruleset))}
    clan = roster.organisation == "clan"
    parts = []
    for body in _bodies(roster.top, clan, roster.name, "reliable"):
        for name, own in _ground_and_air(body, cards).items():
            parts.append(_element(name, body, own, clan, ruleset, Working() if explain else UNRECORDED))
    parts += _typed_in(roster.top, roster.name, "reliable")
    notes = (note for part in parts for note in part.piece.notes)
    return scaled(parts, roster.units, notes, "Alpha Strike card to make a Combat Element of", "card")


def _ground_and_air(body: _Body, cards: dict[Unit, Card]) -> dict[str, dict[Unit, Card]]:
    """The name and cards of each Element that a body makes. Fighters fly apart from its ground troops."""
    name = body.formation.name
    own = {unit: cards[unit] for unit in body.units if unit in cards}
    air = {unit: card for unit, card in own.items() if unit.design and arm_of(unit) == "fighter"}
    ground = {unit: card for unit, card in own.items() if unit not in air}
    if air and ground:
        return {name: ground, f"{name} (fighters)": air}
    return {name: own} if own else {}


def _typed_in(formation: Formation, command: str, loyalty: str) -> Iterator[Part[CombatElement]]:
    loyalty = formation.loyalty or loyalty
    command = command if LANCE <= formation.rank <= BATTALION else formation.name
    for unit in formation.units:
        if unit.combat_element:
            element = replace(unit.combat_element, command=command, loyalty=loyalty)
            yield Part(combat_element_with_damage(element, [unit]), (unit,))
    for child in formation.formations:
        yield from _typed_in(child, command, loyalty)


def _base_rank(formation: Formation, clan: bool) -> int:
    """A Trinary or an infantry battalion is a single Team."""
    return COMPANY if clan or main_arm(formation.all_units) == "infantry" else BATTALION


def _bodies(formation: Formation, clan: bool, command: str, loyalty: str) -> list[_Body]:
    loyalty = formation.loyalty or loyalty
    if formation.rank <= _base_rank(formation, clan):
        return [_Body(formation, command, loyalty)]
    small = [child for child in formation.formations if LANCE <= child.rank < _base_rank(child, clan)]
    bodies = [
        body
        for child in formation.formations
        if child.rank and child not in small
        for body in _bodies(child, clan, formation.name, loyalty)
    ]
    if not bodies:
        return [_Body(formation, command, loyalty)]
    for child in small:
        kind = main_arm(child.all_units)
        min(bodies, key=lambda body: (main_arm(body.units) != kind, len(body.units))).folded.append(child)
    return bodies


def _lances(formation: Formation, cards: dict[Unit, Card]) -> list[_Lance]:
    found = []
    for lance in lances(formation):
        units = [unit for unit in members(lance) if unit in cards]
        if len(units) > acs.MOST_CARDS_IN_A_UNIT:
            found += [(lance.name, star) for arm in by_arm(units).values() for star in in_groups(arm, 5)]
        elif units:
            found.append((lance.name, units))
    return found


def _fits(team: Sequence[_Lance]) -> bool:
    cards = sum(len(units) for _, units in team)
    return len(team) <= acs.MOST_UNITS_IN_A_TEAM and cards <= acs.MOST_CARDS_IN_A_TEAM


def _teams(body: _Body, cards: dict[Unit, Card]) -> list[tuple[str, list[_Lance]]]:
    """A Team for each company, split evenly if it is too large. A lone lance joins the smallest with room."""
    groups = [company for formation in (body.formation, *body.folded) for company in companies(formation)]
    teams: list[tuple[str, list[_Lance]]] = []
    for group in sorted(groups, key=lambda group: group.rank == LANCE):
        if not (own := _lances(group, cards)):
            continue
        hosts = [team for _, team in teams if group.rank == LANCE and _fits(team + own)]
        if hosts:
            min(hosts, key=len).extend(own)
            continue
        splits = (in_groups(own, divide_up(len(own), ways)) for ways in range(1, len(own) + 1))
        teams += [(group.name, team) for team in next(split for split in splits if all(map(_fits, split)))]
    return teams


def _element(
    name: str, body: _Body, cards: dict[Unit, Card], clan: bool, ruleset: Ruleset, work: Working
) -> Part[CombatElement]:
    teams = []
    units = []
    roll = []
    for title, team in _teams(body, cards):
        made = []
        for lance_name, lance in team:
            work.section(f"Unit: {lance_name}")
            made.append(acs.to_unit([(cards[u], u.pilot.alpha_strike_skill) for u in lance], ruleset, work))
            units += lance
            roll += [_member(unit, cards[unit], lance_name) for unit in lance]
        work.section(f"Combat Team: {title}")
        teams.append(acs.to_team(made, ruleset, work))
    work.section(f"Combat Element: {name}")
    element = acs.to_combat_element(name, teams, ruleset, work)

    full = _full_strength(element.type, clan)
    notes = [*strength_note(len(units), full, 3 * full, "cards"), *element.notes, *illegal_notes(units)]
    if folded := [each.name for each in body.folded if any(unit in cards for unit in each.all_units)]:
        notes.append(f"{element.name} takes in {listed(folded)}")
    if unrated := sorted({code for unit in units for code in acs.unrated_artillery(cards[unit], ruleset)}):
        notes.append(f"the conversion has no value for {listed(unrated)}")
    own = [cards[unit] for unit in units]
    element = replace(
        element,
        type=acs.ship_type(own) if element.type == "LA" else element.type,
        specials=acs.specials_of(own),
        tech=_tech(units, clan),
        loyalty=body.loyalty,
        command=body.command,
        under_strength=len(units) < full,
        members=tuple(roll),
        notes=tuple(notes),
    )
    element = combat_element_with_damage(element, units)
    return Part(element, tuple(units), work, odd_size(body.formation, element.name, notes))


def _full_strength(element_type: str, clan: bool) -> int:
    """The cards in a whole Trinary or battalion. `AS` is aerospace, `CI` infantry and `PM` ProtoMechs."""
    if clan:
        return {"AS": 30, "PM": 75}.get(element_type, 15)
    return {"CI": 9, "AS": 18}.get(element_type, 36)


def _member(unit: Unit, card: Card, lance: str) -> Member:
    pv = card.pv_at(unit.pilot.alpha_strike_skill)
    bulk = card.armor + card.structure
    marks = card_marks(unit, card)
    lost = bulk if marks.destroyed else marks.armor + marks.structure
    return Member(unit.name, bulk, pv, unit.pilot.name, lance, lost)


def _tech(units: Sequence[Unit], clan: bool) -> str:
    """A if three quarters are Clan and B if a quarter; then C if most are upgraded, F if primitive."""
    designs = [unit.design for unit in units if unit.design]
    if not designs:
        return "A" if clan else "D"
    quarters = 4 * sum(design.tech == Tech.CLAN for design in designs) // len(designs)
    if quarters:
        return "A" if quarters >= 3 else "B"
    if 2 * sum(unit.mech.frame.primitive for unit in units if unit.mech) > len(designs):
        return "F"
    return "C" if 2 * sum(tech_code(design) == "IU" for design in designs) > len(designs) else "D"


def gather_typical_elements(element_notes: list[str]) -> list[str]:
    """The notes, with the many that each call a typical Element a house value made into one."""
    ending = " is a house value"
    typical = dict.fromkeys(note.removesuffix(ending) for note in element_notes if note.endswith(ending))
    gathered = [note for note in element_notes if not note.endswith(ending)]
    if typical:
        gathered.append(f"these typical Elements are house values: {listed(typical)}")
    return gathered
