"""Piloting rolls and falls, and the end of a phase, when its damage takes effect.

Rulebook: Piloting Skill Rolls, and Falling.
"""

from mechforge.core.rounding import divide_up
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import damage_in_groups, wound
from mechforge.games.battletech.rules.flooding import let_water_in
from mechforge.games.battletech.rules.legs import LOST_LEG
from mechforge.games.battletech.rules.tables import FRONT, LEFT, NEVER, REAR, RIGHT, SIDE_NAMES
from mechforge.games.battletech.rules.unit import PilotingCheck, Unit
from mechforge.units.hexmap import Terrain

STAGGERING_DAMAGE = 20
"""This much damage in one turn, or in one phase if the edition says so, calls for a piloting roll."""
SHUT_DOWN = 3
"""The modifier to piloting rolls while the reactor is shut down."""
MISSED_JUMP_LEVELS = 2
"""The height of the fall after a missed death from above."""
_LANDS_ON = (FRONT, RIGHT, RIGHT, REAR, LEFT, LEFT)
"""The side that a fall damages, by the hexsides that it turns the 'Mech. Rulebook: Facing After A Fall."""


def piloting_number(unit: Unit, modifier: int = 0) -> int:
    """The target number of a piloting roll. With no gyro, or an unconscious warrior, it cannot be made."""
    return NEVER if unit.condition.gyro_destroyed else _warrior_number(unit, modifier)


def _warrior_number(unit: Unit, modifier: int) -> int:
    """The target number of a piloting roll that can be made without a gyro."""
    if unit.unconscious_since is not None:
        return NEVER
    if unit.shutdown and unit.edition.damage.shutdown_fails_piloting:
        return NEVER
    number = unit.piloting + unit.condition.piloting + modifier
    return number + SHUT_DOWN if unit.shutdown else number


def water_modifier(depth: int) -> int:
    """The piloting modifier for water: -1 at depth 1, none at depth 2, and +1 at depth 3 or more."""
    return min(depth, 3) - 2


def piloting_roll(table: Table, unit: Unit, reason: str, modifier: int = 0) -> bool:
    """Make a piloting roll, and return whether it succeeds."""
    return _roll_against(table, unit, reason, piloting_number(unit, modifier))


def _roll_against(table: Table, unit: Unit, reason: str, number: int) -> bool:
    roll = table.roll() if number < NEVER else 0
    result = f"needs {_in_words(unit, number)} and rolls {roll}" if roll else "cannot succeed"
    text = f"{unit} makes a piloting roll for {reason}: it {result}."
    table.record("piloting", text, unit=unit.number, number=number, passed=roll >= number)
    return roll >= number


def _in_words(unit: Unit, number: int) -> str:
    """A piloting roll's target number with its working, as in `8 (piloting 5, condition +3)`."""
    for_the_mech = unit.condition.piloting
    modifiers = {"condition": for_the_mech, "this roll": number - unit.piloting - for_the_mech}
    working = [f"{name} {value:+}" for name, value in modifiers.items() if value]
    return f"{number} (piloting {unit.piloting}, {', '.join(working)})" if working else str(number)


def fall_damage(unit: Unit, levels: int = 0) -> int:
    """The damage of a fall: a point for each 10 tons, and as much again for each level fallen."""
    return divide_up(unit.machine.tons, 10) * (levels + 1)


def missed_jump_damage(unit: Unit) -> int:
    """The damage of the fall on dry ground after a missed death from above."""
    return unit.edition.physical.missed_jump_falls * fall_damage(unit)


def _cushioned(unit: Unit, points: int, levels: int, terrain: Terrain) -> tuple[int, int]:
    """A fall's damage and its height in levels, once any water in the hex is allowed for.

    Water halves the damage. A 'Mech that falls in from above may then go on to hit the bottom.
    """
    if not unit.edition.movement.falls_to_the_bottom:
        return (points if terrain.water is None else divide_up(points, 2)), levels
    if not terrain.water:
        return points, levels
    if not levels:
        return points // 2, 0
    return points // 2 + fall_damage(unit, terrain.water) // 2, levels + terrain.water


def fall(
    battle: Battle,
    table: Table,
    unit: Unit,
    on_back: bool = False,
    from_the_air: bool = False,
    leg_gave_way: bool = False,
) -> int:
    """Make a 'Mech fall: turn it, damage it, and roll for its warrior. Returns the side that it lands on.

    Levels count from its `phase_level`, unless it falls `from_the_air` after a missed death from above.
    """
    terrain = battle.ground.terrain[unit.at]
    if from_the_air:
        levels = MISSED_JUMP_LEVELS
        points = missed_jump_damage(unit)
    else:
        levels = max(0, unit.phase_level - terrain.level)
        points = fall_damage(unit, levels)
    points, levels = _cushioned(unit, points, levels, terrain)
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
    let_water_in(battle, table, unit)
    unit.refresh()
    unit.checks.clear()
    number = _safety_number(unit, levels, leg_gave_way)
    if not unit.fate and not _roll_against(table, unit, "the warrior's safety", number):
        wound(battle, table, unit, 1, "the fall")
    return side


def _safety_number(unit: Unit, levels: int, leg_gave_way: bool) -> int:
    """The roll that a warrior needs to come to no harm in a fall of so many levels."""
    rules = unit.edition.movement
    modifier = max(0, levels - rules.levels_fallen_safely)
    if not rules.warrior_rolls_after_any_fall:
        return piloting_number(unit, modifier)
    if leg_gave_way and unit.condition.legs_lost == 1 and len(unit.machine.legs) > 2:
        modifier += LOST_LEG  # A spare leg adds nothing to other rolls.
    return _warrior_number(unit, modifier)


def check(battle: Battle, table: Table, unit: Unit, due: PilotingCheck) -> bool:
    """Make a piloting check, and return whether the 'Mech stays on its feet. If it fails, the 'Mech falls."""
    if due.modifier is not None and piloting_roll(table, unit, due.reason, due.modifier):
        return True
    fall(battle, table, unit, leg_gave_way=due.modifier is None)
    return False


def make_due_rolls(battle: Battle, table: Table, unit: Unit) -> None:
    """Let a 'Mech's damage take effect, and then make its piloting rolls that are due, until one fails."""
    let_water_in(battle, table, unit)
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
    by_phase = battle.edition.movement.counts_damage_by_phase
    for unit in battle.active:
        if unit.damage_this_turn >= STAGGERING_DAMAGE and not unit.rolled_for_damage:
            unit.rolled_for_damage = True
            period = "phase" if by_phase else "turn"
            unit.checks.append(PilotingCheck(f"{STAGGERING_DAMAGE} damage in a {period}", 1))
        if not unit.fate:
            make_due_rolls(battle, table, unit)
            unit.phase_level = battle.ground.terrain[unit.at].level
        if by_phase:
            unit.damage_this_turn = 0
            unit.rolled_for_damage = False
        unit.hit_this_phase.clear()
    battle.active = [unit for unit in battle.active if not unit.fate]
