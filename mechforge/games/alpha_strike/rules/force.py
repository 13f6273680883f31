"""A force as it comes to the table: cards with their MechWarriors, formations and support."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from mechforge.core.text import match_key
from mechforge.games.alpha_strike.rules.special_rules import BOX_SPECIALS, SpecialRules
from mechforge.games.alpha_strike.rules.specials import ignored_codes
from mechforge.units.card import Card
from mechforge.units.marks import CardMarks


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
    """The ability that a name means, if any, and its number of uses: `Lucky 2` has two."""
    found = re.fullmatch(r"(\D*)(\d{0,2})", match_key(name))
    if not found:
        return None, 0
    words, uses = found.groups()
    return _ABILITIES.get(words), int(uses or 1)


@dataclass(frozen=True)
class Combatant:
    """One unit of a force: its card and its pilot's Skill and abilities.

    `start` is its x, y and facing, if a scenario fixes them. `marks` is its damage from earlier games.
    """

    card: Card
    skill: int = 4
    abilities: tuple[str, ...] = ()
    start: tuple[float, float, float] | None = None
    marks: CardMarks = CardMarks()  # noqa: RUF009 (frozen)


@dataclass(frozen=True)
class Lance:
    """A formation, such as a lance or a Star. It has a `type` only if it gets that type's bonus.

    `members` and `commander` are places in the force's list of units. `supports` is the number of the
    formation that a Support formation backs up.
    """

    name: str
    type: str
    members: tuple[int, ...]
    commander: int | None = None
    supports: int | None = None


@dataclass(frozen=True)
class MechWarriorCard:
    """A named pilot who can take over a `unit`, given by its place in the force. See "MechWarrior Cards"."""

    name: str
    unit: int
    skill: int
    cost: int
    abilities: tuple[str, ...] = ()


@dataclass(frozen=True)
class Force:
    """All that one player brings to the table.

    `fighters` are its units, and `letter` starts their tags, as in A1. `support` is the Battlefield
    Support that it buys, if a scenario fixes that.
    """

    name: str
    letter: str
    fighters: tuple[Combatant, ...]
    lances: tuple[Lance, ...] = ()
    clan: bool = False
    support_points: int = 0
    support: tuple[str, ...] = ()
    mechwarriors: tuple[MechWarriorCard, ...] = ()
    deploys_at_a_time: int = 1

    def turned_about(self, width: float, depth: float) -> Self:
        """The same force, with each fixed start turned half a circle about the table's center."""
        turned = []
        for combatant in self.fighters:
            if combatant.start:
                x, y, facing = combatant.start
                turned.append(replace(combatant, start=(width - x, depth - y, (facing + 180) % 360)))
            else:
                turned.append(combatant)
        return replace(self, fighters=tuple(turned))

    def ignored(self, rules: SpecialRules = BOX_SPECIALS) -> set[str]:
        """The names of the force's abilities and equipment that have no rule here."""
        names = [name for combatant in self.fighters for name in combatant.abilities]
        names += [name for card in self.mechwarriors for name in card.abilities]
        ignored = {f"pilot ability {name}" for name in names if not find_ability(name)[0]}
        for combatant in self.fighters:
            card = combatant.card
            ignored |= ignored_codes(card, rules)
            ignored.update(card.ignored)
        return ignored
