"""What a result says of the specials that are not played, and of those that do nothing."""

import pytest

from mechforge.games.alpha_strike.rules.edition import MODERN
from mechforge.games.alpha_strike.scenario.special_notes import no_effect, unconfirmed_notes
from tests.games.alpha_strike.modern_table import battle, duel
from tests.games.alpha_strike.tabletop import attack_roll, card, force


@pytest.mark.parametrize(
    ("special", "named"),
    [
        pytest.param("SRCH", "SRCH (no darkness)", marks=pytest.mark.rule("CE-SRCH")),
        pytest.param("MHQ5", "MHQ (no Battlefield Intelligence)", marks=pytest.mark.rule("CE-MHQ")),
        pytest.param("RCN", "RCN (no Battlefield Intelligence)", marks=pytest.mark.rule("CE-MHQ")),
        pytest.param("PRB", "PRB (nothing is hidden)", marks=pytest.mark.rule("CE-PRB")),
        pytest.param("LPRB", "LPRB (nothing is hidden)", marks=pytest.mark.rule("CE-PRB")),
        pytest.param("TAG", "TAG (no homing rounds)", marks=pytest.mark.rule("CE-TAG")),
        pytest.param("LTAG", "LTAG (no homing rounds)", marks=pytest.mark.rule("CE-TAG")),
        ("C3S", "C3S (no network)"),
        ("FLK1/1/1", "FLK (nothing flies)"),
    ],
)
def test_a_special_that_does_nothing_by_the_rules_is_named_once_and_not_as_ignored(special, named):
    fitted = card("3/3/2", special)
    state = duel(fitted, fitted)
    assert no_effect(state) == (named,)
    assert not force("A", [fitted]).ignored(MODERN.specials)
    assert attack_roll(state).target_number == 6
    assert no_effect(duel(fitted, edition="book")) == ()


def test_a_special_with_no_rule_here_is_ignored_even_inside_a_turret():
    loaded = card("3/3/2", "IF1", "SRCH", "MDS2", "TUR(1/1/1,TSEMP1)")
    assert force("A", [loaded]).ignored(MODERN.specials) == {"MDS", "TSEMP"}
    assert force("A", [loaded]).ignored() == {"IF", "SRCH", "MDS", "TUR"}


def test_a_network_that_forms_is_not_named():
    assert no_effect(battle([card("1/1/1", "C3M"), card("1/1/1", "C3S")], [card()])) == ()


def test_unconfirmed_artillery_is_noted_only_where_it_is_played():
    gun = card("0/0/0", "ARTLT-1")
    assert "artillery" in unconfirmed_notes(duel(gun))[0]
    assert unconfirmed_notes(duel(gun, edition="book")) == unconfirmed_notes(duel()) == []
