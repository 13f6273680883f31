"""What both sides can see: the maps, the fortifications and facilities, and the calendar."""

from mechforge.core.rounding import divide_up
from mechforge.games.acs.rules.force import DEFENDER, Fortification, Invasion
from mechforge.games.acs.rules.geography import geography_of
from mechforge.games.acs.rules.tables import Protection, Tables

# The kinds of fortification.
STANDARD = "standard"
CAPITAL = "capital"
BRIAN = "castle brian"

IMPREGNABLE = 5
"""The level at which no bombardment can harm a capital fortification or a Castle Brian."""
NO_PROTECTION = Protection(0, 0, 0, 0, 0, 0)


class Fort:
    """A fortification in play. See "Fortifications".

    `filled` is the room, in cards, that facilities take up inside it. `damage` is what its top level has
    taken. One that the attacker has `taken` neither fires nor protects anyone.
    """

    def __init__(self, plan: Fortification, tables: Tables, filled: int) -> None:
        self.plan = plan
        self.tables = tables
        self.filled = filled
        self.at = plan.at
        self.kind = plan.kind
        self.level = plan.level - 1 if plan.sabotaged else plan.level
        self.damage = 0
        self.taken = False

    def __str__(self) -> str:
        return f"the {self.title} in hex {self.at[1:]}"

    @property
    def title(self) -> str:
        return "Castle Brian" if self.kind == BRIAN else f"{self.kind} fortification"

    @property
    def manned(self) -> bool:
        """Whether it still stands, and is still the defender's."""
        return self.level > 0 and not self.taken

    @property
    def impregnable(self) -> bool:
        return self.kind != STANDARD and self.level >= IMPREGNABLE

    @property
    def level_armor(self) -> int:
        """The damage that takes off one level."""
        numbers = self.tables.numbers
        return numbers.standard_fort_armor if self.kind == STANDARD else numbers.capital_fort_armor

    @property
    def protection(self) -> Protection:
        """What it does for its garrison at its present level."""
        if not self.level:
            return NO_PROTECTION
        row = self.tables.fortifications[f"{self.kind} {self.level}"]
        # An impregnable fortification that has lost a level to sabotage alone is still safe from the air.
        if self.plan.sabotaged and self.plan.level >= IMPREGNABLE and self.level == self.plan.level - 1:
            row = row._replace(air=100)
        # Infiltrators fight inside the walls, which then hinder neither side's fire so much.
        return row._replace(ground=row.infiltrated, attack=0) if self.plan.infiltrated else row

    @property
    def room(self) -> int:
        """The size of the garrison that it can hold beside its facilities, in cards."""
        return self.protection.garrison * self.tables.numbers.garrison_cards - self.filled


class World:
    """The planet and its system.

    `air` is each side's air superiority, which is below 0 for the weaker side. `holders` gives the side
    that holds each hex with a facility.
    """

    def __init__(self, tables: Tables, invasion: Invasion) -> None:
        self.tables = tables
        self.numbers = tables.numbers
        self.invasion = invasion
        self.geography = geography_of(invasion.rings, tables.zones, self.numbers.hex_mp)
        self.forts: dict[str, Fort] = {}
        for plan in invasion.fortifications:
            filled = sum(each.space for each in invasion.facilities if each.inside and each.at == plan.at)
            self.forts[plan.at] = Fort(plan, tables, filled)
        self.holders = {facility.at: DEFENDER for facility in invasion.facilities}
        self.turn = 0
        self.air = (0, 0)
        usual_limit = self.numbers.turn_limit
        if invasion.approach:
            usual_limit += self.numbers.approach_turns
        self.turn_limit = invasion.turn_limit or usual_limit

    def fort(self, at: str) -> Fort | None:
        """The manned fortification in a hex."""
        fort = self.forts.get(at)
        return fort if fort and fort.manned else None

    def held_by(self, side: int) -> int:
        """The size of the facilities that a side holds."""
        return sum(each.space for each in self.invasion.facilities if self.holders[each.at] == side)

    def transit_mp(self, mp: int) -> int:
        """A Formation's MP on the approach map: doubled in a small system, and divided in a large one."""
        days = self.invasion.transit_days
        if days is None:
            return mp
        if days < self.numbers.short_transit_days:
            return 2 * mp
        return divide_up(mp, divide_up(days, self.numbers.transit_days))
