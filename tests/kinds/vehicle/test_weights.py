"""A vehicle's weights, heat sinks and item slots, against sums done by hand."""

import pytest

from tests.kinds.vehicle.builder import built

each = pytest.mark.parametrize
TURRET = {"armor": [0] * 5}
CLAN = {"type": "Clan Level 2"}


def tons_of(part, **blocks):
    return built(**blocks).masses_kg.get(part, 0) / 1000


def chassis(motive, tons, cruise, locations=4, **blocks):
    return {"motion_type": motive, "tonnage": tons, "cruiseMP": cruise, "armor": [0] * locations, **blocks}


@each(
    ("design", "rating"),
    [
        (chassis("Tracked", 52, 4), 210),  # 208, rounded up.
        (chassis("Wheeled", 80, 3), 220),
        (chassis("Wheeled", 81, 3, 6), 205),  # 243 - 40.
        (chassis("Hover", 10, 5), 10),
        (chassis("Hover", 11, 9), 15),  # 99 - 85.
        (chassis("WiGE", 45, 6), 155),
        (chassis("VTOL", 5, 8, 5), 10),  # 40 - 50, and never under 10.
        (chassis("Hydrofoil", 25, 12), 150),
        (chassis("Submarine", 100, 3), 270),
        (chassis("Tracked", 30, 0), 10),
        (chassis("Tracked", 30, 0, engine_type=8), 0),
    ],
)
def test_the_rating_allows_for_suspension(design, rating):
    assert built(**design).frame.rating == rating


# A standard engine rated 200 weighs 8.5 tons. A reactor's shielding adds half, after the first rounding.
@each(("code", "tons"), [(0, 13), (1, 17), (2, 7), (3, 4.5), (4, 10), (5, 19.5), (6, 10.5), (7, 22.5)])
def test_each_kind_of_engine(code, tons):
    assert tons_of("engine", engine_type=code) == tons


def test_a_hovercrafts_engine_is_at_least_a_fifth_of_its_weight():
    assert tons_of("engine", **chassis("Hover", 48, 5)) == 10


@each(
    ("design", "tons"),
    [
        (chassis("Tracked", 100, 1), 10),
        (chassis("Tracked", 101, 1, 6), 20.5),
        (chassis("VTOL", 31, 5, 5), 6.5),
        (chassis("Naval", 301, 1, 6), 30.5),
    ],
)
def test_a_superheavys_structure_is_doubled_unless_it_floats(design, tons):
    assert tons_of("structure", **design) == tons


def test_lift_and_dive_gear_and_controls():
    assert tons_of("lift gear", **chassis("Hover", 26, 6)) == 3
    assert tons_of("dive gear", **chassis("Submarine", 100, 2)) == 10
    assert tons_of("lift gear", **chassis("Naval", 100, 2)) == 0
    assert tons_of("controls", tonnage=51) == 3
    assert tons_of("controls", cruiseMP=0, hasNoControlSystems=1) == 0


@each(
    ("blocks", "sinks", "tons"),
    [
        ({"front": ["PPC", "Medium Laser", "SRM 6"]}, 13, 3),
        ({"front": ["Medium Laser"]}, 10, 0),
        ({"front": ["Medium Laser"], "engine_type": 1}, 3, 3),
        ({"front": ["Medium Laser"], "engine_type": 6}, 3, 2),
        ({"front": ["Large Laser"], "engine_type": 7}, 8, 3),
        ({"front": ["Vehicle Flamer"], "engine_type": 1}, 0, 0),
        ({"front": ["ISPlasmaRifle", "Small Laser"]}, 11, 1),
        ({"front": ["PPC", "PPC Capacitor"]}, 15, 5),
        ({"front": ["Medium Laser", "Laser Insulator"], "engine_type": 1}, 2, 2),
        ({"front": ["Small Laser"], "armor_type": 22}, 11, 1),
    ],
)
def test_there_are_just_enough_heat_sinks(blocks, sinks, tons):
    assert (built(**blocks).heat_sinks, tons_of("heat sinks", **blocks)) == (sinks, tons)


def test_energy_weapons_need_amplifiers_without_a_reactor():
    weapons = {"front": ["Large Laser", "Medium Laser", "SRM 6"]}
    assert tons_of("power amplifiers", engine_type=1, **weapons) == 1
    assert tons_of("power amplifiers", engine_type=7, **weapons) == 0


def test_turrets_and_sponsons_weigh_a_tenth_of_their_loads():
    two = built(armor=[0] * 6, rear_turret=["PPC"], front_turret=["Medium Laser"]).masses_kg
    assert (two["rear turret"], two["front turret"]) == (1000, 500)
    # Six tons in the pair are rounded once.
    assert tons_of("sponsons", left=["SRM 6(ST)"], right=["SRM 6(ST)"], body=["SponsonTurret"]) == 1
    fixed = {"turret": ["Medium Laser"], "baseChassisTurretWeight": 2, **TURRET}
    assert (tons_of("turret", omni=1, **fixed), tons_of("turret", **fixed)) == (2, 0.5)


@each(
    ("name", "tons"),
    [
        ("ISArmoredMotiveSystem", 7.5),
        ("CLArmoredMotiveSystem", 5),
        ("ISLimitedAmphibiousChassis", 2),
        ("Environmental Sealing", 5),
        ("Supercharger", 1.5),
        ("MASH Equipment", 3.5),
        ("MASH Equipment:SIZE:3.0", 5.5),
        ("ISDroneCarrierControlSystem:SIZE:5.0", 4.5),
        ("Cargo:SIZE:2.5", 2.5),
        ("Communications Equipment (7 ton)", 7),
        ("CommsGear:3", 3),
        ("ISDroneOperatingSystem", 5.5),
        ("Jump Jet", 0.5),
        ("ISMG Ammo (100)", 0.5),
    ],
)
def test_items_whose_weight_is_not_plain(name, tons):
    assert built(body=[name]).mounts[0].mass_kg == tons * 1000


def test_a_targeting_computer_follows_the_guns():
    vehicle = built(body=["ISTargeting Computer"], front=["PPC", "Medium Laser", "Medium Laser", "LRM 5"])
    assert vehicle.mounts[0].mass_kg == 3000


def test_armor_is_rounded_up_to_a_half_ton():
    # A ton of Inner Sphere ferro-fibrous is 17.92 points, and of the Clans' 19.2.
    assert tons_of("armor", armor=[18, 0, 0, 0], armor_type=1) == 1.5
    assert tons_of("armor", armor=[19, 0, 0, 0], armor_type=1, **CLAN) == 1


@each(
    ("blocks", "slots"),
    [
        ({"engine_type": 2}, 2),
        ({"engine_type": 2, **CLAN}, 1),
        ({"engine_type": 3}, 4),
        ({"engine_type": 5}, -1),
        ({"engine_type": 2, "cruiseMP": 9}, 3),
        ({"armor_type": 1}, 2),
        ({"armor_type": 1, **CLAN}, 1),
        ({"armor_type": 6}, 3),
        ({"front": ["Autocannon/20"]}, 1),
        ({"body": ["IS Ammo SRM-2", "IS Ammo SRM-2", "IS Ammo SRM-2 Inferno", "IS Ammo SRM-4"]}, 2),
        ({"body": ["Jump Jet", "Jump Jet", "Cargo", "Cargo"]}, 2),
        ({"front": ["LRM 5", "ISArtemisIV"], "body": ["CLCASE", "ISFullyAmphibiousChassis"]}, 1),
        ({"transporters": ["troopspace:1", "troopspace:2", "cargobay:1:1", "cargobay:1:1"]}, 3),
        ({"extra_seats": 2}, 2),
    ],
)
def test_item_slots(blocks, slots):
    assert sum(built(**blocks).slots_used.values()) == slots


def test_movement():
    def speeds(**blocks):
        vehicle = built(cruiseMP=5, **blocks)
        return vehicle.cruise_mp, vehicle.flank_mp, vehicle.boosted_flank_mp, vehicle.jump_mp

    assert speeds() == (5, 8, 8, 0)
    assert speeds(body=["Supercharger", "Jump Jet"]) == (5, 8, 10, 1)
    assert speeds(front=["ISModularArmor"]) == (4, 6, 6, 0)
    assert speeds(body=["ISDuneBuggy"], motion_type="Wheeled") == (4, 6, 6, 0)
