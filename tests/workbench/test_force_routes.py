"""What the force screen shows and exports. Figures of published units are the Master Unit List's."""

import base64
import html
import io
import json
import re
import zipfile

import pytest

from mechforge.app.browsing import Browser
from mechforge.app.folder import Folder
from mechforge.app.force_editor.offers import Wanted, era_choices, offered_units
from mechforge.app.holdings import Holdings
from mechforge.app.workspace import Workspace
from tests.forces.faction_tables import CLAN_MECHS, usual_install
from tests.forces.rosters import ATLAS, BOOK_LANCE, LOCUST, design, load
from tests.workbench.open_force import OpenForce
from tests.workbench.test_force_shapes import SHAPES

TABS = ("units", "alpha-strike", "battletech", "battleforce2", "planetary-assault", "acs")


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def shown(served, text, **view):
    """The words of each region."""
    answer = served.ask("/force/edit", {"path": "force.yaml", "text": text, "view": view})
    assert answer["text"] == text
    return {name: words(markup) for name, markup in answer["regions"].items()}


def exported(served, text, file_format):
    answer = served.ask("/force/export", {"input": "force.yaml", "text": text, "format": file_format})
    return answer["name"], base64.b64decode(answer["data"]), words(answer["html"])


def test_totals_stand_against_their_limits(served):
    totals = shown(served, f"limits: {{pv: 100, bv: 2000}}\nunits: [{ATLAS}, {LOCUST}]\n")["force-totals"]
    # 52 + 18 points, and 1,897 + 432 Battle Value.
    assert "Point Value 30 left 70" in totals
    assert "Battle Value 329 over 2,329" in totals
    assert "1 fault" in totals


def test_a_type_that_is_met_gives_its_bonus(served):
    units = shown(served, f"type: command\nunits: [{', '.join(BOOK_LANCE)}]\n")["force-units"]
    assert "Command , met" in units
    assert "Recon , not met" in units
    assert "Command formation. Before play" in units


def test_a_type_that_is_missed_says_what_is_lacking(served):
    units = shown(served, f"type: fire\nunits: [{{design: {LOCUST}, count: 4}}]\n", more="top")["force-units"]
    assert "is no fire formation: it needs 3 with the role Missile Boat or Sniper and has 0" in units
    assert "Battle Needs 2 of Size 3 or more (has 0)" in units


@pytest.mark.parametrize("text", [*SHAPES.values(), "units: []\n"], ids=[*SHAPES, "empty"])
def test_every_shape_of_roster_is_shown_at_every_scale(served, text):
    for tab in TABS:
        regions = shown(served, text, tab=tab, opened="0.0", more="0")
        assert regions["force-units" if tab == "units" else f"scale-{tab}"]


def test_an_own_design_links_to_its_readout(served):
    (served.folder / "mine.yaml").write_text(design())
    (served.folder / "forces").mkdir()
    editing = {"path": "forces/force.yaml", "text": "units: [../mine.yaml]\n", "view": {"opened": "0"}}
    assert 'href="/library?unit=mine.yaml"' in served.ask("/force/edit", editing)["regions"]["force-units"]


def test_a_scale_has_the_options_of_the_command(served):
    text = f"units: [{LOCUST}]\n"
    assert '16"' in shown(served, text, tab="alpha-strike")["scale-alpha-strike"]
    assert '16"' not in shown(served, text, tab="alpha-strike", hexes="on")["scale-alpha-strike"]


def test_a_very_large_force_starts_folded(served):
    text = f"units: [{{design: {ATLAS}, count: 324}}]\n"
    assert ATLAS not in shown(served, text)["force-units"]
    assert shown(served, text, turned="1")["force-units"].count(f"{ATLAS} \N{MULTIPLICATION SIGN}4") == 27
    assert shown(served, text, turned="1", brief="off")["force-units"].count("1,897") == 108


def test_a_mistake_in_the_file_is_shown_with_its_line(served):
    regions = shown(served, f"units:\n  - {{design: {ATLAS}, gunery: 3}}\n")
    assert "gunery is not a key here" in regions["force-units"]
    assert "Line 2" in regions["yaml-findings"]


def test_the_search_keeps_to_the_year_and_to_what_is_left(served):
    def names(**wanted):
        return re.findall(r'data-add="([^"]*)"', served.ask("/force/units", **wanted)["html"])

    assert names(typed="atlas") == [ATLAS, "Atlas AS7-S4"]
    assert names(typed="atlas", year=3025) == [ATLAS]
    assert names(typed="atlas", pv=52) == [ATLAS]
    assert names(pv=-3) == []


def test_the_search_says_when_its_filters_hide_a_name(served):
    def said(**wanted):
        return words(served.ask("/force/units", **wanted)["html"])

    assert "leave out all 2 units of that name" in said(typed="atlas", year=2500)
    assert "leave out 1 of that name" in said(typed="atlas", year=3025)
    assert "No unit has that name" in said(typed="zzzzzz")


@pytest.mark.parametrize("sort", ["", "rarity"])
def test_a_factions_list_does_not_hide_your_own_designs(tmp_path, sort):
    workspace = Workspace(libraries=[usual_install(tmp_path / "MegaMek")])
    (tmp_path / "own").mkdir()
    (tmp_path / "own/mine.yaml").write_text(design())
    browser = Browser(Holdings(Folder(tmp_path / "own")))
    offered = offered_units(browser, workspace, Wanted(faction="Clan Wolf", year=3055, sort=sort))
    assert {unit.input for unit in offered.units} == CLAN_MECHS | {"mine.yaml"}


def test_an_era_gives_the_last_year_in_which_the_faction_exists(tmp_path):
    workspace = Workspace(libraries=[usual_install(tmp_path)])
    for faction, year in (("Clan Wolf", 3061), ("Clan Smoke Jaguar", 3060), ("Nobody", 3061)):
        roster = OpenForce(workspace, f"faction: {faction}\nyear: 3052\nunits: []\n").roster
        [era] = [each for each in era_choices(workspace, roster) if each.is_chosen]
        assert (era.title, era.year) == ("Clan Invasion (3050-3061)", year)


def test_an_organisation_that_is_only_guessed_is_not_shown_as_chosen(served):
    text = "units: [Mad Cat Prime]\n"
    assert "Automatic (Clan)" in shown(served, text)["force-setting"]
    assert "Automatic (" not in shown(served, f"organisation: clan\n{text}")["force-setting"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.mul", '<unit>\n<entity chassis="Nonesuch" model="N-1"/>\n</unit>\n'),
        ("list.csv", "Design,Pilot\nNonesuch N-1,Ann\n"),
        ("list.yaml", "units: [Nonesuch N-1]\n"),
    ],
)
def test_a_missing_design_is_one_fault(served, name, text):
    (served.folder / name).write_text(text)
    regions = served.ask("/force/view", {"input": name})["regions"]
    assert "1 fault" in words(regions["force-totals"])
    assert words(regions["force-units"]).count("There is no design called") == 1


@pytest.mark.parametrize("keys", ["design: Locust 1V", "chassis: Locust, model: 1V", "name: Locust 1V"])
def test_a_misspelt_unit_has_a_button_for_the_design_that_is_meant(served, keys):
    editing = {"path": "force.yaml", "text": f"units: [{{{keys}, pilot: Ann}}]\n"}
    units = served.ask("/force/edit", editing)["regions"]["force-units"]
    [change] = re.findall(f"data-edit='([^']*)'>Use {LOCUST}<", units)
    mended = served.ask("/force/edit", editing | {"edit": json.loads(change)})
    assert "Ann" in mended["text"]
    assert "Battle Value 432" in words(mended["regions"]["force-totals"])


def test_the_cost_says_how_many_units_have_no_price(served):
    totals = shown(served, f"units: [{ATLAS}, Nonesuch N-1]\n")["force-totals"]
    assert "not counting 1 unit with no price" in totals


@pytest.mark.parametrize("file_format", ["yaml", "csv", "mul"])
def test_an_export_has_the_unsaved_work(served, tmp_path, file_format):
    text = f"name: 'A/B: \"Été\"'\nunits: [{{design: {ATLAS}, pilot: <Ada> & co, gunnery: 2}}]\n"
    name, data, _ = exported(served, text, file_format)
    (tmp_path / name).write_bytes(data)
    [unit] = load(tmp_path / name).units
    assert (unit.name, unit.pilot.name, unit.pilot.gunnery) == (ATLAS, "<Ada> & co", 2)
    assert list(served.folder.iterdir()) == []


def test_an_export_names_what_it_cannot_hold(served):
    _, _, said = exported(served, f"units: [{{design: {ATLAS}, name: Betty}}]\n", "mul")
    assert "no place for the name of Betty" in said


def test_several_designs_are_exported_as_an_archive(served):
    _, data, _ = exported(served, f"units: [{ATLAS}, {ATLAS}, {LOCUST}]\n", "mtf")
    assert zipfile.ZipFile(io.BytesIO(data)).namelist() == [f"{ATLAS}.mtf", f"{LOCUST}.mtf"]


@pytest.mark.parametrize(
    ("name", "text", "leads_to"),
    [
        ("mech.yaml", "chassis: A\ntons: 50\n", "/lab?file=mech.yaml"),
        ("f.yaml", "units: []\n", "/force?file=f.yaml"),
    ],
)
def test_an_own_yaml_file_opens_in_its_editor(served, name, text, leads_to):
    (served.folder / name).write_text(text)
    answer = served.client.get("/force", params={"input": name}, follow_redirects=True)
    assert str(answer.url) == served.address + leads_to


def test_what_is_no_force_is_refused(served):
    assert "is not a force" in served.ask("/force", input=ATLAS)["problem"]
    assert "in the folder or the library" in served.ask("/force", file="gone.yaml")["problem"]
