"""Library: add, remove, list and search the folders and archives in which designs are found by name."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mechforge.app.factions import FactionWish, settle
from mechforge.app.requests import (
    FORCE_LIMITS,
    SEARCH_ORDERS,
    SEARCH_ROLES,
    SILENT,
    Feedback,
    RequestError,
    check_choice,
)
from mechforge.app.workspace import Workspace
from mechforge.core.text import counted, match_key
from mechforge.kinds.registry import KINDS
from mechforge.library import saved
from mechforge.library.entry import Entry, Filter

__all__ = ["Added", "Filter", "Found", "Listed", "SearchRequest", "add", "list_libraries", "remove", "search"]


class Added(NamedTuple):
    """What a new library holds. `unread` counts the files that gave no design."""

    path: Path
    designs: int
    illegal: int
    unread: int
    has_renames: bool
    unit_lists: int
    table_years: list[int]
    factions: int
    has_eras: bool

    def in_words(self) -> list[str]:
        """Each thing that was found, as a phrase."""
        found = [counted(self.designs, "design")]
        if self.illegal:
            found.append(f"{self.illegal:,} of them illegal")
        if self.unread:
            found.append(f"{counted(self.unread, 'file')} that gave no design")
        if self.has_renames:
            found.append("MegaMek's list of renames")
        if self.unit_lists:
            found.append(
                f"{counted(self.unit_lists, 'file')} of official figures, for --official and --faction"
            )
        if years := self.table_years:
            span = f"{years[0]} to {years[-1]}" if len(years) > 1 else years[0]
            found.append(f"{counted(len(years), 'faction table')}, for {span}")
        if self.factions:
            found.append(counted(self.factions, "faction"))
        if self.has_eras:
            found.append("the eras")
        return found


class Listed(NamedTuple):
    """One library. `missing` means that its path no longer exists.

    `faction_tables` counts the years that have one, and `replies` those of the Master Unit List.
    """

    path: str
    designs: int
    illegal: int
    unread: int
    missing: bool
    faction_tables: int
    factions: int
    eras: bool
    replies: int

    def besides_designs(self) -> list[str]:
        """Each other thing that it holds, as a phrase."""
        counts = {
            "faction table": self.faction_tables,
            "faction": self.factions,
            "Master Unit List file": self.replies,
        }
        found = [counted(count, noun) for noun, count in counts.items() if count]
        if self.eras:
            found.append("the eras")
        return found


class Found(NamedTuple):
    """A design that a search found.

    In a faction's list it has a `rarity`, and a `share` of the draws for its kind of unit, as a percentage.
    """

    entry: Entry
    rarity: str = ""
    share: float | None = None

    def as_json(self) -> dict[str, object]:
        if self.share is None:
            return self.entry.as_json()
        return self.entry.as_json() | {"rarity": self.rarity or None, "share": round(self.share, 3)}


@dataclass(frozen=True)
class SearchRequest:
    """`sort` is name, tons, year, bv, pv or, with a faction, rarity."""

    wanted: Filter
    sort: str = "name"
    faction: str | None = None
    era: str | None = None
    rating: str | None = None
    salvage: bool = False


def add(path: Path, jobs: int | None = 1, feedback: Feedback = SILENT) -> Added:
    """Index a folder or archive, and save it before the others. Raises InputError if it has no design."""
    shelf, warnings = saved.add_library(path, jobs, feedback.progress)
    feedback.report(warnings)
    return Added(
        path=shelf.path,
        designs=len(shelf.entries) + len(shelf.based),
        illegal=sum(not entry.valid for entry in shelf.entries),
        unread=len(shelf.unread),
        has_renames=bool(shelf.renames),
        unit_lists=len(shelf.unit_lists),
        table_years=shelf.table_years,
        factions=shelf.faction_count,
        has_eras=shelf.has_eras,
    )


def remove(path: Path) -> Path:
    """Forget a saved library, and return its full path. Raises InputError if it is not one."""
    return saved.remove_library(path)


def list_libraries(workspace: Workspace, feedback: Feedback = SILENT) -> list[Listed]:
    """The libraries, in the order in which they are searched."""
    workspace.refresh(feedback)
    return [
        Listed(
            path=str(shelf.path),
            designs=len(shelf.entries),
            illegal=sum(not entry.valid for entry in shelf.entries),
            unread=len(shelf.unread) + len(shelf.based),
            missing=not shelf.path.exists(),
            faction_tables=len(shelf.table_years),
            factions=shelf.faction_count,
            eras=shelf.has_eras,
            replies=len(shelf.unit_lists),
        )
        for shelf in workspace.library.shelves
    ]


def search(workspace: Workspace, request: SearchRequest, feedback: Feedback = SILENT) -> list[Found]:
    """The designs that pass every filter."""
    check_choice("sort", request.sort, SEARCH_ORDERS)
    for kind in request.wanted.kinds:
        check_choice("kind", kind, KINDS)
    for role in request.wanted.roles:
        if match_key(role) not in map(match_key, SEARCH_ROLES):
            raise RequestError(f"{role!r} is not one of {', '.join(SEARCH_ROLES)}", "--role")
    if request.sort == "rarity" and request.faction is None:
        raise RequestError("--sort rarity needs --faction.")
    wish = _faction_wish(request)
    workspace.refresh(feedback)
    year, fielded = settle(workspace, wish, feedback)
    wanted = request.wanted
    if request.era and year:
        wanted = wanted._replace(years=range(year + 1))

    entries = workspace.library.entries
    if fielded:
        shares = fielded.shares(entries)
        listed = (entry for entry in entries if entry.name in shares)
        every = [Found(entry, fielded.rarities[entry.name].word, shares[entry.name]) for entry in listed]
        feedback.notice(f"This is {fielded.in_words}.")
    else:
        every = [Found(entry) for entry in entries]
    found = [each for each in every if wanted.passes(each.entry)]
    if request.sort == "rarity":
        found.sort(key=lambda each: -(each.share or 0))
    elif request.sort != "name":
        found.sort(key=lambda each: getattr(each.entry, request.sort) or 0)
    return found


def _faction_wish(request: SearchRequest) -> FactionWish:
    """Of a range of years, a faction's list is that of the last."""
    years = request.wanted.years
    year = None
    if years and (request.faction or request.era):
        year = years[-1]
        if year > FORCE_LIMITS["year"][1]:
            raise RequestError("a faction's list is of one year, so give the range an end", "--year")
    wish = FactionWish(request.faction, year, request.era, request.rating, request.salvage)
    wish.check()
    return wish
