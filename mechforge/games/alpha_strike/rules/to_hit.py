"""Range, arcs and the modifiers of an attack's target number. See "Step 3: Making the Attack"."""

from math import atan2, degrees

from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.rules.profile import BOX_PROFILE
from mechforge.games.alpha_strike.rules.terrain import Sight, Spot
from mechforge.games.alpha_strike.rules.unit import Mode, Unit
from mechforge.units.pilot_abilities import Ability

# The most inches in each range bracket, from the "Alpha Strike Range Table".
SHORT = 6
MEDIUM = 24
LONG = 42
BRACKETS = ("short", "medium", "long")
SHORT_BRACKET, MEDIUM_BRACKET, LONG_BRACKET = range(3)

BEST_ROLL = 12
IMMOBILE = -4
"""The modifier for an immobile target, in place of its Target Movement Modifier (TMM)."""
PER_BRACKET = 2
"""The modifier for each range bracket past short."""
AIRBORNE_TARGET = 1
PER_FIRE_CONTROL_HIT = 2
REAR_ARC = 60
"""The width of the rear arc, in degrees."""
SLACK = 1e-6
"""An allowance for floating-point error."""
_INSIDE_REAR_ARC = REAR_ARC / 2 - SLACK
ATTACKER_MOVEMENT: dict[Mode | None, int] = {"standstill": -1, "ground": 0, "sprint": 0, "jump": 2, None: 0}

Modifiers = dict[str, int]
"""The parts of a target number, by name."""


def bracket_at(inches: float) -> int | None:
    """The range bracket of a distance: 0, 1 or 2 for short, medium or long, and None beyond."""
    inches -= SLACK
    if inches <= SHORT:
        return SHORT_BRACKET
    if inches <= MEDIUM:
        return MEDIUM_BRACKET
    return LONG_BRACKET if inches <= LONG else None


def is_behind(at: Point, facing: float, other: Point) -> bool:
    """Whether `other` is in the rear arc of a 'Mech with this place and facing.

    On the arc's very edge the book lets the target choose, so that counts as the front.
    """
    off_the_back = (degrees(atan2(other[0] - at[0], other[1] - at[1])) - facing) % 360 - 180
    return -_INSIDE_REAR_ARC < off_the_back < _INSIDE_REAR_ARC


def in_rear_arc(unit: Unit, other: Point) -> bool:
    """Whether a point is behind a unit. Infantry face all ways, so nothing is behind them."""
    return is_behind(unit.spot.at, unit.facing, other) and not unit.is_infantry


def attacker_movement(attacker: Unit, mode: Mode | None) -> int:
    """The modifier for an attacker's own movement. Infantry have none."""
    return 0 if attacker.is_infantry else ATTACKER_MOVEMENT[mode]


def target_type_modifiers(target: Unit) -> Modifiers:
    """What makes a unit harder or easier to hit for what it is: small, airborne or large."""
    modifiers = {}
    if target.type.target_modifier:
        modifiers[target.type.name] = target.type.target_modifier
    if target.spot.altitude:
        modifiers["airborne"] = AIRBORNE_TARGET
    if target.profile.size_modifier:
        modifiers["large target"] = target.profile.size_modifier
    return modifiers


def target_movement(target: Unit, mode: Mode | None) -> int:
    """The modifier for a target's movement. One that has yet to move counts as using Ground Move."""
    if target.immobile:
        return IMMOBILE
    if mode == "standstill" or (mode is None and not target.move):
        return 0
    return target.jump_tmm if mode == "jump" else target.tmm


def range_modifier(attacker: Unit, bracket: int) -> int:
    """The modifier for range: 0, 2 or 4, which a Sniper halves."""
    return bracket if Ability.SNIPER in attacker.abilities else PER_BRACKET * bracket


def terrain_modifier(view: Sight, target: Spot, gets_cover: bool = True) -> int:
    """The modifier for terrain: 1 for woods, and 1 for partial cover, which water also gives.

    `gets_cover` is False for a type of unit that has no partial cover.
    """
    woods = 1 if view.woods or target.woods else 0
    cover = 1 if gets_cover and (view.cover or target.water) else 0
    return woods + cover


def gunnery(attacker: Unit, target: Unit) -> tuple[int, int, int]:
    """The target number at each range, before movement and terrain.

    It is a quick form of `weapon_modifiers`, for a bot that weighs many positions.
    """
    short = attacker.skill + attacker.heat + PER_FIRE_CONTROL_HIT * attacker.fire_control
    if target.number in attacker.feared:
        short += 1
    if attacker.specials.aim:
        short += sum(attacker.specials.aim.values())
    if target.specials.mimetic:
        short += mimetic_modifier(target, target.mode)
    if target.profile is not BOX_PROFILE:
        short += sum(target_type_modifiers(target).values())
    per_bracket = range_modifier(attacker, MEDIUM_BRACKET) if attacker.abilities else PER_BRACKET
    if target.stealth:
        at_short, at_medium, at_long = target.profile.stealth
        return (short + at_short, short + per_bracket + at_medium, short + 2 * per_bracket + at_long)
    return (short, short + per_bracket, short + 2 * per_bracket)


def mimetic_modifier(target: Unit, mode: Mode | None) -> int:
    """What mimetic armor (MAS or LMAS) adds to weapon attacks on a unit that is standing still."""
    return target.specials.mimetic if mode == "standstill" or target.immobile else 0


def own_modifiers(attacker: Unit) -> Modifiers:
    """What a unit's own heat, damage and equipment add to every weapon that it fires."""
    return {
        "heat": attacker.heat,
        "fire control": PER_FIRE_CONTROL_HIT * attacker.fire_control,
        **attacker.specials.aim,
    }


def physical_modifiers(attacker: Unit, target: Unit | None, spot: Spot, view: Sight | None) -> Modifiers:
    """The modifiers of a physical attack, which a weapon attack has too.

    `target` is None for a building. `view` is None for an attack that ignores terrain.
    """
    modifiers = {
        "Skill": attacker.skill,
        f"attacker {attacker.mode}": attacker_movement(attacker, attacker.mode),
    }
    if target is None or target.immobile:
        modifiers["immobile target"] = IMMOBILE
    else:
        modifiers[f"target {target.mode or 'ground'}"] = target_movement(target, target.mode)
    if target and target.profile is not BOX_PROFILE:
        modifiers |= target_type_modifiers(target)
    if view:
        modifiers["woods"] = int(view.woods or spot.woods)
    if view and (target is None or target.type.partial_cover):
        modifiers["partial cover"] = int(view.cover or spot.water)
    if target and target.number in attacker.feared:
        modifiers["intimidated"] = 1
    if attacker.spotting is not None:
        modifiers["spotting"] = 1
    return modifiers


def weapon_modifiers(attacker: Unit, target: Unit | None, spot: Spot, view: Sight, bracket: int) -> Modifiers:
    """The modifiers of a weapon attack: a physical attack's, with heat, damage, stealth and range."""
    modifiers = physical_modifiers(attacker, target, spot, view)
    modifiers |= own_modifiers(attacker)
    if target and target.specials.mimetic:
        modifiers["mimetic armor"] = mimetic_modifier(target, target.mode)
    if target and target.stealth:
        modifiers["stealth"] = target.profile.stealth[bracket]
    modifiers[f"{BRACKETS[bracket]} range"] = range_modifier(attacker, bracket)
    return modifiers


def spelled_out(modifiers: Modifiers) -> str:
    """The modifiers as text, such as `Skill 4, target ground +2, medium range +2`."""
    (first, skill), *others = modifiers.items()
    return ", ".join([f"{first} {skill}", *(f"{name} {value:+}" for name, value in others if value)])
