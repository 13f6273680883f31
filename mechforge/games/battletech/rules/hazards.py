"""The piloting rolls that a move calls for: for water and rubble, for a skid, and for damage.

Rulebook: Piloting Skill Rolls.
"""

from bisect import bisect_right
from collections.abc import Container

from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import Step
from mechforge.games.battletech.rules.legs import LOST_LEG
from mechforge.games.battletech.rules.movement_rules import MovementRules
from mechforge.games.battletech.rules.piloting import water_modifier
from mechforge.games.battletech.rules.unit import JUMP, RUN, PilotingCheck, Unit
from mechforge.units.hexmap import Hex, Terrain

RUBBLE = PilotingCheck("rubble")
SKID = "turning on pavement"
"""The reason that a roll against a skid gives."""


def _water_roll(depth: int) -> PilotingCheck:
    return PilotingCheck("water", water_modifier(depth))


def arrival_roll(terrain: Terrain, rules: MovementRules) -> PilotingCheck | None:
    """The roll for coming into a hex other than by a step, if the edition asks for one."""
    if not rules.rolls_for_hex_entered:
        return None
    if terrain.water:
        return _water_roll(terrain.water)
    return RUBBLE if terrain.rubble else None


def step_roll(step: Step, rules: MovementRules) -> PilotingCheck | None:
    """The roll for the water or rubble of one step, if there is one."""
    if not rules.rolls_for_hex_entered:
        return _water_roll(step.depth) if step.depth else None
    if step.enters_water:
        return _water_roll(step.depth_entered)
    return RUBBLE if step.enters_rubble else None


def jump_roll(battle: Battle, start: Hex, landing: Hex | None) -> PilotingCheck | None:
    """The roll for the water or rubble of a jump, if there is one. Death from above has no `landing`."""
    terrain = battle.ground.terrain
    rules = battle.edition.movement
    if rules.rolls_for_hex_entered:
        return arrival_roll(terrain[landing], rules) if landing else None
    depth = max(terrain[at].water or 0 for at in (start, landing or start))
    return _water_roll(depth) if depth else None


def slippery_hexes(battle: Battle) -> Container[Hex]:
    """The hexes in which a running 'Mech may skid: those with pavement, a road or a bridge."""
    return battle.ground.paved if battle.edition.movement.skids else ()


def skid_roll(battle: Battle, mode: str, at: Hex, hexes: int) -> PilotingCheck | None:
    """The roll to leave a hex after turning in it with so many hexes moved, if the 'Mech could skid."""
    if mode != RUN or at not in slippery_hexes(battle):
        return None
    row = bisect_right(battle.tables.skid_hexes, hexes)
    return PilotingCheck(SKID, battle.tables.skid_modifiers[row])


def damage_rolls(unit: Unit, mode: str) -> list[PilotingCheck]:
    """The rolls that a 'Mech's damage calls for at the end of a move in that mode."""
    condition = unit.condition
    rolls = []
    if mode == RUN:
        if condition.gyro_damaged:
            rolls.append(PilotingCheck("a run with a damaged gyro"))
        if condition.hip_hits:
            rolls.append(PilotingCheck("a run with a damaged hip"))
    elif mode == JUMP:
        if condition.gyro_damaged:
            rolls.append(PilotingCheck("a jump with a damaged gyro"))
        if condition.legs_lost:
            # A 'Mech that is down to 1 MP has the modifier on every roll already.
            rolls.append(PilotingCheck("a jump with a leg missing", 0 if condition.hobbled else LOST_LEG))
        if unit.edition.movement.damaged_legs_force_landing_roll:
            if condition.hip_hits or condition.leg_actuator_hits:
                rolls.append(PilotingCheck("a jump with a damaged leg"))
            # One roll, the hardest, answers for all of the damage.
            rolls = sorted(rolls, key=lambda roll: roll.modifier or 0)[-1:]
    return rolls
