"""A ProtoMech's checks, values and conversions. The Centaur 2's are published, and the rest are hand sums."""

import pytest

from mechforge.kinds.protomech.battle_value import battle_value
from mechforge.kinds.protomech.card import to_card
from mechforge.kinds.protomech.element import point_element, to_element
from tests.designs.builder import RULESET
from tests.kinds.protomech.builder import blk, checked, codes, proto, read

AMMUNITION = "Clan Ammo SRM-2 (10)"
JET = "ProtomechJumpJet"


def test_the_centaur_2_has_its_published_value_and_card():
    card = to_card(proto(), RULESET)
    assert battle_value(proto()) == 154
    assert (card.type, card.size, card.move, card.tmm, card.armor, card.structure) == (
        "PM",
        1,
        '12"',
        2,
        1,
        1,
    )
    assert ([str(value) for value in card.damage], card.specials, card.pv) == (["1", "0*", "0"], (), 10)


@pytest.mark.parametrize(
    ("changes", "value"),
    [
        # Run 12: 70.5 x 1.5 + 36.6 x 1.89.
        ({"torso": ["CLSRM2", "CLMyomerBooster"]}, 175),
        # Jump 7 gives +4, and a speed of 9 + 4: 70.5 x 1.5 + 36.6 x 2.02.
        ({"body": [AMMUNITION, *[JET] * 7]}, 180),
        ({"body": [AMMUNITION, *[JET] * 5, "ProtoMechPartialWing"]}, 180),
        ({"jumpingMP": 7}, 180),
        # Two UMUs outrank the stated jump, for a speed of 10: 98.7 + 36.6 x 1.63.
        ({"jumpingMP": 7, "body": [AMMUNITION, "ProtomechUMU", "ProtomechUMU"]}, 158),
        # A glider adds 1 to its modifier: 70.5 x 1.5 + 54.9.
        ({"motion_type": "WiGE"}, 161),
        # A melee weapon on 5 tons is 1.25: 98.7 + 37.85 x 1.5.
        ({"left_arm": ["ProtoMeleeWeapon"]}, 155),
        # A rear weapon counts in full.
        ({"torso": ["(R) CLSRM2"]}, 154),
        # 500 shots are worth 30, which is capped at the launcher's 21: 98.7 + 57 x 1.5.
        ({"body": ["Clan Ammo SRM-2 (500)"]}, 184),
        # An LRM 3 is 35, and 40 shots 5 x 24.99 x 40 / 1,000: 98.7 + 54.998 x 1.5.
        ({"torso": ["CLLRM3"], "body": ["Clan Ammo Protomech LRM-3 (40)"]}, 181),
        # A quad has 17 armor and 1 + 5 + 5 + 1 structure: (42.5 + 18) x 1.4 + 54.9.
        ({"motion_type": "Quad", "armor": [3, 7, 0, 0, 4, 3]}, 140),
    ],
)
def test_battle_value(changes, value):
    assert battle_value(proto(**changes)) == value


@pytest.mark.parametrize(
    ("changes", "move", "specials"),
    [
        ({"torso": ["CLSRM2", "CLMyomerBooster"]}, '16"', ()),
        ({"body": [AMMUNITION, *[JET] * 6]}, '12"j', ()),
        ({"body": [AMMUNITION, *[JET] * 3]}, '12"/6"j', ("JMPW1",)),
        ({"motion_type": "WiGE"}, '12"g', ("GLD",)),
        ({"body": [], "torso": []}, '12"', ("ENE",)),
        ({"body": [], "torso": ["Fusillade"]}, '12"', ()),
        ({"body": [AMMUNITION, "ProtoMagneticClamp"]}, '12"', ("MCS",)),
        ({"body": [AMMUNITION, "ProtoMagneticClamp"], "tonnage": 10}, '12"', ("UCS",)),
        ({"left_arm": ["ProtoMeleeWeapon"]}, '12"', ("MEL",)),
        ({"torso": ["CLLRM3"], "body": ["Clan Ammo Protomech LRM-3 (10)"]}, '12"', ("IF0*",)),
    ],
)
def test_move_and_specials(changes, move, specials):
    card = to_card(proto(**changes), RULESET)
    assert (card.move, card.specials, card.ignored) == (move, specials, ())


def test_a_glider_is_priced_as_harder_to_hit():
    # Evasion 4 doubles the body's 3, where 3 made it 5.5: 2.5 + 1.5 + 6 + 0.5.
    assert to_card(proto(motion_type="WiGE"), RULESET).pv == 11


def test_a_point_of_five_is_one_element():
    element = to_element(proto(), RULESET)
    assert (element.mp, element.jump, element.armor, element.structure) == (6, False, 3, 3)
    assert (element.pointblank, element.medium, element.long, element.points) == (4, 1, 0, 6)
    assert any("house values" in note for note in element.notes)


def test_a_mixed_point_moves_as_its_slowest_and_jumps_only_if_all_can():
    slow = proto(cruiseMP=4, body=[AMMUNITION, *[JET] * 4])
    assert point_element([slow, proto(jumpingMP=4)], RULESET).jump
    element = point_element([slow, proto()], RULESET)
    assert (element.mp, element.jump) == (4, False)


@pytest.mark.parametrize(
    ("inside", "outside", "code"),
    [
        ({"tonnage": 15}, {"tonnage": 16}, "unit-limit"),
        ({"tonnage": 2, "armor": [2, 4, 2, 2, 4, 3]}, {"tonnage": 1}, "unit-limit"),
        ({"cruiseMP": 1}, {"cruiseMP": 0}, "unit-limit"),
        ({"body": [AMMUNITION, *[JET] * 9]}, {"body": [AMMUNITION, *[JET] * 10]}, "unit-limit"),
        ({"armor": [3, 10, 2, 2, 4, 3]}, {"armor": [3, 11, 2, 2, 4, 3]}, "unit-limit"),
        ({"armor": [3, 10, 2, 2, 7, 3]}, {"armor": [3, 10, 2, 2, 8, 3]}, "unit-limit"),
        (
            {"armor": [3, 10, 2, 2, 7], "main_gun": None},
            {"armor": [3, 10, 2, 2, 8], "main_gun": None},
            "unit-limit",
        ),
        ({}, {"armor": [3, 7, 2, 2]}, "unit-limit"),
        (
            {"motion_type": "Quad", "armor": [3, 7, 0, 0, 4, 3]},
            {"motion_type": "Quad", "armor": [3, 7, 1, 0, 4, 3]},
            "unit-limit",
        ),
        ({}, {"armor": [3, 7, 2, 2, 4]}, "unit-location"),
        ({"turret": []}, {"turret": ["CLERMicroLaser"]}, "unit-location"),
        ({"body": ["Clan Ammo SRM-2 (1)"]}, {"body": ["Clan Ammo SRM-2 (0)"]}, "unit-no-ammunition"),
        ({}, {"body": ["Clan Amo Sram"]}, "unit-unknown-item"),
        ({"left_arm": ["CLLightTAG"]}, {"left_arm": ["Hatchet"]}, "unit-cannot-mount"),
    ],
)
def test_each_limit(inside, outside, code):
    result = checked(**outside)
    assert (codes(checked(**inside)), codes(result), result.valid) == ([], [code], False)
    assert result.diagnostics[0].line and result.diagnostics[0].help


def test_a_fault_points_at_its_own_line():
    (fault,) = checked(armor=[3, 11, 2, 2, 4, 3]).diagnostics
    assert (fault.excerpt, fault.help) == ("11", "remove 1")


@pytest.mark.parametrize(
    ("settings", "valid"),
    [
        ({"year": 3063}, True),
        ({"year": 3062}, False),
        ({"rules": "standard"}, True),
        ({"rules": "introductory"}, False),
        ({"rules": "1985"}, False),
    ],
)
def test_the_players_year_and_rules_apply(settings, valid):
    assert read(blk(), **settings).valid == valid
