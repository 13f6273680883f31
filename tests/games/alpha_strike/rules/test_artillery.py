"""Artillery that units carry on the table."""

import pytest

from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.artillery import FireArtillery, Shell, fire_artillery
from mechforge.games.alpha_strike.rules.turn import combat_phase
from tests.games.alpha_strike.modern_table import WALL, battle, behind_a_wall
from tests.games.alpha_strike.tabletop import D6, HIT, card, hands, mech, rolling, through

ON_THE_TARGET = Shell((24, 25))


def gun(*specials):
    return card("0/0/0", *specials)


def aiming(state, code="ARTS"):
    return FireArtillery(0, state, state.units[0], code)


def fire(state, *rolls, shells=(ON_THE_TARGET,)):
    table = rolling(*rolls)
    through(fire_artillery(state, table, state.units[0]), table, *shells)
    return [unit.taken for unit in state.units[1:]]


@pytest.mark.rule("CE-ART_ATTACK")
@pytest.mark.parametrize(("mode", "needed"), [("standstill", 7), ("ground", 8), ("jump", 10)])
def test_a_shell_needs_skill_plus_four_and_its_own_movement(mode, needed):
    state = battle([mech(24, 5, gun("ARTS-1"))], [mech(24, 25, card(move='20"'))], mode=mode)
    assert sum(aiming(state).modifiers(ON_THE_TARGET).values()) == needed


@pytest.mark.rule("CE-ART_ATTACK")
def test_a_point_out_of_sight_needs_a_spotter_and_is_one_harder():
    assert sum(aiming(behind_a_wall(gun("ARTS-1"))).modifiers(ON_THE_TARGET).values()) == 9
    alone = battle([mech(24, 5, gun("ARTS-1"))], [mech(24, 25)], WALL)
    assert aiming(alone).refusal(ON_THE_TARGET) == "neither the unit nor any friend sees that point"


@pytest.mark.rule("CE-ART_ATTACK")
def test_a_miss_scatters_and_strikes_whoever_is_there():
    state = battle([mech(24, 5, gun("ARTS-1")), mech(24, 19)], [mech(24, 25)])
    # Direction 4 is south, and a 3 is 6".
    assert fire(state, 7, D6(4), D6(3)) == [2, 0]
    assert state.units[0].dealt == 0


@pytest.mark.rule("CE-ART_ATTACK")
@pytest.mark.parametrize(
    ("code", "reaches"), [("ARTS", True), ("ARTSC", False), ("ARTTC", False), ("ARTLTC", False)]
)
def test_only_the_cannons_stop_at_long_range(code, reaches):
    decision = aiming(battle([mech(24, 1, gun(f"{code}-1"))], [mech(24, 46)]), code)
    assert decision.refusal(Shell((24, 43.5))) is None
    assert (decision.refusal(Shell((24, 46))) is None) == reaches


@pytest.mark.rule("CE-ART_DAMAGE")
@pytest.mark.parametrize(
    ("code", "near", "far"),
    [
        ("T", 1, 0),
        ("S", 2, 0),
        ("AIS", 2, 0),
        ("AC", 2, 0),
        ("LT", 3, 1),
        ("BA", 1, 0),
        ("SC", 1, 0),
        ("LTC", 2, 0),
        ("CM5", 5, 0),
    ],
)
def test_each_kind_of_piece_damages_every_unit_in_its_blast(code, near, far):
    # The edges of the four bases are 0", 1.975", 5.975" and 6.075" from the point.
    enemies = [mech(24, 25), mech(26.6, 25), mech(17.4, 25), mech(24, 31.7)]
    state = battle([mech(24, 5, gun(f"ART{code}-1"))], enemies)
    assert fire(state, 8) == [near, near, far, 0]


@pytest.mark.rule("CE-ART_DAMAGE")
@pytest.mark.parametrize(("die", "taken"), [(3, 0), (4, 1)])
def test_a_thumper_cannon_deals_minimal_damage(die, taken):
    assert fire(battle([mech(24, 5, gun("ARTTC-1"))], [mech(24, 25)]), 8, D6(die)) == [taken]


@pytest.mark.rule("CE-RFA")
@pytest.mark.rule("CE-RCA")
@pytest.mark.parametrize(("armor", "taken"), [("RFA", 6), ("RCA", 1)])
def test_artillery_against_special_armor(armor, taken):
    state = battle([mech(24, 5, gun("ARTLT-1"))], [mech(24, 25, card("1/1/1", armor, armor=9))])
    assert fire(state, 8) == [taken]


@pytest.mark.rule("CE-ART")
def test_the_number_is_how_many_pieces_fire():
    state = battle([mech(24, 5, gun("ARTS-2"))], [mech(24, 25)])
    assert fire(state, HIT, HIT, shells=[ON_THE_TARGET] * 2) == [4]


@pytest.mark.rule("CE-ART")
@pytest.mark.parametrize(("edition", "shells", "taken"), [("modern", [ON_THE_TARGET], 3), ("book", [], 1)])
def test_artillery_fires_in_the_combat_phase_besides_the_units_attack(edition, shells, taken):
    state = battle([mech(24, 5, card("1/1/1", "ARTS-1"))], [mech(24, 25)], edition=edition)
    table = rolling(HIT, *[HIT for _ in shells])
    through(combat_phase(state, table, hands()[0]), table, Attack(0, "weapon", 1), *shells)
    assert state.units[1].taken == taken


@pytest.mark.rule("CE-TUR")
@pytest.mark.parametrize(("special", "bears"), [("ARTS-1", False), ("TUR(ARTS-1)", True)])
def test_only_a_piece_in_a_turret_fires_to_the_rear(special, bears):
    state = battle([mech(24, 5, gun(special), facing=180)], [mech(24, 25)])
    assert (aiming(state).refusal(ON_THE_TARGET) is None) == bears
