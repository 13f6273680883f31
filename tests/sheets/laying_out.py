"""From a roster to pages, and from a PDF back to its text."""

import json

import pypdfium2

from mechforge.app.kit import first_game, side_job
from mechforge.app.sides import load_sides
from mechforge.app.workspace import Workspace
from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.scenarios import stage
from mechforge.sheets.options import Job, PrintOptions, with_pilots_as_chosen
from mechforge.sheets.plans import plan
from mechforge.sheets.printing import pages_of
from mechforge.units.force import Formation, Roster, Unit
from tests.designs.builder import RULESET, checked


def roster_file(folder, units=(), **more):
    path = folder / "roster.yaml"
    content = {"format": 1, "name": "Test Force"} | ({"units": units} if units else {}) | more
    path.write_text(json.dumps(content, ensure_ascii=False, indent=1), encoding="utf-8")
    return path


def force(*inputs, **settings):
    return load_force([str(each) for each in inputs], Settings(**settings), 1)


def alone(result, **more):
    """A roster of one checked design."""
    unit = Unit(result.name, result.mech, legal=result.valid, diagnostics=result.diagnostics, **more)
    return Roster("", Formation("", units=(unit,), rank=1))


def laid_out(roster, kind="record", ruleset=RULESET, **chosen):
    job = Job(PrintOptions(**chosen), ruleset, roster.name)
    return list(pages_of(plan(with_pilots_as_chosen(roster, job.options), kind, job).parts, job))


def side_jobs(scenario, options):
    """The contest of a scenario file, its two rosters, and the job that prints each in its kit."""
    a, b, file = load_sides(Workspace(jobs=1), (), str(scenario))
    contest = stage(a, b, scenario=file, ruleset=RULESET)
    game = first_game(contest, (a, b), RULESET, 1)
    return contest, (a, b), [side_job(game, side, options) for side in (0, 1)]


def sides_laid_out(scenario, **chosen):
    """The contest of a scenario file, and each side's pages in its kit."""
    contest, rosters, jobs = side_jobs(scenario, PrintOptions(**chosen))
    plans = [plan(roster, contest.game, job) for roster, job in zip(rosters, jobs, strict=True)]
    return contest, [list(pages_of(each.parts, job)) for each, job in zip(plans, jobs, strict=True)]


def sheet_of(**design):
    return laid_out(alone(checked(**design)))


def pdf_text(path):
    """Of each page, with its white space made plain."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]
