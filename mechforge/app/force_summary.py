"""A force's units with their warriors and values, as `show` and `force` give them."""

from dataclasses import dataclass

from mechforge.core.diagnostic import has_errors
from mechforge.core.working import Working
from mechforge.forces.rows import Row, roster_rows, with_own_findings
from mechforge.forces.tables import ForceTable, roster_table
from mechforge.forces.totals import battle_values
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import Roster, Unit


@dataclass(frozen=True)
class ForceSummary:
    """With `explain`, each unit comes with the working of its Battle Value in this force."""

    roster: Roster
    ruleset: Ruleset
    explain: bool = False

    @property
    def failed(self) -> bool:
        return has_errors(self.roster.diagnostics)

    def rows(self) -> list[Row]:
        rows = roster_rows(self.roster, self.ruleset, self._empty_workings())
        return with_own_findings(rows, self.roster.diagnostics)

    def table(self) -> ForceTable:
        return roster_table(self.roster, self.ruleset)

    def workings(self) -> list[tuple[str, Working]]:
        """Each design's working under its name."""
        if not self.explain:
            return []
        workings = self._empty_workings()
        return [(unit.name, workings[unit]) for unit in battle_values(self.roster, self.ruleset, workings)]

    def _empty_workings(self) -> dict[Unit, Working]:
        return {unit: Working() for unit in self.roster.units} if self.explain else {}
