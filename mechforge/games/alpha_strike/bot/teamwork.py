"""What a place is worth to a unit whose fire depends on its friends: indirect fire, C3 and artillery."""

from math import dist
from typing import NamedTuple

from mechforge.engine.dice import ODDS
from mechforge.engine.tabletop import Point
from mechforge.games.alpha_strike.bot.appraisal import Appraisal
from mechforge.games.alpha_strike.bot.enemy_view import EnemyView, attack_at
from mechforge.games.alpha_strike.bot.goals import Goal
from mechforge.games.alpha_strike.bot.matchups import AT_LONG, AT_MEDIUM, AT_SHORT, Matchups
from mechforge.games.alpha_strike.bot.worth import average_points, hit_worth
from mechforge.games.alpha_strike.rules.battle import gap
from mechforge.games.alpha_strike.rules.electronics import in_a_field, is_linked, nearer_member
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.spotting import spotter_modifiers
from mechforge.games.alpha_strike.rules.terrain import BASE, Spot
from mechforge.games.alpha_strike.rules.to_hit import LONG, LONG_BRACKET, MEDIUM_BRACKET, terrain_modifier
from mechforge.games.alpha_strike.rules.unit import Mode, Unit

NETWORK_FIRE = 0.7
"""The share of a network's fire that is expected to fall on the enemy which a member closes with."""
STILL_SPOTTED = 0.7
"""The chance that a spotter still sees an enemy, when either of the two has yet to move."""
ONE_HARDER = 0.14
"""About how much less often an attack hits when it is +1."""
WORTH_HIDING = 1.5
"""A unit hides once damage to it is worth this many times as much as damage to its average friend."""
MOST_SPOTTERS = 4
"""How many of the friends nearest to an enemy are tried as its spotter."""
MARGIN = 6
"""The inches by which artillery keeps inside its own range, or else outside the enemy's."""
GUN_PULL = 0.1
"""What each inch nearer to that range is worth, from either side."""
MOST_STALLED_TURNS = 2
"""Artillery stops standing off once the game has stalled for this many turns."""


class Spotting(NamedTuple):
    """What an enemy's best spotter adds to indirect fire, and the `chance` that it will be able to spot.

    `cost` is what its own attack loses by spotting.
    """

    modifier: int
    chance: float
    cost: float


def appraisal_of(unit: Unit, matchups: Matchups, caution: float) -> Appraisal:
    """The appraisal that suits a unit. Most need only the plain one, which is quicker."""
    specials = unit.specials
    if specials.artillery or "IF" in specials.codes or unit.number in matchups.battle.networks:
        return TeamAppraisal(unit, matchups, caution)
    return Appraisal(unit, matchups, caution)


class TeamAppraisal(Appraisal):
    """An appraisal that also counts fire through a spotter, shared ranges and artillery."""

    def __init__(self, unit: Unit, matchups: Matchups, caution: float) -> None:
        self.battle = matchups.battle
        super().__init__(unit, matchups, caution)
        (indirect,) = unit.after_hits((unit.specials.weapons.value("IF", LONG_BRACKET),))
        self.indirect_points = average_points(indirect)
        is_mostly_missiles = self.indirect_points >= max(1, unit.damage[MEDIUM_BRACKET].points / 2)
        self.likes_to_hide = is_mostly_missiles and _is_the_prize(unit, matchups)
        self._spotting: dict[Unit, Spotting | None] = {}
        self._help_to_network = _help_to_network(unit, self.enemies, matchups)
        self._shelling = {mode: self._shelling_worth(mode) for mode in self.modifiers}

    def _view_enemies(self) -> list[EnemyView]:
        """The enemies, each with the target numbers that the unit's network gives it now."""
        enemies = super()._view_enemies()
        for enemy in enemies:
            if nearer := nearer_member(self.battle, self.unit, enemy.unit, LONG_BRACKET):
                _, bracket = nearer
                physical, *by_range = enemy.needed
                enemy.needed = (physical, *(min(needed, by_range[bracket]) for needed in by_range))
        return enemies

    def estimate(self, at: Point, mode: Mode, cover: int = 0) -> float:
        """A quick worth for a place, or the true one where the unit might hide and fire indirectly."""
        if self.likes_to_hide and self.unit.entered and (cover or mode == "standstill"):
            worth, _ = self.true_worth(self.terrain.spot(at), mode, float("-inf"))
            return worth
        return super().estimate(at, mode, cover) + self._besides_its_attack(at, mode)

    def true_worth(self, spot: Spot, mode: Mode, to_beat: float) -> tuple[float, EnemyView | None]:
        besides = self._besides_its_attack(spot.at, mode)
        worth, target = super().true_worth(spot, mode, to_beat - besides)
        return worth + besides, target

    def _besides_its_attack(self, at: Point, mode: Mode) -> float:
        """The worth of the unit's artillery, and of the best range that it would give its network."""
        best = 0.0
        for enemy, gains in self._help_to_network:
            attack = attack_at(dist(at, enemy.at) - enemy.nearer_by)
            if attack and gains[attack] > best:
                best = gains[attack]
        return best + self._shelling[mode]

    def _shelling_worth(self, mode: Mode) -> float:
        """The expected worth of the unit's artillery after a move, against an enemy of average worth."""
        unit = self.unit
        if not unit.specials.artillery or mode == "sprint" or not self.enemies:
            return 0.0
        figures = self.matchups.figures
        per_point = sum(figures[enemy.unit].worth_per_point for enemy in self.enemies) / len(self.enemies)
        own_modifier, _ = self.modifiers[mode]
        worth = 0.0
        for code in unit.specials.artillery:
            piece = self.battle.tables.artillery[code]
            (damage,) = unit.after_hits((piece.damage,))
            worth += ODDS[unit.skill + piece.modifier + own_modifier] * average_points(damage) * per_point
        return worth

    def _attack_without_sight(self, spot: Spot, mode: Mode) -> tuple[float, EnemyView | None]:
        """The worth of the unit's best indirect fire from a place, and its target."""
        best = 0.0
        target = None
        if not self.likes_to_hide:
            return best, target
        own_modifier, _ = self.modifiers[mode]
        for enemy in self.enemies:
            attack = attack_at(dist(spot.at, enemy.at) - enemy.nearer_by)
            if not attack or not sight(self.terrain, spot, enemy.unit.spot).blocked:
                continue
            if spotting := self._spotting_of(enemy.unit):
                # A network does not help indirect fire, so this is the unit's own target number.
                own_numbers, _ = self.matchups.of(self.unit, enemy.unit)
                needed = own_numbers[attack] + enemy.evasion + own_modifier + spotting.modifier
                _, left, per_point = self.matchups.figures[enemy.unit]
                on_a_hit = per_point * hit_worth(self.indirect_points, left)
                worth = spotting.chance * (ODDS[needed] * on_a_hit - spotting.cost) - self.heat_cost
                if worth > best:
                    best = worth
                    target = enemy
        return best, target

    def _spotting_of(self, enemy: Unit) -> Spotting | None:
        if enemy not in self._spotting:
            self._spotting[enemy] = _likely_spotting(self.matchups, self.unit, enemy)
        return self._spotting[enemy]


def _is_the_prize(unit: Unit, matchups: Matchups) -> bool:
    """Whether damage to a unit costs its side far more than damage to the others.

    Hiding only turns the enemy's fire on the unit's friends, so it pays for no other unit.
    """
    figures = matchups.figures
    others = [
        figures[each].worth_per_point for each in figures if each.side == unit.side and each is not unit
    ]
    return bool(others) and figures[unit].worth_per_point >= WORTH_HIDING * sum(others) / len(others)


def _likely_spotting(matchups: Matchups, unit: Unit, enemy: Unit) -> Spotting | None:
    """How the nearest friend that sees an enemy would spot it, if any does. An armed one attacks too."""
    battle = matchups.battle
    friends = [friend for friend in battle.on_table(unit.side) if friend is not unit and friend.can_act]
    friends.sort(key=lambda friend: dist(friend.spot.at, enemy.spot.at))
    for friend in friends[:MOST_SPOTTERS]:
        attack = attack_at(gap(friend.spot.at, enemy.spot.at))
        if not attack:
            break
        view = sight(battle.terrain, friend.spot, enemy.spot)
        if not view.blocked:
            _, hit_worths = matchups.of(friend, enemy)
            own_hit = hit_worths[attack]
            modifiers = spotter_modifiers(friend, keeps_attack=own_hit > 0)
            chance = 1.0 if friend.mode and enemy.mode else STILL_SPOTTED
            return Spotting(
                sum(modifiers.values()) + terrain_modifier(view, enemy.spot), chance, ONE_HARDER * own_hit
            )
    return None


def _help_to_network(
    unit: Unit, enemies: list[EnemyView], matchups: Matchups
) -> list[tuple[EnemyView, dict[int, float]]]:
    """For each enemy, what the rest of a unit's network gains if the unit is at each range from it."""
    battle = matchups.battle
    network = battle.networks.get(unit.number)
    if not network:
        return []
    others = [member for member in network.members if member is not unit and not member.gone]
    linked = [member for member in others if member.can_act and is_linked(battle, network, member)]
    helps = []
    for enemy in enemies:
        ranges = {member: attack_at(dist(member.spot.at, enemy.at) - enemy.nearer_by) for member in linked}
        shared_already = min(filter(None, ranges.values()), default=AT_SHORT)
        gains = dict.fromkeys((AT_SHORT, AT_MEDIUM, AT_LONG), 0.0)
        for member, its_attack in ranges.items():
            if not its_attack:
                continue
            needed, worth = matchups.of(member, enemy.unit)
            defence = enemy.evasion + enemy.cover
            for attack in range(AT_SHORT, shared_already):
                better_odds = ODDS[needed[attack] + defence] - ODDS[needed[shared_already] + defence]
                gains[attack] += NETWORK_FIRE * better_odds * worth[its_attack]
        if in_a_field(battle, enemy.unit, enemy.unit.side) and not enemy.unit.stealth:
            gains[AT_SHORT] = 0.0  # So near, the unit would be jammed.
        if any(gains.values()):
            helps.append((enemy, gains))
    return helps


def standing_off_goal(appraisal: Appraisal, enemy: EnemyView, stalled_turns: int) -> Goal | None:
    """The goal of keeping well back, for a unit whose artillery is its best weapon and has a target."""
    unit = appraisal.unit
    if not unit.specials.artillery or stalled_turns >= MOST_STALLED_TURNS:
        return None
    battle = appraisal.matchups.battle
    pieces = [battle.tables.artillery[code] for code in unit.specials.artillery]
    damage = unit.after_hits(tuple(piece.damage for piece in pieces))
    if sum(map(average_points, damage)) <= unit.damage[MEDIUM_BRACKET].points:
        return None
    has_scouts = any(not friend.specials.artillery for friend in battle.sides[unit.side].active)
    if not has_scouts and sight(battle.terrain, unit.spot, enemy.unit.spot).blocked:
        return None
    inches = min(piece.range - MARGIN if piece.range else LONG + MARGIN for piece in pieces)
    return Goal(enemy.at, within=BASE + inches, pull=GUN_PULL, push=GUN_PULL)
