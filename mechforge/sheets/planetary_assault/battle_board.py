"""The board on which Planetary Assault's battles are fought."""

from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import sheet
from mechforge.sheets.text_metrics import Style


def battle_board(job: Job) -> list[Page]:
    """The battle board: five boxes by five, of which the middle nine are the hex's own terrain."""
    page, room = sheet(job, "page", landscape=True)
    page.bookmarks.append(("Battle board",))
    top, room = room.cut_top(8, 1)
    rest = page.phrase(top, ("Battle board", Style(18, "black")), ("Planetary Assault", Style(14)), gap=2)
    page.text(
        rest,
        "The shaded boxes have the hex's own terrain, and the others its outlying terrain.",
        Style(8),
        "right",
    )
    for row, strip in enumerate(room.rows(5)):
        for column, cell in enumerate(strip.columns(5)):
            if 1 <= row <= 3 and 1 <= column <= 3:
                page.rect(cell, "wash")
            page.rect(cell, "rule")
            main = column == 2 and row in (1, 3)
            label = "Main box" if main else {0: "Reserve", 1: "Front line", 2: ""}[min(row, 4 - row)]
            line = cell.inset(2, 1.5).cut_bottom(4)[0] if row > 2 else cell.inset(2, 1.5).cut_top(4)[0]
            page.text(line, label.upper(), Style(9, "black" if main else "bold", "muted", 0.06), "center")
            if main:
                page.rect(cell.inset(1.2, 1.2), "heavy", 3)
        if row in (1, 2):
            page.underline(strip, "heavy")
    page.rect(room.inset(0.1, 0.1), "heavy")
    return [page]
