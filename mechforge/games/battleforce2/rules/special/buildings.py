"""Attacking buildings, their collapse, and armed fortresses. Movement and sight read them as terrain."""

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.damage import Attacker, damage_units
from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.force import Emplacement
from mechforge.games.battleforce2.rules.ground import BUILDINGS
from mechforge.games.battleforce2.rules.special.task import HexShot, hex_attack_type, shots_at
from mechforge.games.battleforce2.rules.unit import Member, Unit
from mechforge.units.element import Element
from mechforge.units.hexmap import Hex


def emplacement(side: int, number: int, letter: str, given: Emplacement) -> Unit:
    """It attacks like a unit, all round. It is lost only with its building, and is no unit for victory."""
    element = Element("gun emplacement", 0, False, 0, 1, *given.damage, 0, "assault", (), 0, "building")
    tag = f"{letter}-T{hex_name(given.at)}"
    unit = Unit(side, number, tag, "Gun emplacement", [Member(0, element.name, element)], 4)
    unit.where, unit.at = "building", given.at
    unit.show()
    return unit


def damage_building(
    battle: Battle, at: Hex, damage: int, cause: str, by: Attacker | None = None
) -> Play[None]:
    """A building that is hit stands or falls by one roll. It keeps no damage."""
    if battle.ground.kind[at] not in BUILDINGS:
        return
    building, roll = battle.ground.type_at(at), battle.roll()
    falls = roll + damage >= building.strength
    text = f"The {building.name} in {hex_name(at)} {'collapses' if falls else 'stands'} under {cause}"
    battle.record("building", f"{text}: {roll} + {damage} against {building.strength}.", falls=falls)
    if not falls:
        return
    battle.ground.change(at, battle.ground.terrain[at]._replace(building=0, height=0, rubble=True))
    if by:
        battle.count(by[0].side, "buildings brought down")
    for unit in (*battle.units[0], *battle.units[1]):
        if unit.where == "building" and unit.at == at:
            battle.remove(unit, "destroyed")
    climbers = [unit for unit in battle.standing_in(at) if unit.position in ("roof", "inside")]
    for unit in climbers:
        unit.position = ""
    yield from damage_units(battle, climbers, building.cost, "a collapse", by)


def demolition_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    hovering = unit.airborne and "sph" in unit.has
    return (
        shots_at(field, unit, at, cover=True) if field.ground.kind[at] in BUILDINGS and not hovering else []
    )


def _strike(battle: Battle, unit: Unit, at: Hex, shot: HexShot) -> Play[None]:
    yield from damage_building(battle, at, shot.damage, "the attack", (unit, shot.member))


DEMOLISH = hex_attack_type(
    "demolish", "attacks on buildings", lambda options: options.buildings, demolition_shots, _strike
)
