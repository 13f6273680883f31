"""From a roster to pages, and from a PDF back to its text."""

import json

import pypdfium2

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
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


def sheet_of(**design):
    return laid_out(alone(checked(**design)))


def pdf_text(path):
    """Of each page, with its white space made plain."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(path)]
