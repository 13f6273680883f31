"""What damage leads to in the End Phase: a flyer's crash, and the explosion of an engine that burns fuel."""

from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.damage import apply_damage, collapse, destroy
from mechforge.games.alpha_strike.rules.footing import on_the_ground
from mechforge.games.alpha_strike.rules.route import barred_at
from mechforge.games.alpha_strike.rules.unit import Unit


def come_down(battle: Battle, table: Table, unit: Unit) -> None:
    """Put an airborne unit on the ground under it. It is destroyed if that terrain is barred to it."""
    at = unit.spot.at
    unit.spot = on_the_ground(battle.terrain, unit.mobility, at)
    if unit.spot.water or barred_at(battle.terrain, at, unit.mobility):
        destroy(table, unit, "came down in barred terrain")


def crash(battle: Battle, table: Table, unit: Unit) -> None:
    """Bring down a VTOL or WiGE whose Move has fallen to 0. It takes damage, and never moves again."""
    table.record("crash", f"{unit} has no Move left, and crashes.", unit=unit.number)
    unit.slowed_by.append("stopped")
    come_down(battle, table, unit)
    if not unit.fate:
        apply_damage(battle, table, unit, battle.tables.units.figures.crash_damage)
    if unit.spot.roof is not None and battle.overloads(unit, unit.spot.roof):
        collapse(battle, table, unit.spot.roof, unit)


def check_fuelled_engine(battle: Battle, table: Table, unit: Unit) -> None:
    """Roll for a 'Mech with EE or FC that fired this turn, if its engine was hit in an earlier one."""
    if unit.leaking_fuel and unit.fired:
        explodes_on = battle.tables.units.figures.engine_explodes_on
        roll = table.roll()
        text = f"{unit} fired with a damaged engine, which explodes on {explodes_on}: rolls {roll}."
        table.record("engine", text, unit=unit.number, roll=roll)
        if roll >= explodes_on:
            destroy(table, unit, "engine explosion")
    unit.leaking_fuel = "engine" in unit.hits
