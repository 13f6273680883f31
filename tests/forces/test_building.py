import json

import pytest

from mechforge.core.diagnostic import InputError, has_errors
from mechforge.forces.builder.buying import build_force
from mechforge.forces.builder.order import Order
from mechforge.forces.checking import check_roster
from mechforge.forces.totals import totals
from mechforge.library.index import Library
from tests.forces.rosters import (
    ATLAS,
    GRIFFIN,
    LOCUST,
    RULES,
    SETTING,
    TANK,
    design,
    load,
    put,
    roster_file,
    shape,
)


def build(*arguments, **wishes):
    roster = build_force(Order(*arguments, **wishes), Library(SETTING))
    assert not has_errors([*roster.diagnostics, *check_roster(roster, RULES)])
    return roster


def refusal(*arguments, **wishes):
    with pytest.raises(InputError) as caught:
        build(*arguments, **wishes)
    return caught.value.diagnostics[0]


def names(roster):
    return sorted(unit.name for unit in roster.units)


@pytest.mark.rule("AS-BUDGET")
@pytest.mark.parametrize(
    ("budget", "measure"), [(250, "pv"), (90, "pv"), (1200, "pv"), (6000, "bv"), (120, "points")]
)
def test_a_force_comes_close_to_its_budget_from_below(budget, measure):
    assert 0.98 * budget <= getattr(totals(build(budget, measure, skill=3), RULES), measure) <= budget


@pytest.mark.parametrize("kind", ["assault", "battle", "command", "fire", "recon", "striker"])
def test_each_formation_type_can_be_bought(kind):
    roster = build(140, types=(kind,))
    assert (roster.top.type, shape(roster.top)) == (kind, 4)


def test_several_types_make_a_company_with_its_support_assigned():
    roster = build(380, types=("command", "support", "recon"))
    assert [(each.type, each.supports) for each in roster.top.formations] == [
        ("command", ""),
        ("support", "Command Lance"),
        ("recon", ""),
    ]
    assert roster.units[0].commander


@pytest.mark.rule("AS-ERA")
def test_year_and_tech_narrow_the_designs():
    assert max(unit.mech.identity.year or 0 for unit in build(400, year=2600).units) <= 2600
    assert not any(unit.mech.frame.clan for unit in build(1200).units)
    star = build(250, tech="clan")
    assert (star.top.level, {(unit.mech.frame.clan, unit.pilot.gunnery) for unit in star.units}) == (
        "Star",
        {(True, 3)},
    )


def test_a_seed_repeats_a_force():
    first, again, other = (names(build(seed=seed)) for seed in (5, 5, 6))
    assert first == again != other


def test_only_miniatures_that_are_owned_are_fielded(tmp_path):
    path = put(tmp_path, "shelf.txt", f"# painted\n2x {LOCUST}\n{GRIFFIN} x1\n\nAtlas\n")
    assert names(build(1000, collection=str(path))) == ["Atlas AS7-S4", GRIFFIN, "Locust LCT-1V", LOCUST]
    # 52 + 31 + 18 + 18.
    assert names(build(119, collection=str(path))) == [ATLAS, GRIFFIN, LOCUST, LOCUST]
    assert "the list offers 4" in refusal(collection=str(path), units=5).message


def test_a_collection_may_be_a_roster_with_files_and_typed_in_cards(tmp_path):
    put(tmp_path, "own.yaml", design())
    path = roster_file(tmp_path, units=["own.yaml", TANK | {"count": 2}])
    assert names(build(collection=str(path))) == ["Field Tank", "Field Tank", "Tester T-1"]
    assert names(build(5000, "bv", collection=str(path))) == ["Tester T-1"]


def test_an_unknown_miniature_is_reported(tmp_path):
    found = refusal(collection=str(put(tmp_path, "shelf.txt", f"{ATLAS}\nGrifin GRF-1N\n")))
    assert (found.code, found.line) == ("unknown-design", 2)


def test_a_network_is_paid_for_within_a_battle_value_budget(tmp_path):
    put(tmp_path, "linked.yaml", design(gear="PPC, Improved C3 Computer"))
    path = roster_file(
        tmp_path, units=[{"design": "linked.yaml", "count": 4}, {"design": LOCUST, "count": 4}]
    )
    unlinked = totals(load(tmp_path / "linked.yaml"), RULES).bv
    assert totals(build(4 * unlinked, "bv", collection=str(path), units=4), RULES).bv <= 4 * unlinked


def test_an_impossible_order_says_what_was_lacking(tmp_path):
    assert "it costs 56" in refusal(50, units=4).message
    lights = put(tmp_path, "shelf.txt", f"4 {LOCUST}")
    assert (
        "needs 3 with the role Missile Boat or Sniper"
        in refusal(types=("fire",), collection=str(lights)).message
    )
    assert refusal(year=2000, tech="clan").message == "no design is on offer"


def test_the_command_saves_a_roster_that_validates(tmp_path, run):
    words = ("force", "--bv", 5000, "--type", "cavalry", "--year", 3025, "--seed", 1)
    shown = json.loads(run(*words, "-o", tmp_path / "mine.yaml", "--format", "json").stdout)
    assert [row["name"] for row in shown] == [unit.name for unit in load(tmp_path / "mine.yaml").units]
    assert run("validate", tmp_path / "mine.yaml").exit_code == 0
    assert run(*words, "-o", tmp_path / "mine.yaml").exit_code == 1


@pytest.mark.parametrize(
    "words", [("--pv", 9, "--bv", 9), ("--type", "support"), ("-o", "x.pdf"), ("--pv", 0)]
)
def test_a_wrong_command_line(run, words):
    assert run("force", *words).exit_code == 2
