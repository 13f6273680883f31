"""A whole map or table on one page, with a key to its colours."""

from mechforge.engine.bulk_drawing import is_very_large, split
from mechforge.engine.drawing import key, scene_svg
from mechforge.engine.scene import Area, Scene
from mechforge.playtest.kit import Overview
from mechforge.sheets.flow import Flow, pages_of
from mechforge.sheets.kit.briefing import draw_section
from mechforge.sheets.markup import data_address
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.page_parts import masthead, sheet
from mechforge.sheets.text_metrics import Style, dotted, width_of

_KEY = Style(8)
_KEY_PITCH = 4.5
_WIDE = 1.15
"""A scene that is so many times as wide as it is deep goes on a landscape page."""


def overview_pages(overview: Overview, job: Job) -> list[Page]:
    """The map, and after it any legend."""
    scene = overview.scene
    page, room = sheet(job, "page", landscape=scene.width > _WIDE * scene.depth)
    page.bookmarks.append(("Map",))
    room = masthead(page, room, job.force, "map", dotted(overview.facts, "north is up"))
    place_scene(page, _draw_key(page, room, key(scene.areas)), scene)
    if overview.legend is None:
        return [page]
    flow = Flow(pages_of(job, "page", job.force, "map", overview.facts, first=2))
    draw_section(flow, overview.legend)
    return [page, *flow.pages]


def _draw_key(page: Page, room: Box, colours: dict[str, str]) -> Box:
    """The name of each colour, along the foot of the room. Gives what is left above."""
    if not colours:
        return room
    width = max(width_of(kind, _KEY) for kind in colours) + 8
    across = max(1, int(room.w / width))
    down = -(-len(colours) // across)
    strip, room = room.cut_bottom(_KEY_PITCH * down, 1)
    cells = [cell for row in strip.rows(down) for cell in row.columns(across)]
    for (kind, colour), cell in zip(colours.items(), cells, strict=False):
        swatch, rest = cell.cut_left(_KEY_PITCH, 0.5)
        square = Area("", ((0, 0), (4, 0), (4, 4), (0, 4)), colour=colour)
        place_scene(page, swatch, Scene(4, 4, (square,), (), grid=0))
        page.text(rest, kind, _KEY)
    return room


def place_scene(page: Page, room: Box, scene: Scene) -> None:
    """Draw a scene and its margin in the middle of the room, as large as will fit."""
    width = scene.width + 2
    depth = scene.depth + 2
    scale = min(room.w / width, room.h / depth)
    box = room.centered(scale * width, scale * depth)
    if is_very_large(scene):
        ground, scene = split(scene)
        page.grounds.append((box, ground))
    page.pictures.append(Picture(box, data_address(scene_svg(scene).encode(), "image/svg+xml")))
