"""`mechforge new`."""

from pathlib import Path

import click

from mechforge.cli import console
from mechforge.cli.options import force_option, with_settings
from mechforge.core.files import write_file
from mechforge.core.text import file_name
from mechforge.library.settings import Settings


@click.command("new")
@click.argument("name")
@click.option("--from", "original", metavar="DESIGN", help="Start from a copy of this design.")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="The file or folder, or - to print it.  [default: NAME.yaml]",
)
@force_option
@with_settings
def command(name: str, original: str | None, output: Path | None, force: bool, settings: Settings) -> None:
    """Write a commented, legal YAML design to start from, such as "Anvilback ANV-1"."""
    from mechforge.construction.starter import starter
    from mechforge.library.batch import one_design

    if name.lower().endswith((".yaml", ".yml")):
        name, output = Path(name).stem, output or Path(name)
    if not name.strip() or len(name) > 200 or not name.isprintable():
        raise click.BadParameter("give the design a name of 1 to 200 printable characters", param_hint="NAME")
    checked = one_design(original, settings) if original else None
    if checked and not checked.valid:
        console.report(checked.diagnostics)
        console.notice(f"{checked.name} is illegal, so the copy may be too.")
    text = starter(name, checked.mech if checked else None, settings.ruleset)
    if output == Path("-"):
        console.write([text])
        return
    path = (
        output
        if output and output.suffix.lower() in (".yaml", ".yml")
        else (output or Path()) / f"{file_name(name)}.yaml"
    )
    write_file(path, text, overwrite=force)
    console.say(str(path))
    console.notice(f'Edit it while `mechforge validate --watch "{path}"` runs.')
