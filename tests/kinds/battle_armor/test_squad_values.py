"""A squad's Battle Value, card and element, against published figures and sums done by hand."""

import pytest

from tests.kinds.battle_armor.builder import (
    ASSAULT,
    HEAVY,
    LIGHT,
    MEDIUM,
    card,
    element,
    squad,
    value,
)

ON_FOOT = {"motion_type": "Leg", "jumpingMP": 0}
GLOVES = ["BAArmoredGlove:LA", "BAArmoredGlove:RA"]


def damage(found):
    return "/".join(map(str, found.damage))


@pytest.mark.parametrize(
    ("troopers", "bv", "armor", "hits", "pv"),
    [(4, 332, 1, "2/1/0", 16), (5, 447, 2, "2/1/0", 19), (6, 575, 2, "3/1/0", 20)],
)
def test_the_elemental_has_its_published_figures_at_each_size(troopers, bv, armor, hits, pv):
    found = card(troopers=troopers)
    assert value(troopers=troopers) == bv
    assert (found.type, found.size, found.move, found.tmm, found.structure) == ("BA", 1, '6"j', 1, 2)
    assert (found.armor, damage(found), found.pv) == (armor, hits, pv)
    assert found.specials == ("AM", f"CAR{troopers}", "MEC")


def test_the_elemental_point_is_the_rulebooks_generic_element():
    found = element()
    assert (found.kind, found.mp, found.jump, found.armor, found.structure) == ("battle armor", 3, True, 2, 0)
    assert (found.pointblank, found.medium, found.long, found.points) == (2, 1, 0, 3)
    assert found.specials == ("car5",)
    assert "house" in found.notes[0]


def test_an_unarmed_suit_without_armor_still_makes_an_element():
    found = element([], armor="", troopers=1)
    assert (found.armor, found.pointblank, found.points) == (1, 1, 0.5)


def test_an_element_names_its_electronics_and_flamer_and_flies():
    found = element(["CLBAFlamer", "CLBALightTAG", "CL BA ECM", "BAParafoil"], motion_type="VTOL")
    assert (found.motive, found.jump, found.specials) == ("v", False, ("car5", "ecm", "tag", "flamer"))
    assert found.ignored == ("Parafoil",)


@pytest.mark.parametrize(
    ("items", "changes", "speeds", "move"),
    [
        (["CLBAMyomerBooster"] * 3, ON_FOOT, {"ground": 3}, '6"f'),
        (["CLBAMyomerBooster"], ON_FOOT | {"weightclass": HEAVY}, {"ground": 2}, '4"f'),
        (["BAMechanicalJumpBooster"], ON_FOOT, {"ground": 2, "jump": 1}, '4"f'),
        (["BAJumpBooster"], {}, {"ground": 1, "jump": 4}, '8"j'),
        (["BAPartialWing"], ON_FOOT, {"ground": 1}, '2"f'),
        ([], {"cruiseMP": 3}, {"ground": 3, "jump": 3}, '6"j'),
        ([], {"motion_type": "VTOL", "jumpingMP": 5}, {"ground": 1, "VTOL": 5}, '10"v'),
        ([], {"motion_type": "umu"}, {"ground": 1, "underwater": 3}, '2"f/6"s'),
    ],
)
def test_movement(items, changes, speeds, move):
    assert squad(items, **changes).speeds == speeds
    assert card(items, **changes).move == move


@pytest.mark.parametrize(
    ("items", "changes", "specials"),
    [
        (["BABasicManipulator"], {}, {"MEC"}),
        (["BABasicManipulator"] * 2, {}, {"AM", "MEC"}),
        (GLOVES, {"weightclass": LIGHT}, {"AM", "MEC"}),
        (GLOVES, {"weightclass": MEDIUM}, set()),
        (["BABattleClaw"], {"weightclass": HEAVY}, {"MEC"}),
        (["BABattleClaw"], {"weightclass": ASSAULT}, set()),
        (["BABattleClaw"], {"chassis": "quad"}, set()),
        (["BABattleClaw", "Magnetic Clamp"], {}, {"AM", "XMEC"}),
        ([], {"motion_type": "UMU"}, {"UMU", "SUBS1"}),
        ([], {"armor_type": 36}, {"MAS"}),
        (["CLBAFlamer"], {}, {"HT1/-/-"}),  # 2 heat x 3.5 is 7.
        (["CLBAFlamer:SSWM"], {}, set()),
        (["CLBALBX"], {}, {"FLK1/1/-"}),
        (["CLBALRM3", "BACL Ammo LRM-3:Shots4#"], {}, {"IF1"}),  # 0.2 x 0.75 x 3.5 is 0.525.
        (["CLBAMicroBomb"], {}, {"BOMB1"}),
        (["ISBATaser", "ISBAMineDispenser", "ISBAMineDispenser"], {}, {"BTAS1", "MDS2"}),
        (["ISBC3i"], {}, {"C3I", "MHQ2"}),
    ],
)
def test_specials(items, changes, specials):
    assert set(card(items, **changes).specials) == specials | {"CAR5"}


@pytest.mark.parametrize(
    ("items", "troopers", "hits"),
    [
        (["ISBADavidLightGaussRifle"], 6, "0*/0*/0"),  # 0.1 x 4.5 is under a half.
        (["ISBADavidLightGaussRifle", "BABattleClawVibro"], 6, "1/0*/0"),
        (["CLBASRM6", "BA-SRM6 Ammo:Shots9#"], 6, "3/3/0"),  # 0.8 x 0.75 x 4.5 is 2.7.
        (["CLBASRM6", "BA-SRM6 Ammo:Shots10#"], 6, "4/4/0"),
        (["CLBASRM6 (OS)"], 6, "0*/0*/0"),
        (["ISBAMediumLaser:SSWM"], 4, "0/0/0"),
        (["CLBAMG", *GLOVES, "BAAPMount"], 4, "2/0/0"),  # (0.2 + 0.1) x 3.5 is 1.05.
        (["CLBAMG", "BAAPMount"], 4, "1/0/0"),
    ],
)
def test_damage(items, troopers, hits):
    assert damage(card(items, troopers)) == hits


def test_what_a_card_ignores_is_named():
    found = card(["ISBAMediumLaser:SSWM", "BACuttingTorch", "BABattleClaw", "Improved Sensors"])
    assert found.ignored == ("Medium Laser", "Cutting Torch")


# Four troopers with 10 points of armor and 3 jumping MP: a defense of 26 x 1.3, a speed factor of 0.77,
# and 4 x 1.3 for the squad.
@pytest.mark.parametrize(
    ("items", "changes", "bv"),
    [
        ([], {}, 176),  # 33.8 x 5.2
        (["ISBAMediumLaser:RA"], {}, 360),  # (33.8 + 46 x 0.77) x 5.2
        (["ISBAMediumLaser:RA", "BABattleClaw"], {}, 544),  # The laser counts again for swarming.
        (["ISBAMediumLaser:Body", "BABattleClaw"], {}, 360),
        (["ISBAMediumLaser:RA:SSWM", "BABattleClaw"], {}, 222),  # (33.8 + 11.5 x 0.77) x 5.2
        (["ISBAAPDS"], {}, 223),  # 33 x 1.3 x 5.2
        ([], {"armor_type": 37}, 243),  # 36 x 1.3 x 5.2
        (["Camo System"], {"armor_type": 33}, 243),  # 26 x 1.8 x 5.2
        ([], {"own": {1: ["IS BA ECM"]}}, 183),  # Every trooper gains 1: 27 x 1.3 x 5.2
        ([], {"own": {2: ["ISBAMediumLaser"]}}, 222),  # (4 x 33.8 + 46 x 0.77) x 1.3
    ],
)
def test_battle_value(items, changes, bv):
    assert value(items, 4, **changes) == bv
