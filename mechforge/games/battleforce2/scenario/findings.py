"""What a BattleForce 2 play-test shows beside its elements: victory levels, units, commands and deeds."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mechforge.games.battleforce2.rules.command_lists import COMMANDS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.playtest.findings import Cell, Column, Finding

if TYPE_CHECKING:
    from mechforge.playtest.result import Playtest

MOST_TERMINAL_ROWS = 24
_SIDES = (Column("a", "A", ".2f", bar=True), Column("b", "B", ".2f", bar=True))
_OF_VICTORY = (
    "half victory points",
    "decisive victories",
    "marginal victories",
    "objectives occupied",
    "objectives claimed",
)


def findings(result: "Playtest") -> Iterator[Finding]:
    games, counts = result.games, result.tally.counts
    columns = (
        Column("side", ""),
        Column("victory_points", "Victory Points", ".1f"),
        Column("decisive", "Decisive", ".0%", bar=True),
        Column("marginal", "Marginal", ".0%", bar=True),
        Column("objectives_occupied", "Only occupied", ".2f"),
        Column("objectives_claimed", "Claimed", ".2f"),
    )
    rows: list[list[Cell]] = [
        [letter, own[_OF_VICTORY[0]] / (2 * games), *(own[key] / games for key in _OF_VICTORY[1:])]
        for letter, own in zip("AB", counts, strict=True)
    ]
    yield Finding(
        "victory", "Victories and objectives", columns, rows, "Points and objectives are means for a game."
    )
    yield _by_unit(result)

    def per_game(key: str) -> list[Cell]:
        return [own[key] / games for own in counts]

    rows = [[name, *per_game(f"command:{name}")] for name in COMMANDS if any(per_game(f"command:{name}"))]
    yield Finding(
        "commands", "Commands turned up", (Column("command", "Command"), *_SIDES), rows, "Means for a game."
    )
    deeds = sorted(key for key in {*counts[0], *counts[1]} if key not in _OF_VICTORY and ":" not in key)
    rows = [[key[0].upper() + key[1:], *per_game(key)] for key in deeds]
    yield Finding("deeds", "What each side did", (Column("deed", ""), *_SIDES), rows, "Means for a game.")


def _by_unit(result: "Playtest") -> Finding:
    setup, records = result.contest.setup, iter(result.units)
    assert isinstance(setup, Setup)
    rows: list[list[Cell]] = []
    for force in setup.forces:
        for unit in (posting.unit for posting in force.postings):
            own = [next(records) for _ in unit.elements]
            rows.append(
                [
                    f"{force.letter}-{unit.id}",
                    unit.name + "*" * bool(unit.commands),
                    unit.points,
                    sum(each.damage for each in own),
                    sum(each.kills for each in own),
                    sum(each.survival for each in own) / len(own),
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
    return Finding(
        "by_unit", "By unit", columns, rows, "A star marks a command unit.", len(rows) > MOST_TERMINAL_ROWS
    )
