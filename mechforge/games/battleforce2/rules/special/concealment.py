"""Concealed identity: face-down counters, ECM jamming and scanning.

Rulebook: "Concealed Identity", "ECM Jamming", "Scanning".
"""

from mechforge.engine.hexes import distance
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import PickUnit
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, jammed
from mechforge.games.battleforce2.rules.unit import Unit

SCAN_NUMBER = 8
PROBE_MODIFIER = -2
ECM_MODIFIER = 2


class ChooseScan(PickUnit):
    """The unidentified enemy that `unit` scans."""

    log_name = "ChooseScan"

    def __init__(self, view: View, options: list[int | None], unit: Unit) -> None:
        super().__init__(view, options)
        self.unit = unit


def identify(battle: Battle, unit: Unit) -> None:
    """Turn a unit's counter face-up, as when it attacks. It is then neither hidden nor unidentified."""
    if unit.hidden or not unit.identified:
        unit.hidden = False
        unit.identified = True
        unit.jamming = False
        unit.show()
        battle.record("identified", f"{unit.label} is identified.", unit=unit.label)


def identify_in_same_hex(battle: Battle, unit: Unit) -> None:
    """Identify a unit and any enemy whose hex it shares."""
    for other in battle.units[1 - unit.side]:
        if other.at == unit.at and other.where == "map":
            identify(battle, unit)
            identify(battle, other)


def scan_number(field: Field, unit: Unit, target: Unit) -> int:
    """The roll that a unit needs to identify a target."""
    if unit.where == "support":
        screened = any("ecm" in each.has and share_a_box(unit, each) for each in field.units[target.side])
    else:
        screened = jammed(field, unit.side, unit.at, target.at)
    number = SCAN_NUMBER
    if "prb" in unit.has:
        number += PROBE_MODIFIER
    if screened:
        number += ECM_MODIFIER
    return number


def share_a_box(unit: Unit, other: Unit) -> bool:
    """Whether `other` is in the same box of the support map as `unit`."""
    return (other.where, other.end, other.box) == ("support", unit.end, unit.box)


def _in_range(unit: Unit, other: Unit) -> bool:
    if unit.where == "support":
        return share_a_box(unit, other)
    return unit.where == other.where == "map" and distance(unit.at, other.at) <= LONG_RANGE


def scans(battle: Battle, side: int) -> Play[None]:
    """Let each of a side's units scan one enemy. Success against a jamming unit only ends its jamming."""
    for unit in battle.fielded(side):
        unknown = (other for other in battle.units[1 - side] if not other.identified and not other.hidden)
        options = [other.number for other in unknown if _in_range(unit, other)]
        if not options or unit.done_for_turn or unit.morale == "routed":
            continue
        number = yield from ask(ChooseScan(battle.view(side), [*options, None], unit))
        if number is None:
            continue
        target = battle.units[1 - side][number]
        needed = scan_number(battle, unit, target)
        roll = battle.roll()
        battle.count(side, "scans")
        battle.record(
            "scan", f"{unit.label} scans {target.label}: needs {needed}, rolls {roll}.", number=needed
        )
        if roll >= needed and target.jamming:
            target.jamming = False
            target.show()
            battle.record("unjammed", f"{target.label} loses its ECM counter.", unit=target.label)
        elif roll >= needed:
            identify(battle, target)
