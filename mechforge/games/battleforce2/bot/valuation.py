"""What fire is worth.

The measure throughout is the worth of elements destroyed, which is on the scale of their points. An element's
worth is spread over its boxes of armor and structure, so that damage short of a kill counts too.
"""

from collections.abc import Iterable
from dataclasses import dataclass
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
UNSEEN = 0.7
"""How much of an enemy's fire is to be feared while it has no line of sight."""
BEARER = 4
"""How many times more it matters to stop the unit that has the extraction target."""
SHARE_OF_POINTS = 0.25
"""How much of an element's points counts in its worth. Its guns give the rest."""
POINTBLANK_WORTH = 1.2
MEDIUM_WORTH = 1.6
LONG_WORTH = 0.4
OVERHEAT_WORTH = 0.6
"""What each point of its three Damage Values, and of its Overheat, adds to an element's worth."""
_Guns = tuple[tuple[int, int, int, int], ...]
"""Each element's modifier and three Damage Values."""


ByBand = tuple[float, ...]
"""A figure for each range band."""


class Fire(NamedTuple):
    """The damage that a volley can expect to do, by range band, on one target number.

    `front` and `rear` go by the side that it strikes. `threat` is the most that it can do from each band or a
    farther one, and `hidden_threat` is the same against a target that is not yet in sight. These two have one
    more band, for out of range.
    """

    front: ByBand
    rear: ByBand
    threat: ByBand
    hidden_threat: ByBand


class Volley(dict[int, Fire]):
    """Some elements' fire, cached by the target number before range and the elements' own modifiers."""

    def __init__(self, guns: _Guns) -> None:
        self.guns = guns

    def __missing__(self, number: int) -> Fire:
        front = [0.0, 0.0, 0.0]
        rear = [0.0, 0.0, 0.0]
        for modifier, *values in self.guns:
            for band, value in enumerate(values):
                if value:
                    chance = CHANCE[number + modifier + RANGE_MODIFIER * band]
                    front[band] += chance * value
                    rear[band] += chance * (value + 1)
        pointblank, medium, long = front
        medium = max(medium, long)
        threat = (max(pointblank, medium), medium, long, 0)
        hidden_threat = (max(pointblank, UNSEEN * medium), UNSEEN * medium, UNSEEN * long, 0)
        self[number] = fire = Fire(tuple(front), tuple(rear), threat, hidden_threat)
        return fire


_volley = lru_cache(maxsize=512)(Volley)
NO_FIRE = Volley(())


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
    return _volley(tuple(guns)) if guns else NO_FIRE


def element_worth(member: Member) -> float:
    """What it is worth to destroy an element.

    Points pay for armor and reach too, so going by them alone would leave the hardest hitters until last.
    """
    pointblank, medium, long = member.values
    guns = POINTBLANK_WORTH * pointblank + MEDIUM_WORTH * medium + LONG_WORTH * long
    return SHARE_OF_POINTS * member.points + guns + OVERHEAT_WORTH * member.element.overheat


def box_worth(member: Member) -> float:
    """The worth of one of an element's boxes. It rises, to nearly double, as the element is damaged."""
    element = member.element
    return 2 * element_worth(member) / (element.armor + element.structure + member.armor + member.structure)


def area_damage_worth(unit: Unit, damage: int) -> float:
    """The worth of that much damage to each of a unit's elements."""
    return sum(min(damage, member.boxes) * box_worth(member) for member in unit.alive)


@dataclass(slots=True)
class Target:
    """A unit as something to shoot at.

    `base` is its elements' mean base to-hit number. `worth` is that of one box, and `all` that of all its
    boxes.
    """

    base: int
    worth: float
    all: float
    has_rear: bool

    def value(self, volley: Volley, band: int, modifier: int, rear: bool = False) -> float:
        """The worth of a volley at it. From the `rear`, each hit does 1 more damage."""
        fire = volley[self.base + modifier]
        damage = fire.rear[band] if rear and self.has_rear else fire.front[band]
        worth = damage * self.worth
        return worth if worth < self.all else self.all


@dataclass(slots=True)
class Figures:
    """What the bot asks about a unit again and again.

    `volley` is all its fire, and `indirect` the part that needs no line of sight. `firepower` is the damage
    that it can expect to do to a typical target, at its best range. `long_share` is the share of that which
    it keeps at long range.
    """

    target: Target
    volley: Volley
    indirect: Volley
    firepower: float
    long_share: float
    is_armed: bool


def figures(unit: Unit) -> Figures:
    return _figures(unit, unit.revision, unit.hooked_up, unit.position)


@lru_cache(maxsize=256)
def _figures(unit: Unit, *state: object) -> Figures:
    """A unit's figures, which are kept for as long as its `state` is the same."""
    alive = unit.alive
    base = 0
    worth = 0.0
    boxes = 0
    armed = False
    indirect = []
    for member in alive:
        base += base_number(unit, member)
        worth += box_worth(member)
        boxes += member.armor + member.structure
        armed = armed or any(member.values)
        if member.gun or "if" in member.has:
            indirect.append(member)
    worth /= len(alive)
    target = Target(round(base / len(alive)), worth, worth * boxes, has_a_rear(alive[0]))
    volley = volley_of(alive)
    by_band = volley[USUAL_BASE].front
    at_its_best = max(by_band)
    long_share = by_band[LONG] / at_its_best if at_its_best else 0
    indirect_fire = volley_of(indirect) if indirect else NO_FIRE
    return Figures(target, volley, indirect_fire, at_its_best, long_share, armed)


def is_armed(unit: Unit) -> bool:
    return bool(unit.alive) and figures(unit).is_armed


def firepower(unit: Unit) -> float:
    return figures(unit).firepower


def fire_after_closing(view: View, unit: Unit, target: Unit, mp: int, modifier: int = 0) -> float:
    """The most that a unit could do to another once it has come up to `mp` hexes nearer."""
    gap = distance(unit.at, target.at) - mp
    if gap > LONG_RANGE:
        return 0
    mark = figures(target).target
    volley = figures(unit).volley
    modifier += terrain_modifier(view.ground, target) + view.options.environment.darkness
    return min(mark.worth * volley[mark.base + modifier].threat[band_at(max(0, gap))], mark.all)


def best_fire(view: View, unit: Unit, mp: int) -> float:
    """The worth of a unit's best attack, if it first comes up to `mp` hexes nearer."""
    return max([fire_after_closing(view, unit, each, mp) for each in ground_enemies(view)], default=0)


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
    gap = FAR
    for unit in units:
        hexes = distance(at, unit.at)
        if hexes < gap:
            gap = hexes
    return gap


def idle_turns(view: View) -> int:
    """How many turns have passed since anybody took damage."""
    return view.public.turn - view.public.last_damage_turn
