"""Piloting rolls and falls, and the end of a phase, when its damage takes effect.

Rulebook: Piloting Skill Rolls, and Falling.
"""

from mechforge.core.rounding import divide_up
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import damage_in_groups, wound
from mechforge.games.battletech.rules.tables import FRONT, LEFT, NEVER, REAR, RIGHT, SIDE_NAMES
from mechforge.games.battletech.rules.unit import PilotingCheck, Unit

STAGGERING_DAMAGE = 20
"""This much damage in one turn calls for a piloting roll."""
SHUT_DOWN = 3
"""The modifier to piloting rolls while the reactor is shut down."""
_LANDS_ON = (FRONT, RIGHT, RIGHT, REAR, LEFT, LEFT)
"""The side that a fall damages, by the hexsides that it turns the 'Mech. Rulebook: Facing After A Fall."""


def piloting_number(unit: Unit, modifier: int = 0) -> int:
    """The target number of a piloting roll. With no gyro, or an unconscious warrior, it cannot be made."""
    if unit.condition.gyro_destroyed or unit.unconscious_since is not None:
        return NEVER
    number = unit.piloting + unit.condition.piloting + modifier
    return number + SHUT_DOWN if unit.shutdown else number


def water_modifier(depth: int) -> int:
    """The piloting modifier for water: -1 at depth 1, none at depth 2, and +1 at depth 3 or more."""
    return min(depth, 3) - 2


def piloting_roll(table: Table, unit: Unit, reason: str, modifier: int = 0) -> bool:
    """Make a piloting roll, and return whether it succeeds."""
    number = piloting_number(unit, modifier)
    roll = table.roll() if number < NEVER else 0
    result = f"needs {number} and rolls {roll}" if roll else "cannot succeed"
    text = f"{unit} makes a piloting roll for {reason}: it {result}."
    table.record("piloting", text, unit=unit.number, number=number, passed=roll >= number)
    return roll >= number


def fall_damage(unit: Unit, levels: int = 0) -> int:
    """The damage of a fall: a point for each 10 tons, and as much again for each level fallen."""
    return divide_up(unit.machine.tons, 10) * (levels + 1)


def fall(battle: Battle, table: Table, unit: Unit, on_back: bool = False, from_the_air: bool = False) -> None:
    """Make a 'Mech fall: turn it, damage it, and roll to see whether its warrior is hurt.

    Levels count from where it stood when the phase began, and water halves the damage. A missed death from
    above (`from_the_air`) does twice the usual damage, and counts as two levels for the warrior's roll.
    """
    terrain = battle.ground.terrain[unit.at]
    if from_the_air:
        levels = 2
        points = 2 * fall_damage(unit)
    else:
        levels = max(0, unit.phase_level - terrain.level)
        points = fall_damage(unit, levels)
    if terrain.water is not None:
        points = divide_up(points, 2)
    hexsides_turned = 3 if on_back else table.roll(1) - 1
    side = _LANDS_ON[hexsides_turned]
    unit.facing = (unit.facing + hexsides_turned) % 6
    unit.twist = 0
    unit.prone = True
    unit.ramming = None
    unit.phase_level = terrain.level
    unit.counts["falls"] += 1
    text = f"{unit} falls on its {SIDE_NAMES[side]}, for {points} damage."
    table.record("fall", text, unit=unit.number, points=points, facing=unit.facing)
    damage_in_groups(battle, table, unit, points, side)
    unit.refresh()
    unit.checks.clear()
    if not unit.fate and not piloting_roll(table, unit, "the warrior's safety", levels):
        wound(battle, table, unit, 1, "the fall")


def check(battle: Battle, table: Table, unit: Unit, due: PilotingCheck) -> bool:
    """Make a piloting check, and return whether the 'Mech stays on its feet. If it fails, the 'Mech falls."""
    if due.modifier is not None and piloting_roll(table, unit, due.reason, due.modifier):
        return True
    fall(battle, table, unit)
    return False


def make_due_rolls(battle: Battle, table: Table, unit: Unit) -> None:
    """Let a 'Mech's damage take effect, and then make its piloting rolls that are due, until one fails."""
    if unit.hit or unit.lost:
        unit.refresh()
    if not unit.checks:
        return
    # A fall that allows no roll comes first, and spares the other rolls.
    checks = sorted(unit.checks, key=lambda due: due.modifier is not None)
    unit.checks = []
    for due in checks:
        if not (unit.prone or unit.fate):
            check(battle, table, unit, due)


def end_phase(battle: Battle, table: Table) -> None:
    """End a phase: its damage takes effect, piloting rolls are made, and destroyed 'Mechs leave play."""
    for unit in battle.active:
        if unit.damage_this_turn >= STAGGERING_DAMAGE and not unit.rolled_for_damage:
            unit.rolled_for_damage = True
            unit.checks.append(PilotingCheck(f"{STAGGERING_DAMAGE} damage in a turn", 1))
        if not unit.fate:
            make_due_rolls(battle, table, unit)
            unit.phase_level = battle.ground.terrain[unit.at].level
    battle.active = [unit for unit in battle.active if not unit.fate]
