"""What differs between the editions in moving and falling."""

from typing import NamedTuple


class MovementRules(NamedTuple):
    """One edition's rules for moving, standing up, piloting rolls and falls."""

    # Moving.
    may_pass_through_friends: bool
    minimum_move_is_a_run: bool  # The one hex forward that costs more than a 'Mech's Walking MP.
    stands_with_one_mp: bool  # As its whole move, which counts as a run.
    stands_at_any_facing: bool
    jumps_must_clear_hills: bool
    water_stops_jets: bool

    # Piloting rolls.
    rolls_for_hex_entered: bool  # For its water or rubble. Otherwise, for any step into or out of water.
    skids: bool
    damaged_legs_force_landing_roll: bool
    counts_damage_by_phase: bool  # Toward the roll for 20 damage. Otherwise it adds up through the turn.

    # Damage to the legs and the gyro.
    stands_on_one_leg: bool  # A quad then stands on two.
    hip_replaces_earlier_hits: bool  # Those to the actuators of its own leg.
    hip_ends_free_prone_fire: bool  # For a quad.
    jumps_with_locked_hips: bool  # When hits to all its hips have left it no Walking MP.
    turns_without_gyro: bool  # By one hexside a turn, lying down.

    # Falls.
    falls_from_where_it_stands: bool  # Otherwise, from the level at which it began the phase.
    levels_fallen_safely: int  # Those that add nothing to the warrior's roll.
    warrior_rolls_after_any_fall: bool  # Even with the gyro destroyed.
    falls_to_the_bottom: bool  # Of water, with each part halved and rounded down.


BOOK_MOVEMENT = MovementRules(
    may_pass_through_friends=False,
    minimum_move_is_a_run=False,
    stands_with_one_mp=False,
    stands_at_any_facing=False,
    jumps_must_clear_hills=False,
    water_stops_jets=False,
    rolls_for_hex_entered=False,
    skids=False,
    damaged_legs_force_landing_roll=False,
    counts_damage_by_phase=False,
    stands_on_one_leg=False,
    hip_replaces_earlier_hits=False,
    hip_ends_free_prone_fire=False,
    jumps_with_locked_hips=False,
    turns_without_gyro=False,
    falls_from_where_it_stands=False,
    levels_fallen_safely=0,
    warrior_rolls_after_any_fall=False,
    falls_to_the_bottom=False,
)
MODERN_MOVEMENT = MovementRules(
    may_pass_through_friends=True,
    minimum_move_is_a_run=True,
    stands_with_one_mp=True,
    stands_at_any_facing=True,
    jumps_must_clear_hills=True,
    water_stops_jets=True,
    rolls_for_hex_entered=True,
    skids=True,
    damaged_legs_force_landing_roll=True,
    counts_damage_by_phase=True,
    stands_on_one_leg=True,
    hip_replaces_earlier_hits=True,
    hip_ends_free_prone_fire=True,
    jumps_with_locked_hips=True,
    turns_without_gyro=True,
    falls_from_where_it_stands=True,
    levels_fallen_safely=1,
    warrior_rolls_after_any_fall=True,
    falls_to_the_bottom=True,
)
