"""What a weapon does once it has hit: how many missiles strike, where they land, and the heat they add."""

from typing import NamedTuple

from mechforge.core.location import HD, LEGS
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.aimed_shots import lands_as_aimed
from mechforge.games.battletech.rules.arcs import bears
from mechforge.games.battletech.rules.battle import Battle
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
from mechforge.games.battletech.rules.tables import REAR
from mechforge.games.battletech.rules.to_hit import Aim, Terms
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import HEAT, Shot

# For the roll on the Missile Hit Table.
ANTI_MISSILE_MODIFIER = -4
NARC_BONUS = 2
STREAK_ROLL = 11  # A Streak launcher always counts as rolling this.

INFERNO_HEAT = 2
"""The heat that each inferno missile adds to its target."""
PLASMA_DICE = {"plasma": 1, "heavy plasma": 2, "plasma cannon": 2}
"""The dice of heat that a plasma weapon adds to its target."""
_RESISTS_PIERCING = ("hardened", "ferro-lamellor", "reactive")
_PIERCING_REFLECTIVE_ARMOR = 2
"""Added to an armor-piercing shell's critical roll against reflective armor."""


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


def resolve_hit(battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim, side: int) -> None:
    """Apply a hit on that side of a 'Mech: its damage, group by group, and any heat or Narc beacon."""
    unit = attack.unit
    part = attack.weapon.part
    mode = attack.mode
    count = _missiles_that_hit(battle, table, attack, target, aim)
    if not target.fate:
        target.last_attacker = unit
    damage_of_each = mode.damage[mode.band(aim.distance) or 0]
    if mode.effect == "inferno" or attack.shot.purpose == HEAT:
        heat_of_each = INFERNO_HEAT if mode.effect == "inferno" else damage_of_each
        _add_heat(table, target, heat_of_each * _past_cover(battle, table, attack, aim, side, count))
        return
    points = count * damage_of_each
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
    if mode.effect in PLASMA_DICE or mode.effect == "light plasma":
        # The heat goes where the damage went. A plasma cannon does none, and so has yet to pass the cover.
        landed = points if damage_of_each else _past_cover(battle, table, attack, aim, side, count)
        if landed:
            _add_heat(table, target, _plasma_heat(table, mode))


def _plasma_heat(table: Table, mode: Mode) -> int:
    """Roll the heat of a plasma weapon's hit. A light plasma rifle rolls 1D3."""
    if mode.effect in PLASMA_DICE:
        return table.roll(PLASMA_DICE[mode.effect])
    return (table.roll(1) + 1) // 2


def _past_cover(battle: Battle, table: Table, attack: Attack, aim: Aim, side: int, hits: int) -> int:
    """How many hits that do only heat get past the target's cover. Each that would strike a leg is lost."""
    target = attack.target
    if not (target and aim.covered and battle.edition.weapons.cover_stops_leg_hits):
        return hits
    return sum(bool(_hit_location(battle, table, attack, target, aim, side)) for _ in range(hits))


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
        if mode.effect == "narc" and attack.beacon and aim.narc_works:
            roll += NARC_BONUS
        elif aim.artemis_works:
            roll += mode.guidance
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
    if wanted and lands_as_aimed(table, attack.unit, wanted):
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
    spares_legs = wanted == HD and battle.edition.weapons.head_aim_spares_legs
    if spares_legs and hit_table == FULL_TABLE and not LEGS.issuperset(target.tables.hits[side]):
        while hit.location in LEGS:
            hit = roll_hit_location(table, target, side)
    return hit


def _roll_armor_piercing(battle: Battle, table: Table, target: Unit, hit: HitLocation, damage: int) -> None:
    """Roll for critical hits from an armor-piercing shell that the armor has stopped."""
    location = hit.location
    armor = target.rear_armor if hit.rear and location in target.rear_armor else target.armor
    plating = target.machine.section[location].plating
    if armor[location] and not (plating in _RESISTS_PIERCING or battle.training or target.fate):
        modifier = _piercing_modifier(damage)
        if plating == "reflective":
            modifier += _PIERCING_REFLECTIVE_ARMOR
        roll_criticals(battle, table, target, location, modifier=modifier)


def _piercing_modifier(damage: int) -> int:
    """The modifier to an armor-piercing shell's critical roll: -4 for an AC/2, rising to -1 for an AC/20."""
    if damage <= 2:
        return -4
    if damage <= 6:
        return -3
    return -2 if damage <= 15 else -1


def _add_heat(table: Table, target: Unit, heat: int) -> None:
    """Heat a 'Mech that is hit by infernos, plasma or a flamer.

    Heat-dissipating and reflective armor halve the heat while any is left. Reflective armor lets 1 through.
    """
    armor_kinds = {section.plating for section in target.machine.sections if target.armor[section.location]}
    if "heat-dissipating" in armor_kinds:
        heat //= 2
    elif "reflective" in armor_kinds and heat:
        heat = max(1, heat // 2)
    target.outside_heat += heat
    table.record("scalded", f"{target} gains {heat} heat.", unit=target.number, heat=heat)
