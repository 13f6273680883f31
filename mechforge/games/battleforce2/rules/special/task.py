"""What all tasks share, and shooting at a hex. A task takes the place of an ordinary attack."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from mechforge.engine.hexes import distance, hex_name, off_facing, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_firing_heat
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.options import Options
from mechforge.games.battleforce2.rules.sight import LONG_RANGE, available_attack, sees_hex
from mechforge.games.battleforce2.rules.special.concealment import identify
from mechforge.games.battleforce2.rules.to_hit import RANGE_MODIFIER, band_at, hits, own_modifier
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, Member, Unit
from mechforge.units.hexmap import Hex


class Task(NamedTuple):
    """One unit's task. `kind` is a key of `tasks.TASK_TYPES`.

    It is aimed `at` a hex, or at a `target` unit on the support map. The `elements` listed take part or, if
    none are listed, all that can. Each overheats by up to `overheat`. A strafing run is `length` hexes long,
    and `bombs` has what falls in each hex of a bombing run.
    """

    unit: int
    kind: str
    at: Hex | None = None
    target: int | None = None
    elements: tuple[int, ...] = ()
    overheat: int = 0
    length: int = 0
    bombs: tuple[tuple[str, ...], ...] = ()

    def crew(self, able: Iterable[Member]) -> list[Member]:
        """Those of some able elements that take part."""
        return [member for member in able if not self.elements or member.number in self.elements]

    def heat_for(self, unit: Unit, member: Member) -> int:
        """How much an element overheats for this task."""
        return max(0, min(self.overheat, unit.max_overheat(member)))


class TaskType(NamedTuple):
    """One kind of task, and the functions that make up its rule.

    `counted_as` is its name in the report, and `in_use` whether the game's options allow it. `open` is a
    quick test of whether a unit could try it, and `offers` gives some tasks that may be legal. `refusal` says
    why one is not, and `carry_out` plays one that is.
    """

    counted_as: str
    in_use: Callable[[Options], bool]
    open: Callable[[View, Unit], bool]
    offers: Callable[[View, Unit], Iterable[Task]]
    refusal: Callable[[View, Unit, Task], str | None]
    carry_out: Callable[[Battle, Unit, Task], Play[None]]


class HexShot(NamedTuple):
    """One element's shot at a hex: the roll that it needs, and the damage that it does."""

    member: Member
    number: int
    damage: int


def on_the_surface(unit: Unit) -> bool:
    return unit.where == "map" and unit.position not in ("air", "submerged")


def shots_at(field: Field, unit: Unit, at: Hex, cover: bool) -> list[HexShot]:
    """Each element's shot at a hex, from a base number of 0. `cover` is whether the hex's modifier counts."""
    ground = field.ground
    hexes = distance(unit.at, at)
    if hexes > LONG_RANGE or unit.where != "map" or unit.position == "submerged":
        return []
    if not sees_hex(ground, unit, at):
        return []
    band = band_at(hexes)
    angle = off_facing(unit.at, unit.facing, at)
    number = RANGE_MODIFIER * band + own_modifier(field, unit) + field.options.environment.darkness
    if cover:
        number += ground.cover[at]
    return [
        HexShot(member, number + member.modifier, member.values[band])
        for member in unit.ready()
        if member.values[band] and available_attack(member, angle, member.attacks_used)
    ]


Aim = Callable[[Field, Unit, Hex], list[HexShot]]


def hex_attack_type(
    kind: str,
    counted_as: str,
    in_use: Callable[[Options], bool],
    aim: Aim,
    strike: Callable[[Battle, Unit, Hex, HexShot], Play[None]],
) -> TaskType:
    """A task of shooting at a hex. `aim` gives the shots that it allows, and `strike` resolves a hit."""

    def chosen(field: Field, unit: Unit, task: Task) -> list[HexShot]:
        shots = aim(field, unit, task.at) if task.at else []
        return [shot for shot in shots if task.crew([shot.member])]

    def offers(view: View, unit: Unit) -> Iterator[Task]:
        return (Task(unit.number, kind, at) for at in within(unit.at, 2) if at in view.ground.kind)

    def carry_out(battle: Battle, unit: Unit, task: Task) -> Play[None]:
        assert task.at
        identify(battle, unit)
        for shot in chosen(battle, unit, task):
            member = shot.member
            heat = task.heat_for(unit, shot.member)
            member.attacks_used = BOTH_ATTACKS
            roll = yield from roll_with_luck(battle, "attack", shot.number, roller=unit)
            hit = hits(roll, shot.number)
            text = f"{unit.label} {member.name} fires to {kind} {hex_name(task.at)}"
            text += f": needs {shot.number}, rolls {roll}."
            mark = battle.mark("hit" if hit else "miss", (unit.at, task.at))
            battle.record(kind, text, mark, unit=unit.label, number=shot.number, hit=hit)
            if hit:
                yield from strike(battle, unit, task.at, shot._replace(damage=shot.damage + heat))
            add_firing_heat(battle, unit, member, heat)

    def refusal(view: View, unit: Unit, task: Task) -> str | None:
        return None if chosen(view, unit, task) else f"no element can {kind} that hex"

    return TaskType(
        counted_as=counted_as,
        in_use=in_use,
        open=lambda _, unit: unit.where == "map",
        offers=offers,
        refusal=refusal,
        carry_out=carry_out,
    )
