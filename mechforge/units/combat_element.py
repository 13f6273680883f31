"""An Abstract Combat System Combat Element: a battalion, Trinary or Level III, converted or typed in."""

from dataclasses import dataclass
from typing import NamedTuple

EXPERIENCE = (
    "legendary",
    "heroic",
    "elite",
    "veteran",
    "regular",
    "green",
    "really green",
    "wet behind the ears",
)
"""The name of each level of experience, in order of Skill from 0."""
SHIPS = ("DS", "JS", "WS", "SS", "LA")
SPECIALS = ("CAP", "SCAP", "ENG", "RCN")
"""Capital and sub-capital weapons, engineers and aerial recon: all that the game has a rule for."""


class Member(NamedTuple):
    """One card of a Combat Element. `bulk` is its Armor plus Structure, and `pv` allows for its Skill.

    `lost` is how much of its bulk saved damage has taken.
    """

    name: str
    bulk: int
    pv: int
    pilot: str = ""
    formation: str = ""
    lost: int = 0


@dataclass(frozen=True, slots=True)
class CombatElement:
    """A Combat Element, the piece with which the Abstract Combat System is played.

    `type` is BM ('Mechs), V (vehicles), CI (infantry), BA (battle armor), PM (ProtoMechs), MX (mixed), AS
    (fighters), or one of `SHIPS`: DS (DropShips), JS (JumpShips), WS (WarShips), SS (space stations) or LA
    (large craft of several kinds, which play as DropShips).

    `tech` is its tech class, from A to F, and `loyalty` is questionable, reliable or fanatical. `command`
    names the regiment or Cluster that it belongs to. `cards` is how many Alpha Strike cards it stands for,
    and `members` lists them unless it was typed in. `armor_lost` is its saved damage.
    """

    name: str
    type: str
    size: int
    mp: int
    tmm: int
    armor: int
    short: int
    medium: int
    long: int
    pv: int
    skill: int = 4
    artillery: int = 0
    tech: str = "D"
    loyalty: str = "reliable"
    command: str = ""
    cards: int = 36
    under_strength: bool = False
    members: tuple[Member, ...] = ()
    notes: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    armor_lost: int = 0

    @property
    def armor_left(self) -> int:
        """The Armor with which it starts a game."""
        return self.armor - self.armor_lost

    @property
    def destroyed(self) -> bool:
        return self.armor_lost > 0 and not self.armor_left

    @property
    def damaged_pv(self) -> int:
        """Its Point Value in proportion to the Armor that it has left, rounded down as in play."""
        return self.pv * self.armor_left // self.armor if self.armor_lost else self.pv

    @property
    def tactics(self) -> int:
        """The Tactics value, which is lower, and so better, for a faster or more skilled Element."""
        return 10 - self.mp + self.skill - 4

    @property
    def morale(self) -> int:
        return self.skill + 3

    @property
    def experience(self) -> str:
        return EXPERIENCE[min(self.skill, 7)]

    def has(self, *codes: str) -> bool:
        """Whether it has any of these specials."""
        return any(special.upper() in codes for special in self.specials)

    def as_json(self) -> dict[str, object]:
        return {
            "type": self.type,
            "size": self.size,
            "mp": self.mp,
            "tmm": self.tmm,
            "armor": self.armor,
            "short": self.short,
            "medium": self.medium,
            "long": self.long,
            "artillery": self.artillery,
            "skill": self.skill,
            "pv": self.pv,
            "tactics": self.tactics,
            "morale": self.morale,
            "experience": self.experience,
            "tech": self.tech,
            "loyalty": self.loyalty,
            "command": self.command,
            "under_strength": self.under_strength,
            "specials": list(self.specials),
            "members": [member.name for member in self.members],
            "notes": list(self.notes),
        }
