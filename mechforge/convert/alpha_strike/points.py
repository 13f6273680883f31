"""A card's Point Value at Skill 4: its offense plus its defense, with some adjustments.

It needs only the finished card, so it also prices cards that were typed in.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from mechforge.core.rounding import nearest, nearest_half
from mechforge.core.working import UNRECORDED, Working
from mechforge.units.card import Card, Damage

# The specials that add a fixed amount to offense.
_FLAT_OFFENSE = {
    "LTAG": Decimal("0.25"),
    "ECS": Decimal("0.25"),
    "TAG": Decimal("0.5"),
    "MEL": Decimal("0.5"),
    "TSM": Decimal(1),
    "CNARC": Decimal("0.5"),
}
# What each artillery piece adds to offense.
_ARTILLERY = {
    "ARTTC": 3,
    "ARTT": 6,
    "ARTBA": 6,
    "ARTSC": 6,
    "ARTAIS": 12,
    "ARTAC": 12,
    "ARTS": 12,
    "ARTLTC": 12,
    "ARTLT": 27,
    "ARTCM5": 30,
}
# The specials that add this much for each point of their number.
_OFFENSE_BY_NUMBER = {"SNARC": 1, "INARC": 1, "MDS": 1, "MTAS": 1, "BOMB": 1, "TSEMP": 5, **_ARTILLERY}
_FLAT_DEFENSE = {"AMS": Decimal(1), "RAMS": Decimal("1.25"), "ABA": Decimal("0.5"), "FR": Decimal("0.5")}
# The specials that add this much to defense for each full 3 points of Armor.
_DEFENSE_BY_ARMOR = {
    "RCA": Decimal(1),
    "SHLD": Decimal(1),
    "BHJ2": Decimal(1),
    "BHJ3": Decimal("1.5"),
    "BRA": Decimal("0.75"),
    "IRA": Decimal("0.5"),
}
# The specials that help the whole force, which are added last.
_SUPPORT = {"AECM": 3, "ECM": 2, "RCN": 2, "BH": 2, "C3RS": 2, "PRB": 1, "LPRB": 1}
_NETWORKS = frozenset({"C3M", "C3BSM", "C3S", "C3BSS", "C3EM", "C3I", "NOVA"})
# A unit with one of these is not marked down for having only short-ranged weapons.
_USEFUL_FROM_AFAR = _NETWORKS | {"C3RS", "ECM", "AECM", "BT", *_ARTILLERY}
# What a point of a vehicle's Armor is worth, by its movement mode. A 'Mech's is worth 2.
_VEHICLE_ARMOR = {
    "t": Decimal("1.8"),
    "n": Decimal("1.8"),
    "s": Decimal("1.8"),
    "h": Decimal("1.7"),
    "w": Decimal("1.7"),
    "v": Decimal("1.5"),
    "g": Decimal("1.5"),
}


class Pricing(NamedTuple):
    """Where a type of ground unit is priced otherwise than a 'Mech. A step that is None is a 'Mech's.

    `size_counts` says whether Size adds to offense. `body` gives what Armor and Structure are worth, and
    `evasion` the to-hit modifier that an attacker is expected to face. `damage` gives the card's damage as
    numbers. `more_offense` and `more_support` price specials that only this type has. A unit for which
    `gets_close` is true is not marked down for short reach.
    """

    size_counts: bool = True
    body: Callable[[Card], Decimal] | None = None
    evasion: Callable[[Card], Decimal] | None = None
    damage: Callable[[Card], list[Decimal]] | None = None
    more_offense: Callable[[Card], Decimal | int] = lambda _card: 0
    more_support: Callable[[Card], Decimal | int] = lambda _card: 0
    gets_close: Callable[[Card], bool] = lambda _card: False


AS_A_MECH = Pricing()


def worth(damage: Damage) -> Decimal:
    """A damage value as a number, with minimal damage worth a half."""
    return Decimal(damage.halves) / 2


def has_artillery(card: Card) -> bool:
    return not _ARTILLERY.keys().isdisjoint(card.abilities)


def point_value(card: Card, work: Working = UNRECORDED, pricing: Pricing = AS_A_MECH) -> int:
    """The Point Value of a 'Mech or combat vehicle, or with a `pricing` of another ground unit."""
    work.section("Point value")
    # A Land-Air 'Mech's special gives its Move as an AirMech (`g`) and its Thrust as a fighter (`a`).
    lam_moves = re.findall(r'(\d+)"?([ga])', card.abilities.get("LAM", ""))
    flight = {mode: int(distance) for distance, mode in lam_moves}
    best_move = max([0, *card.moves.values(), flight.get("g", 0)])
    damage = (pricing.damage or damage_worth)(card)
    subtotal = offense(card, damage, best_move, work, pricing)
    subtotal += _defense(card, best_move, flight.get("a", 0), work, pricing)
    total = subtotal + work("Agility", nearest_half(_agility(card)), "for a TMM of {}", card.tmm)
    total += network_bonus(card, subtotal, work)
    _, medium, long = damage
    slow_and_short_ranged = any(damage) and not long and 2 <= best_move <= 10
    if (
        slow_and_short_ranged
        and _USEFUL_FROM_AFAR.isdisjoint(card.abilities)
        and not pricing.gets_close(card)
    ):
        percent = 0
        if best_move <= 5:
            percent += 25
        if not medium:
            percent += 25
        total += work("Short reach", -nearest_half(subtotal * percent / 100), "{}% of {}", percent, subtotal)
    total += work("Support", support_bonus(card) + pricing.more_support(card), "electronics and command")
    return work("PV", max(1, nearest(total)), "{}, rounded", total)


def damage_worth(card: Card) -> list[Decimal]:
    """A card's damage at each range as numbers, with its torpedoes'."""
    damage = [worth(value) for value in card.damage]
    if card.has("TOR"):
        damage = [own + worth(torpedo) for own, torpedo in zip(damage, card.values("TOR"), strict=True)]
    return damage


def network_bonus(card: Card, subtotal: Decimal, work: Working) -> Decimal:
    """What a C3 or Nova network adds to the sum of offense and defense."""
    if _NETWORKS.isdisjoint(card.abilities):
        return Decimal(0)
    return work("Network", nearest_half(subtotal / 20), "5% of {}", subtotal)


def support_bonus(card: Card) -> int:
    """What electronics and a Mobile Headquarters add. Past MHQ4, only each full 5 adds a point."""
    electronics = sum(_SUPPORT.get(code, 0) for code in card.abilities)
    headquarters = card.number("MHQ")
    if headquarters >= 5:
        headquarters = 4 + headquarters // 5
    return electronics + headquarters


def offense(card: Card, damage: list[Decimal], best_move: int, work: Working, pricing: Pricing) -> Decimal:
    """The offensive value: damage, with medium range counted twice, and Size, Overheat and specials."""
    short, medium, long = damage
    size = Decimal(card.size) / 2 if pricing.size_counts and card.type != "CV" else Decimal(0)
    overheat = Decimal(0)
    if card.overheat:
        overheat = Decimal(card.overheat + 1) / 2
        if not medium and not long:
            overheat /= 2
    specials = sum((_offensive_special(card, code, best_move) for code in card.abilities), Decimal(0))
    specials += pricing.more_offense(card)
    total = short + 2 * medium + long + size + overheat + specials
    how = "{} + 2 x {} + {} + {} for Size + {} for OV + {} for specials"
    work("Offense", total, how, short, medium, long, size, overheat, specials)
    hindrances = sum(card.has(code) for code in ("SHLD", "BFC"))
    if hindrances:
        total = nearest_half(total * (10 - hindrances) / 10)
        work("Offense, hindered", total, "10% off for SHLD and for BFC")
    return total


def _offensive_special(card: Card, code: str, best_move: int) -> Decimal | int:
    """What one special adds to the offensive value."""
    if code in _OFFENSE_BY_NUMBER:
        return _OFFENSE_BY_NUMBER[code] * card.number(code)
    match code:
        case "IF":
            return worth(card.values("IF")[0])
        case "TSEMP-O":
            return min(5, card.number(code))
        case "IATM":
            return worth(card.values(code)[2])
        case "HT":
            heat = card.values(code)
            return max(map(worth, heat)) + (Decimal("0.5") if heat[1] else 0)
        case "OVL":
            return Decimal(card.overheat) / 4
        case "RHS":
            if card.has("OVL"):
                return 1
            return Decimal("0.5") if card.overheat else Decimal("0.25")
        case "BT":
            return Decimal(best_move * card.size) / 2
    return _FLAT_OFFENSE.get(code, 0)


def _defense(card: Card, best_move: int, thrust: int, work: Working, pricing: Pricing) -> Decimal:
    """The defensive value: movement, defensive specials, and Armor and Structure scaled for evasion."""
    mobility = Decimal(best_move) / 8 + Decimal(thrust) / 4
    if card.jump_move:
        mobility += Decimal("0.5")
    if thrust >= 10:
        mobility += 1
    work("Mobility", mobility, '{}" / 8, and more for jumping or flight', best_move)
    protection = work("Protection", _protection(card), "defensive specials")
    body = (pricing.body or _armor_and_structure)(card)
    evasion = (pricing.evasion or usual_evasion)(card)
    factor = 1 + evasion / (10 if evasion <= 2 else 4)
    how = "{} for armor and structure x {} for evasion {}"
    return mobility + protection + work("Toughness", nearest_half(body * factor), how, body, factor, evasion)


def _protection(card: Card) -> Decimal:
    """What the defensive specials add."""
    armor_thirds = Decimal(card.armor // 3)
    if card.has("BAR"):
        armor_thirds /= 2
    protection = Decimal(0)
    for code in card.abilities:
        protection += _FLAT_DEFENSE.get(code, 0) + _DEFENSE_BY_ARMOR.get(code, 0) * armor_thirds
    if card.has("ARM") and card.structure >= 2:
        protection += Decimal("0.5")
    if card.has("CR") and card.structure >= 3:
        protection += Decimal("0.25")
    return protection


def _vehicle_mode(card: Card) -> str:
    return card.mode if card.type == "CV" else ""


def _armor_and_structure(card: Card) -> Decimal:
    """What Armor and Structure are worth. BAR, which marks weak armor, halves both."""
    vehicle_mode = _vehicle_mode(card)
    per_point = _VEHICLE_ARMOR.get(vehicle_mode, Decimal(2))
    if vehicle_mode in _VEHICLE_ARMOR and card.has("ARS"):
        per_point += Decimal("0.1")
    armor = per_point * card.armor
    structure = Decimal(card.structure)
    if card.has("BAR"):
        armor /= 2
    if card.has("BAR") or card.type == "IM":
        structure /= 2
    return armor + structure


def usual_evasion(card: Card) -> Decimal:
    """The to-hit modifier that an attacker is expected to face."""
    evasion = card.tmm
    unarmed = not any(card.damage) and not has_artillery(card) and not card.has("TSEMP")
    if unarmed and card.jump_move:
        evasion += 1  # It loses nothing by always jumping.
    if _vehicle_mode(card) in ("v", "g"):
        evasion += 1  # It flies.
    evasion = max(evasion, 3 if card.has("MAS") else 0)
    if card.has("STL"):
        evasion += 1
    if card.has("LG"):
        evasion -= 1
    return evasion + _extra_evasion(card)


def _extra_evasion(card: Card) -> Decimal:
    """Half of what strong jump jets or strong underwater movement add to the TMM."""
    return Decimal(card.number("JMPS") + card.number("SUBS")) / 2


def _agility(card: Card) -> Decimal:
    """The surcharge for a unit that is both hard to hit and able to do damage."""
    evasion = card.tmm + _extra_evasion(card)
    if card.medium:
        return max(Decimal(0), evasion - 1) * worth(card.medium)
    return (evasion - 2) * worth(card.short) if card.tmm >= 3 else Decimal(0)
