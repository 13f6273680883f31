"""When a game ends, who has won, and by how much.

Rulebook: "Victory Conditions", "Types of Scenarios".
"""

from typing import NamedTuple

from mechforge.engine.match import Outcome, UnitResult
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.field import CLAIMED
from mechforge.games.battleforce2.rules.missions import (
    ATTACKER,
    DEFENDER,
    EXTRACTION,
    GENERAL,
    HIDE_AND_SEEK,
    HOLD_THE_LINE,
)
from mechforge.games.battleforce2.rules.objectives import bearer
from mechforge.games.battleforce2.rules.unit import Member, Unit
from mechforge.units.marks import ElementCritical, ElementMarks

CLAIM_MULTIPLE = 5
"""A claimed objective scores this many times as much as one that was only occupied."""
SEEK_BONUS = 10
"""What the defender in Hide and Seek scores for each attacking unit destroyed."""
LEFT_IN_PLAY = ("", "retreated")
"""The fates of elements that were not destroyed."""


class Ending(NamedTuple):
    """Why a game ended. If it has no `winner` and is not `drawn`, Victory Points decide.

    `decisive` is set where the scenario itself makes the victory decisive.
    """

    reason: str
    winner: int | None = None
    decisive: bool = False
    drawn: bool = False


def _lost(battle: Battle, side: int) -> float:
    """The points of a side's destroyed elements."""
    return sum(member.points for unit in battle.fielded(side) for member in unit.members if member.fate)


def _with_fate(battle: Battle, side: int, fate: str) -> list[Unit]:
    return [unit for unit in battle.fielded(side) if unit.fate == fate]


def _extracted(battle: Battle) -> bool:
    unit = bearer(battle)
    return unit is not None and unit.fate == "escaped"


def points(battle: Battle, side: int) -> float:
    """A side's Victory Points as things stand."""
    mission = battle.mission
    enemy = 1 - side
    # Destroyed enemies count double, except for an attacker whose task is to get away.
    is_raiding = side == ATTACKER and (mission.is_a_run or mission.name == EXTRACTION)
    kill_multiple = 1 if is_raiding else 2
    total = kill_multiple * _lost(battle, enemy) - _lost(battle, side)
    for objective in battle.public.objectives:
        if objective.taker == side and objective.best:
            worth = len(battle.fielded(enemy))
            if objective.headquarters and mission.name != EXTRACTION:
                worth *= 2
            if objective.best == CLAIMED:
                worth *= CLAIM_MULTIPLE
            total += worth
    if side == DEFENDER and mission.name == HIDE_AND_SEEK:
        total += SEEK_BONUS * len(_with_fate(battle, ATTACKER, "destroyed"))
    if side == ATTACKER and mission.is_a_run:
        total += sum(
            member.points for unit in _with_fate(battle, ATTACKER, "escaped") for member in unit.alive
        )
    if side == ATTACKER and _extracted(battle):
        total += battle.forces[ATTACKER].points
    return total


def ending(battle: Battle) -> Ending | None:
    """How the game has ended, if it has."""
    name = battle.mission.name
    has_units = [any(unit.where != "gone" for unit in battle.fielded(side)) for side in (ATTACKER, DEFENDER)]
    if battle.mission.is_a_run:
        return None if all(has_units) else _run_over(battle)
    if name == EXTRACTION:
        if _extracted(battle):
            return Ending("the target was extracted", ATTACKER)
        unit = bearer(battle)
        target_is_lost = unit is not None and unit.fate == "retreated"
        if target_is_lost or not has_units[ATTACKER]:
            return Ending("the target was not extracted", DEFENDER)
        return None
    if name == HOLD_THE_LINE:
        held = len(_with_fate(battle, ATTACKER, "destroyed")) >= len(battle.fielded(DEFENDER))
        plays_on = battle.options.victory_by_points and all(has_units)
        if held and not plays_on:
            return Ending("the line was held", DEFENDER)
    if not any(has_units):
        return Ending("both sides were destroyed", drawn=True)
    if not all(has_units):
        return Ending("the enemy was destroyed or driven off", has_units.index(True))
    if name == GENERAL:
        done = [side for side in (ATTACKER, DEFENDER) if _has_claimed_all(battle, side)]
        if done:
            return Ending("all three objectives were claimed", done[0] if len(done) == 1 else None)
    return None


def _has_claimed_all(battle: Battle, side: int) -> bool:
    return all(each.best == CLAIMED for each in battle.public.objectives if each.taker == side)


def _run_over(battle: Battle) -> Ending:
    """How a run ends once one side has no units left. If that is the defender, the attackers all get away."""
    attackers = battle.fielded(ATTACKER)
    if all(unit.where == "gone" for unit in battle.fielded(DEFENDER)):
        for unit in attackers:
            if unit.where not in ("gone", "aboard"):
                battle.remove(unit, "escaped")
    escaped = len(_with_fate(battle, ATTACKER, "escaped"))
    if escaped == len(attackers):
        return Ending("every attacking unit got through", ATTACKER, decisive=True)
    if escaped:
        return Ending("some attacking units got through")
    return Ending("no attacking unit got through", DEFENDER, decisive=True)


def out_of_time(battle: Battle) -> Ending:
    """How a game ends at the turn limit.

    The defender wins where the attacker had a task and has not done it. Otherwise the points decide.
    """
    run_failed = battle.mission.is_a_run and not _with_fate(battle, ATTACKER, "escaped")
    defender_wins = run_failed or battle.mission.name in (EXTRACTION, HOLD_THE_LINE)
    return Ending("the turn limit was reached", DEFENDER if defender_wins else None)


def _leader(scores: tuple[float, float]) -> int | None:
    """The side with more Victory Points, or None if they are level."""
    if scores[ATTACKER] == scores[DEFENDER]:
        return None
    return ATTACKER if scores[ATTACKER] > scores[DEFENDER] else DEFENDER


def conclude(battle: Battle, end: Ending) -> Outcome:
    """The outcome of a game that has ended.

    A victory is decisive if the winner's lead in Victory Points is more than the points of its own force.
    """
    scores = (points(battle, ATTACKER), points(battle, DEFENDER))
    winner = end.winner
    decisive = end.decisive
    if (winner is None and not end.drawn) or battle.options.victory_by_points:
        winner = _leader(scores)
        decisive = False
    if winner is None:
        level = "a draw"
        verdict = "A draw"
    else:
        lead = scores[winner] - scores[1 - winner]
        level = "decisive" if decisive or lead > battle.forces[winner].points else "marginal"
        verdict = f"A {level} victory for {battle.letter(winner)}"
        battle.count(winner, f"{level} victories")
    for side, score in enumerate(scores):
        # Counts are whole numbers, and an element may be worth half a point.
        battle.counts[side]["half victory points"] = round(2 * score)
    for objective in battle.public.objectives:
        if objective.best:
            what = "objectives claimed" if objective.best == CLAIMED else "objectives occupied"
            battle.count(objective.taker, what)
    totals = ", ".join(f"{battle.letter(side)} {score:g}" for side, score in enumerate(scores))
    battle.record("end", f"{verdict}: {end.reason}. Points: {totals}.", winner=winner, level=level)
    results = tuple(
        tuple(_result(unit, member) for unit in battle.fielded(side) for member in unit.members)
        for side in (ATTACKER, DEFENDER)
    )
    return Outcome(winner, battle.public.turn, end.reason, results, tuple(map(dict, battle.counts)))


def _result(unit: Unit, member: Member) -> UnitResult:
    """One element's game. Its counts are the boxes that it has left, and its critical hits."""
    fate = member.fate
    if not fate and unit.fate == "retreated":
        fate = "retreated"
    counts = {
        "armor": member.armor,
        "structure": member.structure,
        "arm": member.arm_hits,
        "leg": member.leg_hits,
        "weapon": member.weapon_hits,
        "engine": member.engine_hits,
    }
    return UnitResult(member.dealt, member.taken, member.kills, fate, counts, _marks(member))


def _marks(member: Member) -> ElementMarks:
    """What is marked on an element's line. Heat does not last beyond the game."""
    hits: dict[ElementCritical, int] = {
        "arm": member.arm_hits,
        "leg": member.leg_hits,
        "weapon": member.weapon_hits,
        "engine": member.engine_hits,
    }
    return ElementMarks(
        armor=member.element.armor - member.armor,
        structure=member.element.structure - member.structure,
        criticals=tuple(hit for hit, count in hits.items() for _ in range(count)),
        destroyed=bool(member.fate),
    )
