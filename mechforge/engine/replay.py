"""Writing what a table hears as log lines, and playing a game again from them."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mechforge.engine.dice import OutOfDice, ScriptedDice
from mechforge.engine.match import IllegalChoice, Match, Outcome, Setup
from mechforge.engine.table import Chosen, Entry, Event, Rolled, Table
from mechforge.formats.game_log import GameLog


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_plain(value: Any) -> Any:
    """A set-up as JSON values."""
    kind: Any = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def from_plain(kind: Any, data: object) -> Any:
    return _adapter(kind).validate_python(data)


def as_line(entry: Entry) -> dict[str, object]:
    if isinstance(entry, Rolled):
        return {"roll": entry.faces}
    if isinstance(entry, Chosen):
        return {"decision": entry.decision, "side": entry.side, "choice": entry.choice}
    return {"event": entry.kind, "facts": entry.facts, "text": entry.text}


def replay(setup: Setup, log: GameLog, watcher: Callable[[Event, Table], None]) -> Outcome:
    """Feed back the log's choices and rolls. Raises InputError at the first line that is not repeated."""
    done = 0

    def here() -> int:
        return log.lines[min(done, len(log.lines) - 1)][0] if log.lines else 1

    def listener(entry: Entry) -> None:
        nonlocal done
        if done == len(log.lines):
            raise OutOfDice
        line = log.lines[done][1]
        if isinstance(entry, Event):
            if (line.event, line.facts) != (entry.kind, json.loads(json.dumps(entry.facts))):
                raise log.fault(f"the game does not go as the log says; it gives: {entry.text}", here())
            watcher(entry, table)
        elif isinstance(entry, Rolled) and line.roll != entry.faces:
            raise log.fault("the game rolls dice here, and the log does not", here())
        done += 1

    table = Table(ScriptedDice(face for _, line in log.lines for face in line.roll), listener)
    try:
        match = Match(setup.play(table), table)
        while decision := match.decision:
            if done == len(log.lines):
                raise OutOfDice
            line = log.lines[done][1]
            if (line.decision, line.side) != (decision.log_name, decision.side):
                raise log.fault("the game asks for a choice here that the log does not make", here())
            match.choose(from_plain(decision.choice_type, line.choice))
    except OutOfDice:
        raise log.fault("the log stops before the game ends", here()) from None
    except ValidationError:
        raise log.fault("the choice is not of the kind that the game asks for", here()) from None
    except IllegalChoice as reason:
        raise log.fault(f"the choice is illegal: {reason}", here()) from None
    if done < len(log.lines):
        raise log.fault("the log goes on after the game has ended", here())
    return match.result
