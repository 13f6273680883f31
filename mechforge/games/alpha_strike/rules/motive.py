"""Motive hits: the damage to a vehicle's tracks, wheels, skirts or rotors."""

from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.games.alpha_strike.rules.unit_tables import Figures
from mechforge.units.card import Slowing

ARMORED_MOTIVE_SYSTEM = -1
"""What ARS adds to the roll."""
_ACCOUNTS = {
    None: "no effect",
    "slowed": 'it loses 2" of Move and 1 of TMM',
    "halved": "its Move and TMM are halved",
    "stopped": "it is immobilized",
}


def roll_for_motive_hit(battle: Battle, table: Table, vehicle: Unit) -> None:
    """Roll for a vehicle that has just been damaged. One that is already immobilized has nothing to lose."""
    if vehicle.fate or "stopped" in vehicle.slowed_by:
        return
    roll = table.roll()
    modifiers = {vehicle.mobility.name: vehicle.mobility.motive_modifier}
    if vehicle.card.has("ARS"):
        modifiers["ARS"] = ARMORED_MOTIVE_SYSTEM
    slowing = _result(roll + sum(modifiers.values()), battle.tables.units.figures)
    if slowing:
        vehicle.slowed_by.append(slowing)
        vehicle.hits["motive"] += 1
    working = "".join(f", {name} {value:+}" for name, value in modifiers.items() if value)
    text = f"Motive hit roll on {vehicle}: {roll}{working}: {_ACCOUNTS[slowing]}."
    table.record("motive", text, unit=vehicle.number, roll=roll, effect=slowing or "none")


def _result(total: int, figures: Figures) -> Slowing | None:
    if total >= figures.motive_stops_on:
        return "stopped"
    if total >= figures.motive_halves_on:
        return "halved"
    return "slowed" if total >= figures.motive_slows_on else None
