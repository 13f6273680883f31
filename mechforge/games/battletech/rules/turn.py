"""The sequence of play at each level, and how a game ends.

Rulebook: Sequence Of Play, and Ending The Game.
"""

from dataclasses import dataclass

from mechforge.engine.match import Outcome, Play, UnitResult, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.aftermath import sheet_after
from mechforge.games.battletech.rules.arcs import bears, can_twist, reaction_phase
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import try_to_wake
from mechforge.games.battletech.rules.dumping import dump_ammunition
from mechforge.games.battletech.rules.heat import heat_phase, stealth_heats, training_heat_phase
from mechforge.games.battletech.rules.movement_phase import movement_phase
from mechforge.games.battletech.rules.opening import KILLS_PER_IMPROVEMENT
from mechforge.games.battletech.rules.physical_attacks import has_hands, within_reach
from mechforge.games.battletech.rules.physical_phase import physical_phase
from mechforge.games.battletech.rules.to_hit import aim_at
from mechforge.games.battletech.rules.unit import JUMP, WITHDREW, Unit
from mechforge.games.battletech.rules.weapon_attacks import can_fire
from mechforge.games.battletech.rules.weapon_phase import weapon_phase

VICTORY = "the last enemy 'Mech was destroyed"
DRIVEN_OFF = "the enemy's 'Mechs were all destroyed or withdrew"
BOTH_GONE = "the last 'Mechs of both sides were destroyed or withdrew"
TIE = "the last 'Mechs were destroyed together"
STALEMATE = "no 'Mech could move or attack"
TURN_LIMIT = "the turn limit was reached"


@dataclass
class UseStealth(YesOrNo):
    """The choice of whether a 'Mech's stealth armor or signature system is on for the coming turn."""

    log_name = "Cloak"
    side: int
    battle: Battle
    unit: Unit


def play_turns(battle: Battle, table: Table) -> Play[Outcome]:
    """Play turns until a side is destroyed, nothing more can happen, or the turn limit is reached."""
    limit = battle.options.turn_limit or battle.tables.turn_limit
    while _both_sides_in_play(battle) and battle.turn < limit:
        yield from play_turn(battle, table)
        no_damage_this_turn = battle.last_damage_turn < battle.turn
        if _both_sides_in_play(battle) and no_damage_this_turn and _deadlocked(battle):
            return _outcome(battle, table, None, STALEMATE)
    if _both_sides_in_play(battle):
        return _outcome(battle, table, None, TURN_LIMIT)
    winner = battle.active[0].side if battle.active else None
    some_withdrew = any(unit.fate == WITHDREW and unit.side != winner for unit in battle.units)
    if winner is None:
        return _outcome(battle, table, None, BOTH_GONE if some_withdrew else TIE)
    return _outcome(battle, table, winner, DRIVEN_OFF if some_withdrew else VICTORY)


def play_turn(battle: Battle, table: Table) -> Play[None]:
    """Play one turn. It stops early at the end of any phase that leaves a side with no 'Mech."""
    battle.turn += 1
    table.record("turn", f"Turn {battle.turn}", turn=battle.turn)
    for unit in battle.active:
        unit.begin_turn()
        if unit.can_act and stealth_heats(unit):
            unit.stealth_on = yield from ask(UseStealth(unit.side, battle, unit))
        else:
            unit.stealth_on = False
    roll_initiative(battle, table)
    yield from movement_phase(battle, table)
    if not _both_sides_in_play(battle):
        return
    if battle.training:
        training_heat_phase(battle, table)
        yield from weapon_phase(battle, table)
        return
    if not battle.edition.weapons.twists_with_fire:
        yield from reaction_phase(battle, table)
    yield from weapon_phase(battle, table)
    if battle.options.level == "expert" and _both_sides_in_play(battle):
        yield from physical_phase(battle, table)
    if _both_sides_in_play(battle):
        heat_phase(battle, table)
    if _both_sides_in_play(battle):
        end_of_turn(battle, table)
        yield from dump_ammunition(battle, table)


def roll_initiative(battle: Battle, table: Table) -> None:
    """Play the Initiative Phase. A tie is rolled again."""
    battle.winner, rolls = table.roll_off()
    low, high = sorted(rolls)
    text = f"{battle.side_name(battle.winner)} wins the Initiative, {high} to {low}."
    table.record("initiative", text, side=battle.winner)


def end_of_turn(battle: Battle, table: Table) -> None:
    """Play the End Phase: torsos turn back, warriors may wake, clubs are picked up, and fires spread."""
    table.record("phase", "End")
    for unit in battle.active:
        unit.twist = 0
        unit.arms_flipped = False
        try_to_wake(battle, table, unit)
        if unit.club and not has_hands(unit):
            unit.club = False
        if unit.at in battle.limbs and unit.can_act and has_hands(unit) and not (unit.club or unit.prone):
            battle.limbs.remove(unit.at)
            unit.club = True
            table.record("club", f"{unit} picks up a limb for a club.", unit=unit.number)
    fire.spread(battle, table)


def _both_sides_in_play(battle: Battle) -> bool:
    return len({unit.side for unit in battle.active}) == 2


def _deadlocked(battle: Battle) -> bool:
    """Whether nothing can change: no hex burns, and each 'Mech is cool, awake and can't move or attack."""
    return not battle.fires and not any(
        unit.heat or not unit.can_act or _can_move(unit) or _has_attack(battle, unit)
        for unit in battle.active
    )


def _can_move(unit: Unit) -> bool:
    return bool(unit.walk_mp or unit.allowance(JUMP))


def _has_attack(battle: Battle, unit: Unit) -> bool:
    """Whether a 'Mech could attack any enemy from where it is."""
    if within_reach(battle, unit):
        return True
    if not can_fire(unit):
        return False
    for enemy in battle.team(1 - unit.side):
        aim = aim_at(battle, unit, enemy)
        if not aim:
            continue
        for weapon in unit.ready_weapons():
            reaches = any(aim.distance <= mode.ranges[2] and unit.loaded(mode) for mode in weapon.modes)
            if reaches and (can_twist(unit) or bears(unit, weapon.part, enemy.at)):
                return True
    return False


def _outcome(battle: Battle, table: Table, winner: int | None, reason: str) -> Outcome:
    """End the game: record the skills that survivors have earned, and gather every 'Mech's result."""
    for unit in battle.active:
        earned_before = unit.combatant.kills // KILLS_PER_IMPROVEMENT
        earned_now = (unit.combatant.kills + unit.kills) // KILLS_PER_IMPROVEMENT
        if earned_now > earned_before:
            text = f"The warrior of {unit} has earned a better skill for the next battle."
            table.record("improvement", text, unit=unit.number, steps=earned_now - earned_before)
    verdict = "A draw" if winner is None else f"{battle.side_name(winner)} wins"
    table.record("end", f"{verdict}: {reason}.", winner=winner)
    results = tuple(tuple(_result(unit) for unit in battle.units if unit.side == side) for side in (0, 1))
    return Outcome(winner, battle.turn, reason, results)


def _result(unit: Unit) -> UnitResult:
    counts = {name: count for name, count in unit.counts.items() if count > 0}
    return UnitResult(unit.damage_dealt, unit.damage_taken, unit.kills, unit.fate, counts, sheet_after(unit))
