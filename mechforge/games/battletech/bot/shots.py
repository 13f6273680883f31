"""The ways in which one weapon might fire at one target, and what each is worth."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from mechforge.core.location import CT, HD, LEGS, Location
from mechforge.engine.dice import ODDS
from mechforge.games.battletech.bot.appraisal import Arsenal, damage_on_a_hit, shot_worth, toughness
from mechforge.games.battletech.rules.aimed_shots import (
    aimed_rolls,
    aiming_terms,
    can_be_aimed_at,
    computer_can_aim,
)
from mechforge.games.battletech.rules.arcs import Stance, bears, sides_toward
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.heat import MOST_FROM_WEAPON_HITS, heat_change, heat_to_spare
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.tables import FRONT, NEVER, REAR
from mechforge.games.battletech.rules.to_hit import Aim, target_number, total
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.unseen_targets import SPOTTING_AND_FIRING, is_spotting
from mechforge.games.battletech.rules.volley import HEAT, Shot
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_heat_targets

BEACON = 3
"""The worth of attaching a Narc beacon to a target that has none."""

# With ammunition for fewer turns than PLENTY, a shot needs a chance to hit that rises toward THRIFT.
PLENTY = 10
THRIFT = 0.3

MOST_GAIN_FROM_AIMING = 2
"""An aimed shot counts as no more than this many of the same shot unaimed, when targets are compared."""


class Option(NamedTuple):
    """One way to fire one weapon, with its worth and its heat."""

    worth: float
    heat: int
    shot: Shot


def resting_heat(battle: Battle, unit: Unit) -> int:
    """The heat at which a 'Mech ends the turn if it holds its fire. Below 0, it is heat to spare."""
    if unit.training:
        return -heat_to_spare(battle, unit)
    return unit.heat + unit.heat_overflow + heat_change(battle, unit, unit.at, unit.mode, unit.hexes)


class Quarry:
    """One target, as one 'Mech can fire at it.

    `pattern` is the shot with no weapon chosen, which may be indirect. `modifier` is what the rest of the
    turn's fire will add to its target number.
    """

    def __init__(
        self,
        decision: DeclareFire,
        unit: Unit,
        target: Unit,
        target_arsenal: Arsenal,
        pattern: Shot | None = None,
        modifier: int = 0,
    ) -> None:
        self.decision = decision
        self.unit = unit
        self.target = target
        self.target_arsenal = target_arsenal
        self.pattern = pattern or Shot(0, target=target.number)
        self.modifier = modifier
        if unit.edition.weapons.indirect_fire and is_spotting(unit, decision.declared):
            self.modifier += SPOTTING_AND_FIRING
        self.may_aim = can_be_aimed_at(target) or computer_can_aim(unit)

    def options(self, weapon: Weapon, stance: Stance | None, modifier: int = 0) -> list[Option]:
        """The ways of firing one weapon that are legal and worth anything. `modifier` is added to hit."""
        unit = self.unit
        if not bears(unit, weapon.part, self.target.at, stance):
            return []
        options = []
        for index, aim in self._aims(weapon, stance):
            mode = weapon.modes[index]
            number = target_number(mode, aim)
            if number is None or number + self.modifier + modifier >= NEVER or not unit.loaded(mode):
                continue
            option = self._option(weapon, index, aim, number + self.modifier + modifier)
            if option.worth > 0:
                options.append(option)
        return options

    def _aims(self, weapon: Weapon, stance: Stance | None) -> Iterator[tuple[int, Aim]]:
        """Each of a weapon's modes that has a way to the target, by its number, with its aim."""
        decision = self.decision
        pattern = self.pattern
        may_be_blocked = pattern.indirect or "torpedo" in weapon.part.traits or weapon.part.location in LEGS
        if not may_be_blocked:
            if direct_aim := decision.aim(self.unit, self.target):
                for index in range(len(weapon.modes)):
                    yield index, direct_aim
            return
        for index in range(len(weapon.modes)):
            shot = pattern._replace(weapon=weapon.number, mode=index)
            aim = decision.aim_of(self.unit, weapon, shot, self.target)
            if not isinstance(aim, str) and not isinstance(decision.terms(self.unit, shot, stance), str):
                yield index, aim

    def _option(self, weapon: Weapon, index: int, aim: Aim, number: int) -> Option:
        """A shot in one mode: aimed or for heat if that pays, and less the cost of its ammunition."""
        unit = self.unit
        mode = weapon.modes[index]
        traits = weapon.part.traits
        streak = "streak" in traits
        band = mode.band(aim.distance) or 0
        pattern = self.pattern
        shot = Shot(weapon.number, index, pattern.target, indirect=pattern.indirect, spotter=pattern.spotter)
        worth = shot_worth(unit.tables, mode, band, streak, number)
        if mode.effect == "beacon" and not self.target.beacons:
            worth = BEACON * ODDS[number]
        elif can_heat_targets(unit, weapon) and self._heat_worth > 1:
            shot = shot._replace(purpose=HEAT)
            worth *= self._heat_worth
        elif self.may_aim:
            location, gain = self._best_location(weapon, mode, aim, number)
            shot = shot._replace(aim=location)
            worth *= min(gain, MOST_GAIN_FROM_AIMING)
        if aim.covered and unit.edition.weapons.cover_stops_leg_hits:
            worth *= 1 - sum(_share_of_hits(self.target, FRONT, leg) for leg in LEGS)
        if (mode.ammo or "one-shot" in traits) and not streak:
            worth -= _ammunition_cost(self.decision.battle, unit, weapon, mode, band)
        return Option(worth, mode.heat, shot)

    def _best_location(
        self, weapon: Weapon, mode: Mode, aim: Aim, number: int
    ) -> tuple[Location | None, float]:
        """Where to aim, if anywhere, and what that multiplies the shot's worth by."""
        best: Location | None = None
        best_gain = 1.0
        for location, deadliness in self._deadliness.items():
            terms = aiming_terms(self.unit, weapon, mode, self.target, aim, location)
            if isinstance(terms, str):
                continue
            rolls = aimed_rolls(self.unit, location)
            lands_there = ODDS[rolls.start] - ODDS[rolls.stop]
            gain_on_a_hit = lands_there * deadliness + 1 - lands_there
            gain = gain_on_a_hit * ODDS[number + total(terms)] / ODDS[number]
            if gain > best_gain:
                best = location
                best_gain = gain
        return best, best_gain

    @cached_property
    def _deadliness(self) -> dict[Location, float]:
        """What a hit on the head or the center torso is worth, as a multiple of a hit that lands anywhere.

        Losing either ends the 'Mech, so a point there is worth the more the fewer points are left.
        """
        target = self.target
        side = sides_toward(target, self.unit.at)[0]
        armor = target.armor | target.rear_armor if side == REAR else target.armor
        vitals = [location for location in (HD, CT) if location not in target.lost]
        worths = {
            vital: toughness(target) / max(1, armor[vital] + target.structure[vital]) for vital in vitals
        }
        anywhere = 1 + sum(_share_of_hits(target, side, vital) * (worths[vital] - 1) for vital in vitals)
        return {vital: worth / anywhere for vital, worth in worths.items()}

    @cached_property
    def _heat_worth(self) -> float:
        """What each point of heat from the 'Mech's flamers would cost the target, in points of damage."""
        target = self.target
        flamers = [each for each in self.unit.ready_weapons() if can_heat_targets(self.unit, each)]
        offered = sum(flamer.modes[0].damage[0] for flamer in flamers if flamer.modes)
        added = min(offered, MOST_FROM_WEAPON_HITS)
        heat = _heat_after_firing(self.decision, target)
        return (self.target_arsenal.cost(heat + added) - self.target_arsenal.cost(heat)) / max(1, offered)


def _share_of_hits(target: Unit, side: int, location: Location) -> float:
    """The share of the hits on that side that land on one location."""
    rolls = [roll for roll, struck in enumerate(target.tables.hits[side], start=2) if struck == location]
    return sum(ODDS[roll] - ODDS[roll + 1] for roll in rolls)


def _heat_after_firing(decision: DeclareFire, enemy: Unit) -> int:
    """Where an enemy's heat will end this turn. One yet to declare is taken to stay as hot as it is."""
    heat = resting_heat(decision.battle, enemy)
    for volley in decision.declared:
        if volley.unit == enemy.number:
            weapons = enemy.condition.weapons
            return heat + sum(weapons[shot.weapon].modes[shot.mode].heat for shot in volley.shots)
    return max(heat, enemy.heat) if enemy.can_act else heat


def _ammunition_cost(battle: Battle, unit: Unit, weapon: Weapon, mode: Mode, band: int) -> float:
    """The cost of using up a shot that might be fired later at better odds.

    It grows as ammunition runs low, and halves with each turn past the third in which nobody is damaged.
    """
    weapons_sharing = sum(other.part.name == weapon.part.name for other in unit.condition.weapons.values())
    turns_left = unit.rounds(mode.ammo) / (mode.rounds * weapons_sharing) if mode.ammo else 0
    scarcity = max(0, 1 - turns_left / PLENTY)
    patience = 0.5 ** max(0, battle.turn - battle.last_damage_turn - 3)
    return damage_on_a_hit(unit.tables, mode, band, False) * THRIFT * patience * scarcity
