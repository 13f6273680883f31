"""Strafing and bombing. Striking and the other aerospace attacks are standard ones."""

from collections import Counter
from collections.abc import Iterator

from mechforge.engine.hexes import hex_name, neighbour, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.combat import evasion
from mechforge.games.battleforce2.rules.command_lists import EVASIVE
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_firing_heat, apply_damage, damage_units
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.special import buildings, concealment, fire, minefields
from mechforge.games.battleforce2.rules.special.task import Task, TaskType
from mechforge.games.battleforce2.rules.to_hit import (
    EVASION_MODIFIER,
    RANGE_MODIFIER,
    base_number,
    hits,
    terrain_modifier,
)
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, MEDIUM, Member, Unit
from mechforge.units.hexmap import Hex

BOMBING_NUMBER = 8
BLASTS = {"high explosive": (2, 0), "cluster": (1, 1)}
"""Each bomb's damage and radius."""


def run_of(unit: Unit, length: int) -> list[Hex]:
    """The hexes of an attack run, which starts in the unit's own."""
    return [neighbour(unit.at, unit.facing, step) for step in range(length)]


def longest_strafe(unit: Unit) -> int:
    return 0 if "sph" in unit.has else max((member.values[MEDIUM] for member in unit.ready()), default=0)


def strafe_number(field: Field, unit: Unit, gunner: Member, target: Unit, victim: Member) -> int:
    """As at medium range, but without skill."""
    own = gunner.heat + gunner.arm_hits + unit.command_modifier + field.options.environment.darkness
    cover = terrain_modifier(field.ground, target) + EVASION_MODIFIER * (EVASIVE in target.active_commands)
    return base_number(target, victim) + RANGE_MODIFIER + own + cover


def _in_the_open(battle: Battle, at: Hex) -> list[Unit]:
    return [unit for unit in battle.standing_in(at) if unit.position not in ("inside", "submerged")]


def _run_refusal(view: View, unit: Unit, length: int) -> str | None:
    run = run_of(unit, length)
    if not run or run[-1] not in view.ground.kind or any(at not in view.ground.kind for at in run):
        return "the run must be on the map"
    crowded = any(
        each.airborne and each.at == run[-1] and each is not unit for each in view.on_map(unit.side)
    )
    return "the run would end in a friend's hex" if crowded else None


def _finish_run(battle: Battle, unit: Unit, run: list[Hex], kind: str) -> None:
    concealment.identify(battle, unit)
    text = f"{unit.label} {kind}s from {hex_name(run[0])} to {hex_name(run[-1])}."
    unit.at = run[-1]
    battle.record(kind, text, battle.mark("path", run), unit=unit.label, length=len(run))


def _strafe_refusal(view: View, unit: Unit, task: Task) -> str | None:
    if task.length > longest_strafe(unit):
        return "a strafe is no longer than the medium Damage Value"
    return _run_refusal(view, unit, task.length)


def _strafe(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    """One roll against each element under the run, friend or foe."""
    run, crew = run_of(unit, task.length), unit.ready()
    gunner = max(crew, key=lambda member: (member.values[MEDIUM], -member.heat))
    _finish_run(battle, unit, run, "strafe")
    for target in [each for at in run for each in _in_the_open(battle, at)]:
        if target.side != unit.side:
            yield from evasion(battle, target, unit)
        for victim in target.alive:
            number = strafe_number(battle, unit, gunner, target, victim)
            roll = yield from roll_with_luck(battle, "attack", number, unit, target, 1)
            text = f"Against {target.label} {victim.name} it needs {number}, and rolls {roll}."
            battle.record("attack", text, number=number, hit=hits(roll, number))
            if hits(roll, number):
                yield from apply_damage(battle, target, victim, 1, "strafing", (unit, gunner))
    for member in crew:
        member.attacks_used = BOTH_ATTACKS
        add_firing_heat(battle, unit, member, 0)


def bombs_aboard(unit: Unit) -> list[str]:
    return [bomb for member in unit.ready() for bomb in member.bombs]


def _bomb_refusal(view: View, unit: Unit, task: Task) -> str | None:
    if not all(task.bombs) or Counter(bomb for stick in task.bombs for bomb in stick) - Counter(
        bombs_aboard(unit)
    ):
        return "every hex of the run needs a bomb that the unit carries"
    return _run_refusal(view, unit, len(task.bombs))


def _bomb_offers(_: View, unit: Unit) -> Iterator[Task]:
    yield Task(unit.number, "bomb", bombs=tuple((bomb,) for bomb in bombs_aboard(unit)))
    yield Task(unit.number, "bomb", bombs=(tuple(bombs_aboard(unit)),))


def _bomb(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    """One roll for each hex. On a miss each bomb carries on ahead, or to one side of ahead."""
    run, crew = run_of(unit, len(task.bombs)), unit.ready()
    _finish_run(battle, unit, run, "bomb")
    for at, stick in zip(run, task.bombs, strict=True):
        dropped = []
        for bomb in stick:
            member = next(each for each in crew if bomb in each.bombs)
            member.bombs.remove(bomb)
            member.attacks_used, member.fired = BOTH_ATTACKS, True
            dropped.append((bomb, member))
        number = (
            BOMBING_NUMBER + min(member.skill for _, member in dropped) + battle.options.environment.darkness
        )
        roll = yield from roll_with_luck(battle, "attack", number, unit, None, 2 * len(stick))
        battle.record("bombing", f"Over {hex_name(at)} it needs {number}, and rolls {roll}.", number=number)
        for bomb, member in dropped:
            impact = at
            if not hits(roll, number):
                impact = neighbour(at, unit.facing + (battle.roll(1) - 1) // 2 - 1, (battle.roll(1) + 1) // 2)
            if impact in battle.ground.kind:
                yield from _burst(battle, unit, member, bomb, impact)
    unit.refresh()


def _burst(battle: Battle, unit: Unit, member: Member, bomb: str, at: Hex) -> Play[None]:
    damage, radius = BLASTS.get(bomb, (0, int(bomb == "inferno")))
    text = f"A bomb ({bomb}) bursts in {hex_name(at)}."
    battle.record("impact", text, battle.mark("blast", (at,), 1.5 + 3.5 * radius), at=hex_name(at))
    for near in within(at, radius):
        if near not in battle.ground.kind:
            continue
        if bomb == "inferno":
            fire.ignite(battle, near)
        elif bomb == "mines":
            minefields.add(battle, unit.side, near, in_secret=False)
        else:
            yield from damage_units(battle, _in_the_open(battle, near), damage, "bombs", (unit, member))
            yield from buildings.damage_building(battle, near, damage, "bombs", (unit, member))


def _overhead(unit: Unit) -> bool:
    return unit.where == "map" and unit.airborne


STRAFE = TaskType(
    "strafing runs",
    lambda options: options.aerospace,
    lambda _, unit: _overhead(unit) and longest_strafe(unit) > 0,
    lambda _, unit: [Task(unit.number, "strafe", length=n) for n in range(longest_strafe(unit), 0, -1)],
    _strafe_refusal,
    _strafe,
)
BOMB = TaskType(
    "bombing runs",
    lambda options: options.aerospace,
    lambda _, unit: _overhead(unit) and bool(bombs_aboard(unit)),
    _bomb_offers,
    _bomb_refusal,
    _bomb,
)
