"""The shape of a YAML design, from which its JSON Schema and its reference page are made."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from mechforge.core.location import Location
from mechforge.core.text import match_key
from mechforge.formats.file_model import FileModel, Lowered, Text
from mechforge.formats.yaml_file import plain_key

FORMAT = 1
ACTUATORS = {"full": 4, "no hand": 3, "no lower arm": 2}

Count = Annotated[int, Field(ge=0, le=999)]
Tons = Annotated[Decimal, Field(ge=0, le=200), WithJsonSchema({"type": "number", "minimum": 0})]


def as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list) else [value]


def as_items(value: Any) -> Any:
    """A list, or names on one line with commas between them and no brackets around."""
    return re.split(r",\s*(?![^()]{0,80}\))", value) if isinstance(value, str) else as_list(value)


def as_item(value: Any) -> Any:
    return value if isinstance(value, dict) else {"item": "empty" if value is None else value}


def _as_faces(value: Any) -> Any:
    if isinstance(value, dict) and {plain_key(key) for key in value} <= {"front", "rear"}:
        faces = {plain_key(key): points for key, points in value.items()}
        return [faces.get("front", 0), faces.get("rear", 0)]
    return value.split("/") if isinstance(value, str) else as_list(value) or [0]


def _as_tech(value: Any) -> Any:
    words = {"is": "inner sphere", "innersphere": "inner sphere", "clan": "clan", "cl": "clan"}
    if isinstance(value, str) and "mixed" in value.lower():
        raise ValueError(
            "`tech` is the chassis's own base | write `inner sphere` or `clan`, and add `mixed: true`"
        )
    return words.get(match_key(value), value) if isinstance(value, str) else value


TechBase = Annotated[Literal["inner sphere", "clan"], BeforeValidator(_as_tech)]


def _keyed_by_location(schema: dict[str, Any]) -> None:
    for branch in schema.get("anyOf", [schema]):
        if isinstance(each := branch.get("additionalProperties"), dict):
            branch["properties"] = {location.value: each for location in Location}


def file_key(description: str, default: Any = None, **limits: Any) -> Any:
    """A key of a design file, with what the reference page and the schema say of it."""
    return Field(default, description=description, **limits)


def _by_location(description: str) -> Any:
    return Field({}, description=description, json_schema_extra=_keyed_by_location)


class ItemFile(FileModel):
    """An item in full. Most are written as plain text: `Medium Laser (rear) x2`."""

    item: Text = Field(description="Its name.")
    count: Annotated[int, Field(ge=1, le=99)] = file_key("How many.", 1)
    rear: bool = file_key("It faces the rear.", False)
    turret: bool = file_key("It is in a turret.", False)
    pod: bool | None = file_key(
        "It is in an OmniMech's pod. A configuration's items are, unless this is false."
    )
    armored: bool = file_key("It is an armored component.", False)
    tons: Tons | None = file_key("The size of cargo or communications equipment.")
    split: dict[str, Annotated[int, Field(ge=1, le=12)]] = _by_location(
        "A large weapon's slots in an adjoining location: `{right_torso: 2}`."
    )


Item = Annotated[ItemFile, BeforeValidator(as_item, json_schema_input_type=str | ItemFile | None)]
Items = Annotated[
    list[Item],
    Field(max_length=60),
    BeforeValidator(as_items, json_schema_input_type=list[Item] | str | None),
]
Faces = Annotated[
    list[Count],
    Field(max_length=2),
    BeforeValidator(_as_faces, json_schema_input_type=int | list[int] | dict[str, int] | str),
]
Texts = Annotated[
    list[str], BeforeValidator(as_list, json_schema_input_type=str | float | list[str | float] | None)
]


def as_armor(value: Any) -> Any:
    if isinstance(value, str) and value.lower() in ("max", "maximum"):
        return {"max": True}
    if isinstance(value, str):
        raise ValueError(
            f"`armor` cannot be `{value}` | write `max`, `{{tons: 10}}`, or the points of each location"
        )
    return value


class ArmorFile(FileModel):
    """Points by location, and perhaps the weight to spread over the locations not given."""

    model_config = ConfigDict(extra="allow", json_schema_extra=_keyed_by_location)
    __pydantic_extra__: dict[str, Faces] = Field(init=False)

    tons: Tons | None = file_key("The weight to buy.")
    max: bool = file_key("Fill every location not given.", False)
    arms: Faces = file_key("The points of each arm. On a quad, these are the front legs.", [])
    legs: Faces = file_key("The points of each leg, however many there are.", [])
    side_torsos: Faces = file_key("The points of each side torso, as `[front, rear]`.", [])


class DonorFile(FileModel):
    """The 'Mech from which one location of a FrankenMech comes. A number alone is its tonnage."""

    tons: Count | None = file_key("Its tonnage. By default, the FrankenMech's own.")
    structure: Text = file_key("Its type of internal structure. By default, the design's `structure`.", "")
    name: Text = file_key("Its name.", "")
    kind: Text = file_key("MegaMek's word for its type of unit.", "")


def _as_donor(value: Any) -> Any:
    return value if isinstance(value, dict) else {"tons": value}


DonorEntry = Annotated[DonorFile, BeforeValidator(_as_donor, json_schema_input_type=int | DonorFile)]


def _split_heat_sinks(data: Any) -> Any:
    """`heat_sinks: 12 double` as its two keys."""
    if isinstance(data, dict):
        data = {plain_key(str(key)): value for key, value in data.items()}
        both = re.fullmatch(r"(\d+)\s+(\D.*)", str(data.get("heat_sinks")))
        if both and "heat_sink_type" not in data:
            data |= {"heat_sinks": both[1], "heat_sink_type": both[2]}
    return data


class DescribedFile(FileModel):
    """The keys that every design and configuration takes, whatever its kind of unit."""

    rules: (
        Annotated[
            Literal["1985", "introductory", "standard", "advanced", "experimental"],
            BeforeValidator(
                lambda value: str(value).lower(),
                json_schema_input_type=Literal[
                    1985, "1985", "introductory", "standard", "advanced", "experimental"
                ],
            ),
        ]
        | None
    ) = file_key("The rules that the design is held to. Without it, all of today's equipment is allowed.")
    rules_level: Count | None = file_key(
        "An imported file's own rules level, 1 to 5. It is not checked, and is raised on export if need be."
    )
    year: Annotated[int, Field(ge=0, le=999_999_999)] | None = file_key("The year that the design appeared.")
    source: Annotated[str, Field(max_length=2000)] = file_key("The book that it is from.", "")
    role: Text = file_key("Its Alpha Strike role, in place of the suggested one.", "")
    mul_id: Annotated[int, Field(ge=0, le=999_999_999)] | None = file_key(
        "Its number in the Master Unit List."
    )
    mixed: bool = file_key("It may carry both tech bases' equipment, named `Clan ...` or `IS ...`.", False)
    quirks: Texts = file_key(
        "Design quirks, by name or by MegaMek's code. They print, and change no value.", []
    )
    weapon_quirks: Texts = file_key(
        "Weapon quirks, each as `quirk:location:weapon`, or in MegaMek's form `code:location:slot:weapon`.",
        [],
    )
    prose: dict[str, Texts] = file_key(
        "Text under `overview`, `capabilities`, `deployment`, `history` or `notes`.", {}
    )
    other: dict[str, Texts] = file_key(
        "Further keys of a MegaMek file, such as `manufacturer`, kept as they are.", {}
    )


class ConfigurationFile(DescribedFile):
    """What one configuration of an OmniMech adds to its base, or changes."""

    jump: Count = file_key("The number of jump jets, or of UMUs.", 0)
    jump_type: Text = file_key(
        "`standard`, `improved`, `prototype`, `prototype improved` or `umu`.", "standard"
    )
    heat_sinks: Annotated[Count | None, WithJsonSchema({"type": ["integer", "string"]})] = file_key(
        "The total, the engine's free ones included. `12 double` also gives the type."
    )
    actuators: dict[str, Annotated[Literal["full", "no hand", "no lower arm"], Lowered]] = _by_location(
        "For each arm: `full`, `no hand` or `no lower arm`. Those that an item displaces go by themselves."
    )
    clan_case: dict[str, bool] = _by_location(
        "`false` for a location of a Clan chassis that lacks its built-in CASE, "
        "or `true` for one of a mixed Inner Sphere chassis that has Clan CASE."
    )
    equipment: dict[str, Items] = _by_location(
        "The items in each location, in slot order. Gear listed under `anywhere` is placed for you."
    )
    slots: dict[str, Items] = _by_location(
        "Pins every slot of a location, actuators and engine included. Here `x3` means three slots."
    )


class DesignFile(ConfigurationFile):
    """A 'Mech design."""

    format: Annotated[int, Field(ge=1, le=FORMAT)] = file_key("The version of this file format.", FORMAT)
    based_on: Annotated[str, Field(max_length=500)] = file_key(
        "A design's name, or a path from this file. Then state only what differs.", ""
    )
    checksum: Text = file_key(
        "Written by `convert`, so that an edited design is not exported as its original.",
        "",
    )
    chassis: Text = file_key("The 'Mech's name. Required.", "")
    model: Text = file_key("Its model or variant.", "")
    clan_name: Text = file_key("A Clan 'Mech's second name.", "")
    tech: TechBase = file_key(
        "The chassis's tech base. A bare equipment name means that base's make.", "inner sphere"
    )
    body: Annotated[Literal["biped", "quad", "tripod", "lam", "quadvee"], Lowered] = file_key(
        "The body plan.", "biped"
    )
    omni: bool = file_key("It is an OmniMech. `configurations` implies this.", False)
    tons: Count = file_key("Its weight. Required.", 0)
    walk: Count = file_key("Walking MP, from which the engine rating follows. Required.", 0)
    jump_booster: Count = file_key("The MP of a mechanical jump booster.", 0)
    engine: Text = file_key("The engine's type.", "fusion")
    gyro: Text = file_key("The gyro's type. By default, the one that suits the chassis.", "")
    cockpit: Text = file_key(
        "The cockpit's type. By default, the one that suits the chassis. "
        "A primitive one makes a primitive 'Mech.",
        "",
    )
    structure: Text = file_key(
        "The internal structure's type. `industrial` makes an IndustrialMech.", "standard"
    )
    donors: dict[str, DonorEntry] = _by_location(
        "Makes a FrankenMech. For a location, the tonnage of the 'Mech that it comes from, "
        "or `{tons: 45, structure: endo steel, name: Phoenix Hawk}`."
    )
    myomer: Text = file_key(
        "`standard`, `triple-strength`, `prototype triple-strength`, `industrial triple-strength` "
        "or `super-cooled`.",
        "standard",
    )
    heat_sink_type: Text = file_key("`single`, `double`, `laser` or `compact`.", "single")
    base_heat_sinks: Count | None = file_key("How many of an OmniMech's heat sinks are fixed.")
    heat_sink_kit: bool = file_key("It has the RISC heat sink override kit.", False)
    full_head_ejection: bool = file_key("It has a full-head ejection system.", False)
    bimodal: bool = file_key("A LAM has no AirMech mode.", False)
    motive: Annotated[Literal["tracks", "wheels"], Lowered] = file_key(
        "Whether a QuadVee drives on `tracks` or `wheels` in its vehicle mode. Other bodies ignore it.",
        "tracks",
    )
    fractional: bool = file_key("Weigh components to the kilogram, not the half ton.", False)
    armor_type: Text = file_key("The armor's type.", "standard")
    patchwork: dict[str, Text] = _by_location(
        "The armor type of each location that differs from `armor_type`."
    )
    armor: Annotated[
        ArmorFile | None, BeforeValidator(as_armor, json_schema_input_type=Literal["max"] | ArmorFile)
    ] = file_key(
        "Points by location, or for all the `arms`, `legs` or `side_torsos`; a torso takes `[front, rear]`. "
        "`max` fills every location, and `tons: 10` spreads that weight over the locations not given."
    )
    comments: Texts = file_key("An MTF file's comment lines, such as its licence notice.", [])
    configurations: dict[str, Annotated[ConfigurationFile, BeforeValidator(lambda value: value or {})]] = (
        file_key(
            "An OmniMech's configurations by name. Each is a design: the base with this added.",
            {},
            max_length=100,
        )
    )

    _heat_sinks = model_validator(mode="before")(_split_heat_sinks)
