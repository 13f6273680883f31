"""Declaring attacks: who may attack what, at what target number, for how much."""

from dataclasses import dataclass, field
from math import dist
from typing import Literal, NamedTuple

from mechforge.engine.match import Decision
from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.sight import Sight, sight
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, RADIUS, TOUCH, Spot
from mechforge.games.alpha_strike.rules.to_hit import (
    Modifiers,
    bracket_at,
    is_behind,
    physical_modifiers,
    weapon_modifiers,
)
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

Kind = Literal["hold", "weapon", "physical", "ram"]


class Attack(NamedTuple):
    """One unit's attack on a `target` unit or a `building`. `rear` is a second target, for REAR weapons."""

    unit: int
    kind: Kind = "hold"
    target: int | None = None
    overheat: int = 0
    rear: int | None = None
    building: int | None = None


class Blow(NamedTuple):
    """An attack ready to roll. `damage` is the card's value, and `extra` what overheating and the rear add.

    `recoil` is the attacker's own damage after a miss and after a hit.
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

    @property
    def target_number(self) -> int:
        return sum(self.modifiers.values())


class _Aim(NamedTuple):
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
    _blows: dict[Attack, list[Blow]] = field(default_factory=dict)

    def candidates(self) -> list[Attack]:
        attacks = []
        for unit in self.units:
            enemies = [enemy.number for enemy in self.battle.on_table(1 - self.side)]
            attacks += [Attack(unit.number), Attack(unit.number, "ram", unit.ramming)]
            for enemy in enemies:
                attacks.append(Attack(unit.number, "physical", enemy))
                attacks += [Attack(unit.number, "weapon", enemy, n) for n in range(unit.card.overheat + 1)]
                if unit.rear:
                    attacks += [Attack(unit.number, "weapon", each, 0, enemy) for each in (None, *enemies)]
            attacks += [Attack(unit.number, "weapon", building=each) for each in self._marked_buildings()]
        return [attack for attack in attacks if not self.refusal(attack)]

    def _marked_buildings(self) -> set[int]:
        """Any building may be attacked; these are the ones with an enemy on top or a token."""
        roofs = [enemy.spot.roof for enemy in self.battle.on_table(1 - self.side)]
        found = [token.building for token in self.battle.sides[self.side].tokens if token.found]
        return {building for building in (*roofs, *found) if building is not None}

    def refusal(self, choice: Attack) -> str | None:
        try:
            self.blows(choice)
        except Refused as reason:
            return str(reason)
        return None

    def blows(self, attack: Attack) -> list[Blow]:
        """What the attack would roll for. Raises Refused."""
        if attack not in self._blows:
            unit = self.battle.in_play(attack.unit, self.side)
            if unit is None or unit not in self.units:
                raise Refused("that unit is not yours to attack with now")
            self._blows[attack] = _declare(self.battle, unit, attack)
        return self._blows[attack]


def _declare(battle: Battle, unit: Unit, attack: Attack) -> list[Blow]:
    ramming = battle.in_play(unit.ramming, 1 - unit.side)
    if ramming and attack != Attack(unit.number, "ram", ramming.number):
        raise Refused("a Charge or Death from Above, once declared, cannot be changed")
    if attack.kind == "weapon":
        return _weapons(battle, unit, attack)
    if attack.overheat or attack.rear is not None:
        raise Refused("only a weapon attack can overheat or use rear weapons")
    if attack.kind == "hold":
        return []
    aim = _aim(battle, unit, attack.target, attack.building)
    if attack.kind == "physical":
        return [_physical(unit, aim)]
    if not ramming:
        raise Refused("a Charge or Death from Above is declared in the Movement Phase")
    return [_ram(unit, ramming, aim)]


def _aim(battle: Battle, unit: Unit, number: int | None, building: int | None) -> _Aim:
    at, target = unit.spot.at, battle.in_play(number, 1 - unit.side)
    if target and target.entered and building is None:
        spot, from_behind = target.spot, is_behind(target.spot.at, target.facing, at)
        inches = dist(at, spot.at) - BASE
    elif number is None and building in battle.cf and building != unit.spot.roof:
        feature = battle.terrain.features[building]
        wall = feature.shape.nearest(at)
        level = max(feature.floor, feature.top - HEIGHT)
        spot, from_behind = Spot(battle.terrain.clamped(toward(wall, at, RADIUS / 2)), level), False
        inches = dist(at, wall) - RADIUS
    else:
        raise Refused("the target must be one enemy on the table, or one building")
    view = sight(battle.terrain, unit.spot, spot)
    if view.blocked:
        raise Refused("there is no line of sight")
    return _Aim(target, building, spot, inches, view, not is_behind(at, unit.facing, spot.at), from_behind)


def _weapons(battle: Battle, unit: Unit, attack: Attack) -> list[Blow]:
    if not 0 <= attack.overheat <= unit.card.overheat:
        raise Refused(f"the unit's Overheat Value is {unit.card.overheat}")
    blows, diverted = [], 0
    if attack.rear is not None:
        aim = _aim(battle, unit, attack.rear, None)
        bracket = _bracket(aim)
        if aim.ahead or not unit.rear or not unit.rear[bracket]:
            raise Refused("a REAR attack needs a target behind the unit, and a REAR value at that range")
        blows.append(_shot("fires rear weapons at", unit, aim, bracket, unit.rear[bracket], 0))
        blows[0].modifiers["rear weapons"] = 1
        diverted = unit.rear[bracket].points
        if attack.target is None and attack.building is None and not attack.overheat:
            return blows

    aim = _aim(battle, unit, attack.target, attack.building)
    bracket = _bracket(aim)
    if not aim.ahead:
        raise Refused("the target is outside the firing arc")
    value = Damage(max(0, unit.damage[bracket].points - diverted)) if diverted else unit.damage[bracket]
    if not unit.damage[bracket] or not (value or attack.overheat):
        raise Refused("the unit deals no damage at that range")
    if attack.overheat and bracket == 2 and not unit.card.has("OVL"):
        raise Refused("overheating adds nothing at long range without OVL")
    heat = unit.heat_damage[bracket].points
    return [_shot("fires at", unit, aim, bracket, value, attack.overheat, heat), *blows]


def _bracket(aim: _Aim) -> int:
    if aim.target and aim.inches <= TOUCH:
        raise Refused("only a physical attack can be made in base-to-base contact")
    bracket = bracket_at(aim.inches)
    if bracket is None:
        raise Refused("the target is out of range")
    return bracket


def _shot(
    name: str, unit: Unit, aim: _Aim, bracket: int, value: Damage, overheat: int, heat: int = 0
) -> Blow:
    target, building, spot, inches, view, _, from_behind = aim
    guarded = target is not None and target.card.has("AMS") and not target.shutdown and not from_behind
    intercepted = guarded and (unit.card.has("IF") or unit.card.has("LRM"))
    modifiers = weapon_modifiers(unit, target, spot, view, bracket)
    extra = overheat + from_behind
    return Blow(
        name, target, building, spot.at, inches, modifiers, value, extra, from_behind, heat, intercepted
    )


def physical_reach(unit: Unit) -> int:
    return 2 if unit.card.has("MEL") else 1


def physical_damage(unit: Unit) -> int:
    return unit.card.size + unit.card.has("MEL")


def ram_damage(unit: Unit, target: Unit, *, jumping: bool) -> tuple[int, tuple[int, int]]:
    """The damage of a Charge or Death from Above, and the attacker's own after a miss and after a hit."""
    size, speed = unit.card.size, unit.tmm // 2
    if jumping:
        return size + speed + 1, (size + 1, size)
    return size + speed, (0, speed + (target.card.size >= 3))


def _physical(unit: Unit, aim: _Aim) -> Blow:
    rise = abs(aim.spot.level - unit.spot.level) if aim.target else 0
    if max(0.0, aim.inches) + rise > physical_reach(unit) + TOUCH or not aim.ahead:
        raise Refused(f'the target must be ahead and within {physical_reach(unit)}", counting height')
    name = "makes a melee attack on" if unit.card.has("MEL") else "makes a physical attack on"
    return _strike(name, aim, physical_modifiers(unit, aim.target, aim.spot, aim.view), physical_damage(unit))


def _ram(unit: Unit, target: Unit, aim: _Aim) -> Blow:
    jumping = unit.mode == "jump"
    modifiers = physical_modifiers(unit, target, aim.spot, None if jumping else aim.view)
    modifiers["Death from Above" if jumping else "Charge"] = 1
    points, recoil = ram_damage(unit, target, jumping=jumping)
    blow = _strike("drops on" if jumping else "charges", aim, modifiers, points)
    return blow._replace(criticals=int(jumping), recoil=recoil)


def _strike(name: str, aim: _Aim, modifiers: Modifiers, points: int) -> Blow:
    target, building, spot, inches, _, _, behind = aim
    return Blow(name, target, building, spot.at, inches, modifiers, Damage(points), int(behind), behind)
