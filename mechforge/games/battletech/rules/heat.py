"""Heat: what makes it, what sheds it, and what it does."""

from mechforge.core.rounding import divide_up
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import explode_ammunition, wound
from mechforge.games.battletech.rules.piloting import end_phase
from mechforge.games.battletech.rules.tables import MOST_HEAT, NEVER
from mechforge.games.battletech.rules.unit import JUMP, RUN, WALK, Check, Unit
from mechforge.units.hexmap import Hex

LEAST_JUMP_HEAT = 3
MOST_FROM_WATER = 6
MOST_FROM_WEAPON_HITS = 15
RESTARTS_BELOW = 15
FIRE_PASSED, FIRE_STOOD_IN = 2, 5
STEALTH_HEAT = 10
STIFLING, SCORCHING = 15, 26


def movement_heat(unit: Unit, mode: str, hexes: int) -> int:
    traits = unit.machine.traits
    if mode != JUMP:
        heat = 2 if mode == RUN else int(mode == WALK)
        return 0 if "no reactor" in traits else 2 * heat + 2 if "xxl" in traits else heat
    working = unit.condition.working
    if "jump-jet" not in working:
        return 0
    hexes -= unit.machine.wing_mp * ("wing" in working)
    heat = max(LEAST_JUMP_HEAT, divide_up(hexes, 2) if "improved jets" in traits else hexes)
    return heat * (2 if "xxl" in traits or "hot jets" in traits else 1)


def cooling(battle: Battle, unit: Unit, at: Hex | None) -> int:
    """Sinks under water work twice, up to a limit. Lying in depth 1 covers them all."""
    condition, depth = unit.condition, at and battle.ground.terrain[at].water
    if not depth:
        return condition.cooling
    drowned = condition.cooling if depth > 1 or unit.prone else condition.leg_cooling
    return condition.cooling + min(MOST_FROM_WATER, drowned)


def cloaks(unit: Unit) -> list[int]:
    """The heat of each working system that hides it. Stealth armor needs an ECM suite."""
    working = unit.condition.working
    stealth = "stealth" in unit.machine.traits and "ecm" in working
    return [unit.machine.parts[number].heat for number in working.get("cloak", ())] + [STEALTH_HEAT] * stealth


def balance(battle: Battle, unit: Unit, at: Hex | None, mode: str, hexes: int) -> int:
    """The turn's change in heat as things stand, if it ends there after that move. None is open ground."""
    made = unit.heat_made + min(MOST_FROM_WEAPON_HITS, unit.outside_heat) + unit.leaks
    if not unit.shutdown:
        made += movement_heat(unit, mode, hexes) + unit.condition.engine_heat
        made += sum(cloaks(unit)) if unit.cloaked else 0
    return made + FIRE_STOOD_IN * (at in battle.fires) - cooling(battle, unit, at)


def heat_to_spare(battle: Battle, unit: Unit) -> int:
    """In Training, the most that its weapons may make."""
    return max(0, -balance(battle, unit, unit.at, unit.mode, unit.hexes))


def training_heat_phase(battle: Battle, table: Table) -> None:
    table.record("phase", "Heat")
    for unit in battle.active:
        spare = heat_to_spare(battle, unit)
        table.record("heat limit", f"{unit} has {spare} heat for its weapons.", unit=unit.number, spare=spare)


def heat_phase(battle: Battle, table: Table) -> None:
    table.record("phase", "Heat")
    for unit in battle.active:
        before = unit.heat
        change = balance(battle, unit, unit.at, unit.mode, unit.hexes)
        heat = unit.heat = max(0, min(MOST_HEAT, before + change))
        if heat != before:
            table.record("heat", f"{unit} goes from heat {before} to {heat}.", unit=unit.number, heat=heat)
        _record(battle, unit)
        _reactor(battle, table, unit, heat > before)
        if heat >= before:
            _cook_off(battle, table, unit)
        if heat >= STIFLING and not unit.condition.life_support:
            wound(battle, table, unit, 2 if heat >= SCORCHING else 1, "the heat")
    end_phase(battle, table)


def _record(battle: Battle, unit: Unit) -> None:
    counts, effects = unit.counts, battle.tables.heat[unit.heat]
    counts["heat phases"] += 1
    counts["heat"] += unit.heat
    counts["peak heat"] = max(counts["peak heat"], unit.heat)
    counts["slowed"] += effects.move > 0
    counts["aim spoiled"] += effects.fire > 0


def _reactor(battle: Battle, table: Table, unit: Unit, rose: bool) -> None:
    """Only a conscious warrior can override a shutdown, or restart early."""
    number = battle.tables.heat[unit.heat].shutdown

    def overrides() -> bool:
        return number < NEVER and unit.out_since is None and table.roll() >= number

    if unit.shutdown:
        if unit.heat < RESTARTS_BELOW or overrides():
            unit.shutdown = False
            table.record("restart", f"{unit} restarts.", unit=unit.number)
    elif rose and number:
        if overrides():
            table.record("override", f"{unit} avoids a shutdown, on {number} or more.", unit=unit.number)
        else:
            unit.shutdown = True
            unit.counts["shutdowns"] += 1
            unit.checks.append(Check("shutting down"))
            table.record("shutdown", f"{unit} shuts down.", unit=unit.number)


def _cook_off(battle: Battle, table: Table, unit: Unit) -> None:
    if not (number := battle.tables.heat[unit.heat].ammo):
        return
    parts = unit.machine.parts
    points, worst = max(((left * parts[n].blast, n) for n, left in unit.shots.items()), default=(0, 0))
    if points and table.roll() < number:
        unit.counts["cook-offs"] += 1
        table.record("cook-off", f"The heat sets off the {parts[worst].name} of {unit}.", unit=unit.number)
        explode_ammunition(battle, table, unit, parts[worst].location)
