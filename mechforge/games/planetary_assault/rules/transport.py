"""Who may carry whom, and how a force is loaded for its voyage. See "Transport Capacity" in the rulebook."""

from collections.abc import Sequence

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.unit import Unit

DOCKING_COLLARS = 2
"""The DropShip units that a JumpShip or WarShip can carry."""


def may_carry(carrier: Unit, passenger: Unit) -> bool:
    """Whether the passenger is a kind of unit that the carrier takes. It may still have no room."""
    arm = passenger.arm
    if carrier.arm in arms.JUMPERS:
        return arm == arms.DROPSHIP
    if not carrier.counter.transport or passenger is carrier:
        return False
    if carrier.arm == arms.DROPSHIP:
        if arm == arms.NAVAL:
            return not passenger.counter.transport
        return arm in arms.GROUND or arm in (arms.VTOL, arms.FIGHTER)
    if carrier.arm == arms.NAVAL:
        return arm in arms.GROUND or arm == arms.VTOL
    return carrier.arm in (arms.VEHICLE, arms.VTOL) and arm in arms.FOOT


def spaces(passenger: Unit) -> int:
    """The spaces that a unit fills in a transport. A Trinary fills two, and its own cargo rides free."""
    return 1 if passenger.arm == arms.DROPSHIP else passenger.counter.spaces


def room(carrier: Unit) -> int:
    """The spaces that a transport has free."""
    capacity = DOCKING_COLLARS if carrier.arm in arms.JUMPERS else carrier.counter.transport
    return capacity - sum(map(spaces, carrier.cargo))


def load_for_voyage(units: Sequence[Unit]) -> list[Unit]:
    """Load a force into its DropShips, and return the units that do not fit.

    Infantry first boards the force's own transports. The largest and dearest units are loaded first, each
    into the carrier that has the most room, so that the force is spread evenly.
    """
    carried = [unit for unit in units if unit.arm not in arms.JUMPERS and unit.arm != arms.DROPSHIP]
    carried.sort(key=lambda unit: (-spaces(unit), -unit.counter.points))
    ships = [unit for unit in units if unit.arm == arms.DROPSHIP]
    vehicles = [unit for unit in carried if unit.counter.transport and unit.arm != arms.NAVAL]
    for carriers in (vehicles, ships):
        for unit in carried:
            suitable = [each for each in carriers if may_carry(each, unit) and room(each) >= spaces(unit)]
            if suitable and not unit.carrier:
                unit.embark(max(suitable, key=room))
    return [unit for unit in carried if not unit.carrier]
