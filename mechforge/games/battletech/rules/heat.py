"""Heat: what makes it, what sheds it, and what it does. Rulebook: BattleMechs And Heat."""

from bisect import bisect_right

from mechforge.core.rounding import divide_up
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import explode_ammunition, wound
from mechforge.games.battletech.rules.flooding import wound_submerged_warrior
from mechforge.games.battletech.rules.piloting import SHUT_DOWN, end_phase, piloting_roll
from mechforge.games.battletech.rules.tables import MOST_HEAT, NEVER, Tables
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, PilotingCheck, Unit
from mechforge.units.hexmap import Hex

GROUND_MOVEMENT_HEAT = {STILL: 0, WALK: 1, RUN: 2}
XXL_GROUND_MOVEMENT_HEAT = {STILL: 2, WALK: 4, RUN: 6}
LEAST_JUMP_HEAT = 3
MOST_COOLING_FROM_WATER = 6
MOST_FROM_WEAPON_HITS = 15
FIRE_PASSED = 2
"""The heat from each burning hex that a 'Mech moves through."""
FIRE_STOOD_IN = 5
STEALTH_ARMOR_HEAT = 10

# With its life support hit, a 'Mech this hot wounds its warrior each turn.
ONE_WOUND_HEAT = 15
TWO_WOUNDS_HEAT = 26


def movement_heat(unit: Unit, mode: str, hexes: int) -> int:
    """The heat of moving that many hexes in that mode. Rulebook: Heat Point Table."""
    traits = unit.machine.traits
    if mode != JUMP:
        if "no reactor" in traits:
            return 0
        return XXL_GROUND_MOVEMENT_HEAT[mode] if "xxl" in traits else GROUND_MOVEMENT_HEAT[mode]
    working = unit.condition.working
    if "jump-jet" not in working:
        return 0  # Mechanical jump boosters make no heat.
    if "wing" in working:
        hexes -= unit.machine.wing_mp
    heat = divide_up(hexes, 2) if "improved jets" in traits else hexes
    heat = max(LEAST_JUMP_HEAT, heat)
    if "xxl" in traits or "hot jets" in traits:
        return 2 * heat
    return heat


def cooling(battle: Battle, unit: Unit, at: Hex | None) -> int:
    """The heat that a 'Mech sheds in a turn in that hex. None stands for open ground.

    Heat sinks under water shed twice as much, up to a limit. Depth 1 covers a standing 'Mech's legs.
    """
    condition = unit.condition
    depth = battle.ground.terrain[at].water if at else None
    if not depth:
        return condition.cooling
    submerged = condition.cooling if depth > 1 or unit.prone else condition.leg_cooling
    return condition.cooling + min(MOST_COOLING_FROM_WATER, submerged)


def stealth_heats(unit: Unit) -> list[int]:
    """The heat of each of a 'Mech's working stealth systems. Stealth armor needs a working ECM suite."""
    working = unit.condition.working
    heats = [unit.machine.parts[number].heat for number in working.get("cloak", ())]
    if "stealth" in unit.machine.traits and "ecm" in working:
        heats.append(STEALTH_ARMOR_HEAT)
    return heats


def heat_change(battle: Battle, unit: Unit, at: Hex | None, mode: str, hexes: int) -> int:
    """The change in a 'Mech's heat this turn, if it makes that move, ends in that hex and does no more.

    An `at` of None stands for open ground.
    """
    made = unit.heat_made + min(MOST_FROM_WEAPON_HITS, unit.outside_heat) + unit.extra_heat_sink_hits
    if not unit.shutdown:
        made += movement_heat(unit, mode, hexes) + unit.condition.engine_heat
        if unit.stealth_on:
            made += sum(stealth_heats(unit))
    if at in battle.fires:
        made += FIRE_STOOD_IN
    return made - cooling(battle, unit, at)


def heat_to_spare(battle: Battle, unit: Unit) -> int:
    """The most heat that a 'Mech's weapons may make this turn in Training, where it cannot overheat."""
    return max(0, -heat_change(battle, unit, unit.at, unit.mode, unit.hexes))


def training_heat_phase(battle: Battle, table: Table) -> None:
    """Play Training's Heat Phase, which comes before combat and sets how much each 'Mech may fire."""
    table.record("phase", "Heat")
    for unit in battle.active:
        spare = heat_to_spare(battle, unit)
        table.record("heat limit", f"{unit} has {spare} heat for its weapons.", unit=unit.number, spare=spare)


def heat_phase(battle: Battle, table: Table) -> None:
    """Play the Heat Phase of the Advanced and Expert rules. Rulebook: Effects Of Heat."""
    table.record("phase", "Heat")
    rules = battle.edition.damage
    for unit in battle.active:
        before = unit.heat + unit.heat_overflow
        heat = max(0, before + heat_change(battle, unit, unit.at, unit.mode, unit.hexes))
        if not rules.keeps_heat_overflow:
            heat = min(MOST_HEAT, heat)
        unit.heat = min(MOST_HEAT, heat)
        unit.heat_overflow = heat - unit.heat
        if heat != before:
            table.record("heat", f"{unit} goes from heat {before} to {heat}.", unit=unit.number, heat=heat)
        _count_heat(battle, unit)
        _shut_down_or_restart(battle, table, unit, must_roll=heat > before or rules.heat_rolls_every_turn)
        _roll_inferno_explosion(battle, table, unit)
        if heat >= before or rules.heat_rolls_every_turn:
            _roll_ammunition_explosion(battle, table, unit)
        wound_submerged_warrior(battle, table, unit)
        if heat >= ONE_WOUND_HEAT and not unit.condition.life_support:
            wounds = 2 if heat >= TWO_WOUNDS_HEAT else 1
            wound(battle, table, unit, wounds, "the heat")
    end_phase(battle, table)


def _count_heat(battle: Battle, unit: Unit) -> None:
    """Add this turn's heat to the figures that a play-test reports."""
    counts = unit.counts
    effects = battle.tables.heat[unit.heat]
    counts["heat phases"] += 1
    counts["heat"] += unit.heat + unit.heat_overflow
    counts["peak heat"] = max(counts["peak heat"], unit.heat + unit.heat_overflow)
    counts["slowed"] += 1 if effects.move else 0
    counts["aim spoiled"] += 1 if effects.fire else 0


def _shut_down_or_restart(battle: Battle, table: Table, unit: Unit, must_roll: bool) -> None:
    """Roll for a shutdown if a hot 'Mech `must_roll`, or for a restart if it is shut down.

    Only a conscious warrior can override a shutdown, or restart before the 'Mech has cooled.
    """
    number = battle.tables.heat[unit.heat].shutdown

    def overrides() -> bool:
        return number < NEVER and unit.unconscious_since is None and table.roll() >= number

    if unit.shutdown:
        if unit.heat < battle.edition.damage.restarts_below or overrides():
            unit.shutdown = False
            table.record("restart", f"{unit} restarts.", unit=unit.number)
    elif must_roll and number:
        if overrides():
            table.record("override", f"{unit} avoids a shutdown, on {number} or more.", unit=unit.number)
        else:
            _shut_down(table, unit)


def _shut_down(table: Table, unit: Unit) -> None:
    """Shut a 'Mech down, which calls for a piloting roll.

    If a shut-down 'Mech fails every roll, this last one is made at once, while its reactor is still running.
    """
    unit.counts["shutdowns"] += 1
    rolls_at_once = unit.edition.damage.shutdown_fails_piloting
    unit.shutdown = not rolls_at_once
    table.record("shutdown", f"{unit} shuts down.", unit=unit.number)
    if not rolls_at_once:
        unit.checks.append(PilotingCheck("shutting down"))
    elif not unit.prone and not piloting_roll(table, unit, "shutting down", SHUT_DOWN):
        unit.checks.append(PilotingCheck("shutting down", None))
    unit.shutdown = True


def explosive_bins(unit: Unit) -> list[int]:
    """The numbers of a 'Mech's bins that could explode."""
    return [number for number, left in unit.shots.items() if left and unit.machine.parts[number].blast]


def inferno_bins(unit: Unit) -> list[int]:
    return [number for number in explosive_bins(unit) if "inferno" in unit.machine.parts[number].ammo]


def inferno_number(tables: Tables, heat: int) -> int:
    """The roll that keeps inferno ammunition from exploding at that heat, or 0 if none is due."""
    step = bisect_right(tables.inferno_heats, heat)
    return tables.inferno_rolls[step - 1] if step else 0


def _roll_inferno_explosion(battle: Battle, table: Table, unit: Unit) -> None:
    """Make the further roll of a hot 'Mech that carries inferno ammunition."""
    number = inferno_number(battle.tables, unit.heat)
    if not number or not (bins := inferno_bins(unit)):
        return
    roll = table.roll()
    text = f"{unit} needs {number} to keep its inferno ammunition from exploding, and rolls {roll}."
    table.record("inferno roll", text, unit=unit.number, number=number, passed=roll >= number)
    if roll < number:
        _cook_off(battle, table, unit, bins)


def _roll_ammunition_explosion(battle: Battle, table: Table, unit: Unit) -> None:
    """Make the roll that the heat scale asks of a hot 'Mech with any explosive ammunition."""
    number = battle.tables.heat[unit.heat].ammo
    if not number or unit.fate:
        return
    bins = explosive_bins(unit)
    if bins and table.roll() < number:
        _cook_off(battle, table, unit, bins)


def _cook_off(battle: Battle, table: Table, unit: Unit, bins: list[int]) -> None:
    """Have heat set off the worst of these bins."""
    parts = unit.machine.parts

    def danger(number: int) -> tuple[int, ...]:
        if battle.edition.damage.cook_off_takes_strongest_shot:
            return parts[number].blast, unit.shots[number], number
        return parts[number].blast * unit.shots[number], number

    worst = max(bins, key=danger)
    unit.counts["cook-offs"] += 1
    table.record("cook-off", f"The heat sets off the {parts[worst].name} of {unit}.", unit=unit.number)
    explode_ammunition(battle, table, unit, worst)
