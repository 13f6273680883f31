"""The optional rules for clearing woods, and for fire."""

from mechforge.engine.hexes import FACINGS, hex_name, neighbour
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.machine import Part
from mechforge.units.hexmap import Hex

CLEAR, IGNITE = "clear", "ignite"
LIGHTING_BONUS = -4
ACCIDENT_BELOW = 6
_SPREAD = ((0, 7), (-1, 9), (1, 9))


def can(battle: Battle, part: Part, purpose: str) -> bool:
    options = battle.options
    if purpose == CLEAR:
        return options.clearing_woods and "clears" in part.traits
    return purpose == IGNITE and options.fire and "ignites" in part.traits


def lighting_modifier(part: Part, purpose: str) -> int:
    return LIGHTING_BONUS if purpose == IGNITE and "flamer" not in part.traits else 0


def lighting_number(part: Part) -> int:
    """The roll that starts a fire after a hit; 0 for a flamer, which needs none."""
    return 0 if "flamer" in part.traits else 7 if "energy" in part.traits else 9


def hit_woods(battle: Battle, table: Table, part: Part, at: Hex, purpose: str) -> None:
    if purpose == IGNITE:
        if not lighting_number(part) or table.roll() >= lighting_number(part):
            set_alight(battle, table, at)
    elif battle.options.fire and table.roll() < ACCIDENT_BELOW:
        set_alight(battle, table, at)
    else:
        clear(battle, table, at)


def stray_shot(battle: Battle, table: Table, part: Part, at: Hex) -> None:
    """A miss at a 'Mech in woods may light them or thin them."""
    lights, clears = can(battle, part, IGNITE), can(battle, part, CLEAR)
    if (lights or clears) and battle.ground.terrain[at].woods:
        roll = table.roll()
        if roll <= 3 and battle.options.fire:
            set_alight(battle, table, at)
        elif roll >= 11 and clears:
            clear(battle, table, at)


def clear(battle: Battle, table: Table, at: Hex) -> None:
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
    """Into woods and clear hexes only. A fire never goes out."""
    for burning in list(battle.fires):
        for turn, number in _SPREAD:
            at = neighbour(burning, battle.wind + turn)
            terrain = battle.ground.terrain.get(at)
            if not terrain or at in battle.fires or terrain.water is not None:
                continue
            if (terrain.woods or not (terrain.rough or terrain.rubble)) and table.roll() >= number:
                set_alight(battle, table, at)
