import csv
import io
import json

import pytest

from mechforge.forces.totals import battle_values
from mechforge.library.settings import Settings
from tests.forces.rosters import (
    ATLAS,
    BOOK_LANCE,
    GRIFFIN,
    LOCUST,
    NOVA,
    PLATOON,
    RULES,
    TANK,
    converted,
    design,
    load,
    outline,
    put,
    roster_file,
)

DAMAGE = {
    "armor_left": {"RT": 3, "HD": 0},
    "destroyed": ["RL"],
    "slots_hit": {"CT": [1, 4]},
    "shots_left": {"RT": {11: 2}},
}
MEGAMEK_CAN_SAY = [
    {
        "design": ATLAS,
        "pilot": 'Zoë "Z" <Kell>, Jr.',
        "gunnery": 2,
        "hits": 1,
        "commander": True,
        "damage": DAMAGE,
    },
    {
        "design": GRIFFIN,
        "abilities": ["sniper", "edge 2"],
        "boxes_marked": {"armor": 2, "criticals": ["leg"]},
    },
    {"chassis": "Unheard", "model": "Of-1", "damage": DAMAGE},
    {"chassis": "Rhino", "motive": "Tracked"},
]
RICH = {
    "formations": [
        {"name": "A Company", "formations": [{"name": "First", "units": MEGAMEK_CAN_SAY}]},
        {
            "name": "Staff Lance",
            "type": "support",
            "supports": "Line",
            "units": ["own/mech.yaml", TANK, TANK],
        },
        {"name": "B Company", "formations": [{"name": "Line", "type": "command", "units": BOOK_LANCE}]},
        {"name": "Foot", "units": [PLATOON | {"count": 9, "skill": 5}]},
        {
            "name": "Works",
            "units": [{"counter": "Base"}, {"name": "Wing", "combat_element": "Aerospace wing"}],
        },
    ],
    "year": 3050,
    "limits": {"pv": 900},
    "loyalty": "fanatical",
}


def written(run, path, form, *more):
    target = path.parent / "elsewhere" / f"copy.{form}"
    run("convert", path, "--to", form, "-o", target, "--force", *more)
    return target


@pytest.mark.parametrize("form", ["yaml", "csv"])
def test_everything_in_a_roster_reads_back(tmp_path, run, form):
    put(tmp_path, "own/mech.yaml", design())
    first = load(path := roster_file(tmp_path, **RICH))
    second = load(copy := written(run, path, form))
    assert outline(second) == outline(first)
    assert (second.year, second.limits, second.top.loyalty) == (3050, {"pv": 900}, "fanatical")
    assert second.units[2].entry["damage"] == first.units[2].entry["damage"]
    assert [found.code for found in second.diagnostics] == [found.code for found in first.diagnostics]
    assert "../own/mech.yaml" in copy.read_text("utf-8")


@pytest.mark.parametrize("form", ["yaml", "csv", "mul"])
@pytest.mark.parametrize(
    "keys",
    [
        {"units": MEGAMEK_CAN_SAY},
        {"units": [{"design": NOVA, "count": 35}]},
        {"units": [{"design": LOCUST, "count": 42}], "organisation": "com guard"},
    ],
    ids=["damaged", "cluster", "com guard"],
)
def test_a_force_of_mechs_reads_back_in_every_format(tmp_path, run, form, keys):
    path = roster_file(tmp_path, **keys)
    assert outline(load(written(run, path, form))) == outline(load(path))


def test_a_unit_list_keeps_its_networks(tmp_path, run):
    gear = {"M": "C3 Master", "S": "C3 Slave", "I": "Improved C3 Computer"}
    for model, item in gear.items():
        put(tmp_path, f"designs/{model}.yaml", design(model=model, gear=item))
    lances = [["Tester M", "Tester S", {"design": "Tester S", "network": "none"}], ["Tester I"] * 3]
    path = roster_file(tmp_path, formations=[{"units": units} for units in lances])
    copy = load(
        written(run, path, "mul", "--library", tmp_path / "designs"),
        Settings(libraries=(tmp_path / "designs",)),
    )
    assert [unit.network for unit in copy.units] == ["C3 1", "C3 1", "none", "C3 2", "C3 2", "C3 2"]
    assert [value.bonus > 0 for value in battle_values(copy, RULES).values()] == [
        True,
        True,
        False,
        True,
        True,
        True,
    ]


def test_what_a_unit_list_cannot_hold_is_named(tmp_path, run):
    result = run(
        "convert", roster_file(tmp_path, type="battle", units=[ATLAS, TANK]), "--to", "mul", "-o", "-"
    )
    assert "no place for the `card` and `element` of `Field Tank`" in result.stderr
    assert "no place for formation types" in result.stderr


@pytest.mark.parametrize("name", ["=1+1", "+Ada", "-Bo", "@SUM(A1)"])
def test_a_cell_that_looks_like_a_formula_stays_text(tmp_path, run, name):
    path = roster_file(tmp_path, name=name, units=[{"design": ATLAS, "pilot": name, "name": name}])
    texts = [written(run, path, "csv").read_text("utf-8")]
    scales = ("alpha-strike", "battleforce2", "planetary-assault", "acs")
    texts += [run("convert", path, "--to", scale, "--format", "csv").stdout for scale in scales]
    for text in texts:
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert f"'{name}" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert outline(load(tmp_path / "elsewhere" / "copy.csv")) == outline(load(path))


def test_a_roster_is_never_overwritten_unasked_and_stays_in_its_folder(tmp_path, run):
    path = roster_file(tmp_path, name="../Escape", units=[ATLAS])
    convert = ("convert", path, "--to", "yaml", "-o", tmp_path / "out")
    assert run(*convert).exit_code == 0
    (copy,) = (tmp_path / "out").iterdir()
    copy.write_text("mine")
    assert (run(*convert).exit_code, copy.read_text()) == (1, "mine")
    assert (run(*convert, "--force").exit_code, load(copy).name) == (0, "../Escape")


def test_a_rosters_designs_are_written_once_each(tmp_path, run):
    assert run("convert", "Anvil Company", "--to", "mtf", "-o", tmp_path).exit_code == 0
    assert len(list(tmp_path.glob("*.mtf"))) == 11


def test_r18_twelve_mechs_become_three_lances_and_one_company(tmp_path, run):
    path = roster_file(tmp_path, units=BOOK_LANCE * 3)
    elements = converted(run, path, "battleforce2")
    assert [row["unit_id"] for row in elements] == ["MH1"] * 4 + ["MH2"] * 4 + ["MH3"] * 4
    for scale in ("planetary-assault", "acs"):
        assert [row["members"] for row in converted(run, path, scale)] == [BOOK_LANCE * 3]


@pytest.mark.parametrize(
    ("scale", "line"),
    [
        ("alpha-strike", "Total: 12 cards, 359 PV (351 at Skill 4)"),
        ("battleforce2", "MH1 Command Lance*"),
        ("planetary-assault", "Medium company (IS)"),
        ("acs", "12 (under strength)"),
    ],
)
def test_tables_for_people_with_their_working(run, scale, line):
    plain, explained = (
        run("convert", "Anvil Company", "--to", scale, *more) for more in ((), ("--explain",))
    )
    assert (plain.exit_code, line in plain.stdout) == (0, True)
    assert explained.stdout.endswith(plain.stdout)
    assert (
        "Medium Laser"
        if scale in ("alpha-strike", "battleforce2")
        else " / 12"
        if "plan" in scale
        else " / 3"
    ) in explained.stdout


def test_loose_designs_make_a_force_too(tmp_path, run):
    result = run(
        "convert", *BOOK_LANCE, put(tmp_path, "own.yaml", design()), "--to", "acs", "--format", "json"
    )
    assert json.loads(result.stdout)[0]["members"] == [*BOOK_LANCE, "Tester T-1"]


def test_one_bad_roster_does_not_stop_the_others(tmp_path, run):
    result = run(
        "convert", put(tmp_path, "bad.csv", "nothing"), "Anvil Company", "--to", "acs", "--format", "json"
    )
    bad, good = json.loads(result.stdout)
    assert (result.exit_code, bad["pv"], bad["diagnostics"][0]["code"], good["name"]) == (
        1,
        None,
        "not-a-roster",
        "Anvil Company",
    )


def test_an_illegal_design_is_named_and_left_out_unless_allowed(tmp_path, run):
    put(tmp_path, "heavy.yaml", design(walk=7))
    path = roster_file(tmp_path, units=[ATLAS, "heavy.yaml"])
    assert run("convert", path, "--to", "acs").exit_code == 1
    element, illegal = converted(run, path, "acs")
    assert (element["members"], illegal["name"], illegal["legal"]) == ([ATLAS], "Tester T-1", False)
    assert run("convert", path, "--to", "acs", "--allow-illegal").exit_code == 0
    (element,) = converted(run, path, "acs", "--allow-illegal")
    assert (element["legal"], "Tester T-1 is an illegal design" in element["notes"]) == (False, True)
