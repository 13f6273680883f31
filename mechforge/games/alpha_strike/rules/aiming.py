"""What every kind of attack shares: its declaration, how its target lies, and the roll that it calls for."""

from dataclasses import dataclass
from math import dist
from typing import Literal, NamedTuple

from mechforge.engine.tabletop import Point, toward
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.protection import PHYSICAL_BLOW, Blow
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.terrain import BASE, HEIGHT, RADIUS, Sight, Spot
from mechforge.games.alpha_strike.rules.to_hit import (
    Modifiers,
    in_rear_arc,
)
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

Kind = Literal["hold", "weapon", "physical", "ram"]
"""The kinds of attack. `hold` is none at all, and `ram` is a Charge or Death from Above."""
_NO_FLAK = Damage()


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


@dataclass(slots=True)
class AttackRoll:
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
    flak: Damage = _NO_FLAK

    @property
    def target_number(self) -> int:
        return sum(self.modifiers.values())


@dataclass(slots=True)
class Aim:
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


def aim_at(
    battle: Battle, unit: Unit, number: int | None, building: int | None, spotter: Unit | None = None
) -> Aim:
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
    return Aim(target, building, spot, inches, view, ahead, from_behind)
