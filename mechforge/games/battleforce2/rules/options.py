"""The special-case rules that the players have agreed on."""

from dataclasses import dataclass

from mechforge.units.hexmap import Hex


@dataclass(frozen=True)
class Environment:
    """`darkness` is 1 at dusk and 2 at night. `ice` is `water` or `all`, beside any hexes in `iced`."""

    celsius: int = 20
    gravity: float = 1
    vacuum: bool = False
    darkness: int = 0
    ice: str = ""
    iced: tuple[Hex, ...] = ()
    frozen_solid: bool = False


@dataclass(frozen=True)
class Options:
    """A `turn_limit` of 0 is the table's. Without a `wind`, which is a facing, it is rolled."""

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
