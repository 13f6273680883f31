"""A war's losses for the campaign player: by side, by battalion, by design and by 'Mech.

In every table a unit is destroyed, captured, damaged or intact, and only one of those.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mechforge.games.acs.rules.losses import STATES
from mechforge.games.acs.rules.setup import Setup
from mechforge.playtest.contest import Contest, Entrant
from mechforge.playtest.findings import Cell, Column, Finding
from mechforge.playtest.tally import Tally, UnitTally
from mechforge.units.combat_element import CombatElement

MOST_TERMINAL_ROWS = 40
_SIDE = Column("side", "")
_UNITS = Column("units", "Units", ",")


_MECH = (Column("tag", ""), Column("lance", "Lance"), Column("name", "'Mech"), Column("pilot", "Pilot"))


class _Battalion(NamedTuple):
    """One Combat Element, and its totals over all the games."""

    side: int
    entrant: Entrant
    element: CombatElement
    totals: UnitTally

    def losses(self) -> list[int]:
        """How many of its units ended in each of STATES."""
        return [self.totals.counts[state] for state in STATES]

    def losses_of(self, member: int) -> list[int]:
        """In how many games one of its units ended in each of STATES."""
        return [self.totals.counts[f"{state} {member}"] for state in STATES]


def findings(contest: Contest, tally: Tally) -> Iterator[Finding]:
    """The tables of losses. After a single game, there is also a list of its casualties."""
    setup = contest.setup
    assert isinstance(setup, Setup)
    battalions = [
        _Battalion(side, entrant, setup.forces[side].elements[place], totals)
        for side, place, entrant, totals in tally.by_unit(contest)
    ]
    yield _by_army(battalions, setup, tally)
    yield _by_battalion(battalions, tally.games)
    yield _by_design(battalions, tally.games)
    yield _by_mech(battalions, tally.games)
    if tally.games == 1:
        yield _casualties(battalions)


def _states(form: str) -> tuple[Column, ...]:
    return tuple(Column(state, state.title(), form, bar=state == STATES[0]) for state in (*STATES, "intact"))


def _form(games: int) -> str:
    return ".1f" if games > 1 else ".0f"


def _note(games: int) -> str:
    return "Means for a game." if games > 1 else ""


def _means(units: int, losses: Sequence[int], games: int) -> list[Cell]:
    """Of that many units, how many a game leaves in each of STATES, and then how many intact."""
    intact = units * games - sum(losses)
    return [total / games for total in (*losses, intact)]


def _added(losses: Sequence[Sequence[int]]) -> list[int]:
    return [sum(in_one_state) for in_one_state in zip(*losses, strict=True)]


def _by_army(battalions: list[_Battalion], setup: Setup, tally: Tally) -> Finding:
    games = tally.games
    rows: list[list[Cell]] = []
    for side, force in enumerate(setup.forces):
        army = [battalion for battalion in battalions if battalion.side == side]
        units = sum(battalion.element.cards for battalion in army)
        losses = _added([battalion.losses() for battalion in army])
        salvage = tally.counts[side]["salvage"] / games
        rows.append(["AB"[side], force.name, units, *_means(units, losses, games), salvage])
    form = _form(games)
    columns = (_SIDE, Column("name", "Army"), _UNITS, *_states(form), Column("salvage", "Salvage PV", form))
    return Finding("losses_by_army", "Losses and salvage", columns, rows, _note(games))


def _by_battalion(battalions: list[_Battalion], games: int) -> Finding:
    rows: list[list[Cell]] = []
    for battalion in battalions:
        units = battalion.element.cards
        means = _means(units, battalion.losses(), games)
        armor_left = (battalion.element.armor_left - battalion.totals.taken / games) / battalion.element.armor
        rows.append([battalion.entrant.tag, battalion.entrant.name, units, *means, armor_left])
    columns = (
        Column("tag", ""),
        Column("name", "Element"),
        _UNITS,
        *_states(_form(games)),
        Column("armor_left", "Armor left", ".0%"),
    )
    return Finding("losses_by_battalion", "Losses by battalion", columns, rows, _note(games))


def _by_design(battalions: list[_Battalion], games: int) -> Finding:
    copies: dict[tuple[str, str], list[list[int]]] = {}
    for battalion in battalions:
        for number, member in enumerate(battalion.element.members):
            copies.setdefault(("AB"[battalion.side], member.name), []).append(battalion.losses_of(number))
    rows: list[list[Cell]] = [
        [letter, name, len(losses), *_means(len(losses), _added(losses), games)]
        for (letter, name), losses in sorted(copies.items())
    ]
    columns = (_SIDE, Column("name", "Design"), _UNITS, *_states(_form(games)))
    long = len(rows) > MOST_TERMINAL_ROWS
    return Finding("losses_by_design", "Losses by design", columns, rows, _note(games), long)


def _mechs(battalions: list[_Battalion]) -> Iterator[tuple[list[Cell], list[int]]]:
    """Each named unit's cells for the _MECH columns, and its losses."""
    for battalion in battalions:
        for number, member in enumerate(battalion.element.members):
            yield (
                [battalion.entrant.tag, member.formation, member.name, member.pilot],
                battalion.losses_of(number),
            )


def _by_mech(battalions: list[_Battalion], games: int) -> Finding:
    rows = [[*mech, *_means(1, losses, games)] for mech, losses in _mechs(battalions)]
    note = "The share of games in which each ended so. Which units bear an Element's losses is drawn by lot."
    return Finding("losses_by_mech", "Losses by 'Mech", (*_MECH, *_states(".0%")), rows, note, long=True)


def _casualties(battalions: list[_Battalion]) -> Finding:
    rows = [[*mech, STATES[losses.index(1)].lower()] for mech, losses in _mechs(battalions) if any(losses)]
    return Finding("casualties", "Casualties", (*_MECH, Column("fate", "Fate")), rows)
