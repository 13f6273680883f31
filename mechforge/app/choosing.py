"""What is offered to a player who is choosing a design, force, scenario or map by its name."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from mechforge.app.browsing import Browser, Search, Unit
from mechforge.app.holdings import OwnFile
from mechforge.app.name_search import Typed, spelling_of
from mechforge.app.workspace import Workspace
from mechforge.core.files import bundled
from mechforge.formats.detect import bundled_files
from mechforge.library.entry import Entry, Filter

Sort = Literal["design", "force", "scenario", "map"]

MOST_IN_A_GROUP = 30
_FILE_KINDS: dict[Sort, str] = {"force": "roster", "scenario": "scenario", "map": "map"}
_SMALL_WORDS = ("and", "at", "from", "of", "on", "the")


class Choice(NamedTuple):
    """`input` is a path in the folder, or the name of something that is bundled or in the library."""

    input: str
    title: str
    sort: Sort
    is_own: bool
    entry: Entry | None = None


class Group(NamedTuple):
    """Choices under one heading. `more` counts those that fit too, and are left out."""

    title: str
    choices: list[Choice]
    more: int


class Offer(NamedTuple):
    """`taken_as` is the chassis that was searched for, if nothing has the name that was typed."""

    groups: list[Group]
    taken_as: str


def offer(
    browser: Browser, workspace: Workspace, typed: str, sorts: Sequence[Sort], kinds: Sequence[str] = ()
) -> Offer:
    """What fits the typed text: the player's own files, and then the others, each in the order of `sorts`.

    `kinds` are the kinds of unit to offer, if not all.
    """
    found: dict[Sort, list[Choice]] = {sort: [] for sort in sorts}
    if file_sorts := [sort for sort in found if sort in _FILE_KINDS]:
        files = browser.holdings.listing().files
        for sort in file_sorts:
            found[sort] = _fitting([*_own_files(files, sort), *_bundled_files(sort)], Typed(typed))
    taken_as = ""
    units: list[Unit] = []
    if "design" in found:
        results = browser.search(workspace, Search(typed, Filter(kinds=tuple(kinds))))
        # A guess at a chassis would only be in the way of a file that has the name.
        if not (results.taken_as and any(found.values())):
            units = results.units if typed.strip() else well_known_first(results.units)
            taken_as = results.taken_as

    groups = []
    for is_own in (True, False):
        for sort, files_of_sort in found.items():
            if sort == "design":
                groups.append(_design_group([unit for unit in units if unit.is_own == is_own], is_own))
            else:
                choices = [choice for choice in files_of_sort if choice.is_own == is_own]
                title = f"Your {sort}s" if is_own else f"{sort.capitalize()}s that come with MechForge"
                groups.append(Group(title, choices[:MOST_IN_A_GROUP], len(choices[MOST_IN_A_GROUP:])))
    return Offer([group for group in groups if group.choices], taken_as)


def _design_group(units: Sequence[Unit], is_own: bool) -> Group:
    shown = units[:MOST_IN_A_GROUP]
    choices = [Choice(unit.input, unit.entry.name, "design", is_own, unit.entry) for unit in shown]
    return Group("Your designs" if is_own else "Units in the library", choices, len(units) - len(shown))


def well_known_first(units: Sequence[Unit]) -> list[Unit]:
    """The bundled 'Mechs are a better start than the first few of thousands of names."""
    well_known = _bundled_mechs()
    return sorted(units, key=lambda unit: not unit.is_own and unit.entry.name not in well_known)


@cache
def _bundled_mechs() -> set[str]:
    return {path.stem for path in (bundled("designs") / "mechs").iterdir()}


def _own_files(files: Sequence[OwnFile], sort: Sort) -> list[Choice]:
    paths = [own.path for own in files if own.kind == _FILE_KINDS[sort]]
    return [Choice(path, Path(path).stem, sort, is_own=True) for path in paths]


def _bundled_files(sort: Sort) -> list[Choice]:
    titles = map(_as_a_title, bundled_files(f"{_FILE_KINDS[sort]}s"))
    return [Choice(title, title, sort, is_own=False) for title in titles]


def _as_a_title(name: str) -> str:
    return " ".join(word if word in _SMALL_WORDS else word.capitalize() for word in name.split())


def _fitting(choices: Sequence[Choice], typed: Typed) -> list[Choice]:
    spellings = {choice: spelling_of([choice.title, choice.input]) for choice in choices}
    fitting = [choice for choice in choices if typed.is_in(spellings[choice])]
    return sorted(fitting, key=lambda choice: typed.fit(spellings[choice])) if typed.words else fitting
