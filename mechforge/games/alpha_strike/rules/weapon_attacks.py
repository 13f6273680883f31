"""The rolls of a weapon attack: forward, to the rear, from a turret, or through a spotter."""

from mechforge.games.alpha_strike.rules.aiming import Aim, Attack, AttackRoll, Refused, aim_at
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.electronics import nearer_member
from mechforge.games.alpha_strike.rules.narc import beacon_guides
from mechforge.games.alpha_strike.rules.protection import Blow, heat_through
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.specials import FIRED_ALONE, Weapons, fired_alone
from mechforge.games.alpha_strike.rules.spotting import spotter_modifiers, spotting_refusal
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    LONG_BRACKET,
    bracket_at,
    range_modifier,
    weapon_modifiers,
)
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage


def weapon_rolls(battle: Battle, unit: Unit, attack: Attack) -> list[AttackRoll]:
    """The rolls of a weapon attack, with the forward one first. See "Resolving Weapon Attacks"."""
    if not 0 <= attack.overheat <= unit.most_overheat:
        raise Refused(f"the unit's Overheat Value is {unit.most_overheat}")
    if attack.spotter is not None:
        return [_indirect_fire(battle, unit, attack)]
    if attack.rear is None:
        return [_forward_weapons(battle, unit, attack, fired_to_rear=0)]
    rear = _rear_weapons(battle, unit, attack.rear)
    if attack.target is None and attack.building is None and not attack.overheat:
        return [rear]
    return [_forward_weapons(battle, unit, attack, fired_to_rear=rear.damage.points), rear]


def _rear_weapons(battle: Battle, unit: Unit, target: int) -> AttackRoll:
    """The roll for an attack on a unit behind. See "Rear-Firing Weapons (REAR#/#/#)"."""
    aim = aim_at(battle, unit, target, None)
    bracket = _bracket(unit, aim)
    if aim.ahead or not unit.rear or not unit.rear[bracket]:
        raise Refused("a REAR attack needs a target behind the unit, and a REAR value at that range")
    # Rear weapons have none of the card's other abilities.
    weapons = Weapons(unit.rear, frozenset(), {}, unit.specials.weapons.missiles)
    shot = _shot(
        "fires rear weapons at", battle, unit, aim, Blow("weapon", unit, weapons, bracket), unit.rear[bracket]
    )
    shot.modifiers["rear weapons"] = 1
    return shot


def _forward_weapons(battle: Battle, unit: Unit, attack: Attack, fired_to_rear: int) -> AttackRoll:
    """The roll for an attack on a target ahead, or by a turret. It loses the points `fired_to_rear`."""
    aim = aim_at(battle, unit, attack.target, attack.building)
    bracket = _bracket(unit, aim)
    weapons = _weapons_that_bear(unit, aim)
    name = "fires at" if aim.ahead else "fires its turret at"
    if attack.using:
        if attack.using not in FIRED_ALONE or attack.using not in weapons.codes or attack.overheat:
            raise Refused("only a unit's own LRM, SRM or AC value is fired alone, with no overheating")
        weapons = fired_alone(weapons, attack.using)
        name = f"fires its {attack.using} value at"
    full_damage = unit.after_hits(weapons.damage)[bracket]
    damage = full_damage
    if fired_to_rear:
        damage = Damage(max(0, damage.points - fired_to_rear))
    heat = unit.heat_damage[bracket].points
    if heat:
        heat = min(heat, weapons.value("HT", bracket).points)
    if heat and not full_damage and not attack.overheat and battle.edition.units.heat_may_attack_alone:
        aim.from_behind = False  # There is no damage for an attack from behind to add to.
    elif not full_damage or not (damage or attack.overheat):
        raise Refused("the unit deals no damage at that range")
    overheat = min(attack.overheat, unit.card.overheat)  # Any more only warms its TSM.
    if overheat and bracket == LONG_BRACKET and "OVL" not in weapons.codes:
        raise Refused("overheating adds nothing at long range without OVL")
    blow = Blow("weapon", unit, weapons, bracket)
    shot = _shot(name, battle, unit, aim, blow, damage, overheat=overheat, heat=heat)
    if "FLK" in weapons.codes and aim.target and aim.target.airborne:
        shot.flak = unit.after_hits(weapons.by_range["FLK"])[bracket]
    return shot


def _weapons_that_bear(unit: Unit, aim: Aim) -> Weapons:
    """All a unit's weapons in its firing arc, and only its turret's outside it. Raises Refused if none."""
    if aim.ahead:
        return unit.specials.weapons
    if not unit.specials.turret:
        raise Refused("the target is outside the firing arc")
    return unit.specials.turret


def _indirect_fire(battle: Battle, unit: Unit, attack: Attack) -> AttackRoll:
    """The roll for fire at an enemy that only a spotter sees. It deals the IF value, from any direction."""
    if attack.overheat or attack.using or attack.rear is not None or attack.building is not None:
        raise Refused("indirect fire is the unit's whole attack, on one unit, with no overheating")
    spotter = battle.in_play(attack.spotter, unit.side)
    target = battle.in_play(attack.target, 1 - unit.side)
    if not spotter or spotter is unit or not target:
        raise Refused("indirect fire needs an enemy as its target, and a friend as its spotter")
    if not sight(battle.terrain, unit.spot, target.spot).blocked:
        raise Refused("a unit cannot fire indirectly at a target that it sees")
    if reason := spotting_refusal(battle, spotter, target):
        raise Refused(reason)
    aim = aim_at(battle, unit, target.number, None, spotter)
    bracket = _bracket(unit, aim)
    weapons = _weapons_that_bear(unit, aim)
    (damage,) = unit.after_hits((weapons.value("IF", bracket),))
    if not damage:
        raise Refused("the unit has no IF value that bears on the target")
    shot = _shot("fires indirectly at", battle, unit, aim, Blow("indirect", unit, weapons, bracket), damage)
    shot.modifiers.update(spotter_modifiers(spotter, keeps_attack=attack.spotter_attacks))
    shot.extra = 0
    shot.from_behind = False
    return shot


def _bracket(unit: Unit, aim: Aim) -> int:
    """The range bracket of a weapon attack. Raises Refused if the target is too near or too far."""
    if aim.target and aim.inches <= TOUCH and not (unit.airborne or aim.target.airborne):
        raise Refused("only a physical attack can be made in base-to-base contact")
    bracket = bracket_at(aim.inches)
    if bracket is None:
        raise Refused("the target is out of range")
    return bracket


def _shot(
    name: str,
    battle: Battle,
    unit: Unit,
    aim: Aim,
    blow: Blow,
    damage: Damage,
    *,
    overheat: int = 0,
    heat: int = 0,
) -> AttackRoll:
    """The roll for one weapon attack. An attack from behind adds 1 damage."""
    target = aim.target
    bracket = blow.bracket
    modifiers = weapon_modifiers(unit, target, aim.spot, aim.view, bracket)
    if target and blow.kind == "weapon" and (nearer := nearer_member(battle, unit, target, bracket)):
        member, its_bracket = nearer
        modifiers[f"C3 from {member.tag}"] = range_modifier(unit, its_bracket) - range_modifier(unit, bracket)
    return AttackRoll(
        name=name,
        target=target,
        building=aim.building,
        at=aim.spot.at,
        inches=aim.inches,
        modifiers=modifiers,
        damage=damage,
        extra=overheat + 1 if aim.from_behind else overheat,
        from_behind=aim.from_behind,
        heat=heat_through(target, heat) if target and heat else heat,
        intercepted=blow.weapons is not None and blow.weapons.missiles and _ams_works(aim),
        blow=blow,
        guided=target is not None and beacon_guides(battle, target, blow),
    )


def _ams_works(aim: Aim) -> bool:
    """Whether the target's anti-missile system faces an attack. Only one in a turret guards the rear."""
    target = aim.target
    if not target or "AMS" not in target.specials or target.shutdown:
        return False
    turret = target.specials.turret
    return not aim.from_behind or (turret is not None and "AMS" in turret.codes)
