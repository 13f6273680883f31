"""The roster that the tracker saves, read back by the real reader."""

import json

import mechforge
from mechforge.core.files import bundled
from mechforge.forces.damage import is_damaged, is_destroyed
from mechforge.units.marks import CardMarks, ElementMarks
from tests.browser import needs_browser
from tests.tracker.phone import read_roster

pytestmark = needs_browser

COMPANY = """
name: Worn Company
year: 3070
limits: {pv: 900}
formations:
  - name: Command Lance
    loyalty: fanatical
    units:
      - design: Atlas AS7-D
        pilot: Ash
        gunnery: 2
        piloting: 3
        hits: 1
        abilities: [Sniper]
        commander: true
        damage: {armor_left: {RT: 0, LT: 0, CT: 0}, shots_left: {RT: {11: 2}}}
      - design: Archer ARC-2R
        card_marked: {armor: 2, criticals: [fire control], heat: 1}
      - design: Zeus ZEU-6S
        boxes_marked: {armor: 1, criticals: [weapon], seed: 123456789012345678}
      - {design: Locust LCT-1V, percent_lost: 100}
  - name: Armor Lance
    units: [{design: Manticore Heavy Tank, count: 2}]
  - name: Proto Point
    units: [{design: Centaur, count: 5}]
  - name: Militia
    units: [{counter: Infantry battalion, percent_lost: 50}]
"""
ATLAS, ARCHER, ZEUS, LOCUST, TANK = range(5)
FIRST_ELEMENT = 11


def as_yaml(run, path):
    """A roster as MechForge itself writes it."""
    return run("convert", path, "--to", "yaml", "-o", "-").stdout


def cards_of(path):
    """A roster's cards, without the names of their files."""
    return [card | {"source": ""} for card in mechforge.convert_to("alpha-strike", path)]


def faults(roster):
    return [found.message for found in roster.diagnostics if found.severity != "note"]


def test_a_force_that_was_not_touched_is_saved_as_it_was(phone, run):
    original = phone.open(COMPANY)
    assert phone.piece(ARCHER).locator('[aria-pressed="true"]').count() == 4
    assert phone.state(LOCUST) == "destroyed in an earlier game"
    assert phone.piece(LOCUST).locator(".boxes button:enabled").count() == 0
    saved = as_yaml(run, phone.save())
    assert "Worn Company" in saved
    assert saved == as_yaml(run, original)


def test_marks_in_both_games_are_read_back_with_all_that_was_there(phone):
    before = read_roster(phone.open(COMPANY))
    phone.tap(ATLAS, "Armor 10", "Structure 1", "MP 1", "Heat 2")
    phone.tap(ARCHER, "Armor 1", "Fire ctrl 1", "Heat 1")
    phone.tap(TANK, "Motive 11 1", "Engine 1", "Stunned 1")
    phone.tap(TANK + 1, "Destroyed 1")
    phone.press("BattleForce 2")
    phone.tap(FIRST_ELEMENT + ZEUS, "Armor 3", "Leg 1")
    phone.tap(FIRST_ELEMENT + 6, "Structure 1")
    after = read_roster(phone.save())

    units = after.units
    assert faults(after) == []
    assert units[ATLAS].card_marks == CardMarks(10, 1, ("mp",), heat=2)
    assert units[ATLAS].stated_damage == before.units[ATLAS].damage
    assert not is_damaged(units[ARCHER])
    assert units[TANK].card_marks == CardMarks(criticals=("engine",), motive=("halved",))
    assert is_destroyed(units[TANK + 1])
    assert units[ZEUS].element_marks == ElementMarks(3, 0, ("weapon", "leg"))
    assert units[ZEUS].entry["boxes_marked"]["seed"] == 123456789012345678
    assert [unit.element_marks for unit in units[6:11]] == [ElementMarks(structure=1)] * 5
    assert [unit.pilot for unit in units] == [unit.pilot for unit in before.units]
    assert (units[-1].percent_lost, after.year, after.limits) == (50, 3070, {"pv": 900})


def test_a_saved_roster_prints_as_the_page_that_was_left(phone):
    phone.open("units: [Atlas AS7-D]")
    phone.tap(0, "Armor 4", "Weapons 2", "Heat 1")
    left = phone.piece(0).locator("dl").all_text_contents(), phone.left(0)
    phone.open(phone.save().read_text(encoding="utf-8"), name="next")
    assert (phone.piece(0).locator("dl").all_text_contents(), phone.left(0)) == left
    assert phone.tab.is_disabled("#undo")


def test_the_text_to_copy_is_the_download_and_can_leave_out_heat(phone):
    phone.open("units: [Atlas AS7-D]")
    phone.tap(0, "Armor 1", "Heat 3")
    downloaded = phone.save().read_text(encoding="utf-8")
    assert "card_marked: {armor: 1, heat: 3}" in downloaded
    phone.press("Save")
    assert phone.tab.input_value("#roster-text") == downloaded
    phone.tab.check("#cool-down")
    assert "card_marked: {armor: 1}" in phone.tab.input_value("#roster-text")


def test_designs_in_files_of_their_own_travel_in_the_roster(phone):
    (mech,) = bundled("designs").glob("mechs/**/Atlas AS7-D.yaml")
    tank = bundled("designs") / "units/vehicle/Manticore Heavy Tank.yaml"
    (phone.folder / "mine.yaml").write_text(mech.read_text("utf-8").replace("AS7-D", "AS7-MINE"), "utf-8")
    (phone.folder / "tank.yaml").write_text(tank.read_text("utf-8").replace("Manticore", "Mine"), "utf-8")
    original = phone.open("units: [{design: mine.yaml, damage: {slots_hit: {RT: [1]}}}, tank.yaml]")
    values = cards_of(original)
    saved = phone.save()
    (phone.folder / "mine.yaml").unlink()
    (phone.folder / "tank.yaml").unlink()
    roster = read_roster(saved)
    assert [unit.name for unit in roster.units] == ["Atlas AS7-MINE", "Mine Heavy Tank"]
    assert faults(roster) == []
    assert cards_of(saved) == values


def test_a_card_played_as_a_mech_saves_only_what_its_type_has(phone):
    phone.open("units: [Manticore Heavy Tank]", edition="book")
    phone.tap(0, "Heat 1", "MP 1", "Weapons 1")
    assert "A saved roster keeps only" in phone.piece(0).inner_text()
    roster = read_roster(phone.save())
    assert (roster.units[0].card_marks, faults(roster)) == (CardMarks(criticals=("weapon",)), [])


def test_a_players_text_stays_text(phone):
    text = "</script><img src=x> {{ 7 }} $& \"é' <!--\n    card_marked: {piece: 0}"
    quoted = json.dumps(text)
    unit = f"{{design: Atlas AS7-D, name: {quoted}, pilot: {quoted}}}"
    before = read_roster(phone.open(f"name: {quoted}\nformations: [{{name: {quoted}, units: [{unit}]}}]"))
    phone.tap(0, "Armor 1")
    assert phone.tab.locator("img").count() == 0
    assert "</script><img src=x> {{ 7 }}" in phone.tab.inner_text("#last-change")
    after = read_roster(phone.save())
    assert (after.name, after.units[0].name) == (before.name, before.units[0].name)
    assert after.units[0].pilot == before.units[0].pilot
    assert after.units[0].card_marks == CardMarks(armor=1)
