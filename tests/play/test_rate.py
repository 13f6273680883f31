import json

import pytest

from mechforge.library.index import Library
from mechforge.library.settings import Settings
from mechforge.playtest.rating import rate, spread_of
from mechforge.units.force import Unit
from tests.games.alpha_strike.tabletop import card
from tests.play.forces import roster_file, typed

GLASS = {"damage": "4/4/4", "armor": 2, "structure": 1}


def glass(name="Glass", **changes):
    figures = GLASS | changes
    return Unit(name, card=card(figures.pop("damage"), name=name, move='8"', **figures))


def test_a_copy_rates_the_same_added_armor_rates_higher_and_a_design_is_worth_its_own_points(run, tmp_path):
    plain = {"pv": 30, **GLASS}
    designs = [typed("Plain", **plain), typed("Copy", **plain), typed("Plated", **plain | {"armor": 6})]
    words = ("--against", roster_file(tmp_path, "Foe", designs[0]), "--games", 6, "--jobs", 1)
    report = tmp_path / "rating.html"
    result = run(
        "rate", roster_file(tmp_path, "Three", *designs), *words, "--format", "json", "--report", report
    )
    plated, original, copy = json.loads(result.stdout)
    assert copy == original | {"name": "Copy"}
    assert original["interval"][0] < 30 < original["interval"][1]
    assert (plated["name"], plated["points"], plated["verdict"]) == ("Plated", 30, "a bargain")
    assert plated["interval"][0] > original["interval"][1]
    page = report.read_text(encoding="utf-8")
    assert page.count("<circle") == 3
    assert "how our bot plays" in page


def test_a_wrong_printed_value_does_not_bend_the_rating():
    for printed in 18, 45:
        rating = rate(glass(pv=printed), [glass()], games=6)
        assert 25 < rating.rating < 36
        assert rating.verdict == ("a bargain" if printed == 18 else "overpriced")


def test_match_ups_are_ranked_and_the_table_says_that_it_measures_bot_play(run, tmp_path):
    foes = roster_file(tmp_path, "Foes", typed("Cheap", pv=15, **GLASS), typed("Dear", pv=30, **GLASS))
    text = run(
        "rate", roster_file(tmp_path, "One", typed(**GLASS)), "--against", foes, "--games", 2, "-j", 1
    ).stdout
    assert "Best against:  Dear" in text
    assert "Worst against: Cheap" in text
    assert "how our bot plays" in text


def test_a_design_that_can_never_win_is_flagged_and_not_given_a_false_figure():
    rating = rate(glass(damage="0/0/0", size=1, armor=0, pv=1), [glass(damage="9/9/9", armor=40)], games=2)
    assert not rating.match_ups[0].bracketed
    assert any("rough guess" in note for note in rating.notes)


def test_opponents_are_spread_through_the_library():
    library = Library(Settings())
    values = {entry.name: entry.pv for entry in library.entries}
    chosen = [values[unit.name] for unit in spread_of(library, 8)]
    assert len(chosen) == 8
    assert chosen == sorted(chosen)
    assert chosen[0] < 25 and chosen[-1] > 45


@pytest.mark.parametrize(
    ("words", "status"), [(("Nobody NB-0",), 1), (("Wasp WSP-1A", "--game", "chess"), 2)]
)
def test_what_cannot_be_rated_gets_a_message(run, words, status):
    result = run("rate", *words)
    assert (result.exit_code, result.stdout) == (status, "")
