"""`mechforge settings`."""

import click

from mechforge.app.requests import EDITIONS, NO_EDITION
from mechforge.cli import console
from mechforge.core.text import counted


@click.command("settings")
@click.option(
    "--edition",
    type=click.Choice((*EDITIONS, NO_EDITION), case_sensitive=False),
    help="Save the rules that you play by, or forget them with none.",
)
def command(edition: str | None) -> None:
    """Show what is saved for every run, or save the edition that you play."""
    from mechforge.app.settings import SettingsRequest, settings, settings_file

    saved = settings(SettingsRequest(edition))
    rows = [
        ("Edition", saved.edition or "none is saved, so book, or modern for a mixed Alpha Strike force"),
        ("Libraries", f"{counted(len(saved.libraries), 'path')}, which `mechforge library list` shows"),
        ("File", str(settings_file())),
    ]
    console.table((), rows)
