"""The Formations with which an army's sheet and counters are printed."""

from collections.abc import Sequence
from typing import NamedTuple

from mechforge.forces.scaled import Part
from mechforge.sheets.options import Job
from mechforge.sheets.parents import parents_of, shared_path
from mechforge.sheets.plans import formations_above, tags_of
from mechforge.sheets.text_metrics import tallied
from mechforge.units.combat_element import SHIPS, CombatElement
from mechforge.units.force import Roster, Unit

_MOST_SPARES = 4


class Listed(NamedTuple):
    """A Combat Element with its tag, which it has only in a scenario, and the formations above it.

    `members` has a paragraph for each of its companies.
    """

    element: CombatElement
    tag: str = ""
    parents: tuple[str, ...] = ()
    members: tuple[str, ...] = ()


class PrintedFormation(NamedTuple):
    """A Formation, with the ID on its counter. A spare, for one that is formed in play, has no Elements."""

    tag: str
    name: str = ""
    elements: tuple[Listed, ...] = ()
    orders: str = ""
    at: str = ""


def listed_elements(parts: Sequence[Part[CombatElement]], roster: Roster, job: Job) -> list[Listed]:
    """An army's Elements. In a scenario they are those that play, and then any that it is lent."""
    above = formations_above(roster)
    tags = tags_of(roster, job)
    listed = [
        Listed(
            part.piece,
            tags.get(part.units[0], ""),
            parents_of(part.piece.name, (above[unit] for unit in part.units)),
            _members(part.units, above) if part.piece.members else (),
        )
        for part in parts
    ]
    if job.side is None:
        return listed
    listed = [each for each in listed if each.tag]
    for number, element in enumerate(job.side.supplies.lent, len(listed) + 1):
        listed.append(Listed(element, f"{job.side.letter}{number}"))
    return listed


def _members(units: Sequence[Unit], above: dict[Unit, tuple[str, ...]]) -> tuple[str, ...]:
    """An Element's units, under the names of the largest formations within it."""
    depth = len(shared_path(above[unit] for unit in units))
    companies: dict[str, list[str]] = {}
    for unit in units:
        company = next(iter(above[unit][depth:]), "")
        companies.setdefault(company, []).append(unit.name)
    return tuple(f"{name}: {tallied(own)}" if name else tallied(own) for name, own in companies.items())


def formations_of(elements: Sequence[Listed], job: Job) -> list[PrintedFormation]:
    """The Formations that a scenario fixes, then the other Elements by command and arm, and then spares."""
    formations: list[PrintedFormation] = []

    def next_tag() -> str:
        return f"{job.side.letter if job.side else ''}F{len(formations) + 1}"

    placed: set[int] = set()
    for fixed in job.side.supplies.formations if job.side else ():
        own = tuple(elements[place] for place in fixed.elements)
        formations.append(PrintedFormation(next_tag(), fixed.name, own, fixed.orders, fixed.at))
        placed.update(fixed.elements)

    commands: dict[tuple[str, str], list[Listed]] = {}
    for place, each in enumerate(elements):
        if place not in placed:
            # Fighters and each kind of ship never share a Formation with another arm.
            arm = each.element.type if each.element.type in ("AS", *SHIPS) else "ground"
            commands.setdefault((each.element.command, arm), []).append(each)
    for (command, _), members in commands.items():
        formations.append(PrintedFormation(next_tag(), command or job.force, tuple(members)))

    for _ in range(min(_MOST_SPARES, len(elements) - len(formations))):
        formations.append(PrintedFormation(next_tag()))
    return formations
