"""A vehicle's Battle Values, cost, card and element, against sums done by hand.

The bare tank has 20 structure points, no armor, and 4/6 MP. Its defensive rating is 30 x 0.9 x 1.2 = 32.4,
and its offensive rating 25 x 1.12 = 28.
"""

import pytest

from mechforge.core.working import Working
from mechforge.kinds.vehicle.battle_value import battle_value
from mechforge.kinds.vehicle.card import to_card
from mechforge.kinds.vehicle.cost import cost
from mechforge.kinds.vehicle.element import to_element
from tests.kinds.vehicle.builder import MANTICORE, RULESET, blk, built

each = pytest.mark.parametrize
LASER = "Medium Laser"  # Its Battle Value is 46.
TURRET = {"armor": [0] * 5}
VTOL = {"motion_type": "VTOL", "tonnage": 30, "cruiseMP": 8, "armor": [0] * 5}
CLAN = {"type": "Clan Level 2"}


@each(
    ("blocks", "value"),
    [
        ({}, 60),
        ({"armor": [100, 0, 0, 0]}, 330),  # 280 x 0.9 x 1.2 + 28
        ({"armor": [100, 0, 0, 0], "armor_type": 4}, 600),  # 530 x 0.9 x 1.2 + 28
        ({"front": ["ISModularArmor"]}, 87),  # 55 x 0.9 x 1.2 + 28
        ({"motion_type": "Wheeled"}, 57),  # 30 x 0.8 x 1.2 + 28
        ({"motion_type": "Naval"}, 50),  # 30 x 0.6 x 1.2 + 28
        ({"motion_type": "WiGE"}, 55),  # 30 x 0.7 x 1.3 + 28
        ({"body": ["ISFullyAmphibiousChassis"]}, 68),  # 30 x 1.1 x 1.2 + 28
        ({"armor_type": 22, "body": ["ISGuardianECMSuite"]}, 143),  # 91 x 0.9 x 1.4 + 28
        ({"body": ["Supercharger"]}, 69),  # 30 x 0.9 x 1.3 + 25 x 1.37
        ({"cruiseMP": 5, "body": ["Jump Jet"] * 5}, 79),  # 30 x 0.9 x 1.3 + 25 x 1.76
        ({"cruiseMP": 0, "armor_type": 22}, 41),  # 30 x 0.9 + 25 x 0.54
        ({"body": ["ISDroneOperatingSystem"], "front": [LASER]}, 97),  # (32.4 + 61.8 x 1.12) x 0.95
        ({"front": [LASER] * 2, "rear": [LASER]}, 189),  # 32.4 + (92 + 23 + 25) x 1.12
        ({"front": [LASER], "rear": [LASER] * 2}, 189),
        ({"left": [LASER] * 2, "rear": [LASER]}, 215),  # With none in front, no weapon is halved.
        # (22.5 + 61 + 10) x 0.7 x 1.5 + 15 x 1.89
        ({**VTOL, "rotor": ["ISMastMount", "ISGuardianECMSuite"]}, 127),
        ({"front": ["Hatchet"]}, 60),
    ],
)
def test_battle_value(blocks, value):
    assert battle_value(built(**blocks)) == value


def test_a_crews_skills_change_battle_value_as_a_warriors_do(run, tmp_path):
    (tmp_path / "tank.blk").write_text(blk(**MANTICORE))
    roster = tmp_path / "force.yaml"
    roster.write_text("name: Armor\nunits:\n  - {design: tank.blk, gunnery: 3, piloting: 4}\n")
    # Skills of 3 and 4 multiply 993 by 1.32.
    assert "1,311" in run("show", roster).output


# The bare tank's parts cost 50,000 + 25,000 + 200 x 50 x 5,000 / 75, and the sum is multiplied by 1.5.
BARE_COST = 1_112_500


@each(
    ("blocks", "more"),
    [
        ({}, 0),
        ({"omni": 1}, BARE_COST // 4),
        ({"body": ["Environmental Sealing"]}, BARE_COST // 4),
        ({"body": ["Jump Jet"], "transporters": "troopspace:4"}, 0),
        ({"transporters": "cargobay:4:2", "extra_seats": 2}, 3_300),
        ({"body": ["ISArmoredMotiveSystem"]}, 1_125_000),
        ({"left": [f"{LASER}(ST)"]}, 63_000),  # 40,000, and half a ton of sponsons at 4,000.
        ({"turret": [LASER], **TURRET}, 63_750),
        ({"body": ["Clan Ammo SRM-2"], **CLAN}, 115_500),  # 27,000, and 50,000 for CASE.
        ({"body": ["Clan Ammo SRM-2", "CLCASE"], **CLAN}, 115_500),
        # The engine costs 500,000 less. The laser is 40,000, its amplifier 20,000, and its sinks 6,000.
        ({"front": [LASER], "engine_type": 1}, -651_000),
    ],
)
def test_cost(blocks, more):
    assert cost(built(**blocks)) == BARE_COST + more


def card(**blocks):
    return to_card(built(**blocks), RULESET)


@each(
    ("blocks", "move"),
    [
        ({"motion_type": "Hover"}, '8"h'),
        ({"motion_type": "WIGE"}, '8"g'),
        ({"motion_type": "Hydrofoil"}, '8"n'),
        ({"motion_type": "Submarine"}, '8"s'),
        ({"body": ["Supercharger"]}, '10"t'),
        ({"front": ["ISModularArmor"]}, '6"t'),
        ({"body": ["Jump Jet"] * 4}, '8"t/8"j'),
        ({"cruiseMP": 0, "motion_type": "Wheeled"}, '0"w'),
    ],
)
def test_a_cards_move(blocks, move):
    assert card(**blocks).move == move


@each(
    ("blocks", "specials"),
    [
        ({"transporters": ["troopspace:3.5", "cargobay:2:1"], "body": ["Cargo:SIZE:0.5"]}, "CT2.5 IT3.5"),
        ({"body": ["MASH Equipment:SIZE:5", "ISDroneCarrierControlSystem:SIZE:3"]}, "DCC3 MASH5"),
        ({"body": ["ISTankCockpitCommandConsole", "ISC3SlaveUnit"]}, "C3S MHQ2"),
        (
            {"body": ["ISArmoredMotiveSystem", "Environmental Sealing"], "front": ["Bulldozer"]},
            "ARS ENG SEAL",
        ),
        ({"motion_type": "Submarine", "engine_type": 6}, "FC SEAL"),
        ({"cruiseMP": 0, "engine_type": 8}, "HTC"),
        ({"armor_type": 3, "omni": 1}, "OMNI RFA"),
        ({"body": ["Jump Jet"]}, "JMPW1"),
        ({"front": ["ISCruiseMissile50"]}, "ARTCM5-1"),
        ({"rear": [LASER]}, "REAR1/1/-"),
        ({"left": [f"{LASER}(ST)"]}, ""),
        ({"left": [f"{LASER}(ST)"] * 2, "turret": [LASER], **TURRET}, "TUR(2/2/-)"),
        ({"armor": [0] * 6, "rear_turret": [LASER] * 2, "front_turret": [LASER]}, "TUR(2/2/-)"),
        ({"tonnage": 105, "armor": [0] * 6, "rear_left": [LASER]}, ""),
    ],
)
def test_a_cards_specials(blocks, specials):
    assert card(**blocks).specials == tuple(sorted(["ENE", "SRCH", *specials.split()]))


def test_a_clan_chassis_has_case():
    assert card(front=["CLSRM2"], body=["Clan Ammo SRM-2"], **CLAN).has("CASE")
    assert not card(front=["SRM 2"], body=["IS Ammo SRM-2"]).has("CASE")


def test_a_vehicle_with_only_rear_guns_is_priced_for_them():
    fast = {"cruiseMP": 8, "engine_type": 2}
    assert card(rear=[LASER] * 2, **fast).pv == card(front=[LASER] * 2, **fast).pv > card(**fast).pv


def test_a_card_names_what_it_ignores():
    assert card(body=["Supercharger", "MASH Equipment", "FieldKitchen"]).ignored == ("Field Kitchen",)


def element(**blocks):
    return to_element(built(**blocks), RULESET)


@each(
    ("blocks", "specials"),
    [
        ({"transporters": "troopspace:3.5"}, ("tran3",)),
        ({"transporters": "troopspace:0.5"}, ()),
        ({"body": ["MASH Equipment", "CommsGear:3"], "front": ["Backhoe"]}, ("mash", "eng", "hq")),
        ({"body": ["CommsGear:2"]}, ()),
        ({"front": ["ISLongTom"]}, ("artL", "mof")),
        ({"front": ["ISCruiseMissile50"]}, ("artL", "mof")),
    ],
)
def test_an_elements_specials(blocks, specials):
    found = element(**blocks)
    assert (found.specials, found.kind) == (specials, "artillery" if "mof" in specials else "vehicle")


def test_an_elements_structure_stands_for_its_armor_too():
    # 45 points make two boxes, and 44 one.
    assert [element(armor=[points, 0, 0, 0]).structure for points in (24, 25)] == [1, 2]
    assert element(armor=[30, 0, 0, 0], armor_type=4).structure == 3
    assert (element(tonnage=10).structure, element(tonnage=10).points) == (1, 0.5)


def test_an_element_leaves_out_rear_guns_and_says_so():
    found = element(front=[LASER] * 2, rear=[LASER] * 4)
    assert (found.pointblank, found.ignored) == (1, ("Medium Laser (rear)",))


def test_an_element_labels_its_house_values():
    found = element(motion_type="WiGE", body=["Jump Jet"] * 4)
    assert (found.motive, found.jump) == ("h", True)
    assert "house values for a WiGE's moving as a hovercraft, a vehicle's jumping" in found.notes[-1]
    assert not any("house" in note for note in element(**MANTICORE).notes)


def test_the_working_shows_each_rating():
    work = Working()
    battle_value(built(**MANTICORE), work)
    steps = {step.label: step.value for step in work.steps}
    assert (steps["Defensive rating"], steps["Offensive rating"]) == ("523.8", "469.28")
