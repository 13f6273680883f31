"""The phase in which physical attacks are rolled and resolved. Rulebook: Physical Attacks.

Punches, kicks, clubs and melee weapons land first. Pushes, charges and death from above follow, because
they move the 'Mechs.
"""

from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import distance, facings_toward
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.arcs import side_struck
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.damage import (
    FULL_TABLE,
    KICK_TABLE,
    PUNCH_TABLE,
    apply_damage,
    damage_in_groups,
    roll_hit_location,
)
from mechforge.games.battletech.rules.displacement import displace, make_room, open_ways, place, sidestep
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE, KICK, PUSH
from mechforge.games.battletech.rules.physical_attacks import (
    CHARGING,
    LANDING_ON_A_MECH,
    RAMMED,
    AttackRoll,
    DeclarePhysicalAttack,
    PhysicalAttack,
    attack_rolls,
    base_number,
    charge_damage,
    death_from_above_damage,
    landing_damage,
    physical_terms,
    ram_terms,
    within_reach,
)
from mechforge.games.battletech.rules.piloting import end_phase, fall, fall_damage
from mechforge.games.battletech.rules.tables import FRONT, NEVER, REAR
from mechforge.games.battletech.rules.to_hit import Terms, itemised, roll_in_words, total
from mechforge.games.battletech.rules.unit import JUMP, PilotingCheck, Unit
from mechforge.units.hexmap import Hex


class Attempt(NamedTuple):
    """One to-hit roll of a declared attack. `hexes` are where the two stood when it was declared."""

    unit: Unit
    target: Unit
    attack_roll: AttackRoll
    modifiers: Terms
    hexes: tuple[Hex, Hex]

    @property
    def way(self) -> int:
        """The hexside toward which the attack travels."""
        return facings_toward(*self.hexes)[0]


def physical_phase(battle: Battle, table: Table) -> Play[None]:
    """Play the physical attacks, if any are possible. The side that lost the Initiative declares first."""

    def declare(side: int, units: list[Unit]) -> Play[PhysicalAttack]:
        attack = yield from ask(DeclarePhysicalAttack(battle, side, units))
        if attack.kind == PUSH:
            unit = battle.units[attack.unit]
            unit.pushing = battle.enemy(unit, attack.target)
        return attack

    attackers = [unit for unit in battle.active if within_reach(battle, unit)]
    rams = []
    for unit in battle.active:
        if unit.ramming and (ram := _ram(battle, unit, unit.ramming)):
            rams.append(ram)
    if not (attackers or rams):
        return
    table.record("phase", "Physical attacks")
    attacks = yield from alternate(attackers, 1 - battle.winner, declare)
    attempts = []
    for attack in attacks:
        if attack.kind:
            attempts.extend(_attempts(battle, attack))
    attempts.extend(rams)
    attempts.sort(key=lambda attempt: attempt.attack_roll.name in _DISPLACING_ATTACKS)
    for attempt in attempts:
        neither_has_moved = attempt.hexes == (attempt.unit.at, attempt.target.at)
        if neither_has_moved:
            hit = _roll_to_hit(battle, table, attempt)
            resolve = _DISPLACING_ATTACKS.get(attempt.attack_roll.name, _strike)
            yield from resolve(battle, table, attempt, hit)
    end_phase(battle, table)


def _attempts(battle: Battle, attack: PhysicalAttack) -> list[Attempt]:
    """The attempts that a declared attack makes: two for a punch with both arms, and otherwise one."""
    unit = battle.units[attack.unit]
    rolls = attack_rolls(battle, unit, attack)
    assert not isinstance(rolls, str)
    attempts = []
    for roll, number in zip(rolls, attack.targets, strict=True):
        assert number is not None
        target = battle.units[number]
        modifiers = physical_terms(battle, unit, target)
        attempts.append(Attempt(unit, target, roll, modifiers, hexes=(unit.at, target.at)))
    return attempts


def _ram(battle: Battle, unit: Unit, target: Unit) -> Attempt | None:
    """The attempt for a charge or death from above that was declared in the Movement Phase.

    There is none if the attacker has been stopped or the target is gone, or if a charge's target has fallen.
    """
    if not unit.can_act or unit.prone or target.fate or distance(unit.at, target.at) != 1:
        return None
    number = base_number(unit, CHARGE)
    if unit.mode == JUMP:
        attack_roll = AttackRoll(DEATH_FROM_ABOVE, number, death_from_above_damage(unit), PUNCH_TABLE)
    elif target.prone:
        return None
    else:
        attack_roll = AttackRoll(CHARGE, number, charge_damage(unit, unit.hexes), FULL_TABLE)
    return Attempt(
        unit, target, attack_roll, ram_terms(battle, unit, unit.mode, target), (unit.at, target.at)
    )


def _roll_to_hit(battle: Battle, table: Table, attempt: Attempt) -> bool:
    """Roll an attempt, record it, and return whether it hits."""
    unit, target, attack_roll, modifiers, hexes = attempt
    name = attack_roll.name
    terms: Terms = (("base", attack_roll.number), *modifiers)
    if battle.edition.physical.base_is_piloting:
        terms = (("piloting", unit.piloting), (name, attack_roll.number - unit.piloting), *modifiers)
    number = total(terms)
    roll = table.roll() if number < NEVER else 0
    hit = roll >= number
    text = f"{unit} attacks {target} ({name}): it needs {itemised(terms)} and {roll_in_words(roll, hit)}."
    marks = battle.marks(table, "hit" if hit else "miss", *hexes)
    table.record("blow", text, *marks, unit=unit.number, attack=name, number=number, hit=hit)
    damage = attack_roll.damage if hit else 0
    unit.heat_made += attack_roll.heat
    unit.damage_dealt += damage
    unit.counts[f"shots:{name}"] += 1
    unit.counts[f"hits:{name}"] += 1 if hit else 0
    unit.counts[f"damage:{name}"] += damage
    unit.counts[f"heat:{name}"] += attack_roll.heat
    if hit and not target.fate:
        target.last_attacker = unit
    return hit


def _strike(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    """Resolve a punch, a kick, a club or a melee weapon. Rulebook: Punching, Kicking, and Clubs."""
    unit, target, attack_roll, _, _ = attempt
    if attack_roll.name == KICK:
        if hit:
            target.checks.append(PilotingCheck("being kicked"))
        else:
            unit.checks.append(PilotingCheck("a missed kick"))
    if hit and not target.fate:
        side = yield from side_struck(target, unit.at)
        location = roll_hit_location(table, target, side, attack_roll.hit_table)
        apply_damage(battle, table, target, location, attack_roll.damage)


def _drive_back(battle: Battle, table: Table, attempt: Attempt) -> Play[None]:
    """Force the target back one hex, and move the attacker into the hex that it leaves."""
    hex_is_free = yield from displace(battle, table, attempt.target, attempt.way)
    if hex_is_free:
        _advance(battle, table, attempt)


def _advance(battle: Battle, table: Table, attempt: Attempt) -> None:
    """Move the attacker into the hex in which its target stood."""
    if not attempt.unit.fate:
        place(battle, table, attempt.unit, attempt.hexes[1], "comes on into")


def _push(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    """Resolve a push, which does no damage. Rulebook: Pushing."""
    if hit:
        attempt.target.checks.append(PilotingCheck("being pushed"))
        yield from _drive_back(battle, table, attempt)


def _charge(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    """Resolve a charge. On a miss the attacker swerves to one side of its target. Rulebook: Charging."""
    unit, target, attack_roll, _, _ = attempt
    if not hit:
        if not unit.fate:
            ways = open_ways(battle, unit, (attempt.way - 1, attempt.way + 1))
            yield from sidestep(battle, table, unit, ways, "swerves into")
        return
    side = yield from side_struck(target, unit.at)
    damage_in_groups(battle, table, target, attack_roll.damage, side)
    # The attacker takes a point for each 10 tons of its target, which is also the damage of a fall.
    damage_in_groups(battle, table, unit, fall_damage(target), FRONT)
    target.checks.append(PilotingCheck("being charged", RAMMED))
    unit.checks.append(PilotingCheck("charging", CHARGING))
    yield from _drive_back(battle, table, attempt)


def _death_from_above(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    """Resolve death from above. On a miss the target gets clear and the attacker crashes into its hex.

    Rulebook: Death From Above.
    """
    unit, target, attack_roll, _, _ = attempt
    if not hit:
        hex_is_free = yield from make_room(battle, table, target, attempt.way)
        if hex_is_free:
            _advance(battle, table, attempt)
        if not unit.fate:
            fall(battle, table, unit, on_back=True, from_the_air=True)
        return
    yield from _land_on(battle, table, unit, target, attack_roll.damage)
    damage_in_groups(battle, table, unit, landing_damage(unit), FRONT, KICK_TABLE)
    target.checks.append(PilotingCheck("death from above", RAMMED))
    unit.checks.append(PilotingCheck("landing on a 'Mech", LANDING_ON_A_MECH))
    yield from _drive_back(battle, table, attempt)


def _land_on(battle: Battle, table: Table, unit: Unit, target: Unit, points: int) -> Play[None]:
    """Apply the damage that death from above does to its target."""
    in_groups = battle.edition.physical.death_from_above_in_groups
    if in_groups and target.prone:
        damage_in_groups(battle, table, target, points, REAR)
        return
    side = yield from side_struck(target, unit.start)
    if in_groups:
        damage_in_groups(battle, table, target, points, side, PUNCH_TABLE)
        return
    for half in divide_up(points, 2), points // 2:
        if not target.fate:
            location = roll_hit_location(table, target, side, PUNCH_TABLE)
            apply_damage(battle, table, target, location, half)


_DISPLACING_ATTACKS = {PUSH: _push, CHARGE: _charge, DEATH_FROM_ABOVE: _death_from_above}
