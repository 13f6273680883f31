"""Reading a fighter from the blocks of its file."""

from mechforge.construction.check import Checked
from mechforge.core.diagnostic import Diagnostic, InputError
from mechforge.formats.unit_file import UnitFile
from mechforge.formats.unit_yaml import Key
from mechforge.kinds.checking import OUT_OF_LIMITS, link_addons, link_arrays, verdict
from mechforge.kinds.fighter.checks import faults
from mechforge.kinds.fighter.design import AFT, FACINGS, LOCATIONS, Fighter, equipment_tag
from mechforge.kinds.loads import item_and_size, read_bays
from mechforge.kinds.record import Reading
from mechforge.rulesets.components import Armor
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mounted import Fitting

# Our word for each of MegaMek's codes. Of two codes for one word, the first is usual.
_TYPES = {"Aero": "aerospace", "AeroSpaceFighter": "aerospace", "ConvFighter": "conventional"}
_ENGINES = {
    "0": "fusion",
    "1": "turbine",
    "2": "xl",
    "3": "xxl",
    "4": "light",
    "5": "compact",
    "6": "fuel cell",
    "7": "fission",
}
_COCKPITS = {"0": "standard", "1": "small", "2": "command console", "3": "primitive"}
_SINKS = {"0": "single", "1": "double"}
_ARMORS = {
    "0": "standard",
    "41": "standard",
    "2": "reactive",
    "3": "reflective",
    "7": "patchwork",
    "16": "ferro-lamellor",
    "19": "ferro-aluminum",
    "1": "ferro-aluminum",
    "20": "heavy ferro-aluminum",
    "21": "light ferro-aluminum",
    "22": "stealth",
    "23": "anti-penetrative ablation",
    "26": "ballistic-reinforced",
    "27": "prototype ferro-aluminum",
    "39": "primitive",
}
_PATCHES = {code: name for code, name in _ARMORS.items() if name != "patchwork"}


def _as_key(location: str) -> str:
    return location.replace(" ", "_")


def _patch_tag(facing: str) -> str:
    """The tag of the block with a facing's kind of armor, if the armor is patchwork."""
    return f"{facing.title()}_armor_type"


KEYS = (
    Key("type", "UnitType", words=_TYPES),
    Key("tons", "tonnage"),
    Key("omni", "omni", "flag"),
    Key("safe_thrust", "SafeThrust"),
    Key("engine", "engine_type", words=_ENGINES),
    Key("cockpit", "cockpit_type", words=_COCKPITS),
    Key("vstol", "vstol", "flag"),
    Key("fuel", "fuel"),
    Key("heat_sinks", "heatsinks"),
    Key("heat_sinks_in_pods", "omnipodheatsinks"),
    Key("heat_sink_type", "sink_type", words=_SINKS),
    Key("armor_type", "armor_type", words=_ARMORS),
    *(Key(f"patchwork.{_as_key(facing)}", _patch_tag(facing), words=_PATCHES) for facing in FACINGS),
    Key("armor", "armor", parts=tuple(map(_as_key, FACINGS))),
    *(Key(f"equipment.{_as_key(location)}", equipment_tag(location), "items") for location in LOCATIONS),
    Key("bays", "transporters", "list"),
)


def read(unit: UnitFile, reading: Reading) -> Checked:
    """A file's fighter, with its faults. Raises InputError if no figures can be worked out for it."""
    unit.require("Name", "tonnage", "SafeThrust", "armor")
    catalogue = catalogue_with(reading.ruleset, Fighter.tables)
    fittings = [each for location in LOCATIONS for each in _fittings(unit, location, catalogue)]
    link_addons(fittings, anywhere=True)
    link_arrays(fittings)
    found: list[Diagnostic] = []
    bays = read_bays(unit, found)
    cargo_kg = sum(bay.mass_kg for bay in bays if bay.holds == "cargo")
    cargo_kg += sum(fitting.mass_kg for fitting in fittings if fitting.item.id == "cargo")
    conventional = unit.choice("UnitType", _TYPES) == "conventional"
    armor_name = unit.choice("armor_type", _ARMORS, default="standard")
    common = unit.common()
    common["motion"] = "Aerodyne"
    fighter = Fighter(
        **common,
        mounts=tuple(fittings),
        conventional=conventional,
        tons=unit.whole("tonnage"),
        safe_thrust=unit.whole("SafeThrust"),
        engine=unit.choice("engine_type", _ENGINES, default="fusion"),
        cockpit=unit.choice("cockpit_type", _COCKPITS, default="standard"),
        heat_sinks=unit.whole("heatsinks", default=0 if conventional else 10),
        double_sinks=unit.choice("sink_type", _SINKS, default="single") == "double",
        fuel=unit.whole("fuel", default=0),
        vstol=unit.yes("vstol"),
        armor=_armor(unit),
        armor_name=armor_name,
        armor_types=_armor_types(unit, armor_name, reading.ruleset),
        troop_space_kg=sum(bay.mass_kg for bay in bays if bay.holds == "troops"),
        cargo_kg=cargo_kg,
    )
    return verdict(fighter, unit, (*found, *faults(fighter, unit, catalogue, reading)))


def _armor(unit: UnitFile) -> dict[str, int]:
    points = unit.wholes("armor")
    if len(points) != len(FACINGS):
        message = f"a fighter has 4 armor figures, and {unit.called('armor')} has {len(points)}"
        remedy = "give those of the nose, left wing, right wing and aft"
        raise InputError(OUT_OF_LIMITS(message, unit.place("armor"), remedy))
    return dict(zip(FACINGS, points, strict=True))


def _armor_types(unit: UnitFile, name: str, ruleset: Ruleset) -> dict[str, Armor]:
    """The figures of each facing's armor. Ferro-aluminum has those of a 'Mech's ferro-fibrous."""

    def figures(name: str) -> Armor:
        on_a_mech = name.replace("aluminum", "fibrous")
        return ruleset.armors.find(on_a_mech, unit.tech) or ruleset.armors["standard"]

    if name != "patchwork":
        return dict.fromkeys(FACINGS, figures(name))
    return {facing: figures(unit.choice(_patch_tag(facing), _PATCHES, "standard")) for facing in FACINGS}


def _fittings(unit: UnitFile, location: str, catalogue: KindCatalogue) -> list[Fitting]:
    """A location's items. Lines that only repeat the kind of armor are skipped."""
    fittings = []
    for line in unit.items(equipment_tag(location)):
        item, size = item_and_size(line, catalogue)
        if item.category == "armor":
            continue
        fitting = Fitting(
            item,
            location,
            rear=location == AFT or "R" in line.marks,
            pod="OMNI" in line.marks,
            shots=item.shots,
            mass_kg=int(size * 1000) if item.mass_kg == "sized" else 0,
            place=line.place,
        )
        fittings.append(fitting)
    return fittings
