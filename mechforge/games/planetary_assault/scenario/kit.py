"""What Planetary Assault puts in a scenario's printed kit."""

from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.placing import place_fixed
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.rules.terms import BATTLE, DEFENDER, EXTRACTION, LAST_STAND
from mechforge.playtest.kit import Marker, PrintedGame, Supplies
from mechforge.units.counter import Counter

_SPARE_CONVOYS = 6
_SPARE_BASES = 2
_SUPPLY_MARKERS = 5
_CONTROL_MARKERS = 4


def supplies(game: PrintedGame, side: int) -> Supplies:
    setup: Setup = game.setup
    force = setup.forces[side]
    if setup.terms.kind == BATTLE:
        return Supplies(counters=force.counters, markers=() if force.supplied else ("supply",))
    markers: list[Marker] = []
    if side == DEFENDER and setup.terms.kind in (EXTRACTION, LAST_STAND):
        markers += ["true site", "decoy", "decoy"]
    markers += ["supply"] * _SUPPLY_MARKERS
    markers += ["control"] * _CONTROL_MARKERS
    return Supplies(
        counters=force.counters,
        free_ships=_free_ships(setup, side),
        stock=_spares(setup),
        markers=tuple(markers),
    )


def _free_ships(setup: Setup, side: int) -> tuple[tuple[str, Counter], ...]:
    """The JumpShips that the rules give a side to bring its DropShips, each after its tag."""
    campaign = setup.campaign()
    place_fixed(campaign)
    bought = len(setup.forces[side].counters)
    return tuple((unit.tag, unit.counter) for unit in campaign.units[side][bought:])


def _spares(setup: Setup) -> tuple[Counter, ...]:
    """Convoys and bases to make in play."""
    stock = {arms.arm_of(counter): counter for counter in setup.stock}
    return (stock[arms.CONVOY],) * _SPARE_CONVOYS + (stock[arms.BASE],) * _SPARE_BASES
