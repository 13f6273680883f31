"""Carrying infantry under the Commander's Edition. Unit 0 is the carrier, at (24, 10)."""

import pytest

from mechforge.engine.match import Match
from mechforge.games.alpha_strike.rules.deployment import deploy
from mechforge.games.alpha_strike.rules.dismounting import Dismount, let_passengers_off
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move
from mechforge.games.alpha_strike.rules.spotting import spotters
from mechforge.games.alpha_strike.rules.transport import Berth, berths_for, board
from mechforge.games.alpha_strike.rules.turn import movement_phase
from tests.games.alpha_strike.other_units import modern, platoon, suits, vehicle
from tests.games.alpha_strike.tabletop import (
    D6,
    HIT,
    attack,
    attack_refusal,
    attack_roll,
    battle,
    card,
    end_turn,
    mech,
    move,
    move_refusal,
    pips,
    rolling,
    setup,
    strip,
    through,
)

INSIDE = Berth(0)
OUTSIDE = Berth(0, outside=True)
APC = vehicle('10"t', "IT4")
OMNI = card("3/3/2", "OMNI")
SQUAD = suits("CAR4", "MEC")
BESIDE = (25.25, 10)
NO_MOTIVE_HIT = 2


def waiting(carrier, *infantry, enemy=None, pieces=(), **options):
    """A carrier with infantry in a row to its east, the first touching it. Nobody has moved."""
    row = [mech(25.25 + 2 * place, 10, each) for place, each in enumerate(infantry)]
    return modern([mech(24, 10, carrier), *row], [mech(24, 16, enemy)], *pieces, mode=None, **options)


def loaded(carrier, passenger=SQUAD, berth=INSIDE, **others):
    """The start of a turn, with unit 1 aboard and the enemy, unit 2, at short range."""
    state = waiting(carrier, passenger, **others)
    board(state, rolling(), state.units[1], berth)
    for unit in state.units:
        unit.begin_turn()
    state.units[2].mode = "ground"
    return state


def berths(state, unit=1):
    return berths_for(state, state.units[unit])


def after_dismounting(state):
    """The decision on a passenger's move, once its carrier has stood still and it has got off."""
    move(state, mode="standstill")
    table = rolling()
    match = Match(let_passengers_off(state, table, state.units[0]), table)
    match.choose(BESIDE)
    return match


def step_east(inches, mode="ground"):
    return Move(1, mode, (BESIDE, (25.25 + inches, 10)), 0.0)


@pytest.mark.rule("CE-CAR")
def test_a_transport_carries_any_infantry_whose_car_adds_up_to_its_it():
    state = waiting(vehicle('10"t', "IT7"), suits("CAR4"), suits("CAR4"), platoon("CAR3"), platoon())
    board(state, rolling(), state.units[1], INSIDE)
    assert [berths(state, unit) for unit in (2, 3, 4)] == [[], [INSIDE], []]
    assert berths(waiting(vehicle('10"t', "IT3.5"), SQUAD)) == []
    assert berths(waiting(APC, vehicle('10"t', "CAR1"))) == []


@pytest.mark.rule("CE-CAR")
def test_nothing_is_carried_under_the_box_sets_rules():
    assert berths(battle([mech(24, 10, APC), mech(*BESIDE, SQUAD)], [mech(24, 40)])) == []


@pytest.mark.rule("CE-CT")
def test_cargo_space_is_traded_for_room_for_infantry():
    assert berths(waiting(vehicle('10"t', "CT2.5", "IT1.5"), SQUAD)) == [INSIDE]
    assert berths(waiting(vehicle('10"t', "CT10D1"), SQUAD)) == [INSIDE]
    assert berths(waiting(vehicle('10"t', "CT3.5"), SQUAD)) == []


@pytest.mark.rule("CE-OMNI")
@pytest.mark.parametrize("omni", [OMNI, vehicle('10"t', "OMNI")])
def test_an_omni_carries_one_unit_with_mec_or_xmec_at_no_cost(omni):
    state = waiting(omni, SQUAD, suits("XMEC"), suits("CAR4"))
    assert [berths(state, unit) for unit in (1, 2, 3)] == [[OUTSIDE], [OUTSIDE], []]
    board(state, rolling(), state.units[1], OUTSIDE)
    assert (berths(state, 2), state.units[0].move) == ([], 10)
    assert berths(waiting(card(), SQUAD)) == []


@pytest.mark.rule("CE-XMEC")
@pytest.mark.parametrize("carrier", [card(), vehicle()])
def test_xmec_rides_any_unit_and_slows_it_by_two_inches_until_it_gets_off(carrier):
    state = loaded(carrier, suits("XMEC"), OUTSIDE)
    assert state.units[0].move == 8
    after_dismounting(state).choose(step_east(2))
    end_turn(state)
    assert state.units[0].move == 10
    assert berths(waiting(carrier, suits("XMEC"))) == [OUTSIDE]


@pytest.mark.rule("CE-MOUNT")
def test_mounting_costs_two_inches_and_needs_contact():
    def refusal(from_x, to_x):
        state = modern([mech(24, 10, APC), mech(from_x, 10, SQUAD)], [mech(24, 40)], mode=None)
        return move_refusal(state, (to_x, 10), unit=1, mount=INSIDE)

    assert refusal(29.25, 25.25) is None
    assert "costs 6.5" in refusal(29.75, 25.25)
    assert "contact" in refusal(29.25, 25.75)
    slow = modern(
        [mech(24, 10, APC), mech(26.25, 10, platoon("CAR3", move='2"f'))], [mech(24, 40)], mode=None
    )
    assert "costs 3.0" in move_refusal(slow, BESIDE, unit=1, mount=INSIDE)


@pytest.mark.rule("CE-MOUNT")
def test_a_transport_is_mounted_on_the_ground_before_it_moves_and_keeps_its_own_move():
    state = waiting(APC, SQUAD)
    move(state, unit=1, mode="standstill", mount=INSIDE)
    assert state.units[1].carrier is state.units[0]
    assert move_refusal(state, (14, 10)) is None
    late = waiting(APC, SQUAD)
    move(late, mode="standstill")
    assert "before it moves" in move_refusal(late, unit=1, mode="standstill", mount=INSIDE)
    flying = waiting(vehicle('10"v', "IT4"), SQUAD)
    assert "must land" in move_refusal(flying, unit=1, mode="standstill", mount=INSIDE)


@pytest.mark.rule("CE-MOUNT")
def test_infantry_may_start_the_game_aboard_and_are_not_deployed():
    agreed = setup([mech(24, 4, APC), SQUAD], [mech(24, 44)], edition="modern", zone=6)
    state, table = agreed.battle(), rolling()
    through(deploy(state, table, agreed.forces), table, INSIDE)
    assert state.units[0].passengers == [state.units[1]]


@pytest.mark.rule("CE-SPRINT")
def test_a_transport_that_was_mounted_cannot_sprint_and_nobody_leaves_one_that_did():
    state = waiting(APC, SQUAD)
    move(state, unit=1, mode="standstill", mount=INSIDE)
    assert "no Move in that mode" in move_refusal(state, (12, 10), mode="sprint")
    state, table = loaded(APC), rolling()
    move(state, (12, 10), mode="sprint")
    through(let_passengers_off(state, table, state.units[0]), table)
    assert state.units[1].carrier


@pytest.mark.rule("CE-DISMOUNT")
def test_infantry_get_off_in_contact_move_half_their_move_rounded_up_and_may_attack():
    state = loaded(APC, platoon("CAR3", move='5"f'))
    assert "contact" in Dismount(0, state, state.units[1], state.units[0]).refusal((26, 10))
    match = after_dismounting(state)
    assert "costs" in match.decision.refusal(step_east(3.5))
    assert "no Move" in match.decision.refusal(step_east(4, "sprint"))
    match.choose(step_east(3))
    assert state.units[1].can_act
    assert attack_refusal(state, unit=1, target=2) is None
    assert state.units[1].move == 5


@pytest.mark.rule("CE-DISMOUNT")
def test_only_those_leaving_an_omni_may_jump():
    assert "no Move" in after_dismounting(loaded(APC)).decision.refusal(step_east(3, "jump"))
    decision = after_dismounting(loaded(OMNI, berth=OUTSIDE)).decision
    assert decision.refusal(step_east(3, "jump")) is None
    assert 'longer than 3"' in decision.refusal(step_east(4, "jump"))


@pytest.mark.rule("CE-DISMOUNT")
def test_nobody_mounts_and_dismounts_in_one_turn():
    state, table = waiting(APC, SQUAD), rolling()
    move(state, unit=1, mode="standstill", mount=INSIDE)
    move(state, (20, 10))
    through(let_passengers_off(state, table, state.units[0]), table)
    assert state.units[1].carrier
    back_on = Move(1, "standstill", (BESIDE,), 0.0, mount=INSIDE)
    assert "in one turn" in after_dismounting(loaded(APC)).decision.refusal(back_on)


@pytest.mark.rule("CE-CARRIED")
def test_a_carried_unit_cannot_act_spot_or_be_attacked():
    state = loaded(APC)
    carrier, passenger, enemy = state.units
    assert not passenger.can_act
    assert passenger not in spotters(state, carrier, enemy)
    assert "on the table" in attack_refusal(state, unit=2, target=1)


@pytest.mark.rule("CE-CARRIED")
def test_a_carried_unit_is_not_counted_when_the_sides_take_turns():
    south = [mech(24, 10, vehicle('10"t', "IT8")), mech(20, 10), mech(26, 10, SQUAD), mech(28, 10, SQUAD)]
    state, table = modern(south, [mech(24, 40), mech(28, 40)], mode=None), rolling()
    for unit in state.units[2:4]:
        board(state, table, unit, INSIDE)
    match = Match(movement_phase(state, table, winner=1), table)
    movers = []
    while decision := match.decision:
        if isinstance(decision, ChooseMove):
            movers.append(decision.units[0].number)
        match.choose(decision.candidates()[0])
    assert movers == [0, 4, 1, 5]


@pytest.mark.rule("CE-CARRIED")
def test_those_inside_die_with_a_transport_and_a_rider_is_placed_beside_the_wreck():
    gun = card("9/9/9")
    state = loaded(APC, enemy=gun)
    attack(state, HIT, unit=2, target=0)
    end_turn(state)
    assert (state.units[1].gone, state.units[1].fate) == (True, "lost with its transport")

    state = loaded(OMNI, berth=OUTSIDE, enemy=gun)
    attack(state, HIT, D6(4), unit=2, target=0)
    end_turn(state)
    assert state.on_table(0) == [state.units[1]]
    assert (state.units[1].spot.at, pips(state.units[1])) == ((24, 8.75), (1, 2))


@pytest.mark.rule("CE-CARRIED")
def test_a_rider_is_lost_with_a_wreck_that_is_far_out_on_the_water():
    hover = vehicle('10"h', "OMNI")
    state = loaded(hover, berth=OUTSIDE, enemy=card("9/9/9"), pieces=[strip("water", 6, 14)])
    attack(state, HIT, D6(1), unit=2, target=0)
    end_turn(state)
    assert state.units[1].fate == "lost with its transport"


@pytest.mark.rule("CE-CARRIED")
def test_passengers_break_through_with_their_transport():
    state = loaded(vehicle('44"t', "IT4"), objective="breakthrough")
    move(state, (40, 47.375))
    end_turn(state)
    assert (state.sides[0].points, state.units[1].gone, state.units[1].fate) == (2 + 1, True, "")


@pytest.mark.rule("CE-RIDER_HIT")
@pytest.mark.parametrize(
    ("damage", "roll", "rider", "carrier"),
    [("2/2/2", 4, (1, 2), (3, 4)), ("2/2/2", 5, (0, 1), (5, 4)), ("5/5/5", 6, (0, 0), (3, 4))],
)
def test_a_rider_takes_a_hit_on_five_or_six_and_passes_on_what_is_left(damage, roll, rider, carrier):
    state = loaded(OMNI, berth=OUTSIDE, enemy=card(damage))
    attack(state, HIT, D6(roll), unit=2, target=0)
    assert (pips(state.units[1]), pips(state.units[0])) == (rider, carrier)
    end_turn(state)
    assert state.units[1].gone == (state.units[0].rider is None) == (rider == (0, 0))


@pytest.mark.rule("CE-RIDER_HIT")
def test_those_inside_are_never_hit():
    state = loaded(APC)
    attack(state, HIT, NO_MOTIVE_HIT, unit=2, target=0)
    assert pips(state.units[1]) == (1, 2)


@pytest.mark.rule("CE-AM")
@pytest.mark.parametrize(("passenger", "needed"), [(SQUAD, 4 + 2 + 1 + 3), (platoon("CAR3"), 4 + 2 + 1)])
def test_battle_armor_aboard_makes_an_anti_mech_attack_harder(passenger, needed):
    state = loaded(APC, passenger, enemy=suits("AM"))
    move(state, (24, 11.25), unit=2)
    assert attack_roll(state, "physical", unit=2, target=0).target_number == needed
