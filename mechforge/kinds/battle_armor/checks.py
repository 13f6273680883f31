"""The sanity checks of a squad. A suit's weight and slots are not checked."""

from collections.abc import Iterator

from mechforge.construction.draft import MOST_FAULTS
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.formats.unit_file import UnitFile
from mechforge.kinds.battle_armor.design import MOST_TROOPERS, OWN_TABLE, Squad, Weight
from mechforge.kinds.checking import (
    NO_SUCH_LOCATION,
    OUT_OF_LIMITS,
    UNKNOWN_ITEM,
    unfed_weapons,
    unknown_items,
)
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.ruleset import Ruleset

_QUAD_EXTRA_MP = 2
_MODE_NAMES = {"jump": "jumping", "vtol": "VTOL", "umu": "UMU"}
# Past these, a squad is not merely illegal: it could not be valued or printed.
_MOST_READ_ARMOR = 30
_MOST_READ_MP = 30
_MOST_READ_SHOTS = 99


def faults(squad: Squad, unit: UnitFile, ruleset: Ruleset) -> Iterator[Diagnostic]:
    """Every fault of a squad. Raises InputError for a number that is too absurd to work with."""
    _refuse_absurd_numbers(squad, unit)
    yield from _frame_faults(squad, unit)
    yield from _movement_faults(squad, unit)
    yield from _item_faults(squad, unit, ruleset)


def _refuse_absurd_numbers(squad: Squad, unit: UnitFile) -> None:
    if not 1 <= squad.troopers <= MOST_TROOPERS:
        message = f"the squad has {squad.troopers:,} troopers"
        raise InputError(OUT_OF_LIMITS(message, unit.place("Trooper Count"), f"give it 1 to {MOST_TROOPERS}"))
    figures = (
        ("armor", squad.armor, _MOST_READ_ARMOR),
        ("cruiseMP", squad.base_mp, _MOST_READ_MP),
        ("jumpingMP", squad.second_mp, _MOST_READ_MP),
    )
    for tag, number, most in figures:
        if number > most:
            message = f"{unit.called(tag)} is {number:,}, which is far past what any suit can have"
            raise InputError(OUT_OF_LIMITS(message, unit.place(tag), "give the figure for one suit"))
    for magazine in squad.all("ammunition"):
        if magazine.shots > _MOST_READ_SHOTS:
            message = f"a magazine has {magazine.shots:,} shots, and the most is {_MOST_READ_SHOTS}"
            raise InputError(OUT_OF_LIMITS(message, magazine.place, "give the shots of one suit's magazine"))


def _suit(squad: Squad) -> str:
    """What a message calls the suit: `a medium suit`."""
    article = "an" if squad.weight == Weight.ASSAULT else "a"
    return f"{article} {squad.weight_class.name} {'quad ' if squad.quad else ''}suit"


def _frame_faults(squad: Squad, unit: UnitFile) -> Iterator[Diagnostic]:
    most = squad.weight_class.most_armor
    if squad.armor > most:
        message = f"a suit has {squad.armor} armor points; the most that {_suit(squad)} can carry is {most}"
        yield OUT_OF_LIMITS(message, unit.place("armor"), f"remove {squad.armor - most}")
    if squad.quad and squad.weight == Weight.PAL:
        remedy = "make it a biped, or choose a heavier class"
        yield OUT_OF_LIMITS("a PA(L) or exoskeleton cannot be a quad", unit.place("chassis"), remedy)


def _movement_faults(squad: Squad, unit: UnitFile) -> Iterator[Diagnostic]:
    limits = squad.weight_class.most_mp
    most = limits["ground"] + (_QUAD_EXTRA_MP if squad.quad else 0)
    if not 1 <= squad.base_mp <= most:
        message = f"its ground MP is {squad.base_mp}; {_suit(squad)} has from 1 to {most}"
        yield OUT_OF_LIMITS(message, unit.place("cruiseMP"), f"make it {most if squad.base_mp else 1}")
    if not squad.second_mp:
        return
    # MegaMek takes the second figure of a suit that only walks to be its jumping MP.
    mode = squad.second_mode or "jump"
    most = 0 if squad.quad else limits[mode]
    if squad.second_mp > most:
        allowed = f"has at most {most}" if most else "can have none"
        message = f"its {_MODE_NAMES[mode]} MP is {squad.second_mp}; {_suit(squad)} {allowed}"
        yield OUT_OF_LIMITS(message, unit.place("jumpingMP"), f"make it {most}")


def _item_faults(squad: Squad, unit: UnitFile, ruleset: Ruleset) -> Iterator[Diagnostic]:
    catalogue = catalogue_with(ruleset, squad.tables)
    yield from unknown_items(squad.mounts, catalogue)

    own_items = ruleset.table(OWN_TABLE).rows
    for mount in squad.mounts[:MOST_FAULTS]:
        item = mount.item
        if item.category != "unknown" and item.id.partition("+")[0] not in own_items:
            message = f"the {item.name} is made for larger units, and no suit can carry it"
            yield UNKNOWN_ITEM(message, mount.place, "name battle armor's own version, or remove it")

    absent = {mount.trooper for mount in squad.mounts if mount.trooper > squad.troopers}
    for trooper in sorted(absent):
        tag = f"Trooper {trooper} Equipment"
        message = f"trooper {trooper} carries equipment, but the squad has only {squad.troopers}"
        yield NO_SUCH_LOCATION(message, unit.place(tag), f"empty {unit.called(tag)}, or add troopers")

    # A magazine feeds only the suit that it is on. A fault that all the suits share is given once.
    unfed = (unfed_weapons(squad.items_of(trooper)) for trooper in squad.distinct_troopers)
    yield from {(fault.line, fault.message): fault for faults in unfed for fault in faults}.values()
