"""The blocks that `card.xml` can place on an Alpha Strike card."""

import contextlib
from typing import NamedTuple

from mechforge.core.location import Body
from mechforge.sheets import page_parts, pips
from mechforge.sheets.card_types import MECH, MOTIVE_HITS, TRACK_WITH_MOTIVE, TrackEntry, type_of
from mechforge.sheets.cards.data import CardData
from mechforge.sheets.layout.kinds import Block, LayoutKind
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.outlines import silhouette
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.pictures import portrait
from mechforge.sheets.silhouettes import draw_silhouette
from mechforge.sheets.text_metrics import FAINT, LABEL, Style, signed, width_of
from mechforge.units.card import in_hexes
from mechforge.units.force import FieldedCard

PIP_SIZES = (2.75, 2.5, 2.2, 2.0)
"""In millimetres. The largest at which all of a card's pips fit is used."""
BLANK_ARMOR = 20
BLANK_STRUCTURE = 15
_CAPTION = Style(6.5, "bold")


class CardSubject(NamedTuple):
    """What a card's blocks draw from. `fielded` is None on a blank card."""

    data: CardData
    fielded: FieldedCard | None
    options: PrintOptions


def _title(page: Page, box: Box, subject: CardSubject) -> None:
    page_parts.unit_title(page, box, subject.data.chassis, subject.data.model, largest=14)


def _badges(page: Page, box: Box, subject: CardSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: CardSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _damage(page: Page, box: Box, subject: CardSubject) -> None:
    """The damage at each range, under that range's to-hit modifier."""
    card = subject.data
    by_range = {"S +0": card.short, "M +2": card.medium, "L +4": card.long}
    if subject.options.extreme or card.is_aerospace:
        by_range["E +6"] = card.extreme
    page.rect(box, "field" if card.blank else "shaded", 1.4)
    for (title, damage), cell in zip(by_range.items(), box.columns(len(by_range)), strict=True):
        if cell.x > box.x:
            page.divider(cell.inset(0, 1), "frame")
        caption, figure = cell.inset(0.3, 0.6).cut_top(2.7)
        page.text(caption, title, _CAPTION, "center")
        page.text(figure, damage, Style(17, "black"), "center")


def _pips(page: Page, box: Box, subject: CardSubject) -> str | None:
    """Armor as circles and structure as squares, or boxes to write in if there are too many."""
    card = subject.data
    armor = BLANK_ARMOR if card.armor is None else card.armor
    structure = BLANK_STRUCTURE if card.structure is None else card.structure
    caption_width = 8
    figure_width = 4.5
    pips_width = box.w - caption_width - figure_width

    def heights(size: float) -> tuple[float, float]:
        return pips.height_of(armor, pips_width, size), pips.height_of(structure, pips_width, size)

    size = next((size for size in PIP_SIZES if sum(heights(size)) <= box.h), None)
    armor_height, structure_height = heights(size) if size else (1, 1)
    armor_row, structure_row = box.cut_top(box.h * armor_height / (armor_height + structure_height))
    for label, tag, count, lost, row in (
        ("ARMOR", "armor", armor, card.armor_lost, armor_row),
        ("STRUCT", "structure", structure, card.structure_lost, structure_row),
    ):
        caption, figure, marks = row.split([caption_width, figure_width, 0])
        page.text(caption, label, LABEL._replace(tracking=0))
        if size:
            page.text(figure, "" if card.blank else count, Style(8, "black"), "center")
            pips.pip_line(page, marks, count, tag, size, square=tag == "structure")
            pips.cross_off_first(page, count, lost)
        else:
            total, left = marks.cut_left(12)
            page.text(total, count, Style(8, "black"))
            page.rect(left.inset(0, 0.4), "field")
            if lost:
                page.text(left.inset(1, 0.4), f"{count - lost} left", _CAPTION)
    return (
        None if size else f"has no room for the pips of {card.title or 'a blank card'}, and has boxes instead"
    )


def _criticals(page: Page, box: Box, subject: CardSubject) -> None:
    """Boxes for each kind of critical hit, with a reminder of its effect."""
    track = (type_of(subject.fielded.card) if subject.fielded else MECH).track
    has_motive_boxes = any(pip.tag.startswith("motive") for pip in page.pips)
    if subject.data.motive_modifier is not None and not has_motive_boxes:
        track = TRACK_WITH_MOTIVE
    page.rect(box, "wash", 1.2)
    cells = box.inset(1.2, 0.4).split([entry.width for entry in track], 1)
    for entry, cell in zip(track, cells, strict=True):
        top, under = cell.cut_top(3.2)
        caption, marks = top.cut_left(width_of(entry.label, _CAPTION) + 0.1, 0.8)
        page.text(caption, entry.label, _CAPTION)
        pips.pip_line(page, marks._replace(w=12), entry.boxes, entry.label.lower(), 2.2, square=True)
        pips.cross_off_first(page, entry.boxes, _hits(subject.data, entry))
        page.text(marks.cut_left(entry.boxes * 2.35, 0.8)[1], entry.after_boxes, FAINT)
        page.text(under, entry.effect, FAINT)


def _hits(card: CardData, entry: TrackEntry) -> int:
    """How many of an entry's boxes saved damage has marked."""
    if entry.hit == "motive":
        return len(card.motive_hits)
    return (*card.criticals, *card.motive_hits).count(entry.hit)


def _heat(page: Page, box: Box, subject: CardSubject) -> None:
    page_parts.tick_boxes(page, box, ("1", "2", "3", "S"), subject.data.heat, Style(8))


def _motive(page: Page, box: Box, subject: CardSubject) -> None:
    """A vehicle's motive hits: the roll, and the boxes and effect of each result."""
    modifier = subject.data.motive_modifier
    if modifier is None:
        return
    heading, *lines = box.rows(1 + len(MOTIVE_HITS))
    roll = f"2D6{signed(modifier)}" if modifier else "2D6"
    page.phrase(heading, ("MOTIVE HITS", LABEL), (roll, _CAPTION))
    for hit, line in zip(MOTIVE_HITS, lines, strict=True):
        result, marks, effect = line.split([5.4, 5.2, 0])
        page.text(result, hit.label, Style(6, "bold"))
        pips.pip_line(page, marks._replace(w=12), hit.boxes, f"motive {hit.label}", 2.2, square=True)
        pips.cross_off_first(page, hit.boxes, _hits(subject.data, hit))
        page.text(effect, in_hexes(hit.effect) if subject.options.hexes else hit.effect, FAINT)


def _picture(page: Page, box: Box, subject: CardSubject) -> None:
    """The player's own picture, or else our figure of that kind of unit."""
    if subject.fielded is None:
        return
    unit = subject.fielded.unit
    card = subject.fielded.card
    if unit.picture:
        with contextlib.suppress(ValueError):  # It was reported when the file was planned.
            source, shape = portrait(unit.picture)
            width = min(box.w, box.h * shape)
            page.pictures.append(Picture(box.centered(width, width / shape), source))
            return
    unit_type = type_of(card)
    if unit_type.is_mech:
        # Each Size under 4 makes the figure a little smaller.
        shrink = 0.9 * max(0, 4 - card.size)
        figure = box.centered(box.w - 1 - shrink * 1.4, min(box.h, 25.5) - shrink)
        silhouette(page, figure, unit.mech.frame.body if unit.mech else Body.BIPED)
    elif unit_type.silhouette:
        room = box.centered(box.w - 1, min(box.h - 1, 25.5))
        draw_silhouette(page, room, unit_type.silhouette)


CARD_LAYOUT: LayoutKind[CardSubject] = LayoutKind(
    file="card.xml",
    variable="card",
    data_type=CardData,
    blocks={
        "title": Block(_title, least_width=15, least_height=3),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "damage": Block(_damage, least_width=26, least_height=8),
        "pips": Block(_pips, least_width=36, least_height=5.5),
        "criticals": Block(_criticals, least_width=80, least_height=6.6),
        "heat": Block(_heat, least_width=10, least_height=2.5),
        "motive": Block(_motive, least_width=29, least_height=10),
        "picture": Block(_picture, least_width=10, least_height=10),
    },
)
