"""Applying damage to units and buildings, and critical hits."""

from mechforge.core.text import counted, listed
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle
from mechforge.games.alpha_strike.rules.motive import roll_for_motive_hit
from mechforge.games.alpha_strike.rules.protection import PROTECTIONS, Blow, critical_modifier, damage_through
from mechforge.games.alpha_strike.rules.unit import Unit, halved_damage, weakened
from mechforge.units.card import MOVE_LOST_TO_MP_HIT, Damage, halved

COLLAPSE_STOREY = 4
"""A falling building deals its collapse damage once for each full 4" of its height, and at least once."""
MINIMAL_DAMAGE_NEEDS = 4
CRITICAL_NAMES = {
    "ammo": "Ammo Hit",
    "engine": "Engine Hit",
    "fire control": "Fire Control Hit",
    "none": "No Critical Hit",
    "weapon": "Weapon Hit",
    "mp": "MP Hit",
    "destroyed": "Unit Destroyed",
    "crew stunned": "Crew Stunned",
    "crew killed": "Crew Killed",
}


def minimal_damage(table: Table) -> int:
    """Roll 1D6 for a damage value of `0*`, and return its damage: 1 or 0."""
    roll = table.roll(1)
    points = 1 if roll >= MINIMAL_DAMAGE_NEEDS else 0
    text = f"Minimal damage needs {MINIMAL_DAMAGE_NEEDS} on 1D6: rolls {roll}, for {points}."
    table.record("minimal", text, roll=roll)
    return points


def apply_damage(
    battle: Battle,
    table: Table,
    target: Unit,
    points: int,
    by: Unit | None = None,
    *,
    criticals: int = 0,
    blow: Blow | None = None,
    burn: int = 0,
) -> None:
    """Deal damage to a unit, roll its critical hits, and credit the unit that it was dealt `by`.

    Damage to structure brings one critical hit roll. `criticals` counts the further rolls that are due
    whatever is damaged: for a natural 12, and for Death from Above. See "Applying Damage".
    `blow` is the kind of attack, if the damage comes from one, for the armors that depend on that.
    `burn` is the further damage that HT does to a unit with no heat scale.
    """
    if blow and (points or burn) and (rider := _rider_that_is_hit(battle, table, target)):
        # What the rider cannot absorb goes on to its carrier.
        points = _after_protection(table, rider, points, blow) + burn
        absorbed = min(points, rider.armor + rider.structure)
        apply_damage(battle, table, rider, absorbed, by)
        points -= absorbed
        burn = 0
    if blow:
        points = _after_protection(table, target, points, blow) + burn
    if points <= 0:
        return
    was_lost = bool(target.fate)
    taken_before = target.taken
    for _ in range(criticals):
        _critical_hit(battle, table, target, by)
    if _mark(table, target, points) or (blow and "BAR" in target.specials):
        _critical_hit(battle, table, target, by)
    if target.type.arm == "vehicle":
        roll_for_motive_hit(battle, table, target)
    if by is not None and not was_lost:
        by.dealt += target.taken - taken_before
        if target.fate:
            by.kills += 1


def _rider_that_is_hit(battle: Battle, table: Table, carrier: Unit) -> Unit | None:
    """Roll for whether battle armor that rides on a unit takes a hit in its place, and return it if so."""
    rider = carrier.rider
    if rider is None or rider.fate:
        return None
    needed = battle.tables.units.figures.rider_hit_on
    roll = table.roll(1)
    struck = rider if roll >= needed else carrier
    text = f"The rider on {carrier} is hit on {needed} or more on 1D6: rolls {roll}, so {struck} is hit."
    table.record("rider", text, unit=struck.number, roll=roll)
    return rider if struck is rider else None


def _after_protection(table: Table, target: Unit, points: int, blow: Blow) -> int:
    """The damage that gets through a unit's special armor or shield. Any change is logged."""
    through = damage_through(target, points, blow)
    if through != points:
        codes = listed(sorted(PROTECTIONS & target.specials.codes))
        text = f"For {target}, with {codes}, {points} damage becomes {through}."
        table.record("protection", text, unit=target.number, points=through)
    return through


def _mark(table: Table, target: Unit, points: int) -> bool:
    """Cross off armor, then structure. True if structure was damaged and some is left."""
    on_armor = min(points, target.armor)
    target.armor -= on_armor
    target.structure = max(0, target.structure - (points - on_armor))
    text = f"{target} takes {points} damage: armor {target.armor}, structure {target.structure}."
    table.record("damage", text, unit=target.number, points=points)
    if not target.structure:
        destroy(table, target, "structure gone")
    return points > on_armor and target.structure > 0


def destroy(table: Table, target: Unit, fate: str) -> None:
    """Mark a unit as destroyed. It stays on the table until the damage takes effect."""
    if not target.fate:
        target.fate = fate
        table.record("destroyed", f"{target} is destroyed ({fate}).", unit=target.number)


def _critical_hit(battle: Battle, table: Table, target: Unit, by: Unit | None = None) -> None:
    """Roll for a critical hit: once for most units, twice for an IndustrialMech, and never for infantry."""
    for _ in range(target.type.critical_rolls):
        _roll_critical_hit(battle, table, target, by)


def _roll_critical_hit(battle: Battle, table: Table, target: Unit, by: Unit | None) -> None:
    """Roll one critical hit and mark its effect. See "Step 6: Roll for Critical Hits"."""
    if target.fate:
        return
    if target.armored_components:
        target.armored_components = False
        text = f"The armored components of {target} stop its first critical hit roll."
        table.record("armored", text, unit=target.number)
        return
    roll = table.roll()
    modifier = critical_modifier(target, by)
    effects = battle.tables.units.critical_hits.get(target.type.critical_table, battle.tables.critical_hits)
    effect = _effect_of(effects, roll + modifier)
    card = target.card
    rolled = f"{roll} {modifier:+} for its armor" if modifier else roll
    text = f"Critical hit roll on {target}: {rolled}, {CRITICAL_NAMES[effect]}"
    if effect == "ammo" and (card.has("CASEII") or card.has("ENE")):
        effect = "none"
        text += ", which ENE ignores" if card.has("ENE") else ", which CASE II ignores"
    elif effect == "ammo" and card.has("CASE"):
        effect = "contained"
        text += ", which CASE holds to 1 damage"
    elif not _applies(battle, effect, target):
        effect = "spent"
        text += ", which has nothing left to take and deals 1 damage"
    table.record("critical", f"{text}.", unit=target.number, roll=roll, effect=effect)

    if effect == "spent":
        _mark(table, target, 1)
    elif effect == "contained":
        if _mark(table, target, 1):
            _critical_hit(battle, table, target)
    elif effect == "ammo":
        destroy(table, target, "ammunition explosion")
    elif effect == "destroyed":
        destroy(table, target, "fatal critical hit")
    elif effect == "crew killed":
        destroy(table, target, "crew killed")
    elif effect == "crew stunned":
        target.stunned_next_turn = True
    elif effect != "none":
        target.hits[effect] += 1
        if effect == "engine" and target.engine_halves:
            target.slowed_by.append("engine")
        if target.hits["engine"] > 1:
            destroy(table, target, "second engine hit")


def _effect_of(effects: dict[int, str], roll: int) -> str:
    """The effect of a modified roll. Below the table it is no hit, and above it an Engine Hit."""
    if roll in effects:
        return effects[roll]
    return "none" if roll < min(effects) else "engine"


def _applies(battle: Battle, effect: str, target: Unit) -> bool:
    """Whether a critical hit can have its effect: a Weapon Hit needs damage left, and an MP Hit Move."""
    card = target.card
    if effect == "weapon":
        artillery = [battle.tables.artillery[code].damage for code in target.specials.artillery]
        values: tuple[Damage, ...] = (*card.damage, *card.values("REAR"), *artillery)
        if target.engine_halves:
            values = halved_damage(values)
        return any(weakened(values, target.hits[effect]))
    if effect == "mp":
        best_move = max(card.ground_move, card.jump_move)
        return halved(best_move, MOVE_LOST_TO_MP_HIT, target.hits[effect]) > 0
    return True


def damage_building(
    battle: Battle, table: Table, building: int, points: int, by: Unit, *, inside: bool = False
) -> None:
    """Take damage off a building's Construction Factor (CF). It collapses at 0.

    `inside` is for a unit that does the damage by walking through. See "Attacking Buildings".
    """
    if building not in battle.cf or points <= 0:
        return
    left = max(0, battle.cf[building] - points)
    battle.cf[building] = left
    text = f"Building {building + 1} takes {points} damage: CF {left}."
    table.record("building", text, building=building, points=points)
    if not left:
        collapse(battle, table, building, by, inside=inside)


def collapse(battle: Battle, table: Table, building: int, by: Unit, *, inside: bool = False) -> None:
    """Turn a building into rubble, and damage the units on it or `inside` it. See "Building Collapse"."""
    piece = battle.terrain.pieces[building]
    damage = battle.tables.buildings[piece.type].collapse
    times = max(1, piece.height // COLLAPSE_STOREY)
    on_top = [unit for unit in battle.units if unit.spot.roof == building and not unit.gone]
    del battle.cf[building]
    battle.collapsed_by[building] = by.side
    battle.terrain = battle.terrain.with_rubble(building)
    for unit in on_top:
        unit.spot = battle.terrain.spot(unit.spot.at)
    caught = [*on_top, by] if inside else on_top
    with_whom = f", with {counted(len(caught), 'unit')} caught" if caught else ""
    table.record("collapse", f"Building {building + 1} collapses into rubble{with_whom}.", building=building)
    for unit in caught:
        points = sum(minimal_damage(table) for _ in range(times)) if damage.minimal else damage.points * times
        if unit in on_top:
            points += 1  # For the fall.
        credited = by if unit.side != by.side else None
        apply_damage(battle, table, unit, points, credited)
