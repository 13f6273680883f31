"""Choosing a task when that is worth more than an attack: bombardment, demolition, fire and mines."""

from collections.abc import Callable, Iterator
from functools import partial

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, facings_toward, line, neighbour, within
from mechforge.games.battleforce2.bot.firing import standard_attack
from mechforge.games.battleforce2.bot.flying import bombing_runs, strafing_runs
from mechforge.games.battleforce2.bot.valuation import (
    area_damage_worth,
    box_worth,
    figures,
    firepower,
    gain_from,
    gap_to,
    ground_enemies,
)
from mechforge.games.battleforce2.rules.air_and_artillery import artillery
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.ground import BUILDINGS, WOODS
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, MEDIUM_RANGE, sees
from mechforge.games.battleforce2.rules.special import buildings, clearing, fire
from mechforge.games.battleforce2.rules.special.task import HexShot, Task
from mechforge.games.battleforce2.rules.tasks import ChooseTask
from mechforge.games.battleforce2.rules.to_hit import CHANCE, base_number, line_of_fire
from mechforge.games.battleforce2.rules.unit import LONG, Unit
from mechforge.units.hexmap import Hex

Offers = Iterator[tuple[float, Task]]
"""Tasks that a unit might do, each with its worth. Some may be illegal."""
ODD_JOB = 0.2
"""The worth of work that hurts nobody now."""
STAYS = 0.35
"""The chance that a unit which can move is still in its hex a turn later."""
SCATTER = 1 / 12
"""The chance that a miss falls in any one of the twelve hexes to which it can scatter."""


def choose_task(decision: ChooseTask) -> Task | None:
    """The best task of the first unit that has one worth more than its ordinary attack."""
    view = decision.view
    for number, kinds in decision.open.items():
        unit = view.own[number]
        offers = [offer for kind in kinds for offer in _OFFERS[kind](view, unit) if offer[0] > 0]
        if not offers:
            continue
        attack_worth = standard_attack(view, unit)
        for worth, task in sorted(offers, key=lambda offer: -offer[0]):
            if worth > attack_worth and not decision.refusal(task):
                return task
    return None


def _near(view: View, unit: Unit) -> list[Unit]:
    """The enemies on the ground within long range of a unit."""
    return [each for each in ground_enemies(view) if distance(each.at, unit.at) <= LONG_RANGE]


def _friends_in(view: View, at: Hex, radius: int = 0) -> list[Unit]:
    return [each for each in view.on_ground(view.side) if distance(each.at, at) <= radius]


def _breaks(strength: int, shot: HexShot) -> float:
    """The chance that a hit wrecks something of that Strength."""
    return ODDS[strength - shot.damage]


def _lights(view: View, at: Hex, shot: HexShot) -> float:
    """The chance that a hit sets a hex on fire."""
    return ODDS[fire.ignition_number(view.ground, at, shot.member)]


def _chance_under_a_shell(unit: Unit, hexes: int, chance: float, flight: int) -> float:
    """The chance that a shell falls on a unit that is now `hexes` from where it is aimed.

    `chance` is that of the shell landing on target, and `flight` is its turns in the air.
    """
    if hexes == 0:
        if_it_stays = chance
    elif hexes <= 2:
        if_it_stays = (1 - chance) * SCATTER
    else:
        if_it_stays = 0
    if not (flight and unit.mp):
        return if_it_stays
    places_it_may_go = 1 + 3 * unit.mp * flight
    return STAYS * if_it_stays + chance * (1 - STAYS) / places_it_may_go


def _shells(view: View, unit: Unit) -> Offers:
    """Artillery fire at the enemy's hexes, at designated hexes that it may reach, and at the support map."""
    enemies = ground_enemies(view)
    friends = view.on_ground(view.side)
    has_tag = any("tag" in each.has or "c3m" in each.has for each in friends)
    hexes_to_try = [each.at for each in enemies] + sorted(view.notes.designated_hexes)
    for at in dict.fromkeys(hexes_to_try):
        task = Task(unit.number, "shell", at)
        crew = artillery.gunners(view, unit, task)
        if not crew:
            continue
        flight = artillery.turns_in_flight(artillery.range_to(view, unit, at))
        chance = artillery.chance_on(view.notes, unit, crew[0], at)
        damage = crew[0].values[LONG]
        worth = 0.0
        for each in (*enemies, *friends):
            hexes = distance(each.at, at)
            if hexes <= 2 + flight * each.mp:
                is_under = _chance_under_a_shell(each, hexes, chance, flight)
                worth += gain_from(view, each, is_under * area_damage_worth(each, damage))
        if has_tag and crew[0].gun == "artA":
            worth += STAYS * damage
        yield worth * len(crew), task
    for each in view.enemies:
        if each.where == "support" and not each.airborne:
            worth = ODDS[artillery.BASE_NUMBER] * area_damage_worth(each, 1) * len(unit.alive)
            yield worth, Task(unit.number, "shell", target=each.number)


def _breaches(view: View, unit: Unit) -> Offers:
    """Artillery fire to clear enemy minefields that friends are near, but not too near."""
    for at in sorted(view.notes.mines - view.notes.own_mines):
        if _friends_in(view, at, LONG_RANGE) and not _friends_in(view, at, 2):
            yield 3 * ODD_JOB, Task(unit.number, "breach", at)


def _thunder(view: View, unit: Unit) -> Offers:
    """Thunder munitions, two hexes ahead of an enemy that is coming on, and well clear of friends."""
    for each in ground_enemies(view):
        if unit.where == "map" and distance(each.at, unit.at) <= MEDIUM_RANGE:
            continue
        heading = facings_toward(each.at, unit.at)[0] if unit.where == "map" else each.facing
        at = neighbour(each.at, heading, 2)
        if at in view.ground.kind and at not in view.notes.mines and not _friends_in(view, at, radius=2):
            yield 0.25 * area_damage_worth(each, 1), Task(unit.number, "thunder", at)


def _any_of(shots: list[HexShot], chance: Callable[[HexShot], float]) -> float:
    """The chance that at least one shot hits and then works."""
    fails = 1.0
    for shot in shots:
        fails *= 1 - CHANCE[shot.number] * chance(shot)
    return 1 - fails


def _demolitions(view: View, unit: Unit) -> Offers:
    """Fire at buildings that shelter or arm the enemy."""
    ground = view.ground
    for each in view.enemies:
        if each.where not in ("map", "building") or ground.kind[each.at] not in BUILDINGS or each.airborne:
            continue
        building = ground.type_at(each.at)
        if each.where == "building":
            worth = 4 * firepower(each)
        else:
            worth = area_damage_worth(each, building.cost) if each.position in ("roof", "inside") else 0
        if worth and not any(friend.position in ("roof", "inside") for friend in _friends_in(view, each.at)):
            shots = buildings.demolition_shots(view, unit, each.at)
            falls = _any_of(shots, partial(_breaks, building.strength))
            yield worth * falls, Task(unit.number, "demolish", each.at)


def _clearings(view: View, unit: Unit) -> Offers:
    """Fire at the ice or woods in which an enemy stands, or at the first woods that screen it."""
    ground = view.ground
    for each in _near(view, unit):
        if not sees(ground, unit, each):
            screens = [step[0] for step in line(unit.at, each.at) if ground.kind.get(step[0]) in WOODS]
            if not screens:
                continue
            at = screens[0]
            worth = ODD_JOB
        elif ground.is_frozen_water(each.at):
            at = each.at
            worth = 0.5 * figures(each).target.all
        else:
            at = each.at
            worth = 0.15 * firepower(unit)
        if _friends_in(view, at) or (each.vtol and at == each.at):
            continue
        terrain = "water" if ground.is_frozen_water(at) else ground.kind[at]
        works = _any_of(
            clearing.clearing_shots(view, unit, at), partial(_breaks, ground.types[terrain].strength)
        )
        yield worth * works, Task(unit.number, "clear", at)


def _fires(view: View, unit: Unit) -> Offers:
    """Fires to burn an enemy out of cover. Only infantry in a building is worth one next to friends."""
    for each in _near(view, unit):
        if each.vtol or not fire.can_burn(view.ground, each.at):
            continue
        if _friends_in(view, each.at, radius=0 if each.position == "inside" else 1):
            continue
        lights = _any_of(fire.incendiary_shots(view, unit, each.at), partial(_lights, view, each.at))
        harm_done = 0.4 if each.kind == "mech" else 0.8  # Fire only heats a 'Mech.
        yield lights * area_damage_worth(each, 1) * harm_done, Task(unit.number, "ignite", each.at)


def _sweeps(view: View, unit: Unit) -> Offers:
    """Clearing the minefield in which a unit stands, unless its own side laid it."""
    if unit.at not in view.notes.own_mines:
        yield 3 * ODD_JOB, Task(unit.number, "sweep")


def _nearness_to_the_enemy(view: View, at: Hex) -> float:
    """A small worth that breaks ties between hexes."""
    return 1 / (9 + gap_to(at, ground_enemies(view)))


def _bulldozing(view: View, unit: Unit) -> Offers:
    """Bulldozing beside the unit, except where a friend has the cover."""
    for at in within(unit.at, 1):
        if at in view.ground.kind and not _friends_in(view, at):
            yield ODD_JOB + _nearness_to_the_enemy(view, at), Task(unit.number, "bulldoze", at)


def _dousing(view: View, unit: Unit) -> Offers:
    """Putting out a fire in or beside the unit's hex."""
    for at in within(unit.at, 1):
        if at in view.ground.kind:
            yield 4 * ODD_JOB + _nearness_to_the_enemy(view, at), Task(unit.number, "douse", at)


_OFFERS: dict[str, Callable[[View, Unit], Offers]] = {
    "shell": _shells,
    "breach": _breaches,
    "thunder": _thunder,
    "strafe": strafing_runs,
    "bomb": bombing_runs,
    "demolish": _demolitions,
    "clear": _clearings,
    "bulldoze": _bulldozing,
    "ignite": _fires,
    "douse": _dousing,
    "sweep": _sweeps,
}


def designation(decision: artillery.ChooseDesignation) -> artillery.Designation | None:
    """The element to mark with TAG, or None if the missiles are worth more as they were aimed."""
    view = decision.view
    unguided = 0.0
    for shell in decision.shells:
        firer = view.own[shell.unit]
        chance = artillery.chance_on(view.notes, firer, firer.members[shell.element], shell.at or firer.at)
        under = [each for each in ground_enemies(view) if each.at == shell.at]
        unguided += chance * sum(area_damage_worth(each, shell.damage) for each in under)
    total_damage = sum(shell.damage for shell in decision.shells)

    def merit(choice: artillery.Designation | None) -> float:
        if choice is None:
            return unguided
        unit = view.own[choice.unit]
        target = view.enemies[choice.target]
        victim = target.members[choice.victim]
        sight = line_of_fire(view, unit, target)
        assert sight
        marks = CHANCE[base_number(target, victim) + sight.number_for(unit.members[choice.element])]
        hits = marks * ODDS[artillery.GUIDED_HIT_NUMBER]
        return hits * min(victim.boxes, total_damage) * box_worth(victim)

    return max(decision.options, key=merit)
