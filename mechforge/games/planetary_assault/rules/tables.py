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


class TerrainEffects(NamedTuple):
    """A terrain's MP costs, the cover that it gives, and the heat that it adds to a 'Mech's Damage Roll."""

    mp: int
    vehicle_mp: int
    cover: int
    heat: int


class HouseValues(NamedTuple):
    """The rows of `planetary_assault_play`, all house values."""

    # How far each kind of jump point is from the planet, and the roll that is needed to arrive there.
    jump_point_hexes: int
    pirate_point_hexes: int
    jump_point_target: int
    pirate_point_target: int
    convoy_defense: int
    convoy_toughness: int
    # A battle ends after so many rounds without an action, with only moves, or in all.
    passed_rounds: int
    quiet_rounds: int
    battle_rounds: int
    turn_limit: int
    # The highest roll of 1D6 that gives each type of scenario.
    assault_roll: int
    raid_roll: int
    extraction_roll: int


@dataclass(frozen=True)
class Tables:
    """All the figures that play needs. `shelter` is the cover that each kind of building gives."""

    terrain: dict[str, TerrainEffects]
    shelter: dict[str, int]
    house: HouseValues

    def with_ratings(self, counter: Counter) -> Counter:
        """A counter ready for play. A convoy has no ratings in the unit table, so it gets house values."""
        if arms.arm_of(counter) != arms.CONVOY or counter.toughness:
            return counter
        return replace(counter, defense=self.house.convoy_defense, toughness=self.house.convoy_toughness)


def read_tables(ruleset: Ruleset) -> Tables:
    """The game's tables from a ruleset. A value that is out of range is refused."""
    terrain, play = (ruleset.table(name) for name in NAMES)
    # The System Diagram must have room for both kinds of jump point, with the pirate point no farther out.
    jump_point = play["jump_point_hexes"].between("value", 3, FARTHEST_JUMP_POINT)
    play["pirate_point_hexes"].between("value", 2, jump_point)
    return Tables(
        terrain={name: _terrain_effects(terrain[name]) for name in TERRAINS},
        shelter={name: terrain[name].between("cover", -12, 12) for name in BUILDINGS},
        house=HouseValues(*(play[name].between("value", 1, 1000) for name in HouseValues._fields)),
    )


def _terrain_effects(row: Row) -> TerrainEffects:
    return TerrainEffects(
        mp=row.between("mp", 1, 99),
        vehicle_mp=row.between("vehicle_mp", 1, 99),
        cover=row.between("cover", -12, 12),
        heat=row.between("heat", -12, 12),
    )
