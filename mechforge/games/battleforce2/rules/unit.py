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
from mechforge.games.battleforce2.rules.ground import Gait
from mechforge.games.battleforce2.rules.tables import MOTIVES
from mechforge.units.element import Element
from mechforge.units.hexmap import Hex

SHUTDOWN = 4
POINTBLANK, MEDIUM, LONG = range(3)
INFANTRY = ("infantry", "battle armor")
VEHICLES = ("vehicle", "artillery")
AEROSPACE = ("fighter", "dropship")
HEATED = ("mech", "fighter")
ABILITIES = frozenset(
    {"artA", "artL", "artS", "artT", "c3m", "c3s", "car", "cool", "ecm", "eng", "flamer", "hq"}
    | {"if", "mof", "omni", "prb", "sph", "tag", "tran"}
)
"""Those with a rule in a single game."""
BOTH_ATTACKS = 3
"""`Member.acted` has a bit for each of a DropShip's two attacks. Any other element uses both at once."""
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
        self.pace = self.speed = self.mp = element.mp
        self.jumps, self.down = element.jump, False
        self.armor, self.structure = element.armor, element.structure
        self.heat = self.arm = self.leg = self.weapon = self.engine = 0
        self.bombs: list[str] = []
        self.thunder = False
        self.rider: Member | None = None
        self.fate = ""
        self.acted, self.fired, self.began_down = 0, False, False
        self.dealt = self.taken = self.kills = self.known = 0

    @property
    def boxes(self) -> int:
        return self.armor + self.structure

    @property
    def modifier(self) -> int:
        """What its own skill, heat and damage add to its attacks."""
        return self.skill + self.heat + self.arm

    def weaken(self) -> None:
        """1 off every Damage Value."""
        self.values = [max(0, value - 1) for value in self.values]


@lru_cache(maxsize=16)
def _guess(kind: str) -> Element:
    """What an unidentified element is taken for."""
    if kind in INFANTRY:
        return Element("unidentified", 2, False, 1, 0, 1, 0, 0, 0, "light", (), 1, kind)
    return Element("unidentified", 4, False, 4 * (kind not in VEHICLES), 4, 3, 2, 1, 0, "medium", (), 9, kind)


class Unit:
    """One counter. `number` is its place in its force.

    `where` is `waiting`, `map`, `support`, `aboard` or `gone`; `building` for a gun emplacement; or, in the
    opponent's copy, `unseen`. `at` is its last hex. On the support map it is `space` spaces out on the side
    `end`, and counts as in `box`. `perch` is empty, `roof`, `inside`, `high`, `submerged` or `air`.
    `counter` is the slot of its command counter, and `orders` the commands in effect.
    """

    def __init__(
        self, side: int, number: int, tag: str, name: str, members: list[Member], weight: int
    ) -> None:
        self.side, self.number, self.tag, self.name, self.weight = side, number, tag, name, weight
        self.members, self.alive = members, list(members)
        kinds = [member.kind for member in members]
        self.kind = max(kinds, key=kinds.count)
        self.where, self.at, self.facing, self.perch = "waiting", NOWHERE, 0, ""
        self.end = self.space = self.box = 0
        self.fate = ""
        self.subordinates: list[Unit] = []
        self.leads, self.battalion = False, 0
        self.counter: int | None = None
        self.face_up = False
        self.orders: set[str] = set()
        self.carrier: Unit | None = None
        self.riders: list[Unit] = []
        self.identified, self.jamming, self.hidden = True, False, False
        self.morale, self.broke_in, self.shaken = "", 0, False
        self.moved = self.held = self.spent = self.hooked = self.revved = False
        self.forfeits_move = self.forfeits_attack = False
        self.cargo_work, self.mp_spent, self.spared_in = "", 0, 0
        self.seen: Unit | None = None
        self.refresh()

    def refresh(self) -> None:
        """Work out again whatever follows from damage, heat and commands."""
        alive = [member for member in self.members if not member.fate]
        if len(alive) != len(self.alive) or not hasattr(self, "gait"):
            self.take_stock(alive)
        orders = self.orders
        bonus = sum([MP_BONUS.get(order, 0) for order in orders]) if orders else 0
        self.order_modifier = sum([ATTACK_MODIFIER.get(order, 0) for order in orders]) if orders else 0
        slowest, all_jump, any_down = 999, CAREFUL_AIM not in orders, False
        for member in alive:
            mp = (member.speed // 2 if member.bombs else member.speed) - member.heat - member.leg
            # A command cannot move an element that has no MP of its own.
            member.mp = mp = mp + bonus if mp > 0 else 0
            member.jumps = member.element.jump and CAREFUL_AIM not in orders
            member.down = member.heat >= SHUTDOWN
            slowest = mp if mp < slowest else slowest
            all_jump, any_down = all_jump and member.jumps, any_down or member.down
        self.mp: int = 0 if any_down or not alive else slowest
        self.jumps: bool = all_jump
        if self.seen:
            self._show_elements(self.seen)

    def take_stock(self, alive: list[Member]) -> None:
        self.alive = alive
        self.has: set[str] = {ability for member in alive for ability in member.has}
        motives = frozenset(member.motive for member in alive or self.members)
        self.gait: Gait = Gait(motives, "eng" in self.has)
        self.vtol: bool = motives == {"vtol"}

    @property
    def in_play(self) -> bool:
        return self.where in ("map", "support", "aboard")

    @property
    def airborne(self) -> bool:
        return self.perch == "air"

    @property
    def clings(self) -> bool:
        """Whether it rides on OmniMechs, and not in a transport."""
        return self.carrier is not None and any(each.rider in self.members for each in self.carrier.members)

    @property
    def halted(self) -> bool:
        """Whether it may not move at all this turn."""
        stopped = self.forfeits_move or self.spent or self.hooked or self.held
        return stopped or not HALTING.isdisjoint(self.orders)

    @property
    def may_attack(self) -> bool:
        placed = self.where in ("map", "support", "building")
        return placed and not (self.forfeits_attack or self.spent or self.morale == "routed")

    def ready(self) -> list[Member]:
        """The elements that can still do something in this Combat Phase."""
        moved = self.moved
        return [
            member
            for member in self.alive
            if member.acted != BOTH_ATTACKS and not member.down and not (moved and "mof" in member.has)
        ]

    def most_overheat(self, member: Member) -> int:
        if member.kind not in HEATED:
            return 0
        value = member.element.overheat + (member.kind == "mech" and ALPHA_STRIKE in self.orders)
        return min(value, SHUTDOWN - member.heat)

    def show(self) -> None:
        """Make the opponent's copy anew, as when the unit is identified."""
        members = []
        for member in self.members:
            if self.identified:
                copy = Member(member.number, member.name, member.element, member.skill, member.element.points)
            else:
                guess = _guess("mech" if self.jamming else member.kind)
                copy = Member(member.number, f"element {member.number + 1}", guess, 0, guess.points)
            members.append(copy)
        name, weight = (self.name, self.weight) if self.identified else ("unidentified", 2)
        self.seen = Unit(self.side, self.number, self.tag if self.identified else "?", name, members, weight)
        self.seen.identified, self.seen.jamming = self.identified, self.jamming
        self._show_elements(self.seen)

    def _show_elements(self, seen: "Unit") -> None:
        """Losses are announced, and so is an identified element's MP, since it sets the target number."""
        for member, copy in zip(self.members, seen.members, strict=True):
            copy.fate = member.fate
            if member.known != copy.known:
                copy.known, whole = member.known, copy.element
                copy.armor = max(0, whole.armor - member.known)
                copy.structure = max(1, whole.armor + whole.structure - member.known) - copy.armor
            if self.identified:
                copy.mp, copy.jumps, copy.down = member.mp, member.jumps, member.down
        if len(seen.alive) != len(self.alive):
            seen.take_stock([copy for copy in seen.members if not copy.fate])
        if self.identified:
            seen.mp, seen.jumps = self.mp, self.jumps
        elif self.jamming:
            seen.has.add("ecm")

    def lay_bare(self) -> None:
        """The opponent reads its record sheet."""
        assert self.seen
        if self.identified:
            for member, copy in zip(self.members, self.seen.members, strict=True):
                member.known = copy.known = member.element.armor + member.element.structure - member.boxes
                copy.armor, copy.structure, copy.values = member.armor, member.structure, member.values
                copy.heat, copy.arm, copy.engine = member.heat, member.arm, member.engine

    def as_seen(self) -> "Unit":
        """The opponent's copy, with the counter's place brought up to date."""
        seen = self.seen
        assert seen
        if self.hidden or self.where == "aboard":
            seen.where, seen.at = "unseen", NOWHERE
            return seen
        seen.where, seen.at, seen.facing, seen.perch = self.where, self.at, self.facing, self.perch
        seen.end, seen.space, seen.box, seen.vtol = self.end, self.space, self.box, self.vtol
        seen.orders, seen.hooked, seen.morale, seen.fate = self.orders, self.hooked, self.morale, self.fate
        return seen
