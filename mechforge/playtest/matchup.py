"""Who fights in a rolled scenario, and in what year. What the player did not say is rolled."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from mechforge.engine.dice import pick, stream
from mechforge.forces.builder.in_service import by_dates_alone, general_list
from mechforge.kinds.registry import MECH
from mechforge.library.factions.directory import HOUSES, INVADING_CLANS, INVASION_YEAR
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.units.factions import Faction

if TYPE_CHECKING:
    from mechforge.library.factions.lists import FactionList

INNER_SPHERE = "inner sphere"
CLAN = "clan"
COM_GUARD = "com guard"
SIDE_NAMES = ("Blue Force", "Red Force")
"""For an attacker and a defender that have no faction."""
YEARS_WITHOUT_TABLES = (3025, 3050)
"""Designs' dates alone keep these years' forces plausible. After them, many designs are one faction's own."""
FIRST_USUAL_YEAR = 3015
"""Tables of earlier years are rolled only if there is no other, since few people play those years."""
_RIVALS = {INNER_SPHERE: HOUSES, CLAN: INVADING_CLANS, COM_GUARD: ("CS",)}
"""The factions from which a side is rolled."""


class Party(NamedTuple):
    """One side: its year, its organisation, and the list that it draws on, if the library has one."""

    year: int | None = None
    organisation: str = INNER_SPHERE
    fielded: "FactionList | None" = None

    @property
    def faction(self) -> str:
        """Its faction's name, if it has a faction."""
        return self.fielded.name if self.fielded and self.fielded.faction else ""

    @property
    def is_clan(self) -> bool:
        return self.organisation == CLAN

    def roster_heading(self, name_if_no_faction: str) -> dict[str, Any]:
        """The first keys of its roster."""
        heading = {"name": self.faction or name_if_no_faction, "faction": self.faction, "year": self.year}
        return {key: value for key, value in heading.items() if value}


class Matchup(NamedTuple):
    attacker: Party
    defender: Party

    @property
    def story(self) -> str:
        """A sentence for the scenario's description."""
        if self.attacker.faction and self.defender.faction:
            return f"{self.attacker.faction} against {self.defender.faction}, in {self.attacker.year}."
        return f"The year is {self.attacker.year}."


def roll_matchup(
    order: ScenarioOrder,
    attacker: str = INNER_SPHERE,
    defender: str = INNER_SPHERE,
    *,
    of_designs: bool = True,
) -> Matchup:
    """Two sides of one year. `attacker` and `defender` are how the game would like each to be organised.

    That gives way to a faction that was asked for, and to a year in which it cannot be. A game whose pieces
    are not `of_designs` needs no lists. Raises InputError if a faction that was asked for has no list.
    """
    chance = stream(order.seed, 0, "factions")
    directory = order.library.factions.directory
    organisations = [
        directory.organisation(faction) if faction else liked
        for faction, liked in zip(order.factions, (attacker, defender), strict=True)
    ]
    year = order.year or _roll_year(order, organisations, chance)
    if year < INVASION_YEAR:
        # Until the invasion the Clans fight only each other.
        given = [directory.organisation(faction) for faction in order.factions if faction]
        organisations = [
            CLAN if CLAN in given else each.replace(CLAN, INNER_SPHERE) for each in organisations
        ]

    # A regiment is not set against its own House.
    taken = [each.key for faction in order.factions if faction for each in directory.lineage(faction)]
    parties = []
    for faction, organisation in zip(order.factions, organisations, strict=True):
        party = (
            _party_of(faction, year, order)
            if faction
            else _roll_party(organisation, year, taken, order, chance)
        )
        if party.fielded:
            order.findings.extend(party.fielded.warnings)
            if party.fielded.faction:
                taken.append(party.fielded.faction.key)
        elif of_designs:
            order.findings.append(by_dates_alone(year))
        parties.append(party)
    return Matchup(*parties)


def _roll_year(order: ScenarioOrder, organisations: Sequence[str], chance: Random) -> int:
    """The year of one of the library's tables, in which the sides could meet."""
    lists = order.library.factions
    given = [faction for faction in order.factions if faction]
    is_invasion = organisations.count(CLAN) == 1
    years = [year for year in lists.years if all(faction.exists_in(year) for faction in given)]
    if given and (not years or any(map(lists.has_reply, given))):
        usual = max(map(lists.usual_year, given))
        return given[-1].nearest_year(given[0].nearest_year(usual))
    if not years:
        return YEARS_WITHOUT_TABLES[-1] if is_invasion else pick(chance, YEARS_WITHOUT_TABLES)
    earliest = INVASION_YEAR if is_invasion else FIRST_USUAL_YEAR
    return pick(chance, [year for year in years if year >= earliest] or years)


def _party_of(faction: Faction, year: int, order: ScenarioOrder) -> Party:
    fielded = order.library.factions.list_for(faction, year, salvage=order.salvage)
    return Party(year, fielded.organisation, fielded)


def _roll_party(
    organisation: str, year: int, taken: Sequence[str], order: ScenarioOrder, chance: Random
) -> Party:
    """A faction that is not `taken` and has 'Mechs in the library. Failing that, a force of no faction."""
    library = order.library
    lists = library.factions
    rivals = [lists.directory.with_key(key) for key in _RIVALS[organisation] if key not in taken]
    rivals = [faction for faction in rivals if lists.has_list(faction, year)]
    mechs = [entry.name for entry in library.entries_of(MECH) if entry.valid] if rivals else []
    while rivals:
        faction = pick(chance, rivals)
        party = _party_of(faction, year, order)
        if party.fielded and any(map(party.fielded.weight, mechs)):
            return party
        rivals.remove(faction)
    if lists.years and organisation != INNER_SPHERE:
        return _roll_party(INNER_SPHERE, year, taken, order, chance)
    return Party(year, organisation, general_list(library, year, organisation, INNER_SPHERE))
