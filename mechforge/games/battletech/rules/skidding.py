"""The fall and slide of a 'Mech that fails its roll for turning on pavement. Total Warfare: Skidding."""

from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import hex_name
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import damage_in_groups, put_out_of_game
from mechforge.games.battletech.rules.displacement import FALLING_DROP, arrive
from mechforge.games.battletech.rules.piloting import fall, fall_damage
from mechforge.games.battletech.rules.unit import FORCED_OFF, Unit


def slide_hexes(hexes_moved: int) -> int:
    """How far a skid goes, if nothing stops it: half of the hexes moved, rounded up."""
    return divide_up(hexes_moved, 2)


def slide_damage(unit: Unit, hexes: int) -> int:
    """The damage of sliding so many hexes. Each does half the damage of a fall, rounded up."""
    return hexes * divide_up(fall_damage(unit), 2)


def skid(battle: Battle, table: Table, unit: Unit, way: int) -> None:
    """Make a 'Mech fall, and slide on through that hexside, which is the way that it was going.

    A slide stops short of another 'Mech or of higher ground, and ends in water or at the foot of a cliff.
    One that goes off the map destroys the 'Mech. These are house rules: collisions are not played.
    """
    unit.skidded = True
    side = fall(battle, table, unit)
    if unit.fate:
        return
    terrain = battle.ground.terrain
    path = [unit.at]
    leaves_map = False
    drop = 0
    for _ in range(slide_hexes(unit.hexes)):
        step = battle.ground.steps[unit.at][way]
        leaves_map = step is None
        if step is None or step.climb > 0 or battle.occupant(step.to):
            break
        drop = terrain[unit.at].level - terrain[step.to].level
        arrive(battle, unit, step.to)
        path.append(unit.at)
        if step.enters_water or drop >= FALLING_DROP:
            break
    if hexes := len(path) - 1:
        points = slide_damage(unit, hexes)
        distance = "1 hex" if hexes == 1 else f"{hexes} hexes"
        text = f"{unit} skids {distance} to {hex_name(unit.at)}, for {points} damage."
        marks = battle.marks(table, "path", *path)
        table.record("skid", text, *marks, unit=unit.number, at=unit.at, points=points)
        damage_in_groups(battle, table, unit, points, side)
    if unit.fate:
        return
    if leaves_map:
        put_out_of_game(table, unit, FORCED_OFF)
    elif drop >= FALLING_DROP:
        unit.phase_level += drop
        fall(battle, table, unit)
