"""What an MTF file says of single locations apart from their slots and armor: Clan CASE, and donors."""

import re
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.core.location import CT, ON_A_QUAD, Body, Location, find_location
from mechforge.formats.mtf_lines import MtfLines
from mechforge.rulesets.components import Structure
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import BAD_NUMBER, find_component, unknown_component
from mechforge.units.mech import Donor

_TONS = re.compile(r"(\d{1,3})(?:\.0+)?")


class LocationReader(NamedTuple):
    """Reads those lines. It adds what is wrong with them to `faults`, and their numbers to `stated_on`."""

    lines: MtfLines
    file: str
    body: Body
    tech: Tech
    ruleset: Ruleset
    faults: list[Diagnostic]
    stated_on: dict[str, int]

    def location(self, code: str, line: int) -> Location | None:
        location = find_location(code)
        if location and self.body.four_legged:
            location = ON_A_QUAD.get(location, location)
        if location not in self.body.locations:
            codes = (where.code for where in self.body.locations)
            self.faults.append(unknown_component("location", code, codes, Place(self.file, line)))
            return None
        return location

    def case_exceptions(self) -> frozenset[Location]:
        """The locations of a Clan chassis that drop its CASE, or those of any other that add Clan CASE."""
        stated: dict[Location, bool] = {}
        for code, has_case, line in self.lines.clan_case:
            if not has_case or self.tech != Tech.CLAN or code.lower() != "none":
                location = self.location(code, line)
                if location:
                    stated[location] = stated.get(location, False) or has_case
                    self.stated_on["clan_case"] = line
        built_in = self.tech == Tech.CLAN
        return frozenset(location for location, has_case in stated.items() if has_case != built_in)

    def is_frankenmech(self) -> bool:
        """Whether the file shows any sign of a FrankenMech."""
        lines = self.lines
        return bool(
            "franken" in lines.values["config"][0].lower()
            or "hybrid" in lines.values["structure"][0].lower()
            or lines.structures
            or any(block.donor for block in lines.blocks.values())
        )

    def donors(self, tons: int, structure: Structure) -> dict[Location, Donor]:
        """The donor of each location. One that the file is silent on is like the 'Mech itself."""
        donors = dict.fromkeys(self.body.locations, Donor(tons, structure))
        self.stated_on["donors"] = self.lines.values["config"][1]
        for code, value, line in self.lines.structures:
            at = Place(self.file, line)
            location = self.location(code, line)
            kind, _, number = value.rpartition(":")
            stated_tons = _TONS.fullmatch(number.strip())
            if stated_tons is None:
                remedy = f"write `{code.upper()} structure:TONS`, or `{code.upper()} structure:TYPE:TONS`"
                self.faults.append(BAD_NUMBER(f"`{number.strip()}` is not a tonnage", at, remedy))
            elif location:
                kinds = self.ruleset.structures
                own = (
                    find_component(kinds, "structure", kind, self.tech, at, self.faults)
                    if kind
                    else structure
                )
                donors[location] = Donor(int(stated_tons[1]), own)
                self.stated_on[f"donors.{location}"] = line
        for heading, block in self.lines.blocks.items():
            location = ON_A_QUAD.get(heading, heading) if self.body.four_legged else heading
            if block.donor and location in donors:
                name = block.donor.get("donor", "")
                donors[location] = donors[location]._replace(
                    name=name, kind=block.donor.get("donor type", "")
                )
        self.stated_on.setdefault(f"donors.{CT}", self.stated_on["donors"])
        return donors
