"""How the bot rates a counter in a fight."""

from functools import lru_cache

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.attacks import aim
from mechforge.games.planetary_assault.rules.board import Piece
from mechforge.units.counter import Counter

YARDSTICK = Counter("Yardstick", "MM", 2, 2, 6, 8)
UNSUPPLIED = 0.25
"""What is left of a usual force's strength when it is out of supply."""
UNKNOWN = 0.85
"""The strength taken for a face-down counter."""


def strength(counter: Counter, supplied: bool = True) -> float:
    """About how many medium 'Mech companies it is a match for."""
    if arms.arm_of(counter) in arms.NONCOMBATANTS:
        return 0
    value = _strength(counter.attack, counter.defense, counter.toughness, counter.quality, supplied)
    return 1.5 * value if counter.ranged else value


@lru_cache(maxsize=4096)
def _strength(attack: int, defense: int, toughness: int, quality: str, supplied: bool) -> float:
    """A side acts only twice a turn however many units it has, so strengths add, and do not multiply."""
    own = Piece(0, "", Counter("", "MM", 2, attack, defense, toughness, quality=quality), supplied)
    other = Piece(1, "", YARDSTICK)
    dealt, taken = (
        shot.damage_chance + shot.kill_chance
        for shot in (aim(own, other, position=1), aim(other, own, position=1))
    )
    return float((dealt / taken) ** 1.25)
