"""A battalion's losses, taken back to its 'Mechs; and what holds in every war."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.engine.dice import SeededDice
from mechforge.engine.match import Match
from mechforge.engine.random_bot import RandomBot
from mechforge.engine.table import Table
from mechforge.games.acs.bot.tactical import TacticalBot
from mechforge.games.acs.rules.army import Troop
from mechforge.games.acs.rules.losses import STATES, casualties, result_of
from mechforge.units.combat_element import Member
from tests.games.acs.chaos import made_up_war
from tests.games.acs.wars import War, element, tables


def battalion(left, bulks=(10,) * 20, **state):
    members = tuple(
        Member(f"Unit {n}", bulk, 30, formation=f"Lance {n // 4}") for n, bulk in enumerate(bulks)
    )
    return Troop("A", 0, element(members=members, cards=len(members)), left, **state)


def fates(troop, first=0):
    return casualties(tables().numbers, troop, first)


@pytest.mark.rule("ACS-DAMAGE")
@pytest.mark.parametrize(
    ("left", "destroyed", "damaged"),
    [(100, 0, 0), (99, 0, 1), (80, 2, 4), (50, 5, 10), (20, 12, 8), (0, 20, 0)],
)
def test_half_a_loss_destroys_units_and_half_damages_others_while_there_are_any(left, destroyed, damaged):
    """Twenty units at 50% have lost ten units' worth: five destroyed, and ten at half."""
    assert Counter(fates(battalion(left)).values()) == Counter(destroyed=destroyed, damaged=damaged)


def test_those_that_were_not_destroyed_are_captured_in_a_surrender():
    assert Counter(fates(battalion(80, fate="surrender")).values()) == Counter(destroyed=2, captured=18)


def test_every_unit_is_as_likely_to_be_lost_as_its_equals():
    lots = Counter(item for first in range(20) for item in fates(battalion(80), first).items())
    assert {(state, times) for (_, state), times in lots.items()} == {("destroyed", 2), ("damaged", 4)}
    assert len(lots) == 40


@given(st.lists(st.integers(1, 20), min_size=1, max_size=40), st.integers(0, 100), st.integers(0, 1295))
def test_the_units_losses_come_to_the_elements_within_one_unit(bulks, left, first):
    states = fates(battalion(left, bulks), first)
    borne = sum(bulks[place] * (1 if state == "destroyed" else 0.5) for place, state in states.items())
    assert abs(borne - sum(bulks) * (100 - left) / 100) <= max(bulks)
    assert (list(states.values()).count("destroyed") == len(bulks)) == (left == 0)


def test_a_replay_names_the_lost_by_lance():
    """The lot starts at the first of eight units, and strides by three."""
    war = War()
    result = war.run(lambda b, t: result_of(b.numbers, t, battalion(75, (10,) * 8)), rolls=[(1, 1, 1, 1)])
    assert war.told("losses") == [
        "A1 Battalion has 1 of 8 destroyed. Lance 0: Unit 0.",
        "A1 Battalion has 2 of 8 damaged. Lance 0: Unit 3. Lance 1: Unit 6.",
    ]
    assert result.taken == 25


@pytest.mark.parametrize("bot", [RandomBot, TacticalBot])
def test_in_any_war_each_loss_is_counted_once(bot):
    for seed in range(40):
        setup, table = made_up_war(seed), Table(SeededDice(Random(seed)))
        outcome = Match(setup.play(table), table).play_out([bot(Random(seed)), bot(Random(-seed))])
        destroyed_pv = 0
        for force, results in zip(setup.forces, outcome.units, strict=True):
            for each, result in zip(force.elements, results, strict=True):
                totals = {state: result.counts[state] for state in STATES}
                assert 0 <= result.taken <= each.armor and sum(totals.values()) <= each.cards
                assert bool(result.fate) == (totals["destroyed"] + totals["captured"] == each.cards)
                destroyed_pv += each.pv * result.taken / each.armor
                if each.members:
                    named = [key.split() for key in result.counts if " " in key]
                    assert len({place for _, place in named}) == len(named)
                    assert Counter(state for state, _ in named) == Counter(totals)
        assert sum(side["salvage"] for side in outcome.counts) <= destroyed_pv / 4 + 1
