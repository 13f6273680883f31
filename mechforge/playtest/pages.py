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
from mechforge.engine.drawing import area_svg, ground_svg, key
from mechforge.engine.scene import Area, Scene
from mechforge.playtest.registry import find_game
from mechforge.playtest.result import Playtest
from mechforge.playtest.statistics import wilson

if TYPE_CHECKING:
    from mechforge.playtest.comparison import Comparison
    from mechforge.playtest.rating import Rating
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
    environment = Environment(
        loader=FileSystemLoader(bundled("templates") / "playtest"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(axis=axis, counted=counted, version=__version__)
    environment.filters["percent"] = lambda share, places=0: f"{share:.{places}%}"
    environment.filters["commas"] = "{:,}".format
    environment.filters["side"] = lambda tag: tag[0] if re.fullmatch(r"[AB](\d\S*)?", str(tag)) else ""
    return environment


def _render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(values))


def report_page(result: Playtest) -> str:
    """A play-test as one HTML page with charts, which needs no other file and no network."""
    history = dict([*result.history, (result.games, result.tally.score)])
    course = [
        (games, 100 * score / games, *(100 * end for end in wilson(score, games)))
        for games, score in history.items()
        if games
    ]
    game = find_game(result.contest.game)
    return _render("report.html", result=result, contest=result.contest, game=game, course=course)


def rating_page(ratings: "Sequence[Rating]") -> str:
    """Ratings, in the order given, as one HTML page with a plot."""
    from mechforge.playtest.rating import CAVEAT

    return _render("rating.html", ratings=ratings, game=find_game(ratings[0].game), caveat=CAVEAT)


def comparison_page(comparison: "Comparison") -> str:
    """A play-test across the scales, as one HTML page."""
    return _render("comparison.html", comparison=comparison, find_game=find_game)


def replay_page(replay: "Replay") -> str:
    """A page that steps through a game on its map.

    Each frame holds only what has changed. A map lists its pieces by number, so each piece is stored once.
    """
    frames: list[dict[str, object]] = []
    pieces: dict[Area | str, int] = {}
    maps: dict[tuple[object, ...], int] = {}
    before: Scene | None = None
    for event, scene in replay.shown:
        frame: dict[str, object] = {"kind": event.kind, "text": event.text, "marks": event.marks}
        if scene:
            if before is None or before[:3] != scene[:3]:
                layers: list[Area | str] = [ground_svg(scene), *scene.areas]
                numbers = tuple([pieces.setdefault(each, len(pieces)) for each in layers])
                drawn = (scene.width, scene.depth, numbers, tuple(key(scene.areas).items()))
                frame["map"] = maps.setdefault(drawn, len(maps))
            old = dict(enumerate(before.figures)) if before else {}
            frame["figures"] = [(n, figure) for n, figure in enumerate(scene.figures) if old.get(n) != figure]
            frame |= {"count": len(scene.figures), "score": scene.score}
            if before is None or before.marks != scene.marks:
                frame["tokens"] = scene.marks
            before = scene
        frames.append(frame)
    drawings = [each if isinstance(each, str) else area_svg(each) for each in pieces]
    return _render(
        "replay.html", replay=replay, frames=frames, ground={"pieces": drawings, "maps": list(maps)}
    )
