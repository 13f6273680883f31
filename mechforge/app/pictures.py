"""A design's card and record sheet as SVG, to show within a web page. They are drawn as they print."""

from dataclasses import replace

from mechforge.forces.assembling import unit_of
from mechforge.forces.organisation import organise
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.sheets.cards.sheet import lone_cards
from mechforge.sheets.markup import to_svg
from mechforge.sheets.options import Job, PrintOptions
from mechforge.sheets.plans import plan
from mechforge.sheets.printing import pages_of
from mechforge.sheets.registry import SHEETS
from mechforge.units.force import Formation, Roster


def card_picture(checked: Checked, settings: Settings) -> str:
    """The Alpha Strike card, legal or not. It is empty if the design has none."""
    cards = lone_cards(_by_itself(checked, settings), _job("card", settings))
    return "".join(map(to_svg, cards))


def force_card_pictures(roster: Roster, settings: Settings, *, hexes: bool = False) -> list[str]:
    """Each of a force's Alpha Strike cards, with its warrior and its damage."""
    job = _job("card", settings, PrintOptions(hexes=hexes))
    return [to_svg(card) for card in lone_cards(roster, job)]


def record_sheet_pictures(checked: Checked, settings: Settings) -> list[str]:
    """Each page of the record sheet, legal or not."""
    job = _job("record", settings)
    parts = plan(_by_itself(checked, settings), "record", job).parts
    return [to_svg(page) for page in pages_of(parts, job)]


def _by_itself(checked: Checked, settings: Settings) -> Roster:
    unit = unit_of(checked, replace(settings, allow_illegal=True), {})
    return Roster("", organise(Formation("", units=(unit,)), "inner sphere"))


def _job(sheet: str, settings: Settings, options: PrintOptions | None = None) -> Job:
    return Job(
        options or PrintOptions(),
        settings.ruleset,
        game=SHEETS[sheet].game,
        edition=settings.edition_choice.chosen,
    )
