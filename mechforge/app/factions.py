"""The faction and year that a request asks for, and the factions that the library knows."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mechforge.app.requests import FORCE_LIMITS, SILENT, Feedback, RequestError, check_range
from mechforge.app.workspace import Workspace
from mechforge.core.text import match_key

if TYPE_CHECKING:
    from mechforge.library.factions.lists import FactionList


@dataclass(frozen=True)
class FactionWish:
    """Each field is the flag of the same name. `faction` is a key or a name."""

    faction: str | None = None
    year: int | None = None
    era: str | None = None
    rating: str | None = None
    salvage: bool = False

    def check(self) -> None:
        check_range("year", self.year, *FORCE_LIMITS["year"])
        if self.year is not None and self.era is not None:
            raise RequestError("Give --year or --era, and not both.")
        if self.faction is None and (self.salvage or self.rating):
            raise RequestError(f"{'--salvage' if self.salvage else '--rating'} needs --faction.")


class Settled(NamedTuple):
    """The year that a wish comes to, and the faction's list for it. Either is None if none was asked for."""

    year: int | None
    fielded: "FactionList | None"


def settle(workspace: Workspace, wish: FactionWish, feedback: Feedback) -> Settled:
    """Raises InputError for an unknown faction or era, or if nothing says what the faction fields."""
    if wish.faction is None and wish.era is None:
        return Settled(wish.year, None)
    lists = workspace.library.factions
    if wish.faction is None:
        return Settled(lists.year_asked_for(wish.year, wish.era), None)
    faction = lists.find_faction(wish.faction)
    asked_for = lists.year_asked_for(wish.year, wish.era, faction)
    year = asked_for or lists.usual_year(faction)
    fielded = lists.list_for(faction, year, rating=wish.rating, salvage=wish.salvage)
    if asked_for is None:
        feedback.notice(f"No --year or --era was given, so the list is that of {year}.")
    feedback.report(fielded.warnings)
    return Settled(year, fielded)


class KnownFaction(NamedTuple):
    """A faction that `--faction` takes. `years` is empty if it always exists."""

    key: str
    name: str
    years: str
    ratings: str


def known_factions(
    workspace: Workspace, words: tuple[str, ...] = (), year: int | None = None, feedback: Feedback = SILENT
) -> list[KnownFaction]:
    """The factions whose key or names hold all the words, and that exist in the year."""
    workspace.refresh(feedback)
    lists = workspace.library.factions
    found = []
    for faction in lists.factions:
        names = match_key(" ".join(lists.directory.names_of(faction)))
        if all(match_key(word) in names for word in words) and (year is None or faction.exists_in(year)):
            ratings = ", ".join(lists.directory.ratings_of(faction))
            found.append(KnownFaction(faction.key, faction.name, faction.years_in_words, ratings))
    return found
