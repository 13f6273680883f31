"""C3 networks, whose elements all fire at the range of the one that is nearest to the target.

A network within one unit gives nothing, since all of a unit is at the same range.

Rulebook: "Special Equipment and Abilities".
"""

from collections.abc import Sequence

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.field import Field, Link, Network
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.battleforce2.rules.sight import jammed
from mechforge.games.battleforce2.rules.unit import Unit, abilities

MOST_BRANCHES = 3
"""How many slaves, or how many other masters, one master computer serves."""
MOST_ELEMENTS = 12
"""The most elements in one network."""


def networks_of(postings: Sequence[Posting]) -> tuple[Network, ...]:
    """A force's C3 networks.

    A unit's first master computer links its own slaves. A second one is spare, and joins the links of up to
    three units that share a `Posting.network`, its own among them.
    """
    links: dict[str, list[Link]] = {}
    spares: list[tuple[str, int, int]] = []
    for number, posting in enumerate(postings):
        masters, slaves = _computers(posting)
        if masters:
            link = Link(unit=number, master=masters[-1], elements=(masters[-1], *slaves[:MOST_BRANCHES]))
            links.setdefault(posting.network, []).append(link)
        if len(masters) > 1:
            spares.append((posting.network, number, masters[0]))
    networks = []
    for name, unit, master in spares:
        own_first = sorted(links[name], key=lambda link: link.unit != unit)
        joined = own_first[:MOST_BRANCHES]
        links[name] = own_first[MOST_BRANCHES:]
        if len(joined) > 1 and joined[0].unit == unit:
            own, *others = joined
            elements = tuple(dict.fromkeys((master, *own.elements)))
            room = MOST_ELEMENTS - sum(len(link.elements) for link in others)
            networks.append(Network(unit, master, (own._replace(elements=elements[:room]), *others)))
    return tuple(networks)


def _computers(posting: Posting) -> tuple[list[int], list[int]]:
    """The numbers of a unit's elements with C3 masters, and with slaves. One with two masters is in twice."""
    masters = []
    slaves = []
    for number, member in enumerate(posting.unit.elements):
        has = abilities(member.element.specials)
        if "c3m" in has:
            masters += [number] * min(2, has["c3m"])
        elif "c3s" in has:
            slaves.append(number)
    return masters, slaves


def shared_range(field: Field, unit: Unit, target: Unit) -> tuple[int, tuple[int, ...]] | None:
    """The range to a target from the nearest unit in this unit's network, and the elements that use it.

    None if the unit is in no network that works: a lost master or enemy ECM cuts it off.
    """
    own = field.units[unit.side]
    side = unit.side
    for network in field.networks[side]:
        hub = own[network.unit]
        if hub.where != "map" or hub.members[network.master].fate:
            continue
        working = {
            link.unit: link
            for link in network.links
            if own[link.unit].where == "map"
            and not own[link.unit].members[link.master].fate
            and not jammed(field, side, hub.at, own[link.unit].at)
        }
        if unit.number in working and not jammed(field, side, unit.at, target.at):
            nearest = min(distance(own[number].at, target.at) for number in working)
            return nearest, working[unit.number].elements
    return None
