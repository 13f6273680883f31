"""The tables that a player rolls on, for the spare room of a record sheet."""

from collections.abc import Mapping, Sequence

from mechforge.core.location import LEGS, ON_A_QUAD, Body, find_location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.sheets.flow import Flow
from mechforge.sheets.page import Box
from mechforge.sheets.page_parts import HEADING_HEIGHT
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, Style, signed, width_of

PITCH = 3.2
FIGURES_WIDTH = 11 * 6.3
"""Of a table's figures: a column of 6.3 mm for each roll from 2 to 12."""
_SIDES = {"left": "Left side", "front": "Front, rear", "right": "Right side"}
ROLLS = [str(roll) for roll in range(2, 13)]


def draw_table(flow: Flow, header: Sequence[str], rows: Sequence[Sequence[str]], first: float) -> None:
    """Columns of equal width after a first one of names."""
    for at, values in enumerate((header, *rows)):
        box = flow.take(PITCH)
        name, rest = box.cut_left(first)
        flow.page.text(
            name.cut_left(0.6)[1], values[0].upper() if at == 0 else values[0], LABEL if at == 0 else Style(7)
        )
        for value, cell in zip(values[1:], rest.columns(len(header) - 1), strict=True):
            flow.page.text(cell, value, Style(7, "black" if at == 0 else "regular"), "center")
        if at == 0:
            flow.page.rect(box, "wash")
        flow.page.underline(box)


def table_height(rows: int) -> float:
    """The height of a table of so many rows, with its heading and header."""
    return HEADING_HEIGHT + PITCH * (rows + 1)


def _location(row: Row, column: str, body: Body) -> str:
    """The code of the location that a table gives, as it is named on this kind of body."""
    location = find_location(row[column])
    if location is None:
        raise row.refusal(column, "a location such as LT")
    if body == Body.TRIPOD and location in LEGS:
        return "Leg"
    return (ON_A_QUAD.get(location, location) if body.four_legged else location).code


def cluster_rows(racks: Mapping[int, Sequence[str]], width: float, ruleset: Ruleset) -> list[list[str]]:
    """A row of the cluster hits table for each rack, named for its weapon if that fits in `width`."""
    clusters = ruleset.table("cluster_hits")
    rows = []
    for rack, names in racks.items():
        if str(rack) in clusters.rows:
            named = len(names) == 1 and str(rack) in names[0] and "AC/" not in names[0]
            title = names[0] if named and width_of(names[0], Style(7)) < width - 1 else f"Cluster {rack}"
            rows.append([title, *(clusters[rack][roll] for roll in ROLLS)])
    return rows


def draw_dice_tables(flow: Flow, body: Body, racks: Mapping[int, Sequence[str]], ruleset: Ruleset) -> None:
    """Draw the hit location table for shots at this 'Mech, and the cluster rows of its own weapons."""
    hits = ruleset.table("hit_locations")
    rows = []
    for side, title in _SIDES.items():
        locations = [_location(hits[roll], side, body) for roll in ROLLS]
        locations[0] += "*"  # A roll of 2 may be a critical hit.
        rows.append([title, *locations])
    first = flow.room.w - FIGURES_WIDTH
    rows += cluster_rows(racks, first, ruleset)
    tripod = body == Body.TRIPOD
    title = "Hit location and clusters" if len(rows) > 3 else "Hit location"
    other_lines = 2 if tripod else 1  # The header, and a tripod's line about its legs.
    flow.section(title, "* may be critical", keep=PITCH * (len(rows) + other_lines))
    top = flow.room.y
    draw_table(flow, ["2D6", *ROLLS], rows, first)
    if len(rows) > 3:
        flow.page.underline(flow.room._replace(y=top, h=4 * PITCH), "rule")
    if tripod:
        legs = f"Leg: 1D6, +1 from the left, {signed(-1)} from the right. To 2 RL, 3{DASH}4 CL, from 5 LL."
        flow.page.text(flow.take(PITCH), legs, FAINT)


def _has_room(flow: Flow, rows: float) -> bool:
    return flow.room.h >= 2.5 + HEADING_HEIGHT + rows * PITCH


def draw_attack_modifiers(
    flow: Flow, *, book_of_1985: bool, training: bool = False, moves: Sequence[str] = ("walked", "ran")
) -> None:
    """Draw the to-hit modifiers, if there is room. `moves` are the words for the unit's two speeds.

    The 1985 book's table of movement ends at nine hexes, and the step beyond is a house value. In its
    training rules, range is in the base number.
    """
    if not _has_room(flow, 4):
        return
    flow.section("To-hit modifiers", f"{'base number' if training else 'gunnery skill'}, plus these")
    moved = ["0-2", "3-4", "5-6", "7-9", *(["10+ (house)"] if book_of_1985 else ["10-17", "18-24", "25+"])]
    rows = [
        ["Range", "short", "", "medium", "", "long", "", ""],
        ["Attacker", "still", *moves, "jumped", "", "", ""],
        ["Target's hexes", *(hexes.replace("-", DASH) for hexes in moved)],
    ]
    header = ["Modifier", *map(signed, range(len(moved)))]
    if training:
        del rows[0]
    draw_table(flow, header, [row[: len(header)] for row in rows], flow.room.w - FIGURES_WIDTH)
    if flow.room.h >= PITCH:
        others = "Target jumped +1 · in light woods +1 · in heavy woods +2"
        flow.page.text(flow.take(PITCH).cut_left(0.6)[1], others, Style(7))


def draw_physical_table(flow: Flow, body: Body, ruleset: Ruleset) -> None:
    """Draw the punch and kick locations of a two-legged 'Mech, if there is room."""
    if body not in (Body.BIPED, Body.LAM) or not _has_room(flow, 4):
        return
    table = ruleset.table("punch_kick_locations")
    flow.section("Punch and kick location")
    dice = [str(roll) for roll in range(1, 7)]
    rows = [
        [
            title,
            *(_location(table[roll], f"punch_{side}", body) for roll in dice),
            "",
            "",
            *(_location(table[roll], f"kick_{side}", body) for roll in "14"),
        ]
        for side, title in _SIDES.items()
    ]
    draw_table(
        flow, ["Punch, 1D6", *dice, "", "Kick", f"1{DASH}3", f"4{DASH}6"], rows, flow.room.w - FIGURES_WIDTH
    )


def draw_turn_log(flow: Flow) -> None:
    """Fills what room is left with a grid for each turn's movement and heat."""
    if not _has_room(flow, 4.3):
        return
    flow.section("Turn log")
    most_useful_first = ["Moved", "Heat level", "Heat built", "Hexes", "Target", "Damage taken"]
    in_order_of_play = ["Moved", "Hexes", "Target", "Damage taken", "Heat built", "Heat level"]
    kept = most_useful_first[: int((flow.room.h - PITCH) // 5)]
    titles = [title for title in in_order_of_play if title in kept]
    draw_turn_grid(flow, titles, min(flow.room.h - PITCH, len(titles) * 7))


def draw_turn_grid(flow: Flow, titles: Sequence[str], height: float) -> None:
    """A column for each turn, and a row to write in for each title. The rows share `height`."""
    header = flow.take(PITCH)
    grid = flow.take(height)
    page = flow.page
    first = flow.room.w - FIGURES_WIDTH
    page.rect(header, "wash")
    page.text(header.inset(0.6)._replace(w=first - 1), "TURN", LABEL)
    for turn, cell in enumerate(header.cut_left(first)[1].columns(11), 1):
        page.text(cell, turn, Style(7, "black"), "center")
        page.divider(Box(cell.x, grid.y, 0, grid.h))
    for title, row in zip(titles, grid.rows(len(titles)), strict=True):
        page.text(row.inset(0.6)._replace(w=first - 1), title, Style(7))
        page.underline(row)
