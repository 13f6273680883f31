"""One unit as the workbench's library shows it, and two compared."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mechforge.app.pictures import card_picture, record_sheet_pictures
from mechforge.app.readout import Readout, Section
from mechforge.app.requests import RequestError
from mechforge.app.show import readout_of
from mechforge.app.side_by_side import Line, side_by_side
from mechforge.app.text_table import table_lines
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import InputError
from mechforge.forces.totals import skilled_bv
from mechforge.formats.detect import kind_of
from mechforge.formats.sources import Source
from mechforge.kinds.registry import MECH, kind_named
from mechforge.library.batch import designs_of
from mechforge.library.entry import Entry, bare_entry
from mechforge.library.settings import Settings
from mechforge.rulesets.table import Row
from mechforge.sheets.glossary import codes_of

REFITTED_KINDS = (MECH, "vehicle")
_COMPARED_FIRST = ("value", "design", "weapons", "other equipment", "heat", "alpha strike")
_SKILLS = range(8)
"""Those that both Alpha Strike and BattleTech have."""


class SkillValues(NamedTuple):
    """A unit's worth at each skill. `bv` is by the skill that is called `second`, and then by Gunnery.

    If that skill changes nothing, `second` is empty and `bv` has one row.
    """

    second: str
    bv: dict[int, dict[int, int]]
    pv: dict[int, int]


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
    def other_equipment(self) -> dict[str, int]:
        """How many it has of each item that the table of weapons leaves out."""
        listed = {
            name for weapon in self.readout.row["weapons"] for name in (weapon["name"], weapon["addon"])
        }
        return {name: count for name, count in self.entry.items.items() if name not in listed}

    @property
    def specials(self) -> list[Row]:
        """What the table `specials` says of each of the card's."""
        rows = self.settings.ruleset.table("specials").rows
        printed = self.readout.card.specials if self.readout.card else ()
        codes = dict.fromkeys(code for special in printed for code in codes_of(special))
        return [rows[code] for code in codes if code in rows]

    def skill_values(self) -> SkillValues:
        design = self.readout.checked.design
        card = self.readout.card
        skills = kind_named(self.entry.kind).skills
        rated = {skill: skills.rated(design, skill) for skill in _SKILLS}
        second = skills.second
        if len(set(rated.values())) == 1:
            rated = {0: rated[0]}
            second = ""
        base = self.readout.row["bv2"]
        bv = {
            skill: {gunnery: skilled_bv(base, gunnery, column, self.settings.ruleset) for gunnery in _SKILLS}
            for skill, column in rated.items()
        }
        return SkillValues(second, bv, {skill: card.pv_at(skill) for skill in _SKILLS} if card else {})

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
    """The readout's sections, with how many it has of each weapon, and where, and of each other item."""
    readout = unit.readout
    weapons: Section = {}
    for line in readout.weapons.lines if readout.weapons else ():
        if line.number:
            weapons.setdefault(line.name, []).append(f"{line.number} in {line.where}")
    sections = readout.sections | {"weapons": weapons}
    if readout.checked.mech:
        sections["other equipment"] = {name: [str(count)] for name, count in unit.other_equipment.items()}
    return sections
