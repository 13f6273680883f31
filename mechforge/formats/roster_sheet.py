"""Reading a roster from a spreadsheet: a row for each unit, under a header in any usual spelling."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.spreadsheet import CSV_SYNTAX, SEPARATORS, Line, UnsavedFormula, csv_rows, xlsx_sheets
from mechforge.core.text import counted, listed, match_key
from mechforge.formats.file_model import BAD_VALUE
from mechforge.formats.lists import mekbay_sheet
from mechforge.formats.roster_cells import BLANKS, EXACT
from mechforge.formats.roster_listing import NOT_A_ROSTER, PASSED_OVER, Gathering, Imported, Link, Listing
from mechforge.formats.yaml_file import read_yaml

ROWS_ABOVE_HEADER = 50
NO_FORMATION = "-"

COLUMN_UNREAD = Code(
    "column-unread", "A column looks like one that is read, but is misspelt or repeated.", "warning"
)
NO_DESIGN = Code(
    "row-without-design", "A row of a spreadsheet says something of a unit, and names no design."
)

LEVELS = (
    *(
        "Force",
        "Army",
        "Brigade",
        "Touman",
        "Level V",
        "Regiment",
        "Galaxy",
        "Level IV",
        "Battalion",
        "Cluster",
    ),
    *("Level III", "Company", "Trinary", "Binary", "Formation", "Group", "Lance", "Star", "Level II"),
)
"""The columns that name formations, from the largest."""
UNSIZED = ("Force", "Army", "Formation", "Group")
"""Those of them that say nothing of a formation's size."""

_SPELLINGS = {
    "design": "design designname mech mechs mek battlemech mechname mechtype mechmodel mechdesign omnimech",
    "unit": "unit units unitname",
    "name": "name",
    "custom_name": "customname label",
    "chassis": "chassis",
    "model": "model variant config configuration loadout",
    "count": "count quantity qty copies owned",
    "pilot": "pilot pilotname mechwarrior mechwarriorname warrior warriorname",
    "callsign": "callsign nickname",
    "gunnery": "gunnery gunneryskill gunskill gun gunn g gs",
    "piloting": "piloting pilotingskill pilotskill pil p ps",
    "skills": "skills gp gunnerypiloting",
    "skill": "skill asskill alphastrikeskill",
    "experience": "experience quality",
    "hits": "hits wounds pilothits",
    "abilities": "abilities pilotabilities spa spas",
    "commander": "commander leader",
    "network": "network c3network",
    "role": "role",
    "picture": "picture image",
    "motive": "motive",
    "type": "formationtype lancetype startype",
    "supports": "supports",
    "loyalty": "loyalty",
    "organisation": "organisation organization",
    "year": "rosteryear",
    "faction": "rosterfaction",
    "limits": "limits",
    "format": "format",
    "damage": "saveddamage",
    "card_marked": "cardmarked",
    "boxes_marked": "boxesmarked",
    "percent_lost": "percentlost",
    "card": "card",
    "element": "element",
    "counter": "counter",
    "combat_element": "combatelement",
    "embedded": "embedded",
}
_KEYS = {spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()} | {
    match_key(level) + ending: level for level in LEVELS for ending in ("", "name")
}
_WORKED_OUT = (
    "tons tonnage bv basebv battlevalue pv basepv pointvalue points cost source legal diagnostics"
    " damagedbv damagedpv damagedpoints"
)
_BLOCKS = (
    "damage",
    "card_marked",
    "boxes_marked",
    "card",
    "element",
    "counter",
    "combat_element",
    "embedded",
    "limits",
)
_OF_THE_ROSTER = ("format", "organisation", "faction", "year", "limits")
_NUMBERS = ("gunnery", "piloting", "skill", "count", "hits", "year", "format")
_TOTAL = re.compile(r"(\w+ )?(sub-?)?totals?\b.*|sum:?", re.IGNORECASE)


class _Header(NamedTuple):
    line: Line
    columns: dict[str, int]

    @property
    def mekbay_columns(self) -> dict[str, int] | None:
        """Where the further columns of a MekBay export stand. None if the sheet is not one."""
        headings = {match_key(cell): index for index, cell in enumerate(self.line.cells)}
        if not mekbay_sheet.is_mekbay(headings):
            return None
        return {column: headings[column] for column in mekbay_sheet.COLUMNS if column in headings}


def read_csv_roster(text: str, file: str, name: str) -> Listing:
    """`name` is the force's, unless one formation holds every unit."""
    separator = max(SEPARATORS, key=lambda each: _known_columns(text, file, each))
    return _read(list(csv_rows(text, file, separator)), Gathering(file, name), ragged_is_wrong=True)


def has_header(text: str, file: str) -> bool:
    """Whether text is a table, with a header that names the designs' column and another."""
    return any(_known_columns(text, file, separator) > 1 for separator in SEPARATORS)


def _known_columns(text: str, file: str, separator: str) -> int:
    try:
        header = _find_header(csv_rows(text[:50_000], file, separator))
    except InputError:
        return 0
    return len(header.columns) if header else 0


def read_xlsx_roster(data: bytes, file: str, name: str) -> Listing:
    """The first of the sheets whose header has the most columns that we know."""
    sheets, gathering = xlsx_sheets(data, file), Gathering(file, name)
    known = {title: len(found.columns) for title, lines in sheets.items() if (found := _find_header(lines))}
    best = max(known, key=known.__getitem__, default="")
    if others := [f"`{title}`" for title, lines in sheets.items() if lines and title != best]:
        message = f"the sheet `{best}` is read, and not {listed(others, 'or')}"
        gathering.diagnostics.append(PASSED_OVER(message, Place(file), "give each roster a file of its own"))
    return _read(sheets.get(best, []), gathering, ragged_is_wrong=False)


def _key(heading: str) -> str | None:
    return _KEYS.get(match_key(heading)) or _KEYS.get(match_key(re.sub(r"\([^()]*\)", "", heading)))


def _find_header(lines: Iterable[Line]) -> _Header | None:
    """The row near the top with the most known headings, one of which names the design."""
    headers = []
    for line in islice(lines, ROWS_ABOVE_HEADER):
        columns: dict[str, int] = {}
        for index, cell in enumerate(line.cells):
            if key := _key(cell):
                columns.setdefault(key, index)
        if "chassis" not in columns and "design" not in columns:
            stand_in = next((key for key in ("unit", "name", "model") if key in columns), None)
            if stand_in is None:
                continue
            columns["design"] = columns.pop(stand_in)
        if "name" in columns:
            columns.setdefault("custom_name" if "pilot" in columns else "pilot", columns.pop("name"))
        columns.pop("unit", None)
        headers.append(_Header(line, columns))
    return max(headers, key=lambda header: len(header.columns), default=None)


def _read(lines: Sequence[Line], gathering: Gathering, ragged_is_wrong: bool) -> Listing:
    file = gathering.file
    if (header := _find_header(lines)) is None:
        message = "no row is a header with a column that names the designs"
        remedy = "start with a row such as `Lance,Design,Pilot,Gunnery,Piloting`"
        raise InputError(NOT_A_ROSTER(message, Place(file, lines[0].number if lines else 1), remedy))
    gathering.diagnostics += _unread_columns(header, file)
    body = [
        line
        for line in lines
        if line.number > header.line.number and line.cells != header.line.cells and not _is_remark(line)
    ]
    rows = [
        {key: line.cells[at] for key, at in header.columns.items() if at < len(line.cells)} for line in body
    ]
    faults: list[Diagnostic] = []
    mekbay_columns = header.mekbay_columns
    for line, row, names in zip(body, rows, _chains(rows), strict=True):
        at = Place(file, line.number)
        if ragged_is_wrong and any(line.cells[len(header.line.cells) :]):
            message = f"the row has {len(line.cells)} cells, and the header {len(header.line.cells)}"
            faults.append(CSV_SYNTAX(message, at, "put quotes around any cell that holds the separator"))
            continue
        from_mekbay = None
        if mekbay_columns is not None:
            from_mekbay = {key: line.cells[n] for key, n in mekbay_columns.items() if n < len(line.cells)}
        try:
            _add_row(row, names, at, gathering, from_mekbay)
        except InputError as error:
            faults += error.diagnostics
    if faults:
        raise InputError(*faults[:50])
    return gathering.listing()


def _is_remark(line: Line) -> bool:
    """A comment, or a row of totals."""
    first, *rest = filter(None, line.cells)
    if first.startswith("#") and not rest:
        return True
    has_words = any(re.search(r"[^\W\d]{4}", cell) for cell in rest if not isinstance(cell, UnsavedFormula))
    return bool(_TOTAL.fullmatch(first)) and not has_words


def _unread_columns(header: _Header, file: str) -> list[Diagnostic]:
    at, found, others = Place(file, header.line.number), [], []
    read = {*header.columns.values(), *(header.mekbay_columns or {}).values()}
    for index, heading in enumerate(header.line.cells):
        if index in read or match_key(heading) in ("", *_WORKED_OUT.split()):
            continue
        meant = _misspelling_of(heading, header)
        if _key(heading) in header.columns:
            found.append(
                COLUMN_UNREAD(f"the column `{heading}` repeats another, and is not read", at, "keep one")
            )
        elif meant and not _key(heading):
            found.append(COLUMN_UNREAD(f"the column `{heading}` is not read", at, f"did you mean `{meant}`?"))
        else:
            others.append(f"`{heading}`")
    if others:
        found.append(PASSED_OVER(f"{counted(len(others), 'column')} not read: {listed(others)}", at))
    return found


def _misspelling_of(heading: str, header: _Header) -> str | None:
    """The known heading that this one misses by a slip of the fingers.

    The test is strict, since other programs' lists have dozens of columns that only resemble ours.
    """
    from rapidfuzz.distance import OSA

    typed = match_key(heading)
    for spelling, key in _KEYS.items():
        # `Level V` is one letter from MekBay's `level`, which is the rules level.
        if key in header.columns or len(spelling) < 5 or key.startswith("Level "):
            continue
        slips_allowed = 1 if len(spelling) < 9 else 2
        if spelling[0] == typed[0] and OSA.distance(typed, spelling) <= slips_allowed:
            return spelling
    return None


def _chains(rows: Sequence[dict[str, str]]) -> list[dict[str, str]]:
    """Each row's formations, by column. A name given only once, as in merged cells, runs on downward."""
    levels = [level for level in LEVELS if any(row.get(level) for row in rows)]
    repeats = {
        level for level in levels if any(a.get(level) and a[level] == b.get(level) for a, b in pairwise(rows))
    }
    chains, above = [], dict.fromkeys(levels, "")
    for row in rows:
        changed = False
        for level in levels:
            name = row.get(level) or ("" if changed or level in repeats else above[level])
            changed, above[level] = changed or name != above[level], name
        chains.append({level: name for level, name in above.items() if name.lower() not in ("", *BLANKS)})
    return chains


def level_of_column(column: str) -> str:
    """The level that a formation gets from the column that names it."""
    return "" if column in UNSIZED else column


def formation_key(name: str) -> str:
    """What the names of one formation share on all its rows, whatever their case or form of letters."""
    return unicodedata.normalize("NFKC", name).casefold()


def _link(column: str, name: str, at: Place) -> Link:
    level = level_of_column(column)
    if name.startswith(EXACT):
        stated = _exact(name, column, at)
        # Its `number` only tells it from another of its name.
        stated.pop("number", None)
        return Link(name, stated.pop("text"), level, stated)
    name = re.sub(r"^(\d+)\.0$", r"\1", name)
    return Link(formation_key(name), f"{column} {name}" if name.isdecimal() else name, level)


def _exact(cell: str, key: str, at: Place) -> dict[str, Any]:
    """A cell of exact text, such as `{text: "-"}`."""
    block = _block(cell, key, at)
    if not isinstance(block, dict) or "text" not in block:
        raise InputError(BAD_VALUE(f"the `{key}` cell cannot be read", at, 'write it as {text: "words"}'))
    return block


def _add_row(
    row: dict[str, str],
    names: dict[str, str],
    at: Place,
    gathering: Gathering,
    from_mekbay: dict[str, str] | None,
) -> None:
    """`from_mekbay` has the row's further cells, if the sheet is an export of MekBay's."""
    for cell in row.values():
        if isinstance(cell, UnsavedFormula):
            raise cell.refusal(at)
    chain = [_link(level, name, at) for level, name in names.items()]
    entry: dict[str, Any] = {
        key: cell for key, cell in row.items() if key not in LEVELS and cell.lower() not in ("", *BLANKS)
    }
    if not entry.keys() & {"design", "chassis", "custom_name", "element", "counter", "combat_element"}:
        # We write a formation with no units as exact text, on a row that says only what every row does.
        if chain and chain[-1].stated is not None and entry.keys() <= {*_OF_THE_ROSTER}:
            gathering.add_empty(chain, at)
            return
        if entry.keys() - {"type", "supports", "loyalty"}:
            raise InputError(
                NO_DESIGN("the row names no design", at, "add the design's name, or delete the row")
            )
        if entry:
            gathering.diagnostics.append(PASSED_OVER("the row names no design, and is not read", at))
        return
    for key in entry.keys() & {*_NUMBERS}:
        entry[key] = _number(entry[key], key, at)
    if "skills" in entry or "/" in entry.get("skill", ""):
        entry |= _skills(entry.pop("skills", None) or entry.pop("skill"), at)
    for key in _BLOCKS:
        if key in entry:
            entry[key] = _block(entry[key], key, at)
    if callsign := entry.pop("callsign", ""):
        entry["pilot"] = f'{entry["pilot"]} "{callsign}"' if "pilot" in entry else callsign
    if entry.get("commander", "").lower() in ("x", "*", "1.0"):
        entry["commander"] = True
    entry["name"] = entry.pop("custom_name", None)
    for key, cell in entry.items():
        if isinstance(cell, str) and cell.startswith(EXACT):
            entry[key] = _exact(cell, key, at)["text"]
    for key in _OF_THE_ROSTER:
        if key in entry:
            gathering.heading.setdefault(key, entry.pop(key))
    of_lance: dict[str, Any] = {key: entry.pop(key) for key in ("type", "supports") if key in entry}
    loyalty = entry.pop("loyalty", None)
    imported = Imported()
    if from_mekbay is not None:
        chain = [link if link.stated else mekbay_sheet.with_formation(link) for link in chain]
        mekbay_sheet.add_state(entry, from_mekbay, at, gathering.diagnostics)
        imported = Imported(clues=mekbay_sheet.clues_in(from_mekbay))
    formations = gathering.add(chain, entry, at, imported)
    formations[-1].update(of_lance)
    for formation in formations if loyalty else ():
        formation.setdefault("loyalty", loyalty)


def _number(cell: str, key: str, at: Place) -> str:
    """A whole number in any of a spreadsheet's forms, such as `4,0` or `4E+00`, or a target such as `4+`."""
    # Only a count or a year runs to thousands. A skill of `4.000` is 4.
    grouped = re.fullmatch(r"([1-9]\d{0,2})([,.' ])(\d{3})", cell)
    if grouped and key in ("count", "year"):
        thousands, mark, rest = grouped.groups()
        if key == "count" and mark in ",." and rest == "000":
            message = f"the count `{cell}` may mean {thousands} or {thousands}000"
            raise InputError(BAD_VALUE(message, at, "write the number with no comma or point"))
        return thousands + rest
    try:
        value = float(cell.replace(",", ".").rstrip("+"))
    except ValueError:
        return cell
    return str(int(value)) if value.is_integer() else cell


def _skills(cell: str, at: Place) -> dict[str, str]:
    if pair := re.fullmatch(r"(\d) ?[/\\-] ?(\d)", cell):
        return {"gunnery": pair[1], "piloting": pair[2]}
    message = f"`{cell}` is not a pair of skills such as 3/4; a spreadsheet may have made a date of it"
    raise InputError(BAD_VALUE(message, at, "give Gunnery and Piloting a column each"))


def _block(cell: str, key: str, at: Place) -> Any:
    """A cell that holds what a YAML roster has under that key, on one line."""
    try:
        return read_yaml(f"{{{cell}}}" if ":" in cell and cell[0] != "{" else cell, at.file).data
    except InputError as error:
        message = f"the `{key}` cell cannot be read: {error.diagnostics[0].message}"
        raise InputError(
            BAD_VALUE(message, at, "write it as in a YAML roster: {key: value, key: value}")
        ) from None
