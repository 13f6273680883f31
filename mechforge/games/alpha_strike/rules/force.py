"""A force as it comes to the table: cards with their MechWarriors, formations and support."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from mechforge.core.text import match_key
from mechforge.units.card import Card, split_special

SPECIALS = frozenset({"AMS", "CASE", "CASEII", "ENE", "HT", "JMPS", "JMPW", "MEL", "OVL", "REAR", "STL"})
"""The special abilities that the book gives a rule. IF and LRM do nothing but set off a target's AMS."""


class Ability(StrEnum):
    """The special pilot abilities that the book gives a rule."""

    INTUITION = "Combat Intuition"
    DEMORALIZER = "Demoralizer"
    HEADHUNTER = "Headhunter"
    LUCKY = "Lucky"
    ACE = "Maneuvering Ace"
    SNIPER = "Sniper"
    SPEED_DEMON = "Speed Demon"


_ABILITIES = {match_key(ability): ability for ability in Ability} | {"manoeuvringace": Ability.ACE}


def find_ability(name: str) -> tuple[Ability | None, int]:
    """The ability that a name means, and its number of uses: `Lucky 2` has two."""
    found = re.fullmatch(r"(\D*)(\d{0,2})", match_key(name))
    return (_ABILITIES.get(found[1]), int(found[2] or 1)) if found else (None, 0)


@dataclass(frozen=True)
class Fighter:
    """One card in a force. `start` is its x, y and facing, where a scenario fixes them."""

    card: Card
    skill: int = 4
    abilities: tuple[str, ...] = ()
    start: tuple[float, float, float] | None = None


@dataclass(frozen=True)
class Lance:
    """A formation, with a `type` if it has that type's bonus.

    `members` and `commander` count within the force. `supports` numbers the formation that it backs up.
    """

    name: str
    type: str
    members: tuple[int, ...]
    commander: int | None = None
    supports: int | None = None


@dataclass(frozen=True)
class MechWarriorCard:
    name: str
    unit: int
    skill: int
    cost: int
    abilities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Force:
    """`letter` starts its units' tags. `support` is its purchase, where a scenario fixes it."""

    name: str
    letter: str
    fighters: tuple[Fighter, ...]
    lances: tuple[Lance, ...] = ()
    clan: bool = False
    support_points: int = 0
    support: tuple[str, ...] = ()
    mechwarriors: tuple[MechWarriorCard, ...] = ()
    deploys_at_a_time: int = 1

    def turned_about(self, width: float, depth: float) -> Self:
        """With each fixed start moved to the same place at the other end of the table."""
        fighters = [
            replace(each, start=(width - at[0], depth - at[1], (at[2] + 180) % 360))
            if (at := each.start)
            else each
            for each in self.fighters
        ]
        return replace(self, fighters=tuple(fighters))

    def ignored(self) -> set[str]:
        """All on its cards that the book has no rule for."""
        names = [name for holder in self.fighters for name in holder.abilities]
        names += [name for card in self.mechwarriors for name in card.abilities]
        ignored = {f"pilot ability {name}" for name in names if not find_ability(name)[0]}
        for card in (fighter.card for fighter in self.fighters):
            ignored |= {split_special(special)[0] for special in card.specials} - SPECIALS
            ignored |= {f"movement mode {mode}" for mode in card.moves if mode not in ("", "j")}
            ignored.update(card.ignored)
            if card.type != "BM":
                ignored.add(f"unit type {card.type} (plays as a 'Mech)")
        return ignored
