"""Choosing torso twists and targets."""

from collections.abc import Iterator

from mechforge.engine.hexes import distance, in_arc, off_facing
from mechforge.games.battletech.bot.appraisal import (
    Arsenal,
    rear_weakness,
    toughness,
)
from mechforge.games.battletech.bot.fire_plan import FirePlan, plan_fire
from mechforge.games.battletech.bot.shots import Quarry, resting_heat
from mechforge.games.battletech.bot.spotting import can_fire_unseen, ways_to_reach
from mechforge.games.battletech.bot.striking import physical_attack_worths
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
from mechforge.games.battletech.rules.split_fire import primary_hex
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.to_hit import aim_at
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_unjam

MOST_TARGETS = 4
"""The bot considers only this many of the nearest enemies."""
REAR_DEGREES = 150
"""An attack from further than this off a 'Mech's facing strikes its rear."""
NEARLY_AS_GOOD = 0.85
"""A target gets a full plan if a rough volley at it is worth this share of the best."""
GANGING_UP = 0.15
"""How much more a target is worth for each 'Mech, up to two, that is already firing at it."""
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


def best_volley(decision: DeclareFire, unit: Unit, arsenal: Arsenal, arsenals: dict[Unit, Arsenal]) -> Volley:
    """The volley that is worth most, with any twist or flip that it needs.

    It has one main target. Where fire may be split freely, weapons that do badly there may fire at others.
    """
    battle = decision.battle
    heat = resting_heat(battle, unit)
    reach = max((mode.ranges[2] for weapon in unit.ready_weapons() for mode in weapon.modes), default=0)
    near = [enemy for enemy in battle.team(1 - unit.side) if distance(unit.at, enemy.at) <= max(1, reach)]
    enemies = nearest(unit, [enemy for enemy in near if decision.aim(unit, enemy)])
    in_range = [enemy for enemy in enemies if distance(unit.at, enemy.at) <= reach]
    in_sight = [Quarry(decision, unit, enemy, arsenals[enemy]) for enemy in in_range]
    quarries = [(quarry, 0.0) for quarry in _most_promising(in_sight, arsenal, heat)]
    quarries += _unseen_quarries(decision, unit, reach, arsenals)
    is_beside_enemy = bool(enemies) and distance(unit.at, enemies[0].at) == 1
    blows = list(physical_attack_worths(battle, unit)) if is_beside_enemy else []
    worth_holding_fire = max([0, *(worth for _, worth in blows)])

    best = None
    best_score = 0.0
    for quarry, cost_to_friends in quarries:
        stances = _stances_toward(unit, quarry.target)
        plans = [plan_fire(quarry, stance, arsenal, heat, blows) for stance in stances]
        plan = max(plans, key=lambda plan: plan.worth)
        score = plan.worth - worth_holding_fire - cost_to_friends
        if len(quarries) > 1 and score > 0:
            score *= _priority(decision, unit, quarry.target, quarry.target_arsenal)
        if score > best_score:
            best = plan
            best_score = score
    if best and (others := _secondary_targets(best, in_sight)):
        best = plan_fire(best.quarry, best.stance, arsenal, heat, blows, others)

    worth = best.worth if best else worth_holding_fire
    if worth < WORTH_UNJAMMING and unit.jammed_or_spent and can_unjam(unit):
        return Volley(unit.number, unjam=True)
    may_fire_at_woods = battle.options.fire or battle.options.clearing_woods
    if worth < WORTH_BURNING and may_fire_at_woods:
        at_woods = _fire_at_woods(decision, unit, enemies, arsenal, heat)
        if at_woods:
            return Volley(unit.number, at_woods)
    if best:
        return Volley(unit.number, best.shots, stance=best.stance)
    if is_beside_enemy:
        # With nothing to fire, it still turns toward an enemy that it might punch.
        return Volley(unit.number, stance=_stances_toward(unit, enemies[0])[0])
    return Volley(unit.number)


def _most_promising(in_sight: list[Quarry], arsenal: Arsenal, heat: int) -> list[Quarry]:
    """The targets that are worth a full plan: those at which a rough volley is nearly as good as any."""
    if len(in_sight) <= 1:
        return in_sight
    unusual = []
    promises = {}
    for quarry in in_sight:
        unit = quarry.unit
        aim = quarry.decision.aim(unit, quarry.target)
        assert aim
        is_ahead = in_arc(unit.at, unit.torso, quarry.target.at, FORWARD_ARC_DEGREES)
        # A rough volley knows nothing of other arcs, networks, stealth or aimed shots.
        if not is_ahead or aim.band_distance < aim.distance or aim.stealth_systems or quarry.may_aim:
            unusual.append(quarry)
            continue
        priority = _priority(quarry.decision, unit, quarry.target, quarry.target_arsenal)
        promises[quarry] = priority * arsenal.volley(FRONT, aim.distance, aim.number, heat)
    enough = NEARLY_AS_GOOD * max(promises.values(), default=0)
    return [quarry for quarry in in_sight if quarry in unusual or promises[quarry] >= enough]


def _unseen_quarries(
    decision: DeclareFire, unit: Unit, reach: int, arsenals: dict[Unit, Arsenal]
) -> Iterator[tuple[Quarry, float]]:
    """The ways to fire at the nearest enemies that are in range but out of sight."""
    if not can_fire_unseen(decision, unit):
        return
    enemies = decision.battle.team(1 - unit.side)
    in_range = [enemy for enemy in enemies if distance(unit.at, enemy.at) <= reach]
    unseen = [enemy for enemy in in_range if not decision.aim(unit, enemy)]
    for enemy in nearest(unit, unseen):
        yield from ways_to_reach(decision, unit, enemy, arsenals)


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
