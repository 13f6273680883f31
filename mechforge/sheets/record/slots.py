"""The critical slot tables, set out as the 'Mech is: head above, legs below, left on the left."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mechforge.core.location import (
    CL,
    CT,
    FLL,
    FRL,
    HD,
    INWARD,
    LA,
    LL,
    LT,
    RA,
    RL,
    RLL,
    RRL,
    RT,
    Body,
    Location,
)
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.page import Box, Page, Pip
from mechforge.sheets.record.names import bin_name, shortened
from mechforge.sheets.text_metrics import DASH, FAINT, TIMES, Style, width_of
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Mech, Slot
from mechforge.units.weapons import facing_mark, item_name

ROW = 3.0
BAND = 3.7
BETWEEN = 1.4
"""The heights of a slot, of a table's title band, and of the space between two tables."""
HEIGHT = 18 * ROW + 2 * BAND + BETWEEN
FREE = "Roll again"
BUILT_IN_ITEMS = {"engine": -1, "gyro": -2}
"""The `item` numbers of the engine and gyro. Mounted items count up from 1."""
_GUTTER = 3.9
_TITLE = Style(6.5, "black", tracking=0.03)
_REMARK = Style(6, "bold")
_HITTABLE = Style(7, "bold")
_UNHITTABLE = Style(7, tone="muted")


class SlotLine(NamedTuple):
    """One critical slot. `item` is the same number for all slots of one item, and 0 if it stands alone."""

    name: str = ""
    hittable: bool = True
    shots: str = ""
    item: int = 0
    armored: bool = False
    hit: bool = False


class SlotTable(NamedTuple):
    """The critical slots of one location. `remark` names its CASE, if it has any."""

    lines: Sequence[SlotLine]
    remark: str = ""
    destroyed: bool = False


class System(NamedTuple):
    """The engine, the gyro or the like: how many `hits` destroy it, and how many it has `taken`."""

    name: str
    hits: int
    effect: str
    taken: int = 0


def slot_tables(mech: Mech, damage: SavedDamage) -> dict[Location, SlotTable]:
    mounts = {at: number for number, mount in enumerate(mech.mounts, 1) for at in mount.positions}
    tables = {}
    for location, slots in mech.slots.items():
        lines = []
        for index, slot in enumerate(slots):
            at = (location, index)
            if slot is None:
                lines.append(SlotLine(FREE, hittable=False))
                continue
            shots = ""
            if slot.item.is_ammunition:
                full = slot.item.shots + (slot.partner.item.shots if slot.partner else 0)
                shots = str(damage.shots_left.get(at, full))
            line = SlotLine(
                name=_slot_name(slot, mech),
                hittable=_hittable(slot),
                shots=shots,
                item=BUILT_IN_ITEMS.get(slot.item.id) or mounts.get(at, 0),
                armored=slot.armored,
                hit=at in damage.slots_hit,
            )
            lines.append(line)
        tables[location] = SlotTable(lines, _protection(mech, location), location in damage.destroyed)
    return tables


def _hittable(slot: Slot) -> bool:
    """Whether a critical hit can strike this slot. If not, it is rolled again."""
    item = slot.item
    inert = (
        "is-triple-strength-myomer",
        "is-prototype-triple-strength-myomer",
        "is-industrial-triple-strength-myomer",
        "environmental-sealing",
    )
    is_case = "case" in item.flags or "case-ii" in item.flags
    return not (item.category in ("armor", "structure") or item.id in inert or is_case)


def _slot_name(slot: Slot, mech: Mech) -> str:
    item = slot.item
    frame = mech.frame
    if item.id == "engine":
        return f"{frame.engine.name} Engine"
    if item.id == "gyro" and frame.gyro.id != "standard":
        return f"{frame.gyro.name} Gyro"
    name = f"Ammo {bin_name(item)}" if item.is_ammunition else item_name(item, frame.tech)
    if slot.partner:
        other = slot.partner.item
        name = f"2{TIMES} {name}" if other.id == item.id else f"{name} + {bin_name(other)}"
    return name + facing_mark(rear=slot.rear, turret=slot.turret)


def _protection(mech: Mech, location: Location) -> str:
    """`CASE`, `CASE II` or nothing. A Clan chassis's own CASE shows only where something can explode."""
    here = [mount.item for mount in mech.mounts if location in mount.locations]
    if any("case-ii" in item.flags for item in here):
        return "CASE II"
    needed = location in mech.frame.added_case or any(item.explosive for item in here)
    built_in = needed and mech.frame.has_clan_case(location)
    return "CASE" if built_in or any("case" in item.flags for item in here) else ""


def systems_of(mech: Mech | None, damage: SavedDamage) -> list[System]:
    """The systems that have boxes for their hits. With no 'Mech, those of a blank sheet."""

    def taken(item_id: str) -> int:
        return sum(
            1
            for location, slots in (mech.slots.items() if mech else ())
            for index, slot in enumerate(slots)
            if slot and slot.item.id == item_id
            if (location, index) in damage.slots_hit or location in damage.destroyed
        )

    gyro = mech.frame.gyro.id if mech else "standard"
    heavy = gyro == "heavy-duty"
    reactor = mech is None or mech.frame.engine.reactor
    systems = [
        System("Engine", 3, "+5 heat each" if reactor else "", taken("engine")),
        System("Gyro", 3 if heavy else 2, "+1, +3 piloting" if heavy else "+3 piloting", taken("gyro")),
        System("Sensors", 2, "+2 to hit", taken("sensors")),
        System("Life support", 1, "harm at 15+ heat", taken("life-support")),
    ]
    if mech and mech.frame.body == Body.LAM:
        systems += [
            System("Avionics", 3, "", taken("avionics")),
            System("Landing gear", 1, "", taken("landing-gear")),
        ]
    return [system for system in systems if system.name != "Gyro" or gyro != "none"]


def draw_slots(
    page: Page,
    box: Box,
    body: Body,
    tables: Mapping[Location, SlotTable],
    systems: Sequence[System],
    ruleset: Ruleset,
) -> None:
    quad = body.four_legged
    columns: list[list[Location | str]] = [
        [FLL, "notes", "systems"] if quad else [LA, "systems"],
        [LT, RLL if quad else LL],
        [HD, CT],
        [RT, RRL if quad else RL],
        [FRL, "notes", "rolls"] if quad else [RA, CL if body == Body.TRIPOD else "rolls"],
    ]
    for entries, room in zip(columns, box.columns(5, 1.6), strict=True):
        for at, entry in enumerate(entries):
            if isinstance(entry, Location):
                place, room = room.cut_top(BAND + ROW * entry.capacity, BETWEEN)
                _location(page, place, entry, tables[entry], ruleset)
                continue
            last = at + 1 == len(entries)
            place, room = room.cut_top(room.h if last else room.h - BAND - 6 * ROW - BETWEEN, BETWEEN)
            if entry == "systems":
                _systems(page, place, systems)
            elif entry == "rolls":
                _rolls(page, place)
            else:
                _band(page, place, "Notes")


def _band(page: Page, box: Box, title: str, transfer: str = "", remark: str = "") -> Box:
    """Draw a table's frame and title band, and give the room below the band."""
    band, rest = box.cut_top(BAND)
    page.rect(band, "wash")
    page.underline(band, "rule")
    page.rect(box, "frame")
    right, left = band.inset(1.2).cut_right(width_of(remark, _REMARK) + 0.1, 0.5)
    page.phrase(left, (title.upper(), _TITLE), (transfer, FAINT))
    page.text(right, remark, _REMARK, "right")
    return rest


def _location(page: Page, box: Box, location: Location, table: SlotTable, ruleset: Ruleset) -> None:
    transfer = f"→ {INWARD[location].code}" if location in INWARD else ""
    remark = "DESTROYED" if table.destroyed else table.remark
    needed = width_of(location.label.upper(), _TITLE) + width_of(transfer, FAINT) + width_of(remark, _REMARK)
    room = _band(page, box, location.label if needed + 4.1 <= box.w else location.code, transfer, remark)
    rows = room.rows(location.capacity)
    if location.capacity == 12:
        page.underline(rows[5], "rule")
        for half, dice in zip(room.rows(2), (f"1{DASH}3", f"4{DASH}6"), strict=True):
            page.rect(half._replace(w=_GUTTER), "wash")
            page.text(half._replace(w=_GUTTER), dice, Style(6, "bold"), "center")
    for index, (row, line) in enumerate(zip(rows, table.lines, strict=False)):
        rest = row.cut_left(_GUTTER if location.capacity == 12 else 0.3, 1.7)[1]
        _slot(page, rest._replace(w=rest.w - 0.8), index % 6 + 1, line, table.destroyed, ruleset)
        _bracket(page, rest, table.lines[: location.capacity], index)


def _slot(page: Page, box: Box, roll: int, line: SlotLine, destroyed: bool, ruleset: Ruleset) -> None:
    if not line.name:
        page.underline(box._replace(h=box.h - 0.2).cut_left(2.4)[1])
    if line.armored:
        mark, box = box.cut_right(2.2, 0.3)
        page.pips.append(Pip(*mark.center, 2.0, "armored slot"))
    if line.shots:
        shots, box = box.cut_right(width_of(line.shots, Style(7)) + 0.1, 0.6)
        page.text(shots, line.shots, Style(7), "right")
    style = _HITTABLE if line.hittable else _UNHITTABLE
    name = shortened(f"{roll}\N{FIGURE SPACE}{line.name}", style, box.w, ruleset)
    if width_of(name, style.sized(6)) > box.w:
        name = name.replace("Ammo ", "@")
    page.text(box, name, style)
    if line.hit or destroyed:
        end = min(box.right, box.x + width_of(name, style) + 0.4)
        page.line("heavy" if line.hit else "rule", (box.x + 2, box.center[1]), (end, box.center[1]))


def _bracket(page: Page, row: Box, lines: Sequence[SlotLine], index: int) -> None:
    """Draw the bracket that joins one item's slots, if this slot is the first of them."""
    item = lines[index].item
    if not item or (index and lines[index - 1].item == item):
        return
    length = next((n for n, line in enumerate(lines[index:]) if line.item != item), len(lines) - index)
    if length > 1:
        x = row.x - 1.15
        top = row.y + 0.6
        bottom = row.y + length * row.h - 0.6
        page.line("rule", (x + 0.7, top), (x, top), (x, bottom), (x + 0.7, bottom))


def _systems(page: Page, box: Box, systems: Sequence[System]) -> None:
    room = _band(page, box, "System hits").inset(1.2, 0.2 if len(systems) <= 4 else 0)
    for system, row in zip(systems, room.rows(len(systems)), strict=True):
        name, rest = row.cut_left(13.8)
        page.text(name, system.name, _HITTABLE)
        for hit in range(system.hits):
            x = rest.x + 1.3 + hit * 2.55
            page.pips.append(Pip(x, row.center[1], 2.4, system.name.lower(), spent=hit < system.taken))
        page.text(rest.cut_left(system.hits * 2.55 + 0.3)[1], system.effect, FAINT, "right")


def _rolls(page: Page, box: Box) -> None:
    """Draw the table for the 2D6 roll that says how many critical hits there are."""
    room = _band(page, box, "Critical roll", remark="2D6").inset(1.2)
    results = {
        f"2{DASH}7": "No critical hit",
        f"8{DASH}9": "One slot",
        f"10{DASH}11": "Two slots",
        "12": "Three slots, or the",
    }
    rows = room.rows(6)
    for (roll, result), row in zip(results.items(), rows, strict=False):
        left, right = row.cut_left(7.4, 1)
        page.text(left, roll, _HITTABLE, "center")
        page.text(right, result, Style(7))
    page.text(rows[4].cut_left(7.4, 1)[1], "limb or head is lost", Style(7))
    page.text(rows[5], "→ is where damage transfers", FAINT)
