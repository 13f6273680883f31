from dataclasses import replace

import pytest

from mechforge.games.acs.rules.contacts import BLIP, NAME, TYPE, WEIGHT
from mechforge.games.acs.rules.force import Facility
from mechforge.games.acs.rules.hiding import conceal_formations, flush_out, may_hide
from mechforge.games.acs.rules.movement import BREAK_COVER
from mechforge.games.acs.rules.scouting import Reconnaissance, Scout, scouting_phase, scouting_points
from mechforge.games.acs.rules.victory import take_ground
from tests.games.acs.wars import DROPSHIPS, MECHS, TANKS, WARSHIP, WING, A, B, War, element, lost

NOTHING = Reconnaissance()


def hide(war, roll):
    war.run(conceal_formations, war.armies[B], choices=[1], rolls=[roll], otherwise=lambda _: None)


@pytest.mark.rule("ACS-HIDE")
@pytest.mark.parametrize(
    ("elements", "state", "needed"),
    [
        ([MECHS], {}, 7),
        ([element(skill=2)], {}, 5),
        ([element(skill=6)], {}, 9),
        ([element(tech="A")], {}, 5),
        ([element(tech="A"), element(tech="B")], {}, 6),
        ([element(type="CI")], {}, 5),
        ([TANKS], {}, 6),
        ([TANKS, MECHS], {}, 7),
        ([element(specials=("ENG",))], {}, 5),
        ([element(specials=("ENG",))], {"travelled": True}, 7),
        ([MECHS] * 3, {}, 7),
        ([MECHS] * 7, {}, 9),
        ([MECHS], {"morale": 2}, 9),
        ([MECHS], {"fatigue": 3}, 7),
        ([MECHS], {"fatigue": 6}, 9),
    ],
)
def test_the_concealment_roll(elements, state, needed):
    for roll in needed, needed - 1:
        war = War()
        formation = war.field(B, "H1", *elements, **state)
        hide(war, roll)
        assert (war.needed("hide"), formation.hidden) == ([needed], roll == needed)


@pytest.mark.rule("ACS-HIDE")
@pytest.mark.parametrize(("edge", "needed"), [(2, 5), (-3, 10)])
def test_air_superiority_helps_or_hinders_hiding(edge, needed):
    war = War()
    war.field(B, "H1")
    war.world.air = (-edge, edge)
    hide(war, 7)
    assert war.needed("hide") == [needed]


@pytest.mark.rule("ACS-HIDE", "ACS-LEADERSHIP")
def test_hiding_costs_half_a_point_a_regiment_win_or_lose():
    war = War()
    war.field(B, "H1", *[MECHS] * 15)
    large, small = war.field(B, "H2", *[MECHS] * 10), war.field(B, "H3", *[MECHS] * 9)
    hide(war, 2)
    assert war.armies[B].pool == 4 - 2.5
    assert (may_hide(war.battle, large), may_hide(war.battle, small)) == (False, True)


@pytest.mark.rule("ACS-HIDE")
def test_aircraft_hide_only_at_the_start_and_nobody_hides_beside_an_enemy():
    war = War()
    war.field(A, "H2")
    places = (("", WING), ("H1", WING), ("I1", WING), ("", DROPSHIPS), ("H2", MECHS))
    able = [may_hide(war.battle, war.field(B, at, each)) for at, each in places]
    assert able == [True, False, False, False, False]


@pytest.mark.rule("ACS-HIDE")
def test_the_enemy_knows_that_a_formation_is_hidden_but_not_where():
    war = War()
    war.field(B, "H5", hidden=True)
    war.field(B, "H6")
    hidden, seen = war.battle.view(A).enemy
    assert (hidden.at, seen.at) == ("", "H6")
    assert (seen.arm, seen.elements, seen.name, seen.figures) == ("", 0, "", None)


@pytest.mark.rule("ACS-HIDE")
def test_those_who_needed_their_engineers_stay_where_they_are():
    for roll, places in (6, 1), (7, 19):
        war = War()
        formation = war.field(B, "H1", element(specials=("ENG",)))
        hide(war, roll)
        assert formation.hidden and len(war.orders(formation).reach()) == places


@pytest.mark.rule("ACS-HIDE")
def test_enemy_troops_in_its_hex_may_flush_a_formation_out():
    war = War()
    searched, left_alone = war.field(B, "H1", hidden=True), war.field(B, "H2", hidden=True)
    war.field(A, "H1")
    war.run(flush_out, rolls=[6])
    assert (searched.hidden, left_alone.hidden) == (False, True)


@pytest.mark.rule("ACS-HIDE", "ACS-FACILITY")
def test_hidden_troops_take_no_ground_until_they_break_cover():
    war = War(facilities=(Facility("H1", "minor capital", 132),))
    raiders = war.field(A, "H1", hidden=True)
    war.run(take_ground)
    assert war.world.holders == {"H1": B}
    war.march(raiders, action=BREAK_COVER)
    war.run(take_ground)
    assert war.world.holders == {"H1": A}


@pytest.mark.rule("ACS-SNEAK")
@pytest.mark.parametrize(("path", "needed"), [(["H2"], 4), (["H2", "H8"], 8)])
def test_a_hidden_formation_rolls_four_a_hex_to_stay_hidden(path, needed):
    """The book's example: two hexes need an 8."""
    for roll in needed, needed - 1:
        war = War()
        formation = war.field(B, "H1", hidden=True)
        war.march(formation, *path, rolls=[roll])
        assert (formation.at, formation.hidden) == (path[-1], roll == needed)


@pytest.mark.rule("ACS-SCOUTPOINTS")
@pytest.mark.parametrize(
    ("scouts", "points"),
    [
        ([element(size=3)] * 3, 1),
        ([element(size=3)] * 6, 2),
        ([element(type="V", size=1)] * 3, 2),
        ([element(size=1)] * 3, 3),
        ([element(size=1)], 1),
        ([element(size=2)] * 3, 2),
        ([element(size=2, mp=4)] * 3, 1),
        ([element(size=3, skill=3)] * 3, 2),
        ([element(size=3, skill=2)] * 3, 3),
        ([element(size=3, skill=0)] * 3, 4),
        ([element(size=3, tech="A")] * 3, 3),
        ([element(size=3, tech="B")] * 3, 2),
        ([element(type="V", specials=("RCN",))] * 3, 3),
        ([WING], 3),
    ],
)
def test_each_combat_formation_gives_a_point_and_each_regiment_of_scouts_more(scouts, points):
    war = War()
    war.field(A, "H1")
    war.field(A, "H2", *[MECHS] * 9)
    war.field(A, "", *scouts, recon=True)
    assert scouting_points(war.armies[A]) == 2 + points


@pytest.mark.rule("ACS-SCOUTPOINTS")
@pytest.mark.parametrize(("at", "points"), [("I1", 2 + 3), ("M1", 2)])
def test_satellites_and_a_warship_in_orbit_scout(at, points):
    war = War({"satellites": True})
    war.field(A, at, WARSHIP, recon=True)
    assert scouting_points(war.armies[A]) == points


def scouted(points, roll, *choices, hidden=0):
    war = War()
    for _ in range(points):
        war.field(A, "H8", known=NAME)
    target = war.field(B, "H1", *[element(size=1, skill=3, loyalty="fanatical", command="Hussars")] * 3)
    for _ in range(hidden):
        war.field(B, "H5", hidden=True)
    plans = [Reconnaissance(((1, points),)), *[NOTHING] * bool(hidden)]
    war.run(scouting_phase, choices=[*plans, *choices], rolls=[roll])
    return war, target


@pytest.mark.rule("ACS-SCOUT")
@pytest.mark.parametrize(
    ("points", "roll", "known", "told"),
    [
        (1, 8, BLIP, None),
        (1, 9, TYPE, "BF1 is 'Mechs."),
        (2, 10, TYPE, "BF1 is 'Mechs."),
        (2, 11, WEIGHT, "BF1 is 3 Elements of light 'Mechs."),
        (3, 11, WEIGHT, "BF1 is 3 Elements of light 'Mechs."),
        (3, 12, NAME, "BF1 is 3 Elements of light 'Mechs: Hussars, veteran and fanatical."),
    ],
)
def test_scouting_needs_twelve_less_three_a_point_and_its_margin_says_how_much_is_learnt(
    points, roll, known, told
):
    war, target = scouted(points, roll)
    assert (war.needed("scout"), target.known) == ([12 - 3 * points], known)
    assert war.told("scouted") == ([told] if told else [])
    (contact,) = war.battle.view(A).enemy
    assert [bool(contact.type), bool(contact.elements), bool(contact.name)] == [known > n for n in range(3)]
    assert contact.figures is None


@pytest.mark.rule("ACS-SCOUT")
def test_a_margin_of_twelve_reveals_the_hidden_formation_that_its_owner_chooses():
    war, _ = scouted(4, 11, hidden=2)
    assert [each.hidden for each in war.armies[B].formations] == [False, True, True]
    war, _ = scouted(4, 12, 3, hidden=2)
    assert [each.hidden for each in war.armies[B].formations] == [False, True, False]
    assert war.asked[-1].side == B


@pytest.mark.rule("ACS-SCOUT")
def test_no_more_points_are_spent_than_there_are_and_at_least_one_on_a_counter():
    war = War()
    war.field(A, "H8")
    war.field(B, "H1")
    refusal = Scout(war.battle.view(A), 3).refusal
    assert refusal(Reconnaissance(((1, 1),), (1,), 1)) is None
    assert refusal(Reconnaissance(((1, 2),), (1,), 1)) == "the army has only 3 scouting points"
    assert (
        refusal(Reconnaissance(((1, 0),)))
        == "a scouting attempt costs at least 1 point, and shielding cannot be below 0"
    )


@pytest.mark.rule("ACS-SCOUTHUNT")
@pytest.mark.parametrize(("shield", "loss"), [((), 9), ((4,), 5), ((6, 6), 0)])
def test_each_point_of_hunting_costs_recon_a_die_of_armor_and_screens_a_formation(shield, loss):
    """The book's example: two points roll two dice, and can add 2 to the TN against one Formation."""
    war = War(b={"satellites": True})
    war.field(A, "H8")
    war.field(A, "H9")
    line, scouts = war.field(B, "H1"), war.field(B, "", replace(MECHS, size=3), recon=True)
    plans = [Reconnaissance(hunts=(1, 1)), Reconnaissance(((1, 1), (2, 1)), shields=len(shield))]
    war.run(scouting_phase, choices=plans, rolls=[2, 2, (4, 5), shield])
    assert war.needed("scout") == [11, 9]
    assert lost(scouts, line) == [loss, 0]
