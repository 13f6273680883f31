"""The two forces after one game of a play-test, with the damage that they took in it."""

from collections.abc import Sequence
from dataclasses import replace

from mechforge.engine.match import UnitResult
from mechforge.forces.after_game import units_after, with_units
from mechforge.playtest.contest import Contest, Lineup
from mechforge.playtest.trials import Trial
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit


def forces_after(
    contest: Contest,
    rosters: Sequence[Roster],
    ruleset: Ruleset,
    *,
    seed: int,
    bots: tuple[str, str],
    number: int,
) -> list[Roster]:
    """Sides A and B after one game of a run, counting from 1. A unit that took no part is as it was."""
    trial = Trial.of(contest, seed, bots)
    by_role = trial.play(number - 1).units
    by_side = by_role[::-1] if trial.swapped(number - 1) else by_role
    return [
        replace(roster, top=with_units(roster.top, _changed(lineup, results, ruleset)))
        for roster, lineup, results in zip(rosters, contest.sides, by_side, strict=True)
    ]


def _changed(lineup: Lineup, results: Sequence[UnitResult], ruleset: Ruleset) -> dict[Unit, Unit]:
    """Each unit that the game changed, and what it has become."""
    changed: dict[Unit, Unit] = {}
    for units, result in zip(lineup.behind, results, strict=True):
        if result.aftermath is not None:
            changed |= units_after(units, result.aftermath, ruleset)
    return changed
