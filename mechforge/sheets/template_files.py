"""Where templates are: the bundled ones, and a player's folder whose files replace them."""

from functools import cache
from pathlib import Path

from mechforge.core.files import bundled


@cache
def bundled_templates() -> Path:
    return bundled("templates") / "sheets"


def template_names() -> list[str]:
    """The names of the bundled templates."""
    return sorted(path.name for path in bundled_templates().iterdir())


def file_within(folder: Path | None, name: str) -> Path | None:
    """The file of this name in the folder. None if there is none, or if the name leads out of the folder."""
    if folder is None:
        return None
    path = (folder / name).resolve()
    return path if path.is_relative_to(folder.resolve()) and path.is_file() else None


def find_template(folder: Path | None, name: str) -> Path | None:
    """The player's template of this name, or else the bundled one. `bundled/NAME` is always the bundled."""
    return file_within(folder, name) or _bundled_template(name.removeprefix("bundled/"))


@cache
def _bundled_template(name: str) -> Path | None:
    return file_within(bundled_templates(), name)
