"""The shape of a vehicle's YAML design, from which its JSON Schema and its reference page are made."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema

from mechforge.formats.design_file import (
    Count,
    DescribedFile,
    TechBase,
    Texts,
    as_armor,
    as_item,
    as_items,
    as_list,
    file_key,
)
from mechforge.formats.design_layers import ANYWHERE
from mechforge.formats.file_model import FileModel, Text
from mechforge.formats.unit_file import MOST_ITEMS
from mechforge.kinds.vehicle.form.locations import SIDES
from mechforge.kinds.vehicle.frame import Location
from mechforge.units.design import LARGEST_NUMBER

FORMAT = 1

Points = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Tons = Annotated[Decimal, Field(ge=0, le=LARGEST_NUMBER), WithJsonSchema({"type": "number", "minimum": 0})]
_ARMORED = [location.key for location in Location if location != Location.BODY]
_MOTIVES = ["tracked", "wheeled", "hover", "VTOL", "WiGE", "naval", "hydrofoil", "submarine"]


def _completing(names: list[str]) -> Any:
    """Makes an editor offer these names as the keys of a mapping."""

    def add_names(schema: dict[str, Any]) -> None:
        each = schema["additionalProperties"]
        schema["properties"] = dict.fromkeys(names, each) | schema.get("properties", {})

    return add_names


class VehicleItemFile(FileModel):
    """An item in full. Most are written as plain text: `Machine Gun (sponson) x2`."""

    item: Text = Field(description="Its name.")
    count: Annotated[int, Field(ge=1, le=99)] = file_key("How many.", 1)
    sponson: bool = file_key("It is in a sponson.", False)
    pod: bool | None = file_key("It is in an OmniVehicle's pod, as all of a configuration's items are.")
    tons: Tons | None = file_key("The size of cargo or communications equipment.")
    size: Tons | None = file_key("A MASH's operating theaters, or a drone carrier control system's drones.")


class BayFile(FileModel):
    """Troop space or a cargo bay in full. A number alone is its tons."""

    tons: Annotated[Tons, Field(ge=Decimal("0.001"))] = Field(description="What it holds, and so weighs.")
    doors: Count | None = file_key("A cargo bay's doors. Without this it has one.")
    pod: bool = file_key("It is in an OmniVehicle's pod, as all of a configuration's are.", False)


def _as_bay(value: Any) -> Any:
    return value if isinstance(value, dict) else {"tons": value}


def _as_bays(value: Any) -> Any:
    """A list of bays. `0` is none, by which a variant does away with those of its base."""
    return [] if value == "0" else as_list(value)


def _as_turret_tons(value: Any) -> Any:
    return value if isinstance(value, dict) else {Location.TURRET.key: value}


Item = Annotated[VehicleItemFile, BeforeValidator(as_item, json_schema_input_type=str | VehicleItemFile)]
Items = Annotated[
    list[Item],
    Field(max_length=MOST_ITEMS),
    BeforeValidator(as_items, json_schema_input_type=list[Item] | str | None),
]
BayEntry = Annotated[BayFile, BeforeValidator(_as_bay, json_schema_input_type=float | BayFile)]
Bays = Annotated[
    list[BayEntry],
    Field(max_length=MOST_ITEMS),
    BeforeValidator(_as_bays, json_schema_input_type=float | BayFile | list[BayEntry]),
]


class VehicleArmorFile(FileModel):
    """Points by location, and perhaps the weight to spread over the locations not given."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_completing([SIDES, *_ARMORED]))
    __pydantic_extra__: dict[str, Points] = Field(init=False)

    tons: Tons | None = file_key("The weight to buy.")
    max: bool = file_key("Spread the most that it can carry over the locations not given.", False)


class VehicleConfigurationFile(DescribedFile):
    """What one configuration of an OmniVehicle adds to its base, or changes."""

    jump: Count = file_key("The number of jump jets in all.", 0)
    equipment: dict[str, Items] = file_key(
        "The items in each location, or on each of the `sides`. Gear under `anywhere` is placed for you.",
        {},
        json_schema_extra=_completing([Location.BODY.key, SIDES, *_ARMORED, ANYWHERE]),
    )
    troop_space: Bays = file_key("The tons of its infantry compartment, or a list of several.", [])
    cargo_bays: Bays = file_key("The tons of a cargo bay, or a list of several.", [])


class VehicleFile(VehicleConfigurationFile):
    """A combat vehicle's design."""

    format: Annotated[int, Field(ge=1, le=FORMAT)] = file_key("The version of this file format.", FORMAT)
    kind: Annotated[str, WithJsonSchema({"const": "vehicle"})] = Field(description="`vehicle`. Required.")
    based_on: Annotated[str, Field(max_length=500)] = file_key(
        "A vehicle's name, or a path from this file. Then state only what differs.", ""
    )
    checksum: Text = file_key(
        "Written by `convert`, so that an edited design is not exported as its original.", ""
    )
    chassis: Text = file_key("The vehicle's name. Required.", "")
    model: Text = file_key("Its model or variant.", "")
    tech: TechBase = file_key(
        "The chassis's tech base. A bare equipment name means that base's make.", "inner sphere"
    )
    motive: Text = file_key(f"How it moves: {', '.join(_MOTIVES)}. Required.", "", examples=_MOTIVES)
    omni: bool = file_key("It is an OmniVehicle. `configurations` implies this.", False)
    tons: Count = file_key("Its weight. Required.", 0)
    cruise: Count = file_key("Cruising MP, from which the engine rating follows. Only a trailer has none.", 0)
    engine: Text = file_key(
        "The engine's type, such as `combustion` or `XL`. A trailer may have `none`.", "fusion"
    )
    trailer: bool = file_key("It is towed.", False)
    controls: bool = file_key("`false` for a trailer without controls or crew.", True)
    extra_seats: Count = file_key("Seats beyond the crew's.", 0)
    turrets: Annotated[int, Field(ge=0, le=2)] | None = file_key(
        "How many turrets it has. By default, those that its armor and equipment name."
    )
    turret_tons: Annotated[
        dict[str, Tons], BeforeValidator(_as_turret_tons, json_schema_input_type=float | dict[str, float])
    ] = file_key(
        "The fixed weight of an OmniVehicle's turret, or of its `front_turret` and `rear_turret`. "
        "By default, what its heaviest load needs.",
        {},
    )
    sponson_tons: Tons | None = file_key(
        "The fixed weight of an OmniVehicle's sponsons, with a like default."
    )
    armor_type: Text = file_key("The armor's type.", "standard")
    patchwork: dict[str, Text] = file_key(
        "The armor type of each location that differs from `armor_type`.",
        {},
        json_schema_extra=_completing([SIDES, *_ARMORED]),
    )
    armor: Annotated[
        VehicleArmorFile | None,
        BeforeValidator(as_armor, json_schema_input_type=Literal["max"] | VehicleArmorFile),
    ] = file_key(
        "Points by location, or for each of the `sides`. `max` spreads the most that it can carry, "
        "and `tons: 10` that weight, over the locations not given."
    )
    comments: Texts = file_key("A .blk file's opening comments, such as its licence notice.", [])
    configurations: dict[
        str, Annotated[VehicleConfigurationFile, BeforeValidator(lambda value: value or {})]
    ] = file_key(
        "An OmniVehicle's configurations by name. Each is a design: the base with this added.",
        {},
        max_length=100,
    )
