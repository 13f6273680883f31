"""Which designs a force of some year may draw on, and how common each is."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.forces.builder.candidates import Stock
from mechforge.library.entry import Entry
from mechforge.library.factions.directory import COM_GUARDS, HOUSES, INVADING_CLANS, INVASION_YEAR
from mechforge.library.index import Library

if TYPE_CHECKING:
    from mechforge.library.factions.lists import FactionList

LAST_PRIMITIVE_YEAR = 2520
FALL_OF_THE_STAR_LEAGUE = 2780

BY_DATES_ALONE = Code(
    "no-faction-tables", "With no faction tables, a year's designs are chosen by their dates alone.", "note"
)


def general_list(library: Library, year: int, organisation: str, tech: str) -> "FactionList | None":
    """What a force of no particular faction draws on: its side's great powers' lists. None without tables."""
    if not library.factions.years:
        return None
    keys: tuple[str, ...]
    if tech == "clan":
        keys, name = INVADING_CLANS, "the Clans"
    elif organisation == "com guard":
        keys, name = COM_GUARDS, "ComStar"
    elif tech in ("any", "mixed") and year >= INVASION_YEAR:
        keys, name = HOUSES + INVADING_CLANS, "the Great Houses and the Clans"
    else:
        keys, name = HOUSES, "the Great Houses"
    return library.factions.joined_list(keys, name, year)


def in_service(
    stocks: Sequence[Stock], library: Library, year: int | None, fielded: "FactionList | None"
) -> list[Stock]:
    """The library's stocks that are on the list, each with its weight, or else that suit the year."""
    if fielded:
        return _on_the_list(stocks, fielded)
    gone = out_of_service(library.entries, year) if year else set()
    return [stock for stock in stocks if stock.candidates[0].entry["design"] not in gone]


def owned_and_listed(stocks: Sequence[Stock], library: Library, fielded: "FactionList | None") -> list[Stock]:
    """The player's miniatures that a faction fields. Their designs need not be in the library."""
    if fielded is None:
        return list(stocks)
    designs = [each.design for stock in stocks for each in stock.candidates if each.design]
    return _on_the_list(stocks, library.factions.list_among(fielded, designs))


def _on_the_list(stocks: Sequence[Stock], fielded: "FactionList") -> list[Stock]:
    """A typed-in card has no design to look for, and stays."""
    kept = []
    for stock in stocks:
        weighed = (
            each._replace(weight=fielded.weight(each.design.name)) if each.design else each
            for each in stock.candidates
        )
        if candidates := [each for each in weighed if each.weight]:
            kept.append(Stock(stock.owned, candidates))
    return kept


def by_dates_alone(year: int) -> Diagnostic:
    message = (
        f"no library has MegaMek's faction tables, so designs for {year} are chosen by their dates alone:"
        " they may be of any faction, and some may have been out of service"
    )
    return BY_DATES_ALONE(message, help="run `mechforge library add` on your MegaMek folder")


def out_of_service(entries: Sequence[Entry], year: int) -> set[str]:
    """The names of designs that their dates alone show to be gone by the year.

    These are the ones with an extinct part, and the primitives of the Age of War. By a house rule, a chassis
    that began as a primitive and had no new model after the Star League fell is gone with it.
    """
    gone = {entry.name for entry in entries if entry.has_extinct_parts(year)}
    primitives = [entry for entry in entries if entry.primitive and (entry.year or 0) <= LAST_PRIMITIVE_YEAR]
    if year > LAST_PRIMITIVE_YEAR:
        gone |= {entry.name for entry in primitives}
    if year > FALL_OF_THE_STAR_LEAGUE:
        still_built = {entry.chassis for entry in entries if (entry.year or 0) > FALL_OF_THE_STAR_LEAGUE}
        died_out = {entry.chassis for entry in primitives} - still_built
        gone |= {entry.name for entry in entries if entry.chassis in died_out}
    return gone
