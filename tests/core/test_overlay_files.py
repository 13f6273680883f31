"""A user's tables in the forms in which they are saved: whatever is not used is named."""

import json
from pathlib import Path

import openpyxl
import pytest

import mechforge
from mechforge.core.diagnostic import InputError
from mechforge.rulesets.ruleset import load_ruleset


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine").mkdir()
    return Path("mine")


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def heat_of_a_ppc(folder):
    """The overlaid heat, and the messages that reading it gave."""
    ruleset = load_ruleset(folder)
    heat = ruleset.table("equipment").rows["is-ppc"]["heat"]
    return heat, [found.message for found in ruleset.findings]


def test_a_workbook_is_an_overlay(mine):
    save_workbook(mine / "Equipment.xlsx", Ours=[["House rules"], ["ID", "Heat"], ["is-ppc", 8]])
    assert heat_of_a_ppc(mine) == ("8", [])


def test_an_edited_workbook_is_read_again(mine):
    for heat in (8, 12):
        save_workbook(mine / "equipment.xlsx", Ours=[["id", "heat"], ["is-ppc", heat]])
        assert heat_of_a_ppc(mine) == (str(heat), [])


def test_a_further_sheet_is_named(mine):
    save_workbook(mine / "equipment.xlsx", Ours=[["id", "heat"], ["is-ppc", 8]], Old=[["id"], ["is-ppc"]])
    assert heat_of_a_ppc(mine) == ("8", ["the sheet `Ours` is read, and not `Old`"])


def test_a_formula_with_no_saved_value_is_refused(mine):
    save_workbook(mine / "equipment.xlsx", Ours=[["id", "heat"], ["is-ppc", "=4*2"]])
    with pytest.raises(InputError, match=r"equipment.xlsx:2: .* the formula `=4\*2` has no saved value"):
        heat_of_a_ppc(mine)


@pytest.mark.parametrize(
    ("other", "said"),
    [
        ("equipment.tsv", "`equipment.csv` is read in its place"),
        ("armors.ods", ".ods workbooks are not read"),
        ("budget.xlsx", "there is no table called `budget`"),
    ],
)
def test_a_file_that_is_not_read_is_named(mine, other, said):
    (mine / "equipment.csv").write_text("id,heat\nis-ppc,8\n")
    (mine / other).write_text("id\theat\nis-ppc\t3\n")
    assert heat_of_a_ppc(mine) == ("8", [said])


def test_rows_with_one_key_may_fill_different_columns(mine):
    (mine / "equipment.csv").write_text("id,heat,tons\nis-ppc,8,\nis-ppc,,6\nis-ppc,8,\n")
    assert heat_of_a_ppc(mine) == ("8", [])


def test_a_cell_given_twice_is_named_once_by_the_command_and_by_python(mine, run):
    (mine / "equipment.csv").write_text("id,heat\nis-ppc,8\nIS-PPC,9\n")
    said = "`heat` of `IS-PPC` is given twice: `9` here is used, and not `8` on line 2"
    result = run("validate", "Griffin GRF-1N", "Zeus ZEU-6S", "--tables", mine, "--format", "json")
    assert (len(json.loads(result.stdout)), result.stderr.count(said)) == (2, 1)
    with pytest.warns(UserWarning, match=said) as caught:
        mechforge.validate("Griffin GRF-1N", tables=mine)
    assert [warning.filename for warning in caught] == [__file__]


def test_in_python_a_faulty_overlay_spoils_only_the_results_that_need_it(mine):
    (mine / "acs_play.csv").write_text("rule,vaule\n")
    with pytest.warns(UserWarning, match="no column `vaule`"):
        [verdict] = mechforge.validate("Griffin GRF-1N", tables=mine)
    assert verdict["valid"]


def test_keys_that_differ_only_in_case_are_not_repeats(tmp_path):
    (tmp_path / "specials.csv").write_text(
        f"{load_ruleset().table('specials').columns[0]},name\nECM,One\necm,Two\n"
    )
    ruleset = load_ruleset(tmp_path)
    assert [ruleset.table("specials")[key]["name"] for key in ("ECM", "ecm")] == ["One", "Two"]
    assert ruleset.findings == []
