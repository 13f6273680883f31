"""The level of play, and the rules that players agree on."""

from typing import Literal, NamedTuple

Level = Literal["training", "advanced", "expert"]
LEVEL_TITLES = {
    "training": "BattleMech Training",
    "advanced": "Advanced Gunnery",
    "expert": "Expert BattleLance",
}
"""The rulebook's title for each level."""

PUNCH = "punch"
KICK = "kick"
PUSH = "push"
CHARGE = "charge"
DEATH_FROM_ABOVE = "death from above"
CLUB = "club"
MELEE = "melee weapon"
PHYSICAL = (PUNCH, KICK, PUSH, CHARGE, DEATH_FROM_ABOVE)
"""The physical attacks that a scenario can allow or forbid one by one."""


class Options(NamedTuple):
    """The rules in use in one game. Rulebook: Optional Rules.

    `physical` holds the physical attacks that are allowed. A `turn_limit` of 0 means the usual limit, which
    is in the `battletech_play` table. `edition` names the rulebook.
    """

    level: Level = "expert"
    physical: tuple[str, ...] = PHYSICAL
    clearing_woods: bool = False
    fire: bool = False
    clubs: bool = False
    variable_skills: bool = False
    turn_limit: int = 0
    edition: str = "book"
    forced_withdrawal: bool = False

    def allows(self, attack: str) -> bool:
        """Whether that kind of physical attack is in play. Melee weapons are, wherever punches are."""
        if self.level != "expert":
            return False
        if attack == CLUB:
            return self.clubs
        if attack == MELEE:
            return PUNCH in self.physical
        return attack in self.physical
