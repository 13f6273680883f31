"""What a run is set to: its tables, libraries and rules."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from mechforge.library.editions import EditionChoice
from mechforge.library.home import saved_settings
from mechforge.rulesets.ruleset import Ruleset, load_ruleset


@dataclass(frozen=True)
class Settings:
    """The choices that hold for every design in a run.

    `tables` is a folder of overlays. `libraries` are searched before the saved and bundled ones. `rules`
    overrides each design's own, and nothing invented after `year` is allowed. With `official`, units take
    the figures that the Master Unit List gives them. `edition` is the rules that games are played by.
    """

    tables: Path | None = None
    libraries: tuple[Path, ...] = ()
    rules: str | None = None
    year: int | None = None
    allow_illegal: bool = False
    official: bool = False
    edition: str | None = None

    @property
    def edition_choice(self) -> EditionChoice:
        return EditionChoice(self.edition, saved_settings().edition)

    @cached_property
    def ruleset(self) -> Ruleset:
        """The tables as they were when first asked for, so that they do not change in the middle of a run."""
        return load_ruleset(self.tables)


def libraries_in_environment() -> list[Path]:
    """The folders and archives that MECHFORGE_LIBRARY names."""
    return [Path(path) for path in os.environ.get("MECHFORGE_LIBRARY", "").split(os.pathsep) if path]
