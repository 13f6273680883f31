"""Saving one game as a log, showing a log from what it stores, and checking it against today's rules.

Showing a log loads no game, with one exception: format 1 stored no scenes, so its map is drawn by playing
the game again, for as long as the rules still repeat it.
"""

from dataclasses import dataclass, replace

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.version import __version__
from mechforge.engine.match import Outcome
from mechforge.engine.replay import Differs, Recorder, Rerun, from_plain, to_plain
from mechforge.engine.table import Table
from mechforge.formats.game_log import FORMAT, GameLog, LogHeader, LogLine, StoredOutcome, read_log, write_log
from mechforge.library.editions import BOOK
from mechforge.playtest.contest import Contest
from mechforge.playtest.registry import RULEBOOKS, TITLES, find_game, rulebook_of
from mechforge.playtest.trials import Trial

RULES_DIFFER = Code("rules-differ", "Today's rules do not repeat a saved game. The game can still be shown.")
MAP_NOT_DRAWN = Code(
    "map-not-drawn", "A format 1 log stores no map, and today's rules no longer repeat its game.", "warning"
)


def record(contest: Contest, seed: int, bots: tuple[str, str], number: int = 1) -> str:
    """The log of one game of a run, counting from 1. It is played again, so no run has to keep its games."""
    trial = Trial.of(contest, seed, bots)
    index = number - 1
    table = Table(trial.dice(index))
    recorder = Recorder(table)
    table.listener = recorder.hear
    recorder.finish(trial.play_at(table, index))
    header = LogHeader(
        format=FORMAT,
        kind="mechforge log",
        version=__version__,
        game=contest.game,
        game_title=TITLES[contest.game],
        edition=rulebook_of(contest),
        title=contest.title,
        seed=seed,
        number=number,
        sides=(contest.sides[0].name, contest.sides[1].name),
        attacker="B" if trial.swapped(index) else "A",
        bots=bots,
        setup=to_plain(trial.set_up(index)),
    )
    return write_log(header, recorder.lines)


@dataclass(frozen=True)
class Replay:
    """A saved game, ready to be shown. `map_not_drawn` says why, if its page can have no map.

    A log of format 1 has no `outcome`, though its last event tells it in words.
    """

    header: LogHeader
    events: list[LogLine]
    outcome: StoredOutcome | None
    map_not_drawn: Diagnostic | None = None

    @property
    def rulebook(self) -> str:
        """The edition that was played. A log that names none is from when each game had only its book."""
        header = self.header
        return header.edition or RULEBOOKS.get(header.game, {}).get(BOOK, "not known")

    @property
    def subtitle(self) -> str:
        header = self.header
        game = header.game_title or TITLES.get(header.game, header.game)
        bots = f"{header.bots[0]} bot (A) against {header.bots[1]} bot (B)"
        return f"{game}, game {header.number} of seed {header.seed}, {bots}"

    def is_shown(self, index: int) -> bool:
        """Every event is shown, except the heading of a phase in which nothing happens."""
        if self.events[index].event != "phase" or index + 1 == len(self.events):
            return True
        return self.events[index + 1].event not in ("phase", "turn", "end")

    def lines(self) -> list[str]:
        """The game in words, with every roll and modifier."""
        lines = [self.header.title, f"{self.subtitle}. Edition: {self.rulebook}."]
        for index, line in enumerate(self.events):
            if line.event in ("turn", "end"):
                lines += ["", line.text]
            elif line.event != "phase":
                lines.append(f"    {line.text}")
            elif self.is_shown(index):
                lines.append(f"  {line.text}")
        return lines


def replay_log(text: str, file: str = "", *, scenes: bool = False) -> Replay:
    """A log as it was stored. With `scenes`, one of format 1 is also given its map, if that can be drawn.

    Raises InputError if the log is damaged, and never because the rules have changed.
    """
    log = read_log(text, file)
    stored = Replay(log.header, log.events, log.outcome)
    if not scenes or log.header.format > 1:
        return stored
    try:
        return replace(stored, events=_events_with_scenes(log))
    except InputError as error:
        cause = error.diagnostics[0]
        message = (
            "the map cannot be drawn: this log's format stores none, "
            f"and today's rules no longer repeat the game ({cause.message})"
        )
        remedy = "the page has the whole account of the game; the version that saved the log can draw its map"
        return replace(stored, map_not_drawn=MAP_NOT_DRAWN(message, Place(file, cause.line), remedy))


def check_log(text: str, file: str = "") -> Outcome:
    """Play a log again through today's rules. Raises InputError at the first line that they do not repeat."""
    log = read_log(text, file)
    rerun = Rerun(log)
    outcome = _play_again(log, rerun)
    if log.outcome and (outcome.winner, outcome.turns) != (log.outcome.winner, log.outcome.turns):
        raise _differs("the rules give the game another winner or length", Place(file, rerun.line_number + 1))
    return outcome


def _events_with_scenes(log: GameLog) -> list[LogLine]:
    """The log's events, in their stored words, with the scenes and marks that the rules now draw."""
    rerun = Rerun(log)
    recorder = Recorder(rerun.table)
    rerun.watcher = recorder.hear
    _play_again(log, rerun)
    try:
        return [
            LogLine.model_validate(drawn | {"text": stored.text})
            for stored, drawn in zip(log.events, recorder.lines, strict=True)
        ]
    except ValueError:
        raise _differs("its set-up gives a scene that cannot be drawn", Place(log.file, 1)) from None


def _play_again(log: GameLog, rerun: Rerun) -> Outcome:
    """Raises only InputError. An old or edited log can make today's rules fail in any way at all."""
    first_line = Place(log.file, 1)
    setup_type = find_game(log.header.game, first_line).setup_type
    try:
        setup = from_plain(setup_type, log.header.setup)
    except Exception:
        raise _differs("the rules cannot read the set-up in the log's first line", first_line) from None
    try:
        return rerun.play(setup)
    except Differs as difference:
        message = str(difference)
    except Exception as error:
        message = f"the rules cannot play on from here with the log's set-up ({type(error).__name__})"
    raise _differs(message, Place(log.file, rerun.line_number))


def _differs(message: str, at: Place) -> InputError:
    remedy = "the rules have changed or the log was edited; without --check, the game is shown as stored"
    return InputError(RULES_DIFFER(message, at, remedy))
