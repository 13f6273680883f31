"""The specials and critical tracks that a force has, explained, and the notes on its cards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from mechforge.core.rounding import divide_up
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.sheets.card_types import UnitType, type_of
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.text_metrics import FAINT, Style, wrap
from mechforge.units.card import Card, in_hexes, split_special

_MOST_NAMED = 8
_MEANING = Style(8.5)


def codes_of(special: str) -> list[str]:
    """The codes to explain for one special. `TUR(1/1/-,IF1)` has TUR and IF, and all artillery is ART."""
    code, rest = split_special(special)
    inner = re.findall(r"[(,] ?([A-Z][^,()]*)", rest) if code == "TUR" else []
    codes = [code, *(split_special(part)[0] for part in inner)]
    return ["ART" if code.startswith("ART") else code for code in codes]


def names_in_brief(names: Iterable[str]) -> str:
    """The first few different names, and how many more there are."""
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MOST_NAMED} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(distinct[:_MOST_NAMED]) + more


def glossary_pages(cards: Sequence[Card], job: Job, abilities: Sequence[tuple[str, str]] = ()) -> list[Page]:
    """The pages that explain these cards' specials and notes. There are none if there is nothing to say.

    `abilities` has a heading and a text for each formation bonus and pilot ability.
    """
    holders: dict[str, list[str]] = defaultdict(list)
    noted: dict[str, list[str]] = defaultdict(list)
    for card in cards:
        if job.options.reference:
            for special in card.specials:
                for code in codes_of(special):
                    holders[code].append(card.name)
        for note in card.notes:
            noted[note].append(card.name)
        for item in card.ignored:
            noted[f"{item} has no rule on a card, and is ignored"].append(card.name)
    types = {unit_type.name: unit_type for unit_type in map(type_of, cards) if unit_type.rules}
    tracks = list(types.values()) if job.options.reference else []
    if not holders and not noted and not tracks and not abilities:
        return []
    title = "Special abilities" if holders or abilities else "Notes"
    flow = Flow(pages_of(job, "page", title, "Alpha Strike", job.force, columns=(0, 0)))
    flow.page.bookmarks.append((title,))
    rows = job.ruleset.table("specials").rows
    for code in sorted(holders):
        _explain(flow, code, rows.get(code), names_in_brief(holders[code]), job.options.hexes)
    _explain_abilities(flow, abilities, job.options.hexes)
    _explain_tracks(flow, tracks, job.options.hexes)
    if tracks or any(code in rows and not rows[code].yes("checked") for code in holders):
        flow.skip(2)
        flow.paragraph(
            "‡ Beyond the box rules. This is a reminder; the full rules have the last word.", FAINT
        )
    flow.notes("† Notes", [f"{names_in_brief(names)}: {note}" for note, names in noted.items()])
    return flow.pages


def _with_hexes(text: str) -> str:
    """A sentence with each distance in inches given in hexes."""

    def hexes(found: re.Match[str]) -> str:
        count = in_hexes(found[0])
        return "1 hex" if count == "1" else f"{count} hexes"

    return re.sub(r'\d+"', hexes, text)


def _explain_abilities(flow: Flow, abilities: Sequence[tuple[str, str]], hexes: bool) -> None:
    if abilities:
        flow.skip(2)
        flow.section("Formations and pilots", keep=14)
    for heading, text in abilities:
        flow.skip(1.5)
        flow.need(12)
        flow.paragraph(heading, Style(9, "bold"))
        flow.paragraph(_with_hexes(text) if hexes else text, _MEANING)


def _explain_tracks(flow: Flow, types: Sequence[UnitType], hexes: bool) -> None:
    """The critical hits of each of these types of unit, which the box rules do not have."""
    if not types:
        return
    flow.skip(2)
    flow.section("Critical hits ‡", keep=_track_height(types[0]) + 2)
    for unit_type in types:
        flow.skip(1.5)
        flow.need(_track_height(unit_type))
        flow.paragraph(unit_type.name, Style(9, "bold"))
        flow.paragraph(_with_hexes(unit_type.rules) if hexes else unit_type.rules, _MEANING)
        if unit_type.rolls:
            _rolls(flow, unit_type.rolls)


def _track_height(unit_type: UnitType) -> float:
    """The room in which a type's explanation is sure to stay in one piece."""
    return 48 if unit_type.rolls else 20


def _rolls(flow: Flow, rolls: Sequence[tuple[str, str]]) -> None:
    """A critical hit table, in two halves side by side."""
    grid = Grid(flow, [Column("2D6", 12, bold=True), Column("Hit", 0, "left")] * 2, 8, 4.2)
    half = divide_up(len(rolls), 2)
    for left, right in zip_longest(rolls[:half], rolls[half:], fillvalue=()):
        grid.row([*left, *right])
    flow.on_break = None


def _explain(flow: Flow, code: str, row: Row | None, holders: str, hexes: bool) -> None:
    """One special: its code, its name, what it does, and which units have it."""
    meaning = row["meaning"] if row else "MechForge does not know this special."
    meaning = _with_hexes(meaning) if hexes else meaning
    width = flow.room.w - 17
    title = row["name"] if row else ""
    if row and not row.yes("checked"):
        title += " ‡"
    lines = [
        (line, style)
        for text, style in (
            (title, Style(9, "bold")),
            (meaning[:1500], _MEANING),
            (holders[:600], Style(7, tone="muted")),
        )
        for line in wrap(text, style, width)
        if line
    ]
    box = flow.take(max(9, sum(style.pitch + 0.15 for _, style in lines) + 3))
    page = flow.page
    chip, room = box.inset(0, 1.5).cut_left(15, 2)
    page.rect(chip._replace(h=5), "shaded", 1.2)
    page.text(chip._replace(h=5).inset(0.6), code, Style(9, "black"), "center")
    for line, style in lines:
        place, room = room.cut_top(style.pitch + 0.15)
        page.text(place, line, style)
    page.underline(box)


def element_specials(specials: Iterable[str], ruleset: Ruleset) -> list[Row]:
    """The row of the `specials` table for each of these BattleForce 2 specials that has one."""
    rows: Mapping[str, Row] = ruleset.table("specials").rows
    codes = set()
    for special in specials:
        # A code may be followed by a figure, as in `car5`, or by the letter of a gun, as in `artS`.
        if found := re.match("c3[ms]|art|[a-z]+", special.lower()):
            codes.add(found[0])
    return [rows[code] for code in sorted(codes & rows.keys())]
