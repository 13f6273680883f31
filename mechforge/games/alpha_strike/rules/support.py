"""Air strikes, bombs and artillery, which are bought in secret and used once. See "Battlefield Support"."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.engine.match import Decision, Play, Secret, ask
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.engine.tabletop import Point, step
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.damage import apply_damage
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.protection import AIR_STRIKE, AREA_BLOW
from mechforge.games.alpha_strike.rules.terrain import RADIUS
from mechforge.games.alpha_strike.rules.to_hit import BEST_ROLL
from mechforge.games.alpha_strike.rules.unit import Unit

Hand = Secret[list[str]]
"""The support that a side has bought and not yet used."""

ROLLED_POINTS = (0, 0, 5, 5, 12, 12)
"""Each side's support points for a roll of 1 to 6."""
SCATTER_INCHES = 2
"""A miss scatters by this many inches for each point of 1D6."""
DEGREES_A_DIRECTION = 60


@dataclass
class BuySupport(Decision[tuple[str, ...]]):
    """Spend up to `points` on support. The choice names a type once for each use of it."""

    log_name = "BuySupport"
    choice_type = tuple[str, ...]
    side: int
    battle: Battle
    points: int

    def candidates(self) -> list[tuple[str, ...]]:
        """Nothing, or as many of one type as the points buy, with the change spent on another."""
        types = self.battle.tables.support
        purchases: list[tuple[str, ...]] = [()]
        for name, support in types.items():
            count, change = divmod(self.points, support.cost)
            for other_name, other in types.items():
                purchases.append((name,) * count + (other_name,) * (change // other.cost))
        return purchases

    def refusal(self, choice: tuple[str, ...]) -> str | None:
        types = self.battle.tables.support
        if any(name not in types for name in choice):
            return f"the types of support are {listed(types)}"
        cost = sum(types[name].cost for name in choice)
        if cost > self.points:
            return f"that costs {cost} points, and the side has only {self.points}"
        return None


class Call(NamedTuple):
    """One use of support. A strike names its `target`; bombs and artillery fall `at` a point."""

    type: str
    target: int | None = None
    at: Point | None = None


@dataclass
class CallSupport(Decision[Call | None]):
    """Use one piece of support, or None to use no more this turn."""

    log_name = "CallSupport"
    choice_type = Call | None
    side: int
    battle: Battle
    hand: Hand

    def candidates(self) -> list[Call | None]:
        calls: list[Call | None] = [None]
        for name in dict.fromkeys(self.hand.value):
            area = self.battle.tables.support[name].area
            for enemy in self.battle.on_table(1 - self.side):
                calls.append(Call(name, at=enemy.spot.at) if area else Call(name, enemy.number))
        return calls

    def refusal(self, choice: Call | None) -> str | None:
        if choice is None:
            return None
        if choice.type not in self.hand.value:
            return "the side has none of that support left"
        if self.battle.tables.support[choice.type].area:
            at = choice.at
            terrain = self.battle.terrain
            on_table = at is not None and 0 <= at[0] <= terrain.width and 0 <= at[1] <= terrain.depth
            if not on_table or choice.target is not None:
                return "bombs and artillery must be aimed at a point on the table"
            return None
        target = self.battle.in_play(choice.target, 1 - self.side)
        return None if target and target.entered and not choice.at else "a strike needs an enemy on the table"


def buy_support(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[list[Hand]]:
    """Let both sides buy their support, and return their hands. See "Before Play Begins"."""
    rolled = None
    if battle.options.roll_for_support:
        roll = table.roll(1)
        rolled = ROLLED_POINTS[roll - 1]
        table.record(
            "support points", f"A roll of {roll} gives each side {rolled} support points.", roll=roll
        )
    hands = []
    for side, force in enumerate(forces):
        points = force.support_points if rolled is None else rolled
        bought = force.support
        if points and not bought:
            bought = yield from ask(BuySupport(side, battle, points))
        if bought:
            table.record("purchase", f"{battle.sides[side]} secretly buys {listed(bought)}.", side=side)
        hands.append(Secret(side, list(bought)))
    return hands


def under_the_template(battle: Battle, at: Point) -> list[Unit]:
    """The units of both sides whose bases touch a blast centered on a point."""
    reach = battle.tables.blast_radius + RADIUS
    return [unit for side in (0, 1) for unit in battle.on_table(side) if dist(unit.spot.at, at) <= reach]


def call_support(battle: Battle, table: Table, hand: Hand) -> Play[None]:
    """Let a side use as much of its support as it wishes. See "During Game Play"."""
    while hand.value:
        call = yield from ask(CallSupport(hand.side, battle, hand))
        if call is None:
            return
        hand.value.remove(call.type)
        _resolve_call(battle, table, hand.side, call)


def _resolve_call(battle: Battle, table: Table, side: int, call: Call) -> None:
    """Roll for one use of support. A strike that misses does nothing; bombs and artillery scatter."""
    support = battle.tables.support[call.type]
    roll = table.roll()
    hit = roll >= support.target_number
    result = f"needs {support.target_number}, rolls {roll}: {'a hit' if hit else 'a miss'}"
    caller = f"{battle.sides[side]} calls {call.type}"
    if call.target is not None:
        target = battle.units[call.target]
        mark = Mark("blast", (target.spot.at,), 1)
        table.record("support", f"{caller} on {target}: {result}.", mark, type=call.type, hit=hit)
        if hit:
            criticals = 1 if roll == BEST_ROLL else 0
            apply_damage(battle, table, target, support.damage, criticals=criticals, blow=AIR_STRIKE)
    elif at := call.at:
        text = f"{caller} on ({at[0]:.1f}, {at[1]:.1f}): {result}."
        if not hit:
            at, how = scatter(table, at)
            text += how
        mark = Mark("blast", (at,), battle.tables.blast_radius)
        table.record("support", text, mark, type=call.type, hit=hit)
        for unit in under_the_template(battle, at):
            apply_damage(battle, table, unit, support.damage, blow=AREA_BLOW)


def scattered(aimed_at: Point, direction: int, distance: int) -> Point:
    """Where a miss lands, for the two rolls of 1D6."""
    return step(aimed_at, DEGREES_A_DIRECTION * (direction - 1), SCATTER_INCHES * distance)


def scatter(table: Table, aimed_at: Point) -> tuple[Point, str]:
    """Roll where a miss lands. Returns the point, and a sentence for the log."""
    direction = table.roll(1)  # 1 is north, and the rest go clockwise.
    distance = table.roll(1)
    at = scattered(aimed_at, direction, distance)
    return at, f' It scatters in direction {direction}, by {SCATTER_INCHES} x {distance}".'
