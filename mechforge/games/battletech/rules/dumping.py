"""Dumping ammunition, which begins in one End Phase and is done by a later one.

Meanwhile the 'Mech cannot run, jump or fire from those bins, and a hit on a rear torso sets them off.
"""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.text import listed
from mechforge.engine.match import Decision, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.unit import Unit


class Dump(NamedTuple):
    """The bins that a 'Mech begins to dump, by their numbers among its parts. There may be none."""

    unit: int
    bins: tuple[int, ...] = ()


@dataclass
class ChooseDump(Decision[Dump]):
    """The choice of which of a 'Mech's ammunition to dump."""

    log_name = "ChooseDump"
    choice_type = Dump
    battle: Battle
    side: int
    unit: Unit

    def candidates(self) -> list[Dump]:
        """Some legal choices: to dump nothing, or the first bin that has any shots left."""
        first_bin = loaded_bins(self.unit)[0]
        return [Dump(self.unit.number), Dump(self.unit.number, (first_bin,))]

    def refusal(self, choice: Dump) -> str | None:
        if choice.unit != self.unit.number:
            return "that 'Mech is not the one to choose"
        if choice.bins and not set(choice.bins).issubset(loaded_bins(self.unit)):
            return "only a bin with shots left in it can be dumped"
        return None


def loaded_bins(unit: Unit) -> list[int]:
    return [number for number, left in unit.shots.items() if left]


def dump_ammunition(battle: Battle, table: Table) -> Play[None]:
    """Empty the bins whose dumping is done, and let each 'Mech with ammunition begin to dump any of it."""
    if not battle.edition.damage.may_dump_ammunition:
        return
    for unit in battle.active:
        if unit.dumping and battle.turn - unit.dumping_since >= battle.tables.turns_to_dump:
            unit.shots.update(dict.fromkeys(unit.dumping, 0))
            unit.dumping = frozenset()
            table.record("dumped", f"{unit} has finished dumping.", unit=unit.number)
        if unit.dumping or not unit.can_act or not any(unit.shots.values()):
            continue
        choice = yield from ask(ChooseDump(battle, unit.side, unit))
        if choice.bins:
            unit.dumping = frozenset(choice.bins)
            unit.dumping_since = battle.turn
            bins = sorted(unit.dumping)
            names = listed(dict.fromkeys(unit.machine.parts[number].name for number in bins))
            table.record("dumping", f"{unit} begins to dump its {names}.", unit=unit.number, bins=bins)
