"""The print screen, as a player uses it."""

import io
import os

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from mechforge.core.files import bundled
from tests.browser import PHONE
from tests.workbench.served import Served, scrolls_sideways, settled, unlabelled_controls

MARKUP = "<img src=x onerror=alert(1)>"
A4_WIDTH_IN_POINTS = 595


def save_overweight_design(folder):
    atlas = (bundled("designs") / "mechs" / "Atlas AS7-D.yaml").read_text("utf-8")
    (folder / "heavy.yaml").write_text(atlas.replace("heat_sinks: 20", "heat_sinks: 20\njump: 1"), "utf-8")


def test_a_force_is_chosen_previewed_and_downloaded(tab, served):
    roster = f"name: '{MARKUP}'\nunits: [Wasp WSP-1A, Locust LCT-1V]\n"
    (served.folder / "scouts.yaml").write_text(roster)
    tab.goto("/print")
    expect(tab.get_by_text("Choose something to print")).to_be_visible()
    tab.get_by_role("combobox", name="Unit, force").fill("scouts")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("heading", name=MARKUP)).to_be_visible()
    expect(tab.get_by_text("2 pages of US Letter")).to_be_visible()
    expect(tab.get_by_role("img", name="Page 2")).to_contain_text("Locust")

    tab.get_by_role("radio", name="Record sheets").press("ArrowDown")
    tab.get_by_label("Distances in hexes").check()
    expect(tab.get_by_label("Quirks")).to_have_count(0)
    tab.get_by_label("A4").check()
    settled(tab)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download PDF").click()
    pdf = PdfReader(download.value.path())
    assert int(pdf.pages[0].mediabox.width) == A4_WIDTH_IN_POINTS
    assert "Locust" in pdf.pages[0].extract_text()
    assert '16"' not in pdf.pages[0].extract_text()

    tab.reload()
    expect(tab.get_by_role("link", name=download.value.suggested_filename)).to_be_visible()
    expect(tab.get_by_label("Distances in hexes")).to_be_checked()
    tab.set_viewport_size(PHONE)
    assert (unlabelled_controls(tab), scrolls_sideways(tab)) == ([], False)

    tab.get_by_label("A blank sheet").check()
    expect(tab.get_by_role("heading", name="A blank sheet")).to_be_visible()
    tab.go_back()
    expect(tab.get_by_role("combobox", name="Unit, force")).to_have_value(MARKUP)
    expect(tab.get_by_label("A blank sheet")).not_to_be_checked()

    tab.goto("/print?input=Wasp WSP-1A")
    expect(tab.get_by_text("1 page of A4")).to_be_visible()


def test_an_illegal_design_is_printed_only_when_that_is_asked_for(tab, served):
    save_overweight_design(served.folder)
    tab.goto("/print?input=heavy.yaml")
    expect(tab.get_by_text("This cannot be printed")).to_be_visible()
    expect(tab.locator(".finding")).to_have_count(1)
    expect(tab.locator(".finding.error")).to_contain_text("heavy.yaml, line")
    expect(tab.get_by_role("link", name="Open heavy.yaml")).to_have_attribute("href", "/lab?file=heavy.yaml")
    tab.get_by_label("Print illegal designs too").check()
    expect(tab.get_by_role("img", name="Page 1")).to_contain_text("ILLEGAL DESIGN")
    assert "This cannot be printed" in served.ask("/print/view", input="heavy.yaml")["regions"]["preview"]


def test_the_phone_page_can_be_tried_and_downloaded(tab):
    tab.goto("/print?input=Wasp WSP-1A&sheet=tracker")
    expect(tab.frame_locator("iframe").get_by_role("heading", name="Wasp").first).to_be_visible()
    expect(tab.get_by_label("A4")).to_have_count(0)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download the page").click()
    assert download.value.suggested_filename == "Wasp WSP-1A tracker.html"


def test_a_bad_address_is_explained(served):
    assert "no <code>gone.yaml</code>" in served.ask("/print/view", input="gone.yaml")["regions"]["preview"]
    assert "outside-folder" in served.ask("/print/view", input="../a.yaml")["regions"]["preview"]
    assert "<code>margin</code>" in served.ask("/print/view", blank=1, margin=99)["problem"]
    assert "no longer has" in served.ask("/print/made", job="0")["html"]
    assert "problem" in served.ask("/print/start", {})


def test_a_picture_outside_the_folder_is_not_printed(served):
    for folder in served.folder, served.folder.parent:
        Image.new("RGB", (9, 9), "red").save(folder / "crest.png")
    units = "[{design: Wasp WSP-1A, picture: crest.png}, {design: Locust LCT-1V, picture: ../crest.png}]"
    (served.folder / "pair.yaml").write_text(f"units: {units}")
    choices = {"input": "pair.yaml", "sheet": "card"}
    shown = served.ask("/print/view", **choices)["regions"]["preview"]
    assert shown.count("<image ") == 1
    assert "outside the workbench" in shown
    job = served.ask("/print/start", choices)["job"]
    assert served.finish(job)["state"] == "done"
    pdf = served.client.get(f"/jobs/{job}/files/pair card.pdf").content
    assert len(PdfReader(io.BytesIO(pdf)).pages[0].images) == 1


def test_a_players_templates_in_the_folder_are_offered_and_used(served):
    mine = served.folder / "mine"
    mine.mkdir()
    extra = '<p style="position: absolute; top: 0">Ninth Anvils</p>'
    (mine / "record.html").write_text('{% extends "page.html" %}{% block extra %}' + extra + "{% endblock %}")
    choices = {"input": "Wasp WSP-1A", "templates": "mine"}
    assert '<option value="mine">' in served.ask("/print/view", blank=1)["regions"]["options"]
    job = served.ask("/print/start", choices)["job"]
    assert served.finish(job)["state"] == "done"
    pdf = served.client.get(f"/jobs/{job}/files/Wasp WSP-1A record.pdf").content
    assert "Ninth Anvils" in PdfReader(io.BytesIO(pdf)).pages[0].extract_text()

    (mine / "record.xml").write_text("<sheet")
    assert "mine/record.xml, line 1" in served.ask("/print/view", **choices)["regions"]["preview"]
    for folder, fault in ("gone", "holds no template"), ("../mine", "outside-folder"):
        assert fault in served.ask("/print/view", blank=1, templates=folder)["regions"]["preview"]


def test_a_long_printing_is_stopped_and_leaves_no_file(served):
    (served.folder / "swarm.yaml").write_text("units: [{design: Wasp WSP-1A, count: 900}]")
    job = served.ask("/print/start", {"input": "swarm.yaml"})["job"]
    served.ask(f"/jobs/{job}/stop", {})
    assert served.finish(job)["state"] == "stopped"
    assert "no file was made" in served.ask("/print/made", job=job)["html"]


def test_with_no_pdf_engine_the_sheets_are_html_and_the_screen_says_why(tmp_path, home, monkeypatch):
    (tmp_path / "weasyprint.py").write_text("raise OSError('no pango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setenv("MECHFORGE_BROWSER", "absent")
    with Served(tmp_path, home) as served:
        job = served.ask("/print/start", {"blank": True})["job"]
        served.finish(job)
        made = served.ask("/print/made", job=job)["html"]
        assert "blank record.html</a>" in made
        assert "nothing here to make a PDF with" in made
        assert "Install Edge, Chrome or Chromium" in made
