"""Choosing twists, targets, weapons and blows."""

from typing import NamedTuple

from mechforge.core.location import CT, HD, Location
from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, in_arc, off_facing
from mechforge.games.battletech.bot.appraisal import (
    BEACON,
    PLENTY,
    THRIFT,
    Arsenal,
    lying_guns,
    on_a_hit,
    shot_worth,
    soft_back,
    swing_worth,
    toughness,
)
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import Twist, arc_at, bears
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import Gun
from mechforge.games.battletech.rules.gunnery import DeclareFire, Shot, Volley, can_unjam
from mechforge.games.battletech.rules.heat import balance, heat_to_spare
from mechforge.games.battletech.rules.physical_attacks import Blow, blow_modifier, blows_of
from mechforge.games.battletech.rules.tables import NEVER
from mechforge.games.battletech.rules.to_hit import AT_THE_HEAD, aim_at, target_number
from mechforge.games.battletech.rules.unit import Unit

MOST_TARGETS = 4
GANGING_UP = 0.15
WORTH_UNJAMMING, WORTH_BURNING = 5, 1.5


class Option(NamedTuple):
    worth: float
    heat: int
    shot: Shot


def nearest(unit: Unit, enemies: list[Unit], count: int = MOST_TARGETS) -> list[Unit]:
    return (
        sorted(enemies, key=lambda enemy: distance(unit.at, enemy.at))[:count]
        if len(enemies) > 1
        else enemies
    )


def resting_heat(battle: Battle, unit: Unit) -> int:
    """Where it ends the turn if it holds its fire."""
    if unit.training:
        return -heat_to_spare(battle, unit)
    return unit.heat + balance(battle, unit, unit.at, unit.mode, unit.hexes)


def best_twist(battle: Battle, unit: Unit, arsenals: dict[Unit, Arsenal]) -> Twist:
    """It brings the most weapons to bear, and turns its back from the most."""
    enemies = nearest(unit, battle.team(1 - unit.side))
    if all(in_arc(unit.at, unit.facing, enemy.at, 60) for enemy in enemies):
        return Twist(unit.number)
    heat, own = resting_heat(battle, unit), arsenals[unit]
    seen = [(enemy, aim) for enemy in enemies if (aim := aim_at(battle, unit, enemy))]

    def worth(hexsides: int) -> float:
        dealt = taken = 0.0
        for enemy, aim in seen:
            degrees = off_facing(unit.at, unit.facing + hexsides, enemy.at)
            dealt = max(dealt, own.volley(arc_at(degrees), aim.distance, aim.number, heat))
            if abs(degrees) > 150 and aim.distance <= max(1, arsenals[enemy].reach):
                taken += soft_back(unit) * (1 + arsenals[enemy].power) / 3
            taken += abs(degrees) / 1000
        return dealt - taken

    return Twist(unit.number, max((0, -1, 1), key=worth))


def best_blow(battle: Battle, unit: Unit) -> tuple[float, Blow]:
    best = 0.0, Blow(unit.number)
    for blow, swings in blows_of(battle, unit):
        target = battle.units[blow.target or 0]
        modifier = blow_modifier(battle, unit, target)
        worth = sum(swing_worth(unit, target, swing, modifier) for swing in swings)
        if worth > best[0]:
            best = worth, blow
    return best


def best_volley(decision: DeclareFire, unit: Unit, arsenal: Arsenal, arsenals: dict[Unit, Arsenal]) -> Volley:
    """All at one target: the one whose loss, for the damage needed, would matter most."""
    battle, heat = decision.battle, resting_heat(decision.battle, unit)
    enemies = nearest(unit, [enemy for enemy in battle.team(1 - unit.side) if decision.aim(unit, enemy)])
    best, plain, shots = 0.0, 0.0, tuple[Shot, ...]()
    for target in enemies:
        worth, chosen = _at_target(decision, unit, target, arsenal, heat)
        weight = 1.0
        if len(enemies) > 1:
            friends = sum(
                volley.shots[0].target == target.number for volley in decision.declared if volley.shots
            )
            weight = ((5 + arsenals[target].power) / toughness(target)) ** 0.7 * (
                1 + GANGING_UP * min(friends, 2)
            )
            weight *= 1 + soft_back(target) * (not in_arc(target.at, target.torso, unit.at, 150))
        if worth * weight > best:
            best, plain, shots = worth * weight, worth, chosen
    if plain < WORTH_UNJAMMING and unit.idle and can_unjam(unit):
        return Volley(unit.number, unjam=True)
    if plain < WORTH_BURNING and (battle.options.fire or battle.options.clearing_woods):
        shots = _smoke_out(decision, unit, enemies, arsenal, heat) or shots
    return Volley(unit.number, shots)


def _at_target(
    decision: DeclareFire, unit: Unit, target: Unit, arsenal: Arsenal, heat: int
) -> tuple[float, tuple[Shot, ...]]:
    """It holds a limb's fire where striking with that limb pays better."""
    options = {
        gun.number: found for gun in unit.ready_guns() if (found := _options(decision, unit, gun, target))
    }
    guns = [unit.condition.guns[number] for number in options]
    if unit.prone:
        guns = lying_guns(unit, guns, {number: max(found).worth for number, found in options.items()})
    plans: dict[frozenset[Location], float] = {frozenset(): 0.0}
    for blow, swings in blows_of(decision.battle, unit):
        victim = decision.battle.units[blow.target or 0]
        modifier = blow_modifier(decision.battle, unit, victim)
        held = frozenset(blow.limbs or unit.machine.arms).intersection(gun.part.location for gun in guns)
        plans[held] = max(
            plans.get(held, 0), sum(swing_worth(unit, victim, each, modifier) for each in swings)
        )
    results = []
    for held, blow_worth in plans.items():
        if not held or blow_worth > plans[frozenset()]:
            free = [options[gun.number] for gun in guns if gun.part.location not in held]
            worth, shots = _within_heat(free, arsenal, heat)
            results.append((worth + blow_worth, _within_ammunition(unit, shots)))
    return max(results, key=lambda result: result[0])


def _options(decision: DeclareFire, unit: Unit, gun: Gun, target: Unit) -> list[Option]:
    aim, traits, found = decision.aim(unit, target), gun.part.traits, []
    if not aim or not bears(unit, gun.part, target.at):
        return []
    streak = "streak" in traits
    for index, mode in enumerate(gun.modes):
        number = target_number(mode, aim)
        if number is None or number >= NEVER or not unit.loaded(mode):
            continue
        shot, band = Shot(gun.number, index, target.number), mode.band(aim.distance) or 0
        if "torpedo" in traits and isinstance(decision.terms(unit, shot), str):
            continue
        worth = shot_worth(unit.tables, mode, band, streak, number)
        if mode.effect == "beacon" and not target.beacons:
            worth = BEACON * ODDS[number]
        if (mode.ammo or "one-shot" in traits) and not streak:
            sharing = sum(other.part.name == gun.part.name for other in unit.condition.guns.values())
            turns = unit.rounds(mode.ammo) / (mode.rounds * sharing) if mode.ammo else 0
            patience = 0.5 ** max(0, decision.battle.turn - decision.battle.last_blood - 3)
            worth -= (
                on_a_hit(unit.tables, mode, band, streak) * THRIFT * patience * max(0, 1 - turns / PLENTY)
            )
        if target.shutdown and not mode.rack and "missile" not in traits:
            shot = shot._replace(aim=HD if ODDS[number + AT_THE_HEAD] > 0.4 * ODDS[number] else CT)
        if worth > 0:
            found.append(Option(worth, mode.heat, shot))
    return found


def _within_heat(weapons: list[list[Option]], arsenal: Arsenal, heat: int) -> tuple[float, tuple[Shot, ...]]:
    """The choice of shots that gains most over the cost of its heat: a knapsack, by total heat."""
    best: dict[int, tuple[float, tuple[Shot, ...]]] = {0: (0.0, ())}
    for options in weapons:
        for made, (worth, shots) in list(best.items()):
            for more, hotter, shot in options:
                known = best.get(made + hotter)
                if not known or worth + more > known[0]:
                    best[made + hotter] = worth + more, (*shots, shot)
    made = max(best, key=lambda made: best[made][0] - arsenal.cost(heat + made))
    return best[made][0] - arsenal.cost(heat + made) + arsenal.cost(heat), best[made][1]


def _within_ammunition(unit: Unit, shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    """Weapons that share a bin may want more than is left in it."""
    kept, drawn = [], dict[str, int]()
    for shot in shots:
        mode = unit.condition.guns[shot.weapon].modes[shot.mode]
        wanted = drawn.get(mode.ammo, 0) + mode.rounds
        if not mode.ammo or wanted <= unit.rounds(mode.ammo):
            drawn[mode.ammo] = wanted
            kept.append(shot)
    return tuple(kept)


def _smoke_out(
    decision: DeclareFire, unit: Unit, enemies: list[Unit], arsenal: Arsenal, heat: int
) -> tuple[Shot, ...]:
    """With no good shot, it burns or fells the woods that an enemy stands in."""
    for enemy in enemies:
        for purpose in (fire.IGNITE, fire.CLEAR) if enemy.at not in decision.battle.fires else ():
            for gun in unit.ready_guns():
                shot = Shot(gun.number, at=enemy.at, purpose=purpose)
                cool = gun.modes and not gun.modes[0].ammo and arsenal.cost(heat + gun.modes[0].heat) < 1
                if cool and not decision.refusal(Volley(unit.number, (shot,))):
                    return (shot,)
    return ()
