"""The words by which other programs and players name formations and their types."""

import re

from mechforge.formats.roster_listing import Link

_TYPE_WORD = re.compile(r"\b(assault|battle|command|fire|recon|striker|cavalry|support)\b")
_SIZE_WORD = re.compile(r"\b(lance|star|level ii|formation)\b")
_FINER_KINDS = (
    "light medium heavy fast vehicle direct anti air mech berserker close combat artillery "
    "fire support striker cavalry"
)
"""The words that make a finer kind of a type, as in Light Recon, Direct Fire or Fire Support."""
_TYPES_WE_LACK = (
    "anti mech, anti air, berserker close combat, hunter, pursuit, probe, sweep, urban, urban combat, "
    "security, order, horde, nova, rifle, hammer, anvil, ranger, rogue, phalanx, strategic command"
)
_RANKS = {
    **dict.fromkeys(("lance", "star", "nova", "level ii"), 1),
    **dict.fromkeys(("company", "binary", "trinary", "supernova", "squadron"), 2),
    **dict.fromkeys(("battalion", "cluster", "level iii"), 3),
    **dict.fromkeys(("regiment", "galaxy", "level iv"), 4),
}
_LEVEL = "|".join(_RANKS)
_NAMES_A_LEVEL = re.compile(rf"\b({_LEVEL})(?: \w+)?$|^({_LEVEL})\b")


def _plain(words: str) -> str:
    """In lower case, with single spaces in place of any punctuation."""
    return " ".join(re.findall(r"\w+", words.lower()))


def _without_size(words: str) -> str:
    return " ".join(_SIZE_WORD.sub("", _plain(words)).split())


def type_in(words: str) -> str:
    """Our type for a formation such as `Battle Lance` or `light-recon-lance`. Empty if we have none."""
    found = _TYPE_WORD.search(_plain(words))
    if found is None or "squadron" in words.lower():
        return ""
    others = _without_size(words).replace(found[1], "", 1).split()
    if not set(others) <= set(_FINER_KINDS.split()):
        return ""
    return "striker" if found[1] == "cavalry" else found[1]


def is_plain_type(words: str) -> bool:
    """Whether the words name one of our types itself, and not a finer kind of it."""
    return bool(type_in(words)) and _without_size(words) in (type_in(words), "cavalry", "striker cavalry")


def names_a_type(words: str) -> bool:
    """Whether the words name any formation type, even one that we lack."""
    return bool(type_in(words)) or _without_size(words) in _TYPES_WE_LACK.split(", ")


def rank_named(name: str) -> int | None:
    """1 for a name such as `Fire Lance` or `Star 2`, 2 for a company, and so on. None if it names no size."""
    found = _NAMES_A_LEVEL.search(_plain(name))
    return _RANKS[found[1] or found[2]] if found else None


def group_link(key: str, name: str, formation: str = "", level: str = "") -> Link:
    """A group that is of the type that its program calls `formation`, if that is not empty."""
    if is_plain_type(formation):
        return Link(key, name, level, {"type": type_in(formation)})
    return Link(key, name, level, other_type=formation)
