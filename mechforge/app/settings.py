"""Settings: what is saved for every run."""

from dataclasses import dataclass

from mechforge.app.requests import EDITIONS, NO_EDITION, check_choice
from mechforge.library.home import SavedSettings, changing_settings, saved_settings, settings_file

__all__ = ["SavedSettings", "SettingsRequest", "settings", "settings_file"]


@dataclass(frozen=True)
class SettingsRequest:
    """`edition` is the one to save, or NO_EDITION to forget it. With None, nothing changes."""

    edition: str | None = None


def settings(request: SettingsRequest) -> SavedSettings:
    """The saved settings, after any change. Raises InputError if their file is damaged."""
    check_choice("edition", request.edition, (*EDITIONS, NO_EDITION))
    if request.edition is None:
        return saved_settings()
    with changing_settings() as saved:
        saved.edition = None if request.edition == NO_EDITION else request.edition
    return saved
