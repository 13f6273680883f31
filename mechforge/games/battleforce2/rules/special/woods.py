"""Felling woods, which both clearing and stray fire can do.

Rulebook: "Clearing Woods", "Terrain Conversion Table".
"""

from mechforge.engine.hexes import hex_name
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.ground import WOODS
from mechforge.units.hexmap import Hex

LEAST_DAMAGE = 2
"""The lowest Damage Value that can fell or burn trees."""


def fell(battle: Battle, at: Hex, damage: int) -> None:
    """Try to fell the woods in a hex: 2D6 plus the damage must reach their Strength."""
    ground = battle.ground
    if ground.kind[at] in WOODS and battle.roll() + damage >= ground.type_at(at).strength:
        thin(battle, at)


def thin(battle: Battle, at: Hex) -> None:
    """Turn heavy woods into light woods, or light woods into rough ground."""
    here = battle.ground.terrain[at]
    battle.ground.change(at, here._replace(woods=1) if here.woods > 1 else here._replace(woods=0, rough=True))
    battle.record("cleared", f"{hex_name(at)} is now {battle.ground.kind[at]}.", at=hex_name(at))
