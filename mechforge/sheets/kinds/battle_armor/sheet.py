"""A page of battle armor: its masthead, a strip for each squad, and the tables that they share."""

from collections.abc import Sequence

from mechforge.core.text import counted
from mechforge.kinds.battle_armor.design import Squad
from mechforge.sheets import strips
from mechforge.sheets.flow import Flow
from mechforge.sheets.kinds.battle_armor import inventory, tables
from mechforge.sheets.kinds.battle_armor.blocks import SQUAD_LAYOUT, SquadSubject
from mechforge.sheets.kinds.battle_armor.data import squad_data
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, draw_key
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.text_metrics import BODY, STRONG, wrap

_MOST_TO_A_PAGE = 6
_BETWEEN_STRIPS = 1.2
_SHORTEST_STRIP = 34.0
_TALLEST_STRIP = 90.0
_MOST_ADDED_TO_A_STRIP = 9.0
"""Strips share out the room that is left over, up to this much each."""
# What `battle-armor.xml` gives to a strip's heading, and to the columns beside its lists.
_HEADING_HEIGHT = 6.3
_BESIDE_THE_LISTS = 100
_BESIDE_A_WEAPONS_NAME = 52
_ROW = 3.3


def share_pages(entries: Sequence[UnitInForce], job: Job) -> list[Sequence[UnitInForce]]:
    return strips.fill_pages(entries, lambda together: _fit(together, job))


def _fit(entries: Sequence[UnitInForce], job: Job) -> bool:
    if len(entries) > _MOST_TO_A_PAGE:
        return False
    subjects = _subjects(entries, job)
    _, room = _begin_page(entries, subjects, job)
    return _spare_height(subjects, room, job) >= 0


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    """One page, and more only if a squad's lists do not fit its strip at their tightest."""
    subjects = _subjects(entries, job)
    page, room = _begin_page(entries, subjects, job)
    page.data = [subject.data for subject in subjects]
    added = min(_MOST_ADDED_TO_A_STRIP, max(0, _spare_height(subjects, room, job)) / len(subjects))
    pages = [page]
    for subject in subjects:
        strip, room = room.cut_top(_strip_height(subject, room.w) + added, _BETWEEN_STRIPS)
        data = subject.data
        strips.draw_strip(SQUAD_LAYOUT, pages, strip, subject, data, (data.chassis, data.model), job)
    if job.options.reference:
        squads = [subject.squad for subject in subjects]
        foot, room = room.cut_bottom(tables.tables_height(squads, room.w, job.ruleset), 2)
        tables.draw_tables(page, foot, squads, job.ruleset)
    Flow(iter([(page, room)])).fill_with_lines()
    return pages


def _subjects(entries: Sequence[UnitInForce], job: Job) -> list[SquadSubject]:
    subjects = []
    for number, entry in enumerate(entries, 1):
        squad = entry.unit.design
        assert isinstance(squad, Squad)
        subjects.append(SquadSubject(entry.unit, squad, squad_data(entry, squad, number, job), job))
    return subjects


def _begin_page(
    entries: Sequence[UnitInForce], subjects: Sequence[SquadSubject], job: Job
) -> tuple[Page, Box]:
    """A page with its masthead and key, and the room between them."""
    squads = [subject.squad for subject in subjects]
    troopers = Tile("Troopers", sum(squad.troopers for squad in squads))
    page, room = strips.begin_page(entries, job, counted(len(squads), "battle armor squad"), troopers)
    key = ["Circles are armor, and the square is the trooper", "Weapons and gear are those of one suit"]
    if any(mount.support for squad in squads for mount in squad.mounts):
        key.append("support: only trooper 1 has it")
    if any(mount.in_pack for squad in squads for mount in squad.mounts):
        key.append("pack: it slows the suit until it is dropped")
    lines = [line for squad in squads for line in inventory.weapon_lines(squad)]
    return page, draw_key(page, room, [*key, *strips.weapon_key(lines, squads)])


def _spare_height(subjects: Sequence[SquadSubject], room: Box, job: Job) -> float:
    """What is left of the room once the strips and tables have the least that they need."""
    needed = sum(_strip_height(subject, room.w) + _BETWEEN_STRIPS for subject in subjects)
    if job.options.reference:
        needed += tables.tables_height([subject.squad for subject in subjects], room.w, job.ruleset)
    return room.h - needed


def _strip_height(subject: SquadSubject, width: float) -> float:
    """About what a squad's lists need when they are set fairly tightly."""
    weapons = inventory.weapon_lines(subject.squad)
    tallies = inventory.tallies_of(subject.squad, subject.data.number, {})
    room = width - _BESIDE_THE_LISTS
    weapon_lines = sum(len(wrap(line.name, STRONG, room - _BESIDE_A_WEAPONS_NAME)) for line in weapons)
    note_lines = sum(len(wrap(note, BODY, room)) for note in subject.data.notes)
    # There is also a row each for the crew, the squad's facts and the weapon list's header.
    rows = weapon_lines + len(tallies) + note_lines + 3.6
    return min(_TALLEST_STRIP, max(_SHORTEST_STRIP, _HEADING_HEIGHT + rows * _ROW))
