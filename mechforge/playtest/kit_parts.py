"""What the games' briefings have in common."""

from collections.abc import Iterable, Sequence

from mechforge.engine.hex_scene import HEIGHT
from mechforge.engine.scene import Scene
from mechforge.engine.scene_parts import SQUARE_IN_A_HEX, home_edge
from mechforge.playtest.kit import Overview, PlayingMap, Section
from mechforge.playtest.staging import ROLES

WIND_ROLL = (
    "Roll 1D6 for the way that the wind blows: 1 is toward the north, and the others follow clockwise."
)


def side_section(
    side: int,
    paragraphs: Iterable[str],
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
) -> Section:
    """One side's part of a briefing. A column that has nothing in any row is left out."""
    cells = [[str(value) for value in row] for row in rows]
    used = [number for number in range(len(columns)) if any(row[number] for row in cells)]
    return Section(
        title=f"Side {'AB'[side]}, the {ROLES[side]}",
        paragraphs=tuple(paragraphs),
        columns=tuple(columns[number] for number in used),
        rows=tuple(tuple(row[number] for number in used) for row in cells),
    )


def with_home_edges(scene: Scene, edges: Sequence[str]) -> Scene:
    """The scene with side A's and side B's home edges marked."""
    marks = [
        area for edge, letter in zip(edges, "AB", strict=True) for area in home_edge(scene, edge, letter)
    ]
    return scene._replace(areas=(*scene.areas, *marks))


def hex_overview(name: str, scene: Scene) -> Overview:
    """A scene of `hex_scene`, with what the labels in its hexes mean."""
    facts = [name, "L marks a level, and D a depth of water"]
    if any(area.kind == "building" and area.label for area in scene.areas):
        facts.append("Lt, Md, Hv or Hd marks a building, with its height")
    return Overview(scene, "; ".join(facts))


def hex_playing_map(title: str, scene: Scene) -> PlayingMap:
    """A scene of `hex_scene`, at the size at which a counter fits in a hex."""
    return PlayingMap(title[:1].upper() + title[1:], scene._replace(figures=()), HEIGHT * SQUARE_IN_A_HEX)
