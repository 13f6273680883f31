"""Choosing torso twists, targets, weapons and physical attacks."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.core.location import CT, HD, LEGS, Location
from mechforge.engine.dice import ODDS
from mechforge.engine.hexes import distance, in_arc, off_facing
from mechforge.games.battletech.bot.appraisal import (
    Arsenal,
    attack_roll_worth,
    damage_on_a_hit,
    prone_weapons,
    rear_weakness,
    shot_worth,
    toughness,
)
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.aimed_shots import AT_THE_HEAD
from mechforge.games.battletech.rules.arcs import FORWARD_ARC_DEGREES, Twist, arc_at, bears
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.heat import heat_change, heat_to_spare
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.physical_attacks import (
    PhysicalAttack,
    physical_attacks_of,
    physical_modifier,
)
from mechforge.games.battletech.rules.tables import NEVER
from mechforge.games.battletech.rules.to_hit import aim_at, target_number
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_unjam

MOST_TARGETS = 4
"""The bot considers only this many of the nearest enemies."""
REAR_DEGREES = 150
"""An attack from further than this off a 'Mech's facing strikes its rear."""
GANGING_UP = 0.15
"""How much more a target is worth for each 'Mech, up to two, that is already firing at it."""
BEACON = 3
"""The worth of attaching a Narc beacon to a target that has none."""

# With ammunition for fewer turns than PLENTY, a shot needs a chance to hit that rises toward THRIFT.
PLENTY = 10
THRIFT = 0.3

# With no volley worth this much, a 'Mech clears a jam, or fires at the woods round an enemy.
WORTH_UNJAMMING = 5
WORTH_BURNING = 1.5


class Option(NamedTuple):
    """One way to fire one weapon, with its worth and its heat."""

    worth: float
    heat: int
    shot: Shot


def nearest(unit: Unit, enemies: list[Unit], count: int = MOST_TARGETS) -> list[Unit]:
    """Up to `count` of the enemies, the nearest first."""
    if len(enemies) <= 1:
        return enemies
    return sorted(enemies, key=lambda enemy: distance(unit.at, enemy.at))[:count]


def resting_heat(battle: Battle, unit: Unit) -> int:
    """The heat at which a 'Mech ends the turn if it holds its fire. Below 0, it is heat to spare."""
    if unit.training:
        return -heat_to_spare(battle, unit)
    return unit.heat + heat_change(battle, unit, unit.at, unit.mode, unit.hexes)


def best_twist(battle: Battle, unit: Unit, arsenals: dict[Unit, Arsenal]) -> Twist:
    """The twist that brings the most fire to bear, and shows the 'Mech's back to the least."""
    enemies = nearest(unit, battle.team(1 - unit.side))
    if all(in_arc(unit.at, unit.facing, enemy.at, FORWARD_ARC_DEGREES) for enemy in enemies):
        return Twist(unit.number)
    heat = resting_heat(battle, unit)
    arsenal = arsenals[unit]
    in_sight = [(enemy, aim) for enemy in enemies if (aim := aim_at(battle, unit, enemy))]

    def worth(hexsides: int) -> float:
        dealt = taken = 0.0
        for enemy, aim in in_sight:
            degrees = off_facing(unit.at, unit.facing + hexsides, enemy.at)
            dealt = max(dealt, arsenal.volley(arc_at(degrees), aim.distance, aim.number, heat))
            if abs(degrees) > REAR_DEGREES and aim.distance <= max(1, arsenals[enemy].reach):
                # About a third of the enemy's fire can be expected to hit.
                taken += rear_weakness(unit) * (1 + arsenals[enemy].power) / 3
            taken += abs(degrees) / 1000  # This breaks ties in favour of facing the enemy.
        return dealt - taken

    return Twist(unit.number, max((0, -1, 1), key=worth))


def best_physical_attack(battle: Battle, unit: Unit) -> PhysicalAttack:
    """The physical attack that is worth most, or none if none is worth its risk."""
    best = PhysicalAttack(unit.number)
    best_worth = 0.0
    for attack, worth in _physical_attack_worths(battle, unit):
        if worth > best_worth:
            best = attack
            best_worth = worth
    return best


def _physical_attack_worths(battle: Battle, unit: Unit) -> Iterator[tuple[PhysicalAttack, float]]:
    """Each of a 'Mech's legal physical attacks, with its worth."""
    for attack, rolls in physical_attacks_of(battle, unit):
        worth = 0.0
        for roll, number in zip(rolls, attack.targets, strict=True):
            assert number is not None
            target = battle.units[number]
            worth += attack_roll_worth(unit, target, roll, physical_modifier(battle, unit, target))
        yield attack, worth


def best_volley(decision: DeclareFire, unit: Unit, arsenal: Arsenal, arsenals: dict[Unit, Arsenal]) -> Volley:
    """The volley that is worth most. All of it goes at one target."""
    battle = decision.battle
    heat = resting_heat(battle, unit)
    enemies = nearest(unit, [enemy for enemy in battle.team(1 - unit.side) if decision.aim(unit, enemy)])
    best_score = 0.0
    best_worth = 0.0
    best_shots: tuple[Shot, ...] = ()
    for target in enemies:
        worth, shots = _at_target(decision, unit, target, arsenal, heat)
        score = worth
        if len(enemies) > 1:
            score *= _priority(decision, unit, target, arsenals[target])
        if score > best_score:
            best_score = score
            best_worth = worth
            best_shots = shots
    if best_worth < WORTH_UNJAMMING and unit.jammed_or_spent and can_unjam(unit):
        return Volley(unit.number, unjam=True)
    if best_worth < WORTH_BURNING and (battle.options.fire or battle.options.clearing_woods):
        best_shots = _fire_at_woods(decision, unit, enemies, arsenal, heat) or best_shots
    return Volley(unit.number, best_shots)


def _priority(decision: DeclareFire, unit: Unit, target: Unit, target_arsenal: Arsenal) -> float:
    """How much a point of damage to this target matters.

    It matters most against one that hits hard, is nearly destroyed, is under fire already or shows its back.
    """
    # The 5 keeps an unarmed target worth something, and the power of 0.7 softens the differences.
    priority: float = ((5 + target_arsenal.power) / toughness(target)) ** 0.7
    already_firing = sum(
        volley.shots[0].target == target.number for volley in decision.declared if volley.shots
    )
    priority *= 1 + GANGING_UP * min(already_firing, 2)
    if not in_arc(target.at, target.torso, unit.at, REAR_DEGREES):
        priority *= 1 + rear_weakness(target)
    return priority


def _at_target(
    decision: DeclareFire, unit: Unit, target: Unit, arsenal: Arsenal, heat: int
) -> tuple[float, tuple[Shot, ...]]:
    """The best shots at one target, with their worth and that of the physical attack that could follow.

    A limb holds its fire if a physical attack with it is worth more.
    """
    options = {}
    for weapon in unit.ready_weapons():
        if ways_to_fire := _options(decision, unit, weapon, target):
            options[weapon.number] = ways_to_fire
    weapons = [unit.condition.weapons[number] for number in options]
    if unit.prone:
        worths = {number: max(ways_to_fire).worth for number, ways_to_fire in options.items()}
        weapons = prone_weapons(unit, weapons, worths)

    # The worth of the best physical attack, for each set of limbs that would have to hold their fire.
    no_limbs = frozenset[Location]()
    plans = {no_limbs: 0.0}
    for attack, worth in _physical_attack_worths(decision.battle, unit):
        limbs = frozenset(attack.limbs or unit.machine.arms)
        held = limbs.intersection(weapon.part.location for weapon in weapons)
        plans[held] = max(plans.get(held, 0), worth)

    results = []
    for held, physical_worth in plans.items():
        if not held or physical_worth > plans[no_limbs]:
            free = [options[weapon.number] for weapon in weapons if weapon.part.location not in held]
            worth, shots = _within_heat(free, arsenal, heat)
            results.append((worth + physical_worth, _within_ammunition(unit, shots)))
    return max(results, key=lambda result: result[0])


def _options(decision: DeclareFire, unit: Unit, weapon: Weapon, target: Unit) -> list[Option]:
    """The ways of firing one weapon at a target that are legal and worth anything."""
    aim = decision.aim(unit, target)
    if not aim or not bears(unit, weapon.part, target.at):
        return []
    traits = weapon.part.traits
    streak = "streak" in traits
    options = []
    for index, mode in enumerate(weapon.modes):
        number = target_number(mode, aim)
        if number is None or number >= NEVER or not unit.loaded(mode):
            continue
        shot = Shot(weapon.number, index, target.number)
        may_be_blocked = "torpedo" in traits or weapon.part.location in LEGS
        if may_be_blocked and isinstance(decision.terms(unit, shot), str):
            continue
        band = mode.band(aim.distance) or 0
        worth = shot_worth(unit.tables, mode, band, streak, number)
        if mode.effect == "beacon" and not target.beacons:
            worth = BEACON * ODDS[number]
        if (mode.ammo or "one-shot" in traits) and not streak:
            worth -= _ammunition_cost(decision.battle, unit, weapon, mode, band)
        if target.shutdown and not mode.rack and "missile" not in traits:
            # It aims at the head, unless that would lose over 60% of its chance to hit.
            head_is_worth_it = ODDS[number + AT_THE_HEAD] > 0.4 * ODDS[number]
            shot = shot._replace(aim=HD if head_is_worth_it else CT)
        if worth > 0:
            options.append(Option(worth, mode.heat, shot))
    return options


def _ammunition_cost(battle: Battle, unit: Unit, weapon: Weapon, mode: Mode, band: int) -> float:
    """The cost of using up a shot that might be fired later at better odds.

    It grows as ammunition runs low, and halves with each turn past the third in which nobody is damaged.
    """
    weapons_sharing = sum(other.part.name == weapon.part.name for other in unit.condition.weapons.values())
    turns_left = unit.rounds(mode.ammo) / (mode.rounds * weapons_sharing) if mode.ammo else 0
    scarcity = max(0, 1 - turns_left / PLENTY)
    patience = 0.5 ** max(0, battle.turn - battle.last_damage_turn - 3)
    return damage_on_a_hit(unit.tables, mode, band, False) * THRIFT * patience * scarcity


def _within_heat(weapons: list[list[Option]], arsenal: Arsenal, heat: int) -> tuple[float, tuple[Shot, ...]]:
    """The shots that gain most over the cost of their heat, and that gain.

    Each weapon fires in one of its ways or not at all. The best set of shots is kept for each total of heat.
    """
    best: dict[int, tuple[float, tuple[Shot, ...]]] = {0: (0.0, ())}
    for options in weapons:
        for heat_made, (worth, shots) in list(best.items()):
            for added_worth, added_heat, shot in options:
                known = best.get(heat_made + added_heat)
                if not known or worth + added_worth > known[0]:
                    best[heat_made + added_heat] = worth + added_worth, (*shots, shot)
    heat_made = max(best, key=lambda made: best[made][0] - arsenal.cost(heat + made))
    worth, shots = best[heat_made]
    return worth - arsenal.cost(heat + heat_made) + arsenal.cost(heat), shots


def _within_ammunition(unit: Unit, shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    """The shots for which there is ammunition. Weapons that share a bin may want more than is left."""
    kept = []
    rounds_used: dict[str, int] = {}
    for shot in shots:
        mode = unit.condition.weapons[shot.weapon].modes[shot.mode]
        wanted = rounds_used.get(mode.ammo, 0) + mode.rounds
        if not mode.ammo or wanted <= unit.rounds(mode.ammo):
            rounds_used[mode.ammo] = wanted
            kept.append(shot)
    return tuple(kept)


def _fire_at_woods(
    decision: DeclareFire, unit: Unit, enemies: list[Unit], arsenal: Arsenal, heat: int
) -> tuple[Shot, ...]:
    """One shot to burn or clear the woods round an enemy, if it takes no ammunition and little heat."""
    cheap_weapons = [
        weapon
        for weapon in unit.ready_weapons()
        if weapon.modes and not weapon.modes[0].ammo and arsenal.cost(heat + weapon.modes[0].heat) < 1
    ]
    for enemy in enemies:
        if enemy.at in decision.battle.fires:
            continue
        for purpose in (fire.IGNITE, fire.CLEAR):
            for weapon in cheap_weapons:
                shots = (Shot(weapon.number, at=enemy.at, purpose=purpose),)
                if not decision.refusal(Volley(unit.number, shots)):
                    return shots
    return ()
