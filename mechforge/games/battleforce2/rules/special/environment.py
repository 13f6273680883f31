"""Extreme temperatures, gravity and ice. Darkness is a to-hit modifier, and vacuum causes critical hits."""

from fractions import Fraction

from mechforge.core.rounding import divide_up, nearest_down
from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import apply_damage, destroy
from mechforge.games.battleforce2.rules.ground import AFLOAT
from mechforge.games.battleforce2.rules.options import Environment
from mechforge.games.battleforce2.rules.unit import AEROSPACE, VEHICLES, Member, Unit
from mechforge.units.hexmap import Hex

COLDEST, HOTTEST = -30, 50
STRAIN_NUMBER = 5
ICE_BREAKS = 4
AIRTIGHT = ("mech", "battle armor")


def harshness(weather: Environment) -> int:
    """Each 10 degrees, or part of them, outside what every unit can bear."""
    return divide_up(max(0, weather.celsius - HOTTEST, COLDEST - weather.celsius), 10)


def apply_environment(member: Member, weather: Environment) -> None:
    """`pace` becomes its MP in the climate, and `speed` that under the world's gravity."""
    if harsh := harshness(weather):
        if member.kind in (*VEHICLES, "battle armor"):
            member.climate_mp = member.full_mp = max(min(1, member.full_mp), member.full_mp - harsh)
        elif member.kind == "infantry":
            member.motive = "indoors"
    if weather.gravity != 1:
        member.full_mp = nearest_down(member.full_mp / Fraction(str(weather.gravity)))


def safe_mp(member: Member) -> int:
    """What it can spend without strain: its MP now, less what low gravity adds."""
    return member.mp - max(0, member.full_mp - member.climate_mp)


def strain(battle: Battle, side: int) -> Play[None]:
    """After moving, each element that outran its normal MP risks its structure."""
    for unit in battle.units[side]:
        if not unit.in_play or unit.kind in AEROSPACE:
            continue
        for member, excess in [(each, unit.mp_spent - max(0, safe_mp(each))) for each in unit.alive]:
            if excess > 0 and not member.fate:
                number = STRAIN_NUMBER + member.skill
                roll = yield from roll_with_luck(battle, "gravity", number, unit, None, excess)
                battle.record("strain", f"{unit.label} {member.name} strains: needs {number}, rolls {roll}.")
                if roll < number:
                    yield from apply_damage(battle, unit, member, excess, "strain", internal=True)


def land_on_ice(battle: Battle, unit: Unit) -> Play[None]:
    """'Mechs that jump or drop onto frozen water may go through."""
    thin = battle.ground.is_frozen_water(unit.at) and not battle.options.environment.frozen_solid
    strained = thin and "mech" in unit.movement_type.motives and unit.at not in battle.ground.bridges
    if strained and battle.roll(1) >= ICE_BREAKS:
        yield from break_ice(battle, unit.at)


def break_ice(battle: Battle, at: Hex) -> Play[None]:
    battle.record("ice", f"The ice in {hex_name(at)} breaks.", at=hex_name(at))
    battle.ground.change(at, battle.ground.terrain[at])
    for unit in battle.standing_in(at) if at not in battle.ground.bridges else ():
        for member in unit.alive:
            if member.motive == "mech":
                unit.done_for_turn = True
                yield from apply_damage(battle, unit, member, 1, "the fall")
            elif member.motive not in ("hover", "vtol", *AFLOAT):
                destroy(battle, unit, member, "drowned")
