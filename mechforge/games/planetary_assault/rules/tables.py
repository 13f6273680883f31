"""The game's tables in typed form. A set-up carries them, so a log replays without the user's overlays."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from mechforge.games.planetary_assault.rules import arms
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.units.counter import Counter

NAMES = ("planetary_assault_terrain", "planetary_assault_play")
LANDS = ("plains", "woods", "mountains", "desert", "arctic")
TERRAINS = (*LANDS, "water", "space")
BUILDINGS = ("base", "city", "fortress")
FARTHEST_JUMP_POINT = 30


class Going(NamedTuple):
    """What a terrain costs to enter, the cover that it gives, and what it adds to a 'Mech's Damage Roll."""

    mp: int
    vehicle_mp: int
    cover: int
    heat: int


class Figures(NamedTuple):
    """The rows of `planetary_assault_play`, all house values."""

    jump_point_hexes: int
    pirate_point_hexes: int
    jump_point_target: int
    pirate_point_target: int
    convoy_defense: int
    convoy_toughness: int
    passed_rounds: int
    quiet_rounds: int
    battle_rounds: int
    turn_limit: int
    assault_roll: int
    raid_roll: int
    extraction_roll: int


@dataclass(frozen=True)
class Tables:
    terrain: dict[str, Going]
    shelter: dict[str, int]
    house: Figures

    def fielded(self, counter: Counter) -> Counter:
        """The unit table gives a convoy no ratings, yet on the battle board it can be attacked."""
        if arms.arm_of(counter) != arms.CONVOY or counter.toughness:
            return counter
        return replace(counter, defense=self.house.convoy_defense, toughness=self.house.convoy_toughness)


def read_tables(ruleset: Ruleset) -> Tables:
    terrain, play = map(ruleset.table, NAMES)
    jump_point = play["jump_point_hexes"].between("value", 3, FARTHEST_JUMP_POINT)
    play["pirate_point_hexes"].between("value", 2, jump_point)
    return Tables(
        {name: _going(terrain[name]) for name in TERRAINS},
        {name: terrain[name].between("cover", -12, 12) for name in BUILDINGS},
        Figures(*(play[name].between("value", 1, 1000) for name in Figures._fields)),
    )


def _going(row: Row) -> Going:
    mp, vehicle_mp = (row.between(column, 1, 99) for column in ("mp", "vehicle_mp"))
    return Going(mp, vehicle_mp, row.between("cover", -12, 12), row.between("heat", -12, 12))
