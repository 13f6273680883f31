"""Writing what happens at a table as the lines of a log, and playing a game again from those lines."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mechforge.engine.dice import OutOfDice, ScriptedDice
from mechforge.engine.match import Decision, IllegalChoice, Match, Outcome, Setup, UnitResult
from mechforge.engine.scene_changes import SceneWriter, stored_marks
from mechforge.engine.table import Chosen, Entry, Event, Rolled, Table
from mechforge.formats.game_log import GameLog, LogLine


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_plain(value: Any) -> Any:
    """A set-up as JSON values."""
    kind: Any = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def from_plain(kind: Any, data: object) -> Any:
    """A set-up or a choice of that type, from JSON values. Raises ValidationError if they do not fit."""
    return _adapter(kind).validate_python(data)


class Recorder:
    """Listens at a table, and keeps a line of the log for each roll, choice and event."""

    def __init__(self, table: Table) -> None:
        self.lines: list[dict[str, object]] = []
        self._table = table
        self._scenes = SceneWriter()

    def hear(self, entry: Entry) -> None:
        if isinstance(entry, Rolled):
            self.lines.append({"roll": entry.faces})
        elif isinstance(entry, Chosen):
            self.lines.append({"decision": entry.decision, "side": entry.side, "choice": entry.choice})
        else:
            self.lines.append(self._event_line(entry))

    def _event_line(self, event: Event) -> dict[str, object]:
        line: dict[str, object] = {"event": event.kind, "facts": event.facts, "text": event.text}
        if event.marks:
            line["marks"] = stored_marks(event.marks)
        if self._table.scene and (changes := self._scenes.changes(self._table.scene())):
            line["scene"] = changes
        return line

    def finish(self, outcome: Outcome) -> None:
        """Add the last line. It counts the others, so that a reader can tell if any is lost."""
        units = [[_stored(unit) for unit in side] for side in outcome.units]
        self.lines.append({"outcome": outcome._asdict() | {"units": units}, "lines": len(self.lines)})


def _stored(result: UnitResult) -> dict[str, object]:
    """A unit's result as a log has it. Its aftermath is saved in a roster instead."""
    return {key: value for key, value in result._asdict().items() if key != "aftermath"}


class Differs(Exception):
    """The rules do not repeat a log. The message says how, and `Rerun.line_number` where."""


class Rerun:
    """One game played again through the rules, with the choices and rolls of its log.

    `watcher`, if one is set, is given each event that the rules repeat.
    """

    def __init__(self, log: GameLog) -> None:
        faces = (face for _, line in log.lines for face in line.roll)
        self.table = Table(ScriptedDice(faces), self._compare)
        self.watcher: Callable[[Event], None] | None = None
        self._lines = log.lines
        self._repeated = 0

    @property
    def line_number(self) -> int:
        """The first line of the file that has not been repeated, or the last if all have."""
        number, _ = self._lines[min(self._repeated, len(self._lines) - 1)]
        return number

    def play(self, setup: Setup) -> Outcome:
        """Play the whole game. Raises Differs at the first line that is not repeated."""
        try:
            match = Match(setup.play(self.table), self.table)
            while match.decision:
                match.choose(self._logged_choice(match.decision))
        except OutOfDice:
            raise Differs("the rules roll dice here, and the log has no more") from None
        except IllegalChoice as reason:
            raise Differs(f"the choice is illegal: {reason}") from None
        if self._repeated < len(self._lines):
            raise Differs("the rules end the game here, and the log goes on")
        return match.result

    def _next_line(self) -> LogLine:
        if self._repeated == len(self._lines):
            raise Differs("the log ends here, and under the rules the game goes on")
        _, line = self._lines[self._repeated]
        return line

    def _logged_choice(self, decision: Decision[Any]) -> Any:
        line = self._next_line()
        if (line.decision, line.side) != (decision.log_name, decision.side):
            raise Differs("the rules ask for a choice here that the log does not make")
        try:
            return from_plain(decision.choice_type, line.choice)
        except ValidationError:
            raise Differs("the choice is not of the kind that the rules ask for") from None

    def _compare(self, entry: Entry) -> None:
        """An event must have the logged kind and facts. Its text may have been reworded."""
        line = self._next_line()
        if isinstance(entry, Event):
            facts = json.loads(json.dumps(entry.facts))
            if (entry.kind, facts) != (line.event, line.facts):
                raise Differs(f"the game does not go as the log says; the rules give: {entry.text}")
            if self.watcher:
                self.watcher(entry)
        elif isinstance(entry, Rolled) and entry.faces != line.roll:
            raise Differs("the rules roll dice here that the log does not")
        self._repeated += 1
