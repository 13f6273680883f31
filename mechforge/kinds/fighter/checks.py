"""A fighter's sanity checks. Its weight and slots are not checked."""

from collections.abc import Iterator

from mechforge.core.diagnostic import Diagnostic
from mechforge.formats.unit_file import UnitFile
from mechforge.kinds.checking import (
    CANNOT_MOUNT,
    OUT_OF_LIMITS,
    beyond_the_rules,
    unfed_weapons,
    unknown_items,
    unread_equipment,
)
from mechforge.kinds.fighter.battle_value import is_valued_on_a_mech
from mechforge.kinds.fighter.design import LOCATIONS, Fighter, equipment_tag
from mechforge.kinds.record import Reading
from mechforge.rulesets.catalogue import Catalogue

LIGHTEST = 5
HEAVIEST_AEROSPACE = 100
HEAVIEST_CONVENTIONAL = 50
LARGEST_ENGINE = 400
FEWEST_HEAT_SINKS = 10
_AEROSPACE_ARMOR_PER_TON = 8
_GROUND_CATEGORIES = ("physical", "heat-sink", "myomer", "movement", "system", "structure")


def faults(fighter: Fighter, unit: UnitFile, catalogue: Catalogue, reading: Reading) -> Iterator[Diagnostic]:
    """All that is wrong with a fighter."""
    heaviest = HEAVIEST_CONVENTIONAL if fighter.conventional else HEAVIEST_AEROSPACE
    if LIGHTEST <= fighter.tons <= heaviest and fighter.tons % 5 == 0:
        yield from _armor(fighter, unit)
        yield from _engine(fighter, unit)
    else:
        message = (
            f"{_called(fighter)} weighs {LIGHTEST} to {heaviest} tons, in steps of 5, "
            f"and this one {fighter.tons}"
        )
        yield OUT_OF_LIMITS(message, unit.place("tonnage"), "correct the weight")
    if not fighter.conventional and fighter.heat_sinks < FEWEST_HEAT_SINKS:
        message = f"an aerospace fighter has at least 10 heat sinks, and this one {fighter.heat_sinks}"
        remedy = f"add {FEWEST_HEAT_SINKS - fighter.heat_sinks}; the number includes those in the engine"
        yield OUT_OF_LIMITS(message, unit.place("heatsinks"), remedy)
    if not fighter.fuel:
        per_ton = 160 if fighter.conventional else 80
        remedy = f"give its fuel points under {unit.called('fuel')}; a ton of fuel is {per_ton} points"
        yield OUT_OF_LIMITS("it has no fuel", unit.place("fuel"), remedy)
    yield from unread_equipment(unit, [equipment_tag(location) for location in LOCATIONS])
    yield from unknown_items(fighter.mounts, catalogue)
    yield from _ground_gear(fighter)
    yield from unfed_weapons(fighter.mounts)
    yield from beyond_the_rules(fighter, unit, reading)


def _called(fighter: Fighter) -> str:
    return "a conventional fighter" if fighter.conventional else "an aerospace fighter"


def _armor(fighter: Fighter, unit: UnitFile) -> Iterator[Diagnostic]:
    most = fighter.tons if fighter.conventional else _AEROSPACE_ARMOR_PER_TON * fighter.tons
    if fighter.total_armor > most:
        message = (
            f"it has {fighter.total_armor} armor points; "
            f"the most for {_called(fighter)} of {fighter.tons} tons is {most}"
        )
        yield OUT_OF_LIMITS(message, unit.place("armor"), f"remove {fighter.total_armor - most}")


def _engine(fighter: Fighter, unit: UnitFile) -> Iterator[Diagnostic]:
    free_thrust = 0 if fighter.conventional else 2
    at = unit.place("SafeThrust")
    if fighter.engine_rating <= 0:
        message = f"{_called(fighter)} needs a Safe Thrust of at least {free_thrust + 1}"
        yield OUT_OF_LIMITS(message, at, "raise it")
    elif fighter.engine_rating > LARGEST_ENGINE:
        message = (
            f"a Safe Thrust of {fighter.safe_thrust} at {fighter.tons} tons needs an engine rated "
            f"{fighter.engine_rating}, and the largest is {LARGEST_ENGINE}"
        )
        yield OUT_OF_LIMITS(message, at, f"lower it to {LARGEST_ENGINE // fighter.tons + free_thrust}")


def _ground_gear(fighter: Fighter) -> Iterator[Diagnostic]:
    """The catalogue also holds what only a ground unit can use, such as a hatchet or a jump jet."""
    for item, fitting in {fitting.item: fitting for fitting in reversed(fighter.mounts)}.items():
        if item.category == "heat-sink":
            remedy = "remove it, and count it in the fighter's number of heat sinks"
        elif is_valued_on_a_mech(item) or item.category in _GROUND_CATEGORIES or "mech-only" in item.flags:
            remedy = "remove it"
        else:
            continue
        yield CANNOT_MOUNT(f"a fighter cannot mount the {item.name} as an item", fitting.place, remedy)
