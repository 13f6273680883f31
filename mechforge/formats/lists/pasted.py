"""Reading a list of names as people type or copy it, with its headings, counts, warriors and totals."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import listed, split_lines
from mechforge.formats.lists.formation_words import group_link, names_a_type, rank_named, type_in
from mechforge.formats.lists.pasted_line import (
    Known,
    Phrase,
    bare_number,
    chassis_in,
    has_a_model,
    is_description,
    looks_like_a_unit,
    read_phrase,
    without_bullet,
)
from mechforge.formats.roster_file import MOST_UNITS
from mechforge.formats.roster_listing import (
    NOT_A_ROSTER,
    NOT_READ,
    PASSED_OVER,
    Gathering,
    Link,
    Listing,
    too_many,
)

LONGEST_LINE = 1000
GUESSED = Code(
    "list-guessed", "Part of a pasted list could be read in two ways; the one taken is named.", "warning"
)

_TITLE_RANK = 9
_LIGHTEST_MECH = 20
"""In tons. A bare number this large may well be a weight or a price."""
_SKILL_KEYS = ("gunnery", "piloting", "skill", "experience")
_EMPHASIS = re.compile(r"\*\*|__|`|\[/?(?:b|i|u|code|quote|list|size|color)(?:=[^\]]*)?\]", re.I)
_DECORATED = re.compile(r"#+ .*|\*\*.*|__.*|\[b\].*|[=-]{2,}.*|\[[^\[\]]*\]|.*:", re.I)
_TOTALS = re.compile(
    r"(?:[\w']+ ){0,2}(?:sub-?)?totals?\b.*"
    r"|(?:units|count|sum|cost|tonnage|point value|battle value|limit) ?:.*\d.*"
    r"|\d+ (?:units?|'?mechs?)\b.*",
    re.I,
)
_SETTING = re.compile(r"(faction|era|year|name|force|force name|list) ?: ?(\S.*)", re.I)
_TYPE_LINE = re.compile(r"(?:formation|formation type|formation bonus|bonus) ?: ?(\S.*)", re.I)
_BETWEEN_UNITS = re.compile(r"(?:[,;]| and | & )(?![^()\[\]]*[)\]])(?!\d{3})")


@dataclass
class _Line:
    """A line that says something. `is_listed` is true if it has a bullet, a number or an indent."""

    at: Place
    text: str
    is_listed: bool
    is_decorated: bool
    after_gap: bool
    count: int | None = None


@dataclass
class _Heading:
    link: Link
    at: Place
    rank: int | None
    units: list[tuple[dict[str, Any], Place]] = field(default_factory=list)


def read_pasted(text: str, file: str, name: str, known: Known, *, numbered: bool = True) -> Listing:
    """`name` is the force's, unless the list has a title.

    Without `numbered`, a number with no mark before a name is always a count.
    """
    gathering = Gathering(file, name)
    lines = _lines(text, file)
    if numbered and _is_numbered(lines):
        for line in lines:
            line.is_listed |= line.count is not None
            line.count = None
        message = "the numbers before the names are taken as numbering, since they run 1, 2, 3"
        gathering.diagnostics.append(
            GUESSED(message, Place(file), "write a count as `2x`, numbering as `2.`")
        )
    for line in lines if numbered else ():
        if line.count and line.count >= _LIGHTEST_MECH:
            message = f"the {line.count} before the name is taken as a count"
            remedy = f"write `{line.count}x` for a count, or `{line.count} tons` or `{line.count} PV`"
            gathering.diagnostics.append(GUESSED(message, line.at, remedy))
    reader = _Reader(gathering, known)
    for number, line in enumerate(lines):
        reader.read(line, lines[number + 1] if number + 1 < len(lines) else None)
    return reader.listing()


def _lines(text: str, file: str) -> list[_Line]:
    lines: list[_Line] = []
    after_gap = True
    for number, written in enumerate(split_lines(text), 1):
        at = Place(file, number)
        if len(lines) > 2 * MOST_UNITS:
            raise too_many(at)
        if len(written.strip()) > LONGEST_LINE:
            message = f"the line has over {LONGEST_LINE:,} characters, so this is no list of names"
            raise InputError(NOT_A_ROSTER(message, at, "put each unit on a line of its own"))
        tidy = _tidy(written)
        if not re.search(r"\w", tidy) or _is_comment(tidy.strip()):
            after_gap = True
            continue
        plain = _EMPHASIS.sub("", tidy)
        bare = without_bullet(plain)
        is_decorated = bool(_DECORATED.fullmatch(tidy.strip()))
        is_listed = bare != plain and not is_decorated
        bare = bare.replace("*", "")
        count, bare = (None, bare) if _TOTALS.fullmatch(bare) else bare_number(bare)
        bare = bare.strip("#=_-:| \t") if is_decorated else bare.strip("_| \t")
        lines.append(_Line(at, bare, is_listed, is_decorated, after_gap, count))
        after_gap = False
    return lines


def _tidy(line: str) -> str:
    """A line with plain spaces, dashes and quotes. Wide gaps, which part columns, become tabs."""
    line = unicodedata.normalize("NFKC", line)
    line = re.sub("[\u200b-\u200f\u2060\ufeff\u00ad]", "", line)
    line = re.sub("[\u2010-\u2013\u2212]", "-", line.replace("\u2014", " - "))
    line = re.sub("[\u201c\u201d]", '"', line)
    return re.sub(r"\s{2,}", "\t", line.rstrip())


def _is_comment(line: str) -> bool:
    """Markdown's fences, and remarks. After one `#`, only a formation's name is a heading."""
    if re.match(r"#(?![#\d])", line):
        return not rank_named(re.split(r"[(\[:]| - ", line)[0])
    return line.startswith(("```", "//"))


def _is_numbered(lines: list[_Line]) -> bool:
    """Whether the bare numbers before the names count up from 1, perhaps anew in each group."""
    numbers = [line.count for line in lines if line.count is not None]
    return numbers[:3] == [1, 2, 3] and all(later in (1, earlier + 1) for earlier, later in pairwise(numbers))


class _Reader:
    """Sorts a list's lines into headings and their units. The first heading stands for no heading."""

    def __init__(self, gathering: Gathering, known: Known) -> None:
        self.gathering = gathering
        self.known = known
        self.found = gathering.diagnostics
        self.headings = [_Heading(Link("", ""), Place(gathering.file, 1), None)]
        self.has_figures = False

    def read(self, line: _Line, following: _Line | None) -> None:
        phrase = read_phrase(line.text, self.known)
        if not phrase.is_design and self.read_remark(line, phrase):
            return
        label, _, rest = line.text.partition(":")
        if self.is_label_of(label, rest.strip()):
            self.add_heading(read_phrase(label, self.known), line.at)
            self.add_units(rest.strip(), line)
        elif self.is_heading(phrase, line, following):
            self.add_heading(phrase, line.at)
        else:
            self.add_units(line.text, line)

    def is_label_of(self, label: str, rest: str) -> bool:
        """Whether the words before a colon name the group of the units after it, and not a pilot."""
        if not rest or not self.names_a_unit(rest) or self.names_a_unit(label):
            return False
        return self.names_a_group(label) or len(self.pieces(rest)) > 1

    def names_a_unit(self, words: str) -> bool:
        phrase = read_phrase(bare_number(words.strip())[1], self.known)
        is_a_group = not phrase.is_design and (names_a_type(phrase.name) or rank_named(phrase.name))
        return looks_like_a_unit(phrase, self.known) and (has_a_model(phrase.name) or not is_a_group)

    def names_a_group(self, words: str) -> bool:
        phrase = read_phrase(words, self.known)
        return not phrase.is_design and rank_named(phrase.name) is not None

    def read_remark(self, line: _Line, phrase: Phrase) -> bool:
        """Read a line that is neither a unit nor a heading. False if it is one of those."""
        group = self.headings[-1]
        if setting := _SETTING.fullmatch(line.text):
            self.set(setting[1].lower(), setting[2].strip(), line.at)
        elif formation := _TYPE_LINE.fullmatch(line.text):
            group.link = group_link(group.link.key, group.link.name, formation[1])
        elif _TOTALS.fullmatch(line.text) or not (re.search(r"[^\W\d]", phrase.name) or phrase.keys):
            self.has_figures = True
        elif not phrase.name and group.units:
            # The line above named the unit, and this one gives its warrior.
            group.units[-1][0].update(phrase.keys)
        elif not phrase.name or "://" in line.text or self.is_an_aside(line, phrase):
            message = f"`{line.text}` names no unit in the library, and is not read"
            self.found.append(NOT_READ(message, line.at))
        else:
            return False
        return True

    def is_an_aside(self, line: _Line, phrase: Phrase) -> bool:
        """Whether a line only gives some other fact, as `Player: Ann` does."""
        label, colon, rest = line.text.partition(":")
        if not colon or line.is_listed or line.is_decorated or phrase.keys or not phrase.words:
            return False
        is_of_the_force = self.names_a_unit(label) or self.names_a_unit(rest) or self.names_a_group(label)
        return not is_of_the_force and not any(map(names_a_type, phrase.words))

    def set(self, key: str, value: str, at: Place) -> None:
        if key == "era":
            self.gathering.setting = self.gathering.setting._replace(era=value, place=at)
        else:
            self.gathering.heading[key if key in ("faction", "year") else "name"] = value

    def is_heading(self, phrase: Phrase, line: _Line, following: _Line | None) -> bool:
        if phrase.is_design or "count" in phrase.keys:
            return False
        # The size in Night Star or Nova Cat is part of a chassis's name.
        names_a_size = rank_named(phrase.name) and not rank_named(chassis_in(phrase.name, self.known))
        if names_a_size and not has_a_model(phrase.name.split()[-1]):
            return True
        is_like_a_unit = looks_like_a_unit(phrase, self.known) or line.count is not None
        if line.is_decorated and not has_a_model(phrase.name):
            return True
        if following is None or is_like_a_unit or line.is_listed or phrase.keys.keys() & {"gunnery", "skill"}:
            return False
        is_first = len(self.headings) == 1 and not self.headings[0].units
        stands_apart = following.after_gap or following.is_decorated or self.names_a_group(following.text)
        stands_apart |= bool(_SETTING.fullmatch(following.text) or _TOTALS.fullmatch(following.text))
        if following.is_listed or (is_first and stands_apart) or any(map(names_a_type, phrase.words)):
            return True
        if line.after_gap and not following.after_gap:
            message = f"`{phrase.name}` is no design in the library, and is taken as a heading"
            remedy = "end a heading with a colon, or correct the name if it is a unit's"
            self.found.append(GUESSED(message, line.at, remedy))
            return True
        return False

    def add_heading(self, phrase: Phrase, at: Place) -> None:
        formation = next(filter(names_a_type, phrase.words), "").strip("()")
        name = " ".join([phrase.name, *(words for words in phrase.words if words.strip("()") != formation)])
        if formation:
            link = group_link(f"line {at.line}", name, formation)
        else:
            # A lance that is only called after a type has it if it meets its requirements.
            link = Link(f"line {at.line}", name, other_type=name if type_in(name) else "")
        skills = {key: phrase.keys[key] for key in _SKILL_KEYS if key in phrase.keys}
        link = link._replace(stated=(link.stated or {}) | skills)
        self.headings.append(_Heading(link, at, rank_named(phrase.name) or rank_named(formation)))
        self.has_figures |= phrase.has_points or bool(phrase.numbers)

    def pieces(self, text: str) -> list[str]:
        """The text of each unit, where a line has several with commas between them."""
        pieces: list[str] = []
        has_unit = False
        for piece in filter(str.strip, _BETWEEN_UNITS.split(text)):
            is_unit = self.names_a_unit(piece)
            if not pieces or (is_unit and has_unit and not self.known.is_design(f"{pieces[-1]} {piece}")):
                pieces.append(piece.strip())
            else:
                pieces[-1] += f",{piece}"
            has_unit |= is_unit
        return pieces if len(pieces) > 1 else [text]

    def add_units(self, text: str, line: _Line) -> None:
        count = line.count
        for piece in self.pieces(text):
            own_count, piece = bare_number(piece)
            entry = self.entry(read_phrase(piece, self.known), line.at)
            entry.setdefault("count", count if own_count is None else own_count)
            self.headings[-1].units.append((entry, line.at))
            count = None

    def entry(self, phrase: Phrase, at: Place) -> dict[str, Any]:
        """A unit's roster entry, with whatever its unlabelled numbers and words are likeliest to be."""
        entry = {"design": phrase.name} | phrase.keys
        digits = [number for number in phrase.numbers if re.fullmatch("[0-8]", number)]
        if len(digits) in (1, 2) and not entry.keys() & {*_SKILL_KEYS}:
            entry |= dict(zip(("gunnery", "piloting"), digits, strict=False))
            message = f"`{' '.join(digits)}` after {phrase.name} is taken as its warrior's skill"
            self.found.append(
                GUESSED(message, at, "write `Skill 3` or `3/4` for skills, and `x3` for a count")
            )
        else:
            digits = []
        words = [each for each in phrase.words if not is_description(each)]
        self.has_figures |= phrase.has_points or phrase.numbers != digits or words != phrase.words
        if words and not phrase.is_design and words[0].startswith("("):
            entry["design"] += f" {words.pop(0)}"
        if words and "pilot" not in entry:
            pilot = words.pop(0)
            entry["pilot"] = pilot.strip("()")
            if pilot.startswith("("):
                message = f"`{pilot}` is taken as a warrior's name: the library has no {phrase.name} {pilot}"
                self.found.append(GUESSED(message, at, f"write `pilot: {entry['pilot']}` if it is one"))
        if words:
            self.found.append(NOT_READ(f"not read: {listed(f'`{each}`' for each in words)}", at))
        return entry

    def listing(self) -> Listing:
        """Put each heading within the nearest one above it that is of a larger formation."""
        loose, *headings = self.headings
        for entry, at in loose.units:
            self.gathering.add((), entry, at)
        if loose.link.stated:
            self.gathering.heading |= loose.link.stated
        open_headings: list[tuple[int, Link]] = []
        ranks = _ranks(headings)
        for number, (heading, rank) in enumerate(zip(headings, ranks, strict=True)):
            open_headings = [each for each in open_headings if each[0] > rank] + [(rank, heading.link)]
            for entry, at in heading.units:
                self.gathering.add([link for _, link in open_headings], entry, at)
            holds_others = number + 1 < len(ranks) and ranks[number + 1] < rank
            if not heading.units and not holds_others:
                message = f"`{heading.link.name}` is taken as a heading, and no unit stands under it"
                self.found.append(NOT_READ(message, heading.at, "if it is a unit, correct its name"))
        if self.has_figures:
            message = "the list's own points, totals and descriptions are not read: they are worked out anew"
            self.found.append(PASSED_OVER(message, Place(self.gathering.file)))
        return self.gathering.listing()


def _ranks(headings: list[_Heading]) -> list[int]:
    """How large each heading's formation is. One with no units of its own holds the headings below it."""
    ranks = [heading.rank or (1 if heading.units else 2) for heading in headings]
    if len(headings) > 1 and not headings[0].units:
        has_its_like = headings[0].rank and headings[0].rank > ranks[1] and headings[0].rank in ranks[1:]
        others_like_it = headings[0].rank is None and any(
            each.rank is None and not each.units for each in headings[1:-1]
        )
        if not has_its_like and not (others_like_it and headings[1].units):
            ranks[0] = _TITLE_RANK
    return ranks
