"""Fire: how it starts and spreads, its smoke, and what it does to units and buildings."""

from mechforge.engine.hexes import FACINGS, distance, hex_name, neighbour, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_heat, apply_damage
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import WOODS, Ground
from mechforge.games.battleforce2.rules.special import buildings
from mechforge.games.battleforce2.rules.special.task import (
    HexShot,
    Task,
    TaskType,
    hex_attack_type,
    on_the_surface,
    shots_at,
)
from mechforge.games.battleforce2.rules.special.woods import LEAST_DAMAGE, fell
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, INFANTRY, VEHICLES, Member, Unit
from mechforge.units.hexmap import Hex

FLAMER = -2
DOWNWIND, ASKEW, LEAP = 9, 11, 12
UNHARMED = 8
BLAZE = 4
STRAY_FIRE, STRAY_CLEARING = 3, 11


def set_up(battle: Battle) -> None:
    wind = battle.options.wind
    battle.public.wind = battle.roll(1) - 1 if wind is None else wind
    battle.record(
        "wind", f"The wind blows toward the {FACINGS[battle.public.wind]}.", wind=battle.public.wind
    )
    for at in battle.options.burning:
        ignite(battle, at)


def ignite(battle: Battle, at: Hex, spares: bool = True) -> None:
    """A unit that is there is spared until the End Phase of the next turn."""
    if at in battle.ground.burning or at not in battle.ground.kind:
        return
    battle.ground.burning[at] = battle.public.turn
    for unit in battle.standing_in(at) if spares else ():
        unit.caught_in_turn = battle.public.turn
    _make_smoke(battle)
    battle.record("fire", f"{hex_name(at)} catches fire.", at=hex_name(at))


def _make_smoke(battle: Battle) -> None:
    ground, wind = battle.ground, battle.public.wind
    drifts = (neighbour(at, wind + turn) for at in ground.burning for turn in (-1, 0, 1))
    ground.set_smoke(frozenset(at for at in drifts if at in ground.kind))


def stray_shot(battle: Battle, at: Hex, damage: int) -> None:
    """A shot has missed a unit in that hex."""
    if damage >= LEAST_DAMAGE and battle.ground.kind[at] in WOODS:
        roll = battle.roll()
        if roll <= STRAY_FIRE:
            ignite(battle, at)
        elif roll >= STRAY_CLEARING:
            fell(battle, at, damage)


def _spared(battle: Battle, unit: Unit) -> bool:
    return 0 < unit.caught_in_turn >= battle.public.turn - 1


def pass_through(battle: Battle, unit: Unit, start: Hex, path: tuple[Hex, ...]) -> None:
    """'Mechs gain one heat for moving into or out of any number of burning hexes."""
    burning = battle.ground.burning
    left_one = start in burning and not _spared(battle, unit)
    if path and (left_one or any(at in burning for at in path)):
        _heat(battle, unit)
    if path:
        unit.caught_in_turn = 0


def _heat(battle: Battle, unit: Unit) -> None:
    for member in unit.alive:
        if member.kind == "mech":
            add_heat(battle, unit, member, 1)


def burn_unit(battle: Battle, unit: Unit) -> Play[None]:
    """Elements other than 'Mechs, on the ground in a burning hex."""
    exposed = [member for member in unit.alive if member.kind != "mech"]
    if exposed and not unit.vtol and unit.position != "submerged":
        roll = yield from roll_with_luck(battle, "fire", UNHARMED, unit, None, len(exposed))
        battle.record(
            "scorch", f"{unit.label} is in the fire: needs {UNHARMED}, rolls {roll}.", unit=unit.label
        )
        for member in exposed if roll < UNHARMED else ():
            yield from apply_damage(battle, unit, member, 1, "fire")


def after_moving(battle: Battle, side: int) -> Play[None]:
    for unit in battle.on_ground(side):
        if unit.at in battle.ground.burning and not _spared(battle, unit):
            yield from burn_unit(battle, unit)


def end_phase(battle: Battle) -> Play[None]:
    ground, turn = battle.ground, battle.public.turn
    for unit in (*battle.on_ground(0), *battle.on_ground(1)):
        if unit.at in ground.burning and unit.caught_in_turn != turn:
            _heat(battle, unit)
            if _spared(battle, unit):
                yield from burn_unit(battle, unit)
    fires = sorted(ground.burning)
    for at in fires:
        yield from buildings.damage_building(battle, at, BLAZE, "fire")
    wind = battle.public.wind
    for at in fires:
        ahead = neighbour(at, wind)
        chances = [(ahead, DOWNWIND), (neighbour(at, wind - 1), ASKEW), (neighbour(at, wind + 1), ASKEW)]
        for to, number in chances + [(neighbour(at, wind, 2), LEAP)] * (ahead not in fires):
            if can_burn(ground, to) and battle.roll() >= number:
                ignite(battle, to, spares=False)


def can_burn(ground: Ground, at: Hex) -> bool:
    return at in ground.kind and at not in ground.burning and ground.type_at(at).ignite > 0


def _has_flamers(member: Member) -> bool:
    return member.kind in INFANTRY and "flamer" in member.has


def ignition_number(ground: Ground, at: Hex, member: Member) -> int:
    return ground.type_at(at).ignite + FLAMER * _has_flamers(member)


def incendiary_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    return [
        shot
        for shot in (shots_at(field, unit, at, cover=True) if can_burn(field.ground, at) else ())
        if _has_flamers(shot.member)
        or (shot.damage >= LEAST_DAMAGE and shot.member.kind in ("mech", *VEHICLES))
    ]


def _try_to_ignite(battle: Battle, _: Unit, at: Hex, shot: HexShot) -> Play[None]:
    if can_burn(battle.ground, at) and battle.roll() >= ignition_number(battle.ground, at, shot.member):
        ignite(battle, at)
    yield from ()


def _trucks(unit: Unit) -> list[Member]:
    return [each for each in unit.ready() if "cool" in each.has] if "cool" in unit.has else []


def _douse_refusal(view: View, unit: Unit, task: Task) -> str | None:
    near = task.at in view.ground.burning and task.at and distance(unit.at, task.at) <= 1
    return None if near else "a coolant truck puts out a fire in or beside its hex"


def _douse(battle: Battle, unit: Unit, task: Task) -> Play[None]:
    assert task.at
    _trucks(unit)[0].attacks_used = BOTH_ATTACKS
    del battle.ground.burning[task.at]
    _make_smoke(battle)
    battle.record("douse", f"{unit.label} puts out the fire in {hex_name(task.at)}.", at=hex_name(task.at))
    yield from ()


IGNITE = hex_attack_type(
    "ignite", "attacks to start fires", lambda options: options.fire, incendiary_shots, _try_to_ignite
)
DOUSE = TaskType(
    "fires put out",
    lambda options: options.fire,
    lambda view, unit: bool(view.ground.burning and on_the_surface(unit) and _trucks(unit)),
    lambda view, unit: [Task(unit.number, "douse", at) for at in within(unit.at, 1)],
    _douse_refusal,
    _douse,
)
