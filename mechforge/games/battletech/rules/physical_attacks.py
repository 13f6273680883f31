"""Declaring physical attacks: which are legal, what they need to hit, and what damage they do.

A ram is a charge or death from above. Rams are declared with the move, in `movement`.
Rulebook: Physical Attacks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from mechforge.core.location import ARMS, Location
from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import distance
from mechforge.engine.match import Decision
from mechforge.games.battletech.rules.battle import Battle, unit_named_by
from mechforge.games.battletech.rules.condition import ARM_ACTUATORS
from mechforge.games.battletech.rules.damage import FULL_TABLE, KICK_TABLE, PUNCH_TABLE
from mechforge.games.battletech.rules.options import CHARGE, CLUB, KICK, MELEE, PUNCH, PUSH
from mechforge.games.battletech.rules.physical_reach import (
    SPOKEN_FOR,
    direction_refusal,
    hit_tables_against,
    is_rear_leg,
    is_spoken_for,
    kicking_legs,
)
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    MOVED,
    SKIDDED,
    TARGET_SKIDDED,
    Terms,
    evasion_of,
    immobile_modifier,
    prone_modifier,
    smoke_modifier,
    total,
)
from mechforge.games.battletech.rules.unit import JUMP, Unit
from mechforge.units.hexmap import Hex

MELEE_BASE = 5
"""The fixed base number of a melee weapon. With its own modifier, a hatchet needs the 4 of a club."""
ACTUATOR_MODIFIER = 2
"""Added to hit for each damaged or missing actuator. A hand or a foot adds only 1."""
REAR_KICK_MODIFIER = 1

# Modifiers to the piloting rolls after a ram that hits.
RAMMED = 2
CHARGING = 2
LANDING_ON_A_MECH = 4

_LIMB_COUNTS = {PUNCH: (1, 2), KICK: (1,), MELEE: (1,), PUSH: (0,), CLUB: (0,)}
"""How many limbs each kind of attack may name. A push and a club always take both arms, and name none."""


class PhysicalAttack(NamedTuple):
    """One 'Mech's physical attack, or none if `kind` is empty.

    `limbs` are the arms or the leg that strike, where there is a choice. Of two punches, the second goes
    at `second_target` if there is one.
    """

    unit: int
    kind: str = ""
    target: int | None = None
    limbs: tuple[Location, ...] = ()
    second_target: int | None = None

    @property
    def targets(self) -> list[int | None]:
        """The target of each of the attack's rolls."""
        if len(self.limbs) < 2:
            return [self.target]
        return [self.target, self.target if self.second_target is None else self.second_target]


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


def base_number(unit: Unit, kind: str) -> int:
    """The base to-hit number of a punch, kick, push, club or charge. Death from above has a charge's."""
    fixed_number: int = getattr(unit.tables.base, kind)
    modifier: int = getattr(unit.tables.skill_modifiers, kind)
    return unit.piloting + modifier if unit.edition.physical.base_is_piloting else fixed_number


def _limb_damage(unit: Unit, tons_a_point: int, actuators_missing: int) -> int:
    """The damage of a punch or a kick, which is halved for each missing actuator."""
    points = divide_up(unit.machine.tons, tons_a_point)
    divisor: int = 2**actuators_missing
    if unit.edition.physical.halving_rounds_down:
        return max(1, points // divisor) * _strength(unit)
    return divide_up(points * _strength(unit), divisor)


def _push_roll(unit: Unit) -> AttackRoll:
    """A push does no damage, and is harder for each shoulder that is hit. Rulebook: Pushing."""
    shoulders_hit = sum(not unit.condition.intact["shoulder", arm] for arm in ARMS)
    number = base_number(unit, PUSH) + ACTUATOR_MODIFIER * shoulders_hit
    return AttackRoll(PUSH, number, damage=0, hit_table=FULL_TABLE)


def _club_roll(unit: Unit) -> AttackRoll | None:
    """A club does a point for each 5 tons, and needs both shoulders and both hands. Rulebook: Clubs."""
    intact = unit.condition.intact
    has_shoulders = all(intact["shoulder", arm] for arm in ARMS)
    if not (unit.club and has_shoulders and has_hands(unit)):
        return None
    missing = sum(not intact[role, arm] for role in ARM_ACTUATORS for arm in ARMS)
    number = base_number(unit, CLUB) + ACTUATOR_MODIFIER * missing
    damage = divide_up(unit.machine.tons, 5) * _strength(unit)
    return AttackRoll(CLUB, number, damage, FULL_TABLE)


def _kick_roll(unit: Unit, leg: Location) -> AttackRoll | None:
    """A kick does a point for each 5 tons, halved for each missing leg actuator. Rulebook: Kicking."""
    condition = unit.condition
    if leg not in kicking_legs(unit) or condition.hip_hits or condition.legs_lost:
        return None
    missing = sum(not condition.intact[role, leg] for role in ("upper-leg-actuator", "lower-leg-actuator"))
    number = base_number(unit, KICK) + ACTUATOR_MODIFIER * missing
    if not condition.intact["foot-actuator", leg]:
        number += 1
    if is_rear_leg(unit, leg):
        number += REAR_KICK_MODIFIER
    damage = _limb_damage(unit, tons_a_point=5, actuators_missing=missing)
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
    number = base_number(unit, PUNCH) + ACTUATOR_MODIFIER * missing
    lower_arm = "lower-arm-actuator", arm
    is_stump = not (intact[lower_arm] or unit.condition.broken[lower_arm])
    if not intact["hand-actuator", arm] and not (is_stump and unit.edition.physical.stump_needs_no_hand):
        number += 1
    damage = _limb_damage(unit, tons_a_point=10, actuators_missing=missing)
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
            base = unit.piloting if unit.edition.physical.base_is_piloting else MELEE_BASE
            number = base + part.to_hit + ACTUATOR_MODIFIER * actuators_hit
            damage = part.value * _strength(unit) if "swung" in part.traits else part.value
            hit_table = PUNCH_TABLE if "claw" in part.traits else FULL_TABLE
            return AttackRoll(part.name, number, damage, hit_table, part.heat)
    return None


def has_hands(unit: Unit) -> bool:
    """Whether both of a 'Mech's hands work."""
    return all(unit.condition.intact["hand-actuator", arm] for arm in ARMS)


def _movement_terms(battle: Battle, unit: Unit, mode: str, target: Unit) -> Terms:
    """The to-hit modifiers for the attacker's move, the target's move and a prone or immobile target."""
    return (
        (MOVED[mode], ATTACKER_MOVEMENT[mode]),
        ("skidded", SKIDDED if unit.skidded else 0),
        ("target's move", evasion_of(battle, target)),
        ("target skidded", TARGET_SKIDDED if target.skidded else 0),
        ("prone target", prone_modifier(battle, 1) if target.prone else 0),
        ("immobile target", immobile_modifier(battle, target)),
    )


def _terrain_terms(battle: Battle, at: Hex, target: Unit) -> Terms:
    """The to-hit modifiers for the target's hex and for smoke, in an attack from that hex."""
    return (
        ("terrain", battle.ground.hex_modifier(target.at, target.prone)),
        ("smoke", smoke_modifier(battle, at, target.at)),
    )


def physical_terms(battle: Battle, unit: Unit, target: Unit) -> Terms:
    """The to-hit modifiers of a physical attack: movement and terrain, but not heat or sensors."""
    return _movement_terms(battle, unit, unit.mode, target) + _terrain_terms(battle, unit.at, target)


def physical_modifier(battle: Battle, unit: Unit, target: Unit) -> int:
    return total(physical_terms(battle, unit, target))


def ram_terms(battle: Battle, unit: Unit, mode: str, target: Unit) -> Terms:
    """The to-hit modifiers of a ram: movement, the difference in Piloting, and for a charge any terrain."""
    terms = _movement_terms(battle, unit, mode, target)
    terms += (("difference in piloting", unit.piloting - target.piloting),)
    if mode != JUMP and battle.edition.physical.terrain_hinders_charges:
        terms += _terrain_terms(battle, unit.at, target)
    return terms


def ram_number(battle: Battle, unit: Unit, mode: str, target: Unit) -> int:
    """The target number of a charge or death from above."""
    return base_number(unit, CHARGE) + total(ram_terms(battle, unit, mode, target))


def charge_damage(unit: Unit, hexes: int) -> int:
    """The damage of a charge: a point for each 10 tons for each hex moved, rounded up at the end."""
    return divide_up(unit.machine.tons * hexes, 10)


def death_from_above_damage(unit: Unit) -> int:
    """The damage of death from above: three points for each 10 tons, rounded up at the end."""
    return divide_up(unit.machine.tons * 3, 10)


def landing_damage(unit: Unit) -> int:
    """The damage that a 'Mech takes on its legs when its death from above hits."""
    return divide_up(unit.machine.tons, unit.edition.physical.landing_tons_a_point)


def within_reach(battle: Battle, unit: Unit) -> list[Unit]:
    """The enemies next to a 'Mech at a height that it can strike. It must be standing and free to attack."""
    return [other for other in battle.active if other.side != unit.side and _reaches(battle, unit, other)]


def _reaches(battle: Battle, unit: Unit, target: Unit) -> bool:
    if distance(unit.at, target.at) != 1 or unit.prone or unit.ramming or not unit.can_act:
        return False
    return bool(hit_tables_against(battle, unit, target))


def attack_rolls(battle: Battle, unit: Unit, attack: PhysicalAttack) -> list[AttackRoll] | str:
    """The to-hit rolls that an attack makes, or why it is illegal."""
    kind = attack.kind
    limbs = attack.limbs
    if kind not in _LIMB_COUNTS or not battle.options.allows(kind):
        return "that attack is not in play"
    if len(limbs) not in _LIMB_COUNTS[kind] or len(set(limbs)) < len(limbs):
        return f"those are not the limbs for a {kind}"
    if attack.second_target is not None and not (
        len(limbs) == 2 and battle.edition.physical.punches_may_split
    ):
        return "that attack has only one target"
    rolls = []
    for limb, number in zip(limbs or [None], attack.targets, strict=True):
        target = battle.enemy(unit, number)
        if not target or not _reaches(battle, unit, target):
            height = "within reach" if battle.edition.physical.height_matters else "on the same level"
            return f"the target must be an enemy in the next hex, {height}"
        roll = _roll_at(battle, unit, kind, limb, target)
        if isinstance(roll, str):
            return roll
        rolls.append(roll)
    return rolls


def _roll_at(battle: Battle, unit: Unit, kind: str, limb: Location | None, target: Unit) -> AttackRoll | str:
    """The roll of one limb's attack on a target in reach, or why it is illegal.

    A push and a club name no limb.
    """
    if unit.fired.intersection([limb] if limb else ARMS):
        return "a limb that has fired cannot strike"
    if unit.arms_flipped and kind != KICK:
        return "flipped arms cannot strike or push"
    if reason := direction_refusal(unit, kind, limb, target):
        return reason
    roll = attack_roll_of(unit, kind, limb)
    if not roll:
        return "it lacks the parts for that attack"
    if kind == PUSH:
        return _push_refusal(battle, unit, target) or roll
    hit_table = hit_tables_against(battle, unit, target).get(roll.hit_table)
    if not hit_table:
        return "the target is too high or too low for that attack"
    depth = battle.ground.terrain[unit.at].water or 0
    is_submerged = depth >= (1 if kind == KICK else 2)
    if is_submerged and battle.edition.physical.water_halves_damage:
        roll = roll._replace(damage=divide_up(roll.damage, 2))
    return roll if roll.hit_table == hit_table else roll._replace(hit_table=hit_table)


def _push_refusal(battle: Battle, unit: Unit, target: Unit) -> str | None:
    if target.prone or battle.floor(unit.at) != battle.floor(target.at):
        return "the target must be standing, on the same level, to be pushed"
    return SPOKEN_FOR if is_spoken_for(battle, unit, target) else None


def physical_attacks_of(battle: Battle, unit: Unit) -> Iterator[tuple[PhysicalAttack, list[AttackRoll]]]:
    """Every legal physical attack that a 'Mech could declare, with its rolls."""
    targets = within_reach(battle, unit)
    if not targets:
        return
    # Most attacks are barred by a limb's fire or by a weapon that it lacks, so those are not tried.
    arms = [arm for arm in unit.machine.arms if arm not in unit.fired]
    kinds: list[tuple[str, tuple[Location, ...]]] = [(KICK, (leg,)) for leg in kicking_legs(unit)]
    if len(arms) == len(ARMS):
        kinds.append((PUNCH, ARMS))
    kinds += [(PUNCH, (arm,)) for arm in arms]
    if "melee" in unit.condition.working:
        kinds += [(MELEE, (arm,)) for arm in arms]
    kinds.append((PUSH, ()))
    if unit.club:
        kinds.append((CLUB, ()))
    kinds = [(kind, limbs) for kind, limbs in kinds if battle.options.allows(kind)]
    for target in targets:
        by_limb: dict[tuple[str, Location | None], AttackRoll | str] = {}
        for kind, limbs in kinds:
            legal = []
            for limb in limbs or (None,):
                roll = by_limb.get((kind, limb)) or _roll_at(battle, unit, kind, limb, target)
                by_limb[kind, limb] = roll
                if isinstance(roll, str):
                    break
                legal.append(roll)
            else:
                yield PhysicalAttack(unit.number, kind, target.number, limbs), legal
    for first, second in permutations(targets, 2):
        attack = PhysicalAttack(unit.number, PUNCH, first.number, ARMS, second.number)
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
