"""What differs between the editions in physical attacks."""

from typing import NamedTuple


class PhysicalRules(NamedTuple):
    """One edition's rules for punches, kicks, clubs, pushes, charges and death from above."""

    base_is_piloting: bool  # The warrior's skill and a modifier. Otherwise each attack has a fixed number.
    halving_rounds_down: bool  # Of damage, for an actuator.
    stump_needs_no_hand: bool  # An arm that was built with no lower arm has no modifier for its hand.
    punches_may_split: bool  # Between two targets.
    kicks_reach_forward_arc: bool  # Otherwise they go only straight ahead.
    quads_kick_backward: bool
    height_matters: bool  # Attacks reach a level up or down, and the target's height picks the hit table.
    water_halves_damage: bool  # Of a limb that is under it.

    terrain_hinders_charges: bool
    one_displacing_attack_a_target: bool  # One charge, push or death from above a turn.
    death_from_above_in_groups: bool  # Of five points. Otherwise its damage lands in two halves.
    landing_tons_a_point: int  # Death from above does its attacker a point for so many of its tons.
    missed_jump_falls: int  # A missed death from above does the damage of so many plain falls.
    falls_from_above_take_modifiers: bool  # For the movement and terrain of the 'Mech below.


BOOK_PHYSICAL = PhysicalRules(
    base_is_piloting=False,
    halving_rounds_down=False,
    stump_needs_no_hand=False,
    punches_may_split=False,
    kicks_reach_forward_arc=False,
    quads_kick_backward=False,
    height_matters=False,
    water_halves_damage=False,
    terrain_hinders_charges=False,
    one_displacing_attack_a_target=False,
    death_from_above_in_groups=False,
    landing_tons_a_point=10,
    missed_jump_falls=2,
    falls_from_above_take_modifiers=False,
)
MODERN_PHYSICAL = PhysicalRules(
    base_is_piloting=True,
    halving_rounds_down=True,
    stump_needs_no_hand=True,
    punches_may_split=True,
    kicks_reach_forward_arc=True,
    quads_kick_backward=True,
    height_matters=True,
    water_halves_damage=True,
    terrain_hinders_charges=True,
    one_displacing_attack_a_target=True,
    death_from_above_in_groups=True,
    landing_tons_a_point=5,
    missed_jump_falls=3,
    falls_from_above_take_modifiers=True,
)
