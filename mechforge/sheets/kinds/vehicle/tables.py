"""The tables on which attacks against one vehicle roll: hit location, motive damage and critical hits."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.kinds.vehicle.frame import Location
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.sheets.kinds.vehicle.chassis import Chassis
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, heading
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, MINUS, Style, dotted, dotted_lines, signed

_ROLLS = [str(roll) for roll in range(2, 13)]
_CRITICAL_ROLLS = _ROLLS[4:]
_NAMES_WIDTH = 17
_CELL = Style(7)
_BOLD = Style(7, "bold")
_BLACK = Style(7, "black")


class Hit(NamedTuple):
    """Where a roll hits. `also` is C if it may be critical, M if it may do motive damage, or both."""

    location: Location
    also: str = ""


def typeset(text: str) -> str:
    """A table's words with true minus signs, and dashes in ranges."""
    return re.sub(r"-(?=\d)", MINUS, re.sub(r"(?<=\d)-(?=\d)", DASH, text))


def effect_of(hit: str, ruleset: Ruleset) -> str:
    """A few words on what a critical hit does, if the table `vehicle_critical_effects` has any."""
    row = ruleset.table("vehicle_critical_effects").rows.get(hit)
    return typeset(row["effect"]) if row else ""


def _attack_row(chassis: Chassis, side: Location, ruleset: Ruleset) -> Row:
    shape = "superheavy" if chassis.six_sided else "ground"
    return ruleset.table("vehicle_hit_locations")[f"{'vtol' if chassis.vtol else shape} {side}"]


def hits_from(chassis: Chassis, side: Location, ruleset: Ruleset) -> list[Hit]:
    """What each roll from 2 to 12 hits in an attack on this side."""
    row = _attack_row(chassis, side, ruleset)
    known = [*chassis.sides, Location.TURRET, *([Location.ROTOR] if chassis.vtol else [])]
    hits = []
    for roll in _ROLLS:
        words = row[roll].lower().split()
        name = " ".join(word for word in words if word not in ("c", "m"))
        if name not in known:
            raise row.refusal(roll, f"{listed(known, 'or')}, with C or M after it if need be")
        location = Location(name)
        if location == Location.TURRET and not chassis.turrets:
            location = Location.ROTOR if chassis.vtol else side
        hits.append(Hit(location, "".join(word.upper() for word in words if word in ("c", "m"))))
    return hits


def motive_modifier(chassis: Chassis, side: Location, ruleset: Ruleset) -> int:
    """What is added to a roll for motive damage, for the side attacked and the motive type together."""
    return _attack_row(chassis, side, ruleset).whole("motive_roll") + chassis.motive.motive_roll


def critical_hits(chassis: Chassis, ruleset: Ruleset) -> dict[str, list[str]]:
    """By sort of location, the result of each roll from 6 to 12 on this very vehicle."""
    places = ["front", "side", "rear"]
    if chassis.vtol:
        places.append("rotor")
    if chassis.turrets:
        places.append("turret")
    instead = {}
    if chassis.reactor:
        instead["fuel tank"] = "engine"
    if not chassis.has_ammunition:
        instead["ammunition"] = "weapon destroyed"
    table = ruleset.table("vehicle_critical_hits")
    rows = {place: table[f"{'vtol' if chassis.vtol else 'ground'} {place}"] for place in places}
    return {
        place: [instead.get(row[roll], row[roll]) for roll in _CRITICAL_ROLLS] for place, row in rows.items()
    }


def _grid(page: Page, box: Box, header: Sequence[str], names: Sequence[str]) -> list[list[Box]]:
    """Draw a table's header, the name of each row and the rules. Gives the boxes of each row's cells."""
    cells = []
    for number, (row, name) in enumerate(zip(box.rows(len(names) + 1), (header[0], *names), strict=True)):
        first, rest = row.cut_left(_NAMES_WIDTH)
        cells.append(rest.columns(len(header) - 1))
        page.underline(row)
        if number == 0:
            page.rect(row, "wash")
            page.text(first.cut_left(0.6)[1], name.upper(), LABEL)
        else:
            page.text(first.cut_left(0.6)[1], name, _BOLD)
    for title, cell in zip(header[1:], cells[0], strict=True):
        page.text(cell, title, _BLACK, "center")
    return cells[1:]


def _with_key(page: Page, box: Box, entries: Sequence[str]) -> Box:
    """Draw small notes at the foot of the box, and give the room above them."""
    lines = dotted_lines(entries, FAINT, box.w - 0.6) if entries else []
    if not lines:
        return box
    key, above = box.cut_bottom(len(lines) * FAINT.pitch, 0.4)
    for line, place in zip(lines, key.rows(len(lines)), strict=True):
        page.text(place.cut_left(0.6)[1], line, FAINT)
    return above


def draw_hit_locations(page: Page, box: Box, chassis: Chassis, ruleset: Ruleset) -> None:
    top, room = box.cut_top(HEADING_HEIGHT)
    meanings = ["C: also roll for a critical hit there"]
    if chassis.vtol:
        meanings.append("the rotor takes a tenth of the damage, rounded up, and each hit costs 1 cruising MP")
    else:
        meanings.append("M: also roll for motive damage")
    if len(chassis.turrets) == 2:
        meanings.append(f"turret: 1D6, {MINUS}2 from the front, +2 from the rear; up to 3 is the front one")
    heading(page, top, "Hit location", dotted(*meanings))
    header = ["From, 2D6", *_ROLLS] if chassis.vtol else ["From, 2D6", *_ROLLS, "Motive roll"]
    rows = _grid(page, room, header, [side.capitalize() for side in chassis.sides])
    for side, cells in zip(chassis.sides, rows, strict=True):
        for (location, also), cell in zip(hits_from(chassis, side, ruleset), cells, strict=False):
            page.phrase(cell, (location.capitalize(), _CELL), (also, _BLACK), align="center", gap=0.7)
        if not chassis.vtol:
            page.divider(cells[-1])
            page.text(cells[-1], signed(motive_modifier(chassis, side, ruleset)), _BOLD, "center")


def draw_motive_damage(page: Page, box: Box, ruleset: Ruleset) -> None:
    top, room = box.cut_top(HEADING_HEIGHT)
    note = (
        "add the motive roll above · halves round up · effects add up, but each driving modifier counts once"
    )
    heading(page, top, "Motive damage", note)
    table = ruleset.table("vehicle_motive_damage")
    (cells,) = _grid(page, room, ["2D6", *(typeset(row["rolls"]) for row in table)], ["Effect"])
    for row, cell in zip(table, cells, strict=True):
        page.text(cell, typeset(row["effect"]), _CELL, "center")


def draw_critical_hits(page: Page, box: Box, chassis: Chassis, ruleset: Ruleset) -> None:
    top, room = box.cut_top(HEADING_HEIGHT)
    note = f"2{DASH}5 does nothing · if a result cannot apply, take the next one to its right"
    heading(page, top, "Critical hits", note)
    results = critical_hits(chassis, ruleset)
    # A hit that has a box in the critical damage block is explained there.
    with_boxes = ("driver", "commander", "pilot", "co-pilot", "engine", "sensors")
    hits = dict.fromkeys(hit for row in results.values() for hit in row)
    unexplained = [hit for hit in hits if hit not in with_boxes and not hit.endswith("stabilizer")]
    effects = {hit: effect_of(hit, ruleset) for hit in unexplained}
    room = _with_key(page, room, [f"{hit.capitalize()}: {words}" for hit, words in effects.items() if words])
    rows = _grid(page, room, ["Hit in, 2D6", *_CRITICAL_ROLLS], [place.capitalize() for place in results])
    for row, cells in zip(results.values(), rows, strict=True):
        for hit, cell in zip(row, cells, strict=True):
            page.text(cell, hit.capitalize(), _CELL, "center")
