import pytest

from mechforge.games.battleforce2.rules.attacks import Attack, Shot
from mechforge.games.battleforce2.rules.combat import ambushes
from mechforge.games.battleforce2.rules.commands import command_phase, headquarters
from mechforge.games.battleforce2.rules.damage import destroy_unit
from mechforge.games.battleforce2.rules.movement import Move
from mechforge.games.battleforce2.rules.turn import combat_phase, movement_phase
from mechforge.games.battleforce2.rules.unit import NOWHERE
from mechforge.units import command_lists as names
from tests.games.battleforce2.field import (
    D6,
    HIT,
    MISS,
    RULESET,
    Game,
    S,
    boxes,
    duel,
    fighter,
    mech,
    tank,
    unit,
)

CHAIN = {"MA2": "MH2 MH4 ML3", "MH2": "MH3 MM5", "MH4": "MA3 MM4", "ML3": "ML4 MM1"}
IDS = ("MA2", "MH2", "MH3", "MM5", "MH4", "MA3", "MM4", "ML3", "ML4", "MM1")
FIRST = [D6(1), D6(1)]
"""The dice that draw the first counter in the cup."""


def battalion(*commands):
    units = [unit(at=(n, 12), id=name, leads=CHAIN.get(name, "").split()) for n, name in enumerate(IDS, 1)]
    return Game(units, forces=({"commands": commands}, {}))


def using(command, a=None, b=None, **public):
    game = duel(a, b, **public)
    game.give(game.a, command)
    game.run(command_phase(game.battle, 0), 0)
    return game


@pytest.mark.rule("BF-CHAIN", "BF-DRAW")
def test_the_books_battalion_draws_to_four_units_and_passes_one_step_down():
    game = battalion(names.CHARGE)
    game.run(command_phase(game.battle, 0), "draw", 0, None, rolls=FIRST)
    assert [IDS[number] for number in game.asked[1].options[:-1]] == list(CHAIN)
    for step, takers in (((0, 1), "MH2 MH4 ML3"), ((1, 3), "MH3 MM5")):
        game.run(command_phase(game.battle, 0), step, None)
        assert [IDS[each[1]] for each in game.asked[-2].options if each] == takers.split()
    assert [each.counter for each in game.own[:4]] == [None, None, None, 0]


@pytest.mark.rule("BF-DRAW")
def test_a_unit_holds_one_counter_and_an_unwanted_or_orphaned_one_returns_to_the_cup():
    game = battalion(names.LUCK, names.EVASIVE)
    cup = game.battle.notes[0].cup
    game.run(command_phase(game.battle, 0), "draw", 1, rolls=FIRST)
    game.run(command_phase(game.battle, 0), "draw", None, rolls=FIRST)
    assert (game.asked[-1].command, game.asked[-1].options, cup) == (names.EVASIVE, [0, 4, 7, None], [1])
    destroy_unit(game.battle, game.own[1], "destroyed")
    assert sorted(cup) == [0, 1]


@pytest.mark.rule("BF-USE")
def test_a_command_lasts_until_its_owners_next_command_phase():
    game = using(names.CAREFUL_AIM)
    game.run(command_phase(game.battle, 1))
    assert game.number() == 6
    game.run(command_phase(game.battle, 0))
    assert (game.number(), game.battle.notes[0].cup) == (7, [0])


@pytest.mark.rule("BF-KINDS", "BF-HELLO")
def test_hello_hq_must_be_placed_halts_its_unit_and_then_misses_a_draw():
    game = battalion(names.HELLO_HQ)
    game.run(command_phase(game.battle, 0), "draw", 0, rolls=FIRST)
    assert None not in game.asked[-1].options
    assert (game.cost((1, 11)), game.a.members[0].mp) == (None, 4)
    game.run(command_phase(game.battle, 0))
    assert (game.cost((1, 11)), game.battle.notes[0].cup) == (1, [])
    game.run(command_phase(game.battle, 0), None)
    assert game.battle.notes[0].cup == [0]


@pytest.mark.rule("BF-KINDS")
@pytest.mark.parametrize("command", [names.AMBUSH, names.EVASIVE, names.JAM, names.LUCK])
def test_a_hidden_command_is_not_used_in_the_command_phase_or_shown_to_the_enemy(command):
    game = duel()
    game.give(game.a, command)
    game.run(command_phase(game.battle, 0))
    seen = game.battle.view(1).enemies[0]
    assert (game.a.face_up, seen.counter, seen.active_commands) == (False, None, set())


@pytest.mark.rule("BF-HQ")
def test_one_hq_in_each_cluster_adds_a_move_of_a_counter():
    hq = tank(has="hq")
    units = [unit(hq, hq, at=(1, 12), id="U1", leads=["U2"]), unit(hq, at=(2, 12), id="U2")]
    assert headquarters(Game([*units, unit(hq, at=(3, 12), battalion=1)]).battle, 0) == 2
    game = Game(units, forces=({"commands": (names.LUCK,) * 3}, {}))
    assert headquarters(game.battle, 0) == 1
    game.run(command_phase(game.battle, 0), "draw", 0, (0, 1), rolls=FIRST)
    game.run(command_phase(game.battle, 0), "draw", 0, rolls=FIRST)
    assert [each.counter for each in game.own] == [1, 0]


@pytest.mark.rule("BF-HQ")
def test_an_hq_never_lets_a_side_draw_a_second_counter():
    units = [
        unit(tank(has="hq"), at=(1, 12), id="U1", leads=["U2"]),
        unit(at=(2, 12), id="U2", leads=["U3"]),
        unit(at=(3, 12), id="U3"),
    ]
    game = Game(units, forces=({"commands": (names.LUCK,) * 3}, {}))
    game.run(command_phase(game.battle, 0), "draw", 0, None, rolls=FIRST)
    # The second command unit is still free, and the cup still has two counters.
    assert game.asked[-1].candidates() == [(0, 1), None]
    assert game.asked[-1].refusal("draw")

    # One HQ gives one more move and no third, though the counter could go further down the chain.
    game = Game(units, forces=({"commands": (names.LUCK,) * 3}, {}))
    game.run(command_phase(game.battle, 0), "draw", 0, (0, 1), rolls=FIRST)
    assert [each.counter for each in game.own] == [None, 0, None]

    # Nor may it draw again after putting the first counter back.
    game = Game(units, forces=({"commands": (names.LUCK,) * 3}, {}))
    game.run(command_phase(game.battle, 0), "draw", None, rolls=FIRST)
    assert game.told("draw", "counter") == [1]


@pytest.mark.rule("BF-HQ")
def test_an_hq_that_is_lost_moves_no_counter():
    game = Game([unit(tank(has="hq"), at=(1, 12)), unit(at=(2, 12))])
    game.battle.remove(game.a, "retreated")
    assert headquarters(game.battle, 0) == 0


@pytest.mark.rule("BF-ALPHA")
def test_alpha_strike_adds_one_to_every_mechs_overheat_value():
    game = using(names.ALPHA_STRIKE, (mech(), mech(overheat=1), tank(), fighter(overheat=1)))
    assert [game.a.max_overheat(each) for each in game.a.members] == [1, 2, 0, 1]
    assert (game.attack(Shot(0, 0, 1)), game.a.members[0].heat) == ([3], 1)


@pytest.mark.rule("BF-AMBUSH")
def test_an_ambush_strikes_after_the_enemy_moves_and_costs_a_move_and_an_attack():
    game = duel(gap=6)
    game.give(game.a, names.AMBUSH)
    game.run(
        movement_phase(game.battle, 1),
        Move(0, ((5, 5), (5, 6)), S),
        True,
        Attack(0, 0, (Shot(0, 0),)),
        rolls=[7],
    )
    assert boxes(game.b) == [7]
    for phase in (command_phase, movement_phase, combat_phase):
        game.run(phase(game.battle, 0))
    assert (game.battle.notes[0].aside, game.cost((5, 9)), game.number()) == ([0], 1, 7)


def test_a_unit_that_has_not_left_its_carrier_makes_no_ambush():
    game = duel(gap=2)
    game.give(game.a, names.AMBUSH)
    game.a.where = "aboard"
    game.a.at = NOWHERE
    game.run(ambushes(game.battle, 0))
    assert not game.a.forfeits_attack


@pytest.mark.rule("BF-AIM")
def test_careful_aim_takes_one_off_and_grounds_the_jump_jets():
    game = using(names.CAREFUL_AIM, mech(jump=True))
    assert (game.number(), game.cost((5, 8), jump=True), game.number(by=game.b)) == (6, None, 7)


@pytest.mark.rule("BF-CHARGE")
def test_one_element_charges_for_its_mp_and_suffers_the_targets_pointblank_value():
    charge, runners = Shot(0, 0, blow="charge"), (mech(mp=7, overheat=1),) * 2
    assert duel(runners, gap=0).number(charge) is using(names.CHARGE, runners, gap=1).number(charge) is None
    assert using(names.CHARGE, runners, tank("v"), gap=0).number(charge) is None
    assert using(names.CHARGE, b=mech(mp=10), gap=0).number(charge) == 8
    game = using(names.CHARGE, runners, gap=0)
    assert game.number(charge, Shot(1, 0, blow="charge")) is game.number(charge._replace(overheat=1)) is None
    assert game.number(charge) == 7
    assert (game.attack(charge, rolls=[6]), boxes(game.a)) == ([0], [9, 9])
    assert (game.attack(charge, rolls=[7]), boxes(game.a)) == ([7], [6, 9])


@pytest.mark.rule("BF-DFA")
def test_death_from_above_adds_one_and_rolls_a_critical_hit_through_armor():
    leap = Shot(0, 0, blow="death from above")
    game = using(names.DEATH_FROM_ABOVE, (mech(jump=True), mech()), gap=0)
    assert (game.number(leap), game.number(leap._replace(element=1))) == (6, None)
    assert (game.attack(leap, rolls=[6, 8]), game.b.members[0].arm_hits, boxes(game.a)) == ([4], 1, [6, 9])
    game = using(names.DEATH_FROM_ABOVE)
    assert (game.a.active_commands, game.battle.notes[0].cup) == (set(), [0])


@pytest.mark.rule("BF-MARCH")
def test_doubletime_adds_one_mp_and_one_to_the_number():
    game = using(names.DOUBLETIME)
    assert (game.a.mp, game.number(), game.number(by=game.b)) == (5, 8, 8)


@pytest.mark.rule("BF-EVADE")
def test_evasive_action_adds_two_to_a_declared_attack_and_costs_the_next_combat_phase():
    game = duel()
    game.give(game.a, names.EVASIVE)
    assert (game.attack(by=game.b, choices=[True], rolls=[8]), game.told("attack", "number")) == ([0], [9])
    game.run(command_phase(game.battle, 0))
    game.run(combat_phase(game.battle, 0))
    assert game.number() == 7


@pytest.mark.rule("BF-FALLBACK", "BF-USE")
def test_fall_back_runs_down_the_chain_adds_to_other_commands_and_bars_closing():
    game = battalion()
    game.b.at = (3, 8)
    for number, command in ((1, names.FALL_BACK), (2, names.DOUBLETIME), (3, names.STAND_AND_SHOOT)):
        game.give(game.own[number], command)
    game.run(command_phase(game.battle, 0), 1, 2, 3)
    assert [each.mp for each in game.own[:5]] == [4, 6, 7, 6, 4]
    third = game.own[2]
    assert (game.number(by=third), game.cost((3, 11), mover=third), game.cost((3, 13), mover=third)) == (
        10,
        None,
        1,
    )
    assert game.cost((4, 13), mover=game.own[3]) is None


@pytest.mark.rule("BF-JAM")
@pytest.mark.parametrize(("ecm_at", "number"), [((5, 12), 7), ((5, 11), 6)])
def test_jamming_cancels_a_command_unless_ecm_is_beside_its_unit(ecm_at, number):
    game = Game([unit(at=(5, 10)), unit(mech(has="ecm"), at=ecm_at)], unit(at=(5, 7)))
    game.give(game.a, names.CAREFUL_AIM)
    game.give(game.b, names.JAM)
    game.run(command_phase(game.battle, 0), 0, True)
    game.run(command_phase(game.battle, 1))
    assert (game.number(), game.battle.notes[1].aside) == (number, [0])


@pytest.mark.rule("BF-LUCK")
def test_luck_of_the_fox_has_one_roll_made_again_by_either_side():
    game = duel()
    game.give(game.a, names.LUCK)
    assert game.attack(choices=[True], rolls=[MISS, HIT]) == [2]
    assert game.attack(rolls=[MISS]) == [0]
    game.give(game.b, names.LUCK)
    assert game.attack(choices=[True], rolls=[HIT, MISS]) == [0]


@pytest.mark.rule("BF-STAND")
def test_stand_and_shoot_takes_two_off_and_leaves_the_unit_as_hard_to_hit():
    game = using(names.STAND_AND_SHOOT)
    assert (game.number(), game.cost((5, 9)), game.number(by=game.b)) == (5, None, 7)


PRINTED = {
    "inner sphere": "Al Am Ch Do Ev He Lu St Ca Ca",
    "clan": "Al Al Do Ev He Lu St St Ca Ca",
    "davion": "Al De Ch Do Ev Fa Lu St Ca Lu",
    "kurita": "Al Al Ch Do Ev He St St Ca De",
    "liao": "Ev Am De Do Ev He Lu Fa Ca Am",
    "marik": "Al St Ch Do Ev He Al St Ca Ca",
    "steiner": "Al Al Ch Do St He Ca St Ca He",
    "comstar": "Ca Am Do St Ca Al Ja Am Ch Ev",
    "ghost bear": "Al Al Ch Ca He Lu St St Ca Ca",
    "jade falcon": "Al Al Do Ev He Lu Al Do Ca Ca",
    "smoke jaguar": "Al Al Do Ev He Am St St Ca De",
    "wolf": "Lu Al Do Ev He Lu St Am Ca Ca",
}


@pytest.mark.rule("BF-LISTS")
def test_the_twelve_printed_lists():
    lists = names.printed_lists(RULESET)
    assert {name: " ".join(each[:2] for each in own) for name, own in lists.items()} == PRINTED
