"""What damage to its legs does to a 'Mech's walking and balance. Rulebook: Critical Hit Effects."""

from collections.abc import Container
from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.core.rounding import divide_up
from mechforge.games.battletech.rules.machine import Machine
from mechforge.games.battletech.rules.movement_rules import MovementRules

LEG_ACTUATORS = ("upper-leg-actuator", "lower-leg-actuator", "foot-actuator")

# Modifiers to piloting rolls.
HIP_HIT = 2
LOST_LEG = 5  # Its hip and its three actuators.


class Legs(NamedTuple):
    """The state of a 'Mech's legs. Hits to a leg that is lost are not counted."""

    lost: int
    hip_hits: int
    actuator_hits: int  # Leaving out any that a hip hit has replaced.
    limping: bool  # It has one leg too few, and yet can stand.
    too_few: bool  # It has too few left to stand on.

    @property
    def piloting(self) -> int:
        """What the hits to its hips and actuators add to its piloting rolls."""
        return self.actuator_hits + HIP_HIT * self.hip_hits


def legs_of(
    machine: Machine,
    broken_parts: list[int],
    lost: Container[Location],
    hit_after_hip: Container[int],
    rules: MovementRules,
    training: bool,
) -> Legs:
    """The state of a 'Mech's legs. `hit_after_hip` are the actuators that broke after their leg's hip did.

    A quad or a tripod has one leg to spare. In Training, any 'Mech can stand while it has a leg.
    """
    left = [leg for leg in machine.legs if leg not in lost]
    legs_lost = len(machine.legs) - len(left)
    broken = {number: machine.parts[number] for number in broken_parts}
    hips = [part.location for part in broken.values() if part.role == "hip" and part.location in left]
    actuator_hits = 0
    for number, part in broken.items():
        if part.role in LEG_ACTUATORS and part.location in left:
            is_replaced = rules.hip_replaces_earlier_hits and part.location in hips
            if not is_replaced or number in hit_after_hip:
                actuator_hits += 1
    if training:
        return Legs(legs_lost, len(hips), actuator_hits, limping=False, too_few=not left)
    spare_legs = 1 if len(machine.legs) > 2 else 0
    limping = rules.stands_on_one_leg and legs_lost == spare_legs + 1
    too_few = legs_lost > spare_legs and not limping
    return Legs(legs_lost, len(hips), actuator_hits, limping, too_few)


def lost_leg_modifier(legs: Legs) -> int:
    """What lost legs add to every piloting roll. The loss of a spare leg adds nothing."""
    if legs.limping:
        return LOST_LEG
    return LOST_LEG * legs.lost if legs.too_few else 0


def walking_mp(machine: Machine, legs: Legs, rules: MovementRules, training: bool) -> int:
    """The Walking MP of a 'Mech that can walk on these legs, before heat.

    Each damaged actuator costs 1, and so does a spare leg. In Training a lost leg halves the MP instead.
    A hip hit halves them too: before the actuators are counted if it replaces earlier hits, or else after.
    """
    mp = machine.walk_mp
    if not rules.hip_replaces_earlier_hits:
        mp -= legs.actuator_hits
    if legs.lost:
        mp = divide_up(mp, 2) if training else mp - 1
    for _ in range(legs.hip_hits):
        mp = divide_up(mp, 2)
    if rules.hip_replaces_earlier_hits:
        mp -= legs.actuator_hits
    return mp
