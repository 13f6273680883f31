"""A ProtoMech's sanity checks. Its weight and slots are not checked."""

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
from mechforge.kinds.protomech.battle_value import FORMULAS
from mechforge.kinds.protomech.design import ARMORED, ARMS, BODY, MAIN_GUN, TORSO, ProtoMech, equipment_tag
from mechforge.kinds.record import Reading
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.table import Row

LIGHTEST = 2
HEAVIEST = 15
_MECH_CATEGORIES = ("physical", "heat-sink", "myomer", "system", "structure", "armor")


def faults(
    proto: ProtoMech, unit: UnitFile, limits: Row, catalogue: Catalogue, reading: Reading
) -> Iterator[Diagnostic]:
    """All that is wrong with a ProtoMech. `limits` is its row of the table `protomech_structure`."""
    if LIGHTEST <= proto.tons <= HEAVIEST:
        yield from _armor(proto, unit, limits)
    else:
        message = f"a ProtoMech weighs {LIGHTEST} to {HEAVIEST} tons, and this one {proto.tons}"
        yield OUT_OF_LIMITS(message, unit.place("tonnage"), "correct the weight")
    yield from _movement(proto, unit)
    yield from unread_equipment(unit, [equipment_tag(location) for location in (BODY, *proto.structure)])
    yield from unknown_items(proto.mounts, catalogue)
    yield from _mech_gear(proto)
    yield from unfed_weapons(proto.mounts)
    yield from beyond_the_rules(proto, unit, reading)


def _movement(proto: ProtoMech, unit: UnitFile) -> Iterator[Diagnostic]:
    if proto.walk_mp < 1:
        yield OUT_OF_LIMITS("a ProtoMech needs at least 1 walking MP", unit.place("cruiseMP"), "raise it")
    elif proto.jets > proto.run_mp:
        listed = proto.all("jump-jet")
        at = listed[-1].place if listed else unit.place("jumpingMP")
        message = f"it has {proto.jets} jump jets, and the most is its running MP of {proto.run_mp}"
        yield OUT_OF_LIMITS(message, at, f"remove {proto.jets - proto.run_mp}")


def _armor(proto: ProtoMech, unit: UnitFile, limits: Row) -> Iterator[Diagnostic]:
    lines = dict(zip(ARMORED, unit.lines("armor"), strict=False))
    stated = dict(zip(ARMORED, unit.wholes("armor"), strict=False))
    for arm in ARMS:
        if stated[arm] and arm not in proto.armor:
            message = f"a quad has no {arm}, so it cannot have {stated[arm]} armor points there"
            yield OUT_OF_LIMITS(message, unit.place_of(lines[arm]), "write 0")

    torso = proto.armor[TORSO]
    most_on_torso = 2 * proto.structure[TORSO]
    most = limits.whole("most_armor_with_gun" if MAIN_GUN in proto.armor else "most_armor")
    if torso > most_on_torso:
        message = f"the torso has {torso} armor points; the most it can carry is {most_on_torso}"
        yield OUT_OF_LIMITS(message, unit.place_of(lines[TORSO]), f"remove {torso - most_on_torso}")
    elif proto.total_armor > most:
        message = f"it has {proto.total_armor} armor points; the most at {proto.tons} tons is {most}"
        yield OUT_OF_LIMITS(message, unit.place("armor"), f"remove {proto.total_armor - most}")


def _mech_gear(proto: ProtoMech) -> Iterator[Diagnostic]:
    """The catalogue also holds what only a 'Mech can use, such as a hatchet or a heat sink."""
    for item, fitting in {fitting.item: fitting for fitting in reversed(proto.mounts)}.items():
        valued_on_a_mech = isinstance(item.bv, str) and item.bv not in FORMULAS
        if valued_on_a_mech or item.category in _MECH_CATEGORIES:
            remedy = "remove it; `mechforge equipment protomech` lists a ProtoMech's own gear"
            yield CANNOT_MOUNT(f"a ProtoMech cannot mount the {item.name}", fitting.place, remedy)
