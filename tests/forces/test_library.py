import json
import zipfile
from pathlib import Path

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.library import home, saved
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from tests.forces.rosters import ATLAS, GRIFFIN, TIMBER_WOLF, codes, design, put, ssw_mech


def library(*paths):
    return Library(Settings(libraries=paths))


def refusal(name, *paths):
    with pytest.raises(InputError) as caught:
        library(*paths).load(name)
    return caught.value.diagnostics[0]


def notes(checked):
    return [code for code in codes(checked.diagnostics) if code != "spare-tonnage"]


def found(run, *words):
    return [row["name"] for row in json.loads(run("library", "search", *words, "--format", "json").stdout)]


def test_a_library_is_added_once_and_removed(tmp_path, run):
    put(tmp_path, "deep/er/any name.yaml", design())
    put(tmp_path, "omni.ssw", ssw_mech(("Prime", "Medium Laser"), ("A", "Small Laser")))
    put(tmp_path, "broken.mtf", "nonsense")
    assert "3 designs; 1 file that gave no design" in run("library", "add", tmp_path).stdout
    assert [run("validate", name).exit_code for name in ("Tester T-1", "Skitter SK-1 A", ATLAS)] == [0, 0, 0]
    assert json.loads(run("library", "list", "--format", "json").stdout)[0]["designs"] == 3
    assert run("library", "remove", tmp_path).exit_code == 0
    assert (run("validate", "Tester T-1").exit_code, run("library", "remove", tmp_path).exit_code) == (1, 1)


def test_a_folder_with_no_designs_is_not_added(tmp_path, run):
    assert run("library", "add", tmp_path).exit_code == 1
    assert len(library().paths) == 2


def test_an_archive_is_read_in_place_with_its_renames(tmp_path):
    with zipfile.ZipFile(tmp_path / "units.zip", "w") as archive:
        archive.writestr("meks/3025/a.yaml", design())
        archive.writestr("name_changes.txt", "Old One|Tester T-1\n")
    for path in (tmp_path / "units.zip", tmp_path):
        assert library(path).load("Old One").source.endswith("units.zip/meks/3025/a.yaml")


@pytest.mark.parametrize(
    "name",
    [
        "Timber Wolf Prime",
        "Mad Cat Prime",
        "Timber Wolf (Mad Cat) Prime",
        "timberwolf prime",
        "MAD-CAT  Prime",
    ],
)
def test_either_clan_name_resolves_and_is_reported(name):
    checked = library().load(name)
    assert (checked.name, notes(checked)) == (TIMBER_WOLF, ["inexact-name"])


def test_an_exact_name_is_not_remarked_on():
    assert notes(library().load(TIMBER_WOLF)) == []


def test_both_clan_names_find_a_design_that_has_only_one(tmp_path):
    put(tmp_path, "a.yaml", design("Hawk", "A", tech="clan"))
    assert library(tmp_path).load("Kite (Hawk) A").name == "Hawk A"
    assert refusal("Atlas (Custom) AS7-D").code == "unknown-design"


def test_renames_are_followed_along_chains_and_out_of_loops(tmp_path):
    put(tmp_path, "meks/a.yaml", design(model="T 1"))
    put(
        tmp_path,
        "name_changes.txt",
        "# old|new\nOldest | Older\nOlder|Tester T-1\nA|B\nB|A\nTwo|Tester T 1\nTwo|Atlas AS7-D\n",
    )
    checked = library(tmp_path / "meks").load("Oldest")
    assert (checked.name, notes(checked)) == ("Tester T 1", ["inexact-name"])
    assert [refusal(name, tmp_path).code for name in ("A", "Two")] == ["unknown-design", "ambiguous-design"]


@pytest.mark.parametrize(
    ("name", "meant"), [("Grifin GRF-1N", GRIFFIN), ("Griffin GRF-1S", GRIFFIN), ("Atlas", ATLAS)]
)
def test_an_unknown_name_gets_suggestions_and_is_never_swapped(name, meant):
    error = refusal(name)
    assert (error.code, f"`{meant}`" in error.help) == ("unknown-design", True)


def test_a_space_between_chassis_and_model_matters(tmp_path):
    put(tmp_path, "a.yaml", design("Marauder IIC", ""))
    assert refusal("Marauder II C", tmp_path).code == "unknown-design"


def test_a_changed_added_or_deleted_file_is_noticed(tmp_path):
    path = put(tmp_path, "a.yaml", design(model="T-1"))
    assert library(tmp_path).load("Tester T-1").valid
    put(tmp_path, "a.yaml", design(model="T-22"))
    put(tmp_path, "new/b.yaml", design(model="T-3"))
    assert [entry.model for entry in library(tmp_path).shelves[0].entries] == ["T-22", "T-3"]
    path.unlink()
    assert refusal("Tester T-22", tmp_path).code == "unknown-design"


def test_files_that_have_not_changed_are_not_read_again(tmp_path, monkeypatch):
    put(tmp_path, "a.yaml", design())
    assert library(tmp_path).entries
    monkeypatch.delattr("mechforge.library.shelf.load_designs")
    assert library(tmp_path).shelves[0].entries[0].name == "Tester T-1"


def test_a_damaged_or_unwritable_cache_does_no_harm(home, monkeypatch):
    for cache in (home / "cache").iterdir():
        cache.write_text('{"format": [')
    assert library().load(ATLAS).valid
    monkeypatch.setenv("MECHFORGE_HOME", str(put(home, "a file", "")))
    assert library().load(ATLAS).valid


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"format": 1, "libraries": 3}', '{"format": 2, "libraries": []}']
)
def test_damaged_settings_are_reported(home, text):
    put(home, "settings.json", text)
    assert refusal(ATLAS).code == "bad-settings"


def test_a_players_library_comes_first_and_twins_are_reported(tmp_path):
    put(tmp_path, "a.yaml", design("Atlas", "AS7-D", walk=9))
    put(tmp_path, "b.yaml", design("Atlas", "AS7-D"))
    checked = library(tmp_path).load(ATLAS)
    assert (checked.mech.tons, checked.valid, notes(checked)) == (50, True, ["repeated-name"])


def test_designs_based_on_others_are_found_and_a_cycle_is_not(tmp_path):
    for name, base in {"A": "Refit B", "B": ATLAS, "X": "Refit Y", "Y": "Refit X"}.items():
        put(tmp_path, f"{name}.yaml", f"based_on: {base}\nchassis: Refit\nmodel: {name}\n")
    put(tmp_path, "same.yaml", f"based_on: {GRIFFIN}\nchassis: Griffin\nmodel: GRF-1N\nrole: Scout\n")
    assert library(tmp_path).load("Refit A").mech.tons == 100
    assert library(tmp_path).load(GRIFFIN).mech.identity.role == "Scout"
    assert refusal("Refit X", tmp_path).code == "unknown-design"


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["timber", "prime"], [TIMBER_WOLF]),
        (["--tons", "90-"], [ATLAS, "Atlas AS7-S4"]),
        (["--tons", "100", "--year", "3025"], [ATLAS]),
        (["atlas", "--year", "3100-3150"], ["Atlas AS7-S4"]),
        (["--kind", "mech", "--tech", "clan", "--tons", "-20"], ["Dasher (Fire Moth) G"]),
        (["--role", "Missile Boat", "--tech", "clan", "--kind", "mech"], ["Mad Cat (Timber Wolf) T"]),
        (["--bv", "1,897"], [ATLAS]),
        (["--pv", "52..54", "--sort", "pv"], [ATLAS, TIMBER_WOLF]),
        (["nothing like it"], []),
    ],
)
def test_search(run, words, names):
    assert found(run, *words) == names


@pytest.mark.parametrize("words", [["--tons", "heavy"], ["--pv", "9-1"], ["--role", "cook"]])
def test_a_bad_filter_is_a_usage_error(run, words):
    assert run("library", "search", *words).exit_code == 2


def test_two_libraries_added_at_once_both_last(tmp_path, monkeypatch):
    """The second is added while the first is being indexed."""
    first, second = tmp_path / "first", tmp_path / "second"
    for folder in (first, second):
        folder.mkdir()
        (folder / "wasp.yaml").write_text(f"based_on: Wasp WSP-1A\nmodel: {folder.name}\n")
    read_shelf = saved.read_shelf

    def read_with_company(path, *more):
        if path == first.resolve():
            saved.add_library(second)
        return read_shelf(path, *more)

    monkeypatch.setattr(saved, "read_shelf", read_with_company)
    saved.add_library(first)
    assert saved.saved_libraries() == [first.resolve(), second.resolve()]


def test_the_saved_libraries_are_changed_by_one_process_at_a_time(monkeypatch):
    monkeypatch.setattr(home, "LOCK_SECONDS", 0)
    with home.changing_libraries(), pytest.raises(InputError, match="another MechForge"):
        saved.remove_library(Path("anything"))
