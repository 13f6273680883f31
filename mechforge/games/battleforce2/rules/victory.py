"""When a game ends, who has won, and by how much."""

from typing import NamedTuple

from mechforge.engine.match import Outcome, UnitResult
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.field import CLAIMED
from mechforge.games.battleforce2.rules.missions import EXTRACTION, GENERAL, HIDE_AND_SEEK, HOLD_THE_LINE
from mechforge.games.battleforce2.rules.objectives import bearer
from mechforge.games.battleforce2.rules.unit import Member, Unit

CLAIM_MULTIPLE = 5
SEEK_BONUS = 10
LEFT_IN_PLAY = ("", "retreated")
"""The fates of elements that were not destroyed."""


class Ending(NamedTuple):
    """With no `winner` the points decide. `decisive` is a level that the scenario itself awards."""

    reason: str
    winner: int | None = None
    decisive: bool = False
    drawn: bool = False


def _lost(battle: Battle, side: int) -> float:
    return sum(member.points for unit in battle.fielded(side) for member in unit.members if member.fate)


def _with_fate(battle: Battle, side: int, fate: str) -> list[Unit]:
    return [unit for unit in battle.fielded(side) if unit.fate == fate]


def _extracted(battle: Battle) -> bool:
    unit = bearer(battle)
    return unit is not None and unit.fate == "escaped"


def points(battle: Battle, side: int) -> float:
    """A side's Victory Points as things stand."""
    mission, enemy = battle.mission, 1 - side
    raiding = side == 0 and (mission.is_a_run or mission.name == EXTRACTION)
    total = (1 if raiding else 2) * _lost(battle, enemy) - _lost(battle, side)
    for objective in battle.public.objectives:
        if objective.taker == side and objective.best:
            double = objective.headquarters and mission.name != EXTRACTION
            worth = len(battle.fielded(enemy)) * (2 if double else 1)
            total += worth * (CLAIM_MULTIPLE if objective.best == CLAIMED else 1)
    if side == 1 and mission.name == HIDE_AND_SEEK:
        total += SEEK_BONUS * len(_with_fate(battle, 0, "destroyed"))
    if side == 0 and mission.is_a_run:
        total += sum(member.points for unit in _with_fate(battle, 0, "escaped") for member in unit.alive)
    if side == 0 and _extracted(battle):
        total += battle.forces[0].points
    return total


def ending(battle: Battle) -> Ending | None:
    """How the game has ended, if it has."""
    name = battle.mission.name
    left = [any(unit.where != "gone" for unit in battle.fielded(side)) for side in (0, 1)]
    if battle.mission.is_a_run:
        return None if all(left) else _run_over(battle)
    if name == EXTRACTION:
        if _extracted(battle):
            return Ending("the target was extracted", 0)
        lost = (unit := bearer(battle)) is not None and unit.fate == "retreated"
        return Ending("the target was not extracted", 1) if lost or not left[0] else None
    held = name == HOLD_THE_LINE and len(_with_fate(battle, 0, "destroyed")) >= len(battle.fielded(1))
    if held and not (battle.options.victory_by_points and all(left)):
        return Ending("the line was held", 1)
    if not all(left):
        if not any(left):
            return Ending("both sides were destroyed", drawn=True)
        return Ending("the enemy was destroyed or driven off", left.index(True))
    if name == GENERAL:
        goals = battle.public.objectives
        done = [side for side in (0, 1) if all(each.best == CLAIMED for each in goals if each.taker == side)]
        if done:
            return Ending("all three objectives were claimed", done[0] if len(done) == 1 else None)
    return None


def _run_over(battle: Battle) -> Ending:
    """Once no defender is left, the attackers that remain get away."""
    if all(unit.where == "gone" for unit in battle.fielded(1)):
        for unit in battle.fielded(0):
            if unit.where not in ("gone", "aboard"):
                battle.remove(unit, "escaped")
    escaped = len(_with_fate(battle, 0, "escaped"))
    if escaped == len(battle.fielded(0)):
        return Ending("every attacking unit got through", 0, decisive=True)
    if escaped:
        return Ending("some attacking units got through")
    return Ending("no attacking unit got through", 1, decisive=True)


def out_of_time(battle: Battle) -> Ending:
    """The defender wins where the attacker had a task and has not done it. Otherwise the points decide."""
    failed = battle.mission.is_a_run and not _with_fate(battle, 0, "escaped")
    defended = failed or battle.mission.name in (EXTRACTION, HOLD_THE_LINE)
    return Ending("the turn limit was reached", 1 if defended else None)


def conclude(battle: Battle, end: Ending) -> Outcome:
    scores = (points(battle, 0), points(battle, 1))
    winner, decisive = end.winner, end.decisive
    if (winner is None and not end.drawn) or battle.options.victory_by_points:
        winner, decisive = None if scores[0] == scores[1] else int(scores[1] > scores[0]), False
    level = "a draw"
    if winner is not None:
        decisive = decisive or scores[winner] - scores[1 - winner] > battle.forces[winner].points
        level = "decisive" if decisive else "marginal"
        battle.count(winner, f"{level} victories")
    for side, score in enumerate(scores):
        battle.counts[side]["half victory points"] = round(2 * score)
    for objective in battle.public.objectives:
        if objective.best:
            battle.count(
                objective.taker, f"objectives {'claimed' if objective.best == CLAIMED else 'occupied'}"
            )
    verdict = "A draw" if winner is None else f"A {level} victory for {battle.letter(winner)}"
    totals = ", ".join(f"{battle.letter(side)} {scores[side]:g}" for side in (0, 1))
    text = f"{verdict}: {end.reason}. Points: {totals}."
    battle.record("end", text, winner=winner, level=level)
    results = tuple(
        tuple(_result(unit, member) for unit in battle.fielded(side) for member in unit.members)
        for side in (0, 1)
    )
    return Outcome(winner, battle.public.turn, end.reason, results, tuple(map(dict, battle.counts)))


def _result(unit: Unit, member: Member) -> UnitResult:
    """Its counts are the boxes that it has left, and its critical hits."""
    fate = member.fate or ("retreated" if unit.fate == "retreated" else "")
    counts = {"armor": member.armor, "structure": member.structure}
    counts |= {
        "arm": member.arm_hits,
        "leg": member.leg_hits,
        "weapon": member.weapon_hits,
        "engine": member.engine_hits,
    }
    return UnitResult(member.dealt, member.taken, member.kills, fate, counts)
