"""A BattleForce 2 element, converted or typed in."""

from dataclasses import dataclass

WEIGHT_CLASSES = ("light", "medium", "heavy", "assault")


def weight_value(tons: int) -> int:
    """The number of a 'Mech's weight class, from 1 for light to 4 for assault.

    It is BattleForce 2's weight value, and also Alpha Strike's Size.
    """
    return 1 + sum(tons >= least for least in (40, 60, 80))


@dataclass(frozen=True, slots=True)
class Element:
    """A BattleForce 2 element: one 'Mech, vehicle, platoon or the like.

    A damage of 0 prints as a dash. `points` is its price with a Regular warrior, and may be 0.5. `kind` is
    `mech`, `vehicle`, `infantry`, `battle armor`, `artillery`, `fighter` or `dropship`, and `motive` is a
    vehicle's movement letter. `ignored` names the equipment that the conversion had no rule for, and `notes`
    say which figures are not published ones.

    `variety` is `protomech` or `conventional` for the two that the rulebook has no kind for. They play as a
    `mech` and a `fighter`, but have no heat.
    """

    name: str
    mp: int
    jump: bool
    armor: int
    structure: int
    pointblank: int
    medium: int
    long: int
    overheat: int
    weight_class: str
    specials: tuple[str, ...]
    points: float
    kind: str = "mech"
    motive: str = ""
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    variety: str = ""

    @property
    def tracks_heat(self) -> bool:
        return self.kind in ("mech", "fighter") and not self.variety

    @property
    def takes_criticals(self) -> bool:
        return self.kind in ("mech", "vehicle", "artillery", "dropship")

    @property
    def weight_value(self) -> int:
        return WEIGHT_CLASSES.index(self.weight_class) + 1

    @property
    def afloat(self) -> bool:
        """Whether it is a ship or submarine, which never leaves the water."""
        return self.motive in ("n", "s") and self.kind in ("vehicle", "artillery")

    def as_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "mp": self.mp,
            "jump": self.jump,
            "motive": self.motive,
            "armor": self.armor,
            "structure": self.structure,
            "pointblank": self.pointblank,
            "medium": self.medium,
            "long": self.long,
            "overheat": self.overheat,
            "weight_class": self.weight_class,
            "points": self.points,
            "specials": list(self.specials),
            "ignored": list(self.ignored),
            "notes": list(self.notes),
        }
