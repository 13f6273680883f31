"""Reading and checking a fighter's file, and its saved damage in a roster."""

import random
from pathlib import Path

import pytest

from mechforge.core.working import Working
from mechforge.kinds.fighter.kind import KIND
from tests.designs.builder import RULESET
from tests.kinds.fighter.builder import CONVENTIONAL, blk, checked
from tests.kinds.protomech.builder import codes, read
from tests.sheets.laying_out import force, roster_file


@pytest.mark.parametrize(
    ("inside", "outside", "tag"),
    [
        ({"tonnage": 100}, {"tonnage": 105}, "tonnage"),
        ({"tonnage": 60}, {"tonnage": 62}, "tonnage"),
        ({"armor": [130] * 4}, {"armor": [131, 130, 130, 130]}, "armor"),
        ({"SafeThrust": 3}, {"SafeThrust": 2}, "SafeThrust"),
        ({"tonnage": 100, "SafeThrust": 6}, {"tonnage": 100, "SafeThrust": 7}, "SafeThrust"),
        ({"heatsinks": 10}, {"heatsinks": 9}, "heatsinks"),
        ({"fuel": 1}, {"fuel": 0}, "fuel"),
        ({}, {"armor": [1, 2, 3]}, "armor"),
        (CONVENTIONAL | {"tonnage": 50}, CONVENTIONAL | {"tonnage": 55}, "tonnage"),
        (CONVENTIONAL, CONVENTIONAL | {"armor": [10, 7, 7, 7]}, "armor"),
        (CONVENTIONAL | {"SafeThrust": 13}, CONVENTIONAL | {"SafeThrust": 14}, "SafeThrust"),
    ],
)
def test_a_limit_is_reported_at_its_line_with_a_remedy(inside, outside, tag):
    assert codes(checked(**inside)) == []
    (found,) = checked(**outside).diagnostics
    line = blk(**outside).splitlines().index(f"<{tag}>") + 2
    assert (found.code, found.line, bool(found.help)) == ("unit-limit", line, True)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"fuselage": []}, "unit-no-ammunition"),
        ({"aft": ["Death Ray"]}, "unit-unknown-item"),
        ({"aft": ["Hatchet"]}, "unit-cannot-mount"),
        ({"aft": ["Jump Jet"]}, "unit-cannot-mount"),
        ({"aft": ["Heat Sink"]}, "unit-cannot-mount"),
        ({"turret": ["PPC"]}, "unit-location"),
        ({"engine_type": 99}, "unknown-component"),
        ({"SafeThrust": "9" * 40}, "bad-number"),
        ({"UnitType": "FixedWingSupport"}, "kind-not-read"),
    ],
)
def test_other_faults(changes, code):
    assert codes(checked(**changes)) == [code]


def test_a_file_that_is_cut_short_anywhere_before_its_weight_gets_an_error_with_a_line():
    lines = blk().splitlines()
    for length in range(2, len(lines) - 1):
        result = read("\n".join(lines[:length]))
        assert (result.valid, bool(result.diagnostics[0].line)) == (False, True)


def test_no_mutation_of_a_file_gives_a_traceback():
    dice = random.Random(1)
    original = blk(transporters="cargobay:2:1", armor_type=7, Aft_armor_type=2).splitlines()
    oddities = ["0", "-1", "9999", "1e9", "", "<armor>", "Hatchet", "ISArtemisIV", "CLMGA", "Cargo:SIZE:0"]
    for _ in range(300):
        lines = list(original)
        for _ in range(dice.randint(1, 3)):
            lines[dice.randrange(len(lines))] = dice.choice(oddities + original)
        result = read("\n".join(lines))
        assert result.design or result.diagnostics
        if result.design:
            assert KIND.card(result.design, RULESET, Working()).pv >= 1
            assert KIND.element(result.design, RULESET, Working()).points >= 0.5


MUL = """<unit><entity chassis="Lucifer" model="LCF-R15" type="Aerodyne">
<pilot name="Ines" gunnery="3" piloting="4" hits="1"/>
<structural integrity="4"/><heat sinks="19"/><fuel left="310"/>
<acriticals avionics="2" fcs="1" gear="none"/>
<location index="0"><slot index="3" type="Large Laser" isHit="true" isDestroyed="true"/></location>
<location index="1"><armor points="30"/></location>
<location index="3"><armor points="Destroyed"/></location>
<location index="5"><slot index="1" type="IS Ammo LRM-20" shots="2"/></location></entity></unit>"""
MARKED = {
    "left wing armor": 8,
    "aft armor": 37,
    "structural integrity": 2,
    "heat sinks": 1,
    "fuel": 90,
    "avionics": 2,
    "fire control": 1,
    "landing gear": 1,
    "LRM 20 Ammo": 4,
    "nose Large Laser #2": 1,
}


@pytest.mark.parametrize("forms", [[], ["csv"], ["yaml", "mul"]])
def test_a_pilot_and_saved_damage_survive_every_roster_format(run, tmp_path, forms):
    path = Path(tmp_path, "first.mul")
    path.write_text(MUL)
    for form in forms:
        assert run("convert", path, "--to", form, "-o", tmp_path / f"next.{form}").exit_code == 0
        path = tmp_path / f"next.{form}"
    roster = force(path)
    (unit,) = roster.units
    assert (unit.pilot.name, unit.pilot.piloting, unit.pilot.hits) == ("Ines", 4, 1)
    assert (unit.damage.marked, roster.diagnostics) == (MARKED, ())


def test_a_mul_is_written_in_megameks_words(run, tmp_path):
    (tmp_path / "a.mul").write_text(MUL)
    run("convert", tmp_path / "a.mul", "--to", "yaml", "-o", tmp_path / "a.yaml")
    run("convert", tmp_path / "a.yaml", "--to", "mul", "-o", tmp_path / "b.mul")
    text = (tmp_path / "b.mul").read_text()
    wanted = ['<structural integrity="4"', '<heat sinks="19"', '<fuel left="310"', 'gear="none"', 'fcs="1"']
    wanted += ['<location index="5"', '<slot index="5" type="IS Ammo LRM-20" shots="6"']
    assert [words for words in wanted if words not in text] == []


def test_the_shots_of_a_special_load_survive_a_mul(run, tmp_path):
    (tmp_path / "a.blk").write_text(
        blk(nose=["LRM 20", "ISArtemisIV"], fuselage=["IS Ammo LRM-20 Artemis-capable"])
    )
    marked = {"LRM 20 Ammo (Artemis IV-capable)": 2}
    roster = roster_file(tmp_path, [{"design": "a.blk", "damage": {"marked": marked}}])
    run("convert", roster, "--to", "mul", "-o", tmp_path / "a.mul")
    assert force(tmp_path / "a.mul").units[0].damage.marked == marked
