"""The sequence of play.

Rulebook: "Sequence of Play".
"""

from mechforge.engine.match import Outcome, Play, ask
from mechforge.games.battleforce2.rules import (
    combat,
    damage,
    deployment,
    equipment,
    objectives,
    transport,
    victory,
)
from mechforge.games.battleforce2.rules.air_and_artillery import aerospace, artillery, drops
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.commands import command_phase
from mechforge.games.battleforce2.rules.decisions import Whether
from mechforge.games.battleforce2.rules.marching import ground_moves
from mechforge.games.battleforce2.rules.special import (
    concealment,
    environment,
    fire,
    minefields,
    morale,
    support,
)
from mechforge.games.battleforce2.rules.tasks import tasks


class ChooseToGoFirst(Whether):
    """Whether the winner of the initiative is this turn's first player."""

    log_name = "ChooseToGoFirst"


def play(battle: Battle, home: str = "") -> Play[Outcome]:
    """A whole game. `home` is the attacker's home edge, if the scenario sets it."""
    yield from deployment.set_up(battle, home)
    while True:
        ending = yield from turn(battle)
        if ending:
            return victory.conclude(battle, ending)
        if battle.public.turn >= battle.public.turn_limit:
            return victory.conclude(battle, victory.out_of_time(battle))


def turn(battle: Battle) -> Play[victory.Ending | None]:
    """One turn, in which each side plays all three of its phases. Returns how the game ended, if it did."""
    battle.public.turn += 1
    battle.record("turn", f"Turn {battle.public.turn}", turn=battle.public.turn)
    first = yield from initiative_phase(battle)
    for side in (first, 1 - first):
        battle.record("phase", f"{battle.letter(side)}: Command Phase")
        yield from command_phase(battle, side)
        yield from movement_phase(battle, side)
        yield from combat_phase(battle, side)
        if end := victory.ending(battle):
            return end
    yield from end_phase(battle)
    return victory.ending(battle)


def initiative_phase(battle: Battle) -> Play[int]:
    """Roll for initiative. Returns the side that plays first, which the winner chooses."""
    winner, rolls = battle.table.roll_off()
    goes_first = yield from ask(ChooseToGoFirst(battle.view(winner)))
    first = winner if goes_first else 1 - winner
    text = f"{battle.letter(winner)} wins the initiative, {max(rolls)} to {min(rolls)}"
    battle.record("initiative", f"{text}, and goes {'first' if goes_first else 'second'}.", first=first)
    return first


def movement_phase(battle: Battle, side: int) -> Play[None]:
    """One side's Movement Phase, and then the enemy's ambushes."""
    options = battle.options
    battle.record("phase", f"{battle.letter(side)}: Movement Phase")
    for unit in battle.units[side]:
        unit.moved = unit.loaded_or_unloaded = unit.hooked_up = False
        unit.cargo_work = ""
        unit.mp_spent = 0
    yield from deployment.pursuers_enter(battle, side)
    if options.support_map:
        yield from support.moves(battle, side)
    yield from equipment.hook_up(battle, side)
    yield from transport.handle_cargo(battle, side, after_moving=False)
    yield from ground_moves(battle, side)
    if options.aerospace:
        yield from aerospace.flights(battle, side)
    yield from transport.handle_cargo(battle, side, after_moving=True)

    if options.drops:
        yield from drops.land(battle, side)
    if options.environment.gravity < 1:
        yield from environment.strain(battle, side)
    if options.fire:
        yield from fire.after_moving(battle, side)
    if options.minefields:
        minefields.warn_infantry(battle, side)
    for unit in battle.units[side]:
        unit.forfeits_move = False
    yield from combat.ambushes(battle, 1 - side)
    if options.morale:
        yield from morale.checks(battle)


def combat_phase(battle: Battle, side: int) -> Play[None]:
    """One side's Combat Phase: scans, tasks, attacks, and the artillery shots that are due."""
    options = battle.options
    battle.record("phase", f"{battle.letter(side)}: Combat Phase")
    for unit in battle.units[side]:
        for member in unit.alive:
            member.attacks_used = 0
    if options.concealed_units or options.hidden_units:
        yield from concealment.scans(battle, side)
    yield from equipment.read_sheets(battle, side)
    yield from tasks(battle, side)
    yield from combat.attacks(battle, side)
    yield from artillery.shells_land(battle, side)
    damage.cool_down(battle, side)
    for unit in battle.units[side]:
        unit.forfeits_attack = False
    if options.morale:
        yield from morale.checks(battle)


def end_phase(battle: Battle) -> Play[None]:
    """The End Phase, which both sides share."""
    battle.record("phase", "End Phase")
    if battle.options.fire:
        yield from fire.end_phase(battle)
    damage.restart(battle)
    if battle.options.morale:
        yield from morale.checks(battle)
        yield from morale.recover(battle)
    objectives.take_objectives(battle)
    yield from objectives.move_extraction_target(battle)
    yield from equipment.set_depths(battle)
    for unit in battle.all_units():
        unit.done_for_turn = False
