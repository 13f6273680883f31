"""A force as it comes to the table: cards with their MechWarriors, formations and support."""

from dataclasses import dataclass, replace
from typing import Self

from mechforge.games.alpha_strike.rules.special_rules import BOX_SPECIALS, SpecialRules
from mechforge.games.alpha_strike.rules.specials import ignored_codes
from mechforge.units.card import Card
from mechforge.units.marks import CardMarks
from mechforge.units.pilot_abilities import find_ability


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
