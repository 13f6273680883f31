"""How far a 'Mech moves, as its record sheet and its readout give it."""

from typing import NamedTuple

from mechforge.core.location import Body
from mechforge.core.rounding import divide_up
from mechforge.rulesets.equipment import CHAIN_DRAPES, TSM
from mechforge.units.mech import Mech


class Movement(NamedTuple):
    """Movement points. The boosted figures are with MASC, a supercharger or hot triple-strength myomer."""

    walk: int
    run: int
    jump: int
    underwater: int
    boosted_walk: int
    boosted_run: int


class OtherMode(NamedTuple):
    """The speeds of a Land-Air 'Mech (LAM) or a QuadVee once it has converted. A fighter's are thrust."""

    name: str
    cruise: int

    @property
    def flank(self) -> int:
        return divide_up(3 * self.cruise, 2)

    @property
    def speeds(self) -> str:
        """Both speeds in words, as in `cruise 4, flank 6`."""
        if self.name == "Fighter":
            return f"safe thrust {self.cruise}, maximum {self.flank}"
        return f"cruise {self.cruise}, flank {self.flank}"


def movement_of(mech: Mech) -> Movement:
    """A 'Mech's movement points, less what shields, modular armor and hardened armor cost."""
    shields = len(mech.all("is-medium-shield")) + len(mech.all("is-large-shield"))
    modular_armor = 1 if mech.has("modular-armor") else 0
    cape = 1 if any(mech.has(drape) for drape in CHAIN_DRAPES) else 0
    walk = max(0, mech.frame.walk_mp - shields - modular_armor - cape)
    boosted_walk = walk + 1 if mech.has(TSM) else walk

    hardened_legs = 1 if mech.frame.hardened_legs else 0
    # Running is three halves of walking, and MASC and a supercharger each add another half.
    boosters = sum(1 for booster in ("masc", "supercharger") if mech.has(booster))
    return Movement(
        walk=walk,
        run=max(0, divide_up(3 * walk, 2) - hardened_legs),
        jump=max(0, mech.jump_mp - modular_armor),
        underwater=0 if mech.has("is-large-shield") else mech.underwater_mp,
        boosted_walk=boosted_walk,
        boosted_run=max(0, divide_up((3 + boosters) * boosted_walk, 2) - hardened_legs),
    )


def other_modes(mech: Mech) -> list[OtherMode]:
    """The modes that a LAM or a QuadVee can convert to. Other 'Mechs have none."""
    frame = mech.frame
    if frame.body == Body.QUADVEE:
        return [OtherMode("Vehicle", frame.walk_mp + 1 if frame.wheeled else frame.walk_mp)]
    if frame.body != Body.LAM:
        return []
    fighter = OtherMode("Fighter", mech.jets)
    return [fighter] if frame.bimodal else [OtherMode("AirMech", 3 * mech.jets), fighter]


def with_boost(points: int, boosted: int) -> str:
    """Movement points with the boosted figure in brackets, if there is one: `8 [10]`."""
    return str(points) if boosted == points else f"{points} [{boosted}]"
