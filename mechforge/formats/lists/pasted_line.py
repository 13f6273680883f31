"""One line of a pasted list, taken apart: its bullet, count, name, warrior and points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from mechforge.core.text import match_key
from mechforge.units.card import ROLES

MOST_FIELDS = 12
"""A design's name is looked for among this many of a line's first parts."""

_BULLET = re.compile(
    r"^(?:[-+*>\u2013\u2014\u00b7\u2022\u2023\u2043\u25a0-\u25ff\u2610-\u2612\u2713\u2714\uf0b7] ?"
    r"|\[[ x*]\] ?|o |\(?\d{1,3}[.):](?!\d) ?|#\d{1,3}[.):]? |\d{1,3} - |\(?[a-z][.)] |[\t ])+"
)
_APART = r"(?<![^\s(\[,;|:])"
_ENDS = r"(?![^\s)\],;|:.])"
_FIGURE = r"\d+(?:[,.]\d+)*"
_POINTS = r"(?:pv|bv2?|pts?|points?|tons?|tonnes)"
_MARKS = {
    "pair": r"(?:(?:skills?|g/p|pilot|crew) ?[:=]? ?)?g?(?P<gunnery>\d) ?[/\\] ?p?(?P<piloting>\d)",
    "dashed pair": r"(?P<gunnery>\d)-(?P<piloting>\d)",
    "short pair": r"g:? ?(?P<gunnery>\d),? ?p:? ?(?P<piloting>\d)",
    "gunnery": r"gun(?:nery)?(?: skill)? ?[:=]? ?(?P<gunnery>\d+)",
    "piloting": r"(?:piloting|driving)(?: skill)? ?[:=]? ?(?P<piloting>\d+)",
    "skill": r"(?:pilot )?(?:skill|skl?) ?[:=]? ?(?P<skill>\d+)",
    "count": r"(?:(?-i:[x\u00d7] ?|X)|qty:? ?)(?P<count>\d+)",
    "count before": r"(?P<count>\d+)(?-i:[x\u00d7])",
    "points before": rf"{_POINTS} ?[:=]? ?{_FIGURE}(?:/{_FIGURE})?(?! ?{_POINTS}\b(?! ?[:=]? ?\d))",
    "points after": rf"{_FIGURE}(?: ?/ ?{_FIGURE})? ?(?:{_POINTS}|(?-i:t))",
}
"""What a line may say in so many words. Each named group is a key of a roster's unit."""
_MARK_PATTERNS = [re.compile(f"{_APART}{pattern}{_ENDS}", re.I) for pattern in _MARKS.values()]
_LEADING_COUNT = re.compile(r"(\d{1,4}) ?[x\u00d7](?: |(?=[A-Za-z]{2}))|(\d{1,4}) ?X ")
_BARE_NUMBER = re.compile(rf"(\d{{1,4}})[ \t](?=\D)(?!{_POINTS}\b)", re.I)
_NAMED_PILOT = re.compile(
    rf"{_APART}(?:piloted by |(?:pilot|mechwarrior|warrior) ?: ?)([^\t|,;()\[\]]+)", re.I
)
_FIELD = re.compile(
    r"""\([^()]*\)|\[[^\[\]]*\]|"[^"]*"|(?:(?! [-=@/] |\.\.|,(?!\d{3}))[^\t|;:()\[\]"])+| [-=@/] |\.{2,}"""
)
_TRAILING_NUMBER = re.compile(rf"(.*\S) ({_FIGURE})")
_MODEL = re.compile(r"[A-Za-z]\d?-\w*\d|\b[A-Z]{2,}\d?-[A-Z]|[A-Za-z]\d|\bPrime\b")
_EXPERIENCE = ("green", "regular", "veteran", "elite")
_DESCRIPTIONS = {
    *map(match_key, ROLES),
    *("light", "medium", "heavy", "assault", "innersphere", "is", "clan", "mixed", "omni", "omnimech"),
    *("mech", "battlemech", "bm", "cv", "ba", "ci", "vehicle", "infantry", "battlearmor"),
}
"""Words that lists put beside a design, and that its own file tells us."""


class Known(Protocol):
    """What the library knows, by which a name is told from the words around it."""

    def is_design(self, name: str) -> bool: ...

    def is_chassis(self, name: str) -> bool: ...


@dataclass
class Phrase:
    """What some text says of one unit or group.

    `keys` are those of a roster's unit. `is_design` says whether the library has the `name`. `words` and
    `numbers` are the parts that bear no label, and `has_points` is true if it gave points or tons.
    """

    name: str = ""
    is_design: bool = False
    keys: dict[str, Any] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    has_points: bool = False


def without_bullet(text: str) -> str:
    """The text without any bullets, numbering or indentation."""
    return _BULLET.sub("", text)


def bare_number(text: str) -> tuple[int | None, str]:
    """The number with no mark that opens a line, as in `2 Locust`, and the rest of the line."""
    found = None if _LEADING_COUNT.match(text) else _BARE_NUMBER.match(text)
    return (int(found[1]), text[found.end() :]) if found else (None, text)


def has_a_model(name: str) -> bool:
    """Whether a name has a word such as `AS7-D` or `Prime` in it."""
    return bool(_MODEL.search(name))


def looks_like_a_unit(phrase: Phrase, known: Known) -> bool:
    """Whether a name is a design's, or has a model or a chassis in it as a design's would."""
    return phrase.is_design or has_a_model(phrase.name) or bool(chassis_in(phrase.name, known))


def chassis_in(name: str, known: Known) -> str:
    """The longest of the library's chassis with which a name begins, or nothing."""
    words = name.split()
    starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(filter(known.is_chassis, starts), "")


def read_phrase(text: str, known: Known) -> Phrase:
    """The text's name is the longest that the library knows, or else its first part."""
    phrase = Phrase()
    if known.is_design(text):
        return Phrase(text, is_design=True)
    if count := _LEADING_COUNT.match(text):
        phrase.keys["count"] = count[1] or count[2]
        text = text[count.end() :]
    if not known.is_design(text):
        text = _without_marks(text, phrase)

    fields = [found for found in _FIELD.finditer(text) if re.search(r"\w", found[0])]
    name_fields = _find_design(text, fields[:MOST_FIELDS], known, phrase)
    if not phrase.is_design and fields:
        name_fields = _unknown_name(text, fields, phrase)
    for part in fields:
        if part not in name_fields:
            _sort_part(part[0].strip(), phrase)
    return phrase


def _without_marks(text: str, phrase: Phrase) -> str:
    """Move the skills, count, points and pilot that are plainly marked from the text to the phrase."""

    def take(mark: re.Match[str]) -> str:
        phrase.keys |= mark.groupdict()
        phrase.has_points |= not mark.groupdict()
        return "|"

    def take_pilot(mark: re.Match[str]) -> str:
        phrase.keys["pilot"] = mark[1].strip(" -")
        return "|"

    for pattern in _MARK_PATTERNS:
        text = pattern.sub(take, text)
    return _NAMED_PILOT.sub(take_pilot, text)


def _find_design(text: str, fields: list[re.Match[str]], known: Known, phrase: Phrase) -> list[re.Match[str]]:
    """Name the phrase by the first and longest run of its parts that is a design. Returns those parts."""
    for first in range(len(fields)):
        for last in reversed(range(first, len(fields))):
            run = fields[first : last + 1]
            written = text[run[0].start() : run[-1].end()]
            if first and written[0] in "([" and not has_a_model(written):
                continue
            # A bracket that held only skills or points is no part of a name.
            if len(run) > 1 and re.search(r"[(\[][^)\]]*\|", written):
                continue
            for name, numbers in _readings(" ".join(re.sub(r"[|;]|,(?!\d{3})", " ", written).split())):
                if known.is_design(name):
                    phrase.name = name.strip('"')
                    phrase.is_design = True
                    phrase.numbers += numbers
                    return run
    return []


def _readings(words: str) -> Iterator[tuple[str, list[str]]]:
    """Each name that the words could be, with the numbers that would then follow it."""
    numbers: list[str] = []
    words = words.strip(" -.")
    while True:
        yield words, numbers
        model, _, chassis = words.partition(" ")
        if chassis and has_a_model(model):
            yield f"{chassis} {model}", numbers
        trailing = _TRAILING_NUMBER.fullmatch(words)
        if trailing is None or (not trailing[1][-1].isalnum() and trailing[1][-1] not in ")]"):
            return
        words = trailing[1]
        numbers = [trailing[2], *numbers]


def _unknown_name(text: str, fields: list[re.Match[str]], phrase: Phrase) -> list[re.Match[str]]:
    """Name the phrase by its first part, or by `Chassis (Second name) Model`. Returns the parts taken."""
    run = fields[:1]
    is_joined = (
        len(fields) > 2 and fields[0].end() == fields[1].start() and fields[1].end() == fields[2].start()
    )
    if is_joined and fields[1][0].startswith("(") and fields[2][0].strip()[0].isalnum():
        run = fields[:3]
    name = text[run[0].start() : run[-1].end()].strip(' -"[]()' if len(run) == 1 else " -")
    trailing = _TRAILING_NUMBER.fullmatch(name)
    if trailing and has_a_model(trailing[1]):
        name = trailing[1]
        phrase.numbers.append(trailing[2])
    phrase.name = name
    return run


def _sort_part(part: str, phrase: Phrase) -> None:
    """Put a part of a line that is not its name where it belongs."""
    bracket = part[0] if part[0] in "([" else ""
    for item in re.split(r"[|;]|,(?!\d{3})", part.strip("()[]")):
        words = item.strip(' -."')
        if not re.search(r"\w", words):
            continue
        if re.fullmatch(rf"{_FIGURE}(?: {_FIGURE})*", words):
            phrase.numbers += words.split()
        elif words.lower() in _EXPERIENCE:
            phrase.keys["experience"] = words
        elif words.lower() in ("commander", "leader"):
            phrase.keys["commander"] = True
        else:
            phrase.words.append(f"({words})" if bracket == "(" else words)


def is_description(words: str) -> bool:
    """Whether words only give a design's role, weight class, type or tech base."""
    return match_key(words) in _DESCRIPTIONS
