"""A card or an element as one line of a table for people."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]


def thousands(value: object) -> str:
    return "" if value is None else f"{value:,}"


def _card_line(row: Row) -> Sequence[object]:
    damage = "/".join(row[band] for band in ("short", "medium", "long"))
    figures = (row[key] for key in ("type", "size", "move", "tmm", "armor", "structure"))
    return (*figures, damage, row["overheat"], row["pv"], row["role"], ", ".join(row["specials"]))


def _element_line(row: Row) -> Sequence[object]:
    damage = "/".join(str(row[band] or "-") for band in ("pointblank", "medium", "long"))
    mp = f"{row['mp']}{'J' * row['jump']}"
    return (
        row["weight_class"],
        mp,
        row["armor"],
        row["structure"],
        damage,
        row["overheat"],
        row["points"],
        ", ".join(row["specials"]),
    )


TABLES: dict[str, tuple[tuple[str, ...], Callable[[Row], Sequence[object]]]] = {
    "alpha-strike": (
        ("Type", "Size", "Move", "TMM", "Armor", "Structure", "S/M/L", "OV", "PV", "Role", "Specials"),
        _card_line,
    ),
    "battleforce2": (
        ("Class", "MP", "Armor", "Structure", "PB/M/L", "OV", "Points", "Specials"),
        _element_line,
    ),
}
