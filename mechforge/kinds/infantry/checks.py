"""A platoon's sanity checks. The full construction rules for infantry are not checked."""

from collections.abc import Iterator
from dataclasses import replace

from mechforge.construction.draft import MOST_FAULTS
from mechforge.core.diagnostic import Code, Diagnostic
from mechforge.core.text import listed
from mechforge.formats.unit_file import UnitFile
from mechforge.kinds.checking import (
    CANNOT_MOUNT,
    OUT_OF_LIMITS,
    beyond_the_rules,
    unfed_weapons,
    unknown_items,
    unread_equipment,
)
from mechforge.kinds.infantry.design import (
    DERMAL_ARMOR,
    FIELD_GUNS,
    TROOPERS,
    TSM_IMPLANT,
    Platoon,
    crew_of,
)
from mechforge.kinds.infantry.parts import GEAR, KIT, WEAPON
from mechforge.kinds.record import Reading
from mechforge.rulesets.catalogue import Catalogue
from mechforge.units.design import NOT_MODELLED
from mechforge.units.mounted import Fitting

UNUSUAL_PLATOON = Code(
    "unusual-platoon", "An infantry platoon is armed or crewed as few published ones are.", "warning"
)
FITTED_WEAPON = Code(
    "fitted-weapon-value",
    "An infantry weapon has no published Battle Value, so a fitted one is used.",
    "note",
)

EQUIPMENT_TAGS = {TROOPERS: "Troopers Equipment", FIELD_GUNS: "Field Guns Equipment"}
LARGEST_SQUAD = 10
MOST_SQUADS = 5
MOST_TROOPERS = 30
_USUAL_SECONDARIES = 2
_HEAVIEST_DIVISOR = 10


def faults(platoon: Platoon, unit: UnitFile, catalogue: Catalogue, reading: Reading) -> Iterator[Diagnostic]:
    """All that is wrong with a platoon."""
    yield from _size(platoon, unit)
    yield from _weapons(platoon, unit)
    yield from _secondaries(platoon, unit)
    yield from _armor(platoon, unit)
    yield from _misplaced_items(platoon)
    yield from _field_guns(platoon, unit)
    yield from _unused_implants(platoon, unit)
    yield from unread_equipment(unit, list(EQUIPMENT_TAGS.values()))
    yield from unknown_items(platoon.mounts, catalogue)
    yield from beyond_the_rules(platoon, unit, reading)


def _size(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    if platoon.squad_size > LARGEST_SQUAD:
        message = f"a squad has at most {LARGEST_SQUAD} troopers, and these have {platoon.squad_size:,}"
        yield OUT_OF_LIMITS(message, unit.place("squad_size"), "use more and smaller squads")
    elif platoon.squads > MOST_SQUADS:
        message = f"a platoon has at most {MOST_SQUADS} squads, and this one has {platoon.squads:,}"
        yield OUT_OF_LIMITS(message, unit.place("squadn"), "split it into two platoons")
    elif platoon.troopers > MOST_TROOPERS:
        message = (
            f"{platoon.squads} squads of {platoon.squad_size} are {platoon.troopers} troopers, "
            f"and a platoon has at most {MOST_TROOPERS}"
        )
        yield OUT_OF_LIMITS(message, unit.place("squadn"), "use fewer or smaller squads")


def _weapons(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    for tag, weapon in zip(("Primary", "Secondary"), platoon.trooper_weapons, strict=False):
        item = weapon.item
        if item.category not in (WEAPON, "unknown"):
            remedy = "`mechforge equipment infantry-weapon` lists those that they can"
            yield CANNOT_MOUNT(f"troopers cannot carry the {item.name} as a weapon", unit.place(tag), remedy)
        elif item.basis == "fitted":
            yield FITTED_WEAPON(f"the Battle Value of the {item.name} is a fitted one", unit.place(tag))
        if len(unit.lines(tag)) > 1:
            message = f"{unit.called(tag)} names one weapon, and this is a second"
            yield OUT_OF_LIMITS(message, unit.place_of(unit.lines(tag)[1]), "remove it")
    if platoon.primary.has("support"):
        message = f"the {platoon.primary.item.name} is a support weapon, so it cannot be the primary one"
        yield CANNOT_MOUNT(message, unit.place("Primary"), f"give it as {unit.called('Secondary')}")


def _secondaries(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    stated = unit.whole("secondn", default=0)
    at = unit.place("secondn")
    if unit.lines("Secondary") and not stated:
        message = f"no trooper carries the secondary weapon, `{unit.text('Secondary')[:60]}`"
        remedy = f"say in {unit.called('secondn')} how many of each squad do"
        yield UNUSUAL_PLATOON(message, unit.place("Secondary"), remedy)
    elif stated and not unit.lines("Secondary"):
        message = f"{unit.called('secondn')} is {stated}, but no secondary weapon is named"
        yield UNUSUAL_PLATOON(message, at, f"add {unit.called('Secondary')}, or write 0")
    elif stated > platoon.squad_size:
        message = f"a squad of {platoon.squad_size} cannot carry {stated} secondary weapons"
        yield OUT_OF_LIMITS(message, at, "give the number in each squad, and not in the platoon")
    elif stated > _USUAL_SECONDARIES:
        message = f"each squad has {stated} secondary weapons, and the usual most is {_USUAL_SECONDARIES}"
        yield UNUSUAL_PLATOON(
            message, at, "check that it is the number in each squad, and not in the platoon"
        )


def _armor(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    kits = platoon.all(KIT)
    if len(kits) > 1:
        message = f"the troopers wear the {kits[0].item.name}, and cannot wear the {kits[1].item.name} too"
        yield CANNOT_MOUNT(message, kits[1].place, "keep one armor kit")
    if not kits and platoon.armor.divisor > _HEAVIEST_DIVISOR:
        message = f"the armor's divisor is {platoon.armor.divisor}, and the most is {_HEAVIEST_DIVISOR}"
        yield OUT_OF_LIMITS(message, unit.place("armordivisor"), "published kits have 0.5, 1 or 2")


def _belongs(fitting: Fitting) -> bool:
    item = fitting.item
    if item.category == "unknown":
        return True  # It is reported as that.
    if fitting.location == TROOPERS:
        return item.category in (KIT, GEAR, WEAPON)
    return (item.is_weapon or item.is_ammunition) and not isinstance(item.bv, str)


def _misplaced_items(platoon: Platoon) -> Iterator[Diagnostic]:
    """Items that are no gear for troopers, or no gun to tow. The troopers' own weapons are checked apart."""
    others = platoon.mounts[len(platoon.trooper_weapons) :]
    misplaced = {fitting.item: fitting for fitting in reversed(others) if not _belongs(fitting)}
    for item, fitting in list(misplaced.items())[:MOST_FAULTS]:
        if fitting.location == TROOPERS:
            message = f"troopers cannot wear or carry the {item.name}"
            remedy = "remove it, or list it among the field guns if it is one"
        else:
            message = f"the {item.name} is no field gun, and no ammunition for one"
            remedy = "remove it"
        yield CANNOT_MOUNT(message, fitting.place, remedy)


def _field_guns(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    """These are only warnings, since MegaMek has published platoons with each fault."""
    for unfed in unfed_weapons(platoon.mounts):
        yield replace(unfed, severity="warning")
    crew = sum(map(crew_of, platoon.field_guns))
    if crew > platoon.troopers:
        message = f"its field guns need a crew of {crew}, one for each ton, and it has {platoon.troopers}"
        yield UNUSUAL_PLATOON(
            message, unit.place(EQUIPMENT_TAGS[FIELD_GUNS]), "add troopers, or remove a gun"
        )


def unused_implants(platoon: Platoon) -> list[str]:
    """The names of its implants that change none of our figures."""
    return [name.replace("_", " ") for name in platoon.implants if name not in (DERMAL_ARMOR, TSM_IMPLANT)]


def _unused_implants(platoon: Platoon, unit: UnitFile) -> Iterator[Diagnostic]:
    if names := unused_implants(platoon):
        yield NOT_MODELLED(f"no value counts these implants: {listed(names)}", unit.place("augmentation"))
    for tag, block in unit.blocks.items():
        if tag.startswith(("prostheticenhancement", "extraneouspair")) and block.lines:
            yield NOT_MODELLED("no value counts the troopers' prosthetic limbs", unit.place(tag))
            break
