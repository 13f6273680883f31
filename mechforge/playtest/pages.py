"""Self-contained HTML pages: a play-test's report, a rating's, and a replay."""

import re
from collections.abc import Sequence
from functools import cache
from math import ceil, floor, log10
from typing import TYPE_CHECKING, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mechforge.core.files import bundled
from mechforge.core.text import counted, printable
from mechforge.core.version import __version__
from mechforge.engine.drawing import area_svg, key, table_svg
from mechforge.engine.scene import Area
from mechforge.playtest.page_look import shared_style
from mechforge.playtest.registry import find_game
from mechforge.playtest.result import Playtest

if TYPE_CHECKING:
    from mechforge.playtest.comparison import Comparison
    from mechforge.playtest.rating_result import Rating
    from mechforge.playtest.replays import Replay


class Axis(NamedTuple):
    """Maps values from `low` to `high` onto a chart's pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: tuple[float, ...]

    def __call__(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)


def axis(low: float, high: float, start: float, end: float) -> Axis:
    """An axis that takes in the values, widened to whole, round ticks."""
    span = max(high - low, 1)
    power = 10 ** floor(log10(span / 5))
    step = max(1, next(size * power for size in (1, 2, 5, 10) if span / (size * power) <= 7))
    first = floor(low / step)
    last = max(ceil(high / step), first + 1)
    return Axis(first * step, last * step, start, end, tuple(n * step for n in range(first, last + 1)))


@cache
def _templates() -> Environment:
    """The templates in templates/playtest. They escape whatever they are given."""
    environment = Environment(
        loader=FileSystemLoader(bundled("templates") / "playtest"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(axis=axis, counted=counted, shared_style=shared_style, version=__version__)
    environment.filters["percent"] = lambda share, places=0: f"{share:.{places}%}"
    environment.filters["commas"] = "{:,}".format
    environment.filters["side"] = lambda tag: tag[0] if re.fullmatch(r"[AB](\d\S*)?", str(tag)) else ""
    return environment


def _render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(values))


def report_page(result: Playtest) -> str:
    """A play-test as one HTML page with charts, which needs no other file and no network."""
    course = [(games, 100 * rate, 100 * low, 100 * high) for games, rate, low, high in result.course]
    game = find_game(result.contest.game)
    return _render("report.html", result=result, contest=result.contest, game=game, course=course)


def rating_page(ratings: "Sequence[Rating]") -> str:
    """Ratings, in the order given, as one HTML page with a plot."""
    from mechforge.playtest.rating_result import CAVEAT

    return _render("rating.html", ratings=ratings, game=find_game(ratings[0].game), caveat=CAVEAT)


def comparison_page(comparison: "Comparison") -> str:
    """A play-test in several games, as one HTML page."""
    return _render("comparison.html", comparison=comparison, find_game=find_game)


def replay_page(replay: "Replay") -> str:
    """A page that steps through a game, on its map if it has one.

    The page is given the log's own changes of scene, and its script adds them up. Terrain is drawn here, as
    SVG, once for each area.
    """
    frames = []
    areas: list[Area] = []
    for index, line in enumerate(replay.events):
        frame: dict[str, object] = {"kind": line.event, "text": line.text, "marks": line.marks}
        if not replay.is_shown(index):
            frame["hidden"] = True
        if change := line.scene:
            frame |= change.model_dump(exclude_defaults=True, exclude={"new_areas"})
            areas += (Area(*stored) for stored in change.new_areas)
            if change.size:
                frame["table"] = table_svg(*change.size)
        frames.append(frame)
    ground = {
        "drawings": [area_svg(area) for area in areas],
        "kinds": [area.kind for area in areas],
        "key": list(key(areas).items()),
    }
    return _render("replay.html", replay=replay, frames=frames, ground=ground)
