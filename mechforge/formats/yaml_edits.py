"""Changing a player's YAML file so that every line which is not changed stays as it was typed.

Loading and dumping with ruamel.yaml would indent the whole file anew, and would drop the comments that
follow a key which is removed. So it only finds the values and writes the new ones, and they are spliced in.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

from ruamel.yaml.comments import CommentedBase

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.formats.yaml_file import plain_key, read_yaml, tidied
from mechforge.formats.yaml_spans import Entry, Span, Spans
from mechforge.formats.yaml_writer import inline, write_yaml

NOT_EDITABLE = Code("yaml-not-editable", "The workbench cannot make a change to the file as it is laid out.")

_NUMBER = re.compile(r"(0|[1-9]\d{0,8})(\.\d{0,3}[1-9])?", re.ASCII)


class YamlEdit:
    """A file's data, to change as any dicts and lists are changed. `text()` then gives the file.

    As `read_yaml` gives them, its values are all text; numbers and truth values may be put in. A new list or
    mapping gets a line for each entry, unless it is `inline` or is a plain mapping within a list.
    Raises InputError if the text is not a YAML mapping.
    """

    def __init__(self, text: str, file: str) -> None:
        self._text = text
        self._file = file
        self._before = read_yaml(text, file).data
        if not isinstance(self._before, dict):
            raise self._refusal("it is not made of `key: value` lines")
        self.data: dict[str, Any] = _as_read(self._before)  # A copy, in which no alias shares a list.

    @property
    def has_changes(self) -> bool:
        return bool(_as_read(self.data) != self._before)

    def text(self) -> str:
        """The file with the changes. No comment is lost: one whose line has gone stays where that was."""
        if not self.has_changes:
            return self._text
        wanted = _as_read(self.data)
        spans = Spans(tidied(self._text))
        # A change to an anchored value would reach its aliases too. Then they are written out in full.
        for expand_aliases in (False, True):
            text = _Rewriter(spans, expand_aliases).document(self._before, self.data)
            with suppress(InputError):
                if read_yaml(text, self._file).data == wanted:
                    return text
        raise self._refusal("the change does not fit its layout, or would take it past a limit")

    def _refusal(self, cause: str) -> InputError:
        message = f"the file cannot be changed from here: {cause}"
        return InputError(NOT_EDITABLE(message, Place(self._file, 1), "make the change in its YAML"))


def key_in(mapping: dict[str, Any], name: str) -> str:
    """A key as the mapping spells it, such as `RT` for `right_torso`. If it has no such key, the name."""
    return next((key for key in mapping if plain_key(key) == plain_key(name)), name)


def put(mapping: dict[str, Any], name: str, value: Any, order: Sequence[str] = ()) -> None:
    """Set a key, however it is spelt. A new one follows those that come before it in `order`."""
    key = key_in(mapping, name)
    if key in mapping or name not in order:
        mapping[key] = value
        return
    earlier = order[: order.index(name)]
    pairs = list(mapping.items())
    place = max(
        (number for number, (each, _) in enumerate(pairs, 1) if plain_key(each) in earlier), default=0
    )
    pairs.insert(place, (key, value))
    mapping.clear()
    mapping.update(pairs)


def rename(mapping: dict[str, Any], old: str, new: str) -> None:
    """Give a key another name. In the file it keeps its place, and its value keeps its lines."""
    pairs = [(new if key == old else key, value) for key, value in mapping.items()]
    mapping.clear()
    mapping.update(pairs)


def _as_read(value: Any) -> Any:
    """A value as `read_yaml` would give it back."""
    if isinstance(value, dict):
        return {str(key).strip(): _as_read(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_as_read(each) for each in value]
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value).strip()


def _as_typed(value: Any, in_a_list: bool = False) -> Any:
    """A value as a person would write it: numbers without quotes, and a list's plain mappings on a line."""
    is_inline = isinstance(value, CommentedBase) and value.fa.flow_style()
    if isinstance(value, dict):
        mapping = {key: _as_typed(each) for key, each in value.items()}
        is_plain = not any(isinstance(each, dict | list) for each in value.values())
        return inline(mapping) if is_inline or (in_a_list and is_plain) else mapping
    if isinstance(value, list | tuple):
        items = [_as_typed(each, in_a_list=True) for each in value]
        return inline(items) if is_inline else items
    if isinstance(value, str) and _NUMBER.fullmatch(value):
        return float(value) if "." in value else int(value)
    if value in ("true", "false"):
        return value == "true"
    return value


def _on_one_line(value: Any) -> str:
    return write_yaml(inline({"k": _as_typed(value)})).removeprefix("{k: ").removesuffix("}\n")


def _entry_lines(key: str | None, value: Any, indent: int) -> list[str]:
    """A new entry of a block. An item of a list has no key."""
    if key is None:
        # The writer indents a list by two spaces under its key.
        lines = [line[2:] for line in write_yaml({"k": _as_typed([value])}).split("\n")[1:-1]]
    else:
        lines = write_yaml({key: _as_typed(value)}).split("\n")[:-1]
    return [" " * indent + line if line else "" for line in lines]


class _Change(NamedTuple):
    """What becomes of one entry. A new one has no `entry`, and an item of a list has no `key`."""

    entry: Entry | None
    key: str | None
    old: Any = None
    new: Any = None
    removed: bool = False


def _changes_to_mapping(span: Span, old: dict[str, Any], new: dict[str, Any]) -> Iterator[_Change]:
    """The file's keys keep their order. A new key follows the one that it follows in the new mapping."""
    present = {entry.key for entry in span.entries}
    additions: dict[str | None, list[_Change]] = {}
    previous = None
    for key, value in new.items():
        if key in present:
            previous = key
        else:
            additions.setdefault(previous, []).append(_Change(None, key, new=value))
    previous = None
    for entry in span.entries:
        key = entry.key
        added = additions.get(previous, [])
        # A key that goes where another comes with the same value has only been renamed.
        if key not in new and added and not entry.value.has_alias and _as_read(added[0].new) == old.get(key):
            yield added.pop(0)._replace(entry=entry, old=old.get(key))
        elif key not in new:
            yield _Change(entry, key, old.get(key), removed=True)
        else:
            yield from added
            yield _Change(entry, key, old[key], new[key])
            previous = key
    yield from additions.get(previous, ())


def _changes_to_list(span: Span, old: list[Any], new: list[Any]) -> Iterator[_Change]:
    matcher = SequenceMatcher(a=list(map(repr, old)), b=list(map(repr, _as_read(new))), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        for was, now in zip_longest(range(old_start, old_end), range(new_start, new_end)):
            if was is None:
                yield _Change(None, None, new=new[now])
            elif now is None:
                yield _Change(span.entries[was], None, old[was], removed=True)
            else:
                yield _Change(span.entries[was], None, old[was], new[now])


class _Rewriter:
    """Writes a document anew from the pieces of its old text."""

    def __init__(self, spans: Spans, expand_aliases: bool) -> None:
        self.spans = spans
        self.text = spans.text
        self.expand_aliases = expand_aliases
        self.loose_comments: list[str] = []
        """Those that have lost their place. They go above the nearest line that begins an entry."""
        self.removed_items: dict[str, list[Entry]] = {}
        self.added_items = Counter[str]()
        self.moving: dict[str, list[Entry]] = {}
        """Items that leave one place in a block and arrive at another, by what they hold."""
        self.moved: set[int] = set()

    def document(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        root = self.spans.root
        # The first writing finds the items that have only moved. The second moves their own lines.
        self.collection(root, old, new)
        self.moving = {held: items[: self.added_items[held]] for held, items in self.removed_items.items()}
        self.moved = {item.start for items in self.moving.values() for item in items}
        self.loose_comments = []
        body = self.collection(root, old, new)
        comments = "".join(f"{comment}\n" for comment in self.loose_comments)
        return self.text[: root.start] + comments + body + self.text[root.end :]

    def is_unchanged(self, span: Span, old: Any, new: Any) -> bool:
        return old == _as_read(new) and not (self.expand_aliases and span.has_alias)

    def collection(self, span: Span, old: Any, new: Any) -> str:
        changes = (_changes_to_list if span.kind == "list" else _changes_to_mapping)(span, old, new)
        return self.block(span, list(changes)) if span.block else self.in_brackets(span, list(changes))

    def block(self, span: Span, changes: list[_Change]) -> str:
        indent = self.spans.column_of(span.start)
        lines: list[str] = []
        reached = span.start
        for change in changes:
            entry = change.entry
            if entry is None:
                lines += self.added(change, indent)
                continue
            lines += self.text[reached : entry.start].split("\n")[1:-1]
            reached = entry.end
            lines += (
                self.removed(entry, change, indent) if change.removed else self.kept(entry, change, indent)
            )
        # The first line's indent lies before the span.
        return "\n".join(lines).lstrip()

    def added(self, change: _Change, indent: int) -> list[str]:
        held = repr(_as_read(change.new))
        if change.key is None:
            self.added_items[held] += 1
        if change.key is not None or not self.moving.get(held):
            return _entry_lines(change.key, change.new, indent)
        item = self.moving[held].pop()
        old_indent = " " * self.spans.column_of(item.start)
        lines = self.text[item.start : item.end].split("\n")
        return [" " * indent + line.removeprefix(old_indent) if line else "" for line in lines]

    def removed(self, entry: Entry, change: _Change, indent: int) -> list[str]:
        """What is left of an entry: its comments, unless they have moved with it."""
        if entry.start in self.moved:
            return []
        if change.key is None and not entry.value.has_alias:
            self.removed_items.setdefault(repr(change.old), []).append(entry)
        return [" " * indent + comment for comment in self.spans.comments_in(entry.start, entry.end)]

    def kept(self, entry: Entry, change: _Change, indent: int) -> list[str]:
        span = entry.value
        margin = " " * indent
        if change.key not in (None, entry.key):
            return [margin + self.renamed(entry, change)]
        if self.is_unchanged(span, change.old, change.new):
            return [margin + self.text[entry.start : entry.end]]
        before = margin + self.text[entry.start : span.start]
        after = self.text[span.end : entry.end]
        if _has_the_same_shape(span, change.new) and not _outgrows_its_braces(span, change):
            lines = [before + self.collection(span, change.old, change.new) + after]
        else:
            lines = self.replaced(entry, change, indent)
        comments = [margin + comment for comment in self.loose_comments]
        self.loose_comments = []
        return comments + lines

    def renamed(self, entry: Entry, change: _Change) -> str:
        return f"{_on_one_line(change.key)}:{self.text[entry.value_from : entry.end]}"

    def replaced(self, entry: Entry, change: _Change, indent: int) -> list[str]:
        """An entry of a block, with a wholly new value. Its key keeps its spelling."""
        first, *rest = _entry_lines(None if change.key is None else "k", change.new, indent)
        new_value = first.lstrip().removeprefix("-" if change.key is None else "k:")
        head = " " * indent + self.text[entry.start : entry.value_from]
        if "\n" in self.text[entry.start : entry.end]:
            self.loose_comments += self.spans.comments_in(entry.value_from, entry.end)
            return [head + new_value, *rest]
        spacing = self.text[entry.value_from : entry.value.start]
        if spacing.isspace() and new_value and not rest:
            new_value = spacing + new_value.lstrip()
        return [head + new_value + self.text[entry.value.end : entry.end], *rest]

    def in_brackets(self, span: Span, changes: list[_Change]) -> str:
        entries = span.entries
        if all(change.entry and not change.removed for change in changes):
            pieces = []
            reached = span.start
            for entry, change in zip(entries, changes, strict=True):
                pieces += [self.text[reached : entry.start], self.within_brackets(change)]
                reached = entry.end
            return "".join(pieces) + self.text[reached : span.end]

        # Entries come and go, so the commas are set anew, as the first of them was.
        edges = [span.start, *(edge for entry in entries for edge in (entry.start, entry.end)), span.end]
        gaps = list(zip(edges[::2], edges[1::2], strict=True))
        opening, *commas, closing = (re.sub(r"\s*#.*", "", self.text[start:end]) for start, end in gaps)
        gone = [
            (change.entry.start, change.entry.end) for change in changes if change.entry and change.removed
        ]
        for start, end in sorted(gaps + gone):
            self.loose_comments += self.spans.comments_in(start, end)
        pieces = [self.within_brackets(change) for change in changes if not change.removed]
        return opening + (commas[0] if commas else ", ").join(pieces) + closing

    def within_brackets(self, change: _Change) -> str:
        entry = change.entry
        if entry is None:
            key = "" if change.key is None else f"{_on_one_line(change.key)}: "
            return key + _on_one_line(change.new)
        span = entry.value
        if change.key not in (None, entry.key):
            return self.renamed(entry, change)
        if self.is_unchanged(span, change.old, change.new):
            return self.text[entry.start : entry.end]
        before = self.text[entry.start : span.start]
        if _has_the_same_shape(span, change.new):
            return before + self.collection(span, change.old, change.new)
        self.loose_comments += self.spans.comments_in(span.start, span.end)
        if change.key is not None and not before.endswith((" ", "\n")):
            before = before.removesuffix(":") + ": "
        return before + _on_one_line(change.new)


def _has_the_same_shape(span: Span, new: Any) -> bool:
    """Whether a list or mapping stays one, with entries before and after, so that it can be patched."""
    kind = {"list": list, "mapping": dict}.get(span.kind)
    return bool(kind and isinstance(new, kind) and new and span.entries)


def _outgrows_its_braces(span: Span, change: _Change) -> bool:
    """Whether a mapping in braces gives way to a longer one with other keys, best written as a block."""
    if span.block or span.kind != "mapping":
        return False
    return len(change.new) > len(change.old) and not change.old.keys() & change.new.keys()
