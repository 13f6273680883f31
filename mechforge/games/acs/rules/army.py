"""One side in play: its Elements and Formations. All of it is that side's secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from mechforge.core.rounding import divide_up
from mechforge.games.acs.rules.force import DROPSHIPS, GROUND, STATIONS, WARSHIPS, Force, Invasion, arm_of
from mechforge.games.acs.rules.tables import MORALE, Tables
from mechforge.units.combat_element import CombatElement

SHORT, MEDIUM, LONG = range(3)
RANGES = ("short", "medium", "long")
RETREATED = len(MORALE) - 1
LOYALTIES = {"questionable": -1, "reliable": 0, "fanatical": 1}
CARRIERS = (DROPSHIPS, WARSHIPS, STATIONS)
WORST_SKILL = 7


def mean(total: int, count: int) -> int:
    """`total / count` to the nearest whole number, with .5 going up."""
    return (2 * total + count) // (2 * count)


@dataclass(slots=True, eq=False)
class Troop:
    """A Combat Element in play. `fate` is what it was lost to, if it was; one that `left` got away.

    `wreckage` is the hundredths of its PV that have been destroyed.
    """

    letter: str
    number: int
    element: CombatElement
    armor: int
    mercenary: bool = False
    dealt: int = 0
    kills: int = 0
    wreckage: int = 0
    fate: str = ""
    left: bool = False

    @property
    def tag(self) -> str:
        return f"{self.letter}{self.number + 1}"

    def __str__(self) -> str:
        return f"{self.tag} {self.element.name}"


def skill_of(troops: Sequence[Troop]) -> int:
    return min(WORST_SKILL, mean(sum([troop.element.skill for troop in troops]), len(troops)))


def loyalty_of(troops: Sequence[Troop]) -> int:
    """-1, 0 or 1, for questionable, reliable or fanatical."""
    return mean(sum([LOYALTIES[troop.element.loyalty] for troop in troops]), len(troops))


class Formation:
    """One playing piece.

    `at` is empty while it is off both maps: aboard its `carrier`, spread out on recon, or `waiting` for an
    attack of opportunity. `known` is how much the enemy has learnt of it, and `foes` are the numbers of the
    enemy Formations that it must fight, the first being its original opponent. `fire` (by range), `artillery`
    and `capital_fire` are in hundredths of a point.
    """

    def __init__(self, army: "Army", number: int, name: str, troops: list[Troop], recon: bool) -> None:
        self.army, self.side, self.number, self.name = army, army.side, number, name
        self.tag = f"{army.force.letter}F{number}"
        self.troops, self.recon = troops, recon
        self.arm = arm_of(troops[0].element)
        self.orders = self.at = self.base = self.out = ""
        self.carrier: Formation | None = None
        self.hidden = self.inside = self.waiting = self.jumped = False
        self.morale = self.fatigue = self.known = 0
        self.living: list[Troop] = []
        self.new_turn()
        self.refresh()

    def __str__(self) -> str:
        return f"{self.tag} {self.name}"

    def new_turn(self) -> None:
        self.mp_lost = self.received = self.evade_rolls = self.screen = 0
        self.fought = self.travelled = self.dug_in = self.tried_hiding = self.guard = self.covered = False
        self.new_round()

    def new_round(self) -> None:
        self.foes: list[int] = []
        self.lost = self.drop_tn = self.drop_damage = 0
        self.moved = self.ambushed = self.caught = self.airborne = False
        self.bombarding = ""

    def refresh(self) -> None:
        """Work out its figures again, after damage or a change of Elements."""
        numbers = self.army.tables.numbers
        before, living = self.living, [troop for troop in self.troops if troop.armor]
        self.living = living
        self.full = sum([troop.element.armor for troop in self.troops])
        self.armor = self.pv = self.artillery = self.capital_fire = short = medium = long = 0
        for troop in living:
            element = troop.element
            crippled = 100 * troop.armor <= numbers.crippled_percent * element.armor
            share = numbers.crippled_damage_percent if crippled else 100
            self.armor += troop.armor
            self.pv += element.pv * troop.armor // element.armor
            short, medium = short + share * element.short, medium + share * element.medium
            long += share * element.long
            self.artillery += share * element.artillery
            if element.specials and element.has("CAP", "SCAP"):
                self.capital_fire += share * element.long
        self.fire = (short, medium, long)
        if living and living != before:
            elements = [troop.element for troop in living]
            types = [element.type for element in elements]
            self.type = max(dict.fromkeys(types), key=types.count)
            self.size = mean(sum([element.size for element in elements]), len(elements))
            self.speed = min([element.mp for element in elements])
            self.skill, self.loyalty = skill_of(living), loyalty_of(living)
            self.capital = any(element.has("CAP", "SCAP") for element in elements if element.specials)

    @property
    def mp(self) -> int:
        return max(0, self.speed - self.mp_lost)

    @property
    def regiments(self) -> int:
        return divide_up(len(self.living), self.army.per_regiment)

    @property
    def cards(self) -> int:
        return sum([troop.element.cards for troop in self.living])

    @property
    def is_artillery(self) -> bool:
        return all(troop.element.artillery for troop in self.living)

    @property
    def fights_on_ground(self) -> bool:
        """Whether it is a Combat Formation of ground troops that has not broken."""
        return self.arm == GROUND and not self.recon and self.morale < RETREATED

    def all_of(self, *types: str) -> bool:
        return all(troop.element.type in types for troop in self.living)


class Army:
    """`formations` are those in play, and `roll` has every one that there has been, by number from 1.

    `pool` is what is left of the Leadership Rating this turn. `broken` counts the Formations that retreated,
    surrendered or were destroyed last turn, and `breaking` this turn. `salvage` is in hundredths of a PV.
    """

    def __init__(self, side: int, force: Force, tables: Tables, invasion: Invasion) -> None:
        self.side, self.force, self.tables = side, force, tables
        self.troops = [
            Troop(force.letter, number, element, element.armor, number in force.mercenaries)
            for number, element in enumerate(force.elements)
        ]
        self.per_regiment, largest = tables.organisations[force.organisation]
        self.largest_formation = invasion.largest_formation or largest
        self.whole_commands = invasion.whole_commands
        self.formations: list[Formation] = []
        self.roll: list[Formation] = []
        self.leadership = self.most_formations = self.broken = self.breaking = self.jump_bonus = 0
        self.pool = Fraction(0)
        self.salvage = 0
        self.warheads: list[str] = []

    def __getitem__(self, number: int) -> Formation:
        return self.roll[number - 1]

    def find(self, number: int) -> Formation | None:
        return next((formation for formation in self.formations if formation.number == number), None)

    def add(self, troops: list[Troop], name: str = "", *, recon: bool = False) -> Formation:
        formation = Formation(self, len(self.roll) + 1, name or self._name_for(troops), troops, recon)
        self.roll.append(formation)
        self.formations.append(formation)
        return formation

    def _name_for(self, troops: list[Troop]) -> str:
        """Its command, with `group` if there are others; or its first Element, if it has only part."""
        first = troops[0].element
        command = first.command or self.force.name
        whole = {troop for troop in self.troops if troop.element.command == first.command}
        if len(troops) > 1 and whole <= set(troops):
            return command + " group" * (len(whole) < len(troops))
        namesakes = {troop.element.command for troop in self.troops if troop.element.name == first.name}
        return f"{command} / " * (len(namesakes) > 1) + first.name + " group" * (len(troops) > 1)

    def remove(self, formation: Formation, why: str) -> None:
        formation.out = why
        formation.hidden = formation.inside = False
        self.formations.remove(formation)

    def aboard(self, carrier: Formation) -> list[Formation]:
        """The troops that it carries, and the fighters that it supports."""
        return [formation for formation in self.formations if formation.carrier is carrier]

    def appoint_commander(self) -> None:
        """The best Formation's experience gives the Leadership Rating."""
        best = self.tables.experience[min(formation.skill for formation in self.formations)]
        rating = best.leadership if self.force.leadership is None else self.force.leadership
        self.leadership = max(0, rating + self.force.doctrine * self.tables.numbers.doctrine)
        self.most_formations = best.formations
        self.pool = Fraction(self.leadership)

    @property
    def standing(self) -> bool:
        return any(formation.fights_on_ground for formation in self.formations)

    @property
    def aerospace_pv(self) -> int:
        return sum([formation.pv for formation in self.formations if formation.arm != GROUND])

    @property
    def ground_pv(self) -> int:
        return sum([formation.pv for formation in self.formations if formation.arm == GROUND])
