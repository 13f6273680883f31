"""No work is lost: with two tabs on one file, a file that changes on disk, or a server that stops."""

import pytest
from playwright.sync_api import expect

from tests.workbench.served import Served, settled, visiting

DESIGN = "# My notes.\nformat: 1\nchassis: Trial\ntons: 50\nwalk: 4\narmor: max\n"
ADDRESS = "/lab?file=trial.yaml"


@pytest.fixture
def file(served):
    path = served.folder / "trial.yaml"
    path.write_bytes(DESIGN.encode())
    return path


def opened(tab):
    tab.goto(ADDRESS)
    settled(tab)
    return tab


def set_walk(tab, value):
    tab.fill("#field-walk", str(value))
    tab.press("#field-walk", "Enter")
    expect(tab.locator("#save-state")).to_have_text("Not saved")
    settled(tab)


def save(tab):
    tab.click("#save")
    expect(tab.locator("#save-state")).to_have_text("Saved")


def walking(mp):
    return DESIGN.replace("walk: 4", f"walk: {mp}")


def test_the_second_of_two_tabs_is_asked_and_can_keep_both(tab, file):
    other = opened(tab.context.new_page())
    set_walk(other, 6)
    set_walk(opened(tab), 5)
    save(tab)

    other.click("#save")
    expect(other.locator("#conflict")).to_contain_text("+walk: 6")
    assert file.read_text() == walking(5)
    other.get_by_role("button", name="Keep both").click()
    expect(other.locator(".page-head")).to_contain_text("trial copy.yaml")
    assert file.read_text() == walking(5)
    assert file.with_name("trial copy.yaml").read_text() == walking(6)


def test_a_version_that_is_replaced_goes_to_the_trash(tab, file):
    set_walk(opened(tab), 5)
    file.write_text(walking(3))
    tab.get_by_role("button", name="Compare and choose").click()
    tab.get_by_role("button", name="Keep mine").click()
    expect(tab.locator("#save-state")).to_have_text("Saved")
    assert file.read_text() == walking(5)

    tab.goto("/")
    tab.get_by_label("Put back trial.yaml").click()
    expect(tab.locator("[data-path='trial 2.yaml']")).to_be_visible()
    assert file.with_name("trial 2.yaml").read_text() == walking(3)


def test_taking_the_version_on_disk_can_be_undone(tab, file):
    set_walk(opened(tab), 5)
    file.write_text(walking(3))
    tab.click("#save")
    tab.get_by_role("button", name="Take the one on disk").click()
    expect(tab.locator("#field-walk")).to_have_value("3")
    tab.click("#undo")
    expect(tab.locator("#field-walk")).to_have_value("5")
    assert file.read_text() == walking(3)


def test_with_no_unsaved_work_a_change_on_disk_is_shown(tab, file):
    opened(tab)
    file.write_text(walking(3))
    expect(tab.locator("#field-walk")).to_have_value("3")
    expect(tab.locator("#save-state")).to_have_text("Saved")


def test_the_work_of_a_tab_that_was_closed_is_offered(tab, file):
    other = opened(tab.context.new_page())
    set_walk(other, 6)
    other.close()
    tab.goto("/")
    expect(tab.locator("[data-path='trial.yaml'] [data-unsaved]")).to_be_visible()
    opened(tab).get_by_role("button", name="Open that work").click()
    expect(tab.locator("#field-walk")).to_have_value("6")
    save(tab)
    assert file.read_text() == walking(6)


def test_unsaved_work_outlives_its_file(tab, file):
    set_walk(opened(tab), 5)
    file.unlink()
    tab.goto("/")
    tab.get_by_role("button", name="Save it as that file").click()
    expect(tab.locator("[data-path='trial.yaml']")).to_be_visible()
    assert file.read_text() == walking(5)


def test_a_page_says_that_the_server_has_stopped_and_carries_on_when_it_is_back(browser, tmp_path, home):
    file = tmp_path / "trial.yaml"
    file.write_bytes(DESIGN.encode())
    with Served(tmp_path, home) as first, visiting(browser, first, expected=["net::ERR_"]) as tab:
        set_walk(opened(tab), 5)
        first.stop()
        tab.get_by_label("More jump jets").click()
        expect(tab.locator("#server-stopped")).to_be_visible()
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Download my work").click()
        assert download.value.path().read_text() == walking(5)

        with Served(tmp_path, home, port=first.port):
            expect(tab.locator("#server-stopped")).to_be_hidden()
            settled(tab)
            save(tab)
            tab.close()
    assert file.read_text() == walking("5\njump: 1")


def test_a_save_keeps_windows_line_ends(served, file):
    file.write_bytes(DESIGN.replace("\n", "\r\n").encode())
    version = served.ask("/files/version", path=file.name)["version"]
    served.ask("/files/save", {"path": file.name, "text": walking(5), "version": version})
    assert file.read_bytes() == walking(5).replace("\n", "\r\n").encode()


def test_a_read_only_file_is_refused_and_stays_whole(served, file):
    version = served.ask("/files/version", path=file.name)["version"]
    file.chmod(0o444)
    answer = served.ask("/files/save", {"path": file.name, "text": walking(5), "version": version})
    file.chmod(0o644)
    assert "read-only" in answer["problem"]
    assert file.read_text() == DESIGN
    assert list(served.folder.iterdir()) == [file]


@pytest.mark.parametrize("name", ["theirs.mtf", "theirs.ssw", "theirs.blk", "theirs.mul"])
def test_another_programs_file_is_never_written_to(served, name):
    (served.folder / name).write_text("theirs")
    assert "never written to" in served.ask("/files/save", {"path": name, "text": DESIGN})["problem"]
    assert (served.folder / name).read_text() == "theirs"


def test_a_librarys_file_is_never_written_to_or_deleted(tmp_path, home):
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    (shelf / "trial.yaml").write_text(DESIGN)
    with Served(tmp_path, home, "--library", shelf) as served:
        for address in ("/files/save", "/files/save-copy", "/start/delete"):
            answer = served.ask(address, {"path": "shelf/trial.yaml", "text": walking(5)})
            assert "belongs to a library" in answer["problem"]
    assert [path.read_text() for path in shelf.iterdir()] == [DESIGN]
