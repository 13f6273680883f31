"""What becomes of a unit that moves off the map."""

from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.missions import EXTRACTION, HOLD_THE_LINE
from mechforge.games.battleforce2.rules.unit import Unit


def carries_extraction_target(field: Field, unit: Unit) -> bool:
    holder = field.public.extraction_target.holder
    return holder is not None and any(holder == (each.side, each.number) for each in (unit, *unit.riders))


def may_withdraw(field: Field, unit: Unit) -> bool:
    """Honor holds even a routed unit. Holding the line only forbids leaving on purpose."""
    holding = unit.side == 1 and field.mission.name == HOLD_THE_LINE and unit.morale != "routed"
    return not (holding or field.public.may_not_retreat[unit.side])


def fate_on_flying_off(field: Field, unit: Unit, end: int) -> str:
    """The fate of a craft that leaves by one end of the support map."""
    done = field.mission.is_a_run or (
        field.mission.name == EXTRACTION and carries_extraction_target(field, unit)
    )
    return "escaped" if unit.side == end == 0 and done else "retreated"


def fate_on_leaving(field: Field, unit: Unit, edge: str) -> str:
    """`escaped`, `retreated`, `destroyed` or `support`; empty if the unit may not leave by that edge."""
    home, running = edge == field.public.homes[unit.side], unit.side == 0 and field.mission.is_a_run
    extracting = (
        unit.side == 0 and field.mission.name == EXTRACTION and carries_extraction_target(field, unit)
    )
    if home and (running or extracting):
        return "escaped"
    if unit.side == 1 and field.mission.name == HOLD_THE_LINE and unit.morale != "routed":
        return ""
    if field.options.support_map and edge in field.public.homes and unit.morale != "routed":
        return "" if carries_extraction_target(field, unit) else "support"
    if not may_withdraw(field, unit):
        return ""
    return "retreated" if home or running else "destroyed"
