"""The page's figures are the play-test's. A few are also worked by hand."""

import json
from random import Random

import pytest

from mechforge.convert.damage.cards import is_fatal
from mechforge.forces import scales
from mechforge.forces.chain_of_command import battleforce_units
from mechforge.games.alpha_strike.rules import to_hit
from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.force import Combatant
from mechforge.games.alpha_strike.rules.profile import BOX_PROFILE, profile_of
from mechforge.games.alpha_strike.rules.specials import specials_of
from mechforge.games.alpha_strike.rules.terrain import Spot
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.unit_tables import read_unit_tables
from mechforge.games.battleforce2.rules.force import Force, Posting, Wear
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.setup import build_units
from mechforge.games.battleforce2.rules.to_hit import base_number
from mechforge.library.settings import Settings
from mechforge.sheets.text_metrics import DASH, MINUS
from mechforge.units.marks import CARD_CRITICALS, CardMarks
from tests.browser import needs_browser
from tests.tracker.phone import read_roster

pytestmark = needs_browser

GROUND_FORCE = """
units:
  - {design: Atlas AS7-D, gunnery: 2, abilities: [Sniper]}
  - {design: Griffin GRF-1N, abilities: [Speed Demon]}
  - Locust LCT-1V
  - Manticore Heavy Tank
  - Pegasus Scout Hover Tank
  - Warrior Attack Helicopter H-7
  - Elemental Battle Armor [Laser](Sqd5)
  - Foot Platoon (SRM)
  - Centaur
  - name: Myomer
    card: {size: 2, move: 12"/8"j, armor: 3, structure: 5, damage: 4/2/0*, specials: [TSM, JMPS1, SHLD]}
  - name: Digger
    card: {type: IM, size: 2, move: 6", armor: 0, structure: 1, damage: 1/0/0, specials: [EE]}
  - name: Truck
    card: {type: SV, size: 1, move: 22"w, armor: 1, structure: 2, damage: 5/3/1}
"""
STATES_A_PIECE = 80


def random_marks(boxes, chance):
    """Marks on a few of the tracks, with the hits in any order."""
    counts = {track: chance.randint(0, most) if chance.random() < 0.4 else 0 for track, most in boxes.items()}
    counts["destroyed"] = 0
    marks = {track: counts.pop(track) for track in ("armor", "structure", "heat")}
    hits = [track for track, count in counts.items() for _ in range(count)]
    chance.shuffle(hits)
    return marks | {"hits": hits}


def states_on_the_page(phone, number):
    """Many random marks for a piece, each with the figures that the page's script gives them."""
    chance = Random(number)
    boxes = phone.tab.evaluate("number => force.pieces[number].boxes", number)
    all_marks = [random_marks(boxes, chance) for _ in range(STATES_A_PIECE)]
    script = f"{json.dumps(all_marks)}.map(marks => figuresOf(force.pieces[{number}], marks))"
    return list(zip(all_marks, json.loads(phone.tab.evaluate(f"JSON.stringify({script})")), strict=True))


@pytest.mark.parametrize("edition", EDITIONS)
def test_cards_show_what_the_rules_give_in_any_state(phone, edition):
    ruleset = Settings().ruleset
    rules = EDITIONS[edition]
    roster = read_roster(phone.open(GROUND_FORCE, edition=edition))
    cards = scales.cards(roster, ruleset).pieces
    assert len(cards) == 12
    atlas = cards[0].card
    plain_target = Unit(
        1, 1, "", Combatant(atlas), Spot((0, 0)), BOX_PROFILE, specials_of(atlas, rules.specials)
    )
    for number, fielded in enumerate(cards):
        card = fielded.card
        profile = profile_of(card, read_unit_tables(ruleset), rules.units)
        for marks, shown in states_on_the_page(phone, number):
            hits = marks["hits"]
            criticals = tuple(hit for hit in hits if hit in CARD_CRITICALS)
            marked = CardMarks(marks["armor"], marks["structure"], criticals, heat=marks["heat"])
            assert shown["destroyed"] == is_fatal(card, marked)
            if shown["destroyed"]:
                continue
            combatant = Combatant(card, fielded.skill, fielded.unit.pilot.abilities, marks=marked)
            unit = Unit(0, 0, "", combatant, Spot((0, 0)), profile, specials_of(card, rules.specials))
            if unit.type.arm == "vehicle":
                unit.slowed_by = [hit for hit in hits if hit in ("slowed", "halved", "stopped", "engine")]
            unit.stunned = "stunned" in hits
            unit.apply_effects()

            assert (shown["move"], shown["jump"]) == (f'{unit.move}"', f'{unit.jump}"')
            assert int(shown["tmm"].replace(MINUS, "-")) == to_hit.target_movement(unit, None)
            assert shown["jump_tmm"] == (str(unit.jump_tmm) if unit.jump else DASH)
            assert [shown[f"damage{bracket}"] for bracket in range(3)] == list(map(str, unit.damage))
            assert ("crippled" in shown["states"]) == unit.crippled
            assert ("shut down" in shown["states"]) == unit.shutdown
            numbers = [f"{each}+" for each in to_hit.gunnery(unit, plain_target)]
            expected = [DASH] * 3 if unit.shutdown or unit.stunned else numbers
            assert [shown[f"to_hit{bracket}"] for bracket in range(3)] == expected


def test_elements_and_their_units_show_what_the_rules_give_in_any_state(phone):
    roster = read_roster(phone.open(GROUND_FORCE))
    number = phone.tab.locator("#alpha-strike .piece").count()
    for given in battleforce_units(roster, Settings().ruleset).pieces:
        states = [states_on_the_page(phone, number + place) for place in range(len(given.elements))]
        number += len(states)
        trials = list(zip(*states, strict=True))
        all_shown = [[shown for _, shown in trial] for trial in trials]
        for trial, unit_move in zip(
            trials, phone.tab.evaluate("all => all.map(unitMove)", all_shown), strict=True
        ):
            wear = tuple(Wear(m["armor"], m["structure"], tuple(m["hits"]), m["heat"]) for m, _ in trial)
            (unit,) = build_units(Force("", "A", (Posting(given, wear=wear),)), 0, Options())
            assert unit_move == (
                f"Unit MP {unit.mp}{'J' if unit.jumps else ''}" if unit.alive else "Destroyed"
            )
            for member, (_, shown) in zip(unit.members, trial, strict=True):
                assert shown["destroyed"] == bool(member.fate)
                if member.fate:
                    continue
                assert shown["base"] == str(base_number(unit, member))
                assert shown["overheat"] == str(unit.max_overheat(member))
                assert [shown[f"damage{band}"] for band in range(3)] == [
                    str(v or DASH) for v in member.values
                ]
                if not member.shut_down:
                    assert shown["mp"] == member.mp
                    assert int(shown["to_hit1"].replace(MINUS, "-")) == member.modifier + 2
    assert number == phone.tab.locator(".piece").count() == 21


def test_a_card_follows_heat_and_critical_hits(phone):
    phone.open("""units: [{name: Runner, skill: 3, card: {size: 2, move: 16", armor: 2, structure: 4,
        damage: 3/2/0*, specials: [REAR2/1/-]}}]""")
    assert "Alpha Strike Box Set" in phone.tab.inner_text(".edition")
    assert phone.shows(0, "move tmm to_hit0 to_hit2") == ['16"', "3", "3+", "7+"]
    phone.tap(0, "Heat 2", "Fire ctrl 1")
    assert phone.shows(0, "move tmm to_hit0 to_hit2") == ['12"', "2", "7+", "11+"]
    phone.tap(0, "MP 1", "Weapons 1")
    assert phone.shows(0, "move tmm damage0 damage1 damage2") == ['4"', "0", "2", "1", "0"]
    assert phone.shows(0, "weakened") == ["REAR 1/0/0"]
    phone.tap(0, "Armor 2", "Structure 2")
    assert phone.state(0) == "crippled"
    phone.tap(0, "Shut down")
    assert (phone.state(0), phone.shows(0, "tmm")) == ("shut down · crippled", [f"{MINUS}4"])
    phone.tap(0, "Engine 2")
    assert phone.state(0) == "destroyed"


def test_the_order_of_motive_hits_counts(phone):
    phone.open(
        'units: [{name: Car, count: 2, card: {type: CV, size: 1, move: 16"h, armor: 1, structure: 1}}]'
    )
    assert "Commander's Edition" in phone.tab.inner_text(".edition")
    phone.tap(0, f"Motive 9{DASH}10 1", "Motive 11 1")
    phone.tap(1, "Motive 11 1", f"Motive 9{DASH}10 1")
    assert phone.shows(0, "move") + phone.shows(1, "move") == ['7"', '6"']


def test_a_fighter_follows_its_printed_card(phone):
    phone.open("""units: [{name: Dart, card: {type: AF, size: 1, move: 9a, armor: 2, structure: 2,
        damage: 3/3/2, extreme: 2}}]""")
    phone.tap(0, "Engine 1", "Weapons 1", "Heat 1")
    assert phone.shows(0, "move damage3 to_hit3") == ["4", "1", "11+"]
    assert "Play-tests leave this type of unit out" in phone.piece(0).inner_text()


def test_hexes_and_extreme_range(phone):
    roster = 'units: [{name: Gun, card: {size: 2, move: 10", armor: 1, structure: 1, damage: 3/3/3}}]'
    phone.open(roster, hexes=True, extreme=True)
    phone.tap(0, "Heat 1")
    assert phone.shows(0, "move damage3 to_hit3") == ["4", "2", "11+"]
