"""One unit as the workbench's library shows it, and two compared."""

from dataclasses import dataclass
from pathlib import Path

from mechforge.app.pictures import card_picture, record_sheet_pictures
from mechforge.app.readout import Readout, Section
from mechforge.app.requests import RequestError
from mechforge.app.show import readout_of
from mechforge.app.side_by_side import Line, side_by_side
from mechforge.app.text_table import table_lines
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from mechforge.formats.detect import YAML_SUFFIXES, kind_of
from mechforge.formats.sources import Source
from mechforge.kinds.registry import MECH
from mechforge.library.batch import designs_of
from mechforge.library.entry import Entry, bare_entry
from mechforge.library.settings import Settings

REFITTED_KINDS = (MECH, "vehicle")
_COMPARED_FIRST = ("value", "design", "weapons", "heat", "alpha strike")


@dataclass(frozen=True)
class UnitDetails:
    """A design that has been read, legal or not. Its pictures are drawn when they are asked for."""

    entry: Entry
    readout: Readout
    settings: Settings

    @property
    def can_be_refitted(self) -> bool:
        return self.entry.kind in REFITTED_KINDS

    @property
    def is_yaml(self) -> bool:
        return self.readout.checked.source.lower().endswith(YAML_SUFFIXES)

    def card(self) -> str:
        return card_picture(self.readout.checked, self.settings)

    def record_sheet(self) -> list[str]:
        return record_sheet_pictures(self.readout.checked, self.settings)

    def text(self) -> str:
        """Plain text for a forum: the Technical Readout, or the readout of a kind that has none."""
        readout = self.readout
        if technical := readout.row.get("technical_readout"):
            return str(technical)
        parts = [[self.entry.name]]
        for title, section in readout.sections.items():
            if rows := _rows_of(section):
                parts.append([title.upper(), *table_lines(rows)])
        parts += [*readout.tables, [f"Note: {note}" for note in readout.notes]]
        return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _rows_of(section: Section) -> list[tuple[str, str]]:
    rows = []
    for label, (first, *others) in section.items():
        rows.append((f"  {label}", first))
        rows += [("", line) for line in others]
    return rows


def unit_details(workspace: Workspace, given: str) -> UnitDetails:
    """An input's design, or an OmniMech's first configuration. Raises InputError if it has none."""
    if kind_of(given) != "design" or Path(given).suffix.lower() == ".zip":
        raise RequestError(f"`{Path(given).name}` is not one unit; choose a unit from the list")
    checked = designs_of(given, workspace.settings, workspace.library)[0]
    if checked.design is None:
        raise InputError(*checked.diagnostics)
    entry = bare_entry(checked.design, Source(checked.source))._replace(valid=checked.valid)
    return UnitDetails(entry, readout_of(checked, workspace.settings, explain=True), workspace.settings)


def compared(first: UnitDetails, second: UnitDetails) -> dict[str, list[Line]]:
    """Every section of two units' readouts, with what players compare most at the top."""
    sections = side_by_side([_sections_of(first), _sections_of(second)])
    return {title: sections[title] for title in _COMPARED_FIRST if title in sections} | sections


def _sections_of(unit: UnitDetails) -> dict[str, Section]:
    """The readout's sections, and one more that says how many of each weapon it has, and where."""
    readout = unit.readout
    weapons: Section = {}
    for line in readout.weapons.lines if readout.weapons else ():
        if line.number:
            weapons.setdefault(line.name, []).append(f"{line.number} in {line.where}")
    return readout.sections | {"weapons": weapons}
