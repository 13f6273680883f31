"""Reading and checking a platoon's files, writing them again, and fielding platoons in rosters."""

import json
import random
from pathlib import Path

import pytest

import mechforge
from mechforge.core.working import Working
from mechforge.kinds.infantry.kind import KIND
from mechforge.library.export import export
from mechforge.library.settings import Settings
from tests.designs.builder import RULESET
from tests.kinds.infantry.builder import MACHINE_GUNS, TWO_AC_10S, blk, checked, read
from tests.sheets.laying_out import force

EVERYTHING = MACHINE_GUNS | TWO_AC_10S | {"specialization": 10, "augmentation": "dermal_armor", "antimek": 5}
MUL = """<unit><entity chassis="Test Platoon (FWLM)" model="(Rifle 3035+)" type="Motorized">
<pilot name="Reyes" gunnery="3" piloting="6"/>
<location index="0"> Troopers <armor points="19" type="Internal"/></location>
<location index="1"> Field Guns <slot index="2" type="IS Ammo AC/10" shots="10"/>
<slot index="4" type="IS Ammo AC/10" shots="3"/></location></entity></unit>"""


@pytest.mark.parametrize(
    ("changes", "code", "severity", "line"),
    [
        ({"squad_size": 11, "squadn": 1}, "unit-limit", "error", "11"),
        ({"squad_size": 2, "squadn": 6}, "unit-limit", "error", "6"),
        ({"squad_size": 8}, "unit-limit", "error", "4"),
        ({"squad_size": 0}, "unit-limit", "error", "0"),
        ({"squadn": "1e99"}, "bad-number", "error", "1e99"),
        ({"motion_type": "Skates"}, "unknown-component", "error", "Skates"),
        ({"motion_type": "Beast:Hors"}, "unknown-component", "error", "Beast:Hors"),
        ({"Primary": "Peashooter"}, "unit-unknown-item", "error", "Peashooter"),
        ({"Primary": "Medium Laser"}, "unit-cannot-mount", "error", "Medium Laser"),
        ({"Primary": "Machine Gun (Portable)"}, "unit-cannot-mount", "error", "Machine Gun (Portable)"),
        (MACHINE_GUNS | {"secondn": 8}, "unit-limit", "error", "8"),
        (MACHINE_GUNS | {"secondn": 3}, "unusual-platoon", "warning", "3"),
        ({"secondn": 2}, "unusual-platoon", "warning", "2"),
        ({"Secondary": "Laser Rifle"}, "unusual-platoon", "warning", "Laser Rifle"),
        ({"gear": "Tinfoil"}, "unit-unknown-item", "error", "Tinfoil"),
        ({"gear": ["GenericKit", "ClanKit"]}, "unit-cannot-mount", "error", "ClanKit"),
        ({"gear": "Heat Sink"}, "unit-cannot-mount", "error", "Heat Sink"),
        ({"gear": None, "armordivisor": 0}, "bad-number", "error", "0"),
        ({"gear": None, "armordivisor": 11}, "unit-limit", "error", "11"),
        ({"guns": "Hatchet"}, "unit-cannot-mount", "error", "Hatchet"),
        ({"guns": "Autocannon/5"}, "unit-no-ammunition", "warning", "Autocannon/5"),
        ({"guns": ["IS Ammo AC/20", *["Autocannon/20"] * 3]}, "unusual-platoon", "warning", "IS Ammo AC/20"),
        ({"specialization": 8192}, "bad-number", "error", "8192"),
        ({"augmentation": "cyber_imp_audio"}, "not-modelled", "note", "cyber_imp_audio"),
        ({"Primary": "Rifle (Vintage Assault)"}, "fitted-weapon-value", "note", "Rifle (Vintage Assault)"),
    ],
)
def test_a_fault_is_named_once_at_its_line(changes, code, severity, line):
    (found,) = checked(**changes).diagnostics
    assert (found.code, found.severity) == (code, severity)
    assert blk(**changes).splitlines()[found.line - 1] == line
    assert found.help or severity == "note"


@pytest.mark.parametrize("size", [{"squad_size": 10, "squadn": 3}, {"squad_size": 6, "squadn": 5}])
def test_the_largest_platoons_are_legal(size):
    assert checked(**size).diagnostics == ()


def test_a_file_cut_short_before_its_weapon_is_refused_with_a_line():
    text = blk()
    for end in range(1, text.index("</Primary>"), 7):
        result = read(text[:end])
        assert (result.valid, bool(result.diagnostics[0].line)) == (False, True)


def test_a_mutated_file_gives_figures_or_an_error():
    dice = random.Random(1)
    lines = blk(**EVERYTHING).splitlines()
    words = [*lines, "0", "9999", "-1", "0.5", "Beast:Orca", "Beast:Custom:", "Hatchet", "ISMASC", "<"]
    for _ in range(300):
        mutated = list(lines)
        for _ in range(dice.randint(1, 3)):
            mutated[dice.randrange(len(mutated))] = dice.choice(words)
        result = read("\n".join(mutated))
        if result.design is None:
            assert result.diagnostics[0].line
            continue
        assert KIND.battle_value(result.design, Working()) >= 0
        assert KIND.card(result.design, RULESET, Working()).pv >= 1
        assert KIND.element(result.design, RULESET, Working()).points >= 0.5


@pytest.mark.parametrize(
    "changes",
    [EVERYTHING, {"gear": None, "armordivisor": "2.0", "sneakcamo": [], "motion_type": "Beast:Camel"}],
)
def test_yaml_and_blk_say_the_same(changes):
    results = [checked(**changes)]
    for form in ("yaml", "blk"):
        results.append(read(export(results[-1], Settings(), form=form).text, f"copy.{form}"))
    figures = {
        (KIND.battle_value(each.design, Working()), KIND.card(each.design, RULESET, Working()))
        for each in results
    }
    assert len(figures) == 1


def test_a_platoon_in_our_words_is_written_in_megameks():
    text = (
        "kind: infantry\nchassis: Sappers\nmotion: foot\nsquads: 2\nsquad_size: 7\nprimary: auto-rifle\n"
        "equipment: [Anti-'Mech Gear]\nspecializations: [mine engineers, demolition engineers]\n"
    )
    written = export(read(text, "sappers.yaml"), Settings(), form="blk").text.splitlines()
    assert {"Leg", "InfantryAssaultRifle", "AntiMekGear", "10"} <= set(written)


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("library").mkdir()
    Path("library/a.blk").write_text(blk(**TWO_AC_10S))
    monkeypatch.setenv("MECHFORGE_LIBRARY", str(tmp_path / "library"))


def test_a_name_with_brackets_works_in_yaml_and_spreadsheet_rosters(library):
    Path("a.yaml").write_text("units:\n  - {design: Test Platoon (FWLM) (Rifle 3035+), count: 2}\n")
    Path("a.csv").write_text("Unit,Gunnery\nTest Platoon (FWLM) (Rifle 3035+),3\n")
    assert [row["bv"] for row in mechforge.show("a.yaml")] == [234, 234]
    assert [row["bv"] for row in mechforge.show("a.csv")] == [281]  # 234 x 1.2


@pytest.mark.parametrize("forms", [["yaml"], ["csv"], ["mul"], ["yaml", "mul"]])
def test_losses_and_shots_survive_every_roster_format(run, library, tmp_path, forms):
    name = "first.mul"
    Path(name).write_text(MUL)
    for form in forms:
        assert run("convert", name, "--to", form, "-o", f"next.{form}").exit_code == 0
        name = f"next.{form}"
    roster = force(name, libraries=(tmp_path / "library",))
    (unit,) = roster.units
    assert (unit.pilot.name, unit.pilot.gunnery, unit.pilot.piloting, roster.diagnostics) == (
        "Reyes",
        3,
        6,
        (),
    )
    assert unit.damage.marked == {"troopers": 9, "AC/10 Ammo #2": 7}


def test_the_catalogue_gives_a_hand_weapons_damage_and_range(run):
    (row,) = json.loads(run("equipment", "auto-rifle", "--format", "json").stdout)
    assert (row["damage"], row["ranges"]) == ("0.52", "-/1/2/3")
