"""The blocks that `card.xml` can place on an Alpha Strike card."""

import contextlib
from typing import NamedTuple

from mechforge.core.location import Body
from mechforge.sheets import page_parts, pips
from mechforge.sheets.cards.data import INFANTRY_TYPES, MECH_TYPES, SYMBOL_OF_TYPE, CardData
from mechforge.sheets.counters import symbol
from mechforge.sheets.layout.kinds import Block, LayoutKind
from mechforge.sheets.options import PrintOptions
from mechforge.sheets.outlines import silhouette
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.pictures import portrait
from mechforge.sheets.text_metrics import FAINT, LABEL, MINUS, Style, width_of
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
    if subject.options.extreme:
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
    for label, tag, count, row in (
        ("ARMOR", "armor", armor, armor_row),
        ("STRUCT", "structure", structure, structure_row),
    ):
        caption, figure, marks = row.split([caption_width, figure_width, 0])
        page.text(caption, label, LABEL._replace(tracking=0))
        if size:
            page.text(figure, "" if card.blank else count, Style(8, "black"), "center")
            pips.pip_line(page, marks, count, tag, size, square=tag == "structure")
        else:
            total, left = marks.cut_left(12)
            page.text(total, count, Style(8, "black"))
            page.rect(left.inset(0, 0.4), "field")
    return (
        None if size else f"has no room for the pips of {card.title or 'a blank card'}, and has boxes instead"
    )


def _criticals(page: Page, box: Box, subject: CardSubject) -> None:
    """Boxes for each kind of critical hit, with a reminder of its effect."""
    card = subject.data
    if card.type in INFANTRY_TYPES:
        page.text(box, "Infantry take no critical hits.", FAINT)
        return
    is_mech = card.blank or card.type in MECH_TYPES
    hits = [
        ("Engine", 2, "+1 heat; 2nd kills" if is_mech else ""),
        ("Fire ctrl", 4, "+2 to hit each"),
        ("MP", 4, "halve Move, TMM") if is_mech else ("Motive", 4, ""),
        ("Weapons", 4, f"{MINUS}1 damage each"),
    ]
    page.rect(box, "wash", 1.2)
    cells = box.inset(1.2, 0.4).split([17.5, 0, 18.4, 0], 1)
    for (label, count, effect), cell in zip(hits, cells, strict=True):
        top, under = cell.cut_top(3.2)
        caption, marks = top.cut_left(width_of(label, _CAPTION) + 0.1, 0.8)
        page.text(caption, label, _CAPTION)
        pips.pip_line(page, marks._replace(w=12), count, label.lower(), 2.2, square=True)
        page.text(under, effect, FAINT)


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
    if card.type in MECH_TYPES:
        # Each Size under 4 makes the figure a little smaller.
        shrink = 0.9 * max(0, 4 - card.size)
        figure = box.centered(box.w - 1 - shrink * 1.4, min(box.h, 25.5) - shrink)
        silhouette(page, figure, unit.mech.frame.body if unit.mech else Body.BIPED)
    elif code := SYMBOL_OF_TYPE.get(card.type):
        is_vtol = code == "G" and "v" in card.moves
        symbol(page, box.inset(2, 2), "V" if is_vtol else code, "tint")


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
        "picture": Block(_picture, least_width=10, least_height=10),
    },
)
