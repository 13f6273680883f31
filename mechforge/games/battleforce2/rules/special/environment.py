"""Extreme temperatures, gravity and ice.

Darkness is a to-hit modifier, in `to_hit.py`. Vacuum causes critical hits, in `damage.py`.

Rulebook: "Environmental Conditions".
"""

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

COLDEST = -30
HOTTEST = 50
"""Between these temperatures, in degrees Celsius, no unit suffers."""
STRAIN_NUMBER = 5
"""The base roll to avoid damage from moving too fast in low gravity."""
ICE_BREAKS = 4
"""The 1D6 roll on which ice breaks under a landing 'Mech."""
AIRTIGHT = ("mech", "battle armor")
"""The kinds of element that can fight in a vacuum."""


def harshness(weather: Environment) -> int:
    """The MP that the temperature costs: 1 for each 10 degrees, or part of 10, past the limits."""
    return divide_up(max(0, weather.celsius - HOTTEST, COLDEST - weather.celsius), 10)


def apply_environment(member: Member, weather: Environment) -> None:
    """Adjust an element's movement to the temperature and the gravity."""
    penalty = harshness(weather)
    if penalty and member.kind in (*VEHICLES, "battle armor"):
        # The climate never takes an element's last MP.
        least = min(1, member.full_mp)
        member.climate_mp = max(least, member.full_mp - penalty)
        member.full_mp = member.climate_mp
    elif penalty and member.kind == "infantry":
        member.motive = "indoors"
    if weather.gravity != 1:
        member.full_mp = nearest_down(member.full_mp / Fraction(str(weather.gravity)))


def safe_mp(member: Member) -> int:
    """The MP that an element can spend without strain: what it has now, less what low gravity adds."""
    return member.mp - max(0, member.full_mp - member.climate_mp)


def strain(battle: Battle, side: int) -> Play[None]:
    """After a side moves in low gravity, roll for each element that outran its normal MP.

    One that fails loses a point of structure for each extra MP that it spent.
    """
    for unit in battle.units[side]:
        if not unit.in_play or unit.kind in AEROSPACE:
            continue
        excesses = [(member, unit.mp_spent - max(0, safe_mp(member))) for member in unit.alive]
        for member, excess in excesses:
            if excess <= 0 or member.fate:
                continue
            number = STRAIN_NUMBER + member.skill
            roll = yield from roll_with_luck(battle, "gravity", number, roller=unit, stake=excess)
            battle.record("strain", f"{unit.label} {member.name} strains: needs {number}, rolls {roll}.")
            if roll < number:
                yield from apply_damage(battle, unit, member, excess, "strain", internal=True)


def land_on_ice(battle: Battle, unit: Unit) -> Play[None]:
    """Roll to see whether 'Mechs that jump or drop onto frozen water go through."""
    ground = battle.ground
    can_break = ground.is_frozen_water(unit.at) and not battle.options.environment.frozen_solid
    mechs_on_ice = "mech" in unit.movement_type.motives and unit.at not in ground.bridges
    if can_break and mechs_on_ice and battle.roll(1) >= ICE_BREAKS:
        yield from break_ice(battle, unit.at)


def break_ice(battle: Battle, at: Hex) -> Play[None]:
    """Turn a frozen hex back into water. 'Mechs fall in, and what cannot float or fly drowns."""
    battle.record("ice", f"The ice in {hex_name(at)} breaks.", at=hex_name(at))
    battle.ground.change(at, battle.ground.terrain[at])
    if at in battle.ground.bridges:
        return
    for unit in battle.standing_in(at):
        for member in unit.alive:
            if member.motive == "mech":
                unit.done_for_turn = True
                yield from apply_damage(battle, unit, member, 1, "the fall")
            elif member.motive not in ("hover", "vtol", *AFLOAT):
                destroy(battle, unit, member, "drowned")
