"""Battlefield Support: bought in secret, and each used once."""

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
from mechforge.games.alpha_strike.rules.terrain import RADIUS
from mechforge.games.alpha_strike.rules.unit import Unit

Hand = Secret[list[str]]
ROLLED_POINTS = (0, 0, 5, 5, 12, 12)


@dataclass
class BuySupport(Decision[tuple[str, ...]]):
    log_name = "BuySupport"
    choice_type = tuple[str, ...]
    side: int
    battle: Battle
    points: int

    def candidates(self) -> list[tuple[str, ...]]:
        """Nothing, or as many of one type as the points buy, with the change spent on another."""
        types = self.battle.tables.support
        return [()] + [
            (first,) * (self.points // one.cost) + (second,) * (self.points % one.cost // other.cost)
            for first, one in types.items()
            for second, other in types.items()
        ]

    def refusal(self, choice: tuple[str, ...]) -> str | None:
        types = self.battle.tables.support
        if any(name not in types for name in choice):
            return f"the types of support are {listed(types)}"
        cost = sum(types[name].cost for name in choice)
        return f"that costs {cost} points, and there are {self.points}" if cost > self.points else None


class Call(NamedTuple):
    """A strike names its `target`; bombs and artillery fall `at` a point."""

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
            at, terrain = choice.at, self.battle.terrain
            on_table = at is not None and 0 <= at[0] <= terrain.width and 0 <= at[1] <= terrain.depth
            return (
                None if on_table and choice.target is None else "that support falls on a point of the table"
            )
        target = self.battle.in_play(choice.target, 1 - self.side)
        return None if target and target.entered and not choice.at else "a strike needs an enemy on the table"


def buy_support(battle: Battle, table: Table, forces: tuple[Force, Force]) -> Play[list[Hand]]:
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
    reach = battle.tables.blast_radius + RADIUS
    return [unit for side in (0, 1) for unit in battle.on_table(side) if dist(unit.spot.at, at) <= reach]


def call_support(battle: Battle, table: Table, hand: Hand) -> Play[None]:
    while hand.value and (call := (yield from ask(CallSupport(hand.side, battle, hand)))):
        hand.value.remove(call.type)
        support, roll = battle.tables.support[call.type], table.roll()
        hit = roll >= support.target_number
        result = f"needs {support.target_number}, rolls {roll}: {'a hit' if hit else 'a miss'}"
        caller = f"{battle.sides[hand.side]} calls {call.type}"
        if call.target is not None:
            target = battle.units[call.target]
            mark = Mark("blast", (target.spot.at,), 1)
            table.record("support", f"{caller} on {target}: {result}.", mark, type=call.type, hit=hit)
            apply_damage(battle, table, target, support.damage * hit, criticals=roll == 12)
        elif at := call.at:
            text = f"{caller} on ({at[0]:.1f}, {at[1]:.1f}): {result}."
            if not hit:
                direction, distance = table.roll(1), table.roll(1)
                at = step(at, 60 * (direction - 1), 2 * distance)
                text += f' It scatters in direction {direction}, by 2 x {distance}".'
            table.record(
                "support", text, Mark("blast", (at,), battle.tables.blast_radius), type=call.type, hit=hit
            )
            for unit in under_the_template(battle, at):
                apply_damage(battle, table, unit, support.damage)
