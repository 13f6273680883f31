"""One 'Mech in a battle: its record sheet, where it stands, and what it has done this turn."""

from collections import Counter
from typing import NamedTuple

from mechforge.core.location import CT, FLL, FRL, HD, LA, LT, RA, RT, Location
from mechforge.core.rounding import divide_up
from mechforge.games.battletech.rules.condition import Gun, condition_of
from mechforge.games.battletech.rules.machine import Combatant, Machine, Mode, PriorDamage
from mechforge.games.battletech.rules.tables import Tables
from mechforge.units.hexmap import Hex
from mechforge.units.mech import Position

STILL, WALK, RUN, JUMP = "still", "walk", "run", "jump"
OFF_THE_MAP: Hex = (0, 0)
DEADLY_WOUNDS = 6
DEADLY_ENGINE_HITS = 3
MYOMER_HEAT = 9
CARRIED = {LT: (LA, FLL), RT: (RA, FRL)}
"""A side torso takes its arm with it, or a quad's front leg."""

AMMUNITION, WEAPON_BLAST = "ammunition explosion", "weapon explosion"
HEAD, ENGINE, CENTER_TORSO = "head or cockpit", "engine", "center torso"
WARRIOR, FORCED_OFF = "warrior killed", "forced off the map"


class Check(NamedTuple):
    """A piloting roll that is due. A `modifier` of None is a fall with no roll."""

    reason: str
    modifier: int | None = 0


class Unit:
    """`condition` lags the record sheet until `refresh`, which is how a phase's damage is simultaneous.

    `out_since` is the turn on which the warrior fainted. `strain` counts each booster's recent turns, and
    `idle` holds the weapons that are jammed or spent.
    """

    def __init__(
        self,
        number: int,
        side: int,
        tag: str,
        fighter: Combatant,
        machine: Machine,
        tables: Tables,
        training: bool,
    ) -> None:
        self.number, self.side, self.tag, self.name = number, side, tag, fighter.name
        self.fighter, self.machine, self.tables, self.training = fighter, machine, tables, training
        self.gunnery, self.piloting, self.wounds = fighter.gunnery, fighter.piloting, fighter.wounds
        self.at, self.facing, self.heat = OFF_THE_MAP, 0, 0
        self.shutdown = self.cloaked = self.club = False
        self.out_since: int | None = None
        self.armor = {each.location: each.armor for each in machine.sections}
        self.rear_armor = {
            each.location: each.rear_armor for each in machine.sections if "torso" in each.location
        }
        self.structure = {each.location: each.structure for each in machine.sections}
        self.shots = {
            number: machine.parts[number].value for bins in machine.bins.values() for number in bins
        }
        self.lost: set[Location] = set()
        self.hit: set[Position] = set()
        self.dented: set[Position] = set()
        self.beacons: set[Location] = set()
        self.idle: set[int] = set()
        self.strain = Counter[str]()
        self.leaks = self.dealt = self.taken = self.kills = self.phase_level = 0
        self.counts = Counter[str]()
        self.last_attacker: Unit | None = None
        if fighter.scars:
            self._scar(fighter.scars)
        self.refresh()
        self.prone = self.condition.lame
        self.fate = self.doom()
        self.checks: list[Check] = []
        self.begin_turn()

    def __str__(self) -> str:
        return f"{self.tag} {self.name}"

    def begin_turn(self) -> None:
        self.mode, self.moved, self.start = STILL, False, self.at
        self.mp_spent = self.hexes = self.twist = self.heat_made = self.outside_heat = (
            self.damage_this_turn
        ) = 0
        self.staggered = False
        self.boosts: set[str] = set()
        self.fired: set[Location] = set()
        self.intercepted: set[int] = set()
        self.ramming: Unit | None = None

    def _scar(self, scars: PriorDamage) -> None:
        for points, lost in (self.armor, scars.armor), (self.rear_armor, scars.rear_armor):
            for location, boxes in lost:
                points[location] -= boxes * (2 if self.machine.section[location].plating == "hardened" else 1)
        for location, boxes in scars.structure:
            self.structure[location] -= boxes * (2 if "reinforced" in self.machine.traits else 1)
        self.shots.update(scars.shots_left)
        self.hit.update(scars.slots_hit)
        for location, slot in scars.slots_hit:
            self._empty(self.machine.section[location].slots[slot])
        for location in self.structure:
            if location in scars.lost or self.structure[location] <= 0:
                self.lose(location)

    def _empty(self, numbers: tuple[int, ...]) -> None:
        self.shots.update({number: 0 for number in numbers if number in self.shots})

    def lose(self, location: Location) -> None:
        for each in (location, *CARRIED.get(location, ())):
            if each in self.structure:
                self.lost.add(each)
                self.beacons.discard(each)
                self.armor[each] = self.structure[each] = 0
                if each in self.rear_armor:
                    self.rear_armor[each] = 0
                for numbers in self.machine.section[each].slots:
                    self._empty(numbers)

    def refresh(self) -> None:
        self.condition = condition_of(self.machine, frozenset(self.hit), frozenset(self.lost), self.training)

    def hits_on(self, role: str) -> int:
        """By the record sheet as it now stands."""
        return sum(
            positions[0] in self.hit or part.location in self.lost
            for part, positions in zip(self.machine.parts, self.machine.positions, strict=True)
            if part.role == role and positions
        )

    def doom(self) -> str:
        """Why the record sheet says that the 'Mech is out of the game, if it does."""
        if CT in self.lost:
            return CENTER_TORSO
        if self.hit or self.lost:
            if self.hits_on("cockpit") or (HD in self.lost and "torso cockpit" not in self.machine.traits):
                return HEAD
            if not self.training and self.hits_on("engine") >= DEADLY_ENGINE_HITS:
                return ENGINE
        return WARRIOR if self.wounds >= DEADLY_WOUNDS else ""

    @property
    def able(self) -> bool:
        """Whether it may act at all."""
        return not (self.shutdown or self.fate) and self.out_since is None

    @property
    def torso(self) -> int:
        return (self.facing + self.twist) % 6

    @property
    def strong(self) -> bool:
        """Whether its triple-strength myomer is hot enough to work."""
        return self.heat >= MYOMER_HEAT and "myomer" in self.condition.working

    @property
    def walk_mp(self) -> int:
        """Less actuators, halved for a hip, less heat."""
        condition = self.condition
        if condition.immobile:
            return 0
        mp = self.machine.walk_mp - condition.actuators
        if condition.legs_lost:
            mp = divide_up(mp, 2) if self.training else mp - 1
        for _ in range(condition.hips):
            mp = divide_up(mp, 2)
        return max(0, mp + 2 * self.strong - self.tables.heat[self.heat].move)

    def run_mp(self, boosts: int = 0) -> int:
        """Each of MASC and a supercharger adds half the walking MP."""
        walk = self.walk_mp
        return max(walk, divide_up(walk * (3 + boosts), 2) - ("hardened" in self.machine.traits))

    def allowance(self, mode: str) -> int:
        if mode == JUMP:
            return 0 if self.prone else self.condition.jump_mp
        return self.run_mp(len(self.boosts)) if mode == RUN else self.walk_mp if mode == WALK else 0

    def rounds(self, load: str) -> int:
        shots = self.shots
        return sum([shots[number] for number in self.machine.bins.get(load, ())])

    def draw(self, load: str, rounds: int) -> None:
        """Bins are emptied in the order of the record sheet."""
        for number in self.machine.bins.get(load, ()):
            taken = min(rounds, self.shots[number])
            self.shots[number] -= taken
            rounds -= taken

    def loaded(self, mode: Mode) -> bool:
        return not mode.ammo or self.rounds(mode.ammo) >= mode.rounds

    def ready_guns(self) -> list[Gun]:
        return [gun for number, gun in self.condition.guns.items() if number not in self.idle]

    def blast_in(self, location: Location) -> int:
        """The damage of all the ammunition left in a location."""
        parts = self.machine.parts
        return sum(left * parts[n].blast for n, left in self.shots.items() if parts[n].location == location)
