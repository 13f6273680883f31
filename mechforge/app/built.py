"""The result of `build`, and the page that shows and links all that it wrote."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mechforge.app.folded_findings import Folded, fold
from mechforge.core.diagnostic import Diagnostic, has_errors
from mechforge.core.files import bundled
from mechforge.core.text import counted, printable
from mechforge.core.version import __version__
from mechforge.forces.tables import ForceTable
from mechforge.formats.outputs import write_output
from mechforge.playtest.page_look import shared_style
from mechforge.playtest.registry import find_game
from mechforge.playtest.result import Playtest
from mechforge.sheets.markup import data_address
from mechforge.units.force import Roster


class Figures(NamedTuple):
    """The force at one scale. `stem` names its JSON and CSV files."""

    title: str
    stem: str
    table: ForceTable


class Sheets(NamedTuple):
    """One printed file. `picture` is its first page as PNG, if it is a PDF."""

    title: str
    file: str
    pages: int
    picture: bytes | None


class Played(NamedTuple):
    """The play-test in one game. `stem` names its report, replay and JSON."""

    stem: str
    result: Playtest


@dataclass
class Built:
    """All that `build` made of a force.

    `files` are all those written, the index first. `not_played` gives the reason for each such game.
    `tracker` is the name of the page for a phone, if there is one.
    """

    roster: Roster
    folder: Path
    diagnostics: list[Diagnostic]
    figures: list[Figures] = field(default_factory=list)
    sheets: list[Sheets] = field(default_factory=list)
    tracker: str = ""
    played: list[Played] = field(default_factory=list)
    not_played: dict[str, str] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)

    @property
    def valid(self) -> bool:
        return not has_errors(self.diagnostics)

    @property
    def folded(self) -> list[Folded]:
        """The findings, with those about one unit together."""
        return fold(self.roster, self.diagnostics)

    def write(self, name: str, content: str) -> None:
        write_output(self.folder / name, content, "document" if name.endswith(".html") else "data")
        self.files.append(self.folder / name)

    def write_index(self) -> None:
        """Write the page that links the rest, and put it first among the files."""
        environment = Environment(
            loader=FileSystemLoader(bundled("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        page = environment.get_template("build/index.html").render(
            built=self,
            version=__version__,
            counted=counted,
            find_game=find_game,
            data_address=data_address,
            shared_style=shared_style,
        )
        index = self.folder / "index.html"
        write_output(index, printable(page), "document")
        self.files.insert(0, index)

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.roster.name,
            "valid": self.valid,
            "index": str(self.files[0]),
            "files": list(map(str, self.files)),
            "playtests": [each.result.as_json() for each in self.played],
            "not_played": self.not_played,
            "diagnostics": [each.as_json() for each in self.diagnostics],
        }
