"""What the types of unit in a fight mean for it: its edition, who is left out, and what its result says."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.core.text import listed
from mechforge.forces.scaled import LEFT_OUT, Scaled
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.profile import stays_out, unplayed_modes
from mechforge.games.alpha_strike.rules.transport import berths_for
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.unit_tables import UnitTables
from mechforge.library.editions import BOOK, MODERN
from mechforge.units.force import FieldedCard

Cards = Scaled[FieldedCard]

_AS_MECHS = (
    "every card plays by the rules for 'Mechs: vehicles, infantry, ProtoMechs and fighters walk on the ground"
    " at their printed Move, take a 'Mech's critical hits, and are never carried, so this result is only a"
    " rough guide for them"
)


def usual_edition(sides: tuple[Cards, Cards], tables: UnitTables) -> tuple[str, list[str]]:
    """The edition of a game for which nobody chose one, and any note that says why."""
    other_types = sorted({each.card.type for side in sides for each in side.pieces} - {"BM"})
    if not other_types:
        return BOOK, []
    if not all(on_the_table(side, tables, MODERN).pieces for side in sides):
        return BOOK, ["the box set's rules are played, since the modern edition would leave out a whole side"]
    why = f"the modern edition is played, since the box set has no rules for {listed(other_types)} cards"
    return MODERN, [f"{why}; give `--edition book` to play them as 'Mechs"]


def on_the_table(cards: Cards, tables: UnitTables, edition: str) -> Cards:
    """A side's cards, with those that have no place in an edition's game left out and named."""
    parts = []
    reasons = dict(cards.reasons)
    for part in cards.parts:
        fielded = part.piece
        if stays_out(fielded.card, tables, EDITIONS[edition].units):
            message = f"`{fielded.name}` is left out: the {edition} edition plays only ground units"
            remedy = "give `--edition book` to play it as a 'Mech"
            reasons[fielded.unit] = LEFT_OUT(message, fielded.unit.place, remedy)
        else:
            parts.append(part)
    return replace(cards, parts=tuple(parts), reasons=reasons)


def ignored_of_types(battle: Battle) -> set[str]:
    """The names of the unit types and movement modes on the cards that are not played."""
    ignored = set()
    for unit in battle.units:
        card = unit.card
        ignored |= {f"movement mode {mode}" for mode in unplayed_modes(card, unit.type)}
        if card.type != unit.type.code:
            ignored.add(f"unit type {card.type} (plays as a 'Mech)")
    return ignored


def type_notes(battle: Battle) -> list[str]:
    """The note that cards play as 'Mechs, or else one that names the unconfirmed rules that could matter."""
    if any(unit.card.type != unit.type.code for unit in battle.units):
        return [_AS_MECHS]
    rules = dict.fromkeys(rule for unit in battle.units for rule in _unconfirmed_rules(battle, unit))
    return [f"unconfirmed rules: {'; '.join(rules)}"] if rules else []


def _unconfirmed_rules(battle: Battle, unit: Unit) -> Iterator[str]:
    """The unconfirmed rules that one unit plays by, in a few words each."""
    if unit.type.arm != "mech":
        yield "only 'Mechs have partial cover, a heat scale and every physical attack"
    if unit.type.critical_rolls > 1:
        yield "an IndustrialMech rolls twice for a critical hit"
    if unit.mobility.flight != "none":
        yield "a flyer that comes down in barred terrain is destroyed"
    if unit.mobility.flight == "low":
        yield "how a WiGE takes off and lands"
    if not unit.type.is_infantry:
        return
    yield "infantry have no rear"
    if unit.mobility.name != "foot":
        yield "mechanized infantry are barred where vehicles are"
    if unit.card.has("AM"):
        yield "the damage of an anti-'Mech attack"
    berths = berths_for(battle, unit)
    if berths:
        yield "mounting needs base contact"
    for berth in berths:
        if berth.outside:
            yield "a rider passes on excess damage"
        if berth.outside and battle.units[berth.carrier].profile.rider_load:
            yield "a rider slows a carrier without OMNI"
