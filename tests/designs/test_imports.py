"""MegaMek's and Solaris Skunk Werks' files, in their dialects."""

import pytest

from mechforge.convert.battle_value import battle_value
from mechforge.core.location import FLL, LT, RRL, RT
from tests.designs import foreign_files as files
from tests.designs.builder import faults, load, names_in
from tests.designs.foreign_files import BLOCKS, HEADER, LEG, MTF, SSW, YAML, at, item, mtf, ssw

NAMES = "chassis:Anvilback\nmodel:ANV-1\n"


def read(tmp_path, text, name="design.mtf"):
    [result] = load(tmp_path, name, text)
    return result


def test_the_three_formats_give_one_design(tmp_path):
    ours, megamek, skunk = (
        read(tmp_path, text, f"a.{kind}") for kind, text in (("yaml", YAML), ("mtf", MTF), ("ssw", SSW))
    )
    assert ours.diagnostics == megamek.diagnostics == skunk.diagnostics == ()
    assert megamek.mech.slots == skunk.mech.slots
    assert battle_value(ours.mech) == battle_value(megamek.mech) == battle_value(skunk.mech)


@pytest.mark.parametrize(
    "text",
    [
        MTF.replace(NAMES, "Version:1.0\nAnvilback\nANV-1\n"),
        MTF.replace(NAMES, "generator:Some Program\nAnvilback\nANV-1\n"),
        f"# Licence: see below\n{MTF}".replace("\n", "\r\n").encode("utf-8-sig"),
        MTF.replace("\n", "\r").encode("utf-16"),
        f"{MTF}\nhistory:The pilot\u2019s own.".encode("cp1252"),
        MTF.upper().replace("ANVILBACK", "Anvilback"),
        MTF.replace(":", ": ").replace("\n", "  \n").replace("mass: 60", 'mass: "60"'),
        MTF.replace("\n", "\n\n"),
        mtf(padded=0),
        mtf(blocks=BLOCKS | {"Center Leg": []}),
        MTF.replace("Medium Laser", "ISMediumLaser").replace("IS Ammo MG - Full", "ISMG Ammo (200)"),
        MTF.replace("Weapons:2\nPPC, Right Torso", "Weapons:9\n1 ISLRM5, Right Torso, Ammo:24"),
        MTF.replace("mass:60", "mass:10\nmass:60"),
    ],
    ids=range(13),
)
def test_mtf_dialects(tmp_path, text):
    result = read(tmp_path, text, "DESIGN.MTF")
    assert result.name == "Anvilback ANV-1"
    assert {found.code for found in result.diagnostics} <= {"not-unicode"}
    assert result.mech.slots == read(tmp_path, MTF).mech.slots


def test_an_old_file_may_have_a_blank_model(tmp_path):
    assert read(tmp_path, MTF.replace(NAMES, "Version:1.0\nAnvilback\n\n")).name == "Anvilback"


def test_an_old_quad_has_arms_that_are_legs(tmp_path):
    legs = {name: [*LEG, "Medium Laser"] for name in ("Left Arm", "Right Arm")}
    result = read(tmp_path, mtf(HEADER.replace("Biped", "Quad"), BLOCKS | legs))
    assert (result.diagnostics, result.mech.armor[FLL], result.mech.armor[RRL]) == ((), 15, 19)


@pytest.mark.parametrize(
    ("tech", "line", "side_slots", "engine"),
    [
        ("Clan", "XL (Clan) Engine(IS)", 2, "clan-xl"),
        ("Clan", "XL Engine", 2, "clan-xl"),
        ("Mixed (IS Chassis)", "XL Fusion Engine", 2, "clan-xl"),
        ("Mixed (Clan Chassis)", "XL Engine(IS)", 3, "is-xl"),
        ("Inner Sphere", "I.C.E. Engine", 0, "ice"),
    ],
)
def test_an_engines_make(tmp_path, tech, line, side_slots, engine):
    header = HEADER.replace("techbase:Inner Sphere", f"techbase:{tech}").replace("Fusion Engine(IS)", line)
    sides = {side: ["Fusion Engine"] * side_slots for side in ("Left Torso", "Right Torso")}
    assert read(tmp_path, mtf(header, BLOCKS | sides)).mech.frame.engine.id == engine


def test_slot_marks_stack_in_any_order(tmp_path):
    torso = ["Liquid Storage (OMNIPOD):SIZE:1.5 (ARMORED)"] * 2 + ["medium laser (r) (omnipod)"]
    tank, laser = read(tmp_path, mtf(blocks=BLOCKS | {"Left Torso": torso})).mech.mounts[:2]
    assert (tank.mass_kg, tank.pod, tank.armored, laser.rear, laser.pod) == (1500, True, True, True, True)


def test_prose_quirks_and_unknown_keys_are_kept(tmp_path):
    identity = read(
        tmp_path, f"{MTF}\nquirk:stable\nuuid:12:34\nhistory:Long ago\nIt was built: badly.\n"
    ).mech.identity
    assert (identity.quirks, identity.other) == (("stable",), (("uuid", "12:34"),))
    assert identity.prose == (("history", "Long ago It was built: badly."),)


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("engine:240", "engine:245", "engine-mismatch", "engine:245 Fusion Engine(IS)"),
        ("PPC, Right Torso", "2 PPC, Right Torso", "weapon-list", "2 PPC, Right Torso"),
        ("Flamer", "Disintegrator", "unknown-equipment", "Disintegrator"),
        ("HD armor:9", "HD armor:10\nLL armor:18", "armor-over-maximum", "HD armor:10"),
        ("mass:60", "mass:sixty", "bad-number", "mass:sixty"),
        ("structure:IS Standard", "structure:UNKNOWN", "unknown-component", "structure:UNKNOWN"),
        ("RTC armor:11\n", "", "missing-value", "armor:Standard(Inner Sphere)"),
    ],
)
def test_a_fault_points_at_its_line(tmp_path, old, new, code, line):
    text = MTF.replace(old, new).replace("LL armor:18", "").replace("LA armor:15", "LA armor:14")
    result = read(tmp_path, text)
    assert (faults(result), result.diagnostics[0].excerpt) == ([code], line)


def test_a_file_that_is_cut_short_says_what_it_lacks(tmp_path):
    [found] = read(tmp_path, MTF[: MTF.index("Left Leg:")]).diagnostics
    assert found.message == "the file has no slots for the left leg and right leg"


def test_ssw_loadouts_add_to_their_base(tmp_path):
    fixed = item("(IS) Flamer", "LT", 5) + item("CASE", "LT", 6)
    more_sinks = f'<heatsinks number="19"><type>Single Heat Sink</type>{at(("HD", 3))}</heatsinks>'
    pods = item("CASE", "LT", 6) + item("(R) (IS) Small Laser", "LT", 9)
    loadouts = f'<loadout name="Prime">{files.HANDS}{pods}</loadout>'
    loadouts += f'<loadout name="A">{files.HANDS}{more_sinks}</loadout>'
    prime, a = load(tmp_path, "omni.ssw", ssw(fixed, loadouts))
    assert (prime.name, a.name, prime.valid, a.valid) == (
        "Anvilback ANV-1 Prime",
        "Anvilback ANV-1 A",
        True,
        True,
    )
    assert names_in(prime.mech, LT)[5:10] == ["Flamer", "CASE", None, None, "Small Laser"]
    assert [(m.pod, m.rear) for m in prime.mech.weapons] == [(False, False), (True, True)]
    assert (prime.mech.dissipation, a.mech.dissipation, a.mech.frame.base_heat_sinks) == (18, 19, 18)


def test_ssw_implies_artemis_and_names_compounds(tmp_path):
    items = item("(IS) LRM-5", "RT", 4) + item("(IS) @ LRM-5 (Artemis IV Capable)", "RT", 6)
    items += item("(IS) Light PPC + PPC Capacitor", "RT", 7)
    items += item("(IS) MG Array (2 Machine Gun)", "LT", 5) + item("@ Machine Gun (1/2)", "LT", 8)
    result = read(tmp_path, ssw(items, flags='fcsa4="TRUE"'), "a.ssw")
    assert result.valid
    assert names_in(result.mech, RT)[4:10] == [
        *(
            "LRM 5",
            "Artemis IV FCS",
            "LRM 5 Ammo (Artemis IV-capable)",
            "Light PPC",
            "Light PPC",
            "PPC Capacitor",
        )
    ]
    assert len(result.mech.all("mg-array")[0].guns) == 2


def test_ssw_places_an_xl_engine_where_the_file_says(tmp_path):
    result = read(tmp_path, ssw(engine='lsstart="9" rsstart="9">XL Engine'), "a.ssw")
    assert (result.valid, names_in(result.mech, LT)[9:]) == (True, ["Engine"] * 3)


def test_ssws_broken_picture_attribute_does_not_matter(tmp_path):
    assert read(tmp_path, SSW.replace('sswimage=""', 'sswimage../none.png"'), "a.ssw").valid


def test_an_unknown_ssw_item_is_reported_at_its_line(tmp_path):
    result = read(tmp_path, SSW.replace("(IS) Flamer", "(IS) Toaster"), "a.ssw")
    assert (faults(result), "Toaster" in result.diagnostics[0].excerpt) == (["unknown-equipment"], True)
