"""What holds for every registered kind, and how the commands treat a unit that is no 'Mech."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import mechforge
from mechforge.core.files import bundled
from mechforge.formats.sources import Source
from mechforge.kinds.registry import KINDS, kind_named, megamek_form
from mechforge.library.export import export
from mechforge.library.loading import load_designs
from mechforge.library.settings import Settings
from tests.designs.builder import checked as checked_mech
from tests.kinds.protomech.builder import blk, read
from tests.sheets.laying_out import force, roster_file

BUNDLED = sorted((bundled("designs") / "units").rglob("*.yaml"))
MUL = """<unit><entity chassis="Centaur" model="2" type="Biped">
<pilot name="Ruslan" gunnery="3" piloting="4"/>
<location index="0"><slot index="N/A" type="Clan Ammo SRM-2" shots="4"/></location>
<location index="2"><armor points="Destroyed"/><armor points="3" type="Internal"/>
<slot index="1" type="System" isHit="true"/></location></entity></unit>"""
MARKED = {"SRM 2 Ammo": 6, "torso armor": 7, "torso structure": 2, "torso criticals": 1}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_json(run, *words):
    return json.loads(run(*words, "--format", "json").stdout)


@pytest.mark.parametrize("name", KINDS)
def test_a_record_has_the_name_that_it_is_registered_under(name):
    kind = kind_named(name)
    assert (kind.name, bool(kind.read)) == (name, bool(KINDS[name].blk_types))


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_bundled_unit_is_legal_and_keeps_its_value_in_megameks_format(path):
    for result in load_designs(Source(str(path)), Settings()):
        assert (result.valid, result.design.kind) == (True, path.parent.name)
        form = megamek_form(result.design)
        Path(f"copy.{form}").write_text(export(result, Settings(), form=form).text, encoding="utf-8")
        (copy,) = mechforge.validate(f"copy.{form}")
        assert [copy["bv2"]] == [each["bv2"] for each in mechforge.validate(result.name)]


def test_checking_a_mech_loads_no_other_kind():
    program = (
        "import sys, mechforge; mechforge.validate(sys.argv[1]);"
        "print(sorted({name.split('.')[2] for name in sys.modules if name.startswith('mechforge.kinds.')}))"
    )
    atlas = bundled("designs") / "mechs" / "Atlas AS7-D.yaml"
    done = subprocess.run([sys.executable, "-c", program, atlas], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "['mech', 'record', 'registry']"


def test_a_verdict_names_the_kind_and_what_was_not_checked():
    atlas, centaur = mechforge.validate("Atlas AS7-D", "Centaur 2")
    assert (atlas["kind"], atlas["notes"]) == ("mech", [])
    assert (centaur["kind"], centaur["bv2"], centaur["cost"], centaur["spare_tons"]) == (
        "protomech",
        154,
        None,
        None,
    )
    assert "weight and slots were not checked" in centaur["notes"][0]


def test_a_refused_unit_does_not_stop_a_batch(run):
    with zipfile.ZipFile("units.zip", "w") as archive:
        archive.writestr("a.blk", blk(UnitType="SupportTank"))
        archive.writestr("b.BLK", blk())
    assert [(row["valid"], row["bv2"]) for row in as_json(run, "validate", "units.zip")] == [
        (False, None),
        (True, 154),
    ]


@pytest.fixture
def library(tmp_path):
    folder = tmp_path / "library"
    folder.mkdir()
    names = [
        ("Scout Armor", "[Laser](Sqd4)"),
        ("Scout Armor", "[Laser](Sqd5)"),
        ("Foot (FWLM)", "(Rifle)"),
        ("Heavy Tank", []),
    ]
    for number, (name, model) in enumerate(names):
        (folder / f"{number}.blk").write_text(blk(Name=name, Model=model))
    return folder


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Scout Armor [Laser](Sqd4)", "Scout Armor [Laser](Sqd4)"),
        ("scout armor [Laser] (Sqd5)", "Scout Armor [Laser](Sqd5)"),
        ("Scout Armor Laser Sqd 4", "Scout Armor [Laser](Sqd4)"),
        ("Heavy Tank (Standard)", "Heavy Tank"),
        ("Scout Armor [Laser]", None),
        ("Foot (Rifle)", None),
    ],
)
def test_names_with_brackets(run, library, typed, found):
    (row,) = as_json(run, "validate", typed, "--library", library)
    assert (row["name"] if row["valid"] else None) == found


def test_search_by_kind(run, library):
    def names(*words):
        return [row["name"] for row in as_json(run, "library", "search", *words, "--library", library)]

    assert names("foot", "fwlm", "rifle", "--kind", "protomech") == ["Foot (FWLM) (Rifle)"]
    assert names("fwlm", "--kind", "mech") == []


def test_a_mech_cannot_mount_another_kinds_gear_but_the_catalogue_lists_it(run):
    assert [checked_mech(tech="clan", LT=[name]).valid for name in ("ER Micro Laser", "Fusillade")] == [
        True,
        False,
    ]
    assert [(row["name"], row["mounts_on"]) for row in as_json(run, "equipment", "fusillade")] == [
        ("Fusillade", "protomech")
    ]


def test_a_kinds_table_can_be_overlaid(tmp_path):
    Path("tables").mkdir()
    Path("tables/protomech_equipment.csv").write_text("id,bv\nclan-fusillade,21\n")
    Path("a.blk").write_text(blk(torso=["Fusillade"], body=[]))
    (verdict,) = mechforge.validate("a.blk", tables=tmp_path / "tables")
    # 98.7 + (15 + 21) x 1.5
    assert (verdict["bv2"], verdict["notes"][0]) == (153, "uses your own values from protomech_equipment.csv")


def test_a_mech_cannot_be_based_on_another_kind():
    Path("a.yaml").write_text("chassis: A\nbased_on: Centaur 2\n")
    assert [found["code"] for found in mechforge.validate("a.yaml")[0]["diagnostics"]] == ["bad-base"]


@pytest.mark.parametrize(("name", "form"), [("Centaur 2", "mtf"), ("Atlas AS7-D", "blk")])
def test_a_format_that_a_kind_lacks_gets_a_message(run, name, form):
    result = run("convert", name, "--to", form)
    assert (result.exit_code, "no-such-form" in result.stderr) == (1, True)


def test_show_explains_and_sets_kinds_side_by_side(run):
    shown = run("show", "Centaur 2", "Atlas AS7-D", "--explain").stdout
    assert [
        words for words in ("5-ton biped ProtoMech", "SRM 2 Ammo (10)", "98.7", "1,897") if words not in shown
    ] == []


def test_a_protomechs_piloting_skill_does_not_change_its_value(tmp_path):
    units = [{"design": "Centaur 2", "gunnery": 3, "piloting": piloting} for piloting in (2, 5)]
    # 154 x 1.2 for skills of 3/5.
    assert [row["bv"] for row in mechforge.show(roster_file(tmp_path, units))] == [185, 185]


@pytest.mark.parametrize("forms", [["yaml"], ["csv"], ["mul"], ["yaml", "mul"]])
def test_a_crew_and_its_damage_survive_every_roster_format(run, forms):
    name = "first.mul"
    Path(name).write_text(MUL)
    for form in forms:
        assert run("convert", name, "--to", form, "-o", f"next.{form}").exit_code == 0
        name = f"next.{form}"
    roster = force(name)
    (unit,) = roster.units
    assert (unit.pilot.name, unit.pilot.gunnery, unit.damage.marked, roster.diagnostics) == (
        "Ruslan",
        3,
        MARKED,
        (),
    )


@pytest.mark.parametrize("path", {path.parent: path for path in BUNDLED}.values(), ids=lambda path: path.stem)
def test_a_copy_of_each_kind_is_embedded_in_a_mul_with_all_its_damage(run, tmp_path, path):
    Path("mine.yaml").write_bytes(path.read_bytes())
    design = load_designs(Source(str(path)), Settings())[0].design
    marked = {track.name: 1 for track in design.tracks if track.boxes}
    entry = {"design": "mine.yaml", "model": design.identity.model, "damage": {"marked": marked}}
    run("convert", roster_file(tmp_path, [entry]), "--to", "mul", "-o", "a.mul")
    Path("mine.yaml").unlink()
    (unit,) = force("a.mul").units
    assert ("embedded" in unit.entry, unit.design.name, unit.damage.marked) == (True, design.name, marked)


def test_a_custom_unit_travels_inside_a_mul(run, tmp_path):
    Path("mine.blk").write_text(blk())
    run("convert", roster_file(tmp_path, ["mine.blk"]), "--to", "mul", "-o", "a.mul")
    Path("mine.blk").unlink()
    assert [row["base_bv"] for row in mechforge.show("a.mul")] == [154]


@pytest.mark.parametrize(
    ("design", "damage", "words"),
    [
        ("Centaur 2", {"marked": {"turret armor": 1}}, "`torso armor`"),
        ("Centaur 2", {"marked": {"torso armor": 8}}, "only 7 boxes"),
        ("Centaur 2", {"armor_left": {"CT": 1}}, "`marked:`"),
        ("Atlas AS7-D", {"marked": {"torso armor": 1}}, "`marked:`"),
    ],
)
def test_damage_that_does_not_fit_is_named(tmp_path, design, damage, words):
    (found,) = force(roster_file(tmp_path, [{"design": design, "damage": damage}])).diagnostics
    assert (found.code, words in found.message) == ("damage-misfit", True)


def test_battletech_names_the_units_that_it_leaves_out(run, tmp_path):
    roster = roster_file(tmp_path, ["Locust LCT-1V", "Centaur 2"])
    result = run("playtest", roster, "Wasp WSP-1A", "--game", "battletech", "--games", 1, "-j", 1)
    assert result.exit_code == 0
    assert "`Centaur 2` is left out: it is a 5-ton biped ProtoMech" in result.stderr


def test_a_typed_in_card_is_priced_by_its_kind_and_may_be_a_fighters(tmp_path):
    proto = {"type": "PM", "size": 1, "move": "12", "armor": 1, "structure": 1, "damage": "1/0*/0"}
    fighter = {
        "type": "AF",
        "size": 2,
        "move": "5a",
        "armor": 6,
        "structure": 3,
        "damage": "4/3/2/1",
        "threshold": 2,
        "pv": 36,
    }
    roster = roster_file(tmp_path, [{"name": "A", "card": proto}, {"name": "B", "card": fighter}])
    cards = mechforge.convert_to("alpha-strike", roster)
    assert [(card["pv"], card["extreme"], card["threshold"]) for card in cards] == [
        (10, None, None),
        (36, "1", 2),
    ]


def test_a_blk_may_not_name_a_configuration():
    assert read(blk(), "a.blk#Prime").diagnostics[0].code == "unknown-configuration"
