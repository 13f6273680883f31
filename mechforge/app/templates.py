"""Copies of the bundled sheet templates, for a player to edit and give to `--templates`."""

from collections.abc import Sequence
from pathlib import Path

from mechforge.app.destinations import copy_files
from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import did_you_mean, listed
from mechforge.sheets.template_files import bundled_templates, template_names

NO_SUCH_TEMPLATE = Code("no-such-template", "No bundled template has this name.")


def choose_templates(names: Sequence[str] = ()) -> list[str]:
    """The names of the bundled templates that were asked for, or of them all if none was."""
    known = template_names()
    for name in names:
        if name.lower() not in known:
            remedy = did_you_mean(name, known, f"choose {listed(known, 'or')}")
            raise InputError(NO_SUCH_TEMPLATE(f"there is no template `{name}`", help=remedy))
    return list(dict.fromkeys(name.lower() for name in names)) or known


def template_folders(within: Path) -> list[str]:
    """The names of the folders in a folder that hold a player's templates."""
    files = (file for name in template_names() for file in within.glob(f"[!.]*/{name}"))
    return sorted({file.parent.name for file in files})


def copy_templates(names: Sequence[str], output: Path, *, overwrite: bool = False) -> list[Path]:
    """Copy templates into a folder, or one to a file. If one copy is refused, none is made."""
    originals = [bundled_templates() / name for name in choose_templates(names)]
    return copy_files(originals, output, "template", overwrite)
