"""A map at playing size: a key to its tiles, and then a page for each."""

from collections.abc import Iterator
from functools import partial

from mechforge.core.text import counted
from mechforge.engine.drawing import INKS, scene_svg
from mechforge.engine.scene import Area, Point, Scene, Window
from mechforge.engine.scene_parts import bounds, extent, label, rectangle
from mechforge.playtest.kit import PlayingMap
from mechforge.sheets.flow import Flow, pages_of
from mechforge.sheets.kit.overview import place_scene
from mechforge.sheets.kit.tiling import OVERLAP, Tile, Tiling, tiling_of
from mechforge.sheets.markup import data_address
from mechforge.sheets.options import COUNTER_SIZE, Job
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.page_parts import check_line, sheet
from mechforge.sheets.plans import Part
from mechforge.sheets.text_metrics import Style, dotted

HEAD_HEIGHT = 6.0
# These sizes on the printed map are in millimetres.
_BORDER = 0.5
_LARGEST_LABEL = 5.0
_MARK_RADIUS = 3.0
_MARK_PEN = 0.25

_BLACK = "#000000"
_WHITE = "#ffffff"
_STEPS = (
    "Print the tiles on one side of the paper at 100% size, and check the 50 mm line.",
    "Cut each tile along the thin black line through the crosses on its north and west sides, if it has one.",
    f"Neighbours overlap by {OVERLAP:g} mm. Lay the tiles down in order, each over those before it, so that "
    "the halves of the crosses meet. Then tape them.",
)


def best_tiling(playing_map: PlayingMap, job: Job) -> Tiling:
    """The map on upright or on landscape pages, whichever takes fewer."""
    scale = COUNTER_SIZE / playing_map.counter
    west, south, east, north = extent(_as_printed(playing_map.scene, scale))
    border = _BORDER / scale
    whole = Window(west - border, south - border, east + border, north + border)
    tilings = []
    for landscape in (False, True):
        _, _, room = _empty_page(job, landscape)
        tilings.append(tiling_of(whole, scale, (room.w, room.h), landscape=landscape))
    return min(tilings, key=lambda tiling: tiling.pages)


def playing_map_parts(playing_map: PlayingMap, job: Job) -> list[Part]:
    """A part for each page. Each is given only the areas that it shows."""
    tiling = best_tiling(playing_map, job)
    measured = [(bounds(area), area) for area in _as_printed(playing_map.scene, tiling.scale)]
    parts: list[Part] = []
    if tiling.pages > 1:
        parts.append(partial(_key_page, playing_map, tiling, job))
    for tile in tiling.tiles():
        shown = tuple(area for held_in, area in measured if held_in.meets(tile.window))
        parts.append(partial(_tile_page, playing_map.title, shown, tiling, tile, job))
    return parts


def _as_printed(scene: Scene, scale: float) -> Iterator[Area]:
    """The scene's areas with clear ground left white, to save ink, and with no label too large."""
    for area in scene.areas:
        if area.kind in INKS:
            yield area._replace(radius=min(area.radius, _LARGEST_LABEL / scale))
        else:
            yield area._replace(about="", colour=_WHITE if area.kind == "clear" else area.colour)


def _empty_page(job: Job, landscape: bool) -> tuple[Page, Box, Box]:
    """A page, the strip for its heading, and the room for the map."""
    page, room = sheet(job, "page", landscape=landscape)
    return page, *room.cut_top(HEAD_HEIGHT, 1)


def _tile_page(title: str, areas: tuple[Area, ...], tiling: Tiling, tile: Tile, job: Job) -> list[Page]:
    page, head, room = _empty_page(job, tiling.landscape)
    ruler, head = head.cut_right(78, 2)
    check_line(page, ruler)
    which = f"tile {tile.number} of {tiling.pages}" if tiling.pages > 1 else ""
    beside = dotted(*(f"{side} {number}" for side, number in tiling.neighbours(tile).items()))
    page.phrase(head, (title, Style(11, "black")), (which, Style(11)), (beside, Style(8)), gap=2)
    page.bookmarks.append((title, f"Tile {tile.number}") if which else (title,))

    window = tile.window
    scene = Scene(window.width, window.depth, (*areas, *_joining_marks(tiling, tile)), (), grid=0)
    box = room.centered(window.width * tiling.scale, window.depth * tiling.scale)
    page.pictures.append(Picture(box, data_address(scene_svg(scene, window).encode(), "image/svg+xml")))
    return [page]


def _joining_marks(tiling: Tiling, tile: Tile) -> Iterator[Area]:
    """Two crosses on each join, which the neighbour has in the same places, and the lines to cut along."""
    south_west, south_east, north_east, north_west = rectangle(tiling.joins(tile))
    ends = {
        "north": (north_west, north_east),
        "west": (south_west, north_west),
        "east": (south_east, north_east),
        "south": (south_west, south_east),
    }
    for side in tiling.neighbours(tile):
        (x1, y1), (x2, y2) = ends[side]
        for along in (0.15, 0.85):
            yield from _cross((x1 + along * (x2 - x1), y1 + along * (y2 - y1)), tiling.scale)
        if side in ("north", "west"):
            yield Area("", ends[side], _MARK_PEN / 2 / tiling.scale, colour=_BLACK)


def _cross(at: Point, scale: float) -> Iterator[Area]:
    """A slanting cross, so that a cut through its middle leaves half of each stroke."""
    x, y = at
    reach = _MARK_RADIUS / scale
    for slant in (reach, -reach):
        yield Area("", ((x - reach, y - slant), (x + reach, y + slant)), _MARK_PEN / scale, colour=_BLACK)


def _key_page(playing_map: PlayingMap, tiling: Tiling, job: Job) -> list[Page]:
    """How to join the tiles, and the whole map with each tile's place on it."""
    width, depth = (round(side * tiling.scale / 10) for side in (tiling.whole.width, tiling.whole.depth))
    facts = dotted(counted(tiling.pages, "page"), f"{width} by {depth} cm when joined", "north is up")
    flow = Flow(pages_of(job, "page", playing_map.title, "key to the tiles", facts))
    flow.page.bookmarks.append((playing_map.title, "Key to the tiles"))
    for number, step in enumerate(_STEPS, 1):
        flow.skip(1)
        flow.paragraph(f"{number}. {step}", Style(9.5))
    flow.skip(3)

    areas = [area for area in playing_map.scene.areas if area.kind not in INKS]
    for tile in tiling.tiles():
        part = tiling.joins(tile)
        corners = rectangle(part)
        size = min(part.width, part.depth) / 3
        middle = ((part.west + part.east) / 2, (part.south + part.north) / 2)
        areas.append(Area("border", corners, colour=_BLACK))
        areas.append(label(middle, size, str(tile.number), _BLACK))
    place_scene(flow.page, flow.room, playing_map.scene._replace(areas=tuple(areas)))
    return flow.pages
