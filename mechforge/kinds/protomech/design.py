"""A ProtoMech that has been read. It may be illegal; the check that built it says whether."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import ClassVar

from mechforge.core.rounding import divide_up
from mechforge.units.built import UnitDesign
from mechforge.units.mounted import Fitting
from mechforge.units.tracks import Track, bin_names

LOCATIONS = ("body", "head", "torso", "right arm", "left arm", "legs", "main gun")
"""In MegaMek's order. The body is never hit: it only holds ammunition and jets."""
BODY, HEAD, TORSO, RIGHT_ARM, LEFT_ARM, LEGS, MAIN_GUN = LOCATIONS
ARMS = (RIGHT_ARM, LEFT_ARM)
ARMORED = LOCATIONS[1:]
CODES = dict(zip(LOCATIONS, ("BD", "HD", "T", "RA", "LA", "L", "MG"), strict=True))

CRITICAL_BOXES = {HEAD: 2, TORSO: 3, RIGHT_ARM: 2, LEFT_ARM: 2, LEGS: 3}
HEAVIEST_STANDARD = 9
"""In tons. Any heavier ProtoMech is an ultraheavy."""
POINT = 5
"""The ProtoMechs in a Point."""


def equipment_tag(location: str) -> str:
    """The tag of the block that lists a location's items."""
    return f"{location.title()} Equipment"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class ProtoMech(UnitDesign[Fitting]):
    """One ProtoMech, and not a Point.

    `body` is `biped`, `quad` or `glider`. `armor` and `structure` have only the locations that it has.
    `stated_jump_mp` is the file's own figure, which counts only if it lists no jets and no UMUs.
    """

    kind: ClassVar[str] = "protomech"
    tables: ClassVar[tuple[str, ...]] = ("protomech_equipment",)

    tons: int
    body: str
    walk_mp: int
    stated_jump_mp: int
    armor: Mapping[str, int]
    structure: Mapping[str, int]
    shot_share: Mapping[str, Decimal]
    """What share of a full bin one shot is, by the id of each ammunition that it carries."""

    @property
    def ultraheavy(self) -> bool:
        return self.tons > HEAVIEST_STANDARD

    @property
    def glider(self) -> bool:
        return self.body == "glider"

    @property
    def run_mp(self) -> int:
        """One and a half times walking MP, rounded up."""
        return divide_up(3 * self.walk_mp, 2)

    @property
    def boosted_run_mp(self) -> int:
        """Running MP with any myomer booster at work."""
        return 2 * self.walk_mp if self.has("myomer-booster") else self.run_mp

    @property
    def jets(self) -> int:
        """The number of jump jets."""
        listed = len(self.all("jump-jet"))
        return listed if listed or self.underwater_mp else self.stated_jump_mp

    @property
    def jump_mp(self) -> int:
        """One for each jet, and 2 more with a partial wing."""
        return self.jets + 2 if self.jets and self.has("partial-wing") else self.jets

    @property
    def underwater_mp(self) -> int:
        return len(self.all("umu"))

    @property
    def total_armor(self) -> int:
        return sum(self.armor.values())

    @property
    def total_structure(self) -> int:
        return sum(self.structure.values())

    @property
    def tracks(self) -> list[Track]:
        """Each location's armor, structure and critical hits, and then each bin's shots."""
        tracks = []
        for location, structure in self.structure.items():
            index = LOCATIONS.index(location)
            vital = location == TORSO
            tracks.append(Track(f"{location} armor", self.armor[location], "armor", mul_location=index))
            weapons = tuple(mount for mount in self.weapons if mount.location == location)
            part = Track(f"{location} structure", structure, "structure", vital, index, weapons=weapons)
            if location == LEGS:
                part = part._replace(impairs="movement")
            tracks.append(part)
            if location in CRITICAL_BOXES:
                hits = part._replace(
                    name=f"{location} criticals", boxes=CRITICAL_BOXES[location], holds="hits"
                )
                tracks.append(hits._replace(impairs="aim") if location == HEAD else hits)
        for ammunition, name in self.bin_names.items():
            spellings = ammunition.item.slot_names
            tracks.append(Track(name, ammunition.shots, "shots", mul_location=0, mul_names=spellings))
        return tracks

    @property
    def bin_names(self) -> dict[Fitting, str]:
        """The name of each bin's track."""
        return bin_names(self.all("ammunition"))
