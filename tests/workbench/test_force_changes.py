"""What each change on the force screen does to a roster's text."""

import pytest

from mechforge.app.requests import RequestError
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from tests.workbench.open_force import OpenForce

TWO_LANCES = """\
name: Hammers  # since 3020
formations:
  - name: Red Lance
    experience: veteran
    units:
      # the boss
      - Atlas AS7-D  # dented
      - {design: Archer ARC-2R, count: 3, pilot: Bo}
  # the scouts
  - name: Blue Lance
    units:
      - design: Locust LCT-1V
"""


@pytest.fixture
def opened():
    workspace = Workspace()
    return lambda text=TWO_LANCES: OpenForce(workspace, text)


def test_a_moved_unit_takes_its_comments_and_its_skills(opened):
    force = opened()
    moved = "      # the boss\n      - {design: Atlas AS7-D, gunnery: 3, piloting: 4}  # dented\n"
    left = TWO_LANCES.replace("      # the boss\n      - Atlas AS7-D  # dented\n", "")
    assert force.change("move", unit=force.unit(0, 0), within=force.formation(1)) == left + moved


def test_a_moved_formation_takes_its_comments(opened):
    force = opened()
    lines = TWO_LANCES.splitlines(keepends=True)
    text = force.change("move", formation=force.formation(1), in_place_of=force.formation(0))
    assert text == "".join(lines[:2] + lines[8:] + lines[2:8])


def test_units_that_are_alike_keep_their_own_comments(opened):
    force = opened("units:\n  - Wasp WSP-1A  # red\n  - Wasp WSP-1A  # blue\n")
    text = force.change("set", unit=force.unit(0), key="pilot", value="Ada")
    assert text == "units:\n  - {design: Wasp WSP-1A, pilot: Ada}  # red\n  - Wasp WSP-1A  # blue\n"


def test_a_removed_unit_leaves_its_comments(opened):
    force = opened()
    assert force.change("remove", unit=force.unit(0, 0)) == TWO_LANCES.replace("- Atlas AS7-D  # d", "# d")


def test_a_hash_within_a_long_value_is_no_comment(opened):
    force = opened("units:\n  - design: Atlas AS7-D\n    pilot: |\n      # One\n  - Wasp WSP-1A  # small\n")
    force.change("move", unit=force.unit(1), in_place_of=force.unit(0))
    assert [unit.pilot.name for unit in force.roster.units] == ["", "# One"]
    assert force.text.startswith("units:\n  - Wasp WSP-1A  # small\n")


def test_a_change_to_one_of_several_splits_their_entry(opened):
    force = opened()
    text = force.change("set", unit=force.unit(0, 3), key="gunnery", value="2")
    assert "count: 2, pilot: Bo}\n      - {design: Archer ARC-2R, gunnery: 2, piloting: 4}\n" in text


def test_a_duplicate_raises_the_count(opened):
    force = opened()
    assert force.change("duplicate", unit=force.unit(0, 1)) == TWO_LANCES.replace("count: 3", "count: 4")


def test_a_duplicate_formation_has_a_new_name_and_no_warriors(opened):
    force = opened()
    force.change("duplicate", formation=force.formation(0))
    twin = force.at(1)
    assert twin.name == "Red Lance 2"
    assert [(unit.pilot.name, unit.pilot.gunnery) for unit in twin.units] == [("", 3)] * 4
    assert force.text.count("# dented") == 1


def test_a_lance_has_one_commander_and_its_other_entries_stay(opened):
    force = opened(
        "units:\n  - {design: Atlas AS7-D, commander: true}\n  - design: Wasp WSP-1A\n  - Zeus ZEU-6S\n"
    )
    text = force.change("set", unit=force.unit(2), key="commander", value="true")
    assert (
        text
        == "units:\n  - Atlas AS7-D\n  - design: Wasp WSP-1A\n  - {design: Zeus ZEU-6S, commander: true}\n"
    )


def test_a_new_lance_has_a_line_for_each_unit(opened):
    force = opened()
    force.change("add formation", value="lance")
    text = force.change("add", formation=force.formation(2), value="Wasp WSP-1A")
    assert text == TWO_LANCES + "  - name: Lance 1\n    units:\n      - Wasp WSP-1A\n"


def test_a_plain_list_stays_one_until_it_is_rearranged(opened):
    force = opened("units:\n  - {design: Atlas AS7-D, count: 4}\n")
    assert force.change("add", value="Wasp WSP-1A").endswith("count: 4}\n  - Wasp WSP-1A\n")
    force.change("move", unit=force.unit(0, 0), within=force.formation(1))
    assert [len(lance.units) for lance in force.roster.top.formations] == [3, 2]


def test_the_last_unit_may_go(opened):
    force = opened("name: Solo\nunits:\n  - Atlas AS7-D\n")
    assert force.change("remove", unit=force.unit(0)) == "name: Solo\nunits: []\n"


def test_experience_replaces_every_skill_within_a_formation(opened):
    force = opened()
    force.change("set", unit=force.unit(1, 0), key="piloting", value="7")
    force.change("set", key="experience", value="elite")
    assert {(unit.pilot.gunnery, unit.pilot.piloting) for unit in force.roster.units} == {(2, 3)}


def test_a_support_formation_follows_a_renaming(opened):
    force = opened()
    force.change("set", formation=force.formation(1), key="type", value="support")
    force.change("set", formation=force.formation(1), key="supports", value="Red Lance")
    force.change("set", formation=force.formation(0), key="name", value="Crimson: #1")
    assert force.at(1).supports == "Crimson: #1"


def test_a_moved_formation_keeps_its_loyalty(opened):
    force = opened("""\
formations:
  - {name: Old Company, loyalty: fanatical, formations: [{name: A, units: [Atlas AS7-D]}]}
  - {name: New Company, formations: [{name: B, units: [Wasp WSP-1A]}]}
""")
    force.change("move", formation=force.formation(0, 0), within=force.formation(1))
    assert [(lance.name, lance.loyalty) for lance in force.at(1).formations] == [
        ("B", ""),
        ("A", "fanatical"),
    ]


@pytest.mark.parametrize(
    "naming",
    ["design: No Such", "name: No Such", "chassis: Atlas, model: AS7-D", "design: No Such, motive: Hover"],
)
def test_a_warrior_is_given_another_unit(opened, naming):
    force = opened(f"units:\n  - {{{naming}, pilot: Ada, gunnery: 2}}\n")
    text = force.change("set", unit=force.unit(0), key="design", value="Wasp WSP-1A")
    assert text == "units:\n  - {design: Wasp WSP-1A, pilot: Ada, gunnery: 2}\n"


@pytest.mark.parametrize("design", ["Atlas AS7-D", "No Such"])
def test_a_unit_that_is_known_by_its_name_keeps_its_design_when_renamed(opened, design):
    force = opened(f"units:\n  - {{name: {design}}}\n")
    text = force.change("set", unit=force.unit(0), key="name", value="Betty")
    assert text == f"units:\n  - {{design: {design}, name: Betty}}\n"


def test_repairs_take_off_damage_at_every_scale_and_leave_wounds(opened):
    force = opened("""\
percent_lost: 20
units:
  - {design: Atlas AS7-D, hits: 2, damage: {destroyed: [RA]}, card_marked: {armor: 2}}
  - {design: Zeus ZEU-6S, boxes_marked: {armor: 1}}
""")
    force.change("repair", unit=force.unit(0))
    assert "{design: Atlas AS7-D, hits: 2, percent_lost: 0}" in force.text
    assert force.roster.units[1].percent_lost == 20
    assert force.change("repair") == "units:\n  - {design: Atlas AS7-D, hits: 2}\n  - Zeus ZEU-6S\n"


def test_abilities_are_typed_with_commas(opened):
    force = opened()
    force.change("set", unit=force.unit(0, 0), key="abilities", value="Sniper, Weapon Specialist (PPC)")
    assert force.roster.units[0].pilot.abilities == ("Sniper", "Weapon Specialist (PPC)")


def test_limits_come_and_go(opened):
    force = opened()
    assert "\nlimits: {bv: 6000}\n" in force.change("limit", key="bv", value=" 6,000 ")
    assert force.change("limit", key="bv", value="") == TWO_LANCES


@pytest.mark.parametrize(
    ("action", "key", "value"),
    [("limit", "pv", "lots"), ("limit", "pv", "-5"), ("set", "year", "30"), ("set", "name", "x" * 201)],
)
def test_a_bad_value_is_refused(opened, action, key, value):
    with pytest.raises(InputError, match=f"`{key}` cannot be"):
        opened().change(action, key=key, value=value)


def test_a_formation_cannot_go_within_itself(opened):
    force = opened()
    with pytest.raises(RequestError, match="cannot go within itself"):
        force.change("move", formation=force.formation(0), within=force.formation(0))


def test_a_removal_that_is_asked_for_twice_is_made_once(opened):
    force = opened()
    archer = force.unit(0, 1)
    force.change("remove", unit=archer)
    with pytest.raises(InputError, match="has changed around"):
        force.change("remove", unit=archer)


def test_a_change_may_follow_a_renaming_before_the_page_has_caught_up(opened):
    force = opened()
    atlas = force.unit(0, 0)
    force.change("set", unit=atlas, key="name", value="Betty")
    force.change("move", unit=atlas, within=force.formation(1))
    assert force.at(1).units[-1].name == "Betty"
