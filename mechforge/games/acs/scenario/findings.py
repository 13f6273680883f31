"""A war's losses for the campaign player: by side, by battalion, by design and by 'Mech.

In every table a unit is destroyed, captured, damaged or intact, and only one of those.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mechforge.games.acs.rules.losses import STATES
from mechforge.games.acs.rules.setup import Setup
from mechforge.playtest.findings import Cell, Column, Finding

if TYPE_CHECKING:
    from mechforge.playtest.result import Playtest

MOST_TERMINAL_ROWS = 40
_SIDE = Column("side", "")
_UNITS = Column("units", "Units", ",")


def _states(form: str) -> tuple[Column, ...]:
    return tuple(Column(state, state.title(), form, bar=state == STATES[0]) for state in (*STATES, "intact"))


def findings(result: "Playtest") -> Iterator[Finding]:
    setup, games = result.contest.setup, result.games
    assert isinstance(setup, Setup)

    def means(units: int, totals: Sequence[int]) -> list[Cell]:
        return [total / games for total in (*totals, units * games - sum(totals))]

    sides = [Counter[str](), Counter[str]()]
    designs: dict[tuple[str, str], Counter[str]] = {}
    battalions: list[list[Cell]] = []
    mechs: list[list[Cell]] = []
    for side, place, entrant, tally in result.unit_tallies():
        element, totals = setup.forces[side].elements[place], [tally.counts[state] for state in STATES]
        armor_left = 1 - tally.taken / (games * element.armor)
        battalions.append(
            [entrant.tag, entrant.name, element.cards, *means(element.cards, totals), armor_left]
        )
        sides[side].update(dict(zip(STATES, totals, strict=True)), units=element.cards)
        for number, member in enumerate(element.members):
            own = {state: tally.counts[f"{state} {number}"] for state in STATES}
            designs.setdefault(("AB"[side], member.name), Counter()).update(own, units=1)
            mechs.append(
                [entrant.tag, member.formation, member.name, member.pilot, *means(1, list(own.values()))]
            )

    def summed(counts: Counter[str]) -> list[Cell]:
        return [counts["units"], *means(counts["units"], [counts[state] for state in STATES])]

    form, note = (".1f", "Means for a game.") if games > 1 else (".0f", "")
    armies: list[list[Cell]] = [
        ["AB"[side], force.name, *summed(sides[side]), result.tally.counts[side]["salvage"] / games]
        for side, force in enumerate(setup.forces)
    ]
    columns = (_SIDE, Column("name", "Army"), _UNITS, *_states(form), Column("salvage", "Salvage PV", form))
    yield Finding("losses_by_army", "Losses and salvage", columns, armies, note)
    columns = (
        Column("tag", ""),
        Column("name", "Element"),
        _UNITS,
        *_states(form),
        Column("armor_left", "Armor left", ".0%"),
    )
    yield Finding("losses_by_battalion", "Losses by battalion", columns, battalions, note)
    rows = [[*key, *summed(counts)] for key, counts in sorted(designs.items())]
    columns = (_SIDE, Column("name", "Design"), _UNITS, *_states(form))
    yield Finding("losses_by_design", "Losses by design", columns, rows, note, len(rows) > MOST_TERMINAL_ROWS)
    who = (Column("tag", ""), Column("lance", "Lance"), Column("name", "'Mech"), Column("pilot", "Pilot"))
    note = "The share of games in which each ended so. Which units bear an Element's losses is drawn by lot."
    yield Finding("losses_by_mech", "Losses by 'Mech", (*who, *_states(".0%")), mechs, note, long=True)
    if games == 1:
        names = [state.lower() for state in STATES]
        lost = [[*row[:4], names[row[4:].index(1)]] for row in mechs if not row[-1]]
        yield Finding("casualties", "Casualties", (*who, Column("fate", "Fate")), lost)
