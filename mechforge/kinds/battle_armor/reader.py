"""Reading a squad from the blocks of its .blk or YAML file."""

from mechforge.construction.check import Checked
from mechforge.formats.unit_file import ItemLine, UnitFile
from mechforge.formats.unit_yaml import Key
from mechforge.kinds.battle_armor.checks import faults
from mechforge.kinds.battle_armor.design import (
    EVERY_TROOPER,
    MOST_TROOPERS,
    Squad,
    SuitArmor,
    SuitItem,
    Weight,
    WeightClass,
)
from mechforge.kinds.checking import beyond_the_rules, find_item, unread_equipment, verdict
from mechforge.kinds.record import Reading
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.ruleset import Ruleset, load_ruleset

_STANDARD_ARMOR = "28"
_SECOND_MODES = {"Leg": "", "Jump": "jump", "VTOL": "vtol", "UMU": "umu"}
_LOCATIONS = {"BODY": "body", "LA": "left arm", "RA": "right arm", "TU": "turret"}
_OWN_BLOCKS = {f"Trooper {number} Equipment": number for number in range(1, MOST_TROOPERS + 1)}
# Who carries the items of each block. A Clan file may call its squad a Point.
_CARRIERS = {"Squad Equipment": EVERY_TROOPER, "Point Equipment": EVERY_TROOPER, **_OWN_BLOCKS}


def _weight_classes(ruleset: Ruleset) -> dict[str, WeightClass]:
    return {
        row.key: WeightClass(
            weight=Weight(row.between("class", Weight.PAL, Weight.ASSAULT)),
            name=row["name"],
            most_kg=row.whole("kg"),
            most_armor=row.whole("armor"),
            most_mp={mode: row.whole(mode) for mode in ("ground", "jump", "vtol", "umu")},
        )
        for row in ruleset.table("battle_armor_classes")
    }


def _armor_types(ruleset: Ruleset) -> dict[str, SuitArmor]:
    return {
        row.key: SuitArmor(
            name=row["name"],
            value_per_point=row.number("bv"),
            camouflage=row.number("camouflage"),
            abilities=tuple(row["alpha_strike_ability"].split()),
            effect=row["effect"],
        )
        for row in ruleset.table("battle_armor_armors")
    }


def _names_by_code(table: str) -> dict[str, str]:
    return {row.key: row["name"] for row in load_ruleset().table(table)}


KEYS = (
    Key("troopers", "Trooper Count"),
    Key("class", "weightclass", words=_names_by_code("battle_armor_classes")),
    Key("body", "chassis", words={"biped": "biped", "quad": "quad"}),
    Key("exoskeleton", "exoskeleton", words={"true": "true", "false": "false"}),
    Key("turret", "turret"),
    Key("ground_mp", "cruiseMP"),
    Key("motion", "motion_type", words={word: word.lower() for word in _SECOND_MODES}),
    Key("motion_mp", "jumpingMP"),
    Key("armor", "armor"),
    Key("armor_type", "armor_type", words=_names_by_code("battle_armor_armors")),
    Key("equipment.squad", "Squad Equipment", "items"),
    Key("equipment.point", "Point Equipment", "items"),
    *(Key(f"equipment.trooper_{number}", tag, "items") for tag, number in _OWN_BLOCKS.items()),
    Key("armor_tech", "armor_tech"),
)


def read_squad(unit: UnitFile, reading: Reading) -> Checked:
    """A file's squad, with its faults. Raises InputError if a figure is missing or makes no sense."""
    ruleset = reading.ruleset
    unit.require("Name", "Trooper Count", "weightclass", "chassis", "cruiseMP", "motion_type")
    if not unit.has("armor"):  # The block is empty for a suit with no armor.
        unit.require("armor")
    armor_types = ruleset.parsed(_armor_types)
    mounts, hand_weapons = _equipment(unit, ruleset)
    squad = Squad(
        **unit.common(),
        mounts=mounts,
        hand_weapons=hand_weapons,
        troopers=unit.whole("Trooper Count"),
        weight_class=unit.choice("weightclass", ruleset.parsed(_weight_classes)),
        quad=unit.choice("chassis", {"biped": False, "quad": True}),
        exoskeleton=unit.yes("exoskeleton"),
        base_mp=unit.whole("cruiseMP"),
        second_mode=unit.choice("motion_type", _SECOND_MODES),
        second_mp=unit.whole("jumpingMP", default=0),
        armor=unit.whole("armor", default=0),
        armor_type=unit.choice("armor_type", armor_types, default=armor_types[_STANDARD_ARMOR]),
    )
    found = [
        *faults(squad, unit, ruleset),
        *unread_equipment(unit, list(_CARRIERS)),
        *beyond_the_rules(squad, unit, reading),
    ]
    return verdict(squad, unit, found)


def _equipment(unit: UnitFile, ruleset: Ruleset) -> tuple[tuple[SuitItem, ...], tuple[Equipment, ...]]:
    """The items on the suits, and apart from them the infantry weapons that they hold."""
    catalogue = catalogue_with(ruleset, Squad.tables)
    mounts = []
    hand_weapons = []
    for tag, trooper in _CARRIERS.items():
        for slot, line in enumerate(unit.items(tag), 1):
            item = find_item(line, catalogue)
            if item.category == "infantry-weapon":
                hand_weapons.append(item)
            elif item.category != "filler":
                mounts.append(_mounted(item, line, trooper, slot))
    return tuple(mounts), tuple(hand_weapons)


def _mounted(item: Equipment, line: ItemLine, trooper: int, slot: int) -> SuitItem:
    shots = 0
    if item.is_ammunition:
        shots = 1 if line.shots is None else line.shots
    return SuitItem(
        item,
        location=next((name for mark, name in _LOCATIONS.items() if mark in line.marks), ""),
        turret="TU" in line.marks,
        shots=shots,
        place=line.place,
        trooper=trooper,
        support="SSWM" in line.marks,
        in_pack="DWP" in line.marks,
        slot=slot,
        spelling=line.name,
    )
