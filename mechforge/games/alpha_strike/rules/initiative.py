"""The Initiative roll, and the order of moves that follows from it."""

from dataclasses import dataclass

from mechforge.engine.match import Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.abilities import headhunting
from mechforge.games.alpha_strike.rules.battle import Battle

REROLL_EVERY = 2


@dataclass
class RerollInitiative(YesOrNo):
    """A Command formation's reroll, which stands even if it is worse."""

    log_name = "RerollInitiative"
    side: int
    own: int
    enemy: int


def roll_initiative(battle: Battle, table: Table) -> Play[int]:
    """The side that wins. Ties are rolled again."""
    bonuses = [headhunting(battle, side) for side in (0, 1)]
    while True:
        totals = [_roll(battle, table, side, bonuses[side], "rolls") for side in (0, 1)]
        first = int(totals[1] < totals[0])
        for side in (first, 1 - first):
            if _may_reroll(battle, side) and (
                yield from ask(RerollInitiative(side, totals[side], totals[1 - side]))
            ):
                battle.sides[side].reroll_turn = battle.turn + REROLL_EVERY
                totals[side] = _roll(battle, table, side, bonuses[side], "uses its Command reroll and gets")
        if totals[0] != totals[1]:
            winner = int(totals[1] > totals[0])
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
    side = battle.sides[number]
    return battle.turn >= side.reroll_turn and any(
        each.type == "command" and each.intact and each.commander and not each.commander.fate
        for each in side.formations
    )


def moves_in_a_round(own_left: int, enemy_left: int) -> int:
    """How many units a side moves in the next pair of moves: two if it has twice as many left, and so on."""
    return max(1, own_left // enemy_left) if own_left and enemy_left else own_left
