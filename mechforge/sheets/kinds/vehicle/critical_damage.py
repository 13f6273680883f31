"""The boxes for a vehicle's critical hits and motive damage."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.kinds.vehicle import damage
from mechforge.kinds.vehicle.frame import Location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.kinds.vehicle.chassis import Chassis
from mechforge.sheets.kinds.vehicle.diagram import short_name
from mechforge.sheets.kinds.vehicle.tables import effect_of
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, entry, heading
from mechforge.sheets.text_metrics import FAINT, SMALL, Style, width_of

WIDTH = 90
HEIGHT = 33
_NAME = Style(7, "bold")
_NAME_WIDTH = 17
_SQUARE = 3.4
_MOST_MP_BOXES = 24
_MOST_WITH_FLANK = 11
"""With more boxes than this there is no room for the flank MP in each."""
_MOTIVE_BOXES = {1: (1,), 2: (2,), 3: (3,), 4: (1, 3), 5: (2, 3), 6: (1, 2, 3)}
"""The boxes that add up to a driving modifier."""


class Row(NamedTuple):
    """A named strip of boxes, each with its label and whether it is crossed, and a reminder after them."""

    name: str
    boxes: Sequence[tuple[str, bool]]
    reminder: str = ""


def _system_rows(chassis: Chassis, marked: Mapping[str, int], ruleset: Ruleset) -> list[Row]:
    """The short rows, which stand in two columns."""

    def single(track: str, name: str = "") -> Row:
        return Row(name or track.capitalize(), [("", track in marked)], effect_of(track, ruleset))

    rows = [single(track) for track in (*damage.crew_tracks(chassis.vtol), damage.ENGINE)]
    sensor_hits = marked.get(damage.SENSORS, 0)
    sensors = [(label, hits <= sensor_hits) for hits, label in enumerate(("+1", "+2", "+3", "Out"), 1)]
    rows.append(Row("Sensors", sensors, effect_of(damage.SENSORS, ruleset)))
    if chassis.vtol:
        rows.append(single(damage.FLIGHT_STABILIZER, "Flight stab."))
    else:
        crossed = _MOTIVE_BOXES.get(marked.get(damage.DRIVING_MODIFIER, 0), ())
        rows.append(Row("Motive system", [(f"+{level}", level in crossed) for level in (1, 2, 3)], "driving"))
    if chassis.turrets:
        labels = {Location.FRONT_TURRET: "Front", Location.REAR_TURRET: "Rear"}
        locks = [(labels.get(turret, ""), damage.lock_track(turret) in marked) for turret in chassis.turrets]
        rows.append(Row("Turret locked", locks))
    return rows


def _speed_row(cruise_mp: int, lost: int) -> Row:
    """A box for each cruising MP that it can fall to. The first that is not crossed holds."""
    with_flank = cruise_mp < _MOST_WITH_FLANK
    boxes = []
    for fallen, mp in enumerate(range(cruise_mp, -1, -1)):
        label = f"{mp}/{divide_up(3 * mp, 2)}" if with_flank and mp else str(mp)
        boxes.append((label, mp > 0 and fallen < lost))
    return Row("Cruise/flank" if with_flank else "Cruising MP", boxes)


def draw_critical_damage(
    page: Page, box: Box, chassis: Chassis, cruise_mp: int | None, marked: Mapping[str, int], ruleset: Ruleset
) -> None:
    """`cruise_mp` is None on a blank sheet."""
    top, room = box.cut_top(HEADING_HEIGHT)
    heading(page, top, "Critical damage")
    footnote, room = room.cut_bottom(FAINT.pitch, 0.3)
    page.text(footnote.cut_left(0.6)[1], effect_of("stabilizer", ruleset), FAINT)
    *short, speed, stabilizers = room.rows(5)
    for line in (*short, speed):
        page.underline(line)
    left, right = zip(*(line.split([0.44 * line.w, 0], 1) for line in short), strict=True)
    for row, place in zip(_system_rows(chassis, marked, ruleset), (*left, *right), strict=False):
        _draw_row(page, place, row)

    lost = marked.get(damage.CRUISING_MP, 0)
    if cruise_mp is None or cruise_mp >= _MOST_MP_BOXES:
        entry(page, speed.cut_left(0.6)[1], "Cruising MP lost", lost or "")
    else:
        _draw_row(page, speed, _speed_row(cruise_mp, lost))
    places = (*chassis.sides, *chassis.turrets)
    hit = [(short_name(place), damage.stabilizer_track(place) in marked) for place in places]
    _draw_row(page, stabilizers, Row("Stabilizers", hit))


def _draw_row(page: Page, box: Box, row: Row) -> None:
    name, rest = box.cut_left(0.6)[1].cut_left(_NAME_WIDTH, 0.4)
    page.text(name, row.name, _NAME)
    widest = max(width_of(label, SMALL) for label, _ in row.boxes)
    width = min(rest.w / len(row.boxes), widest + 2.6 if widest else _SQUARE)
    strip, after = rest.cut_left(width * len(row.boxes), 1.2)
    cells = strip.centered(strip.w, _SQUARE).columns(len(row.boxes))
    for (label, crossed), cell in zip(row.boxes, cells, strict=True):
        page.rect(cell, "field")
        page.text(cell, label, SMALL, "center")
        if crossed:
            page.cross(cell.inset(0.4, 0.4), "heavy")
    page.text(after, row.reminder, FAINT)
