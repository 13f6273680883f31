"""The bot that plays to win: it masses, scouts, attacks at good odds, and withdraws when beaten."""

from collections.abc import Callable
from math import ceil, inf
from random import Random
from typing import Any

from mechforge.engine.dice import ODDS
from mechforge.engine.match import Decision
from mechforge.games.acs.bot import aerospace, ground, organising
from mechforge.games.acs.bot.estimates import Estimate, firepower, strength
from mechforge.games.acs.rules.aerospace import Drop, FireFromOrbit, Land, Sortie
from mechforge.games.acs.rules.army import MEDIUM
from mechforge.games.acs.rules.battle import total
from mechforge.games.acs.rules.combat import Engage, Tactics, percent_through
from mechforge.games.acs.rules.deployment import (
    AttackOfOpportunity,
    Deploy,
    Embark,
    HoldBack,
    PlaceFirst,
    Station,
)
from mechforge.games.acs.rules.force import DROPSHIPS, GROUND
from mechforge.games.acs.rules.forming import Adjust, FormUp
from mechforge.games.acs.rules.forts import NuclearStrike, protection_of
from mechforge.games.acs.rules.geography import CENTRAL, on_ground
from mechforge.games.acs.rules.hiding import Conceal
from mechforge.games.acs.rules.morale import FallBack
from mechforge.games.acs.rules.movement import Ambush, Evade, March, Move
from mechforge.games.acs.rules.scouting import GiveAway, Scout
from mechforge.games.acs.rules.turn import NextMover
from mechforge.games.acs.rules.withdrawal import RearGuard

LEAST_STANCE_CHANCE = 0.4
"""Failed tactics cost what they would have gained, so with a lower chance than this a stance never pays."""
SAFE_ROUNDS = 20
"""A Formation whose Armor would last more rounds than this cares less and less about the damage it takes."""
FIRST_FOE_PERCENT = 50
"""The share of a Formation's fire that must go to its first foe."""
ODDS_TO_HOLD_BACK = 0.6


def engage(decision: Engage) -> Tactics:
    """The range and stance with the best expected damage dealt, less damage taken.

    Both are counted as shares of what they would be at medium range with no modifiers.
    """
    formation = decision.formation
    walls = protection_of(decision.world, formation)
    foes = [
        enemy.figures for enemy in decision.view.enemy if enemy.number in formation.foes and enemy.figures
    ]
    enemy_fire = sum([firepower(foe.fire, foe.artillery) for foe in foes])
    caution = min(1.0, enemy_fire * SAFE_ROUNDS / formation.armor)
    fire = [points + formation.artillery for points in formation.fire]
    usual_dealt = max(1, fire[MEDIUM]) * max(1, percent_through(0, walls.attack))
    usual_taken = max(1, percent_through(0, walls.ground))
    base_target = total(decision.terms)
    easiest_target = base_target + min(decision.range_tn.values())

    best = Tactics()
    best_worth = -inf
    for stance in decision.stances:
        if stance and ODDS[easiest_target + abs(stance)] < LEAST_STANCE_CHANCE:
            continue
        tactics = Tactics(MEDIUM, stance, decision.maneuver)
        success = decision.result(tactics, True)
        failure = decision.result(tactics, False)
        failure_worth = fire[failure.range] * percent_through(failure.inflicted, walls.attack) / usual_dealt
        failure_worth -= caution * percent_through(failure.received, walls.ground) / usual_taken
        worth_of_fire = percent_through(success.inflicted, walls.attack) / usual_dealt
        risk = caution * percent_through(success.received, walls.ground) / usual_taken
        for band, range_modifier in decision.range_tn.items():
            success_worth = fire[band] * worth_of_fire - risk
            chance = ODDS[base_target + range_modifier + abs(stance)]
            worth = failure_worth + chance * (success_worth - failure_worth)
            if worth > best_worth:
                best = Tactics(band, stance, decision.maneuver)
                best_worth = worth
    if len(formation.foes) > 1:
        return best._replace(split=_split(decision))
    return best


def _split(decision: Engage) -> tuple[tuple[int, int], ...]:
    """The percentage of a Formation's fire for each foe after the first.

    The half that is free goes to the foes that are most dangerous for their Armor, enough to destroy each.
    """
    formation = decision.formation
    foes = {
        enemy.number: enemy.figures
        for enemy in decision.view.enemy
        if enemy.number in formation.foes and enemy.figures
    }
    first = formation.foes[0]
    fire = max(1, firepower(formation.fire, formation.artillery))

    def danger(number: int) -> float:
        foe = foes[number]
        value = firepower(foe.fire, foe.artillery) / foe.armor
        # It leans toward finishing the foe that is getting half of the fire anyway.
        return value * 1.2 if number == first else value

    shares = []
    free = 100 - FIRST_FOE_PERCENT
    for number in sorted(formation.foes, key=danger, reverse=True):
        needed = ceil(100 * foes[number].armor / fire)
        if number == first:
            needed -= FIRST_FOE_PERCENT
        share = max(0, min(free, needed))
        free -= share
        if share and number != first:
            shares.append((number, share))
    return tuple(shares)


def next_mover(decision: NextMover) -> int:
    """The Formation to move next.

    DropShips in space go first, and then the troops from the strongest. Artillery and aircraft go last,
    so that they can follow the troops into their fights.
    """

    def urgency(number: int) -> tuple[bool, bool, float]:
        formation = decision.army[number]
        is_transport_in_space = formation.arm == DROPSHIPS and not on_ground(formation.at)
        is_line_troops = formation.arm == GROUND and not formation.is_artillery
        return is_transport_in_space, is_line_troops, strength(formation)

    return max(decision.options, key=urgency)


def embark(decision: Embark) -> int:
    """The carrier for a Formation: the DropShips that would have the most Armor for each passenger."""
    army = decision.army

    def safety(number: int) -> tuple[bool, float]:
        ships = army[number]
        return ships.arm == DROPSHIPS, ships.armor / (1 + len(army.aboard(ships)))

    return max(decision.options, key=safety)


def hold_back(decision: HoldBack) -> bool:
    """Whether to hold a Formation back for an attack of opportunity. Fast ones are, unless outmatched."""
    is_fast = decision.formation.speed >= organising.MOBILE
    return is_fast and Estimate(decision.view).balance > ODDS_TO_HOLD_BACK


def attack_of_opportunity(decision: AttackOfOpportunity) -> int:
    """The enemy that a Formation that was held back attacks: the one against which it has the best odds."""
    estimate = Estimate(decision.view)
    own = strength(decision.formation)
    targets = [enemy for enemy in decision.view.enemy if enemy.number in decision.options]
    best = max(targets, key=lambda enemy: (own + estimate.already_on(enemy)) / estimate.enemy(enemy))
    return best.number


def give_away(decision: GiveAway) -> int:
    """The hidden Formation that the enemy's scouts find: the strongest, which has the least to fear."""
    return max(decision.options, key=lambda number: strength(decision.army[number]))


def place_first(_decision: PlaceFirst) -> bool:
    """Whether to deploy first. It never does, so as to see where the enemy is."""
    return False


def fall_back(decision: FallBack) -> str:
    """Where a Formation falls back to: in space toward the planet, or else to friends or the edge."""
    if not on_ground(decision.formation.at):
        routes = decision.world.geography.routes(CENTRAL)
        return min(decision.options, key=lambda at: routes[at][0])
    friends = {each.at for each in decision.army.formations if each.fights_on_ground}
    return max(decision.options, key=lambda at: (at in friends, at in decision.world.geography.edge))


_ANSWERS: dict[type, Callable[[Any], Any]] = {
    FormUp: organising.form_up,
    Adjust: organising.adjust,
    Deploy: organising.deploy,
    Conceal: organising.conceal,
    Scout: organising.scout,
    GiveAway: give_away,
    PlaceFirst: place_first,
    Embark: embark,
    HoldBack: hold_back,
    AttackOfOpportunity: attack_of_opportunity,
    NextMover: next_mover,
    Engage: engage,
    FallBack: fall_back,
    Evade: ground.evade,
    Ambush: ground.ambush,
    RearGuard: ground.rear_guard,
    Station: aerospace.station,
    Land: aerospace.land,
    Drop: aerospace.drop,
    Sortie: aerospace.sortie,
    FireFromOrbit: aerospace.fire_from_orbit,
    NuclearStrike: aerospace.nuclear_strike,
}


class TacticalBot:
    """A bot that uses no chance of its own. It remembers only where it has looked for hidden enemies."""

    def __init__(self, chance: Random) -> None:
        self._searched: dict[str, int] = {}

    def decide(self, decision: Decision[Any]) -> Any:
        if isinstance(decision, March):
            return self._march(decision)
        return _ANSWERS[type(decision)](decision)

    def _march(self, decision: March) -> Move:
        if decision.formation.arm == GROUND:
            return ground.GroundMove(decision, self._searched).choose()
        return aerospace.move_in_space(decision)
