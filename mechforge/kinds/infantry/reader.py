"""Reading a platoon from the blocks of its file."""

import re
from decimal import Decimal
from typing import Any

from mechforge.construction.check import Checked
from mechforge.core.diagnostic import InputError
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.formats.unit_file import ItemLine, UnitFile
from mechforge.formats.unit_yaml import Key
from mechforge.kinds.checking import OUT_OF_LIMITS, find_item, verdict
from mechforge.kinds.infantry.checks import EQUIPMENT_TAGS, faults
from mechforge.kinds.infantry.design import FIELD_GUNS, SPECIALIZATIONS, TROOPERS, UNTRAINED, Platoon
from mechforge.kinds.infantry.parts import (
    FLIGHT,
    KIT,
    UNDERWATER,
    WEAPON,
    Armor,
    Beast,
    Motive,
    TrooperWeapon,
    beasts_by_key,
    motives_by_key,
)
from mechforge.kinds.record import Reading
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import BAD_NUMBER, UNKNOWN_COMPONENT
from mechforge.units.mounted import Fitting

# The blocks that give the armor of a platoon with no kit, with the flag that each stands for.
_ARMOR_TRAITS = {
    "encumberingarmor": "encumbering",
    "spacesuit": "space-suit",
    "dest": "dest",
    "sneakcamo": "sneak-camo",
    "sneakir": "sneak-ir",
    "sneakecm": "sneak-ecm",
}

KEYS = (
    Key("motion", "motion_type"),
    Key("squads", "squadn"),
    Key("squad_size", "squad_size"),
    Key("primary", "Primary", "item"),
    Key("secondary", "Secondary", "item"),
    Key("secondary_per_squad", "secondn"),
    Key("kit", "armorKit", "item"),
    Key("armor.divisor", "armordivisor"),
    *(Key(f"armor.{flag.replace('-', '_')}", tag, "presence") for tag, flag in _ARMOR_TRAITS.items()),
    Key("equipment", EQUIPMENT_TAGS[TROOPERS], "items"),
    Key("field_guns", EQUIPMENT_TAGS[FIELD_GUNS], "items"),
    Key("anti_mech_skill", "antimek"),
    Key("specializations", "specialization", "sum", {str(n): name for n, name in SPECIALIZATIONS.items()}),
    Key("implants", "augmentation", "list"),
)

_RIDERS = {"large": 1, "verylarge": 2, "monstrous": 4}
_BEAST_MODES = {"vtol": FLIGHT, "submarine": UNDERWATER}
# MegaMekLab writes all the figures of a player's own beast on one line. Those with no name here play no part.
_CUSTOM_BEAST = re.compile(
    r"custom:(?P<name>[^,]{1,60}),(?P<size>large|very.?large|monstrous),(?P<tons>[0-9]{1,3}(\.[0-9]{1,20})?),"
    r"(?P<mp>[0-9]{1,2}),(?P<mode>\w{1,20}),(?P<burst>[0-9]{1,2}),(?P<damage>[0-9]{1,2}),"
    r"(?P<divisor>[1-9](\.[0-9]{1,3})?),-?[0-9]{1,10},(?P<ground>[0-9]{1,2}),[0-9]{1,10}",
    re.IGNORECASE,
)


def read(unit: UnitFile, reading: Reading) -> Checked:
    """A file's platoon, with its faults. Raises InputError if no figures can be worked out for it."""
    unit.require("Name", "motion_type", "squad_size", "squadn", "Primary")
    catalogue = catalogue_with(reading.ruleset, Platoon.tables)
    squad_size = _at_least_one(unit, "squad_size")
    beast = _beast(unit, reading.ruleset)
    primary = _fitting(unit.items("Primary")[0], TROOPERS, catalogue)
    secondary = None
    secondaries = 0
    if unit.lines("Secondary") and unit.whole("secondn", default=0):
        secondary = _fitting(unit.items("Secondary")[0], TROOPERS, catalogue)
        secondaries = min(squad_size, unit.whole("secondn"))
    gear = _gear(unit, catalogue)
    towed = [_fitting(line, FIELD_GUNS, catalogue) for line in unit.items(EQUIPMENT_TAGS[FIELD_GUNS])]
    weapons = (primary, secondary) if secondary else (primary,)
    motive = beast.motive if beast else _motive(unit, reading.ruleset)
    platoon = Platoon(
        **_common(unit, motive),
        mounts=(*weapons, *gear, *towed),
        squad_size=squad_size,
        squads=_at_least_one(unit, "squadn"),
        motive=motive,
        beast=beast,
        primary=_weapon(primary.item, squad_size - secondaries, catalogue),
        secondary=_weapon(secondary.item, secondaries, catalogue) if secondary else None,
        armor=_armor(unit, gear, catalogue),
        anti_mech_gear=_has_anti_mech_gear(unit, gear),
        specializations=_specializations(unit),
        implants=tuple(dict.fromkeys(line.name[:60].lower() for line in unit.items("augmentation"))),
    )
    return verdict(platoon, unit, faults(platoon, unit, catalogue, reading))


def _common(unit: UnitFile, motive: Motive) -> dict[str, Any]:
    """The fields that every kind has. A motion such as `foot` is respelt, so that MegaMek can read it."""
    common = unit.common()
    if motive.spelling:
        common["motion"] = motive.spelling
        common["blocks"][unit.blocks["motion_type"].tag] = (motive.spelling,)
    return common


def _at_least_one(unit: UnitFile, tag: str) -> int:
    number = unit.whole(tag)
    if number < 1:
        message = f"{unit.called(tag)} is 0, which leaves the platoon no troopers"
        raise InputError(OUT_OF_LIMITS(message, unit.place(tag), "write 1 or more"))
    return number


def _motive(unit: UnitFile, ruleset: Ruleset) -> Motive:
    motives = ruleset.parsed(motives_by_key)
    stated = unit.text("motion_type")
    if motive := motives.get(match_key(stated)):
        return motive
    names = [*dict.fromkeys(motive.name for motive in motives.values())]
    remedy = did_you_mean(stated, names, f"write {listed([*names, 'a beast, as in `Beast:Horse`'], 'or')}")
    message = f"{unit.called('motion_type')} cannot be `{stated[:60]}`"
    raise InputError(UNKNOWN_COMPONENT(message, unit.place("motion_type"), remedy))


def _beast(unit: UnitFile, ruleset: Ruleset) -> Beast | None:
    """The beast of a motion such as `Beast:Horse`, or None if the troopers ride none."""
    word, _, name = unit.text("motion_type").partition(":")
    if match_key(word) != "beast":
        return None
    beasts = ruleset.parsed(beasts_by_key)
    if beast := beasts.get(match_key(name)) or _custom_beast(name.strip()):
        return beast
    names = [beast.name for beast in beasts.values()]
    message = f"there is no beast called `{name.strip()[:60]}`"
    remedy = did_you_mean(name, names, f"write {listed(names, 'or')}")
    raise InputError(UNKNOWN_COMPONENT(message, unit.place("motion_type"), remedy))


def _custom_beast(text: str) -> Beast | None:
    found = _CUSTOM_BEAST.fullmatch(text)
    if found is None or match_key(found["size"]) not in _RIDERS:
        return None
    return Beast(
        name=found["name"],
        riders=_RIDERS[match_key(found["size"])],
        mass_kg=int(Decimal(found["tons"]) * 1000),
        mp=int(found["mp"]),
        mode=_BEAST_MODES.get(found["mode"].lower(), ""),
        ground_mp=int(found["ground"]),
        divisor=Decimal(found["divisor"]),
        burst_dice=int(found["burst"]),
        damage=int(found["damage"]),
    )


def _fitting(line: ItemLine, location: str, catalogue: KindCatalogue) -> Fitting:
    item = find_item(line, catalogue)
    shots = 0
    if item.is_ammunition:
        shots = item.shots if line.shots is None else min(line.shots, item.shots)
    mass_kg = item.mass_kg if isinstance(item.mass_kg, int) else 0
    return Fitting(item, location, shots=shots, mass_kg=mass_kg, place=line.place)


def _gear(unit: UnitFile, catalogue: KindCatalogue) -> list[Fitting]:
    """What every trooper wears or carries, each item once. An older file has a block for the kit."""
    gear: dict[Equipment, Fitting] = {}
    for line in (*unit.items(EQUIPMENT_TAGS[TROOPERS]), *unit.items("armorKit")):
        fitting = _fitting(line, TROOPERS, catalogue)
        gear.setdefault(fitting.item, fitting)
    return list(gear.values())


def _weapon(item: Equipment, per_squad: int, catalogue: KindCatalogue) -> TrooperWeapon:
    """An item with its figures in a trooper's hands. It has none unless it is an infantry weapon."""
    row = catalogue.row_of(item)
    if item.category != WEAPON or row is None or "trooper_damage" not in row.cells:
        return TrooperWeapon(item, per_squad)
    damage = abs(row.number("trooper_damage"))
    return TrooperWeapon(item, per_squad, damage, row.between("range_class", 0, 7), row.whole("crew"))


def _armor(unit: UnitFile, gear: list[Fitting], catalogue: KindCatalogue) -> Armor:
    """The first kit, or else the armor that the file's own blocks describe."""
    for fitting in gear:
        row = catalogue.row_of(fitting.item)
        if fitting.item.category == KIT and row and "divisor" in row.cells:
            return Armor(fitting.item.name, row.positive("divisor"), frozenset(fitting.item.flags))
    divisor = unit.number("armordivisor", default=1)
    if not divisor:
        message = f"{unit.called('armordivisor')} is 0, and damage cannot be divided by that"
        raise InputError(BAD_NUMBER(message, unit.place("armordivisor"), "write 1 for ordinary clothing"))
    traits = frozenset(flag for tag, flag in _ARMOR_TRAITS.items() if unit.has(tag))
    return Armor("No kit" if divisor == 1 and not traits else "Custom armor", divisor, traits)


def _has_anti_mech_gear(unit: UnitFile, gear: list[Fitting]) -> bool:
    """An older file shows it by stating a trained Anti-'Mech skill."""
    trained = unit.whole("antimek", default=UNTRAINED) != UNTRAINED
    return trained or any(fitting.item.id == "anti-mech-gear" for fitting in gear)


def _specializations(unit: UnitFile) -> tuple[str, ...]:
    total = unit.whole("specialization", default=0)
    if total > sum(SPECIALIZATIONS):
        message = f"{unit.called('specialization')} is {total}, which is no sum of specializations"
        remedy = f"write a number from 0 to {sum(SPECIALIZATIONS):,}"
        raise InputError(BAD_NUMBER(message, unit.place("specialization"), remedy))
    return tuple(name for number, name in SPECIALIZATIONS.items() if total & number)
