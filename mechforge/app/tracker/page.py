"""Putting the tracker together, as one HTML file that holds its fonts, its script and its figures."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from mechforge.app.tracker.cards import tracked_cards
from mechforge.app.tracker.elements import tracked_elements
from mechforge.app.tracker.pieces import HEAT_BOXES, Piece, TrackedGame
from mechforge.app.tracker.roster_form import roster_form
from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import bundled
from mechforge.core.text import file_name, printable
from mechforge.core.version import __version__
from mechforge.forces.damage import HOUSE_RULE, is_damaged
from mechforge.forces.scaled import LEFT_OUT
from mechforge.formats.outputs import write_output
from mechforge.games.alpha_strike.scenario.model import NAME as ALPHA_STRIKE
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.scenario.model import NAME as BATTLEFORCE2
from mechforge.library.settings import Settings
from mechforge.playtest.contest import Contest
from mechforge.playtest.staging import ROLES
from mechforge.sheets.glossary import names_in_brief
from mechforge.sheets.markup import data_address
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.printing import NOTHING_TO_PRINT, Printed
from mechforge.sheets.text_metrics import FONT_FILES
from mechforge.units.force import Roster, Unit

MOST_UNITS = 300
TOO_MANY_TO_TRACK = Code("too-many-to-track", "The page for a phone holds at most 300 units.")


class InScenario(NamedTuple):
    """The scenario that a force is printed for, and its `side` there: 0 for A and 1 for B."""

    contest: Contest
    side: int


def print_tracker(
    roster: Roster, path: Path, settings: Settings, options: PrintOptions, scenario: InScenario | None = None
) -> Printed:
    """Write a force's tracker. Raises InputError if it is too large, or has no card and no element."""
    page, diagnostics = tracker_page(roster, settings, options, scenario)
    write_output(path, page, "document")
    return Printed((path,), 1, diagnostics)


def tracker_page(
    roster: Roster, settings: Settings, options: PrintOptions, scenario: InScenario | None = None
) -> tuple[str, tuple[Diagnostic, ...]]:
    """The HTML that `print_tracker` writes, and what is to be reported of it."""
    if len(roster.units) > MOST_UNITS:
        message = f"the force has {len(roster.units):,} units, and a page for a phone holds {MOST_UNITS}"
        raise InputError(TOO_MANY_TO_TRACK(message, Place(roster.source), "print a part of it at a time"))
    games = [game for game in _games(roster, settings, options, scenario) if game.groups]
    left_out = [_left_out(unit) for unit in roster.units if all(unit in game.left_out for game in games)]
    if not games:
        message = "there is nothing to print as a `tracker` page"
        remedy = "give at least one unit with an Alpha Strike card or a BattleForce 2 element"
        raise InputError(*left_out, NOTHING_TO_PRINT(message, Place(roster.source), remedy))

    pieces = [piece for game in games for piece in game.pieces]
    form = roster_form(
        roster, settings, [(each.unit, game.roster_key) for game in games for each in game.pieces]
    )
    side = f"{scenario.contest.title}: side {'AB'[scenario.side]}, {ROLES[scenario.side]}" if scenario else ""
    data: dict[str, Any] = {
        "side": side,
        "pieces": [_for_the_script(piece) for piece in pieces],
        "roster": form.lines,
        "file": f"{file_name(f'{roster.name} after the game')}.yaml",
    }
    # A browser may keep one store for all local files, so each force's marks go under a key of its own.
    data["key"] = hashlib.sha256(json.dumps(data).encode()).hexdigest()[:24]
    page = _render(roster, games, data, form.diagnostics)
    return printable(page), tuple(dict.fromkeys((*left_out, *form.diagnostics)))


def _games(
    roster: Roster, settings: Settings, options: PrintOptions, scenario: InScenario | None
) -> list[TrackedGame]:
    """The force in both games, or only in the one that its scenario is for."""
    ruleset = settings.ruleset
    job = Job(options, ruleset, edition=settings.edition_choice.chosen)
    tags = {}
    if scenario:
        contest, side = scenario
        tags = contest.sides[side].piece_tags()
        if contest.game == ALPHA_STRIKE:
            return [tracked_cards(roster, Job(options, ruleset, edition=contest.edition), tags)]
        if contest.game == BATTLEFORCE2:
            assert isinstance(contest.setup, Setup)
            return [tracked_elements(roster, ruleset, tags, contest.setup, side)]
    return [tracked_cards(roster, job, tags), tracked_elements(roster, ruleset, {})]


def _left_out(unit: Unit) -> Diagnostic:
    message = f"`{unit.name}` is left out of the page: it has no card or element to mark"
    return LEFT_OUT(message, unit.place, "it stays as it is in the roster that the page saves")


def _for_the_script(piece: Piece) -> dict[str, Any]:
    """What the script needs of a piece. The rest is in the page's HTML."""
    boxes = {"armor": piece.armor, "structure": piece.structure, "heat": HEAT_BOXES if piece.has_heat else 0}
    return {
        "name": f"{piece.tag} {piece.title}".strip(),
        "boxes": boxes | {track.key: track.boxes for track in piece.tracks} | {"destroyed": 1},
        "labels": {track.key: track.label for track in piece.tracks},
        "savedUnder": {track.key: track.saved_under for track in piece.tracks},
        "heatIsSaved": piece.heat_is_saved,
        "start": piece.start._asdict(),
        "startIsSaved": piece.start_is_saved,
        "isWreck": piece.is_wreck,
        "lookups": [each._asdict() for each in piece.lookups],
        "paces": piece.paces,
    }


def _render(
    roster: Roster, games: Sequence[TrackedGame], data: dict[str, Any], not_kept: Sequence[Diagnostic]
) -> str:
    environment = Environment(
        loader=FileSystemLoader(bundled("templates") / "tracker"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    specials = (special for game in games for piece in game.pieces for special in piece.specials)
    return environment.get_template("page.html").render(
        roster=roster,
        games=games,
        data=data,
        meanings={row.key: row for special in specials for row in special.rows},
        house_rule=HOUSE_RULE if any(map(is_damaged, roster.units)) else "",
        not_kept=not_kept,
        names_in_brief=names_in_brief,
        fonts={face: data_address(path.read_bytes(), "font/ttf") for face, path in FONT_FILES.items()},
        version=__version__,
    )
