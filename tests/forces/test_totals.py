import csv
import io
import json

import pytest

from mechforge.forces.checking import check_roster
from mechforge.forces.totals import battle_values, skilled_bv, totals
from mechforge.library.settings import Settings
from tests.forces.rosters import (
    ATLAS,
    PUBLISHED,
    RULES,
    TANK,
    codes,
    converted,
    design,
    force,
    load,
    put,
    roster_file,
)

MASTER, SLAVE, IMPROVED = "C3 Master", "C3 Slave", "Improved C3 Computer"


def values(folder, *lances):
    """Each lance is a list of (equipment, keys of its entry)."""

    def entry(gear, keys):
        return {
            "design": put(folder, f"{len(gear)}{gear[-3:]}.yaml", design(gear=gear, mixed=True)).name
        } | keys

    roster = force(folder, formations=[{"units": [entry(*unit) for unit in lance]} for lance in lances])
    assert [found for found in roster.diagnostics if found.severity == "error"] == []
    return roster, list(battle_values(roster, RULES).values())


def share(percent, found):
    return (percent * sum(value.base for value in found) + 50) // 100


def test_r12_a_named_pilot_has_an_adjusted_value(tmp_path, run):
    units = [
        {"design": ATLAS, "pilot": "Ada", "gunnery": 3, "piloting": 4},
        {"design": ATLAS, "skill": 5},
        ATLAS,
    ]
    path = roster_file(tmp_path, units=units)
    first = json.loads(run("show", path, "--format", "json").stdout)[0]
    assert (first["pilot"], first["base_bv"], first["bv"]) == ("Ada", 1897, 2504)
    assert [(row["pv"], row["skill_pv"]) for row in converted(run, path, "alpha-strike")] == [
        (52, 62),
        (52, 47),
        (52, 52),
    ]


@pytest.mark.parametrize(
    ("gunnery", "piloting", "value"), [(0, 0, 2420), (4, 5, 1000), (2, 5, 1400), (5, 2, 1130)]
)
def test_the_skill_table(gunnery, piloting, value):
    assert skilled_bv(1000, gunnery, piloting, RULES) == value


def test_r14_and_r15_a_lances_totals_in_order_and_as_an_editable_list(tmp_path, run):
    for name, text in PUBLISHED.items():
        put(tmp_path, f"designs/{name}.yaml", text)
    names = ["Orion ON1-VA", "Flashman FLS-7K", "Guillotine GLT-4L", "Highlander HGN-733C"]
    entities = "".join(
        '<entity chassis="{}" model="{}"><pilot gunnery="3" piloting="4"/></entity>'.format(*name.split())
        for name in names
    )
    path, library = (
        put(tmp_path, "brawl.mul", f"<unit>{entities}</unit>"),
        ("--library", tmp_path / "designs"),
    )
    cards = converted(run, path, "alpha-strike", *library)
    assert [(card["name"], card["pv"]) for card in cards] == list(zip(names, (39, 36, 35, 44), strict=True))
    total = totals(load(path, Settings(libraries=(tmp_path / "designs",))), RULES)
    assert (total.base_pv, total.base_bv, total.tons) == (154, 6065, 310)
    listed = list(
        csv.DictReader(io.StringIO(run("convert", path, "--to", "csv", "-o", "-", *library).stdout))
    )
    assert (len(listed), sum(int(row["Base BV"]) for row in listed)) == (4, 6065)


def test_each_member_of_a_c3_network_adds_a_twentieth_of_the_whole_before_skill(tmp_path):
    _, found = values(
        tmp_path, [(MASTER, {"gunnery": 2, "piloting": 5}), (SLAVE, {}), (SLAVE, {}), ("PPC", {})]
    )
    bonus = share(5, found[:3])
    assert [value.bonus for value in found] == [bonus, bonus, bonus, 0]
    assert found[0].total == ((found[0].base + bonus) * 14 + 5) // 10


def test_slaves_need_a_master_with_room_and_may_opt_out(tmp_path):
    def linked(*lance):
        return [value.bonus > 0 for value in values(tmp_path, lance)[1]]

    assert linked((SLAVE, {}), (SLAVE, {})) == [False, False]
    assert linked((MASTER, {}), (SLAVE, {"count": 4})) == [True, True, True, True, False]
    assert linked((MASTER, {}), (SLAVE, {"network": "none"})) == [False, False]
    assert linked((IMPROVED, {"count": 2}), (SLAVE, {})) == [True, True, False]


def test_a_named_network_crosses_lances(tmp_path):
    net = {"network": "Red"}
    roster, found = values(tmp_path, [(MASTER, net), ("PPC", net)], [(SLAVE, net)])
    assert [value.bonus for value in found] == [share(5, found[::2]), 0, share(5, found[::2])]
    assert codes(check_roster(roster, RULES)).count("network-unlinked") == 1


def test_boosted_c3_adds_seven_percent(tmp_path):
    _, found = values(tmp_path, [("C3 Boosted Master", {}), (SLAVE, {})])
    assert [value.bonus for value in found] == [share(7, found), share(5, found)]


def test_novas_share_a_bonus_on_the_whole_force(tmp_path):
    _, found = values(tmp_path, [("Nova CEWS", {"count": 2}), ("PPC", {})])
    assert [value.bonus for value in found] == [share(5, found), share(5, found), 0]


def test_tag_adds_the_guided_ammunition_of_the_force(tmp_path):
    # A ton of LRM 5 ammunition is worth 6.
    _, found = values(tmp_path, [("TAG", {}), ("LRM 5, LRM 5 ammo (Semi-Guided)", {"count": 2})])
    assert [value.bonus for value in found] == [12, 0, 0]


def test_typed_in_units_count_where_they_have_figures(tmp_path):
    total = totals(force(tmp_path, units=[ATLAS, TANK]), RULES)
    assert (total.units, total.tons, total.bv, total.pv, total.points) == (2, 100, 1897, 52 + 30, 16 + 8)


def test_show_explains_a_units_battle_value_in_its_force(run, tmp_path):
    path = tmp_path / "lance.yaml"
    path.write_text("units: [{design: Atlas AS7-D, gunnery: 3, piloting: 4}]")
    assert "2,504  1,897 x 1.32 for skills of 3/4" in run("show", path, "--explain").output
    [row] = json.loads(run("show", path, "--explain", "--format", "json").stdout)
    assert [step["value"] for step in row["working"]] == ["1,897", "2,504"]


def test_a_rosters_verdict_shows_its_point_value(run, tmp_path):
    """The Master Unit List prices the Atlas AS7-D at 52 points, and at 62 with a Skill of 3."""
    roster = tmp_path / "pair.csv"
    roster.write_text("unit,gunnery,piloting\nAtlas AS7-D,4,5\nAtlas AS7-D,3,4\n")
    assert '"pv": 114' in run("validate", roster, "--format", "json").stdout
    (row,) = csv.DictReader(run("validate", roster, "--format", "csv").stdout.splitlines())
    assert row["pv"] == "114"
    heads, line = run("validate", roster).stdout.splitlines()[-2:]
    assert (heads.split()[-1], line.split()[-1]) == ("PV", "114")


def test_an_elements_mp_has_its_motive_letter_in_a_table(run):
    """The Manticore is tracked, and cruises at 4."""
    assert " 4t " in run("convert", "Manticore Heavy Tank", "--to", "battleforce2").stdout
