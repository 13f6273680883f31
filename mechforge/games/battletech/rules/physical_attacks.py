"""Declaring physical attacks: which are legal, what they need to hit, and what damage they do.

A ram is a charge or death from above. Rams are declared with the move, in `movement`.
Rulebook: Physical Attacks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.location import ARMS, Location
from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import distance, neighbour, off_facing
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules.arcs import ARM_ARCS, arc_at
from mechforge.games.battletech.rules.battle import Battle, unit_named_by
from mechforge.games.battletech.rules.condition import ARM_ACTUATORS
from mechforge.games.battletech.rules.damage import FULL_TABLE, KICK_TABLE, PUNCH_TABLE
from mechforge.games.battletech.rules.options import CLUB, KICK, MELEE, PUNCH, PUSH
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    MOVED,
    Terms,
    evasion_of,
    immobile_modifier,
    prone_modifier,
    smoke_modifier,
    total,
)
from mechforge.games.battletech.rules.unit import Unit

MELEE_BASE = 5
"""The base to-hit number of a melee weapon. With its own modifier, a hatchet needs the 4 of a club."""
ACTUATOR_MODIFIER = 2
"""Added to hit for each damaged or missing actuator. A hand or a foot adds only 1."""

# Modifiers to the piloting rolls after a ram that hits.
RAMMED = 2
CHARGING = 2
LANDING_ON_A_MECH = 4

_LIMB_COUNTS = {PUNCH: (1, 2), KICK: (1,), MELEE: (1,), PUSH: (0,), CLUB: (0,)}
"""How many limbs each kind of attack may name. A push and a club always take both arms, and name none."""


class PhysicalAttack(NamedTuple):
    """One 'Mech's physical attack, or none if `kind` is empty.

    `limbs` are the arms or the leg that strike, where there is a choice.
    """

    unit: int
    kind: str = ""
    target: int | None = None
    limbs: tuple[Location, ...] = ()


class AttackRoll(NamedTuple):
    """One to-hit roll of a physical attack, and what a hit does. `number` is before movement and terrain."""

    name: str
    number: int
    damage: int
    hit_table: str
    heat: int = 0


def attack_roll_of(unit: Unit, kind: str, limb: Location | None = None) -> AttackRoll | None:
    """The roll for that kind of attack with that limb, or None if the 'Mech lacks the parts for it.

    An actuator that was never fitted counts as destroyed, except for a melee weapon.
    """
    if kind in (PUSH, CLUB):
        if not unit.machine.arms or unit.condition.lost.intersection(ARMS):
            return None
        return _push_roll(unit) if kind == PUSH else _club_roll(unit)
    if limb is None:
        return None
    if kind == KICK:
        return _kick_roll(unit, limb)
    if not unit.condition.intact["shoulder", limb]:
        return None
    if kind == PUNCH:
        return _punch_roll(unit, limb)
    return _melee_roll(unit, limb) if kind == MELEE else None


def _strength(unit: Unit) -> int:
    """What a 'Mech's physical damage is multiplied by. Hot triple-strength myomer doubles it."""
    return 2 if unit.myomer_active else 1


def _push_roll(unit: Unit) -> AttackRoll:
    """A push does no damage, and is harder for each shoulder that is hit. Rulebook: Pushing."""
    shoulders_hit = sum(not unit.condition.intact["shoulder", arm] for arm in ARMS)
    number = unit.tables.base.push + ACTUATOR_MODIFIER * shoulders_hit
    return AttackRoll(PUSH, number, damage=0, hit_table=FULL_TABLE)


def _club_roll(unit: Unit) -> AttackRoll | None:
    """A club does a point for each 5 tons, and needs both shoulders and both hands. Rulebook: Clubs."""
    intact = unit.condition.intact
    has_shoulders = all(intact["shoulder", arm] for arm in ARMS)
    if not (unit.club and has_shoulders and has_hands(unit)):
        return None
    missing = sum(not intact[role, arm] for role in ARM_ACTUATORS for arm in ARMS)
    number = unit.tables.base.club + ACTUATOR_MODIFIER * missing
    damage = divide_up(unit.machine.tons, 5) * _strength(unit)
    return AttackRoll(CLUB, number, damage, FULL_TABLE)


def _kick_roll(unit: Unit, leg: Location) -> AttackRoll | None:
    """A kick does a point for each 5 tons, halved for each missing leg actuator. Rulebook: Kicking."""
    condition = unit.condition
    if leg not in unit.machine.legs[:2] or condition.hip_hits or condition.legs_lost:
        return None
    missing = sum(not condition.intact[role, leg] for role in ("upper-leg-actuator", "lower-leg-actuator"))
    number = unit.tables.base.kick + ACTUATOR_MODIFIER * missing
    if not condition.intact["foot-actuator", leg]:
        number += 1
    damage = divide_up(divide_up(unit.machine.tons, 5) * _strength(unit), 2**missing)
    if _has_talons(unit, leg):
        damage = divide_up(3 * damage, 2)  # Half as much again.
    return AttackRoll(KICK, number, damage, KICK_TABLE)


def _has_talons(unit: Unit, leg: Location) -> bool:
    for number in unit.condition.working.get("talons", ()):
        if any(location == leg for location, _ in unit.machine.positions[number]):
            return True
    return False


def _punch_roll(unit: Unit, arm: Location) -> AttackRoll:
    """A punch does a point for each 10 tons, halved for each missing arm actuator. Rulebook: Punching."""
    intact = unit.condition.intact
    missing = sum(not intact[role, arm] for role in ARM_ACTUATORS)
    number = unit.tables.base.punch + ACTUATOR_MODIFIER * missing
    if not intact["hand-actuator", arm]:
        number += 1
    damage = divide_up(divide_up(unit.machine.tons, 10) * _strength(unit), 2**missing)
    return AttackRoll(PUNCH, number, damage, PUNCH_TABLE)


def _melee_roll(unit: Unit, arm: Location) -> AttackRoll | None:
    """A melee weapon does its own damage. It cannot be used once the hand that holds it is hit."""
    condition = unit.condition
    if condition.broken["hand-actuator", arm]:
        return None
    for part_number in condition.working.get("melee", ()):
        part = unit.machine.parts[part_number]
        if part.location == arm:
            actuators_hit = sum(condition.broken[role, arm] for role in ARM_ACTUATORS)
            number = MELEE_BASE + part.to_hit + ACTUATOR_MODIFIER * actuators_hit
            damage = part.value * _strength(unit) if "swung" in part.traits else part.value
            hit_table = PUNCH_TABLE if "claw" in part.traits else FULL_TABLE
            return AttackRoll(part.name, number, damage, hit_table, part.heat)
    return None


def has_hands(unit: Unit) -> bool:
    """Whether both of a 'Mech's hands work."""
    return all(unit.condition.intact["hand-actuator", arm] for arm in ARMS)


def _movement_terms(battle: Battle, mode: str, target: Unit) -> Terms:
    """The to-hit modifiers for the attacker's move, the target's move and a prone or immobile target."""
    return (
        (MOVED[mode], ATTACKER_MOVEMENT[mode]),
        ("target's move", evasion_of(battle, target)),
        ("prone target", prone_modifier(battle, 1) if target.prone else 0),
        ("immobile target", immobile_modifier(battle, target)),
    )


def physical_terms(battle: Battle, unit: Unit, target: Unit) -> Terms:
    """The to-hit modifiers of a physical attack: movement and terrain, but not skill, heat or sensors."""
    return (
        *_movement_terms(battle, unit.mode, target),
        ("terrain", battle.ground.hex_modifier(target.at, target.prone)),
        ("smoke", smoke_modifier(battle, unit.at, target.at)),
    )


def physical_modifier(battle: Battle, unit: Unit, target: Unit) -> int:
    return total(physical_terms(battle, unit, target))


def ram_terms(battle: Battle, unit: Unit, mode: str, target: Unit) -> Terms:
    """The to-hit modifiers of a ram: movement and the difference in Piloting skill, but not terrain."""
    return (*_movement_terms(battle, mode, target), ("piloting", unit.piloting - target.piloting))


def ram_number(battle: Battle, unit: Unit, mode: str, target: Unit) -> int:
    """The target number of a charge or death from above."""
    return battle.tables.base.charge + total(ram_terms(battle, unit, mode, target))


def charge_damage(unit: Unit, hexes: int) -> int:
    """The damage of a charge: a point for each 10 tons for each hex moved, rounded up at the end."""
    return divide_up(unit.machine.tons * hexes, 10)


def death_from_above_damage(unit: Unit) -> int:
    """The damage of death from above: three points for each 10 tons, rounded up at the end."""
    return divide_up(unit.machine.tons * 3, 10)


def within_reach(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies next to a 'Mech on its own level. It must be standing and free to attack."""
    if unit.prone or unit.ramming or not unit.can_act:
        return []
    return [
        other
        for other in battle.active
        if other.side != unit.side
        and distance(unit.at, other.at) == 1
        and battle.floor(unit.at) == battle.floor(other.at)
    ]


def attack_rolls(battle: Battle, unit: Unit, attack: PhysicalAttack) -> list[AttackRoll] | str:
    """The to-hit rolls that an attack makes, or why it is illegal."""
    kind = attack.kind
    limbs = attack.limbs
    if kind not in _LIMB_COUNTS or not battle.options.allows(kind):
        return "that attack is not in play"
    target = battle.enemy(unit, attack.target)
    if not target or target not in within_reach(battle, unit):
        return "the target must be an enemy in the next hex, on the same level"
    if len(limbs) not in _LIMB_COUNTS[kind] or len(set(limbs)) < len(limbs):
        return f"those are not the limbs for a {kind}"
    if unit.fired.intersection(limbs or ARMS):
        return "a limb that has fired cannot strike"
    if kind in (KICK, PUSH):
        if target.at != neighbour(unit.at, unit.facing) or (kind == PUSH and target.prone):
            return "the target must be straight ahead of the feet, and standing to be pushed"
    else:
        arc = arc_at(off_facing(unit.at, unit.torso, target.at))
        on_the_arms_side = limbs and all(ARM_ARCS.get(limb) == arc for limb in limbs)
        if arc != FRONT and not on_the_arms_side:
            return "the target is outside the arc of that attack"
    rolls = []
    for limb in limbs or [None]:
        roll = attack_roll_of(unit, kind, limb)
        if not roll:
            return "it lacks the parts for that attack"
        rolls.append(roll)
    return rolls


def physical_attacks_of(battle: Battle, unit: Unit) -> Iterator[tuple[PhysicalAttack, list[AttackRoll]]]:
    """Every legal physical attack that a 'Mech could declare, with its rolls."""
    arms = unit.machine.arms
    kinds: list[tuple[str, tuple[Location, ...]]] = [(KICK, (leg,)) for leg in unit.machine.legs[:2]]
    kinds.append((PUNCH, ARMS))
    kinds += [(PUNCH, (arm,)) for arm in arms]
    kinds += [(MELEE, (arm,)) for arm in arms]
    kinds += [(PUSH, ()), (CLUB, ())]
    for target in within_reach(battle, unit):
        for kind, limbs in kinds:
            attack = PhysicalAttack(unit.number, kind, target.number, limbs)
            rolls = attack_rolls(battle, unit, attack)
            if not isinstance(rolls, str):
                yield attack, rolls


@dataclass
class DeclarePhysicalAttack(Decision[PhysicalAttack]):
    """A side's choice of which of its `units` declares next, and what physical attack it makes, if any."""

    log_name = "DeclareBlow"
    choice_type = PhysicalAttack
    battle: Battle
    side: int
    units: list[Unit]

    def candidates(self) -> list[PhysicalAttack]:
        attacks = [PhysicalAttack(unit.number) for unit in self.units]
        for unit in self.units:
            attacks.extend(attack for attack, _ in physical_attacks_of(self.battle, unit))
        return attacks

    def refusal(self, choice: PhysicalAttack) -> str | None:
        unit = unit_named_by(self.units, choice)
        if not unit:
            return "that 'Mech is not one of those to strike"
        if choice == PhysicalAttack(unit.number):
            return None  # It may always decline.
        rolls = attack_rolls(self.battle, unit, choice)
        return rolls if isinstance(rolls, str) else None
