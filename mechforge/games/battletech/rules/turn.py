"""The sequence of play at each level, and how a game ends."""

from dataclasses import dataclass

from mechforge.engine.match import Outcome, Play, UnitResult, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import bears, can_twist, reaction_phase
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import try_to_wake
from mechforge.games.battletech.rules.gunnery import can_fire
from mechforge.games.battletech.rules.heat import cloaks, heat_phase, training_heat_phase
from mechforge.games.battletech.rules.movement import movement_phase
from mechforge.games.battletech.rules.opening import KILLS_A_STEP
from mechforge.games.battletech.rules.physical import physical_phase
from mechforge.games.battletech.rules.physical_attacks import has_hands, within_reach
from mechforge.games.battletech.rules.shooting import weapon_phase
from mechforge.games.battletech.rules.to_hit import aim_at
from mechforge.games.battletech.rules.unit import JUMP, Unit

VICTORY = "the last enemy 'Mech was destroyed"
TIE = "the last 'Mechs were destroyed together"
STALEMATE = "no 'Mech could move or attack"
TURN_LIMIT = "the turn limit was reached"


@dataclass
class Cloak(YesOrNo):
    """Whether its stealth armor or signature system is on for the coming turn."""

    log_name = "Cloak"
    side: int
    battle: Battle
    unit: Unit


def play_turns(battle: Battle, table: Table) -> Play[Outcome]:
    limit = battle.options.turn_limit or battle.tables.turn_limit
    while _contested(battle) and battle.turn < limit:
        yield from play_turn(battle, table)
        if _contested(battle) and battle.last_blood < battle.turn and _deadlocked(battle):
            return _outcome(battle, table, None, STALEMATE)
    if _contested(battle):
        return _outcome(battle, table, None, TURN_LIMIT)
    return _outcome(battle, table, *((battle.active[0].side, VICTORY) if battle.active else (None, TIE)))


def play_turn(battle: Battle, table: Table) -> Play[None]:
    """It stops at the end of any phase that leaves a side with no 'Mech."""
    battle.turn += 1
    table.record("turn", f"Turn {battle.turn}", turn=battle.turn)
    for unit in battle.active:
        unit.begin_turn()
        unit.cloaked = bool(unit.able and cloaks(unit)) and (yield from ask(Cloak(unit.side, battle, unit)))
    roll_initiative(battle, table)
    yield from movement_phase(battle, table)
    if not _contested(battle):
        return
    if battle.training:
        training_heat_phase(battle, table)
        yield from weapon_phase(battle, table)
        return
    yield from reaction_phase(battle, table)
    yield from weapon_phase(battle, table)
    if battle.options.level == "expert" and _contested(battle):
        yield from physical_phase(battle, table)
    if _contested(battle):
        heat_phase(battle, table)
    if _contested(battle):
        end_of_turn(battle, table)


def roll_initiative(battle: Battle, table: Table) -> None:
    battle.winner, rolls = table.roll_off()
    low, high = sorted(rolls)
    text = f"{battle.side_name(battle.winner)} wins the Initiative, {high} to {low}."
    table.record("initiative", text, side=battle.winner)


def end_of_turn(battle: Battle, table: Table) -> None:
    table.record("phase", "End")
    for unit in battle.active:
        unit.twist = 0
        try_to_wake(battle, table, unit)
        unit.club = unit.club and has_hands(unit)
        if unit.at in battle.limbs and unit.able and has_hands(unit) and not (unit.club or unit.prone):
            battle.limbs.remove(unit.at)
            unit.club = True
            table.record("club", f"{unit} picks up a limb for a club.", unit=unit.number)
    fire.spread(battle, table)


def _contested(battle: Battle) -> bool:
    return len({unit.side for unit in battle.active}) == 2


def _deadlocked(battle: Battle) -> bool:
    """Nothing can change: every 'Mech is cool, awake and rooted, with no enemy that it could attack."""
    return not battle.fires and not any(
        unit.heat or not unit.able or _mobile(unit) or _has_attack(battle, unit) for unit in battle.active
    )


def _mobile(unit: Unit) -> bool:
    return bool(unit.walk_mp or unit.allowance(JUMP))


def _has_attack(battle: Battle, unit: Unit) -> bool:
    guns = unit.ready_guns() if can_fire(unit) else []
    return bool(within_reach(battle, unit)) or any(
        aim.distance <= mode.ranges[2]
        and unit.loaded(mode)
        and (can_twist(unit) or bears(unit, gun.part, enemy.at))
        for enemy in battle.team(1 - unit.side)
        if (aim := aim_at(battle, unit, enemy))
        for gun in guns
        for mode in gun.modes
    )


def _outcome(battle: Battle, table: Table, winner: int | None, reason: str) -> Outcome:
    for unit in battle.active:
        earlier = unit.fighter.kills
        if steps := (earlier + unit.kills) // KILLS_A_STEP - earlier // KILLS_A_STEP:
            text = f"The warrior of {unit} has earned a better skill for the next battle."
            table.record("improvement", text, unit=unit.number, steps=steps)
    verdict = "A draw" if winner is None else f"{battle.side_name(winner)} wins"
    table.record("end", f"{verdict}: {reason}.", winner=winner)
    results = tuple(
        tuple(
            UnitResult(unit.dealt, unit.taken, unit.kills, unit.fate, dict(+unit.counts))
            for unit in battle.units
            if unit.side == side
        )
        for side in (0, 1)
    )
    return Outcome(winner, battle.turn, reason, results)
