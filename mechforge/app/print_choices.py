"""Which sheets can be printed of a thing, and which options bear on each."""

from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from mechforge.app.print import PrintRequest
from mechforge.app.requests import LARGEST_SEED, check_choice
from mechforge.core.diagnostic import InputError, has_errors
from mechforge.playtest.registry import DEFAULT_GAME, GAMES, TITLES, editions_to_choose
from mechforge.sheets.options import MARGINS, PAPERS, PrintOptions
from mechforge.sheets.registry import MECH_BODIES, OTHER_BODIES, REFERENCE, SHEET_CHOICES, SHEETS, TRACKER
from mechforge.units.force import Roster, Unit
from mechforge.units.hexmap import HexMap

if TYPE_CHECKING:
    from mechforge.app.print import Subject

KIT = "kit"
MAP = "map"
"""These two stand where a sheet's name would, for all that a scenario or a map prints."""

_USUAL = PrintOptions()
_OPTIONS_OF_SHEET = {
    "record": {"margin", "pilots", "summary", "reference", "quirks", "cost"},
    "training": {"margin", "pilots", "summary", "reference", "cost"},
    "card": {"margin", "pilots", "summary", "reference", "cards", "hexes", "extreme", "page_breaks"},
    "battleforce2": {"margin", "pilots", "summary", "reference"},
    "planetary-assault": {"margin", "pilots", "summary", "reference", "by", "large_scale"},
    "acs": {"margin", "pilots", "summary"},
    "roster": {"margin", "pilots", "cost"},
    REFERENCE: {"margin"},
    TRACKER: {"hexes", "extreme"},
    MAP: {"margin", "playing_size"},
}
_OPTIONS_OF_BLANK = {
    "record": {"margin", "reference"},
    "training": {"margin", "reference"},
    "card": {"cards", "hexes", "extreme"},
    "battleforce2": {"margin"},
    "planetary-assault": {"margin", "reference"},
    "acs": {"margin"},
    "roster": {"margin", "pilots"},
}
_FOR_MANY_UNITS = {"summary", "page_breaks"}
_SET_BY_A_SCENARIO = {"by", "large_scale"}
_SHEETS_OF_ONE_UNIT = ("record", "card", "training", "battleforce2", REFERENCE, TRACKER)


class PrintChoices(BaseModel):
    """All that a player may have chosen. A choice that does not bear on the sheet is kept, but not used."""

    model_config = ConfigDict(frozen=True)

    input: str = ""
    blank: bool = False
    sheet: str = ""
    body: str = MECH_BODIES[0]
    game: str = DEFAULT_GAME
    edition: str | None = None
    seed: int = Field(1, ge=0, le=LARGEST_SEED)
    allow_illegal: bool = False
    paper: str = ""
    templates: str = ""
    margin: float = Field(_USUAL.margin, ge=MARGINS[0], le=MARGINS[1])
    pilots: Literal["named", "blank", "none"] = _USUAL.pilots
    summary: bool = _USUAL.summary
    reference: bool = _USUAL.reference
    quirks: bool = _USUAL.quirks
    cost: bool = _USUAL.cost
    cards: Literal["8", "9", "large"] = _USUAL.cards
    hexes: bool = _USUAL.hexes
    extreme: bool = _USUAL.extreme
    page_breaks: bool = _USUAL.page_breaks
    by: Literal["class", "stats"] = _USUAL.by
    large_scale: bool = _USUAL.large_scale
    playing_size: bool | None = _USUAL.playing_size


class Offer(NamedTuple):
    """What there is to choose for one thing, with the `sheet` that is chosen.

    `options` are the names of the PrintChoices that bear on that sheet. `contents` is the sheet that they are
    for, which in a kit is the game's own. `games` and `editions` have the title of each by its name.
    """

    kind: Literal["design", "force", "scenario", "map", "blank"]
    name: str
    sheets: tuple[str, ...]
    sheet: str
    contents: str
    options: frozenset[str]
    editions: dict[str, str]
    bodies: tuple[str, ...] = ()
    games: dict[str, str] = TITLES
    margins: tuple[float, float] = MARGINS


def offer_for(subject: "Subject", choices: PrintChoices) -> Offer:
    """A chosen sheet that this thing does not have gives way to its first.

    Raises InputError if its faults have left nothing to print.
    """
    check_choice("paper", choices.paper, PAPERS)
    check_choice("game", choices.game, GAMES)
    if subject is None:
        return _offer_of_blanks(choices)
    if isinstance(subject, HexMap):
        return Offer("map", subject.name, (MAP,), MAP, MAP, _options_of(MAP), {})
    if isinstance(subject, Roster):
        return _offer_for_force(subject, choices)
    assert subject.scenario
    units = (*subject.a.units, *subject.b.units)
    return _offer_for_scenario(subject.scenario.name, subject.scenario.game, units, choices)


def _offer_of_blanks(choices: PrintChoices) -> Offer:
    sheets = tuple(SHEETS)
    sheet = _chosen(choices.sheet, sheets)
    bodies = {"record": (*MECH_BODIES, *OTHER_BODIES), "training": MECH_BODIES}.get(sheet, ())
    options = frozenset(("paper", *_OPTIONS_OF_BLANK[sheet]))
    editions = editions_to_choose(SHEETS[sheet].game)
    if bodies and _chosen(choices.body, bodies) in OTHER_BODIES:
        editions = {}  # The 1985 book has only 'Mechs.
    return Offer("blank", "A blank sheet", sheets, sheet, sheet, options, editions, bodies)


def _offer_for_force(roster: Roster, choices: PrintChoices) -> Offer:
    if has_errors(roster.diagnostics) and not any(map(_has_figures, roster.units)):
        raise InputError(*roster.diagnostics)
    is_one_unit = len(roster.units) == 1
    sheets = _with_pages(_SHEETS_OF_ONE_UNIT if is_one_unit else SHEET_CHOICES, roster.units)
    is_for_alpha_strike = "pv" in roster.limits and "bv" not in roster.limits
    sheet = _chosen(choices.sheet or ("card" if is_for_alpha_strike else ""), sheets)
    options = _options_of(sheet)
    if is_one_unit:
        options -= _FOR_MANY_UNITS
    if sheet == REFERENCE:
        options |= {"game"}
        game = choices.game
    else:
        game = SHEETS["card" if sheet == TRACKER else sheet].game
    kind: Literal["design", "force"] = "design" if is_one_unit else "force"
    return Offer(kind, roster.name, sheets, sheet, sheet, options, editions_to_choose(game))


def _offer_for_scenario(name: str, game: str, units: Sequence[Unit], choices: PrintChoices) -> Offer:
    own_sheet = next(sheet.name for sheet in SHEETS.values() if sheet.game == game)
    sheets = (KIT, own_sheet, "roster", REFERENCE, *_with_pages((TRACKER,), units))
    sheet = _chosen(choices.sheet, sheets)
    contents = own_sheet if sheet == KIT else sheet
    options = _options_of(contents) - _SET_BY_A_SCENARIO
    if sheet == KIT:
        options = options - {"summary"} | {"margin", "reference", "playing_size", "seed"}
    elif sheet == REFERENCE:
        options |= {"seed"}
    editions = {} if sheet == "roster" else editions_to_choose(game)
    return Offer("scenario", name, sheets, sheet, contents, options, editions)


def _has_figures(unit: Unit) -> bool:
    return bool(unit.design or unit.card or unit.element or unit.counter or unit.combat_element)


def _with_pages(sheets: Sequence[str], units: Sequence[Unit]) -> tuple[str, ...]:
    """The sheets, without those that plainly have nothing to show of these units."""
    has_pages = {
        "record": any(unit.design for unit in units),
        "training": any(unit.mech for unit in units),
        "card": any(unit.design or unit.card for unit in units),
        TRACKER: any(unit.design or unit.card or unit.element for unit in units),
    }
    return tuple(sheet for sheet in sheets if has_pages.get(sheet, True))


def _chosen(wanted: str, choices: tuple[str, ...]) -> str:
    return wanted if wanted in choices else choices[0]


def _options_of(sheet: str) -> frozenset[str]:
    on_paper = () if sheet == TRACKER else ("paper",)
    return frozenset((*on_paper, *_OPTIONS_OF_SHEET[sheet]))


def request_for(
    inputs: tuple[str, ...], offer: Offer, choices: PrintChoices, templates: Path | None = None
) -> PrintRequest:
    """The request that the command would make of these choices. `templates` is the folder that they name."""
    names = offer.options & {field.name for field in fields(PrintOptions)}
    chosen = {name: getattr(choices, name) for name in names}
    return PrintRequest(
        inputs,
        sheet=None if offer.sheet in (KIT, MAP) else offer.sheet,
        options=PrintOptions(**chosen, templates=templates if "paper" in offer.options else None),
        blank=not inputs,
        body=_chosen(choices.body, offer.bodies or MECH_BODIES[:1]),
        seed=choices.seed if "seed" in offer.options else 1,
        game=choices.game if "game" in offer.options else None,
    )
