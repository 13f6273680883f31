"""The public functions. Each runs a command's use case, and returns what its `--format json` prints.

An input is a file, a folder, a .zip, or the name of a design in the library. `jobs` is 1 unless given, since
more processes need an `if __name__ == "__main__":` guard on Windows and macOS; None uses all cores.
"""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, cast, overload

from mechforge import results
from mechforge.app.requests import (
    ALL_GAMES,
    BUILD_GAMES,
    PLAYTEST_GAMES,
    RATING_GAMES,
    RATING_OPPONENTS,
    Feedback,
)
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.core.files import system_errors_as_messages
from mechforge.playtest.registry import DEFAULT_GAME

Input = str | os.PathLike[str]
Inputs = Input | Iterable[Input]


@system_errors_as_messages()
def validate(
    *inputs: Input,
    rules: str | int | None = None,
    year: int | None = None,
    official: bool = False,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[results.Verdict]:
    """A verdict for each design, roster, scenario or map, with Battle Values, cost and `diagnostics`.

    A file that cannot be read has its result too.
    """
    from mechforge.app import validate as use_case

    workspace = _workspace(library, tables, jobs, official=official, rules=rules, year=year)
    verdicts = use_case.validate(workspace, use_case.ValidateRequest(_names(inputs)))
    return cast(list[results.Verdict], [verdict.row for verdict in verdicts])


@system_errors_as_messages()
def show(
    *inputs: Input,
    explain: bool = False,
    rules: str | int | None = None,
    year: int | None = None,
    official: bool = False,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[results.Readout] | list[results.ForceUnit]:
    """A readout of each design or, if any input is a roster, a result for each unit of the force.

    Raises InputError for a roster that cannot be read.
    """
    from mechforge.app import show as use_case

    workspace = _workspace(library, tables, jobs, official=official, rules=rules, year=year)
    shown = use_case.show(workspace, use_case.ShowRequest(_names(inputs), explain))
    return cast(list[results.Readout] | list[results.ForceUnit], shown.rows())


class _SharedKeywords(TypedDict, total=False):
    allow_illegal: bool
    official: bool
    library: Inputs
    tables: Input | None
    jobs: int | None


class _ConvertKeywords(_SharedKeywords, total=False):
    explain: bool
    hexes: bool
    by: str
    large_scale: bool


@overload
def convert_to(
    scale: Literal["alpha-strike"], *inputs: Input, **keywords: Unpack[_ConvertKeywords]
) -> list[results.Card]: ...
@overload
def convert_to(
    scale: Literal["battleforce2"], *inputs: Input, **keywords: Unpack[_ConvertKeywords]
) -> list[results.Element]: ...
@overload
def convert_to(
    scale: Literal["planetary-assault"], *inputs: Input, **keywords: Unpack[_ConvertKeywords]
) -> list[results.Counter]: ...
@overload
def convert_to(
    scale: Literal["acs"], *inputs: Input, **keywords: Unpack[_ConvertKeywords]
) -> list[results.CombatElement]: ...
@overload
def convert_to(scale: str, *inputs: Input, **keywords: Unpack[_ConvertKeywords]) -> list[Any]: ...
@system_errors_as_messages()
def convert_to(
    scale: str,
    *inputs: Input,
    explain: bool = False,
    hexes: bool = False,
    by: str = "class",
    large_scale: bool = False,
    allow_illegal: bool = False,
    official: bool = False,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[Any]:
    """A result for each piece at the scale `alpha-strike`, `battleforce2`, `planetary-assault` or `acs`.

    What cannot be converted has a result with no figures, and `diagnostics` that say why.
    """
    from mechforge.app.convert import ConvertRequest, convert
    from mechforge.forces.registry import ScaleOptions

    workspace = _workspace(library, tables, jobs, official=official, allow_illegal=allow_illegal)
    options = ScaleOptions(explain=explain, hexes=hexes, by=by, large_scale=large_scale)
    return list(convert(workspace, ConvertRequest(_names(inputs), scale, options)).rows())


class _PlayTestKeywords(_SharedKeywords, total=False):
    scenario: Input | None
    edition: str | None
    games: int
    until: float | None
    seed: int
    bot_a: str
    bot_b: str
    scheduler: str | None
    survivors: Input | None
    log_game: int | None
    force: bool


@overload
def play_test(  # type: ignore[overload-overlap]
    *inputs: Input, game: Literal["all"], **keywords: Unpack[_PlayTestKeywords]
) -> results.Comparison: ...
@overload
def play_test(
    *inputs: Input, game: str | None = None, **keywords: Unpack[_PlayTestKeywords]
) -> results.PlayTest: ...
@system_errors_as_messages()
def play_test(
    *inputs: Input,
    game: str | None = None,
    scenario: Input | None = None,
    games: int = PLAYTEST_GAMES,
    until: float | None = None,
    seed: int = 1,
    bot_a: str = "tactical",
    bot_b: str = "tactical",
    allow_illegal: bool = False,
    official: bool = False,
    edition: str | None = None,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    survivors: Input | None = None,
    log_game: int | None = None,
    force: bool = False,
) -> results.PlayTest | results.Comparison:
    """Play two forces, or one scenario, many times. With `until`, such as 0.02, `games` is the most.

    With the folder `survivors`, each force is saved there as game number `log_game` leaves it, or else the
    first game. `force` lets those rosters replace ones that are not inputs.

    Raises InputError, before any game, for a bad force or scenario.
    """
    from mechforge.app.playtest import PlaytestRequest, playtest

    if game == ALL_GAMES and (scenario or len(inputs) == 1):
        game = None  # A scenario is played in its own game.
    request = PlaytestRequest(
        _names(inputs),
        game=game,
        scenario=os.fspath(scenario) if scenario else None,
        games=games,
        until=until,
        seed=seed,
        bots=(bot_a, bot_b),
        scheduler=scheduler,
        survivors=Path(survivors) if survivors else None,
        log_game=log_game,
        force=force,
    )
    result = playtest(
        _workspace(library, tables, jobs, edition=edition, official=official, allow_illegal=allow_illegal),
        request,
    )
    if result.interrupted:
        raise KeyboardInterrupt
    return cast(results.PlayTest | results.Comparison, result.as_json())


@system_errors_as_messages()
def rate(
    *inputs: Input,
    game: str = DEFAULT_GAME,
    against: Inputs = (),
    opponents: int = RATING_OPPONENTS,
    games: int = RATING_GAMES,
    seed: int = 1,
    allow_illegal: bool = False,
    edition: str | None = None,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> list[results.Rating]:
    """What each design is worth in play, beside its printed points. The best bargain comes first.

    Raises InputError for a design that is missing, is illegal or cannot be rated.
    """
    from mechforge.app import rate as use_case

    request = use_case.RateRequest(
        _names(inputs),
        game=game,
        against=_names(against),
        opponents=opponents,
        games=games,
        seed=seed,
        scheduler=scheduler,
    )
    rated = use_case.rate(
        _workspace(library, tables, jobs, edition=edition, allow_illegal=allow_illegal), request
    )
    if rated.interrupted:
        raise KeyboardInterrupt
    return cast(list[results.Rating], [rating.as_json() for rating in rated.ratings])


@system_errors_as_messages()
def force(
    *,
    game: str | None = None,
    pv: int | None = None,
    bv: int | None = None,
    points: int | None = None,
    types: str | Iterable[str] = (),
    kinds: str | Iterable[str] = (),
    units: int | None = None,
    faction: str | None = None,
    year: int | None = None,
    era: str | None = None,
    rating: str | None = None,
    salvage: bool = False,
    tech: str | None = None,
    organisation: str | None = None,
    skill: int | None = None,
    collection: Input | None = None,
    keep: Inputs = (),
    fit_skills: bool | None = None,
    role: str | None = None,
    scenario: str | None = None,
    quality: str | None = None,
    name: str = "",
    seed: int = 1,
    output: Input | None = None,
    overwrite: bool = False,
    official: bool = False,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> list[results.ForceUnit] | list[results.Counter]:
    """Build a legal force to a budget: its units or, for `planetary-assault`, its counters.

    `types` is the command's `--type`, `kinds` its `--kind`, and `collection` its `--from`. `output` saves the
    force as a roster. Raises InputError if no legal force is found, or if `output` exists and `overwrite`
    is not given.
    """
    from mechforge.app import force as use_case

    request = use_case.ForceRequest(
        game=game,
        pv=pv,
        bv=bv,
        points=points,
        types=_names(types),
        kinds=_names(kinds),
        units=units,
        faction=faction,
        year=year,
        era=era,
        rating=rating,
        salvage=salvage,
        tech=tech,
        organisation=organisation,
        skill=skill,
        collection=None if collection is None else os.fspath(collection),
        keep=_names(keep),
        fit_skills=fit_skills,
        role=role,
        scenario=scenario,
        quality=quality,
        name=name,
        seed=seed,
        output=_path(output),
        overwrite=overwrite,
    )
    not_kept: list[Diagnostic] = []
    bought = use_case.force(
        _workspace(library, tables, jobs, official=official), request, Feedback(report=not_kept.extend)
    )
    rows = bought.force.rows()
    rows[0]["diagnostics"] += [each.as_json() for each in not_kept]
    return cast(list[results.ForceUnit] | list[results.Counter], rows)


@system_errors_as_messages()
def scenario(
    game: str | None = None,
    *,
    type: str | None = None,
    points: int | None = None,
    faction: str | Iterable[str] = (),
    year: int | None = None,
    era: str | None = None,
    salvage: bool = False,
    seed: int = 1,
    balance: bool = False,
    source: Input | None = None,
    games: int | None = None,
    output: Input | None = None,
    overwrite: bool = False,
    edition: str | None = None,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> results.Scenario:
    """Roll up a scenario: its type, map and forces. `output` saves it as a .yaml file.

    `faction` is the attacker's, or a pair of the attacker's and the defender's.
    `balance` evens the forces by play, with up to `games` games for each version of them. With a `source`,
    it evens that scenario, and none is rolled. Raises InputError if no forces fit, or if `output` exists and
    `overwrite` is not given.
    """
    from mechforge.app import scenario as use_case

    request = use_case.ScenarioRequest(
        game,
        kind=type,
        points=points,
        factions=_names(faction),
        year=year,
        era=era,
        salvage=salvage,
        seed=seed,
        balance=balance,
        source=None if source is None else os.fspath(source),
        games=games,
        output=_path(output),
        overwrite=overwrite,
    )
    made = use_case.scenario(_workspace(library, tables, jobs, edition=edition), request)
    return cast(results.Scenario, made.as_json())


@system_errors_as_messages()
def print_sheets(
    *inputs: Input,
    output: Input,
    sheet: str | None = None,
    blank: bool = False,
    body: str = "biped",
    seed: int = 1,
    game: str | None = None,
    allow_illegal: bool = False,
    official: bool = False,
    edition: str | None = None,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
    **options: Any,
) -> results.Printout:
    """Print one force, a scenario, a map or a blank sheet to a .pdf, .html or .png file, or into a folder.

    Without `sheet`, a force prints its record sheets and a scenario its kit, which is the first game of a
    play-test with this `seed`. `options` are the flags of `mechforge print`, such as `paper="a4"` or
    `playing_size=True`. With `sheet="reference"`, a force prints the reference page of `game`. Raises
    InputError if nothing can be printed.
    """
    from mechforge.app.print import PrintRequest, print_inputs
    from mechforge.sheets.options import PrintOptions

    if options.get("templates"):
        options["templates"] = Path(options["templates"])
    if "cards" in options:
        options["cards"] = str(options["cards"])
    request = PrintRequest(
        _names(inputs),
        Path(output),
        sheet=sheet,
        options=PrintOptions(**options),
        blank=blank,
        body=body,
        seed=seed,
        game=game,
    )
    printout = print_inputs(
        _workspace(library, tables, jobs, edition=edition, official=official, allow_illegal=allow_illegal),
        request,
    )
    return cast(results.Printout, printout.as_json())


@system_errors_as_messages()
def build(
    *inputs: Input,
    output: Input = "output",
    games: int = BUILD_GAMES,
    seed: int = 1,
    paper: str = "letter",
    rules: str | int | None = None,
    year: int | None = None,
    allow_illegal: bool = False,
    official: bool = False,
    edition: str | None = None,
    library: Inputs = (),
    tables: Input | None = None,
    jobs: int | None = 1,
) -> results.Build:
    """The whole pipeline, into a folder. With no input it builds the bundled sample company."""
    from mechforge.app import build as use_case

    workspace = _workspace(
        library,
        tables,
        jobs,
        edition=edition,
        official=official,
        rules=rules,
        year=year,
        allow_illegal=allow_illegal,
    )
    request = use_case.BuildRequest(_names(inputs), Path(output), games=games, seed=seed, paper=paper)
    return cast(results.Build, use_case.build(workspace, request).as_json())


def _names(given: Inputs) -> tuple[str, ...]:
    """One name or path, or any number of them, as text."""
    if isinstance(given, str | os.PathLike):
        return (os.fspath(given),)
    return tuple(os.fspath(each) for each in given)


def _path(given: Input | None) -> Path | None:
    return None if given is None else Path(given)


def _workspace(
    library: Inputs,
    tables: Input | None,
    jobs: int | None,
    *,
    rules: str | int | None = None,
    year: int | None = None,
    allow_illegal: bool = False,
    official: bool = False,
    edition: str | None = None,
) -> Workspace:
    workspace = Workspace(
        libraries=map(Path, _names(library)),
        tables=_path(tables),
        rules=None if rules is None else str(rules).lower(),
        year=year,
        allow_illegal=allow_illegal,
        official=official,
        edition=edition,
        jobs=jobs,
    )
    try:
        findings = workspace.check_overlays()
    except InputError as error:
        # A faulty overlay is an error only in the results that need its table.
        findings = list(error.diagnostics)
    for finding in findings:
        warnings.warn(str(finding), stacklevel=4)
    return workspace
