"""Declaring attacks: who may attack what, at what target number, for how much."""

from dataclasses import dataclass, field
from math import dist
from typing import Literal, NamedTuple

from mechforge.engine.match import Decision
from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.electronics import nearer_member
from mechforge.games.alpha_strike.rules.narc import beacon_guides
from mechforge.games.alpha_strike.rules.protection import PHYSICAL_BLOW, Blow, heat_through
from mechforge.games.alpha_strike.rules.sight import Sight, sight
from mechforge.games.alpha_strike.rules.specials import FIRED_ALONE, Weapons, fired_alone
from mechforge.games.alpha_strike.rules.spotting import spotter_modifiers, spotters, spotting_refusal
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, RADIUS, TOUCH, Spot
from mechforge.games.alpha_strike.rules.to_hit import (
    LONG_BRACKET,
    SHORT_BRACKET,
    Modifiers,
    bracket_at,
    in_rear_arc,
    physical_modifiers,
    range_modifier,
    weapon_modifiers,
)
from mechforge.games.alpha_strike.rules.transport import in_contact
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

Kind = Literal["hold", "weapon", "physical", "ram"]
"""The kinds of attack. `hold` is none at all, and `ram` is a Charge or Death from Above."""

INDUSTRIAL_MYOMER_MODIFIER = 2
"""What I-TSM adds to the target number of every physical attack."""
HEAVY_SIZE = 3
"""Charging a 'Mech of this Size or more does 1 more damage to the attacker."""


class Attack(NamedTuple):
    """One unit's attack on a `target` unit or a `building`. `rear` is a second target, for REAR weapons.

    A weapon attack with a `spotter` is indirect fire, and `spotter_attacks` says that the spotter keeps its
    own attack. `using` is LRM, SRM or AC for an attack with that value alone.
    """

    unit: int
    kind: Kind = "hold"
    target: int | None = None
    overheat: int = 0
    rear: int | None = None
    building: int | None = None
    spotter: int | None = None
    spotter_attacks: bool = False
    using: str = ""


class AttackRoll(NamedTuple):
    """An attack that is ready to roll, with its modifiers and its damage.

    `name` is its verb in the log. `damage` is the card's value, and `extra` is what overheating and an
    attack from behind add. `heat` is what the HT ability gives the target, and `intercepted` says that the
    target's anti-missile system applies. `criticals` counts the critical hit rolls that any hit brings.
    `recoil` is the damage that the attacker takes: first after a miss, then after a hit. `guided` says
    that a Narc beacon adds 1 damage, and `flak` is the damage of a near miss.
    """

    name: str
    target: Unit | None
    building: int | None
    at: Point
    inches: float
    modifiers: Modifiers
    damage: Damage
    extra: int
    from_behind: bool
    heat: int = 0
    intercepted: bool = False
    criticals: int = 0
    recoil: tuple[int, int] = (0, 0)
    blow: Blow = PHYSICAL_BLOW
    guided: bool = False
    flak: Damage = Damage()

    @property
    def target_number(self) -> int:
        return sum(self.modifiers.values())


class _Aim(NamedTuple):
    """How a target lies from its attacker. `ahead` says that it is in the attacker's firing arc."""

    target: Unit | None
    building: int | None
    spot: Spot
    inches: float
    view: Sight
    ahead: bool
    from_behind: bool


class Refused(Exception):
    """An attack cannot be made; the message says why."""


@dataclass
class ChooseAttack(Decision[Attack]):
    """Attack, or hold fire, with any one of `units`.

    With `early`, it is a Combat Intuition attack in the Movement Phase, and holding keeps it for later.
    """

    log_name = "ChooseAttack"
    choice_type = Attack
    side: int
    battle: Battle
    units: list[Unit]
    early: bool = False
    _rolls: dict[Attack, list[AttackRoll]] = field(default_factory=dict)

    def candidates(self) -> list[Attack]:
        """Each unit's legal attacks on every enemy and marked building, and holding its fire."""
        enemies = [enemy.number for enemy in self.battle.on_table(1 - self.side)]
        attacks = []
        for unit in self.units:
            attacks.append(Attack(unit.number, "hold"))
            attacks.append(Attack(unit.number, "ram", unit.ramming))
            for enemy in enemies:
                attacks.append(Attack(unit.number, "physical", enemy))
                for overheat in range(unit.most_overheat + 1):
                    attacks.append(Attack(unit.number, "weapon", enemy, overheat))
                if unit.rear:
                    for forward_target in (None, *enemies):
                        attacks.append(Attack(unit.number, "weapon", forward_target, rear=enemy))
                attacks += self._special_attacks(unit, self.battle.units[enemy])
            for building in self._marked_buildings():
                attacks.append(Attack(unit.number, "weapon", building=building))
        return [attack for attack in attacks if not self.refusal(attack)]

    def _special_attacks(self, unit: Unit, enemy: Unit) -> list[Attack]:
        """A unit's attacks with one kind of weapon, and its indirect fire through the first spotter found."""
        attack = Attack(unit.number, "weapon", enemy.number)
        attacks = [attack._replace(using=code) for code in FIRED_ALONE if code in unit.specials]
        if "IF" in unit.specials and (spotter := next(spotters(self.battle, unit, enemy), None)):
            attacks.append(attack._replace(spotter=spotter.number))
            attacks.append(attack._replace(spotter=spotter.number, spotter_attacks=True))
        return attacks

    def _marked_buildings(self) -> set[int]:
        """The buildings with an enemy or a found token on top. Attacks on others are legal too."""
        roofs = [enemy.spot.roof for enemy in self.battle.on_table(1 - self.side)]
        found = [token.building for token in self.battle.sides[self.side].tokens if token.found]
        return {building for building in (*roofs, *found) if building is not None}

    def refusal(self, choice: Attack) -> str | None:
        try:
            self.attack_rolls(choice)
        except Refused as reason:
            return str(reason)
        return None

    def attack_rolls(self, attack: Attack) -> list[AttackRoll]:
        """The rolls that an attack calls for: none, one, or two with rear weapons. Raises Refused."""
        if attack not in self._rolls:
            unit = self.battle.in_play(attack.unit, self.side)
            if unit is None or unit not in self.units:
                raise Refused("that unit is not yours to attack with now")
            self._rolls[attack] = _declare(self.battle, unit, attack)
        return self._rolls[attack]


def _declare(battle: Battle, unit: Unit, attack: Attack) -> list[AttackRoll]:
    """The rolls for an attack of any kind. Raises Refused if it is illegal."""
    ramming = battle.in_play(unit.ramming, 1 - unit.side)
    if ramming and attack != Attack(unit.number, "ram", ramming.number):
        raise Refused("a Charge or Death from Above, once declared, cannot be changed")
    if attack.kind == "weapon":
        return _weapons(battle, unit, attack)
    if attack.overheat or attack.rear is not None:
        raise Refused("only a weapon attack can overheat or use rear weapons")
    if attack.spotter is not None or attack.using:
        raise Refused("only a weapon attack can have a spotter, or use one kind of weapon")
    if attack.kind == "hold":
        return []
    aim = _aim(battle, unit, attack.target, attack.building)
    if attack.kind == "physical":
        return [_anti_mech(battle, unit, aim) if makes_anti_mech_attacks(unit) else _physical(unit, aim)]
    if not ramming:
        raise Refused("a Charge or Death from Above is declared in the Movement Phase")
    return [_ram(unit, ramming, aim)]


def _aim(
    battle: Battle, unit: Unit, number: int | None, building: int | None, spotter: Unit | None = None
) -> _Aim:
    """The range, sight and arcs to an enemy unit or a building. Raises Refused if it cannot be seen.

    With a `spotter`, the sight is the spotter's.
    """
    at = unit.spot.at
    target = battle.in_play(number, 1 - unit.side)
    if target and target.entered and building is None:
        spot = target.spot
        inches = dist(at, spot.at) - BASE
        from_behind = in_rear_arc(target, at)
    elif number is None and building in battle.cf and building != unit.spot.roof:
        # A building is sighted as if a 'Mech stood just outside its nearest wall, level with its top.
        feature = battle.terrain.features[building]
        wall = feature.shape.nearest(at)
        level = max(feature.floor, feature.top - HEIGHT)
        spot = Spot(battle.terrain.clamped(toward(wall, at, RADIUS / 2)), level)
        inches = dist(at, wall) - RADIUS
        from_behind = False
    else:
        raise Refused("the target must be one enemy on the table, or one building")
    view = sight(battle.terrain, (spotter or unit).spot, spot)
    if view.blocked:
        raise Refused("there is no line of sight")
    ahead = not in_rear_arc(unit, spot.at)
    return _Aim(target, building, spot, inches, view, ahead, from_behind)


def _weapons(battle: Battle, unit: Unit, attack: Attack) -> list[AttackRoll]:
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
    aim = _aim(battle, unit, target, None)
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
    aim = _aim(battle, unit, attack.target, attack.building)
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
    heat = min(weapons.value("HT", bracket).points, unit.heat_damage[bracket].points)
    if heat and not full_damage and not attack.overheat and battle.edition.units.heat_may_attack_alone:
        aim = aim._replace(from_behind=False)  # There is no damage for an attack from behind to add to.
    elif not full_damage or not (damage or attack.overheat):
        raise Refused("the unit deals no damage at that range")
    overheat = min(attack.overheat, unit.card.overheat)  # Any more only warms its TSM.
    if overheat and bracket == LONG_BRACKET and "OVL" not in weapons.codes:
        raise Refused("overheating adds nothing at long range without OVL")
    blow = Blow("weapon", unit, weapons, bracket)
    shot = _shot(name, battle, unit, aim, blow, damage, overheat=overheat, heat=heat)
    if "FLK" in weapons.codes and aim.target and aim.target.airborne:
        return shot._replace(flak=unit.after_hits(weapons.by_range["FLK"])[bracket])
    return shot


def _weapons_that_bear(unit: Unit, aim: _Aim) -> Weapons:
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
    aim = _aim(battle, unit, target.number, None, spotter)
    bracket = _bracket(unit, aim)
    weapons = _weapons_that_bear(unit, aim)
    (damage,) = unit.after_hits((weapons.value("IF", bracket),))
    if not damage:
        raise Refused("the unit has no IF value that bears on the target")
    shot = _shot("fires indirectly at", battle, unit, aim, Blow("indirect", unit, weapons, bracket), damage)
    shot.modifiers.update(spotter_modifiers(spotter, keeps_attack=attack.spotter_attacks))
    return shot._replace(extra=0, from_behind=False)


def _bracket(unit: Unit, aim: _Aim) -> int:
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
    aim: _Aim,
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
        heat=heat_through(target, heat) if target else heat,
        intercepted=blow.weapons is not None and blow.weapons.missiles and _ams_works(aim),
        blow=blow,
        guided=target is not None and beacon_guides(battle, target, blow),
    )


def _ams_works(aim: _Aim) -> bool:
    """Whether the target's anti-missile system faces an attack. Only one in a turret guards the rear."""
    target = aim.target
    if not target or "AMS" not in target.specials or target.shutdown:
        return False
    turret = target.specials.turret
    return not aim.from_behind or (turret is not None and "AMS" in turret.codes)


def makes_anti_mech_attacks(unit: Unit) -> bool:
    """Whether a unit is infantry with AM, whose only physical attack is an anti-'Mech attack."""
    return "anti-mech" in unit.type.physical_attacks and unit.card.has("AM")


def _has_melee_weapon(unit: Unit) -> bool:
    return "MEL" in unit.specials and "melee" in unit.type.physical_attacks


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


def _physical(unit: Unit, aim: _Aim) -> AttackRoll:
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


def _anti_mech(battle: Battle, unit: Unit, aim: _Aim) -> AttackRoll:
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
    return strike._replace(damage=damage, criticals=1)


def _ram(unit: Unit, target: Unit, aim: _Aim) -> AttackRoll:
    """The roll for a Charge, or for Death from Above, which ignores terrain and brings a critical roll."""
    jumping = unit.mode == "jump"
    points, recoil = ram_damage(unit, target, jumping=jumping)
    if jumping:
        modifiers = physical_modifiers(unit, target, aim.spot, view=None) | {"Death from Above": 1}
        return _strike("drops on", unit, aim, modifiers, points)._replace(criticals=1, recoil=recoil)
    modifiers = physical_modifiers(unit, target, aim.spot, aim.view) | {"Charge": 1}
    return _strike("charges", unit, aim, modifiers, points)._replace(recoil=recoil)


def _strike(name: str, unit: Unit, aim: _Aim, modifiers: Modifiers, points: int) -> AttackRoll:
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
