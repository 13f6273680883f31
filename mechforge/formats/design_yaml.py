"""Reading our own YAML designs: a base, the design it is `based_on`, and its configurations."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.location import (
    ARMS,
    CT,
    ON_A_QUAD,
    SIDE_TORSOS,
    TORSOS,
    Body,
    Location,
    adjoin,
    find_location,
)
from mechforge.core.text import did_you_mean, listed
from mechforge.formats.design_file import (
    ACTUATORS,
    FORMAT,
    ArmorFile,
    ConfigurationFile,
    DesignFile,
    ItemFile,
)
from mechforge.formats.design_layers import (
    ANYWHERE,
    Layer,
    configuration_layer,
    identity_of,
    inherited_layer,
    last_values,
    require_keys,
)
from mechforge.formats.file_model import BAD_VALUE, parse_model
from mechforge.formats.item_text import read_item
from mechforge.formats.mtf_lines import DESIGN_KEYS, NO_CASE_KEY, STRUCTURE_KEYS, is_clan_case
from mechforge.formats.yaml_file import YamlFile, plain_key
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import (
    PROSE_KEYS,
    Design,
    Entry,
    Pinned,
    find_component,
    find_sink,
    unknown_component,
    usual_cockpit,
    usual_gyro,
)
from mechforge.units.mech import Donor, Frame, Identity, Slot

BAD_LOCATION = Code(
    "bad-location", "A location is unknown, not on this body, or cannot take what is given for it."
)
KEY_UNDER_OTHER = Code(
    "key-under-other",
    "`other` holds an MTF line on Clan CASE or a FrankenMech, which changes no value there. "
    "For a FrankenMech this is an error.",
    "warning",
)

ARMOR_GROUPS = ("legs", "arms", "side_torsos")
_MTF_KEY = re.compile(r"[a-z][a-z0-9_-]*( [a-z0-9_-]+){0,3}")

BaseFinder = Callable[[str, Place], dict[str, Any]]
"""Gives the design that `based_on` names, as the data of a YAML file."""


_Layer = Layer[ConfigurationFile]


def read_design_yaml(file: YamlFile, ruleset: Ruleset, find_base: BaseFinder) -> list[Design]:
    """One design, or one for each configuration. Raises InputError if the file's shape is wrong."""
    stated = parse_model(DesignFile, file, FORMAT)
    layers: list[_Layer] = [Layer(stated, file.place)]
    if stated.based_on:
        at = file.place("based_on")
        layers.insert(0, inherited_layer(DesignFile, find_base(stated.based_on, at), at))
    else:
        require_keys(stated, ("chassis", "tons", "walk"), file)

    base = _Reader(layers, file.file, ruleset).design()
    if not stated.configurations:
        return [base]
    shared_places = {"configurations": file.place("configurations", key=True)}
    base.places = {**base.places, **shared_places}
    designs = []
    for name, configuration in stated.configurations.items():
        design = _Reader(
            [*layers, configuration_layer(configuration, name, file)], file.file, ruleset
        ).design()
        design.configuration = name
        design.base = base
        design.places = {**design.places, **shared_places}
        designs.append(design)
    return designs


class _Reader:
    def __init__(self, layers: list[_Layer], file: str, ruleset: Ruleset) -> None:
        self.layers, self.file, self.ruleset = layers, file, ruleset
        self.faults: list[Diagnostic] = []
        self.marked_fixed: list[Entry] = []
        values, self.places = last_values(layers)
        self.stated = DesignFile.model_construct(**values)
        self.configuration = layers[-1].configuration
        self.tech = Tech.CLAN if self.stated.tech == "clan" else Tech.INNER_SPHERE
        self.body = Body(self.stated.body)

    def at(self, key: str) -> Place:
        return self.places.get(key, Place(self.file, 1))

    def design(self) -> Design:
        stated = self.stated
        design = Design(self.file, self.identity(), self.frame(), self.jet(), stated.jump, rules=stated.rules)
        self.armor(design)
        self.equipment(design)
        design.marked_fixed = self.marked_fixed
        self.clan_case(design)
        self.donors(design)
        for layer, name, location, value in self.by_location("actuators"):
            if location in self.body.arms:
                design.actuators[location] = ACTUATORS[value]
            else:
                self.refuse(
                    "only an arm's actuators can be removed", layer.place("actuators", name), "delete this"
                )
        design.places, design.diagnostics, design.guessed = self.places, self.faults, bool(self.faults)
        design.diagnostics += self.misplaced_keys(design.identity)
        return design

    def clan_case(self, design: Design) -> None:
        """Settle which locations have Clan CASE. It may be listed as an item, or under its own key."""
        stated: dict[Location, bool] = {}
        for entry in list(design.equipment):
            if entry.slot and entry.slot.item.id == "clan-case":
                design.equipment.remove(entry)
                if entry.location:
                    stated[entry.location] = True
                    self.places.setdefault("clan_case", entry.place)
        for _, _, location, has_case in self.by_location("clan_case"):
            stated[location] = has_case
        exceptions = [location for location, has_case in stated.items() if has_case != design.frame.clan]
        if exceptions:
            design.frame = replace(design.frame, case_exceptions=frozenset(exceptions))

    def donors(self, design: Design) -> None:
        """Make the design a FrankenMech, if it names any donor."""
        frame = design.frame
        donors = {}
        for layer, name, location, stated in self.by_location("donors"):
            structure = frame.structure
            if stated.structure:
                at = layer.place("donors", name)
                kinds = self.ruleset.structures
                structure = find_component(kinds, "structure", stated.structure, self.tech, at, self.faults)
            tons = frame.tons if stated.tons is None else stated.tons
            donors[location] = Donor(tons, structure, stated.name, stated.kind)
        if donors:
            donors = dict.fromkeys(self.body.locations, Donor(frame.tons, frame.structure)) | donors
            design.frame = replace(frame, donors=donors, structure=donors[CT].structure)

    def misplaced_keys(self, identity: Identity) -> list[Diagnostic]:
        """A finding for MTF lines under `other` that build a design only when they have our own keys."""
        found = []
        for key, value in identity.other:
            if key in STRUCTURE_KEYS:
                message = "the lines under `other` describe a FrankenMech, but these figures are not one's"
                fault = KEY_UNDER_OTHER(message, self.at("other"), "state them under `donors`")
                found.append(replace(fault, severity="error"))
            elif key == NO_CASE_KEY or (key == "nocrit" and is_clan_case(value, self.ruleset.catalogue)):
                message = f"`{key}: {value}` under `other` changes no value"
                found.append(KEY_UNDER_OTHER(message, self.at("other"), "state it under `clan_case`"))
        return list(dict.fromkeys(found))

    def refuse(self, message: str, at: Place, remedy: str) -> None:
        self.faults.append(BAD_LOCATION(message, at, remedy))

    def location(self, name: str, at: Place, groups: tuple[str, ...] = ()) -> Location | None:
        location = find_location(name)
        if location and self.body.four_legged:
            location = ON_A_QUAD.get(location, location)
        if location not in self.body.locations:
            names = [*(where.value for where in self.body.locations), *groups]
            choices = f"write {listed(names, 'or')}"
            if location:
                self.refuse(f"a {self.body} has no {location.label}", at, f"change `body`, or {choices}")
            else:
                self.refuse(f"`{name}` is not a location", at, did_you_mean(name, names, choices))
            return None
        return location

    def by_location(self, key: str) -> Iterator[tuple[_Layer, str, Location, Any]]:
        for layer in self.layers:
            yield from self.in_layer(layer, key, getattr(layer.stated, key, {}))

    def in_layer(
        self, layer: _Layer, key: str, stated: Mapping[str, Any]
    ) -> Iterator[tuple[_Layer, str, Location, Any]]:
        seen = set()
        for name, value in stated.items():
            at = layer.place(key, name, key=True)
            if location := self.location(name, at, ARMOR_GROUPS if key == "armor" else ()):
                if location in seen:
                    self.refuse(f"the {location.label} is given twice", at, "keep one")
                seen.add(location)
                self.places[f"{'equipment' if key == 'slots' else key}.{location}"] = layer.place(key, name)
                yield layer, name, location, value

    def identity(self) -> Identity:
        def free(key: str) -> bool:
            taken = key in DESIGN_KEYS or key in (*PROSE_KEYS, "quirk", "weaponquirk")
            return bool(_MTF_KEY.fullmatch(key)) and not taken

        remedy = "use up to four plain words that are not one of MTF's own design keys"
        return identity_of(self.layers, free, remedy, self.faults)

    def make(self, key: str, usual: str = "") -> tuple[str, str, Tech, Place, list[Diagnostic]]:
        return (
            key.removesuffix("_type"),
            getattr(self.stated, key) or usual,
            self.tech,
            self.at(key),
            self.faults,
        )

    def frame(self) -> Frame:
        stated, ruleset = self.stated, self.ruleset
        engine = find_component(ruleset.engines, *self.make("engine"))
        structure = find_component(ruleset.structures, *self.make("structure"))
        cockpit = usual_cockpit(self.body, stated.tons, structure.id == "industrial")
        armor_types = dict.fromkeys(
            self.body.locations, find_component(ruleset.armors, *self.make("armor_type"))
        )
        for layer, name, location, kind in self.by_location("patchwork"):
            at = layer.place("patchwork", name)
            armor_types[location] = find_component(ruleset.armors, "armor", kind, self.tech, at, self.faults)
        sink = find_sink(stated.heat_sink_type, self.tech, ruleset)
        if sink is None:
            known = ("single", "double", "laser", "compact")
            self.faults.append(
                unknown_component("heat sink", stated.heat_sink_type, known, self.at("heat_sink_type"))
            )
        base_heat_sinks = stated.base_heat_sinks
        if self.configuration and base_heat_sinks is None:
            fixed = [
                layer.stated.heat_sinks for layer in self.layers[:-1] if layer.stated.heat_sinks is not None
            ]
            base_heat_sinks = fixed[-1] if fixed else engine.free_sinks
        heat_sinks = engine.free_sinks if stated.heat_sinks is None else stated.heat_sinks
        if stated.configurations and not self.configuration and base_heat_sinks is not None:
            heat_sinks = base_heat_sinks  # This is the base chassis by itself.
        if self.configuration and heat_sinks < (base_heat_sinks or 0):
            message = (
                f"the base has {base_heat_sinks} fixed heat sinks, "
                f"so a configuration cannot have {heat_sinks}"
            )
            self.faults.append(
                BAD_VALUE(message, self.at("heat_sinks"), "give the total, fixed ones included")
            )
        return Frame(
            stated.tons,
            stated.walk,
            engine,
            find_component(ruleset.gyros, *self.make("gyro", usual_gyro(stated.tons))),
            find_component(ruleset.cockpits, *self.make("cockpit", cockpit)),
            structure,
            armor_types,
            heat_sinks,
            sink or ruleset.catalogue["single-heat-sink"],
            body=self.body,
            tech=self.tech,
            mixed=stated.mixed,
            omni=stated.omni or bool(stated.configurations),
            patchwork=bool(stated.patchwork),
            base_heat_sinks=base_heat_sinks,
            booster_mp=stated.jump_booster,
            bimodal=stated.bimodal and self.body == Body.LAM,
            wheeled=stated.motive == "wheels" and self.body == Body.QUADVEE,
            full_head_ejection=stated.full_head_ejection,
            heat_sink_kit=stated.heat_sink_kit,
            fractional=stated.fractional,
        )

    def of_kind(self, key: str, noun: str, suits: Callable[[Equipment], bool]) -> Equipment | None:
        """The item that a key such as `jump_type` names, with or without its noun."""
        name, catalogue = getattr(self.stated, key), self.ruleset.catalogue
        found = catalogue.find(f"{name} {noun}", self.tech) or catalogue.find(name, self.tech)
        if found is None or not suits(found):
            if name.lower() != "standard":
                known = [
                    "standard",
                    *(item.name.lower().removesuffix(f" {noun}") for item in catalogue if suits(item)),
                ]
                self.faults.append(unknown_component(noun, name, known, self.at(key)))
            return None
        return found

    def jet(self) -> Equipment:
        usual = self.ruleset.catalogue["jump-jet"]
        if "jump_type" not in self.places:
            return usual
        return (
            self.of_kind("jump_type", "jump jet", lambda item: "jump-jet" in item.flags or item.id == "umu")
            or usual
        )

    def armor(self, design: Design) -> None:
        for layer in self.layers:
            stated = getattr(layer.stated, "armor", None)
            if stated is None:
                continue
            if stated.max or stated.tons is not None:
                design.armor, design.rear_armor = {}, {}
                design.most_armor, design.armor_kg = (
                    stated.max,
                    None if stated.tons is None else int(stated.tons * 1000),
                )
                self.places["armor.tons"] = layer.place("armor", "tons")
            self.armor_groups(design, layer, stated)
            for _, name, location, faces in self.in_layer(layer, "armor", stated.model_extra):
                at = layer.place("armor", name)
                design.armor[location] = faces[0]
                if location in TORSOS:
                    design.rear_armor[location] = sum(faces[1:])
                elif len(faces) > 1:
                    self.refuse(f"the {location.label} has no rear armor", at, "give it one number")

    def armor_groups(self, design: Design, layer: _Layer, stated: ArmorFile) -> None:
        """Armor given for several locations at once. A location's own key is read later, and so wins."""
        # A quad's arms are its front legs, as its `left_arm` is. They are read after its `legs`.
        arms = self.body.arms or tuple(ON_A_QUAD[arm] for arm in ARMS)
        members = {"legs": self.body.legs, "arms": arms, "side_torsos": SIDE_TORSOS}
        for group in ARMOR_GROUPS:
            faces = getattr(stated, group)
            if not faces:
                continue
            at = layer.place("armor", group)
            if len(faces) > 1 and group != "side_torsos":
                self.refuse(f"the {group} have no rear armor", at, "give one number, the points of each")
            for location in members[group]:
                self.places[f"armor.{location}"] = at
                design.armor[location] = faces[0]
                if location in TORSOS:
                    design.rear_armor[location] = sum(faces[1:])

    def equipment(self, design: Design) -> None:
        by_place: dict[Location | None, list[Entry]] = {}
        for layer in self.layers:
            placed = {
                name: items for name, items in layer.stated.equipment.items() if plain_key(name) != ANYWHERE
            }
            lists: list[tuple[str, Location | None]] = [
                (name, location) for _, name, location, _ in self.in_layer(layer, "equipment", placed)
            ]
            for name, location in [
                *lists,
                *((name, None) for name in layer.stated.equipment if name not in placed),
            ]:
                entries = list(self.entries(layer, name, location))
                by_place[location] = (by_place.get(location, []) if layer.configuration else []) + entries
                if location and location in design.pinned and layer.configuration:
                    self.refuse(
                        f"the base pins every slot of the {location.label}",
                        layer.place("equipment", name),
                        "list the base's items under `equipment`",
                    )
                if location:
                    design.pinned.pop(location, None)
            for _, name, location, items in self.in_layer(layer, "slots", layer.stated.slots):
                if any(location == other for _, other in lists):
                    at = layer.place("slots", name, key=True)
                    self.refuse(f"the {location.label} is under both `equipment` and `slots`", at, "keep one")
                by_place.pop(location, None)
                design.pinned[location] = self.pinned(layer, name, items)
        design.equipment = [entry for entries in by_place.values() for entry in entries]
        if "myomer" in self.places and (
            myomer := self.of_kind("myomer", "myomer", lambda i: i.category == "myomer")
        ):
            design.equipment.append(Entry(Slot(myomer), None, self.at("myomer")))
        for entry in design.equipment:
            for other, _, _ in entry.split:
                if other in design.pinned:
                    self.refuse(
                        f"the {other.label} is pinned, so no piece can be added to it",
                        entry.place,
                        "pin both locations, or neither",
                    )

    def pinned(self, layer: _Layer, name: str, items: list[ItemFile]) -> Pinned:
        slots: list[Slot | None] = []
        places: list[Place] = []
        for number, stated in enumerate(items):
            slot, count = read_item(stated, self.tech, self.ruleset.catalogue, in_pod=False)
            slots += [slot] * count
            places += [layer.place("slots", name, number)] * count
        return Pinned(slots, places)

    def entries(self, layer: _Layer, name: str, location: Location | None) -> Iterator[Entry]:
        for number, stated in enumerate(layer.stated.equipment[name]):
            at = layer.place("equipment", name, number)
            slot, count = read_item(
                stated, self.tech, self.ruleset.catalogue, in_pod=bool(layer.configuration)
            )
            if slot and location is None and not goes_anywhere(slot.item):
                message = (
                    f"where {slot.item.name} sits changes how the 'Mech fights, so it is not placed for you"
                )
                self.refuse(message, at, "list it under a location")
            if slot and layer.configuration and not slot.pod and can_be_in_a_pod(slot.item):
                self.marked_fixed.append(Entry(slot, location, at))
            pieces = []
            for other_name, slots in stated.split.items():
                other = self.location(other_name, at)
                if other and location and not adjoin(location, other):
                    message = f"the {other.label} does not adjoin the {location.label}"
                    self.refuse(
                        message, at, "split between a limb and its side torso, or a side torso and the center"
                    )
                pieces += [(other, slots, None)] if other else []
            yield from [Entry(slot, location, at, None, tuple(pieces))] * count


def can_be_in_a_pod(item: Equipment) -> bool:
    return item.category not in ("system", "structure", "armor") and "fixed-only" not in item.flags


def goes_anywhere(item: Equipment) -> bool:
    """Whether MechForge may choose an item's place, since that makes no difference in play."""
    if "spread" in item.flags:
        return True
    bound = {"case", "case-ii", "turret", "harjel-repair"}.intersection(item.flags)
    local = item.id in ("actuator-enhancement-system", "modular-armor", "harjel", "dumper")
    return not (
        item.is_weapon
        or item.explosive
        or bound
        or local
        or item.category in ("ammunition", "enhancement", "physical", "system")
    )
