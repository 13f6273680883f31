"""Felling woods, which both clearing and stray fire can do."""

from mechforge.engine.hexes import hex_name
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.ground import WOODS
from mechforge.units.hexmap import Hex

LEAST_DAMAGE = 2
"""The Damage Value that can fell or burn trees."""


def fell(battle: Battle, at: Hex, force: int) -> None:
    """One roll against the woods' Strength."""
    ground = battle.ground
    if ground.kind[at] in WOODS and battle.roll() + force >= ground.type_at(at).strength:
        thin(battle, at)


def thin(battle: Battle, at: Hex) -> None:
    """Heavy woods become light, and light woods rough."""
    here = battle.ground.terrain[at]
    battle.ground.change(at, here._replace(woods=1) if here.woods > 1 else here._replace(woods=0, rough=True))
    battle.record("cleared", f"{hex_name(at)} is now {battle.ground.kind[at]}.", at=hex_name(at))
