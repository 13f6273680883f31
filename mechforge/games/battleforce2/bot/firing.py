"""Choosing a unit's target, and sharing its shots out by expected damage."""

from dataclasses import dataclass
from math import inf
from operator import itemgetter

from mechforge.engine.hexes import distance
from mechforge.games.battleforce2.bot.goals import is_running
from mechforge.games.battleforce2.bot.valuation import box_worth, element_worth, figures, urgency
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
from mechforge.games.battleforce2.rules.leaving import carries_extraction_target
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, from_behind, has_a_rear
from mechforge.games.battleforce2.rules.to_hit import (
    CHANCE,
    Line,
    band_at,
    base_number,
    in_water,
    spotted,
    terrain_modifier,
)
from mechforge.games.battleforce2.rules.unit import (
    AEROSPACE,
    MEDIUM,
    POINTBLANK,
    SHUTDOWN_HEAT,
    Member,
    Unit,
)

COOL_TURNS = 1.5
"""For how many turns an element expects to gain from having cooled down."""
HEAT_COST = 0.3
"""The share of a turn's fire that a point of heat costs."""
WORTH_SHOWING = 0.3
"""A hidden unit holds its fire if its chance to hit is lower than this."""
_BY_DAMAGE = itemgetter(0)


@dataclass(slots=True)
class Plan:
    """An attack, and what it is expected to be worth."""

    value: float
    attack: Attack


@dataclass(slots=True)
class _Victim:
    """An enemy element, while shots are being shared out.

    `base` is its base to-hit number, and `worth` that of each of its boxes. `left` is the boxes that it
    can expect to have after the shots so far.
    """

    number: int
    base: int
    worth: float
    left: float
    rear_damage: int


def choose_attack(decision: ChooseAttack) -> Attack:
    """The next unit's best attack.

    Units that have spent a command go first, while their targets stand. Next are those that can fire
    indirectly, while spotters are free.
    """
    unit = min(decision.waiting, key=lambda each: (not each.active_commands, "if" not in each.has))
    return best_attack(decision, unit).attack


def standard_attack(view: View, unit: Unit) -> float:
    """The worth of a unit's best ordinary attack, which is what it gives up to do anything else."""
    targets = [each for each in view.enemies if each.where in ("map", "support")]
    return best_attack(ChooseAttack(view, [unit], targets), unit).value


def _hopes(decision: ChooseAttack, unit: Unit) -> list[tuple[float, int, Unit]]:
    """The targets that may be in range, from the most promising down.

    Each comes with its number and a quick estimate of an attack on it, which checks no line of sight.
    """
    view = decision.view
    volley = figures(unit).volley
    own_modifier = unit.command_modifier + view.options.environment.darkness
    hopes = []
    for target in decision.targets:
        if target.where != "map" or unit.kind in AEROSPACE or view.networks[unit.side]:
            hopes.append((inf, target.number, target))  # The distance does not give the range.
            continue
        hexes = distance(unit.at, target.at)
        if hexes <= LONG_RANGE:
            modifier = own_modifier + terrain_modifier(view.ground, target)
            band = max(band_at(hexes), MEDIUM) if target.airborne else band_at(hexes)
            worth = figures(target).target.value(volley, band, modifier, from_behind(unit.at, target))
            hopes.append((worth * urgency(view, target), target.number, target))
    return sorted(hopes, reverse=True)


def best_attack(decision: ChooseAttack, unit: Unit) -> Plan:
    """The attack that is worth most for one unit. It may be to hold its fire."""
    view = decision.view
    best = Plan(0, Attack(unit.number))
    for hope, _, target in _hopes(decision, unit):
        may_strike = bool(unit.active_commands) and target.at == unit.at
        if hope < best.value and not may_strike:
            continue
        line = decision.line(unit, target)
        members = decision.shooters(unit, line) if line else []
        if line is None or not members:
            continue
        spotter = None
        spotting_cost = 0.0
        if not line.direct:
            able = list(spotters(view, unit, target)) if decision.occasion == "combat" else []
            if not able:
                continue
            # The spotter gives up its own attack, so the best is weakly armed and has no penalties.
            other, member = min(able, key=lambda pair: pair[1].values[MEDIUM] + pair[1].modifier)
            line = spotted(view, line, other, member)
            spotter = (other.number, member.number)
            spotting_cost = HEAT_COST * member.values[MEDIUM]
        value, shots = _share_out(view, unit, members, target, line)
        if line.band == POINTBLANK and not unit.active_commands.isdisjoint(PHYSICAL_ATTACKS.values()):
            value, shots = _with_physical_attack(view, unit, target, line, value, shots)
        value = value * urgency(view, target) - spotting_cost
        if shots and value > best.value:
            best = Plan(value, Attack(unit.number, target.number, shots, spotter))
    return best


def _share_out(
    view: View, unit: Unit, members: list[Member], target: Unit, line: Line
) -> tuple[float, tuple[Shot, ...]]:
    """Some elements' shots at a target, and their worth.

    The heaviest shot is given out first, and each goes to the enemy element where it does most.
    """
    victims = []
    for each in target.alive:
        boxes = each.armor + each.structure
        rear_damage = 1 if line.rear and has_a_rear(each) else 0
        base = base_number(target, each)
        victims.append(_Victim(each.number, base, element_worth(each) / boxes, boxes, rear_damage))
    shooters = [(damage_value(view, member, line), member) for member in members]
    shooters.sort(key=_BY_DAMAGE, reverse=True)
    total = 0.0
    shots = []
    for damage, member in shooters:
        modifiers = line.number_for(member)
        gain = 0.0
        chosen = None
        for victim in victims:
            boxes_dealt: float = damage + victim.rear_damage
            if boxes_dealt > victim.left:
                boxes_dealt = victim.left
            worth = CHANCE[victim.base + modifiers] * victim.worth * boxes_dealt
            if worth > gain:
                gain = worth
                chosen = victim
        if chosen is None or _holds_fire(view, unit, member, chosen.base + modifiers):
            continue
        chance = CHANCE[chosen.base + modifiers]
        damage += chosen.rear_damage
        overheat = _overheat(view, unit, member, chance, damage, chosen.left)
        total += gain
        chosen.left -= chance * min(damage + overheat, chosen.left)
        shots.append(Shot(member.number, chosen.number, overheat))
        if view.public.must_duel[view.side]:
            victims.remove(chosen)
    return total, tuple(shots)


def _needs_its_mp(view: View, unit: Unit) -> bool:
    """Whether a ground unit is running for its edge. Heat would slow it down."""
    return not unit.airborne and (is_running(view) or carries_extraction_target(view, unit))


def _holds_fire(view: View, unit: Unit, member: Member, number: int) -> bool:
    """Whether an element does better not to shoot: to stay hidden, or to cool down."""
    if not (unit.hidden or member.heat or member.engine_hits):
        return False
    chance = CHANCE[number]
    if unit.hidden and chance < WORTH_SHOWING:
        return True
    if not member.element.tracks_heat:
        return False
    if (member.heat or member.engine_hits) and _needs_its_mp(view, unit):
        return True
    if not member.heat:
        return False
    would_shut_down = member.heat + member.engine_hits >= SHUTDOWN_HEAT
    gain_from_cooling = CHANCE[number - member.heat] - chance
    return would_shut_down or chance < COOL_TURNS * gain_from_cooling


def _overheat(view: View, unit: Unit, member: Member, chance: float, damage: int, boxes: float) -> int:
    """How much an element overheats, against a victim that has `boxes` left.

    It uses whatever is free. It goes further, short of shutting down, for a likely kill or if heat costs it
    little.
    """
    if boxes <= damage:
        return 0
    most = unit.max_overheat(member)
    if not most or _needs_its_mp(view, unit):
        return 0
    free = 0
    if unit.hooked_up:
        free = most
    elif in_water(view.ground, unit):
        free = 1
    safe = min(most, SHUTDOWN_HEAT - 1 - member.heat - member.engine_hits + free)
    # A dying element has little to lose, and a fighter cools down while it comes round again.
    heat_is_cheap = member.boxes <= 2 or member.kind == "fighter"
    if boxes <= damage + safe and (chance > 0.5 or heat_is_cheap):
        enough_to_kill = int(boxes - damage + 0.99)
        return min(safe, enough_to_kill)
    if heat_is_cheap or chance > HEAT_COST * damage:
        return max(0, safe)
    return max(0, min(free, safe))


def _physical_gain(view: View, line: Line, member: Member, target: Unit, shot: Shot) -> float:
    """How much more a physical attack is worth than firing, after the damage that the attacker suffers."""
    victim = target.members[shot.target]
    boxes_dealt = min(damage_of(view, line, member, victim, shot), victim.boxes)
    dealt = boxes_dealt * element_worth(victim) / victim.boxes
    suffered = min(victim.printed[POINTBLANK], member.boxes) * box_worth(member)
    fired = min(member.values[POINTBLANK], victim.boxes) * box_worth(victim)
    by_striking = CHANCE[target_number(line, member, target, victim, shot.blow)] * (dealt - suffered)
    by_firing = CHANCE[target_number(line, member, target, victim)] * fired
    return by_striking - by_firing


def best_physical_attack(view: View, unit: Unit, target: Unit, line: Line) -> tuple[float, Shot | None]:
    """The charge or attack from above that gains most over firing, if any does, and what it gains."""
    best_gain = 0.0
    chosen = None
    for member in unit.ready():
        for blow in PHYSICAL_ATTACKS:
            if not may_attack_physically(unit, member, target, line, blow):
                continue
            for victim in target.alive:
                shot = Shot(member.number, victim.number, blow=blow)
                gain = _physical_gain(view, line, member, target, shot)
                if gain > best_gain:
                    best_gain = gain
                    chosen = shot
    return best_gain, chosen


def _with_physical_attack(
    view: View, unit: Unit, target: Unit, line: Line, value: float, shots: tuple[Shot, ...]
) -> tuple[float, tuple[Shot, ...]]:
    """Some shots and their worth, with one element charging or attacking from above if that is better."""
    best_gain, chosen = best_physical_attack(view, unit, target, line)
    if chosen is None:
        return value, shots
    others = [shot for shot in shots if shot.element != chosen.element]
    if view.public.must_duel[view.side]:
        others = [shot for shot in others if shot.target != chosen.target]
    return value + best_gain, (chosen, *others)
