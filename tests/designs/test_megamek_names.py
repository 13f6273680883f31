"""Every name in an MTF file that we write is one that MegaMek knows, or is named in a warning."""

import re

import pytest

from mechforge.construction.check import build
from mechforge.formats.megamek_names import name_for_tech
from mechforge.formats.mtf import read_mtf
from mechforge.kinds.mech.export import mtf_file
from mechforge.rulesets.equipment import Tech
from tests.designs.builder import RULESET, checked

CATALOGUE = RULESET.catalogue
IS, CLAN = Tech.INNER_SPHERE, Tech.CLAN


def written(**changes):
    """The lines of a design's file, and the warnings about it. The design need not be legal."""
    file = mtf_file(checked(**changes).mech, RULESET)
    return file.text.splitlines(), [
        found.message for found in file.diagnostics if found.severity == "warning"
    ]


def special_bins():
    for plain in CATALOGUE:
        for load in CATALOGUE.munitions:
            if found := CATALOGUE.special_bin(plain, load):
                yield plain, load, found


# The names are those of published MegaMek files, or follow from how MegaMek names its special loads.
@pytest.mark.parametrize(
    ("ours", "tech", "theirs"),
    [
        ("AC/20 Ammo (Precision)", IS, "IS Precision Ammo AC/20"),
        ("Light AC/5 Ammo (Armor-Piercing)", IS, "IS Armor-Piercing Ammo LAC/5"),
        ("SRM 6 Ammo (Inferno)", IS, "IS Ammo SRM-6 Inferno"),
        ("SRM 6 Ammo (Inferno)", CLAN, "Clan Ammo SRM-6 (Clan) Inferno"),
        ("SRM 6 Ammo (Artemis IV-capable)", CLAN, "Clan Ammo SRM-6 (Clan) Artemis-capable"),
        ("SRM 6 Ammo (Artemis V-capable)", IS, "Clan Ammo SRM-6 (Clan) Artemis V-capable"),
        ("SRM 2 Ammo (Narc-capable)", CLAN, "Clan Ammo SRM-2 (Clan) Narc-capable"),
        ("LRM 20 Ammo (Swarm)", CLAN, "Clan Ammo LRM-20 (Clan) Swarm"),
        ("LRT 15 Ammo (Artemis IV-capable)", CLAN, "Clan Ammo LRTorpedo-15 Artemis-capable"),
        ("LRT 15 Ammo (Artemis V-capable)", CLAN, "Clan Ammo LRTorpedo-15 (Clan) Artemis V-capable"),
        ("SRT 4 Ammo (Artemis IV-capable)", IS, "IS Ammo SRTorpedo-4 Artemis-capable"),
        ("MML 7 LRM Ammo (Artemis IV-capable)", IS, "IS Ammo MML-7 LRM Artemis-capable"),
        ("Enhanced LRM 10 Ammo (Artemis IV-capable)", IS, "ISEnhancedLRM10 Ammo Artemis-capable"),
        ("Rotary AC/5 Ammo (Caseless)", IS, "ISRotaryAC5 Caseless Ammo"),
        ("Improved AC/10 Ammo (Flak)", CLAN, "CLIMPFlak AmmoAC10"),
        ("ProtoMech AC/4 Ammo (Tracer)", CLAN, "Clan ProtoMech AC/4 Tracer Ammo"),
        ("Thunderbolt 10 Ammo (Thunder)", IS, "IS Ammo Thunderbolt-10 Thunder"),
        ("LRM 5 Ammo (Incendiary)", CLAN, "Clan Ammo LRM-5 w/ Incendiary"),
        ("LRM 5 Ammo (Swarm) (Incendiary)", CLAN, "Clan Ammo LRM-5 (Clan) Swarm w/ Incendiary"),
        ("Improved LRM 15 Ammo (Thunder)", CLAN, "ClanImprovedLRM15Ammo (Clan) Thunder"),
    ],
)
def test_a_special_load_has_megameks_name(ours, tech, theirs):
    assert name_for_tech(CATALOGUE.find(ours, tech), tech, RULESET) == (theirs, True)


@pytest.mark.parametrize("tech", Tech)
def test_every_load_of_every_launcher_reads_back_or_falls_back_to_the_plain_bin(tech):
    bins = list(special_bins())
    assert len(bins) > 500
    for plain, load, special in bins:
        name, exact = name_for_tech(special, tech, RULESET)
        if not plain.slot_names:
            assert not exact
            continue
        assert CATALOGUE.find_slot(name) is (special if exact else plain), name
        if exact:
            # What is left without the load must be MegaMek's name for the plain bin.
            word = load.mtf_suffix
            rest = name.replace(" (Clan)", "").removesuffix(f" {word}").replace(f"{word} Ammo", "Ammo")
            assert rest in plain.slot_names
        assert "(Clan)" not in name or name.startswith(("Clan", "CL"))


@pytest.mark.parametrize("tech", ["inner sphere", "clan"])
def test_every_item_is_written_under_one_of_megameks_names(tech):
    items = [item for item in CATALOGUE if item.category not in ("system", "structure", "armor")]
    locations = ("LT", "RT", "LA", "RA", "CT", "LL", "RL", "HD")
    for start in range(0, len(items), len(locations)):
        batch = items[start : start + len(locations)]
        ours = [[f"{item.tech.prefix} {item.name}" if item.tech else item.name] for item in batch]
        built = checked(
            tech=tech, mixed=True, tons=100, walk=3, **dict(zip(locations, ours, strict=False))
        ).mech
        file = mtf_file(built, RULESET)
        names = {re.sub(r"^nocrit:|:.*", "", line) for line in file.text.splitlines()}
        again = build(read_mtf(file.text, "a.mtf", RULESET), RULESET, None).mech
        assert again.slots == file.mech.slots
        for item in batch:
            if not item.slot_names:
                assert any(item.name in found.message for found in file.diagnostics), item
            elif file.mech.has(item.id):
                assert names.intersection(item.slot_names), item
                assert again.has(item.id), item


def test_a_load_that_megamek_lacks_is_written_plain_and_named():
    lines, warnings = written(mixed=True, RT=["LRM 10", "LRM 10 Ammo (Artemis V-capable) x2"])
    assert lines.count("IS Ammo LRM-10") == 2
    assert warnings == [
        "MegaMek has no LRM 10 Ammo (Artemis V-capable), so the file has `IS Ammo LRM-10` in its place"
    ]


def test_a_shared_bin_is_of_its_launchers_tech_base():
    lines, _ = written(mixed=True, RT=["Clan SRM 6", "SRM 6 Ammo (Inferno)"], LT=["SRM 4", "SRM 4 Ammo"])
    assert {"Clan Ammo SRM-6 (Clan) Inferno", "IS Ammo SRM-4"} <= set(lines)


@pytest.mark.parametrize("tech", ["inner sphere", "clan"])
@pytest.mark.parametrize(
    ("key", "kind", "header", "filler", "slots"),
    [
        ("structure", "Clan Endo Steel", "structure:Clan Endo Steel", "Clan Endo Steel", 7),
        ("structure", "IS Endo Steel", "structure:IS Endo Steel", "IS Endo Steel", 14),
        ("structure", "Clan Endo-Composite", "structure:Clan Endo-Composite", "Clan Endo-Composite", 4),
        ("armor_type", "Clan Ferro-Fibrous", "armor:Ferro-Fibrous(Clan)", "Clan Ferro-Fibrous", 7),
        ("armor_type", "IS Ferro-Fibrous", "armor:Ferro-Fibrous(Inner Sphere)", "IS Ferro-Fibrous", 14),
        ("armor_type", "Ferro-Lamellor", "armor:Ferro-Lamellor(Clan)", "Clan Ferro-Lamellor", 12),
        ("armor_type", "Stealth", "armor:Stealth(Inner Sphere)", "IS Stealth", 12),
        ("armor_type", "IS Reflective", "armor:Reflective(Inner Sphere)", "IS Reflective", 10),
        ("armor_type", "Clan Reactive", "armor:Reactive(Clan)", "Clan Reactive", 7),
    ],
)
def test_a_filler_has_its_components_tech_base_on_either_chassis(tech, key, kind, header, filler, slots):
    lines, _ = written(tech=tech, mixed=True, **{key: kind})
    assert (header in lines, lines.count(filler)) == (True, slots)


def test_patchwork_fillers_follow_each_locations_armor():
    lines, _ = written(mixed=True, patchwork={"LA": "Clan Ferro-Fibrous", "RA": "IS Ferro-Fibrous"})
    assert (lines.count("Clan Ferro-Fibrous"), lines.count("IS Ferro-Fibrous")) == (1, 2)
    assert {"armor:Patchwork", "LA armor:Ferro-Fibrous(Clan):0", "HD armor:Standard(Inner Sphere):0"} <= set(
        lines
    )


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"tech": "clan"}, "structure:Standard"),
        ({"tech": "clan", "mixed": True}, "techbase:Mixed (Clan Chassis)"),
        ({"tech": "clan", "mixed": True, "engine": "IS XL"}, "engine:200 XL Engine(IS)"),
        ({"mixed": True, "engine": "Clan XL"}, "engine:200 XL (Clan) Engine"),
        ({"engine": "combustion"}, "engine:200 ICE Engine(IS)"),
        ({"mixed": True, "heat_sinks": "10 Clan double"}, "heat sinks:10 Clan Double"),
        ({"heat_sinks": "10 compact"}, "heat sinks:10 Compact"),
        ({"heat_sinks": "10 prototype double"}, "heat sinks:10 IS Double"),
        ({"gyro": "heavy duty"}, "gyro:Heavy Duty Gyro"),
        ({"cockpit": "small"}, "cockpit:Small Cockpit"),
        ({"myomer": "TSM"}, "myomer:Triple-Strength"),
    ],
)
def test_header_values(changes, line):
    assert line in written(**changes)[0]


def test_a_pair_of_superheavy_bins_has_its_marks_once_at_the_end():
    pair = "Gauss ammo (pod) | Gauss ammo (pod)"
    lines, warnings = written(tons=150, walk=2, omni=True, RT=["Gauss", pair])
    assert ("IS Gauss Ammo|IS Gauss Ammo (OMNIPOD)" in lines, warnings) == (True, [])


def test_the_weapon_list_names_weapons_as_their_slots_do():
    lines, _ = written(CT=["ML (rear) x2"], RT=["AC/5"])
    start = lines.index("Weapons:2")
    assert lines[start + 1 : start + 4] == [
        "2 Medium Laser, Center Torso (R)",
        "1 Autocannon/5, Right Torso",
        "",
    ]


def test_quirks_are_written_by_code_and_unclear_ones_are_left_out_and_named():
    lines, warnings = written(
        quirks=["Battle Fists", "Obsolete:2780", "EASY_PILOT", "Haunted"],
        weapon_quirks=["Accurate Weapon:RA:ER PPC", "inaccurate"],
        RA=["Empty", "ER PPC"],
    )
    # MegaMek closes the gap above the PPC, so it starts in slot 4.
    assert [line for line in lines if "quirk:" in line] == [
        "quirk:battle_fists_la",
        "quirk:battle_fists_ra",
        "quirk:obsolete:2780",
        "quirk:easy_pilot",
        "weaponquirk:accurate:RA:4:ISERPPC",
    ]
    assert ["Haunted" in warnings[0], "inaccurate" in warnings[1]] == [True, True]
