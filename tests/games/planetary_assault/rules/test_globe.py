"""The planetary map, its coasts and the planet generator."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.games.planetary_assault.rules.generator import generate
from mechforge.games.planetary_assault.rules.globe import (
    BENEATH,
    HEXES,
    NEIGHBOURS,
    ZONES_OVER,
    distances,
    hex_name,
    hex_named,
)
from mechforge.games.planetary_assault.rules.planet import Surface
from tests.games.planetary_assault.worlds import (
    LIGHT,
    MEDIUM,
    SUBMARINE,
    TANKS,
    VTOL,
    War,
    order,
    place,
    planet,
)


def names(hexes):
    return set(map(hex_name, hexes))


@pytest.mark.rule("PA-GLOBE")
def test_the_map_folds_into_a_twenty_faced_globe():
    assert Counter(map(len, NEIGHBOURS)) == {6: 240, 5: 12}
    assert all(at in NEIGHBOURS[other] for at in HEXES for other in NEIGHBOURS[at])
    corners = [at for at in HEXES if len(NEIGHBOURS[at]) == 5]
    assert all(sorted(distances(at)[o] for o in corners) == [0, *[5] * 5, *[10] * 5, 15] for at in corners)


@pytest.mark.rule("PA-GLOBE")
def test_the_edges_wrap_and_each_pole_is_one_hex():
    assert "H25" in names(NEIGHBOURS[place("H1")])
    assert names(NEIGHBOURS[place("A1")]) == {"B1", "B2", "B3", "B4", "B5"}
    assert names(NEIGHBOURS[place("P1")]) == {"O1", "O2", "O3", "O4", "O5"}
    assert [hex_named(hex_name(at)) for at in HEXES] == list(HEXES)
    assert [hex_named(name) for name in ("A2", "H26", "Q1", "H0")] == [None] * 4


@pytest.mark.rule("PA-ORBIT")
def test_each_orbit_zone_covers_two_faces_and_shares_its_borders():
    assert [len(hexes) for hexes in BENEATH] == [6 * 6] * 10
    assert ZONES_OVER[place("A1")] == (0, 2, 4, 6, 8)
    assert Counter(map(len, ZONES_OVER)) == {1: 10 * 16, 2: 20 * 4, 3: 10, 5: 2}


@pytest.mark.rule("PA-MOVE")
@pytest.mark.parametrize(
    ("ground", "name", "hexes"),
    [
        (".", LIGHT, 3),
        ("w", "Light Binary (C2)", 2),
        ("d", "Light Binary (C2)", 2),
        ("a", "Light Binary (C2)", 2),
        ("m", "Light Binary (C2)", 1),
        ("m", MEDIUM, 1),
        (".", TANKS, 3),
        ("m", VTOL, 5),
        ("~", SUBMARINE, 2),
    ],
)
def test_a_unit_pays_for_terrain_but_may_always_move_one_hex(ground, name, hexes):
    war = War(planet(ground))
    assert max(distances(place("H5"))[at] for at in war.reach(war.add(0, name, "H5"))) == hexes


@pytest.mark.rule("PA-MOVE")
def test_vehicles_pay_more_in_woods_and_nobody_walks_on_water():
    war = War(planet("~", {".": "H5 H6", "w": "H7"}))
    assert names(war.reach(war.add(0, LIGHT, "H5"))) == {"H6", "H7"}
    assert names(war.reach(war.add(0, TANKS, "H5"))) == {"H6"}


@pytest.mark.rule("PA-CONTACT")
def test_a_ground_unit_stops_among_enemies_and_an_air_unit_does_not():
    war = War(planet("~", {".": "H5 H6 H7 H8"}))
    mech, flier = war.add(0, LIGHT, "H5"), war.add(0, VTOL, "H5")
    war.add(0, MEDIUM, "H6")
    war.add(1, MEDIUM, "H7")
    assert names(war.reach(mech)) == {"H6", "H7"}
    war.move(0, order("move", flier, "H7"), order("move", flier, "H8"), order("move", mech, "H7"))
    assert (flier.place, war.reach(mech)) == (place("H8"), set())


@pytest.mark.rule("PA-COAST")
def test_example_a_divided_hex_is_left_by_either_shore_only_by_a_unit_that_starts_in_it():
    strait = (place("H6"), ((place("H5"),), (place("H7"),)))
    war = War(planet("~", {".": "H5 H6 H7"}, straits=(strait,)))
    entering = war.add(0, LIGHT, "H5")
    assert names(war.reach(entering)) == {"H6"}
    assert names(war.reach(war.add(0, LIGHT, "H6"))) == {"H5", "H7"}
    war.move(0, order("move", entering, "H6"))
    assert names(war.reach(entering)) == {"H5"}


@pytest.mark.rule("PA-COAST")
@pytest.mark.parametrize(("canals", "crosses"), [((), False), (("H6",), True)])
def test_ships_use_coasts_and_cross_an_isthmus_only_by_canal(canals, crosses):
    war = War(planet(".", {"~": "H5 H7"}, canals=tuple(map(place, canals))))
    reach = names(war.reach(war.add(0, SUBMARINE, "H5")))
    assert "H6" in reach and "H3" not in reach
    assert ("H7" in reach) == crosses


@pytest.mark.rule("PA-COAST")
def test_no_one_walks_to_an_island_or_over_a_water_hexside():
    war = War(
        planet(
            "~", {".": "H4 H5 H6"}, islands=(place("H4"),), hexsides=((place("H5"), place("H6"), "water"),)
        )
    )
    assert war.reach(war.add(0, LIGHT, "H5")) == set()


@settings(max_examples=8)
@given(st.integers(0, 10**9), st.integers(10, 90))
def test_a_generated_planet_has_its_share_of_ocean_and_ways_that_run_both_ways(seed, water):
    surface = Surface(generate(seed, water))
    assert surface.planet == generate(seed, water)
    assert len(surface.oceans) == 252 * water // 100
    for parts in surface.land_parts, surface.water_parts:
        links = {(at, other) for at in HEXES for part in parts[at] for other in part}
        assert all((other, at) in links for at, other in links)


@pytest.mark.rule("PA-COAST")
def test_ships_follow_a_river_that_ground_units_can_also_cross():
    river = tuple((place(f"H{n}"), place(f"H{n + 1}"), "both") for n in (5, 6))
    war = War(planet(hexsides=river))
    assert names(war.reach(war.add(0, SUBMARINE, "H5"))) == {"H6", "H7"}
    assert "H7" in names(war.reach(war.add(0, MEDIUM, "H5")))
