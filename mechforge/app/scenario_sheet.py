"""A scenario on paper: its briefing, forces and map. A hex map also prints by itself."""

from functools import partial
from pathlib import Path

from mechforge.core.progress import no_progress
from mechforge.engine.bulk_drawing import is_very_large, split
from mechforge.engine.dice import SeededDice, stream
from mechforge.engine.drawing import key, scene_svg
from mechforge.engine.hex_scene import hex_scene
from mechforge.engine.match import Match
from mechforge.engine.scene import Area, Scene
from mechforge.engine.table import Table
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.trials import Trial
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.markup import data_address
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page, Picture
from mechforge.sheets.page_parts import Tile, masthead, sheet
from mechforge.sheets.plans import Part, Plan
from mechforge.sheets.printing import Printed, print_plan
from mechforge.sheets.text_metrics import Style, dotted, width_of
from mechforge.units.hexmap import HexMap

_PROSE, _KEY = Style(9.5), Style(8)
_KEY_PITCH = 4.5


def opening_scene(contest: Contest, seed: int = 1) -> Scene | None:
    """The ground of a play-test's first game, before either side has chosen anything."""
    table = Table(SeededDice(stream(seed, 0, "dice")))
    Match(Trial.of(contest, seed, (BOTS[0], BOTS[0])).set_up(0).play(table), table)
    return table.scene() if table.scene else None


def scenario_parts(contest: Contest, job: Job) -> list[Part]:
    parts: list[Part] = [partial(_briefing, contest, job)]
    if scene := opening_scene(contest):
        parts.append(partial(_map_page, scene, contest.title, find_game(contest.game).title, job))
    return parts


def print_map(board: HexMap, path: Path, job: Job, output_format: str = "pdf") -> Printed:
    ignored = ", ".join(each.removeprefix("map: ") for each in board.ignored)
    facts = dotted(f"{board.width} by {board.height} hexes", ignored and f"ignored: {ignored}")
    part = partial(_map_page, hex_scene(board), board.name, facts, job)
    return print_plan(Plan([part], ()), job, path, output_format, 1, no_progress)


def _briefing(contest: Contest, job: Job) -> list[Page]:
    game = find_game(contest.game)
    roles = list(zip(("Attacker", "Defender"), contest.sides, strict=True))
    tiles = [Tile(role, f"{side.points:,}") for role, side in roles]
    flow = Flow(pages_of(job, "page", contest.title, "", f"A scenario for {game.title}", tiles))
    flow.page.bookmarks.append(("Briefing",))
    for title, lines in (
        ("Situation", contest.description.splitlines()),
        ("Set-up and victory", contest.terms),
    ):
        if lines:
            flow.section(title)
        for line in lines:
            flow.skip(1)
            flow.paragraph(line, _PROSE)
    for role, side in roles:
        flow.section(role, side.name, keep=14)
        grid = Grid(
            flow,
            (
                Column("", 16, "left", True),
                Column("Unit", 0, "left"),
                Column(game.points_heading, 20, "right"),
            ),
        )
        for tag, name, points in side.units:
            grid.row((tag, name, f"{points:,}"))
        grid.row(("", "Total", f"{side.points:,}"), strong=True)
    missing = (("left out", contest.left_out), ("ignored in play-tests", contest.ignored))
    flow.notes(
        "Notes", [*(f"{label}: {', '.join(names)}" for label, names in missing if names), *contest.notes]
    )
    flow.fill_with_lines("Record of the battle")
    return flow.pages


def _map_page(scene: Scene, title: str, facts: str, job: Job) -> list[Page]:
    page, room = sheet(job, "page", landscape=scene.width > 1.15 * scene.depth)
    page.bookmarks.append(("Map",))
    room = masthead(
        page, room, title, "map", dotted(facts, "north is up", scene.grid and f'{scene.grid:g}" squares')
    )
    room = _key(page, room, key(scene.areas))
    scale = min(room.w / (scene.width + 2), room.h / (scene.depth + 2))
    _place(page, room.centered(scale * (scene.width + 2), scale * (scene.depth + 2)), scene)
    return [page]


def _key(page: Page, room: Box, colours: dict[str, str]) -> Box:
    """Along the foot of the room. Gives what is left above."""
    if not colours:
        return room
    width = max(width_of(kind, _KEY) for kind in colours) + 8
    across = max(1, int(room.w / width))
    down = -(-len(colours) // across)
    strip, room = room.cut_bottom(_KEY_PITCH * down, 1)
    cells = [cell for row in strip.rows(down) for cell in row.columns(across)]
    for (kind, colour), cell in zip(colours.items(), cells, strict=False):
        swatch, rest = cell.cut_left(_KEY_PITCH, 0.5)
        _place(
            page,
            swatch,
            Scene(4, 4, (Area("", ((0, 0), (4, 0), (4, 4), (0, 4)), colour=colour),), (), grid=0),
        )
        page.text(rest, kind, _KEY)
    return room


def _place(page: Page, box: Box, scene: Scene) -> None:
    if is_very_large(scene):
        ground, scene = split(scene)
        page.grounds.append((box, ground))
    page.pictures.append(Picture(box, data_address(scene_svg(scene).encode(), "image/svg+xml")))
