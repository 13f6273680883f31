"""The tactical bot: it masses, scouts, attacks at good odds, plays the dice, and withdraws when beaten."""

from collections.abc import Callable
from math import ceil
from random import Random
from typing import Any

from mechforge.engine.dice import ODDS
from mechforge.engine.match import Decision
from mechforge.games.acs.bot import ground, sky, staff
from mechforge.games.acs.bot.appraisal import Appraisal, firepower, strength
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

WORTH_A_STAKE = 0.4
"""Failed tactics cost what they would have gained, so at longer odds than these they never pay."""


def engage(decision: Engage) -> Tactics:
    """The range and stance with the best expected damage dealt for damage received."""
    formation = decision.formation
    foes = [known for e in decision.view.enemy if e.number in formation.foes and (known := e.figures)]
    walls, base = protection_of(decision.world, formation), total(decision.terms)
    # Against an enemy that can hardly hurt it, only its own damage counts.
    caution = min(1.0, sum([firepower(foe.fire, foe.artillery) for foe in foes]) * 20 / formation.armor)
    usual = max(1, formation.fire[MEDIUM] + formation.artillery) * max(1, percent_through(0, walls.attack))
    taken = max(1, percent_through(0, walls.ground))
    fire = [points + formation.artillery for points in formation.fire]
    best, choice = -1e9, Tactics()
    nearest = base + min(decision.range_tn.values())
    for stance in decision.stances:
        if stance and ODDS[nearest + abs(stance)] < WORTH_A_STAKE:
            continue
        tactics = Tactics(MEDIUM, stance, decision.maneuver)
        good, bad = decision.result(tactics, True), decision.result(tactics, False)
        failing = fire[bad.range] * percent_through(bad.inflicted, walls.attack) / usual
        failing -= caution * percent_through(bad.received, walls.ground) / taken
        dealing, risk = (
            percent_through(good.inflicted, walls.attack) / usual,
            caution * percent_through(good.received, walls.ground) / taken,
        )
        for band, range_tn in decision.range_tn.items():
            worth = failing + ODDS[base + range_tn + abs(stance)] * (fire[band] * dealing - risk - failing)
            if worth > best:
                best, choice = worth, Tactics(band, stance, decision.maneuver)
    return choice._replace(split=_split(decision)) if len(formation.foes) > 1 else choice


def _split(decision: Engage) -> tuple[tuple[int, int], ...]:
    """The free half of the fire goes to the foes most dangerous for their Armor, enough to destroy each."""
    formation = decision.formation
    foes = {e.number: e.figures for e in decision.view.enemy if e.number in formation.foes and e.figures}
    first, fire = formation.foes[0], max(1, firepower(formation.fire, formation.artillery))

    def danger(number: int) -> float:
        foe = foes[number]
        return firepower(foe.fire, foe.artillery) / foe.armor * (1.2 if number == first else 1)

    shares, free = {}, 50
    for number in sorted(formation.foes, key=danger, reverse=True):
        needed = ceil(100 * foes[number].armor / fire) - 50 * (number == first)
        shares[number] = max(0, min(free, needed))
        free -= shares[number]
    return tuple((number, share) for number, share in shares.items() if share and number != first)


def next_mover(decision: NextMover) -> int:
    """Transports first, and then the line from its strongest; guns and aircraft follow it into its fights."""
    army = decision.army

    def urgency(number: int) -> tuple[bool, bool, float]:
        each = army[number]
        return (
            each.arm == DROPSHIPS and not on_ground(each.at),
            each.arm == GROUND and not each.is_artillery,
            strength(each),
        )

    return max(decision.options, key=urgency)


def embark(decision: Embark) -> int:
    """On the DropShips that have the most Armor to spare."""
    army = decision.army

    def room(number: int) -> tuple[bool, float]:
        return army[number].arm == DROPSHIPS, army[number].armor / (1 + len(army.aboard(army[number])))

    return max(decision.options, key=room)


def hold_back(decision: HoldBack) -> bool:
    return decision.formation.speed >= staff.MOBILE and Appraisal(decision.view).balance > 0.6


def pounce(decision: AttackOfOpportunity) -> int:
    sense = Appraisal(decision.view)
    prey = [each for each in decision.view.enemy if each.number in decision.options]
    return max(
        prey, key=lambda each: (strength(decision.formation) + sense.already_on(each)) / sense.enemy(each)
    ).number


def fall_back(decision: FallBack) -> str:
    if not on_ground(decision.formation.at):
        routes = decision.world.geography.routes(CENTRAL)
        return min(decision.options, key=lambda at: routes[at][0])
    friends = {each.at for each in decision.army.formations if each.fights_on_ground}
    return max(decision.options, key=lambda at: (at in friends, at in decision.world.geography.edge))


_ANSWERS: dict[type, Callable[[Any], Any]] = {
    FormUp: staff.form_up,
    Adjust: staff.adjust,
    Deploy: staff.deploy,
    Conceal: staff.conceal,
    Scout: staff.scout,
    GiveAway: lambda decision: max(decision.options, key=lambda number: strength(decision.army[number])),
    PlaceFirst: lambda decision: False,
    Embark: embark,
    HoldBack: hold_back,
    AttackOfOpportunity: pounce,
    NextMover: next_mover,
    Engage: engage,
    FallBack: fall_back,
    Evade: ground.evade,
    Ambush: ground.ambush,
    RearGuard: ground.rear_guard,
    Station: sky.station,
    Land: sky.land,
    Drop: sky.drop,
    Sortie: sky.sortie,
    FireFromOrbit: sky.fire_from_orbit,
    NuclearStrike: sky.nuclear_strike,
}


class TacticalBot:
    """It needs no chance of its own. All that it remembers is where it has looked for hidden enemies."""

    def __init__(self, chance: Random) -> None:
        self._swept: dict[str, int] = {}

    def decide(self, decision: Decision[Any]) -> Any:
        if isinstance(decision, March):
            return self._march(decision)
        return _ANSWERS[type(decision)](decision)

    def _march(self, decision: March) -> Move:
        if decision.formation.arm == GROUND:
            return ground.Marching(decision, self._swept).choose()
        return sky.voyage(decision)
