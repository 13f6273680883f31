"""The weapon attack phase. Every shot's number is fixed before any is rolled: fire is simultaneous."""

from typing import NamedTuple

from mechforge.core.location import HD, LEGS
from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import bears, side_struck
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.condition import Gun
from mechforge.games.battletech.rules.damage import (
    UPPER,
    WHOLE,
    Spot,
    groups,
    locate,
    roll_criticals,
    standing,
    strike,
)
from mechforge.games.battletech.rules.gunnery import DeclareFire, Shot, Volley, can_fire
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.piloting import end_phase
from mechforge.games.battletech.rules.tables import NEVER, REAR
from mechforge.games.battletech.rules.to_hit import Aim, Terms, itemised, total
from mechforge.games.battletech.rules.unit import Check, Unit

INTERCEPTION, NARC_BONUS, LOCKED_ROLL = -4, 2, 11
UNJAMMING = 3
INFERNO_HEAT = 2
PLASMA_DICE = {"plasma": 1, "plasma cannon": 2}


class Attack(NamedTuple):
    """A declared shot. `aim` and `target` are None for one at a hex."""

    unit: Unit
    gun: Gun
    mode: Mode
    shot: Shot
    terms: Terms
    target: Unit | None
    aim: Aim | None
    beacon: bool


def weapon_phase(battle: Battle, table: Table) -> Play[None]:
    attacks: list[Attack] = []
    declared: list[Volley] = []

    def declare(side: int, units: list[Unit]) -> Play[Volley]:
        decision = DeclareFire(battle, side, units, declared)
        volley = yield from ask(decision)
        declared.append(volley)
        unit = battle.units[volley.unit]
        attacks.extend(_declared(decision, unit, shot) for shot in volley.shots)
        return volley

    table.record("phase", "Weapon attacks")
    volleys = yield from alternate(filter(can_fire, battle.active), 1 - battle.winner, declare)
    for attack in attacks:
        attack.unit.fired.add(attack.gun.part.location)
        if "streak" not in attack.gun.part.traits:
            _spend(table, attack)
    sides: dict[tuple[Unit, Unit], int] = {}
    for attack in attacks:
        unit, target = attack.unit, attack.target
        if not _hits(battle, table, attack):
            if target:
                fire.stray_shot(battle, table, attack.gun.part, target.at)
        elif target and attack.aim:
            if (unit, target) not in sides:
                sides[unit, target] = yield from side_struck(target, unit.at)
            _land(battle, table, attack, target, attack.aim, sides[unit, target])
        elif attack.shot.at:
            fire.hit_woods(battle, table, attack.gun.part, attack.shot.at, attack.shot.purpose)
    for volley in volleys:
        if volley.unjam:
            _unjam(table, battle.units[volley.unit])
    end_phase(battle, table)


def _declared(decision: DeclareFire, unit: Unit, shot: Shot) -> Attack:
    gun, terms = unit.condition.guns[shot.weapon], decision.terms(unit, shot)
    assert not isinstance(terms, str)
    target = decision.battle.enemy(unit, shot.target)
    aim = decision.aim(unit, target) if target else None
    return Attack(unit, gun, gun.modes[shot.mode], shot, terms, target, aim, bool(target and target.beacons))


def _spend(table: Table, attack: Attack) -> None:
    unit, part, mode = attack.unit, attack.gun.part, attack.mode
    heat = mode.heat + (table.roll(1) if "random-heat" in part.traits else 0)
    unit.heat_made += heat
    unit.counts[f"heat:{part.name}"] += heat
    if mode.ammo:
        unit.draw(mode.ammo, mode.rounds)
        if not unit.rounds(mode.ammo):
            unit.counts[f"dry:{part.name}"] = 1
    if "one-shot" in part.traits:
        unit.idle.add(attack.gun.number)
    if mode.effect == "recoil" and unit.hexes:
        tons = unit.machine.tons
        unit.checks.append(Check("recoil", 2 - (tons > 35) - (tons > 55) - (tons > 75)))


def _hits(battle: Battle, table: Table, attack: Attack) -> bool:
    """A Streak launcher fires only if it hits."""
    unit, gun, mode, shot, terms, target = attack[:6]
    number = total(terms)
    roll = table.roll() if number < NEVER else 0
    hit = roll >= number
    unit.counts[f"shots:{gun.part.name}"] += 1
    unit.counts[f"hits:{gun.part.name}"] += hit
    if table.listener:
        at = target.at if target else shot.at or unit.at
        weapon = gun.part.name + f" ({mode.name})" * bool(mode.name)
        result = f"rolls {roll}, {'a hit' if hit else 'a miss'}" if roll else "misses"
        mark = f"the {shot.aim.label} of {target}" if shot.aim else target or f"hex {hex_name(at)}"
        text = f"{unit} fires its {weapon} at {mark}: it needs {itemised(terms)} and {result}."
        marks = battle.marks(table, "hit" if hit else "miss", unit.at, at)
        table.record("shot", text, *marks, unit=unit.number, weapon=gun.number, number=number, hit=hit)
    if 0 < roll <= mode.jam:
        unit.idle.add(gun.number)
        table.record("jam", f"The {gun.part.name} jams.", unit=unit.number, weapon=gun.number)
    if hit and "streak" in gun.part.traits:
        _spend(table, attack)
    return hit


def _land(battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim, side: int) -> None:
    unit, part, mode = attack.unit, attack.gun.part, attack.mode
    count = _arrivals(battle, table, attack, target, aim)
    if not target.fate:
        target.last_attacker = unit
    if mode.effect == "inferno":
        _scald(table, target, INFERNO_HEAT * count)
        return
    points = count * mode.damage[mode.band(aim.distance) or 0]
    unit.dealt += points
    unit.counts[f"damage:{part.name}"] += points
    if mode.effect == "beacon" and count:
        location = standing(target, _spot(table, attack, target, aim, side).location)
        target.beacons.update(filter(None, [location]))
    for group in groups(points, mode.group):
        if not target.fate:
            spot = _spot(table, attack, target, aim, side)
            strike(battle, table, target, spot, group, part.traits[0])
            if mode.effect == "armor-piercing":
                _pierce(battle, table, target, spot, group)
    if mode.effect in PLASMA_DICE:
        _scald(table, target, table.roll(PLASMA_DICE[mode.effect]))


def _arrivals(battle: Battle, table: Table, attack: Attack, target: Unit, aim: Aim) -> int:
    """How many missiles or shells arrive. An anti-missile system stops a single missile half the time."""
    traits, mode = attack.gun.part.traits, attack.mode
    intercepted = "missile" in traits and "torpedo" not in traits and _intercepts(table, target, attack.unit)
    if not mode.rack:
        return int(not intercepted or table.roll(1) > 3)
    if "streak" in traits:
        roll = LOCKED_ROLL
    else:
        guidance = NARC_BONUS if mode.effect == "narc" and attack.beacon else mode.guidance
        roll = table.roll() + mode.cluster[mode.band(aim.distance) or 0] + guidance * (not aim.jammed)
    count = battle.tables.missiles(mode.rack, roll + INTERCEPTION * intercepted)
    table.record("cluster", f"{count} of {mode.rack} strike.", count=count)
    return count


def _intercepts(table: Table, target: Unit, attacker: Unit) -> bool:
    """Each system meets the first flight that hits from within its arc, once a turn."""
    for number in target.condition.working.get("ams", ()):
        part = target.machine.parts[number]
        if number in target.intercepted or target.shutdown or (part.ammo and not target.rounds(part.ammo)):
            continue
        if bears(target, part, attacker.at):
            target.intercepted.add(number)
            target.draw(part.ammo, 1)
            target.heat_made += part.heat
            table.record("interception", f"The {part.name} of {target} fires.", unit=target.number)
            return True
    return False


def _spot(table: Table, attack: Attack, target: Unit, aim: Aim, side: int) -> Spot:
    wanted = attack.shot.aim
    if wanted:
        roll = table.roll()
        if roll >= 8 if wanted == HD else 6 <= roll <= 8:
            return Spot(wanted, side == REAR)
    column = UPPER if aim.covered else WHOLE
    spot = locate(table, target, side, column)
    if wanted == HD and not LEGS.issuperset(target.tables.hits[side]):
        while column == WHOLE and spot.location in LEGS:
            spot = locate(table, target, side)
    return spot


def _pierce(battle: Battle, table: Table, target: Unit, spot: Spot, size: int) -> None:
    """A shell that armor has stopped may still be critical: at -4 for an AC/2, up to -1 for an AC/20."""
    location = spot.location
    armor = target.rear_armor if spot.rear and location in target.rear_armor else target.armor
    proof = target.machine.section[location].plating in ("hardened", "ferro-lamellor", "reactive")
    if armor[location] and not (proof or battle.training or target.fate):
        roll_criticals(battle, table, target, location, modifier=(size > 2) + (size > 6) + (size > 15) - 4)


def _scald(table: Table, target: Unit, heat: int) -> None:
    if any(
        each.plating == "heat-dissipating" and target.armor[each.location] for each in target.machine.sections
    ):
        heat //= 2
    target.outside_heat += heat
    table.record("scalded", f"{target} gains {heat} heat.", unit=target.number, heat=heat)


def _unjam(table: Table, unit: Unit) -> None:
    for number in sorted(unit.idle):
        part = unit.machine.parts[number]
        if "rotary" in part.traits and table.roll() >= unit.gunnery + UNJAMMING:
            unit.idle.remove(number)
            table.record("unjam", f"{unit} clears its {part.name}.", unit=unit.number, weapon=number)
