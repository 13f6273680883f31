"""Clearing woods and melting ice, by weapon fire or with engineering vehicles."""

from collections.abc import Iterator

from mechforge.engine.hexes import distance, hex_name, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import WOODS
from mechforge.games.battleforce2.rules.special import environment, fire
from mechforge.games.battleforce2.rules.special.task import (
    HexShot,
    Task,
    TaskType,
    hex_attack_type,
    on_the_surface,
    shots_at,
)
from mechforge.games.battleforce2.rules.special.woods import LEAST_DAMAGE, fell
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, VEHICLES, Member, Unit
from mechforge.units.hexmap import Hex

BULLDOZER_DAMAGE = 6
ACCIDENTAL_FIRE = 5


def clearing_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    if field.ground.kind[at] not in WOODS and not field.ground.is_frozen_water(at):
        return []
    shots = shots_at(field, unit, at, cover=False)
    return [shot for shot in shots if shot.damage >= LEAST_DAMAGE and shot.member.kind in ("mech", *VEHICLES)]


def _strike(battle: Battle, _: Unit, at: Hex, shot: HexShot) -> Play[None]:
    ground = battle.ground
    if ground.is_frozen_water(at):
        if battle.roll() + shot.damage >= ground.types["water"].strength:
            yield from environment.break_ice(battle, at)
    elif ground.kind[at] in WOODS and battle.options.fire and battle.roll() <= ACCIDENTAL_FIRE:
        fire.ignite(battle, at)
    else:
        fell(battle, at, shot.damage)


def _engineers(unit: Unit) -> list[Member]:
    able = "eng" in unit.has and on_the_surface(unit) and not unit.moved
    return [member for member in unit.ready() if "eng" in member.has] if able else []


def _offers(view: View, unit: Unit) -> Iterator[Task]:
    return (Task(unit.number, "bulldoze", at) for at in within(unit.at, 1) if at in view.ground.kind)


def _refusal(view: View, unit: Unit, task: Task) -> str | None:
    near = task.at and distance(unit.at, task.at) <= 1 and view.ground.kind[task.at] in WOODS
    return None if near and task.crew(_engineers(unit)) else "engineers clear woods in or beside their hex"


def _bulldoze(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    assert task.at
    battle.record("bulldoze", f"{unit.label} works on the woods in {hex_name(task.at)}.", unit=unit.label)
    for member in task.crew(_engineers(unit)):
        member.attacks_used = BOTH_ATTACKS
        fell(battle, task.at, BULLDOZER_DAMAGE)
    yield from ()


CLEAR = hex_attack_type(
    "clear", "attacks to clear woods or ice", lambda options: options.clearing_woods, clearing_shots, _strike
)
BULLDOZE = TaskType(
    "turns of bulldozing",
    lambda options: options.clearing_woods,
    lambda _, unit: bool(_engineers(unit)),
    _offers,
    _refusal,
    _bulldoze,
)
