"""What both sides can see: the maps, the fortifications and facilities, and the calendar."""

from mechforge.core.rounding import divide_up
from mechforge.games.acs.rules.force import DEFENDER, Fortification, Invasion
from mechforge.games.acs.rules.geography import geography_of
from mechforge.games.acs.rules.tables import Protection, Tables

STANDARD, CAPITAL, BRIAN = "standard", "capital", "castle brian"
IMPREGNABLE = 5
NO_PROTECTION = Protection(0, 0, 0, 0, 0, 0)


class Fort:
    """A fortification in play. `damage` is what its top level has taken. A `taken` one is silent."""

    def __init__(self, plan: Fortification, tables: Tables, filled: int) -> None:
        self.plan, self.tables, self.filled = plan, tables, filled
        self.at, self.kind = plan.at, plan.kind
        self.level = plan.level - plan.sabotaged
        self.damage = 0
        self.taken = False

    def __str__(self) -> str:
        return f"the {self.title} in hex {self.at[1:]}"

    @property
    def title(self) -> str:
        return "Castle Brian" if self.kind == BRIAN else f"{self.kind} fortification"

    @property
    def manned(self) -> bool:
        return self.level > 0 and not self.taken

    @property
    def impregnable(self) -> bool:
        return self.kind != STANDARD and self.level >= IMPREGNABLE

    @property
    def level_armor(self) -> int:
        numbers = self.tables.numbers
        return numbers.standard_fort_armor if self.kind == STANDARD else numbers.capital_fort_armor

    @property
    def protection(self) -> Protection:
        if not self.level:
            return NO_PROTECTION
        row = self.tables.fortifications[f"{self.kind} {self.level}"]
        if self.plan.sabotaged and self.plan.level >= IMPREGNABLE and self.level == self.plan.level - 1:
            row = row._replace(air=100)
        # Infiltrators fight inside the walls, which then hinder neither side's fire so much.
        return row._replace(ground=row.infiltrated, attack=0) if self.plan.infiltrated else row

    @property
    def room(self) -> int:
        """The cards of a garrison that it holds beside its facilities."""
        return self.protection.garrison * self.tables.numbers.garrison_cards - self.filled


class World:
    """`air` is each side's air superiority, and `holders` the side that holds each hex with a facility."""

    def __init__(self, tables: Tables, invasion: Invasion) -> None:
        self.tables, self.numbers, self.invasion = tables, tables.numbers, invasion
        self.geography = geography_of(invasion.rings, tables.zones, self.numbers.hex_mp)
        self.forts = {
            plan.at: Fort(
                plan, tables, sum(f.space for f in invasion.facilities if f.inside and f.at == plan.at)
            )
            for plan in invasion.fortifications
        }
        self.holders = {facility.at: DEFENDER for facility in invasion.facilities}
        self.turn = 0
        self.air = (0, 0)
        self.turn_limit = invasion.turn_limit or (
            self.numbers.turn_limit + invasion.approach * self.numbers.approach_turns
        )

    def fort(self, at: str) -> Fort | None:
        """The manned fortification in a hex."""
        fort = self.forts.get(at)
        return fort if fort and fort.manned else None

    def held_by(self, side: int) -> int:
        """The size of the facilities that a side holds."""
        return sum(each.space for each in self.invasion.facilities if self.holders[each.at] == side)

    def transit_mp(self, mp: int) -> int:
        """MP on the approach map, in a system of this size."""
        days = self.invasion.transit_days
        if days is None:
            return mp
        if days < self.numbers.short_transit_days:
            return 2 * mp
        return divide_up(mp, divide_up(days, self.numbers.transit_days))
