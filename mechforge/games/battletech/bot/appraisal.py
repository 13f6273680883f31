"""What shots, heat, falls and blows are worth, all in points of damage."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import CT, HD
from mechforge.engine.dice import ODDS
from mechforge.games.battletech.rules.arcs import arcs_of
from mechforge.games.battletech.rules.condition import Gun
from mechforge.games.battletech.rules.gunnery import can_fire
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.options import KICK
from mechforge.games.battletech.rules.physical_attacks import Swing
from mechforge.games.battletech.rules.piloting import fall_damage, piloting_number
from mechforge.games.battletech.rules.shooting import INFERNO_HEAT, PLASMA_DICE
from mechforge.games.battletech.rules.tables import FRONT, MOST_HEAT, Tables
from mechforge.games.battletech.rules.to_hit import range_terms, total
from mechforge.games.battletech.rules.unit import MYOMER_HEAT, Unit

HEAT_POINT, LOST_MP, SPOILED_AIM, SHUTDOWN, EXPLOSION = 0.15, 1.0, 0.08, 40, 200
"""The costs of ending a turn hot. Each +1 to hit costs that share of the 'Mech's firepower."""
FORBIDDEN = 1000.0
LYING_DOWN = 9
PLENTY, THRIFT = 10, 0.3
"""With fewer turns of ammunition than PLENTY, a shot needs a chance that rises toward THRIFT."""
TURNS_JAMMED = 4
BEACON = 3
SOFTEST_BACK = 3


@lru_cache(maxsize=4096)
def on_a_hit(tables: Tables, mode: Mode, band: int, streak: bool) -> float:
    count: float = mode.rack or 1
    if mode.rack and not streak:
        bonus = mode.cluster[band] + mode.guidance
        count = sum((ODDS[n] - ODDS[n + 1]) * tables.missiles(mode.rack, n + bonus) for n in range(2, 13))
    if mode.effect == "inferno":
        return count * INFERNO_HEAT
    return count * mode.damage[band] + 3.5 * PLASMA_DICE.get(mode.effect, 0)


def shot_worth(tables: Tables, mode: Mode, band: int, streak: bool, number: int) -> float:
    """Expected damage, less the turns that a jam would lose."""
    jam = (1 - ODDS[mode.jam + 1]) * TURNS_JAMMED / 2 if mode.jam else 0
    return on_a_hit(tables, mode, band, streak) * (ODDS[number] - jam)


class Piece(NamedTuple):
    """A weapon, as far as planning goes."""

    arcs: tuple[int, ...]
    streak: bool
    modes: tuple[Mode, ...]


class Arsenal:
    """What a set of weapons can do. Its answers are kept, and shared by every 'Mech that has the same."""

    def __init__(
        self, tables: Tables, pieces: tuple[Piece, ...], explosive: bool, myomer: bool, training: bool
    ):
        self.tables, self.pieces = tables, pieces
        self.reach = max((mode.ranges[2] for piece in pieces for mode in piece.modes), default=0)
        self.power = sum(
            max(on_a_hit(tables, mode, 0, piece.streak) for mode in piece.modes) for piece in pieces
        )
        self.costs = [
            FORBIDDEN * bool(heat) if training else self._cost(heat, explosive, myomer)
            for heat in range(MOST_HEAT + 1)
        ]
        self._shots: dict[tuple[int, int, int], list[tuple[float, float, int]]] = {}
        self._volleys: dict[tuple[int, int, int, int], float] = {}

    def _cost(self, heat: int, explosive: bool, myomer: bool) -> float:
        effects = self.tables.heat[heat]
        cost = HEAT_POINT * heat + LOST_MP * effects.move + (0.5 + SPOILED_AIM * self.power) * effects.fire
        cost += SHUTDOWN * (1 - ODDS[effects.shutdown]) + EXPLOSION * explosive * (1 - ODDS[effects.ammo])
        return cost - (3 + SPOILED_AIM * self.power) * (myomer and heat >= MYOMER_HEAT)

    def cost(self, heat: int) -> float:
        return self.costs[0 if heat < 0 else heat if heat < MOST_HEAT else MOST_HEAT]

    def volley(self, arc: int, hexes: int, number: int, heat: int) -> float:
        """What its best fire gains over holding fire, which would end the turn at `heat`."""
        if hexes > self.reach:
            return 0.0
        key = arc, hexes, number, heat
        worth = self._volleys.get(key)
        if worth is None:
            worth, cost = 0.0, self.cost(heat)
            for _, damage, more in self._ranked(arc, hexes, number):
                hotter = self.cost(heat + more)
                if damage > hotter - cost:
                    worth, cost, heat = worth + damage - hotter + cost, hotter, heat + more
            self._volleys[key] = worth
        return worth

    def _ranked(self, arc: int, hexes: int, number: int) -> list[tuple[float, float, int]]:
        """Each weapon's best shot: heat for each point, damage and heat, the most economical first."""
        shots = self._shots.get((arc, hexes, number))
        if shots is None:
            shots = []
            for piece, modes in self._in_range(hexes):
                if arc in piece.arcs:
                    damage, heat = max(
                        [(hit * ODDS[number + modifier], heat) for hit, modifier, heat in modes]
                    )
                    if damage:
                        shots.append((heat / damage, damage, heat))
            shots.sort()
            self._shots[arc, hexes, number] = shots
        return shots

    def _in_range(self, hexes: int) -> list[tuple[Piece, list[tuple[float, int, int]]]]:
        return [(piece, modes) for piece in self.pieces if (modes := _at_range(self.tables, piece)[hexes])]


class _ByRange(dict[int, list[tuple[float, int, int]]]):
    """A weapon's damage, modifier and heat in each mode that reaches that far."""

    def __init__(self, tables: Tables, piece: Piece) -> None:
        self.tables, self.piece = tables, piece

    def __missing__(self, hexes: int) -> list[tuple[float, int, int]]:
        found = self[hexes] = [
            (on_a_hit(self.tables, mode, mode.band(hexes) or 0, self.piece.streak), total(terms), mode.heat)
            for mode in self.piece.modes
            if (terms := range_terms(mode, hexes))
        ]
        return found


_at_range = lru_cache(maxsize=1024)(_ByRange)
_arsenal = lru_cache(maxsize=192)(Arsenal)


def arsenal_of(unit: Unit) -> Arsenal:
    guns = unit.ready_guns() if can_fire(unit) else []
    pieces = [
        Piece(arcs_of(gun.part, unit.training), "streak" in gun.part.traits, modes)
        for gun in (lying_guns(unit, guns, _raw_damage(guns)) if unit.prone else guns)
        if "torpedo" not in gun.part.traits and (modes := tuple([m for m in gun.modes if unit.loaded(m)]))
    ]
    explosive = any(left and unit.machine.parts[number].blast for number, left in unit.shots.items())
    return _arsenal(unit.tables, tuple(pieces), explosive, "myomer" in unit.condition.working, unit.training)


def _raw_damage(guns: Iterable[Gun]) -> dict[int, float]:
    return {
        gun.number: max((mode.damage[0] * (mode.rack or 1) for mode in gun.modes), default=0) for gun in guns
    }


def lying_guns(unit: Unit, guns: list[Gun], worth: dict[int, float]) -> list[Gun]:
    """Those that a prone 'Mech does best to fire: one arm's, and one more."""
    if unit.condition.steady:
        return guns
    props = unit.machine.arms or unit.machine.legs[:2]
    arms = [[gun for gun in guns if gun.part.location == prop] for prop in props]
    others = sorted(
        (gun for gun in guns if gun.part.location not in props), key=lambda gun: -worth[gun.number]
    )
    return max(arms, key=lambda arm: sum(worth[gun.number] for gun in arm)) + others[:1]


def firepower(arsenal: Arsenal, unit: Unit) -> float:
    """Damage a turn at middling odds, over the usual ranges, with something for its weight."""
    heat = 1 - unit.condition.cooling
    return sum(arsenal.volley(FRONT, hexes, 6, heat) for hexes in (2, 5, 9)) / 3 + unit.machine.tons / 40


def toughness(unit: Unit) -> float:
    """About how much more damage it will take to stop."""
    whole = sum(unit.armor.values()) + sum(unit.structure.values())
    core = unit.armor[CT] + unit.structure[CT]
    return 1 + 0.3 * whole + 2 * core + unit.armor[HD]


def soft_back(unit: Unit) -> float:
    """How much more a hit on its rear is worth than one on its front. Training has no structure to spare."""
    inside = len(unit.rear_armor) + (not unit.training) * sum([unit.structure[at] for at in unit.rear_armor])
    front = inside + sum([unit.armor[at] for at in unit.rear_armor])
    return min(SOFTEST_BACK, max(0, front / (inside + sum(unit.rear_armor.values())) - 0.75))


def fall_cost(unit: Unit, modifier: int = 0) -> float:
    """What a piloting roll is expected to cost it."""
    return 0 if unit.prone else (1 - ODDS[piloting_number(unit, modifier)]) * (fall_damage(unit) + LYING_DOWN)


def swing_worth(unit: Unit, target: Unit, swing: Swing, modifier: int) -> float:
    """A kick may fell either 'Mech, and all of it lands on one leg; a punch may find the head."""
    chance = ODDS[swing.number + modifier]
    if swing.name == KICK:
        return chance * (1.2 * swing.damage + fall_cost(target)) - (1 - chance) * fall_cost(unit)
    return chance * (1.2 * swing.damage if swing.damage else fall_cost(target))
