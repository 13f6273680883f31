"""Pages of Alpha Strike cards at true size. `templates/sheets/card.xml` lays out each card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.forces.totals import battle_values
from mechforge.library.editions import MODERN
from mechforge.sheets.cards.abilities import bonuses_and_abilities
from mechforge.sheets.cards.blocks import CARD_LAYOUT, CardSubject
from mechforge.sheets.cards.data import CardData, CardInForce, card_data
from mechforge.sheets.glossary import glossary_pages
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import bare_page, check_line, cut_marks, edition_mark, imprint
from mechforge.sheets.pictures import BAD_PICTURE, portrait
from mechforge.sheets.plans import Part, Plan, formations_above, titles_in_print
from mechforge.sheets.text_metrics import FAINT
from mechforge.units.force import FieldedCard, Roster, Unit

WIDTH = 88.9
HEIGHT = 63.5
"""A card is 3.5 by 2.5 inches, which fits a standard sleeve."""


class Arrangement(NamedTuple):
    """How cards lie on a page."""

    across: int
    down: int
    landscape: bool
    scale: float = 1

    @property
    def places(self) -> int:
        return self.across * self.down


ARRANGEMENTS = {
    "8": Arrangement(across=2, down=4, landscape=False),
    "9": Arrangement(across=3, down=3, landscape=True),
    "large": Arrangement(across=2, down=2, landscape=True, scale=1.4),
}


def plan_roster(roster: Roster, job: Job) -> Plan:
    """Pages of cards, and then the page that explains their specials."""
    force = scales.cards(roster, job.ruleset)
    job = _with_edition(job, force.pieces)
    cards = _cards_in_force(roster, force.pieces, job)
    if job.options.page_breaks:
        groups = [list(lance) for _, lance in groupby(cards, lambda card: card.fielded.formation_number)]
    else:
        groups = [cards]
    per_page = ARRANGEMENTS[job.options.cards].places
    parts: list[Part] = []
    for group in groups:
        for first in range(0, len(group), per_page):
            parts.append(partial(card_page, group[first : first + per_page], job))
    if cards:
        abilities = bonuses_and_abilities(cards) if job.options.reference else []
        parts.append(partial(glossary_pages, [card.fielded.card for card in cards], job, abilities))
    return Plan(parts, (*force.diagnostics, *_bad_pictures([card.fielded.unit for card in cards])))


def lone_cards(roster: Roster, job: Job) -> list[Page]:
    """Each card on a page of its own size."""
    pieces = scales.cards(roster, job.ruleset).pieces
    job = _with_edition(job, pieces)
    pages = []
    for card in _cards_in_force(roster, pieces, job):
        page = Page(WIDTH, HEIGHT)
        _draw_card(page, card, card_data(card, job), job)
        pages.append(page)
    return pages


def _with_edition(job: Job, pieces: Sequence[FieldedCard]) -> Job:
    """The box has rules only for 'Mechs, so a force with other units gets today's, unless it has chosen."""
    if job.edition is None and any(fielded.card.type != "BM" for fielded in pieces):
        return replace(job, edition=MODERN)
    return job


def _cards_in_force(roster: Roster, pieces: Sequence[FieldedCard], job: Job) -> list[CardInForce]:
    titles = titles_in_print(roster, job)
    paths = formations_above(roster)
    values = battle_values(roster, job.ruleset)
    cards = []
    for fielded in pieces:
        if fielded.unit not in titles:
            continue
        card = CardInForce(fielded, titles[fielded.unit], paths[fielded.unit])
        if value := values.get(fielded.unit):
            card = card._replace(base_bv=value.base, bv=value.total)
        cards.append(card)
    return cards


def _draw_card(piece: Page, card: CardInForce | None, data: CardData, job: Job) -> None:
    subject = CardSubject(data, card.fielded if card else None, job.options)
    draw_layout(CARD_LAYOUT, piece, Box(0, 0, WIDTH, HEIGHT), data=data, subject=subject, options=job.options)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(card_page, [None] * ARRANGEMENTS[job.options.cards].places, job)])


def _bad_pictures(units: Sequence[Unit]) -> Iterator[Diagnostic]:
    """A warning for each picture that cannot be read."""
    unit_of_picture = {unit.picture: unit for unit in units if unit.picture}
    for path, unit in unit_of_picture.items():
        try:
            portrait(path)
        except ValueError as cause:
            message = f"cannot use the picture `{path}` of `{unit.name}`: {cause}"
            yield BAD_PICTURE(message, unit.place, "check its path, or save it as a smaller PNG or JPEG")


def card_page(cards: Sequence[CardInForce | None], job: Job) -> list[Page]:
    """One page of cards, where None is a blank card. The cuts are in the same place on every page."""
    across, down, landscape, scale = ARRANGEMENTS[job.options.cards]
    page = bare_page(job, "card", landscape=landscape)
    grid = Box(0, 0, page.width, page.height).centered(across * WIDTH * scale, down * HEIGHT * scale)
    cut_marks(page, grid, across, down)
    places = [cell for row in grid.rows(down) for cell in row.columns(across)]
    page.data = all_data = [card_data(card, job) if card else CardData() for card in cards]
    for card, data, place in zip(cards, all_data, places, strict=False):
        piece = page.inlay(WIDTH, HEIGHT)
        _draw_card(piece, card, data, job)
        page.place(piece, place.x, place.y, scale)
        if card:
            page.subjects.append(card.fielded)
            page.bookmarks.append((*card.path, card.title))
    foot = Box(grid.x, grid.bottom + 1.5, grid.w, 3).columns(across)
    check_line(page, foot[0].inset(3))
    page.text(foot[-1].inset(2), imprint(job), FAINT, "right")
    page.text(Box(grid.x + 3, grid.y - 4.5, WIDTH * scale - 6, 3), job.force, FAINT)
    page.text(Box(foot[-1].x + 2, grid.y - 4.5, WIDTH * scale - 4, 3), edition_mark(job), FAINT, "right")
    return [page]
