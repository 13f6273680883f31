"""Resolving attacks, and the hidden commands that interrupt them."""

from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.attacks import (
    Attack,
    ChooseAttack,
    damage_of,
    line_for,
    target_number,
)
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.command_lists import AMBUSH, EVASIVE
from mechforge.games.battleforce2.rules.counters import activate, holds, roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_firing_heat, apply_damage
from mechforge.games.battleforce2.rules.decisions import Whether
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import available_attack
from mechforge.games.battleforce2.rules.special import concealment, fire
from mechforge.games.battleforce2.rules.to_hit import hits, line_of_fire
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, POINTBLANK, Unit


class ChooseEvasion(Whether):
    """Whether `unit` takes Evasive Action against the attack that `attacker` has declared."""

    log_name = "ChooseEvasion"

    def __init__(self, view: View, unit: Unit, attacker: Unit) -> None:
        super().__init__(view)
        self.unit, self.attacker = unit, attacker


class ChooseAmbush(Whether):
    """Whether `unit` springs its Ambush. `attack` is the decision that would follow."""

    log_name = "ChooseAmbush"

    def __init__(self, attack: ChooseAttack) -> None:
        super().__init__(attack.view)
        self.unit, self.attack = attack.waiting[0], attack


def _targets(view: View) -> list[Unit]:
    return [unit for unit in view.enemies if unit.where in ("map", "support")]


def attacks(battle: Battle, side: int) -> Play[None]:
    """Each unit that has an enemy in reach may attack, in its player's order."""
    enemies = _targets(battle.view(side))
    waiting = [
        unit
        for unit in battle.units[side]
        if unit.may_attack and unit.ready() and any(line_of_fire(battle, unit, each) for each in enemies)
    ]
    while waiting and (targets := _targets(view := battle.view(side))):
        if (attack := (yield from ask(ChooseAttack(view, waiting, targets)))) is None:
            return
        unit = battle.units[side][attack.unit]
        yield from resolve(battle, side, attack)
        again = unit.kind == "dropship" and attack.shots and unit.ready()
        waiting = [each for each in waiting if each.may_attack and (each is not unit or again)]


def _interruption(
    battle: Battle, unit: Unit, occasion: str, target: Unit | None = None
) -> ChooseAttack | None:
    """The attack that a unit could make in the enemy's phases, if it has one."""
    view = battle.view(unit.side)
    for member in unit.alive:
        member.attacks_used = 0
    targets = [view.enemies[target.number]] if target else _targets(view)
    decision = ChooseAttack(view, [unit], targets, occasion)
    able = any(line.direct and decision.shooters(unit, line) for _, line in decision.lines(unit))
    return decision if able and unit.may_attack else None


def ambushes(battle: Battle, side: int) -> Play[None]:
    """After the enemy has moved. An ambusher gives up its next Movement and Combat Phases."""
    for unit in battle.units[side]:
        decision = holds(battle, unit, AMBUSH) and _interruption(battle, unit, "ambush")
        if decision and (yield from ask(ChooseAmbush(decision))) and (yield from activate(battle, unit)):
            if attack := (yield from ask(decision)):
                yield from resolve(battle, side, attack)
            unit.forfeits_move = unit.forfeits_attack = True


def surprise(battle: Battle, unit: Unit, intruder: Unit) -> Play[None]:
    """A hidden unit that is stumbled upon may attack at once, and then does nothing more this turn."""
    decision = _interruption(battle, unit, "surprise", intruder)
    if decision and (attack := (yield from ask(decision))) and attack.shots:
        battle.count(unit.side, "surprise attacks")
        yield from resolve(battle, unit.side, attack, terrain=False)
        unit.done_for_turn = True


def evasion(battle: Battle, target: Unit, attacker: Unit) -> Play[None]:
    if holds(battle, target, EVASIVE):
        view = battle.view(target.side)
        wanted = yield from ask(ChooseEvasion(view, target, view.enemies[attacker.number]))
        if wanted and (yield from activate(battle, target)):
            target.forfeits_attack = True


def resolve(battle: Battle, side: int, attack: Attack, terrain: bool = True) -> Play[None]:
    """All of a unit's shots are rolled before any damage is marked."""
    if not attack.shots:
        return
    unit, target = battle.units[side][attack.unit], battle.units[1 - side][attack.target]
    concealment.identify(battle, unit)
    yield from evasion(battle, target, unit)
    line = line_for(battle, side, attack, terrain)
    if line is None:
        return
    _count_attack(battle, unit, target, attack, bool(line.linked) and line.linked_band < line.band)

    landed, strays = [], []
    for shot in attack.shots:
        member, victim = unit.members[shot.element], target.members[shot.target]
        member.attacks_used |= available_attack(member, line.angle, member.attacks_used)
        number = target_number(line, member, target, victim, shot.blow)
        points = damage_of(battle, line, member, victim, shot)
        roll = yield from roll_with_luck(battle, "attack", number, unit, target, points)
        if hit := hits(roll, number):
            landed.append((member, victim, points, shot.blow))
        elif not shot.blow:
            strays.append(points)
        if battle.table.listener:
            how = f" by {shot.blow}" * bool(shot.blow) + f", overheating by {shot.overheat}" * bool(
                shot.overheat
            )
            how += ", indirectly" * (not line.direct)
            text = f"{unit.label} {member.name} attacks {target.label} {victim.name}{how}"
            marks = [battle.mark("hit" if hit else "miss", (unit.at, target.at))] * (target.where == "map")
            text += f": needs {number}, rolls {roll}, {'hits' if hit else 'misses'}."
            battle.record(
                "attack", text, *marks, unit=unit.label, target=target.label, number=number, hit=hit
            )

    on_ground = target.where == "map" and not target.airborne and not target.vtol
    for member, victim, points, blow in landed:
        # A charge hurts its maker by the target's printed value, whatever damage the target has taken.
        yield from apply_damage(
            battle, target, victim, points, "", (unit, member), critical=blow == "death from above"
        )
        if blow:
            yield from apply_damage(battle, unit, member, victim.printed[POINTBLANK], "", (target, victim))
    for shot in attack.shots:
        if not shot.blow:
            add_firing_heat(battle, unit, unit.members[shot.element], shot.overheat)
        unit.members[shot.element].fired = True
    if battle.options.fire and on_ground:
        for points in strays:
            fire.stray_shot(battle, target.at, points)


def _count_attack(battle: Battle, unit: Unit, target: Unit, attack: Attack, linked: bool) -> None:
    """Spend the spotter's attack, and count what kind of attack this is."""
    if attack.spotter:
        battle.units[unit.side][attack.spotter[0]].members[attack.spotter[1]].attacks_used = BOTH_ATTACKS
        battle.count(unit.side, "indirect attacks")
    if linked:
        battle.count(unit.side, "attacks through C3")
    if unit.airborne or target.airborne:
        kind = "ground-to-air" if not unit.airborne else "air-to-air" if target.airborne else "striking"
        battle.count(unit.side, f"{kind} attacks")
    if unit.where != "map":
        battle.count(
            unit.side, "attacks on the support map" if unit.where == "support" else "emplacement attacks"
        )
