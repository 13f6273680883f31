"""A design's file for MegaMek."""

import base64
import io
import json
import zipfile

from playwright.sync_api import expect

from tests.forces.rosters import design

PODS = {"Prime": {"equipment": {"RA": ["PPC"]}}, "A": {"equipment": {"RA": ["Large Laser"]}}}


def downloaded(served, given, text=None):
    answer = served.ask("/download", {"input": given, "text": text})
    return answer["name"], base64.b64decode(answer["data"]), answer["html"]


def test_each_kind_comes_in_the_format_that_megamek_keeps_it_in(served):
    name, data, _ = downloaded(served, "Atlas AS7-D")
    assert name == "Atlas AS7-D.mtf"
    assert "mass:100" in data.decode().lower().splitlines()
    name, data, _ = downloaded(served, "Manticore Heavy Tank")
    assert name == "Manticore Heavy Tank.blk"
    assert b"<UnitType>" in data


def test_an_omnimech_comes_whole_or_by_configuration(served):
    omni = json.loads(design(omni=True, configurations=PODS))
    del omni["model"]
    (served.folder / "omni.yaml").write_text(json.dumps(omni))
    name, data, _ = downloaded(served, "omni.yaml")
    assert name == "Tester.zip"
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == ["Tester Prime.mtf", "Tester A.mtf"]
    assert downloaded(served, "omni.yaml#A")[0] == "Tester A.mtf"


def test_unsaved_and_illegal_work_is_given_with_its_fault(served):
    (served.folder / "mine.yaml").write_text(design())
    _, data, said = downloaded(served, "mine.yaml", design(walk=8))
    assert "walk mp:8" in data.decode().lower().splitlines()
    assert "on a 50-ton chassis" in said


def test_what_is_no_design_is_refused(served):
    (served.folder / "broken.yaml").write_text("chassis: [")
    (served.folder / "lance.yaml").write_text("units: [Atlas AS7-D]")
    for given in ("broken.yaml", "lance.yaml", "Sledge Lance", "gone.yaml"):
        assert given in served.ask("/download", {"input": given})["problem"]


def test_start_and_the_library_have_the_button(tab, served):
    (served.folder / "mine.yaml").write_text(design())
    for address in ("/", "/library?unit=mine.yaml"):
        tab.goto(address)
        with tab.expect_download() as download:
            tab.get_by_role("button", name="for MegaMek").click()
        assert download.value.suggested_filename == "Tester T-1.mtf"
        expect(tab.locator("#toasts")).to_contain_text("MegaMek needs a year")
