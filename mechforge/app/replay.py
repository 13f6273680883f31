"""Showing a saved game, in words or as a page, and checking it against today's rules."""

from dataclasses import dataclass
from pathlib import Path

from mechforge.app.destinations import is_device
from mechforge.core.diagnostic import Diagnostic
from mechforge.core.files import read_text
from mechforge.core.ledger import keeping_inputs
from mechforge.core.text import printable
from mechforge.formats.game_log import LARGEST
from mechforge.formats.outputs import write_output
from mechforge.playtest.replays import check_log, replay_log

PAGE_SUFFIXES = (".html", ".htm")
TEXT_SUFFIX = ".txt"


@dataclass(frozen=True)
class ReplayRequest:
    """`output` is a page or a text file to write. With `check`, the rules must first repeat the game."""

    log: Path
    output: Path | None = None
    check: bool = False


@dataclass(frozen=True)
class Replayed:
    """The game in words, and a warning if its page has no map."""

    lines: list[str]
    diagnostics: tuple[Diagnostic, ...]


def can_write(output: Path) -> bool:
    """Whether an output takes text, or has a name that ends as a page's or a text file's does."""
    return is_device(output) or output.suffix.lower() in (*PAGE_SUFFIXES, TEXT_SUFFIX)


@keeping_inputs()
def replay(request: ReplayRequest) -> Replayed:
    """Show a log from what it stores. Raises InputError if it is damaged, or fails a check that was asked."""
    text = read_text(request.log, LARGEST)
    if request.check:
        check_log(text, str(request.log))

    output = request.output
    as_page = output is not None and output.suffix.lower() in PAGE_SUFFIXES
    game = replay_log(text, str(request.log), scenes=as_page)
    lines = game.lines()
    if output and as_page:
        from mechforge.playtest.pages import replay_page  # Text needs no templates.

        write_output(output, replay_page(game), "document")
    elif output:
        write_output(output, printable("\n".join(lines)) + "\n", "document")
    return Replayed(lines, (game.map_not_drawn,) if game.map_not_drawn else ())
