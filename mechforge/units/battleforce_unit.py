"""A BattleForce 2 unit: the lance, Star or the like that one counter stands for."""

from dataclasses import dataclass

from mechforge.units.element import Element
from mechforge.units.marks import ElementMarks


@dataclass(frozen=True, slots=True)
class FieldedElement:
    """An element with its warrior. `points` allows for the skill modifier.

    `tech` is IS or IU (Inner Sphere standard or upgraded), or C1 or C2 (Clan front-line or second-line).
    If several of a roster's units make the element, as a Point of ProtoMechs does, `group` has their names.
    `marks` is its saved damage.
    """

    name: str
    element: Element
    skill_modifier: int = 0
    points: float = 0
    pilot: str = ""
    tech: str = "IS"
    legal: bool = True
    group: tuple[str, ...] = ()
    marks: ElementMarks = ElementMarks()  # noqa: RUF009 (frozen)

    @property
    def unit_names(self) -> tuple[str, ...]:
        """The name of each of the roster's units that it stands for."""
        return self.group or (self.name,)


@dataclass(frozen=True, slots=True)
class BattleForceUnit:
    """A BattleForce 2 unit, with its elements and its place in the chain of command.

    `code` is its designation, such as `MH` for heavy 'Mechs, and `number` tells it from the force's others of
    that code. `path` names the formations that hold it, from the top down. `superior` and `subordinates` are
    the ids of units above and below it. For a command unit, `commands` names the largest formation that it
    leads. `battalion` is the number, from 0, of the battalion, Cluster or Level III whose record sheet and
    headquarters it shares.
    """

    name: str
    code: str
    elements: tuple[FieldedElement, ...]
    weight_class: str
    number: int = 1
    path: tuple[str, ...] = ()
    superior: str = ""
    subordinates: tuple[str, ...] = ()
    commands: str = ""
    battalion: int = 0
    under_strength: bool = False
    notes: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.code}{self.number}"

    @property
    def mp(self) -> int:
        """The unit's MP, which is that of its slowest element."""
        return min(member.element.mp for member in self.elements)

    @property
    def jump(self) -> bool:
        return all(member.element.jump for member in self.elements)

    @property
    def has_ecm(self) -> bool:
        return any("ecm" in member.element.specials for member in self.elements)

    @property
    def points(self) -> float:
        return sum(member.points for member in self.elements)
