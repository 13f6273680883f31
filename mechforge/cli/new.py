"""`mechforge new`."""

from pathlib import Path

import click

from mechforge.app.workspace import Workspace
from mechforge.cli import console
from mechforge.cli.options import force_option, with_workspace
from mechforge.kinds.registry import KINDS


@click.command("new")
@click.argument("name")
@click.option("--from", "original", metavar="DESIGN", help="Start from a copy of this design.")
@click.option(
    "--kind", type=click.Choice(tuple(KINDS), case_sensitive=False), help="The kind of unit.  [default: mech]"
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="The file or folder, or - to print it.  [default: NAME.yaml]",
)
@force_option
@with_workspace
def command(
    name: str, original: str | None, kind: str | None, output: Path | None, force: bool, workspace: Workspace
) -> None:
    """Write a commented, legal YAML design to start from, such as "Anvilback ANV-1"."""
    from mechforge.app.new import NewRequest, new

    design = new(
        workspace, NewRequest(name, original, output, overwrite=force, kind=kind), console.feedback()
    )
    if design.file is None:
        console.write([design.text])
        return
    console.say(str(design.file))
    console.notice(f'Edit it while `mechforge validate --watch "{design.file}"` runs.')
