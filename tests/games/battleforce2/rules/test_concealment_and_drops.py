"""Concealed and hidden units, and drops."""

import pytest

from mechforge.games.battleforce2.rules.air_and_artillery import drops
from mechforge.games.battleforce2.rules.attacks import Attack, Shot
from mechforge.games.battleforce2.rules.special import concealment, hiding
from mechforge.games.battleforce2.rules.turn import movement_phase
from tests.games.battleforce2.field import (
    D6,
    SW,
    WATER,
    WOODS,
    Game,
    N,
    S,
    boxes,
    duel,
    mech,
    north,
    tank,
    troops,
    unit,
)


def seen(game):
    return game.battle.view(0).enemies[0]


@pytest.mark.rule("BF-CONCEAL")
def test_only_a_concealed_units_kind_is_known_until_it_attacks_or_is_met():
    game = duel(b=tank(mp=9), concealed_units=True)
    assert (seen(game).label, seen(game).kind, seen(game).mp) == ("?", "vehicle", 4)
    game.attack(by=game.b)
    assert (seen(game).label, seen(game).mp, game.a.identified) == ("B-U1", 9, False)
    game = duel(concealed_units=True)
    game.move(*north(3))
    assert game.a.identified and game.b.identified


@pytest.mark.rule("BF-JAMMING")
def test_ecm_hides_a_units_kind_too_and_takes_two_scans():
    game, found = duel(b=tank(has="ecm"), concealed_units=True), []
    for roll in (9, 10, 10):
        game.run(concealment.scans(game.battle, 0), 0, rolls=[roll])
        found.append((seen(game).kind, seen(game).identified, "ecm" in seen(game).has))
    assert found == [("mech", False, True), ("vehicle", False, False), ("vehicle", True, True)]


@pytest.mark.rule("BF-SCAN")
@pytest.mark.parametrize(("has", "number"), [("", 8), ("prb", 6)])
def test_a_scan_reaches_eight_hexes(has, number):
    far = duel(mech(has=has), gap=9, concealed_units=True)
    far.run(concealment.scans(far.battle, 0))
    game = duel(mech(has=has), gap=8, concealed_units=True)
    for roll in (number - 1, number):
        game.run(concealment.scans(game.battle, 0), 0, rolls=[roll])
        assert game.b.identified == (roll == number)


@pytest.mark.rule("BF-BLIND")
def test_a_blind_attack_on_element_three_strikes_the_third_on_the_sheet():
    game = duel(b=(mech(), mech(), mech(mp=10), mech()), concealed_units=True)
    assert seen(game).members[2].name == "element 3"
    assert (game.attack(Shot(0, 2)), game.told("attack", "number")) == ([0, 0, 2, 0], [10])


def on_show(game):
    """All that side A can read about the enemy unit and its elements."""
    enemy = seen(game)
    elements = [
        (each.name, each.element, each.mp, each.full_mp, each.jumps, each.shut_down, each.skill, each.points)
        for each in enemy.members
    ]
    sheets = [(each.values, each.boxes, each.heat) for each in enemy.members]
    return sheets, enemy.label, enemy.name, enemy.mp, enemy.jumps, enemy.weight, enemy.has, elements


@pytest.mark.rule("BF-BLIND")
@pytest.mark.parametrize("hidden", [False, True])
def test_an_unidentified_unit_shows_how_many_elements_it_has_and_nothing_of_their_mp(hidden):
    shown = []
    scout = mech(mp=9, jump=True, has="prb", weight_class="light", points=4)
    for element, skill, heat in (scout, -1, 1), (mech(mp=2, weight_class="assault"), 1, 4):
        foe = unit(element, element, at=(5, 7), skill=skill, hidden=hidden)
        game = Game(b=foe, concealed_units=True, hidden_units=hidden)
        at_first = on_show(game)
        game.b.members[0].heat = heat
        game.b.refresh()
        game.b.reveal_record_sheet()
        assert on_show(game) == at_first
        shown.append(at_first)
    assert shown[0] == shown[1]
    assert len(seen(game).members) == 2


@pytest.mark.rule("BF-BLIND", "BF-HIDDEN")
def test_a_unit_that_hides_is_unidentified_even_once_it_is_found():
    game = duel(b=mech(mp=9), hidden_units=True)
    hiding.hide(game.battle, game.b)
    assert (seen(game).where, seen(game).label, seen(game).mp) == ("unseen", "?", 4)
    hiding.reveal(game.battle, game.b)
    assert (seen(game).where, seen(game).label, seen(game).mp) == ("map", "?", 4)


def lurker(mover=None, at=(5, 7), facing=S):
    foe = unit(at=at, facing=facing, hidden=True)
    return Game(
        unit(mover or mech(mp=6), at=(5, 10)), foe, terrain={at: WOODS, (5, 8): WOODS}, hidden_units=True
    )


@pytest.mark.rule("BF-HIDDEN")
def test_a_hidden_unit_is_unseen_and_stops_whoever_walks_into_it():
    game = lurker()
    assert (seen(game).where, seen(game).at, game.number()) == ("unseen", (0, 0), None)
    assert not hiding.may_hide(game.battle, game.b, (1, 1))
    assert hiding.may_hide(game.battle, duel(tank()).a, (1, 1))
    game.move(*north(4), choices=[None])
    assert (game.a.at, seen(game).where) == ((5, 7), "map")


@pytest.mark.rule("BF-HIDDEN")
def test_jumping_over_finds_nothing_and_a_probe_finds_all_within_four_hexes():
    game = lurker(mech(mp=6, jump=True))
    game.move((5, 5), jump=True)
    assert game.b.hidden
    for row in (4, 5):
        game = lurker(mech(has="prb"), at=(5, row))
        game.move((5, 9))
        assert (game.b.hidden, game.b.identified) == (row == 4, False)


@pytest.mark.rule("BF-SURPRISE")
def test_a_surprise_attack_ignores_terrain_and_ends_the_units_turn():
    game = lurker()
    game.move(*north(2), choices=[Attack(0, 0, (Shot(0, 0),))], rolls=[8])
    assert (boxes(game.a), game.number(by=game.b), game.cost((5, 6), mover=game.b)) == ([7], None, None)
    game = lurker(facing=N)
    game.move(*north(2))
    assert not game.b.hidden


def dropping(*friends, skill=0, element=None, **public):
    return Game([unit(*[element or mech()] * 2, drop=1, skill=skill), *friends], drops=True, **public)


@pytest.mark.rule("BF-DROP", "BF-DROPSCATTER")
def test_a_three_for_five_does_two_damage_and_scatters_two_hexes():
    game = dropping()
    game.run(movement_phase(game.battle, 0), ((5, 9), N), rolls=[3, D6(4)])
    assert (boxes(game.a), game.a.at, game.a.may_attack) == ([7, 7], (5, 11), False)
    game = dropping(skill=(-2, 1))
    game.run(drops.land(game.battle, 0), ((5, 9), N), rolls=[6])
    assert (game.told("drop", "number"), boxes(game.a), game.a.at) == ([6], [9, 9], (5, 9))


@pytest.mark.rule("BF-DROPSCATTER")
def test_a_scattered_unit_displaces_a_friend_and_is_lost_off_the_map_or_in_prohibited_terrain():
    game = dropping(unit(tank(), at=(5, 8), facing=SW), terrain={(5, 7): WATER})
    game.run(drops.land(game.battle, 0), ((5, 9), N), rolls=[4, D6(1), D6(1), D6(4)])
    assert (game.a.at, game.own[1].at, game.own[1].facing) == ((5, 8), (5, 9), SW)
    for at in ((5, 8), (5, 1)):
        game = dropping(element=troops(kind="battle armor"), terrain={(5, 7): WATER})
        game.run(drops.land(game.battle, 0), (at, N), rolls=[4, D6(1)])
        assert game.a.fate == "destroyed"
