"""Library: add, remove, list and search the folders and archives in which designs are found by name."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mechforge.app.requests import SEARCH_ROLES, SILENT, Feedback, RequestError, check_choice
from mechforge.app.workspace import Workspace
from mechforge.core.text import match_key
from mechforge.kinds.registry import KINDS
from mechforge.library import saved
from mechforge.library.entry import Entry, Filter

__all__ = ["Added", "Filter", "Listed", "SearchRequest", "add", "list_libraries", "remove", "search"]


class Added(NamedTuple):
    """What a new library holds. `unread` counts the files that gave no design."""

    path: Path
    designs: int
    illegal: int
    unread: int
    has_renames: bool
    unit_lists: int


class Listed(NamedTuple):
    """One library. `missing` means that its path no longer exists."""

    path: str
    designs: int
    illegal: int
    unread: int
    missing: bool


@dataclass(frozen=True)
class SearchRequest:
    """`sort` is name, tons, year, bv or pv."""

    wanted: Filter
    sort: str = "name"


def add(path: Path, jobs: int | None = 1, feedback: Feedback = SILENT) -> Added:
    """Index a folder or archive, and save it before the others. Raises InputError if it has no design."""
    shelf = saved.add_library(path, jobs, feedback.progress)
    return Added(
        path=shelf.path,
        designs=len(shelf.entries) + len(shelf.based),
        illegal=sum(not entry.valid for entry in shelf.entries),
        unread=len(shelf.unread),
        has_renames=bool(shelf.renames),
        unit_lists=len(shelf.unit_lists),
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
        )
        for shelf in workspace.library.shelves
    ]


def search(workspace: Workspace, request: SearchRequest, feedback: Feedback = SILENT) -> list[Entry]:
    """The designs that pass every filter."""
    check_choice("sort", request.sort, ("name", "tons", "year", "bv", "pv"))
    for kind in request.wanted.kinds:
        check_choice("kind", kind, KINDS)
    for role in request.wanted.roles:
        if match_key(role) not in map(match_key, SEARCH_ROLES):
            raise RequestError(f"{role!r} is not one of {', '.join(SEARCH_ROLES)}", "--role")
    workspace.refresh(feedback)
    entries = [entry for entry in workspace.library.entries if request.wanted.passes(entry)]
    if request.sort != "name":
        entries.sort(key=lambda entry: getattr(entry, request.sort) or 0)
    return entries
