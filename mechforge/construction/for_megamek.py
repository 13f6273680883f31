"""Working out what MegaMek's file must state, where a design is silent or says what is no longer true."""

from collections import Counter
from dataclasses import replace

from mechforge.construction.check import check
from mechforge.construction.describe import design_of, loose_data
from mechforge.construction.years import Parts, earliest_year, mech_parts
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.text import counted, listed
from mechforge.formats.megamek_names import artemis_loads
from mechforge.formats.mtf_writer import NOT_IN_MTF
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Identity, Mech, Slot
from mechforge.units.provenance import IDENTIFYING_KEYS, is_as_imported

WORKED_OUT = Code(
    "worked-out-for-mtf",
    "A MegaMek file gets a year, a rules level or an Artemis load that the design does not state, or loses a "
    "key that belongs to the unit from which the design was made.",
    "note",
)
UNOFFICIAL = 5
"""The rules level of a file that is outside the official rules. No equipment implies it."""


def for_megamek(mech: Mech, ruleset: Ruleset, source: str) -> tuple[Mech, list[Diagnostic]]:
    """The 'Mech as its MTF file should state it, and what was changed. `source` is the design's file."""
    at = Place(source)
    said: list[Diagnostic] = []
    # This is asked first, since the changes below would themselves look like edits.
    as_imported = is_as_imported(mech)
    if mech.rules == "1985":
        message = "MTF has no 1985 rules, so the heat sinks that today's engine holds leave their slots"
        said.append(NOT_IN_MTF(message, at, "keep the YAML file as the master"))
        mech = _under_todays_rules(mech, ruleset)
    # An imported unit's plain bins are meant to be plain, since its own program tells the two apart.
    if not as_imported:
        mech = _with_artemis_loads(mech, ruleset, at, said)
    identity = identity_for_megamek(mech, mech_parts(mech), ruleset, at, said, as_imported=as_imported)
    return replace(mech, identity=identity), said


def identity_for_megamek(
    design: BuiltDesign,
    parts: Parts,
    ruleset: Ruleset,
    at: Place,
    said: list[Diagnostic],
    *,
    as_imported: bool,
) -> Identity:
    """The level, year and ids that MegaMek's file of any kind of design should state.

    `as_imported` is true of another program's design that is unchanged. Each change adds a note to `said`.
    """
    identity = design.identity
    edited = bool(identity.checksum) and not as_imported
    if edited:
        identity = _without_identifying_keys(identity, at, said)
    return replace(
        identity,
        stated_level=_level(design, at, said, edited=edited),
        year=_year(identity.year, parts, ruleset, at, said, as_imported=as_imported),
    )


def _under_todays_rules(mech: Mech, ruleset: Ruleset) -> Mech:
    data = loose_data(mech, ruleset)
    del data["rules"]
    rebuilt = check(design_of(data, ruleset), ruleset).mech or mech
    return replace(rebuilt, identity=mech.identity)


def artemis_note(design: BuiltDesign, loads: dict[Equipment, Equipment], at: Place) -> Diagnostic:
    """The note that some plain bins are written with these Artemis loads."""
    bins = Counter(mount.item for mount in design.all("ammunition") if mount.item in loads)
    changes = [f"{counted(number, 'bin')} of {loads[plain].name}" for plain, number in bins.items()]
    dearer = sum(number * (int(loads[plain].cost) - int(plain.cost)) for plain, number in bins.items())
    message = (
        f"Artemis needs its own missiles in MegaMek, so the file has {listed(changes)} in place of plain"
    )
    if dearer:
        message += f", which adds {dearer:,} C-bills of ammunition"
    remedy = "to keep a plain bin, name the Artemis load on another bin for the same launcher"
    return WORKED_OUT(message, at, remedy)


def _with_artemis_loads(mech: Mech, ruleset: Ruleset, at: Place, said: list[Diagnostic]) -> Mech:
    """The 'Mech with Artemis missiles in its plain bins, without which MegaMek gives Artemis no bonus."""
    loads = artemis_loads(mech, ruleset)
    if not loads:
        return mech
    said.append(artemis_note(mech, loads, at))

    def loaded(slot: Slot | None) -> Slot | None:
        return slot and slot._replace(item=loads.get(slot.item, slot.item), partner=loaded(slot.partner))

    slots = {location: tuple(map(loaded, held)) for location, held in mech.slots.items()}
    mounts = [
        replace(mount, item=loads[mount.item]) if mount.item in loads else mount for mount in mech.mounts
    ]
    return replace(mech, slots=slots, mounts=tuple(mounts))


def _without_identifying_keys(identity: Identity, at: Place, said: list[Diagnostic]) -> Identity:
    dropped = [key for key in IDENTIFYING_KEYS if key in dict(identity.other)]
    if identity.mul_id is not None:
        dropped.insert(0, "mul id")
    if dropped:
        keys = listed(f"`{key}`" for key in dropped)
        message = (
            f"the design was changed after it was imported, so the file leaves out the original's {keys}"
        )
        said.append(WORKED_OUT(message, at, "if it is still the same unit, delete the design's `checksum`"))
    other = tuple(pair for pair in identity.other if pair[0] not in IDENTIFYING_KEYS)
    return replace(identity, mul_id=None, other=other)


def _level(design: BuiltDesign, at: Place, said: list[Diagnostic], *, edited: bool) -> int:
    """The rules level that the equipment needs. A higher one stands, unless it is from before an edit."""
    stated = design.identity.stated_level
    needed = int(design.level)
    if stated is None or stated in (needed, UNOFFICIAL):
        return stated or needed
    if needed < stated < UNOFFICIAL and not edited:
        return stated
    message = (
        f"the design is of rules level {needed} ({design.level.label}), so the file says that, not {stated}"
    )
    said.append(WORKED_OUT(message, at, "you need not change anything"))
    return needed


def _year(
    stated: int | None,
    parts: Parts,
    ruleset: Ruleset,
    at: Place,
    said: list[Diagnostic],
    *,
    as_imported: bool,
) -> int:
    """The design's year, or the first in which it could be built if that is later.

    An imported unit keeps its year, since published prototypes are often older than their equipment.
    """
    if stated is not None and as_imported:
        return stated
    if stated is not None and all(part.year <= stated for part in parts.each):
        return stated
    earliest = earliest_year(parts, ruleset, not_before=stated or 0)
    cause = "MegaMek needs a year" if stated is None else f"the design could not be built in {stated}"
    message = f"{cause}, so the file says {earliest}, the first in which all its parts exist"
    said.append(WORKED_OUT(message, at, "give the design a `year` to choose a later one"))
    return earliest
