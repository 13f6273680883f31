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
)
MODERN_WEAPONS = WeaponRules(
    counts_long_moves=True,
    reversing_restarts_count=True,
    cover_stops_leg_hits=True,
    cover_blocks_leg_weapons=True,
    immobile_modifier=-4,
)
