"""What `convert` takes its inputs for: designs one by one, or forces."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from mechforge.core.diagnostic import InputError
from mechforge.forces.loading import load_force
from mechforge.formats.detect import is_roster
from mechforge.library.index import Library

if TYPE_CHECKING:
    from mechforge.units.force import Roster

FORCE_TARGETS = ("planetary-assault", "acs", "csv", "mul")


def wants_forces(inputs: Sequence[str], target: str) -> bool:
    """Otherwise designs are converted one by one, and never held in memory together."""
    return target in FORCE_TARGETS or any(map(is_roster, inputs))


def forces_of(
    inputs: Sequence[str], library: Library, jobs: int | None
) -> "Iterator[tuple[str, Roster | InputError]]":
    """Each roster is a force of its own, and so is each run of designs. Each comes with its first input."""
    for rosters, run in groupby(inputs, is_roster):
        for names in [[name] for name in run] if rosters else [list(run)]:
            try:
                yield names[0], load_force(names, library.settings, jobs, library)
            except InputError as error:
                yield names[0], error
