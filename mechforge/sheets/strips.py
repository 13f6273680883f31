"""What the record sheets of small units share. Each unit has a strip, and several strips make a page."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from mechforge.kinds.registry import kind_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Column, Density, Flow, Frames, Grid, pages_of
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.layout.kinds import LayoutKind, Subject
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, masthead, sheet, unit_title
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record.inventory import TYPE_CODES, Line
from mechforge.sheets.record.names import shortened
from mechforge.sheets.text_metrics import DASH, Style, dotted, spoken
from mechforge.units.built import BuiltDesign
from mechforge.units.force import Unit

_WEAPON_COLUMNS = (
    Column("#", 3),
    Column("Weapon", 0, "left", bold=True),
    Column("Loc", 7),
    Column("Dmg", 8),
    Column("Type", 9.5),
    Column("Hit", 4.6),
    Column("Min", 5),
    *(Column(band, 4.4) for band in "SML"),
)


def fill_pages(
    entries: Sequence[UnitInForce], fit: Callable[[Sequence[UnitInForce]], bool]
) -> list[Sequence[UnitInForce]]:
    """As many units to a page as `fit`. A formation begins a new page unless all of it fits on the last."""
    pages: list[list[UnitInForce]] = []
    for _, members in groupby(entries, lambda entry: entry.path):
        formation = list(members)
        if not pages or not fit([*pages[-1], *formation]):
            pages.append([])
        for entry in formation:
            if pages[-1] and not fit([*pages[-1], entry]):
                pages.append([])
            pages[-1].append(entry)
    return list(pages)


def begin_page(entries: Sequence[UnitInForce], job: Job, holds: str, size: Tile) -> tuple[Page, Box]:
    """A page with its masthead, and the room under that.

    `holds` says what is on the page, such as `5 ProtoMechs`. The tile `size` stands before the Battle Value.
    """
    path = _shared_path(entries)
    page, room = sheet(job, "page", footer=dotted(job.force, *path))
    page.subjects += [entry.unit for entry in entries]

    base = sum(entry.base_bv for entry in entries)
    adjusted = sum(entry.bv for entry in entries)
    tiles = [
        size,
        Tile("Base BV" if adjusted != base or job.options.pilots == "blank" else "BV", f"{base:,}"),
    ]
    if adjusted != base:
        tiles.append(Tile("Adjusted", f"{adjusted:,}"))
    designs = [entry.unit.design for entry in entries if entry.unit.design]
    level = max(design.level for design in designs)
    bases = dict.fromkeys(design.tech.value for design in designs)
    facts = dotted(holds, *bases, level.label.capitalize())
    return page, masthead(page, room, path[-1] if path else job.force or entries[0].title, "", facts, tiles)


def _shared_path(entries: Sequence[UnitInForce]) -> tuple[str, ...]:
    """The names of the formations that hold all of these units, largest first."""
    path = entries[0].path
    while any(entry.path[: len(path)] != path for entry in entries):
        path = path[:-1]
    return path


def draw_strip(
    layout: LayoutKind[Subject],
    pages: list[Page],
    box: Box,
    subject: Subject,
    data: object,
    title: tuple[str, str],
    job: Job,
) -> None:
    """Draw one unit on the first of the pages. If its lists run on, pages with this `title` are added."""

    def later_frames(first: int) -> Frames:
        return pages_of(job, "page", *title, "Continued", columns=(0, 0), first=first + len(pages) - 1)

    pages += draw_layout(
        layout, pages[0], box, data=data, subject=subject, options=job.options, later_frames=later_frames
    )


def chassis_and_model(title: str, design: BuiltDesign) -> tuple[str, str]:
    """The heavy and the light part of a unit's title. A name of the player's own is all heavy."""
    chassis = design.identity.chassis if title.startswith(design.identity.chassis) else title
    return chassis, title.removeprefix(chassis).strip()


def numbered_title(page: Page, box: Box, number: int, chassis: str, model: str) -> None:
    """A unit's name, after a tab with its number on the page."""
    tab, rest = box.cut_left(5.5, 1.5)
    page.rect(tab, "solid", 1)
    page.text(tab, number, Style(9, "black", "paper"), "center")
    unit_title(page, rest, chassis, model, largest=12)


def unit_notes(unit: Unit, design: BuiltDesign, job: Job) -> list[str]:
    """Paragraphs on the crew's abilities, the quirks, the C3 network, and why the design is illegal."""
    notes = []
    if unit.pilot.abilities:
        notes.append(f"{kind_of(design).skills.crew}'s abilities: {spoken(unit.pilot.abilities)}")
    if job.options.quirks and design.identity.quirks:
        notes.append(f"Quirks: {spoken(design.identity.quirks)}")
    if unit.network:
        notes.append(f"C3 network: {unit.network}")
    if not unit.legal:
        faults = [found.message for found in unit.diagnostics if found.code.startswith("unit-")]
        more = f"; and {len(faults) - 1} more" if len(faults) > 1 else ""
        notes.append(f"Illegal: {faults[0] if faults else 'it breaks the construction rules'}{more}.")
    return notes


def draw_weapons(
    flow: Flow, lines: Sequence[Line], density: Density, ruleset: Ruleset, where: str = "Loc"
) -> None:
    """The weapon list of a unit that does not track heat. `where` heads the column after the names."""
    if not lines:
        return
    size = min(density.size, 7.5)
    # Few small weapons have a to-hit modifier or a minimum range, and names need the room.
    unused = []
    if not any(line.to_hit for line in lines):
        unused.append("Hit")
    if all(line.ranges[0] == DASH for line in lines):
        unused.append("Min")
    columns = [column for column in _WEAPON_COLUMNS if column.title not in unused]
    columns[2] = columns[2]._replace(title=where)
    grid = Grid(flow, columns, size, density.pitch)
    room = grid.cells(flow.room)[1].w
    for line in lines:
        name = shortened(line.name, Style(size, "bold"), room, ruleset)
        codes = ",".join(line.codes)
        values = (line.count or "", name, line.where, line.damage, codes, line.to_hit, *line.ranges)
        shown = [
            value for value, column in zip(values, _WEAPON_COLUMNS, strict=True) if column.title not in unused
        ]
        cells = grid.row(shown)
        if line.wrecked:
            middle = cells[0].center[1]
            flow.page.line("heavy", (cells[0].x, middle), (cells[-1].right, middle))
    flow.on_break = None


def weapon_key(lines: Iterable[Line], designs: Iterable[BuiltDesign]) -> list[str]:
    """What the codes and marks in a page's weapon lists mean."""
    used = {re.sub(r"\d+", "#", code) for line in lines for code in line.codes}
    entries = [f"{code} {meaning}" for code, meaning in TYPE_CODES.items() if code in used]
    if any(mount.item.basis != "published" for design in designs for mount in design.mounts):
        entries.append("† house or estimated figures")
    return entries
