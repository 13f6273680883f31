"""A map as the search for a move needs it: each hex, linked to those that can be entered from it."""

from dataclasses import dataclass, field
from functools import lru_cache

from mechforge.games.battletech.bot.cover import cover_of
from mechforge.games.battletech.rules.ground import Ground, Sight
from mechforge.games.battletech.rules.hazards import step_roll
from mechforge.games.battletech.rules.movement_rules import MovementRules
from mechforge.games.battletech.rules.reach import step_refusal
from mechforge.units.hexmap import Hex

Exit = tuple["Place", int, bool, int]
"""A legal step: where it leads, its cost in MP, whether it can be run, and its rolls for water or rubble."""


@dataclass(slots=True, eq=False)
class Place:
    """One hex of a map. It is several times quicker to look up than the hex's column and row."""

    at: Hex
    cover: tuple[Sight | None, ...]  # As `Cover` gives it.
    exits: dict[int, list[Exit | None]] = field(default_factory=dict, repr=False)  # As `Places.exits`.


class Places(dict[Hex, Place]):
    """The places of one map, each made when it is first asked for."""

    def __init__(self, ground: Ground, rules: MovementRules) -> None:
        self.ground = ground
        self.rules = rules
        self.cover = cover_of(ground)

    def __missing__(self, at: Hex) -> Place:
        place = self[at] = Place(at, self.cover[at])
        return place

    def exits(self, place: Place, way: int) -> list[Exit | None]:
        """Work out the steps out of a place that go one `way` from a 'Mech's facing, for each facing."""
        steps = self.ground.steps[place.at]
        exits: list[Exit | None] = []
        for step in steps[way:] + steps[:way]:
            if not step or step_refusal(step, way, running=False):
                exits.append(None)
                continue
            can_run = not step_refusal(step, way, running=True)
            rolls = 1 if step_roll(step, self.rules) else 0
            exits.append((self[step.to], step.cost, can_run, rolls))
        place.exits[way] = exits
        return exits


places_of = lru_cache(maxsize=16)(Places)
