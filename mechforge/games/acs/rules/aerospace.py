"""What joins the two maps: landings, drops, air strikes and fire from orbit. Also jumps and gravity."""

from collections.abc import Iterator

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.army import Formation, mean
from mechforge.games.acs.rules.battle import Battle, Listed, Terms, roll_against
from mechforge.games.acs.rules.contacts import FOUGHT, View
from mechforge.games.acs.rules.damage import credit, lose_percent, take_damage
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, DROPSHIPS, FIGHTERS, GROUND, WARSHIPS
from mechforge.games.acs.rules.forts import bombard, can_be_reduced, shelter, surface_to_orbit
from mechforge.games.acs.rules.geography import CENTRAL, MIDDLE_HEX, named, near_planet, on_ground
from mechforge.games.acs.rules.hiding import reveal
from mechforge.games.acs.rules.movement import BOMBARD, STAY, Move, arrive, attack, engage, may_attack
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
    """Aircraft on the combat map, or based in orbit, strike a target, change their base, or stay."""

    log_name = "Sortie"
    choice_type = Move


class FireFromOrbit(Listed[Move]):
    """Fire at a Formation, bombard the fortification at the end of the path, or hold."""

    log_name = "FireFromOrbit"
    choice_type = Move


def landing_grounds(view: View) -> list[str]:
    world, enemy = view.world, view.enemy_places
    walls = view.army.side == ATTACKER
    return [at for at in world.geography.hexes if at not in enemy and not (walls and world.fort(at))]


def _is_base(view: View, at: str) -> bool:
    """A hex with the side's DropShips, or one that it has, or may designate, as an air base."""
    army, invasion = view.army, view.world.invasion
    if any(each.arm == DROPSHIPS and each.at == at for each in army.formations):
        return True
    if army.side == DEFENDER:
        return at in invasion.air_bases or not invasion.air_bases
    return not invasion.approach


def air_bases(view: View) -> list[str]:
    return [at for at in landing_grounds(view) if _is_base(view, at)]


def _can_land(world: World, formation: Formation) -> bool:
    return formation.mp >= world.numbers.hex_mp + world.numbers.landing_mp


def landings(battle: Battle, table: Table) -> Play[None]:
    """Formations that have been in the central zone since last turn may land, and unload."""
    for each in battle.formations:
        if each.at != CENTRAL or each.travelled or not _can_land(battle.world, each):
            continue
        view = battle.view(each.side)
        grounds = landing_grounds(view) if each.arm == DROPSHIPS else air_bases(view)
        if not grounds or (at := (yield from ask(Land(view, [None, *grounds], each)))) is None:
            continue
        passengers = [troops for troops in each.army.aboard(each) if not troops.at]
        arrive(battle, each, at)
        each.travelled = True
        for troops in passengers:
            troops.carrier = None
            if not troops.recon:
                arrive(battle, troops, at)
        unloading = f" and unloads {', '.join(map(str, passengers))}" * bool(passengers)
        mark = picture.line(battle.world, "jump", (CENTRAL, at))
        table.record("land", f"{each} lands in {named(at)}{unloading}.", mark, formation=each.tag, at=at)


def drop_fault(world: World, formation: Formation) -> str | None:
    """Why these troops cannot make a combat drop."""
    if formation.recon or not formation.all_of("BM", "PM", "BA"):
        return "only Combat Formations of 'Mechs, ProtoMechs and battle armor can drop"
    if formation.regiments > 1:
        return f"it has {len(formation.living)} Elements, and at most {formation.army.per_regiment} can drop"
    loyalty, numbers = formation.loyalty, world.numbers
    worst = numbers.drop_questionable_skill if loyalty < 0 else numbers.drop_reliable_skill
    if loyalty <= 0 and formation.skill > worst:
        return f"{'questionable' if loyalty else 'reliable'} troops will only drop at Skill {worst} or better"
    return None


def can_drop(world: World, formation: Formation) -> bool:
    carrier = formation.carrier
    if formation.arm != GROUND or not carrier or not near_planet(carrier.at):
        return False
    return may_attack(formation) and not drop_fault(world, formation)


def drop_terms(world: World, formation: Formation, enemies: int) -> Terms:
    return [
        ("base", world.numbers.drop_tn),
        ("experience", world.tables.experience[formation.skill].modifier),
        ("command skill", -formation.army.force.command_skill),
        ("air superiority", -world.air[formation.side]),
        ("enemies", world.numbers.drop_per_enemy * enemies),
    ]


def _on_the_ground(view: View) -> list[tuple[str, int]]:
    return [(each.at, each.number) for each in view.enemy if on_ground(each.at) and not each.airborne]


def drop(battle: Battle, table: Table, troops: Formation) -> Play[None]:
    view, world, carrier = battle.view(troops.side), battle.world, troops.carrier
    drops = [Move((at,), number) for at, number in _on_the_ground(view)]
    if not carrier or not drops or (move := (yield from ask(Drop(view, [STAY, *drops], troops)))) == STAY:
        return
    (at,) = move.path
    troops.carrier, troops.travelled, troops.fought = None, True, True
    arrive(battle, troops, at)
    terms = drop_terms(world, troops, len(view.enemies_at(at)))
    margin = roll_against(table, "drop", troops, f"drops on {named(at)}", terms)
    result = next((row for row in battle.tables.drops if margin >= row.least_margin), battle.tables.drops[-1])
    troops.drop_tn, troops.drop_damage = result.combat, result.damage
    text = f"The drop is {result.name}: {result.combat:+} to its combat TN, {result.damage:+}% damage taken."
    table.record("dropped", text, picture.line(world, "jump", (carrier.at, at)), combat=result.combat)
    lose_percent(battle, table, troops, max(0, -margin) * battle.numbers.drop_failure_percent, "the drop")
    for place in at, *world.geography.steps[at]:
        surface_to_orbit(battle, table, world.fort(place), carrier)
    if not troops.out:
        yield from attack(battle, table, troops, battle.enemy(troops, move.target))


def strike_radius(world: World, fighters: Formation) -> int:
    """Half its MP, in hexes. From a base on the ground it must first pay to take off and to land."""
    mp = fighters.mp - 2 * world.numbers.landing_mp * on_ground(fighters.at)
    return mp // (2 * world.numbers.hex_mp)


def can_sortie(formation: Formation) -> bool:
    if formation.arm not in (FIGHTERS, DROPSHIPS):
        return False
    based_in_orbit = formation.arm == FIGHTERS and formation.carrier and near_planet(formation.at)
    return on_ground(formation.at) or bool(based_in_orbit and not formation.fought)


def _sorties(view: View, formation: Formation) -> Iterator[Move]:
    world, grounded = view.world, on_ground(formation.at)
    start, numbers = formation.at if grounded else MIDDLE_HEX, world.numbers
    flies = formation.arm == FIGHTERS
    yield STAY
    if may_attack(formation) and (not flies or not grounded or _is_base(view, start)):
        radius = strike_radius(world, formation) if flies else 0
        for each in view.enemy:
            near = on_ground(each.at) and world.geography.apart(start, each.at) <= radius
            if near and (flies or not each.airborne):
                yield Move(target=each.number)
    if grounded and not formation.travelled and _can_land(world, formation):
        yield Move((CENTRAL,))
    if grounded and flies:
        ferry = (formation.mp - 2 * numbers.landing_mp) // numbers.hex_mp
        yield from (Move((at,)) for at in air_bases(view) if 0 < world.geography.apart(start, at) <= ferry)


def sortie(battle: Battle, table: Table, formation: Formation) -> Play[None]:
    view = battle.view(formation.side)
    path, target, _ = move = yield from ask(Sortie(view, list(_sorties(view, formation)), formation))
    if move != STAY:
        reveal(table, formation)
    if path:
        mark = picture.line(battle.world, "jump", (formation.at, *path))
        arrive(battle, formation, path[0])
        formation.travelled = True
        table.record(
            "fly", f"{formation} flies to {named(path[0])}.", mark, formation=formation.tag, to=path[0]
        )
    if formation.arm == FIGHTERS and not formation.hidden and (target or on_ground(formation.at)):
        formation.base, formation.airborne, formation.inside = formation.at, True, False
    if target:
        enemy = battle.enemy(formation, target)
        formation.at = enemy.at
        if formation.arm == FIGHTERS and enemy.arm == FIGHTERS and enemy.airborne and enemy.foes:
            table.record(
                "attack", f"{formation} intercepts {enemy}.", attacker=formation.tag, target=enemy.tag
            )
            engage(table, formation, enemy)
        else:
            yield from attack(battle, table, formation, enemy)


def return_to_base(battle: Battle) -> None:
    for each in battle.formations:
        if each.airborne:
            each.airborne = False
            arrive(battle, each, each.carrier.at if each.carrier else each.base)


def can_fire_from_orbit(formation: Formation) -> bool:
    return (
        formation.at[:1] == "I"
        and formation.capital_fire > 0
        and may_attack(formation)
        and not formation.fought
    )


def fire_from_orbit(battle: Battle, table: Table, ships: Formation) -> Play[None]:
    view, world = battle.view(ships.side), battle.world
    shots = [Move(target=number) for _, number in _on_the_ground(view)]
    if ships.side == ATTACKER:
        walls = [at for at in world.forts if can_be_reduced(world.fort(at), from_orbit=True)]
        shots += [Move((at,), action=BOMBARD) for at in walls]
    if not shots or (move := (yield from ask(FireFromOrbit(view, [STAY, *shots], ships)))) == STAY:
        return
    target = battle.enemy(ships, move.target) if move.target else None
    at = target.at if target else move.path[0]
    fort, ships.fought, ships.known = world.fort(at), True, FOUGHT
    terms = [("base", battle.numbers.orbital_tn)]
    if roll_against(table, "orbital", ships, f"fires from orbit on {named(at)}", terms) >= 0:
        if target:
            target.fought = True
            points = mean(ships.capital_fire * (100 - shelter(world, target).orbital), 100 * 100)
            mark = picture.line(world, "hit", (ships.at, at))
            credit_capital(ships, *take_damage(battle, table, target, points, ships, mark))
        elif fort:
            bombard(battle, table, fort, mean(ships.capital_fire, 100), ships)
    surface_to_orbit(battle, table, fort, ships)


def credit_capital(ships: Formation, dealt: int, kills: int) -> None:
    weights = [troop.element.long * troop.element.has("CAP", "SCAP") for troop in ships.troops]
    credit(ships.troops, weights, dealt, kills)


def jump_margin(battle: Battle, table: Table, who: object, zone: str) -> int:
    """Roll for a jump to a zone. A standard jump point needs no roll."""
    needed = battle.tables.zone(zone).jump_tn
    return roll_against(table, "jump", who, "jumps to a pirate point", [("base", needed)]) if needed else 0


def jump(battle: Battle, table: Table, ships: Formation, sector: str) -> None:
    ships.jumped = True
    if (margin := jump_margin(battle, table, ships, sector)) < 0:
        lose_percent(battle, table, ships, -margin * battle.numbers.mishap_percent, "a misjump")
        return
    mark = picture.line(battle.world, "jump", (ships.at, sector))
    arrive(battle, ships, sector)
    ships.travelled = True
    ships.army.jump_bonus = max(ships.army.jump_bonus, battle.tables.zone(sector).jump_initiative)
    table.record("jumped", f"{ships} appears in {named(sector)}.", mark, formation=ships.tag, to=sector)


def falls(world: World, formation: Formation, place: str) -> bool:
    """JumpShips and stations keep station. Anything else needs thrust."""
    thrusts = formation.arm in (FIGHTERS, DROPSHIPS, WARSHIPS)
    return thrusts and near_planet(place) and formation.speed < world.numbers.orbit_mp


def gravity(battle: Battle, table: Table) -> None:
    for each in battle.formations:
        if falls(battle.world, each, each.at):
            take_damage(battle, table, each, each.armor, "falling out of orbit")
