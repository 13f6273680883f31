"""Options that several commands share."""

import functools
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mechforge.app.requests import EDITIONS, RequestError
from mechforge.app.workspace import Input, Workspace, piped_text
from mechforge.cli.console import report
from mechforge.units.design import RULES

Command = Callable[..., Any]

jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]"
)
allow_illegal_option = click.option(
    "--allow-illegal", is_flag=True, help="Take illegal designs too, and mark them."
)
official_option = click.option(
    "--official", is_flag=True, help="Take cards and Battle Values from saved Master Unit List replies."
)
edition_option = click.option(
    "--edition",
    type=click.Choice(EDITIONS, case_sensitive=False),
    help="The rules: each game's first book, or Total Warfare and the Commander's Edition.  [default: book]",
)
paper_option = click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="letter",
    envvar="MECHFORGE_PAPER",
    show_default=True,
    show_envvar=True,
)
era_option = click.option(
    "--era", metavar="ERA", help="In place of --year: an era such as Clan Invasion, taken at its last year."
)
salvage_option = click.option(
    "--salvage", is_flag=True, help="With --faction, also take what it captures from its enemies."
)
rating_option = click.option(
    "--rating", metavar="RATING", help="With --faction, its equipment rating, such as A, F or Front Line."
)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")


def with_standard_input(
    _context: click.Context, _parameter: click.Parameter, inputs: tuple[str, ...]
) -> tuple[Input, ...]:
    """A click callback that puts the text of standard input in the place of `-`."""
    if "-" not in inputs:
        return inputs
    if sys.stdin and sys.stdin.isatty():
        click.echo("Paste the list, and end it with Ctrl-D (on Windows, Ctrl-Z and Enter).", err=True)
    text = piped_text(sys.stdin.buffer if sys.stdin else io.BytesIO())
    return tuple(text if given == "-" else given for given in inputs)


def rules_options(command: Command) -> Command:
    """`--rules` and `--year`, which `with_workspace` takes in."""
    year = click.option(
        "--year", type=click.IntRange(0), metavar="YEAR", help="Refuse anything invented later."
    )
    rules = click.option(
        "--rules",
        type=click.Choice(RULES, case_sensitive=False),
        help="Hold every design to these rules, whatever its own `rules` key says.",
    )
    return rules(year(command))


def format_option(*formats: str) -> Callable[[Command], Command]:
    """`--format`, as the parameter `output_format`. The first is the default."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option("--format", "output_format", type=choice, default=formats[0], show_default=True)


def with_usage_errors(command: Command) -> Command:
    """Report a request that makes no sense as a mistake in the command line."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> Any:
        try:
            return command(**options)
        except RequestError as error:
            if error.option:
                raise click.BadParameter(error.message, param_hint=error.option) from None
            raise click.UsageError(error.message) from None

    return wrapper


def with_workspace(command: Command) -> Command:
    """Add `--library` and `--tables`, and hand the command a `workspace` in their place.

    It also takes in the command's `--rules`, `--year`, `--allow-illegal`, `--official`, `--edition` and
    `--jobs`, if it has them.
    """

    @click.option(
        "--library",
        "libraries",
        multiple=True,
        type=click.Path(exists=True, path_type=Path),
        help="A folder or archive in which to find designs by name, as in MECHFORGE_LIBRARY.",
    )
    @click.option(
        "--tables",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of your own tables, to overlay the bundled ones.",
    )
    @with_usage_errors
    @functools.wraps(command)
    def wrapper(libraries: tuple[Path, ...], tables: Path | None, **options: Any) -> Any:
        workspace = Workspace(
            libraries=libraries,
            tables=tables,
            rules=options.pop("rules", None),
            year=options.pop("year", None),
            allow_illegal=options.pop("allow_illegal", False),
            official=options.pop("official", False),
            edition=options.pop("edition", None),
            jobs=options.pop("jobs", None),
        )
        report(workspace.check_overlays())
        return command(workspace=workspace, **options)

    return wrapper
