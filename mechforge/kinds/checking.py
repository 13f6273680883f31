"""The checks that every kind but 'Mechs makes in the same way, and the verdict that gathers them."""

from collections.abc import Iterable, Iterator, Sequence

from mechforge.construction.check import Checked
from mechforge.construction.draft import MOST_FAULTS
from mechforge.construction.mounts import SERVES, guns_of_array
from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import listed
from mechforge.formats.unit_file import ItemLine, UnitFile
from mechforge.kinds.record import Reading
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment, Level, unknown_equipment
from mechforge.units.built import BuiltDesign
from mechforge.units.mounted import Fitting

OUT_OF_LIMITS = Code(
    "unit-limit", "A figure of a unit that is no 'Mech, such as its armor, is past what its kind allows."
)
UNKNOWN_ITEM = Code("unit-unknown-item", "A unit that is no 'Mech lists an item that its catalogue lacks.")
CANNOT_MOUNT = Code("unit-cannot-mount", "A unit that is no 'Mech lists an item that its kind cannot use.")
NO_SUCH_LOCATION = Code("unit-location", "A unit that is no 'Mech lists items in a location that it lacks.")
NO_AMMUNITION = Code("unit-no-ammunition", "A weapon of a unit that is no 'Mech has nothing to fire.")
NOT_ALLOWED = Code(
    "unit-not-allowed",
    "A unit that is no 'Mech is past what `--year` or `--rules` allows.",
)

_SEVERITIES = ("error", "warning", "note")


def find_item(line: ItemLine, catalogue: Catalogue) -> Equipment:
    """The item that a line names, or else a stand-in that `unknown_items` reports."""
    return catalogue.find_slot(line.name[:200]) or unknown_equipment(line.name[:200])


def link_addons(fittings: Sequence[Fitting], anywhere: bool = False) -> list[Fitting]:
    """Give each Artemis or the like to a weapon that it can serve, and return those that found none.

    It takes one in its own location if it can, and with `anywhere` one in another. Of several, it takes the
    last that is listed before it, or else the first.
    """
    idle = []
    for index, addon in enumerate(fittings):
        if addon.item.category != "enhancement":
            continue
        can_serve = next((test for flag, test in SERVES.items() if flag in addon.item.flags), None)
        if can_serve is None:
            continue
        free = [each for each in fittings if each.addon is None and can_serve(each.item.flags)]
        weapons = [each for each in free if each.location == addon.location] or (free if anywhere else [])
        if weapons:
            earlier = set(fittings[:index])
            before = [each for each in weapons if each in earlier]
            weapon = before[-1] if before else weapons[0]
            weapon.addon = addon
        else:
            idle.append(addon)
    return idle


def link_arrays(fittings: Sequence[Fitting]) -> None:
    """Give each machine gun array its guns."""
    linked_guns: list[Fitting] = []
    for fitting in fittings:
        if "mg-array" in fitting.item.flags:
            fitting.guns = guns_of_array(fitting, fittings, linked_guns)
            linked_guns += fitting.guns


def unknown_items(fittings: Sequence[Fitting], catalogue: Catalogue) -> Iterator[Diagnostic]:
    """An error for each name that the catalogue lacks, at the first line that has it."""
    first: dict[str, Fitting] = {}
    for fitting in fittings:
        if fitting.item.category == "unknown":
            first.setdefault(fitting.item.name, fitting)
    for name, fitting in list(first.items())[:MOST_FAULTS]:
        message = f"`{name}` is not in the catalogue, so no value counts it"
        yield UNKNOWN_ITEM(message, fitting.place, catalogue.remedy_for(name))


def unread_equipment(unit: UnitFile, tags: Sequence[str]) -> Iterator[Diagnostic]:
    """An error for each block of equipment that is none of `tags`, the ones that the kind has read."""
    known = {tag.lower() for tag in tags}
    for tag in unit.equipment_tags()[:MOST_FAULTS]:
        if tag.lower() not in known:
            message = f"this unit has no place for the items under {unit.called(tag)}"
            remedy = f"move them to {listed(map(unit.called, tags), 'or')}"
            yield NO_SUCH_LOCATION(message, unit.place(tag), remedy)


def unfed_weapons(fittings: Sequence[Fitting]) -> Iterator[Diagnostic]:
    """An error for each kind of weapon that needs ammunition and has none.

    An unknown item may be its bin, and is reported already.
    """
    if any(fitting.item.category == "unknown" for fitting in fittings):
        return
    fed = {fitting.item.ammo for fitting in fittings if fitting.item.is_ammunition and fitting.shots}
    for fitting in fittings:
        item = fitting.item
        if item.ammo and item.ammo not in fed and not item.is_ammunition and "one-shot" not in item.flags:
            fed.add(item.ammo)
            yield NO_AMMUNITION(f"the {item.name} has no ammunition", fitting.place, "add some")


def beyond_the_rules(design: BuiltDesign, unit: UnitFile, reading: Reading) -> Iterator[Diagnostic]:
    """Errors for `--rules` and `--year`, judged by the level and the year that the file states."""
    if reading.rules == "1985":
        yield NOT_ALLOWED("the 1985 rules build only 'Mechs", unit.place("UnitType"), "leave out `--rules`")
    elif reading.rules and design.level > Level[reading.rules.upper()]:
        message = f"its rules level is {design.level.label}, and only {reading.rules} is allowed"
        yield NOT_ALLOWED(message, unit.place("type"), f"give `--rules {design.level.label}`")
    year = design.identity.year
    if reading.year and year and year > reading.year:
        message = f"it dates from {year}, which is after {reading.year}"
        yield NOT_ALLOWED(message, unit.place("year"), "choose an older design, or a later `--year`")


def verdict(design: BuiltDesign, unit: UnitFile, faults: Iterable[Diagnostic]) -> Checked:
    """A design with its faults: errors first, and each severity in the order of its lines."""
    ordered = sorted(faults, key=lambda found: (_SEVERITIES.index(found.severity), found.line or 0))
    return Checked(unit.file, design.name, design, tuple(ordered))
