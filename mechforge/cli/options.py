"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mechforge.library.settings import Settings, libraries_in_environment
from mechforge.units.design import RULES

Command = Callable[..., Any]

jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]"
)
allow_illegal_option = click.option(
    "--allow-illegal", is_flag=True, help="Take illegal designs too, and mark them."
)
paper_option = click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="letter",
    envvar="MECHFORGE_PAPER",
    show_default=True,
    show_envvar=True,
)
force_option = click.option("--force", is_flag=True, help="Overwrite files that exist.")


def rules_options(command: Command) -> Command:
    """`--rules` and `--year`, which `with_setting` takes in."""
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


def with_settings(command: Command) -> Command:
    """Add `--library` and `--tables`, and hand the command `settings` in their place.

    The settings also take in the command's own `--rules`, `--year` and `--allow-illegal`, if it has them.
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
    @functools.wraps(command)
    def wrapper(libraries: tuple[Path, ...], tables: Path | None, **others: Any) -> Any:
        own = {key: others.pop(key) for key in ("rules", "year", "allow_illegal") if key in others}
        settings = Settings(tables, (*libraries, *libraries_in_environment()), **own)
        for name in settings.ruleset.overlays:
            settings.ruleset.table(name)
        return command(settings=settings, **others)

    return wrapper
