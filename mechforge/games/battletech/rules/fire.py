"""The optional rules for clearing woods and for fire. Rulebook: Clearing Woods, and Fires."""

from mechforge.engine.hexes import FACINGS, hex_name, neighbour
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.machine import Part
from mechforge.units.hexmap import Hex

# The two purposes of a shot at a woods hex.
CLEAR = "clear"
IGNITE = "ignite"

LIGHTING_BONUS = -4
LIGHTS_BY_ENERGY = 7
LIGHTS_OTHERWISE = 9
ACCIDENT_BELOW = 6
"""An attempt to clear woods sets them on fire instead on a roll below this."""
STRAY_SHOT_LIGHTS_UP_TO = 3
STRAY_SHOT_CLEARS_FROM = 11
SPREAD_NUMBERS = {0: 7, -1: 9, 1: 9}
"""The roll on which a fire spreads to a hex, by that hex's direction in hexsides from downwind."""


def can(battle: Battle, part: Part, purpose: str) -> bool:
    """Whether the rules in play let this weapon clear woods, or light them, as `purpose` says."""
    options = battle.options
    if purpose == CLEAR:
        return options.clearing_woods and "clears" in part.traits
    return purpose == IGNITE and options.fire and "ignites" in part.traits


def lighting_modifier(part: Part, purpose: str) -> int:
    """The to-hit modifier for a shot that is meant to start a fire. A flamer gets none."""
    return LIGHTING_BONUS if purpose == IGNITE and "flamer" not in part.traits else 0


def lighting_number(part: Part) -> int:
    """The roll that starts a fire after a hit. It is 0 for a flamer, which needs no roll."""
    if "flamer" in part.traits:
        return 0
    return LIGHTS_BY_ENERGY if "energy" in part.traits else LIGHTS_OTHERWISE


def hit_woods(battle: Battle, table: Table, part: Part, at: Hex, purpose: str) -> None:
    """Resolve a shot that has hit the woods at which it was aimed."""
    if purpose == IGNITE:
        if not lighting_number(part) or table.roll() >= lighting_number(part):
            set_alight(battle, table, at)
    elif battle.options.fire and table.roll() < ACCIDENT_BELOW:
        set_alight(battle, table, at)
    else:
        clear(battle, table, at)


def stray_shot(battle: Battle, table: Table, part: Part, at: Hex) -> None:
    """Roll whether a shot that missed a 'Mech lights or thins the woods in which it stands."""
    can_light = can(battle, part, IGNITE)
    can_clear = can(battle, part, CLEAR)
    if (can_light or can_clear) and battle.ground.terrain[at].woods:
        roll = table.roll()
        if roll <= STRAY_SHOT_LIGHTS_UP_TO and battle.options.fire:
            set_alight(battle, table, at)
        elif roll >= STRAY_SHOT_CLEARS_FROM and can_clear:
            clear(battle, table, at)


def clear(battle: Battle, table: Table, at: Hex) -> None:
    """Turn heavy woods into light woods, or light woods into rough ground."""
    terrain = battle.ground.terrain[at]
    if terrain.woods:
        battle.change(at, terrain._replace(woods=terrain.woods - 1, rough=terrain.woods == 1))
        now = "light woods" if terrain.woods > 1 else "rough"
        table.record("cleared", f"Hex {hex_name(at)} is now {now}.", at=at)


def set_alight(battle: Battle, table: Table, at: Hex) -> None:
    if at not in battle.fires:
        battle.ignite(at)
        table.record("fire", f"Hex {hex_name(at)} catches fire.", at=at)


def roll_wind(battle: Battle, table: Table) -> None:
    battle.wind = table.roll(1) - 1
    table.record("wind", f"The wind blows toward the {FACINGS[battle.wind]}.", facing=battle.wind)


def spread(battle: Battle, table: Table) -> None:
    """Roll for each fire to spread downwind, into woods and clear hexes only. A fire never goes out."""
    for burning in list(battle.fires):
        for hexsides, number in SPREAD_NUMBERS.items():
            at = neighbour(burning, battle.wind + hexsides)
            terrain = battle.ground.terrain.get(at)
            if not terrain or at in battle.fires or terrain.water is not None:
                continue
            can_burn = terrain.woods or not (terrain.rough or terrain.rubble)
            if can_burn and table.roll() >= number:
                set_alight(battle, table, at)
