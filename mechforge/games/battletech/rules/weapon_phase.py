"""The phase in which weapon fire is rolled and resolved. Rulebook: Firing Weapons.

Fire is simultaneous, so every shot's target number is fixed before any is rolled.
"""

from collections.abc import Iterator

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules import fire
from mechforge.games.battletech.rules.arcs import side_struck, stances_with_fire, take_stance
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.piloting import end_phase
from mechforge.games.battletech.rules.tables import NEVER
from mechforge.games.battletech.rules.to_hit import itemised, roll_in_words, total
from mechforge.games.battletech.rules.unit import PilotingCheck, Unit
from mechforge.games.battletech.rules.volley import HEAT, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire, can_fire
from mechforge.games.battletech.rules.weapon_hits import Attack, resolve_hit

UNJAMMING_MODIFIER = 3


def weapon_phase(battle: Battle, table: Table) -> Play[None]:
    """Have every 'Mech declare its fire, the side that lost the Initiative first, and then resolve it all."""
    declared: list[Volley] = []
    decisions: list[DeclareFire] = []

    def declare(side: int, units: list[Unit]) -> Play[Volley]:
        decision = DeclareFire(battle, side, units, declared)
        volley = yield from ask(decision)
        declared.append(volley)
        decisions.append(decision)
        if volley.stance and battle.edition.weapons.twists_with_fire:
            take_stance(table, battle.units[volley.unit], volley.stance)
        return volley

    table.record("phase", "Weapon attacks")
    # A 'Mech with nothing to fire may still want to twist.
    attackers = [unit for unit in battle.active if can_fire(unit) or len(stances_with_fire(unit)) > 1]
    volleys = yield from alternate(attackers, 1 - battle.winner, declare)
    attacks: list[Attack] = []
    for decision, volley in zip(decisions, volleys, strict=True):
        if volley.shots:
            attacks.extend(_attacks_of(decision, volley))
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
            resolve_hit(battle, table, attack, target, attack.aim, sides[unit, target])
        elif attack.shot.at:
            fire.hit_woods(battle, table, attack.weapon.part, attack.shot.at, attack.shot.purpose)


def _attacks_of(decision: DeclareFire, volley: Volley) -> Iterator[Attack]:
    """The attacks that a legal volley makes."""
    unit = decision.battle.units[volley.unit]
    for shot, terms in zip(volley.shots, decision.volley_terms(unit, volley), strict=True):
        weapon = unit.condition.weapons[shot.weapon]
        target = decision.battle.enemy(unit, shot.target)
        aim = decision.aim_of(unit, weapon, shot, target) if target else None
        assert not isinstance(aim, str)
        yield Attack(
            unit=unit,
            weapon=weapon,
            mode=weapon.modes[shot.mode],
            shot=shot,
            terms=terms,
            target=target,
            aim=aim,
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
        if shot.spotter is not None:
            aimed_at += f", which {battle.units[shot.spotter]} spots"
        elif shot.indirect:
            aimed_at += ", following its Narc beacon"
        elif shot.purpose == HEAT:
            aimed_at += ", for heat"
    else:
        assert shot.at
        at = shot.at
        aimed_at = f"hex {hex_name(at)}"
    text = (
        f"{unit} fires its {name} at {aimed_at}: it needs {itemised(terms)} and {roll_in_words(roll, hit)}."
    )
    marks = battle.marks(table, "hit" if hit else "miss", unit.at, at)
    table.record("shot", text, *marks, unit=unit.number, weapon=weapon.number, number=total(terms), hit=hit)


def _unjam(table: Table, unit: Unit) -> None:
    """Roll to clear each of a 'Mech's jammed rotary autocannons."""
    for number in sorted(unit.jammed_or_spent):
        part = unit.machine.parts[number]
        if "rotary" in part.traits and table.roll() >= unit.gunnery + UNJAMMING_MODIFIER:
            unit.jammed_or_spent.remove(number)
            table.record("unjam", f"{unit} clears its {part.name}.", unit=unit.number, weapon=number)
