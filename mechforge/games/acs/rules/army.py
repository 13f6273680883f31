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
"""The worst step of morale. The best, steady, is 0."""
QUESTIONABLE, RELIABLE, FANATICAL = range(-1, 2)
LOYALTIES = {"questionable": QUESTIONABLE, "reliable": RELIABLE, "fanatical": FANATICAL}
CARRIERS = (DROPSHIPS, WARSHIPS, STATIONS)
"""The arms that can carry troops or support fighters."""
WORST_SKILL = 7


def divide_nearest(total: int, count: int) -> int:
    """`total / count` to the nearest whole number, with .5 going up."""
    return (2 * total + count) // (2 * count)


@dataclass(slots=True, eq=False)
class Troop:
    """A Combat Element in play: the `element`'s fixed figures, with the Armor that it has left.

    `fate` is what it was lost to, if it was lost. One that has `left` withdrew from the game. `wreckage`
    is how much of its Point Value (PV) has been destroyed, in hundredths.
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
    """The average Skill of some Elements."""
    return min(WORST_SKILL, divide_nearest(sum([troop.element.skill for troop in troops]), len(troops)))


def loyalty_of(troops: Sequence[Troop]) -> int:
    """The average loyalty of some Elements: -1, 0 or 1, for questionable, reliable or fanatical."""
    return divide_nearest(sum([LOYALTIES[troop.element.loyalty] for troop in troops]), len(troops))


class Formation:
    """A group of Elements that moves and fights as one playing piece. See "Formation Setup".

    Its figures come from the Elements that are still `living`. `fire` (by range), `artillery` and
    `capital_fire` are its damage, in hundredths of a point. `armor` is what it has left of its `full`
    Armor.
    """

    def __init__(self, army: "Army", number: int, name: str, troops: list[Troop], recon: bool) -> None:
        self.army = army
        self.side = army.side
        self.number = number
        self.name = name
        self.tag = f"{army.force.letter}F{number}"
        self.troops = troops
        self.recon = recon
        self.arm = arm_of(troops[0].element)
        self.orders = ""

        # `at` is empty while it is off both maps: aboard its carrier, spread out on recon, or waiting.
        self.at = ""
        self.base = ""  # Where fighters in the air will land.
        self.carrier: Formation | None = None
        self.out = ""  # Why it has left play, if it has.
        self.hidden = False
        self.inside = False  # It is in its hex's fortification.
        self.waiting = False  # It is held back for an attack of opportunity.
        self.jumped = False  # It has made its one jump within the system.

        self.morale = 0
        self.fatigue = 0
        self.known = 0  # How much the enemy has learnt of it: see `contacts`.
        self.living: list[Troop] = []
        self.new_turn()
        self.refresh()

    def __str__(self) -> str:
        return f"{self.tag} {self.name}"

    def new_turn(self) -> None:
        """Forget all that lasts for one turn."""
        self.mp_lost = 0  # The MP that Formation Adjustments have cost it.
        self.received = 0  # The Elements that they have given it.
        self.evade_rolls = 0
        self.screen = 0  # The points of scout hunting that protect it from the enemy's scouts.
        self.fought = False
        self.travelled = False
        self.dug_in = False  # It needed its engineers to hide, and so cannot move.
        self.tried_hiding = False
        self.guard = False  # It is a rear guard.
        self.covered = False  # It is lifting off behind a rear guard.
        self.new_round()

    def new_round(self) -> None:
        """Forget all that lasts for one round of movement and combat."""
        self.foes: list[int] = []  # The enemy Formations that it must fight, its original opponent first.
        self.lost = 0  # The Armor that it has lost this round.
        self.drop_tn = 0  # What its combat drop adds to its target number.
        self.drop_damage = 0  # The percentage that the drop adds to the damage that it takes.
        self.moved = False  # It has had its turn to move.
        self.ambushed = False
        self.caught = False  # An attack of opportunity has caught it unloading.
        self.airborne = False
        self.bombarding = ""  # The hex whose fortification it is shelling.

    def refresh(self) -> None:
        """Work out its figures again, after damage or a change of Elements."""
        before = self.living
        self.living = [troop for troop in self.troops if troop.armor]
        self._add_up_strength()
        if self.living and self.living != before:
            self._take_on_elements()

    def _add_up_strength(self) -> None:
        """Set the figures that any damage changes: Armor, PV and fire."""
        numbers = self.army.tables.numbers
        self.full = sum([troop.element.armor for troop in self.troops])
        self.armor = self.pv = self.artillery = self.capital_fire = 0
        short = medium = long = 0
        for troop in self.living:
            element = troop.element
            crippled = 100 * troop.armor <= numbers.crippled_percent * element.armor
            percent = numbers.crippled_damage_percent if crippled else 100
            self.armor += troop.armor
            self.pv += element.pv * troop.armor // element.armor
            short += percent * element.short
            medium += percent * element.medium
            long += percent * element.long
            self.artillery += percent * element.artillery
            if element.specials and element.has("CAP", "SCAP"):
                self.capital_fire += percent * element.long
        self.fire = (short, medium, long)

    def _take_on_elements(self) -> None:
        """Set the figures that change only when it gains or loses an Element."""
        elements = [troop.element for troop in self.living]
        types = [element.type for element in elements]
        self.type = max(dict.fromkeys(types), key=types.count)  # The commonest.
        self.size = divide_nearest(sum([element.size for element in elements]), len(elements))
        self.speed = min([element.mp for element in elements])
        self.skill = skill_of(self.living)
        self.loyalty = loyalty_of(self.living)
        self.capital = any(element.has("CAP", "SCAP") for element in elements if element.specials)

    @property
    def mp(self) -> int:
        """Its Movement Points this turn."""
        return max(0, self.speed - self.mp_lost)

    @property
    def regiments(self) -> int:
        """Its size in regiments, Clusters or Level IVs, rounded up."""
        return divide_up(len(self.living), self.army.per_regiment)

    @property
    def cards(self) -> int:
        """How many 'Mechs and other units its Elements stand for."""
        return sum([troop.element.cards for troop in self.living])

    @property
    def is_artillery(self) -> bool:
        return all(troop.element.artillery for troop in self.living)

    @property
    def fights_on_ground(self) -> bool:
        """Whether it is a Combat Formation of ground troops that has not broken."""
        return self.arm == GROUND and not self.recon and self.morale < RETREATED

    def all_of(self, *types: str) -> bool:
        """Whether every Element that it has left is of one of these types."""
        return all(troop.element.type in types for troop in self.living)


class Army:
    """One side's Elements and Formations, and its commander's Leadership Rating.

    `army[number]` is the Formation of that number, counting from 1, even if it has left play.
    """

    def __init__(self, side: int, force: Force, tables: Tables, invasion: Invasion) -> None:
        self.side = side
        self.force = force
        self.tables = tables
        self.troops = [
            Troop(force.letter, number, element, element.armor_left, mercenary=number in force.mercenaries)
            for number, element in enumerate(force.elements)
        ]
        organisation = tables.organisations[force.organisation]
        self.per_regiment = organisation.elements
        self.largest_formation = invasion.largest_formation or organisation.largest_formation
        self.whole_commands = invasion.whole_commands
        self.formations: list[Formation] = []  # Those in play.
        self.all_formations: list[Formation] = []  # Every one that there has been.

        self.leadership = 0
        self.pool = Fraction(0)  # What is left of the Leadership Rating this turn.
        self.most_formations = 0  # How many it may adjust in a turn, or have hidden at once.
        self.broken = 0  # The Formations that retreated, surrendered or were destroyed last turn.
        self.breaking = 0  # The same, for this turn.
        self.jump_bonus = 0  # What a jump to a pirate point adds to its next initiative roll in space.
        self.salvage = 0  # In hundredths of a PV.
        self.warheads: list[str] = []

    def __getitem__(self, number: int) -> Formation:
        return self.all_formations[number - 1]

    def find(self, number: int) -> Formation | None:
        """The Formation of that number, if it is in play."""
        return next((formation for formation in self.formations if formation.number == number), None)

    def add(self, troops: list[Troop], name: str = "", *, recon: bool = False) -> Formation:
        """Make a new Formation of these Elements."""
        number = len(self.all_formations) + 1
        formation = Formation(self, number, name or self._name_for(troops), troops, recon)
        self.all_formations.append(formation)
        self.formations.append(formation)
        return formation

    def _name_for(self, troops: list[Troop]) -> str:
        """A name for a new Formation.

        It is named for its first Element's command if it has all of that, and otherwise for the Element.
        The word `group` is added if it has more than the name says.
        """
        first = troops[0].element
        command = first.command or self.force.name
        whole_command = {troop for troop in self.troops if troop.element.command == first.command}
        if len(troops) > 1 and whole_command <= set(troops):
            return f"{command} group" if len(troops) > len(whole_command) else command
        name = first.name
        commands_with_that_name = {
            troop.element.command for troop in self.troops if troop.element.name == name
        }
        if len(commands_with_that_name) > 1:
            name = f"{command} / {name}"
        return f"{name} group" if len(troops) > 1 else name

    def remove(self, formation: Formation, why: str) -> None:
        """Take a Formation out of play."""
        formation.out = why
        formation.hidden = formation.inside = False
        self.formations.remove(formation)

    def aboard(self, carrier: Formation) -> list[Formation]:
        """The troops that a Formation of ships carries, and the fighters that it supports."""
        return [formation for formation in self.formations if formation.carrier is carrier]

    def appoint_commander(self) -> None:
        """Set the Leadership Rating from the best Formation's experience. See "Leadership Rating Pool"."""
        best = self.tables.experience[min(formation.skill for formation in self.formations)]
        rating = best.leadership if self.force.leadership is None else self.force.leadership
        self.leadership = max(0, rating + self.force.doctrine * self.tables.numbers.doctrine)
        self.most_formations = best.formations
        self.pool = Fraction(self.leadership)

    @property
    def standing(self) -> bool:
        """Whether it still has a Combat Formation of ground troops that has not broken."""
        return any(formation.fights_on_ground for formation in self.formations)

    @property
    def aerospace_pv(self) -> int:
        return sum([formation.pv for formation in self.formations if formation.arm != GROUND])

    @property
    def ground_pv(self) -> int:
        return sum([formation.pv for formation in self.formations if formation.arm == GROUND])
