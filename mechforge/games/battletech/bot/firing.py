"""Choosing torso twists, targets, weapons and physical attacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.engine.hexes import distance, in_arc, off_facing
from mechforge.games.battletech.bot.appraisal import (
    Arsenal,
    attack_roll_worth,
    prone_weapons,
    rear_weakness,
    toughness,
)
from mechforge.games.battletech.bot.shots import Option, Quarry, resting_heat
from mechforge.games.battletech.bot.spotting import can_fire_unseen, unseen_quarries
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import (
    FORWARD_ARC_DEGREES,
    SQUARE,
    Stance,
    Twist,
    arc_at,
    stances_with_fire,
)
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.options import KICK
from mechforge.games.battletech.rules.physical_attacks import (
    PhysicalAttack,
    physical_attacks_of,
    physical_modifier,
)
from mechforge.games.battletech.rules.split_fire import primary_hex, secondary_modifier
from mechforge.games.battletech.rules.to_hit import aim_at
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_unjam

MOST_TARGETS = 4
"""The bot considers only this many of the nearest enemies."""
REAR_DEGREES = 150
"""An attack from further than this off a 'Mech's facing strikes its rear."""
GANGING_UP = 0.15
"""How much more a target is worth for each 'Mech, up to two, that is already firing at it."""
SCATTERED = 0.6
"""The worth of damage to a secondary target, as a share of the same damage to the main one."""

# With no volley worth this much, a 'Mech clears a jam, or fires at the woods round an enemy.
WORTH_UNJAMMING = 5
WORTH_BURNING = 1.5


def nearest(unit: Unit, enemies: list[Unit], count: int = MOST_TARGETS) -> list[Unit]:
    """Up to `count` of the enemies, the nearest first."""
    if len(enemies) <= 1:
        return enemies
    return sorted(enemies, key=lambda enemy: distance(unit.at, enemy.at))[:count]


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


class FirePlan(NamedTuple):
    """A volley at one main target, with its worth and that of any physical attack that could follow."""

    worth: float
    shots: tuple[Shot, ...]
    quarry: Quarry
    stance: Stance | None


def best_volley(decision: DeclareFire, unit: Unit, arsenal: Arsenal, arsenals: dict[Unit, Arsenal]) -> Volley:
    """The volley that is worth most, with any twist or flip that it needs.

    It has one main target. Where fire may be split freely, weapons that do badly there may fire at others.
    """
    battle = decision.battle
    heat = resting_heat(battle, unit)
    enemies = nearest(unit, [enemy for enemy in battle.team(1 - unit.side) if decision.aim(unit, enemy)])
    in_sight = [Quarry(decision, unit, enemy, arsenals[enemy]) for enemy in enemies]
    quarries = [(quarry, 0.0) for quarry in in_sight]
    if can_fire_unseen(decision, unit):
        unseen = [enemy for enemy in battle.team(1 - unit.side) if not decision.aim(unit, enemy)]
        for enemy in nearest(unit, unseen):
            quarries += unseen_quarries(decision, unit, enemy, arsenals)

    best = None
    best_score = 0.0
    for quarry, cost_to_friends in quarries:
        plans = [_plan(quarry, stance, arsenal, heat) for stance in _stances_toward(unit, quarry.target)]
        plan = max(plans, key=lambda plan: plan.worth)
        score = plan.worth - cost_to_friends
        if len(quarries) > 1:
            score *= _priority(decision, unit, quarry.target, quarry.target_arsenal)
        if score > best_score:
            best = plan
            best_score = score
    if best and (others := _secondary_targets(best, in_sight)):
        best = _plan(best.quarry, best.stance, arsenal, heat, others)

    worth = best.worth if best else 0
    if worth < WORTH_UNJAMMING and unit.jammed_or_spent and can_unjam(unit):
        return Volley(unit.number, unjam=True)
    may_fire_at_woods = battle.options.fire or battle.options.clearing_woods
    if worth < WORTH_BURNING and may_fire_at_woods:
        at_woods = _fire_at_woods(decision, unit, enemies, arsenal, heat)
        if at_woods:
            return Volley(unit.number, at_woods)
    if best:
        return Volley(unit.number, best.shots, stance=best.stance)
    if enemies and distance(unit.at, enemies[0].at) == 1:
        # With nothing to fire, it still turns toward an enemy that it might punch.
        return Volley(unit.number, stance=_stances_toward(unit, enemies[0])[0])
    return Volley(unit.number)


def _stances_toward(unit: Unit, target: Unit) -> list[Stance | None]:
    """The stances worth trying against a target, beginning with the one that faces it best."""
    if not unit.edition.weapons.twists_with_fire:
        return [None]
    degrees = off_facing(unit.at, unit.facing, target.at)
    if abs(degrees) <= FORWARD_ARC_DEGREES:
        return [None]
    toward = 1 if degrees > 0 else -1
    # Twisting away, or not at all, may bring weapons that face the rear to bear.
    stances = (Stance(twist=toward), SQUARE, Stance(twist=-toward), Stance(arms_flipped=True))
    allowed = stances_with_fire(unit)
    return [stance for stance in stances if stance in allowed]


def _secondary_targets(plan: FirePlan, in_sight: list[Quarry]) -> list[Quarry]:
    """The other enemies that a volley could take in, and still leave its main target the primary one."""
    unit = plan.quarry.unit
    if unit.training or not unit.edition.weapons.splits_fire_in_any_arc:
        return []
    main = plan.quarry.target
    return [
        other
        for other in in_sight
        if other.target is not main
        and not other.target.in_stealth_armor
        and primary_hex(unit, plan.stance, [main.at, other.target.at]) == main.at
    ]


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
    if not in_arc(target.at, target.facing_when_struck, unit.at, REAR_DEGREES):
        priority *= 1 + rear_weakness(target)
    return priority


def _plan(
    quarry: Quarry, stance: Stance | None, arsenal: Arsenal, heat: int, others: Sequence[Quarry] = ()
) -> FirePlan:
    """The best shots in one stance, at a main target and at any `others`.

    A limb holds its fire if a physical attack with it is worth more.
    """
    unit = quarry.unit
    options = {}
    for weapon in unit.ready_weapons():
        ways_to_fire = quarry.options(weapon, stance)
        for other in others:
            modifier = secondary_modifier(unit, stance, other.target.at)
            for option in other.options(weapon, stance, modifier):
                ways_to_fire.append(option._replace(worth=option.worth * SCATTERED))
        if ways_to_fire:
            options[weapon.number] = ways_to_fire
    weapons = [unit.condition.weapons[number] for number in options]
    if unit.prone:
        worths = {number: max(way.worth for way in ways) for number, ways in options.items()}
        weapons = prone_weapons(unit, weapons, worths)

    # The worth of the best physical attack, for each set of limbs that would have to hold their fire.
    no_limbs = frozenset[Location]()
    plans = {no_limbs: 0.0}
    for attack, worth in _physical_attack_worths(quarry.decision.battle, unit):
        if stance and stance.arms_flipped and attack.kind != KICK:
            continue
        limbs = frozenset(attack.limbs or unit.machine.arms)
        held = limbs.intersection(weapon.part.location for weapon in weapons)
        plans[held] = max(plans.get(held, 0), worth)

    results = []
    for held, physical_worth in plans.items():
        if not held or physical_worth > plans[no_limbs]:
            free = [options[weapon.number] for weapon in weapons if weapon.part.location not in held]
            worth, shots = _within_heat(free, arsenal, heat)
            if others:
                # The shots at the main target come first, which makes it the primary one.
                shots = tuple(sorted(shots, key=lambda shot: shot.target != quarry.target.number))
            results.append(FirePlan(worth + physical_worth, _within_ammunition(unit, shots), quarry, stance))
    return max(results, key=lambda plan: plan.worth)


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
