"""Giving a unit the Master Unit List's card and Battle Value in place of ours, for `--official`."""

from dataclasses import replace

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import listed
from mechforge.forces.figures import base_battle_value, card_of
from mechforge.library.index import Library
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card
from mechforge.units.force import Unit
from mechforge.units.official import OfficialUnit

DIFFERS = Code("official-differs", "A unit's official figures are not the ones that we work out.", "note")
NOT_BUILT = Code("official-only", "A unit that cannot be built is fielded by its official figures.", "note")
NOT_LISTED = Code("not-official", "With `--official`, a unit has no official figure to take.", "warning")

OFFICIAL_NOTE = "the card is the Master Unit List's, as it was saved"
_CARD_FIGURES = {
    "type": "type",
    "size": "Size",
    "move": "Move",
    "armor": "Armor",
    "structure": "Structure",
    "threshold": "threshold",
    "short": "Short damage",
    "medium": "Medium damage",
    "long": "Long damage",
    "extreme": "Extreme damage",
    "overheat": "OV",
    "role": "role",
    "pv": "PV",
}
"""What a message calls each of a card's figures."""


def made_official(unit: Unit, name: str, library: Library, *, by_name: bool) -> Unit:
    """The unit with its official figures, if the run asks for those. Figures that are typed in are kept.

    `name` is what its roster asked for. One that was asked for `by_name`, and not by its file, needs no
    design.
    """
    if library.official is None or unit.entry.get("card") or not (unit.design or by_name):
        return unit
    design = unit.design or unit.illegal_design
    if design:
        official = library.official.find(design.name, design.identity.mul_id)
    else:
        official = library.official.find(name)

    if official is None or not (official.card or official.battle_value):
        message = f"no saved reply of the Master Unit List has figures for `{unit.name}`"
        if unit.design:
            message += ", so it keeps ours"
        return _with_findings(unit, NOT_LISTED(message, unit.place, "save a reply that lists it"))
    card = replace(official.card, notes=(OFFICIAL_NOTE,)) if official.card else None
    if unit.design:
        found = _comparison(unit, official, library.settings.ruleset)
        return _with_findings(replace(unit, card=card, official=official), *found)
    if card is None:
        return unit
    return _without_a_design(unit, official, card)


def _with_findings(unit: Unit, *found: Diagnostic) -> Unit:
    return replace(unit, diagnostics=(*unit.diagnostics, *found))


def _without_a_design(unit: Unit, official: OfficialUnit, card: Card) -> Unit:
    """The unit on its official figures alone. Why it has no design is no longer a fault."""
    reason = "our checks refuse its design" if unit.illegal_design else "the library has no design for it"
    message = f"`{official.name}` has only its official card and Battle Value: {reason}"
    return replace(
        unit,
        name=unit.entry.get("name") or official.name,
        card=card,
        official=official,
        legal=True,
        diagnostics=(NOT_BUILT(message, unit.place),),
    )


def _comparison(unit: Unit, official: OfficialUnit, ruleset: Ruleset) -> list[Diagnostic]:
    """A note of every difference from our own figures, and a warning for any that the List lacks."""
    found = []
    differences = []
    ours = card_of(replace(unit, entry={}), ruleset)
    if official.card and ours:
        differences += _card_differences(official.card, ours)
    our_value = base_battle_value(unit)
    if official.battle_value not in (None, our_value):
        differences.append(f"Battle Value {official.battle_value:,} (ours {our_value:,})")
    if differences:
        title = f"`{unit.name}`"
        if official.name != unit.name:
            title += f", listed as `{official.name}`,"
        found.append(DIFFERS(f"{title} officially has {listed(differences)}", unit.place))

    for figure, what in ((official.card, "card"), (official.battle_value, "Battle Value")):
        if figure is None:
            message = f"the Master Unit List has no {what} for `{unit.name}`, so it keeps ours"
            found.append(NOT_LISTED(message, unit.place))
    return found


def _card_differences(official: Card, ours: Card) -> list[str]:
    differences = []
    for field, label in _CARD_FIGURES.items():
        listed_figure = getattr(official, field)
        our_figure = getattr(ours, field)
        if listed_figure != our_figure:
            differences.append(f"{label} {_shown(listed_figure)} (ours {_shown(our_figure)})")
    only_official = [special for special in official.specials if special not in ours.specials]
    only_ours = [special for special in ours.specials if special not in official.specials]
    if only_official or only_ours:
        differences.append(
            f"specials {_shown(', '.join(only_official))} (ours {_shown(', '.join(only_ours))})"
        )
    return differences


def _shown(figure: object) -> str:
    return "none" if figure in (None, "") else str(figure)
