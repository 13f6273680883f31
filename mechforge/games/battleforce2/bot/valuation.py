"""What fire is worth.

The measure throughout is points of elements destroyed. An element's points are spread over its boxes of armor
and structure, so that damage short of a kill counts too.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, has_a_rear
from mechforge.games.battleforce2.rules.to_hit import (
    CHANCE,
    RANGE_MODIFIER,
    band_at,
    base_number,
    terrain_modifier,
)
from mechforge.games.battleforce2.rules.unit import LONG, Member, Unit
from mechforge.units.hexmap import Hex

FAR = 999
"""The distance in hexes to an enemy when there is none."""
USUAL_BASE = 5
"""The base to-hit number of a typical target."""
BEARER = 4
"""How many times more it matters to stop the unit that has the extraction target."""
_Guns = tuple[tuple[int, int, int, int], ...]
"""Each element's modifier and three Damage Values."""


class Volley(dict[tuple[int, int], tuple[float, float]]):
    """Some elements' fire, as a cache of the damage and the number of hits that they can expect.

    The key is the range band, and the target number before range and the elements' own modifiers.
    """

    def __init__(self, guns: _Guns) -> None:
        self.guns = guns

    # Volleys are keys of other caches, so each is equal only to itself, whatever it has cached so far.
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __missing__(self, key: tuple[int, int]) -> tuple[float, float]:
        band, number = key
        number += RANGE_MODIFIER * band
        shots = [(CHANCE[number + modifier], values[band]) for modifier, *values in self.guns]
        damage = sum(chance * value for chance, value in shots)
        hits = sum(chance for chance, value in shots if value)
        self[key] = (damage, hits)
        return damage, hits


_volley = lru_cache(maxsize=4096)(Volley)


def volley_of(members: Iterable[Member]) -> Volley:
    """The fire of some elements. Like sets of elements share one `Volley`."""
    guns = []
    for member in members:
        if member.shut_down:
            continue
        pointblank, medium, long = member.values
        gun = (member.modifier, pointblank, medium, long)
        guns.append(gun)
        if member.kind == "dropship":
            guns.append(gun)  # It has two attacks.
    return _volley(tuple(guns))


def box_worth(member: Member) -> float:
    """The worth of one of an element's boxes. It rises, to nearly double, as the element is damaged."""
    element = member.element
    return 2 * member.points / (element.armor + element.structure + member.armor + member.structure)


def area_damage_worth(unit: Unit, damage: int) -> float:
    """The worth of that much damage to each of a unit's elements."""
    return sum(min(damage, member.boxes) * box_worth(member) for member in unit.alive)


class Target(NamedTuple):
    """A unit as something to shoot at.

    `base` is its elements' mean base to-hit number. `worth` is that of one box, and `all` that of all its
    boxes.
    """

    base: int
    worth: float
    all: float
    has_rear: bool

    @classmethod
    def of(cls, unit: Unit) -> "Target":
        """A unit's figures as a target, averaged over its elements."""
        alive = unit.alive
        base = 0
        worth = 0.0
        boxes = 0
        for member in alive:
            base += base_number(unit, member)
            worth += box_worth(member)
            boxes += member.armor + member.structure
        worth /= len(alive)
        return cls(round(base / len(alive)), worth, worth * boxes, has_a_rear(alive[0]))

    def value(self, volley: Volley, band: int, modifier: int, rear: bool = False) -> float:
        """The worth of a volley at it. From the `rear`, each hit does 1 more damage."""
        damage, hits = volley[band, self.base + modifier]
        value = (damage + hits if rear and self.has_rear else damage) * self.worth
        return value if value < self.all else self.all

    def by_band(self, volley: Volley, modifier: int, rear: bool = False) -> list[float]:
        """The worth of a volley at it from pointblank, medium and long range."""
        return [self.value(volley, band, modifier, rear) for band in range(LONG + 1)]


def is_armed(unit: Unit) -> bool:
    return any(any(member.values) for member in unit.alive)


def firepower(unit: Unit) -> float:
    """The damage that a unit can expect to do to a typical target, at its best range."""
    volley = volley_of(unit.alive)
    return max(volley[band, USUAL_BASE][0] for band in range(LONG + 1))


def fire_after_closing(view: View, unit: Unit, target: Unit, mp: int, modifier: int = 0) -> float:
    """The most that a unit could do to another once it has come up to `mp` hexes nearer."""
    gap = distance(unit.at, target.at) - mp
    if gap > LONG_RANGE:
        return 0
    mark = Target.of(target)
    volley = volley_of(unit.alive)
    modifier += terrain_modifier(view.ground, target) + view.options.environment.darkness
    return max(mark.value(volley, band, modifier) for band in range(band_at(max(0, gap)), LONG + 1))


def urgency(view: View, enemy: Unit) -> float:
    """How much more than its points it matters to stop an enemy."""
    return BEARER if view.public.extraction_target.holder == (enemy.side, enemy.number) else 1


def ground_enemies(view: View) -> list[Unit]:
    """The enemy units that are on the map and not in flight."""
    return view.on_ground(1 - view.side)


def gain_from(view: View, victim: Unit, worth: float) -> float:
    """What a side gains by damage of that worth to a unit. Damage to a friend is a loss."""
    return -worth if victim.side == view.side else worth


def nearest_hex(at: Hex, units: Iterable[Unit], default: Hex) -> Hex:
    """The hex of the nearest of some units, or `default` if there are none."""
    return min((unit.at for unit in units), key=lambda other: distance(at, other), default=default)


def gap_to(at: Hex, units: Iterable[Unit]) -> int:
    """The distance from a hex to the nearest of some units."""
    return min([distance(at, unit.at) for unit in units], default=FAR)


def idle_turns(view: View) -> int:
    """How many turns have passed since anybody took damage."""
    return view.public.turn - view.public.last_damage_turn
