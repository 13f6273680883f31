"""The `mechforge` command. Each subcommand is a module with a `command`, imported only when it runs."""

import atexit
import gc
import io
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from mechforge.cli.group import Group
from mechforge.core.diagnostic import InputError
from mechforge.core.files import SYSTEM_ERROR, system_errors_as_messages, system_fault
from mechforge.core.version import __version__

COMMANDS = (
    "serve",
    "build",
    "validate",
    "show",
    "new",
    "convert",
    "print",
    "playtest",
    "rate",
    "replay",
    "force",
    "scenario",
    "library",
    "settings",
    "equipment",
    "tables",
    "templates",
)
OBJECTS_BETWEEN_COLLECTIONS = 100_000
COLLECTIONS_BETWEEN_DEEPER_ONES = 1


class _Commands(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"mechforge.cli.{cmd_name}").command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        try:
            return super().main(*args, **options)
        except OSError as error:
            # Not even the help, or a message, could be shown.
            with suppress(OSError):
                click.echo(system_fault(SYSTEM_ERROR, "show the output", "", error), err=True)
            sys.exit(1)
        finally:
            _drop_what_cannot_be_shown()

    def invoke(self, ctx: click.Context) -> Any:
        # Most objects last as long as the command, so looking for garbage often, or at exit, finds little.
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, COLLECTIONS_BETWEEN_DEEPER_ONES)
        atexit.register(gc.freeze)
        if sys.stdout is None:  # It has been closed, or the program has no console.
            sys.stdout = io.TextIOWrapper(io.BytesIO())
        if sys.stderr is None:
            sys.stderr = io.TextIOWrapper(io.BytesIO())
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Windows would otherwise write a pipe in its legacy code page, which lacks most names.
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            with system_errors_as_messages():
                return super().invoke(ctx)
        except InputError as error:
            from mechforge.cli.console import report

            report(error.diagnostics)
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(130)


def _drop_what_cannot_be_shown() -> None:
    """Python would try once more to write it as it exits, and complain in its own words."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        try:
            if stream:
                stream.flush()
        except OSError:
            setattr(sys, name, io.StringIO())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="mechforge")
def main() -> None:
    """Check, convert, play-test and print BattleTech 'Mech designs.

    An INPUT is a file, a folder, a .zip, or the name of a design in the library, such as "Griffin GRF-1N".
    A force may also be a MekBay link in quotes, or - for a list that is pasted on standard input.
    """
