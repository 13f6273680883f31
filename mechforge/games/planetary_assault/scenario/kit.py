"""What Planetary Assault puts in a scenario's printed kit."""

from mechforge.core.rounding import divide_up
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.rules.terms import BATTLE, DEFENDER, EXTRACTION, LAST_STAND
from mechforge.games.planetary_assault.rules.transport import DOCKING_COLLARS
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
    return Supplies(counters=force.counters, stock=_spares(setup, side), markers=tuple(markers))


def _spares(setup: Setup, side: int) -> tuple[Counter, ...]:
    """Convoys and bases to make in play, and the free JumpShips that bring DropShips to the planet."""
    stock = {arms.arm_of(counter): counter for counter in setup.stock}
    force = setup.forces[side]
    arriving = [force.counters[number] for number in force.relief] if side == DEFENDER else force.counters
    dropships = sum(arms.arm_of(counter) == arms.DROPSHIP for counter in arriving)
    own_ships = sum(arms.arm_of(counter) in arms.JUMPERS for counter in arriving)
    jumpships = max(0, divide_up(dropships, DOCKING_COLLARS) - own_ships)
    counts = {arms.JUMPSHIP: jumpships, arms.CONVOY: _SPARE_CONVOYS, arms.BASE: _SPARE_BASES}
    return tuple(stock[arm] for arm, count in counts.items() for _ in range(count))
