"""Forming a force's C3 networks before the game, from its roster's order and formations."""

from dataclasses import dataclass
from math import ceil

from mechforge.core.text import listed
from mechforge.games.alpha_strike.rules.unit import Unit

MASTERS = ("C3M", "C3BSM")
SLAVES = ("C3S", "C3BSS")
LINKS_OF_A_MASTER = 3
LARGEST_WITHOUT_A_MASTER = {"C3I": 6, "NOVA": 3}
NETWORK_CODES = frozenset({*MASTERS, *SLAVES, *LARGEST_WITHOUT_A_MASTER})


@dataclass(eq=False)
class Network:
    """Units that share their ranges. `kind` is C3, C3I or NOVA, and only C3 has a `master` among them."""

    kind: str
    members: list[Unit]
    master: Unit | None = None

    def __str__(self) -> str:
        text = f"A {self.kind} network links {listed(member.tag for member in self.members)}"
        return f"{text}, with {self.master.tag} as its master" if self.master else text


def form_networks(units: list[Unit], formations: list[list[Unit]]) -> list[Network]:
    """One force's networks. Each has two units or more, and no unit is in two."""
    free = [unit for unit in units if not unit.specials.codes.isdisjoint(NETWORK_CODES)]
    networks = _with_masters(free, formations)
    for kind, largest in LARGEST_WITHOUT_A_MASTER.items():
        linked = [unit for network in networks for unit in network.members]
        peers = [unit for unit in free if kind in unit.specials and unit not in linked]
        networks += [Network(kind, members) for members in _even_groups(peers, largest) if len(members) > 1]
    return networks


def _master_computers(unit: Unit) -> int:
    """How many master computers a unit has: `C3M2` is two."""
    return sum(unit.card.number(code) for code in MASTERS)


def _with_masters(units: list[Unit], formations: list[list[Unit]]) -> list[Network]:
    """The networks that have masters.

    Slaves join a master in their own formation, and then any that has room. A master that is left with no
    slave joins another's network.
    """
    networks = [Network("C3", [unit], unit) for unit in units if _master_computers(unit)]
    slaves = [
        unit for unit in units if not unit.specials.codes.isdisjoint(SLAVES) and not _master_computers(unit)
    ]
    for group in (*formations, units):
        for slave in [unit for unit in slaves if unit in group]:
            if _join(slave, [network for network in networks if network.master in group]):
                slaves.remove(slave)
    for alone in reversed(list(networks)):
        if len(alone.members) == 1:
            networks.remove(alone)
            _join(alone.members[0], networks)
    return networks


def _join(unit: Unit, networks: list[Network]) -> bool:
    """Add a unit to the first of the networks that has room. False if none has."""
    for network in networks:
        master, *others = network.members
        if len(others) < LINKS_OF_A_MASTER * _master_computers(master):
            network.members.append(unit)
            return True
    return False


def _even_groups(units: list[Unit], largest: int) -> list[list[Unit]]:
    """The units in order, cut into the fewest groups, as even as may be: eight by sixes make two fours."""
    count = ceil(len(units) / largest)
    return [units[len(units) * place // count : len(units) * (place + 1) // count] for place in range(count)]
