"""Alpha Strike cards at true size, and the pages that they are cut from."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.sheets import pips
from mechforge.sheets.counters import symbol
from mechforge.sheets.glossary import glossary_pages
from mechforge.sheets.options import Job
from mechforge.sheets.outlines import silhouette
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.page_parts import badge, bare_page, check_line, cut_marks, imprint, name, tick_boxes
from mechforge.sheets.pictures import BAD_PICTURE, portrait
from mechforge.sheets.plans import Part, Plan, formations_above, titles_of
from mechforge.sheets.record.readout import badges_of
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, MINUS, Style, dotted, spoken, width_of
from mechforge.units.card import Card, Damage, in_hexes, movement_modifier
from mechforge.units.force import FieldedCard, Roster, Unit

WIDTH, HEIGHT, INSET = 88.9, 63.5, 3.2
_SYMBOL_OF = {"BM": "M", "IM": "M", "CV": "G", "SV": "G", "CI": "I", "BA": "I", "AF": "F", "CF": "F"}
_VALUE = Style(11, "bold")


class Arrangement(NamedTuple):
    across: int
    down: int
    landscape: bool
    scale: float = 1

    @property
    def places(self) -> int:
        return self.across * self.down


ARRANGEMENTS = {
    "8": Arrangement(2, 4, False),
    "9": Arrangement(3, 3, True),
    "large": Arrangement(2, 2, True, 1.4),
}


class Dealt(NamedTuple):
    """A card to print. `title` tells it from its twins, and `path` is its bookmark."""

    fielded: FieldedCard
    title: str
    path: tuple[str, ...] = ()


def plan_roster(roster: Roster, job: Job) -> Plan:
    """Pages of cards, and then the page that explains their specials."""
    force = scales.cards(roster, job.ruleset)
    titles = titles_of(roster)
    paths = formations_above(roster)
    cards = [Dealt(fielded, titles[fielded.unit], paths[fielded.unit]) for fielded in force.pieces]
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
        parts.append(partial(glossary_pages, [card.fielded.card for card in cards], job))
    return Plan(parts, (*force.diagnostics, *_bad_pictures([card.fielded.unit for card in cards])))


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


def card_page(cards: Sequence[Dealt | None], job: Job) -> list[Page]:
    """None stands for a blank card. The cuts are in the same place on every page."""
    across, down, landscape, scale = ARRANGEMENTS[job.options.cards]
    page = bare_page(job, "card", landscape=landscape)
    grid = Box(0, 0, page.width, page.height).centered(across * WIDTH * scale, down * HEIGHT * scale)
    cut_marks(page, grid, across, down)
    places = [cell for row in grid.rows(down) for cell in row.columns(across)]
    for dealt, place in zip(cards, places, strict=False):
        card = page.inlay(WIDTH, HEIGHT)
        draw_card(card, dealt, job)
        page.place(card, place.x, place.y, scale)
        if dealt:
            page.subjects.append(dealt.fielded)
            page.bookmarks.append((*dealt.path, dealt.title))
    foot = Box(grid.x, grid.bottom + 1.5, grid.w, 3).columns(across)
    check_line(page, foot[0].inset(3))
    page.text(foot[-1].inset(2), imprint(job), FAINT, "right")
    page.text(Box(grid.x + 3, grid.y - 4.5, WIDTH * scale - 6, 3), job.force, FAINT)
    return [page]


def draw_card(page: Page, dealt: Dealt | None, job: Job) -> None:
    whole = Box(0, 0, WIDTH, HEIGHT)
    page.rect(whole.inset(1.7, 1.7), "rule", 2.2)
    top, room = whole.inset(INSET, INSET).cut_top(9.4, 1.2)
    _header(page, top, dealt, job)
    card = dealt.fielded.card if dealt else None
    criticals, room = room.cut_bottom(6.6, 0.6)
    _criticals(page, criticals, card.type if card else "BM")
    specials, room = room.cut_bottom(7.6, 0.3)
    _specials(page, specials, card, job.options.hexes)
    figures, boxes = room.cut_top(19.6, 0.9)
    if dealt and (dealt.fielded.unit.picture or dealt.fielded.card.type in _SYMBOL_OF):
        # The picture reaches down beside the pips unless they need the width.
        side, narrow = room.cut_right(22.5, 1.5)
        figures = figures._replace(w=narrow.w)
        if card and card.armor <= 15 and card.structure <= 15:
            boxes = boxes._replace(w=narrow.w)
        else:
            side = side._replace(h=figures.h)
        _picture(page, side, dealt.fielded)
    upper, lower = figures.cut_top(8, 1)
    _movement(page, upper, dealt, job)
    _attack(page, lower, card, job.options.extreme)
    _boxes(page, boxes, card)


def _header(page: Page, box: Box, dealt: Dealt | None, job: Job) -> None:
    value, rest = box.cut_right(14.5, 1.5)
    page.underline(rest._replace(w=rest.w + 1.5), "heavy")
    page.rect(value, "plate", 1.6)
    label, figure = value.inset(0.8, 0.6).cut_top(2.5)
    top, under = rest._replace(h=rest.h - 0.4).cut_top(5.7)
    if dealt is None:
        page.text(label, "PV", LABEL, "center")
        page.text(top._replace(h=3), "UNIT", LABEL)
        return
    fielded, unit = dealt.fielded, dealt.fielded.unit
    card = fielded.card
    adjusted = fielded.pv != card.pv
    caption = "BASE PV" if job.options.pilots == "blank" else f"PV · base {card.pv}" if adjusted else "PV"
    page.text(label, caption, LABEL._replace(tracking=0), "center")
    page.text(figure, fielded.pv, Style(15, "black"), "center")

    chassis = unit.mech.identity.full_chassis if unit.mech else dealt.title
    chassis = chassis if dealt.title.startswith(chassis) else dealt.title
    name(page, top.cut_left(0.6)[1], chassis, dealt.title.removeprefix(chassis), 14)
    for text in badges_of(unit):
        under = badge(page, under, text)
    under = under.cut_left(0.6)[1]
    if job.options.pilots == "blank":
        line, under = under.cut_left(26, 1.5)
        page.text(line, "PILOT", LABEL)
        page.underline(line._replace(x=line.x + 7, w=line.w - 7, h=line.h - 0.5), "frame")
    abilities = f" ({spoken(unit.pilot.abilities)})" if unit.pilot.abilities else ""
    kind = f" ({fielded.formation_type})" if fielded.formation_type else ""
    marks = ("damage not marked" * bool(unit.damage), "† see notes" * bool(card.notes or card.ignored))
    page.text(under, dotted(unit.pilot.name + abilities, fielded.formation + kind, *marks), Style(7))


def modifiers(card: Card) -> str:
    """The card's TMM, and then that of each other mode that differs: `1/2j`. Jumping's +1 is not in it."""
    by_mode = {}
    for at, (mode, inches) in enumerate(card.moves.items()):
        if mode == "j":
            by_mode[mode] = max(0, card.tmm + card.number("JMPS") - card.number("JMPW"))
        elif mode == "s" and at and card.type in ("BM", "IM"):
            by_mode[mode] = max(0, card.tmm + card.number("SUBS") - card.number("SUBW"))
        elif at:
            by_mode[mode] = movement_modifier(inches)
    return "/".join([str(card.tmm), *(f"{tmm}{mode}" for mode, tmm in by_mode.items() if tmm != card.tmm)])


def _movement(page: Page, box: Box, dealt: Dealt | None, job: Job) -> None:
    labels = ("Type", "Size", "Hexes" if job.options.hexes else "Move", "TMM", "Skill")
    values: Sequence[object] = ("",) * 5
    if dealt:
        card = dealt.fielded.card
        move = card.move_in_hexes if job.options.hexes else card.move
        skill = "" if job.options.pilots == "blank" else dealt.fielded.skill
        values = (card.type, card.size, move, modifiers(card), skill)
    for label, value, cell in zip(labels, values, box.split([9, 7.5, 0, 13, 9.5]), strict=True):
        if label == "Skill":
            page.rect(cell, "field")
        elif cell.x > box.x:
            page.divider(cell.inset(0, 0.6))
        caption, figure = cell.inset(0.4, 0.4).cut_top(2.6)
        page.text(caption, label.upper(), LABEL, "center")
        page.text(figure, value, _VALUE, "center")


def extreme_damage(card: Card) -> Damage:
    """One less than at Long range."""
    return Damage(max(0, card.long.points - 1))


def _attack(page: Page, box: Box, card: Card | None, extreme: bool) -> None:
    bands = ["S +0", "M +2", "L +4", *["E +6"] * extreme]
    values = [*card.damage, extreme_damage(card)] if card else [""] * 4
    heated = card is None or card.type in ("BM", "IM", "AF")
    heat, damage = box.cut_right((23 if extreme else 25) + (box.w - 58.5) / 2, 1) if heated else (box, box)
    page.rect(damage, "shaded" if card else "field", 1.4)
    for band, value, cell in zip(bands, values, damage.columns(len(bands)), strict=False):
        if cell.x > damage.x:
            page.divider(cell.inset(0, 1), "frame")
        caption, figure = cell.inset(0.3, 0.6).cut_top(2.7)
        page.text(caption, band, Style(6.5, "bold"), "center")
        page.text(figure, value, Style(17, "black"), "center")
    if heated:
        overheat, scale = heat.cut_left(heat.w * 0.27)
        caption, figure = overheat.inset(0, 0.6).cut_top(2.7)
        page.text(caption, "OV", LABEL, "center")
        page.text(figure, card.overheat if card else "", Style(13, "black"), "center")
        caption, boxes = scale.inset(0, 0.6).cut_top(2.7, 0.6)
        page.text(caption, "HEAT", LABEL, "center")
        tick_boxes(page, boxes._replace(h=5.4), ("1", "2", "3", "S"), style=Style(8))


def _boxes(page: Page, box: Box, card: Card | None) -> None:
    """Armor as circles, and structure as squares."""
    counts = (card.armor, card.structure) if card else (20, 15)
    width = box.w - 12.5
    size = next(
        (s for s in (2.75, 2.5, 2.2, 2.0) if sum(pips.height_of(n, width, s) for n in counts) <= box.h), None
    )
    heights = [pips.height_of(n, width, size) if size else 1 for n in counts]
    rows = box.cut_top(box.h * heights[0] / sum(heights))
    for label, count, row, square in zip(("Armor", "Struct"), counts, rows, (False, True), strict=True):
        caption, figure, marks = row.split([8, 4.5, 0])
        page.text(caption, label.upper(), LABEL._replace(tracking=0))
        if size:
            page.text(figure, count if card else "", Style(8, "black"), "center")
            pips.pip_line(page, marks, count, "structure" if square else "armor", size, square=square)
        else:
            total, left = marks.cut_left(12)
            page.text(total, count, Style(8, "black"))
            page.rect(left.inset(0, 0.4), "field")


def _specials(page: Page, box: Box, card: Card | None, hexes: bool) -> None:
    page.line("hairline", (box.x, box.y), (box.right, box.y))
    room = box.inset(0, 0.3)
    listed = ", ".join(in_hexes(code) if hexes else code for code in card.specials) if card else ""
    if card and card.role:
        role, room = room.cut_right(max(14, min(20, width_of(card.role, Style(8, "bold")) + 1)), 1)
        caption, value = role.inset(0, 0.3).cut_top(2.8)
        page.text(caption, "ROLE", LABEL, "right")
        page.text(value, card.role, Style(8, "bold"), "right")
    elif card is None:
        page.text(room.cut_right(20)[0].cut_top(3.4)[0], "ROLE", LABEL)
    caption, rest = room.cut_left(10.4)
    page.text(caption, "SPECIAL", LABEL._replace(tracking=0))
    page.text(rest, listed or (DASH if card else ""), Style(8.5, "bold"))


def _criticals(page: Page, box: Box, kind: str) -> None:
    if kind in ("CI", "BA"):
        page.text(box, "Infantry take no critical hits.", FAINT)
        return
    mech = kind in ("BM", "IM")
    hits = [
        ("Engine", 2, "+1 heat; 2nd kills" if mech else ""),
        ("Fire ctrl", 4, "+2 to hit each"),
        ("MP" if mech else "Motive", 4, "halve Move, TMM" if mech else ""),
        ("Weapons", 4, f"{MINUS}1 damage each"),
    ]
    page.rect(box, "wash", 1.2)
    for (label, count, effect), cell in zip(
        hits, box.inset(1.2, 0.4).split([17.5, 0, 18.4, 0], 1), strict=True
    ):
        top, under = cell.cut_top(3.2)
        caption, marks = top.cut_left(width_of(label, Style(6.5, "bold")) + 0.1, 0.8)
        page.text(caption, label, Style(6.5, "bold"))
        pips.pip_line(page, marks._replace(w=12), count, label.lower(), 2.2, square=True)
        page.text(under, effect, FAINT)


def _picture(page: Page, box: Box, fielded: FieldedCard) -> None:
    """The player's own, or else our figure of its body."""
    unit = fielded.unit
    if unit.picture:
        with contextlib.suppress(ValueError):  # Reported when the file was planned.
            source, shape = portrait(unit.picture)
            width = min(box.w, box.h * shape)
            page.pictures.append(Picture(box.centered(width, width / shape), source))
            return
    if fielded.card.type in ("BM", "IM"):
        slim = 0.9 * max(0, 4 - fielded.card.size)
        silhouette(
            page,
            box.centered(box.w - 1 - slim * 1.4, min(box.h, 25.5) - slim),
            unit.mech.frame.body if unit.mech else Body.BIPED,
        )
    elif code := _SYMBOL_OF.get(fielded.card.type):
        flies = code == "G" and "v" in fielded.card.moves
        symbol(page, box.inset(2, 2), "V" if flies else code, "tint")
