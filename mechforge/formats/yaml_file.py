"""Reading any of our YAML files into plain data, with the place of each value.

Every scalar stays text, so `model: 1E3`, hex `0505` and `tons: true` are never misread: the file's model
decides what is a number.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.reader import ReaderError

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.location import find_location
from mechforge.core.text import split_lines

DEEPEST = 40
MOST_VALUES = 100_000
MOST_ALIASES = 1_000

SYNTAX = Code("yaml-syntax", "The file is not well-formed YAML, or is empty.")
TAB = Code("yaml-tab", "YAML is laid out with spaces, never tabs.")
DUPLICATE = Code("duplicate-key", "A key stands twice in one mapping, perhaps in two spellings.")
LIMIT = Code("yaml-limit", "A YAML file nests over 40 deep, or has over 1,000 aliases or 100,000 values.")

KeyPath = tuple[str | int, ...]
# Text copied from a forum or a chat often keeps its Markdown fence.
_FENCES = re.compile(r"\A```\w*$|^```(?=\n*\Z)", re.M)
_LAYOUT = re.compile(r"^[ \u00a0-]*(?:[\w \u00a0-]{1,60}:[ \u00a0]*)?(?:[\[{].*)?")
_SPACING = re.compile(r"[\s_-]+")
_LONGEST_KEPT = 50_000
_latest: deque[tuple[str, list[events.Event]]] = deque(maxlen=4)


def plain_key(key: str) -> str:
    """One spelling for a key: `Heat Sinks` is `heat_sinks`, `RT` is `right_torso`, `armour` is `armor`."""
    location = find_location(key)
    return location.value if location else _SPACING.sub("_", key.strip().lower()).replace("armour", "armor")


@dataclass(eq=False, repr=False)
class YamlFile:
    """A YAML file's data, with the place of each key and value."""

    file: str
    data: Any = None
    values: dict[KeyPath, Place] = field(default_factory=dict)
    keys: dict[KeyPath, Place] = field(default_factory=dict)
    notes: list[Diagnostic] = field(default_factory=list)
    """On how this file, and any that it names, were read."""

    def place(self, *path: str | int, key: bool = False) -> Place:
        """Where the value (or its key) at a path stands; failing that, the nearest one above it."""
        plain = tuple(plain_key(part) if isinstance(part, str) else part for part in path)
        if key and plain in self.keys:
            return self.keys[plain]
        while plain and plain not in self.values:
            plain = plain[:-1]
        return self.values.get(plain, Place(self.file, 1))


def tidied(text: str) -> str:
    """A file's text without what copying and pasting may have added to it."""
    # Web pages and word processors lay text out with no-break spaces. Within a value they are kept.
    lines = (
        _LAYOUT.sub(lambda found: found[0].replace("\u00a0", " "), line, 1) for line in split_lines(text)
    )
    return _FENCES.sub("", "\n".join(line.rstrip() for line in lines))


def read_yaml(text: str, file: str) -> YamlFile:
    """The file's one document: dicts, lists, text and None."""
    text = tidied(text)
    try:
        return _Builder(text, file).build()
    except MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except ReaderError as error:
        at = Place(file, text.count("\n", 0, error.position) + 1)
        raise InputError(SYNTAX("the line holds a control character", at, "delete it")) from None
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        # ruamel.yaml raises the last three for a bad %YAML directive or escape.
        raise InputError(
            SYNTAX(f"this is not valid YAML: {error}", Place(file, 1), "check its escapes")
        ) from None


def events_of(text: str) -> Iterator[events.Event]:
    """The parser's events. An edit reads one text several times, so those of the latest few are kept."""
    for known, its_events in tuple(_latest):
        if known == text:
            yield from its_events
            return
    is_kept = len(text) <= _LONGEST_KEPT
    found = []
    for event in YAML(typ="safe", pure=True).parse(text):
        if is_kept:
            found.append(event)
        yield event
    if is_kept:
        _latest.append((text, found))


def _syntax_error(error: MarkedYAMLError, text: str, file: str) -> InputError:
    mark = error.problem_mark or error.context_mark
    lines = text.split("\n")
    if mark.line < len(lines) and "\t" in lines[mark.line]:
        at = Place(file, mark.line + 1, lines[mark.line].index("\t") + 1)
        return InputError(TAB("the line has a tab, which YAML does not allow", at, "use spaces instead"))
    remedy = "check the indentation, and put quotes around text that holds `:`, `#` or brackets"
    if error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "simple key")):
        mark = error.context_mark
        remedy = "close the bracket or quote that opens here, and put a comma between items"
        if "simple key" in error.context:
            remedy = "write `key: value`, with a space after the colon"
    at = Place(file, mark.line + 1, mark.column + 1)
    return InputError(SYNTAX(f"this is not valid YAML: {error.problem}", at, remedy))


class _Builder:
    """Builds data from the parser's events, so that a limit is met before anything large is built."""

    def __init__(self, text: str, file: str) -> None:
        self.events = events_of(text)
        self.result = YamlFile(file)
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.count = self.aliases = self.depth = 0

    def build(self) -> YamlFile:
        for event in self.events:
            if isinstance(event, events.DocumentStartEvent):
                data = self.value(next(self.events), ())
                if data is not None and self.result.data is not None:
                    message = "the file holds a second YAML document"
                    raise InputError(SYNTAX(message, self.at(event), "give each its own file"))
                self.result.data = self.result.data if data is None else data
        if self.result.data is None:
            raise InputError(
                SYNTAX(
                    "the file is empty",
                    Place(self.result.file, 1),
                    "write its `key: value` lines, or start from `mechforge new` or `mechforge scenario`",
                )
            )
        return self.result

    def at(self, event: events.Event) -> Place:
        return Place(self.result.file, event.start_mark.line + 1, event.start_mark.column + 1)

    def value(self, event: events.Event, path: KeyPath) -> Any:
        before, outer_depth = self.count, self.depth
        self.count += 1
        self.depth = len(path)
        self.check_limits(event)
        block = isinstance(event, events.CollectionStartEvent) and not event.flow_style
        empty = isinstance(event, events.ScalarEvent) and not event.value
        self.result.values[path] = (
            self.result.keys.get(path, self.at(event)) if block or empty else self.at(event)
        )
        data: Any
        if isinstance(event, events.AliasEvent):
            data = self.alias(event)
        elif isinstance(event, events.ScalarEvent):
            null = not event.style and event.value in ("", "~", "null")
            data = None if null else event.value.strip()
        elif isinstance(event, events.SequenceStartEvent):
            data = []
            while not isinstance(item := next(self.events), events.SequenceEndEvent):
                data.append(self.value(item, (*path, len(data))))
        else:
            data = self.mapping(path)
        if isinstance(event, events.NodeEvent) and event.anchor and not isinstance(event, events.AliasEvent):
            self.anchors[event.anchor] = (data, self.count - before, self.depth - len(path))
        self.depth = max(self.depth, outer_depth)
        return data

    def alias(self, event: events.AliasEvent) -> Any:
        if event.anchor not in self.anchors:
            message = f"`*{event.anchor}` names no finished anchor above it"
            raise InputError(SYNTAX(message, self.at(event), "put quotes around text that starts with `*`"))
        data, size, depth = self.anchors[event.anchor]
        self.aliases += 1
        self.count += size
        self.depth += depth
        self.check_limits(event)
        return data

    def mapping(self, path: KeyPath) -> dict[str, Any]:
        data: dict[str, Any] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                raise InputError(SYNTAX("a key must be plain text", self.at(event), "put quotes around it"))
            key = event.value.strip()
            inner = (*path, plain_key(key))
            if inner in self.result.keys:
                message = f"`{key}` is given twice; it also stands on line {self.result.keys[inner].line}"
                raise InputError(DUPLICATE(message, self.at(event), "keep one, or merge the two"))
            self.result.keys[inner] = self.at(event)
            data[key] = self.value(next(self.events), inner)
        if isinstance(data.get("<<"), dict):
            data = data.pop("<<") | data
        return data

    def check_limits(self, event: events.Event) -> None:
        for amount, limit, what in (
            (self.depth, DEEPEST, "levels of nesting"),
            (self.aliases, MOST_ALIASES, "aliases"),
            (self.count, MOST_VALUES, "values, with its aliases written out"),
        ):
            if amount > limit:
                message = f"the file has more than {limit:,} {what}"
                raise InputError(LIMIT(message, self.at(event), "simplify it, or split it"))
