"""What goes into a printed file: a list of parts, each of which draws its own few pages, in any process."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from mechforge.core.diagnostic import Diagnostic
from mechforge.core.location import Body
from mechforge.forces.figures import cost_of
from mechforge.forces.totals import battle_values
from mechforge.library.editions import MODERN
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.registry import OTHER_BODIES, SHEETS
from mechforge.units.force import Formation, Roster, Unit

Part = Callable[[], list[Page]]
"""A function that draws a few pages. It may be sent to another process, so it must be picklable."""


class Plan(NamedTuple):
    """The parts of one file in order, and what was found to report while they were chosen."""

    parts: list[Part]
    diagnostics: tuple[Diagnostic, ...] = ()


class UnitInForce(NamedTuple):
    """A unit in its force. `title` tells it from its twins, and `path` names the formations above it."""

    unit: Unit
    title: str
    path: tuple[str, ...] = ()
    base_bv: int = 0
    bv: int = 0
    cost: int = 0


class SheetModule(Protocol):
    """What the module named in a `Sheet` record must have."""

    def plan_roster(self, roster: Roster, job: Job) -> Plan:
        """The sheets of a roster. The plan has no parts if no unit can be printed in this way."""

    def plan_blank(self, body: Body, job: Job) -> Plan:
        """A sheet to fill in by hand."""


def _module_of(sheet: str) -> SheetModule:
    return cast(SheetModule, import_module(SHEETS[sheet].module))


def plan(roster: Roster, sheet: str, job: Job) -> Plan:
    """The plan of a roster as one kind of sheet, after the roster page if the options ask for that."""
    parts, diagnostics = _module_of(sheet).plan_roster(roster, job)
    if parts and job.options.summary and sheet != "roster":
        parts = _module_of("roster").plan_roster(roster, replace(job, game="")).parts + parts
    return Plan(parts, diagnostics)


def blank_plan(sheet: str, body: str, job: Job) -> Plan:
    """The plan of a sheet to fill in by hand. Only record and training sheets depend on the body."""
    if body in OTHER_BODIES:
        kind_sheet = import_module(f"mechforge.sheets.kinds.{OTHER_BODIES[body]}")
        return Plan([partial(kind_sheet.draw_blank, body, replace(job, edition=MODERN))])
    return _module_of(sheet).plan_blank(Body(body), job)


def units_in_force(roster: Roster, job: Job) -> list[UnitInForce]:
    """Each unit that has a design, with what its record sheet says of its place and value in the force."""
    titles = titles_in_print(roster, job)
    paths = formations_above(roster)
    return [
        UnitInForce(
            unit,
            titles[unit],
            paths[unit],
            base_bv=value.base,
            bv=value.total,
            cost=cost_of(unit) if job.options.cost else 0,
        )
        for unit, value in battle_values(roster, job.ruleset).items()
        if unit in titles
    ]


def tags_of(roster: Roster, job: Job) -> dict[Unit, str]:
    """In a scenario, the tag of the piece that each unit is part of, such as A3, or A-M2 in BattleForce 2.

    A unit that does not play has no entry, and outside a scenario none has.
    """
    if job.side is None:
        return {}
    return {unit: tag for unit, tag in zip(roster.units, job.side.tags, strict=True) if tag}


def titles_in_print(roster: Roster, job: Job) -> dict[Unit, str]:
    """The title of each unit that is to have a record sheet or a card.

    In a scenario its tag tells it from its twins, and a kit has nothing for a unit that does not play.
    """
    tagged = {unit: f"{unit.name} [{tag}]" for unit, tag in tags_of(roster, job).items()}
    return tagged if job.in_a_kit else titles_of(roster) | tagged


def titles_of(roster: Roster) -> dict[Unit, str]:
    """Each unit's name, with a number after it if another unit has the same name."""
    totals = Counter(unit.name for unit in roster.units)
    seen = Counter[str]()
    titles = {}
    for unit in roster.units:
        seen[unit.name] += 1
        titles[unit] = unit.name if totals[unit.name] == 1 else f"{unit.name} #{seen[unit.name]}"
    return titles


def formations_above(roster: Roster) -> dict[Unit, tuple[str, ...]]:
    """For each unit, the names of the formations that hold it, largest first, without the force itself."""

    def walk(formation: Formation, names: tuple[str, ...]) -> Iterator[tuple[Unit, tuple[str, ...]]]:
        for unit in formation.units:
            yield unit, names
        for child in formation.formations:
            yield from walk(child, (*names, child.name))

    return dict(walk(roster.top, ()))
