"""One vehicle's design from the layers of a YAML file: its base's, its own, and a configuration's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from mechforge.core.diagnostic import Code, Diagnostic, Place, has_errors
from mechforge.core.text import counted, match_key
from mechforge.formats.design_layers import ANYWHERE, Layer, identity_of, last_values
from mechforge.formats.design_yaml import BAD_LOCATION
from mechforge.formats.file_model import BAD_VALUE
from mechforge.formats.unit_file import MOST_ITEMS
from mechforge.formats.yaml_file import plain_key
from mechforge.kinds.loads import Bay
from mechforge.kinds.vehicle.blk import NO_ENGINE, is_other_tag
from mechforge.kinds.vehicle.design import Entry, VehicleDesign
from mechforge.kinds.vehicle.form.armor import spread_armor
from mechforge.kinds.vehicle.form.items import Listed, read_vehicle_item
from mechforge.kinds.vehicle.form.keys import VehicleConfigurationFile, VehicleFile
from mechforge.kinds.vehicle.form.locations import Named, lacking, locations_named
from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.kinds.vehicle.gear import JUMP_JET, vehicle_catalogue
from mechforge.kinds.vehicle.motives import Motive, motives_of
from mechforge.kinds.vehicle.provenance import checksum
from mechforge.rulesets.components import Armor, Engine
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.design import NOT_MODELLED, find_component, unknown_component

VehicleLayer = Layer[VehicleConfigurationFile]

MARKED_FIXED = Code(
    "omnivehicle-fixed-mark",
    "A configuration of an OmniVehicle marks an item as `(fixed)`, though only the base has fixed items.",
    "warning",
)

# Items are kept in the order of a .blk file, so that the order of a file's locations changes no result.
_IN_ORDER = list(Location)
# Other words that players use for a motive type.
_MOTIVE_WORDS = {
    "tracks": "tracked",
    "wheels": "wheeled",
    "hovercraft": "hover",
    "helicopter": "vtol",
    "displacement": "naval",
}


class DesignReader:
    """Reads one design from its layers. `turrets` is how many the whole file gives the chassis."""

    def __init__(self, layers: Sequence[VehicleLayer], turrets: int, file: str, ruleset: Ruleset) -> None:
        self.layers = layers
        self.turrets = turrets
        self.file = file
        self.ruleset = ruleset
        self.faults: list[Diagnostic] = []
        values, self.places = last_values(layers)
        self.stated = VehicleFile.model_construct(**values)
        self.tech = Tech.CLAN if self.stated.tech == "clan" else Tech.INNER_SPHERE

    def at(self, key: str) -> Place:
        return self.places.get(key, Place(self.file, 1))

    def design(self) -> VehicleDesign:
        self.places["name"] = self.at("chassis")
        remedy = "use a few plain words that are not the tag of a .blk block that has a key of ours"
        identity = identity_of(self.layers, is_other_tag, remedy, self.faults)
        frame = self.frame()
        entries = self.with_jump_jets(self.equipment(frame))
        design = VehicleDesign(
            file=self.file,
            identity=identity,
            frame=frame,
            equipment=sorted(entries, key=lambda entry: _IN_ORDER.index(entry.location)),
            bays=self.bays("troop_space", "troops") + self.bays("cargo_bays", "cargo"),
            rules=self.stated.rules,
            places=self.places,
            configuration=self.layers[-1].configuration,
        )
        self.armor(design)
        # `sides` meets one mistake once for each side.
        design.diagnostics = list(dict.fromkeys(self.faults))
        design.guessed = has_errors(self.faults)
        # An unedited copy of another program's file gets that file's verdict.
        design.imported = bool(identity.checksum) and identity.checksum == checksum(design)
        return design

    def frame(self) -> VehicleFrame:
        stated = self.stated
        frame = VehicleFrame(
            tons=stated.tons,
            motive=self.motive(),
            cruise_mp=stated.cruise,
            engine=self.engine(),
            armor_type=self.armor_type(stated.armor_type, self.at("armor_type")),
            turrets=self.turrets,
            tech=self.tech,
            mixed=stated.mixed,
            omni=stated.omni or bool(stated.configurations),
            trailer=stated.trailer,
            controls=stated.controls,
            extra_seats=stated.extra_seats,
        )
        return self.with_fixed_weights(self.with_patchwork(frame))

    def motive(self) -> Motive:
        motives = motives_of(self.ruleset)
        key = match_key(self.stated.motive)
        for motive in motives.values():
            if _MOTIVE_WORDS.get(key, key) in (match_key(motive.id), match_key(motive.name)):
                return motive
        names = (motive.adjective for motive in motives.values())
        self.faults.append(unknown_component("motive type", self.stated.motive, names, self.at("motive")))
        # The stand-in has a rotor if the design speaks of one, so that one mistake makes one message.
        armor = self.stated.armor.model_extra if self.stated.armor else None
        return motives["vtol" if Location.ROTOR.key in (armor or {}) else "tracked"]

    def engine(self) -> Engine | None:
        name = self.stated.engine
        if match_key(name) == NO_ENGINE:
            return None
        return find_component(self.ruleset.engines, "engine", name, self.tech, self.at("engine"), self.faults)

    def armor_type(self, name: str, at: Place) -> Armor:
        name = name.lower().removeprefix("vehicular ")
        return find_component(self.ruleset.armors, "armor", name, self.tech, at, self.faults)

    def armored(
        self, layer: VehicleLayer, key: str, names: Iterable[str], frame: VehicleFrame
    ) -> Iterator[Named]:
        """The locations named under a key that is about armor, and that the vehicle has."""
        for named in locations_named(layer, key, names, frame.locations, self.faults):
            if named.location in frame.locations:
                yield named
            elif not layer.inherited:
                self.faults.append(lacking(named, frame.locations))
            elif key == "armor":
                message = f"this vehicle has no {named.location.label}, so the base's armor there is left out"
                self.faults.append(NOT_MODELLED(message, named.at))

    def with_patchwork(self, frame: VehicleFrame) -> VehicleFrame:
        patchwork: dict[Location, Armor] = {}
        for layer in self.layers:
            if "armor_type" in layer.stated.model_fields_set:
                patchwork.clear()  # A variant's new armor takes the place of its base's patchwork.
            kinds = getattr(layer.stated, "patchwork", {})
            for location, name, _ in self.armored(layer, "patchwork", kinds, frame):
                patchwork[location] = self.armor_type(kinds[name], layer.place("patchwork", name))
        if not patchwork:
            return frame
        self.places.setdefault("armor_type", self.at("patchwork"))
        patchwork = dict.fromkeys(frame.locations, frame.armor_type) | patchwork
        return replace(frame, patchwork=patchwork, armor_type=patchwork[Location.FRONT])

    def with_fixed_weights(self, frame: VehicleFrame) -> VehicleFrame:
        """The frame with the weights that an OmniVehicle's file gives its turrets and sponsons."""
        if not frame.omni:
            for key in ("turret_tons", "sponson_tons"):
                if key in self.layers[-1].stated.model_fields_set:
                    remedy = "delete it, since the weight follows from the load; or add `omni: true`"
                    self.faults.append(BAD_VALUE(f"only an OmniVehicle has `{key}`", self.at(key), remedy))
            return frame
        fixed_kg = {}
        for layer in self.layers:
            weights = getattr(layer.stated, "turret_tons", {})
            for location, name, at in self.armored(layer, "turret_tons", weights, frame):
                if location.is_turret:
                    fixed_kg[location] = int(weights[name] * 1000)
                    self.places[f"turrets.{location.key}"] = layer.place("turret_tons", name)
                else:
                    self.faults.append(BAD_LOCATION(f"`{name}` is not a turret", at, "delete this"))
        if self.stated.sponson_tons:
            self.places["sponsons"] = self.at("sponson_tons")
        return replace(
            frame,
            fixed_turret_kg={turret: mass_kg for turret, mass_kg in fixed_kg.items() if mass_kg},
            fixed_sponson_kg=int((self.stated.sponson_tons or 0) * 1000),
        )

    def armor(self, design: VehicleDesign) -> None:
        spread = False
        for layer in self.layers:
            stated = getattr(layer.stated, "armor", None)
            if stated is None:
                continue
            if stated.max or stated.tons is not None:
                spread = True
                design.armor = {}
                design.armor_kg = None if stated.tons is None else int(stated.tons * 1000)
                self.places["armor.tons"] = layer.place("armor", "tons")
            for location, name, _ in self.armored(layer, "armor", stated.model_extra, design.frame):
                design.armor[location] = stated.model_extra[name]
                self.places[f"armor.{location.key}"] = layer.place("armor", name)
                if location.is_turret:
                    self.places.setdefault("turrets", layer.place("armor", name))
        if spread:
            design.armor = spread_armor(design.frame, design.armor, design.armor_kg)

    def equipment(self, frame: VehicleFrame) -> list[Entry]:
        """Every item. A variant's lists replace its base's, and a configuration's add to them."""
        by_location: dict[Location | None, list[Listed]] = {}
        for layer in self.layers:
            for location, lines in self.lists(layer, frame).items():
                before = by_location.get(location, []) if layer.configuration else []
                by_location[location] = before + lines
        entries: list[Entry] = []
        for lines in by_location.values():
            for entry, number, _ in lines:
                if len(entries) + number > MOST_ITEMS:
                    message = f"the design has more than {MOST_ITEMS} items"
                    self.faults.append(BAD_VALUE(message, entry.place, "remove some"))
                    return []
                entries += [entry] * number
        return entries

    def lists(self, layer: VehicleLayer, frame: VehicleFrame) -> dict[Location | None, list[Listed]]:
        """One layer's items by location, with those under `anywhere` under None."""
        stated = layer.stated.equipment
        locations = (Location.BODY, *frame.locations)
        lists: dict[Location | None, list[Listed]] = {}
        placed = [name for name in stated if plain_key(name) != ANYWHERE]
        for named in locations_named(layer, "equipment", placed, locations, self.faults):
            location, name, at = named
            # An inherited item in a location that is gone is refused by a rule, unless the variant moves it.
            if location not in locations and stated[name] and not layer.inherited:
                self.faults.append(lacking(named, locations))
                continue
            lines = lists.setdefault(location, [])
            lines += self.lines(layer, name, location)
            if location.is_turret and stated[name]:
                self.places.setdefault("turrets", at)
                if layer.configuration:
                    self.places[f"turrets.{location.key}"] = at
        for name in stated:
            if name not in placed:
                lists[None] = list(self.lines(layer, name, None))
        return lists

    def lines(self, layer: VehicleLayer, name: str, location: Location | None) -> Iterator[Listed]:
        for number, stated in enumerate(layer.stated.equipment[name]):
            at = layer.place("equipment", name, number)
            line = read_vehicle_item(stated, location, at, self.tech, self.ruleset, self.faults)
            if line is None:
                continue
            item = line.entry.item
            if location is None and item.is_weapon:
                message = (
                    f"where {item.name} sits changes how the vehicle fights, so it is not placed for you"
                )
                self.faults.append(BAD_LOCATION(message, at, "list it under a location"))
            if layer.configuration and line.marked_fixed:
                message = f"{item.name} is marked as fixed, but only the base has fixed items"
                remedy = "move it to the base's `equipment`, or remove the mark"
                self.faults.append(MARKED_FIXED(message, at, remedy))
            yield line._replace(entry=line.entry._replace(pod=True)) if layer.configuration else line

    def with_jump_jets(self, entries: list[Entry]) -> list[Entry]:
        """The items with as many jets as `jump` says, listed ones included. A configuration's are in pods."""
        stating = [layer for layer in self.layers if "jump" in layer.stated.model_fields_set]
        in_base = [layer for layer in stating if not layer.configuration][-1:]
        if in_base and self.layers[0].inherited and not in_base[0].inherited:
            # A variant's own `jump` stands for all the jets that it inherits.
            inherited_at = self.layers[0].place()
            entries = [each for each in entries if each.item.id != JUMP_JET or each.place != inherited_at]
        for layer in in_base + [layer for layer in stating if layer.configuration]:
            jets = [each for each in entries if each.item.id == JUMP_JET]
            if self.layers[-1].configuration and not layer.configuration:
                jets = [each for each in jets if not each.pod]
            entries = entries + self.more_jets(len(jets), layer)
        return entries

    def more_jets(self, present: int, layer: VehicleLayer) -> list[Entry]:
        wanted = layer.stated.jump
        at = layer.place("jump")
        if present > wanted:
            message = f"it already has {counted(present, 'jump jet')}, so `jump` cannot be {wanted}"
            self.faults.append(BAD_VALUE(message, at, "give the total, with those that are fixed or listed"))
        jet = vehicle_catalogue(self.ruleset)[JUMP_JET]
        return [Entry(jet, Location.BODY, at, pod=bool(layer.configuration))] * (wanted - present)

    def bays(self, key: str, holds: Literal["troops", "cargo"]) -> list[Bay]:
        """The bays under one key. A variant's replace its base's, and a configuration's add to them."""
        bays: list[Bay] = []
        for layer in self.layers:
            if key in layer.stated.model_fields_set and not layer.configuration:
                bays = []
            for number, stated in enumerate(getattr(layer.stated, key)):
                at = layer.place(key, number)
                doors = 1 if stated.doors is None else stated.doors
                if holds == "troops":
                    doors = 0
                    if stated.doors:
                        self.faults.append(BAD_VALUE("only a cargo bay has `doors`", at, "delete that key"))
                bays.append(
                    Bay(holds, int(stated.tons * 1000), doors, stated.pod or bool(layer.configuration), at)
                )
        return bays
