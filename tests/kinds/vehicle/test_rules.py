"""A vehicle's construction rules, each with a design just inside it and one just outside."""

from dataclasses import replace

import pytest

from mechforge.formats.blk import read_blk
from mechforge.kinds.vehicle.blk import read_design
from mechforge.kinds.vehicle.check import check_vehicle
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.rules import RULES
from tests.kinds.vehicle.builder import RULESET, blk, checked

TURRET = {"armor": [0] * 5}
VTOL = {"motion_type": "VTOL", "tonnage": 30, "cruiseMP": 8, "armor": [0] * 5}
HOVER = {"motion_type": "Hover"}
WHEELED = {"motion_type": "Wheeled"}
TRAILER = {"cruiseMP": 0, "engine_type": 8}
COMBUSTION = {"engine_type": 1}
OMNI = {"omni": 1}
MIXED = {"type": "Mixed (IS Chassis)"}
CLAN = {"type": "Clan Level 2"}
LASER = "Medium Laser"
JET = "VehicleJumpJet"
SRM_AMMO = {"body": ["IS Ammo SRM-2"]}
MG_AMMO = {"body": ["IS Ammo MG - Full"]}


def heavy(motive, tons, locations=6):
    return {"motion_type": motive, "tonnage": tons, "cruiseMP": 1, "armor": [0] * locations}


def one_more(location, item, most, **chassis):
    """A design with the most of an item that is allowed, and one with another."""
    return {location: [item] * most, **chassis}, {location: [item] * (most + 1), **chassis}


# Each is a code, the text of the line that it points at, a design just inside, and one just outside.
CASES = [
    ("unclear-quirk", "lo_profil", {"quirks": "low_profile"}, {"quirks": "lo_profil"}),
    ("tonnage", "201", heavy("Tracked", 200), heavy("Tracked", 201)),
    ("tonnage", "161", heavy("Wheeled", 160), heavy("Wheeled", 161)),
    ("tonnage", "161", heavy("WiGE", 160), heavy("WiGE", 161)),
    ("tonnage", "101", heavy("Hover", 100), heavy("Hover", 101)),
    ("tonnage", "101", heavy("Hydrofoil", 100, 4), heavy("Hydrofoil", 101)),
    ("tonnage", "61", heavy("VTOL", 60, 5), heavy("VTOL", 61, 5)),
    (
        "tonnage",
        "556",
        heavy("Naval", 555) | TRAILER | {"cruiseMP": 1, "engine_type": 3},
        heavy("Naval", 556),
    ),
    ("tonnage", "0", {"tonnage": 1, **TRAILER}, {"tonnage": 0}),
    # 100 tons at 5 MP need a rating of 500, and a compact engine stops at 400.
    ("engine-rating", "6", *({"tonnage": 100, "cruiseMP": mp, "engine_type": 3, **OMNI} for mp in (4, 6))),
    ("trailer", "8", TRAILER, TRAILER | {"cruiseMP": 1}),
    ("trailer", "0", TRAILER | WHEELED, TRAILER | HOVER),
    ("trailer", "1", {"hasNoControlSystems": 1, **TRAILER}, {"hasNoControlSystems": 1}),
    # The bare tank weighs 20.5 tons.
    ("overweight", "50", {"transporters": "troopspace:29.5"}, {"transporters": "troopspace:30"}),
    # 50 tons give 15 slots, and an XL engine takes 2.
    ("no-room", "50", *one_more("front", "Small Laser", 15)),
    ("no-room", "50", *one_more("front", "Small Laser", 13, engine_type=2)),
    ("not-in-1985", "Test", {"rules": "introductory"}, {"rules": "1985"}),
    # 3.5 x 51 + 40 is 218.5.
    ("armor-over-maximum", "219", *({"tonnage": 51, "armor": [points, 0, 0, 0]} for points in (218, 219))),
    ("armor-over-maximum", "3", VTOL | {"armor": [0, 0, 0, 0, 2]}, VTOL | {"armor": [0, 0, 0, 0, 3]}),
    ("vehicle-armor", "4", {"armor_type": 4, **WHEELED}, {"armor_type": 4, **HOVER}),
    ("vehicle-armor", "4", {"armor_type": 4}, {"armor_type": 4, **VTOL}),
    ("vehicle-armor", "4", {"armor_type": 4}, {"armor_type": 4, "motion_type": "WiGE"}),
    ("needs-ecm", "22", {"armor_type": 22, "body": ["ISGuardianECMSuite"]}, {"armor_type": 22}),
    (
        "wrong-location",
        "IS Ammo SRM-2",
        {"front": ["SRM 2"], **SRM_AMMO},
        {"front": ["SRM 2", "IS Ammo SRM-2"]},
    ),
    ("wrong-location", LASER, {"rear": [LASER]}, {"body": [LASER]}),
    ("wrong-location", LASER, VTOL | {"front": [LASER]}, VTOL | {"rotor": ["ISMastMount", LASER]}),
    ("wrong-location", "ISTAG", VTOL | {"rotor": ["ISMastMount", "ISTAG"]}, VTOL | {"rotor": ["ISTAG"]}),
    ("wrong-location", "Bulldozer", {"rear": ["Bulldozer"]}, {"left": ["Bulldozer"]}),
    (
        "wrong-location",
        "ISHeavyGaussRifle",
        *(
            {side: ["ISHeavyGaussRifle"], "body": ["ISHeavyGauss Ammo"], **TURRET}
            for side in ("front", "turret")
        ),
    ),
    ("unit-location", LASER, {"turret": [LASER], **TURRET}, {"turret": [LASER]}),
    ("sponsons", f"{LASER}(ST)", {"left": [f"{LASER}(ST)"]}, {"front": [f"{LASER}(ST)"]}),
    ("sponsons", JET, {"left": [LASER], "body": [JET]}, {"left": [f"{LASER}(ST)"], "body": [JET]}),
    ("turret-contents", "0.5", *one_more("turret", LASER, 5, baseChassisTurretWeight=0.5, **OMNI, **TURRET)),
    (
        "turret-contents",
        "0.5",
        *one_more("left", f"{LASER}(ST)", 5, baseChassisSponsonPintleWeight=0.5, **OMNI),
    ),
    ("omnivehicle", f"{LASER}:OMNI", {"front": [f"{LASER}:OMNI"], **OMNI}, {"front": [f"{LASER}:OMNI"]}),
    (
        "omnivehicle",
        "troopspace:1:omni",
        *({"transporters": "troopspace:1:omni", "omni": yes} for yes in (1, 0)),
    ),
    (
        "omnivehicle",
        "ISArmoredMotiveSystem:OMNI",
        *({"body": [f"ISArmoredMotiveSystem{mark}"], **OMNI} for mark in ("", ":OMNI")),
    ),
    *(
        ("vehicle-gear", name, {"front": ["Chainsaw", "Spikes"], "body": ["Supercharger"]}, {"front": [name]})
        for name in (
            "Hatchet",
            "ISMASC",
            "ISDoubleHeatSink",
            "TSM",
            "Improved Jump Jet",
            "ISNullSignatureSystem",
        )
    ),
    ("vehicle-gear", "Advanced Fire Control", {}, {"body": ["Advanced Fire Control"]}),
    ("vehicle-gear", "Hitch", {"rear": ["Hitch"], **WHEELED}, {"rear": ["Hitch"], **HOVER}),
    (
        "vehicle-gear",
        "Supercharger",
        VTOL | {"body": ["ISVTOLJetBooster"]},
        VTOL | {"body": ["Supercharger"]},
    ),
    ("item-size", "MASH Equipment:SIZE:1.5", *({"body": [f"MASH Equipment:SIZE:{n}"]} for n in (2, 1.5))),
    ("too-many-jump-jets", JET, *one_more("body", JET, 4, **COMBUSTION)),
    (
        "engine-for-item",
        "Flamer",
        {"front": ["Flamer"], "engine_type": 7},
        {"front": ["Flamer"], **COMBUSTION},
    ),
    ("no-weapon-for-ammunition", "IS Ammo SRM-2", SRM_AMMO | TRAILER, SRM_AMMO),
    ("no-ammunition", "SRM 2", {"front": ["SRM 2"], **SRM_AMMO}, {"front": ["SRM 2"]}),
    (
        "mixed-technology",
        "CLERSmallLaser",
        {"front": ["CLERSmallLaser"], **MIXED},
        {"front": ["CLERSmallLaser"]},
    ),
    (
        "network-conflict",
        "ISC3SlaveUnit",
        {"body": ["ISC3SlaveUnit"]},
        {"body": ["ISC3SlaveUnit", "ISC3iUnit"]},
    ),
    ("equipment-limit", "ISMastMount", *one_more("rotor", "ISMastMount", 1, **VTOL)),
    ("equipment-limit", "Supercharger", *one_more("body", "Supercharger", 1)),
    ("equipment-limit", "Lift Hoist", *one_more("rear", "Lift Hoist", 4)),
    ("equipment-limit", "ISModularArmor", *one_more("front", "ISModularArmor", 1)),
    ("equipment-limit", "ISFullyAmphibiousChassis", *one_more("body", "ISFullyAmphibiousChassis", 1)),
    ("doubtful-equipment", "7", {"engine_type": 7}, {"engine_type": 7, **CLAN}),
    ("unknown-equipment", "Medum Lasr", {"front": [LASER]}, {"front": ["Medum Lasr"]}),
    (
        "idle-addon",
        "ISArtemisIV",
        {"front": ["SRM 2", "ISArtemisIV"], **SRM_AMMO},
        {"front": ["SRM 2"], "rear": ["ISArtemisIV"], **SRM_AMMO},
    ),
    ("idle-addon", "ISMGA", *({"front": ["ISMGA", *["Machine Gun"] * guns], **MG_AMMO} for guns in (2, 1))),
    (
        "partial-fire-control",
        "SRM 2",
        {"front": ["SRM 2", "ISArtemisIV"] * 2, **SRM_AMMO},
        {"front": ["SRM 2", "SRM 2", "ISArtemisIV"], **SRM_AMMO},
    ),
    (
        "out-of-level",
        "2",
        {"rules": "introductory", **COMBUSTION},
        {"rules": "introductory", "engine_type": 2},
    ),
    (
        "out-of-level",
        f"{LASER}(ST)",
        *({"left": [f"{LASER}(ST)"], "rules": r} for r in ("standard", "introductory")),
    ),
    ("out-of-level", "101", *({"rules": "standard", **heavy("Tracked", *at)} for at in ((100, 4), (101, 6)))),
    ("not-yet-invented", "4", *({"engine_type": 4, "in_year": year} for year in (3055, 3054))),
    ("extinct-equipment", "2", *({"engine_type": 2, "in_year": year} for year in (3050, 3000))),
    ("design-year", "3054", *({"engine_type": 4, "year": year} for year in (3055, 3054))),
]


def faults(result):
    return [found for found in result.diagnostics if found.severity != "note"]


@pytest.mark.parametrize(("code", "line", "inside", "outside"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_holds_at_its_edge(code, line, inside, outside):
    assert faults(checked(**inside)) == []
    [fault] = faults(checked(**outside))
    blocks = {tag: value for tag, value in outside.items() if tag not in ("rules", "in_year")}
    assert (fault.code, blk(**blocks).splitlines()[fault.line - 1]) == (code, line)
    assert fault.help


def edited(frame=None, **changes):
    """The findings for a design that only the YAML form can state: a bare tank with 16 points of armor."""
    design = read_design(read_blk(blk(armor=[16, 0, 0, 0], front=[LASER]), "test.blk"), RULESET)
    design = replace(design, frame=replace(design.frame, **frame or {}), imported=False, **changes)
    return [fault.code for fault in faults(check_vehicle(design, RULESET))]


def test_armor_that_is_bought_must_match_what_is_placed():
    assert edited(armor_kg=1000) == []
    assert edited(armor_kg=500) == ["armor-tonnage"]
    assert edited(armor_kg=1010) == ["armor-tonnage"]
    assert edited(armor_kg=1500) == ["armor-unplaced"]


def test_only_a_trailer_stands_still():
    assert edited({"cruise_mp": 0, "trailer": True}) == []
    assert edited({"cruise_mp": 0}) == ["trailer"]


def test_a_mechs_armor_and_the_other_sides_components_are_refused():
    assert edited({"armor_type": RULESET.armors["commercial"]}) == ["vehicle-armor"]
    assert edited({"armor_type": RULESET.armors["clan-ferro-fibrous"]}) == ["mixed-technology"]
    assert edited({"engine": RULESET.engines["clan-xl"]}) == ["mixed-technology"]
    assert edited({"engine": RULESET.engines["clan-xl"], "mixed": True}) == []


def test_an_item_needs_a_location_that_exists():
    design = read_design(read_blk(blk(front=[LASER]), "test.blk"), RULESET)
    in_turret = [design.equipment[0]._replace(location=Location.TURRET)]
    assert edited({"turrets": 1}, equipment=in_turret) == []
    assert edited(equipment=in_turret) == ["wrong-location"]


def test_a_vtol_has_one_turret():
    motive = checked(**VTOL).design.frame.motive
    assert edited({"motive": motive, "turrets": 1}) == []
    assert edited({"motive": motive, "turrets": 2}) == ["turret-contents"]


@pytest.mark.parametrize(("engine", "highest"), [(3, 500), (5, 400)])
def test_an_engines_rating_has_a_ceiling(engine, highest):
    def codes(tons):
        return [fault.code for fault in checked(tonnage=tons, cruiseMP=10, engine_type=engine).diagnostics]

    assert "engine-rating" not in codes(highest // 10)
    assert "engine-rating" in codes(highest // 10 + 1)


def test_a_fault_gives_its_numbers_and_a_way_out():
    # 20.5 tons, 28 of troops and 33 points of armor, which weigh 2.5 where 1.5 would hold 24.
    [fault] = checked(transporters="troopspace:28", armor=[33, 0, 0, 0]).diagnostics
    assert fault.message == "the parts weigh 51 tons on a 50-ton chassis"
    assert fault.help.startswith("shed 1 ton, such as 9 points of armor")
    [fault] = checked(motion_type="Hover", cruiseMP=15).diagnostics
    assert "rated 515" in fault.message
    assert fault.help == "choose a cruising MP from 1 to 14"


def test_spare_weight_is_only_a_note():
    [note] = checked().diagnostics
    assert (note.severity, note.message) == ("note", "29.5 tons and 15 slots are spare")


def test_every_rule_is_tested():
    tested = {case[0] for case in CASES} | {"armor-tonnage", "armor-unplaced"}
    assert {rule.code.name for rule in RULES if rule.code.severity != "note"} <= tested
