"""Any run of changes, to a roster of any shape, keeps the player's comments and all that was not changed."""

import random
import re
from collections import Counter

import pytest

from mechforge.app.force_editor.view import force_view
from mechforge.app.workspace import Workspace
from tests.workbench.open_force import OpenForce

# A comment such as `# of Ada` stands beside or above the unit whose warrior that is.
SHAPES = {
    "a long plain list": """\
# The whole of our stable.
name: Stable
experience: veteran
units:
  # of Ada
  - {design: Atlas AS7-D, pilot: Ada, gunnery: 2, commander: true}
  - {design: Archer ARC-2R, count: 6, pilot: Bo}  # of Bo
  - Locust LCT-1V   # needs paint
  - Locust LCT-1V   # borrowed

  - Manticore Heavy Tank
  - {design: Foot Platoon (Rifle), count: 2}
  - design: Zeus ZEU-6S  # of Cy
    pilot: Cy
    # won at cards
    abilities: [Sniper, Hot Dog]
# The end.
""",
    "defaults at every level": """\
format: 1
Name: "Mixed: #1"  # quoted
Organization: IS
limits: {pv: 900}
gunnery: 5
units:
- {design: Atlas AS7-D, pilot: Ada}  # of Ada
formations:
- name: First Company  # the old guard
  type: battle
  loyalty: fanatical
  piloting: 2
  percent_lost: 20
  formations:
  - name: Red Lance
    skill: 2
    units: [Warhammer WHM-6R, Marauder MAD-3R, Foot Platoon (Rifle)]  # all red
  # second in line
  - name: Blue Lance
    percent_lost: 0
    units:
    - {chassis: Archer, model: ARC-2R, Pilot: Bo, hits: 2}  # of Bo
    - {name: Locust LCT-1V, network: none, role: Sniper}
- name: Tail Lance
  type: support
  supports: Red Lance
  experience: green
  units:
  - Foot Platoon (SRM)
  - No Such 'Mech  # to be designed
- name: Empty Lance  # for later
""",
    "typed in and damaged": """\
units:
  - name: Field Tank  # of Ada
    pilot: Ada
    count: 4
    card: {type: CV, size: 3, move: 8"t, armor: 5, structure: 3, damage: 3/3/1, specials: [SRCH], pv: 30}
    element: {mp: 4t, structure: 6, damage: 3/2/1, weight_class: heavy, points: 8}  # guessed
  - {counter: Infantry battalion, count: 2}
  - {combat_element: Armor battalion, experience: veteran, percent_lost: 40}
  - design: Atlas AS7-D
    name: >-
      Old # Faithful
    damage:
      armor_left: {RT: 3, HD: 0}  # a close call
      destroyed:
        - RL  # at the ford
  - {design: Archer ARC-2R, card_marked: {armor: 7, criticals: [fire control, mp]}}
  - {design: Zeus ZEU-6S, boxes_marked: {armor: 5}}
""",
    "anchors": """\
formations:
  - &line
    name: Line Lance
    units: &four
      - &ace {design: Atlas AS7-D, gunnery: 2}  # the pattern
      - *ace
      - {<<: *ace, pilot: Ada}  # of Ada
  - {<<: *line, name: Second Lance}
  - name: Third Lance
    units: *four  # the same again
""",
    "brackets": """\
{"name": "Like JSON",  # a note
 "formations": [
  {"name": "One", "units": [
     "Atlas AS7-D",  # heavy
     "Locust LCT-1V"]},
  # the other
  {"units": [{"design": "Archer ARC-2R", "count": 3}]}]}
""",
    "points in a star": """\
organisation: clan
formations:
  - name: Armor Star
    formations:
      - {name: Point One, units: [{design: Manticore Heavy Tank, count: 2}]}  # tracked
      - name: Point Two
        units: [Striker Light Tank, Maxim Heavy Hover Transport]
  - units:
      - {design: Mad Cat (Timber Wolf) Prime, count: 7, pilot: Ada}  # of Ada
      - {design: "IS Standard Battle Armor [Laser](Sqd4)", count: 2}
""",
}
RUNS = 3
CHANGES_IN_A_RUN = 8


def comments_in(text):
    return Counter(re.findall(r"(?<!Old )(?<!: )# .*", text))


def facts(unit):
    """All that a roster says of a unit, but for its command."""
    figures = (unit.card, unit.element, unit.counter and unit.counter.code, bool(unit.combat_element))
    damage = (unit.entry.get("damage"), unit.card_marks, unit.element_marks, unit.percent_lost)
    return unit.name, unit.pilot, unit.network, unit.entry.get("role"), repr(figures), repr(damage)


def make_a_change(force, dice):
    """Make one at random, and give the facts of the units that there should then be."""
    formations = list(force_view(force.workspace, force.roster).top.walk())
    units = [unit for formation in formations for unit in formation.units]
    expected = Counter(facts(each.unit) for each in units)
    unit = dice.choice(units)
    formation = dice.choice(formations)
    match dice.choice(["move", "move", "command", "remove", "add", "rename", "type", "grow", "regroup"]):
        case "move" if formation.takes_units:
            force.change("move", unit=unit.reference, within=formation.reference)
        case "move":
            force.change("move", unit=unit.reference, in_place_of=dice.choice(units).reference)
        case "command":
            force.change("set", unit=unit.reference, key="commander", value="true")
        case "remove" if len(units) > 1 and not unit.unit.pilot.name:
            force.change("remove", unit=unit.reference)
            expected -= Counter([facts(unit.unit)])
        case "add":
            force.change("add", value="Wasp WSP-1A")
        case "rename":
            force.change("set", formation=formation.reference, key="name", value="<b>: 'Été' & \"co\"")
        case "type" if formation.types:
            force.change("set", formation=formation.reference, key="type", value="fire")
        case "grow" if formation.levels_to_add:
            force.change("add formation", formation=formation.reference, value=formation.levels_to_add[0])
        case "regroup":
            others = [each for each in formations[1:] if each not in list(formation.walk())]
            if others:
                force.change("move", formation=formation.reference, in_place_of=dice.choice(others).reference)
    return Counter({each: count for each, count in expected.items() if each[0] != "Wasp WSP-1A"})


def assert_comments_are_with_their_units(force):
    lines = force.text.split("\n")
    for number, line in enumerate(lines, 1):
        if of := re.search(r"# of (\w+)", line):
            while lines[number - 1].lstrip().startswith("#"):
                number += 1
            here = [unit.pilot.name for unit in force.roster.units if unit.place.line == number]
            assert of[1] in here, force.text


@pytest.mark.parametrize("shape", SHAPES)
def test_changes_lose_nothing(shape):
    workspace = Workspace()
    for seed in range(RUNS):
        dice = random.Random(seed)
        force = OpenForce(workspace, SHAPES[shape])
        for _ in range(CHANGES_IN_A_RUN):
            before = force.text
            expected = make_a_change(force, dice)
            kept = Counter(facts(unit) for unit in force.roster.units if unit.name != "Wasp WSP-1A")
            assert kept == expected, f"{before}\n{force.text}"
            assert comments_in(force.text) == comments_in(before), f"{before}\n{force.text}"
            if shape != "anchors":
                assert_comments_are_with_their_units(force)
