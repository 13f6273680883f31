"""ECM fields, and the ranges that a C3 network shares while they do not cut it."""

from collections.abc import Iterator
from math import dist

from mechforge.engine.tabletop import Point, nearest_on_line
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.networks import Network
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.terrain import RADIUS, TOUCH
from mechforge.games.alpha_strike.rules.to_hit import bracket_at
from mechforge.games.alpha_strike.rules.unit import Unit

FIELD_INCHES = {"ECM": 12, "AECM": 12, "WAT": 12, "NOVA": 12, "LECM": 2}
"""How far each kind of ECM reaches from the base of its unit."""
ANY_ECM = frozenset(FIELD_INCHES)
_BOOSTED = ("C3BSM", "C3BSS")


def _is_working(unit: Unit) -> bool:
    """Whether a unit's electronics are on the table and have power."""
    return unit.entered and not unit.gone and not unit.shutdown


def _jams_itself(unit: Unit) -> bool:
    """Whether a unit's stealth armor is on, which turns its ECM inward. Battle armor's needs no ECM."""
    return unit.stealth and unit.profile.stealth_jams


def _fields(battle: Battle, side: int, kinds: frozenset[str]) -> Iterator[tuple[Point, float]]:
    """The center and radius of each of a side's ECM fields that is of one of these kinds."""
    for unit in battle.on_table(side):
        suites = kinds & unit.specials.codes
        if suites and _is_working(unit) and not _jams_itself(unit):
            yield unit.spot.at, RADIUS + max(FIELD_INCHES[code] for code in suites) + TOUCH


def in_a_field(battle: Battle, unit: Unit, side: int, kinds: frozenset[str] = ANY_ECM) -> bool:
    """Whether any of a unit's base is in an ECM field of `side`. Stealth armor counts as plain ECM."""
    if _jams_itself(unit) and "ECM" in kinds:
        return True
    at = unit.spot.at
    return any(dist(center, at) <= radius + RADIUS for center, radius in _fields(battle, side, kinds))


def _jammed_by(unit: Unit, network: Network) -> frozenset[str]:
    """The kinds of ECM that jam a unit's link to its network."""
    if network.kind == "NOVA":
        return frozenset({"NOVA"})
    if network.kind == "C3" and not unit.specials.codes.isdisjoint(_BOOSTED):
        return frozenset({"AECM"})
    return ANY_ECM


def _line_is_open(battle: Battle, network: Network, first: Unit, second: Unit) -> bool:
    """Whether no enemy field lies across the line between two members. The weaker of their links decides."""
    kinds = _jammed_by(first, network) | _jammed_by(second, network)
    return all(
        dist(center, nearest_on_line(center, first.spot.at, second.spot.at)) > radius
        for center, radius in _fields(battle, 1 - first.side, kinds)
    )


def _can_transmit(battle: Battle, network: Network, unit: Unit) -> bool:
    return _is_working(unit) and not in_a_field(battle, unit, 1 - unit.side, _jammed_by(unit, network))


def is_linked(battle: Battle, network: Network, unit: Unit) -> bool:
    """Whether a member is in touch with its network: with its master, or with any other if there is none."""
    if not _can_transmit(battle, network, unit):
        return False
    if master := network.master:
        return _can_transmit(battle, network, master) and _line_is_open(battle, network, unit, master)
    others = [member for member in network.members if member is not unit and _is_working(member)]
    return any(_line_is_open(battle, network, unit, other) for other in others)


def nearer_member(battle: Battle, unit: Unit, target: Unit, bracket: int) -> tuple[Unit, int] | None:
    """The nearest member of a unit's network that sees a target from a shorter bracket, and that bracket."""
    network = battle.networks.get(unit.number)
    if not network or not bracket or not is_linked(battle, network, unit):
        return None
    at = target.spot.at
    for member in sorted(network.members, key=lambda member: dist(member.spot.at, at)):
        its_bracket = bracket_at(gap(member.spot.at, at))
        if its_bracket is None or its_bracket >= bracket:
            break
        if is_linked(battle, network, member) and not sight(battle.terrain, member.spot, target.spot).blocked:
            return member, its_bracket
    return None
