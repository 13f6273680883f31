"""The Abstract Combat System's formation sheet."""

from collections.abc import Sequence
from functools import partial

from mechforge.core.location import Body
from mechforge.forces import scales
from mechforge.forces.combat_elements import gather_typical_elements
from mechforge.forces.damage import damage_notes
from mechforge.sheets import pips
from mechforge.sheets.acs.counters import formation_counters
from mechforge.sheets.acs.formations import Listed, PrintedFormation, formations_of, listed_elements
from mechforge.sheets.counters.owners import side_words
from mechforge.sheets.flow import Flow, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, entry, tick_boxes
from mechforge.sheets.parents import parents_line
from mechforge.sheets.plans import Part, Plan
from mechforge.sheets.text_metrics import DASH, FAINT, LABEL, Style, dotted, wrap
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
_MOST_LINES_OF_MEMBERS = 20
_BLANK_FORMATIONS = 2
_BLANK_ELEMENTS = 3
_BLANK_ARMOR = 60


def plan_roster(roster: Roster, job: Job) -> Plan:
    force = scales.combat_elements(roster, job.ruleset)
    formations = formations_of(listed_elements(force.parts, roster, job), job)
    if not formations:
        return Plan([], force.diagnostics)
    notes = [*force.notes, *damage_notes(roster.units)]
    parts: list[Part] = [
        partial(formation_sheet, formations, notes, job),
        partial(formation_counters, formations, job),
    ]
    return Plan(parts, force.diagnostics)


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(formation_sheet, (), (), job)])


def formation_sheet(formations: Sequence[PrintedFormation], notes: Sequence[str], job: Job) -> list[Page]:
    """The sheet of a force, or a blank one if there are no Formations."""
    elements = [each.element for formation in formations for each in formation.elements]
    totals = {
        "Elements": len(elements),
        "Armor": sum(element.armor for element in elements),
        "PV": sum(element.pv for element in elements),
    }
    if any(element.armor_lost for element in elements):
        totals["Damaged PV"] = sum(element.damaged_pv for element in elements)
    tiles = [Tile(label, f"{total:,}" if elements else "") for label, total in totals.items()]
    title = job.force or "Abstract Combat System"
    used = {element.type for element in elements}
    key = [*_KEY, *(f"{code} {words}" for code, words in _TYPES.items() if code in used)]
    facts = "Abstract Combat System formation sheet"
    flow = Flow(pages_of(job, "acs", title, side_words(job), facts, tiles, key=key))
    for formation in formations:
        _formation(flow, formation, keep=48 if formation.elements else 13)
        for each in formation.elements:
            _element(flow, each, job)
            flow.page.subjects.append(each.element)
            flow.page.bookmarks.append((formation.name or title, each.element.name))
    if not formations:
        for _ in range(_BLANK_FORMATIONS):
            _formation(flow, PrintedFormation(""), keep=48)
            for _ in range(_BLANK_ELEMENTS):
                _element(flow, None, job)
    own = [f"{element.name}: {note}" for element in elements for note in element.notes if note not in notes]
    gathered = gather_typical_elements([*notes, *own])
    flow.notes("House values and notes", [*gathered, "the morale steps and fatigue track are house rules"])
    flow.fill_with_lines("Campaign log")
    return flow.pages


def _formation(flow: Flow, formation: PrintedFormation, keep: float) -> None:
    """A Formation's heading, with lines for its orders and boxes for its morale and fatigue."""
    members = [each.element for each in formation.elements if not each.element.destroyed]
    totals = "spare, for Elements that you regroup" if formation.tag and not formation.elements else ""
    if members:
        slowest = min(member.mp for member in members)
        short = sum(member.short for member in members)
        medium = sum(member.medium for member in members)
        long = sum(member.long for member in members)
        totals = dotted(f"slowest MP {slowest}", f"damage {short}/{medium}/{long}")
    flow.skip(1.5)
    flow.section(f"Formation {formation.tag}".strip(), totals, keep)
    page = flow.page
    title, orders, place = flow.take(7).split([0, 50, 28], 3)
    entry(page, title, "Name", formation.name, 11)
    entry(page, orders, "Orders", formation.orders)
    entry(page, place, "Hex", formation.at)
    morale, fatigue = flow.take(5.4).columns(2, 6)
    for box, label, steps in (
        (morale, "MORALE", MORALE_STEPS),
        (fatigue, "FATIGUE", [*map(str, range(1, 13))]),
    ):
        caption, boxes = box.cut_left(11)
        page.text(caption, label, LABEL)
        tick_boxes(page, boxes.inset(0, 0.3), steps, style=Style(7))


def _element(flow: Flow, listed: Listed | None, job: Job) -> None:
    """The box of one Combat Element, or a blank one."""
    element = listed.element if listed else None
    armor = element.armor if element else _BLANK_ARMOR
    width = flow.room.w - 20
    pips_height = pips.height_of(armor, width, _PIP) if armor <= _MOST_PIPS else 5
    paragraphs = listed.members if listed else ()
    lines = [min(_MOST_LINES_OF_MEMBERS, len(wrap(text, FAINT, width))) for text in paragraphs]
    members_height = sum(lines) * FAINT.pitch + 1 if lines else 0
    parents = listed.parents if listed else ()
    parents_height = 2.8 if parents else 0
    flow.skip(2)
    # The parents, the title, the figures, the pips, the space between them, and the list of members.
    box = flow.take(parents_height + 7 + 10 + pips_height + 3.5 + members_height)
    page = flow.page
    page.rect(box, "rule", 2)
    above, room = box.inset(2.5, 0.6).cut_top(parents_height)
    top, room = room.cut_top(6)
    stats, room = room.cut_top(10, 1)
    marks, room = room.cut_top(pips_height + 0.8, 0.6)
    page.text(above, parents_line(parents, LABEL, above.w), LABEL)
    if listed:
        _title(page, top, listed, job)
    else:
        entry(page, top._replace(w=110), "Element")
    _stats(page, stats, element, job)
    _armor(page, marks, element)
    room = room.cut_left(15)[1]
    for text, count in zip(paragraphs, lines, strict=True):
        place, room = room.cut_top(count * FAINT.pitch)
        page.text(place, text, FAINT)


def _title(page: Page, box: Box, listed: Listed, job: Job) -> None:
    """An Element's tag and name, and the words that describe it."""
    element = listed.element
    about, title = box.cut_right(84, 2)
    page.text(title, dotted(listed.tag, element.name), Style(11, "black"))
    skill = "" if _left_blank(element, job) else element.experience.capitalize()
    facts = [skill, element.loyalty, f"tech {element.tech}"]
    if element.under_strength:
        facts.append("under strength")
    if element.destroyed:
        facts.append("DESTROYED")
    elif element.armor_lost:
        facts.append(f"{element.armor_left} Armor left")
    page.text(about, dotted(*facts), Style(8), "right")


def _armor(page: Page, box: Box, element: CombatElement | None) -> None:
    """An Element's Armor, with its saved damage crossed off."""
    caption, marks = box.cut_left(15)
    page.phrase(caption, ("ARMOR", LABEL), (element.armor if element else "", Style(9, "black")))
    if element is None:
        pips.pip_line(page, marks, _BLANK_ARMOR, "armor ", _PIP)
    elif element.armor <= _MOST_PIPS:
        pips.pip_line(page, marks, element.armor, f"armor {element.name}", _PIP)
        pips.cross_off_first(page, element.armor, element.armor_lost)
    else:
        page.rect(marks, "field")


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
