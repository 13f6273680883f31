"""What a vehicle's construction rules are given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from mechforge.construction.draft import UnitDraft
from mechforge.construction.inventory import Inventory, common_classes
from mechforge.construction.years import Parts
from mechforge.core.diagnostic import Place
from mechforge.kinds.vehicle.design import VehicleDesign
from mechforge.kinds.vehicle.features import vehicle_parts
from mechforge.kinds.vehicle.frame import VehicleFrame
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.components import Component


@dataclass(slots=True, kw_only=True)
class VehicleDraft(UnitDraft[VehicleMount]):
    """A vehicle that has been built but not yet judged."""

    noun: ClassVar[str] = "vehicle"

    design: VehicleDesign
    frame: VehicleFrame
    vehicle: Vehicle

    @property
    def built(self) -> Vehicle:
        return self.vehicle

    @property
    def guessed(self) -> bool:
        return self.design.guessed

    def idle_addons(self) -> list[VehicleMount]:
        addons = self.vehicle.all("enhancement")
        serving = {mount.addon for mount in self.vehicle.mounts} if addons else set()
        return [addon for addon in addons if addon not in serving]

    def parts(self) -> Parts:
        return vehicle_parts(self.vehicle)

    def inventory(self) -> Inventory:
        engine = self.frame.engine
        components: dict[str, Sequence[Component]] = {
            "engine": [engine] if engine else [],
            "armor": self.frame.armor_types,
        }
        return Inventory(self.vehicle, components, common_classes(self.vehicle, engine), self.ruleset)

    def at(self, *keys: str) -> Place:
        # A file need not state its sponsons, and then the first item in one stands for them.
        if keys[:1] == ("sponsons",) and "sponsons" not in self.design.places:
            return next((mount.place for mount in self.vehicle.mounts if mount.sponson), self.design.place())
        return self.design.place(*keys)

    def at_mount(self, mount: VehicleMount) -> Place:
        return mount.place

    def location_of(self, mount: VehicleMount, *, facing: bool = False) -> str:
        return mount.location.label
