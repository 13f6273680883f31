"""Forces as tables in the terminal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mechforge.cli import console
from mechforge.core.working import Working

if TYPE_CHECKING:
    from mechforge.app.force_summary import ForceSummary
    from mechforge.forces.registry import ForceAtScale


def show_at_scale(force: "ForceAtScale") -> None:
    if force.options.explain:
        show_workings(force.workings())
    table = force.table()
    console.say(f"{force.roster.name} ({force.roster.top.level})", bold=True)
    if table.lines:
        console.table(table.headings, table.lines)
        console.say(f"Total: {table.total}")
    console.say("\n".join(["", *table.footnotes]))


def show_summary(force: "ForceSummary") -> None:
    show_workings(force.workings())
    table = force.table()
    console.table(table.headings, table.lines, right=range(4, 10))
    console.say("\n".join(["", *table.footnotes]))


def show_workings(workings: Iterable[tuple[str, Working]]) -> None:
    for title, work in workings:
        console.say(title, bold=True)
        console.explain(work)
        console.say()
