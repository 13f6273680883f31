"""A Point's page: its masthead, a strip for each ProtoMech, and the tables that they share."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.forces.organisation import in_groups
from mechforge.kinds.protomech.design import POINT, ProtoMech
from mechforge.sheets.flow import Flow, Frames, pages_of
from mechforge.sheets.kinds.protomech.blocks import PROTOMECH_LAYOUT, ProtoMechSubject
from mechforge.sheets.kinds.protomech.data import protomech_data
from mechforge.sheets.kinds.protomech.inventory import weapon_lines
from mechforge.sheets.layout.drawing import draw_layout
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, draw_key, masthead, sheet
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record import reference
from mechforge.sheets.record.inventory import TYPE_CODES, racks_of
from mechforge.sheets.text_metrics import dotted

_TALLEST_STRIP = 46
_SHORTEST_STRIP = 42
"""With less than this a strip's diagram would not fit, so the tables give way first."""
_BETWEEN_STRIPS = 1.0
_KEY = (
    "Circles are armor and squares structure",
    "Damage passes on to the torso",
    "A shaded box also wounds the warrior, who must roll the number in the last box marked to stay awake",
)


def share_pages(entries: Sequence[UnitInForce], _job: Job) -> list[Sequence[UnitInForce]]:
    """Up to five from one formation share a page."""
    formations = groupby(entries, lambda entry: entry.path)
    return [point for _, members in formations for point in in_groups(list(members), POINT)]


def draw(entries: Sequence[UnitInForce], job: Job) -> list[Page]:
    """One page, and more only if a ProtoMech's lists do not fit its strip at their tightest."""
    subjects = [_subject(entry, number, job) for number, entry in enumerate(entries, 1)]
    page, room = sheet(job, "page", footer=dotted(job.force, *entries[0].path))
    page.subjects += [entry.unit for entry in entries]
    page.data = [subject.data for subject in subjects]
    room = _masthead(page, room, entries, subjects, job)
    room = draw_key(page, room, _key(subjects))
    clusters = _cluster_rows(subjects, job) if job.options.reference else []

    wanted = reference.table_height(divide_up(len(clusters), 2)) if clusters else 0
    pitch = (room.h - wanted) / POINT
    height = min(
        _TALLEST_STRIP, room.h / POINT - _BETWEEN_STRIPS, max(_SHORTEST_STRIP, pitch - _BETWEEN_STRIPS)
    )
    pages = [page]
    for subject in subjects:
        strip, room = room.cut_top(height, _BETWEEN_STRIPS)
        pages += draw_layout(
            PROTOMECH_LAYOUT,
            page,
            strip,
            data=subject.data,
            subject=subject,
            options=job.options,
            later_frames=partial(_later_frames, subject, len(pages) - 1),
        )
    _fill(page, room, clusters, job)
    return pages


def _subject(entry: UnitInForce, number: int, job: Job) -> ProtoMechSubject:
    proto = entry.unit.design
    assert isinstance(proto, ProtoMech)
    return ProtoMechSubject(entry.unit, proto, protomech_data(entry, proto, number, job), job)


def _later_frames(subject: ProtoMechSubject, earlier_pages: int, first: int) -> Frames:
    data = subject.data
    return pages_of(
        subject.job,
        "page",
        data.chassis,
        data.model,
        "Continued",
        columns=(0, 0),
        first=first + earlier_pages,
    )


def _masthead(
    page: Page, room: Box, entries: Sequence[UnitInForce], subjects: Sequence[ProtoMechSubject], job: Job
) -> Box:
    base = sum(entry.base_bv for entry in entries)
    adjusted = sum(entry.bv for entry in entries)
    tiles = [Tile("Tons", sum(subject.proto.tons for subject in subjects))]
    tiles.append(Tile("Base BV" if adjusted != base or job.options.pilots == "blank" else "BV", f"{base:,}"))
    if adjusted != base:
        tiles.append(Tile("Adjusted", f"{adjusted:,}"))
    path = entries[0].path
    level = max(subject.proto.level for subject in subjects)
    bases = dict.fromkeys(subject.proto.tech.value for subject in subjects)
    facts = dotted(counted(len(entries), "ProtoMech"), *bases, level.label.capitalize())
    return masthead(page, room, path[-1] if path else job.force or entries[0].title, "", facts, tiles)


def _key(subjects: Sequence[ProtoMechSubject]) -> list[str]:
    """How to read the sheet, and what the codes in its weapon lists mean."""
    lines = (line for each in subjects for line in weapon_lines(each.proto, {}, each.job.ruleset))
    used = {re.sub(r"\d+", "#", code) for line in lines for code in line.codes}
    entries = [*_KEY, *(f"{code} {meaning}" for code, meaning in TYPE_CODES.items() if code in used)]
    if any(mount.item.basis != "published" for each in subjects for mount in each.proto.mounts):
        entries.append("† house or estimated figures")
    return entries


def _cluster_rows(subjects: Sequence[ProtoMechSubject], job: Job) -> list[list[str]]:
    """The rows of the cluster hits table that the Point's weapons roll on."""
    table = job.ruleset.table("cluster_hits")
    racks = sorted({rack for subject in subjects for rack in racks_of(subject.proto)})
    return [
        [f"Cluster {rack}", *(table[rack][roll] for roll in reference.ROLLS)]
        for rack in racks
        if str(rack) in table.rows
    ]


def _fill(page: Page, room: Box, clusters: list[list[str]], job: Job) -> None:
    """Fill what room is left under the strips, each part only if it fits: tables, and then ruled lines."""
    if room.h <= 0:
        return
    flow = Flow(iter([(page, room)]))
    half = divide_up(len(clusters), 2)
    if clusters and room.h >= reference.table_height(half) - 0.01:
        flow.section("Cluster hits", keep=0)
        halves = flow.take(reference.PITCH * (half + 1)).columns(2, 4)
        for rows, box in zip((clusters[:half], clusters[half:]), halves, strict=True):
            if rows:
                side = Flow(iter([(page, box)]))
                reference.draw_table(side, ["2D6", *reference.ROLLS], rows, box.w - reference.FIGURES_WIDTH)
    if job.options.reference and flow.room.h >= 30:
        modifiers, _ = flow.beside(25, (0, 0))
        reference.draw_attack_modifiers(modifiers, book_of_1985=False)
    flow.fill_with_lines()
