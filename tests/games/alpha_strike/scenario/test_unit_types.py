"""Which edition a force gets for its types of unit, who is left out, and what the result says."""

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.library.editions import EditionChoice
from mechforge.playtest.scenarios import stage
from tests.play.forces import contest_of, roster, typed

MECH = typed("Mech")
TANK = typed("Tank", type="CV", move="8t")
FIGHTER = typed("Fighter", type="AF", move="6a")


@pytest.fixture
def staged(tmp_path):
    def contest(*units, edition=None):
        sides = roster(tmp_path, "First", *units), roster(tmp_path, "Second", MECH)
        return stage(*sides, "alpha-strike", edition=EditionChoice(edition, None))

    return contest


def noted(contest, words):
    return sum(words in note for note in contest.notes) == 1


def test_battlemechs_get_the_box_set_and_any_other_type_the_modern_edition(staged):
    assert staged(MECH).edition == "book"
    contest = staged(MECH, TANK)
    assert (contest.edition, contest.ignored) == ("modern", ())
    assert noted(contest, "the box set has no rules for CV cards")
    assert noted(contest, "unconfirmed rules: only 'Mechs have partial cover")
    assert not noted(staged(TANK, edition="modern"), "the box set has no rules")


def test_under_the_box_set_every_card_plays_as_a_mech_and_the_result_says_so(staged):
    contest = staged(TANK, FIGHTER, edition="book")
    assert (contest.edition, contest.sides[0].left_out) == ("book", ())
    assert {"movement mode t", "unit type CV (plays as a 'Mech)"} <= set(contest.ignored)
    assert noted(contest, "every card plays by the rules for 'Mechs")


def test_a_stored_scenario_with_typed_in_cards_keeps_its_rules(tmp_path):
    path = tmp_path / "old.yaml"
    path.write_text(
        f"format: 1\ngame: alpha-strike\nattacker: {{force: [{TANK}]}}\ndefender: {{force: [{MECH}]}}\n"
    )
    assert contest_of(path).edition == "book"


def test_fighters_ships_submarines_and_airships_are_left_out_of_a_modern_game_by_name(staged):
    ship = typed("Ship", type="CV", move="6n")
    submarine = typed("Submarine", type="CV", move="6s")
    airship = typed("Airship", type="SV", move="2a")
    divers = typed("Divers", type="BA", move="4s", specials="UMU")
    contest = staged(FIGHTER, ship, submarine, airship, divers)
    assert contest.sides[0].left_out == ("Fighter", "Ship", "Submarine", "Airship")
    assert [unit.name for unit in contest.sides[0].units] == ["Divers"]
    assert contest.ignored == ("movement mode s",)


def test_a_side_with_no_ground_unit_plays_by_the_box_set_unless_modern_is_asked_for(staged):
    contest = staged(FIGHTER)
    assert contest.edition == "book"
    assert noted(contest, "would leave out a whole side")
    with pytest.raises(InputError, match="plays only ground units"):
        staged(FIGHTER, edition="modern")
