"""Resolving attacks, and the hidden commands that interrupt them.

Rulebook: "Making the Attack", "Command Effects".
"""

from typing import NamedTuple

from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.attacks import (
    Attack,
    ChooseAttack,
    Shot,
    damage_of,
    line_for,
    target_number,
)
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import activate, holds, roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_firing_heat, apply_damage
from mechforge.games.battleforce2.rules.decisions import Whether
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import available_attack
from mechforge.games.battleforce2.rules.special import concealment, fire
from mechforge.games.battleforce2.rules.to_hit import Line, hits, within_reach
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, POINTBLANK, Member, Unit
from mechforge.units.command_lists import AMBUSH, EVASIVE


class ChooseEvasion(Whether):
    """Whether `unit` takes Evasive Action against the attack that `attacker` has declared."""

    log_name = "ChooseEvasion"

    def __init__(self, view: View, unit: Unit, attacker: Unit) -> None:
        super().__init__(view)
        self.unit = unit
        self.attacker = attacker


class ChooseAmbush(Whether):
    """Whether `unit` springs its Ambush. `attack` is the decision that would follow."""

    log_name = "ChooseAmbush"

    def __init__(self, attack: ChooseAttack) -> None:
        super().__init__(attack.view)
        self.unit = attack.waiting[0]
        self.attack = attack


class _Hit(NamedTuple):
    """A shot that has hit, and whose damage is still to be marked."""

    member: Member
    victim: Member
    damage: int
    blow: str


def _targets(view: View) -> list[Unit]:
    return [unit for unit in view.enemies if unit.where in ("map", "support")]


def attacks(battle: Battle, side: int) -> Play[None]:
    """Let each unit that has an enemy in reach attack, in the order that its player chooses."""
    enemies = _targets(battle.view(side))
    waiting = [
        unit
        for unit in battle.units[side]
        if unit.may_attack and any(within_reach(unit, each) for each in enemies) and unit.ready()
    ]
    while waiting:
        view = battle.view(side)
        targets = _targets(view)
        if not targets:
            return
        attack = yield from ask(ChooseAttack(view, waiting, targets))
        if attack is None:
            return
        unit = battle.units[side][attack.unit]
        yield from resolve(battle, side, attack)
        has_second_attack = unit.kind == "dropship" and attack.shots and unit.ready()
        waiting = [each for each in waiting if each.may_attack and (each is not unit or has_second_attack)]


def _interruption(
    battle: Battle, unit: Unit, occasion: str, target: Unit | None = None
) -> ChooseAttack | None:
    """The attack that a unit could make in the enemy's phases, if it has one."""
    view = battle.view(unit.side)
    for member in unit.alive:
        member.attacks_used = 0
    if not unit.may_attack:
        return None
    targets = [view.enemies[target.number]] if target else _targets(view)
    decision = ChooseAttack(view, [unit], targets, occasion)
    able = any(line.direct and decision.shooters(unit, line) for _, line in decision.lines(unit))
    return decision if able else None


def ambushes(battle: Battle, side: int) -> Play[None]:
    """Offer each Ambush, once the enemy has moved. An ambusher gives up its next move and its next attack."""
    for unit in battle.units[side]:
        if not holds(battle, unit, AMBUSH):
            continue
        decision = _interruption(battle, unit, "ambush")
        if decision is None:
            continue
        wanted = yield from ask(ChooseAmbush(decision))
        if wanted and (yield from activate(battle, unit)):
            attack = yield from ask(decision)
            if attack:
                yield from resolve(battle, side, attack)
            unit.forfeits_move = True
            unit.forfeits_attack = True


def surprise(battle: Battle, unit: Unit, intruder: Unit) -> Play[None]:
    """Let a hidden unit attack the enemy that has stumbled on it. It then does nothing more this turn.

    Rulebook: "Surprise Attacks from Hidden Units".
    """
    decision = _interruption(battle, unit, "surprise", intruder)
    if decision is None:
        return
    attack = yield from ask(decision)
    if attack and attack.shots:
        battle.count(unit.side, "surprise attacks")
        yield from resolve(battle, unit.side, attack, terrain=False)
        unit.done_for_turn = True


def evasion(battle: Battle, target: Unit, attacker: Unit) -> Play[None]:
    """Offer Evasive Action to a target that holds that command. Using it costs the target its next attack."""
    if holds(battle, target, EVASIVE):
        view = battle.view(target.side)
        wanted = yield from ask(ChooseEvasion(view, target, view.enemies[attacker.number]))
        if wanted and (yield from activate(battle, target)):
            target.forfeits_attack = True


def resolve(battle: Battle, side: int, attack: Attack, terrain: bool = True) -> Play[None]:
    """Carry out a declared attack. All of a unit's shots are rolled before any damage is marked."""
    if not attack.shots:
        return
    unit = battle.units[side][attack.unit]
    target = battle.units[1 - side][attack.target]
    concealment.identify(battle, unit)
    yield from evasion(battle, target, unit)
    line = line_for(battle, side, attack, terrain)
    if line is None:
        return
    if attack.spotter:
        # Spotting takes the place of the spotter's own attack.
        unit_number, element_number = attack.spotter
        battle.units[side][unit_number].members[element_number].attacks_used = BOTH_ATTACKS
    _count_attack(battle, unit, target, attack, line)

    landed = []
    missed_damage = []
    for shot in attack.shots:
        member = unit.members[shot.element]
        victim = target.members[shot.target]
        member.attacks_used |= available_attack(member, line.angle, member.attacks_used)
        number = target_number(line, member, target, victim, shot.blow)
        damage = damage_of(battle, line, member, victim, shot)
        roll = yield from roll_with_luck(battle, "attack", number, roller=unit, against=target, stake=damage)
        if hits(roll, number):
            landed.append(_Hit(member, victim, damage, shot.blow))
        elif not shot.blow:
            missed_damage.append(damage)
        if battle.table.listener:
            _record_shot(battle, unit, target, shot, direct=line.direct, number=number, roll=roll)

    on_ground = target.where == "map" and not target.airborne and not target.vtol
    for member, victim, damage, blow in landed:
        from_above = blow == "death from above"
        yield from apply_damage(battle, target, victim, damage, by=(unit, member), critical=from_above)
        if blow:
            # The attacker suffers the target's printed value, whatever damage the target has taken.
            yield from apply_damage(battle, unit, member, victim.printed[POINTBLANK], by=(target, victim))
    for shot in attack.shots:
        member = unit.members[shot.element]
        if not shot.blow:
            add_firing_heat(battle, unit, member, shot.overheat)
        member.fired = True
    if battle.options.fire and on_ground:
        for damage in missed_damage:
            fire.stray_shot(battle, target.at, damage)


def _record_shot(
    battle: Battle, unit: Unit, target: Unit, shot: Shot, *, direct: bool, number: int, roll: int
) -> None:
    member = unit.members[shot.element]
    victim = target.members[shot.target]
    hit = hits(roll, number)
    text = f"{unit.label} {member.name} attacks {target.label} {victim.name}"
    if shot.blow:
        text += f" by {shot.blow}"
    if shot.overheat:
        text += f", overheating by {shot.overheat}"
    if not direct:
        text += ", indirectly"
    text += f": needs {number}, rolls {roll}, {'hits' if hit else 'misses'}."
    marks = []
    if target.where == "map":
        marks.append(battle.mark("hit" if hit else "miss", (unit.at, target.at)))
    battle.record("attack", text, *marks, unit=unit.label, target=target.label, number=number, hit=hit)


def _count_attack(battle: Battle, unit: Unit, target: Unit, attack: Attack, line: Line) -> None:
    """Count an attack of any special kind, for the report."""
    side = unit.side
    if attack.spotter:
        battle.count(side, "indirect attacks")
    if line.linked and line.linked_band < line.band:
        battle.count(side, "attacks through C3")
    if unit.airborne and target.airborne:
        battle.count(side, "air-to-air attacks")
    elif unit.airborne:
        battle.count(side, "striking attacks")
    elif target.airborne:
        battle.count(side, "ground-to-air attacks")
    if unit.where == "support":
        battle.count(side, "attacks on the support map")
    elif unit.where != "map":
        battle.count(side, "emplacement attacks")
