"""A roster at each scale. Every unit is counted exactly once, or is named as left out."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.convert.planetary_assault import large_scale_name, to_counters
from mechforge.core.text import match_key
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.arms import by_arm, is_whole
from mechforge.forces.chain_of_command import battleforce_units, units_by_lance
from mechforge.forces.combat_elements import combat_elements
from mechforge.forces.damage import counter_with_damage, is_damaged
from mechforge.forces.figures import card_of
from mechforge.forces.formation_types import Profile, missing
from mechforge.forces.organisation import BATTALION, COMPANY, LANCE, companies, lance_size, lances, members
from mechforge.forces.scaled import Part, Scaled, illegal_notes, odd_size, scaled
from mechforge.kinds.registry import kind_of
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.counter import Counter
from mechforge.units.force import FieldedCard, Formation, Roster, Unit

__all__ = ["Scaled", "battleforce_units", "cards", "combat_elements", "counters", "mechs"]

_FILLS_A_COUNTER = {"fighter": 6, "vehicle": 10}
"""The units of an arm with which a single Star or Level II is as large as a counter."""
_STARS_IN_A_COUNTER = {"fighter": 1, "vehicle": 1, "infantry": 3}
"""The Stars in a Clan counter of each arm, where it is not a Binary's two."""


def mechs(roster: Roster) -> Scaled[Unit]:
    """The units whose design is a 'Mech. Only those play BattleTech, or have a training sheet."""
    parts = (Part(unit, (unit,)) for unit in roster.units if unit.mech)
    return scaled(parts, roster.units, (), "'Mech design", "")


def cards(roster: Roster, ruleset: Ruleset) -> Scaled[FieldedCard]:
    """Alpha Strike cards in formation order. A lance with no commander marked is led by its first unit."""
    smallest = list(lances(roster.top))
    parts = []
    for number, lance in enumerate(smallest):
        own = {unit: card for unit in members(lance) if (card := card_of(unit, ruleset))}
        met = bool(lance.type) and not missing(lance.type, [Profile.of(card) for card in own.values()])
        backed = supported(lance, smallest) if met and lance.type == "support" else None
        leader = max(own, key=lambda unit: unit.commander, default=None)
        for unit, card in own.items():
            skill, kind = unit.pilot.alpha_strike_skill, lance.type if met else ""
            fielded = FieldedCard(unit, card, skill, lance.name, number, kind, backed, unit is leader)
            parts.append(Part(fielded, (unit,)))
    notes = (note for part in parts for note in part.piece.card.notes)
    return scaled(parts, roster.units, notes, "Alpha Strike card", "card")


def supported(lance: Formation, smallest: list[Formation]) -> int | None:
    """The number of the lance that a Support one backs: the nearest of that name, or else with a bonus."""
    wanted, here = match_key(lance.supports), smallest.index(lance)
    found = [
        number
        for number, other in enumerate(smallest)
        if other is not lance
        and (match_key(other.name) == wanted if wanted else other.type not in ("", "support"))
    ]
    return min(found, key=lambda number: abs(number - here), default=None)


def counters(
    roster: Roster, ruleset: Ruleset, by: str = "class", large: bool = False, explain: bool = False
) -> Scaled[Counter]:
    """Planetary Assault counters: one for each company, or at the large scale for each battalion."""
    in_lance = units_by_lance(roster, ruleset)
    clan = roster.organisation == "clan"
    parts: list[Part[Counter]] = []
    for group in _battalions(roster.top) if large else _counter_formations(roster.top):
        own = [part for lance in lances(group) for part in in_lance[lance]]
        behind = {id(part.piece): part.units for part in own}
        work = Working() if explain else UNRECORDED
        pieces = [part.piece for part in own]
        for counter in to_counters(group.name, pieces, ruleset, clan=clan, by=by, large=large, work=work):
            units = tuple(unit for piece in counter.units for unit in behind[id(piece)])
            counter = replace(counter, notes=(*counter.notes, *illegal_notes(units)))
            if any(map(is_damaged, units)):
                counter = counter_with_damage(counter, units, _points_of_each(counter))
            odd = odd_size(group, counter.name, counter.notes)
            parts.append(Part(counter, units, _section(work, counter.name), odd))
    for unit in roster.units:
        if unit.counter and is_whole(unit):
            unit_type = large_scale_name(unit.counter.unit_type) if large else unit.counter.unit_type
            counter = counter_with_damage(replace(unit.counter, unit_type=unit_type), [unit], [])
            parts.append(Part(counter, (unit,)))

    numbers: dict[str, int] = {}
    for index, part in enumerate(parts):
        numbers[part.piece.code] = numbers.get(part.piece.code, 0) + 1
        parts[index] = replace(part, piece=replace(part.piece, number=numbers[part.piece.code]))
    notes = (note for part in parts for note in part.piece.notes)
    return scaled(parts, roster.units, notes, "BattleForce 2 element to make a counter of", "element")


def _points_of_each(counter: Counter) -> list[float]:
    """The BattleForce 2 points of each of the roster's units in a counter. A group shares its element's."""
    elements = (member for unit in counter.units for member in unit.elements)
    return [member.points / len(member.unit_names) for member in elements for _ in member.unit_names]


def counter_of(design: BuiltDesign, ruleset: Ruleset) -> Counter:
    """The counter of a company or Binary made of this design alone, since no counter is one unit."""
    arm = kind_of(design).arm
    if design.tech == Tech.CLAN:
        organisation, count = "clan", _STARS_IN_A_COUNTER.get(arm, 2)
    else:
        organisation, count = "inner sphere", 3
    own = []
    for _ in range(count):
        units = tuple(Unit(design.name, design) for _ in range(lance_size(organisation, arm)))
        own.append(Formation(design.name, units=units, rank=LANCE))
    company = Formation(design.name, formations=tuple(own), rank=COMPANY)
    return counters(Roster(design.name, company, organisation), ruleset, by="stats").pieces[0]


def _counter_formations(top: Formation) -> Iterator[Formation]:
    """Each company. A Star or Level II that fills a counter by itself is taken out of its company."""
    for company in companies(top):
        alone = [lance for lance in company.formations if _fills_a_counter(lance)]
        if not alone or len(company.formations) == 1:
            yield company
            continue
        yield replace(company, formations=tuple(lance for lance in company.formations if lance not in alone))
        yield from alone


def _fills_a_counter(lance: Formation) -> bool:
    arms = by_arm([unit for unit in members(lance) if unit.design])
    return any(len(arms.get(arm, ())) >= least for arm, least in _FILLS_A_COUNTER.items())


def _battalions(formation: Formation) -> Iterator[Formation]:
    if LANCE <= formation.rank <= BATTALION:
        yield formation
    else:
        for child in formation.formations:
            yield from _battalions(child)


def _section(work: Working, title: str) -> Working:
    own = Working()
    own.steps = [step._replace(section="Counter") for step in work.steps if step.section == title]
    return own
