"""What fire is worth. The measure throughout is points of elements destroyed, spread over their boxes."""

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
USUAL_BASE = 5
BEARER = 4
_Guns = tuple[tuple[int, int, int, int], ...]
"""Each element's modifier and three Damage Values."""


class Volley(dict[tuple[int, int], tuple[float, float]]):
    """The damage and hits that some elements can expect, by range band and the number before range."""

    def __init__(self, guns: _Guns) -> None:
        self.guns = guns

    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]

    def __missing__(self, key: tuple[int, int]) -> tuple[float, float]:
        band, number = key
        shots = [(CHANCE[number + RANGE_MODIFIER * band + gun[0]], gun[band + 1]) for gun in self.guns]
        self[key] = found = (
            sum(chance * value for chance, value in shots),
            sum(chance for chance, value in shots if value),
        )
        return found


_volley = lru_cache(maxsize=4096)(Volley)


def volley_of(members: Iterable[Member]) -> Volley:
    guns = []
    for member in members:
        if not member.shut_down:
            pointblank, medium, long = member.values
            guns += [(member.modifier, pointblank, medium, long)] * (1 + (member.kind == "dropship"))
    return _volley(tuple(guns))


def box_worth(member: Member) -> float:
    """A box of an element that is nearly gone is worth more than one of a fresh element."""
    element = member.element
    return 2 * member.points / (element.armor + element.structure + member.armor + member.structure)


def area_damage_worth(unit: Unit, damage: int) -> float:
    """Of that much damage to each of a unit's elements."""
    return sum(min(damage, member.boxes) * box_worth(member) for member in unit.alive)


class Target(NamedTuple):
    """A unit as something to shoot at: its `base` number, and the `worth` of a box and of `all` of them."""

    base: int
    worth: float
    all: float
    has_rear: bool

    @classmethod
    def of(cls, unit: Unit) -> "Target":
        alive, base, worth, boxes = unit.alive, 0, 0.0, 0
        for member in alive:
            base += base_number(unit, member)
            worth += box_worth(member)
            boxes += member.armor + member.structure
        worth /= len(alive)
        return cls(round(base / len(alive)), worth, worth * boxes, has_a_rear(alive[0]))

    def value(self, volley: Volley, band: int, modifier: int, rear: bool = False) -> float:
        damage, hits = volley[band, self.base + modifier]
        value = (damage + hits if rear and self.has_rear else damage) * self.worth
        return value if value < self.all else self.all

    def by_band(self, volley: Volley, modifier: int, rear: bool = False) -> list[float]:
        return [self.value(volley, band, modifier, rear) for band in range(LONG + 1)]


def is_armed(unit: Unit) -> bool:
    return any(any(member.values) for member in unit.alive)


def firepower(unit: Unit) -> float:
    """What a unit's best volley does to a usual target."""
    volley = volley_of(unit.alive)
    return max(volley[band, USUAL_BASE][0] for band in range(LONG + 1))


def fire_after_closing(view: View, unit: Unit, target: Unit, mp: int, modifier: int = 0) -> float:
    """The most that a unit could do to another once it has come up to `mp` hexes nearer."""
    gap = distance(unit.at, target.at) - mp
    if gap > LONG_RANGE:
        return 0
    mark, volley = Target.of(target), volley_of(unit.alive)
    modifier += terrain_modifier(view.ground, target) + view.options.environment.darkness
    return max(mark.value(volley, band, modifier) for band in range(band_at(max(0, gap)), LONG + 1))


def urgency(view: View, enemy: Unit) -> float:
    """How much more than its points it matters to stop an enemy."""
    return BEARER if view.public.extraction_target.holder == (enemy.side, enemy.number) else 1


def ground_enemies(view: View) -> list[Unit]:
    """The enemy's counters that stand on the map."""
    return view.on_ground(1 - view.side)


def gap_to(at: Hex, units: Iterable[Unit]) -> int:
    return min([distance(at, unit.at) for unit in units], default=FAR)


def idle_turns(view: View) -> int:
    """For how long nobody has been hurt."""
    return view.public.turn - view.public.last_damage_turn
