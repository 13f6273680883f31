"""The special-case rules that the players have agreed on.

Rulebook: "Special Case Rules".
"""

from dataclasses import dataclass

from mechforge.units.hexmap import Hex


@dataclass(frozen=True)
class Environment:
    """The climate and the light.

    `darkness` is the to-hit modifier: 1 at dusk and 2 at night. `ice` is empty, `water` or `all`, and `iced`
    lists further frozen hexes. Ice that is `frozen_solid` never breaks under a jumping 'Mech.
    """

    celsius: int = 20
    gravity: float = 1
    vacuum: bool = False
    darkness: int = 0
    ice: str = ""
    iced: tuple[Hex, ...] = ()
    frozen_solid: bool = False


@dataclass(frozen=True)
class Options:
    """The switches for the special-case rules, and the other settings of one game.

    `burning` has the hexes that are on fire at the start. `wind` is the facing toward which it blows, or None
    to roll for it. A `turn_limit` of 0 means the one in the table `battleforce2_play`.
    """

    support_map: bool = False
    aerospace: bool = False
    artillery: bool = False
    buildings: bool = False
    clan_honor: bool = False
    clearing_woods: bool = False
    concealed_units: bool = False
    hidden_units: bool = False
    drops: bool = False
    fire: bool = False
    minefields: bool = False
    morale: bool = False
    environment: Environment = Environment()
    burning: tuple[Hex, ...] = ()
    wind: int | None = None
    victory_by_points: bool = False
    turn_limit: int = 0


SWITCHES = {
    "support_map": "the support map",
    "aerospace": "aerospace",
    "artillery": "artillery",
    "buildings": "buildings",
    "clan_honor": "Clan honor",
    "clearing_woods": "clearing woods",
    "concealed_units": "concealed units",
    "hidden_units": "hidden units",
    "drops": "drops",
    "fire": "fire",
    "minefields": "minefields",
    "morale": "morale",
}
"""Each switch in `Options`, and its name in messages."""
