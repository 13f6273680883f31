"""Where each value of a YAML file starts and ends in its text, so that one can be changed by itself."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Literal

from ruamel.yaml import events

from mechforge.formats.yaml_file import events_of

_UP_TO_A_COLON = re.compile(r"(?:\s|#.*)*+:")
_UP_TO_A_DASH = re.compile(r"(?:\s|#.*|[&!]\S*)*+-")
_COMMENT = re.compile(r"(?<!\S)#.*")


@dataclass
class Span:
    """One value. A `block` is a list or mapping that has a line for each entry, and no brackets.

    A block's span runs to the end of its last line, with any comment there.
    """

    kind: Literal["text", "alias", "list", "mapping"]
    start: int
    end: int
    block: bool = False
    entries: list["Entry"] = field(default_factory=list)

    @property
    def has_alias(self) -> bool:
        return self.kind == "alias" or any(entry.value.has_alias for entry in self.entries)


@dataclass
class Entry:
    """An item of a list, or a key with its value. It starts at its dash or key, if it has one.

    `value_from` is just after its dash or colon. In a block, `end` is the end of its last line.
    """

    key: str
    start: int
    value_from: int
    value: Span
    end: int


class Spans:
    """The spans of a text that `read_yaml` has taken. `root` is the whole document's."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._texts: list[tuple[int, int]] = []
        self._events = events_of(text)
        first = next(each for each in self._events if isinstance(each, events.CollectionStartEvent))
        self.root = self._span(first, 0)

    def column_of(self, position: int) -> int:
        return position - self.text.rfind("\n", 0, position) - 1

    def is_within_text(self, position: int) -> bool:
        """Whether a position lies within a key or a value, after its first character."""
        earlier = bisect_left(self._texts, (position, 0))
        return earlier > 0 and position < self._texts[earlier - 1][1]

    def comments_in(self, start: int, end: int) -> list[str]:
        """The comments between two positions. A `#` within a key or a value begins none."""
        comments = []
        for text_start, text_end in self._texts:
            if start <= text_start < end:
                comments += _COMMENT.findall(self.text, start, text_start)
                start = text_end
        return comments + _COMMENT.findall(self.text, start, end)

    def _span(self, event: events.Event, value_from: int) -> Span:
        start = event.start_mark.index
        end = event.end_mark.index
        if isinstance(event, events.AliasEvent):
            return Span("alias", start, end)
        if isinstance(event, events.CollectionStartEvent):
            return self._collection(event)
        if start == end:
            # The parser puts a missing value wherever it has got to.
            return Span("text", value_from, value_from)
        end = start + len(self.text[start:end].rstrip())
        self._texts.append((start, end))
        return Span("text", start, end)

    def _collection(self, opening: events.CollectionStartEvent) -> Span:
        is_list = isinstance(opening, events.SequenceStartEvent)
        start = opening.start_mark.index
        span = Span("list" if is_list else "mapping", start, start, block=not opening.flow_style)
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            entry = self._item(event, span) if is_list else self._pair(event)
            if span.block:
                entry.end = self._end_of_line(entry.end)
            span.entries.append(entry)
            span.end = entry.end
        if span.block:
            span.start = span.entries[0].start
        elif span.entries and span.entries[0].start == start:
            span.kind = "text"  # A lone pair with no braces, as in `[item: PPC]`, is replaced whole.
        else:
            span.end = event.end_mark.index
        return span

    def _item(self, event: events.Event, within: Span) -> Entry:
        start = value_from = event.start_mark.index
        if within.block and (dash := _UP_TO_A_DASH.match(self.text, within.end)):
            value_from = dash.end()
            start = value_from - 1
        value = self._span(event, value_from)
        return Entry("", start, value_from, value, value.end)

    def _pair(self, event: events.Event) -> Entry:
        key = self._span(event, event.start_mark.index)
        colon = _UP_TO_A_COLON.match(self.text, key.end)
        value_from = colon.end() if colon else key.end
        value = self._span(next(self._events), value_from)
        return Entry(getattr(event, "value", "").strip(), key.start, value_from, value, value.end)

    def _end_of_line(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end
