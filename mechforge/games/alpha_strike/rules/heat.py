"""Heat in the End Phase."""

from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.unit import SHUTDOWN, Unit


def heat_after(unit: Unit, *, fired: bool, overheat: int = 0) -> int:
    """The heat that a unit will have after the End Phase.

    The steps are those of "Cooling Down (End Phase)". We add an Engine Hit's heat in the first.
    """
    if not unit.type.heat_scale:
        return 0
    heat = unit.heat + overheat
    if fired and "engine" in unit.hits and not unit.profile.fuelled:
        heat += 1
    if unit.spot.water:
        heat = max(0, heat - 1)
    if not fired or unit.heat >= SHUTDOWN:
        heat = 0
    heat += unit.outside_heat
    return heat if heat < SHUTDOWN else SHUTDOWN


def apply_heat(table: Table, unit: Unit) -> None:
    """Set a unit's heat for the next turn, and log any change."""
    before = unit.heat
    was_shutdown = unit.shutdown
    unit.heat = heat_after(unit, fired=unit.fired, overheat=unit.overheat)
    if unit.heat == before:
        return
    text = f"The heat of {unit} goes from {before} to {unit.heat}"
    if unit.shutdown:
        text += ", and it shuts down"
    elif was_shutdown:
        text += ", and it restarts"
    table.record("heat", f"{text}.", unit=unit.number, heat=unit.heat)
