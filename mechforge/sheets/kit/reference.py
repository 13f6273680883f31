"""A game's reference page, drawn from the sections that the game gives."""

from collections.abc import Sequence

from mechforge.playtest.kit import Section
from mechforge.playtest.registry import TITLES
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page


def reference_pages(sections: Sequence[Section], job: Job) -> list[Page]:
    flow = Flow(pages_of(job, "page", TITLES[job.game], "reference", job.rulebook, columns=(0, 0)))
    flow.page.bookmarks.append(("Reference",))
    for section in sections:
        flow.section(section.title)
        for paragraph in section.paragraphs:
            flow.skip(0.6)
            flow.paragraph(paragraph)
        if section.rows:
            grid = Grid(flow, [Column(head, align="left") for head in section.columns], 7, 3.5)
            for row in section.rows:
                grid.row(row)
    return flow.pages
