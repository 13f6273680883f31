"""Elements and units in play. The opponent sees a second copy of each unit, with only what he may know."""

import re
from functools import lru_cache

from mechforge.games.battleforce2.rules.command_lists import (
    ALPHA_STRIKE,
    ATTACK_MODIFIER,
    CAREFUL_AIM,
    HALTING,
    MP_BONUS,
)
from mechforge.games.battleforce2.rules.ground import MovementType
from mechforge.games.battleforce2.rules.tables import MOTIVES
from mechforge.units.element import Element
from mechforge.units.hexmap import Hex

SHUTDOWN_HEAT = 4
POINTBLANK, MEDIUM, LONG = range(3)
INFANTRY = ("infantry", "battle armor")
VEHICLES = ("vehicle", "artillery")
AEROSPACE = ("fighter", "dropship")
TRACKS_HEAT = ("mech", "fighter")
ABILITIES = frozenset(
    {"artA", "artL", "artS", "artT", "c3m", "c3s", "car", "cool", "ecm", "eng", "flamer", "hq"}
    | {"if", "mof", "omni", "prb", "sph", "tag", "tran"}
)
"""Those with a rule in a single game."""
BOTH_ATTACKS = 3
"""The value of `Member.attacks_used` when an element has no attack left.

It has a bit for each of a DropShip's two attacks. Any other element uses both at once.
"""
NOWHERE: Hex = (0, 0)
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


class Member:
    """An element in play. `number` is its place on the sheet. `speed` is its full MP here, and `pace` at 1 G.

    `mp`, `jumps` and `down` are kept by `Unit.refresh`. `known` is the damage that the opponent knows of.
    """

    def __init__(self, number: int, name: str, element: Element, skill: int = 0, points: float = 0) -> None:
        self.number, self.name, self.element, self.skill, self.points = number, name, element, skill, points
        self.kind = element.kind
        self.has = abilities(element.specials)
        self.gun = next((name for name in ("artA", "artL", "artS", "artT") if name in self.has), "")
        self.motive = (
            "infantry"
            if self.kind in INFANTRY
            else "taxi"
            if self.kind in AEROSPACE
            else MOTIVES.get(element.motive, "tracked" if self.kind in VEHICLES else "mech")
        )
        self.printed = (element.pointblank, element.medium, element.long)
        self.values = list(self.printed)
        self.climate_mp = self.full_mp = self.mp = element.mp
        self.jumps, self.shut_down = element.jump, False
        self.armor, self.structure = element.armor, element.structure
        self.heat = self.arm_hits = self.leg_hits = self.weapon_hits = self.engine_hits = 0
        self.bombs: list[str] = []
        self.thunder = False
        self.rider: Member | None = None
        self.fate = ""
        self.attacks_used, self.fired, self.began_turn_shut_down = 0, False, False
        self.dealt = self.taken = self.kills = self.known_damage = 0

    @property
    def boxes(self) -> int:
        return self.armor + self.structure

    @property
    def modifier(self) -> int:
        """What its own skill, heat and damage add to its attacks."""
        return self.skill + self.heat + self.arm_hits

    def weaken(self) -> None:
        """1 off every Damage Value."""
        self.values = [max(0, value - 1) for value in self.values]


@lru_cache(maxsize=16)
def _assumed_element(kind: str) -> Element:
    """What an unidentified element is taken for."""
    if kind in INFANTRY:
        return Element("unidentified", 2, False, 1, 0, 1, 0, 0, 0, "light", (), 1, kind)
    return Element("unidentified", 4, False, 4 * (kind not in VEHICLES), 4, 3, 2, 1, 0, "medium", (), 9, kind)


class Unit:
    """One counter. `number` is its place in its force.

    `where` is `waiting`, `map`, `support`, `aboard` or `gone`; `building` for a gun emplacement; or, in the
    opponent's copy, `unseen`. `at` is its last hex. On the support map it is `space` spaces out on the side
    `end`, and counts as in `box`. `position` is empty, `roof`, `inside`, `high`, `submerged` or `air`.
    `counter` is the slot of its command counter, and `orders` the commands in effect.
    """

    def __init__(
        self, side: int, number: int, tag: str, name: str, members: list[Member], weight: int
    ) -> None:
        self.side, self.number, self.label, self.name, self.weight = side, number, tag, name, weight
        self.members, self.alive = members, list(members)
        kinds = [member.kind for member in members]
        self.kind = max(kinds, key=kinds.count)
        self.where, self.at, self.facing, self.position = "waiting", NOWHERE, 0, ""
        self.end = self.space = self.box = 0
        self.fate = ""
        self.subordinates: list[Unit] = []
        self.is_command_unit, self.battalion = False, 0
        self.counter: int | None = None
        self.face_up = False
        self.active_commands: set[str] = set()
        self.carrier: Unit | None = None
        self.riders: list[Unit] = []
        self.identified, self.jamming, self.hidden = True, False, False
        self.morale, self.broke_in_turn, self.needs_morale_check = "", 0, False
        self.moved = self.loaded_or_unloaded = self.done_for_turn = self.hooked_up = self.revved = False
        self.forfeits_move = self.forfeits_attack = False
        self.cargo_work, self.mp_spent, self.caught_in_turn = "", 0, 0
        self.seen: Unit | None = None
        self.refresh()

    def refresh(self) -> None:
        """Work out again whatever follows from damage, heat and commands."""
        alive = [member for member in self.members if not member.fate]
        if len(alive) != len(self.alive) or not hasattr(self, "movement_type"):
            self.set_survivors(alive)
        orders = self.active_commands
        bonus = sum([MP_BONUS.get(order, 0) for order in orders]) if orders else 0
        self.command_modifier = sum([ATTACK_MODIFIER.get(order, 0) for order in orders]) if orders else 0
        slowest, all_jump, any_down = 999, CAREFUL_AIM not in orders, False
        for member in alive:
            mp = (member.full_mp // 2 if member.bombs else member.full_mp) - member.heat - member.leg_hits
            # A command cannot move an element that has no MP of its own.
            member.mp = mp = mp + bonus if mp > 0 else 0
            member.jumps = member.element.jump and CAREFUL_AIM not in orders
            member.shut_down = member.heat >= SHUTDOWN_HEAT
            slowest = mp if mp < slowest else slowest
            all_jump, any_down = all_jump and member.jumps, any_down or member.shut_down
        self.mp: int = 0 if any_down or not alive else slowest
        self.jumps: bool = all_jump
        if self.seen:
            self._show_elements(self.seen)

    def set_survivors(self, alive: list[Member]) -> None:
        self.alive = alive
        self.has: set[str] = {ability for member in alive for ability in member.has}
        motives = frozenset(member.motive for member in alive or self.members)
        self.movement_type: MovementType = MovementType(motives, "eng" in self.has)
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

    def max_overheat(self, member: Member) -> int:
        if member.kind not in TRACKS_HEAT:
            return 0
        value = member.element.overheat + (member.kind == "mech" and ALPHA_STRIKE in self.active_commands)
        return min(value, SHUTDOWN_HEAT - member.heat)

    def show(self) -> None:
        """Make the opponent's copy anew, as when the unit is identified."""
        members = []
        for member in self.members:
            if self.identified:
                copy = Member(member.number, member.name, member.element, member.skill, member.element.points)
            else:
                guess = _assumed_element("mech" if self.jamming else member.kind)
                copy = Member(member.number, f"element {member.number + 1}", guess, 0, guess.points)
            members.append(copy)
        name, weight = (self.name, self.weight) if self.identified else ("unidentified", 2)
        self.seen = Unit(
            self.side, self.number, self.label if self.identified else "?", name, members, weight
        )
        self.seen.identified, self.seen.jamming = self.identified, self.jamming
        self._show_elements(self.seen)

    def _show_elements(self, seen: "Unit") -> None:
        """Losses are announced, and so is an identified element's MP, since it sets the target number."""
        for member, copy in zip(self.members, seen.members, strict=True):
            copy.fate = member.fate
            if member.known_damage != copy.known_damage:
                copy.known_damage, whole = member.known_damage, copy.element
                copy.armor = max(0, whole.armor - member.known_damage)
                copy.structure = max(1, whole.armor + whole.structure - member.known_damage) - copy.armor
            if self.identified:
                copy.mp, copy.jumps, copy.shut_down = member.mp, member.jumps, member.shut_down
        if len(seen.alive) != len(self.alive):
            seen.set_survivors([copy for copy in seen.members if not copy.fate])
        if self.identified:
            seen.mp, seen.jumps = self.mp, self.jumps
        elif self.jamming:
            seen.has.add("ecm")

    def reveal_record_sheet(self) -> None:
        """The opponent reads its record sheet."""
        assert self.seen
        if self.identified:
            for member, copy in zip(self.members, self.seen.members, strict=True):
                member.known_damage = copy.known_damage = (
                    member.element.armor + member.element.structure - member.boxes
                )
                copy.armor, copy.structure, copy.values = member.armor, member.structure, member.values
                copy.heat, copy.arm_hits, copy.engine_hits = member.heat, member.arm_hits, member.engine_hits

    def as_seen(self) -> "Unit":
        """The opponent's copy, with the counter's place brought up to date."""
        seen = self.seen
        assert seen
        if self.hidden or self.where == "aboard":
            seen.where, seen.at = "unseen", NOWHERE
            return seen
        seen.where, seen.at, seen.facing, seen.position = self.where, self.at, self.facing, self.position
        seen.end, seen.space, seen.box, seen.vtol = self.end, self.space, self.box, self.vtol
        seen.active_commands, seen.hooked_up, seen.morale, seen.fate = (
            self.active_commands,
            self.hooked_up,
            self.morale,
            self.fate,
        )
        return seen
