"""What a card plays as: its type of unit, its way of moving, and what it can carry or ride."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from mechforge.games.alpha_strike.rules.unit_tables import BATTLEMECH, WALKING, Mobility, UnitTables, UnitType
from mechforge.units.card import Card

LARGE = ("LG", "VLG", "SLG")
LARGE_TARGET = -1
BATTLE_ARMOR_STEALTH = (1, 1, 2)
FUELLED = ("EE", "FC")
"""The specials of an engine that needs air: one that burns fuel, or a fuel cell."""
_VEHICLE_WAYS = {"t": "tracked", "w": "wheeled", "h": "hover", "v": "vtol", "g": "wige"}
_INFANTRY_WAYS = {
    "t": "tracked infantry",
    "w": "wheeled infantry",
    "h": "hover infantry",
    "v": "vtol infantry",
}
_OFF_THE_GROUND = ("n", "s", "a")
"""The movement modes of ships, submarines and airships."""


@dataclass(frozen=True)
class UnitRules:
    """An edition's answers about units. The defaults are the box set's, which knows only BattleMechs."""

    each_type_has_rules: bool = False
    """Whether a card plays by the tables for its type and movement mode. If not, it plays as a 'Mech."""
    heat_may_attack_alone: bool = False
    """Whether HT may be used at a range where the unit deals no damage."""


class Profile(NamedTuple):
    """All that a unit's rules take from its card's type, movement mode and specials. It never changes.

    The defaults are those of a BattleMech in the box set.
    """

    type: UnitType = BATTLEMECH
    mobility: Mobility = WALKING
    size_modifier: int = 0  # What its bulk adds to attacks on it.
    stealth: tuple[int, int, int] = (0, 1, 2)  # What its stealth armor adds at each range, if it has any.
    stealth_jams: bool = False  # It has stealth armor, which counts as enemy ECM while it is on.
    fuelled: bool = False  # It is a 'Mech with EE or FC.
    hold: Decimal = Decimal(0)  # The total CAR that it has room for inside.
    bulk: Decimal = Decimal(0)  # Its CAR, if it is infantry that can be carried inside a transport.
    omni: bool = False
    rides: str = ""  # MEC or XMEC, for battle armor that can ride outside.
    rider_load: int = 0  # The inches of Move that it loses while battle armor rides on it.


BOX_PROFILE = Profile()


def stays_out(card: Card, tables: UnitTables, rules: UnitRules) -> bool:
    """Whether a card has no place in a game: a fighter, a ship, a submarine or an airship."""
    if not rules.each_type_has_rules:
        return False
    if card.type not in tables.types:
        return True
    return tables.types[card.type].arm == "vehicle" and card.mode in _OFF_THE_GROUND


def unplayed_modes(card: Card, plays_as: UnitType) -> list[str]:
    """The letters of a card's movement modes that have no rule, such as `s` for moving under water."""
    played = {"", "j"}
    if plays_as.is_infantry:
        played |= {"f", "m", *_INFANTRY_WAYS} & {card.mode}
    elif plays_as.arm == "vehicle":
        played |= {*_VEHICLE_WAYS} & {card.mode}
    return [mode for mode in card.moves if mode not in played]


def profile_of(card: Card, tables: UnitTables, rules: UnitRules) -> Profile:
    """What a card plays as under an edition."""
    if not rules.each_type_has_rules:
        return BOX_PROFILE
    unit_type = tables.types.get(card.type, BATTLEMECH)
    is_infantry = unit_type.is_infantry
    omni = card.has("OMNI") and unit_type.arm in ("mech", "vehicle")
    return Profile(
        type=unit_type,
        mobility=_mobility(card, unit_type, tables),
        size_modifier=LARGE_TARGET if any(map(card.has, LARGE)) else 0,
        stealth=BATTLE_ARMOR_STEALTH if card.type == "BA" else BOX_PROFILE.stealth,
        stealth_jams=card.has("STL") and card.type != "BA",
        fuelled=unit_type.arm == "mech" and any(map(card.has, FUELLED)),
        # Cargo space does nothing else in a game, so all of it is traded for room for infantry.
        hold=Decimal(0) if is_infantry else _tons(card, "IT") + _tons(card, "CT"),
        bulk=_tons(card, "CAR") if is_infantry else Decimal(0),
        omni=omni,
        rides=next(filter(card.has, ("XMEC", "MEC")), "") if is_infantry else "",
        rider_load=0 if omni else tables.figures.rider_load,
    )


def _tons(card: Card, code: str) -> Decimal:
    """A special's number, which may have a fraction as in `IT3.5`, or doors after it as in `CT10D1`."""
    found = re.match(r"\d+(\.\d+)?", card.abilities.get(code, ""))
    return Decimal(found[0]) if found else Decimal(0)


def _mobility(card: Card, unit_type: UnitType, tables: UnitTables) -> Mobility:
    """A unit's way of moving, as its specials change it."""
    if unit_type.arm == "mech":
        return WALKING
    mobility = tables.mobilities[_way_of_moving(card, unit_type)]
    if unit_type.is_infantry and mobility.water == "no" and card.has("UMU"):
        mobility = mobility._replace(water="wades")
    # Water is 1" deep, so it covers any unit that wades but a 'Mech.
    if mobility.water == "wades" and any(map(card.has, FUELLED)) and not card.has("SEAL"):
        mobility = mobility._replace(water="no")
    if card.type == "SV" and card.mode == "w" and not card.has("ORO"):
        mobility = mobility._replace(clear=tables.figures.clear_cost_without_oro)
    return mobility


def _way_of_moving(card: Card, unit_type: UnitType) -> str:
    """The key of a unit's row in the movement table. A vehicle that names no mode is tracked."""
    if unit_type.arm == "protomech":
        return "protomech"
    if unit_type.is_infantry:
        return _INFANTRY_WAYS.get(card.mode, "foot")
    if "w(b)" in card.move or "w(m)" in card.move:
        return "cycle"
    return _VEHICLE_WAYS.get(card.mode, "tracked")
