"""What one unit's attacks could do to another this turn, wherever the two may stand."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from mechforge.games.alpha_strike.bot.worth import (
    average_points,
    critical_worth,
    hit_worth,
    points_left,
    worth_per_point,
)
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.physical_attacks import (
    anti_mech_modifiers,
    makes_anti_mech_attacks,
    physical_damage,
)
from mechforge.games.alpha_strike.rules.to_hit import gunnery, target_type_modifiers
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

# The four attacks that a unit may have, as indexes into the sequences of a `Matchup`.
PHYSICAL = 0
AT_SHORT = 1
AT_MEDIUM = 2
AT_LONG = 3
WEAPON_ATTACKS = (AT_SHORT, AT_MEDIUM, AT_LONG)


class Figures(NamedTuple):
    """A unit's `damage` with each of the four attacks, and what damage to it is worth."""

    damage: tuple[float, ...]
    points_left: int
    worth_per_point: float


Matchup = tuple[Sequence[int], Sequence[float]]
"""One unit's four attacks on another: their target numbers before movement and terrain, and what the hits
are worth. It is a plain tuple because very many are made."""


class Matchups:
    """The units' figures for one turn, which serve all of a side's moves, and the matchups between them.

    `settled` holds the enemies that are expected to stay where they are.
    """

    def __init__(self, battle: Battle, settled: Collection[Unit] = ()) -> None:
        self.battle = battle
        self.settled = settled
        self.figures = {unit: _figures_of(battle, unit) for unit in battle.units if not unit.gone}
        self._from_behind: dict[tuple[Unit, Unit], list[float]] = {}

    def of(self, attacker: Unit, target: Unit) -> Matchup:
        """The attacker's four attacks on the target, from in front."""
        if not (attacker.type.heat_scale and target.type.heat_scale):
            return self._between_other_types(attacker, target)
        _, left, per_point = self.figures[target]
        short, medium, long = gunnery(attacker, target)
        worth = _worth_of_hits(self.figures[attacker].damage, left, per_point)
        return (attacker.skill, short, medium, long), worth

    def _between_other_types(self, attacker: Unit, target: Unit) -> Matchup:
        """A matchup with HT as damage, an anti-'Mech attack, and no physical attack on a unit in the air."""
        _, left, per_point = self.figures[target]
        damage = list(self.figures[attacker].damage)
        physical_needs = attacker.skill + sum(target_type_modifiers(target).values())
        if not target.type.heat_scale:
            for attack, heat in zip(WEAPON_ATTACKS, attacker.heat_damage, strict=True):
                damage[attack] += heat.points
        if target.airborne:
            damage[PHYSICAL] = 0
        elif makes_anti_mech_attacks(attacker) and attacker.damage[0]:
            physical_needs += sum(anti_mech_modifiers(self.battle, attacker, target).values())
            damage[PHYSICAL] = average_points(attacker.damage[0]) + critical_worth(target)
        worth = [per_point * hit_worth(points, left) for points in damage]
        return (physical_needs, *gunnery(attacker, target)), worth

    def worth_from_behind(self, attacker: Unit, target: Unit) -> list[float]:
        """What the hits of the four attacks are worth from behind, where each does 1 more damage."""
        if known := self._from_behind.get((attacker, target)):
            return known
        _, left, per_point = self.figures[target]
        damage = self.figures[attacker].damage
        worths = [per_point * hit_worth(points + 1, left) if points else 0 for points in damage]
        if worths[PHYSICAL] and attacker.type.is_infantry:
            worths[PHYSICAL] = per_point * hit_worth(damage[PHYSICAL] + 1 + critical_worth(target), left)
        self._from_behind[attacker, target] = worths
        return worths


def _figures_of(battle: Battle, unit: Unit) -> Figures:
    """A unit's figures for this turn."""
    damage = _average_damage(physical_damage(unit), unit.damage)
    return Figures(damage, points_left(unit), worth_per_point(battle, unit))


@lru_cache(maxsize=256)
def _average_damage(physical: int, by_range: tuple[Damage, ...]) -> tuple[float, ...]:
    return (physical, *map(average_points, by_range))


@lru_cache(maxsize=4096)
def _worth_of_hits(damage: tuple[float, ...], target_points_left: int, per_point: float) -> Sequence[float]:
    return tuple([per_point * hit_worth(points, target_points_left) for points in damage])
