"""Today's weights, each summed by hand, and the placing of what a designer leaves unplaced."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mechforge.construction.packing import Need, pack
from mechforge.core.location import CT, HD, LA, LL, LT, RA, RL, RT
from tests.designs.builder import bundled, checked, faults, mech, names_in


@pytest.mark.parametrize(
    ("changes", "part", "tons"),
    [
        # The standard 200 engine weighs 8.5 tons.
        ({"engine": "XL"}, "engine", 4.5),
        ({"engine": "XXL"}, "engine", 3),
        ({"engine": "light"}, "engine", 6.5),
        ({"engine": "compact"}, "engine", 13),
        ({"engine": "ICE"}, "engine", 17),
        ({"engine": "fuel cell"}, "engine", 10.5),
        ({"engine": "fission"}, "engine", 15),
        ({"engine": "fission", "walk": 1}, "engine", 5),
        ({"engine": "XL", "fractional": True}, "engine", 4.25),
        ({"cockpit": "primitive", "armor_type": "primitive"}, "engine", 11.5),
        ({"gyro": "XL"}, "gyro", 1),
        ({"gyro": "heavy duty"}, "gyro", 4),
        ({"structure": "endo steel", "tons": 55}, "structure", 3),
        ({"structure": "endo-composite"}, "structure", 4),
        ({"body": "tripod"}, "structure", 5.5),
        ({"tons": 150, "walk": 2}, "structure", 30),
        ({"armor_type": "ferro", "armor": {"LA": 16, "HD": 2}}, "armor", 1.5),
        ({"armor_type": "ferro", "tech": "clan", "armor": {"LA": 16, "HD": 3}}, "armor", 1),
        ({"patchwork": {"LA": "hardened"}, "armor": {"LA": 6, "RA": 4}}, "armor", 1),
        ({"heat_sinks": "12 compact"}, "heat sinks", 3),
        ({"engine": "ICE", "heat_sinks": 3, "RA": ["PPC"]}, "power amplifiers", 1),
        ({"body": "lam", "jump": 3, "bimodal": True}, "conversion gear", 8),
        ({"body": "quadvee", "tech": "clan"}, "conversion gear", 5),
        ({"RA": ["PPC (armored)"]}, "armored components", 1.5),
        ({"anywhere": ["Partial Wing"]}, "equipment", 3.5),
        ({"anywhere": ["MASC"]}, "equipment", 3),
        ({"anywhere": ["Targeting Computer"], "RA": ["PPC", "ML x2", "Flamer"]}, "equipment", 3),
        ({"RT": ["PPC (turret)", "Shoulder Turret"]}, "equipment", 1),
        ({"RT": ["Cargo (2.5 tons)"]}, "equipment", 2.5),
        ({"RA": ["Hatchet"]}, "weapons", 4),
    ],
)
def test_component_weights(changes, part, tons):
    assert mech(**changes).masses_kg[part] == tons * 1000


def test_the_mad_cat_adds_up_as_published():
    built = bundled("Mad Cat (Timber Wolf) Prime").mech
    tons = {"structure": 4, "engine": 19.5, "gyro": 4, "cockpit": 3, "heat sinks": 7, "armor": 12}
    assert {part: kg / 1000 for part, kg in built.masses_kg.items()} == tons | {
        "weapons": 22.5,
        "ammunition": 3,
    }
    assert built.slotted_sinks == 2


def test_most_armor_fills_every_location():
    built = mech(armor="max")
    assert (built.total_armor, built.armor[HD], built.armor[CT] + built.rear_armor[CT]) == (169, 9, 32)


@given(st.integers(1, 21), st.sampled_from(["biped", "quad", "tripod"]))
def test_bought_armor_is_all_placed_legally_and_evenly(half_tons, body):
    built = mech(armor={"tons": half_tons / 2}, body=body)
    assert built.total_armor == 8 * half_tons
    assert abs(built.armor[LT] - built.armor[RT]) <= 1


def test_stated_locations_keep_their_armor_when_the_rest_is_spread():
    built = mech(armor={"tons": 5, "HD": 2, "CT": [20, 1]})
    assert (built.armor[HD], built.armor[CT], built.rear_armor[CT], built.total_armor) == (2, 20, 1, 80)


def test_a_split_weapon_lives_in_the_torso():
    built = mech(RA=[{"item": "AC/20", "split": {"RT": 2}}], LT=["AC/20 ammo"])
    [cannon] = built.weapons
    assert (cannon.location, built.count(RA, "is-ac-20"), built.count(RT, "is-ac-20")) == (RT, 8, 2)


def test_items_keep_their_listed_order_and_gaps():
    assert names_in(mech(heat_sinks=10, walk=5, LT=["SL", "Empty", "ML x2"]), LT)[:5] == [
        *("Small Laser", None, "Medium Laser", "Medium Laser", None)
    ]


def test_a_layout_is_found_where_filling_in_order_would_fail():
    # Free: 3 in the left torso, 4 in the right, and nothing else. The two-slot jets must both go right,
    # although the three-slot heat sink fits there too.
    full = {"HD": ["SL"], "CT": ["SL x2"], "LA": ["SL x8"], "RA": ["SL x8"], "LL": ["SL x2"], "RL": ["SL x2"]}
    design = {"tons": 75, "walk": 3, "heat_sinks": "10 double", "jump": 2, "jump_type": "improved", **full}
    built = mech(**design, LT=["SL x8"], RT=["SL x9"])
    assert (built.count(LT, "improved-jump-jet"), built.count(RT, "is-double-heat-sink")) == (4, 3)
    assert faults(checked(**design, LT=["SL x7"], RT=["SL x11"], anywhere=["TAG"])) == ["no-room"]


PLACES = [LT, RT, LL, RL]
NEEDS = st.builds(
    Need,
    st.integers(1, 4),
    st.lists(st.sampled_from(PLACES), min_size=1, unique=True).map(lambda at: (tuple(at),)),
    apart=st.booleans(),
)


@given(st.lists(NEEDS, max_size=6), st.fixed_dictionaries(dict.fromkeys(PLACES, st.integers(0, 6))))
def test_packing_succeeds_exactly_when_some_layout_exists(needs, free):
    def fits(homes):
        apart = [at for need, at in zip(needs, homes, strict=True) if need.apart]
        return len(apart) == len(set(apart)) and all(
            sum(n.size for n, at in zip(needs, homes, strict=True) if at == place) <= free[place]
            for place in free
        )

    homes = pack(needs, free)
    assert (homes is not None) == any(map(fits, product(*(need.allowed for need in needs))))
    assert homes is None or (
        fits(homes) and all(at in need.allowed for need, at in zip(needs, homes, strict=True))
    )


def test_an_omnimech_drops_the_actuators_that_a_ppc_displaces():
    built = mech(omni=True, RA=["PPC"], LA=["ML"])
    assert (built.count(RA, "lower-arm-actuator"), built.count(LA, "hand-actuator")) == (0, 1)
