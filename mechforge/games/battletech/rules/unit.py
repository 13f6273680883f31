"""One 'Mech in a battle: its record sheet, where it stands, and what it has done this turn."""

from collections import Counter
from typing import NamedTuple

from mechforge.core.location import CT, FLL, FRL, HD, LA, LT, RA, RT, Location
from mechforge.core.rounding import divide_up
from mechforge.games.battletech.rules.condition import Weapon, condition_of
from mechforge.games.battletech.rules.edition import BOOK, Edition
from mechforge.games.battletech.rules.machine import Combatant, Machine, Mode, PriorDamage
from mechforge.games.battletech.rules.tables import Tables
from mechforge.units.hexmap import Hex
from mechforge.units.mech import Position

# The modes of movement.
STILL = "still"
WALK = "walk"
RUN = "run"
JUMP = "jump"

OFF_THE_MAP: Hex = (0, 0)
DEADLY_WOUNDS = 6
DEADLY_ENGINE_HITS = 3
MYOMER_HEAT = 9
"""The heat from which triple-strength myomer works."""
MYOMER_MP = 2
CARRIED = {LT: (LA, FLL), RT: (RA, FRL)}
"""The limb that is lost with each side torso: its arm, or a quad's front leg."""

# A 'Mech's possible fates, which say why it is out of the game.
AMMUNITION = "ammunition explosion"
WEAPON_BLAST = "weapon explosion"
HEAD = "head or cockpit"
ENGINE = "engine"
CENTER_TORSO = "center torso"
WARRIOR = "warrior killed"
FLOODED = "flooded"
FORCED_OFF = "forced off the map"
WITHDREW = "withdrew"


class PilotingCheck(NamedTuple):
    """A piloting roll that is due. A `modifier` of None is a fall with no roll."""

    reason: str
    modifier: int | None = 0


class Unit:
    """A 'Mech in play.

    Damage is marked on its record sheet at once, but changes what it can do (its `condition`) only when
    `refresh` is called. That is how all the damage of one phase is simultaneous.
    """

    def __init__(
        self,
        number: int,
        side: int,
        tag: str,
        combatant: Combatant,
        machine: Machine,
        tables: Tables,
        training: bool,
        edition: Edition = BOOK,
    ) -> None:
        self.number = number  # Its index in `Battle.units`.
        self.side = side
        self.tag = tag  # Its short name, such as A1.
        self.name = combatant.name
        self.combatant = combatant
        self.machine = machine
        self.tables = tables
        self.training = training
        self.edition = edition

        # The warrior.
        self.gunnery = combatant.gunnery
        self.piloting = combatant.piloting
        self.wounds = combatant.wounds
        self.unconscious_since: int | None = None  # The turn of the knock-out.

        # Where it is, and in what state.
        self.at = OFF_THE_MAP
        self.facing = 0
        self.phase_level = 0  # The level from which a fall is measured.
        self.heat = 0
        self.heat_overflow = 0  # Its heat beyond the top of the scale.
        self.shutdown = False
        self.stealth_on = False
        self.withdrawing = False  # Whether it is crippled, and must leave by its home edge.
        self.club = False  # Whether it holds one.
        self.booster_turns = Counter[str]()  # The recent turns of use of its MASC and its supercharger.

        # The record sheet. Weapons and bins are known by their numbers in `machine.parts`.
        sections = machine.sections
        self.armor = {section.location: section.armor for section in sections}
        self.rear_armor = {
            section.location: section.rear_armor for section in sections if "torso" in section.location
        }
        self.structure = {section.location: section.structure for section in sections}
        self.shots = {part: machine.parts[part].value for bins in machine.bins.values() for part in bins}
        self.lost: set[Location] = set()
        self.hit: set[Position] = set()  # The slots that have taken a critical hit.
        self.hit_after_hip: frozenset[int] = frozenset()  # The leg actuators that broke after their hip.
        self.slot_armor_lost: set[Position] = set()  # The slots of armored components that were hit once.
        self.hit_this_phase: set[Location] = set()  # The locations in which a slot has been hit.
        self.flooded: set[Location] = set()
        self.leaks: list[Location] = []  # One for each hit under water that has yet to be rolled for.
        self.dumping: frozenset[int] = frozenset()  # The bins that it is emptying.
        self.dumping_since = 0  # The turn at whose end it began.
        self.beacons: set[Location] = set()  # Where enemy Narc beacons are attached.
        self.jammed_or_spent: set[int] = set()
        self.extra_heat_sink_hits = 0  # Those taken with no heat sink left. Each makes 1 heat a turn.

        # What its result will report.
        self.damage_dealt = 0
        self.damage_taken = 0
        self.kills = 0
        self.counts = Counter[str]()
        self.last_attacker: Unit | None = None

        if combatant.scars:
            self._apply_prior_damage(combatant.scars)
        self.refresh()
        self.prone = self.condition.cannot_stand
        self.fate = self.cause_of_destruction()  # Empty while it is in the game.
        self.checks: list[PilotingCheck] = []
        self.begin_turn()

    def __str__(self) -> str:
        return f"{self.tag} {self.name}"

    def begin_turn(self) -> None:
        """Forget what it did in the last turn."""
        self.mode = STILL
        self.moved = False  # Whether its move is over.
        self.start = self.at
        self.mp_spent = 0
        self.hexes = 0  # The hexes that it has entered.
        self.hexes_not_counted = 0  # Those before it last changed between forward and backward.
        self.going_backward = False
        self.skidded = False
        self.twist = 0
        self.arms_flipped = False
        self.heat_made = 0  # From its weapons, from standing up and from passing through fire.
        self.outside_heat = 0  # From enemy weapons.
        self.damage_this_turn = 0  # Toward the roll for 20 damage. An edition may clear it after each phase.
        self.rolled_for_damage = False  # Whether it has had its piloting roll for 20 damage.
        self.boosts: set[str] = set()  # The boosters that it has tried to start.
        self.extra_speed = 0  # How many of them did start.
        self.fired: set[Location] = set()  # The locations whose weapons have fired.
        self.intercepted: set[int] = set()  # The anti-missile systems that have fired.
        self.ramming: Unit | None = None  # The target of its charge or death from above.
        self.pushing: Unit | None = None  # The target of its push.

    def _apply_prior_damage(self, damage: PriorDamage) -> None:
        """Mark the damage of earlier battles on the record sheet."""
        for armor, boxes_lost in (self.armor, damage.armor), (self.rear_armor, damage.rear_armor):
            for location, boxes in boxes_lost:
                points_per_box = 2 if self.machine.section[location].plating == "hardened" else 1
                armor[location] -= boxes * points_per_box
        for location, boxes in damage.structure:
            points_per_box = 2 if "reinforced" in self.machine.traits else 1
            self.structure[location] -= boxes * points_per_box
        self.shots.update(damage.shots_left)
        self.hit.update(damage.slots_hit)
        for location, slot in damage.slots_hit:
            self._empty(self.machine.section[location].slots[slot])
        for location in self.structure:
            if location in damage.lost or self.structure[location] <= 0:
                self.lose(location)

    def _empty(self, numbers: tuple[int, ...]) -> None:
        """Empty those of these parts that are ammunition bins."""
        self.shots.update({number: 0 for number in numbers if number in self.shots})

    def lose(self, location: Location) -> None:
        """Cross off a location, with all that is in it and any limb that it carries."""
        for lost in (location, *CARRIED.get(location, ())):
            if lost not in self.structure:
                continue
            self.lost.add(lost)
            self.beacons.discard(lost)
            self.armor[lost] = 0
            self.structure[lost] = 0
            if lost in self.rear_armor:
                self.rear_armor[lost] = 0
            for numbers in self.machine.section[lost].slots:
                self._empty(numbers)

    def refresh(self) -> None:
        """Let the damage on the record sheet take effect."""
        self.condition = condition_of(
            self.machine,
            frozenset(self.hit),
            frozenset(self.lost),
            self.training,
            self.edition.movement,
            self.hit_after_hip,
        )

    def note_leg_hit(self, number: int) -> None:
        """Remember a leg actuator that has just been hit, if its leg's hip was hit before it."""
        machine = self.machine
        leg = machine.parts[number].location
        for part, positions in zip(machine.parts, machine.positions, strict=True):
            if part.role == "hip" and part.location == leg and not self.hit.isdisjoint(positions):
                self.hit_after_hip |= {number}

    def hits_on(self, role: str) -> int:
        """The critical hits on a system, such as the engine, counting those that have yet to take effect."""
        return sum(
            positions[0] in self.hit or part.location in self.lost
            for part, positions in zip(self.machine.parts, self.machine.positions, strict=True)
            if part.role == role and positions
        )

    def cause_of_destruction(self) -> str:
        """Why the record sheet says that the 'Mech is out of the game, or an empty string if it does not."""
        if CT in self.lost:
            return CENTER_TORSO
        if self.hit or self.lost:
            if self.hits_on("cockpit") or (HD in self.lost and "torso cockpit" not in self.machine.traits):
                return HEAD
            if not self.training and self.hits_on("engine") >= DEADLY_ENGINE_HITS:
                return ENGINE
        return WARRIOR if self.wounds >= DEADLY_WOUNDS else ""

    @property
    def can_act(self) -> bool:
        """Whether it is in the game, with its reactor running and its warrior conscious."""
        return not (self.shutdown or self.fate) and self.unconscious_since is None

    @property
    def is_immobile_target(self) -> bool:
        """Whether it is shut down, has an unconscious warrior or has no limbs. Having 0 MP is not enough."""
        if self.shutdown or self.unconscious_since is not None:
            return True
        lost = self.condition.lost
        return len(lost) >= 4 and lost.issuperset(self.machine.arms + self.machine.legs)

    @property
    def torso(self) -> int:
        """The facing of its torso, with any twist."""
        return (self.facing + self.twist) % 6

    @property
    def facing_when_struck(self) -> int:
        """The facing that decides which of its sides an attack strikes."""
        return self.torso if self.edition.weapons.twist_turns_side_struck else self.facing

    @property
    def in_stealth_armor(self) -> bool:
        """Whether its stealth armor is on. The armor needs a working ECM suite, and a running reactor."""
        if not self.stealth_on or self.shutdown:
            return False
        return "stealth" in self.machine.traits and "ecm" in self.condition.working

    @property
    def myomer_active(self) -> bool:
        """Whether its triple-strength myomer is hot enough to work."""
        return self.heat >= MYOMER_HEAT and "myomer" in self.condition.working

    @property
    def walk_mp(self) -> int:
        """Current Walking MP: what its damage leaves, with triple-strength myomer, and less heat."""
        condition = self.condition
        if condition.immobile:
            return 0
        mp = condition.walk_mp
        if self.myomer_active and not condition.hobbled:
            mp += MYOMER_MP
        mp = max(0, mp - self.tables.heat[self.heat].move)
        return min(1, mp) if condition.hobbled else mp

    def run_mp(self, boosts: int = 0) -> int:
        """Current Running MP, which is one and a half times Walking MP, rounded up.

        Each of MASC and a supercharger adds another half. Hardened armor on the legs costs 1.
        """
        walk = self.walk_mp
        if self.condition.hobbled:
            return walk
        run = divide_up(walk * (3 + boosts), 2)
        if "hardened" in self.machine.traits:
            run -= 1
        return max(walk, run)

    def allowance(self, mode: str) -> int:
        """The MP that it has for the whole turn in that mode of movement."""
        if self.dumping and mode in (RUN, JUMP):
            return 0
        if mode == JUMP:
            return 0 if self.prone else self.condition.jump_mp
        if mode == RUN:
            return 0 if self.condition.hobbled else self.run_mp(self.extra_speed)
        return self.walk_mp if mode == WALK else 0

    def rounds(self, load: str) -> int:
        """The shots left of one kind of ammunition, in all its bins but those that it is dumping."""
        shots = self.shots
        return sum(
            [shots[number] for number in self.machine.bins.get(load, ()) if number not in self.dumping]
        )

    def spend_ammunition(self, load: str, rounds: int) -> None:
        """Cross off shots of one kind of ammunition. Bins are emptied in the order of the record sheet."""
        for number in self.machine.bins.get(load, ()):
            taken = 0 if number in self.dumping else min(rounds, self.shots[number])
            self.shots[number] -= taken
            rounds -= taken

    def loaded(self, mode: Mode) -> bool:
        """Whether it has the ammunition to fire in that mode."""
        return not mode.ammo or self.rounds(mode.ammo) >= mode.rounds

    def ready_weapons(self) -> list[Weapon]:
        """Its working weapons, apart from those that are jammed or have fired their one shot."""
        return [
            weapon for number, weapon in self.condition.weapons.items() if number not in self.jammed_or_spent
        ]
