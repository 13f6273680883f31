"""The Initiative roll, and the order of moves that follows from it."""

from dataclasses import dataclass

from mechforge.engine.match import Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.abilities import headhunting
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.units.pilot_abilities import REROLL_EVERY


@dataclass
class RerollInitiative(YesOrNo):
    """Whether to use a Command formation's reroll. The new roll stands even if it is worse."""

    log_name = "RerollInitiative"
    side: int
    own: int
    enemy: int


def roll_initiative(battle: Battle, table: Table) -> Play[int]:
    """Roll Initiative, and return the side that wins. See "Step 1: Initiative Phase".

    Ties are rolled again. The side with the lower total decides first whether to use a Command reroll.
    """
    bonuses = [headhunting(battle, side) for side in (0, 1)]
    while True:
        totals = [_roll(battle, table, side, bonuses[side], "rolls") for side in (0, 1)]
        lower = 1 if totals[1] < totals[0] else 0
        for side in (lower, 1 - lower):
            if not _may_reroll(battle, side):
                continue
            if (yield from ask(RerollInitiative(side, own=totals[side], enemy=totals[1 - side]))):
                battle.sides[side].reroll_turn = battle.turn + REROLL_EVERY
                totals[side] = _roll(battle, table, side, bonuses[side], "uses its Command reroll and gets")
        if totals[0] != totals[1]:
            winner = 1 if totals[1] > totals[0] else 0
            table.record("initiative", f"{battle.sides[winner]} wins the Initiative.", side=winner)
            return winner


def _roll(battle: Battle, table: Table, side: int, bonus: int, verb: str) -> int:
    roll = table.roll()
    added = f", Headhunter +{bonus}" if bonus else ""
    table.record(
        "initiative roll", f"{battle.sides[side]} {verb} {roll}{added}.", side=side, total=roll + bonus
    )
    return roll + bonus


def _may_reroll(battle: Battle, number: int) -> bool:
    """Whether a side's reroll is due, and it has an intact Command formation with its commander."""
    side = battle.sides[number]
    return battle.turn >= side.reroll_turn and any(
        each.type == "command" and each.intact and each.commander and not each.commander.fate
        for each in side.formations
    )


def moves_in_a_round(own_left: int, enemy_left: int) -> int:
    """How many units a side moves in the next pair of moves: two if it has twice as many left, and so on.

    See "Unequal Number of 'Mechs".
    """
    if not own_left or not enemy_left:
        return own_left
    return max(1, own_left // enemy_left)
