"""Filling the rest of an open roster to a budget."""

import pytest

from mechforge.app.force_editor.filling import FillRequest, fill_force
from mechforge.app.force_editor.view import force_view
from mechforge.app.requests import RequestError
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import InputError
from mechforge.core.files import bundled
from mechforge.forces.organisation import lances
from tests.forces.faction_tables import CLAN_MECHS, usual_install
from tests.workbench.open_force import OpenForce
from tests.workbench.test_force_shapes import SHAPES

STARTED = """\
name: Hammers  # since 3020
year: 3025
formations:
  - name: Red Lance
    type: assault
    experience: veteran
    units:
      - {design: Atlas AS7-D, pilot: Ada}  # dented
  - name: Blue Lance
    type: recon
    units: []
"""


def filled(text, budget, **wishes):
    """The force afterwards, and its view."""
    workspace = Workspace()
    request = FillRequest(FileText("force.yaml", text), budget, seed=1, **wishes)
    force = OpenForce(workspace, fill_force(workspace, request).text)
    return force, force_view(workspace, force.roster)


@pytest.mark.parametrize(("measure", "budget"), [("pv", 270), ("bv", 10_000), ("points", 80)])
def test_each_lance_is_filled_to_meet_its_type(measure, budget):
    force, view = filled(STARTED, budget, measure=measure, units=8)
    assert [(len(lance.units), bool(lance.bonus)) for lance in view.top.formations] == [(4, True)] * 2
    assert 0.9 * budget <= getattr(view.totals, measure) <= budget
    assert [found for found in view.findings if found.severity == "error"] == []
    assert "name: Hammers  # since 3020\n" in force.text
    assert "      - {design: Atlas AS7-D, pilot: Ada}  # dented\n" in force.text


@pytest.mark.parametrize(
    "text",
    [
        "units: []\n",
        "organisation: clan\nunits: []\n",
        "organisation: comstar\nunits: []\n",
        "type: fire\nunits: []\n",
        "units: [Atlas AS7-D]\n",
        "units: [{design: Locust LCT-1V, count: 5, gunnery: 5}]\n",
        "experience: green\nunits: [Manticore Heavy Tank, Foot Platoon (Rifle)]\n",
        "units: [Atlas AS7-D]\nformations: [{name: First Company}]\n",
        "units: [{name: Tank, card: {type: CV, size: 3, move: 8t, armor: 5, structure: 3, pv: 30}}]\n",
    ],
)
def test_any_start_is_kept_and_filled(text):
    def warriors(roster):
        return [(unit.name, unit.pilot) for unit in roster.units]

    before = OpenForce(Workspace(), text).roster
    force, view = filled(text, 300)
    after = warriors(force.roster)
    for each in warriors(before):
        after.remove(each)
    assert after
    assert 270 <= view.totals.pv <= 300
    assert force.roster.limits == {"pv": 300}


def test_the_new_units_have_the_skill_and_kind_asked_for():
    force, _ = filled("units: [Atlas AS7-D]\n", 150, kind="vehicle", skill=3)
    assert {(unit.design.kind, unit.pilot.gunnery) for unit in force.roster.units[1:]} == {("vehicle", 3)}


def test_a_force_is_filled_with_the_kinds_that_it_has():
    force, _ = filled("units: [Manticore Heavy Tank]\n", 120)
    assert {unit.design.kind for unit in force.roster.units} == {"vehicle"}


@pytest.mark.parametrize("budget", [382, 560])
def test_a_force_of_many_arms_gets_each_unit_in_a_lance_of_its_own_kind(budget):
    force, view = filled((bundled("designs") / "rosters" / "Foundry Combat Team.yaml").read_text(), budget)
    assert budget - 20 < view.totals.pv <= budget
    for lance in lances(force.roster.top):
        assert len({unit.design.kind for unit in lance.units}) == 1


def test_a_star_that_lists_its_points_stays_whole():
    force, _ = filled(SHAPES["points in a star"], 816)
    [star] = [each for each in lances(force.roster.top) if each.name == "Armor Star"]
    assert [point.name for point in star.formations] == ["Point One", "Point Two"]


def test_a_blank_force_of_a_clan_is_filled_with_stars_from_its_list(tmp_path):
    workspace = Workspace(libraries=[usual_install(tmp_path)])
    file = FileText("force.yaml", "faction: Clan Wolf\nyear: 3055\nunits: []\n")
    roster = OpenForce(workspace, fill_force(workspace, FillRequest(file, 290, units=5, seed=1)).text).roster
    assert roster.top.level == "Star"
    assert {unit.name for unit in roster.units} <= CLAN_MECHS
    assert {unit.pilot.gunnery for unit in roster.units} == {3}


def test_a_limit_on_units_is_kept():
    force, _ = filled("limits: {units: 5}\nunits: [Atlas AS7-D]\n", 240)
    assert len(force.roster.units) == 5


def test_a_spent_budget_is_refused():
    with pytest.raises(RequestError, match="52 PV already"):
        filled("units: [Atlas AS7-D]\n", 50)


@pytest.mark.parametrize(
    ("text", "budget", "cause"),
    [
        ("units: [No Such]\n", 100, "no design called"),
        ("units: [{counter: Infantry battalion}]\n", 100, "has no price"),
        (STARTED, 70, "no legal force was found"),
    ],
)
def test_what_cannot_be_filled_says_why_without_naming_flags(text, budget, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        filled(text, budget)
    assert not any("--" in found.help for found in refusal.value.diagnostics)
