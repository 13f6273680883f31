"""The user's saved settings, and where the index is kept between runs."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import UNWRITABLE, read_text, system_fault, write_file
from mechforge.core.text import listed
from mechforge.library.editions import EDITIONS

FORMAT = 1
LOCK_SECONDS = 20

BAD_SETTINGS = Code("bad-settings", "The saved settings are damaged, or are from a newer MechForge.")


@dataclass
class SavedSettings:
    """What holds for every run: the libraries, the newest first, and the edition, if one was chosen."""

    libraries: list[Path] = field(default_factory=list)
    edition: str | None = None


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


def saved_settings() -> SavedSettings:
    """The settings as they were last saved. Raises InputError if their file is damaged."""
    path = settings_file()
    if not path.exists():
        return SavedSettings()
    remedy = "mend it, or delete it and run `mechforge library add` again"
    text = read_text(path)
    try:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            message = f"the settings have format {stored['format']}; this version reads up to {FORMAT}"
            raise InputError(BAD_SETTINGS(message, Place(str(path), 1), "upgrade MechForge"))
        if not isinstance(stored["libraries"], list):
            raise TypeError
        libraries = [Path(library) for library in stored["libraries"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        at = Place(str(path), getattr(error, "lineno", 1))
        raise InputError(BAD_SETTINGS("the file does not hold a list of libraries", at, remedy)) from None

    edition = stored.get("edition")
    if edition is not None and edition not in EDITIONS:
        line = text.partition('"edition"')[0].count("\n") + 1
        message = f"`{str(edition)[:60]}` is not an edition"
        raise InputError(BAD_SETTINGS(message, Place(str(path), line), f"write {listed(EDITIONS, 'or')}"))
    return SavedSettings(libraries, edition)


def saved_libraries() -> list[Path]:
    """The paths that `mechforge library add` has saved, the newest first."""
    return saved_settings().libraries


@contextmanager
def changing_settings() -> Iterator[SavedSettings]:
    """The saved settings, which are saved again once they have been changed.

    Another process waits its turn meanwhile, so that neither undoes the other's change.
    """
    from filelock import FileLock, Timeout

    path = settings_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
            settings = saved_settings()
            yield settings
            _save(settings)
    except Timeout:
        message = f"another MechForge has been changing the saved settings for {LOCK_SECONDS} seconds"
        raise InputError(UNWRITABLE(message, Place(str(path)), "let it finish, and try again")) from None
    except OSError as error:
        raise system_fault(UNWRITABLE, "save the settings", path, error) from None


@contextmanager
def changing_libraries() -> Iterator[list[Path]]:
    """The saved libraries, as a list that is saved again once it has been changed."""
    with changing_settings() as settings:
        yield settings.libraries


def _save(settings: SavedSettings) -> None:
    stored = {"format": FORMAT, "libraries": [str(path) for path in dict.fromkeys(settings.libraries)]}
    if settings.edition:
        stored["edition"] = settings.edition
    write_file(settings_file(), json.dumps(stored, indent=2) + "\n")
