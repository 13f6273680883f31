"""Declaring a unit's attacks: what is legal, and each shot's target number and damage."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mechforge.games.battleforce2.rules.command_lists import CHARGE, DEATH_FROM_ABOVE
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

PHYSICAL_ATTACKS = {"charge": CHARGE, "death from above": DEATH_FROM_ABOVE}


class Shot(NamedTuple):
    """Elements go by their places on the sheet. `blow` is one of BLOWS, and `less` is damage held back."""

    element: int
    target: int
    overheat: int = 0
    blow: str = ""
    less: int = 0


class Attack(NamedTuple):
    """With no shots the unit holds its fire. `spotter` is a unit and an element, for indirect fire."""

    unit: int
    target: int = 0
    shots: tuple[Shot, ...] = ()
    spotter: tuple[int, int] | None = None


def damage_value(field: Field, member: Member, line: Line) -> int:
    """The Damage Value that an element has along a line, which is 0 if it cannot attack."""
    if line.direct:
        return member.values[line.band]
    lobs = "if" in member.has or (member.gun and not field.options.artillery)
    return member.values[LONG] if lobs else 0


def target_number(line: Line, member: Member, target: Unit, victim: Member, blow: str = "") -> int:
    base = base_number(target, victim)
    if blow:
        # The faster of the two sets the base number. The target's own modifiers stay.
        from_mp = base_number_for_mp(victim.mp) if base > 1 else 0
        base += max(0, base_number_for_mp(member.mp) - from_mp) + (blow != "charge")
    return base + line.number_for(member)


def damage_of(field: Field, line: Line, member: Member, victim: Member, shot: Shot) -> int:
    if shot.blow:
        return member.mp
    return damage_value(field, member, line) + shot.overheat - shot.less + (line.rear and has_a_rear(victim))


def may_attack_physically(unit: Unit, member: Member, target: Unit, line: Line, blow: str) -> bool:
    """Whether an element may charge, or attack by Death from Above."""
    if (
        PHYSICAL_ATTACKS.get(blow) not in unit.active_commands
        or line.band != POINTBLANK
        or unit.at != target.at
        or not member.mp
    ):
        return False
    if target.vtol or target.airborne or member.kind in AEROSPACE:
        return False
    return blow == "charge" or (member.kind == "mech" and member.jumps)


def spotters(field: Field, unit: Unit, target: Unit) -> Iterator[tuple[Unit, Member]]:
    """The elements of other units that could spot a target for this one."""
    for other in field.on_map(unit.side):
        able = other is not unit and other.may_attack and not other.morale and other.position != "submerged"
        if able and sees(field.ground, other, target):
            yield from ((other, member) for member in other.ready())


def line_for(field: Field, side: int, attack: Attack, terrain: bool = True) -> Line | None:
    own = field.units[side]
    line = line_of_fire(field, own[attack.unit], field.units[1 - side][attack.target], terrain)
    if line and attack.spotter:
        unit = own[attack.spotter[0]]
        return spotted(field, line, unit, unit.members[attack.spotter[1]])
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
        self.waiting, self.targets, self.occasion = waiting, targets, occasion

    def lines(self, unit: Unit) -> list[tuple[Unit, Line]]:
        view, terrain = self.view, self.occasion != "surprise"
        return [(each, line) for each in self.targets if (line := line_of_fire(view, unit, each, terrain))]

    def shooters(self, unit: Unit, line: Line) -> list[Member]:
        """The elements that have a value and an arc for a line. A DropShip may be there twice."""
        found = []
        for member in unit.ready():
            if damage_value(self.view, member, line) and (
                first := available_attack(member, line.angle, member.attacks_used)
            ):
                found.append(member)
                if member.kind == "dropship" and available_attack(
                    member, line.angle, member.attacks_used | first
                ):
                    found.append(member)
        return found

    def candidates(self) -> list[Attack | None]:
        unit = self.waiting[0]
        found: list[Attack | None] = [Attack(unit.number)]
        for target, line in self.lines(unit):
            eyes = None if line.direct else next(spotters(self.view, unit, target), None)
            if not line.direct and (eyes is None or self.occasion != "combat"):
                continue
            spotter = eyes and (eyes[0].number, eyes[1].number)
            members = self.shooters(unit, line)
            cheapest_paths = list(zip(members, target.alive * len(members), strict=False))
            if self.view.public.must_duel[self.side]:
                cheapest_paths = cheapest_paths[: len(target.alive)]
            volleys = [
                tuple(
                    Shot(each.number, victim.number, hot * unit.max_overheat(each))
                    for each, victim in cheapest_paths
                )
                for hot in (False, True)
            ]
            volleys += [
                (Shot(each.number, target.alive[0].number, blow=blow),)
                for blow in PHYSICAL_ATTACKS
                for each in unit.ready()
                if may_attack_physically(unit, each, target, line, blow)
            ]
            found += [Attack(unit.number, target.number, each, spotter) for each in volleys if each]
        return [*dict.fromkeys(found), *[None] * (len(found) == 1)]

    def refusal(self, choice: Attack | None) -> str | None:
        if choice is None:
            return None
        unit = next((each for each in self.waiting if each.number == choice.unit), None)
        if unit is None:
            return "that unit cannot attack now"
        if not choice.shots:
            return None
        target = next((each for each in self.targets if each.number == choice.target), None)
        if target is None or not (line := line_of_fire(self.view, unit, target)):
            return "the target is out of reach"
        if line.direct and choice.spotter:
            return "a unit that sees its target needs no spotter"
        if not line.direct:
            eyes = [(other.number, member.number) for other, member in spotters(self.view, unit, target)]
            if choice.spotter not in eyes or self.occasion != "combat":
                return "there is no line of sight, and no spotter"
        return self._fault_in_shots(unit, target, line, choice.shots)

    def _fault_in_shots(self, unit: Unit, target: Unit, line: Line, shots: tuple[Shot, ...]) -> str | None:
        ready = {member.number: member for member in unit.ready()}
        used = {number: member.attacks_used for number, member in ready.items()}
        standing = [member.number for member in target.alive]
        for shot in shots:
            member = ready.get(shot.element)
            if member is None or not (spent := available_attack(member, line.angle, used[shot.element])):
                return "an element has no attack left, or the target is outside its arc"
            used[shot.element] |= spent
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
        if sum([bool(shot.blow) for shot in shots]) > 1:
            return "only one element may charge or attack from above"
        if self.view.public.must_duel[self.side] and max(Counter(shot.target for shot in shots).values()) > 1:
            return "honor allows one attacker to each element"
        return None
