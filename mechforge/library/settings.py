"""What a run is set to: its tables, libraries and rules."""

import os
from dataclasses import dataclass
from pathlib import Path

from mechforge.rulesets.ruleset import Ruleset, load_ruleset


@dataclass(frozen=True, slots=True)
class Settings:
    """`libraries` are this run's own, beside the saved and bundled ones. `rules` overrides each design's."""

    tables: Path | None = None
    libraries: tuple[Path, ...] = ()
    rules: str | None = None
    year: int | None = None
    allow_illegal: bool = False

    @property
    def ruleset(self) -> Ruleset:
        return load_ruleset(self.tables)


def libraries_in_environment() -> list[Path]:
    return [Path(path) for path in os.environ.get("MECHFORGE_LIBRARY", "").split(os.pathsep) if path]
