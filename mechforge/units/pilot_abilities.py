"""Alpha Strike's pilot abilities and formation bonuses: their figures, and what each does in words.

The rules of play, the reference page and the cards' specials page all take them from here.
"""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.core.text import counted, listed, match_key


class Ability(StrEnum):
    """The special pilot abilities that the book gives a rule."""

    INTUITION = "Combat Intuition"
    DEMORALIZER = "Demoralizer"
    HEADHUNTER = "Headhunter"
    LUCKY = "Lucky"
    ACE = "Maneuvering Ace"
    SNIPER = "Sniper"
    SPEED_DEMON = "Speed Demon"


INTUITION_EVERY = 3
"""Combat Intuition may be used once in this many turns."""
REROLL_EVERY = 2
"""A Command formation may reroll Initiative once in this many turns."""
MOST_HEADHUNTER_BONUS = 3
INTIMIDATION_TARGET_NUMBER = 8
MOVE_LOST_TO_FEAR = 2
SPEED_DEMON_MOVE = 2
BATTLE_FORMATION_LUCK = 2
"""A Battle formation has this many uses of Lucky, and one more for each member."""
EACH_TURN = (Ability.DEMORALIZER, Ability.SNIPER)
"""The abilities that a formation hands out anew each turn. It hands out the others once, for the game."""

EFFECTS = {
    Ability.INTUITION: (
        f"Once in {INTUITION_EVERY} turns, if its side has won the Initiative, the unit may attack straight "
        "after its own move. The damage counts at once."
    ),
    Ability.DEMORALIZER: (
        "In the Combat Phase, besides attacking, pick an enemy that it sees within medium range. On a roll "
        f'of {INTIMIDATION_TARGET_NUMBER} plus its Skill, less its Size, that enemy has {MOVE_LOST_TO_FEAR}" '
        "less Move and 1 less TMM next turn, and attacks this unit at +1."
    ),
    Ability.HEADHUNTER: (
        "Its side adds 1 to Initiative for each enemy command unit that is crippled or destroyed, up to "
        f"{MOST_HEADHUNTER_BONUS}."
    ),
    Ability.LUCKY: "Each use rerolls one of its attacks. The second roll stands.",
    Ability.ACE: 'Woods cost it 1" less for each inch.',
    Ability.SNIPER: "Its range modifiers are halved: +1 at medium range and +2 at long.",
    Ability.SPEED_DEMON: f'It has {SPEED_DEMON_MOVE}" more ground Move. Its TMM does not change.',
}
NO_RULE = "MechForge has no rule for this ability, and its play-tests ignore it."

_ABILITIES = {match_key(ability): ability for ability in Ability} | {"manoeuvringace": Ability.ACE}


def find_ability(name: str) -> tuple[Ability | None, int]:
    """The ability that a name means, if any, and its number of uses: `Lucky 2` has two."""
    found = re.fullmatch(r"(\D*)(\d{0,2})", match_key(name))
    if not found:
        return None, 0
    words, uses = found.groups()
    return _ABILITIES.get(words), int(uses or 1)


class Bonus(NamedTuple):
    """What a formation gets: an `ability` for as many as `holders` of its members, or uses of Lucky."""

    ability: Ability | None = None
    holders: int = 0
    luck: int = 0


def bonus_of(formation_type: str, members: int) -> Bonus:
    """A formation's own bonus. A Support formation has none: see `supporting_bonus`."""
    bonuses = {
        "assault": Bonus(Ability.DEMORALIZER, 2),
        "battle": Bonus(luck=BATTLE_FORMATION_LUCK + members),
        "command": Bonus(Ability.INTUITION, 2),
        "fire": Bonus(Ability.SNIPER, 2),
        "recon": Bonus(Ability.ACE, members),
        "striker": Bonus(Ability.SPEED_DEMON, 3),
    }
    return bonuses.get(formation_type, Bonus())


def supporting_bonus(supported_type: str, members: int) -> Bonus:
    """Half the bonus of the formation that is supported, or all of a Command formation's abilities."""
    bonus = bonus_of(supported_type, members)
    if supported_type == "command":
        return bonus
    return Bonus(bonus.ability, bonus.holders // 2, divide_up(bonus.luck, 2))


class TypedFormation(NamedTuple):
    """A formation as a page describes it. `supported` is the one that a Support formation backs up."""

    name: str
    type: str
    members: int
    supported: "TypedFormation | None" = None

    @property
    def bonus(self) -> Bonus:
        if self.type == "support" and self.supported:
            return supporting_bonus(self.supported.type, self.supported.members)
        return bonus_of(self.type, self.members)


def bonus_in_words(formation: TypedFormation) -> str:
    ability, holders, luck = formation.bonus
    if luck:
        return f"Its units share {counted(luck, 'use')} of Lucky."
    if not ability or not holders:
        return "It supports no formation that has a bonus to share."
    if formation.type == "command":
        return (
            f"Before play, give {ability} to {holders} units other than its commander. While the commander "
            f"lasts, its side may reroll Initiative once in {REROLL_EVERY} turns."
        )
    if holders >= formation.members:
        return f"Each of its units has {ability}."
    when = "At the start of each turn" if ability in EACH_TURN else "Before play"
    return f"{when}, give {ability} to {holders} of its units."


def explained(
    formations: Sequence[TypedFormation], pilots: Sequence[tuple[str, Sequence[str]]]
) -> Iterator[tuple[str, str]]:
    """A heading and a text for each formation's bonus, and then for each ability that anyone has.

    `pilots` has each unit's name, with its pilot's abilities as they were typed.
    """
    holders: dict[str, list[str]] = {}
    formations_by_bonus: dict[tuple[str, str], list[str]] = {}
    for formation in formations:
        formations_by_bonus.setdefault((formation.type, bonus_in_words(formation)), []).append(formation.name)
        if granted := (Ability.LUCKY if formation.bonus.luck else formation.bonus.ability):
            holders.setdefault(granted, [])
    for (formation_type, words), names in formations_by_bonus.items():
        yield f"{formation_type.title()} formation", f"{listed(names)}: {words[0].lower()}{words[1:]}"
    if formations:
        yield "Keeping a bonus", "A formation loses it once fewer than three of its units are left."

    for unit, typed_abilities in pilots:
        for typed in typed_abilities:
            ability, uses = find_ability(typed)
            holder = f"{unit} ({counted(uses, 'use')})" if ability is Ability.LUCKY else unit
            holders.setdefault(ability or typed, []).append(holder)
    for name, units in sorted(holders.items()):
        ability, _ = find_ability(name)
        held = f" Pilots: {', '.join(units)}." if units else ""
        yield str(name), (EFFECTS[ability] if ability else NO_RULE) + held
