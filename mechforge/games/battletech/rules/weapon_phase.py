"""The phase in which weapon fire is rolled and resolved. Rulebook: Firing Weapons, and Missile Hits.

Fire is simultaneous, so every shot's target number is fixed before any is rolled.
"""

from typing import NamedTuple

from mechforge.core.location import HD, LEGS
from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import bears, side_struck
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.condition import Weapon
from mechforge.games.battletech.rules.damage import (
    FULL_TABLE,
    PUNCH_TABLE,
    HitLocation,
    apply_damage,
    groups,
    roll_criticals,
    roll_hit_location,
    surviving_location,
)
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.piloting import end_phase
from mechforge.games.battletech.rules.tables import NEVER, REAR
from mechforge.games.battletech.rules.to_hit import Aim, Terms, itemised, roll_in_words, total
from mechforge.games.battletech.rules.unit import PilotingCheck, Unit
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, Shot, Volley, can_fire

# For the roll on the Missile Hit Table.
ANTI_MISSILE_MODIFIER = -4
NARC_BONUS = 2
STREAK_ROLL = 11  # A Streak launcher always counts as rolling this.

UNJAMMING_MODIFIER = 3
INFERNO_HEAT = 2
"""The heat that each inferno missile adds to its target."""
PLASMA_DICE = {"plasma": 1, "heavy plasma": 2, "plasma cannon": 2}
"""The dice of heat that a plasma weapon adds to its target."""
_RESISTS_PIERCING = ("hardened", "ferro-lamellor", "reactive")


class Attack(NamedTuple):
    """A declared shot, with all that was fixed when it was declared.

    `target` and `aim` are None for a shot at a hex. `beacon` is whether the target then had a Narc beacon.
    """

    unit: Unit
    weapon: Weapon
    mode: Mode
    shot: Shot
    terms: Terms
    target: Unit | None
    aim: Aim | None
    beacon: bool


def weapon_phase(battle: Battle, table: Table) -> Play[None]:
    """Have every 'Mech declare its fire, the side that lost the Initiative first, and then resolve it all."""
    attacks: list[Attack] = []
    declared: list[Volley] = []

    def declare(side: int, units: list[Unit]) -> Play[Volley]:
        decision = DeclareFire(battle, side, units, declared)
        volley = yield from ask(decision)
        declared.append(volley)
        unit = battle.units[volley.unit]
        attacks.extend(_attack_of(decision, unit, shot) for shot in volley.shots)
        return volley

    table.record("phase", "Weapon attacks")
    attackers = [unit for unit in battle.active if can_fire(unit)]
    volleys = yield from alternate(attackers, 1 - battle.winner, declare)
    for attack in attacks:
        attack.unit.fired.add(attack.weapon.part.location)
        if "streak" not in attack.weapon.part.traits:
            _spend_heat_and_ammunition(table, attack)
    yield from _resolve_attacks(battle, table, attacks)
    for volley in volleys:
        if volley.unjam:
            _unjam(table, battle.units[volley.unit])
    end_phase(battle, table)


def _resolve_attacks(battle: Battle, table: Table, attacks: list[Attack]) -> Play[None]:
    """Roll each attack and apply its result. All of one 'Mech's hits on a target strike the same side."""
    sides: dict[tuple[Unit, Unit], int] = {}
    for attack in attacks:
        unit = attack.unit
        target = attack.target
        hit = _roll_to_hit(battle, table, attack)
        if not hit:
            if target:
                fire.stray_shot(battle, table, attack.weapon.part, target.at)
        elif target and attack.aim:
            if (unit, target) not in sides:
                sides[unit, target] = yield from side_struck(target, unit.at)
            _resolve_hit(battle, table, attack, target, attack.aim, sides[unit, target])
        elif attack.shot.at:
            fire.hit_woods(battle, table, attack.weapon.part, attack.shot.at, attack.shot.purpose)


def _attack_of(decision: DeclareFire, unit: Unit, shot: Shot) -> Attack:
    """The attack that a legal shot makes."""
    weapon = unit.condition.weapons[shot.weapon]
    terms = decision.terms(unit, shot)
    assert not isinstance(terms, str)
    target = decision.battle.enemy(unit, shot.target)
    return Attack(
        unit=unit,
        weapon=weapon,
        mode=weapon.modes[shot.mode],
        shot=shot,
        terms=terms,
        target=target,
        aim=decision.aim(unit, target) if target else None,
        beacon=bool(target and target.beacons),
    )


def _spend_heat_and_ammunition(table: Table, attack: Attack) -> None:
    """Apply what firing costs the attacker: heat, ammunition, and a piloting roll for heavy recoil."""
    unit = attack.unit
    part = attack.weapon.part
    mode = attack.mode
    heat = mode.heat
    if "random-heat" in part.traits:
        heat += table.roll(1)
    unit.heat_made += heat
    unit.counts[f"heat:{part.name}"] += heat
    if mode.ammo:
        unit.spend_ammunition(mode.ammo, mode.rounds)
        if not unit.rounds(mode.ammo):
            unit.counts[f"dry:{part.name}"] = 1
    if "one-shot" in part.traits:
        unit.jammed_or_spent.add(attack.weapon.number)
    if mode.effect == "recoil" and unit.hexes:
        unit.checks.append(PilotingCheck("recoil", _recoil_modifier(unit.machine.tons)))


def _recoil_modifier(tons: int) -> int:
    """The piloting modifier for firing a heavy Gauss rifle on the move, by weight class."""
    if tons <= 35:
        return 2
    if tons <= 55:
        return 1
    return 0 if tons <= 75 else -1


def _roll_to_hit(battle: Battle, table: Table, attack: Attack) -> bool:
    """Roll an attack, and return whether it hits. A Streak launcher fires only if it does."""
    unit = attack.unit
    weapon = attack.weapon
    number = total(attack.terms)
    roll = table.roll() if number < NEVER else 0
    hit = roll >= number
    unit.counts[f"shots:{weapon.part.name}"] += 1
    unit.counts[f"hits:{weapon.part.name}"] += 1 if hit else 0
    if table.listener:
        _record_shot(battle, table, attack, roll, hit)
    if 0 < roll <= attack.mode.jam:
        unit.jammed_or_spent.add(weapon.number)
        table.record("jam", f"The {weapon.part.name} jams.", unit=unit.number, weapon=weapon.number)
    if hit and "streak" in weapon.part.traits:
        _spend_heat_and_ammunition(table, attack)
    return hit


def _record_shot(battle: Battle, table: Table, attack: Attack, roll: int, hit: bool) -> None:
    """Tell the log of a shot, with what its target number is made of."""
    unit, weapon, mode, shot, terms, target, _, _ = attack
    name = f"{weapon.part.name} ({mode.name})" if mode.name else weapon.part.name
    if target:
        at = target.at
        aimed_at = f"the {shot.aim.label} of {target}" if shot.aim else str(target)
    else:
        assert shot.at
        at = shot.at
        aimed_at = f"hex {hex_name(at)}"
    text = (
        f"{unit} fires its {name} at {aimed_at}: it needs {itemised(terms)} and {roll_in_words(roll, hit)}."
    )
    marks = battle.marks(table, "hit" if hit else "miss", unit.at, at)
    table.record("shot", text, *marks, unit=unit.number, weapon=weapon.number, number=total(terms), hit=hit)


def _resolve_hit(battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim, side: int) -> None:
    """Apply a hit on that side of a 'Mech: its damage, group by group, and any heat or Narc beacon."""
    unit = attack.unit
    part = attack.weapon.part
    mode = attack.mode
    count = _missiles_that_hit(battle, table, attack, target, aim)
    if not target.fate:
        target.last_attacker = unit
    if mode.effect == "inferno":
        _add_heat(table, target, INFERNO_HEAT * count)
        return
    points = count * mode.damage[mode.band(aim.distance) or 0]
    if mode.effect == "beacon" and count:
        hit = _hit_location(battle, table, attack, target, aim, side)
        if hit and (location := surviving_location(target, hit.location)):
            target.beacons.add(location)
    category = part.traits[0]
    for group in groups(points, mode.group):
        if target.fate:
            break
        hit = _hit_location(battle, table, attack, target, aim, side)
        if not hit:
            points -= group
            continue
        apply_damage(battle, table, target, hit, group, source=category)
        if mode.effect == "armor-piercing":
            _roll_armor_piercing(battle, table, target, hit, group)
    unit.damage_dealt += points
    unit.counts[f"damage:{part.name}"] += points
    if mode.effect in PLASMA_DICE:
        _add_heat(table, target, table.roll(PLASMA_DICE[mode.effect]))
    elif mode.effect == "light plasma":
        _add_heat(table, target, (table.roll(1) + 1) // 2)  # 1D3.


def _missiles_that_hit(battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim) -> int:
    """How many of an attack's missiles or shells hit. Rulebook: Missile Hit Table."""
    traits = attack.weapon.part.traits
    mode = attack.mode
    intercepted = "missile" in traits and "torpedo" not in traits and _intercepts(table, target, attack.unit)
    if not mode.rack:
        # An anti-missile system stops a single missile half the time.
        shot_down = intercepted and table.roll(1) <= 3
        return 0 if shot_down else 1
    if "streak" in traits:
        roll = STREAK_ROLL
    else:
        roll = table.roll() + mode.cluster[mode.band(aim.distance) or 0]
        if not aim.jammed:
            roll += NARC_BONUS if mode.effect == "narc" and attack.beacon else mode.guidance
    if intercepted:
        roll += ANTI_MISSILE_MODIFIER
    count = battle.tables.missiles(mode.rack, roll)
    table.record("cluster", f"{count} of {mode.rack} strike.", count=count)
    return count


def _intercepts(table: Table, target: Unit, attacker: Unit) -> bool:
    """Fire one of the target's anti-missile systems, and return whether any could fire.

    Each fires once a turn, at the first flight of missiles that hits from within its arc.
    """
    for number in target.condition.working.get("ams", ()):
        part = target.machine.parts[number]
        if number in target.intercepted or target.shutdown or (part.ammo and not target.rounds(part.ammo)):
            continue
        if bears(target, part, attacker.at):
            target.intercepted.add(number)
            target.spend_ammunition(part.ammo, 1)
            target.heat_made += part.heat
            table.record("interception", f"The {part.name} of {target} fires.", unit=target.number)
            return True
    return False


def _hit_location(
    battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim, side: int
) -> HitLocation | None:
    """Roll where a hit lands, which is None if partial cover stops it. Rulebook: Aimed Shots."""
    wanted = attack.shot.aim
    if wanted:
        roll = table.roll()
        lands_as_aimed = roll >= 8 if wanted == HD else 6 <= roll <= 8
        if lands_as_aimed:
            return HitLocation(wanted, rear=side == REAR)
    stops_leg_hits = battle.edition.weapons.cover_stops_leg_hits
    hit_table = PUNCH_TABLE if aim.covered and not stops_leg_hits else FULL_TABLE
    hit = roll_hit_location(table, target, side, hit_table)
    if aim.covered and stops_leg_hits and hit.location in LEGS:
        table.record(
            "cover", f"The cover of {target} stops a hit on its {hit.location.label}.", unit=target.number
        )
        return None
    # A shot that was aimed at the head rolls legs again, unless a user's table holds nothing else.
    if wanted == HD and hit_table == FULL_TABLE and not LEGS.issuperset(target.tables.hits[side]):
        while hit.location in LEGS:
            hit = roll_hit_location(table, target, side)
    return hit


def _roll_armor_piercing(battle: Battle, table: Table, target: Unit, hit: HitLocation, damage: int) -> None:
    """Roll for critical hits from an armor-piercing shell that the armor has stopped."""
    location = hit.location
    armor = target.rear_armor if hit.rear and location in target.rear_armor else target.armor
    resists = target.machine.section[location].plating in _RESISTS_PIERCING
    if armor[location] and not (resists or battle.training or target.fate):
        roll_criticals(battle, table, target, location, modifier=_piercing_modifier(damage))


def _piercing_modifier(damage: int) -> int:
    """The modifier to an armor-piercing shell's critical roll: -4 for an AC/2, rising to -1 for an AC/20."""
    if damage <= 2:
        return -4
    if damage <= 6:
        return -3
    return -2 if damage <= 15 else -1


def _add_heat(table: Table, target: Unit, heat: int) -> None:
    """Heat a 'Mech that is hit by infernos or plasma. Heat-dissipating armor halves the heat."""
    sections = target.machine.sections
    if any(section.plating == "heat-dissipating" and target.armor[section.location] for section in sections):
        heat //= 2
    target.outside_heat += heat
    table.record("scalded", f"{target} gains {heat} heat.", unit=target.number, heat=heat)


def _unjam(table: Table, unit: Unit) -> None:
    """Roll to clear each of a 'Mech's jammed rotary autocannons."""
    for number in sorted(unit.jammed_or_spent):
        part = unit.machine.parts[number]
        if "rotary" in part.traits and table.roll() >= unit.gunnery + UNJAMMING_MODIFIER:
            unit.jammed_or_spent.remove(number)
            table.record("unjam", f"{unit} clears its {part.name}.", unit=unit.number, weapon=number)
