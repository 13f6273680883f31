"""The rolls of physical attacks: standard, melee, anti-'Mech, Charge and Death from Above."""

from dataclasses import replace

from mechforge.games.alpha_strike.rules.aiming import Aim, AttackRoll, Refused
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    SHORT_BRACKET,
    Modifiers,
    physical_modifiers,
)
from mechforge.games.alpha_strike.rules.transport import in_contact
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

INDUSTRIAL_MYOMER_MODIFIER = 2
"""What I-TSM adds to the target number of every physical attack."""
RAM_MODIFIER = 1
"""What a Charge or Death from Above adds to the target number."""
HEAVY_SIZE = 3
"""Charging a 'Mech of this Size or more does 1 more damage to the attacker."""


def makes_anti_mech_attacks(unit: Unit) -> bool:
    """Whether a unit is infantry with AM, whose only physical attack is an anti-'Mech attack."""
    return "anti-mech" in unit.type.physical_attacks and unit.card.has("AM")


def _has_melee_weapon(unit: Unit) -> bool:
    return "MEL" in unit.specials.codes and "melee" in unit.type.physical_attacks


def physical_reach(unit: Unit) -> int:
    """The range in inches of a unit's standard or melee physical attack. Without either, it is 0."""
    if _has_melee_weapon(unit):
        return 2
    return 1 if "standard" in unit.type.physical_attacks else 0


def physical_damage(unit: Unit) -> int:
    """The damage of a unit's physical attack: its Size, 1 for a melee weapon, and 1 for strong myomer.

    An anti-'Mech attack deals the unit's short-range damage.
    """
    if "standard" not in unit.type.physical_attacks:
        return unit.damage[SHORT_BRACKET].points if makes_anti_mech_attacks(unit) else 0
    specials = unit.specials.codes
    points = unit.card.size
    if _has_melee_weapon(unit):
        points += 1
    if unit.myomer_is_hot or "I-TSM" in specials or "TSMX" in specials:
        points += 1
    return points


def ram_damage(unit: Unit, target: Unit, *, jumping: bool) -> tuple[int, tuple[int, int]]:
    """The damage of a Charge or Death from Above, and the attacker's own after a miss and after a hit.

    See "Charge Attacks" and "Death From Above Attack".
    """
    size = unit.card.size
    from_speed = unit.tmm // 2
    points = size + from_speed
    if "TSMX" in unit.specials:
        points += 1
    if jumping:
        return points + 1, (size + 1, size)
    own_damage = from_speed + 1 if target.card.size >= HEAVY_SIZE else from_speed
    return points, (0, own_damage)


def physical_roll(unit: Unit, aim: Aim) -> AttackRoll:
    """The roll for a standard or melee physical attack. See "Physical Attacks"."""
    if not physical_reach(unit):
        raise Refused("a unit of its type has no standard physical attack")
    rise = abs(aim.spot.level - unit.spot.level) if aim.target else 0
    if max(0.0, aim.inches) + rise > physical_reach(unit) + TOUCH or not aim.ahead:
        raise Refused(f'the target must be ahead and within {physical_reach(unit)}", counting height')
    name = "makes a melee attack on" if _has_melee_weapon(unit) else "makes a physical attack on"
    return _strike(
        name, unit, aim, physical_modifiers(unit, aim.target, aim.spot, aim.view), physical_damage(unit)
    )


def anti_mech_modifiers(battle: Battle, unit: Unit, target: Unit) -> Modifiers:
    """What an anti-'Mech attack adds to the modifiers of any physical attack."""
    modifiers = {f"anti-'Mech attack by {unit.type.name}": unit.type.anti_mech_modifier}
    if any(passenger.type.code == "BA" for passenger in target.passengers):
        modifiers["target carries battle armor"] = battle.tables.units.figures.escort_modifier
    return modifiers


def anti_mech_roll(battle: Battle, unit: Unit, aim: Aim) -> AttackRoll:
    """The roll for infantry's anti-'Mech attack, which brings a critical hit roll even through armor."""
    target = aim.target
    if not target or target.airborne or not in_contact(unit.spot, target.spot):
        raise Refused("an anti-'Mech attack needs base-to-base contact with a unit on the ground")
    damage = unit.damage[SHORT_BRACKET]
    if not damage:
        raise Refused("the unit deals no damage at short range")
    modifiers = physical_modifiers(unit, target, aim.spot, aim.view) | anti_mech_modifiers(
        battle, unit, target
    )
    strike = _strike("makes an anti-'Mech attack on", unit, aim, modifiers, damage.points)
    return replace(strike, damage=damage, criticals=1)


def ram_roll(unit: Unit, target: Unit, aim: Aim) -> AttackRoll:
    """The roll for a Charge, or for Death from Above, which ignores terrain and brings a critical roll."""
    jumping = unit.mode == "jump"
    points, recoil = ram_damage(unit, target, jumping=jumping)
    if jumping:
        modifiers = physical_modifiers(unit, target, aim.spot, view=None) | {"Death from Above": RAM_MODIFIER}
        return replace(_strike("drops on", unit, aim, modifiers, points), criticals=1, recoil=recoil)
    modifiers = physical_modifiers(unit, target, aim.spot, aim.view) | {"Charge": RAM_MODIFIER}
    return replace(_strike("charges", unit, aim, modifiers, points), recoil=recoil)


def _strike(name: str, unit: Unit, aim: Aim, modifiers: Modifiers, points: int) -> AttackRoll:
    """The roll for any physical attack. One from behind adds 1 damage."""
    if "I-TSM" in unit.specials:
        modifiers["industrial myomer"] = INDUSTRIAL_MYOMER_MODIFIER
    return AttackRoll(
        name=name,
        target=aim.target,
        building=aim.building,
        at=aim.spot.at,
        inches=aim.inches,
        modifiers=modifiers,
        damage=Damage(points),
        extra=1 if aim.from_behind else 0,
        from_behind=aim.from_behind,
    )
