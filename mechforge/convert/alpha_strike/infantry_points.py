"""The Point Value of battle armor and conventional infantry, which are priced alike."""

from decimal import Decimal

from mechforge.convert.alpha_strike.points import Pricing, point_value
from mechforge.core.working import UNRECORDED, Working
from mechforge.units.card import Card

_SUPPORT = {"LECM": Decimal("0.5"), "TRN": Decimal(2)}
# The least to-hit modifier that mimetic armor and a camo system are taken to give.
_LEAST_EVASION = {"MAS": 3, "LMAS": 2}
_LARGEST_CARRIED = 8


def _evasion(card: Card) -> Decimal:
    """The to-hit modifier that an attacker is expected to face."""
    evasion = card.tmm + 1 if card.jump_move else card.tmm
    for code, least in _LEAST_EVASION.items():
        if card.has(code):
            evasion = max(evasion, least)
    further = [card.type == "BA", "v" in card.moves, card.has("STL")].count(True)
    return evasion + further + Decimal(card.number("SUBS")) / 2


def _can_be_carried(card: Card) -> bool:
    return card.has("MEC") or card.has("XMEC") or 0 < card.number("CAR") <= _LARGEST_CARRIED


_AS_INFANTRY = Pricing(
    size_counts=False,
    body=lambda card: Decimal(2 * card.armor + 2 * card.structure),
    evasion=_evasion,
    more_offense=lambda card: Decimal(card.number("BTAS")) / 4,
    more_support=lambda card: sum((bonus for code, bonus in _SUPPORT.items() if card.has(code)), Decimal(0)),
    gets_close=_can_be_carried,
)


def infantry_point_value(card: Card, work: Working = UNRECORDED) -> int:
    """The Point Value at Skill 4 of a card of type BA or CI."""
    return point_value(card, work, _AS_INFANTRY)
