"""Whose a counter is, and the band along its foot that says so."""

import zlib
from typing import NamedTuple

from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Ink, Page
from mechforge.sheets.text_metrics import Style, Tone, fit, one_line

BAND_HEIGHT = 5.4
_MOST_LETTERS = 60
"""No counter holds more of a name."""


class Livery(NamedTuple):
    """A band's colour. A `dark` band has white letters and a pale one black, so they differ in grey too."""

    colour: Ink
    dark: bool


_OF_SIDES = {"A": Livery("blue", dark=True), "B": Livery("orange", dark=False)}
_LIVERIES = (
    *_OF_SIDES.values(),
    Livery("red", dark=True),
    Livery("yellow", dark=False),
    Livery("green", dark=True),
    Livery("sky", dark=False),
)


class Owner(NamedTuple):
    """The force that some counters belong to. `letter` is its side's, and is empty outside a scenario."""

    name: str
    letter: str
    livery: Livery


def owner_of(job: Job) -> Owner:
    """The force being printed. One with no side takes its colour from its name, and so always keeps it."""
    name = one_line(job.force)
    if job.side:
        return Owner(name, job.side.letter, _OF_SIDES[job.side.letter])
    checksum = zlib.crc32(name.encode("utf-8", "replace"))
    return Owner(name, "", _LIVERIES[checksum % len(_LIVERIES)])


def side_words(job: Job) -> str:
    """What follows a force's name at the head of its sheets. It is empty outside a scenario."""
    return f"side {job.side.letter}, {job.side.role}" if job.side else ""


def draw_band(page: Page, box: Box, owner: Owner) -> None:
    """The owner's colour, letter and name. A force with neither has a space to write in."""
    if not owner.name and not owner.letter:
        page.rect(box, "field")
        page.text(box.inset(1.3), "Owner", Style(6, tone="muted"))
        return
    dark = owner.livery.dark
    # A player's own theme may lack the colours, and then this grey shows in their place.
    page.rect(box, "solid" if dark else "tint")
    page.rect(box, owner.livery.colour)
    tone: Tone = "paper" if dark else "ink"
    room = box.inset(1.1, 0.3)
    if owner.letter:
        letter, room = room.cut_left(3.6, 0.4)
        page.text(letter, owner.letter, Style(13, "black", tone), "center")
    style = Style(8, "bold", tone)
    page.text(room, shortened(owner.name, style, room), style, "center")


def shortened(name: str, style: Style, box: Box) -> str:
    """As much of a name as fits the box in any size of type. The sheets have all of it."""
    name = one_line(name)
    if len(name) <= _MOST_LETTERS and fit(name, style, box.w, box.h):
        return name
    kept = name[:_MOST_LETTERS]
    while kept and not fit(f"{kept}…", style, box.w, box.h):
        kept = kept.rpartition(" ")[0] or kept[:-1]
    return f"{kept}…"
