"""An Alpha Strike card, converted or typed in."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

ROLES = ("Ambusher", "Brawler", "Juggernaut", "Missile Boat", "Scout", "Skirmisher", "Sniper", "Striker")
Slowing = Literal["slowed", "halved", "stopped", "engine"]
"""The three kinds of motive hit, and a vehicle's Engine Hit."""
MOVE_LOST_TO_MP_HIT = 2
"""An MP Hit halves Move, and takes at least this many inches."""
# One movement mode of a Move: its inches, and its letters if it has any.
_MODE = re.compile(r'(\d+)"?([a-z]*)')
# A special's code, and then its values. A few codes have a digit of their own.
_CODE = re.compile(r"(C3[A-Z]+|BHJ[23]|ARTCM\d|[A-Z]+(?:-[A-Z]+)*)-?(.*)", re.DOTALL)


class Damage(NamedTuple):
    """A damage value. Minimal damage, `0*`, is neither 0 nor 1."""

    points: int = 0
    minimal: bool = False

    @classmethod
    def parse(cls, text: str) -> "Damage":
        """The value that a card prints as `3`, `0*`, `0` or a dash. Raises ValueError for anything else."""
        if text == "0*":
            return cls(0, True)
        return cls() if text in ("-", "\u2013", "\u2014") else cls(int(text))

    def __bool__(self) -> bool:
        return self.points > 0 or self.minimal

    def __str__(self) -> str:
        return "0*" if self.minimal else str(self.points)

    @property
    def halves(self) -> int:
        """The value in half points, with `0*` worth one."""
        return 1 if self.minimal else 2 * self.points


_NO_DAMAGE = (Damage(), Damage(), Damage())


def movement_modifier(inches: int) -> int:
    """The target movement modifier (TMM) of a Move."""
    return sum(inches >= least for least in (5, 9, 13, 19, 35))


def halved(value: int, least_loss: int, times: int) -> int:
    """A Move or a TMM after some MP Hits. Each halves it, and takes at least `least_loss`."""
    for _ in range(times):
        value = max(0, min(value // 2, value - least_loss))
    return value


def slowed(value: int, slowing: Slowing, step: int) -> int:
    """A vehicle's Move or TMM after one motive or engine hit. `step` is what the least motive hit takes."""
    match slowing:
        case "slowed":
            return max(0, value - step)
        case "halved":
            return halved(value, step, times=1)
        case "engine":
            return value // 2
        case "stopped":
            return 0


def split_special(special: str) -> tuple[str, str]:
    """A special's code and what follows it: `LRM1/1/2` gives `LRM` and `1/1/2`."""
    found = _CODE.fullmatch(special)
    return (found[1], found[2]) if found else (special, "")


@dataclass(frozen=True)
class Card:
    """An Alpha Strike card.

    `move` is as printed, in inches, such as `10"/8"j`. `tmm` is the target movement modifier, and `pv` the
    Point Value at Skill 4. `ignored` names the equipment that the conversion had no rule for. `notes` say
    which figures rest on an estimate, on a fitted or house value, or on the user's own tables.

    Only a fighter has `extreme` damage and a `threshold`. Its `move` is Thrust, as in `6a`; its `tmm` is 0.
    """

    name: str
    type: str
    size: int
    move: str
    tmm: int
    armor: int
    structure: int
    short: Damage
    medium: Damage
    long: Damage
    overheat: int = 0
    specials: tuple[str, ...] = ()
    pv: int = 0
    role: str = ""
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    extreme: Damage | None = None
    threshold: int | None = None

    @cached_property
    def damage(self) -> tuple[Damage, Damage, Damage]:
        return (self.short, self.medium, self.long)

    @cached_property
    def moves(self) -> dict[str, int]:
        """Inches by mode letter, the main mode first: `10"/8"j` gives `{"": 10, "j": 8}`."""
        return {mode: int(inches) for inches, mode in _MODE.findall(self.move)}

    @property
    def mode(self) -> str:
        """The letters of the main movement mode, such as `t` for tracked. A 'Mech that walks has none."""
        return next(iter(self.moves), "")

    @cached_property
    def ground_move(self) -> int:
        """The inches of the card's main movement mode."""
        return next(iter(self.moves.values()), 0)

    @cached_property
    def jump_move(self) -> int:
        return self.moves.get("j", 0)

    @property
    def move_in_hexes(self) -> str:
        """The Move for play on a hex map, at two inches a hex: `5/4j`."""
        return in_hexes(self.move)

    @cached_property
    def abilities(self) -> dict[str, str]:
        """What follows each special's code: `{"IF": "2", "CASE": ""}`."""
        return dict(map(split_special, self.specials))

    def has(self, code: str) -> bool:
        return code in self.abilities

    def number(self, code: str) -> int:
        """A special's number: 0 without the special, and 1 if it is printed without one."""
        if code not in self.abilities:
            return 0
        digits = re.match(r"\d+", self.abilities[code])
        return int(digits[0]) if digits else 1

    def values(self, code: str) -> tuple[Damage, Damage, Damage]:
        """A special's damage by range, as of `HT1/1/-`. `IF2` has one value, which comes first."""
        return self._values.get(code, _NO_DAMAGE)

    @cached_property
    def _values(self) -> dict[str, tuple[Damage, Damage, Damage]]:
        """Each special's figures, read as damage. They keep a first dash, as in `LRM-/1/1`."""
        values: dict[str, tuple[Damage, Damage, Damage]] = {}
        for special in self.specials:
            code, _ = split_special(special)
            found = [Damage.parse(part) for part in re.findall(r"0\*|\d+|-", special.removeprefix(code))]
            # A range with no value has no damage.
            short, medium, long, *_ = [*found, *_NO_DAMAGE]
            values.setdefault(code, (short, medium, long))
        return values

    def pv_at(self, skill: int) -> int:
        """The Point Value at a Skill.

        Each step better than 4 adds about a fifth, and each step worse takes off about a tenth.
        """
        if skill <= 4:
            per_step = max(1, (self.pv + 2) // 5)
            return self.pv + (4 - skill) * per_step
        per_step = max(1, (self.pv + 5) // 10)
        return max(1, self.pv - (skill - 4) * per_step)

    def as_json(self, *, hexes: bool = False) -> dict[str, object]:
        """The card as JSON data. With `hexes`, distances are in hexes and not inches."""
        return {
            "type": self.type,
            "size": self.size,
            "move": self.move_in_hexes if hexes else self.move,
            "tmm": self.tmm,
            "armor": self.armor,
            "structure": self.structure,
            "short": str(self.short),
            "medium": str(self.medium),
            "long": str(self.long),
            "overheat": self.overheat,
            "specials": [in_hexes(special) if hexes else special for special in self.specials],
            "pv": self.pv,
            "role": self.role,
            "ignored": list(self.ignored),
            "notes": list(self.notes),
            "extreme": None if self.extreme is None else str(self.extreme),
            "threshold": self.threshold,
        }


def in_hexes(text: str) -> str:
    """A Move or a special with each distance in inches halved to hexes."""
    return re.sub(r'(\d+)"', lambda found: str(int(found[1]) // 2), text)
