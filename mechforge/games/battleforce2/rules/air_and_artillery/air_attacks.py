"""Strafing and bombing. The other aerospace attacks follow the ordinary rules, in `attacks.py`.

Rulebook: "Strafing", "Bombing".
"""

from collections import Counter
from collections.abc import Iterator

from mechforge.engine.hexes import hex_name, neighbour, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.air_and_artillery.aerospace import friend_is_over
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.combat import evasion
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
from mechforge.units.command_lists import EVASIVE
from mechforge.units.hexmap import Hex

BOMBING_NUMBER = 8
BOMB_DAMAGE = {"high explosive": 2, "cluster": 1}
"""The damage to each element under a bomb. Inferno bombs and mines do none."""


def bomb_radius(bomb: str) -> int:
    """How far a bomb reaches beyond the hex in which it falls."""
    return 1 if bomb in ("cluster", "inferno") else 0


def run_of(unit: Unit, length: int) -> list[Hex]:
    """The hexes of an attack run, which starts in the unit's own."""
    return [neighbour(unit.at, unit.facing, step) for step in range(length)]


def longest_strafe(unit: Unit) -> int:
    """The most hexes that a unit can strafe: its best medium Damage Value. A spheroid cannot strafe."""
    return 0 if "sph" in unit.has else max((member.values[MEDIUM] for member in unit.ready()), default=0)


def strafe_number(field: Field, unit: Unit, gunner: Member, target: Unit, victim: Member) -> int:
    """The target number of a strafing attack. It is as at medium range, but skill does not count."""
    number = base_number(target, victim) + RANGE_MODIFIER + terrain_modifier(field.ground, target)
    number += gunner.heat + gunner.arm_hits + unit.command_modifier + field.options.environment.darkness
    if EVASIVE in target.active_commands:
        number += EVASION_MODIFIER
    return number


def _in_the_open(battle: Battle, at: Hex) -> list[Unit]:
    """The units in a hex that can be hit from the air."""
    return [unit for unit in battle.standing_in(at) if unit.position not in ("inside", "submerged")]


def _run_refusal(view: View, unit: Unit, length: int) -> str | None:
    run = run_of(unit, length)
    if not run or any(at not in view.ground.kind for at in run):
        return "the run must be on the map"
    if friend_is_over(view, unit, run[-1]):
        return "the run would end in a friend's hex"
    return None


def _finish_run(battle: Battle, unit: Unit, run: list[Hex], kind: str) -> None:
    """Move a unit to the end of its strafing or bombing run."""
    concealment.identify(battle, unit)
    text = f"{unit.label} {kind}s from {hex_name(run[0])} to {hex_name(run[-1])}."
    unit.at = run[-1]
    battle.record(kind, text, battle.mark("path", run), unit=unit.label, length=len(run))


def _strafe_offers(_: View, unit: Unit) -> list[Task]:
    return [Task(unit.number, "strafe", length=length) for length in range(longest_strafe(unit), 0, -1)]


def _strafe_refusal(view: View, unit: Unit, task: Task) -> str | None:
    if task.length > longest_strafe(unit):
        return "a strafing run may be only as many hexes long as the medium Damage Value"
    return _run_refusal(view, unit, task.length)


def _strafe(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    """Carry out a strafing run: one roll against each element under it, friend or foe, for 1 damage."""
    run = run_of(unit, task.length)
    crew = unit.ready()
    gunner = max(crew, key=lambda member: (member.values[MEDIUM], -member.heat))
    _finish_run(battle, unit, run, "strafe")
    for target in [each for at in run for each in _in_the_open(battle, at)]:
        if target.side != unit.side:
            yield from evasion(battle, target, unit)
        for victim in target.alive:
            number = strafe_number(battle, unit, gunner, target, victim)
            roll = yield from roll_with_luck(battle, "attack", number, roller=unit, against=target, stake=1)
            text = f"Against {target.label} {victim.name} it needs {number}, and rolls {roll}."
            battle.record("attack", text, number=number, hit=hits(roll, number))
            if hits(roll, number):
                yield from apply_damage(battle, target, victim, 1, "strafing", (unit, gunner))
    for member in crew:
        member.attacks_used = BOTH_ATTACKS
        add_firing_heat(battle, unit, member, 0)


def bombs_aboard(unit: Unit) -> list[str]:
    """The bombs that a unit could drop now."""
    return [bomb for member in unit.ready() for bomb in member.bombs]


def _bomb_refusal(view: View, unit: Unit, task: Task) -> str | None:
    dropped = Counter(bomb for in_hex in task.bombs for bomb in in_hex)
    carried = Counter(bombs_aboard(unit))
    if not all(task.bombs) or not dropped <= carried:
        return "every hex of the run needs a bomb that the unit carries"
    return _run_refusal(view, unit, len(task.bombs))


def _bomb_offers(_: View, unit: Unit) -> Iterator[Task]:
    """Two runs: one bomb in each hex, and all the bombs in one."""
    bombs = bombs_aboard(unit)
    yield Task(unit.number, "bomb", bombs=tuple((bomb,) for bomb in bombs))
    yield Task(unit.number, "bomb", bombs=(tuple(bombs),))


def _bomb(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    """Carry out a bombing run, with one roll for each hex. On a miss, each bomb scatters by itself."""
    run = run_of(unit, len(task.bombs))
    crew = unit.ready()
    _finish_run(battle, unit, run, "bomb")
    for at, bombs in zip(run, task.bombs, strict=True):
        dropped = []
        for bomb in bombs:
            member = next(each for each in crew if bomb in each.bombs)
            member.bombs.remove(bomb)
            member.attacks_used = BOTH_ATTACKS
            member.fired = True
            dropped.append((bomb, member))
        best_skill = min(member.skill for _, member in dropped)
        number = BOMBING_NUMBER + best_skill + battle.options.environment.darkness
        roll = yield from roll_with_luck(battle, "attack", number, roller=unit, stake=2 * len(bombs))
        battle.record("bombing", f"Over {hex_name(at)} it needs {number}, and rolls {roll}.", number=number)
        for bomb, member in dropped:
            impact = at if hits(roll, number) else _scatter(battle, at, unit.facing)
            if impact in battle.ground.kind:
                yield from _burst(battle, unit, member, bomb, impact)
    unit.refresh()


def _scatter(battle: Battle, at: Hex, facing: int) -> Hex:
    """Where a bomb that misses falls.

    One die sends it ahead left on 1-2, ahead on 3-4 or ahead right on 5-6 (a house rule). Half of a second
    die, rounded up, is the distance.
    """
    turn = (battle.roll(1) - 1) // 2 - 1
    hexes = (battle.roll(1) + 1) // 2
    return neighbour(at, facing + turn, hexes)


def _burst(battle: Battle, unit: Unit, member: Member, bomb: str, at: Hex) -> Play[None]:
    """Apply one bomb to the hexes that it covers."""
    damage = BOMB_DAMAGE.get(bomb, 0)
    radius = bomb_radius(bomb)
    text = f"A bomb ({bomb}) bursts in {hex_name(at)}."
    mark = battle.mark("blast", (at,), radius=5.0 if radius else 1.5)
    battle.record("impact", text, mark, at=hex_name(at))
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
    counted_as="strafing runs",
    in_use=lambda options: options.aerospace,
    open=lambda _, unit: _overhead(unit) and longest_strafe(unit) > 0,
    offers=_strafe_offers,
    refusal=_strafe_refusal,
    carry_out=_strafe,
)
BOMB = TaskType(
    counted_as="bombing runs",
    in_use=lambda options: options.aerospace,
    open=lambda _, unit: _overhead(unit) and bool(bombs_aboard(unit)),
    offers=_bomb_offers,
    refusal=_bomb_refusal,
    carry_out=_bomb,
)
