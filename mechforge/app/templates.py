"""Copies of the bundled sheet templates, for a player to edit and give to `--templates`."""

from collections.abc import Sequence
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import EXISTS, write_file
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


def copy_templates(names: Sequence[str], folder: Path, *, overwrite: bool = False) -> list[Path]:
    """Copy templates into a folder. If that would replace a file without `overwrite`, none is copied."""
    copies = [folder / name for name in choose_templates(names)]
    for copy in copies:
        if copy.exists() and not overwrite:
            remedy = "give --force to replace it, or choose another folder"
            raise InputError(EXISTS("the file already exists", Place(str(copy)), remedy))
    for copy in copies:
        write_file(copy, (bundled_templates() / copy.name).read_bytes())
    return copies
