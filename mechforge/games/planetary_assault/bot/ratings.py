"""How the bot rates a counter's strength in a fight. A regular medium 'Mech company has a strength of 1."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.attacks import FLANK, aim
from mechforge.games.planetary_assault.rules.board import Piece
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import Contact
from mechforge.units.counter import Counter

MEDIUM_COMPANY = Counter("Medium company", "MM", mp=2, attack=2, defense=6, toughness=8)
"""The counter against which all others are measured."""
UNSUPPLIED_SHARE = 0.25
"""What is left of a typical force's strength when it is out of supply."""
FACE_DOWN_STRENGTH = 0.85
"""The strength that is assumed for a face-down counter."""
RANGED_BONUS = 1.5
"""How much stronger a unit is for being able to attack from a distance."""
EXCHANGE_EXPONENT = 1.25
"""Strength rises a little faster than the ratio of damage dealt to damage taken."""


def strength(counter: Counter, supplied: bool = True) -> float:
    """About how many medium 'Mech companies a counter is a match for.

    A side acts only twice a turn however many units it has, so a stack's strength is the sum of its units'.
    """
    if arms.arm_of(counter) in arms.NONCOMBATANTS:
        return 0
    value = _strength(counter.attack, counter.defense, counter.toughness, counter.quality, supplied)
    return RANGED_BONUS * value if counter.ranged else value


@lru_cache(maxsize=4096)
def _strength(attack: int, defense: int, toughness: int, quality: str, supplied: bool) -> float:
    """The strength of these ratings, from an exchange of flank attacks with a medium company."""
    counter = replace(MEDIUM_COMPANY, attack=attack, defense=defense, toughness=toughness, quality=quality)
    own = Piece(0, "", counter, supplied)
    other = Piece(1, "", MEDIUM_COMPANY)
    own_shot = aim(own, other, position=FLANK)
    reply = aim(other, own, position=FLANK)
    dealt = own_shot.damage_chance + own_shot.kill_chance
    taken = reply.damage_chance + reply.kill_chance
    return float((dealt / taken) ** EXCHANGE_EXPONENT)


def contact_strength(contact: Contact) -> float:
    """The strength of an enemy counter, which is a guess if it is face-down."""
    return strength(contact.counter) if contact.counter else FACE_DOWN_STRENGTH


def total_strength(units: Iterable[Unit], supplied: bool = True) -> float:
    return sum(strength(unit.counter, supplied) for unit in units)
