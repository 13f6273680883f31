"""Declaring a unit's attacks: what is legal, and each shot's target number and damage.

Rulebook: "Attack Declaration", "Making the Attack".
"""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.sight import available_attack, has_a_rear, sees
from mechforge.games.battleforce2.rules.to_hit import (
    Line,
    base_number,
    base_number_for_mp,
    line_of_fire,
    spotted,
)
from mechforge.games.battleforce2.rules.unit import AEROSPACE, LONG, POINTBLANK, Member, Unit
from mechforge.units.command_lists import CHARGE, DEATH_FROM_ABOVE

PHYSICAL_ATTACKS = {"charge": CHARGE, "death from above": DEATH_FROM_ABOVE}
"""Each physical attack, and the command that allows it."""
FROM_ABOVE_MODIFIER = 1
REAR_DAMAGE = 1
"""What an attack from behind adds to its damage."""


class Shot(NamedTuple):
    """One element's attack on one enemy element. Both are given by their places on the record sheet.

    `blow` names one of PHYSICAL_ATTACKS, and is empty for weapon fire. `less` is damage that the element
    holds back.
    """

    element: int
    target: int
    overheat: int = 0
    blow: str = ""
    less: int = 0


class Attack(NamedTuple):
    """All of one unit's shots at one enemy unit. With no shots, the unit holds its fire.

    For indirect fire, `spotter` has the numbers of the unit and the element that spot.
    """

    unit: int
    target: int = 0
    shots: tuple[Shot, ...] = ()
    spotter: tuple[int, int] | None = None


def damage_value(field: Field, member: Member, line: Line) -> int:
    """The Damage Value that an element has along a line of fire, which is 0 if it cannot attack."""
    if line.direct:
        return member.values[line.band]
    # Without the artillery rules, artillery fires indirectly as missiles do.
    fires_indirectly = "if" in member.has or (member.gun and not field.options.artillery)
    return member.values[LONG] if fires_indirectly else 0


def target_number(line: Line, member: Member, target: Unit, victim: Member, blow: str = "") -> int:
    """The 2D6 roll that `member` needs to hit `victim`, an element of `target`.

    Rulebook: "Modified To-Hit Number".
    """
    base = base_number(target, victim)
    if blow:
        # The faster of the two sets the base number. The target's own modifiers stay.
        target_is_mobile = base > 1
        from_target_mp = base_number_for_mp(victim.mp) if target_is_mobile else 0
        base += max(0, base_number_for_mp(member.mp) - from_target_mp)
        if blow == "death from above":
            base += FROM_ABOVE_MODIFIER
    return base + line.number_for(member)


def damage_of(field: Field, line: Line, member: Member, victim: Member, shot: Shot) -> int:
    """The damage that a shot does if it hits. A physical attack does as much as the attacker has MP.

    Rulebook: "Damage", "Attack Direction".
    """
    if shot.blow:
        return member.mp
    damage = damage_value(field, member, line) + shot.overheat - shot.less
    if line.rear and has_a_rear(victim):
        damage += REAR_DAMAGE
    return damage


def may_attack_physically(unit: Unit, member: Member, target: Unit, line: Line, blow: str) -> bool:
    """Whether an element may charge, or attack by Death from Above.

    Rulebook: "Command Effects".
    """
    if PHYSICAL_ATTACKS.get(blow) not in unit.active_commands or not member.mp:
        return False
    if line.band != POINTBLANK or unit.at != target.at:
        return False
    if target.vtol or target.airborne or member.kind in AEROSPACE:
        return False
    return blow == "charge" or (member.kind == "mech" and member.jumps)


def spotters(field: Field, unit: Unit, target: Unit) -> Iterator[tuple[Unit, Member]]:
    """The elements of other units that could spot a target for this unit's indirect fire."""
    for other in field.on_map(unit.side):
        is_free = other.number != unit.number and other.may_attack and not other.morale
        if is_free and other.position != "submerged" and sees(field.ground, other, target):
            yield from ((other, member) for member in other.ready())


def line_for(field: Field, side: int, attack: Attack, terrain: bool = True) -> Line | None:
    """The line of fire of a declared attack, with the modifiers of its spotter if it has one."""
    own = field.units[side]
    target = field.units[1 - side][attack.target]
    line = line_of_fire(field, own[attack.unit], target, terrain)
    if line and attack.spotter:
        unit_number, element_number = attack.spotter
        spotting_unit = own[unit_number]
        return spotted(field, line, spotting_unit, spotting_unit.members[element_number])
    return line


class ChooseAttack(Viewed[Attack | None]):
    """One of the `waiting` units attacks one of `targets`. None ends the attacks of them all.

    `occasion` is `combat`, `ambush` or `surprise`. Terrain does not count in a surprise.
    """

    log_name = "ChooseAttack"
    choice_type = Attack | None

    def __init__(
        self, view: View, waiting: list[Unit], targets: list[Unit], occasion: str = "combat"
    ) -> None:
        super().__init__(view)
        self.waiting = waiting
        self.targets = targets
        self.occasion = occasion
        self._lines: dict[tuple[Unit, Unit], Line | None] = {}

    def line(self, unit: Unit, target: Unit) -> Line | None:
        """The line of fire to a target. Nothing moves while the decision is open, so it is kept."""
        if (unit, target) not in self._lines:
            terrain_counts = self.occasion != "surprise"
            self._lines[unit, target] = line_of_fire(self.view, unit, target, terrain_counts)
        return self._lines[unit, target]

    def lines(self, unit: Unit) -> list[tuple[Unit, Line]]:
        """Each target within a unit's reach, with the line of fire to it."""
        found = []
        for target in self.targets:
            if line := self.line(unit, target):
                found.append((target, line))
        return found

    def shooters(self, unit: Unit, line: Line) -> list[Member]:
        """The elements that can fire along a line. A DropShip is listed twice if both its attacks can."""
        found = []
        for member in unit.ready():
            if not damage_value(self.view, member, line):
                continue
            first = available_attack(member, line.angle, member.attacks_used)
            if not first:
                continue
            found.append(member)
            if member.kind == "dropship" and available_attack(
                member, line.angle, member.attacks_used | first
            ):
                found.append(member)
        return found

    def candidates(self) -> list[Attack | None]:
        """A few attacks on each target by the first waiting unit. It may also hold its fire."""
        unit = self.waiting[0]
        found: list[Attack | None] = [Attack(unit.number)]
        for target, line in self.lines(unit):
            spotter = None
            if not line.direct:
                spotter = next(iter(self._spotters(unit, target)), None)
                if spotter is None:
                    continue
            for shots in self._sample_shots(unit, target, line):
                if shots:
                    found.append(Attack(unit.number, target.number, shots, spotter))
        if len(found) == 1:
            found.append(None)
        return list(dict.fromkeys(found))

    def _spotters(self, unit: Unit, target: Unit) -> list[tuple[int, int]]:
        """Each value that `Attack.spotter` may have. An ambush or a surprise attack cannot be indirect."""
        if self.occasion != "combat":
            return []
        return [(other.number, member.number) for other, member in spotters(self.view, unit, target)]

    def _sample_shots(self, unit: Unit, target: Unit, line: Line) -> Iterator[tuple[Shot, ...]]:
        """Evenly shared fire, the same with overheating, and then each physical attack."""
        pairs = list(zip(self.shooters(unit, line), cycle(target.alive)))
        if self.view.public.must_duel[self.side]:
            pairs = pairs[: len(target.alive)]
        yield tuple(Shot(member.number, victim.number) for member, victim in pairs)
        yield tuple(Shot(member.number, victim.number, unit.max_overheat(member)) for member, victim in pairs)
        for blow in PHYSICAL_ATTACKS:
            for member in unit.ready():
                if may_attack_physically(unit, member, target, line, blow):
                    yield (Shot(member.number, target.alive[0].number, blow=blow),)

    def refusal(self, choice: Attack | None) -> str | None:
        if choice is None:
            return None
        unit = next((each for each in self.waiting if each.number == choice.unit), None)
        if unit is None:
            return "that unit cannot attack now"
        if not choice.shots:
            return None
        target = next((each for each in self.targets if each.number == choice.target), None)
        line = self.line(unit, target) if target else None
        if target is None or line is None:
            return "the target is out of reach"
        if line.direct and choice.spotter:
            return "a unit that sees its target needs no spotter"
        if not line.direct and choice.spotter not in self._spotters(unit, target):
            return "there is no line of sight, and no spotter"
        return self._fault_in_shots(unit, target, line, choice.shots)

    def _fault_in_shots(self, unit: Unit, target: Unit, line: Line, shots: tuple[Shot, ...]) -> str | None:
        """Why some shots at a target that is in reach are illegal, or None."""
        ready = {member.number: member for member in unit.ready()}
        used = {number: member.attacks_used for number, member in ready.items()}
        standing = [member.number for member in target.alive]
        for shot in shots:
            member = ready.get(shot.element)
            attack = available_attack(member, line.angle, used[shot.element]) if member else 0
            if member is None or not attack:
                return "an element has no attack left, or the target is outside its arc"
            used[shot.element] |= attack
            if shot.target not in standing:
                return "the target has no such element"
            if shot.blow:
                if (
                    shot.overheat
                    or shot.less
                    or not may_attack_physically(unit, member, target, line, shot.blow)
                ):
                    return f"that element cannot make that attack: {shot.blow}"
            elif not 0 <= shot.less < damage_value(self.view, member, line):
                return "an element does no damage at that range"
            elif shot.overheat and not 0 < shot.overheat <= unit.max_overheat(member):
                return "an element cannot overheat by that much"
        if len([shot for shot in shots if shot.blow]) > 1:
            return "only one element may charge or attack from above"
        if self.view.public.must_duel[self.side] and max(Counter(shot.target for shot in shots).values()) > 1:
            return "Clan honor allows only one attacker to each enemy element"
        return None
