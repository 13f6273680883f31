"""Planetary Assault's own tables about a play-test."""

from collections.abc import Iterator

from mechforge.games.planetary_assault.rules.tables import TERRAINS
from mechforge.playtest.contest import Contest
from mechforge.playtest.findings import Column, Finding
from mechforge.playtest.tally import Tally

_MEASURES = {
    "decisive_wins": "Decisive victories",
    "marginal_wins": "Marginal victories",
    "victory_points": "Victory points",
    "settlements_held": "Cities and fortresses held at the end",
    "battles": "Battles fought",
    "battles_won": "Battles won",
    "battles_unsupplied": "Battles fought out of supply",
    "battles_in_detail": "Battles fought in BattleForce 2",
    "landings": "Landings",
    "failed_landings": "Failed landings",
    "convoys_made": "Convoys made",
    "convoys_captured": "Convoys captured",
    "bases_built": "Bases built",
}


def findings(_contest: Contest, tally: Tally) -> Iterator[Finding]:
    """For lone battles, the wins in each terrain. For an invasion, what each side did."""
    a, b = tally.counts
    fought = [terrain for terrain in TERRAINS if a[f"games:{terrain}"]]
    if len(fought) > 1:
        columns = (
            Column("terrain", "Terrain"),
            Column("games", "Games", ","),
            Column("a_wins", "A wins", ".0%", bar=True),
        )
        rows = [(name, a[f"games:{name}"], a[f"wins:{name}"] / a[f"games:{name}"]) for name in fought]
        yield Finding("terrain", "By terrain", columns, rows, "Each pair of games draws its terrain.")
    if not fought:
        columns = (
            Column("measure", "In a game"),
            Column("attacker", "Attacker", ".2f"),
            Column("defender", "Defender", ".2f"),
        )
        means = [
            (name, a[key] / tally.games, b[key] / tally.games)
            for key, name in _MEASURES.items()
            if a[key] or b[key]
        ]
        yield Finding("campaign", "The campaign", columns, means, "Means over all the games.")
