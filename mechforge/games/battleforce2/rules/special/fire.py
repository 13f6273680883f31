"""Fire: how it starts and spreads, its smoke, and what it does to units and buildings.

Rulebook: "Starting Fires", "Spreading Fires", "Effects of Fire", "Smoke".
"""

from mechforge.engine.hexes import FACINGS, distance, hex_name, neighbour, within
from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import add_heat, apply_damage
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import WOODS, Ground
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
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

FLAMER_MODIFIER = -2

# The rolls on which a fire spreads: to the hex downwind, to those on either side of it, and over it.
SPREADS_DOWNWIND = 9
SPREADS_ASIDE = 11
SPREADS_OVER = 12

UNHARMED = 8
"""The roll on which elements other than 'Mechs escape damage in a burning hex."""
BUILDING_DAMAGE = 4
"""What a fire does to a building in each End Phase."""

# A miss into woods starts a fire on the first roll or less, and may fell them on the second or more.
STRAY_FIRE = 3
STRAY_CLEARING = 11


def set_up(battle: Battle) -> None:
    """Settle the wind, and light the fires with which the scenario starts."""
    wind = battle.options.wind
    battle.public.wind = battle.roll(1) - 1 if wind is None else wind
    battle.record(
        "wind", f"The wind blows toward the {FACINGS[battle.public.wind]}.", wind=battle.public.wind
    )
    for at in battle.options.burning:
        ignite(battle, at)


def ignite(battle: Battle, at: Hex, spares: bool = True) -> None:
    """Set a hex on fire. With `spares`, a unit in it is unhurt until the End Phase of the next turn."""
    if at in battle.ground.burning or at not in battle.ground.kind:
        return
    battle.ground.burning[at] = battle.public.turn
    if spares:
        for unit in battle.standing_in(at):
            unit.caught_in_turn = battle.public.turn
    _make_smoke(battle)
    battle.record("fire", f"{hex_name(at)} catches fire.", at=hex_name(at))


def _make_smoke(battle: Battle) -> None:
    """Fill the three hexes downwind of each fire with smoke."""
    ground = battle.ground
    wind = battle.public.wind
    drifts = (neighbour(at, wind + turn) for at in ground.burning for turn in (-1, 0, 1))
    ground.set_smoke(frozenset(at for at in drifts if at in ground.kind))


def stray_shot(battle: Battle, at: Hex, damage: int) -> None:
    """Roll for a shot that has missed a unit in woods, and may burn or fell them."""
    if damage >= LEAST_DAMAGE and battle.ground.kind[at] in WOODS:
        roll = battle.roll()
        if roll <= STRAY_FIRE:
            ignite(battle, at)
        elif roll >= STRAY_CLEARING:
            fell(battle, at, damage)


def _spared(battle: Battle, unit: Unit) -> bool:
    """Whether a unit's hex caught fire around it so lately that it may still get out unhurt."""
    return unit.caught_in_turn > 0 and unit.caught_in_turn >= battle.public.turn - 1


def pass_through(battle: Battle, unit: Unit, start: Hex, path: tuple[Hex, ...]) -> None:
    """Give 'Mechs 1 heat for moving into or out of any number of burning hexes."""
    if not path:
        return
    burning = battle.ground.burning
    left_a_fire = start in burning and not _spared(battle, unit)
    if left_a_fire or any(at in burning for at in path):
        _heat(battle, unit)
    unit.caught_in_turn = 0


def _heat(battle: Battle, unit: Unit) -> None:
    for member in unit.alive:
        if member.kind == "mech":
            add_heat(battle, unit, member, 1)


def burn_unit(battle: Battle, unit: Unit) -> Play[None]:
    """Roll for a unit in a burning hex. If it fails, each element but a full-sized 'Mech takes 1 damage."""
    exposed = [member for member in unit.alive if member.kind != "mech" or not member.element.tracks_heat]
    if not exposed or unit.vtol or unit.position == "submerged":
        return
    roll = yield from roll_with_luck(battle, "fire", UNHARMED, roller=unit, stake=len(exposed))
    battle.record("scorch", f"{unit.label} is in the fire: needs {UNHARMED}, rolls {roll}.", unit=unit.label)
    if roll < UNHARMED:
        for member in exposed:
            yield from apply_damage(battle, unit, member, 1, "fire")


def after_moving(battle: Battle, side: int) -> Play[None]:
    """Burn each of a side's units that has ended its move in a fire."""
    for unit in battle.on_ground(side):
        if unit.at in battle.ground.burning and not _spared(battle, unit):
            yield from burn_unit(battle, unit)


def end_phase(battle: Battle) -> Play[None]:
    """In the End Phase, fires heat or burn the units in them, damage buildings, and spread."""
    ground = battle.ground
    for unit in (*battle.on_ground(ATTACKER), *battle.on_ground(DEFENDER)):
        if unit.at in ground.burning and unit.caught_in_turn != battle.public.turn:
            _heat(battle, unit)
            if _spared(battle, unit):
                # It had its chance to leave, and made no roll after moving.
                yield from burn_unit(battle, unit)
    fires = sorted(ground.burning)
    for at in fires:
        yield from buildings.damage_building(battle, at, BUILDING_DAMAGE, "fire")
    _spread(battle, fires)


def can_burn(ground: Ground, at: Hex) -> bool:
    """Whether a hex could catch fire, and is not burning yet."""
    return at in ground.kind and at not in ground.burning and ground.type_at(at).ignite > 0


def _has_flamers(member: Member) -> bool:
    return member.kind in INFANTRY and "flamer" in member.has


def _spread(battle: Battle, fires: list[Hex]) -> None:
    """Roll for each hex to which the wind could carry some fires."""
    wind = battle.public.wind
    for at in fires:
        downwind = neighbour(at, wind)
        chances = [
            (downwind, SPREADS_DOWNWIND),
            (neighbour(at, wind - 1), SPREADS_ASIDE),
            (neighbour(at, wind + 1), SPREADS_ASIDE),
        ]
        if downwind not in fires:
            chances.append((neighbour(at, wind, 2), SPREADS_OVER))
        for to, number in chances:
            if can_burn(battle.ground, to) and battle.roll() >= number:
                ignite(battle, to, spares=False)


def ignition_number(ground: Ground, at: Hex, member: Member) -> int:
    """The roll on which an element's hit sets a hex on fire."""
    number = ground.type_at(at).ignite
    return number + FLAMER_MODIFIER if _has_flamers(member) else number


def _can_start_a_fire(shot: HexShot) -> bool:
    is_heavy_fire = shot.damage >= LEAST_DAMAGE and shot.member.kind in ("mech", *VEHICLES)
    return is_heavy_fire or _has_flamers(shot.member)


def incendiary_shots(field: Field, unit: Unit, at: Hex) -> list[HexShot]:
    """The shots that a unit could take to set a hex on fire."""
    if not can_burn(field.ground, at):
        return []
    return [shot for shot in shots_at(field, unit, at, cover=True) if _can_start_a_fire(shot)]


def _try_to_ignite(battle: Battle, _: Unit, at: Hex, shot: HexShot) -> Play[None]:
    if can_burn(battle.ground, at) and battle.roll() >= ignition_number(battle.ground, at, shot.member):
        ignite(battle, at)
    yield from ()  # It must be a generator, though it asks nothing.


def _trucks(unit: Unit) -> list[Member]:
    """A unit's coolant trucks that can still act in this Combat Phase."""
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
    yield from ()  # It must be a generator, though it asks nothing.


IGNITE = hex_attack_type(
    kind="ignite",
    counted_as="attacks to start fires",
    in_use=lambda options: options.fire,
    aim=incendiary_shots,
    strike=_try_to_ignite,
)
DOUSE = TaskType(
    counted_as="fires put out",
    in_use=lambda options: options.fire,
    open=lambda view, unit: bool(view.ground.burning and on_the_surface(unit) and _trucks(unit)),
    offers=lambda _, unit: [Task(unit.number, "douse", at) for at in within(unit.at, 1)],
    refusal=_douse_refusal,
    carry_out=_douse,
)
