"""Piloting rolls and falls, and the end of a phase, when its damage takes effect."""

from mechforge.core.rounding import divide_up
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import batter, wound
from mechforge.games.battletech.rules.tables import FRONT, LEFT, NEVER, REAR, RIGHT, SIDE_NAMES
from mechforge.games.battletech.rules.unit import Check, Unit

STAGGERING_DAMAGE = 20
SHUT_DOWN = 3
_LANDS_ON = (FRONT, RIGHT, RIGHT, REAR, LEFT, LEFT)


def piloting_number(unit: Unit, modifier: int = 0) -> int:
    if unit.condition.gyro_gone or unit.out_since is not None:
        return NEVER
    return unit.piloting + unit.condition.piloting + SHUT_DOWN * unit.shutdown + modifier


def water_modifier(depth: int) -> int:
    return min(depth, 3) - 2


def piloting_roll(table: Table, unit: Unit, reason: str, modifier: int = 0) -> bool:
    number = piloting_number(unit, modifier)
    roll = table.roll() if number < NEVER else 0
    result = f"needs {number} and rolls {roll}" if roll else "cannot succeed"
    text = f"{unit} makes a piloting roll for {reason}: it {result}."
    table.record("piloting", text, unit=unit.number, number=number, passed=roll >= number)
    return roll >= number


def fall_damage(unit: Unit, levels: int = 0) -> int:
    return divide_up(unit.machine.tons, 10) * (levels + 1)


def fall(battle: Battle, table: Table, unit: Unit, on_back: bool = False, from_the_air: bool = False) -> None:
    """Levels count from where the phase began. One from the air is two levels, at twice the damage."""
    terrain = battle.ground.terrain[unit.at]
    levels = 2 if from_the_air else max(0, unit.phase_level - terrain.level)
    points = fall_damage(unit, levels - from_the_air)
    if terrain.water is not None:
        points = divide_up(points, 2)
    turned = 3 if on_back else table.roll(1) - 1
    unit.facing, unit.twist, unit.prone = (unit.facing + turned) % 6, 0, True
    unit.ramming, unit.phase_level = None, terrain.level
    unit.counts["falls"] += 1
    text = f"{unit} falls on its {SIDE_NAMES[_LANDS_ON[turned]]}, for {points} damage."
    table.record("fall", text, unit=unit.number, points=points, facing=unit.facing)
    batter(battle, table, unit, points, _LANDS_ON[turned])
    unit.refresh()
    unit.checks.clear()
    if not unit.fate and not piloting_roll(table, unit, "the warrior's safety", levels):
        wound(battle, table, unit, 1, "the fall")


def check(battle: Battle, table: Table, unit: Unit, due: Check) -> bool:
    """Whether the 'Mech keeps its feet."""
    if due.modifier is not None and piloting_roll(table, unit, due.reason, due.modifier):
        return True
    fall(battle, table, unit)
    return False


def steady(battle: Battle, table: Table, unit: Unit) -> None:
    """Damage takes effect, and a standing 'Mech makes each roll that is due until one fails."""
    if unit.hit or unit.lost:
        unit.refresh()
    if unit.checks:
        checks, unit.checks = sorted(unit.checks, key=lambda due: due.modifier is not None), []
        for due in checks:
            if not (unit.prone or unit.fate):
                check(battle, table, unit, due)


def end_phase(battle: Battle, table: Table) -> None:
    for unit in battle.active:
        if unit.damage_this_turn >= STAGGERING_DAMAGE and not unit.staggered:
            unit.staggered = True
            unit.checks.append(Check(f"{STAGGERING_DAMAGE} damage in a turn", 1))
        if not unit.fate:
            steady(battle, table, unit)
            unit.phase_level = battle.ground.terrain[unit.at].level
    battle.active = [unit for unit in battle.active if not unit.fate]
