"""Taking in a file that the player has dropped on the workbench. It never replaces one in the folder."""

import filecmp
import os
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mechforge.app.folder import LARGEST_EDITED, Folder
from mechforge.app.force_editor.files import copy_force
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import UNWRITABLE, read_text, system_fault, too_large
from mechforge.core.text import file_name
from mechforge.formats import game_log
from mechforge.formats.archive import LARGEST_ARCHIVE
from mechforge.formats.detect import LARGEST_ROSTER, LIST_SUFFIXES, ROSTER_SUFFIXES
from mechforge.formats.lists.jeffs_tools import parts_of_export
from mechforge.formats.outputs import kind_held
from mechforge.formats.sources import DESIGN_SUFFIXES, Source
from mechforge.library.official import LARGEST_REPLY, is_unit_list
from mechforge.library.shelf import RENAMES
from mechforge.playtest.maps import LARGEST_MAP
from mechforge.sheets.pictures import LARGEST_FILE, PICTURE_SUFFIXES

NOT_TAKEN = Code("file-not-taken", "The workbench has no use for a file that was dropped on it.")

_LIMITS = {
    **dict.fromkeys(DESIGN_SUFFIXES, LARGEST_EDITED),
    **dict.fromkeys((*ROSTER_SUFFIXES, *LIST_SUFFIXES), LARGEST_ROSTER),
    **dict.fromkeys(PICTURE_SUFFIXES, LARGEST_FILE),
    ".board": LARGEST_MAP,
    ".json": LARGEST_REPLY,
    ".jsonl": game_log.LARGEST,
    ".zip": LARGEST_ARCHIVE,
}
"""The most bytes that the readers take of a file, by its ending."""
ENDINGS = tuple(_LIMITS)


class Arrival(NamedTuple):
    """What became of a file. `paths` are the files of the folder that now hold it.

    One that `is_a_library` is still to be added as one. One that `was_here` was in the folder already.
    """

    paths: list[str]
    findings: tuple[Diagnostic, ...] = ()
    is_a_library: bool = False
    was_here: bool = False


def name_to_keep(name: str, size: int) -> str:
    """A safe name for a file. Raises InputError if no reader takes one of this name and size."""
    suffix = Path(name).suffix.lower()
    if suffix not in _LIMITS:
        remedy = "give a design, roster, list, scenario, map, game log, picture or .zip of designs"
        if suffix == ".xml":
            remedy = "MegaMek's faction tables are read with their folder, so add that as a library"
        raise InputError(NOT_TAKEN("the workbench does not read this kind of file", Place(name), remedy))
    if not size:
        raise InputError(NOT_TAKEN("the file is empty", Place(name), "check that it is the right file"))
    if size > _LIMITS[suffix]:
        raise too_large(name, _LIMITS[suffix])
    return file_name(name[: -len(suffix)]) + suffix


def take_in(workspace: Workspace, folder: Folder, arrived: Path) -> Arrival:
    """Put a file that has arrived in a temporary place into the folder. A list becomes a YAML roster."""
    suffix = arrived.suffix
    is_a_reply = suffix == ".json" and is_unit_list(Source(str(arrived)))
    if suffix == ".zip" or is_a_reply or arrived.name == RENAMES:
        return _kept_as_it_is(folder, arrived)._replace(is_a_library=True)
    if suffix in LIST_SUFFIXES:
        return _made_into_rosters(workspace, folder, arrived)
    kind = kind_held(arrived)
    if kind == "rules table":
        remedy = "put it in a folder of overlays, and start the workbench with `--tables` and that folder"
        raise InputError(NOT_TAKEN("this is a rules table", Place(arrived.name), remedy))
    if kind == "data":
        message = "this holds a command's results, and no design, force or game"
        raise InputError(NOT_TAKEN(message, Place(arrived.name), "check that it is the right file"))
    return _kept_as_it_is(folder, arrived)


def _kept_as_it_is(folder: Folder, arrived: Path) -> Arrival:
    namesake = folder.root / arrived.name
    if namesake.is_file() and not namesake.is_symlink() and filecmp.cmp(namesake, arrived, shallow=False):
        return Arrival([arrived.name], was_here=True)
    path = folder.free_path(arrived.stem, arrived.suffix)
    # It may come from another disk, so it takes its name only when it is whole.
    draft = folder.root / f".{os.urandom(6).hex()}.part"
    try:
        shutil.move(arrived, draft)
        draft.rename(folder.locate(path))
    except OSError as error:
        raise system_fault(UNWRITABLE, "write the file", path, error) from None
    finally:
        draft.unlink(missing_ok=True)
    return Arrival([path])


def _made_into_rosters(workspace: Workspace, folder: Folder, arrived: Path) -> Arrival:
    """Each force of a list, link or export is saved. A unit that the library lacks stays, by its name."""
    paths = []
    findings: list[Diagnostic] = []
    try:
        for given in _forces_in(arrived):
            roster = workspace.load_force([given])
            if not roster.units:
                raise InputError(*roster.diagnostics)
            path, not_kept = copy_force(workspace, folder, given)
            paths.append(path)
            findings += (*roster.diagnostics, *not_kept)
    except InputError as error:
        findings += error.diagnostics
    named = (replace(each, file=arrived.name) if each.file == str(arrived) else each for each in findings)
    return Arrival(paths, tuple(dict.fromkeys(named)))


def _forces_in(file: Path) -> list[str]:
    """The input that gives each force of a file. Only a backup of Jeff's BattleTech Tools has several."""
    parts = []
    if file.suffix == ".json":
        with suppress(InputError):  # The roster's reader says what is wrong with it.
            parts = parts_of_export(read_text(file, LARGEST_ROSTER), str(file))
    return [f"{file}#{part}" for part in parts] if len(parts) > 1 else [str(file)]
