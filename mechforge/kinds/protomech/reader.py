"""Reading a ProtoMech from the blocks of its file."""

from decimal import Decimal

from mechforge.construction.check import Checked
from mechforge.core.diagnostic import InputError
from mechforge.formats.unit_file import UnitFile
from mechforge.formats.unit_yaml import Key
from mechforge.kinds.checking import OUT_OF_LIMITS, find_item, link_addons, verdict
from mechforge.kinds.protomech.checks import faults
from mechforge.kinds.protomech.design import (
    ARMORED,
    ARMS,
    BODY,
    HEAD,
    LEGS,
    LOCATIONS,
    MAIN_GUN,
    TORSO,
    ProtoMech,
    equipment_tag,
)
from mechforge.kinds.record import Reading
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with
from mechforge.rulesets.table import Row
from mechforge.units.mounted import Fitting

# MegaMek has a glider move as a wing-in-ground-effect vehicle does.
_BODIES = {"Biped": "biped", "Quad": "quad", "WiGE": "glider"}


def _as_key(location: str) -> str:
    return location.replace(" ", "_")


KEYS = (
    Key("tons", "tonnage"),
    Key("body", "motion_type", words=_BODIES),
    Key("walk", "cruiseMP"),
    Key("jump", "jumpingMP"),
    Key("interface_cockpit", "interface_cockpit", "flag"),
    Key("armor", "armor", parts=tuple(map(_as_key, ARMORED))),
    *(Key(f"equipment.{_as_key(location)}", equipment_tag(location), "items") for location in LOCATIONS),
)


def read(unit: UnitFile, reading: Reading) -> Checked:
    """A file's ProtoMech, with its faults. Raises InputError if no figures can be worked out for it."""
    unit.require("Name", "tonnage", "cruiseMP", "armor")
    catalogue = catalogue_with(reading.ruleset, ProtoMech.tables)
    tons = unit.whole("tonnage")
    body = unit.choice("motion_type", _BODIES, default="biped")
    armor = _armor(unit)
    limits = reading.ruleset.table("protomech_structure").nearest(tons)
    structure = _structure(limits, quad=body == "quad", main_gun=MAIN_GUN in armor)
    fittings = [each for location in (BODY, *structure) for each in _fittings(unit, location, catalogue)]
    link_addons(fittings)
    bins = (fitting.item for fitting in fittings if fitting.item.is_ammunition)
    common = unit.common()
    common["motion"] = common["motion"] or "Biped"
    proto = ProtoMech(
        **common,
        mounts=tuple(fittings),
        tons=tons,
        body=body,
        walk_mp=unit.whole("cruiseMP"),
        stated_jump_mp=unit.whole("jumpingMP", default=0),
        armor={location: armor[location] for location in structure},
        structure=structure,
        shot_share={item.id: _shot_share(item, catalogue) for item in bins},
    )
    return verdict(proto, unit, faults(proto, unit, limits, catalogue, reading))


def _armor(unit: UnitFile) -> dict[str, int]:
    """The points in each location. A sixth figure means that there is a main gun."""
    points = unit.wholes("armor")
    if len(points) not in (5, 6):
        message = f"a ProtoMech has 5 or 6 armor figures, and {unit.called('armor')} has {len(points)}"
        remedy = "give those of the head, torso, right arm, left arm and legs, and then of any main gun"
        raise InputError(OUT_OF_LIMITS(message, unit.place("armor"), remedy))
    return dict(zip(ARMORED, points, strict=False))


def _structure(row: Row, *, quad: bool, main_gun: bool) -> dict[str, int]:
    structure = {HEAD: row.whole("head"), TORSO: row.whole("torso")}
    if not quad:
        structure |= dict.fromkeys(ARMS, row.whole("arm"))
    structure[LEGS] = row.whole("quad_legs" if quad else "legs")
    if main_gun:
        structure[MAIN_GUN] = row.whole("main_gun")
    return structure


def _fittings(unit: UnitFile, location: str, catalogue: KindCatalogue) -> list[Fitting]:
    """A location's items. Ammunition comes by the shot, and a bin that states no number is full."""
    fittings = []
    for line in unit.items(equipment_tag(location)):
        item = find_item(line, catalogue)
        shots = item.shots if line.shots is None else line.shots
        shots = shots if item.is_ammunition else 0
        fittings.append(Fitting(item, location, rear="R" in line.marks, shots=shots, place=line.place))
    return fittings


def _shot_share(ammunition: Equipment, catalogue: KindCatalogue) -> Decimal:
    """What share of a full bin one shot is. A ProtoMech's own ammunition states it by weight."""
    row = catalogue.row_of(ammunition)
    if row and row["shot_kg"] and not ammunition.munition:
        return row.number("shot_kg") / 1000
    return 1 / Decimal(max(1, ammunition.shots))
