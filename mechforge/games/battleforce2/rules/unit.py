"""Elements and units in play.

An element is one 'Mech, vehicle, platoon or craft. A unit is the lance or Star that moves as one counter. The
opponent sees a second copy of each unit, which has only what they may know.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from mechforge.games.battleforce2.rules.ground import MovementType
from mechforge.games.battleforce2.rules.tables import MOTIVES
from mechforge.units.command_lists import (
    ALPHA_STRIKE,
    ATTACK_MODIFIER,
    CAREFUL_AIM,
    HALTING,
    MP_BONUS,
)
from mechforge.units.element import Element
from mechforge.units.hexmap import Hex

SHUTDOWN_HEAT = 4
"""The heat at which an element shuts down."""
POINTBLANK, MEDIUM, LONG = range(3)
INFANTRY = ("infantry", "battle armor")
VEHICLES = ("vehicle", "artillery")
AEROSPACE = ("fighter", "dropship")
ABILITIES = frozenset(
    {"artA", "artL", "artS", "artT", "c3m", "c3s", "car", "cool", "ecm", "eng", "flamer", "hq"}
    | {"if", "mof", "omni", "prb", "sph", "tag", "tran"}
)
"""The special abilities that have a rule in a single game. docs/battleforce2.md explains each."""
BOTH_ATTACKS = 3
"""The value of `Member.attacks_used` when an element has no attack left.

It has a bit for each of a DropShip's two attacks. Any other element uses both at once.
"""
NOWHERE: Hex = (0, 0)
"""The hex of a unit that has not been on the map. Real hexes count from 1."""
_NUMBERED = re.compile(r"(tran|car|c3m)(\d{1,6})")


@lru_cache(maxsize=1024)
def abilities(specials: tuple[str, ...]) -> dict[str, int]:
    """Each ability with its number, which is 1 if it has none. Artillery of no stated type is Arrow IV."""
    found = {}
    for special in specials:
        match = _NUMBERED.fullmatch(special)
        name, number = (match[1], int(match[2])) if match else (special, 1)
        found["artA" if name == "art" else name] = number
    return found


def _motive(element: Element) -> str:
    """How an element moves on the ground."""
    if element.kind in INFANTRY:
        # Mechanized troops and flying suits have a letter, and move as such vehicles do.
        on_land = "" if element.motive in ("n", "s") else element.motive
        return MOTIVES.get(on_land, "infantry")
    if element.kind in AEROSPACE:
        return "taxi"
    usual = "tracked" if element.kind in VEHICLES else "mech"
    return MOTIVES.get(element.motive, usual)


class Member:
    """An element in play: one line of a unit's record sheet. `element` has its printed figures."""

    # With this many attributes, and so often read, slots make a whole game quicker.
    __slots__ = (
        "arm_hits", "armor", "attacks_used", "began_turn_shut_down", "bombs", "climate_mp", "dealt",
        "element", "engine_hits", "fate", "fired", "full_mp", "gun", "has", "heat", "jumps", "kills",
        "kind", "known_damage", "leg_hits", "motive", "mp", "name", "number", "points", "printed", "rider",
        "shut_down", "skill", "structure", "taken", "thunder", "values", "weapon_hits",
    )  # fmt: skip

    def __init__(self, number: int, name: str, element: Element, skill: int = 0, points: float = 0) -> None:
        self.number = number  # Its place on the record sheet, from 0.
        self.name = name
        self.element = element
        self.skill = skill  # A to-hit modifier, so lower is better.
        self.points = points
        self.kind = element.kind
        self.has = abilities(element.specials)
        # Its type of artillery, if it has any.
        self.gun = next((name for name in ("artA", "artL", "artS", "artT") if name in self.has), "")
        self.motive = _motive(element)

        # Its Damage Values by range band: as printed, and as they are now.
        self.printed = (element.pointblank, element.medium, element.long)
        self.values = list(self.printed)
        self.climate_mp = element.mp  # Its undamaged MP at this temperature.
        self.full_mp = element.mp  # The same, under this world's gravity.

        # `Unit.refresh` keeps these three up to date.
        self.mp = element.mp
        self.jumps = element.jump
        self.shut_down = False

        self.armor = element.armor
        self.structure = element.structure
        self.heat = 0
        self.arm_hits = 0
        self.leg_hits = 0
        self.weapon_hits = 0
        self.engine_hits = 0
        self.known_damage = 0  # The damage that the opponent knows of.
        self.fate = ""  # How it was destroyed, once it has been.

        self.bombs: list[str] = []
        self.thunder = False  # Whether it carries Thunder munitions, which lay mines.
        self.rider: Member | None = None  # The battle armor riding on an OmniMech.

        self.attacks_used = 0  # See BOTH_ATTACKS.
        self.fired = False
        self.began_turn_shut_down = False

        # Its totals, for the report.
        self.dealt = 0
        self.taken = 0
        self.kills = 0

    @property
    def boxes(self) -> int:
        """The armor and structure boxes that it has left."""
        return self.armor + self.structure

    @property
    def out_of_boxes(self) -> bool:
        """Whether damage has destroyed it. Infantry and fighters have no structure, and go by their armor."""
        left = self.structure if self.element.structure else self.armor
        return left == 0

    @property
    def modifier(self) -> int:
        """What its own skill, heat and damage add to its attacks."""
        return self.skill + self.heat + self.arm_hits

    def weaken(self) -> None:
        """Take 1 off each of its Damage Values."""
        self.values = [max(0, value - 1) for value in self.values]


@lru_cache(maxsize=16)
def _assumed_element(kind: str) -> Element:
    """The middling element that the opponent sees in place of an unidentified one."""
    typical = Element(
        name="unidentified",
        mp=4,
        jump=False,
        armor=4,
        structure=4,
        pointblank=3,
        medium=2,
        long=1,
        overheat=0,
        weight_class="medium",
        specials=(),
        points=9,
        kind=kind,
    )
    if kind in INFANTRY:
        return replace(
            typical,
            mp=2,
            armor=1,
            structure=0,
            pointblank=1,
            medium=0,
            long=0,
            weight_class="light",
            points=1,
        )
    if kind in VEHICLES:
        return replace(typical, armor=0)
    return typical


class Unit:
    """A unit in play: one counter, and the elements that it stands for."""

    __slots__ = (
        "active_commands", "alive", "at", "battalion", "box", "broke_in_turn", "cargo_work", "carrier",
        "caught_in_turn", "command_modifier", "counter", "done_for_turn", "end", "face_up", "facing",
        "fate", "forfeits_attack", "forfeits_move", "has", "hidden", "hooked_up", "identified",
        "is_command_unit", "jamming", "jumps", "kind", "label", "loaded_or_unloaded", "members", "morale",
        "moved", "movement_type", "mp", "mp_spent", "name", "needs_morale_check", "number", "position",
        "revision", "revved", "riders", "seen", "side", "space", "subordinates", "vtol", "weight", "where",
    )  # fmt: skip

    def __init__(
        self, side: int, number: int, label: str, name: str, members: list[Member], weight: int
    ) -> None:
        self.side = side
        self.number = number  # Its place in its force, from 0.
        self.label = label  # What the log calls it: its side's letter and its ID.
        self.name = name
        self.weight = weight  # Its weight class, from 1 for light to 4 for assault.
        self.members = members
        kinds = [member.kind for member in members]
        self.kind = max(kinds, key=kinds.count)  # The kind of most of its elements.

        # It is `waiting` to be placed, on the `map`, on the `support` map, `aboard` a carrier or `gone`.
        # A gun emplacement is in a `building`, and the opponent's copy of a unit may be `unseen`.
        self.where = "waiting"
        self.at = NOWHERE  # Its hex, or the last that it was in.
        self.facing = 0
        # Empty at ground level; otherwise `roof`, `inside`, `high` for a VTOL, `submerged` or `air`.
        self.position = ""
        # On the support map it is behind the side `end`, `space` spaces out, and counts as in `box`.
        self.end = 0
        self.space = 0
        self.box = 0
        self.fate = ""  # Once it is gone: `destroyed`, `retreated` or `escaped`.

        self.subordinates: list[Unit] = []
        self.is_command_unit = False
        self.battalion = 0
        self.counter: int | None = None  # The slot of the command counter on it.
        self.face_up = False  # Whether that counter has been turned up.
        self.active_commands: set[str] = set()

        self.carrier: Unit | None = None
        self.riders: list[Unit] = []

        self.identified = True
        self.jamming = False  # Whether its ECM hides even what kind of unit it is.
        self.hidden = False
        self.seen: Unit | None = None  # The opponent's copy.

        self.morale = ""  # Empty while it holds; otherwise `broken` or `routed`.
        self.broke_in_turn = 0
        self.needs_morale_check = False

        # What it has done this turn, or may not do.
        self.moved = False
        self.mp_spent = 0
        self.loaded_or_unloaded = False  # As a rider.
        self.cargo_work = ""  # As a carrier: `load` or `unload`.
        self.hooked_up = False  # To a coolant truck, or as one.
        self.revved = False  # A grounded craft revs its engines for a turn before it launches.
        self.done_for_turn = False
        self.forfeits_move = False
        self.forfeits_attack = False
        self.caught_in_turn = 0  # The turn in which its hex caught fire around it.

        self.revision = 0  # It goes up whenever an element's figures may have changed.
        self.set_survivors([member for member in members if not member.fate])
        self.refresh()

    def refresh(self) -> None:
        """Work out again whatever follows from damage, heat and commands."""
        self.revision += 1
        alive = [member for member in self.members if not member.fate]
        if len(alive) != len(self.alive):
            self.set_survivors(alive)
        mp_bonus = 0
        self.command_modifier = 0
        for command in self.active_commands:
            mp_bonus += MP_BONUS.get(command, 0)
            self.command_modifier += ATTACK_MODIFIER.get(command, 0)
        may_jump = CAREFUL_AIM not in self.active_commands

        self.jumps: bool = may_jump
        usable_mp = []
        for member in alive:
            mp = member.full_mp // 2 if member.bombs else member.full_mp
            mp -= member.heat + member.leg_hits
            # A command cannot move an element that has no MP of its own.
            member.mp = mp + mp_bonus if mp > 0 else 0
            member.jumps = member.element.jump and may_jump
            member.shut_down = member.heat >= SHUTDOWN_HEAT
            usable_mp.append(0 if member.shut_down else member.mp)
            if not member.jumps:
                self.jumps = False
        # A unit moves at the speed of its slowest element.
        self.mp: int = min(usable_mp) if alive else 0
        if self.seen:
            self._show_elements(self.seen)

    def under(self, command: str) -> "Unit":
        """A copy of the unit as it would begin its turn under a command, for a player to try things with."""
        unit = _copied(self)
        unit.seen = None
        unit.moved = False
        unit.active_commands = {*self.active_commands, command}
        unit.members = [_copied(member) for member in self.members]
        unit.alive = [member for member in unit.members if not member.fate]
        for member in unit.alive:
            member.attacks_used = 0
        unit.refresh()
        return unit

    def set_survivors(self, alive: list[Member]) -> None:
        """Set the elements that are left, and the abilities and movement type that they give the unit."""
        self.alive: list[Member] = alive
        self.has: set[str] = {ability for member in alive for ability in member.has}
        motives = frozenset(member.motive for member in alive or self.members)
        self.movement_type: MovementType = MovementType(motives, engineers="eng" in self.has)
        self.vtol: bool = motives == {"vtol"}

    @property
    def in_play(self) -> bool:
        return self.where in ("map", "support", "aboard")

    @property
    def airborne(self) -> bool:
        return self.position == "air"

    @property
    def rides_omnimechs(self) -> bool:
        """Whether it rides on OmniMechs, and not in a transport."""
        return self.carrier is not None and any(each.rider in self.members for each in self.carrier.members)

    @property
    def halted(self) -> bool:
        """Whether it may not move at all this turn."""
        stopped = self.forfeits_move or self.done_for_turn or self.hooked_up or self.loaded_or_unloaded
        return stopped or not HALTING.isdisjoint(self.active_commands)

    @property
    def may_attack(self) -> bool:
        """Whether it may attack this turn, wherever the enemy may be."""
        placed = self.where in ("map", "support", "building")
        return placed and not (self.forfeits_attack or self.done_for_turn or self.morale == "routed")

    def ready(self) -> list[Member]:
        """The elements that can still do something in this Combat Phase."""
        moved = self.moved
        return [
            member
            for member in self.alive
            if member.attacks_used != BOTH_ATTACKS
            and not member.shut_down
            and not (moved and "mof" in member.has)
        ]

    def put_on_map(self, at: Hex, facing: int) -> None:
        self.where = "map"
        self.at = at
        self.facing = facing

    def max_overheat(self, member: Member) -> int:
        """The most by which an element may overheat now. The command Alpha Strike! adds 1 for a 'Mech.

        Rulebook: "Maximum Overheating".
        """
        if not member.element.tracks_heat:
            return 0
        value = member.element.overheat
        if member.kind == "mech" and ALPHA_STRIKE in self.active_commands:
            value += 1
        return min(value, SHUTDOWN_HEAT - member.heat)

    def show(self) -> None:
        """Make the opponent's copy anew, as when the unit is identified."""
        copies = []
        for member in self.members:
            if self.identified:
                copy = Member(member.number, member.name, member.element, member.skill, member.element.points)
            else:
                assumed = _assumed_element("mech" if self.jamming else member.kind)
                copy = Member(member.number, f"element {member.number + 1}", assumed, points=assumed.points)
            copies.append(copy)
        if self.identified:
            self.seen = Unit(self.side, self.number, self.label, self.name, copies, self.weight)
        else:
            self.seen = Unit(self.side, self.number, "?", "unidentified", copies, weight=2)
        self.seen.identified = self.identified
        self.seen.jamming = self.jamming
        self._show_elements(self.seen)

    def _show_elements(self, seen: "Unit") -> None:
        """Bring the elements of the opponent's copy up to date.

        Losses are announced, and so is an identified element's MP, since it sets the target number.
        """
        seen.revision += 1
        for member, copy in zip(self.members, seen.members, strict=True):
            copy.fate = member.fate
            if member.known_damage != copy.known_damage:
                copy.known_damage = member.known_damage
                printed = copy.element
                copy.armor = max(0, printed.armor - member.known_damage)
                copy.structure = max(1, printed.armor + printed.structure - member.known_damage) - copy.armor
            if self.identified:
                copy.mp = member.mp
                copy.jumps = member.jumps
                copy.shut_down = member.shut_down
        if len(seen.alive) != len(self.alive):
            seen.set_survivors([copy for copy in seen.members if not copy.fate])
        if self.identified:
            seen.mp = self.mp
            seen.jumps = self.jumps
        elif self.jamming:
            seen.has.add("ecm")

    def reveal_record_sheet(self) -> None:
        """Let the opponent read its record sheet, and so learn its true damage and heat."""
        assert self.seen
        self.seen.revision += 1
        if self.identified:
            for member, copy in zip(self.members, self.seen.members, strict=True):
                member.known_damage = copy.known_damage = (
                    member.element.armor + member.element.structure - member.boxes
                )
                copy.armor = member.armor
                copy.structure = member.structure
                copy.values = member.values
                copy.heat = member.heat
                copy.arm_hits = member.arm_hits
                copy.engine_hits = member.engine_hits

    def as_seen(self) -> "Unit":
        """The opponent's copy, with the counter's place brought up to date."""
        seen = self.seen
        assert seen
        if self.hidden or self.where == "aboard":
            seen.where = "unseen"
            seen.at = NOWHERE
            return seen
        seen.where = self.where
        seen.at = self.at
        seen.facing = self.facing
        seen.position = self.position
        seen.end = self.end
        seen.space = self.space
        seen.box = self.box
        seen.vtol = self.vtol
        seen.active_commands = self.active_commands
        seen.hooked_up = self.hooked_up
        seen.morale = self.morale
        seen.fate = self.fate
        return seen


_Piece = TypeVar("_Piece", Member, Unit)


def _copied(piece: _Piece) -> _Piece:
    """A shallow copy. `copy.copy` takes several times as long over slots."""
    twin = object.__new__(type(piece))
    for name in piece.__slots__:
        setattr(twin, name, getattr(piece, name))
    return twin
