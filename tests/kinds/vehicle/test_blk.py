"""Reading a vehicle's .blk file: its codes, its older forms, and files that are broken."""

import random

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.core.working import Working
from mechforge.kinds.reading import check_blk
from mechforge.kinds.record import Reading
from mechforge.kinds.vehicle.gear import vehicle_catalogue
from mechforge.kinds.vehicle.kind import KIND
from mechforge.rulesets.ruleset import load_ruleset
from tests.kinds.vehicle.builder import MANTICORE, RULESET, WARRIOR, blk, built, checked

each = pytest.mark.parametrize
READING = Reading(RULESET, None, None, None)


@each(
    ("blocks", "locations"),
    [
        ({"armor": [1, 2, 3, 4]}, "front, right, left, rear"),
        ({"armor": [1, 2, 3, 4, 5, 6]}, "front, right, left, rear, rear turret, front turret"),
        ({"armor": [1, 2, 3, 4, 5, 6], "motion_type": "vtol"}, "front, right, left, rear, rotor, turret"),
        (
            {"armor": [1, 2, 3, 4, 5, 6, 7], "tonnage": 120},
            "front, front right, front left, rear right, rear left, rear, turret",
        ),
    ],
)
def test_the_armor_list_gives_the_locations(blocks, locations):
    assert built(**blocks).armor == dict(zip(locations.split(", "), blocks["armor"], strict=True))


@each(
    ("blocks", "engine", "armor"),
    [
        ({"type": "Clan Level 2", "armor_tech": 1}, "clan-xl", "clan-ferro-fibrous"),
        ({"type": "IS Level 2", "armor_tech": 2}, "is-xl", "is-ferro-fibrous"),
        (
            {"type": "Mixed (IS Chassis)", "armor_tech": 2, "clan_engine": "true"},
            "clan-xl",
            "clan-ferro-fibrous",
        ),
        (
            {"type": "Mixed (Clan Chassis)", "armor_tech": 1, "clan_engine": "false"},
            "is-xl",
            "is-ferro-fibrous",
        ),
    ],
)
def test_who_made_the_engine_and_the_armor(blocks, engine, armor):
    frame = built(engine_type=2, armor_type=1, **blocks).frame
    assert (frame.engine.id, frame.armor_type.id) == (engine, armor)


def test_patchwork():
    codes = {"Front_armor_type": 4, "Right_armor_type": 1, "Left_armor_type": 0, "Rear_armor_type": 0}
    vehicle = built(armor_type=7, armor=[16, 19, 8, 8], Right_armor_tech="Clan", **codes)
    assert [kind.id for kind in vehicle.frame.armor_types] == ["hardened", "clan-ferro-fibrous", "standard"]
    assert (vehicle.masses_kg["armor"], vehicle.hardened_armor) == (4000, 16)


def test_bays_as_each_version_writes_them():
    lines = [
        "TroopSpace: 4",
        "cargobay:.5:2:1::-1:0:omni",
        "BattleArmorHandles - troopers:-1",
        "troopspace:0.0",
    ]
    bays = built(transporters=lines, omni=1).bays
    assert [bay[:4] for bay in bays] == [("troops", 4000, 0, False), ("cargo", 500, 2, True)]


def test_older_files_list_each_theater_and_drone():
    body = [
        "MASH core component",
        "MASH Operation Theater",
        "ISDroneCarrierControlSystem",
        *["ISDroneExtra"] * 3,
    ]
    assert [(mount.item.id, mount.size) for mount in built(body=body).mounts] == [
        ("mash", 2),
        ("drone-carrier-control", 3),
    ]
    assert checked(body=["ISDroneExtra"]).diagnostics[0].code == "unknown-equipment"


def test_an_addon_serves_the_weapon_before_it():
    light, heavy, _ = built(front=["Light PPC", "Heavy PPC", "PPC Capacitor"]).mounts
    assert (light.addon, heavy.addon.item.id) == (None, "ppc-capacitor")


@each(
    ("blocks", "code"),
    [
        ({"transporters": "crewquarters:7:0"}, "not-weighed"),
        ({"transporters": "liquidcargobay:7:1"}, "not-modelled"),
        ({"left": ["Small Laser(PT)"]}, "not-weighed"),
        ({"front": ["SRM 2"], "body": ["IS Ammo SRM-2:Shots6#"]}, "not-weighed"),
    ],
)
def test_what_is_not_read_is_named(blocks, code):
    assert {found.code for found in checked(**blocks).diagnostics} == {code, "spare-tonnage"}


@each(
    ("blocks", "line", "words"),
    [
        ({"armor": [7, 1, 1]}, "7", "has 3 lines, and a tracked chassis of 50 tons takes 4 to 6"),
        ({"armor": [7, 1, 1, 1, 1, 1, 1]}, "7", "has 7 lines"),
        ({"armor": [1, 1, -7, 1]}, "-7", "where a number belongs"),
        ({"tonnage": 50.5}, "50.5", "where a number belongs"),
        ({"cruiseMP": 10**30}, str(10**30), "where a number belongs"),
        ({"motion_type": "Traked"}, "Traked", "cannot be `Traked`"),
        ({"engine_type": 11}, "11", "no engine of a combat vehicle"),
        ({"armor_type": 41}, "41", "no armor of a combat vehicle"),
        ({"transporters": "troopspace:many"}, "troopspace:many", "gives no tons"),
        ({"tonnage": None}, "</armor>", "gives no <tonnage>"),
    ],
)
def test_a_bad_block_is_refused_at_its_line(blocks, line, words):
    with pytest.raises(InputError) as refusal:
        checked(**blocks)
    [found] = refusal.value.diagnostics
    assert (blk(**blocks).splitlines()[found.line - 1], words in found.message) == (line, True)
    assert found.help


def with_every_figure(text):
    """Check a file and work out all its figures. Gives its findings."""
    try:
        result = check_blk(text, "test.blk", READING)
    except InputError as refusal:
        return refusal.diagnostics
    if vehicle := result.design:
        work = Working()
        assert KIND.battle_value(vehicle, work) > 0
        assert KIND.cost(vehicle, work) > 0
        assert KIND.card(vehicle, RULESET, work).pv > 0
        assert KIND.element(vehicle, RULESET, work).points > 0
    return result.diagnostics


def test_every_item_of_the_catalogue_can_be_weighed_and_valued():
    catalogue = vehicle_catalogue(RULESET)
    names = [catalogue.blk_name_of(item) for item in catalogue]
    for start in range(0, len(names), 40):
        assert all(found.line for found in with_every_figure(blk(front=names[start : start + 40])))


def test_mutated_files_get_figures_or_findings_with_lines():
    dice = random.Random(15)
    junk = [
        "",
        "0",
        "1",
        "7",
        "9999",
        "-1",
        "1e9",
        "VTOL",
        "Hover",
        "<armor>",
        "</",
        "x(ST):OMNI",
        "Cargo:SIZE:0",
    ]
    for _ in range(400):
        lines = blk(**dice.choice([MANTICORE, WARRIOR]), omni=1, transporters="cargobay:1:1").splitlines()
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(lines))
            lines[at : at + dice.randint(0, 1)] = [dice.choice([*junk, *lines])]
        assert all(found.line for found in with_every_figure("\n".join(lines)))


@each("row", ["dune-buggy,type-bonus=much,", "dune-buggy,,roof"])
def test_a_bad_overlay_is_refused_at_its_line(tmp_path, row):
    (tmp_path / "vehicle_equipment.csv").write_text(f"id,flags,places\n{row}\n")
    with pytest.raises(InputError) as refusal:
        checked(ruleset=load_ruleset(tmp_path))
    assert [(found.code, found.line) for found in refusal.value.diagnostics] == [("bad-table", 2)]
