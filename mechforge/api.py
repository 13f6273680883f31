"""The public functions. Each does what a command does, and returns what its `--format json` prints.

An input is a file, a folder, a .zip, or the name of a design in the library. `jobs` is 1 unless given, since
more processes need an `if __name__ == "__main__":` guard on Windows and macOS; None uses all cores.
"""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from mechforge.app import BUILD_GAMES
from mechforge.app.results import converted, verdict
from mechforge.core.diagnostic import InputError, Place
from mechforge.core.files import UNREADABLE
from mechforge.core.text import listed
from mechforge.forces.loading import load_force
from mechforge.formats.detect import is_roster
from mechforge.library.batch import batch_of
from mechforge.library.index import Library
from mechforge.library.settings import Settings, libraries_in_environment
from mechforge.units.design import RULES

Input = str | os.PathLike[str]
Result = dict[str, Any]


def validate(
    *inputs: Input,
    rules: str | int | None = None,
    year: int | None = None,
    library: Input | Iterable[Input] = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[Result]:
    """A verdict for each design or roster, with Battle Values, cost and `diagnostics`.

    A file that cannot be read has its result too.
    """
    from mechforge.app.verdicts import roster_verdict

    settings = _settings(library, tables, rules=rules, year=year)
    results = []
    for rosters, given in _runs(inputs):
        if rosters:
            results += [roster_verdict(each, settings) for each in given]
        else:
            results += [each for some in batch_of(given, settings).run(verdict, jobs) for each in some]
    return [result.row for result in results]


def convert_to(
    scale: str,
    *inputs: Input,
    explain: bool = False,
    hexes: bool = False,
    by: str = "class",
    large_scale: bool = False,
    allow_illegal: bool = False,
    library: Input | Iterable[Input] = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[Result]:
    """A result for each piece at the scale `alpha-strike`, `battleforce2`, `planetary-assault` or `acs`.

    What cannot be converted has a result with no figures, and `diagnostics` that say why.
    """
    from mechforge.app.conversions import forces_of, wants_forces
    from mechforge.forces.rows import SCALES, failure_row, rows_of, to_scale

    _choose("scale", scale, SCALES)
    _choose("by", by, ("class", "stats"))
    names, settings = _names(inputs), _settings(library, tables, allow_illegal=allow_illegal)
    if not wants_forces(names, scale):
        work = partial(converted, scale=scale, hexes=hexes, explain=explain)
        return [result.row for some in batch_of(names, settings).run(work, jobs) for result in some]
    rows = []
    for given, roster in forces_of(names, Library(settings, jobs), jobs):
        if isinstance(roster, InputError):
            rows.append(failure_row(given, roster.diagnostics, scale))
        else:
            force = to_scale(roster, settings.ruleset, scale, by=by, large=large_scale, explain=explain)
            rows += rows_of(force, roster, settings.ruleset, scale, hexes=hexes, explain=explain)
    return rows


def play_test(
    *inputs: Input,
    game: str | None = None,
    scenario: Input | None = None,
    games: int = 400,
    until: float | None = None,
    seed: int = 1,
    bot_a: str = "tactical",
    bot_b: str = "tactical",
    allow_illegal: bool = False,
    library: Input | Iterable[Input] = (),
    tables: Input | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Result:
    """Play two forces, or one scenario, many times. With `until`, such as 0.02, `games` is the most.

    Raises InputError, before any game, for a bad force or scenario.
    """
    from mechforge.playtest.comparison import playtest_all
    from mechforge.playtest.running import playtest
    from mechforge.playtest.scenarios import gather

    if not 1 <= len(inputs) <= 2 and not (scenario and not inputs):
        raise ValueError("give two forces or one scenario")
    settings = _settings(library, tables, allow_illegal=allow_illegal)
    every = game == "all"
    a, b, staged = gather(
        _names(inputs), os.fspath(scenario) if scenario else None, None if every else game, settings, jobs
    )
    shared: dict[str, Any] = {"games": games, "seed": seed, "bots": (bot_a, bot_b), "until": until}
    shared |= {"jobs": jobs, "scheduler": scheduler, "ruleset": settings.ruleset}
    if every and not staged:
        return playtest_all(a, b, **shared).as_json()
    return playtest(a, b, game=game, scenario=staged, **shared).as_json()


def print_sheets(
    *inputs: Input,
    output: Input,
    sheet: str = "record",
    allow_illegal: bool = False,
    library: Input | Iterable[Input] = (),
    tables: Input | None = None,
    jobs: int | None = 1,
    **options: Any,
) -> Result:
    """Print one force to a .pdf, .html or .png file. Returns its `files`, `pages` and `diagnostics`.

    `options` are the flags of `mechforge print`, such as `paper="a4"` or `page_breaks=True`. Raises
    InputError if nothing can be printed.
    """
    from mechforge.sheets.options import PrintOptions
    from mechforge.sheets.printing import print_roster

    if options.get("templates"):
        options["templates"] = Path(options["templates"])
    if "cards" in options:
        options["cards"] = str(options["cards"])
    path, chosen = Path(output), PrintOptions(**options)
    settings = _settings(library, tables, allow_illegal=allow_illegal)
    roster = load_force(_names(inputs), settings, jobs)
    form = path.suffix.lower()[1:]
    try:
        printed = print_roster(roster, sheet, path, settings.ruleset, chosen, output_format=form, jobs=jobs)
    except InputError as error:
        raise InputError(*roster.diagnostics, *error.diagnostics) from None
    return {
        "files": list(map(str, printed.paths)),
        "pages": printed.pages,
        "diagnostics": [found.as_json() for found in (*roster.diagnostics, *printed.diagnostics)],
    }


def build(
    *inputs: Input,
    output: Input = "output",
    games: int = BUILD_GAMES,
    seed: int = 1,
    paper: str = "letter",
    rules: str | int | None = None,
    year: int | None = None,
    allow_illegal: bool = False,
    library: Input | Iterable[Input] = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> Result:
    """The whole pipeline, into a folder. With no input it builds the bundled sample company."""
    from mechforge.app import build as pipeline

    settings = _settings(library, tables, rules=rules, year=year, allow_illegal=allow_illegal)
    built = pipeline.build(
        _names(inputs), Path(output), settings, games=games, seed=seed, paper=paper, jobs=jobs
    )
    return built.as_json()


def _names(inputs: Iterable[Input]) -> list[str]:
    return [os.fspath(each) for each in inputs]


def _runs(inputs: Iterable[Input]) -> list[tuple[bool, list[str]]]:
    return [(rosters, list(run)) for rosters, run in groupby(_names(inputs), is_roster)]


def _choose(name: str, value: str, choices: Sequence[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}; choose {listed(choices, 'or')}")


def _settings(
    library: Input | Iterable[Input], tables: Input | None, rules: str | int | None = None, **others: Any
) -> Settings:
    libraries = [Path(library)] if isinstance(library, str | os.PathLike) else list(map(Path, library))
    folder = None if tables is None else Path(tables)
    for path in (*libraries, *([folder] if folder else [])):
        if not path.exists():
            raise InputError(
                UNREADABLE("there is no such folder or archive", Place(str(path)), "check its path")
            )
    if rules is not None:
        _choose("rules", rules := str(rules).lower(), RULES)
    return Settings(folder, (*libraries, *libraries_in_environment()), rules, **others)
