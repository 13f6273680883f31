"""What a BattleForce 2 play-test shows beside its elements: victory levels, units, commands and deeds."""

from collections.abc import Iterator

from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.playtest.contest import Contest
from mechforge.playtest.findings import Cell, Column, Finding
from mechforge.playtest.tally import Tally
from mechforge.units.command_lists import COMMANDS

MOST_TERMINAL_ROWS = 24
_SIDES = (Column("a", "A", ".2f", bar=True), Column("b", "B", ".2f", bar=True))
_VICTORY_COUNTS = ("decisive victories", "marginal victories", "objectives occupied", "objectives claimed")
_HALF_POINTS = "half victory points"
"""Victory Points are counted in halves, since a count is a whole number."""
_MEANS = "Means for a game."


def findings(contest: Contest, tally: Tally) -> Iterator[Finding]:
    yield _victories(tally)
    yield _by_unit(contest, tally)
    yield _commands(tally)
    yield _deeds(tally)


def _per_game(tally: Tally, key: str) -> list[Cell]:
    """Side A's and side B's mean of one count."""
    return [counts[key] / tally.games for counts in tally.counts]


def _victories(tally: Tally) -> Finding:
    """Each side's Victory Points, levels of victory and objectives."""
    columns = (
        Column("side", ""),
        Column("victory_points", "Victory Points", ".1f"),
        Column("decisive", "Decisive", ".0%", bar=True),
        Column("marginal", "Marginal", ".0%", bar=True),
        Column("objectives_occupied", "Only occupied", ".2f"),
        Column("objectives_claimed", "Claimed", ".2f"),
    )
    rows: list[list[Cell]] = []
    for letter, counts in zip("AB", tally.counts, strict=True):
        victory_points = counts[_HALF_POINTS] / (2 * tally.games)
        rows.append([letter, victory_points, *(counts[key] / tally.games for key in _VICTORY_COUNTS)])
    note = "Points and objectives are means for a game."
    return Finding("victory", "Victories and objectives", columns, rows, note)


def _commands(tally: Tally) -> Finding:
    rows: list[list[Cell]] = []
    for name in COMMANDS:
        means = _per_game(tally, f"command:{name}")
        if any(means):
            rows.append([name, *means])
    return Finding("commands", "Commands turned up", (Column("command", "Command"), *_SIDES), rows, _MEANS)


def _deeds(tally: Tally) -> Finding:
    """Every count that no other table shows."""
    others = {*tally.counts[0], *tally.counts[1]} - {_HALF_POINTS, *_VICTORY_COUNTS}
    deeds = sorted(key for key in others if ":" not in key)
    rows = [[key[0].upper() + key[1:], *_per_game(tally, key)] for key in deeds]
    return Finding("deeds", "What each side did", (Column("deed", ""), *_SIDES), rows, _MEANS)


def _by_unit(contest: Contest, tally: Tally) -> Finding:
    """The elements' results, added up for each lance or Star."""
    assert isinstance(contest.setup, Setup)
    records = iter(tally.unit_records(contest))
    rows: list[list[Cell]] = []
    for force in contest.setup.forces:
        for posting in force.postings:
            unit = posting.unit
            elements = [next(records) for _ in unit.elements]
            rows.append(
                [
                    f"{force.letter}-{unit.id}",
                    f"{unit.name}*" if unit.commands else unit.name,
                    unit.points,
                    sum(element.damage for element in elements),
                    sum(element.kills for element in elements),
                    sum(element.survival for element in elements) / len(elements),
                ]
            )
    columns = (
        Column("tag", ""),
        Column("name", "Unit"),
        Column("points", "Points", "g"),
        Column("damage", "Damage", ".1f", bar=True),
        Column("kills", "Kills", ".2f"),
        Column("survival", "Elements left", ".0%", bar=True),
    )
    note = "A star marks a command unit."
    return Finding("by_unit", "By unit", columns, rows, note, long=len(rows) > MOST_TERMINAL_ROWS)
