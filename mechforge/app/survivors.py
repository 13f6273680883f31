"""Saving the forces of one play-tested game as rosters, with their damage."""

from collections.abc import Sequence
from pathlib import Path

from mechforge.app.requests import Feedback
from mechforge.app.roster_files import roster_files, write_all
from mechforge.forces.saving import free_path
from mechforge.formats.outputs import already_holds, check_output
from mechforge.library.settings import Settings
from mechforge.units.force import Roster


def save_survivors(
    rosters: Sequence[Roster], folder: Path, settings: Settings, overwrite: bool, feedback: Feedback
) -> list[Path]:
    """Write each force into the folder under its name, and return the paths.

    Neither is written if either would take the place of an input, or without `overwrite` of another roster.
    """
    taken: set[str] = set()
    planned = {}
    for roster in rosters:
        path = free_path(folder, roster.name, "yaml", taken)
        files, findings = roster_files(roster, settings, "yaml", path)
        check_output(path, "roster", overwrite=overwrite or already_holds(path, files[path]))
        feedback.report(findings)
        planned[path] = files
    for path, files in planned.items():
        write_all(files, overwrite=overwrite or already_holds(path, files[path]), roster=path)
    return list(planned)
