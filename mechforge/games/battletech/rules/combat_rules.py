"""What the editions say differently about sight, weapon fire, damage and heat."""

from dataclasses import dataclass
from typing import NamedTuple


class SightRules(NamedTuple):
    """How terrain hides and covers a 'Mech. A map remembers its lines of sight under one set of these."""

    dead_zone: bool  # A hill beside the lower 'Mech hides it, if it is as high as the other's hex.
    partial_cover_modifier: int
    covers_from_above: bool  # A hill gives partial cover even against an attacker whose top is higher.
    water_modifier: int  # To hit a 'Mech in water. Its legs are covered too.
    submerges_the_prone: bool  # A 'Mech that lies in depth 1 is under the surface.


@dataclass(frozen=True)
class WeaponRules:
    """How weapons are aimed and fired."""

    counts_long_moves: bool  # The target movement modifier goes on rising past 10 hexes.
    reversing_restarts_count: bool  # Changing between forward and backward restarts the hexes moved.
    cover_stops_leg_hits: bool  # If not, a hit on a 'Mech in partial cover is rolled on the punch table.
    cover_blocks_leg_weapons: bool
    immobile_modifier: int  # To hit an immobile 'Mech, with any attack.
    twists_with_fire: bool  # A twist is declared with the 'Mech's fire, and there is no Reaction Phase.
    twist_turns_side_struck: bool  # If not, the side that is struck goes by the feet.
    flips_arms: bool
    prone_fires_whole_torso: bool  # If not, a prone 'Mech fires one weapon besides those of its free arm.
    splits_fire_in_any_arc: bool  # If not, several targets must all be in the forward arc.
    secondary_modifiers: tuple[int, int]  # For a secondary target in the forward arc, and for one elsewhere.
    aims_at_any_immobile: bool  # If not, only a shut-down 'Mech can be aimed at.
    head_aim_rolls: range  # The rolls on which a hit that was aimed at the head lands there.
    head_aim_spares_legs: bool  # If such a hit lands elsewhere, a leg is rolled again.
    computer_aims: bool  # A targeting computer can aim at a location of a 'Mech that is not immobile.
    indirect_fire: bool
    flamers_may_heat: bool
    torpedoes_stay_submerged: bool  # If not, they run between any two 'Mechs in water that see each other.


@dataclass(frozen=True)
class DamageRules:
    """What critical hits, explosions, heat and water do to a 'Mech."""

    rerolls_hit_slots: bool  # If so, the hits on a location with no slot left pass inward.
    explodes_whole_location: bool  # A bin that explodes takes with it all the others in its location.
    rolls_for_each_wound: bool  # If not, two wounds at once call for one roll to stay conscious.
    heat_rolls_every_turn: bool  # If not, falling heat spares the rolls for shutdown and for ammunition.
    restarts_below: int  # The heat below which a 'Mech restarts by itself.
    shutdown_fails_piloting: bool  # After the roll for shutting down, no piloting roll can be made.
    keeps_heat_overflow: bool  # Heat beyond the top of the scale must be shed too.
    cook_off_takes_strongest_shot: bool  # If not, heat sets off the bin with the most damage left in it.
    may_dump_ammunition: bool
    water_leaks_in: bool  # Locations under water can flood, and a submerged warrior needs life support.


BOOK_SIGHT = SightRules(
    dead_zone=True,
    partial_cover_modifier=3,
    covers_from_above=True,
    water_modifier=-1,
    submerges_the_prone=False,
)
MODERN_SIGHT = SightRules(
    dead_zone=False,
    partial_cover_modifier=1,
    covers_from_above=False,
    water_modifier=1,
    submerges_the_prone=True,
)

BOOK_WEAPONS = WeaponRules(
    counts_long_moves=False,
    reversing_restarts_count=False,
    cover_stops_leg_hits=False,
    cover_blocks_leg_weapons=False,
    immobile_modifier=0,
    twists_with_fire=False,
    twist_turns_side_struck=True,
    flips_arms=False,
    prone_fires_whole_torso=False,
    splits_fire_in_any_arc=False,
    secondary_modifiers=(0, 0),
    aims_at_any_immobile=False,
    head_aim_rolls=range(8, 13),
    head_aim_spares_legs=True,
    computer_aims=False,
    indirect_fire=False,
    flamers_may_heat=False,
    torpedoes_stay_submerged=False,
)
MODERN_WEAPONS = WeaponRules(
    counts_long_moves=True,
    reversing_restarts_count=True,
    cover_stops_leg_hits=True,
    cover_blocks_leg_weapons=True,
    immobile_modifier=-4,
    twists_with_fire=True,
    twist_turns_side_struck=False,
    flips_arms=True,
    prone_fires_whole_torso=True,
    splits_fire_in_any_arc=True,
    secondary_modifiers=(1, 2),
    aims_at_any_immobile=True,
    head_aim_rolls=range(6, 9),
    head_aim_spares_legs=False,
    computer_aims=True,
    indirect_fire=True,
    flamers_may_heat=True,
    torpedoes_stay_submerged=True,
)

BOOK_DAMAGE = DamageRules(
    rerolls_hit_slots=False,
    explodes_whole_location=True,
    rolls_for_each_wound=False,
    heat_rolls_every_turn=False,
    restarts_below=15,
    shutdown_fails_piloting=False,
    keeps_heat_overflow=False,
    cook_off_takes_strongest_shot=False,
    may_dump_ammunition=False,
    water_leaks_in=False,
)
MODERN_DAMAGE = DamageRules(
    rerolls_hit_slots=True,
    explodes_whole_location=False,
    rolls_for_each_wound=True,
    heat_rolls_every_turn=True,
    restarts_below=14,
    shutdown_fails_piloting=True,
    keeps_heat_overflow=True,
    cook_off_takes_strongest_shot=True,
    may_dump_ammunition=True,
    water_leaks_in=True,
)
