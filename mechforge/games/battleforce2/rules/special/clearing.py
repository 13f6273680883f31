"""Clearing woods and melting ice, by weapon fire or with engineering vehicles.

Rulebook: "Clearing Woods", "Engineering Vehicles".
"""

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
"""What an engineering vehicle adds to its roll against the woods' Strength."""
ACCIDENTAL_FIRE = 5
"""On this roll or less, an attempt to clear woods sets them on fire."""


def clearing_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    """The shots that a unit could take at the woods or ice in a hex."""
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
    """A unit's engineering vehicles that can work now. They must not have moved."""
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
    yield from ()  # Every task is a generator, though this one asks nothing.


CLEAR = hex_attack_type(
    kind="clear",
    counted_as="attacks to clear woods or ice",
    in_use=lambda options: options.clearing_woods,
    aim=clearing_shots,
    strike=_strike,
)
BULLDOZE = TaskType(
    counted_as="turns of bulldozing",
    in_use=lambda options: options.clearing_woods,
    open=lambda _, unit: bool(_engineers(unit)),
    offers=_offers,
    refusal=_refusal,
    carry_out=_bulldoze,
)
