"""Declaring physical attacks: which are legal, what they need, and what they do."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.location import ARMS, Location
from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import distance, neighbour, off_facing
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules.arcs import ARM_ARCS, arc_at
from mechforge.games.battletech.rules.battle import Battle, named
from mechforge.games.battletech.rules.condition import ARM_ACTUATORS, LEG_ACTUATORS
from mechforge.games.battletech.rules.damage import LOWER, UPPER, WHOLE
from mechforge.games.battletech.rules.ground import hex_modifier
from mechforge.games.battletech.rules.options import CLUB, KICK, MELEE, PUNCH, PUSH
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    MOVED,
    Terms,
    evasion,
    prone_modifier,
    smoke_modifier,
    total,
)
from mechforge.games.battletech.rules.unit import Unit

MELEE_BASE = 5
"""With a weapon's own modifier, this gives a hatchet the 4 of a club."""


class Blow(NamedTuple):
    """One kind of attack, or none. `limbs` are the arms or the leg that strike, where there is a choice."""

    unit: int
    kind: str = ""
    target: int | None = None
    limbs: tuple[Location, ...] = ()


class Swing(NamedTuple):
    """One roll of an attack. `number` is before movement and terrain."""

    name: str
    number: int
    damage: int
    column: str
    heat: int = 0


def swing_of(unit: Unit, kind: str, limb: Location | None = None) -> Swing | None:
    """None if the 'Mech lacks the parts for it. An actuator that was never fitted counts as destroyed."""
    base, condition, tons = unit.tables.base, unit.condition, unit.machine.tons
    sound, strength = condition.sound, 2 if unit.strong else 1
    if kind in (PUSH, CLUB):
        if not unit.machine.arms or condition.lost.intersection(ARMS):
            return None
        shoulders = sum(not sound["shoulder", arm] for arm in ARMS)
        if kind == PUSH:
            return Swing(PUSH, base.push + 2 * shoulders, 0, WHOLE)
        if shoulders or not unit.club or not has_hands(unit):
            return None
        missing = sum(not sound[role, arm] for role in ARM_ACTUATORS for arm in ARMS)
        return Swing(CLUB, base.club + 2 * missing, divide_up(tons, 5) * strength, WHOLE)
    if kind == KICK:
        if limb is None or limb not in unit.machine.legs[:2] or condition.hips or condition.legs_lost:
            return None
        upper, lower, foot = (not sound[role, limb] for role in LEG_ACTUATORS)
        damage = divide_up(divide_up(tons, 5) * strength, 2 ** (upper + lower))
        talons = any(
            (limb in (at for at, _ in unit.machine.positions[n])) for n in condition.working.get("talons", ())
        )
        damage = divide_up(3 * damage, 2) if talons else damage
        return Swing(KICK, base.kick + 2 * (upper + lower) + foot, damage, LOWER)
    if limb is None or not sound["shoulder", limb]:
        return None
    missing = sum(not sound[role, limb] for role in ARM_ACTUATORS)
    if kind == PUNCH:
        number = base.punch + 2 * missing + (not sound["hand-actuator", limb])
        return Swing(PUNCH, number, divide_up(divide_up(tons, 10) * strength, 2**missing), UPPER)
    for part in (unit.machine.parts[number] for number in condition.working.get("melee", ())):
        if kind == MELEE and part.location == limb and not condition.broken["hand-actuator", limb]:
            hurt = sum(condition.broken[role, limb] for role in ARM_ACTUATORS)
            damage = part.value * (strength if "swung" in part.traits else 1)
            column = UPPER if "claw" in part.traits else WHOLE
            return Swing(part.name, MELEE_BASE + part.to_hit + 2 * hurt, damage, column, part.heat)
    return None


def has_hands(unit: Unit) -> bool:
    return all(unit.condition.sound["hand-actuator", arm] for arm in ARMS)


def _movement_terms(battle: Battle, mode: str, target: Unit) -> Terms:
    return (
        (MOVED[mode], ATTACKER_MOVEMENT[mode]),
        ("target's move", evasion(battle, target.mode, target.hexes)),
        ("prone target", prone_modifier(battle, 1) if target.prone else 0),
    )


def blow_terms(battle: Battle, unit: Unit, target: Unit) -> Terms:
    """Movement and terrain. Skill, heat and sensors have no part in it."""
    return (
        *_movement_terms(battle, unit.mode, target),
        ("terrain", hex_modifier(battle.ground.terrain[target.at])),
        ("smoke", smoke_modifier(battle, unit.at, target.at)),
    )


def blow_modifier(battle: Battle, unit: Unit, target: Unit) -> int:
    return total(blow_terms(battle, unit, target))


def ram_terms(battle: Battle, unit: Unit, mode: str, target: Unit) -> Terms:
    """For a charge or death from above. Terrain has no part in it, and the better pilot gains."""
    return (*_movement_terms(battle, mode, target), ("piloting", unit.piloting - target.piloting))


def ram_number(battle: Battle, unit: Unit, mode: str, target: Unit) -> int:
    return battle.tables.base.charge + total(ram_terms(battle, unit, mode, target))


def charge_damage(unit: Unit, hexes: int) -> int:
    return divide_up(unit.machine.tons * hexes, 10)


def pounce_damage(unit: Unit) -> int:
    return divide_up(unit.machine.tons * 3, 10)


def within_reach(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies beside it on its own level, if it is on its feet and free to strike."""
    if unit.prone or unit.ramming or not unit.able:
        return []
    return [
        other
        for other in battle.active
        if other.side != unit.side
        and distance(unit.at, other.at) == 1
        and battle.floor(unit.at) == battle.floor(other.at)
    ]


def swings(battle: Battle, unit: Unit, blow: Blow) -> list[Swing] | str:
    """Its rolls, or why it is illegal."""
    target, kind, limbs = battle.enemy(unit, blow.target), blow.kind, blow.limbs
    if kind not in (PUNCH, KICK, PUSH, CLUB, MELEE) or not battle.options.allows(kind):
        return "that attack is not in play"
    if not target or target not in within_reach(battle, unit):
        return "the target must be an enemy in the next hex, on the same level"
    counts = (1, 2) if kind == PUNCH else (0,) if kind in (PUSH, CLUB) else (1,)
    if len(limbs) not in counts or len(set(limbs)) < len(limbs):
        return f"those are not the limbs for a {kind}"
    if unit.fired.intersection(limbs or ARMS):
        return "a limb that has fired cannot strike"
    if kind in (KICK, PUSH):
        if target.at != neighbour(unit.at, unit.facing) or (kind == PUSH and target.prone):
            return "the target must be straight ahead of the feet, and standing to be pushed"
    else:
        arc = arc_at(off_facing(unit.at, unit.torso, target.at))
        if arc != FRONT and not (limbs and all(ARM_ARCS.get(limb) == arc for limb in limbs)):
            return "the target is outside the arc of that attack"
    found = [swing_of(unit, kind, limb) for limb in limbs] or [swing_of(unit, kind)]
    return [each for each in found if each] if all(found) else "it lacks the parts for that attack"


def blows_of(battle: Battle, unit: Unit) -> Iterator[tuple[Blow, list[Swing]]]:
    """Every legal one."""
    arms = [(arm,) for arm in unit.machine.arms]
    kinds: list[tuple[str, tuple[Location, ...]]] = [(KICK, (leg,)) for leg in unit.machine.legs[:2]]
    kinds += [(PUNCH, limbs) for limbs in (ARMS, *arms)] + [(MELEE, limbs) for limbs in arms]
    for target in within_reach(battle, unit):
        for kind, limbs in (*kinds, (PUSH, ()), (CLUB, ())):
            blow = Blow(unit.number, kind, target.number, limbs)
            if not isinstance(found := swings(battle, unit, blow), str):
                yield blow, found


@dataclass
class DeclareBlow(Decision[Blow]):
    log_name = "DeclareBlow"
    choice_type = Blow
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[Blow]:
        passes = [Blow(unit.number) for unit in self.units]
        return passes + [blow for unit in self.units for blow, _ in blows_of(self.battle, unit)]

    def refusal(self, choice: Blow) -> str | None:
        if not (unit := named(self.units, choice)):
            return "that 'Mech is not one of those to strike"
        found = [] if choice == Blow(unit.number) else swings(self.battle, unit, choice)
        return found if isinstance(found, str) else None
