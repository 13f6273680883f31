"""C3 networks. One within a unit gives nothing, since all of a unit is at one range."""

from collections.abc import Sequence

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.rules.field import Field, Link, Network
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.battleforce2.rules.sight import jammed
from mechforge.games.battleforce2.rules.unit import Unit, abilities

MOST_BRANCHES = 3
MOST_ELEMENTS = 12


def networks_of(postings: Sequence[Posting]) -> tuple[Network, ...]:
    """Each spare master joins up to three units' masters, among the units that share a `network`."""
    links: dict[str, list[Link]] = {}
    spares: list[tuple[str, int, int]] = []
    for number, posting in enumerate(postings):
        has = [abilities(member.element.specials) for member in posting.unit.elements]
        masters = [n for n, own in enumerate(has) for _ in range(min(2, own.get("c3m", 0)))]
        slaves = [n for n, own in enumerate(has) if "c3s" in own and "c3m" not in own]
        if masters:
            links.setdefault(posting.network, []).append(
                Link(number, masters[-1], (masters[-1], *slaves[:MOST_BRANCHES]))
            )
            spares += [(posting.network, number, masters[0])] * (len(masters) > 1)
    found = []
    for name, unit, master in spares:
        free = sorted(links[name], key=lambda link: link.unit != unit)
        joined, links[name] = free[:MOST_BRANCHES], free[MOST_BRANCHES:]
        if len(joined) > 1 and joined[0].unit == unit:
            own = tuple(dict.fromkeys((master, *joined[0].elements)))
            room = MOST_ELEMENTS - sum(len(link.elements) for link in joined[1:])
            found.append(Network(unit, master, (joined[0]._replace(elements=own[:room]), *joined[1:])))
    return tuple(found)


def shared_range(field: Field, unit: Unit, target: Unit) -> tuple[int, tuple[int, ...]] | None:
    """The range from the nearest unit in this one's network, and the elements that may use it."""
    own, side = field.units[unit.side], unit.side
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
