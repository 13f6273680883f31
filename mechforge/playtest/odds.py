"""The odds that a balanced scenario records, and whether they still hold for the contest being staged."""

import json
import zlib
from dataclasses import replace

from mechforge.core.text import counted, listed
from mechforge.formats.scenario import Odds
from mechforge.formats.yaml_file import YamlFile, plain_key
from mechforge.playtest.contest import Contest
from mechforge.playtest.statistics import wilson

_NOT_PLAYED = ("format", "name", "description", "odds")
"""The keys of a scenario that have no bearing on its games."""


def checksum(file: YamlFile) -> str:
    """A short code for all in a scenario that bears on play. Comments and layout do not change it."""
    played = {key: value for key, value in file.data.items() if plain_key(key) not in _NOT_PLAYED}
    return f"{zlib.crc32(json.dumps(played, sort_keys=True).encode()):08x}"


def interval_of(odds: Odds) -> tuple[float, float]:
    """The 95% interval of the attacker's win rate."""
    return wilson(odds.win_rate * odds.games, odds.games)


def in_words(odds: Odds) -> str:
    low, high = interval_of(odds)
    bots = listed(dict.fromkeys(odds.bots))
    return (
        f"Odds: between {bots} bots, the attacker won {odds.win_rate:.0%} of {counted(odds.games, 'game')} "
        f"(95% interval {low:.0%} to {high:.0%}, seed {odds.seed})."
    )


def with_odds(contest: Contest, odds: Odds, file: YamlFile) -> Contest:
    """The contest with the scenario's odds among its terms, or with a note of why they do not apply."""
    if odds.checksum != checksum(file):
        cause = "the scenario has been edited since"
    elif odds.points != tuple(side.points for side in contest.sides):
        cause = "they are for forces of other points"
    elif odds.edition != contest.edition:
        cause = f"they are for the {odds.edition} edition"
    else:
        return replace(contest, terms=(*contest.terms, in_words(odds)))
    note = f"the odds that the scenario records are not shown, as {cause}"
    return replace(contest, notes=(*contest.notes, note))
