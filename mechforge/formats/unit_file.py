"""The statistics of a unit that is no 'Mech, as blocks of lines, and the ways to read values from them.

A .blk file and our YAML form of it both give a `UnitFile`, so a kind needs only one reader.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.rulesets.equipment import Level, Tech
from mechforge.units.design import (
    BAD_NUMBER,
    LARGEST_NUMBER,
    MISSING_VALUE,
    PROSE_KEYS,
    UNKNOWN_COMPONENT,
)
from mechforge.units.mech import Identity

T = TypeVar("T")

MOST_ITEMS = 500
"""In one block."""
LEVEL_WORDS = ("introductory", "standard", "advanced", "experimental", "unofficial")

_NUMBER = re.compile(r"\+?([0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_LEVEL_NUMBER = re.compile(r"level ?([1-5])")
_MARK = re.compile(
    r":(?P<word>OMNI|Body|LA|RA|TU|APM|SSWM|DWP)\b"
    r"|:SIZE:(?P<size>[0-9]{1,6}(?:\.[0-9]{1,20})?)"
    r"|:Shots(?P<shots>[0-9]{1,6})#"
    r"|\((?P<bracket>R|ST|PT|FL|FR|RL|RR)\)"
    r"|\((?P<rounds>[0-9]{1,6})\)$",
    re.IGNORECASE,
)


class Line(NamedTuple):
    """One value, with the number of its line in the file."""

    text: str
    number: int


class Block(NamedTuple):
    """`tag` is as the file spells it, and `line` is where it opens."""

    tag: str
    line: int
    lines: list[Line]


class ItemLine(NamedTuple):
    """One line of an equipment block, taken apart.

    `marks` holds the words after its name, in capitals: `R` for `(R)`, `ST` for `(ST)`, `OMNI` for `:OMNI`,
    `BODY` for `:Body`. `shots` is from `:Shots4#` or a final `(10)`, and `size` from `:SIZE:2.5`.
    """

    name: str
    place: Place
    marks: frozenset[str] = frozenset()
    shots: int | None = None
    size: Decimal | None = None


def item_line(text: str, place: Place) -> ItemLine:
    marks = set()
    shots = None
    size = None
    for mark in _MARK.finditer(text):
        if mark["size"]:
            size = Decimal(mark["size"])
        elif mark["shots"] or mark["rounds"]:
            shots = int(mark["shots"] or mark["rounds"])
        else:
            marks.add((mark["word"] or mark["bracket"]).upper())
    return ItemLine(_MARK.sub("", text).strip(), place, frozenset(marks), shots, size)


@dataclass
class UnitFile:
    """A file's blocks, by their tags in lower case. Every method takes a tag in any case.

    A value that is missing or makes no sense raises InputError, with its line. `notes` are the findings that
    do not stop the reading. `keys` is filled only for a YAML file, and gives its key for each tag.
    `comments` are the lines before the first block of a .blk file, such as its licence notice.
    """

    file: str
    blocks: dict[str, Block]
    last_line: int = 1
    notes: list[Diagnostic] = field(default_factory=list)
    keys: Mapping[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    def has(self, tag: str) -> bool:
        """Whether the block is there, even if it is empty."""
        return tag.lower() in self.blocks

    def lines(self, tag: str) -> list[Line]:
        block = self.blocks.get(tag.lower())
        return block.lines if block else []

    def text(self, tag: str, default: str = "") -> str:
        """The block's first line."""
        lines = self.lines(tag)
        return lines[0].text if lines else default

    def place(self, *tags: str) -> Place:
        """The place of the first of these blocks that the file has, or else of the unit's name."""
        for tag in (*tags, "name"):
            if block := self.blocks.get(tag.lower()):
                return Place(self.file, block.lines[0].number if block.lines else block.line)
        return Place(self.file, 1)

    def place_of(self, line: Line) -> Place:
        return Place(self.file, line.number)

    def called(self, tag: str) -> str:
        """What a message calls a block: `<cruiseMP>` in a .blk file, and `walk` in YAML."""
        return f"`{self.keys.get(tag.lower(), tag)}`" if self.keys else f"<{tag}>"

    def require(self, *tags: str) -> None:
        """Raises InputError unless each of these blocks is there and holds something."""
        missing = [tag for tag in tags if not self.lines(tag)]
        if not missing:
            return
        message = f"the file gives no {listed(map(self.called, missing), 'or')}"
        if self.keys or self.has(missing[0]):
            raise InputError(MISSING_VALUE(message, self.place(missing[0]), "add it"))
        remedy = "if the file was cut short, copy it again; otherwise add what is missing"
        raise InputError(MISSING_VALUE(message, Place(self.file, self.last_line), remedy))

    def number(self, tag: str, default: int | None = None) -> Decimal:
        """A block's number, which is never negative. Without a `default`, the block must have one."""
        if default is not None and not self.lines(tag):
            return Decimal(default)
        self.require(tag)
        return self._number(tag, self.lines(tag)[0], whole=False)

    def whole(self, tag: str, default: int | None = None) -> int:
        """A block's whole number, written `60` or `60.0`. Without a `default`, the block must have one."""
        if default is not None and not self.lines(tag):
            return default
        self.require(tag)
        return int(self._number(tag, self.lines(tag)[0], whole=True))

    def wholes(self, tag: str) -> list[int]:
        """The whole number on each line of a block, which must have at least one."""
        self.require(tag)
        return [int(self._number(tag, line, whole=True)) for line in self.lines(tag)]

    def _number(self, tag: str, line: Line, whole: bool) -> Decimal:
        found = _NUMBER.fullmatch(line.text)
        value = Decimal(found[1].replace(",", ".")) if found else None
        if value is None or value > LARGEST_NUMBER or (whole and value % 1):
            remedy = f"write a {'whole ' if whole else ''}number from 0 to {LARGEST_NUMBER:,}"
            message = f"{self.called(tag)} has `{line.text[:60]}` where a number belongs"
            raise InputError(BAD_NUMBER(message, self.place_of(line), remedy))
        return value

    def yes(self, tag: str) -> bool:
        """Whether a block says `1` or `true`."""
        return self.text(tag).lower() in ("1", "true")

    def choice(self, tag: str, choices: Mapping[str, T], default: T | None = None) -> T:
        """What a block's word or code stands for. Case and spacing do not matter."""
        if default is not None and not self.lines(tag):
            return default
        self.require(tag)
        text = self.text(tag)
        for word, meaning in choices.items():
            # A minus sign tells two codes apart, and `match_key` drops it.
            if match_key(word) == match_key(text) and word.startswith("-") == text.startswith("-"):
                return meaning
        remedy = did_you_mean(text, choices, f"write {listed(choices, 'or')}")
        message = f"{self.called(tag)} cannot be `{text[:60]}`"
        raise InputError(UNKNOWN_COMPONENT(message, self.place(tag), remedy))

    def items(self, tag: str) -> list[ItemLine]:
        """The lines of an equipment block."""
        lines = self.lines(tag)
        if len(lines) > MOST_ITEMS:
            message = f"{self.called(tag)} lists {len(lines):,} items, and the most is {MOST_ITEMS}"
            raise InputError(BAD_NUMBER(message, self.place_of(lines[MOST_ITEMS]), "remove some"))
        return [item_line(line.text, self.place_of(line)) for line in lines]

    def equipment_tags(self) -> list[str]:
        """The tag of each equipment block that lists anything, as the file spells it."""
        return [block.tag for tag, block in self.blocks.items() if tag.endswith("equipment") and block.lines]

    @property
    def tech(self) -> Tech:
        """The chassis's tech base, from a `type` such as `Mixed (Clan Chassis) Advanced`."""
        return Tech.CLAN if "clan" in self.text("type").lower() else Tech.INNER_SPHERE

    @property
    def mixed(self) -> bool:
        return "mixed" in self.text("type").lower()

    @property
    def stated_level(self) -> int:
        """The rules level that the file claims, from 1 to 5. It is standard unless it says otherwise."""
        text = self.text("type").lower()
        if found := _LEVEL_NUMBER.search(text):
            return int(found[1])
        return next((number for number, word in enumerate(LEVEL_WORDS, 1) if word in text), Level.STANDARD)

    def identity(self) -> Identity:
        """The unit's names, history and notes."""
        self.require("Name")
        role = self.text("role")
        return Identity(
            chassis=" ".join(self.text("Name").split()),
            model=" ".join(self.text("Model").split()),
            year=self._advice("year"),
            source=self.text("source"),
            role="" if role.lower() in ("none", "undetermined") else role,
            mul_id=self._advice("mul id:"),
            stated_level=int(self.stated_level),
            quirks=self._texts("quirks"),
            weapon_quirks=self._texts("weaponQuirks"),
            prose=tuple((key, text) for key in PROSE_KEYS for text in self._texts(key)),
        )

    def _texts(self, tag: str) -> tuple[str, ...]:
        return tuple(line.text for line in self.lines(tag))

    def _advice(self, tag: str) -> int | None:
        """A number on which no figure depends. MegaMek writes 0 or -1 where it has none."""
        text = self.text(tag)
        if text in ("", "0", "-1"):
            return None
        if text.isascii() and text.isdecimal() and len(text) <= 9:
            return int(text)
        message = f"{self.called(tag)} has `{text[:60]}` where a number belongs"
        raise InputError(BAD_NUMBER(message, self.place(tag), "write a whole number, or leave it out"))

    def common(self) -> dict[str, Any]:
        """The fields of `UnitDesign` that every kind reads alike, which are all but `mounts`."""
        return {
            "identity": self.identity(),
            "tech": self.tech,
            "mixed": self.mixed,
            "omni": self.yes("omni"),
            "level": Level(min(self.stated_level, Level.EXPERIMENTAL)),
            "motion": self.text("motion_type"),
            "blocks": {block.tag: self._texts(tag) for tag, block in self.blocks.items()},
        }
