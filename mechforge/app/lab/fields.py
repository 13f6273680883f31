"""The fields of the form that each stand for a key of the design, with the choices that they offer."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from mechforge.app.lab.allowed import why_not_feature, why_not_item
from mechforge.app.requests import SEARCH_ROLES
from mechforge.construction import anatomy
from mechforge.construction.armor import legal_tonnages
from mechforge.construction.draft import Draft
from mechforge.construction.features import component_feature
from mechforge.construction.layout import is_jet
from mechforge.core.location import Body
from mechforge.core.rounding import tons
from mechforge.core.text import counted
from mechforge.rulesets.components import Component, Components
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import RULES
from mechforge.units.movement import movement_of, with_boost

STANDARD = "standard"
TECH_BASES = {
    "inner sphere": "Inner Sphere",
    "clan": "Clan",
    "mixed inner sphere": "Mixed, IS chassis",
    "mixed clan": "Mixed, Clan chassis",
}
_BODIES = {
    "biped": "Biped",
    "quad": "Quad",
    "tripod": "Tripod",
    "lam": "Land-Air 'Mech",
    "quadvee": "QuadVee",
}


class Choice(NamedTuple):
    """One entry of a list. `why_not` is empty if the design's tech base, rules and year allow it."""

    value: str
    label: str
    why_not: str = ""


class Field(NamedTuple):
    """One control. `hint` says what follows from its value, such as a weight."""

    label: str
    kind: Literal["text", "number", "choice", "tick"]
    value: str | int | bool
    hint: str = ""
    choices: tuple[Choice, ...] = ()
    least: int = 0
    most: int = 99
    step: int = 1


def fields_of(draft: Draft) -> dict[str, Field]:
    """The fields that apply to this 'Mech, by their keys."""
    return _identity(draft) | _chassis(draft) | _movement(draft) | _heat(draft) | _options(draft)


def _choice(label: str, value: str, choices: Iterable[Choice], hint: str = "") -> Field:
    """A list always has the design's own value, even one that it would not offer."""
    offered = tuple(choices)
    if all(each.value != value for each in offered):
        offered += (Choice(value, value),)
    return Field(label, "choice", value, hint, offered)


def _plain(labels: dict[str, str]) -> list[Choice]:
    return [Choice(value, label) for value, label in labels.items()]


def _identity(draft: Draft) -> dict[str, Field]:
    frame = draft.frame
    identity = draft.mech.identity
    model = identity.model.removesuffix(draft.design.configuration).strip()
    tech = ("mixed " if frame.mixed else "") + frame.tech.lower()
    rules = {"": "Any of today's"} | {name: name.capitalize() for name in RULES} | {"1985": "The 1985 book"}
    roles = [name.replace("-", " ").title() for name in SEARCH_ROLES]
    fields = {
        "chassis": Field("Chassis", "text", identity.chassis),
        "model": Field("Model", "text", model),
        "tech": _choice("Tech base", tech, _plain(TECH_BASES)),
        "rules": _choice(
            "Rules", draft.rules or "", _plain(rules), f"Its parts are {draft.mech.level.label}"
        ),
        "year": Field("Year", "number", identity.year or "", least=1900, most=9999),
        "source": Field("Source", "text", identity.source),
        "role": _choice("Role", identity.role, _plain({"": "As suggested"} | {role: role for role in roles})),
    }
    if frame.clan or identity.clan_name:
        fields["clan_name"] = Field("Clan name", "text", identity.clan_name)
    return fields


def _weight(draft: Draft, part: str) -> str:
    mass_kg = draft.mech.masses_kg.get(part)
    return tons(mass_kg) if mass_kg and draft.chassis_known else ""


def _component(draft: Draft, key: str, kinds: Components[Any], own: Component) -> Field:
    tech = draft.frame.tech
    choices = []
    for part in kinds:
        name = kinds.name_of(part, tech)
        choices.append(Choice(name, name, why_not_feature(component_feature(part, key), draft)))
    return _choice(key.capitalize(), kinds.name_of(own, tech), choices, _weight(draft, key))


def _item_choice(item: Equipment, draft: Draft, noun: str) -> Choice:
    """An item by the name that its key takes, which is without the noun: `Double`, or `Improved`."""
    name = draft.catalogue.name_of(item, draft.frame.tech)
    label = "Standard" if name == noun else name.removesuffix(f" {noun}")
    return Choice(STANDARD if name == noun else label, label, why_not_item(item, draft))


def _chassis(draft: Draft) -> dict[str, Field]:
    frame = draft.frame
    ruleset = draft.ruleset
    tonnages = legal_tonnages(ruleset)
    myomers = [_item_choice(item, draft, "Myomer") for item in draft.catalogue if item.category == "myomer"]
    own = [_item_choice(mount.item, draft, "Myomer").value for mount in draft.mech.all("myomer")]
    engine = _component(draft, "engine", ruleset.engines, frame.engine)
    armor = _component(draft, "armor", ruleset.armors, next(iter(frame.armor_types.values())))
    return {
        "tons": Field("Tons", "number", frame.tons, least=min(tonnages), most=max(tonnages), step=5),
        "body": _choice("Body", frame.body.value, _plain(_BODIES)),
        "engine": engine._replace(hint=", ".join(filter(None, (f"{frame.rating} rating", engine.hint)))),
        "gyro": _component(draft, "gyro", ruleset.gyros, frame.gyro),
        "cockpit": _component(draft, "cockpit", ruleset.cockpits, frame.cockpit),
        "structure": _component(draft, "structure", ruleset.structures, frame.structure),
        "myomer": _choice("Myomer", own[0] if own else STANDARD, [Choice(STANDARD, "Standard"), *myomers]),
        "armor_type": armor._replace(label="Type", hint="Patchwork, in the YAML" if frame.patchwork else ""),
    }


def _movement(draft: Draft) -> dict[str, Field]:
    design = draft.design
    jets = [_item_choice(item, draft, "Jump Jet") for item in draft.catalogue if is_jet(item)]
    mounted = [mount for mount in draft.mech.mounts if is_jet(mount.item)]
    jets_kg = sum(mount.mass_kg for mount in mounted)
    jet = mounted[0].item if mounted else design.jet
    movement = movement_of(draft.mech)
    runs = f"Runs {with_boost(movement.run, movement.boosted_run)}"
    return {
        "walk": Field("Walk", "number", draft.frame.walk_mp, runs, least=1),
        "jump": Field("Jump jets", "number", len(mounted), tons(jets_kg) if jets_kg else ""),
        "jump_type": _choice("Type of jet", _item_choice(jet, draft, "Jump Jet").value, jets),
    }


def _heat(draft: Draft) -> dict[str, Field]:
    frame = draft.frame
    kinds = [item for item in draft.catalogue if item.category == "heat-sink" and item.sink_count == 1]
    in_engine = min(frame.heat_sinks, anatomy.sinks_in_engine(frame, draft.rules))
    own = _item_choice(frame.sink, draft, "Heat Sink").value
    choices = [_item_choice(item, draft, "Heat Sink") for item in kinds]
    fields = {
        "heat_sinks": Field("Heat sinks", "number", frame.heat_sinks, f"{in_engine} in the engine"),
        "heat_sink_type": _choice("Type of sink", own, choices, f"Sheds {draft.mech.dissipation} heat"),
    }
    if frame.omni and "configurations" not in draft.design.places:
        fixed = frame.heat_sinks if frame.base_heat_sinks is None else frame.base_heat_sinks
        in_pods = counted(max(0, frame.heat_sinks - fixed), "pod")
        fields["base_heat_sinks"] = Field("Fixed sinks", "number", fixed, f"and {in_pods}")
    return fields


def _options(draft: Draft) -> dict[str, Field]:
    frame = draft.frame
    fields = {
        "fractional": Field("Fractional accounting", "tick", frame.fractional),
        "full_head_ejection": Field("Full-head ejection", "tick", frame.full_head_ejection),
        "heat_sink_kit": Field("Heat sink override kit", "tick", frame.heat_sink_kit),
        "jump_booster": Field("Jump booster", "number", frame.booster_mp),
    }
    if "configurations" not in draft.design.places:
        fields["omni"] = Field("OmniMech", "tick", frame.omni)
    if frame.body == Body.LAM:
        fields["bimodal"] = Field("Bimodal", "tick", frame.bimodal)
    if frame.body == Body.QUADVEE:
        motives = _plain({"tracks": "Tracks", "wheels": "Wheels"})
        fields["motive"] = _choice("Drives on", "wheels" if frame.wheeled else "tracks", motives)
    return fields
