"""The Point Value of a fighter's card at Skill 4. It needs only the card, so it also prices typed-in ones."""

from decimal import Decimal

from mechforge.convert.alpha_strike.points import Pricing, damage_worth, network_bonus, offense, support_bonus
from mechforge.core.rounding import divide_up, nearest, nearest_half
from mechforge.core.working import UNRECORDED, Working
from mechforge.units.card import Card

_PRICING = Pricing(size_counts=False)
# Given this as its Move, a booby trap (BT) adds the fighter's Size to its offense.
_BOOBY_TRAP_MOVE = 2
_MOST_PER_ARMOR = Decimal("1.9")


def point_value(card: Card, work: Working = UNRECORDED) -> int:
    """Offense is a 'Mech's without Size. Extreme damage adds nothing, and there is no charge for agility."""
    work.section("Point value")
    subtotal = offense(card, damage_worth(card), _BOOBY_TRAP_MOVE, work, _PRICING) + _defense(card, work)
    total = subtotal + network_bonus(card, subtotal, work)
    total += work("Support", support_bonus(card), "electronics and command")
    return work("PV", max(1, nearest(total)), "{}, rounded", total)


def _defense(card: Card, work: Working) -> Decimal:
    """The defensive value: Thrust, defensive specials, and Armor, which a high Threshold makes worth more."""
    thrust = card.ground_move
    mobility = 4 + Decimal(thrust) / 4
    if thrust >= 10:
        mobility += 1
    elif thrust >= 7:
        mobility += Decimal("0.5")
    work("Mobility", mobility, "4 + Thrust {} / 4, and more from a Thrust of 7", thrust)
    protection = card.number("PNT") + (card.armor // 3 if card.has("RCA") else 0)
    work("Protection", protection, "point defense and reactive armor")
    threshold = divide_up(card.armor, 3) if card.threshold is None else card.threshold
    per_point = min(_MOST_PER_ARMOR, Decimal("1.3") + Decimal(threshold) / 10)
    toughness = nearest_half(Decimal("1.2") * (card.armor * per_point + card.structure))
    how = "1.2 x (Armor {} x {} for its Threshold + Structure {}), to the nearest half"
    return mobility + protection + work("Toughness", toughness, how, card.armor, per_point, card.structure)
