"""`mechforge tables`."""

from pathlib import Path

import click

from mechforge.cli import console
from mechforge.cli.options import force_option, with_usage_errors


@click.command("tables")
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
    """List the rules tables and their sources, or copy them to edit for --tables."""
    from mechforge.app.tables import TablesRequest, copy_tables, list_tables

    request = TablesRequest(names)
    if output is None:
        console.table(("Table", "Rows", "Basis", "Source"), list_tables(request), right=[1])
        return
    for copy in copy_tables(request, output, overwrite=force):
        console.say(str(copy))
