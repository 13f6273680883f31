"""Armor given for both arms, every leg or both side torsos at once."""

import pytest

import mechforge

CHASSIS = "chassis: Test\ntons: 50\nwalk: 4\n"


def shown(tmp_path, text):
    path = tmp_path / "test.yaml"
    path.write_text(text)
    return mechforge.show(path)[0]


def errors(row):
    return [(each["code"], each["line"]) for each in row["diagnostics"] if each["severity"] == "error"]


@pytest.mark.parametrize(
    "torsos", ["side_torsos: [15, 5]", "Side Torsos: 15/5", "side-torsos: {front: 15, rear: 5}"]
)
def test_a_group_gives_its_points_to_each_location(tmp_path, torsos):
    row = shown(tmp_path, f"{CHASSIS}armor:\n  arms: 12\n  legs: 20\n  {torsos}\n")
    assert list(row["armor"].values()) == [0, 0, 15, 15, 12, 12, 20, 20]
    assert row["rear_armor"] == {"center_torso": 0, "left_torso": 5, "right_torso": 5}


@pytest.mark.parametrize(
    ("body", "legs"), [("biped", 2), ("lam", 2), ("tripod", 3), ("quad", 4), ("quadvee", 4)]
)
def test_legs_are_all_that_the_body_has(tmp_path, body, legs):
    armor = shown(tmp_path, f"{CHASSIS}body: {body}\narmor: {{legs: 20}}\n")["armor"]
    assert [points for location, points in armor.items() if location.endswith("leg")] == [20] * legs


def test_a_quads_arms_are_its_front_legs(tmp_path):
    armor = shown(tmp_path, f"{CHASSIS}body: quad\narmor: {{arms: 12, legs: 20}}\n")["armor"]
    assert (armor["front_right_leg"], armor["rear_right_leg"]) == (12, 20)


@pytest.mark.parametrize("armor", ["{RA: 16, arms: 12}", "{arms: 12, RA: 16}"])
def test_a_location_overrides_its_group(tmp_path, armor):
    row = shown(tmp_path, f"{CHASSIS}armor: {armor}\n")
    assert (row["armor"]["left_arm"], row["armor"]["right_arm"], errors(row)) == (12, 16, [])


def test_max_fills_only_what_no_group_gives(tmp_path):
    armor = shown(tmp_path, f"{CHASSIS}armor: {{max: true, arms: 0}}\n")["armor"]
    assert (armor["left_arm"], armor["left_leg"]) == (0, 24)


def test_a_variants_group_replaces_its_bases_locations(tmp_path):
    armor = shown(tmp_path, "based_on: Atlas AS7-D\nmodel: X\narmor: {legs: 33}\n")["armor"]
    assert (armor["left_leg"], armor["right_leg"], armor["left_arm"]) == (33, 33, 34)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("arms: 17", "armor-over-maximum"),
        ("side_torsos: [5, 20]", "armor-over-maximum"),
        ("legs: [9, 2]", "bad-location"),
    ],
)
def test_a_fault_points_at_the_groups_line(tmp_path, line, code):
    assert set(errors(shown(tmp_path, f"{CHASSIS}armor:\n  head: 9\n  {line}\n"))) == {(code, 6)}


def test_a_misspelt_group_is_suggested(tmp_path):
    row = shown(tmp_path, f"{CHASSIS}armor: {{side_torso: 9}}\n")
    assert "side_torsos" in row["diagnostics"][0]["help"]
