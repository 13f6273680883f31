"""A game from set-up to its last End Phase. See "Sequence of Play"."""

from functools import partial

from mechforge.engine.match import Outcome, Play, ask
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules import abilities, objectives
from mechforge.games.alpha_strike.rules.artillery import fire_artillery
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.breakdowns import check_fuelled_engine, crash
from mechforge.games.alpha_strike.rules.combat import make_attack
from mechforge.games.alpha_strike.rules.deployment import deploy
from mechforge.games.alpha_strike.rules.dismounting import let_passengers_off
from mechforge.games.alpha_strike.rules.force import Force
from mechforge.games.alpha_strike.rules.heat import apply_heat
from mechforge.games.alpha_strike.rules.initiative import moves_in_a_round, roll_initiative
from mechforge.games.alpha_strike.rules.movement import ChooseMove, make_move
from mechforge.games.alpha_strike.rules.narc import fire_beacons
from mechforge.games.alpha_strike.rules.picture import picture
from mechforge.games.alpha_strike.rules.stealth import switch_stealth
from mechforge.games.alpha_strike.rules.support import Hand, buy_support, call_support
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.tokens import place_tokens
from mechforge.games.alpha_strike.rules.transport import settle_passengers
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.pilot_abilities import INTUITION_EVERY, Ability


def play(battle: Battle, forces: tuple[Force, Force], table: Table) -> Play[Outcome]:
    """Play a whole game, and return its outcome."""
    table.scene = partial(picture, battle)
    hands = yield from prepare(battle, forces, table)
    while True:
        yield from play_turn(battle, table, hands)
        if ending := objectives.verdict(battle):
            break
    winner, reason = ending
    result = "A draw" if winner is None else f"{battle.sides[winner]} wins"
    table.record("end", f"{result}: {reason}.", winner=winner)
    units = tuple(tuple(unit.result() for unit in side.units) for side in battle.sides)
    return Outcome(winner, battle.turn, reason, units)


def prepare(battle: Battle, forces: tuple[Force, Force], table: Table) -> Play[list[Hand]]:
    """Do all that comes before the first turn, and return each side's hand of support."""
    table.record("turn", "Set-up", turn=0)
    for side, edge in zip(battle.sides, ("south", "north"), strict=True):
        table.record(
            "side", f"{side} has the {edge} edge. Objective: {side.objective}.", objective=side.objective
        )
    for network in dict.fromkeys(battle.networks.values()):
        table.record("network", f"{network}.", units=[member.number for member in network.members])
    yield from abilities.attach_cards(battle, table, forces)
    yield from abilities.form_up(battle, table)
    for number in (0, 1):
        yield from place_tokens(battle, table, number)
    hands = yield from buy_support(battle, table, forces)
    yield from deploy(battle, table, forces)
    return hands


def play_turn(battle: Battle, table: Table, hands: list[Hand]) -> Play[None]:
    """Play the four phases of one turn."""
    battle.turn += 1
    table.record("turn", f"Turn {battle.turn}", turn=battle.turn)
    for unit in battle.units:
        unit.begin_turn()
    yield from abilities.hand_out_for_the_turn(battle, table)
    table.record("phase", "Initiative Phase")
    winner = yield from roll_initiative(battle, table)
    table.record("phase", "Movement Phase")
    yield from movement_phase(battle, table, winner)
    table.record("phase", "Combat Phase")
    for side in (1 - winner, winner):
        yield from combat_phase(battle, table, hands[side])
    table.record("phase", "End Phase")
    yield from end_phase(battle, table)


def movement_phase(battle: Battle, table: Table, winner: int) -> Play[None]:
    """Let the sides take turns to move, the loser of Initiative first. See "Step 2: Movement Phase"."""
    while True:
        left = (len(_unmoved(battle, 0)), len(_unmoved(battle, 1)))
        if not any(left):
            return
        for side in (1 - winner, winner):
            for _ in range(moves_in_a_round(left[side], left[1 - side])):
                units = _unmoved(battle, side)
                if not units:
                    break
                move = yield from ask(ChooseMove(side, battle, units))
                make_move(battle, table, move)
                unit = battle.units[move.unit]
                if unit.passengers:
                    yield from let_passengers_off(battle, table, unit)
                if side == winner and Ability.INTUITION in unit.abilities:
                    yield from _intuition(battle, table, unit)


def _unmoved(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.sides[side].active if unit.mode is None]


def _intuition(battle: Battle, table: Table, unit: Unit) -> Play[None]:
    """Offer an attack straight after moving, whose damage takes effect at once. See "Combat Intuition"."""
    if battle.turn < unit.intuition_turn or not unit.can_act or unit.ramming is not None:
        return
    decision = ChooseAttack(unit.side, battle, [unit], early=True)
    attack = yield from ask(decision)
    if attack.kind != "hold":
        unit.intuition_turn = battle.turn + INTUITION_EVERY
        table.record("intuition", f"{unit} uses Combat Intuition.", unit=unit.number)
        yield from make_attack(battle, table, decision, attack)
        for attack_roll in decision.attack_rolls(attack):
            if attack_roll.target:
                _take_effect(battle, table, attack_roll.target)
        _review_formations(battle)


def combat_phase(battle: Battle, table: Table, hand: Hand) -> Play[None]:
    """Make one side's attacks. A unit destroyed this turn still attacks. See "Step 3: Combat Phase"."""
    side = hand.side
    yield from abilities.demoralize(battle, table, side)
    while units := [unit for unit in battle.sides[side].active if not unit.attacked and unit.can_act]:
        decision = ChooseAttack(side, battle, units)
        attack = yield from ask(decision)
        yield from make_attack(battle, table, decision, attack)
    yield from _extra_attacks(battle, table, side)
    yield from call_support(battle, table, hand)


def _extra_attacks(battle: Battle, table: Table, side: int) -> Play[None]:
    """Let a side's units fire their artillery and Narc beacons, unless they gave up attacking to spot."""
    for unit in battle.sides[side].active:
        only_spots = unit.held_fire and unit.spotting is not None
        if unit.specials.fires_extras and unit.can_act and not only_spots:
            yield from fire_artillery(battle, table, unit)
            yield from fire_beacons(battle, table, unit)


def end_phase(battle: Battle, table: Table) -> Play[None]:
    """Apply heat and the turn's damage, remove lost units, and score. See "Step 4: End Phase"."""
    for unit in [unit for side in battle.sides for unit in side.active]:
        if unit.profile.fuelled and not unit.fate:
            check_fuelled_engine(battle, table, unit)
        if not unit.fate:
            apply_heat(table, unit)
            unit.stunned = unit.stunned_next_turn
            unit.stunned_next_turn = False
            unit.feared = unit.feared_next_turn
            unit.feared_next_turn = frozenset()
            at_home = unit.entered and battle.from_edge(unit.spot.at, unit.side) <= TOUCH
            if at_home and battle.withdrawing(unit) and not unit.immobile:
                unit.fate = "withdrew"
        _take_effect(battle, table, unit)
    _review_formations(battle)
    yield from objectives.score(battle, table)
    yield from switch_stealth(battle, table)


def _take_effect(battle: Battle, table: Table, unit: Unit) -> None:
    """Remove a unit that is lost, or else let its damage take effect."""
    was_crippled = unit.crippled
    if unit.airborne and not unit.fate:
        unit.update_movement()
        if unit.must_crash:
            crash(battle, table, unit)
    if unit.passengers:
        settle_passengers(battle, table, unit)
    if unit.fate:
        battle.remove(unit)
        how = "withdraws from the table" if unit.fate == "withdrew" else "is removed"
        table.record("removed", f"{unit} {how}.", unit=unit.number)
        return
    unit.apply_effects()
    if unit.crippled and not was_crippled:
        duty = ", and must withdraw" if battle.withdrawing(unit) else ""
        table.record("crippled", f"{unit} is crippled{duty}.", unit=unit.number)


def _review_formations(battle: Battle) -> None:
    for side in battle.sides:
        for formation in side.formations:
            abilities.review_bonus(formation)
