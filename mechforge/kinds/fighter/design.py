"""A fighter that has been read. It may be illegal; the check that built it says whether."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from mechforge.core.rounding import divide_up
from mechforge.rulesets.components import Armor
from mechforge.units.built import UnitDesign
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track, item_tracks

LOCATIONS = ("nose", "left wing", "right wing", "aft", "wings", "fuselage")
"""In MegaMek's order. The last two have no armor: they hold what belongs to no one facing."""
NOSE, LEFT_WING, RIGHT_WING, AFT, WINGS, FUSELAGE = LOCATIONS
FACINGS = LOCATIONS[:4]
CODES = dict(zip(LOCATIONS, ("N", "LW", "RW", "A", "W", "F"), strict=True))
"""The locations as a record sheet shortens them."""

# The boxes of each system that takes critical hits, and its attribute in a .mul file.
_SYSTEMS = {
    "avionics": (3, "avionics"),
    "engine": (3, "engine"),
    "fire control": (3, "fcs"),
    "sensors": (3, "sensors"),
    "landing gear": (1, "gear"),
    "life support": (1, "lifeSupport"),
}
CRITICAL_BOXES = {system: boxes for system, (boxes, _) in _SYSTEMS.items()}
INTEGRITY = "structural integrity"
HEAT_SINKS = "heat sinks"
FUEL = "fuel"


def equipment_tag(location: str) -> str:
    """The tag of the block that lists a location's items."""
    return f"{location.title()} Equipment"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Fighter(UnitDesign[Fitting]):
    """An aerospace fighter or, if it is `conventional`, an aircraft that cannot leave the atmosphere.

    `engine`, `cockpit` and `armor_name` are in the words of its YAML form, and `armor_types` gives the
    figures of each facing's armor. `heat_sinks` includes those in pods. `fuel` is in points.
    """

    kind: ClassVar[str] = "fighter"
    tables: ClassVar[tuple[str, ...]] = ("fighter_equipment", "fighter_weapons", "vehicle_equipment")

    conventional: bool
    tons: int
    safe_thrust: int
    engine: str
    cockpit: str
    heat_sinks: int
    double_sinks: bool
    fuel: int
    vstol: bool
    armor: Mapping[str, int]
    armor_name: str
    armor_types: Mapping[str, Armor]
    troop_space_kg: int
    cargo_kg: int

    @property
    def max_thrust(self) -> int:
        """One and a half times Safe Thrust, rounded up."""
        return divide_up(3 * self.safe_thrust, 2)

    @property
    def loaded_thrust(self) -> int:
        """Safe Thrust in play, which modular armor lowers by 1. Battle Value ignores that."""
        return max(0, self.safe_thrust - 1) if self.has("modular-armor") else self.safe_thrust

    @property
    def structural_integrity(self) -> int:
        return max(self.safe_thrust, self.tons // 10)

    @property
    def type_name(self) -> str:
        if self.conventional:
            return "conventional fighter"
        return "OmniFighter" if self.omni else "aerospace fighter"

    @property
    def engine_name(self) -> str:
        return self.engine.upper() if self.engine in ("xl", "xxl") else self.engine

    @property
    def engine_rating(self) -> int:
        """An aerospace fighter gets two points of Safe Thrust for nothing."""
        return self.tons * (self.safe_thrust if self.conventional else self.safe_thrust - 2)

    @property
    def size(self) -> int:
        """Its weight class: 1 for light, 2 for medium and 3 for heavy."""
        return 1 + sum(self.tons >= least for least in (50, 75))

    @property
    def dissipation(self) -> int:
        """The heat that it sheds each turn."""
        return self.heat_sinks * (2 if self.double_sinks else 1)

    @property
    def stealth_armor(self) -> bool:
        return self.armor_name == "stealth"

    @property
    def total_armor(self) -> int:
        return sum(self.armor.values())

    @property
    def bomb_load(self) -> int:
        """The most bombs that it can carry: one for every 5 tons."""
        return self.tons // 5

    def threshold(self, facing: str) -> int:
        """A facing's damage threshold. One hit of more damage than this may be critical."""
        return divide_up(self.armor[facing], 10)

    @property
    def tracks(self) -> list[Track]:
        """Its armor, structural integrity, heat sinks, fuel and critical hits, and then its items."""
        tracks = [
            Track(f"{facing} armor", points, "armor", mul_location=LOCATIONS.index(facing))
            for facing, points in self.armor.items()
        ]
        counted_down = (
            Track(
                INTEGRITY,
                self.structural_integrity,
                "structure",
                vital=True,
                mul_attribute=("structural", "integrity"),
            ),
            Track(HEAT_SINKS, self.heat_sinks, "hits", mul_attribute=("heat", "sinks")),
            Track(FUEL, self.fuel, "fuel", mul_attribute=("fuel", "left")),
        )
        tracks += [track._replace(mul_states="left") for track in counted_down]
        for system, (boxes, attribute) in _SYSTEMS.items():
            track = Track(system, boxes, "hits", system == "engine", mul_attribute=("acriticals", attribute))
            if system == "engine":
                track = track._replace(impairs="engine")
            elif system in ("fire control", "sensors"):
                track = track._replace(impairs="aim")
            tracks.append(track._replace(mul_words=("none",)) if boxes == 1 else track)
        return [*tracks, *self._item_tracks()]

    def _item_tracks(self) -> Iterator[Track]:
        """The shots of each bin, and a box for each other item. MegaMek numbers them by location."""
        names = item_tracks(self.mounts)
        slots: Counter[str] = Counter()
        for fitting in self.mounts:
            slots[fitting.location] += 1
            is_a_bin = fitting.item.is_ammunition
            yield Track(
                names[fitting],
                fitting.shots if is_a_bin else 1,
                "shots" if is_a_bin else "hits",
                mul_location=LOCATIONS.index(fitting.location),
                mul_slot=slots[fitting.location],
                item=fitting.item,
                weapons=(fitting,) if fitting.item.is_weapon else (),
            )
