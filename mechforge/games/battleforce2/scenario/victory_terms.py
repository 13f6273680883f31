"""How each type of BattleForce 2 scenario is won and scored, in the words of a printed briefing."""

from collections.abc import Iterator

from mechforge.games.battleforce2.rules import missions
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, MISSIONS
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.victory import CLAIM_MULTIPLE, SEEK_BONUS

_LAST_SIDE = "A side wins when every enemy unit is destroyed or has left. After turn {limit}, points decide."
_RUN = (
    "Side A wins decisively if all of its units leave by its home edge, and side B if none does. If only "
    "some do, points decide. If side B has no unit left, the rest of side A gets through. The game ends "
    "after turn {limit}."
)
_ENDINGS = {
    missions.STAND_UP: _LAST_SIDE,
    missions.HIDE_AND_SEEK: _LAST_SIDE,
    missions.GENERAL: _LAST_SIDE
    + " A side also wins by claiming both its objectives and the enemy headquarters.",
    missions.HOLD_THE_LINE: (
        "Side B may not leave the map. It wins by destroying {defenders} of side A's units, or by lasting to "
        "the end of turn {limit}. Either side wins if every enemy unit is destroyed or has left."
    ),
    missions.EXTRACTION: (
        "Side A wins by carrying the target off its home edge, and side B wins if that has not happened by "
        "turn {limit}. A unit of side A picks the target up by being in its hex in an End Phase, and may "
        "then pass it to an adjacent friend. If its bearer is destroyed, either side may pick it up."
    ),
    missions.BREAK_THROUGH: _RUN,
    missions.CHASE: _RUN,
}


def victory_terms(setup: Setup) -> Iterator[str]:
    limit = setup.options.turn_limit or setup.tables.figures["turn_limit"]
    yield _ENDINGS[setup.mission].format(limit=limit, defenders=len(setup.forces[DEFENDER].postings))
    if setup.options.victory_by_points:
        yield "However this game ends, the side with more points wins it."
    if MISSIONS[setup.mission].objectives:
        yield (
            "A side occupies an objective by having a unit on it in an End Phase, and claims it in the "
            "next if it is still there and no enemy is."
        )
    for side in (ATTACKER, DEFENDER):
        yield f"Side {setup.forces[side].letter} scores {'; '.join(_scores(setup, side))}."
    yield "A victory is decisive if the winner leads by more than the points of its own force."


def _scores(setup: Setup, side: int) -> Iterator[str]:
    """Each thing for which a side has Victory Points."""
    mission = MISSIONS[setup.mission]
    is_extraction = mission.name == missions.EXTRACTION
    is_raiding = side == ATTACKER and (mission.is_a_run or is_extraction)
    yield f"{'the' if is_raiding else 'twice the'} points of enemy elements destroyed, less those of its own"
    worth = len(setup.forces[1 - side].postings)
    if mission.objectives:
        yield f"{worth} for an objective occupied, or {CLAIM_MULTIPLE * worth} if claimed"
    if mission.headquarters[1 - side]:
        worth *= 1 if is_extraction else 2
        yield f"{worth} for the enemy headquarters occupied, or {CLAIM_MULTIPLE * worth} if claimed"
    if side == DEFENDER and mission.name == missions.HIDE_AND_SEEK:
        yield f"{SEEK_BONUS} for each enemy unit destroyed"
    if side == ATTACKER and mission.is_a_run:
        yield "the points of its elements that get through"
    if side == ATTACKER and is_extraction:
        yield f"{setup.forces[ATTACKER].points:g} for extracting the target"
