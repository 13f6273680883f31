"""'Mechs moved against their will: pushes, the domino effect and falls from above."""

from dataclasses import dataclass

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.arcs import HEXSIDES
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import UPPER, batter, finish
from mechforge.games.battletech.rules.ground import STEEPEST
from mechforge.games.battletech.rules.piloting import fall, fall_damage
from mechforge.games.battletech.rules.reach import step_refusal
from mechforge.games.battletech.rules.tables import FRONT, LEFT, RIGHT
from mechforge.games.battletech.rules.unit import FORCED_OFF, Check, Unit
from mechforge.units.hexmap import Hex

PLUNGE = 2
"""A 'Mech that is forced down this many levels falls."""


@dataclass
class ChooseWay(PickOne):
    """The hexside by which a 'Mech gets out of the way, or swerves. None declines to dodge."""

    log_name = "ChooseWay"
    side: int
    battle: Battle
    unit: Unit
    options: list[int | None]


def place(battle: Battle, table: Table, unit: Unit, at: Hex, verb: str) -> None:
    start, unit.at = unit.at, at
    marks = battle.marks(table, "path", start, at)
    table.record("displaced", f"{unit} {verb} {hex_name(at)}.", *marks, unit=unit.number, at=at)


def open_ways(battle: Battle, unit: Unit, ways: tuple[int, ...] = (0, 1, 2, 3, 4, 5)) -> list[int]:
    """Those that lead to an empty hex of the map, within a step's climb or drop."""
    steps = battle.ground.steps[unit.at]
    return [
        way % 6
        for way in ways
        if (step := steps[way % 6]) and abs(step.climb) <= STEEPEST and not battle.occupant(step.to)
    ]


def sidestep(battle: Battle, table: Table, unit: Unit, ways: list[int], verb: str) -> Play[bool]:
    """Its player moves it by one of those ways, if there is any."""
    if not ways:
        return False
    way = (yield from ask(ChooseWay(unit.side, battle, unit, [*ways]))) if len(ways) > 1 else ways[0]
    step = battle.ground.steps[unit.at][way or 0]
    assert step
    place(battle, table, unit, step.to, verb)
    return True


def shove(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """Force a 'Mech one hex. Returns whether its own hex is now free: a cliff behind it stops everything."""
    if unit.fate:
        return True
    step = battle.ground.steps[unit.at][way]
    if step is None:
        finish(table, unit, FORCED_OFF)
        return True
    if step.climb > STEEPEST:
        return False
    terrain = battle.ground.terrain
    plunges = terrain[unit.at].level - terrain[step.to].level >= PLUNGE
    other, on_back = battle.occupant(step.to), False
    if other and plunges:
        on_back = table.roll() >= battle.tables.base.fall_from_above
        if not (yield from _fall_on(battle, table, unit, other, way, on_back)):
            return False
    elif other and not (yield from _domino(battle, table, other, way)):
        return False
    place(battle, table, unit, step.to, "is forced into")
    if plunges:
        fall(battle, table, unit, on_back)
    return True


def _fall_on(battle: Battle, table: Table, unit: Unit, other: Unit, way: int, hit: bool) -> Play[bool]:
    table.record("fall from above", f"{unit} {'lands on' if hit else 'just misses'} {other}.", hit=hit)
    if not hit:
        return (yield from make_room(battle, table, other, way))
    side = HEXSIDES[(way + 3 - other.torso) % 6] if not other.prone else FRONT
    batter(battle, table, other, fall_damage(unit), side, UPPER)
    other.checks.append(Check("being fallen on", 2))
    return (yield from shove(battle, table, other, way))


def make_room(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """It moves to a hex of its player's choice. With none free, it is forced the way the attack was going."""
    if unit.fate or (yield from sidestep(battle, table, unit, open_ways(battle, unit), "gets clear, into")):
        return True
    return (yield from shove(battle, table, unit, way))


def _domino(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """Struck on its side, a 'Mech may step forward or back instead, on a roll of its bare Piloting skill."""
    if (
        HEXSIDES[(way + 3 - unit.facing) % 6] in (LEFT, RIGHT)
        and unit.able
        and unit.walk_mp
        and not unit.prone
    ):
        steps = battle.ground.steps[unit.at]
        ways = [
            each
            for each in open_ways(battle, unit, (unit.facing, unit.facing + 3))
            if (step := steps[each]) and not step_refusal(step, (each - unit.facing) % 6, False)
        ]
        chosen = (yield from ask(ChooseWay(unit.side, battle, unit, [*ways, None]))) if ways else None
        if chosen is not None and table.roll() >= unit.piloting:
            return (yield from sidestep(battle, table, unit, [chosen], "dodges into"))
    if moved := (yield from shove(battle, table, unit, way)):
        unit.checks.append(Check("the domino effect"))
    return moved
