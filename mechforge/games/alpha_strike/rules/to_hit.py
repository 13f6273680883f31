"""Range, arcs and the modifiers of an attack's target number."""

from mechforge.engine.tabletop import Point, bearing
from mechforge.games.alpha_strike.rules.force import Ability
from mechforge.games.alpha_strike.rules.sight import Sight
from mechforge.games.alpha_strike.rules.terrain import Spot
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

SHORT, MEDIUM, LONG = 6, 24, 42
BRACKETS = ("short", "medium", "long")
IMMOBILE = -4
REAR_ARC = 60
SLACK = 1e-6
ATTACKER_MOVEMENT: dict[Mode | None, int] = {"standstill": -1, "ground": 0, "sprint": 0, "jump": 2, None: 0}

Modifiers = dict[str, int]
"""The parts of a target number, by name."""


def bracket_at(inches: float) -> int | None:
    """0, 1 or 2 for short, medium or long range; None beyond."""
    inches -= SLACK
    return 0 if inches <= SHORT else 1 if inches <= MEDIUM else 2 if inches <= LONG else None


def is_behind(at: Point, facing: float, other: Point) -> bool:
    """Whether a point is in the rear arc. On the very line the target chooses, and so it is the front."""
    off_the_back = (bearing(at, other) - facing) % 360 - 180
    return abs(off_the_back) < REAR_ARC / 2 - SLACK


def target_movement(target: Unit, mode: Mode | None) -> int:
    """A target that has yet to move counts as using Ground Move."""
    if target.immobile:
        return IMMOBILE
    if mode == "standstill" or (mode is None and not target.move):
        return 0
    return target.jump_tmm if mode == "jump" else target.tmm


def range_modifier(attacker: Unit, bracket: int) -> int:
    return bracket if Ability.SNIPER in attacker.abilities else 2 * bracket


def terrain_modifier(view: Sight, target: Spot) -> int:
    return (view.woods or target.woods) + (view.cover or target.water)


def gunnery(attacker: Unit, target: Unit) -> tuple[int, int, int]:
    """The target number at each range before movement and terrain, for those who weigh many positions."""
    skill, heat, fire_control = _condition(attacker)
    short = skill + heat + fire_control + (target.number in attacker.feared)
    each = range_modifier(attacker, 1) + target.stealth
    return (short, short + each, short + 2 * each)


def _condition(attacker: Unit) -> tuple[int, int, int]:
    return (attacker.skill, attacker.heat, 2 * attacker.fire_control)


def physical_modifiers(attacker: Unit, target: Unit | None, spot: Spot, view: Sight | None) -> Modifiers:
    """What every attack has. The target is None for a building, and `view` for one that ignores terrain."""
    modifiers = {"Skill": attacker.skill, f"attacker {attacker.mode}": ATTACKER_MOVEMENT[attacker.mode]}
    if target is None or target.immobile:
        modifiers["immobile target"] = IMMOBILE
    else:
        modifiers[f"target {target.mode or 'ground'}"] = target_movement(target, target.mode)
    if view:
        modifiers["woods"] = int(view.woods or spot.woods)
        modifiers["partial cover"] = int(view.cover or spot.water)
    if target and target.number in attacker.feared:
        modifiers["intimidated"] = 1
    return modifiers


def weapon_modifiers(attacker: Unit, target: Unit | None, spot: Spot, view: Sight, bracket: int) -> Modifiers:
    modifiers = physical_modifiers(attacker, target, spot, view)
    _, modifiers["heat"], modifiers["fire control"] = _condition(attacker)
    if target and target.stealth:
        modifiers["stealth"] = bracket
    modifiers[f"{BRACKETS[bracket]} range"] = range_modifier(attacker, bracket)
    return modifiers


def spelled_out(modifiers: Modifiers) -> str:
    """`Skill 4, target ground +2, medium range +2`."""
    (first, skill), *others = modifiers.items()
    return ", ".join([f"{first} {skill}", *(f"{name} {value:+}" for name, value in others if value)])
