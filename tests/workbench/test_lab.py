"""The 'Mech lab in a browser, and the files that it saves.

The starting design weighs 50 tons exactly. Its weights here are sums from the TechManual's tables.
"""

import re
import shutil

import pytest
from playwright.sync_api import expect

import mechforge
from mechforge.core.files import bundled
from mechforge.formats.yaml_file import read_yaml
from tests.browser import PHONE
from tests.workbench.served import scrolls_sideways, settled, unlabelled_controls, visiting

NAME = "Anvilback ANV-1"
FILE = f"{NAME}.yaml"


def start(tab, served, part="chassis"):
    tab.goto(served.ask("/lab/new", {"name": NAME})["address"] + f"&tab={part}")
    settled(tab)


def type_in(tab, field, value):
    tab.fill(field, str(value))
    tab.press(field, "Enter")
    settled(tab)


def gauge(tab, label):
    return tab.locator("#lab-figures .stat", has_text=label).locator("dd")


def item(tab, location, name):
    return tab.locator(f"#slots-{location} [data-row]", has_text=name)


def saved(tab, served, file=FILE):
    """The data of the file, once it is saved."""
    settled(tab)
    tab.click("#save")
    expect(tab.locator("#save-state")).to_have_text("Saved")
    return read_yaml((served.folder / file).read_text(encoding="utf-8"), file).data


def test_a_legal_mech_is_built_with_the_mouse(tab, served):
    tab.goto("/lab")
    tab.get_by_label("Name").fill(NAME)
    tab.get_by_role("button", name="Start the design").click()
    expect(gauge(tab, "Tons left")).to_have_text("0")
    comments = [line for line in (served.folder / FILE).read_text().splitlines() if line.startswith("#")]

    # A 250 engine weighs 4 tons more than a 200, and its gyro 1 more.
    tab.get_by_label("More walk").click()
    expect(gauge(tab, "Tons over")).to_have_text("5")
    expect(tab.locator("#field-tons-findings")).to_contain_text("weigh 55 tons")
    expect(tab.locator("#field-tons-findings")).to_contain_text("Values tab lists the weights")

    tab.get_by_role("tab", name="Equipment").click()
    item(tab, "right_arm", "PPC").click()
    tab.get_by_role("button", name="Remove", exact=True).click()
    expect(gauge(tab, "Tons left")).to_have_text("2")
    for arm in ("right_arm", "left_arm"):
        tab.get_by_label("Place Medium Laser").drag_to(tab.locator(f"#slots-{arm}"))
        settled(tab)
    item(tab, "head", "Small Laser").drag_to(tab.locator("#slots-center_torso"))
    expect(item(tab, "center_torso", "Small Laser")).to_be_visible()
    expect(tab.locator("#lab-verdict")).to_have_text("Legal")

    design = saved(tab, served)
    assert design["walk"] == "5"
    assert design["equipment"] == {
        "center_torso": ["Small Laser"],
        "left_torso": ["SRM 6", "SRM 6 Ammo"],
        "right_torso": ["LRM 5", "LRM 5 Ammo"],
        "left_arm": ["Medium Laser x2"],
        "right_arm": ["Medium Laser"],
    }
    assert [line for line in (served.folder / FILE).read_text().splitlines() if line in comments] == comments
    (verdict,) = mechforge.validate(served.folder / FILE)
    assert verdict["valid"] and verdict["spare_tons"] == 0
    expect(gauge(tab, "BV")).to_have_text(f"{verdict['bv2']:,}")


def test_equipment_is_found_placed_moved_and_removed_by_keyboard(tab, served):
    start(tab, served)
    keys = tab.keyboard
    keys.type("/machine gun\n")
    expect(tab.locator("#slots-left_arm")).to_be_focused()
    keys.press("ArrowRight")
    expect(tab.locator("#slots-left_torso")).to_be_focused()
    keys.press("Enter")
    expect(item(tab, "left_torso", "Machine Gun")).to_be_visible()

    item(tab, "head", "Small Laser").press("Enter")
    expect(tab.locator("#chosen")).to_be_focused()
    tab.get_by_label("Location", exact=True).select_option("right_torso")
    expect(item(tab, "right_torso", "Small Laser")).to_be_visible()
    tab.get_by_label("Faces the rear").press("Space")
    expect(item(tab, "right_torso", "Small Laser")).to_contain_text("rear")
    item(tab, "left_arm", "Medium Laser").press("Delete")

    equipment = saved(tab, served)["equipment"]
    assert equipment["left_torso"] == ["SRM 6", "SRM 6 Ammo", "Machine Gun"]
    assert equipment["right_torso"] == ["LRM 5", "LRM 5 Ammo", "Small Laser (rear)"]
    assert set(equipment) == {"left_torso", "right_torso", "right_arm"}


def test_armor_is_filled_bought_by_the_ton_and_set_on_the_diagram(tab, served):
    start(tab, served)
    tab.get_by_role("button", name="Fill it all").click()
    expect(gauge(tab, "Armor")).to_have_text("169")
    type_in(tab, "#armor", 8)
    expect(gauge(tab, "Armor")).to_have_text("128")

    type_in(tab, "#armor-left_arm", 17)
    expect(tab.locator("#armor-right_arm")).to_have_attribute("aria-invalid", "true")
    expect(tab.locator("#lab-armor")).to_contain_text(
        "Left arm has 17 armor points; the most it can carry is 16"
    )
    tab.get_by_role("tab", name="Equipment").click()
    tab.locator("#lab-faults").get_by_role("button", name="Show").first.click()
    expect(tab.locator("#armor-left_arm")).to_be_focused()

    # An illegal design can be saved.
    armor = saved(tab, served)["armor"]
    assert (armor["left_arm"], armor["right_arm"]) == ("17", "17")
    assert "\narmor:\n  head: " in (served.folder / FILE).read_text()


def test_the_catalogue_follows_the_tech_base_and_year(tab, served):
    start(tab, served)
    type_in(tab, "#field-year", 3025)
    tab.get_by_role("tab", name="Equipment").click()
    tab.fill("#find", "er large laser")
    expect(tab.locator("#lab-catalogue .offer b").first).to_have_text("Large Laser")
    tab.get_by_role("tab", name="Chassis").click()
    type_in(tab, "#field-year", 3050)
    tab.get_by_role("tab", name="Equipment").click()
    expect(tab.locator("#lab-catalogue .offer b").first).to_have_text("ER Large Laser")
    expect(tab.locator("#lab-catalogue .offer").first).to_contain_text("5 t")
    tab.get_by_role("tab", name="Chassis").click()
    tab.select_option("#field-tech", "clan")
    tab.get_by_role("tab", name="Equipment").click()
    expect(tab.locator("#lab-catalogue .offer").first).to_contain_text("4 t")


def test_undo_redo_and_a_reload_lose_nothing(tab, served):
    start(tab, served)
    before = (served.folder / FILE).read_bytes()
    type_in(tab, "#field-jump", 2)
    type_in(tab, "#field-heat_sinks", 10)
    tab.reload()
    expect(gauge(tab, "Tons left")).to_have_text("5")
    tab.keyboard.press("Control+z")
    expect(gauge(tab, "Tons left")).to_have_text("1")
    tab.click("#undo")
    expect(tab.locator("#save-state")).to_have_text("Saved")
    tab.click("#redo")
    expect(tab.locator("#field-jump")).to_have_value("2")
    assert (served.folder / FILE).read_bytes() == before


def test_a_fault_in_the_yaml_is_shown_at_its_line_and_the_form_comes_back(tab, served):
    start(tab, served, "yaml&side=sheet")
    text = tab.input_value("#yaml")
    line = text.splitlines().index("walk: 4") + 1
    tab.fill("#yaml", text.replace("walk: 4", "wlak: 4"))
    expect(tab.locator("#yaml-findings")).to_contain_text("Did you mean walk?")
    expect(tab.locator("#line-numbers .error")).to_have_text(str(line))
    tab.fill("#yaml", text.replace("walk: 4", "walk: 3").replace("Anvilback", "<b>Anvil</b>"))
    expect(gauge(tab, "Move")).to_have_text("3/5/4")
    expect(tab.locator("h1")).to_have_text("<b>Anvil</b> ANV-1")
    expect(tab.locator("#lab-sheet")).to_contain_text("<b>Anvil</b>")


def test_an_omnimech_gets_configurations_that_share_its_base(tab, served):
    start(tab, served, "chassis")
    tab.get_by_label("OmniMech").check()
    tab.get_by_role("button", name="Give it configurations").click()
    tab.click("#adds-configuration")
    tab.keyboard.press("Enter")
    expect(tab.locator("[data-configuration=A]")).to_have_attribute("aria-pressed", "true")
    tab.get_by_role("tab", name="Equipment").click()
    tab.get_by_label("Add Large Laser").click()
    expect(item(tab, "right_arm", "Large Laser")).to_be_visible()
    tab.click("[data-configuration=Prime]")
    expect(item(tab, "right_arm", "PPC")).to_be_visible()

    configurations = saved(tab, served)["configurations"]
    assert configurations["A"] == {"equipment": {"right_arm": ["Large Laser"]}}
    assert configurations["Prime"]["equipment"]["right_arm"] == ["PPC"]


def test_a_vehicle_is_edited_as_yaml_beside_its_readout(tab, served):
    tab.goto(served.ask("/lab/new", {"name": "Drover", "kind": "vehicle"})["address"])
    expect(tab.locator("#lab-verdict")).to_have_text("Legal")
    tab.fill("#yaml", tab.input_value("#yaml").replace("chassis: Drover", "chassis: Teamster"))
    expect(tab.locator("#lab-card")).to_contain_text("Teamster")
    assert saved(tab, served, "Drover.yaml")["chassis"] == "Teamster"


def test_unsaved_quirks_and_notes_go_to_megamek_and_the_design_to_a_force(tab, served):
    start(tab, served, "notes")
    tab.get_by_label("A quirk to add").select_option(label="Command 'Mech")
    tab.get_by_label("Add the quirk").click()
    tab.get_by_label("Overview").fill("It is <b>ours</b>.")
    # The text is kept though its field has not been left.
    expect(tab.locator("#yaml")).to_have_value(re.compile("ours"))
    with tab.expect_download() as download:
        tab.get_by_label("Download for MegaMek").click()
    lines = download.value.path().read_text(encoding="utf-8").splitlines()
    assert {"quirk:command_mech", "overview:It is <b>ours</b>."} <= set(lines)

    for button in ("Add to a force", "Save and go on", "Add"):
        tab.get_by_role("button", name=button, exact=True).click()
    expect(tab.get_by_role("button", name="Open the force")).to_be_visible()
    assert FILE in (served.folder / "New Force.yaml").read_text(encoding="utf-8")
    assert "Command 'Mech" in (served.folder / FILE).read_text(encoding="utf-8")


def test_going_on_to_print_saves_first(tab, served):
    start(tab, served)
    type_in(tab, "#field-jump", 0)
    tab.locator("#lab-links").get_by_role("link", name="Print").click()
    tab.get_by_role("button", name="Save and go on").click()
    tab.wait_for_url("**/print?*")
    assert "\njump:" not in (served.folder / FILE).read_text()


@pytest.mark.parametrize("name", ["Merlin", "Mad Cat (Timber Wolf) Prime"])
def test_the_lab_fits_a_phone_and_names_its_controls(browser, served, name):
    shutil.copy(bundled("designs") / "mechs" / f"{name}.yaml", served.folder / "own.yaml")
    with visiting(browser, served, PHONE, color_scheme="dark") as tab:
        for part, side in (
            ("chassis", "card"),
            ("equipment", "weapons"),
            ("notes", "card"),
            ("yaml", "values"),
        ):
            tab.goto(f"/lab?file=own.yaml&tab={part}&side={side}")
            settled(tab)
            assert not scrolls_sideways(tab)
            assert unlabelled_controls(tab) == []
