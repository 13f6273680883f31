"""From a vehicle's YAML file to its checked designs: one, or one for each configuration of an OmniVehicle."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mechforge.construction.check import Checked, attributed
from mechforge.core.diagnostic import InputError, Place
from mechforge.formats.design_layers import (
    Layer,
    configuration_layer,
    inherited_layer,
    last_values,
    require_keys,
)
from mechforge.formats.file_model import UNKNOWN_KEY, parse_model
from mechforge.formats.yaml_file import YamlFile
from mechforge.kinds.record import Reading
from mechforge.kinds.vehicle.build import build_vehicle
from mechforge.kinds.vehicle.check import check_vehicle
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.form.keys import FORMAT, VehicleFile
from mechforge.kinds.vehicle.form.layers import DesignReader, VehicleLayer
from mechforge.kinds.vehicle.form.locations import turrets_among
from mechforge.kinds.vehicle.form.writer import stated_keys
from mechforge.rulesets.ruleset import Ruleset

_WORKED_OUT = "delete it, since MechForge works that out"
# The remedy for each key that a player may expect from a 'Mech's design or from a record sheet.
_IN_ITS_PLACE = {
    "walk": "write `cruise`",
    "run": _WORKED_OUT,
    "flank": _WORKED_OUT,
    "structure": _WORKED_OUT,
    "crew": _WORKED_OUT,
    "heat_sinks": "delete it, since a vehicle gets the single heat sinks that it needs",
    "tonnage": "write `tons`",
    "name": "write `chassis`",
    "body": "write `motive` for how it moves, and list the body's items under `equipment`",
    "turret": "give its points under `armor`, and its items under `equipment`",
    "infantry": "write `troop_space`",
    "troops": "write `troop_space`",
    "cargo": "write `cargo_bays`",
}


def check_yaml(file: YamlFile, reading: Reading) -> list[Checked]:
    """Read and check a file's designs. Raises InputError if the file's shape is wrong.

    A fault of an OmniVehicle's base is worded alike in every result, so that it is shown once. Any other
    fault names its configuration.
    """
    ruleset = reading.ruleset
    stated = _parsed(file)
    layers = _base_layers(stated, file, reading)
    added = [configuration_layer(each, name, file) for name, each in stated.configurations.items()]
    turrets = _turrets([*layers, *added])
    base = DesignReader(layers, turrets, file.file, ruleset).design()
    configurations = [DesignReader([*layers, each], turrets, file.file, ruleset).design() for each in added]
    if configurations:
        _share_turret_weights([base, *configurations], ruleset)
    of_the_base, *others = (
        check_vehicle(design, ruleset, reading.rules, reading.year) for design in (base, *configurations)
    )
    return [attributed(checked, of_the_base.diagnostics) for checked in others] or [of_the_base]


def _parsed(file: YamlFile) -> VehicleFile:
    try:
        return parse_model(VehicleFile, file, FORMAT)
    except InputError as error:
        remedies = {file.keys.get((key,)): remedy for key, remedy in _IN_ITS_PLACE.items()}
        found = []
        for each in error.diagnostics:
            remedy = remedies.get(Place(each.file, each.line, each.column))
            found.append(replace(each, help=remedy) if remedy and each.code == UNKNOWN_KEY.name else each)
        raise InputError(*found) from None


def _base_layers(stated: VehicleFile, file: YamlFile, reading: Reading) -> list[VehicleLayer]:
    """The file's own layer, after that of any design on which it is based."""
    own = Layer(stated, file.place)
    if not stated.based_on:
        moving = () if stated.trailer else ("cruise",)
        require_keys(stated, ("chassis", "motive", "tons", *moving), file)
        return [own]
    at = file.place("based_on")
    base = reading.base(stated.based_on, at)
    # New configurations take the place of the one that the base is.
    only_its_chassis = base.omni and bool(stated.configurations)
    keys = stated_keys(base, reading.ruleset, pods=not only_its_chassis)
    if only_its_chassis:
        keys.pop("model", None)
    return [inherited_layer(VehicleFile, keys, at), own]


def _turrets(layers: Sequence[VehicleLayer]) -> int:
    """How many turrets the chassis has: as the file says, or as many as any of its layers name."""
    values, _ = last_values([layer for layer in layers if not layer.inherited])
    if values.get("turrets") is not None:
        return int(values["turrets"])
    return turrets_among(_location_names(layers))


def _location_names(layers: Sequence[VehicleLayer]) -> Iterator[str]:
    for layer in layers:
        stated = layer.stated
        yield from (name for name, items in stated.equipment.items() if items)
        if isinstance(stated, VehicleFile):
            yield from stated.turret_tons
            yield from (stated.armor.model_extra or {}) if stated.armor else ()


def _share_turret_weights(designs: Sequence[VehicleDesign], ruleset: Ruleset) -> None:
    """Give each turret, and the sponsons, one weight in all configurations: that of the heaviest.

    A weight that the file states is already the same in all.
    """
    masses = [build_vehicle(design, ruleset).masses_kg for design in designs]

    def heaviest(part: str) -> int:
        return max(each.get(part, 0) for each in masses)

    turrets = {turret: heaviest(turret) for turret in designs[0].frame.turret_locations if heaviest(turret)}
    for design in designs:
        design.frame = replace(design.frame, fixed_turret_kg=turrets, fixed_sponson_kg=heaviest("sponsons"))
