"""The lists of equipment and specials that a player types in the library's filters."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.app.needs import Need, equipment_needs, special_needs
from mechforge.app.requests import RequestError
from mechforge.rulesets.ruleset import load_ruleset

RIFLE = "Auto-Rifle (Modern, Generic)"
CARRIED = {"PPC", "ER PPC", "AC/5", "Ultra AC/5", "Active Probe", "Medium Laser", "ER Medium Laser", RIFLE}
PRINTED = {"IF0*", "IF1", "IF2", "C3S", "C3M2", "CASE", "CASEII", "LRM1/1/1", "LRM-/1/2", "I-TSM"}


def equipment(typed):
    return equipment_needs(typed, CARRIED, load_ruleset().catalogue)


@pytest.mark.parametrize(
    ("typed", "names", "least"),
    [
        ("ppc", {"PPC"}, 1),
        ("Any PPC", {"PPC", "ER PPC"}, 1),
        ("2 erppc", {"ER PPC"}, 2),
        ("3x laser", {"Medium Laser", "ER Medium Laser"}, 3),
        (" no  any ppc ,", {"PPC", "ER PPC"}, 0),
        ("ac", {"AC/5", "Ultra AC/5"}, 1),
        ("act", {"Active Probe"}, 1),
        ("uac5", {"Ultra AC/5"}, 1),
        ("er laser", {"ER Medium Laser"}, 1),
        (RIFLE, {RIFLE}, 1),
    ],
)
def test_an_item_is_understood(typed, names, least):
    assert equipment(typed) == [Need(frozenset(names), least)]


@pytest.mark.parametrize("typed", ["", "2", "2 ", "no ", "no any", ", ,"])
def test_an_item_that_has_no_name_yet_asks_for_nothing(typed):
    assert equipment(typed) == []


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("if", {"IF0*", "IF1", "IF2"}),
        ("IF1", {"IF1", "IF2"}),
        ("if 2", {"IF2"}),
        ("c3", {"C3S", "C3M2"}),
        ("c3m2", {"C3M2"}),
        ("case", {"CASE"}),
        ("lrm-/-/2", {"LRM-/1/2"}),
        ("i-tsm", {"I-TSM"}),
    ],
)
def test_a_special_is_understood(typed, names):
    assert special_needs(typed, PRINTED) == [Need(frozenset(names), 1)]


def test_specials_need_no_commas():
    assert [need.in_words for need in special_needs("case no c3s if1", PRINTED)] == [
        "CASE",
        "no C3S",
        "any of IF1, IF2",
    ]


@pytest.mark.parametrize(
    ("typed", "is_met"), [("2 any ppc", True), ("2 ppc", False), ("no ppc", False), ("no ac", True)]
)
def test_a_need_counts_all_the_items_that_it_stands_for(typed, is_met):
    [need] = equipment(typed)
    assert need.is_met_by("PPC\nER PPC\nMedium Laser") == is_met


@given(st.text(max_size=30) | st.text("no any if2x/-*(),\n", max_size=30))
def test_any_text_is_understood_or_refused(typed):
    with suppress(RequestError):
        assert all(need.names and need.names <= CARRIED for need in equipment(typed))
    with suppress(RequestError):
        assert all(need.names for need in special_needs(typed, PRINTED))
