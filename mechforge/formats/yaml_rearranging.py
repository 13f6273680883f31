"""Rearranging the items of a player's YAML lists so that each takes its comments along.

A comment belongs to the line that it ends, or else to the line directly below it. Those of the items are
taken out, the file is changed, and they are put back wherever their items now are.
"""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from mechforge.formats.yaml_edits import YamlEdit
from mechforge.formats.yaml_file import KeyPath, plain_key, read_yaml, tidied
from mechforge.formats.yaml_spans import Span, Spans
from mechforge.formats.yaml_writer import inline

Moves = Mapping[KeyPath, KeyPath | None]
"""Where each item of a list now is, by where it was. One that has gone is nowhere."""


class _Comments(NamedTuple):
    """Those of a line that had this `indent`, and is to be at `path`. They have the spaces before them."""

    path: KeyPath
    indent: int
    above: list[str]
    beside: str


def to_rearrange(text: str, file: str) -> Any:
    """A file's data, to change. A key's value that stands in brackets will do so wherever it is put."""
    return _with_brackets(read_yaml(text, file).data, Spans(tidied(text)).root)


def _with_brackets(value: Any, span: Span | None) -> Any:
    """A copy, in which no alias shares a list. What an alias stands for has no `span`."""
    entries = span.entries if span else []
    if isinstance(value, list):
        spans = (entry.value for entry in entries)
        return [_with_brackets(item, next(spans, None)) for item in value]
    if not isinstance(value, dict):
        return value
    by_key = {entry.key: entry.value for entry in entries}
    mapping = {key: _with_brackets(each, by_key.get(key)) for key, each in value.items()}
    for key, inner in by_key.items():
        if key in mapping and inner.kind in ("list", "mapping") and not inner.block:
            mapping[key] = inline(mapping[key])
    return mapping


def rearranged(text: str, file: str, data: dict[str, Any], moves: Moves) -> str:
    """The file with the new `data`. Raises InputError as a YamlEdit does."""
    comments: list[_Comments] = []
    if "#" in text:
        text, comments = _take_out(tidied(text), moves)
    edit = YamlEdit(text, file)
    edit.data = data
    return _put_back(edit.text(), comments) if comments else edit.text()


class _Lines:
    """A file's lines. `numbers` says on which each key and item starts, counting from 0."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self._spans = Spans(text)
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.numbers = dict(self._numbered(self._spans.root, ()))

    def _numbered(self, span: Span, path: KeyPath) -> Iterator[tuple[KeyPath, int]]:
        for index, entry in enumerate(span.entries):
            inner = (*path, index if span.kind == "list" else plain_key(entry.key))
            yield inner, bisect_right(self._starts, entry.start) - 1
            yield from self._numbered(entry.value, inner)

    def indent(self, number: int) -> int:
        return _indent_of(self.lines[number])

    def carries_on(self, number: int) -> bool:
        """Whether a line is the rest of a value that began on an earlier one."""
        return self._spans.is_within_text(self._starts[number])

    def comment_on(self, number: int) -> str:
        """The comment that ends a line, with the spaces before it."""
        line = self.lines[number]
        if "#" not in line or self.carries_on(number):
            return ""
        start = self._starts[number]
        comment = "".join(self._spans.comments_in(start, start + len(line)))
        return line.removeprefix(line.removesuffix(comment).rstrip()) if comment else ""

    def is_only_a_comment(self, number: int) -> bool:
        return self.lines[number].lstrip().startswith("#") and not self.carries_on(number)


def _take_out(text: str, moves: Moves) -> tuple[str, list[_Comments]]:
    """The text without the comments of the items that stay in it, and those comments."""
    file = _Lines(text)
    left = dict(enumerate(file.lines))
    taken = []
    seen = set()
    for path, number in file.numbers.items():
        # A line belongs to the first thing that starts on it.
        new_path = None if number in seen else _moved(path, moves)
        seen.add(number)
        if new_path is None:
            continue
        first = number
        while first > 0 and file.is_only_a_comment(first - 1):
            first -= 1
        above = [left.pop(each) for each in range(first, number)]
        beside = file.comment_on(number)
        left[number] = left[number].removesuffix(beside)
        if above or beside:
            taken.append(_Comments(new_path, file.indent(number), above, beside))
    return "\n".join(left.values()), taken


def _moved(path: KeyPath, moves: Moves) -> KeyPath | None:
    """Where something now is, if it is within an item that is still in the file."""
    for length in range(len(path), 0, -1):
        if path[:length] in moves:
            item = moves[path[:length]]
            return item and (*item, *path[length:])
    return None


def _put_back(text: str, taken: list[_Comments]) -> str:
    """A comment whose key has gone goes with what held the key. One that has no room goes above its line."""
    file = _Lines(text)
    above: dict[int, list[str]] = {}
    beside: dict[int, str] = {}
    for comments in taken:
        path = comments.path
        while path and path not in file.numbers:
            path = path[:-1]
        number = file.numbers.get(path, 0)
        while file.carries_on(number):
            number -= 1
        shift = file.indent(number) - comments.indent
        lines = above.setdefault(number, [])
        lines += [" " * (_indent_of(line) + shift) + line.lstrip() for line in comments.above]
        has_room = not (number in beside or file.comment_on(number) or file.carries_on(number + 1))
        if comments.beside and has_room:
            beside[number] = comments.beside
        elif comments.beside:
            lines.append(" " * file.indent(number) + comments.beside.lstrip())

    lines = []
    for number, line in enumerate(file.lines):
        lines += [*above.get(number, ()), line + beside.get(number, "")]
    return "\n".join(lines)


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
