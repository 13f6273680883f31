"""Reading MegaMek's tables of factions, of eras, and of what is fielded in a year."""

import re
from collections.abc import Iterator
from typing import Any

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.formats.availability_codes import BAD_FACTION_TABLE, damaged_codes
from mechforge.formats.xml_file import Node, read_xml
from mechforge.formats.yaml_file import YamlFile, read_yaml
from mechforge.units.factions import FOR_EVER, Chassis, Codes, Era, Faction, Salvage, YearTable

_MEND = "mend the line, or copy the file from MegaMek again"
_SPAN = re.compile(r"(?P<first>\d{0,4})\s*(?P<dash>-?)\s*(?P<last>\d{0,4})")
_NUMBER = re.compile(r"\d{1,6}(\.\d{1,6})?")
_DATE = re.compile(r"(\d{1,4})(-\d\d){0,2}")


def read_year_table(text: str, file: str, year: int) -> YearTable:
    """A file such as `3028.xml`. Raises InputError if it is damaged in more than its codes."""
    root = _root(text, file, "ratgen")
    chassis = {}
    faults: list[Diagnostic] = []
    for node in _within(root, "units", "chassis"):
        one = Chassis(
            name=_attribute(node, "name"),
            unit_type=_attribute(node, "unitType"),
            omni=node.get("omni"),
            codes=_codes(node),
            models={model.get("name"): _codes(model) for model in node.all("model")},
        )
        chassis[one.name, one.unit_type, one.omni] = one
        for codes in (one.codes, *one.models.values()):
            faults += damaged_codes(codes)

    salvage = {}
    for faction in _within(root, "factions", "faction"):
        if taken := faction.first("salvage"):
            salvage[faction.get("key")] = _salvage(taken)
    return YearTable(year, chassis, salvage, faults)


def _codes(node: Node) -> Codes:
    line = node.first("availability")
    return Codes(line.text, line.place) if line else Codes("", node.place)


def _salvage(node: Node) -> Salvage:
    shares = {}
    for share in _items(node.text):
        key, _, weight = share.partition(":")
        shares[key.strip()] = _number(weight.strip() or "1", f"the salvage from `{key[:60]}`", node.place)
    percent = _number(node.get("pct") or "0", "the percentage of salvage", node.place)
    return Salvage(min(percent, 100), shares)


def read_factions_xml(text: str, file: str) -> list[Faction]:
    """The factions of an older install's `factions.xml`. Raises InputError if it is damaged."""
    return [
        Faction(
            key=_attribute(node, "key"),
            name=node.get("name") or node.get("key"),
            later_names=[change.text for change in node.all("namechange")],
            years=[span for years in node.all("years") for span in _spans(years)],
            ratings=_items(node.text_of("ratinglevels")),
            parents=_items(node.text_of("parentfaction")),
            clan=node.get("clan").lower() == "true",
        )
        for node in _root(text, file, "factions").all("faction")
    ]


def _spans(node: Node) -> Iterator[tuple[int, int]]:
    """The first and last year of each span in `2450-2516,3075-`."""
    for written in _items(node.text):
        span = _SPAN.fullmatch(written)
        if not span or (span["last"] and not span["dash"]):
            raise _damaged(f"`{written[:60]}` is not a span of years such as `2450-2516`", node.place)
        first = int(span["first"] or 0)
        yield first, int(span["last"] or FOR_EVER) if span["dash"] else first


def read_faction_yaml(text: str, file: str) -> Faction:
    """A newer install's file of one faction or command. Raises InputError if it is damaged."""
    if not text.strip():
        raise _damaged("the faction's file is empty", Place(file, 1))
    document = read_yaml(text, file)
    data = document.data
    if not isinstance(data, dict) or not isinstance(data.get("key"), str):
        raise _damaged("the faction has no `key`", document.place("key"))
    years = []
    for number, span in enumerate(_list(document, "yearsActive", dict)):
        at = document.place("yearsActive", number)
        years.append((_year(span.get("start") or "0", at), _year(span.get("end") or str(FOR_EVER), at)))
    return Faction(
        key=data["key"],
        name=str(data.get("name") or data["key"]),
        later_names=_list(document, "nameChanges", str),
        aliases=_list(document, "aliases", str),
        years=years,
        ratings=_list(document, "ratingLevels", str),
        parents=_list(document, "fallBackFactions", str),
        clan="CLAN" in _list(document, "tags", str),
    )


def _list(document: YamlFile, key: str, item_type: type) -> list[Any]:
    """The items under a key. Those of a mapping, such as the names by year, are its values."""
    value = document.data.get(key) or []
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list) or not all(isinstance(item, item_type) for item in value if item):
        wanted = "names" if item_type is str else "spans, each with `start` or `end`"
        raise _damaged(f"`{key}` is not a list of {wanted}", document.place(key))
    return [item for item in value if item]


def read_eras(text: str, file: str) -> list[Era]:
    """The eras of `eras.xml`, the earliest first. Raises InputError if it is damaged."""
    eras = []
    for node in _root(text, file, "eras").all("era"):
        name = node.text_of("name") or node.text_of("code")
        if not name:
            raise _damaged("the era has no name", node.place)
        # Whatever the file's own comment says, `end` is the last year within the era.
        end = node.first("end")
        last_year = _year(end.text, end.place) if end and end.text else FOR_EVER
        number = node.first("mulid")
        mul_id = int(_number(number.text, "the era's `mulid`", number.place)) if number else None
        eras.append(Era(name, [node.text_of("code")], 0, last_year, mul_id))
    return sorted(eras, key=lambda era: era.last_year)


def _root(text: str, file: str, tag: str) -> Node:
    root = read_xml(text, file)
    if root.tag != tag:
        raise _damaged(f"the table opens with <{root.tag[:60]}>, and not with <{tag}>", root.place)
    return root


def _within(root: Node, section: str, tag: str) -> Iterator[Node]:
    return (node for each in root.all(section) for node in each.all(tag))


def _attribute(node: Node, name: str) -> str:
    if value := node.get(name.lower()):
        return value
    raise _damaged(f"the <{node.tag}> has no `{name}`", node.place)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _number(text: str, what: str, at: Place) -> float:
    if not _NUMBER.fullmatch(text):
        raise _damaged(f"{what} is `{text[:60]}`, which is not a number", at)
    return float(text)


def _year(written: object, at: Place) -> int:
    """The year of `3049`, or of a date such as `3049-12-31`."""
    if date := _DATE.fullmatch(str(written)):
        return int(date[1])
    raise _damaged(f"`{str(written)[:60]}` is not a year", at)


def _damaged(cause: str, at: Place) -> InputError:
    return InputError(BAD_FACTION_TABLE(cause, at, _MEND))
