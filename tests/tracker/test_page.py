"""Using the tracker on a phone: taps, undo, storage, the keyboard and the look of it."""

import pytest

import mechforge
from tests.browser import PHONE, needs_browser

pytestmark = needs_browser

CARD = '{size: 2, move: 8", armor: 6, structure: 4, damage: 2/2/1, specials: [CASE, ZZZ]}'
PAIR = f"name: Pair\nunits: [{{name: Walker, count: 2, card: {CARD}}}]"


def test_a_tap_marks_up_to_a_box_and_a_second_clears_from_it(phone):
    phone.open(PAIR)
    phone.tap(0, "Armor 4")
    assert (phone.left(0), phone.left(1)) == (2, 6)
    phone.tap(0, "Armor 2")
    assert phone.left(0) == 5
    assert phone.piece(0).locator('[aria-pressed="true"]').count() == 1


def test_a_reload_keeps_the_marks_the_undos_and_the_game(phone):
    phone.open("units: [Atlas AS7-D]")
    whole = phone.left(0), phone.left(1)
    phone.tap(0, "Armor 1")
    phone.press("BattleForce 2")
    phone.tap(1, "Armor 2")
    phone.tab.reload()
    assert phone.piece(1).is_visible()
    assert (phone.left(0), phone.left(1)) == (whole[0] - 1, whole[1] - 2)
    phone.press("Undo", "Undo")
    assert (phone.left(0), phone.left(1)) == whole
    assert phone.tab.is_disabled("#undo")


def test_reset_asks_first_keeps_earlier_damage_and_can_be_undone(phone):
    phone.open(f"units: [{{name: Walker, card: {CARD}, card_marked: {{armor: 1}}}}]")
    phone.tap(0, "Armor 3")
    phone.press("Reset", "Keep my marks")
    assert phone.left(0) == 3
    phone.press("Reset", "Clear them")
    assert phone.left(0) == 5
    phone.press("Undo")
    assert phone.left(0) == 3


def test_two_forces_of_one_name_keep_their_own_marks(phone):
    phone.open(PAIR)
    phone.tap(0, "Armor 3")
    phone.open(PAIR.replace("count: 2", "count: 2, pilot: Ash"))
    assert phone.left(0) == 6
    phone.open(PAIR)
    assert phone.left(0) == 3


def test_stored_marks_that_do_not_fit_are_passed_over(phone):
    phone.open(PAIR)
    phone.tap(0, "Armor 3")
    phone.tab.evaluate(
        """localStorage[STORAGE_KEY] = localStorage[STORAGE_KEY].replace('"armor":3', '"armor":9')"""
    )
    phone.tab.reload()
    assert phone.left(0) == 6


def test_without_storage_the_page_works_and_says_so(phone):
    phone.open(PAIR)
    assert phone.tab.is_hidden("#no-storage")
    private = phone.tab.context.browser.new_page(viewport=PHONE)
    private.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})")
    private.goto(phone.tab.url)
    private.click('#piece-0 [aria-label="Armor 2"]')
    assert private.inner_text('#piece-0 [data-left="armor"]') == "4"
    assert private.is_visible("#no-storage")
    private.close()


def test_the_keyboard_marks_and_undoes(phone):
    phone.open(PAIR)
    phone.piece(0).focus()
    for key in ("Tab", "ArrowRight", "Space", "Tab", "Enter"):
        phone.tab.keyboard.press(key)
    assert (phone.left(0), phone.left(0, "structure")) == (4, 3)
    phone.tab.keyboard.press("Control+z")
    assert (phone.left(0), phone.left(0, "structure")) == (4, 4)


def test_a_tap_explains_a_special(phone):
    phone.open(PAIR)
    for special, words in (("CASE", "ammo"), ("ZZZ", "does not know")):
        phone.piece(0).get_by_role("button", name=special).click()
        assert words in phone.tab.inner_text("dialog[open]").lower()
        phone.press("Close")


@pytest.mark.parametrize("game", ["Alpha Strike", "BattleForce 2"])
def test_every_kind_of_unit_fits_a_phone_with_large_labelled_controls(phone, game):
    printout = mechforge.print_sheets("Foundry Combat Team", output=phone.folder, sheet="tracker")
    phone.visit(printout["files"][0])
    phone.press(game)
    phone.tab.evaluate("all('details').forEach(each => each.open = true)")
    assert phone.tab.locator(".piece:visible").count() == 17
    assert phone.tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    controls = phone.tab.locator("button:visible, a:visible, summary:visible").evaluate_all(
        "all => all.map(each => [each.ariaLabel || each.innerText, each.offsetWidth, each.offsetHeight])"
    )
    assert [each for each in controls if not each[0] or min(each[1:]) < 44] == []


def test_each_side_of_a_scenario_has_its_own_page_with_the_kits_ids(phone):
    files = mechforge.print_sheets("Meet and Greet", output=phone.folder, sheet="tracker")["files"]
    for page, letter in zip(files, "AB", strict=True):
        phone.visit(page)
        assert phone.tab.locator(".piece .tag").all_inner_texts()[:2] == [f"{letter}1", f"{letter}2"]
        assert phone.tab.locator(".game").count() == 1

    _, defender = mechforge.print_sheets("Hold the Gap", output=phone.folder, sheet="tracker")["files"]
    phone.visit(defender)
    unit, element = phone.tab.locator(".group .tag").all_inner_texts()[:2]
    assert unit.startswith("B-")
    assert element == f"{unit}.1"
