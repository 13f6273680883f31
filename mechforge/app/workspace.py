"""The ruleset and library with which a front end works."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from mechforge.app.requests import Feedback, check_choice
from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.files import UNREADABLE, decode, too_large
from mechforge.formats.detect import LARGEST_ROSTER, FileText, Input, is_roster
from mechforge.library.editions import EDITIONS
from mechforge.library.index import Library
from mechforge.library.settings import Settings, libraries_in_environment
from mechforge.rulesets.ruleset import Ruleset, load_ruleset
from mechforge.units.design import RULES

if TYPE_CHECKING:
    from mechforge.units.force import Roster

__all__ = ["FileText", "Input", "Workspace", "piped_text"]


def piped_text(stream: BinaryIO) -> FileText:
    """The force that comes on standard input. Raises InputError if it is too large, or is not text."""
    name = "Standard input"
    data = stream.read(LARGEST_ROSTER + 1)
    if len(data) > LARGEST_ROSTER:
        raise too_large(name, LARGEST_ROSTER)
    return FileText(name, decode(data, name))


class Workspace:
    """A ruleset and a library, kept up to date with their files. It may serve any number of requests.

    `libraries` are searched before those of MECHFORGE_LIBRARY, the saved ones and the bundled designs.
    `tables` is a folder of overlays. `jobs` is the number of processes to use; None uses all cores.
    It serves one request at a time.
    """

    def __init__(
        self,
        *,
        libraries: Iterable[Path] = (),
        tables: Path | None = None,
        rules: str | None = None,
        year: int | None = None,
        allow_illegal: bool = False,
        official: bool = False,
        edition: str | None = None,
        jobs: int | None = 1,
    ) -> None:
        libraries = tuple(libraries)
        for path in (*libraries, tables):
            if path is not None and not path.exists():
                message = "there is no such folder or archive"
                raise InputError(UNREADABLE(message, Place(str(path)), "check its path"))
        check_choice("rules", rules, RULES)
        check_choice("edition", edition, EDITIONS)
        self.jobs = jobs
        self.settings = Settings(
            tables=tables,
            libraries=(*libraries, *libraries_in_environment()),
            rules=rules,
            year=year,
            allow_illegal=allow_illegal,
            official=official,
            edition=edition,
        )
        self.library = Library(self.settings, jobs)
        self._used = False

    @property
    def ruleset(self) -> Ruleset:
        return self.settings.ruleset

    def refresh(self, feedback: Feedback) -> None:
        """Take in any change to the overlays' or the library's files. Every use case begins with this."""
        if self._used and self._is_out_of_date():
            # A copy of the settings reads the tables anew.
            self.settings = replace(self.settings)
            self.library = Library(self.settings, self.jobs)
        self._used = True
        self.library.begin_run(feedback.progress)

    def _is_out_of_date(self) -> bool:
        return self.ruleset is not load_ruleset(self.settings.tables) or self.library.is_out_of_date()

    def with_choices(self, *, edition: str | None, allow_illegal: bool) -> "Workspace":
        """This workspace for one request that has its own edition, or may field illegal designs."""
        check_choice("edition", edition, EDITIONS)
        chosen = copy(self)
        chosen.settings = replace(self.settings, edition=edition, allow_illegal=allow_illegal)
        if allow_illegal:
            chosen.library = self.library.allowing_illegal()
        return chosen

    def check_overlays(self) -> list[Diagnostic]:
        """Read every overlay now, and name whatever in them is not used.

        Raises InputError for a faulty one, even if no request would need it.
        """
        self._used = True
        for name in self.ruleset.overlays:
            self.ruleset.table(name)
        return list(self.ruleset.findings)

    def is_force(self, given: Input) -> bool:
        """Whether an input is taken as a force. Official figures are for fielding, so they make any one."""
        return self.settings.official or is_roster(given)

    def load_force(self, inputs: Sequence[Input]) -> "Roster":
        """One force of all the inputs. Raises InputError if a lone roster cannot be read."""
        from mechforge.forces.loading import load_force  # Designs alone do not need the rosters' readers.

        return load_force(inputs, self.settings, self.jobs, self.library)
