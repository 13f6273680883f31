"""The level of play, and the rules that players agree on."""

from typing import Literal, NamedTuple

Level = Literal["training", "advanced", "expert"]
LEVEL_TITLES = {
    "training": "BattleMech Training",
    "advanced": "Advanced Gunnery",
    "expert": "Expert BattleLance",
}
PUNCH, KICK, PUSH, CHARGE, DEATH_FROM_ABOVE = PHYSICAL = (
    "punch",
    "kick",
    "push",
    "charge",
    "death from above",
)
CLUB, MELEE = "club", "melee weapon"


class Options(NamedTuple):
    """`physical` holds the attacks of Expert play that are in use. A `turn_limit` of 0 is the table's."""

    level: Level = "expert"
    physical: tuple[str, ...] = PHYSICAL
    clearing_woods: bool = False
    fire: bool = False
    clubs: bool = False
    variable_skills: bool = False
    turn_limit: int = 0

    def allows(self, attack: str) -> bool:
        """Melee weapons are in play wherever punches are."""
        if self.level != "expert":
            return False
        return self.clubs if attack == CLUB else (PUNCH if attack == MELEE else attack) in self.physical
