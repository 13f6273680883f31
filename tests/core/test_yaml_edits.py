"""A change to a YAML file touches only the lines that it must, and loses no comment."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mechforge.core.diagnostic import InputError
from mechforge.formats.yaml_edits import YamlEdit, key_in, put, rename
from mechforge.formats.yaml_file import read_yaml
from mechforge.formats.yaml_writer import inline

DESIGN = """\
# My first design.
format: 1
Chassis:   "Anvil #1"   # c1 the name

# c2 above the tons
tons: 50
jump: 4  # c3 on the jets
# c4 above the armor
armor:
    head: 9  # c5 as thick as it gets
    CT: [20, 6]
prose:
    notes: |
        Two lines,
        # and this is no comment.

empty:
equipment:
    RA: [PPC,  # c6 the big gun
         Medium Laser]
    LA:
    - Small Laser  # c7 a spare
    - {item: SRM 6, rear: true}
# c8 at the end
"""
ROSTER = """\
formations:
  - name: First  # c1
    units:
      - Atlas AS7-D  # c2 the boss
      # c3 between
      - design: Locust LCT-1V
        pilot: Ann  # c4 a veteran
  # c5 the reserve
  - {name: Second, units: [Wasp WSP-1A]}
  -
    name: Third
    units:
    - Stinger STG-3R
"""
ANCHORED = """\
lone: [item: PPC, Flamer]
left: &arm [PPC, Flamer]  # c1
right: *arm
base: &crew {gunnery: 3}
unit:
  <<: *crew  # c2
  pilot: Ann
"""


def changed(text, change):
    edit = YamlEdit(text, "file.yaml")
    change(edit.data)
    return edit.text()


def test_a_new_value_changes_nothing_else():
    assert changed(DESIGN, lambda data: put(data, "jump", 5)) == DESIGN.replace("jump: 4", "jump: 5")


def test_a_key_keeps_its_spelling_and_spacing():
    text = changed(DESIGN, lambda data: put(data, "chassis", "Tongs"))
    assert text == DESIGN.replace('"Anvil #1"', "Tongs")


def test_a_value_within_brackets_is_changed_in_place():
    def thicken(data):
        data["armor"][key_in(data["armor"], "center_torso")][1] = 8

    assert changed(DESIGN, thicken) == DESIGN.replace("[20, 6]", "[20, 8]")


def test_a_new_key_goes_in_its_order():
    text = changed(DESIGN, lambda data: put(data, "walk", 4, ("format", "tons", "walk", "jump")))
    assert text == DESIGN.replace("tons: 50\n", "tons: 50\nwalk: 4\n")


def test_a_new_list_takes_the_files_indent():
    text = changed(DESIGN, lambda data: put(data["equipment"], "head", inline(["Flamer"])))
    assert text == DESIGN.replace("# c8", "    head: [Flamer]\n# c8")


def test_the_comment_of_a_removed_key_stays():
    assert changed(DESIGN, lambda data: data.pop("jump")) == DESIGN.replace("jump: 4  # c3", "# c3")


def test_the_comments_within_a_replaced_value_go_above_it():
    text = changed(DESIGN, lambda data: put(data, "armor", "max"))
    assert "# c4 above the armor\n# c5 as thick as it gets\narmor: max\nprose:" in text


def test_an_item_that_moves_takes_its_comments():
    def move(data):
        first, _, third = data["formations"]
        third["units"].insert(0, first["units"].pop())

    locust = "      - design: Locust LCT-1V\n        pilot: Ann  # c4 a veteran\n"
    moved = "    - design: Locust LCT-1V\n      pilot: Ann  # c4 a veteran\n"
    assert changed(ROSTER, move) == ROSTER.replace(locust, "").replace(
        "    - Stinger", moved + "    - Stinger"
    )


def test_a_name_that_gains_a_pilot_stays_on_its_line():
    def crew(data):
        data["formations"][0]["units"][0] = {"design": "Atlas AS7-D", "gunnery": 2}

    assert changed(ROSTER, crew) == ROSTER.replace("Atlas AS7-D", "{design: Atlas AS7-D, gunnery: 2}")


def test_a_change_to_an_anchored_value_does_not_reach_its_alias():
    text = changed(ANCHORED, lambda data: data.update(left=["PPC"]))
    data = read_yaml(text, "file.yaml").data
    assert (data["left"], data["right"]) == (["PPC"], ["PPC", "Flamer"])


def test_a_mapping_of_one_key_has_its_braces():
    text = changed("a: {b: 1}\n", lambda data: data["a"].update(b={"c": 2}))
    assert text == "a: {b: {c: 2}}\n"


def test_a_renamed_key_keeps_its_place_and_its_comments():
    text = changed(DESIGN, lambda data: rename(data["equipment"], "RA", "front_right_leg"))
    assert text == DESIGN.replace("RA:", "front_right_leg:")


def test_an_unchanged_file_is_the_same_to_the_byte():
    text = "tons: 50   \r\nwalk: 4\r\n"
    assert changed(text, lambda data: put(data, "tons", 50)) == text


def test_a_file_that_is_no_mapping_is_refused():
    with pytest.raises(InputError, match="yaml-not-editable"):
        YamlEdit("- Atlas\n", "file.yaml")


WORDS = st.sampled_from(
    ["PPC", "a: b", "x # y", "[", "007", "12", "null", "", "two\nlines", "★", "- x", "it's"]
)
VALUES = st.recursive(
    WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=5,
)


def collections_in(value):
    if isinstance(value, dict | list):
        yield value
        for each in value.values() if isinstance(value, dict) else value:
            yield from collections_in(each)


@settings(max_examples=150)
@given(st.sampled_from([DESIGN, ROSTER, ANCHORED]), st.data())
def test_any_changes_give_the_data_and_keep_every_comment(text, choices):
    edit = YamlEdit(text, "file.yaml")
    held = choices.draw(VALUES)
    for _ in range(choices.draw(st.integers(1, 4))):
        collection = choices.draw(st.sampled_from(list(collections_in(edit.data))))
        places = list(collection) if isinstance(collection, dict) else list(range(len(collection)))
        action = choices.draw(st.sampled_from(["add", "set", "take"] if places else ["add"]))
        if action == "take":
            held = collection.pop(choices.draw(st.sampled_from(places)))
            continue
        if action == "set":
            collection[choices.draw(st.sampled_from(places))] = held
        elif isinstance(collection, dict):
            collection["new"] = held
        else:
            collection.insert(choices.draw(st.integers(0, len(places))), held)
        held = choices.draw(VALUES)
    edit.data.setdefault("format", "1")

    result = edit.text()
    assert read_yaml(result, "file.yaml").data == edit.data
    assert sorted(re.findall(r"# c\d", result)) == re.findall(r"# c\d", text)
