"""A roster as an Alpha Strike force: its units, their points, and the sizes that the game takes."""

from itertools import chain

from mechforge.core.diagnostic import Diagnostic
from mechforge.forces.damage import card_marks
from mechforge.forces.figures import card_of
from mechforge.forces.scaled import Scaled
from mechforge.formats.file_model import BAD_VALUE
from mechforge.games.alpha_strike.rules.force import Combatant, Force, Lance
from mechforge.games.alpha_strike.rules.special_rules import SpecialRules
from mechforge.games.alpha_strike.rules.specials import Values, specials_of
from mechforge.playtest.contest import Entrant, Lineup
from mechforge.playtest.staging import Side, SideLimits
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import FieldedCard, Roster, Unit

LIMITS = SideLimits(
    most=150,
    pieces="units",
    needs="unit with an Alpha Strike card",
    if_empty="give it at least one legal design or typed-in card that is not destroyed",
)
MOST_SUITED = 36
"""The most units a side for which `--game all` plays Alpha Strike."""
SUITED_SIZE = f"up to {MOST_SUITED} units a side"
MOST_DAMAGE = 999


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    """A unit's Point Value at its pilot's Skill, or None if it has no card."""
    card = card_of(unit, ruleset)
    return card.pv_at(unit.pilot.alpha_strike_skill) if card else None


def suits(a: Roster, b: Roster) -> bool:
    return max(len(a.units), len(b.units)) <= MOST_SUITED


def force_faults(side: Side, cards: tuple[FieldedCard, ...], rules: SpecialRules) -> list[Diagnostic]:
    """Why a side cannot play: its size, or a typed-in special ability with an impossible damage value."""
    faults = LIMITS.empty(side, len(cards)) + LIMITS.too_large(side, len(cards))
    for fielded in cards:
        specials = specials_of(fielded.card, rules)
        values: dict[str, Values] = {"REAR": fielded.card.values("REAR"), **specials.weapons.by_range}
        if turret := specials.turret:
            values["TUR"] = (*turret.damage, *chain.from_iterable(turret.by_range.values()))
        for code, damage in values.items():
            if max(damage).points > MOST_DAMAGE:
                message = f"{fielded.name} has a {code} value over {MOST_DAMAGE}"
                faults.append(BAD_VALUE(message, fielded.unit.place, "correct its `specials`"))
    return faults


def force_of(side: Side, cards: tuple[FieldedCard, ...]) -> Force:
    """A side's cards as the rules know them, before a scenario places or equips any."""
    return Force(
        name=side.roster.name,
        letter=side.letter,
        fighters=tuple(map(_combatant, cards)),
        lances=_lances(cards),
        clan=side.roster.organisation == "clan",
    )


def _combatant(fielded: FieldedCard) -> Combatant:
    unit = fielded.unit
    return Combatant(fielded.card, fielded.skill, unit.pilot.abilities, marks=card_marks(unit, fielded.card))


def _lances(cards: tuple[FieldedCard, ...]) -> tuple[Lance, ...]:
    """The roster's formations. One that names no commander is led by its first unit."""
    members: dict[int, list[int]] = {}
    for number, each in enumerate(cards):
        members.setdefault(each.formation_number, []).append(number)
    formation_numbers = list(members)

    lances = []
    for numbers in members.values():
        first = cards[numbers[0]]
        commander = next((number for number in numbers if cards[number].commander), numbers[0])
        supported = formation_numbers.index(first.supports) if first.supports in formation_numbers else None
        lances.append(Lance(first.formation, first.formation_type, tuple(numbers), commander, supported))
    return tuple(lances)


def lineup_of(side: Side, scaled: Scaled[FieldedCard]) -> Lineup:
    entrants = (
        Entrant(f"{side.letter}{number}", each.name, each.pv) for number, each in enumerate(scaled.pieces, 1)
    )
    left_out = tuple(unit.name for unit in scaled.left_out)
    return Lineup(side.roster.name, tuple(entrants), left_out, tuple(part.units for part in scaled.parts))
