"""Scenes and marks as a log stores them: only what has changed, as plain values.

`formats/game_log.py` describes the stored form, and reads it back.
"""

from collections.abc import Iterable

from mechforge.engine.scene import Area, Figure, Mark, Point, Scene

PLACES = 3
"""Decimal places that are kept. A thousandth of an inch is far finer than a page can draw."""

_NO_SCENE = Scene(width=0, depth=0, areas=(), figures=(), grid=0)


class SceneWriter:
    """Follows the scenes of one game, and gives each as its difference from the one before."""

    def __init__(self) -> None:
        self._before = _NO_SCENE
        self._area_numbers: dict[Area, int] = {}

    def changes(self, scene: Scene) -> dict[str, object]:
        """What differs from the last scene. It is empty if nothing does."""
        before = self._before
        self._before = scene
        changes: dict[str, object] = {}

        size = (scene.width, scene.depth, scene.grid)
        if size != (before.width, before.depth, before.grid):
            changes["size"] = size
        if scene.areas != before.areas:
            changes |= self._area_changes(scene.areas)

        if len(scene.figures) != len(before.figures):
            changes["figure_count"] = len(scene.figures)
        old_figures = dict(enumerate(before.figures))
        changed_figures = [
            (place, _stored_figure(figure))
            for place, figure in enumerate(scene.figures)
            if figure != old_figures.get(place)
        ]
        if changed_figures:
            changes["figures"] = changed_figures

        if scene.marks != before.marks:
            changes["tokens"] = stored_marks(scene.marks)
        if scene.score != before.score:
            changes["score"] = scene.score
        return changes

    def _area_changes(self, areas: Iterable[Area]) -> dict[str, object]:
        """The areas as runs of their numbers, and any that the log has not yet stored."""
        new_areas = []
        runs: list[list[int]] = []
        for area in areas:
            number = self._area_numbers.get(area)
            if number is None:
                number = len(self._area_numbers)
                self._area_numbers[area] = number
                new_areas.append(_stored_area(area))
            if runs and number == runs[-1][0] + runs[-1][1]:
                runs[-1][1] += 1
            else:
                runs.append([number, 1])
        if new_areas:
            return {"new_areas": new_areas, "areas": runs}
        return {"areas": runs}


def stored_marks(marks: Iterable[Mark]) -> list[tuple[object, ...]]:
    return [(mark.kind, _points(mark.points), round(mark.radius, PLACES), mark.label) for mark in marks]


def _stored_area(area: Area) -> tuple[object, ...]:
    return (area.kind, _points(area.points), round(area.radius, PLACES), area.label, area.about, area.colour)


def _stored_figure(figure: Figure) -> tuple[object, ...]:
    at = None if figure.at is None else _point(figure.at)
    facing = None if figure.facing is None else round(figure.facing, PLACES)
    gauges = [(gauge.name, gauge.value, gauge.most) for gauge in figure.gauges]
    radius = round(figure.radius, PLACES)
    stored = (figure.tag, figure.name, at, facing, radius, gauges, figure.status, bool(figure.out))
    return (*stored, figure.parts) if figure.parts else stored


def _point(point: Point) -> Point:
    return (round(point[0], PLACES), round(point[1], PLACES))


def _points(points: Iterable[Point]) -> list[Point]:
    return [_point(point) for point in points]
