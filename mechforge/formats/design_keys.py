"""Writing the keys that the YAML designs of every kind have in common."""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby
from typing import Any

from mechforge.formats.yaml_writer import inline, write_yaml
from mechforge.units.mech import Identity

Data = dict[str, Any]
"""The keys of a design in file order. One whose value is None is left out of the file."""
# A list of up to this many characters is written on one line.
_LONGEST_INLINE = 90
_HIGHEST_COUNT = 99


def write_paragraphs(keys: Data, starts: Collection[str]) -> str:
    """The text of a design file, with a blank line before each key in `starts`."""
    paragraphs: list[Data] = [{}]
    for key, value in keys.items():
        if key in starts:
            paragraphs.append({})
        if value is not None:
            paragraphs[-1][key] = value
    return write_yaml(*paragraphs)


def heading_keys(identity: Identity, rules: str | None, checksum: Callable[[], str]) -> Data:
    """A design's names and history. It gets a `checksum` if it comes from another program's file."""
    return {
        "chassis": identity.chassis,
        "clan_name": identity.clan_name or None,
        "model": identity.model or None,
        "rules": 1985 if rules == "1985" else rules,
        "rules_level": identity.stated_level,
        "year": identity.year,
        "role": identity.role or None,
        "source": identity.source or None,
        "mul_id": identity.mul_id,
        "checksum": checksum() if identity.checksum is None else identity.checksum or None,
    }


def note_keys(identity: Identity) -> Data:
    """A design's quirks, prose and other notes."""
    return {
        "quirks": _plain_list(identity.quirks),
        "weapon_quirks": list(identity.weapon_quirks) or None,
        "prose": _texts_by_key(identity.prose),
        "other": _texts_by_key(identity.other),
        "comments": list(identity.comments) or None,
    }


def counted_list(entries: Iterable[str | Data]) -> Any:
    """A YAML list in which repeats are counted, as in `Medium Laser x2`. A short one takes one line."""
    items: list[Any] = []
    for entry, repeats in groupby(entries):
        total = len(list(repeats))
        for already in range(0, total, _HIGHEST_COUNT):
            count = min(_HIGHEST_COUNT, total - already)
            if isinstance(entry, str):
                items.append(entry if count == 1 else f"{entry} x{count}")
            else:
                items.append(inline(entry if count == 1 else entry | {"count": count}))
    length = len(", ".join(map(str, items)))
    return inline(items) if length <= _LONGEST_INLINE else items


def _texts_by_key(pairs: tuple[tuple[str, str], ...]) -> Data | None:
    """Pairs of key and text as a mapping. A key that repeats gets a list of its texts."""
    by_key: Data = {}
    for key, repeats in groupby(pairs, key=lambda pair: pair[0]):
        texts = [text for _, text in repeats]
        by_key[key] = texts[0] if len(texts) == 1 else texts
    return by_key or None


def _plain_list(texts: tuple[str, ...]) -> Any:
    """A YAML list, on one line if it is short, or None if it is empty."""
    if not texts:
        return None
    if len(", ".join(texts)) <= _LONGEST_INLINE:
        return inline(list(texts))
    return list(texts)
