"""Our YAML form of a unit's statistics, for every kind that has no design form of its own.

It says what a .blk file says, in our words. A kind lists a `Key` for each of its blocks, and this module
turns the one form into the other, so the kind's reader sees the same `UnitFile` from both.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.unit_file import LEVEL_WORDS, MOST_ITEMS, Block, Line, UnitFile
from mechforge.rulesets.equipment import Tech
from mechforge.units.design import PROSE_KEYS

if TYPE_CHECKING:
    from mechforge.formats.yaml_file import KeyPath, YamlFile

FORMAT = 1

BAD_STATISTIC = Code(
    "bad-statistic", "The YAML statistics of a unit that is no 'Mech have an unknown key or a bad value."
)

Respell = Callable[[str], str]
"""Gives an item's line as the other format spells it."""

_REPEATED = re.compile(r"(.*\S)\s+[x\u00d7]\s?([0-9]{1,4})")
_YES = ("true", "yes", "1")
_NO = ("false", "no", "0")


class Key(NamedTuple):
    """Our word for one block of a .blk file. A `name` such as `equipment.torso` is a key within a key.

    `form` says what the block holds: one `value`, a `list` of them, one `item`, a list of `items`, a `flag`
    that is 1 for yes, or nothing but its `presence`. `words` gives our word for each of the block's codes; a
    `sum` of codes that are powers of two is a list of their words. `parts` names the lines of a list in
    order, which makes it a mapping; the last ones may be left out.
    """

    name: str
    tag: str
    form: Literal["value", "list", "item", "items", "flag", "presence", "sum"] = "value"
    words: Mapping[str, str] = MappingProxyType({})
    parts: tuple[str, ...] = ()


_NAMES = (Key("chassis", "Name"), Key("model", "Model"))
_HISTORY = (Key("year", "year"), Key("role", "role"), Key("source", "source"), Key("mul_id", "mul id:"))
_NOTES = (
    Key("quirks", "quirks", "list"),
    Key("weapon_quirks", "weaponQuirks", "list"),
    *(Key(f"prose.{name}", name, "list") for name in PROSE_KEYS),
    Key("other.manufacturer", "manufacturer", "list"),
    Key("other.primary_factory", "primaryFactory", "list"),
    Key("other.system_manufacturers", "systemManufacturers", "list"),
    Key("other.system_models", "systemModels", "list"),
)
# These keys have no block to themselves.
_HEADING = ("format", "kind", "tech", "mixed", "level")
_OF_THE_FORMAT = ("blockversion", "version", "unittype", "type")


def read_unit_yaml(
    file: "YamlFile", keys: Sequence[Key], unit_type: str, respell: Callable[[str, Tech], str]
) -> UnitFile:
    """The blocks that a YAML file stands for. `unit_type` is its `UnitType`, unless a key gives that."""
    known = {key.name: key for key in (*_NAMES, *_HISTORY, *keys, *_NOTES)}
    reader = _Reader(file)
    reader.check_format()
    tech_line, tech = reader.tech()
    blocks = {
        "unittype": Block("UnitType", 1, [Line(unit_type, 1)]),
        "type": Block("type", tech_line.number, [tech_line]),
    }
    for path, value in reader.statistics(known):
        key = known[".".join(map(str, path))]
        lines = reader.lines(key, path, value)
        if lines is None:
            continue
        if key.form in ("item", "items"):
            lines = [Line(respell(text, tech), number) for text, number in lines]
        blocks[key.tag.lower()] = Block(key.tag, reader.line_number(path), lines)
    return UnitFile(file.file, blocks, keys={key.tag.lower(): key.name for key in known.values()})


def _with_plain_keys(data: dict[str, Any]) -> dict[str, Any]:
    from mechforge.formats.yaml_file import plain_key

    return {plain_key(key): value for key, value in data.items()}


class _Reader:
    """Takes the values out of one YAML file, and refuses those of the wrong shape."""

    def __init__(self, file: "YamlFile") -> None:
        self.file = file
        self.data = _with_plain_keys(file.data)

    def refusal(self, message: str, path: "KeyPath", remedy: str, key: bool = False) -> InputError:
        return InputError(BAD_STATISTIC(message, self.file.place(*path, key=key), remedy))

    def line_number(self, path: "KeyPath") -> int:
        return self.file.place(*path).line or 1

    def text(self, path: "KeyPath", value: Any) -> str:
        if not isinstance(value, str):
            name = next(part for part in reversed(path) if isinstance(part, str))
            raise self.refusal(f"`{name}` needs a plain value here", path, "write one word, name or number")
        return value.strip()

    def word(self, path: "KeyPath", value: Any, words: Iterable[str]) -> str:
        """The one of `words` that a value is."""
        text = self.text(path, value)
        for word in words:
            if match_key(word) == match_key(text):
                return word
        remedy = did_you_mean(text, words, f"write {listed(dict.fromkeys(words), 'or')}")
        raise self.refusal(f"`{path[-1]}` cannot be `{text[:60]}`", path, remedy)

    def heading(self, name: str, words: Sequence[str], default: str) -> str:
        return self.word((name,), self.data.get(name) or default, words)

    def check_format(self) -> None:
        stated = self.text(("format",), self.data.get("format") or str(FORMAT))
        if stated != str(FORMAT):
            message = f"this file has format {stated[:20]}; this version reads format {FORMAT}"
            raise self.refusal(message, ("format",), "upgrade MechForge")

    def tech(self) -> tuple[Line, Tech]:
        """The line of the block `type`, such as `Clan Level 2`, and the tech base that it names."""
        clan = self.heading("tech", ("inner sphere", "is", "clan"), "is") == "clan"
        tech = Tech.CLAN if clan else Tech.INNER_SPHERE
        level = self.heading("level", LEVEL_WORDS, "standard")
        text = f"{tech.prefix} Level {LEVEL_WORDS.index(level) + 1}"
        if self.heading("mixed", _YES + _NO, "no") in _YES:
            text = f"Mixed ({tech.prefix} Chassis) {'' if level == 'standard' else level.title()}".strip()
        return Line(text, self.line_number(("tech",))), tech

    def statistics(self, known: Mapping[str, Key]) -> list[tuple["KeyPath", Any]]:
        """The path and value of each key that stands for a block. Raises InputError for any other key."""
        found: list[tuple[KeyPath, Any]] = []
        groups = {name.partition(".")[0] for name in known if "." in name}
        for name, value in self.data.items():
            if name in groups:
                inner = [each.partition(".")[2] for each in known if each.startswith(f"{name}.")]
                found += [((name, part), each) for part, each in self.mapping((name,), value, inner).items()]
            elif name in known and "." not in name:
                found.append(((name,), value))
            elif name not in _HEADING:
                raise self.unknown((name,), [*_HEADING, *(each.partition(".")[0] for each in known)])
        return found

    def unknown(self, path: "KeyPath", names: Sequence[str]) -> InputError:
        name = str(path[-1])
        remedy = did_you_mean(name, names, f"the keys here are {listed(dict.fromkeys(names))}")
        return self.refusal(f"there is no key `{name[:60]}` here", path, remedy, key=True)

    def mapping(self, path: "KeyPath", value: Any, names: Sequence[str]) -> dict[str, Any]:
        if not isinstance(value, dict | None):
            raise self.refusal(f"`{path[-1]}` needs keys under it", path, f"use {listed(names, 'or')}")
        given = _with_plain_keys(value or {})
        for name in given:
            if name not in names:
                raise self.unknown((*path, name), names)
        return given

    def lines(self, key: Key, path: "KeyPath", value: Any) -> list[Line] | None:
        """The lines of a key's block, or None if it is to have no block."""
        number = self.line_number(path)
        if value is None:
            return None
        if key.form in ("flag", "presence"):
            return [Line("1", number)] if self.word(path, value, _YES + _NO) in _YES else None
        if key.parts:
            return self.parts(key, path, self.mapping(path, value, key.parts))
        if key.words:
            codes = {word: code for code, word in reversed(list(key.words.items()))}
            if key.form == "sum" and isinstance(value, list):
                chosen = {self.word(path, each, codes) for each in value}
                return [Line(str(sum(int(codes[word]) for word in chosen)), number)]
            return [Line(codes[self.word(path, value, codes)], number)]
        if key.form in ("value", "item") or not isinstance(value, list):
            lines = [Line(self.text(path, value), number)]
        else:
            paths = [(*path, index) for index in range(len(value))]
            lines = [
                Line(self.text(at, each), self.line_number(at)) for at, each in zip(paths, value, strict=True)
            ]
        lines = [line for line in lines if line.text]
        return _spread(lines) if key.form == "items" else lines

    def parts(self, key: Key, path: "KeyPath", given: dict[str, Any]) -> list[Line]:
        """A line for each part up to the last that is given. One that is left out before that is 0."""
        count = max((key.parts.index(part) + 1 for part in given), default=0)
        return [
            Line(self.text((*path, part), given.get(part, "0")), self.line_number((*path, part)))
            for part in key.parts[:count]
        ]


def _spread(lines: list[Line]) -> list[Line]:
    """The lines with `Jump Jet x3` written out three times. A list that is far too long is cut short."""
    spread: list[Line] = []
    for line in lines:
        repeated = _REPEATED.fullmatch(line.text[:300])
        spread += [Line(repeated[1], line.number)] * int(repeated[2]) if repeated else [line]
        if len(spread) > MOST_ITEMS:
            break
    return spread


def write_unit_yaml(unit: UnitFile, kind: str, keys: Sequence[Key], respell: Respell) -> str:
    """The YAML form of a unit's blocks."""
    from mechforge.formats.yaml_writer import write_yaml

    heading: dict[str, Any] = {"format": FORMAT, "kind": kind}
    heading |= _data(unit, _NAMES, respell)
    heading["tech"] = unit.tech.value.lower()
    if unit.mixed:
        heading["mixed"] = True
    heading["level"] = LEVEL_WORDS[unit.stated_level - 1]
    heading |= _data(unit, _HISTORY, respell)
    return write_yaml(heading, _data(unit, keys, respell), _data(unit, _NOTES, respell))


def tags_left_out(unit: UnitFile, keys: Sequence[Key]) -> list[str]:
    """The tags of the blocks that hold something and have no key."""
    kept = {*_OF_THE_FORMAT, *(key.tag.lower() for key in (*_NAMES, *_HISTORY, *keys, *_NOTES))}
    return [block.tag for tag, block in unit.blocks.items() if tag not in kept and block.lines]


def _data(unit: UnitFile, keys: Sequence[Key], respell: Respell) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key in keys:
        value = _value(unit, key, respell)
        if value is None:
            continue
        group, _, name = key.name.rpartition(".")
        within = data.setdefault(group, {}) if group else data
        within[name] = value
    return data


def _value(unit: UnitFile, key: Key, respell: Respell) -> Any:
    """A block as its key's value, or None if the key is to be left out."""
    from mechforge.formats.yaml_writer import inline

    if key.form == "presence":
        return unit.has(key.tag) or None
    if key.form == "flag":
        return unit.yes(key.tag) or None
    texts = [line.text for line in unit.lines(key.tag)]
    if not texts:
        return None
    if key.parts:
        return inline({part: _plain(text) for part, text in zip(key.parts, texts, strict=False)})
    if key.form == "sum":
        return [word for code, word in key.words.items() if unit.whole(key.tag) & int(code)] or None
    if key.words:
        return unit.choice(key.tag, key.words)
    if key.form == "item":
        return respell(texts[0])
    if key.form == "items":
        runs = [(text, len(list(run))) for text, run in groupby(map(respell, texts))]
        return [f"{text} x{count}" if count > 1 else text for text, count in runs]
    if key.form == "list":
        return [_plain(text) for text in texts]
    return texts[0] if key in _NAMES else _plain(texts[0])


def _plain(text: str) -> str | int:
    """A whole number as a number, so that it is written without quotes."""
    digits = text.removesuffix(".0")
    return int(digits) if re.fullmatch(r"-?(0|[1-9][0-9]{0,8})", digits) else text
