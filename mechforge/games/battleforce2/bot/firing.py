"""Choosing a unit's target, and sharing its shots out by expected damage."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.games.battleforce2.bot.valuation import Target, box_worth, urgency, volley_of
from mechforge.games.battleforce2.rules.attacks import (
    PHYSICAL_ATTACKS,
    Attack,
    ChooseAttack,
    Shot,
    damage_of,
    damage_value,
    may_attack_physically,
    spotters,
    target_number,
)
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import has_a_rear
from mechforge.games.battleforce2.rules.to_hit import CHANCE, Line, base_number, in_water, spotted
from mechforge.games.battleforce2.rules.unit import (
    MEDIUM,
    POINTBLANK,
    SHUTDOWN_HEAT,
    TRACKS_HEAT,
    Member,
    Unit,
)

TARGETS_WEIGHED = 3
COOL_TURNS = 1.5
"""For how many turns an element expects to gain from having cooled down."""
HEAT_COST = 0.3
"""The share of a turn's fire that a point of heat costs."""
WORTH_SHOWING = 0.3
"""A hidden unit holds its fire at lesser odds."""


class Plan(NamedTuple):
    value: float
    attack: Attack


@dataclass(slots=True)
class _Victim:
    """`left` is the boxes that it can expect to have after the shots so far."""

    number: int
    base: int
    worth: float
    left: float
    from_behind: bool


def choose_attack(decision: ChooseAttack) -> Attack:
    """Units with missiles go first, while their spotters are free."""
    unit = next((each for each in decision.waiting if "if" in each.has), decision.waiting[0])
    return best_attack(decision, unit).attack


def standard_attack(view: View, unit: Unit) -> float:
    """What the unit gives up by doing something else in this Combat Phase."""
    targets = [each for each in view.enemies if each.where in ("map", "support")]
    return best_attack(ChooseAttack(view, [unit], targets), unit).value


def best_attack(decision: ChooseAttack, unit: Unit) -> Plan:
    view = decision.view
    best = Plan(0, Attack(unit.number))
    lines = [
        (target, line, members)
        for target, line in decision.lines(unit)
        if (members := decision.shooters(unit, line))
    ]
    if len(lines) > TARGETS_WEIGHED:
        lines.sort(
            key=lambda each: (
                -Target.of(each[0]).value(volley_of(each[2]), each[1].band, each[1].modifier, each[1].rear)
            )
        )
    for target, line, members in lines[:TARGETS_WEIGHED]:
        spotter = None
        price = 0.0
        if not line.direct:
            eyes = list(spotters(view, unit, target)) if decision.occasion == "combat" else []
            if not eyes:
                continue
            other, member = min(eyes, key=lambda pair: pair[1].values[MEDIUM] + pair[1].modifier)
            line = spotted(view, line, other, member)
            spotter = (other.number, member.number)
            price = HEAT_COST * member.values[MEDIUM]
        value, shots = _share_out(view, unit, members, target, line)
        if unit.active_commands and line.band == POINTBLANK:
            value, shots = _with_physical_attack(view, unit, target, line, value, shots)
        value *= urgency(view, target)
        if shots and value - price > best.value:
            best = Plan(value - price, Attack(unit.number, target.number, shots, spotter))
    return best


def _share_out(
    view: View, unit: Unit, members: list[Member], target: Unit, line: Line
) -> tuple[float, tuple[Shot, ...]]:
    """The heaviest shot first, each where it does most: at the weakest element not yet finished."""
    victims = [
        _Victim(
            each.number,
            base_number(target, each),
            each.points / each.boxes,
            each.boxes,
            line.rear and has_a_rear(each),
        )
        for each in target.alive
    ]
    total = 0.0
    shots = []
    for damage, member in sorted(
        [(damage_value(view, each, line), each) for each in members], key=lambda pair: -pair[0]
    ):
        own = line.number_for(member)
        gain = 0.0
        chosen = None
        for victim in victims:
            worth = CHANCE[victim.base + own] * victim.worth * min(damage + victim.from_behind, victim.left)
            if worth > gain:
                gain = worth
                chosen = victim
        if chosen is None or _holds_fire(unit, member, chosen.base + own):
            continue
        chance = CHANCE[chosen.base + own]
        damage = damage + chosen.from_behind
        overheat = _overheat(view, unit, member, chance, damage, chosen.left)
        total += gain
        chosen.left -= chance * min(damage + overheat, chosen.left)
        shots.append(Shot(member.number, chosen.number, overheat))
        if view.public.must_duel[view.side]:
            victims.remove(chosen)
    return total, tuple(shots)


def _holds_fire(unit: Unit, member: Member, number: int) -> bool:
    chance = CHANCE[number]
    if unit.hidden and chance < WORTH_SHOWING:
        return True
    if not member.heat or member.kind not in TRACKS_HEAT:
        return False
    return member.heat + member.engine_hits >= SHUTDOWN_HEAT or chance < COOL_TURNS * (
        CHANCE[number - member.heat] - chance
    )


def _overheat(view: View, unit: Unit, member: Member, chance: float, damage: int, boxes: float) -> int:
    """As much as is free; and more for a likely kill, or from an element that has little left to lose."""
    most = unit.max_overheat(member)
    if not most or boxes <= damage:
        return 0
    free = most if unit.hooked_up else int(in_water(view.ground, unit))
    safe = min(most, SHUTDOWN_HEAT - 1 - member.heat - member.engine_hits + free)
    # A fighter cools down while it comes round again.
    carefree = member.boxes <= 2 or member.kind == "fighter"
    if boxes <= damage + safe and (chance > 0.5 or carefree):
        return min(safe, int(boxes - damage + 0.99))
    return max(0, safe if carefree or chance > HEAT_COST * damage else min(free, safe))


def _with_physical_attack(
    view: View, unit: Unit, target: Unit, line: Line, value: float, shots: tuple[Shot, ...]
) -> tuple[float, tuple[Shot, ...]]:
    """One element charges or leaps in place of firing, if that gains more than it suffers."""
    gain = 0.0
    chosen = None
    for member in unit.ready():
        for blow in (
            each for each in PHYSICAL_ATTACKS if may_attack_physically(unit, member, target, line, each)
        ):
            for victim in target.alive:
                shot = Shot(member.number, victim.number, blow=blow)
                dealt = (
                    min(damage_of(view, line, member, victim, shot), victim.boxes)
                    * victim.points
                    / victim.boxes
                )
                suffered = min(victim.printed[POINTBLANK], member.boxes) * box_worth(member)
                fired = min(member.values[POINTBLANK], victim.boxes) * box_worth(victim)
                net = CHANCE[target_number(line, member, target, victim, blow)] * (dealt - suffered)
                net -= CHANCE[target_number(line, member, target, victim)] * fired
                if net > gain:
                    gain = net
                    chosen = shot
    if chosen is None:
        return value, shots
    must_duel = view.public.must_duel[view.side]
    rest = [
        each
        for each in shots
        if each.element != chosen.element and not (must_duel and each.target == chosen.target)
    ]
    return value + gain, (chosen, *rest)
