"""Finding MegaMek's faction and era tables in and beside a library, and opening them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from mechforge.core.files import MEGABYTE
from mechforge.formats.sources import Source

if TYPE_CHECKING:
    from mechforge.units.factions import Era, Faction, YearTable

LARGEST_TABLE = 20 * MEGABYTE
"""MegaMek's largest is a little over 1 MB."""
_TABLE = re.compile(
    r"(?:^|/)(?:forcegenerator/(?:(?P<year>\d{4})|(?P<factions>factions))\.xml"
    r"|universe/(?:(?P<eras>eras\.xml)|(?P<faction>(?:factions|commands)/[^/]+\.ya?ml)))$",
    re.IGNORECASE,
)
_FOLDERS_OF_TABLES = ("forcegenerator", "universe")
_FOLDERS_IN_DATA = ("mekfiles", "mechfiles", *_FOLDERS_OF_TABLES)
_USERS_OWN = "userdata"


def _match(path: str) -> re.Match[str] | None:
    return _TABLE.search(path.replace("\\", "/"))


def is_table(path: str) -> bool:
    """Whether a path is where MegaMek keeps a faction or era table."""
    return path.lower().endswith((".xml", ".yml", ".yaml")) and _match(path) is not None


def folders_beside(root: Path) -> list[Path]:
    """The folders of tables that go with a library which is only a part of a MegaMek install."""
    if root.name.lower() == "data":
        data = root
    else:
        # The library may be `mekfiles` itself, or an archive or a folder in it.
        inner = (folder for folder in (root, *root.parents[:2]) if folder.name.lower() in _FOLDERS_IN_DATA)
        if (folder := next(inner, None)) is None:
            return []
        data = folder.parent
    homes = (data, data.parent / _USERS_OWN / "data")
    return [home / name for home in homes for name in _FOLDERS_OF_TABLES]


def in_order_of_preference(tables: Iterable[Source]) -> list[Source]:
    """The player's own files in `userdata` come before the install's, and YAML before the older XML."""
    return sorted(
        tables,
        key=lambda source: (_USERS_OWN not in Path(source.label.lower()).parts, source.suffix == ".xml"),
    )


def year_of(source: Source) -> int | None:
    """The year that a table is for, or None if it is another kind of table."""
    found = _match(source.label)
    return int(found["year"]) if found and found["year"] else None


def holds_eras(source: Source) -> bool:
    found = _match(source.label)
    return bool(found and found["eras"])


def holds_factions(source: Source) -> bool:
    found = _match(source.label)
    return bool(found and (found["factions"] or found["faction"]))


def factions_in(source: Source) -> "list[Faction]":
    """Raises InputError if the file is damaged, as the next two functions do."""
    from mechforge.formats.faction_tables import read_faction_yaml, read_factions_xml

    if source.suffix == ".xml":
        return read_factions_xml(_text_of(source), source.label)
    return [read_faction_yaml(_text_of(source), source.label)]


def eras_in(source: Source) -> "list[Era]":
    from mechforge.formats.faction_tables import read_eras

    return read_eras(_text_of(source), source.label)


def year_table_in(source: Source) -> "YearTable":
    from mechforge.formats.faction_tables import read_year_table

    return read_year_table(_text_of(source), source.label, year_of(source) or 0)


def _text_of(source: Source) -> str:
    from mechforge.core.files import decode
    from mechforge.formats.xml_file import decode_xml

    as_text = decode_xml if source.suffix == ".xml" else decode
    return as_text(source.read(LARGEST_TABLE), source.label)
