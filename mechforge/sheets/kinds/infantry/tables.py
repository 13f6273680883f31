"""The tables at the foot of a page of platoons: how many troopers hit, and how many are lost."""

from mechforge.convert.cluster import cluster_hits
from mechforge.kinds.infantry.checks import MOST_TROOPERS
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Flow
from mechforge.sheets.kinds.infantry.strength import LABEL_WIDTH, columns_of
from mechforge.sheets.page_parts import HEADING_HEIGHT
from mechforge.sheets.record.reference import ROLLS
from mechforge.sheets.text_metrics import LABEL, TIMES, Style, dotted

GAP = 1.5
"""Above each heading."""
_CLUSTER_PITCH = 2.55
_PITCH = 3.0
# Each row of the table of losses: its title, and then kinds of attack with the troopers that each kills.
_LOSSES = {
    "By damage": (
        ("Direct fire, physical", "÷ 10"),
        ("Cluster ballistic", "÷ 10, + 1"),
        ("Pulse", "÷ 10, + 2"),
        ("Missiles", "÷ 5"),
        ("Area effect", f"{TIMES} 2"),
        ("Infantry", f"{TIMES} 1"),
    ),
    "Burst fire": (
        ("Light MG", "1D6"),
        ("MG, AP Gauss", "2D6"),
        ("Small or micro pulse", "2D6"),
        ("Heavy MG", "3D6"),
        ("Flamer", "4D6"),
    ),
    "By battle armor": (
        ("Light MG, auto grenade", "1D6 ÷ 2"),
        ("MG, mortar, heavy grenade, light recoilless", "1D6"),
        ("Heavy MG, other recoilless", "2D6"),
        ("Flamer", "3D6"),
    ),
}
HEIGHT = 2 * (GAP + HEADING_HEIGHT) + _CLUSTER_PITCH * (len(ROLLS) + 1) + _PITCH * len(_LOSSES)


def draw_tables(flow: Flow, ruleset: Ruleset) -> None:
    _draw_hits(flow, ruleset)
    _draw_losses(flow)


def _draw_hits(flow: Flow, ruleset: Ruleset) -> None:
    """The cluster hits table, with a column under each of the troopers' boxes."""
    note = "roll in the column of those left, read the damage of those who hit, and group it in twos"
    flow.section("Troopers who hit", note, keep=0)
    page = flow.page
    strengths = range(MOST_TROOPERS, 0, -1)
    header = flow.take(_CLUSTER_PITCH)
    page.rect(header, "wash")
    label, cells = columns_of(header)
    page.text(label, "2D6", LABEL)
    for strength, cell in zip(strengths, cells, strict=True):
        page.text(cell, strength, Style(6.5, "black"), "center")
    for roll in ROLLS:
        row = flow.take(_CLUSTER_PITCH)
        label, cells = columns_of(row)
        page.text(label, roll, Style(6.5, "black"))
        for strength, cell in zip(strengths, cells, strict=True):
            page.text(cell, cluster_hits(strength, int(roll), ruleset), Style(6.5), "center")
        page.underline(row)
    # A line before every fifth column guides the eye down.
    for cell in cells[::5]:
        page.line("hairline", (cell.x, header.y), (cell.x, cell.bottom))


def _draw_losses(flow: Flow) -> None:
    note = dotted(
        "double in clear terrain",
        "double against mechanized troops, except burst fire and infantry",
        "divide by the divisor",
        "round up",
    )
    flow.section("Troopers lost to a hit", note, keep=0)
    for title, attacks in _LOSSES.items():
        row = flow.take(_PITCH)
        label, rest = row.cut_left(LABEL_WIDTH + 4)
        flow.page.text(label.cut_left(0.6)[1], title.upper(), LABEL)
        for attack, lost in attacks:
            rest = flow.page.phrase(rest, (attack, Style(6.5)), (lost, Style(6.5, "black")))
            rest = rest.cut_left(min(3, rest.w))[1]
        flow.page.underline(row)
