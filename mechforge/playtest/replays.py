"""Saving one game as a log, and playing a log again as text or as frames for a page."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.diagnostic import Place
from mechforge.core.version import __version__
from mechforge.engine.match import Outcome
from mechforge.engine.replay import as_line, from_plain, replay, to_plain
from mechforge.engine.scene import Scene
from mechforge.engine.table import Entry, Event, Table
from mechforge.formats.game_log import LogHeader, read_log, write_log
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import find_game
from mechforge.playtest.trials import Trial


def record(contest: Contest, seed: int, bots: tuple[str, str], number: int = 1) -> str:
    """The log of one game of a run, counting from 1. It is played again, so no run has to keep its games."""
    trial, entries = Trial.of(contest, seed, bots), list[Entry]()
    trial.play(number - 1, entries.append)
    header = LogHeader(
        kind="mechforge log",
        version=__version__,
        game=contest.game,
        title=contest.title,
        seed=seed,
        number=number,
        sides=(contest.sides[0].name, contest.sides[1].name),
        bots=bots,
        setup=to_plain(trial.set_up(number - 1)),
    )
    return write_log(header, map(as_line, entries))


class Frame(NamedTuple):
    """An event, and the scene just after it if scenes were asked for."""

    event: Event
    scene: Scene | None


@dataclass(frozen=True)
class Replay:
    header: LogHeader
    game_title: str
    frames: list[Frame]
    outcome: Outcome

    @property
    def subtitle(self) -> str:
        header = self.header
        bots = f"{header.bots[0]} bot (A) against {header.bots[1]} bot (B)"
        return f"{self.game_title}, game {header.number} of seed {header.seed}, {bots}"

    @property
    def shown(self) -> list[Frame]:
        """The frames, but for the heading of a phase in which nothing happens."""
        following = [*(frame.event.kind for frame in self.frames[1:]), "end"]
        return [
            frame
            for frame, kind in zip(self.frames, following, strict=False)
            if frame.event.kind != "phase" or kind not in ("phase", "turn", "end")
        ]

    def lines(self) -> list[str]:
        """The game in words, with every roll and modifier."""
        lines = [self.header.title, self.subtitle]
        for kind, text, *_ in (frame.event for frame in self.shown):
            lines += (
                ["", text] if kind in ("turn", "end") else [f"  {text}" if kind == "phase" else f"    {text}"]
            )
        return lines


def replay_log(text: str, file: str = "", *, scenes: bool = False) -> Replay:
    """Play a log again under the rules. Raises InputError if it is damaged or does not repeat."""
    log = read_log(text, file)
    game = find_game(log.header.game, Place(file, 1))
    frames: list[Frame] = []

    def watch(event: Event, table: Table) -> None:
        scene = table.scene() if scenes and table.scene else None
        if scene and frames and (before := frames[-1].scene):
            # A long game has thousands of frames, which share whatever has not changed.
            areas = before.areas if before.areas == scene.areas else scene.areas
            old = dict(enumerate(before.figures))
            figures = [old[n] if old.get(n) == new else new for n, new in enumerate(scene.figures)]
            scene = scene._replace(areas=areas, figures=tuple(figures))
        frames.append(Frame(event, scene))

    try:
        outcome = replay(from_plain(game.setup_type, log.header.setup), log, watch)
    except (ValueError, LookupError, ArithmeticError, TypeError):
        # A set-up that was edited by hand has passed none of a scenario's checks.
        raise log.fault("the set-up in the log's first line is damaged", 1) from None
    return Replay(log.header, game.title, frames, outcome)
