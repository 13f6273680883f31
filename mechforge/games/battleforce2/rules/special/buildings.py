"""Attacking buildings, their collapse, and armed fortresses. To movement and sight they are terrain.

Rulebook: "Attacking Buildings", "Armed Buildings".
"""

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
    """The unit that stands for an armed fortress's guns.

    It attacks like any unit, all round. It is lost only with its building, and does not count for victory.
    """
    pointblank, medium, long = given.damage
    element = Element(
        name="gun emplacement",
        mp=0,
        jump=False,
        armor=0,
        structure=1,
        pointblank=pointblank,
        medium=medium,
        long=long,
        overheat=0,
        weight_class="assault",
        specials=(),
        points=0,
        kind="building",
    )
    label = f"{letter}-T{hex_name(given.at)}"
    unit = Unit(side, number, label, "Gun emplacement", [Member(0, element.name, element)], weight=4)
    unit.where = "building"
    unit.at = given.at
    unit.show()
    return unit


def damage_building(
    battle: Battle, at: Hex, damage: int, cause: str, by: Attacker | None = None
) -> Play[None]:
    """Hit the building in a hex, if there is one. It stands or falls by one roll, and keeps no damage.

    A collapse hurts the units that have climbed it, by as much as it costs to enter.
    """
    if battle.ground.kind[at] not in BUILDINGS:
        return
    building = battle.ground.type_at(at)
    roll = battle.roll()
    falls = roll + damage >= building.strength
    text = f"The {building.name} in {hex_name(at)} {'collapses' if falls else 'stands'} under {cause}"
    battle.record("building", f"{text}: {roll} + {damage} against {building.strength}.", falls=falls)
    if not falls:
        return
    battle.ground.change(at, battle.ground.terrain[at]._replace(building=0, height=0, rubble=True))
    if by:
        battle.count(by[0].side, "buildings brought down")
    for unit in battle.all_units():
        if unit.where == "building" and unit.at == at:
            battle.remove(unit, "destroyed")
    climbers = [unit for unit in battle.standing_in(at) if unit.position in ("roof", "inside")]
    for unit in climbers:
        unit.position = ""
    yield from damage_units(battle, climbers, building.cost, "a collapse", by)


def demolition_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    """The shots that a unit could take at the building in a hex."""
    hovering = unit.airborne and "sph" in unit.has
    if hovering or field.ground.kind[at] not in BUILDINGS:
        return []
    return shots_at(field, unit, at, cover=True)


def _strike(battle: Battle, unit: Unit, at: Hex, shot: HexShot) -> Play[None]:
    yield from damage_building(battle, at, shot.damage, "the attack", (unit, shot.member))


DEMOLISH = hex_attack_type(
    kind="demolish",
    counted_as="attacks on buildings",
    in_use=lambda options: options.buildings,
    aim=demolition_shots,
    strike=_strike,
)
