"""A Planetary Assault counter: converted from a company, taken from the unit table, or typed in."""

from dataclasses import dataclass
from fractions import Fraction

from mechforge.core.rounding import nearest
from mechforge.units.battleforce_unit import BattleForceUnit

QUALITIES = {"green": 1, "regular": 0, "veteran": -1, "elite": -2}
"""Each Quality Rating's skill modifier."""


@dataclass(frozen=True, slots=True)
class Counter:
    """A Planetary Assault counter, which usually stands for a company.

    `code` is its designation, such as `MH` for heavy 'Mechs, and `number` tells it from the force's others of
    that code. `unit_type` is its line of the unit table, such as `Heavy company (IS)`. `tech` is IS or IU
    (Inner Sphere standard or upgraded), C1 or C2 (Clan front-line or second-line), or empty.

    Cities and convoys do not fight, and have a Toughness of 0. `transport` is the number of transport spaces
    that it offers, and `spaces` the number that it fills. A `ranged` counter attacks at a distance. `points`
    allows for its quality. `rated` says how it got its ratings: by `class`, by `stats`, or `typed` in.
    `units` are the lances or Stars that it was made from, if any. `notes` say what is odd about it, and which
    figures are not the rulebook's.

    `strength` is the percentage of its worth that saved damage has left it. One that has lost enough starts
    each battle `damaged`.
    """

    name: str
    code: str
    mp: int
    attack: int
    defense: int
    toughness: int
    points: int = 0
    quality: str = "regular"
    transport: int = 0
    spaces: int = 1
    ranged: bool = False
    number: int = 1
    unit_type: str = ""
    tech: str = ""
    rated: str = "class"
    under_strength: bool = False
    units: tuple[BattleForceUnit, ...] = ()
    notes: tuple[str, ...] = ()
    strength: int = 100
    damaged: bool = False

    @property
    def destroyed(self) -> bool:
        return not self.strength

    @property
    def damaged_points(self) -> int:
        return nearest(Fraction(self.points * self.strength, 100))

    @property
    def id(self) -> str:
        return f"{self.code}{self.number}"

    @property
    def skill_modifier(self) -> int:
        return QUALITIES[self.quality]

    @property
    def members(self) -> list[str]:
        return [name for unit in self.units for member in unit.elements for name in member.unit_names]

    def as_json(self) -> dict[str, object]:
        return {
            "counter": self.code,
            "id": self.id,
            "unit_type": self.unit_type,
            "mp": self.mp,
            "attack": self.attack,
            "defense": self.defense,
            "toughness": self.toughness,
            "transport": self.transport,
            "spaces": self.spaces,
            "ranged": self.ranged,
            "tech": self.tech,
            "quality": self.quality,
            "points": self.points,
            "rated": self.rated,
            "under_strength": self.under_strength,
            "members": self.members,
            "notes": list(self.notes),
        }
