"""Writing a vehicle as YAML and as a .blk file, and reading it back."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.core.working import UNRECORDED
from mechforge.formats.blk import read_blk
from mechforge.kinds.vehicle.blk import ARMOR_CODES, ENGINE_CODES, PATCHWORK
from mechforge.kinds.vehicle.gear import SIZE_UNITS, SPONSONS, is_mech_gear, vehicle_catalogue
from mechforge.kinds.vehicle.kind import KIND
from tests.kinds.vehicle.builder import MANTICORE, blk
from tests.kinds.vehicle.designing import SETTINGS, exported, faults, load, through, yaml
from tests.kinds.vehicle.test_rules import CASES

RULESET = SETTINGS.ruleset
CATALOGUE = vehicle_catalogue(RULESET)
GEAR = [
    item
    for item in CATALOGUE
    if not is_mech_gear(item) and item.category != "support" and item.id != SPONSONS
]


def from_blk(**blocks):
    (checked,) = load(blk(**{"year": 3150} | blocks), "test.blk")
    return checked


def essence(checked):
    """A design's verdict, values and cards."""
    vehicle = checked.design
    verdict = sorted((found.code, found.message) for found in checked.diagnostics)
    return (
        (checked.name, checked.valid, verdict, vehicle.masses_kg, vehicle.slots_used, vehicle.armor),
        (KIND.battle_value(vehicle, UNRECORDED), KIND.cost(vehicle, UNRECORDED)),
        KIND.card(vehicle, RULESET, UNRECORDED).as_json(),
        KIND.element(vehicle, RULESET, UNRECORDED).as_json(),
    )


def assert_survives(checked):
    as_yaml = through(checked, "yaml")
    assert essence(as_yaml) == essence(checked)
    assert essence(through(as_yaml, "blk")) == essence(checked)


def blocks_of(checked):
    unit = read_blk(exported(checked, "blk").text, "")
    return {block.tag: [line.text for line in block.lines] for block in unit.blocks.values()}


@st.composite
def item_lines(draw):
    item = draw(st.sampled_from([item for item in GEAR if item.slot_names]))
    line = item.slot_names[0] + draw(st.sampled_from(["", "", ":OMNI", "(ST)"]))
    return f"{line}:SIZE:{draw(st.sampled_from([1, 2.5, 7]))}" if item.mass_kg in SIZE_UNITS else line


@st.composite
def vehicles(draw):
    """The blocks of a vehicle, which may well be illegal."""
    motive = draw(st.sampled_from(["Tracked", "Wheeled", "Hover", "WiGE", "VTOL", "Naval", "Submarine"]))
    locations = ["front", "right", "left", "rear"]
    if motive == "VTOL":
        locations += draw(st.sampled_from([["rotor"], ["rotor", "turret"]]))
    else:
        locations += draw(st.sampled_from([[], ["turret"], ["rear_turret", "front_turret"]]))
    bays = ["troopspace:3", "troopspace:0.5:omni", "cargobay:2:1", "cargobay:1.5:3:omni"]
    return {
        "motion_type": motive,
        "type": draw(
            st.sampled_from(["IS Level 2", "Clan Level 3", "Mixed (IS Chassis)", "Mixed (Clan Chassis)"])
        ),
        "tonnage": draw(st.integers(5, 50)),
        "cruiseMP": draw(st.integers(0, 8)),
        "engine_type": draw(st.sampled_from(sorted(ENGINE_CODES))),
        "clan_engine": draw(st.sampled_from([None, "true", "false"])),
        "armor_type": draw(
            st.sampled_from([code for code, kind in ARMOR_CODES.items() if kind != PATCHWORK])
        ),
        "armor_tech": draw(st.sampled_from([None, 1, 2])),
        "armor": [draw(st.integers(0, 30)) for _ in locations],
        "omni": draw(st.sampled_from([None, 1])),
        "baseChassisTurretWeight": draw(st.sampled_from([None, 0.5, 2])),
        "baseChassisSponsonPintleWeight": draw(st.sampled_from([None, None, 1])),
        "extra_seats": draw(st.integers(0, 2)),
        "transporters": draw(st.lists(st.sampled_from(bays), max_size=2, unique=True).map(troops_first)),
        **{location: draw(st.lists(item_lines(), max_size=3)) for location in ("body", *locations)},
    }


def troops_first(bays):
    return sorted(bays, reverse=True)


@given(vehicles())
def test_blk_to_yaml_and_back_changes_no_verdict_value_or_card(blocks):
    assert_survives(from_blk(**blocks))


def test_the_designs_at_the_edge_of_each_rule_survive():
    for _, _, inside, _ in CASES:
        assert_survives(from_blk(**inside))


def test_patchwork_and_a_superheavys_sides_survive():
    keys = {"tons": 150, "cruise": 2, "armor": "max", "mixed": True, "year": 3150}
    patchwork = {"front": "hardened", "rear_left": "Clan ferro-fibrous"}
    (checked,) = load(yaml(**keys, patchwork=patchwork, equipment={"sides": ["PPC"]}))
    assert_survives(checked)


@pytest.mark.parametrize("tech", ["IS Level 4", "Clan Level 4"])
def test_every_item_is_read_back_from_both_formats(tech):
    named = [item for item in GEAR if item.slot_names]
    for start in range(0, len(named), 100):
        checked = from_blk(type=tech, front=[item.slot_names[0] for item in named[start : start + 100]])
        expected = [mount.item for mount in checked.design.mounts]
        for form in ("yaml", "blk"):
            assert [mount.item for mount in through(checked, form).design.mounts] == expected


def test_the_yaml_states_only_choices():
    text = exported(from_blk(**MANTICORE), "yaml").text
    assert text.startswith("format: 1\nkind: vehicle\nchassis: Manticore Heavy Tank\n")
    assert text.endswith(
        "motive: tracked\ntons: 60\ncruise: 4\n\n"
        "armor: {front: 42, sides: 33, rear: 26, turret: 42}\n"
        "equipment:\n  turret: [LRM 10, SRM 6, PPC]\n"
        "  front: [Medium Laser]\n  body: [LRM 10 Ammo, SRM 6 Ammo]\n"
    )


def test_a_blk_file_is_in_megameks_words():
    equipment = {
        "turret": ["Medium Pulse Laser", "SRM 6"],
        "left": ["ER Small Laser (sponson)"],
        "body": ["SRM 6 ammo", "Communications Equipment (2 tons)"],
    }
    quirks = {"quirks": ["Trailer Hitch"], "weapon_quirks": ["Accurate Weapon:turret:SRM 6"]}
    configuration = {"equipment": equipment, "cargo_bays": 2, **quirks}
    (checked,) = load(yaml(tech="clan", armor_type="ferro-fibrous", configurations={"A": configuration}))
    expected = {
        "UnitType": ["Tank"],
        "type": ["Clan Level 2"],
        "quirks": ["trailer_hitch"],
        "weaponQuirks": ["accurate:TU:1:CLSRM6"],
        "transporters": ["cargobay:2.0:1:1:omni"],
        "baseChassisTurretWeight": ["0.5"],
        "armor_type": ["1"],
        "armor_tech": ["2"],
        "armor": ["0"] * 5,
        "Body Equipment": ["Clan Ammo SRM-6:OMNI", "Communications Equipment:OMNI:SIZE:2.0", "SponsonTurret"],
        "Left Equipment": ["CLERSmallLaser(ST):OMNI"],
        "Turret Equipment": ["CLMediumPulseLaser:OMNI", "CLSRM6:OMNI"],
    }
    blocks = blocks_of(checked)
    assert {tag: blocks[tag] for tag in expected} == expected


def test_the_year_the_level_and_artemis_missiles_are_worked_out():
    equipment = {"front": ["MML 3", "Artemis IV"], "body": ["MML 3 LRM ammo"]}
    (checked,) = load(yaml(year=3025, rules_level=1, equipment=equipment))
    blocks = blocks_of(checked)
    assert (blocks["type"], int(blocks["year"][0]) > 3060) == (["IS Level 2"], True)
    assert "Artemis-capable" in blocks["Body Equipment"][0]
    assert [found.code for found in exported(checked, "blk").diagnostics].count("worked-out-for-mtf") == 3


def test_an_import_keeps_its_notes_and_loses_its_ids_once_edited():
    notes = {"mul id:": ["2021"], "uuid": ["abc"], "overview": ["A tank."], "primaryFactory": ["Ares"]}
    (checked,) = load("# A licence.\n" + blk(**MANTICORE, **notes), "a.blk")
    text = exported(checked, "yaml").text
    (unedited,), (edited,) = load(text), load(text.replace("rear: 26", "rear: 25"))
    assert notes.items() <= blocks_of(unedited).items()
    assert notes.keys() - blocks_of(edited).keys() == {"mul id:", "uuid"}
    assert "\n# A licence.\n" in exported(unedited, "blk").text


def test_a_players_text_cannot_become_a_block():
    lines = "</notes>\n<Front Equipment>\nPPC"
    (checked,) = load(yaml(prose={"notes": lines}, other={"maker": lines}, source=lines, comments=[lines]))
    again = through(checked, "blk")
    assert (again.design.mounts, faults([again])) == ((), [])


def test_armor_that_is_not_placed_stays_in_yaml_and_is_named_for_a_blk():
    (checked,) = load(yaml(armor={"tons": 3, "front": 16, "sides": 0, "rear": 0}))
    assert through(checked, "yaml").design.masses_kg["armor"] == 3000
    (warning,) = [found for found in exported(checked, "blk").diagnostics if found.code == "not-in-blk"]
    assert "2 tons lighter" in warning.message
