"""The library screen, as a player uses it. The figures are the published ones."""

import re
from html import unescape

import pytest

from tests.browser import PHONE
from tests.workbench.served import scrolls_sideways, unlabelled_controls, visiting

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
OVERWEIGHT = "based_on: Atlas AS7-D\nmodel: AS7-X\nwalk: 4\n"
VIEWS = ("summary", "sheet", "readout", "text")


def text_of(served, part, **parameters):
    html = served.ask(f"/library/{part}", **parameters)["html"]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def names(tab):
    return tab.get_by_role("table", name="Units").get_by_role("link")


def details(tab):
    return tab.get_by_role("region", name="Details")


@pytest.mark.parametrize(
    "unit",
    [
        "Atlas AS7-D",
        "Manticore Heavy Tank",
        "Elemental Battle Armor [Laser](Sqd5)",
        "Foot Platoon (Rifle)",
        "Centaur",
        "Corsair CSR-V12",
    ],
)
def test_each_kind_of_unit_has_every_view_and_can_be_compared(served, unit):
    summary, sheet, readout, text = (text_of(served, "details", unit=unit, view=view) for view in VIEWS)
    assert "Planetary Assault" in summary
    assert "Zoom in" in sheet
    assert "How its values are worked out" in readout
    assert "Battle Value" in text
    assert ("Refit a copy" in summary) == (unit in ("Atlas AS7-D", "Manticore Heavy Tank"))
    assert "432" in text_of(served, "details", unit=unit, compare="Locust LCT-1V")


def test_the_summary_has_the_weapons_and_their_damage_by_range(served):
    summary = text_of(served, "details", unit="Hunchback HBK-4G")
    assert "AC/20 RT 14 10 7 20 \u2013 3/6/9 10" in summary
    # An AC/20, two medium lasers and a small laser make 14 heat, and it sheds 13.
    assert "1\u20133 33 33.0 14 +1 +3" in summary


def test_the_summary_explains_the_specials_and_prices_other_crews(served):
    summary = text_of(served, "details", unit="Atlas AS7-D")
    assert "IF Indirect fire" in summary
    # It is worth 52 PV, and each step adds 10 or takes off 5. At 3/4 it is worth 1,897 x 1.32.
    assert "PV 92 82 72 62 52 47 42 37" in summary
    assert re.search(r"Piloting 4 \d+ \d+ \d+ 2504 ", summary)
    assert "Piloting" not in text_of(served, "details", unit="Centaur")


def test_equipment_that_is_no_weapon_is_shown_and_compared(served):
    assert "Other equipment 5 \xd7 Jump Jet" in text_of(served, "details", unit="Griffin GRF-1N")
    assert "Jump Jet (differs) 5" in text_of(served, "details", unit="Griffin GRF-1N", compare="Atlas AS7-D")


def test_the_list_shows_cards_or_equipment(served):
    cards = text_of(served, "results", q="atlas as7d", columns="card")
    assert 'AC2/2/-, IF1, LRM1/1/1, REAR1/1/- 6" 5 5 2 10 8 52' in cards
    equipment = text_of(served, "rows", q="hbk-4g", columns="equipment")
    assert "AC/20, 2 \xd7 Medium Laser, Small Laser" in equipment


def test_an_illegal_design_is_marked_with_its_fault(served):
    (served.folder / "fast.yaml").write_text(OVERWEIGHT)
    assert "Atlas AS7-X Yours Illegal" in text_of(served, "results", q="as7-x")
    assert "Atlas AS7-X" in text_of(served, "results", columns="card", sort="long", q="atlas")
    assert re.search("Why it is illegal.*100-ton", text_of(served, "details", unit="fast.yaml"))


def test_a_broken_file_is_counted_and_can_be_mended(served):
    (served.folder / "broken.yaml").write_text("based_on: [")
    assert "1 design file of yours cannot be read" in text_of(served, "results")
    assert re.search("broken.yaml, line 1.*Mend it", text_of(served, "details", unit="broken.yaml"))
    assert "Mend it" not in text_of(served, "details", unit="gone.yaml")


@pytest.mark.parametrize(
    ("part", "parameters", "said"),
    [
        ("results", {"tons_from": "heavy"}, "The tons filter has heavy ; give a whole number"),
        ("results", {"bv_from": "2,000", "bv_to": "1000"}, "put the lower number first"),
        ("results", {"faction": "Davion"}, "No library says what Federated Suns fields"),
        ("results", {"era": "Stone Age"}, "There is no era called Stone Age"),
        ("results", {"q": "atlas", "kind": "vehicle"}, "They hide the 2 units with that name"),
        ("results", {"faction": "FS", "year_to": "30"}, "give “Year to” as 1900 to 9999"),
        ("results", {"equipment": "gaus rifel"}, "No unit carries gaus rifel ; did you mean Gauss Rifle ?"),
        ("results", {"equipment": "ppc, " * 50}, "at most 200 characters"),
        ("results", {"specials": "zzz"}, "No card has the special zzz"),
        ("results", {"move": "fast"}, "The move filter has fast"),
        ("details", {"unit": "Atlas AS7-D", "view": "factions"}, "No faction tables"),
        ("results", {"show": "own"}, "You have no designs yet"),
        ("details", {"unit": "gone.yaml"}, "There is no gone.yaml in the folder or the library"),
        ("details", {"unit": "Anvil Company"}, "Anvil Company is not one unit"),
        ("details", {"unit": "../outside.yaml"}, "This unit cannot be shown"),
    ],
)
def test_what_cannot_be_shown_is_explained_in_its_place(served, part, parameters, said):
    assert said in text_of(served, part, **parameters)


def test_the_address_keeps_the_search_the_sort_and_the_unit(tab):
    tab.goto("/library")
    tab.get_by_role("searchbox").fill("wa")
    tab.get_by_label("Kind").select_option("'Mech")
    tab.get_by_label("Tons from").fill("70")
    tab.get_by_label("Tons to").fill("70")
    expect(names(tab)).to_have_text(["Warhammer WHM-6R", "Warhammer WHM-8R"])
    tab.get_by_role("button", name="BV").click()
    expect(names(tab)).to_have_text(["Warhammer WHM-8R", "Warhammer WHM-6R"])
    names(tab).last.click()
    tab.get_by_role("tab", name="Record sheet").click()
    expect(tab.get_by_role("img", name="Record sheet of Warhammer WHM-6R")).to_be_visible()

    tab.reload()
    expect(tab.get_by_role("img", name="Record sheet of Warhammer WHM-6R")).to_be_visible()
    expect(names(tab)).to_have_text(["Warhammer WHM-8R", "Warhammer WHM-6R"])
    expect(tab).to_have_title(re.compile("Warhammer WHM-6R"))
    tab.go_back()
    expect(details(tab)).to_contain_text("Choose a unit")
    tab.go_back()
    expect(names(tab)).to_have_text(["Warhammer WHM-6R", "Warhammer WHM-8R"])
    tab.go_back()
    expect(tab.get_by_label("Tons to")).to_have_value("")
    tab.get_by_role("button", name="Clear filters").click()
    expect(names(tab).filter(has_text="Wasp WSP-1A")).to_be_visible()
    expect(tab).to_have_url(re.compile(r"/library\?q=wa$"))


def test_the_further_filters_are_open_while_one_is_in_use(tab):
    tab.goto("/library?kind=mech")
    expect(tab.get_by_label("Carries")).to_be_hidden()
    tab.get_by_role("button", name="More filters").click()
    tab.get_by_label("Carries").fill("ac20")
    tab.get_by_label("Rules level").select_option("Introductory")
    tab.get_by_label("Armor", exact=True).fill("10")
    tab.get_by_role("button", name="Cards").click()
    tab.reload()
    expect(tab.get_by_label("Carries")).to_be_visible()
    expect(names(tab)).to_have_text(["Atlas AS7-D"])
    expect(tab.get_by_role("columnheader", name="Move")).to_be_visible()
    tab.get_by_role("button", name="Clear filters").click()
    expect(tab).to_have_url(re.compile(r"/library\?columns=card$"))


def test_a_units_chassis_leads_to_its_other_models_and_a_copy_to_the_lab(tab, served):
    tab.goto("/library?unit=Locust+LCT-1V")
    details(tab).get_by_role("button", name="Locust", exact=True).click()
    expect(names(tab)).to_have_text(["Locust LCT-1V", "Locust LCT-7V"])
    tab.get_by_role("button", name="Refit a copy").click()
    tab.get_by_label("Name of the copy").fill("Locust LCT-1Q")
    tab.keyboard.press("Enter")
    expect(tab).to_have_url(re.compile(r"/lab\?file=Locust"))
    assert [file.name for file in served.folder.glob("*.yaml")] == ["Locust LCT-1Q.yaml"]
    assert "Locust LCT-1Q Yours Inner Sphere Scout" in text_of(served, "results", show="own", bv_to=432)


def test_the_list_goes_on_and_says_how_to_get_more_units(tab):
    tab.goto("/library?sort=name")
    tab.get_by_role("button", name="No faction tables").click()
    expect(tab.get_by_role("dialog")).to_contain_text("data/forcegenerator")
    tab.keyboard.press("Escape")
    names(tab).first.press("End")
    expect(names(tab).last).to_have_text("Zeus ZEU-6S")
    shown = names(tab).all_text_contents()
    assert len(set(shown)) == len(shown) == int(tab.locator("#result-count").text_content().split()[0])
    tab.get_by_role("link", name="Add MegaMek's units").click()
    expect(tab.locator(":target")).to_contain_text("Add your MegaMek folder")


def test_two_units_are_compared_by_keyboard(tab):
    tab.goto("/library")
    expect(tab.get_by_role("searchbox")).to_be_focused()
    tab.keyboard.press("/")
    expect(tab.get_by_role("searchbox")).to_have_value("")
    tab.keyboard.type("locust")
    tab.keyboard.press("ArrowDown")
    expect(details(tab).get_by_role("heading", level=2)).to_have_text("Locust LCT-1V")
    for key in ("Enter", "Tab", "Tab", "Tab", "Tab", "Enter"):
        tab.keyboard.press(key)
    tab.keyboard.type("atlas as7d")
    tab.keyboard.press("Enter")
    value = details(tab).get_by_role("row", name="Battle Value 2")
    expect(value).to_contain_text(re.compile(r"differs.*432\s+1,897 \+1,465", re.S))

    # The list now chooses the second unit.
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("searchbox")).to_be_focused()
    tab.keyboard.press("ArrowDown")
    expect(names(tab).first).to_be_focused()
    tab.keyboard.press("ArrowDown")
    expect(tab).to_have_title(re.compile("Locust LCT-1V and Locust LCT-7V"))
    same = details(tab).get_by_role("row", name="20-ton")
    expect(same).to_be_visible()
    tab.get_by_label("Differences only").check()
    tab.reload()
    expect(value).to_be_visible()
    expect(same).to_be_hidden()
    tab.get_by_role("button", name="Take Locust LCT-1V out").click()
    expect(details(tab).get_by_role("heading", level=2)).to_have_text("Locust LCT-7V")


def test_units_are_added_to_a_new_force_and_then_to_that_one(tab, served):
    (served.folder / "Another.yaml").write_text("name: Another\nunits: [Wasp WSP-1A]\n")
    tab.goto("/library?q=atlas&unit=Atlas+AS7-D")
    details(tab).get_by_role("button", name="Add to a force").click()
    tab.get_by_role("combobox", name="Force").select_option("A new force…")
    tab.get_by_label("Name of the new force").fill("Steiner Scouts")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("button", name="Open the force")).to_be_visible()

    row = tab.get_by_role("row", name="Atlas AS7-S4")
    row.hover()
    row.get_by_role("button", name="Add to a force").click()
    expect(tab.get_by_role("button", name="Add", exact=True)).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    names(tab).first.press("+")
    expect(tab.get_by_role("button", name="Add", exact=True)).to_be_focused()
    tab.keyboard.press("Escape")
    saved = (served.folder / "Steiner Scouts.yaml").read_text()
    assert re.findall(r"Atlas [\w-]+", saved) == ["Atlas AS7-D", "Atlas AS7-S4"]


def test_the_forum_text_is_copied(browser, served):
    with visiting(browser, served, permissions=["clipboard-read", "clipboard-write"]) as tab:
        tab.goto("/library?unit=Atlas+AS7-D&view=text")
        tab.get_by_role("button", name="Copy the text").click()
        expect(tab.get_by_text("The text is copied.")).to_be_visible()
        copied = tab.evaluate("navigator.clipboard.readText()").splitlines()
    assert copied[0] == "Atlas AS7-D"
    assert "Battle Value: 1,897" in copied


def test_on_a_phone_everything_fits_and_a_name_stays_text(browser, served):
    (served.folder / "odd.yaml").write_text(f"based_on: Atlas AS7-D\nchassis: '{MARKUP}'\n")

    def check():
        expect(tab.locator("[aria-busy=true]")).to_have_count(0)
        assert not scrolls_sideways(tab)
        assert unlabelled_controls(tab) == []
        assert tab.locator("main img").count() == 0

    with visiting(browser, served, PHONE) as tab:
        tab.goto("/library")
        tab.get_by_role("button", name="Filters").click()
        tab.get_by_label("Show", exact=True).select_option("My designs")
        expect(names(tab)).to_have_text([f"{MARKUP} AS7-D"])
        check()
        names(tab).click()
        expect(details(tab).get_by_role("heading", level=2)).to_contain_text(MARKUP)
        expect(details(tab).get_by_role("link", name="Edit")).to_have_attribute("href", "/lab?file=odd.yaml")
        for title in ("Record sheet", "Readout", "Factions", "Text", "Summary"):
            tab.get_by_role("tab", name=title).click()
            check()
        tab.get_by_role("button", name="Compare").click()
        tab.get_by_role("combobox", name="With").fill("elemental")
        tab.get_by_role("option", name="Elemental").click()
        expect(details(tab)).to_contain_text("Side by side")
        check()
        tab.get_by_role("button", name="back to the list").click()
        expect(tab.get_by_role("searchbox")).to_be_visible()
