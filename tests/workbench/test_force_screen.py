"""The force screen, in a browser. Figures of published units are the Master Unit List's."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE
from tests.forces.rosters import COMPANY_CSV, load
from tests.workbench.served import scrolls_sideways, settled, unlabelled_controls, visiting

HAMMERS = """\
name: Hammers  # since 3020
formations:
  - name: Red Lance
    units:
      - Atlas AS7-D  # dented
      - Archer ARC-2R
  - name: Blue Lance
    units:
      - Locust LCT-1V
"""
ATLAS_LINE = "      - Atlas AS7-D  # dented\n"
ATLAS_IN_BLUE = HAMMERS.replace(ATLAS_LINE, "") + ATLAS_LINE


@pytest.fixture
def file(served):
    path = served.folder / "Ada's #1 & é.yaml"
    path.write_text(HAMMERS, encoding="utf-8")
    return path


def visit(tab, more=""):
    tab.goto(f"/force?file=Ada's+%231+%26+é.yaml{more}")
    settled(tab)


def labelled(tab, label):
    return tab.get_by_label(label, exact=True)


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def saved(tab, file):
    expect(tab.locator("#save-state")).to_have_text("Not saved")
    tab.keyboard.press("Control+s")
    expect(tab.locator("#save-state")).to_have_text("Saved")
    return file.read_text(encoding="utf-8")


def test_a_force_is_built_from_nothing_by_keyboard(tab, served):
    tab.goto("/force")
    button(tab, "New force").press("Enter")
    tab.keyboard.type("<b>Wolves\n")
    expect(tab.locator("h1")).to_have_text("<b>Wolves")
    button(tab, "Add a unit to <b>Wolves").press("Enter")
    for typed, name in (("as7-d", "Atlas AS7-D"), ("lct-1v", "Locust LCT-1V")):
        tab.keyboard.type(typed)
        tab.keyboard.press("Enter")
        expect(labelled(tab, f"Move {name}")).to_be_visible()

    labelled(tab, "Warrior of Atlas AS7-D").focus()
    tab.keyboard.type("Ada: #1")
    for key in ("Tab", "3", "Tab", "4"):
        tab.keyboard.press(key)
    labelled(tab, "Point Value limit").fill("100")
    tab.keyboard.press("Enter")
    # At Skill 3 the Atlas's 52 points become 62, and the Locust is 18.
    expect(tab.locator("[data-measure=pv]")).to_contain_text("20 left")
    [file] = served.folder.iterdir()
    assert saved(tab, file).endswith(
        "limits: {pv: 100}\nunits:\n"
        "  - {design: Atlas AS7-D, pilot: 'Ada: #1', gunnery: 3, piloting: 4}\n  - Locust LCT-1V\n"
    )


def test_units_and_lances_are_dragged(tab, file):
    visit(tab)
    labelled(tab, "Move Atlas AS7-D").drag_to(tab.locator("#formation-1 > header"))
    assert saved(tab, file) == ATLAS_IN_BLUE
    tab.locator("#offered li", has_text="Archer ARC-7C").drag_to(tab.locator("#formation-1 > header"))
    assert saved(tab, file) == ATLAS_IN_BLUE + "      - Archer ARC-7C\n"
    labelled(tab, "Move Blue Lance").drag_to(tab.locator("#formation-0 > footer"))
    saved(tab, file)
    assert [lance.name for lance in load(file).top.formations] == ["Blue Lance", "Red Lance"]


def test_a_unit_is_moved_by_keyboard_and_keeps_the_focus(tab, file):
    visit(tab)
    labelled(tab, "Move Atlas AS7-D").press("Enter")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(labelled(tab.locator("#formation-1"), "Move Atlas AS7-D")).to_be_focused()
    assert saved(tab, file) == ATLAS_IN_BLUE


def test_a_removal_is_undone_and_redone_across_a_reload(tab, file):
    visit(tab)
    labelled(tab, "Remove Archer ARC-2R").dblclick()
    tab.locator("#toasts").get_by_text("Undo").click()
    expect(labelled(tab, "Move Archer ARC-2R")).to_be_visible()
    tab.reload()
    labelled(tab, "Redo").click()
    assert saved(tab, file) == HAMMERS.replace("      - Archer ARC-2R\n", "")


def test_a_type_is_missed_and_then_met_by_filling_the_budget(tab, file):
    visit(tab)
    blue = tab.locator("#formation-1")
    blue.get_by_role("radio", name="Recon").check()
    expect(blue).to_contain_text("Blue Lance is no recon formation")
    tab.get_by_role("tab", name="Fill to budget").click()
    button(tab, "Fill the rest").click()
    expect(blue).to_contain_text("Recon formation.")
    expect(tab.locator("#fill-outcome")).to_contain_text(re.compile(r"now 2\d\d of 250 PV"))
    assert "Atlas AS7-D  # dented" in saved(tab, file)
    button(tab, "Take them out").click()
    assert saved(tab, file) == HAMMERS.replace("Blue Lance\n", "Blue Lance\n    type: recon\n")


def test_an_opened_unit_shows_its_card_and_can_be_exchanged(tab, file):
    visit(tab)
    button(tab, "Locust LCT-1V").click()
    expect(labelled(tab, "Alpha Strike card of Locust LCT-1V")).to_be_visible()
    labelled(tab, "Give this warrior another unit").fill("wsp-1a")
    tab.keyboard.press("Enter")
    expect(labelled(tab, "Alpha Strike card of Wasp WSP-1A")).to_be_visible()
    labelled(tab, "More about Red Lance").click()
    button(tab.locator("#formation-0"), "Elite").click()
    expect(labelled(tab, "Gunnery of Atlas AS7-D")).to_have_value("2")
    wanted = HAMMERS.replace("Locust LCT-1V", "Wasp WSP-1A")
    assert saved(tab, file) == wanted.replace("Red Lance\n", "Red Lance\n    experience: elite\n")


def test_a_fault_is_found_within_a_folded_lance(tab, file):
    file.write_text(HAMMERS + "      - No Such\n")
    visit(tab)
    labelled(tab, "Fold every lance").check()
    expect(tab.locator("#formation-1 .brief")).to_contain_text("Locust LCT-1V, No Such")
    button(tab, "1 fault").click()
    expect(tab.locator("#unit-1\\.1 .finding")).to_be_focused()
    tab.reload()
    expect(tab.locator(".brief")).to_have_text("Atlas AS7-D, Archer ARC-2R")


def test_the_far_end_of_a_regiment_is_reached_by_keyboard(tab, file):
    file.write_text("units:\n  - {design: Atlas AS7-D, count: 107}\n  - No Such\n")
    visit(tab)
    tab.locator("[data-next-fault]").press("Enter")
    expect(tab.locator(".unit .finding")).to_be_in_viewport()
    labelled(tab, "Move No Such").press("Enter")
    # From the last place, the arrow key goes round to the first lance.
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator(".brief").first).to_contain_text("Atlas AS7-D \N{MULTIPLICATION SIGN}4, No Such")
    expect(labelled(tab, "Contents of Lance 1")).to_be_focused()
    labelled(tab, "Fold every lance").uncheck()
    expect(tab.locator(".unit")).to_have_count(108)


def test_a_bad_value_is_explained_and_put_back(tab, file):
    visit(tab)
    labelled(tab, "Battle Value limit").fill("lots")
    tab.keyboard.press("Enter")
    expect(tab.locator("#toasts")).to_contain_text("Write a whole number")
    expect(labelled(tab, "Battle Value limit")).to_have_value("")
    expect(tab.locator("#save-state")).to_have_text("Saved")


def test_a_broken_file_is_mended_in_its_yaml(tab, file):
    file.write_text(HAMMERS.replace("units", "unit", 1))
    visit(tab)
    button(tab.locator("#force-units"), "Line 4").click()
    tab.keyboard.type("    units:")
    expect(tab.locator("h1")).to_have_text("Hammers")
    assert saved(tab, file) == HAMMERS


def test_another_program_s_list_is_looked_at_exported_and_copied(tab, served):
    original = served.folder / "Anvils.csv"
    original.write_text(COMPANY_CSV)
    tab.goto("/force")
    tab.get_by_role("link", name="Anvils.csv").click()
    expect(tab.locator("#force-units")).to_contain_text("Anvil One")
    expect(tab.locator("[data-edit]")).to_have_count(0)
    tab.get_by_role("tab", name="Planetary Assault").click()
    expect(tab.locator("#scale-planetary-assault table")).to_contain_text("Anvil Company")
    tab.get_by_role("tab", name="Export").click()
    with tab.expect_download() as download:
        button(tab, "Download .mul").click()
    assert download.value.path().read_text().count("<entity ") == 12
    button(tab, "Make a copy to edit").click()
    expect(labelled(tab, "Warrior of BattleMaster BLR-1G")).to_have_value("Anvil One")
    assert original.read_text() == COMPANY_CSV


def test_a_pasted_list_becomes_a_force(tab, served):
    tab.goto("/force")
    button(tab, "Paste a list").click()
    box = labelled(tab, "Link or list")
    box.fill(box.get_attribute("placeholder"))
    labelled(tab, "The force's name").fill("Forum Lance")
    button(tab, "Make a force of it").click()
    expect(tab.locator("h1")).to_have_text("Forum Lance")
    units = load(served.folder / "Forum Lance.yaml").units
    assert [(unit.name[:5], unit.pilot.gunnery) for unit in units] == [
        ("Atlas", 3),
        ("Arche", 4),
        ("Arche", 4),
        ("Locus", 4),
    ]


def test_it_works_on_a_phone(browser, served, file):
    with visiting(browser, served, PHONE, has_touch=True) as tab:
        visit(tab)
        labelled(tab, "Move Atlas AS7-D").tap()
        tab.locator("#formation-1 > header").tap()
        assert saved(tab, file) == ATLAS_IN_BLUE
        for more in ("&opened=0.0&more=1", "&side=fill", "&side=details", "&tab=alpha-strike", "&tab=export"):
            visit(tab, more)
            assert not scrolls_sideways(tab), more
            assert unlabelled_controls(tab) == []
        tab.goto("/force?input=Cinder+Binary")
        assert tab.locator(".unit > .design").first.bounding_box()["width"] > PHONE["width"] / 2
