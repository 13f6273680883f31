"""The Abstract Combat System's formation sheet."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.sheets import pips
from mechforge.sheets.flow import Flow, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, entry, tick_boxes
from mechforge.sheets.plans import Plan
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, Style, dotted, tallied, wrap
from mechforge.units.combat_element import CombatElement
from mechforge.units.force import Roster

_STATS = (
    "Type",
    "Size",
    "MP",
    "TMM",
    "Short",
    "Medium",
    "Long",
    "Artillery",
    "Skill",
    "Tactics",
    "Morale",
    "PV",
)
_KEY = ("MP movement points", "TMM target movement modifier", "PV point value", "tech technology, A to F")
_TYPES = {
    "BM": "'Mechs",
    "V": "vehicles",
    "CI": "conventional infantry",
    "BA": "battle armor",
    "PM": "ProtoMechs",
    "AS": "fighters",
    "DS": "DropShips",
    "JS": "JumpShips",
    "WS": "WarShips",
    "SS": "space stations",
    "LA": "large aerospace craft",
    "MX": "mixed troops",
}
MORALE_STEPS = ("Shaken", "Unsteady", "Wavering", "Retreated")
_PIP = 2.5
_MOST_PIPS = 400
"""More armor than this gets a box to write in."""
_BLANK_FORMATIONS = 2
_BLANK_ELEMENTS = 3
_BLANK_ARMOR = 60


def plan_roster(roster: Roster, job: Job) -> Plan:
    force = scales.combat_elements(roster, job.ruleset)
    if not force.pieces:
        return Plan([], force.diagnostics)
    return Plan([partial(formation_sheet, force.pieces, force.notes, job)], force.diagnostics)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(formation_sheet, (), (), job)])


def formation_sheet(elements: Sequence[CombatElement], notes: Sequence[str], job: Job) -> list[Page]:
    """The sheet of a force, or a blank one if there are no Elements.

    Each command's Elements stand together, as its first Formation.
    """
    totals = {
        "Elements": len(elements),
        "Armor": sum(element.armor for element in elements),
        "PV": sum(element.pv for element in elements),
    }
    tiles = [Tile(label, f"{total:,}" if elements else "") for label, total in totals.items()]
    title = job.force or "Abstract Combat System"
    used = {element.type for element in elements}
    key = [*_KEY, *(f"{code} {words}" for code, words in _TYPES.items() if code in used)]
    flow = Flow(pages_of(job, "acs", title, "", "Abstract Combat System formation sheet", tiles, key=key))
    for command, grouped in groupby(elements, key=lambda element: element.command):
        members = list(grouped)
        _formation(flow, command or title, members)
        for element in members:
            _element(flow, element, job)
            flow.page.subjects.append(element)
            flow.page.bookmarks.append((command or title, element.name))
    if not elements:
        for _ in range(_BLANK_FORMATIONS):
            _formation(flow, "", [])
            for _ in range(_BLANK_ELEMENTS):
                _element(flow, None, job)
    own = [f"{element.name}: {note}" for element in elements for note in element.notes if note not in notes]
    flow.notes("House values and notes", [*notes, *own, "the morale steps and fatigue track are house rules"])
    flow.fill_with_lines("Campaign log")
    return flow.pages


def _formation(flow: Flow, name: str, members: Sequence[CombatElement]) -> None:
    """A Formation's heading, with lines for its orders and boxes for its morale and fatigue."""
    totals = ""
    if members:
        slowest = min(member.mp for member in members)
        short = sum(member.short for member in members)
        medium = sum(member.medium for member in members)
        long = sum(member.long for member in members)
        totals = dotted(f"slowest MP {slowest}", f"damage {short}/{medium}/{long}")
    flow.skip(1.5)
    flow.section("Formation", totals, keep=48)
    page = flow.page
    title, orders, place = flow.take(7).split([0, 50, 28], 3)
    entry(page, title, "Name", name, 11)
    entry(page, orders, "Orders")
    entry(page, place, "Hex")
    morale, fatigue = flow.take(5.4).columns(2, 6)
    for box, label, steps in (
        (morale, "MORALE", MORALE_STEPS),
        (fatigue, "FATIGUE", [*map(str, range(1, 13))]),
    ):
        caption, boxes = box.cut_left(11)
        page.text(caption, label, LABEL)
        tick_boxes(page, boxes.inset(0, 0.3), steps, style=Style(7))


def _element(flow: Flow, element: CombatElement | None, job: Job) -> None:
    """The box of one Combat Element, or a blank one."""
    armor = element.armor if element else _BLANK_ARMOR
    width = flow.room.w - 20
    pips_height = pips.height_of(armor, width, _PIP) if armor <= _MOST_PIPS else 5
    listed = tallied(member.name for member in element.members) if element else ""
    lines = min(20, len(wrap(listed, FAINT, width))) if listed else 0
    flow.skip(2)
    members_height = lines * FAINT.pitch + 1 if lines else 0
    # The title, the figures, the pips, the space between them, and the list of members.
    box = flow.take(7 + 10 + pips_height + 3.5 + members_height)
    page = flow.page
    page.rect(box, "rule", 2)
    top, room = box.inset(2.5, 0.6).cut_top(6)
    stats, room = room.cut_top(10, 1)
    if element:
        about, title = top.cut_right(78, 2)
        page.text(title, element.name, Style(11, "black"))
        skill = "" if _left_blank(element, job) else element.experience.capitalize()
        facts = [skill, element.loyalty, f"tech {element.tech}"]
        if element.under_strength:
            facts.append("under strength")
        page.text(about, dotted(*facts), Style(8), "right")
    else:
        entry(page, top._replace(w=110), "Element")
    _stats(page, stats, element, job)
    marks, room = room.cut_top(pips_height + 0.8, 0.6)
    caption, marks = marks.cut_left(15)
    page.phrase(caption, ("ARMOR", LABEL), (armor if element else "", Style(9, "black")))
    if armor <= _MOST_PIPS:
        pips.pip_line(page, marks, armor, f"armor {element.name if element else ''}", _PIP)
    else:
        page.rect(marks, "field")
    if lines:
        page.text(room.cut_left(15)[1], listed, FAINT)


def _left_blank(element: CombatElement, job: Job) -> bool:
    """Whether the player is to write in the Element's skills. A typed-in Element always shows its own."""
    return job.options.pilots == "blank" and bool(element.members)


def _stats(page: Page, box: Box, element: CombatElement | None, job: Job) -> None:
    """The row of an Element's figures."""
    values: Sequence[object] = ("",) * len(_STATS)
    if element:
        ranged = (element.short, element.medium, element.long, element.artillery or DASH)
        skills = (
            ("", "", "") if _left_blank(element, job) else (element.skill, element.tactics, element.morale)
        )
        values = (element.type, element.size, element.mp, element.tmm, *ranged, *skills, element.pv)
    for label, value, cell in zip(_STATS, values, box.columns(len(_STATS), 0.8), strict=True):
        damage = label in ("Short", "Medium", "Long", "Artillery")
        page.rect(cell, "shaded" if damage and element else "field", 1.2)
        caption, figure = cell.inset(0.5, 0.7).cut_top(2.8)
        page.text(caption, label.upper(), LABEL, "center")
        page.text(figure, value, Style(13, "black" if damage else "bold"), "center")
