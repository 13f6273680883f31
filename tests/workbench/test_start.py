"""The start screen: the folder's files with their verdicts, files that are dropped in, and libraries."""

import io
import json
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

import mechforge
from mechforge.app.start.libraries import typed_path
from mechforge.core.files import bundled
from tests.browser import PHONE
from tests.workbench.served import Served, scrolls_sideways, settled, unlabelled_controls, visiting

DESIGN = "format: 1\nchassis: Trial\ntons: 50\nwalk: 4\narmor: max\n"
ATLAS = (bundled("designs") / "mechs" / "Atlas AS7-D.yaml").read_bytes()


def line(tab, path):
    return tab.locator(f".files > [data-path={json.dumps(path)}]")


def upload(served, name, content):
    return served.client.post("/start/upload", params={"name": name}, content=content).json()


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_an_empty_folder_is_welcomed_and_a_design_and_a_force_are_started(tab, served):
    tab.goto("/")
    expect(tab.get_by_text("Add your MegaMek folder")).to_be_visible()
    tab.get_by_role("button", name="Start a design").click()
    tab.keyboard.type("Anvilback ANV-1\n")
    tab.wait_for_url("**/lab?*")
    tab.goto("/")
    tab.locator(".page-head").get_by_role("button", name="New force").click()
    tab.keyboard.type("First Lance\n")
    tab.wait_for_url("**/force?*")
    tab.goto("/")
    expect(line(tab, "Anvilback ANV-1.yaml")).to_contain_text("Legal")
    expect(line(tab, "First Lance.yaml")).to_contain_text("No units yet")
    assert names_in(served.folder) == ["Anvilback ANV-1.yaml", "First Lance.yaml"]


def test_each_file_has_its_verdict_and_a_broken_one_stops_nothing(browser, served):
    files = {
        "atlas.yaml": ATLAS,
        "fast.yaml": DESIGN.replace("walk: 4", "walk: 8").replace("Trial", "<i>Trial</i>").encode(),
        "garbled.mtf": bytes(range(256)),
        "lance.yaml": b"format: 1\nname: Ours\nunits: [atlas.yaml, Locust LCT-1V]\n",
    }
    for name, content in files.items():
        (served.folder / name).write_bytes(content)
    with visiting(browser, served, PHONE, color_scheme="dark") as tab:
        tab.goto("/")
        settled(tab)
        # The Master Unit List gives the Atlas 1,897 and the Locust 432.
        expect(line(tab, "atlas.yaml")).to_contain_text("1,897 BV")
        expect(line(tab, "lance.yaml")).to_contain_text("120 tons · 2,329 BV")
        expect(line(tab, "fast.yaml").get_by_role("link").first).to_have_text("<i>Trial</i>")
        expect(line(tab, "fast.yaml")).to_contain_text("Illegal")
        expect(line(tab, "garbled.mtf")).to_contain_text("Unreadable")
        assert not scrolls_sideways(tab)
        assert unlabelled_controls(tab) == []


def test_a_deleted_file_comes_back_whole(tab, served):
    file = served.folder / "lances" / "trial.yaml"
    file.parent.mkdir()
    file.write_text(DESIGN)
    tab.goto("/")
    tab.get_by_label("Delete lances/trial.yaml").click()
    expect(tab.locator("#trash")).to_contain_text("lances/trial.yaml")
    assert not file.exists()
    tab.get_by_role("button", name="Undo").click()
    expect(line(tab, "lances/trial.yaml")).to_be_visible()
    assert file.read_text() == DESIGN


def test_dropped_files_are_kept_and_one_of_no_use_is_explained(tab, served):
    tab.goto("/")
    dropped = tab.evaluate_handle(
        """(files) => {
            const dropped = new DataTransfer();
            for (const [name, text] of files) dropped.items.add(new File([text], name));
            return dropped;
        }""",
        [["trial.yaml", DESIGN], ["letter.docx", "words"]],
    )
    tab.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(line(tab, "trial.yaml")).to_contain_text("50 tons")
    expect(tab.locator("#arrivals")).to_contain_text("does not read this kind of file")
    assert names_in(served.folder) == ["trial.yaml"]


def test_a_pasted_list_becomes_a_roster(tab, served):
    tab.goto("/")
    tab.get_by_role("button", name="Paste a list").click()
    tab.get_by_label("Link or list").fill("Atlas AS7-D 3/4\n2x Locust LCT-1V")
    tab.get_by_label("The force's name").fill("Friday")
    tab.get_by_role("button", name="Make a force of it").click()
    tab.wait_for_url("**/force?*")
    assert "{design: Atlas AS7-D, gunnery: 3, piloting: 4}" in (served.folder / "Friday.yaml").read_text()


def test_a_list_in_a_file_becomes_a_roster_that_keeps_unknown_units(served):
    outcome = upload(served, "Friday.txt", "Atlas AS7-D\n2x Locust LCT-1V\nHeirloom HRL-1")["html"]
    assert "Friday.txt, line 3" in outcome
    assert names_in(served.folder) == ["Friday.yaml"]
    assert "Heirloom HRL-1" in (served.folder / "Friday.yaml").read_text()


def test_an_upload_never_replaces_a_file(served):
    upload(served, "trial.yaml", DESIGN)
    assert "in the folder already" in upload(served, "trial.yaml", DESIGN)["html"]
    assert "trial 2.yaml" in upload(served, "trial.yaml", ATLAS)["html"]
    assert (served.folder / "trial.yaml").read_text() == DESIGN
    assert (served.folder / "trial 2.yaml").read_bytes() == ATLAS


@pytest.mark.parametrize(
    "name", ["../up.yaml", "..\\up.yaml", "/top/up.YAML", ".up.yaml", "CON.yaml", "a\nb.yaml"]
)
def test_an_upload_of_any_name_lands_in_the_folder(served, name):
    upload(served, name, DESIGN)
    (file,) = served.folder.iterdir()
    assert file.read_text() == DESIGN
    assert file.name.endswith(".yaml") and not file.name.startswith(".")


@pytest.mark.parametrize(
    ("name", "megabytes"), [("a.mtf", 2), ("a.csv", 20), ("a.jsonl", 50), ("a.zip", 500)]
)
def test_a_file_past_its_readers_limit_is_refused_before_it_is_sent(served, name, megabytes):
    assert "problem" not in served.ask("/start/upload", name=name, size=megabytes * 10**6)
    assert f"{megabytes} MB" in served.ask("/start/upload", name=name, size=megabytes * 10**6 + 1)["problem"]


def test_a_file_past_its_limit_is_refused_even_if_it_is_sent(served):
    assert "2 MB" in upload(served, "large.yaml", b"#" * 2_000_001)["problem"]
    assert names_in(served.folder) == []


def test_each_force_of_a_backup_becomes_a_roster(served):
    def group(name):
        return {"name": "Lance", "units": [{"name": name, "skill": 4}]}

    backup = {
        "currentASForce": {"groups": [group("Atlas AS7-D")]},
        "favoriteASGroups": [group("Wasp WSP-1A")],
    }
    upload(served, "backup.json", json.dumps(backup))
    assert sorted(mechforge.validate(path)[0]["tons"] for path in served.folder.iterdir()) == [20, 100]


def test_a_library_is_added_by_its_path_or_as_a_zip_and_is_removed(browser, tmp_path, home):
    folder = tmp_path / "own"
    megamek = tmp_path / "Mega Mek"
    folder.mkdir()
    megamek.mkdir()
    (megamek / "trial.yaml").write_text(DESIGN)
    (folder / "lance.yaml").write_text("format: 1\nname: Ours\nunits: [Trial, Second]\n")
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("second.yaml", DESIGN.replace("Trial", "Second"))

    with Served(folder, home) as served, visiting(browser, served) as tab:
        tab.goto("/")
        expect(line(tab, "lance.yaml")).to_contain_text("2 faults")
        tab.fill("#library-path", f"{megamek} 2")
        tab.keyboard.press("Enter")
        expect(tab.locator("#add-library")).to_contain_text("no such folder")
        tab.fill("#library-path", f'"{megamek}"')
        tab.keyboard.press("Enter")
        expect(tab.locator("#adding")).to_contain_text("Added Mega Mek: 1 design")
        expect(line(tab, "lance.yaml")).to_contain_text("1 fault")
        expect(tab.locator("#no-library")).to_be_hidden()

        tab.set_input_files(
            "#chosen-files", {"name": "more.zip", "mimeType": "", "buffer": archive.getvalue()}
        )
        expect(line(tab, "lance.yaml")).to_contain_text("100 tons")
        expect(tab.get_by_label("Remove the library more.zip")).to_be_visible()
        tab.get_by_label("Remove the library Mega Mek").click()
        expect(line(tab, "lance.yaml")).to_contain_text("1 fault")
    assert json.loads((home / "settings.json").read_text())["libraries"] == [str(folder / "more.zip")]
    assert names_in(megamek) == ["trial.yaml"]


def test_a_folder_with_no_design_is_not_added(served):
    (served.folder / "papers").mkdir()
    news = served.finish(served.ask("/start/libraries/add", {"path": "papers"})["job"])
    assert news["state"] == "failed"
    assert "no readable design" in news["findings"]


def test_a_path_is_taken_as_file_managers_copy_it(tmp_path):
    megamek = tmp_path / "Mega Mek"
    megamek.mkdir()
    for typed in (f' "{megamek}" ', f"'{megamek}'", megamek.as_uri(), "Mega Mek"):
        assert typed_path(typed, tmp_path) == megamek


def test_the_edition_that_is_chosen_is_that_of_sheets_and_play_tests(browser, tmp_path, indexed_home):
    home = shutil.copytree(indexed_home, tmp_path / "settings")
    (tmp_path / "own").mkdir()
    with Served(tmp_path / "own", home) as served, visiting(browser, served) as tab:

        def editions():
            sheet = served.ask("/print/view", input="Atlas AS7-D")["regions"]["preview"]
            fight = served.ask("/playtest/view", a="Atlas AS7-D", b="Wasp WSP-1A", game="battletech")
            return ["Total Warfare" in each for each in (sheet, fight["regions"]["outcome"])]

        assert editions() == [False, False]
        tab.goto("/")
        tab.get_by_label("The edition that you play").select_option("modern")
        expect(tab.locator("#toasts")).to_contain_text("saved")
        assert editions() == [True, True]
        tab.reload()
        expect(tab.get_by_label("The edition that you play")).to_have_value("modern")
        served.ask("/start/edition", {"edition": "none"})
        assert editions() == [False, False]
        assert "problem" in served.ask("/start/edition", {"edition": "third"})


def test_an_omnimech_is_play_tested_as_one_unit(served):
    pods = "omni: true\nconfigurations: {Prime: {equipment: {RA: [PPC]}}, A: {equipment: {RA: [Flamer]}}}\n"
    (served.folder / "omni.yaml").write_text(DESIGN + pods)
    while (answer := served.ask("/start/files"))["unchecked"]:
        pass
    assert 'href="/playtest?a=omni.yaml%23Prime"' in answer["regions"]["own-files"]
