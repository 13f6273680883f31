"""What a unit does when that is worth more than an attack: bombardment, demolition, fire and mines."""

from collections.abc import Callable, Iterator
from functools import partial

from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, facings_toward, line, neighbour, within
from mechforge.games.battleforce2.bot.firing import standard_attack
from mechforge.games.battleforce2.bot.flying import air_runs
from mechforge.games.battleforce2.bot.valuation import (
    Target,
    area_damage_worth,
    box_worth,
    firepower,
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
CHORE = 0.2
"""The worth of work that hurts nobody now."""
STAYS = 0.35
"""The chance that a unit which can move is still in its hex a turn later."""
SCATTER = 1 / 12
"""The chance that a miss falls in a given hex beside its mark."""


def choose_task(decision: ChooseTask) -> Task | None:
    view = decision.view
    for number, kinds in decision.open.items():
        unit = view.own[number]
        offers = sorted(
            (each for kind in kinds for each in _OFFERS[kind](view, unit)), key=lambda each: -each[0]
        )
        if offers and offers[0][0] > 0:
            least = standard_attack(view, unit)
            for value, task in offers:
                if value > least and not decision.refusal(task):
                    return task
    return None


def _near(view: View, unit: Unit) -> list[Unit]:
    return [each for each in ground_enemies(view) if distance(each.at, unit.at) <= LONG_RANGE]


def _friends_in(view: View, at: Hex, radius: int = 0) -> list[Unit]:
    return [each for each in view.on_ground(view.side) if distance(each.at, at) <= radius]


def _breaks(strength: int, shot: HexShot) -> float:
    return ODDS[strength - shot.damage]


def _lights(view: View, at: Hex, shot: HexShot) -> float:
    return ODDS[fire.ignition_number(view.ground, at, shot.member)]


def _shells(view: View, unit: Unit) -> Offers:
    """At the enemy's hexes, and at designated hexes that it may have reached when the shots land."""
    enemies = ground_enemies(view)
    guided = any("tag" in each.has or "c3m" in each.has for each in view.on_ground(view.side))
    for at in dict.fromkeys((*(each.at for each in enemies), *sorted(view.notes.designated_hexes))):
        task = Task(unit.number, "shell", at)
        if not (crew := artillery.gunners(view, unit, task)):
            continue
        flight = artillery.turns_in_flight(artillery.range_to(view, unit, at))
        chance = artillery.chance_on(view.notes, unit, crew[0], at)
        damage = crew[0].values[LONG]
        value = 0.0
        for each in (*enemies, *view.on_ground(view.side)):
            hexes = distance(each.at, at)
            if hexes <= 2 + flight * each.mp:
                there = chance if not hexes else (1 - chance) * SCATTER * (hexes <= 2)
                if flight and each.mp:
                    there = STAYS * there + chance * (1 - STAYS) / (1 + 3 * each.mp * flight)
                value += there * area_damage_worth(each, damage) * (-1 if each.side == view.side else 1)
        if guided and crew[0].gun == "artA":
            value += STAYS * damage
        yield value * len(crew), task
    for each in view.enemies:
        if each.where == "support" and not each.airborne:
            yield (
                ODDS[artillery.BASE_NUMBER] * area_damage_worth(each, 1) * len(unit.alive),
                Task(unit.number, "shell", None, each.number),
            )


def _breaches(view: View, unit: Unit) -> Offers:
    for at in sorted(view.notes.mines - view.notes.own_mines):
        if _friends_in(view, at, LONG_RANGE) and not _friends_in(view, at, 2):
            yield 3 * CHORE, Task(unit.number, "breach", at)


def _thunder(view: View, unit: Unit) -> Offers:
    """In the path of an enemy that is coming on, and well clear of friends."""
    for each in ground_enemies(view):
        if unit.where == "map" and distance(each.at, unit.at) <= MEDIUM_RANGE:
            continue
        at = neighbour(
            each.at, facings_toward(each.at, unit.at)[0] if unit.where == "map" else each.facing, 2
        )
        if at in view.ground.kind and at not in view.notes.mines and not _friends_in(view, at, 2):
            yield 0.25 * area_damage_worth(each, 1), Task(unit.number, "thunder", at)


def _any_of(shots: list[HexShot], chance: Callable[[HexShot], float]) -> float:
    """The chance that at least one shot hits and then works."""
    fails = 1.0
    for shot in shots:
        fails *= 1 - CHANCE[shot.number] * chance(shot)
    return 1 - fails


def _demolitions(view: View, unit: Unit) -> Offers:
    """At buildings that shelter or arm the enemy."""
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
    """At the ice or woods in which the enemy stands, or the woods that screen it."""
    ground = view.ground
    for each in _near(view, unit):
        on_ice = ground.is_frozen_water(each.at)
        marks = [(each.at, 0.5 * Target.of(each).all if on_ice else 0.15 * firepower(unit))]
        if not sees(ground, unit, each):
            marks = [
                (step[0], CHORE) for step in line(unit.at, each.at) if ground.kind.get(step[0]) in WOODS
            ][:1]
        for at, worth in marks:
            if not _friends_in(view, at) and not (each.vtol and at == each.at):
                needs = ground.types["water" if ground.is_frozen_water(at) else ground.kind[at]].strength
                works = _any_of(clearing.clearing_shots(view, unit, at), partial(_breaks, needs))
                yield worth * works, Task(unit.number, "clear", at)


def _fires(view: View, unit: Unit) -> Offers:
    """To burn the enemy out of cover, but not next to friends."""
    ground = view.ground
    for each in _near(view, unit):
        if (
            fire.can_burn(ground, each.at)
            and not each.vtol
            and not _friends_in(view, each.at, int(each.position != "inside"))
        ):
            shots = fire.incendiary_shots(view, unit, each.at)
            lit = _any_of(shots, partial(_lights, view, each.at))
            yield (
                lit * area_damage_worth(each, 1) * (0.4 if each.kind == "mech" else 0.8),
                Task(unit.number, "ignite", each.at),
            )


def _chores(kind: str) -> Callable[[View, Unit], Offers]:
    """Work in or beside the unit's hex. The rules sort out where it can be done."""

    def offers(view: View, unit: Unit) -> Offers:
        for at in within(unit.at, 1):
            if at in view.ground.kind and (kind == "douse" or not _friends_in(view, at)):
                yield (
                    CHORE * (1 + 3 * (kind == "douse")) + 1 / (9 + gap_to(at, ground_enemies(view))),
                    Task(unit.number, kind, at),
                )

    return offers


def _sweeps(view: View, unit: Unit) -> Offers:
    if unit.at not in view.notes.own_mines:
        yield 3 * CHORE, Task(unit.number, "sweep")


_OFFERS: dict[str, Callable[[View, Unit], Offers]] = {
    "shell": _shells,
    "breach": _breaches,
    "thunder": _thunder,
    "strafe": lambda view, unit: air_runs(view, unit, "strafe"),
    "bomb": lambda view, unit: air_runs(view, unit, "bomb"),
    "demolish": _demolitions,
    "clear": _clearings,
    "bulldoze": _chores("bulldoze"),
    "ignite": _fires,
    "douse": _chores("douse"),
    "sweep": _sweeps,
}


def designation(decision: artillery.ChooseDesignation) -> artillery.Designation | None:
    """TAG guides the missiles unless they were sure to fall on somebody as they are."""
    view = decision.view
    shells = decision.shells
    unguided = 0.0
    for shell in shells:
        unit = view.own[shell.unit]
        chance = artillery.chance_on(view.notes, unit, unit.members[shell.element], shell.at or unit.at)
        unguided += chance * sum(
            area_damage_worth(each, shell.damage) for each in ground_enemies(view) if each.at == shell.at
        )

    def merit(choice: artillery.Designation | None) -> float:
        if choice is None:
            return unguided
        unit = view.own[choice.unit]
        target = view.enemies[choice.target]
        victim = target.members[choice.victim]
        sight = line_of_fire(view, unit, target)
        assert sight
        chance = CHANCE[base_number(target, victim) + sight.number_for(unit.members[choice.element])]
        return (
            chance
            * ODDS[artillery.GUIDED_HIT_NUMBER]
            * min(victim.boxes, sum(each.damage for each in shells))
            * box_worth(victim)
        )

    return max(decision.options, key=merit)
