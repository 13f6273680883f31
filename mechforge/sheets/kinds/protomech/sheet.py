"""A Point's page: its masthead, a strip for each ProtoMech, and the tables that they share."""

from collections.abc import Sequence
from itertools import groupby

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted
from mechforge.forces.organisation import in_groups
from mechforge.kinds.protomech.design import POINT, ProtoMech
from mechforge.sheets import strips
from mechforge.sheets.flow import Flow
from mechforge.sheets.kinds.protomech.blocks import PROTOMECH_LAYOUT, ProtoMechSubject
from mechforge.sheets.kinds.protomech.data import protomech_data
from mechforge.sheets.kinds.protomech.inventory import weapon_lines
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import Tile, draw_key
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record import reference
from mechforge.sheets.record.inventory import racks_of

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
    protos = [subject.proto for subject in subjects]
    tons = Tile("Tons", sum(proto.tons for proto in protos))
    page, room = strips.begin_page(entries, job, counted(len(entries), "ProtoMech"), tons)
    page.data = [subject.data for subject in subjects]
    lines = [line for proto in protos for line in weapon_lines(proto, {}, job.ruleset)]
    room = draw_key(page, room, [*_KEY, *strips.weapon_key(lines, protos)])
    clusters = _cluster_rows(subjects, job) if job.options.reference else []

    wanted = reference.table_height(divide_up(len(clusters), 2)) if clusters else 0
    pitch = (room.h - wanted) / POINT
    height = min(
        _TALLEST_STRIP, room.h / POINT - _BETWEEN_STRIPS, max(_SHORTEST_STRIP, pitch - _BETWEEN_STRIPS)
    )
    pages = [page]
    for subject in subjects:
        strip, room = room.cut_top(height, _BETWEEN_STRIPS)
        data = subject.data
        strips.draw_strip(PROTOMECH_LAYOUT, pages, strip, subject, data, (data.chassis, data.model), job)
    _fill(page, room, clusters, job)
    return pages


def _subject(entry: UnitInForce, number: int, job: Job) -> ProtoMechSubject:
    proto = entry.unit.design
    assert isinstance(proto, ProtoMech)
    return ProtoMechSubject(entry.unit, proto, protomech_data(entry, proto, number, job), job)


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
