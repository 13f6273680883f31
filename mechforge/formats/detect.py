"""Telling what an input is (a roster, scenario, map or design) without loading it."""

import os
import re
from pathlib import Path
from typing import Literal

from mechforge.core.diagnostic import InputError
from mechforge.core.files import MEGABYTE, bundled, read_text
from mechforge.core.text import match_key, split_lines

LARGEST_ROSTER = 20 * MEGABYTE
ROSTER_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".mul", ".force")
_ROSTER_KEY = re.compile(
    r"""(?:^|[{,])[ \t\u00a0]*["']?(?:units?|formations?|lances)["']?[ \t]*:""", re.I | re.M
)
_OTHER_KEY = re.compile(
    r"""^["']?(?:chassis|tons|based.on|attacker|defender|game)["']?[ \t]*:""", re.I | re.M
)


def bundled_files(folder: str) -> dict[str, Path]:
    """The bundled `scenarios` or `maps`, by name."""
    paths = sorted((bundled("designs") / folder).glob("*.yaml"))
    return {path.stem.replace("-", " "): path for path in paths}


def find_bundled(folder: str, typed: str) -> Path | None:
    wanted = match_key(typed.removesuffix(".yaml"))
    return next((path for name, path in bundled_files(folder).items() if match_key(name) == wanted), None)


def recognise(source: str) -> Literal["scenario", "map"] | None:
    """By a file's ending and outermost keys, or by a bundled name."""
    if not os.path.isfile(source):  # noqa: PTH113 - unlike Path's, it does not raise for a name too long
        if os.path.exists(source):  # noqa: PTH110
            return None
        return (
            "scenario"
            if find_bundled("scenarios", source)
            else "map"
            if find_bundled("maps", source)
            else None
        )
    suffix = Path(source).suffix.lower()
    if suffix not in (".yaml", ".yml"):
        return "map" if suffix == ".board" else None
    try:
        lines = split_lines(read_text(Path(source)))
    except InputError:
        return None
    found = [key for line in lines if (key := re.match(r"""(\s*)["']?(\w+)["']?\s*:""", line))]
    keys = {key[2].lower() for key in found if key[1] == found[0][1]}
    if keys & {"attacker", "defender", "game"}:
        return "scenario"
    return "map" if keys & {"terrain", "roads", "size"} and not keys & {"chassis", "tons", "units"} else None


def bundled_rosters() -> list[Path]:
    return sorted((bundled("designs") / "rosters").glob("*.yaml"))


def roster_path(name: str) -> Path | None:
    """The roster's file that an input stands for: itself, or a bundled one of that name."""
    path = Path(name)
    suffix = path.suffix.lower()
    try:
        if suffix in ROSTER_SUFFIXES:
            return None if path.is_dir() else path
        if suffix in (".yaml", ".yml"):
            text = read_text(path, LARGEST_ROSTER).replace("\r", "\n")
            return path if _ROSTER_KEY.search(text) and not _OTHER_KEY.search(text) else None
        if path.exists():
            return None
    except (InputError, OSError):
        return None
    return next((roster for roster in bundled_rosters() if match_key(roster.stem) == match_key(name)), None)


def is_roster(name: str) -> bool:
    return roster_path(name) is not None
