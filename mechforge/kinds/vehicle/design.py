"""A vehicle as it is read from a file of any format: the designer's choices, and where each is stated."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.kinds.loads import Bay
from mechforge.kinds.vehicle.frame import Location, VehicleFrame
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Identity


class Entry(NamedTuple):
    """One item or bin. Each jump jet is an entry; heat sinks, turrets and sponsons are not.

    `size` is the tons of an item that is bought by the ton, a MASH's theaters, or a drone control's drones.
    An add-on, such as Artemis, serves the last weapon before it in its location that can take it. `slot` is
    its number among the lines of its location in a .blk file, by which a .mul finds it.
    """

    item: Equipment
    location: Location
    place: Place
    pod: bool = False
    sponson: bool = False
    size: Decimal = Decimal(1)
    slot: int = 0


@dataclass(slots=True, kw_only=True)
class VehicleDesign:
    """A vehicle that has been read, but not yet built or checked.

    `armor` has the points of each of the frame's locations; one that is left out has none. `armor_kg` is the
    weight of armor that was bought, if the file gives one.

    `places` says where the file states each of `name`, `year`, `tech`, `tons`, `motive`, `cruise`, `engine`,
    `armor_type`, `armor`, `omni`, `trailer`, `controls`, `extra_seats`, `turrets`, `sponsons` and `quirks`.
    A key such as `armor.rotor` or `turrets.front_turret` is for one location.

    `diagnostics` are the reader's findings. `guessed` is true if a stand-in replaces something that could not
    be read, so that sums about the design mean nothing. `imported` is true if the file is another program's,
    or is an unedited copy of one. `rules` is the rules level to which the file holds itself.
    `configuration` is the name under which an OmniVehicle's file lists this design.
    """

    file: str
    identity: Identity
    frame: VehicleFrame
    armor: dict[Location, int] = field(default_factory=dict)
    armor_kg: int | None = None
    equipment: list[Entry] = field(default_factory=list)
    bays: list[Bay] = field(default_factory=list)
    rules: str | None = None
    places: dict[str, Place] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    guessed: bool = False
    imported: bool = False
    configuration: str = ""

    def place(self, *keys: str) -> Place:
        """The place of the first of these keys that the file has, or else of the design's name."""
        return next((self.places[key] for key in (*keys, "name") if key in self.places), Place(self.file))
