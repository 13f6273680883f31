"""The designer's commands, as a player runs them."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.designs.foreign_files import MTF, SSW, YAML

BROKEN = YAML.replace("  left_arm: 15\n  right_arm: 15", "  left_arm: 21\n  right_arm: 9")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.yaml").write_text(YAML)
    Path("broken.yaml").write_text(BROKEN)


def as_json(result):
    return json.loads(result.stdout)


def test_a_fault_is_shown_with_its_line_and_the_way_out(run):
    result = run("validate", "broken.yaml")
    assert result.exit_code == 1
    assert result.stdout.startswith(
        "error[armor-over-maximum]: left arm has 21 armor points; the most it can carry is 20\n"
        "  --> broken.yaml:13:13\n"
        "   |\n"
        "13 |   left_arm: 21\n"
        "   |             ^^\n"
        "help: remove 1, or move them to another location\n"
    )


def test_exit_statuses(run):
    calls = (
        ["good.yaml"],
        ["broken.yaml"],
        ["gone.yaml"],
        ["Nobody N-1"],
        ["good.yaml", "--rules", "house"],
        [],
    )
    assert [run("validate", *words).exit_code for words in calls] == [0, 1, 1, 1, 2, 2]


def test_one_bad_file_never_stops_a_batch_and_illegal_designs_have_values(run):
    rows = as_json(run("validate", "gone.mtf", "broken.yaml", "Hunchback HBK-4G", "--format", "json"))
    assert [(row["valid"], row["tons"]) for row in rows] == [(False, None), (False, 60), (True, 50)]
    assert (rows[0]["bv2"], rows[1]["bv2"] > 0, rows[2]["bv2"], rows[2]["cost"]) == (
        None,
        True,
        1041,
        3_467_875,
    )
    assert rows[1]["diagnostics"][0].keys() >= {"code", "severity", "message", "line"}


def test_rules_and_year_name_each_item(run):
    said = run("validate", "Atlas AS7-S4", "--rules", "introductory").stdout
    assert "Stealth armor belongs to the standard rules" in said
    assert "CASE II dates from 3064" in run("validate", "Atlas AS7-S4", "--year", 3050).stdout


def test_folders_and_archives_are_read_in_place_and_other_files_are_counted(run):
    Path("units").mkdir()
    Path("units/a.ssw").write_text(SSW)
    Path("units/lance.yaml").write_text("units: [Locust LCT-1V]")
    with zipfile.ZipFile("units/b.zip", "w") as archive:
        archive.writestr("meks/deep/B.MTF", MTF)
        archive.writestr("tanks/c.png", "")
    result = run("validate", "units", "--format", "csv")
    sources = [Path(row["source"]).as_posix() for row in csv.DictReader(io.StringIO(result.stdout))]
    assert (result.exit_code, sources) == (0, ["units/a.ssw", "units/b.zip/meks/deep/B.MTF"])
    assert "1 .png" in result.stderr
    assert "a roster, a scenario or a map" in result.stderr


def test_results_do_not_depend_on_the_number_of_jobs(run):
    with zipfile.ZipFile("many.zip", "w") as archive:
        for number in range(450):
            archive.writestr(f"{number:03}.mtf", MTF.replace("ANV-1", str(number)))
    one, two = (
        run("convert", "many.zip", "--to", "alpha-strike", "--format", "json", "-j", n) for n in (1, 2)
    )
    assert one.stdout == two.stdout
    assert [row["name"] for row in as_json(two)] == [f"Anvilback {number}" for number in range(450)]


def test_convert_passes_over_an_illegal_design_unless_allowed(run):
    refused = run("convert", "broken.yaml", "--to", "battleforce2", "--format", "json")
    assert (refused.exit_code, as_json(refused)[0]["mp"], "passed over" in refused.stderr) == (1, None, True)
    allowed = run("convert", "broken.yaml", "--to", "alpha-strike", "--allow-illegal")
    assert (allowed.exit_code, "Anvilback ANV-1 (ILLEGAL)" in allowed.stdout) == (0, True)


def test_explain_shows_each_weapon(run):
    assert (
        "under ten turns of ammunition"
        in run("convert", "Mad Cat Prime", "--to", "alpha-strike", "--explain").stdout
    )
    [row] = as_json(
        run("convert", "Flashman FLS-7K", "--to", "battleforce2", "--explain", "--format", "json")
    )
    assert {
        "section": "Heat and damage",
        "label": "Heat",
        "how": "31 weapons + 2 movement - 4",
        "value": "29",
    } in row["working"]


def test_no_design_is_overwritten_without_force(run):
    assert run("convert", "good.yaml", "--to", "mtf", "-o", "out").exit_code == 0
    written = Path("out/Anvilback ANV-1.mtf")
    written.write_text("mine")
    assert (run("convert", "good.yaml", "--to", "mtf", "-o", "out").exit_code, written.read_text()) == (
        1,
        "mine",
    )
    assert run("convert", "good.yaml", "--to", "mtf", "-o", "out", "--force").exit_code == 0
    assert run("validate", written).exit_code == 0


def test_a_1985_design_is_written_as_a_legal_mtf_file_with_a_warning(run):
    assert "not-in-mtf" in run("convert", "Merlin", "--to", "mtf", "-o", "out").stderr
    assert run("validate", "out").exit_code == 0


def test_new_writes_a_legal_commented_design(run):
    assert run("new", "Gravedigger GRV-1").exit_code == 0
    [row] = as_json(run("validate", "Gravedigger GRV-1.yaml", "--rules", "1985", "--format", "json"))
    assert (row["name"], row["diagnostics"], row["spare_tons"]) == ("Gravedigger GRV-1", [], 0)
    assert "# Write `max`" in Path("Gravedigger GRV-1.yaml").read_text()
    assert run("new", "Gravedigger GRV-1").exit_code == 1


def test_new_from_a_design_copies_it(run):
    run("new", "Tabby", "--from", "Mad Cat Prime", "-o", "mine")
    [row] = as_json(run("validate", "mine", "--format", "json"))
    assert (row["name"], row["bv2"]) == ("Tabby", 2737)


def test_show_gives_weights_heat_values_and_three_conversions(run):
    [row] = as_json(run("show", "Zeus ZEU-6S", "--explain", "--format", "json"))
    assert (row["weights"]["engine"], row["heat"]["dissipation"], row["bv1"], row["bv2"]) == (
        22.5,
        17,
        1148,
        1348,
    )
    assert (
        row["alpha_strike"]["pv"],
        row["battleforce2"]["points"],
        row["planetary_assault"]["counter"],
    ) == (35, 11, "MA")
    assert row["working"]["cost"][-1]["value"] == "7,617,900"


def test_show_sets_two_designs_side_by_side(run):
    lines = [
        " ".join(line.split()) for line in run("show", "Wasp WSP-1A", "Stinger STG-3R").stdout.splitlines()
    ]
    assert lines[0] == "Wasp WSP-1A Stinger STG-3R"
    assert {"* Battle Value 2 384 359", "Walk/run/jump 6/9/6 6/9/6"} <= set(lines)


def test_watch_checks_again_when_the_file_is_saved():
    command = [sys.executable, "-m", "mechforge", "validate", "--watch", "good.yaml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:
        try:
            first = "".join(iter(watcher.stdout.readline, "Watching for changes. Ctrl-C stops.\n"))
            Path("draft").write_text(BROKEN)
            Path("draft").replace("good.yaml")
            second = watcher.stdout.readline()
        finally:
            watcher.kill()
    assert (" legal " in first, second.startswith("error[armor-over-maximum]")) == (True, True)


def test_the_catalogue_is_searched_by_words(run):
    rows = as_json(run("equipment", "clan", "er", "ppc", "--format", "json"))
    assert {"name": "ER PPC", "tons": "6", "damage": "15"}.items() <= rows[0].items()


def test_an_overlay_changes_results_and_says_so(run):
    Path("mine").mkdir()
    Path("mine/alpha_strike_weapons.csv").write_text("ID;Damage\r\nis-medium-laser;5/5/5\r\n")
    [row] = as_json(
        run("convert", "Locust LCT-1V", "--to", "alpha-strike", "--tables", "mine", "--format", "json")
    )
    assert (row["long"], row["notes"]) == ("5", ["uses your own values from alpha_strike_weapons.csv"])


@pytest.mark.parametrize("cost", ["3000000", '"3,000,000"', "3.000.000", "3\u00a0000\u00a0000"])
def test_an_overlay_may_be_saved_as_a_spreadsheet_shows_it(run, cost):
    Path("mine").mkdir()
    Path("mine/equipment.csv").write_text(f"Our rules,,\nID,Cost,Remarks\nIS-PPC,{cost},dear\n", "utf-8")
    plain, dear = (
        as_json(run("validate", "Griffin GRF-1N", "--format", "json", *more))[0]["cost"]
        for more in ([], ["--tables", "mine"])
    )
    # A PPC is 200,000, and a 55-ton 'Mech costs 1.55 times its parts.
    assert dear - plain == 2_800_000 * 155 // 100


def test_an_unedited_copy_of_every_table_changes_nothing(run):
    run("tables", "-o", "copies")
    plain, overlaid = (run("show", "Zeus ZEU-6S", *more).stdout for more in ([], ["--tables", "copies"]))
    assert plain == overlaid


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("equipmnet.csv", "id,tons\n", "did you mean `equipment`?"),
        ("equipment.csv", "id,tonns\n", "did you mean `tons`?"),
        ("equipment.csv", "id,heat\nis-ppc,hot\n", "equipment.csv:2"),
        ("equipment.csv", "id,heat\nis-pcc,8\n", "did you mean `is-ppc`?"),
        ("equipment.csv", "id;tons\nis-ppc;7.500\n", "no mark between thousands"),
        ("armors.csv", "id,points_per_ton\nstandard,0\n", "above 0"),
    ],
)
def test_a_bad_overlay_names_its_mistake(run, name, text, words):
    Path("mine").mkdir()
    Path("mine", name).write_text(text)
    result = run("validate", "good.yaml", "--tables", "mine")
    assert (result.exit_code, words in result.output) == (1, True)
