"""The user's saved list of libraries, and where the index is kept between runs."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import UNWRITABLE, read_text, system_fault, write_file

FORMAT = 1
LOCK_SECONDS = 20

BAD_SETTINGS = Code("bad-settings", "The saved list of libraries is damaged, or is from a newer MechForge.")


def settings_file() -> Path:
    if home := os.environ.get("MECHFORGE_HOME"):
        return Path(home) / "settings.json"
    from platformdirs import user_config_path

    return user_config_path("mechforge", appauthor=False) / "settings.json"


def cache_folder() -> Path:
    if home := os.environ.get("MECHFORGE_HOME"):
        return Path(home) / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("mechforge", appauthor=False)


def saved_libraries() -> list[Path]:
    """The paths that `mechforge library add` has saved, the newest first."""
    path = settings_file()
    if not path.exists():
        return []
    remedy = "mend it, or delete it and run `mechforge library add` again"
    try:
        settings = json.loads(read_text(path))
        if settings["format"] > FORMAT:
            message = f"the settings have format {settings['format']}; this version reads up to {FORMAT}"
            raise InputError(BAD_SETTINGS(message, Place(str(path), 1), "upgrade MechForge"))
        if not isinstance(settings["libraries"], list):
            raise TypeError
        return [Path(library) for library in settings["libraries"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        at = Place(str(path), getattr(error, "lineno", 1))
        raise InputError(BAD_SETTINGS("the file does not hold a list of libraries", at, remedy)) from None


@contextmanager
def changing_libraries() -> Iterator[list[Path]]:
    """The saved libraries, as a list that is saved again once it has been changed.

    Another process waits its turn meanwhile, so that neither undoes the other's change.
    """
    from filelock import FileLock, Timeout

    path = settings_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            libraries = saved_libraries()
            yield libraries
            _save_libraries(libraries)
    except Timeout:
        message = f"another MechForge has been changing the saved libraries for {LOCK_SECONDS} seconds"
        raise InputError(UNWRITABLE(message, Place(str(path)), "let it finish, and try again")) from None
    except OSError as error:
        raise system_fault(UNWRITABLE, "save the list of libraries", path, error) from None


def _save_libraries(libraries: Iterable[Path]) -> None:
    settings = {"format": FORMAT, "libraries": [str(path) for path in dict.fromkeys(libraries)]}
    write_file(settings_file(), json.dumps(settings, indent=2) + "\n")
