"""A card's special abilities as one edition plays them. They are read once, and never change in a game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from mechforge.games.alpha_strike.rules.special_rules import SpecialRules
from mechforge.units.card import Card, Damage, split_special

Values = tuple[Damage, ...]
"""Damage at short, medium and long range."""

NO_DAMAGE: Values = (Damage(), Damage(), Damage())
FIRED_ALONE = ("LRM", "SRM", "AC")
"""The abilities with whose value a unit may attack, in place of its whole damage."""
WITH_DAMAGE = ("HT", "IF", "FLK", *FIRED_ALONE)
MIMETIC_ARMOR = {"MAS": 3, "LMAS": 2}
"""What each kind adds to weapon attacks on a unit that stands still."""
SHIELD_MODIFIER = 1
MOST_PIECES = 20
"""The most artillery pieces or Narc launchers of one kind that a unit fires, whatever its card says."""


@dataclass(frozen=True)
class Weapons:
    """What one attack may use: all of a card's weapons, those in its turret, or one kind of them.

    `codes` are their abilities, and `by_range` has the damage of those that deal any. `missiles` says that
    they set off an anti-missile system.
    """

    damage: Values
    codes: frozenset[str]
    by_range: Mapping[str, Values]
    missiles: bool

    def value(self, code: str, bracket: int) -> Damage:
        """An ability's damage at a range, as the card prints it."""
        return self.by_range.get(code, NO_DAMAGE)[bracket]


@dataclass(frozen=True)
class Specials:
    """The abilities of a card that are played.

    `codes` and `weapons` are the whole card's, with its turret's among them. `aim` is what its fire control
    and a shield add to its own weapon attacks, and `mimetic` is what it adds to those on it while it is
    still. `artillery` has the code of each piece that it carries, and `fires_extras` says that it
    has those or Narc launchers, which fire besides its attack.
    """

    codes: frozenset[str]
    weapons: Weapons
    turret: Weapons | None
    aim: Mapping[str, int]
    mimetic: int
    artillery: tuple[str, ...]
    fires_extras: bool

    def __contains__(self, code: str) -> bool:
        return code in self.codes


@lru_cache(maxsize=512)
def specials_of(card: Card, rules: SpecialRules) -> Specials:
    """Read a card's special abilities by an edition's rules."""
    turret = None
    if card.has("TUR") and "TUR" in rules.played:
        turret = _weapons(turret_of(card), rules)
        card = with_turret_abilities(card)
    weapons = _weapons(card, rules)
    codes = weapons.codes
    artillery: list[str] = []
    for code in sorted(codes):
        if code.startswith("ART"):
            artillery += [code] * min(card.number(code), MOST_PIECES)
    return Specials(
        codes=codes,
        weapons=weapons,
        turret=turret,
        aim=_aim(card, codes, rules),
        mimetic=max((modifier for code, modifier in MIMETIC_ARMOR.items() if code in codes), default=0),
        artillery=tuple(artillery),
        fires_extras=any(code.startswith("ART") or code.endswith("NARC") for code in codes),
    )


def printed_codes(card: Card, rules: SpecialRules) -> set[str]:
    """The codes of all a card's specials, played or not. A turret's count if turrets are played."""
    if card.has("TUR") and "TUR" in rules.played:
        card = with_turret_abilities(card)
    return set(card.abilities)


def ignored_codes(card: Card, rules: SpecialRules) -> set[str]:
    """The codes of a card's specials that are not played, and that might have changed a game."""
    return printed_codes(card, rules) - rules.played - rules.no_effect.keys()


def turret_of(card: Card) -> Card:
    """A card with only what is in its turret: `TUR(2/2/-,IF1)` gives damage 2/2/0 and the special IF1."""
    parts = [part.replace(" ", "") for part in re.findall(r"[^(),]+", card.abilities.get("TUR", ""))]
    specials = tuple(part for part in parts if part[:1].isalpha())
    printed = next((part for part in parts if part not in specials), "")
    short, medium, long = replace(card, specials=(f"TUR{printed}",)).values("TUR")
    return replace(card, short=short, medium=medium, long=long, specials=specials)


def with_turret_abilities(card: Card) -> Card:
    """A card that also lists any ability which it prints only inside its turret's brackets."""
    only_inside = [each for each in turret_of(card).specials if not card.has(split_special(each)[0])]
    return replace(card, specials=(*card.specials, *only_inside))


def _weapons(card: Card, rules: SpecialRules) -> Weapons:
    codes = rules.played.intersection(card.abilities)
    by_range: dict[str, Values] = {code: card.values(code) for code in WITH_DAMAGE if code in codes}
    if "IF" in by_range:
        by_range["IF"] = (by_range["IF"][0],) * 3  # Its one value holds at every range.
    return Weapons(card.damage, codes, by_range, missiles=not rules.missiles.isdisjoint(card.abilities))


def fired_alone(weapons: Weapons, code: str) -> Weapons:
    """Only the weapons of one ability, such as LRM."""
    values = weapons.by_range[code]
    return Weapons(values, frozenset({code}), {code: values}, missiles=code != "AC")


def _aim(card: Card, codes: frozenset[str], rules: SpecialRules) -> dict[str, int]:
    """The modifiers that a card's own equipment puts on all its weapon attacks."""
    modifiers = {}
    if fire_control := rules.fire_control.get(card.type):
        if "AFC" in codes:
            modifiers["advanced fire control"] = fire_control.advanced
        elif "BFC" in codes:
            modifiers["basic fire control"] = fire_control.basic
        else:
            modifiers["no fire control"] = fire_control.none
    if "SHLD" in codes:
        modifiers["own shield"] = SHIELD_MODIFIER
    return modifiers
