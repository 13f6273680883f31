"""Keeping a 'Mech that has lost armor out of water that would flood it."""

from mechforge.core.location import LEGS
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.flooding import locations_that_would_flood
from mechforge.games.battletech.rules.unit import Unit
from mechforge.units.hexmap import Hex

FLOODING_COST = 60
"""The cost of a flooded location, in points of damage."""


def would_flood(battle: Battle, unit: Unit, depth: int) -> bool:
    """Whether water of that depth would flood any location of a standing 'Mech."""
    bare = locations_that_would_flood(battle, unit)
    return bool(bare) if depth > 1 else not LEGS.isdisjoint(bare)


def flooding_hexes(battle: Battle, unit: Unit) -> set[Hex]:
    """The hexes that a 'Mech should not walk into, because it would flood there."""
    depths = [depth for depth in (1, 2) if would_flood(battle, unit, depth)]
    if not depths:
        return set()
    return {at for at, terrain in battle.ground.terrain.items() if (terrain.water or 0) >= depths[0]}
