"""The battle board: terrain, set-up, actions and attacks."""

import pytest

from mechforge.engine.match import Match
from mechforge.games.planetary_assault.rules.attacks import roll_attack, shot_from, targets
from mechforge.games.planetary_assault.rules.battle import Act, Action, fight, perform
from mechforge.games.planetary_assault.rules.board import BOXES, OFF, Field, Piece, box_name
from mechforge.games.planetary_assault.rules.deployment import set_up
from tests.games.planetary_assault.worlds import (
    ASSAULT,
    CONVOY,
    DROPSHIP,
    EAST,
    FIGHTER,
    GIANT,
    HEAVY,
    INFANTRY,
    LIGHT,
    MEDIUM,
    NORTH,
    SOUTH,
    TANKS,
    VTOL,
    WARSHIP,
    WEST,
    One,
    board,
    box,
    of_kind,
    piece,
    play,
    stock,
    table,
)


def numbers(field, attacker, target):
    shot = shot_from(field, attacker, attacker.box, target)
    return shot.target_number, shot.bonus


def reach(field, mover):
    return {"off" if each == OFF else box_name(each) for each in field.reach(mover)}


@pytest.fixture
def example():
    """The book's example. A stands in woods, with B on its flank in plains, C in front and D behind."""
    a = piece(0, ASSAULT, "b3", NORTH)
    b = piece(1, "Medium Binary (C1)", "a3", EAST)
    c, d = piece(1, "Light Binary (C1)", "b4", SOUTH), piece(1, "Light Binary (C1)", "b2", NORTH)
    return board(a, b, c, d, terrain="woods"), a, b, c, d


@pytest.mark.rule("PA-REACH")
def test_example_a_may_attack_b_or_c_but_not_d(example):
    field, a, b, c, _ = example
    assert targets(field, a) == [b, c]


@pytest.mark.rule("PA-HARASS", "PA-DAMAGE")
def test_example_a_hits_and_damages_b(example):
    field, a, b, *_ = example
    assert numbers(field, a, b) == (9, 4 - 2)
    dice = table(10, 6)
    perform(field, Action("attack", a.number, b.number), dice)
    assert (b.damaged, b.fate, dice.dice.left) == (True, "", [])


@pytest.mark.rule("PA-TOHIT")
def test_example_damaged_b_misses_a(example):
    field, a, b, *_ = example
    b.damaged = True
    rolls = roll_attack(table(3), shot_from(field, b, b.box, a))
    assert (rolls.shot.target_number, rolls.effect) == (4 + 2 + 2 - 2 - 1, "missed")


@pytest.mark.rule("PA-FIELD")
@pytest.mark.parametrize(
    ("terrain", "shore", "center", "outside"),
    [
        ("woods", "", "woods", "plains"),
        ("woods", "island", "woods", "water"),
        ("woods", "lake", "water", "woods"),
        ("mountains", "", "mountains", "woods"),
        *((same, "", same, same) for same in ("arctic", "desert", "plains", "space", "water")),
    ],
)
def test_nine_shaded_boxes_have_the_hex_and_sixteen_the_outlying_terrain(terrain, shore, center, outside):
    field = Field.of(terrain, shore)
    for each in BOXES:
        name = box_name(each)
        assert field.terrain(each) == (center if name[0] in "bcd" and name[1] in "234" else outside)


@pytest.mark.rule("PA-UNITS")
@pytest.mark.parametrize(
    ("name", "ratings"),
    [
        (LIGHT, (3, 1, 8, 6)),
        (MEDIUM, (2, 2, 6, 8)),
        ("Light Binary (C2)", (4, 1, 8, 5)),
        ("Medium Binary (C2)", (3, 2, 7, 7)),
    ],
)
def test_the_printed_ratings_are_those_that_play(name, ratings):
    own, enemy = piece(0, name, "c2"), piece(1, name, "c3")
    shot = shot_from(board(own, enemy), own, own.box, enemy)
    assert (own.mp, shot.bonus, shot.target_number, shot.toughness) == ratings


@pytest.mark.rule("PA-UNITS", "PA-TOHIT", "PA-DAMAGEMODS")
@pytest.mark.parametrize(
    ("attacker", "target", "to_hit", "damage"),
    [
        ({}, {}, 0, 0),
        ({"quality": "green"}, {}, 1, 0),
        ({"quality": "veteran"}, {}, -1, 0),
        ({"quality": "elite"}, {}, -2, 0),
        ({"supplied": False}, {}, 2, -2),
        ({"damaged": True}, {}, 2, -2),
        ({}, {"supplied": False}, -1, 1),
        ({}, {"damaged": True}, -2, 2),
        ({}, {"facing": EAST}, -1, 2),
        ({}, {"facing": WEST}, -1, 2),
        ({}, {"facing": NORTH}, -2, 4),
    ],
)
def test_each_row_of_the_two_modifier_tables(attacker, target, to_hit, damage):
    own, enemy = piece(0, MEDIUM, "c2", **attacker), piece(1, MEDIUM, "c3", **target)
    assert numbers(board(own, enemy), own, enemy) == (6 + to_hit, 2 + damage)


@pytest.mark.rule("PA-TOHIT")
def test_infantry_has_no_flank_or_rear():
    own, enemy = piece(0, MEDIUM, "c4", SOUTH), piece(1, INFANTRY, "c3")
    assert numbers(board(own, enemy), own, enemy) == (6, 2)


@pytest.mark.rule("PA-TOHIT", "PA-DAMAGE")
def test_a_two_always_fails_and_a_twelve_always_succeeds():
    giant, weak = piece(0, GIANT, "c2", quality="regular"), piece(1, "Assault vehicle company", "c3", NORTH)
    easy = shot_from(board(giant, weak), giant, giant.box, weak)
    assert easy.target_number == 1
    assert [roll_attack(table(*rolls), easy).effect for rolls in ((2,), (3, 2))] == ["missed", "unharmed"]
    feeble, wall = piece(0, INFANTRY, "c2", damaged=True, supplied=False), piece(1, ASSAULT, "c3")
    hard = shot_from(board(feeble, wall), feeble, feeble.box, wall)._replace(target_number=14)
    assert roll_attack(table(12, 12), hard).effect == "damaged"


@pytest.mark.rule("PA-DAMAGE")
@pytest.mark.parametrize(
    ("roll", "damaged", "effect"),
    [
        (3, False, "unharmed"),
        (4, False, "damaged"),
        (9, False, "damaged"),
        (10, False, "destroyed"),
        (3, True, "destroyed"),
    ],
)
def test_toughness_damages_and_double_toughness_or_a_second_hit_destroys(roll, damaged, effect):
    own, enemy = piece(0, MEDIUM, "c2"), piece(1, LIGHT, "c3", damaged=damaged)  # Attack 2, Toughness 6
    field = board(own, enemy)
    perform(field, Action("attack", 0, 1), table(12, roll))
    assert (enemy.fate or ("damaged" if enemy.damaged else "unharmed")) == effect
    assert field.fighting(1) == (effect != "destroyed")


@pytest.mark.rule("PA-HARASS", "PA-DAMAGEMODS")
def test_only_fighting_units_in_the_four_adjacent_boxes_harass():
    own, enemy = piece(0, MEDIUM, "c2"), piece(1, MEDIUM, "c3")
    helpers = [piece(0, LIGHT, "b3"), piece(0, LIGHT, "b3"), piece(0, LIGHT, "d4"), piece(0, CONVOY, "d3")]
    assert numbers(board(own, enemy, *helpers), own, enemy) == (6 - 2, 2 + 2)


@pytest.mark.rule("PA-DAMAGEMODS")
@pytest.mark.parametrize(
    ("terrain", "name", "bonus"), [("arctic", MEDIUM, 3), ("desert", MEDIUM, 1), ("desert", TANKS, 2)]
)
def test_only_mechs_feel_the_climate(terrain, name, bonus):
    own, enemy = piece(0, name, "c2"), piece(1, MEDIUM, "c3")
    assert numbers(board(own, enemy, terrain=terrain), own, enemy)[1] == bonus


@pytest.mark.rule("PA-COVER")
@pytest.mark.parametrize(
    ("terrain", "name", "building", "cover"),
    [
        ("woods", MEDIUM, None, 2),
        ("mountains", MEDIUM, None, 3),
        ("desert", MEDIUM, None, -1),
        ("woods", INFANTRY, None, 4),
        ("arctic", INFANTRY, None, -2),
        ("woods", VTOL, "City", 0),
        ("woods", MEDIUM, "Base", 2),
        ("woods", MEDIUM, "Fortress", 3),
        ("plains", INFANTRY, "City", 4),
    ],
)
def test_the_highest_cover_applies_doubled_for_infantry_and_never_in_the_air(terrain, name, building, cover):
    own, enemy = piece(0, "Artillery company", "c1"), piece(1, name, "c3")
    field = board(own, enemy, *[piece(1, each, "c3") for each in [building] if each], terrain=terrain)
    assert numbers(field, own, enemy)[0] == stock(name).defense + cover


@pytest.mark.rule("PA-REACH")
def test_artillery_reaches_three_boxes_in_a_straight_line():
    gun = piece(0, "Artillery company", "a2")
    enemies = [piece(1, MEDIUM, at) for at in ("a5", "a1", "d2", "e2", "b3")]
    assert targets(board(gun, *enemies), gun) == enemies[:3]


@pytest.mark.rule("PA-STEP")
def test_a_ground_unit_pays_for_terrain_and_goes_round_enemies():
    mech, tanks = piece(0, MEDIUM, "a3"), piece(0, TANKS, "e3")
    field = board(mech, tanks, piece(0, LIGHT, "a2"), piece(1, LIGHT, "a4"), terrain="woods")
    assert reach(field, mech) == {"a3", "a2", "a1", "b3"}
    assert reach(field, tanks) == {"e1", "e2", "e3", "e4", "e5", "d1", "d3", "d5", "off"}


@pytest.mark.rule("PA-STEP")
def test_an_air_unit_goes_anywhere_but_among_enemies():
    flier = piece(0, VTOL, "a1")
    field = board(flier, piece(1, LIGHT, "a2"), piece(1, LIGHT, "b1"), terrain="mountains")
    assert reach(field, flier) == {*map(box_name, BOXES), "off"} - {"a2", "b1"}


@pytest.mark.rule("PA-STEP")
def test_a_move_keeps_its_facing_and_a_turn_costs_one_mp():
    mech = piece(0, MEDIUM, "c3")
    act = Act(0, field := board(mech, piece(1, LIGHT, "a5")))
    assert act.refusal(Action("move", 0, box("c2"), SOUTH)) is None
    assert "no MP left" in act.refusal(Action("move", 0, box("c1"), SOUTH))
    perform(field, Action("move", 0, box("c1")), table())
    assert (mech.box, mech.facing) == (box("c1"), NORTH)


@pytest.mark.rule("PA-ACTIONS")
def test_each_side_has_two_actions_and_the_attacker_goes_first():
    field, dice = board(piece(0, MEDIUM, "c2"), piece(0, MEDIUM, "a2"), piece(1, MEDIUM, "c3")), table(3, 3)
    match, attack = Match(fight(field, dice), dice), Action("attack", 0, 2)
    match.choose(attack)
    assert match.decision.side == 0 and "twice" in match.decision.refusal(attack)
    assert match.decision.refusal(Action("move", 0, box("d2"))) is None
    match.choose(Action("move", 1, box("b3")))
    assert match.decision.side == 1
    match.choose(None)
    match.choose(attack)
    assert (match.decision.side, field.round) == (0, 2)


@pytest.mark.rule("PA-REPAIR")
def test_a_convoy_is_used_up_to_repair_a_unit_in_its_box_and_never_attacks():
    convoy, near, far = piece(0, CONVOY, "c2"), *(piece(0, HEAVY, at, damaged=True) for at in ("c2", "b2"))
    act = Act(0, field := board(convoy, near, far, piece(1, LIGHT, "c3")))
    assert act.refusal(Action("repair", 0, 2)) and act.refusal(Action("attack", 0, 3))
    assert act.refusal(Action("repair", 0, 1)) is None
    perform(field, Action("repair", 0, 1), table())
    assert (near.damaged, convoy.fate, convoy.box) == (False, "used up", OFF)


@pytest.mark.rule("PA-ORDER")
@pytest.mark.parametrize(
    ("hidden", "batches"),
    [
        ((), [[4], [0, 1], [2, 3]]),
        ((0,), [[4], [2, 3], [0, 1]]),
        ((3,), [[4], [0, 1], [2, 3]]),
        ((0, 3), [[4], [1], [2], [0], [3]]),
    ],
)
def test_buildings_set_up_first_and_unscouted_units_last(hidden, batches):
    field, dice = (
        board(*(piece(n // 2, MEDIUM, hidden=n in hidden) for n in range(4)), piece(1, "Base")),
        table(),
    )
    asked = play(set_up(field, dice), dice)[1]
    assert [[each.number for each in decision.pieces.value] for decision in asked] == batches
    assert not any(each.hidden for each in field.pieces)


@pytest.mark.rule("PA-DEPLOY")
def test_the_main_box_is_filled_first_then_the_zone_then_the_reserve_again():
    field, dice = board(*(piece(0, MEDIUM) for _ in range(11))), table()
    deploy = Match(set_up(field, dice), dice).decision
    zone = "c2 a1 b1 c1 d1 e1 a2 b2 d2 e2"

    def refused(names):
        return bool(deploy.refusal(tuple(enumerate(map(box, names.split())))))

    assert not refused(f"{zone} a1")
    assert refused(f"{zone} a2") and refused(f"{zone} c3")
    assert refused("a1 c2 b1 c1 d1 e1 a2 b2 d2 e2 a1") and refused("c2 a1 a1 b1 c1 d1 e1 a2 b2 d2 e2")


@pytest.mark.rule("PA-DROPIN")
def test_dropped_units_come_last_into_one_free_box_and_their_ship_into_the_reserve():
    pieces = [
        *(piece(0, HEAVY, dropped=True) for _ in "ab"),
        piece(0, DROPSHIP, dropping=True),
        piece(1, MEDIUM),
    ]
    field, dice = board(*pieces), table()
    drop = ((0, box("c5")), (1, box("c5")))
    asked = play(set_up(field, dice), dice, Deploy=[((3, box("c4")),), drop])[1]
    assert asked[1].refusal(((0, box("c4")), (1, box("c4")))) and asked[1].refusal(
        ((0, box("c5")), (1, box("b5")))
    )
    assert asked[2].refusal(((2, box("c2")),)) and not asked[2].refusal(((2, box("e1")),))


@pytest.mark.rule("PA-BATTLEEND")
def test_a_side_with_only_a_city_and_convoys_left_has_lost():
    field = board(
        piece(0, GIANT, "c2"), piece(1, LIGHT, "c3"), piece(1, "City", "c4"), piece(1, CONVOY, "c5")
    )
    dice = table(9, 7)
    assert play(fight(field, dice), dice, Act=[Action("attack", 0, 1)])[0].winner == 0


@pytest.mark.rule("PA-BATTLEEND")
def test_after_two_rounds_of_passes_the_attacker_withdraws():
    field, dice = board(piece(0, MEDIUM, "c2"), piece(1, "Base", "c4")), table()
    verdict, asked = play(fight(field, dice), dice)
    assert (verdict.winner, len(of_kind(asked, "Act")), field.pieces[0].fate) == (1, 4, "fled")


@pytest.mark.rule("PA-SCATTER")
@pytest.mark.parametrize(
    ("side", "rolls", "struck"),
    [
        (0, (10,), "c3"),
        (0, (9, One(1)), "c4"),
        (0, (9, One(2)), "d3"),
        (0, (9, One(3)), "c2"),
        (0, (9, One(5), One(4)), "a3"),
        (1, (9, One(1)), "c2"),
        (0, (9, One(6), One(5), One(1)), None),
    ],
)
def test_a_missed_bombardment_scatters_as_seen_from_the_players_edge(side, rolls, struck):
    pieces = [piece(1 - side, MEDIUM, at) for at in ("c3", "c4", "d3", "a3")] + [piece(side, MEDIUM, "c2")]
    field, dice = board(*pieces), table(*rolls, *[3] * bool(struck))
    field.overhead = [Piece(side, "W", stock(WARSHIP), bombard_target=0)]
    perform(field, Action("bombard", 0, 0), dice)
    assert [box_name(each.box) for each in pieces if each.damaged] == [struck] * bool(struck)
    assert not dice.dice.left and Act(side, field).refusal(Action("bombard", 0, 0))


@pytest.mark.rule("PA-SCATTER")
def test_a_scattered_shot_hits_one_of_a_stack_at_random():
    pieces = [piece(1, MEDIUM, "c3"), piece(1, FIGHTER, "c4"), piece(1, MEDIUM, "c4")]
    field = board(*pieces)
    field.overhead = [Piece(0, "W", stock(WARSHIP), bombard_target=0)]
    perform(field, Action("bombard", 0, 0), table(5, One(1), One(2), 3))
    assert [each.damaged for each in pieces] == [False, False, True]
