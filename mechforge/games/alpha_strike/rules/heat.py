"""Heat in the End Phase."""

from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.unit import SHUTDOWN, Unit


def heat_after(unit: Unit, *, fired: bool, overheat: int = 0) -> int:
    """The book's five steps. An Engine Hit's heat joins the first."""
    heat = unit.heat + overheat + (fired and "engine" in unit.hits)
    if unit.spot.water:
        heat = max(0, heat - 1)
    if not fired or unit.shutdown:
        heat = 0
    return min(SHUTDOWN, heat + unit.outside_heat)


def apply_heat(table: Table, unit: Unit) -> None:
    before, was_shutdown = unit.heat, unit.shutdown
    unit.heat = heat_after(unit, fired=unit.fired, overheat=unit.overheat)
    if unit.heat != before:
        change = ", and it shuts down" if unit.shutdown else ", and it restarts" if was_shutdown else ""
        text = f"The heat of {unit} goes from {before} to {unit.heat}{change}."
        table.record("heat", text, unit=unit.number, heat=unit.heat)
