"""What joins the two maps: landings, combat drops, air strikes and fire from orbit.

Jumps within the system, and the planet's gravity, are here too.
"""

from collections.abc import Iterator

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.army import QUESTIONABLE, RELIABLE, Formation, divide_nearest
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.contacts import FOUGHT, Contact, View
from mechforge.games.acs.rules.damage import credit, lose_percent, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, DROPSHIPS, FIGHTERS, GROUND, WARSHIPS
from mechforge.games.acs.rules.forts import bombard, can_be_reduced, protection_of, surface_to_orbit
from mechforge.games.acs.rules.geography import (
    CENTRAL,
    MIDDLE_HEX,
    in_inner_zone,
    near_planet,
    on_ground,
    place_name,
)
from mechforge.games.acs.rules.hiding import reveal
from mechforge.games.acs.rules.movement import BOMBARD, STAY, Move, arrive, attack, engage, may_attack
from mechforge.games.acs.rules.tables import DropResult
from mechforge.games.acs.rules.world import World


class Land(Listed[str | None]):
    """The hex where a Formation in the central zone lands, if it does."""

    log_name = "Land"
    choice_type = str | None


class Drop(Listed[Move]):
    """Drop from orbit on an enemy, or stay aboard."""

    log_name = "Drop"
    choice_type = Move


class Sortie(Listed[Move]):
    """The choice of a mission for aircraft on the ground or in orbit: strike, change base, or stay."""

    log_name = "Sortie"
    choice_type = Move


class FireFromOrbit(Listed[Move]):
    """Fire at a Formation, bombard the fortification at the end of the path, or hold."""

    log_name = "FireFromOrbit"
    choice_type = Move


def landing_grounds(view: View) -> list[str]:
    """The hexes where a side may land: those with no enemy in sight, and no enemy fortification."""
    world = view.world
    occupied = view.enemy_places
    free = [at for at in world.geography.hexes if at not in occupied]
    if view.army.side == ATTACKER:
        return [at for at in free if not world.fort(at)]
    return free


def _is_base(view: View, at: str) -> bool:
    """Whether a hex can base a side's fighters: it has its DropShips, or it may be an air base."""
    army = view.army
    invasion = view.world.invasion
    if any(each.arm == DROPSHIPS and each.at == at for each in army.formations):
        return True
    if army.side == DEFENDER:
        return at in invasion.air_bases or not invasion.air_bases
    return not invasion.approach


def air_bases(view: View) -> list[str]:
    """The hexes where a side's fighters may land."""
    return [at for at in landing_grounds(view) if _is_base(view, at)]


def _can_land(world: World, formation: Formation) -> bool:
    return formation.mp >= world.numbers.hex_mp + world.numbers.landing_mp


def landings(battle: Battle, table: Table) -> Play[None]:
    """Let each Formation that has been in the central zone since last turn land and unload."""
    for formation in battle.formations:
        if formation.at != CENTRAL or formation.travelled or not _can_land(battle.world, formation):
            continue
        view = battle.view(formation.side)
        grounds = landing_grounds(view) if formation.arm == DROPSHIPS else air_bases(view)
        if not grounds:
            continue
        at = yield from ask(Land(view, [None, *grounds], formation))
        if at is not None:
            _land(battle, table, formation, at)


def _land(battle: Battle, table: Table, formation: Formation, at: str) -> None:
    """Put a Formation and its passengers in a hex. Recon Formations spread out over the map instead."""
    passengers = [troops for troops in formation.army.aboard(formation) if not troops.at]
    arrive(battle, formation, at)
    formation.travelled = True
    for troops in passengers:
        troops.carrier = None
        if not troops.recon:
            arrive(battle, troops, at)
    text = f"{formation} lands in {place_name(at)}"
    if passengers:
        text += f" and unloads {', '.join(map(str, passengers))}"
    mark = picture.line(battle.world, "jump", (CENTRAL, at))
    table.record("land", f"{text}.", mark, formation=formation.tag, at=at)


def drop_fault(world: World, formation: Formation) -> str | None:
    """Why these troops cannot make a combat drop, or None if they can. See "Combat Drop"."""
    if formation.recon or not formation.all_of("BM", "PM", "BA"):
        return "only Combat Formations of 'Mechs, ProtoMechs and battle armor can drop"
    if formation.regiments > 1:
        return f"it has {len(formation.living)} Elements, and at most {formation.army.per_regiment} can drop"
    numbers = world.numbers
    if formation.loyalty == QUESTIONABLE and formation.skill > numbers.drop_questionable_skill:
        return f"questionable troops will only drop at Skill {numbers.drop_questionable_skill} or better"
    if formation.loyalty == RELIABLE and formation.skill > numbers.drop_reliable_skill:
        return f"reliable troops will only drop at Skill {numbers.drop_reliable_skill} or better"
    return None


def can_drop(world: World, formation: Formation) -> bool:
    """Whether a Formation is aboard ships near the planet, and able to drop from them now."""
    carrier = formation.carrier
    if formation.arm != GROUND or not carrier or not near_planet(carrier.at):
        return False
    return may_attack(formation) and not drop_fault(world, formation)


def drop_terms(world: World, formation: Formation, enemies: int) -> Terms:
    """The parts of a drop's target number, with so many `enemies` in the hex. See "Combat Drop Modifiers"."""
    return [
        ("base", world.numbers.drop_tn),
        ("experience", world.tables.experience[formation.skill].modifier),
        ("command skill", -formation.army.force.command_skill),
        ("air superiority", -world.air[formation.side]),
        ("enemies", world.numbers.drop_per_enemy * enemies),
    ]


def _ground_targets(view: View) -> list[Contact]:
    """The enemies that can be seen on the ground."""
    return [contact for contact in view.enemy if on_ground(contact.at) and not contact.airborne]


def drop(battle: Battle, table: Table, troops: Formation) -> Play[None]:
    """Let troops in orbit drop on an enemy and attack it. Nearby fortifications fire on their ships."""
    view = battle.view(troops.side)
    world = battle.world
    carrier = troops.carrier
    drops = [Move((contact.at,), contact.number) for contact in _ground_targets(view)]
    if not carrier or not drops:
        return
    move = yield from ask(Drop(view, [STAY, *drops], troops))
    if move == STAY:
        return
    (at,) = move.path
    troops.carrier = None
    troops.travelled = True
    troops.fought = True
    arrive(battle, troops, at)

    terms = drop_terms(world, troops, len(view.enemies_at(at)))
    margin = roll_against(table, "drop", troops, f"drops on {place_name(at)}", terms)
    result = _drop_result(world, margin)
    troops.drop_tn = result.combat
    troops.drop_damage = result.damage
    text = f"The drop is {result.name}: {result.combat:+} to its combat TN, {result.damage:+}% damage taken."
    table.record("dropped", text, picture.line(world, "jump", (carrier.at, at)), combat=result.combat)
    failed_by = max(0, -margin)
    lose_percent(battle, table, troops, failed_by * battle.numbers.drop_failure_percent, "the drop")

    for place in (at, *world.geography.steps[at]):
        surface_to_orbit(battle, table, world.fort(place), carrier)
    if not troops.out:
        yield from attack(battle, table, troops, battle.enemy(troops, move.target))


def _drop_result(world: World, margin: int) -> DropResult:
    """The row of "Combat Drop Results" for a roll's margin."""
    for result in world.tables.drops:
        if margin >= result.least_margin:
            return result
    return world.tables.drops[-1]


def strike_radius(world: World, fighters: Formation) -> int:
    """How many hexes away fighters can strike, and still fly back.

    From a base on the ground, they must first pay to take off and to land.
    """
    mp = fighters.mp
    if on_ground(fighters.at):
        mp -= 2 * world.numbers.landing_mp
    return mp // (2 * world.numbers.hex_mp)


def can_sortie(formation: Formation) -> bool:
    """Whether a Formation is aircraft on the ground, or fighters in orbit that have yet to fight."""
    if formation.arm not in (FIGHTERS, DROPSHIPS):
        return False
    based_in_orbit = formation.arm == FIGHTERS and formation.carrier and near_planet(formation.at)
    return on_ground(formation.at) or bool(based_in_orbit and not formation.fought)


def _sorties(view: View, formation: Formation) -> Iterator[Move]:
    """Every legal sortie: staying, each strike, climbing to the central zone, and each change of base."""
    world = view.world
    numbers = world.numbers
    grounded = on_ground(formation.at)
    start = formation.at if grounded else MIDDLE_HEX
    is_fighters = formation.arm == FIGHTERS
    yield STAY

    lacks_a_base = is_fighters and grounded and not _is_base(view, start)
    if may_attack(formation) and not lacks_a_base:
        # Landed DropShips fire only on enemies on the ground in their own hex.
        radius = strike_radius(world, formation) if is_fighters else 0
        for contact in view.enemy:
            in_range = on_ground(contact.at) and world.geography.apart(start, contact.at) <= radius
            if in_range and (is_fighters or not contact.airborne):
                yield Move(target=contact.number)
    if grounded and not formation.travelled and _can_land(world, formation):
        yield Move((CENTRAL,))
    if grounded and is_fighters:
        ferry_range = (formation.mp - 2 * numbers.landing_mp) // numbers.hex_mp
        for base in air_bases(view):
            if 0 < world.geography.apart(start, base) <= ferry_range:
                yield Move((base,))


def sortie(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    """Let aircraft choose a sortie, and fly it."""
    view = battle.view(formation.side)
    move = yield from ask(Sortie(view, list(_sorties(view, formation)), formation))
    if move != STAY:
        reveal(table, formation)
    if move.path:
        (to,) = move.path
        mark = picture.line(battle.world, "jump", (formation.at, to))
        arrive(battle, formation, to)
        formation.travelled = True
        table.record("fly", f"{formation} flies to {place_name(to)}.", mark, formation=formation.tag, to=to)
    # Fighters that are not hidden take to the air, even with no target, and so are safe from ground troops.
    if formation.arm == FIGHTERS and not formation.hidden and (move.target or on_ground(formation.at)):
        formation.base = formation.at
        formation.airborne = True
        formation.inside = False
    if move.target:
        yield from _strike(battle, table, formation, battle.enemy(formation, move.target))


def _strike(battle: Battle, table: Table, aircraft: Formation, enemy: Formation) -> Play[None]:
    """Attack an enemy. Fighters that are already in a fight cannot evade other fighters."""
    aircraft.at = enemy.at
    if aircraft.arm == FIGHTERS and enemy.arm == FIGHTERS and enemy.airborne and enemy.foes:
        table.record("attack", f"{aircraft} intercepts {enemy}.", attacker=aircraft.tag, target=enemy.tag)
        engage(table, aircraft, enemy)
    else:
        yield from attack(battle, table, aircraft, enemy)


def return_to_base(battle: Battle) -> None:
    """Bring all fighters in the air back to their ships, or to the hex that they flew from."""
    for each in battle.formations:
        if each.airborne:
            each.airborne = False
            arrive(battle, each, each.carrier.at if each.carrier else each.base)


def can_fire_from_orbit(formation: Formation) -> bool:
    """Whether a Formation has capital weapons in the inner zone, and has yet to fight this turn."""
    in_position = formation.capital_fire > 0 and in_inner_zone(formation.at)
    return in_position and may_attack(formation) and not formation.fought


def fire_from_orbit(battle: Battle, table: Table, ships: Formation) -> Play[None]:
    """Let ships fire on a Formation or a fortification, which may fire back. See "Aerospace Combat Rules"."""
    view = battle.view(ships.side)
    world = battle.world
    shots = [Move(target=contact.number) for contact in _ground_targets(view)]
    if ships.side == ATTACKER:
        forts = [at for at in world.forts if can_be_reduced(world.fort(at), from_orbit=True)]
        shots += [Move((at,), action=BOMBARD) for at in forts]
    if not shots:
        return
    move = yield from ask(FireFromOrbit(view, [STAY, *shots], ships))
    if move == STAY:
        return
    target = battle.enemy(ships, move.target) if move.target else None
    at = target.at if target else move.path[0]
    fort = world.fort(at)
    ships.fought = True
    ships.known = FOUGHT

    terms = [("base", battle.numbers.orbital_tn)]
    hit = roll_against(table, "orbital", ships, f"fires from orbit on {place_name(at)}", terms) >= 0
    if hit and target:
        target.fought = True
        percent = 100 - protection_of(world, target).orbital
        points = divide_nearest(
            ships.capital_fire * percent, 100 * 100
        )  # A percentage of hundredths of a point.
        mark = picture.line(world, "hit", (ships.at, at))
        dealt, kills = take_damage(battle, table, target, points, ships, mark)
        credit_capital(ships, dealt, kills)
    elif hit and fort:
        bombard(battle, table, fort, divide_nearest(ships.capital_fire, 100), ships)
    surface_to_orbit(battle, table, fort, ships)


def credit_capital(ships: Formation, dealt: int, kills: int) -> None:
    """Share the damage and kills of capital weapons among the Elements that have them."""
    weights = [troop.element.long if troop.element.has("CAP", "SCAP") else 0 for troop in ships.troops]
    credit(ships.troops, weights, dealt, kills)


def jump_margin(battle: Battle, table: Table, who: object, zone: str) -> int:
    """Roll for a jump to a zone, and return the margin. A standard jump point needs no roll."""
    needed = battle.tables.zone(zone).jump_tn
    return roll_against(table, "jump", who, "jumps to a pirate point", [("base", needed)]) if needed else 0


def jump(battle: Battle, table: Table, ships: Formation, sector: str) -> None:
    """Try a jump to a sector. Ships that fail take damage, and stay where they are."""
    ships.jumped = True
    margin = jump_margin(battle, table, ships, sector)
    if margin < 0:
        lose_percent(battle, table, ships, -margin * battle.numbers.mishap_percent, "a misjump")
        return
    mark = picture.line(battle.world, "jump", (ships.at, sector))
    arrive(battle, ships, sector)
    ships.travelled = True
    ships.army.jump_bonus = max(ships.army.jump_bonus, battle.tables.zone(sector).jump_initiative)
    table.record("jumped", f"{ships} appears in {place_name(sector)}.", mark, formation=ships.tag, to=sector)


def falls(world: World, formation: Formation, place: str) -> bool:
    """Whether a Formation has too little thrust to stay at a place. JumpShips and stations never fall."""
    thrusts = formation.arm in (FIGHTERS, DROPSHIPS, WARSHIPS)
    return thrusts and near_planet(place) and formation.speed < world.numbers.orbit_mp


def gravity(battle: Battle, table: Table) -> None:
    """Destroy every Formation that falls out of orbit."""
    for each in battle.formations:
        if falls(battle.world, each, each.at):
            take_damage(battle, table, each, each.armor, "falling out of orbit")
