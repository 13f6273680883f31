"""Who may carry whom, and how a force is stowed for its journey."""

from collections.abc import Sequence

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.unit import Unit

DOCKING_COLLARS = 2


def may_carry(carrier: Unit, passenger: Unit) -> bool:
    """Whether it is a kind of unit that the carrier takes, room apart."""
    arm = passenger.arm
    if carrier.arm in arms.JUMPERS:
        return arm == arms.DROPSHIP
    if not carrier.counter.transport or passenger is carrier:
        return False
    if carrier.arm == arms.DROPSHIP:
        return arm in arms.GROUND | {arms.VTOL, arms.FIGHTER} or (
            arm == arms.NAVAL and not passenger.counter.transport
        )
    if carrier.arm == arms.NAVAL:
        return arm in arms.GROUND or arm == arms.VTOL
    return carrier.arm in (arms.VEHICLE, arms.VTOL) and arm in arms.FOOT


def spaces(passenger: Unit) -> int:
    """A Trinary fills two. Whatever the passenger itself carries rides free."""
    return 1 if passenger.arm == arms.DROPSHIP else passenger.counter.spaces


def room(carrier: Unit) -> int:
    capacity = DOCKING_COLLARS if carrier.arm in arms.JUMPERS else carrier.counter.transport
    return capacity - sum(map(spaces, carrier.cargo))


def stow(units: Sequence[Unit]) -> list[Unit]:
    """Load a force into its DropShips, evenly, with infantry in its own transports. Returns what is left."""
    carried = [unit for unit in units if unit.arm not in arms.JUMPERS and unit.arm != arms.DROPSHIP]
    carried.sort(key=lambda unit: (-spaces(unit), -unit.counter.points))
    ships = [unit for unit in units if unit.arm == arms.DROPSHIP]
    vehicles = [unit for unit in carried if unit.counter.transport and unit.arm != arms.NAVAL]
    for carriers in vehicles, ships:
        for unit in carried:
            holds = [each for each in carriers if may_carry(each, unit) and room(each) >= spaces(unit)]
            if holds and not unit.carrier:
                unit.embark(max(holds, key=room))
    return [unit for unit in carried if not unit.carrier]
