"""A platoon's movement, weight, Battle Value, card and element, against published figures and hand sums."""

import pytest

import mechforge
from tests.kinds.infantry.builder import MACHINE_GUNS, TWO_AC_10S, blk, card, element, platoon, value
from tests.sheets.laying_out import roster_file

JUMP_MG = {"motion_type": "Jump", "squadn": 3, "antimek": 6, **MACHINE_GUNS}
HEAVY_KIT = "Ballistic Plate, Standard"
SNEAK_SUIT = "Sneak Suit (Camo/IR/ECM)"


def printed(card):
    damage = "/".join(map(str, card.damage))
    return card.move, card.armor, damage, ",".join(card.specials), card.pv


def test_the_jump_platoon_with_machine_guns_has_its_published_figures():
    assert (value(**JUMP_MG), platoon(**JUMP_MG).tons) == (81, 3.78)
    assert printed(card(**JUMP_MG)) == ('4"j', 1, "1/0/0", "AM,CAR4", 7)


@pytest.mark.parametrize(
    ("name", "bv", "figures"),
    [
        ("Foot Platoon (Rifle)", 90, ('2"f', 2, "1/0/0", "AM,CAR3", 7)),
        ("Foot Platoon (SRM)", 79, ('2"f', 2, "1/1/0", "AM,CAR3", 9)),
        ("Jump Platoon (Laser)", 84, ('6"j', 1, "0*/0*/0", "AM,CAR4", 8)),
        ("Motorized Platoon (MG)", 83, ('4"m', 2, "1/0/0", "AM,CAR6", 8)),
        ("Clan Foot Point (Laser)", 114, ('2"f', 3, "1/1/0", "AM,CAR3", 11)),
    ],
)
def test_a_bundled_platoon_has_the_master_unit_lists_figures(name, bv, figures):
    (shown,) = mechforge.show(name)
    ours = shown["alpha_strike"]
    damage = "/".join(ours[band] for band in ("short", "medium", "long"))
    assert shown["bv2"] == bv
    assert (ours["move"], ours["armor"], damage, ",".join(ours["specials"]), ours["pv"]) == figures


@pytest.mark.parametrize(
    ("changes", "ground", "second"),
    [
        (MACHINE_GUNS, 0, 0),
        (MACHINE_GUNS | {"secondn": 1}, 1, 0),
        (MACHINE_GUNS | {"specialization": 1024}, 1, 0),
        (MACHINE_GUNS | {"augmentation": "dermal_armor"}, 1, 0),
        (MACHINE_GUNS | {"motion_type": "Jump"}, 1, 2),
        (MACHINE_GUNS | {"motion_type": "Tracked"}, 3, 0),
        (MACHINE_GUNS | {"motion_type": "Hover", "gear": HEAVY_KIT}, 3, 0),
        (MACHINE_GUNS | {"motion_type": "Beast:Horse", "gear": HEAVY_KIT}, 3, 0),
        (MACHINE_GUNS | {"motion_type": "VTOL", "secondn": 1}, 1, 4),
        ({"gear": HEAVY_KIT}, 1, 0),
        ({"motion_type": "wheeled", "gear": None, "encumberingarmor": []}, 3, 0),
        ({"motion_type": "Wheeled", "guns": ["ISThumperCannon", "ISThumperCannonAmmo"]}, 1, 0),
        ({"motion_type": "Beast:Hipposaur"}, 1, 2),
        ({"motion_type": "Beast:Custom:Roc,LARGE,0.9,7,VTOL,1,1,1.0,0,2,0"}, 2, 7),
    ],
)
def test_movement(changes, ground, second):
    troops = platoon(**changes)
    assert (troops.ground_mp, troops.mode_mp) == (ground, second)


@pytest.mark.parametrize(
    ("changes", "tons"),
    [
        ({"specialization": 10}, 5.18),  # 28 x (0.085 + 0.1), once for both trades
        ({"specialization": 768}, 5.18),  # 28 x (0.085 + 0.05 + 0.05)
        ({"gear": "AntiMekGear"}, 2.8),
        ({"motion_type": "VTOL", "squad_size": 4}, 32),  # Each squad's 7.6 tons are rounded up.
        ({"motion_type": "Beast:Horse"}, 19.6),  # 28 x (0.2 + 0.5)
        ({"motion_type": "Beast:Elephant", "squad_size": 2}, 25.6),  # 4 x (2 x 0.2 + 6)
        (TWO_AC_10S, 31.46),  # 28 x 0.195 + 2 x 13
    ],
)
def test_weight(changes, tons):
    assert platoon(**changes).tons == tons


@pytest.mark.parametrize(
    ("changes", "bv"),
    [
        # The rifle platoon is 42 + 44.52 x 2 x 0.54 = 90.08.
        ({"specialization": 64}, 117),  # x 1.3
        ({"specialization": 128 + 10}, 117),  # x (1 + 0.2 + 0.1)
        ({"gear": SNEAK_SUIT}, 111),  # 42 x 1.5 + 48.08
        ({"gear": HEAVY_KIT}, 108),  # 84 + 24.04, with no anti-'Mech attacks
        ({"gear": None, "armordivisor": "2.0"}, 132),
        ({"gear": None, "armorKit": "ClanKit", "armordivisor": "1.0"}, 132),
        ({"gear": None, "augmentation": "tsm_implant"}, 71),  # 21 + (89.04 + 2.8) x 0.54
        ({"augmentation": "dermal_armor"}, 132),
        ({"motion_type": "Hover", "squad_size": 5}, 47),  # (36 + 31.8) x 0.7
        ({"motion_type": "Beast:Horse", "squadn": 3}, 86),  # 34.65 + 66.78 x 0.77
        (TWO_AC_10S, 234),  # (46.2 + (44.52 + 246 + 30) x 0.77) x 0.8
    ],
)
def test_battle_value(changes, bv):
    assert value(**changes) == bv


@pytest.mark.parametrize(
    ("changes", "skills", "bv"),
    [
        ({"gear": "AntiMekGear"}, {}, 90),
        ({"gear": "AntiMekGear"}, {"gunnery": 4, "piloting": 4}, 99),  # x 1.1
        ({}, {}, 77),  # With no gear the skill is 8: x 0.85.
        ({}, {"gunnery": 4, "piloting": 4}, 77),
        ({"gear": HEAVY_KIT}, {"gunnery": 3, "piloting": 8}, 130),  # It cannot use the skill: 108 x 1.2.
    ],
)
def test_battle_value_with_skills(tmp_path, changes, skills, bv):
    (tmp_path / "a.blk").write_text(blk(**changes))
    (row,) = mechforge.show(roster_file(tmp_path, [{"design": "a.blk", **skills}]))
    assert row["bv"] == bv


@pytest.mark.parametrize(
    ("changes", "specials"),
    [
        ({"Secondary": "Flamer (Man-Portable)", "secondn": 2}, "AM,CAR3,HT1/-/-"),
        ({"Secondary": "Flamer (Man-Portable)", "secondn": 1}, "AM,CAR3"),
        ({"Secondary": "TAG (Light, Man-Portable)", "secondn": 2}, "AM,CAR3,TAG"),
        ({"gear": SNEAK_SUIT}, "AM,CAR3,LMAS"),
        ({"gear": HEAVY_KIT}, "CAR3"),
        ({"specialization": 4 + 8 + 32}, "AM,CAR6,FF,MSW,TRN"),
        ({"specialization": 128 + 512}, "AM,CAR4,MTN,PAR"),
        ({"motion_type": "SCUBA", "specialization": 4096}, "AM,CAR4,UMU"),
        ({"augmentation": "tsm_implant"}, "AM,CAR3,TSI"),
    ],
)
def test_specials(changes, specials):
    assert ",".join(card(**changes).specials) == specials


def test_field_guns_take_the_place_of_the_troopers_weapons():
    assert printed(card(**TWO_AC_10S))[2:4] == ("2/2/0", "AC2/2/-,CAR32")
    artillery = card(motion_type="Tracked", guns=["ISThumper", "ISThumperAmmo"])
    assert printed(artillery)[:4] == ('2"t', 1, "0/0/0", "ARTT-1,CAR44")


@pytest.mark.parametrize(("tech", "armor"), [("IS Level 2", 2), ("Clan Level 2", 1)])
def test_twenty_mechanized_troopers_in_heavy_armor_follow_the_master_unit_list(tech, armor):
    ours = card(motion_type="Wheeled", squad_size=5, gear="ComStar Infantry Kit", type=tech)
    assert (ours.armor, any("Armor is rounded up" in note for note in ours.notes)) == (armor, armor == 2)


def test_what_a_game_has_no_rule_for_is_named():
    changes = {"gear": "Vibro-Shovel", "specialization": 64, "augmentation": "cyber_imp_audio"}
    assert card(**changes).ignored == ("Vibro-Shovel", "marines", "cyber imp audio")
    assert element(**changes).ignored == ("Vibro-Shovel", "marines", "cyber imp audio")


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        (JUMP_MG, (2, True, "", 1, (1, 0, 0), ("car4",), 0.5)),
        # 28 x 0.28 is 7.84 damage, and 28 x 2 / 30 is 1.87 boxes.
        ({"Primary": "Laser Rifle", "gear": "ClanKit"}, (1, False, "", 2, (1, 1, 0), ("car3",), 1)),
        (
            {"motion_type": "Hover", "squad_size": 5, "specialization": 1},
            (5, False, "h", 1, (1, 0, 0), ("car22", "eng"), 0.5),
        ),
        (TWO_AC_10S, (3, False, "", 1, (2, 2, 0), ("car32",), 2)),
    ],
)
def test_element(changes, figures):
    ours = element(**changes)
    damage = (ours.pointblank, ours.medium, ours.long)
    assert (ours.mp, ours.jump, ours.motive, ours.armor, damage, ours.specials, ours.points) == figures
    assert (ours.kind, ours.structure, "house" in ours.notes[0]) == ("infantry", 0, True)
