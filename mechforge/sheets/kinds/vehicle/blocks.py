"""The blocks that `vehicle.xml` can place on a vehicle's record sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mechforge.core.text import listed
from mechforge.kinds.vehicle.damage import armor_track, structure_track
from mechforge.kinds.vehicle.frame import Location
from mechforge.sheets import page_parts
from mechforge.sheets.flow import Density, Flow, ruled_lines
from mechforge.sheets.kinds.vehicle import critical_damage, tables
from mechforge.sheets.kinds.vehicle.chassis import Chassis
from mechforge.sheets.kinds.vehicle.data import VehicleData
from mechforge.sheets.kinds.vehicle.diagram import Points, draw_diagram
from mechforge.sheets.kinds.vehicle.outlines import figure_of
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, Tile, entry, heading
from mechforge.sheets.record import lists, reference
from mechforge.sheets.record.blocks import ExtraPips, draw_extra_pips
from mechforge.sheets.record.inventory import Line, Tally
from mechforge.sheets.text_metrics import dotted

_BLANK_WEAPON_ROWS = 10
_TURN_ROW_HEIGHT = 6
_ROOM_FOR_TURN_LOG = 35
_ROOM_FOR_BOTH = 40
_HEIGHTS = {"vtol": "Elevation", "wige": "Elevation", "submarine": "Depth"}
"""What a motive type keeps track of from turn to turn."""


@dataclass(frozen=True, slots=True)
class VehicleSubject:
    """What the blocks draw from. `marked` is the saved damage. The diagram fills in `crowded`."""

    data: VehicleData
    chassis: Chassis
    job: Job
    marked: Mapping[str, int] = field(default_factory=dict)
    lines: Sequence[Line] = ()
    bins: Sequence[Tally] = ()
    modular_armor: Sequence[Tally] = ()
    racks: Mapping[int, Sequence[str]] = field(default_factory=dict)
    crowded: list[Location] = field(default_factory=list)

    def points(self, location: Location) -> Points:
        return Points(
            armor=self.data.armor[location.key],
            structure=self.data.structure[location.key],
            armor_lost=self.marked.get(armor_track(location), 0),
            structure_lost=self.marked.get(structure_track(location), 0),
        )


def _title(page: Page, box: Box, subject: VehicleSubject) -> None:
    page_parts.unit_title(page, box, subject.data.chassis, subject.data.model, largest=22)


def _badges(page: Page, box: Box, subject: VehicleSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: VehicleSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _movement_tiles(data: VehicleData) -> list[Tile]:
    if data.blank:
        return [Tile(label) for label in ("Tons", "Cruise", "Flank")]
    boosted = f"[{data.boosted_flank_mp}]" if data.boosted_flank_mp != data.flank_mp else ""
    tiles = [Tile("Cruise", data.cruise_mp), Tile("Flank", data.flank_mp, boosted)]
    return [*tiles, Tile("Jump", data.jump_mp)] if data.jump_mp else tiles


def _movement(page: Page, box: Box, subject: VehicleSubject) -> None:
    page_parts.draw_tiles(page, box, _movement_tiles(subject.data))


def _movement_width(subject: VehicleSubject) -> float:
    return page_parts.tiles_width(_movement_tiles(subject.data))


def _value_tiles(subject: VehicleSubject) -> list[Tile]:
    data = subject.data
    if data.base_bv is None or data.bv is None:
        return [Tile("Battle Value")]
    return page_parts.value_tiles(data.base_bv, data.bv, subject.job)


def _battle_value(page: Page, box: Box, subject: VehicleSubject) -> None:
    page_parts.draw_tiles(page, box, _value_tiles(subject))


def _battle_value_width(subject: VehicleSubject) -> float:
    return page_parts.tiles_width(_value_tiles(subject))


def _diagram(page: Page, box: Box, subject: VehicleSubject) -> str | None:
    data = subject.data
    chassis = subject.chassis
    top, room = box.cut_top(HEADING_HEIGHT, 0.6)
    armor = "" if data.blank else f"{data.armor_type} · {data.total_armor} points"
    heading(page, top, "Armor", dotted(armor, "squares are structure"))
    figure = figure_of(data.motive, chassis.six_sided, data.turrets)
    points = {location: subject.points(location) for location in chassis.locations}
    subject.crowded[:] = draw_diagram(page, room, figure, points, data.blank)
    if not subject.crowded:
        return None
    places = listed(location.label for location in subject.crowded)
    owner = data.title or "a blank sheet"
    return f"has no room for the pips of the {places} of {owner}, so only the block `extra-pips` shows them"


def _critical_damage(page: Page, box: Box, subject: VehicleSubject) -> None:
    critical_damage.draw_critical_damage(
        page, box, subject.chassis, subject.data.cruise_mp, subject.marked, subject.job.ruleset
    )


def _hit_location(page: Page, box: Box, subject: VehicleSubject) -> None:
    tables.draw_hit_locations(page, box, subject.chassis, subject.job.ruleset)


def _motive_damage(page: Page, box: Box, subject: VehicleSubject) -> None:
    tables.draw_motive_damage(page, box, subject.job.ruleset)


def _critical_hits(page: Page, box: Box, subject: VehicleSubject) -> None:
    tables.draw_critical_hits(page, box, subject.chassis, subject.job.ruleset)


def _crew(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    data = subject.data
    if subject.job.options.pilots == "none":
        return
    flow.section("Crew", "" if data.blank else f"{data.crew_size or 'none'} aboard")
    name, gunnery, driving = flow.take(6).split([0, 18, 18], 2)
    entry(flow.page, name, "Name", data.crew)
    entry(flow.page, gunnery, "Gunnery", "" if data.gunnery is None else data.gunnery, size=11)
    entry(flow.page, driving, "Driving", "" if data.driving is None else data.driving, size=11)


def _weapons(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    if subject.lines or subject.data.blank:
        empty = _BLANK_WEAPON_ROWS if subject.data.blank else 0
        lists.draw_weapons(flow, subject.lines, "", density, subject.job.ruleset, empty, with_heat=False)


def _notes(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    for note in subject.data.notes:
        flow.skip(0.6)
        flow.paragraph(note)


def _ammunition(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    if subject.data.blank:
        lists.draw_empty_tallies(flow, rows=4)
    lists.draw_tallies(flow, "Ammunition", subject.bins, density, subject.job.ruleset)


def _modular_armor(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    lists.draw_tallies(flow, "Modular armor", subject.modular_armor, density, subject.job.ruleset)


def _extra_pips(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    extras = []
    for location in subject.crowded:
        points = subject.points(location)
        for track, total, lost in (
            (armor_track(location), points.armor, points.armor_lost),
            (structure_track(location), points.structure, points.structure_lost),
        ):
            extras.append(ExtraPips(f"* {track}", track, total, lost))
    draw_extra_pips(flow, extras)


def _turn_log(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    """A row for elevation or depth is always drawn, and the others only if there is room left."""
    titles = [_HEIGHTS[subject.data.motive]] if subject.data.motive in _HEIGHTS else []
    if subject.job.options.reference and len(flow.pages) == 1 and flow.room.h >= _ROOM_FOR_TURN_LOG:
        titles += ["Moved", "Hexes", "Target"]
    if titles:
        height = _TURN_ROW_HEIGHT * len(titles)
        flow.section("Turn log", keep=reference.PITCH + height)
        reference.draw_turn_grid(flow, titles, height)


def _cluster_hits(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    first = flow.room.w - reference.FIGURES_WIDTH
    if rows := reference.cluster_rows(subject.racks, first, subject.job.ruleset):
        flow.section("Cluster hits", keep=reference.PITCH * (len(rows) + 1))
        reference.draw_table(flow, ["2D6", *reference.ROLLS], rows, first)


# The last two blocks only fill spare room, and a sheet that has run on to a second page has none.


def _to_hit_modifiers(flow: Flow, subject: VehicleSubject, density: Density) -> None:
    # The turn log's row for elevation or depth comes before this table.
    if len(flow.pages) == 1 and (subject.data.motive not in _HEIGHTS or flow.room.h >= _ROOM_FOR_BOTH):
        reference.draw_attack_modifiers(flow, book_of_1985=False, moves=("cruised", "flanked"))


VEHICLE_LAYOUT: LayoutKind[VehicleSubject] = LayoutKind(
    file="vehicle.xml",
    variable="vehicle",
    data_type=VehicleData,
    blocks={
        "title": Block(_title, least_width=15, least_height=3),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "movement": Block(_movement, least_height=11, fitted_width=_movement_width),
        "battle-value": Block(_battle_value, least_height=11, fitted_width=_battle_value_width),
        "diagram": Block(_diagram, least_width=88, least_height=105),
        "critical-damage": Block(
            _critical_damage, least_width=critical_damage.WIDTH, least_height=critical_damage.HEIGHT
        ),
        "hit-location": Block(_hit_location, least_width=183, least_height=21),
        "motive-damage": Block(_motive_damage, least_width=183, least_height=11),
        "critical-hits": Block(_critical_hits, least_width=183, least_height=24),
        "crew": ListBlock(_crew, least_width=85),
        "weapons": ListBlock(_weapons, least_width=85),
        "notes": ListBlock(_notes, least_width=30),
        "ammunition": ListBlock(_ammunition, least_width=85),
        "modular-armor": ListBlock(_modular_armor, least_width=85),
        "extra-pips": ListBlock(_extra_pips, least_width=60),
        "turn-log": ListBlock(_turn_log, least_width=88),
        "cluster-hits": ListBlock(_cluster_hits, least_width=88),
        "to-hit-modifiers": ListBlock(_to_hit_modifiers, least_width=88),
        "ruled-lines": ListBlock(ruled_lines, least_width=20),
    },
)
