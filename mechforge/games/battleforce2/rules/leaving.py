"""What becomes of a unit that moves off the map.

Rulebook: "Types of Scenarios", "Leaving the Support Map".
"""

from mechforge.games.battleforce2.rules.field import Field
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER, EXTRACTION, HOLD_THE_LINE
from mechforge.games.battleforce2.rules.unit import Unit


def carries_extraction_target(field: Field, unit: Unit) -> bool:
    """Whether a unit, or one that it carries, has the target of an extraction."""
    holder = field.public.extraction_target.holder
    return holder is not None and any(holder == (each.side, each.number) for each in (unit, *unit.riders))


def _must_hold_the_line(field: Field, unit: Unit) -> bool:
    """Whether a unit is a defender in Hold the Line, which may leave only if it is routed."""
    return unit.side == DEFENDER and field.mission.name == HOLD_THE_LINE and unit.morale != "routed"


def _is_escaping(field: Field, unit: Unit) -> bool:
    """Whether the scenario asks this unit to leave by its home edge."""
    if unit.side != ATTACKER:
        return False
    return field.mission.is_a_run or (
        field.mission.name == EXTRACTION and carries_extraction_target(field, unit)
    )


def may_withdraw(field: Field, unit: Unit) -> bool:
    """Whether a unit may leave the battle. Clan honor forbids it even to a routed unit."""
    return not (_must_hold_the_line(field, unit) or field.public.may_not_retreat[unit.side])


def fate_on_flying_off(field: Field, unit: Unit, end: int) -> str:
    """The fate of a craft that flies off the support map, behind the side `end`."""
    return "escaped" if end == ATTACKER and _is_escaping(field, unit) else "retreated"


def fate_on_leaving(field: Field, unit: Unit, edge: str) -> str:
    """What becomes of a unit that moves off an edge, or "" if it may not.

    It has `escaped`, has `retreated` or is `destroyed`, or it goes onto the `support` map.
    """
    by_home_edge = edge == field.public.homes[unit.side]
    if by_home_edge and _is_escaping(field, unit):
        return "escaped"
    if _must_hold_the_line(field, unit):
        return ""
    if field.options.support_map and edge in field.public.homes and unit.morale != "routed":
        return "" if carries_extraction_target(field, unit) else "support"
    if not may_withdraw(field, unit):
        return ""
    is_running = unit.side == ATTACKER and field.mission.is_a_run
    return "retreated" if by_home_edge or is_running else "destroyed"
