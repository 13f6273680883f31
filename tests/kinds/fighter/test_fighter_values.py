"""A fighter's Battle Value, card and element. The Lucifer's are published; the rest are sums done by hand."""

import pytest

import mechforge
from mechforge.kinds.fighter.attacks import attack_values
from mechforge.kinds.fighter.battle_value import battle_value
from mechforge.kinds.fighter.card import to_card
from mechforge.kinds.fighter.element import to_element
from tests.designs.builder import RULESET
from tests.kinds.fighter.builder import CONVENTIONAL, carrying, fighter
from tests.sheets.laying_out import roster_file


def card_of(design):
    return to_card(design, RULESET)


def damage_of(card):
    return "/".join(map(str, (*card.damage, card.extreme)))


def test_the_lucifer():
    lucifer = fighter()
    card = card_of(lucifer)
    assert battle_value(lucifer) == 1329
    assert (card.type, card.size, card.move, card.armor, card.structure, card.threshold) == (
        "AF",
        2,
        "5a",
        6,
        3,
        2,
    )
    assert (damage_of(card), card.overheat, card.pv) == ("4/3/2/0", 0, 36)
    assert card.specials == ("BOMB2", "FUEL20", "PNT2", "REAR1/1/-", "SPC", "VSTOL")


def test_the_lucifer_in_battleforce():
    element = to_element(fighter(), RULESET)
    assert (element.kind, element.weight_class, element.mp, element.armor, element.structure) == (
        "fighter",
        "medium",
        5,
        4,
        0,
    )
    assert (element.pointblank, element.medium, element.long, element.overheat, element.points) == (
        3,
        3,
        1,
        0,
        11,
    )
    assert (element.specials, element.ignored) == ((), ("Medium Laser (rear)",))
    assert "house values for a fighter's points and heat" in element.notes


# With nothing aboard, its defense is 176 x 2.5 + 6 x 2 = 452 before its factor. Its speed factor is 1.37.
@pytest.mark.parametrize(
    ("nose", "changes", "value"),
    [
        ([], {}, 542),  # 452 x 1.2
        ([], {"armor_type": 22}, 678),  # Stealth: 452 x 1.5
        ([], {"armor_type": 3}, 806),  # Reflective: (660 + 12) x 1.2
        ([], {"armor_type": 7, "Aft_armor_type": 2}, 598),  # Reactive aft: (452 + 46.25) x 1.2
        ([], {"cockpit_type": 1}, 515),  # 542.4 x 0.95
        (["ISModularArmor"], {}, 572),  # 477 x 1.2
        (["ISGuardianECMSuite"], {}, 616),  # 513 x 1.2
        (["SRM 6", "IS Ammo SRM-6", "IS Ammo SRM-6"], {}, 624),  # 437 x 1.2 + 73 x 1.37
        (["SRM 6", "IS Ammo SRM-6", "IS Ammo SRM-6", "ISCASE"], {}, 642),
        (["SRM 6", "IS Ammo SRM-6", "IS Ammo SRM-6"], {"type": "Clan Level 2"}, 642),
        (["ISGaussRifle", "IS Gauss Ammo"], {}, 1034),  # 451 x 1.2 + 360 x 1.37
        (["Autocannon/20", "IS Ammo AC/20"], {}, 780),  # 422 x 1.2 + 200 x 1.37
        (["PPC"] * 4, {}, 1386),  # A budget of 26: 542.4 + 3.5 x 176 x 1.37
        (["Small Laser"], {"aft": ["Medium Laser"]}, 612),  # 542.4 + (46 + 4.5) x 1.37
    ],
)
def test_battle_value(nose, changes, value):
    assert battle_value(carrying(*nose, **changes)) == value


def test_a_conventional_fighter_ignores_heat():
    plane = fighter(**CONVENTIONAL | {"nose": ["PPC"] * 2})
    card = card_of(plane)
    # (75 + 12) x 1.1 + 352 x 1.5
    assert battle_value(plane) == 624
    assert (card.type, damage_of(card), card.overheat) == ("CF", "2/2/2/0", 0)
    assert card.specials == ("ATMO", "BOMB1", "EE", "ENE", "VSTOL")
    assert (to_element(plane, RULESET).medium, to_element(plane, RULESET).overheat) == (2, 0)
    assert not to_element(plane, RULESET).tracks_heat


def test_an_unarmed_conventional_fighter_has_no_ene_and_keeps_a_box_of_armor():
    plane = fighter(**CONVENTIONAL | {"armor": [2, 2, 2, 2]})
    assert (card_of(plane).has("ENE"), to_element(plane, RULESET).armor) == (False, 1)


@pytest.mark.parametrize(("tons", "size"), [(45, 1), (50, 2), (70, 2), (75, 3)])
def test_size(tons, size):
    design = fighter(tonnage=tons)
    assert (card_of(design).size, to_element(design, RULESET).weight_value) == (size, size)


@pytest.mark.parametrize(
    ("nose", "sinks", "extreme"),
    [
        (["CLERLargeLaser"] * 2, 20, "2"),
        (["CLERLargeLaser"] * 2 + ["PPC"] * 2, 20, "1"),  # 2 x 20/40
        (["CLERLargeLaser"] * 2 + ["Large Laser"] * 3, 20, "2"),  # The long-range weapons alone stay cool.
        (["Autocannon/2", "IS Ammo AC/2"], 10, "0*"),
        (["CLERLargeLaser", "CLTargeting Computer"], 20, "2"),  # 1.1, rounded up
    ],
)
def test_extreme_damage(nose, sinks, extreme):
    assert str(card_of(carrying(*nose, heatsinks=sinks)).extreme) == extreme


@pytest.mark.parametrize(
    ("nose", "changes", "has", "lacks"),
    [
        (
            ["LRM 20", "IS Ammo LRM-20", "IS Ammo LRM-20", "ISCASE"],
            {"omni": 1},
            [],
            ["LRM", "IF", "CASE", "OMNI"],
        ),
        (["ISLaserAntiMissileSystem"], {}, ["PNT1"], ["AMS"]),
        ([], {"left_wing": ["(R) Small Laser"]}, ["REAR0*/-/-"], ["PNT"]),
        (["ISLBXAC10", "IS LB 10-X Cluster Ammo"], {}, ["FLK1/1/1"], []),
        (["ISLongTomCannon", "ISLongTomCannonAmmo"], {}, [], ["ARTLTC"]),
        (["ISArrowIV", "ISArrowIVAmmo"], {}, ["ARTAIS-1"], []),
        (["ISLookDownRadar"], {"cockpit_type": 2}, ["RCN", "MHQ1"], []),
        ([], {"transporters": ["troopspace:4.0", "cargobay:2.5:1:1"]}, ["IT4", "CT2.5"], []),
        (["IS Vehicular Stealth"], {"armor_type": 22, "fuel": 250}, ["STL", "FUEL13"], []),
    ],
)
def test_specials(nose, changes, has, lacks):
    card = card_of(carrying(*nose, **changes))
    assert set(has) <= set(card.specials)
    assert not any(map(card.has, lacks))


def test_modular_armor_costs_a_point_of_thrust():
    assert card_of(carrying("ISModularArmor")).move == "4a"


def test_an_artemis_serves_a_launcher_in_another_location():
    bins = ["IS Ammo LRM-20 Artemis-capable"] * 2
    assert carrying("LRM 20", fuselage=["ISArtemisIV", *bins]).weapons[0].addon.location == "fuselage"


def test_a_weapon_must_reach_ten_hexes_to_count_at_medium_range_in_battleforce():
    element = to_element(carrying(*["Medium Laser"] * 4, "ISLargePulseLaser"), RULESET)
    assert (element.pointblank, element.medium) == (3, 1)


def test_a_fighter_with_no_role_is_given_a_fighters():
    card = card_of(fighter(role=None, tonnage=25, SafeThrust=12))
    assert (card.role, "suggested" in card.notes[0]) == ("Interceptor", True)


def test_a_typed_in_card_is_priced(tmp_path):
    card = {"type": "AF", "size": 1, "move": "10a", "armor": 4, "structure": 5, "damage": "2/1/0/0"}
    roster = roster_file(tmp_path, [{"name": "A", "card": card | {"specials": ["BOMB1"]}}])
    # Offense 5; defense 4 + 2.5 + 1, and 1.2 x (4 x 1.5 + 5) = 13.2, which is 13.
    assert [row["pv"] for row in mechforge.convert_to("alpha-strike", roster)] == [26]


@pytest.mark.parametrize(
    ("weapon", "artemis", "values"),
    [
        ("is-medium-laser", False, (5,)),
        ("is-ppc", False, (10, 10)),
        ("is-lrm-20", False, (12, 12, 12)),
        ("is-lrm-20", True, (16, 16, 16)),
        ("is-srm-4", False, (4,)),
        ("is-streak-srm-2", False, (4,)),
        ("is-ultra-ac-5", False, (7, 7, 7)),
        ("is-heavy-gauss-rifle", False, (25, 20, 10)),
        ("is-large-vsp-laser", False, (10, 7)),
        ("clan-atm-9", False, (14, 14)),
        ("clan-er-large-laser", False, (10, 10, 10, 10)),
        ("is-arrow-iv", False, ()),
    ],
)
def test_damage_in_the_air(weapon, artemis, values):
    assert attack_values(RULESET.catalogue[weapon], RULESET, artemis) == values
