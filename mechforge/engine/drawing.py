"""A Scene's ground as SVG, for the replay page and for print. North is up, so y is drawn negated."""

from collections.abc import Iterable
from html import escape

from mechforge.core.text import printable
from mechforge.engine.scene import Area, Point, Scene, Window

GROUND = "#efebdc"
COLOURS = {
    "clear": "#eeecd6",
    "hollow": "#d5dac6",
    "level 1": "#e3d3a8",
    "level 2": "#d5ba84",
    "level 3": "#c4a068",
    "level 4": "#b48c59",
    "level 5": "#a87f55",
    "hill": "#d2b07a",
    "shallows": "#c5e1ee",
    "water": "#96c6e6",
    "deep water": "#6ea9d8",
    "woods": "#8dbb7a",
    "tree": "#4f8a45",
    "light woods": "#96c47f",
    "heavy woods": "#4f8a45",
    "rough": "#b3a78d",
    "rubble": "#a09590",
    "building": "#9aa0a8",
    "pavement": "#d3d4d6",
    "road": "#a9a59d",
    "bridge": "#7d6248",
    "slope": "#7a5c32",
    "fire": "#ff6a1a",
    "smoke": "#5d6268",
    "mines": "#b0408f",
    "objective": "#ffd21f",
    "zone": "#8f7fd9",
    "plains": "#dfe5b8",
    "mountains": "#b9a186",
    "desert": "#eedca5",
    "arctic": "#f4f8fb",
    "space": "#d9dcea",
    "orbit": "#c3cbe6",
    "planet": "#a9cba0",
    "fortification": "#9aa0a8",
    "facility": "#d9b96a",
    "border": "#555555",
}
OPACITY = {"woods": 0.85, "fire": 0.6, "smoke": 0.4, "mines": 0.35, "objective": 0.55, "zone": 0.25}
_NOT_IN_THE_KEY = ("", "text", "number", "slope", "border")
INKS = {"text": "#33312b", "number": "#6f6b5e"}
"""The kinds of area that are only their label."""
SIDES = {"A": "#1c62b0", "B": "#c2500f"}


def colour(area: Area) -> str:
    return escape(area.colour) or COLOURS.get(area.kind, "#cccccc")


def key(areas: Iterable[Area]) -> dict[str, str]:
    """A map's key: the colour of each kind of terrain that is drawn."""
    found = {area.kind: colour(area) for area in areas if area.kind not in _NOT_IN_THE_KEY}
    order = {kind: number for number, kind in enumerate(COLOURS)}
    return dict(sorted(found.items(), key=lambda pair: order.get(pair[0], len(order))))


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.5g},{-y:.5g}" for x, y in points)


def _text(at: Point, size: float, text: str, paint: str) -> str:
    # Renderers disagree on `dominant-baseline`, and mangle very small type, so it is set large and scaled.
    place = f"translate({at[0]:.5g} {0.35 * size - at[1]:.5g})scale({size / 10:.3g})"
    return f'<text transform="{place}" fill="{paint}">{escape(printable(text))}</text>'


def label_of(area: Area) -> tuple[Point, float, str]:
    """Where an area's label stands, its size and its ink."""
    if area.kind in INKS:
        return area.points[0], area.radius or 1, escape(area.colour) or INKS[area.kind]
    x, y = (sum(axis) / len(area.points) for axis in zip(*area.points, strict=True))
    return (x, y), 0.9, INKS["text"]


def _label_svg(area: Area) -> str:
    at, size, ink = label_of(area)
    return _text(at, size, area.label, ink)


def area_svg(area: Area) -> str:
    """One piece of terrain, with its label. All of its text is escaped."""
    kind, points, radius = area[:3]
    if kind in INKS:
        return _label_svg(area)

    paint = f'fill="{colour(area)}" stroke="#000" stroke-opacity=".27" stroke-width=".05"'
    if kind in OPACITY:
        paint += f' fill-opacity="{OPACITY[kind]}"'
    if len(points) == 1:
        tag = "circle"
        shape = f'cx="{points[0][0]:.5g}" cy="{-points[0][1]:.5g}" r="{radius:.4g}"'
    else:
        tag = "polyline" if radius else "polygon"
        shape = f'points="{_points(points)}"'
        if radius or kind == "border":
            paint = f'fill="none" stroke="{colour(area)}" stroke-width="{radius or 0.15:.4g}"'
    about = f"<title>{escape(printable(area.about))}</title>" if area.about else ""
    # An area with no description lets the pointer through to what is below.
    through = "" if about else ' pointer-events="none"'
    drawn = f"<{tag} {shape} {paint}{through}>{about}</{tag}>"
    if area.label:
        drawn += _label_svg(area)
    return drawn


def table_svg(width: float, depth: float, grid: float) -> str:
    """What lies under the areas: a table ruled every `grid` inches, or nothing if `grid` is 0."""
    if not grid:
        return ""
    lines = [f"M{n * grid:g} 0V{-depth:g}" for n in range(1, int(width / grid) + 1)]
    lines += [f"M0 {-n * grid:g}H{width:g}" for n in range(1, int(depth / grid) + 1)]
    table = area_svg(Area("", ((0, 0), (width, 0), (width, depth), (0, depth)), colour=GROUND))
    return f'{table}<path d="{"".join(lines)}" stroke="#000" stroke-opacity=".08" stroke-width=".05"/>'


def view_box(scene: Scene) -> str:
    return f"-1 {-scene.depth - 1:g} {scene.width + 2:g} {scene.depth + 2:g}"


def scene_svg(scene: Scene, window: Window | None = None) -> str:
    """The ground, and whatever tokens and figures stand on it.

    It shows what is in the `window`, or else the whole scene with a margin of one unit.
    """
    view = view_box(scene)
    if window:
        view = f"{window.west:g} {-window.north:g} {window.width:g} {window.depth:g}"
    parts = [table_svg(scene.width, scene.depth, scene.grid), *map(area_svg, scene.areas)]
    discs = [(mark.points[0], mark.radius, mark.label) for mark in scene.marks if mark.kind == "token"]
    discs += [(figure.at, figure.radius, figure.tag) for figure in scene.figures if figure.at]
    for at, radius, label in discs:
        paint = SIDES.get(label[:1], "#555555")
        size = radius * min(0.85, 3 / max(1, len(label)))  # A long tag must stay on its disc.
        parts += area_svg(Area("", (at,), radius, colour=paint)), _text(at, size, label, "#fff")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" font-size="10" '
        'font-family="Sheet Sans, sans-serif" '
        f'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">{"".join(parts)}</svg>'
    )
