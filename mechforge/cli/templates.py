"""`mechforge templates`."""

from pathlib import Path

import click

from mechforge.app.templates import choose_templates, copy_templates
from mechforge.cli.console import say
from mechforge.cli.options import force_option, with_usage_errors


@click.command("templates")
@click.argument("names", metavar="[NAME...]", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write copies to this folder; or one to a file, or to - to print it.",
)
@force_option
@with_usage_errors
def command(names: tuple[str, ...], output: Path | None, force: bool) -> None:
    """List the sheet templates, or copy them to edit for --templates.

    card.xml and record.xml say where everything goes on a card and on a record sheet. theme.html has the
    colours.
    """
    if output is None:
        for name in choose_templates(names):
            say(name)
        return
    for copy in copy_templates(names, output, overwrite=force):
        say(str(copy))
