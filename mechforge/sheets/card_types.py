"""What differs between the cards of each type of unit: the critical track, the figures and the silhouette."""

from typing import NamedTuple

from mechforge.sheets import silhouettes
from mechforge.sheets.silhouettes import Silhouette
from mechforge.sheets.text_metrics import DASH, MINUS
from mechforge.units.card import Card


class TrackEntry(NamedTuple):
    """One kind of hit on a card, with its boxes and its effect. One with no boxes is only a reminder.

    `width` is in millimetres. The entries with none share what is left. `hit` is what a roster calls the
    hit that marks a box.
    """

    label: str
    boxes: int
    effect: str
    width: float = 0
    after_boxes: str = ""
    hit: str = ""


class UnitType(NamedTuple):
    """How the cards of one type of unit look.

    `rolls` is its 2D6 critical hit table and `rules` explains its track; both are for the specials page.
    `motive_modifier` is added to the roll for a motive hit, and is None for a unit that takes none.
    A 'Mech has no `silhouette`, since it is drawn with the body of its design.
    """

    name: str
    track: tuple[TrackEntry, ...]
    rolls: tuple[tuple[str, str], ...] = ()
    rules: str = ""
    silhouette: Silhouette | None = None
    is_mech: bool = False
    is_aerospace: bool = False
    tracks_heat: bool = False
    motive_modifier: int | None = None


_FIRE_CONTROL = TrackEntry("Fire ctrl", 4, "+2 to hit each", hit="fire control")
_WEAPONS = TrackEntry("Weapons", 4, f"{MINUS}1 damage each", hit="weapon")
_MOVEMENT = TrackEntry("MP", 4, "halve Move, TMM", 18.4, hit="mp")
_NO_CRITICALS = TrackEntry("No critical hits", 0, "takes HT as extra damage")
_ALL_ROUND = TrackEntry("Fires all round", 0, "no modifier for its own move")
_HARD_TO_HIT = TrackEntry("Small target", 0, "+1 to be hit")

MOTIVE_HITS = (
    TrackEntry(f"9{DASH}10", 2, f'{MINUS}2" Move, {MINUS}1 TMM', hit="slowed"),
    TrackEntry("11", 2, "halve Move, TMM", hit="halved"),
    TrackEntry("12+", 1, "immobile", hit="stopped"),
)
"""A vehicle's motive hits, by the roll."""
_VEHICLE_ENGINE = TrackEntry("Engine", 2, "½ Move, TMM, damage", 23.2, after_boxes="2nd kills", hit="engine")
TRACK_WITH_MOTIVE = (
    _VEHICLE_ENGINE._replace(width=21.4, after_boxes=""),
    _FIRE_CONTROL._replace(width=17.6),
    _WEAPONS._replace(width=19.6),
    TrackEntry("Motive", 4, "slows or stops it", hit="motive"),
)
"""A vehicle's track on a layout that has no block for its motive hits."""

MECH = UnitType(
    "BattleMech",
    (TrackEntry("Engine", 2, "+1 heat; 2nd kills", 17.5, hit="engine"), _FIRE_CONTROL, _MOVEMENT, _WEAPONS),
    is_mech=True,
    tracks_heat=True,
)
_INDUSTRIAL_MECH = MECH._replace(
    name="IndustrialMech",
    rules="It uses a BattleMech's table, and rolls twice for each critical hit (unconfirmed).",
)
_FUELLED_ENGINE = TrackEntry("Engine", 2, "may blow; 2nd kills", 18.4, hit="engine")
_FUELLED_ENGINE_RULE = (
    "With EE or FC, an engine hit adds no heat. Instead, roll 2D6 in the End Phase of each later turn in "
    "which it fired: on a 12 it explodes."
)

_VEHICLE = UnitType(
    "Vehicle",
    (
        _VEHICLE_ENGINE,
        _FIRE_CONTROL._replace(width=18.8),
        _WEAPONS._replace(width=20.6),
        TrackEntry("Stunned", 1, "loses a turn"),
    ),
    rolls=(
        ("2", "ammunition"),
        ("3", "crew stunned"),
        (f"4{DASH}5", "fire control"),
        (f"6{DASH}8", "none"),
        (f"9{DASH}10", "weapon"),
        ("11", "crew killed"),
        ("12", "engine"),
    ),
    rules=(
        "An engine hit halves Move, TMM and all damage, rounded down, and a second destroys it. A stunned "
        "vehicle cannot move or attack next turn, and is an immobile target. Roll for a motive hit after "
        "each attack that damages it, even on armor; the card gives the modifier. Motive hits add up, and "
        'halving takes at least 2" and 1 TMM. An airborne VTOL or WiGE is +1 to be hit.'
    ),
    silhouette=silhouettes.TRACKED,
    motive_modifier=0,
)
_PROTOMECH = UnitType(
    "ProtoMech",
    (_FIRE_CONTROL, _MOVEMENT, _WEAPONS, _HARD_TO_HIT._replace(width=15)),
    rolls=(
        (f"2{DASH}3", "weapon"),
        ("4", "fire control"),
        ("5, 7, 9", "MP"),
        ("6, 8", "none"),
        ("10", "destroyed"),
        (f"11{DASH}12", "weapon"),
    ),
    rules="Each ProtoMech moves and attacks as a unit of its own.",
    silhouette=silhouettes.PROTOMECH,
)
_INFANTRY = UnitType(
    "Infantry and battle armor",
    (_NO_CRITICALS, _ALL_ROUND),
    rules=(
        "They take no critical hits and have no heat scale. They fire all round, and their own movement "
        "does not modify their attacks (unconfirmed)."
    ),
    silhouette=silhouettes.INFANTRY,
)
_BATTLE_ARMOR = _INFANTRY._replace(
    track=(_NO_CRITICALS, _ALL_ROUND, _HARD_TO_HIT._replace(width=18)), silhouette=silhouettes.BATTLE_ARMOR
)
_AIRCRAFT = UnitType(
    "Fighter or other aircraft",
    (
        TrackEntry("Engine", 2, "halve Thrust, to at least 1", 29, after_boxes="2nd crashes", hit="engine"),
        _FIRE_CONTROL,
        _WEAPONS,
    ),
    rolls=(
        ("2", "fuel (destroyed)"),
        ("3, 11", "fire control"),
        ("4, 10", "engine"),
        ("5, 9", "weapon"),
        (f"6{DASH}8", "none"),
        ("12", "crew killed"),
    ),
    rules=(
        "Also roll when one attack does more damage than its Threshold. That rule, this table and the "
        "effect of a second engine hit are unconfirmed."
    ),
    silhouette=silhouettes.CONVENTIONAL_FIGHTER,
    is_aerospace=True,
)
_UNKNOWN = UnitType("", (TrackEntry("Engine", 2, "", hit="engine"), _FIRE_CONTROL, _WEAPONS))
"""For a typed-in card of any other type."""

_VEHICLE_BY_MODE = {
    "t": _VEHICLE,
    "w": _VEHICLE._replace(silhouette=silhouettes.WHEELED, motive_modifier=1),
    "h": _VEHICLE._replace(silhouette=silhouettes.HOVER, motive_modifier=1),
    "v": _VEHICLE._replace(silhouette=silhouettes.VTOL, motive_modifier=2),
    "g": _VEHICLE._replace(silhouette=silhouettes.WIGE, motive_modifier=2),
    "n": _VEHICLE._replace(silhouette=silhouettes.NAVAL),
    "s": _VEHICLE._replace(silhouette=silhouettes.SUBMARINE),
    "a": _AIRCRAFT,
}
_BY_TYPE_AND_MODE = {(code, mode): look for code in ("CV", "SV") for mode, look in _VEHICLE_BY_MODE.items()}
_BY_TYPE = {
    "BM": MECH,
    "IM": _INDUSTRIAL_MECH,
    "CV": _VEHICLE,
    "SV": _VEHICLE,
    "PM": _PROTOMECH,
    "BA": _BATTLE_ARMOR,
    "CI": _INFANTRY,
    "AF": _AIRCRAFT._replace(silhouette=silhouettes.AEROSPACE_FIGHTER, tracks_heat=True),
    "CF": _AIRCRAFT,
}


def type_of(card: Card) -> UnitType:
    """The look of a card, by its type and its main way of moving."""
    look = _BY_TYPE_AND_MODE.get((card.type, card.mode)) or _BY_TYPE.get(card.type, _UNKNOWN)
    if look.is_mech and (card.has("EE") or card.has("FC")):
        return look._replace(
            name=f"{look.name} with EE or FC",
            track=(_FUELLED_ENGINE, *look.track[1:]),
            rules=f"{look.rules} {_FUELLED_ENGINE_RULE}".strip(),
        )
    return look


def motive_modifier(card: Card) -> int | None:
    """What a vehicle adds to its roll for a motive hit. Other units have None."""
    modifier = type_of(card).motive_modifier
    if modifier is not None and card.has("ARS"):
        return modifier - 1
    return modifier
