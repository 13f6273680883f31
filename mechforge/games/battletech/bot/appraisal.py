"""What shots, heat, falls and physical attacks are worth to the bot, all in points of damage."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mechforge.core.location import CT, HD, LEGS
from mechforge.engine.dice import ODDS
from mechforge.games.battletech.rules.arcs import arcs_of
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.heat import explosive_bins, inferno_bins, inferno_number
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.options import KICK
from mechforge.games.battletech.rules.physical_attacks import AttackRoll
from mechforge.games.battletech.rules.piloting import fall_damage, piloting_number
from mechforge.games.battletech.rules.tables import FRONT, MOST_HEAT, Tables
from mechforge.games.battletech.rules.to_hit import range_terms, total
from mechforge.games.battletech.rules.unit import MYOMER_HEAT, Unit
from mechforge.games.battletech.rules.weapon_attacks import can_fire, propping_limbs
from mechforge.games.battletech.rules.weapon_hits import INFERNO_HEAT, PLASMA_DICE

# What it costs to end a turn hot.
HEAT_POINT_COST = 0.15
LOST_MP_COST = 1.0
TO_HIT_SHARE = 0.08  # Each +1 to hit costs this share of the 'Mech's firepower, and half a point more.
SHUTDOWN_COST = 40
EASY_TARGET_COST = 30
EXPLOSION_COST = 200
FORBIDDEN = 1000.0  # The cost of any heat at all in Training, where overheating is illegal.

LYING_DOWN = 9
"""The cost of being prone, on top of the damage of the fall."""
STAYING_DOWN = 25
"""The same for a 'Mech on one leg, which will probably not get up again."""
STUMBLING = 1.5
"""A piloting roll along the way counts for this many rolls, since a fall also cuts the move short."""
SKIDDING = 2.5
"""A roll against a skid counts for this many, since the slide also does damage and leaves it easy to hit."""
TURNS_JAMMED = 4
SOFTEST_BACK = 3
"""The most that `rear_weakness` can be."""
TYPICAL_NUMBER = 6
"""A middling target number before range, for judging a 'Mech's weapons when it has no target yet."""
TYPICAL_RANGES = (2, 5, 9, 13)
LEAST_POWER = 3
"""Added to a 'Mech's firepower where that scales a preference, so that an unarmed one has preferences too."""
CONCENTRATED_DAMAGE = 1.2
"""The worth of a point of physical damage. A kick lands all on one leg, and a punch may find the head."""
AVERAGE_DIE = 3.5


@lru_cache(maxsize=4096)
def damage_on_a_hit(tables: Tables, mode: Mode, band: int, streak: bool) -> float:
    """The average damage of a hit in that range band. A point of heat on the target counts as a point."""
    missiles: float = mode.rack or 1
    if mode.rack and not streak:
        bonus = mode.cluster[band] + mode.guidance
        missiles = sum(
            (ODDS[roll] - ODDS[roll + 1]) * tables.missiles(mode.rack, roll + bonus) for roll in range(2, 13)
        )
    if mode.effect == "inferno":
        return missiles * INFERNO_HEAT
    return missiles * mode.damage[band] + AVERAGE_DIE * PLASMA_DICE.get(mode.effect, 0)


def shot_worth(tables: Tables, mode: Mode, band: int, streak: bool, number: int) -> float:
    """A shot's expected damage at that target number, less the fire that a jam would lose."""
    jam = (1 - ODDS[mode.jam + 1]) * TURNS_JAMMED / 2 if mode.jam else 0
    return damage_on_a_hit(tables, mode, band, streak) * (ODDS[number] - jam)


class PlannedWeapon(NamedTuple):
    """A weapon, reduced to what matters in planning: its arcs and the modes that it has ammunition for."""

    arcs: tuple[int, ...]
    streak: bool
    modes: tuple[Mode, ...]


class HeatRisks(NamedTuple):
    """What a 'Mech stands to lose by running hot."""

    shutdown_cost: int
    explosive: bool  # It has ammunition that can explode.
    infernos: bool


def heat_risks(unit: Unit) -> HeatRisks:
    """A 'Mech's risks. Shutting down costs more where that makes it an easy target."""
    is_easy_target = unit.edition.weapons.immobile_modifier < 0
    shutdown_cost = SHUTDOWN_COST + (EASY_TARGET_COST if is_easy_target else 0)
    return HeatRisks(shutdown_cost, explosive=bool(explosive_bins(unit)), infernos=bool(inferno_bins(unit)))


class Arsenal:
    """What a set of weapons can do, and what heat costs the 'Mech that carries them.

    It remembers its answers, and is shared by every 'Mech with the same weapons. `reach` is its longest
    range, and `power` its damage at short range if everything hits.
    """

    def __init__(
        self,
        tables: Tables,
        weapons: tuple[PlannedWeapon, ...],
        risks: HeatRisks,
        myomer: bool,
        training: bool,
    ) -> None:
        self.tables = tables
        self.weapons = weapons
        self.reach = max((mode.ranges[2] for weapon in weapons for mode in weapon.modes), default=0)
        self.power = sum(
            max(damage_on_a_hit(tables, mode, 0, weapon.streak) for mode in weapon.modes)
            for weapon in weapons
        )
        heat_levels = range(MOST_HEAT + 1)
        if training:
            self.costs = [FORBIDDEN if heat else 0.0 for heat in heat_levels]
        else:
            self.costs = [self._cost(heat, risks, myomer) for heat in heat_levels]
        self._shots: dict[tuple[int, int, int], list[tuple[float, float, int]]] = {}
        self._volleys: dict[tuple[int, int], Volleys] = {}
        self._by_range: dict[int, list[float]] = {}

    def _cost(self, heat: int, risks: HeatRisks, myomer: bool) -> float:
        """Work out the cost of one level of heat. Heat that makes triple-strength myomer work is a gain."""
        effects = self.tables.heat[heat]
        cost_per_modifier = 0.5 + TO_HIT_SHARE * self.power
        cost = HEAT_POINT_COST * heat + LOST_MP_COST * effects.move + cost_per_modifier * effects.fire
        risk = risks.shutdown_cost * (1 - ODDS[effects.shutdown])
        if risks.explosive:
            risk += EXPLOSION_COST * (1 - ODDS[effects.ammo])
        if risks.infernos:
            risk += EXPLOSION_COST * (1 - ODDS[inferno_number(self.tables, heat)])
        cost += risk
        if myomer and heat >= MYOMER_HEAT:
            cost -= 3 + TO_HIT_SHARE * self.power  # Enough to outweigh the +1 to hit at that heat.
        return cost

    def cost(self, heat: int) -> float:
        """The cost of ending a turn at that heat."""
        if heat < 0:
            return self.costs[0]
        return self.costs[heat if heat < MOST_HEAT else MOST_HEAT]

    def volley(self, arc: int, hexes: int, number: int, heat: int) -> float:
        """What the best volley at a target in that arc and at that distance gains over holding fire.

        `number` is the target number before range, and `heat` is where holding fire would end the turn.
        """
        if hexes > self.reach:
            return 0.0
        return (self._volleys.get((arc, heat)) or self.volleys(arc, heat))[number][hexes]

    def volleys(self, arc: int, heat: int) -> "Volleys":
        """The table of each `volley` in that arc and from that heat."""
        if (arc, heat) not in self._volleys:
            self._volleys[arc, heat] = Volleys(self, arc, heat)
        return self._volleys[arc, heat]

    def by_range(self, heat: int) -> list[float]:
        """The worth of a typical volley from that heat, at each distance from 0 to just past the `reach`."""
        if heat not in self._by_range:
            volleys = [self.volley(FRONT, hexes, TYPICAL_NUMBER, heat) for hexes in range(1, self.reach + 2)]
            self._by_range[heat] = [0.0, *volleys]
        return self._by_range[heat]

    def ranked_shots(self, arc: int, hexes: int, number: int) -> list[tuple[float, float, int]]:
        """Each weapon's best shot, as heat per damage, expected damage and heat, lowest ratio first."""
        shots = self._shots.get((arc, hexes, number))
        if shots is None:
            shots = []
            for weapon in self.weapons:
                if arc not in weapon.arcs:
                    continue
                modes = _modes_by_range(self.tables, weapon)[hexes]
                if not modes:
                    continue
                damage, heat = max([(hit * ODDS[number + modifier], heat) for hit, modifier, heat in modes])
                if damage:
                    shots.append((heat / damage, damage, heat))
            shots.sort()
            self._shots[arc, hexes, number] = shots
        return shots


class Volleys(dict[int, "VolleysByDistance"]):
    """An arsenal's best volleys in one arc and from one heat, by the target number before range."""

    __slots__ = ("arc", "arsenal", "heat")

    def __init__(self, arsenal: Arsenal, arc: int, heat: int) -> None:
        self.arsenal = arsenal
        self.arc = arc
        self.heat = heat

    def __missing__(self, number: int) -> "VolleysByDistance":
        by_distance = self[number] = VolleysByDistance(self, number)
        return by_distance


class VolleysByDistance(dict[int, float]):
    """The worth of the best of those `volleys` at one target number, by distance.

    Weapons join in, the most economical first, if their damage pays for their heat.
    """

    __slots__ = ("number", "volleys")

    def __init__(self, volleys: Volleys, number: int) -> None:
        self.volleys = volleys
        self.number = number

    def __missing__(self, hexes: int) -> float:
        arsenal = self.volleys.arsenal
        worth = 0.0
        if hexes <= arsenal.reach:
            heat = self.volleys.heat
            cost = arsenal.cost(heat)
            for _, damage, shot_heat in arsenal.ranked_shots(self.volleys.arc, hexes, self.number):
                cost_with_shot = arsenal.cost(heat + shot_heat)
                if damage > cost_with_shot - cost:
                    worth += damage - cost_with_shot + cost
                    cost = cost_with_shot
                    heat += shot_heat
        self[hexes] = worth
        return worth


class _ByRange(dict[int, list[tuple[float, int, int]]]):
    """For each distance, a weapon's damage on a hit, to-hit modifier and heat in each mode that reaches."""

    def __init__(self, tables: Tables, weapon: PlannedWeapon) -> None:
        self.tables = tables
        self.weapon = weapon

    def __missing__(self, hexes: int) -> list[tuple[float, int, int]]:
        modes = []
        for mode in self.weapon.modes:
            if terms := range_terms(mode, hexes):
                damage = damage_on_a_hit(self.tables, mode, mode.band(hexes) or 0, self.weapon.streak)
                modes.append((damage, total(terms), mode.heat))
        self[hexes] = modes
        return modes


_modes_by_range = lru_cache(maxsize=1024)(_ByRange)
_arsenal = lru_cache(maxsize=192)(Arsenal)


def arsenal_of(unit: Unit) -> Arsenal:
    """The arsenal of the weapons that a 'Mech can fire now. Torpedoes are left out of its plans."""
    ready = unit.ready_weapons() if can_fire(unit) else []
    if unit.prone:
        ready = prone_weapons(unit, ready, _raw_damage(ready))
    weapons = []
    for weapon in ready:
        traits = weapon.part.traits
        modes = tuple([mode for mode in weapon.modes if unit.loaded(mode)])
        if modes and "torpedo" not in traits:
            weapons.append(PlannedWeapon(arcs_of(weapon.part, unit.training), "streak" in traits, modes))
    myomer = "myomer" in unit.condition.working
    return _arsenal(unit.tables, tuple(weapons), heat_risks(unit), myomer, unit.training)


def _raw_damage(weapons: Iterable[Weapon]) -> dict[int, float]:
    """The most damage that each weapon can do at short range, by its number."""
    return {
        weapon.number: max((mode.damage[0] * (mode.rack or 1) for mode in weapon.modes), default=0)
        for weapon in weapons
    }


def prone_weapons(unit: Unit, weapons: list[Weapon], worth: dict[int, float]) -> list[Weapon]:
    """The weapons that a prone 'Mech does best to fire: those of its better arm, and what else it may."""
    if unit.condition.fires_freely_prone:
        return weapons
    arms = propping_limbs(unit)
    by_arm = [[weapon for weapon in weapons if weapon.part.location == arm] for arm in arms]
    better_arm = max(by_arm, key=lambda in_arm: sum(worth[weapon.number] for weapon in in_arm))
    others = [weapon for weapon in weapons if weapon.part.location not in arms]
    if unit.edition.weapons.prone_fires_whole_torso:
        return better_arm + [weapon for weapon in others if weapon.part.location not in LEGS]
    others.sort(key=lambda weapon: -worth[weapon.number])
    return better_arm + others[:1]


def heat_after_walking(unit: Unit) -> int:
    """Where a cool 'Mech's heat would end a turn of walking. Below 0, it is heat to spare for weapons."""
    return 1 - unit.condition.cooling


def firepower(arsenal: Arsenal, unit: Unit) -> float:
    """A 'Mech's damage in a typical turn, with a point for each 40 tons for its physical attacks."""
    heat = heat_after_walking(unit)
    damage = sum(arsenal.volley(FRONT, hexes, TYPICAL_NUMBER, heat) for hexes in TYPICAL_RANGES)
    return damage / len(TYPICAL_RANGES) + unit.machine.tons / 40


def toughness(unit: Unit) -> float:
    """About how much more damage it will take to destroy a 'Mech. Its center torso and head count most."""
    whole = sum(unit.armor.values()) + sum(unit.structure.values())
    center_torso = unit.armor[CT] + unit.structure[CT]
    return 1 + 0.3 * whole + 2 * center_torso + unit.armor[HD]


def rear_weakness(unit: Unit) -> float:
    """How much more a hit on a 'Mech's rear is worth than one on its front, as a share of the damage.

    It compares the damage that the three torsos can take from each side. Training has no structure.
    """
    torsos = unit.rear_armor.keys()
    inside = len(torsos)
    if not unit.training:
        inside += sum([unit.structure[torso] for torso in torsos])
    front = inside + sum([unit.armor[torso] for torso in torsos])
    rear = inside + sum(unit.rear_armor.values())
    # A rear that is as strong as the front is still worth a quarter more.
    return min(SOFTEST_BACK, max(0, front / rear - 0.75))


def fall_cost(unit: Unit, modifier: int = 0) -> float:
    """The expected cost to a 'Mech of a piloting roll with that modifier."""
    if unit.prone:
        return 0
    chance_of_falling = 1 - ODDS[piloting_number(unit, modifier)]
    lying_down = STAYING_DOWN if unit.condition.hobbled else LYING_DOWN
    return chance_of_falling * (fall_damage(unit) + lying_down)


def attack_roll_worth(unit: Unit, target: Unit, attack_roll: AttackRoll, modifier: int) -> float:
    """The expected worth of one roll of a physical attack.

    A kick may make either 'Mech fall. A push is worth only the fall that it may cause.
    """
    chance = ODDS[attack_roll.number + modifier]
    damage = CONCENTRATED_DAMAGE * attack_roll.damage
    if attack_roll.name == KICK:
        return chance * (damage + fall_cost(target)) - (1 - chance) * fall_cost(unit)
    return chance * (damage or fall_cost(target))
