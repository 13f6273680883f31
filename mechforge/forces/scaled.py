"""A force at one scale, with the units that could not be taken there."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.registry import kind_of

if TYPE_CHECKING:
    from mechforge.units.force import Formation, Unit

T = TypeVar("T")

LEFT_OUT = Code("left-out", "A unit has no figures at this scale, and is named instead.", "warning")
ODD_SIZE = Code("odd-size", "A formation is under or over strength. It converts all the same.", "note")


@dataclass(frozen=True, slots=True)
class Part(Generic[T]):
    """One piece, with the roster's units behind it, its working if asked for, and what is odd about it."""

    piece: T
    units: tuple[Unit, ...]
    working: Working = UNRECORDED
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class Scaled(Generic[T]):
    """Each unit of the roster is in exactly one part, or is left out with a warning.

    `notes` has each fitted, house or overlay mark once.
    """

    parts: tuple[Part[T], ...]
    reasons: dict[Unit, Diagnostic]
    notes: tuple[str, ...] = ()

    @property
    def pieces(self) -> tuple[T, ...]:
        return tuple(part.piece for part in self.parts)

    @property
    def left_out(self) -> tuple[Unit, ...]:
        return tuple(self.reasons)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        odd = (found for part in self.parts for found in part.diagnostics)
        return tuple(dict.fromkeys((*self.reasons.values(), *odd)))


def scaled(
    parts: Iterable[Part[T]], units: Iterable[Unit], notes: Iterable[str], what: str, key: str
) -> Scaled[T]:
    """The parts, and a warning for each of `units` that is in none. `key` types its figures in."""
    kept = tuple(parts)
    used = {unit for part in kept for unit in part.units}
    reasons = {unit: _left_out(unit, what, key) for unit in units if unit not in used}
    marks = (note for note in notes if not note.startswith(("under strength", "over strength")))
    return Scaled(kept, reasons, tuple(dict.fromkeys(marks)))


def _left_out(unit: Unit, what: str, key: str) -> Diagnostic:
    remedy = f"type its figures in under `{key}:`" if key else "name a design for it"
    if unit.counter or unit.combat_element:
        message = f"`{unit.name}` is left out: it is a whole formation, typed in for another scale"
        return LEFT_OUT(message, unit.place, "list its units to take it to every scale")
    if not unit.legal and not unit.design:
        return LEFT_OUT(
            f"`{unit.name}` is left out: its design is illegal",
            unit.place,
            "mend it, or give --allow-illegal",
        )
    if unit.design:
        message = f"`{unit.name}` is left out: it is a {kind_of(unit.design).describe(unit.design)}"
        return LEFT_OUT(f"{message}, and has no {what}", unit.place)
    return LEFT_OUT(f"`{unit.name}` is left out: it has no {what}", unit.place, remedy)


def odd_size(formation: Formation, name: str, notes: Iterable[str]) -> tuple[Diagnostic, ...]:
    odd = (note for note in notes if note.startswith(("under strength", "over strength")))
    return tuple(ODD_SIZE(f"{name} is {note}", formation.place) for note in odd)


def strength_note(count: int, least: int, most: int, what: str) -> tuple[str, ...]:
    if count < least:
        return (f"under strength: {count} of {least} {what}",)
    return (f"over strength: {count} of {most} {what}",) if count > most else ()


def illegal_notes(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f"{unit.name} is an illegal design" for unit in units if not unit.legal))
