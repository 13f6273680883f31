"""A scenario's briefing, which both sides read, and the page that only one side may."""

import re
from collections.abc import Iterator, Sequence

from mechforge.core.text import listed
from mechforge.playtest.contest import Contest
from mechforge.playtest.kit import Briefing, Section
from mechforge.playtest.registry import TITLES
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import Tile
from mechforge.sheets.text_metrics import LABEL, Style, width_of, wrap

_PROSE = Style(9)
_CELL = Style(8, "bold")
_STEP_INDENT = 5
_NAMES_A_HOUSE_VALUE = re.compile(r"\b(house|fitted) (values?|multiples|rules)\b")
_GAMES_OWN_NOTE = "house values: "


def briefing_pages(contest: Contest, briefing: Briefing, seed: int, job: Job) -> list[Page]:
    tiles = [
        Tile(f"Side {letter}", f"{side.points:,}") for letter, side in zip("AB", contest.sides, strict=True)
    ]
    facts = f"A scenario for {TITLES[contest.game]}"
    flow = Flow(pages_of(job, "page", contest.title, "", facts, tiles))
    flow.page.bookmarks.append(("Briefing",))
    draw_section(flow, Section("Situation", tuple(contest.description.splitlines())))
    terms = (*contest.terms, *_which_game(briefing.rolled, seed))
    draw_section(flow, Section("Set-up and victory", terms))
    _draw_steps(flow, "Before the first turn", briefing.set_up)
    draw_section(flow, Section("How the game is won", briefing.victory))
    for section, side in zip(briefing.sides, contest.sides, strict=True):
        draw_section(flow, section, side.name)
    flow.notes("Notes", list(_notes(contest)))
    flow.fill_with_lines("Record of the battle")
    return flow.pages


def secret_pages(letter: str, secrets: Sequence[str], job: Job) -> list[Page]:
    """What only one side is told."""
    flow = Flow(pages_of(job, "page", job.force, "secret orders", f"For side {letter}'s player alone"))
    flow.page.bookmarks.append(("Secret orders",))
    draw_section(flow, Section("Orders", tuple(secrets)))
    flow.fill_with_lines("Secret notes")
    return flow.pages


def _which_game(rolled: Sequence[str], seed: int) -> Iterator[str]:
    if rolled:
        yield (
            f"This is the first game of a play-test with seed {seed}, in which {listed(rolled)}. "
            "To print another, give another --seed."
        )


def _notes(contest: Contest) -> Iterator[str]:
    """What is left out or ignored, the contest's other notes, and then one note for all house values."""
    for label, names in (("left out", contest.left_out), ("ignored in play-tests", contest.ignored)):
        if names:
            yield f"{label}: {', '.join(names)}"
    house = [note for note in contest.notes if _NAMES_A_HOUSE_VALUE.search(note)]
    yield from (note for note in contest.notes if note not in house)
    values = [note.removeprefix(_GAMES_OWN_NOTE) for note in house if note.startswith(_GAMES_OWN_NOTE)]
    if len(house) > len(values):
        values.append("some figures on the sheets and in the tables (`mechforge playtest` names them)")
    if values:
        yield f"house or fitted values, which are not the book's: {'; '.join(values)}"


def _draw_steps(flow: Flow, title: str, steps: Sequence[str]) -> None:
    flow.section(title)
    for number, step in enumerate(steps, 1):
        flow.skip(1)
        for row, line in enumerate(wrap(step, _PROSE, flow.room.w - _STEP_INDENT)):
            margin, rest = flow.take(_PROSE.pitch + 0.1).cut_left(_STEP_INDENT)
            if row == 0:
                flow.page.text(margin, f"{number}.", Style(_PROSE.size, "bold"))
            flow.page.text(rest, line, _PROSE)


def draw_section(flow: Flow, section: Section, aside: str = "") -> None:
    """A section's heading, paragraphs and table. Nothing is drawn if it is empty."""
    if not (section.paragraphs or section.rows):
        return
    flow.section(section.title, aside, keep=24 if section.rows else 8)
    for paragraph in section.paragraphs:
        flow.skip(1)
        flow.paragraph(paragraph, _PROSE)
    if section.rows:
        flow.skip(1)
        grid = Grid(flow, _columns(section, flow.room.w), _CELL.size, 4.2)
        for row in section.rows:
            grid.row(row)
        flow.on_break = None


def _columns(section: Section, width: float) -> list[Column]:
    """The table's columns, of which the first is bold.

    If they all fit, each is widened in proportion. Otherwise the wide ones share what the others leave.
    """
    needed = [
        max(width_of(head.upper(), LABEL), *(width_of(row[number], _CELL) for row in section.rows)) + 3
        for number, head in enumerate(section.columns)
    ]
    if sum(needed) <= width:
        widths = [each * width / sum(needed) for each in needed]
    else:
        even_share = width / len(needed)
        widths = [each if each < even_share else 0 for each in needed]
    return [
        Column(head, each, "left", bold=number == 0)
        for number, (head, each) in enumerate(zip(section.columns, widths, strict=True))
    ]
