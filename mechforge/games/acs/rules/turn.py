"""A game from set-up to its result. See "Sequence of Play"."""

from collections.abc import Callable
from fractions import Fraction

from mechforge.engine.match import Outcome, Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import aerospace, picture
from mechforge.games.acs.rules.army import Formation, divide_nearest
from mechforge.games.acs.rules.battle import Battle, Listed
from mechforge.games.acs.rules.combat import combat_round
from mechforge.games.acs.rules.deployment import attacks_of_opportunity, set_up_maps
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, GROUND
from mechforge.games.acs.rules.forming import adjust_formations, form_up
from mechforge.games.acs.rules.forts import nuclear_strikes
from mechforge.games.acs.rules.geography import in_space, near_planet, on_ground
from mechforge.games.acs.rules.hiding import conceal_formations, flush_out
from mechforge.games.acs.rules.initiative import roll_initiative
from mechforge.games.acs.rules.losses import result_of
from mechforge.games.acs.rules.morale import check_morale, tire_or_rest
from mechforge.games.acs.rules.movement import JUMP, March, march
from mechforge.games.acs.rules.scouting import scouting_phase
from mechforge.games.acs.rules.victory import Verdict, salvage, take_ground, verdict, verdict_at_the_limit
from mechforge.games.acs.rules.withdrawal import lift_off, name_rear_guards


class NextMover(Listed[int]):
    """The choice of the Formation that moves next."""

    log_name = "NextMover"
    choice_type = int


def play(battle: Battle, table: Table) -> Play[Outcome]:
    """Play a whole game, and return its outcome."""
    table.scene = lambda: picture.scene(battle)
    table.record("turn", "Set-up", turn=0)
    yield from form_up(battle, table)
    yield from set_up_maps(battle, table)
    yield from attacks_of_opportunity(battle, table)
    while not (ending := verdict(battle)):
        if battle.world.turn >= battle.world.turn_limit:
            ending = verdict_at_the_limit(battle)
            break
        yield from play_turn(battle, table)
    return _outcome(battle, table, ending)


def play_turn(battle: Battle, table: Table) -> Play[None]:
    """Play one week: Formation Adjustments, the two sub-phases, and then fatigue and salvage."""
    world = battle.world
    world.turn += 1
    table.record("turn", f"Turn {world.turn}", turn=world.turn)
    # What was spent, and who dug in, during the set-up counts for the first turn.
    if world.turn > 1:
        for army in battle.armies:
            army.pool = Fraction(army.leadership)
            army.broken = army.breaking
            army.breaking = 0
        for each in battle.formations:
            each.new_turn()
    table.record("phase", "Formation allocation")
    for army in battle.armies:
        yield from adjust_formations(battle, table, army)
    if any(in_space(each.at) for each in battle.formations):
        yield from approach_sub_phase(battle, table)
    attackers = battle.armies[ATTACKER].formations
    if any(on_ground(each.at) or near_planet(each.at) for each in attackers) and not verdict(battle):
        yield from ground_sub_phase(battle, table)
    table.record("phase", "Fatigue and salvage")
    tire_or_rest(battle, table)
    take_ground(battle, table)
    salvage(battle, table)


def approach_sub_phase(battle: Battle, table: Table) -> Play[None]:
    """Move and fight on the approach map."""
    table.record("phase", "Approach: movement")
    roll_initiative(battle, table, approach=True)
    for army in battle.armies:
        army.jump_bonus = 0
    yield from _take_turns(battle, table, lambda each: in_space(each.at), _march)
    aerospace.gravity(battle, table)
    if any(each.foes for each in battle.formations):
        table.record("phase", "Approach: combat")
        yield from combat_round(battle, table, forts=False)
    yield from _resolve(battle, table)


def ground_sub_phase(battle: Battle, table: Table) -> Play[None]:
    """Hide, scout, land, move and fight on the combat map."""
    table.record("phase", "Ground: hiding and scouting")
    for army in battle.armies:
        yield from conceal_formations(battle, table, army)
    roll_initiative(battle, table)
    yield from scouting_phase(battle, table)
    table.record("phase", "Ground: movement")
    yield from aerospace.landings(battle, table)
    yield from attacks_of_opportunity(battle, table)
    if verdict(battle):
        return
    roll_initiative(battle, table)
    yield from nuclear_strikes(battle, table)
    for side in 1 - battle.first, battle.first:
        yield from name_rear_guards(battle, table, battle.armies[side])
    yield from _take_turns(battle, table, lambda each: _ground_action(battle, each) is not None, _act)
    flush_out(battle, table)
    table.record("phase", "Ground: combat")
    yield from combat_round(battle, table, forts=True)
    aerospace.return_to_base(battle)
    yield from _resolve(battle, table)
    lift_off(battle, table)


Action = Callable[[Battle, Table, Formation], Play[None]]
"""What a Formation does when its turn to move comes."""


def _ground_action(battle: Battle, formation: Formation) -> Action | None:
    """What a Formation can do in the ground sub-phase: march, drop, fly, fire from orbit, or nothing."""
    if formation.arm == GROUND:
        if formation.at:
            return _march
        return aerospace.drop if aerospace.can_drop(battle.world, formation) else None
    if aerospace.can_sortie(formation):
        return aerospace.sortie
    return aerospace.fire_from_orbit if aerospace.can_fire_from_orbit(formation) else None


def _act(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    if action := _ground_action(battle, formation):
        yield from action(battle, table, formation)


def _march(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    move = yield from ask(March(battle.view(formation.side), formation))
    if move.action == JUMP:
        aerospace.jump(battle, table, formation, move.path[0])
    else:
        yield from march(battle, table, formation, move)


def _take_turns(battle: Battle, table: Table, able: Callable[[Formation], bool], act: Action) -> Play[None]:
    """Let every Formation that is `able` take its action.

    The side with more Formations left moves until the two have as many, and then they alternate. The winner
    of initiative moves last.
    """

    def unmoved(side: int) -> list[int]:
        return [each.number for each in battle.armies[side].formations if not each.moved and able(each)]

    winner = battle.first
    loser = 1 - winner
    while True:
        left = [unmoved(ATTACKER), unmoved(DEFENDER)]
        side = winner if len(left[winner]) > len(left[loser]) else loser
        if not left[side]:
            return
        number = left[side][0]
        if len(left[side]) > 1:
            number = yield from ask(NextMover(battle.view(side), left[side]))
        formation = battle.armies[side][number]
        formation.moved = True
        yield from act(battle, table, formation)


def _resolve(battle: Battle, table: Table) -> Play[None]:
    """End a round of combat: break off every fight, and check morale."""
    for each in battle.formations:
        each.foes = []
    yield from check_morale(battle, table)
    for each in battle.formations:
        each.new_round()


def _outcome(battle: Battle, table: Table, ending: Verdict) -> Outcome:
    """Gather the last salvage, work out every Element's losses, and announce the result."""
    winner, reason = ending
    table.record("turn", "Salvage and losses", turn=battle.world.turn)
    salvage(battle, table, winner)
    units = []
    for army in battle.armies:
        table.record("phase", f"{army.force.letter}: {army.force.name}")
        own_troops = army.troops[: len(army.force.elements)]  # Lent DropShips come last, and are left out.
        units.append(tuple([result_of(battle.numbers, table, troop) for troop in own_troops]))
    holders = list(battle.world.holders.values())
    counts = tuple(
        {"salvage": divide_nearest(army.salvage, 100), "held": holders.count(army.side)}
        for army in battle.armies
    )
    if winner is None:
        result = "A draw"
    else:
        force = battle.armies[winner].force
        result = f"{force.name} ({force.letter}) wins"
    table.record("end", f"{result}: {reason}.", winner=winner)
    return Outcome(winner, max(1, battle.world.turn), reason, tuple(units), counts)
