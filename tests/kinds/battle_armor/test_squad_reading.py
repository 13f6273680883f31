"""Reading and checking a squad, and its place in rosters and .mul files."""

import random
from pathlib import Path

import pytest

import mechforge
from mechforge.core.working import Working
from mechforge.kinds.battle_armor.kind import KIND
from mechforge.library.export import export
from mechforge.library.settings import Settings
from mechforge.units.tracks import is_destroyed
from tests.designs.builder import RULESET
from tests.kinds.battle_armor.builder import ASSAULT, HEAVY, LASER_SUIT, PAL, blk, read, squad
from tests.kinds.test_blk import mutated
from tests.sheets.laying_out import force, roster_file

ELEMENTAL = "Elemental Battle Armor [Laser](Sqd5)"
QUAD = {"chassis": "quad", "motion_type": "Leg", "jumpingMP": 0}
MUL = """<unit><entity chassis="Elemental Battle Armor" model="[Laser](Sqd5)" type="Jump">
<pilot name="Evan" gunnery="3" piloting="4"/>
<location index="0"> Point <slot index="3" type="BA-SRM2 Ammo" shots="1"/></location>
<location index="2"> Trooper 2 <armor points="6"/></location>
<location index="5" isDestroyed="true"/> Trooper 5
</entity></unit>"""
MARKED = {"SRM 2 Ammo": 1, "trooper 2 armor": 4, "trooper 5 armor": 10, "trooper 5": 1}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"weightclass": ASSAULT, "armor": 18, "cruiseMP": 2, "jumpingMP": 2},
        {"weightclass": PAL, "armor": "", "motion_type": "VTOL", "jumpingMP": 7},
        QUAD | {"cruiseMP": 5},
        {"troopers": 6, "own": {6: ["CLBAMG"]}},
        {"items": ["CLBASRM2 (OS)"]},
        {"items": ["CLBASRM2", "BA-SRM2 Ammo Inferno:Shots2#"]},
    ],
)
def test_a_squad_at_its_limits_is_legal(changes):
    assert read(blk(**changes)).diagnostics == ()


@pytest.mark.parametrize(
    ("changes", "code", "line", "words"),
    [
        ({"armor": 11}, "unit-limit", "11", "the most that a medium suit can carry is 10"),
        ({"cruiseMP": 4}, "unit-limit", "4", "from 1 to 3"),
        ({"cruiseMP": 0}, "unit-limit", "0", "from 1 to 3"),
        ({"jumpingMP": 4}, "unit-limit", "4", "at most 3"),
        ({"weightclass": HEAVY, "motion_type": "VTOL", "jumpingMP": 1}, "unit-limit", "1", "can have none"),
        (QUAD | {"cruiseMP": 6}, "unit-limit", "6", "from 1 to 5"),
        ({"chassis": "quad"}, "unit-limit", "3", "a medium quad suit can have none"),
        (QUAD | {"weightclass": PAL, "armor": 2}, "unit-limit", "quad", "cannot be a quad"),
        ({"troopers": 7}, "unit-limit", "7", "7 troopers"),
        ({"troopers": 0}, "unit-limit", "0", "0 troopers"),
        ({"armor": 5000}, "unit-limit", "5000", "far past"),
        ({"items": ["BA-SRM2 Ammo:Shots9999#"]}, "unit-limit", "BA-SRM2 Ammo:Shots9999#", "the most is 99"),
        ({"own": {6: ["CLBAMG"]}}, "unit-location", "CLBAMG", "has only 5"),
        ({"items": ["CLBASRM2"]}, "unit-no-ammunition", "CLBASRM2", "SRM 2 has no ammunition"),
        ({"items": ["CLBASRM2"], "own": {1: ["BA-SRM2 Ammo"]}}, "unit-no-ammunition", "CLBASRM2", "SRM 2"),
        ({"items": ["CLBASmall Lazer"]}, "unit-unknown-item", "CLBASmall Lazer", "not in the catalogue"),
        ({"items": ["ISERPPC"]}, "unit-unknown-item", "ISERPPC", "larger"),
        ({"armor_type": 12}, "unknown-component", "12", "<armor_type>"),
        ({"weightclass": 9}, "unknown-component", "9", "<weightclass>"),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(changes, code, line, words):
    text = blk(**changes)
    (found,) = read(text).diagnostics
    assert (found.code, text.splitlines()[found.line - 1]) == (code, line)
    assert words in found.message
    assert found.help


def test_a_file_that_is_cut_short_anywhere_gets_an_error_with_a_line():
    lines = blk().splitlines()
    for count in range(1, len(lines)):
        result = read("\n".join(lines[:count]))
        assert (result.valid, bool(result.diagnostics[0].line)) == (False, True), count


def test_a_mutated_file_gets_figures_or_an_error_with_a_line():
    dice = random.Random(4)
    text = blk(own={1: ["ISBATaser:DWP"]})
    for _ in range(500):
        changed = mutated(text, dice)
        result = read(changed)
        assert result.valid or any(found.line for found in result.diagnostics), changed
        if design := result.design:
            assert KIND.battle_value(design, Working()) >= 1, changed
            assert KIND.card(design, RULESET, Working()).pv >= 1, changed
            assert KIND.element(design, RULESET, Working()).points >= 0.5, changed


def test_a_hand_weapon_is_listed_apart():
    found = squad()
    assert [weapon.name for weapon in found.hand_weapons] == ["Auto-Rifle (Modern, Generic)"]
    assert [mount.item.name for mount in found.weapons] == ["Small Laser", "SRM 2"]


def test_items_that_share_a_row_come_back_from_yaml_as_megamek_spells_them():
    items = ["SwarmMek", "Clan BA Stealth (Basic):Body", "CL BA ECM:Body", "CLBAMG:RA"]
    Path("a.yaml").write_text(export(read(blk(items)), Settings(), form="yaml").text, encoding="utf-8")
    assert "Machine Gun:RA" in Path("a.yaml").read_text("utf-8")
    (unit,) = force("a.yaml").units
    assert list(unit.design.blocks["Point Equipment"]) == items


@pytest.mark.parametrize(
    ("name", "values"),
    [(ELEMENTAL, [590, 536]), ("Kanazuchi Assault Battle Armor [Battle Claw](Sqd4)", [446, 446])],
)
def test_the_anti_mech_skill_is_paid_for_only_by_a_squad_that_can_use_it(tmp_path, name, values):
    # 447 and 372, times 1.32 for skills of 3/4 or 1.2 for 3/5.
    units = [{"design": name, "gunnery": 3, "piloting": skill} for skill in (4, 5)]
    assert [row["bv"] for row in mechforge.show(roster_file(tmp_path, units))] == values


@pytest.mark.parametrize("forms", [[], ["yaml"], ["csv"], ["mul"], ["yaml", "mul"]])
def test_a_crew_and_its_damage_survive_every_roster_format(run, forms):
    name = "first.mul"
    Path(name).write_text(MUL)
    for form in forms:
        assert run("convert", name, "--to", form, "-o", f"next.{form}").exit_code == 0
        name = f"next.{form}"
    roster = force(name)
    (unit,) = roster.units
    assert (unit.name, unit.pilot.name, unit.pilot.piloting) == (ELEMENTAL, "Evan", 4)
    assert (unit.damage.marked, roster.diagnostics) == (MARKED, ())


def test_a_magazine_is_written_to_a_mul_with_its_slots_number(run, tmp_path):
    units = [{"design": ELEMENTAL, "damage": {"marked": {"SRM 2 Ammo": 2}}}]
    run("convert", roster_file(tmp_path, units), "--to", "mul", "-o", "a.mul")
    assert '<slot index="3" type="BA-SRM2 Ammo" shots="0"' in Path("a.mul").read_text("utf-8")


def test_a_squad_is_destroyed_only_with_its_last_trooper():
    tracks = squad(LASER_SUIT, 2).tracks
    assert not is_destroyed(tracks, {"trooper 1": 1, "trooper 2 armor": 10})
    assert is_destroyed(tracks, {"trooper 1": 1, "trooper 2": 1})
