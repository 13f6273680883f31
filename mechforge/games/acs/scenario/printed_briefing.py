"""The briefing of an ACS scenario's kit: its set-up, victory conditions, armies and maps."""

from collections.abc import Iterator
from math import sqrt

from mechforge.core.text import counted, listed
from mechforge.engine.scene_parts import SQUARE_IN_A_HEX, scene_of
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.army import Army
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, Force, Invasion, Plan
from mechforge.games.acs.rules.forming import capacity
from mechforge.games.acs.rules.geography import place_name
from mechforge.games.acs.rules.setup import Setup
from mechforge.games.acs.rules.world import World
from mechforge.playtest.kit import Briefing, Overview, PlayingMap, PrintedGame, Section, SheetChoice
from mechforge.playtest.kit_parts import side_section

_COUNTERS_ACROSS_A_HEX = 2
"""Formations of both sides share a hex, so it is printed to hold four counters."""
_DOCTRINES = {-1: "inferior", 0: "ordinary", 1: "superior"}


def briefing(game: PrintedGame) -> Briefing:
    setup: Setup = game.setup
    battle = setup.battle()
    attacker, defender = setup.forces
    return Briefing(
        set_up=tuple(_steps(battle)),
        victory=tuple(_victory(battle)),
        sides=(_side(game, battle, ATTACKER), _side(game, battle, DEFENDER)),
        secrets=(tuple(_secrets(attacker)), tuple(_secrets(defender))),
        sheet=SheetChoice("acs"),
        overview=Overview(picture.scene(battle)),
        maps=tuple(_playing_maps(battle)),
    )


def _playing_maps(battle: Battle) -> Iterator[PlayingMap]:
    world = battle.world
    across_a_hex = picture.SIZE / (2 * world.geography.rings + 1)
    counter = across_a_hex * SQUARE_IN_A_HEX / _COUNTERS_ACROSS_A_HEX
    hexes = (area if area.kind else area._replace(kind="clear") for area in picture.combat_map(world))
    yield PlayingMap("Combat map", scene_of(hexes), counter)
    if picture.uses_approach_map(battle):
        # A zone is as wide as a counter is from corner to corner.
        yield PlayingMap(
            "Approach map", scene_of(picture.approach_map(world.geography)), picture.RING / sqrt(2)
        )


def _steps(battle: Battle) -> Iterator[str]:
    world = battle.world
    invasion = world.invasion
    in_space = picture.uses_approach_map(battle)
    yield f"Lay out the combat map{' and the approach map' if in_space else ''}."
    yield (
        "Each side puts its Elements into Formations of one arm each, beginning with any that the tables "
        "below fix. Give each Formation its orders. A Recon Formation stays off the map."
    )
    if invasion.approach:
        yield from _approach_steps(world)
    elif in_space:
        yield (
            "Troops with drop orders start aboard ship. Ships in space start in zone I, and JumpShips in "
            "zone P."
        )
    yield (
        "Roll for initiative. Side B may hold Formations back to fall on troops that come with transport "
        "orders, and then both sides may try to hide Formations."
    )
    yield (
        "The winner chooses who begins. Take turns to put a Formation in a hex that has no enemy. Side A "
        "keeps out of hexes with a fortification or facility, and fighters start at a base."
    )


def _approach_steps(world: World) -> Iterator[str]:
    zone = world.tables.zone(world.invasion.jump)
    arrival = f"Side A puts its troops and fighters aboard its ships, and arrives in zone {zone.letter}"
    if zone.jump_tn:
        arrival += (
            f" on {zone.jump_tn} or more on 2D6. If it fails, it arrives in zone P, and its ships lose "
            f"{world.numbers.mishap_percent}% for each point by which it failed"
        )
    yield f"{arrival}."
    sectors = []
    for each in world.tables.zones:
        if len(each.defender) == each.sectors:
            sectors.append(f"zone {each.letter}")
        else:
            sectors += [f"{each.letter}{number}" for number in sorted(each.defender)]
    yield (
        "Both sides choose their ships' sectors in secret: side A in the zone where it arrived, and side B "
        f"in {listed(sectors, 'or')}. Side B's JumpShips and WarShips stay out of zone I, and its patrols "
        f"are in zone P. Its other craft may start on the ground, and {world.numbers.picket_percent}% of "
        "them by PV may be beyond zone M."
    )


def _victory(battle: Battle) -> Iterator[str]:
    world = battle.world
    yield (
        "An army is beaten when all its Combat Formations of ground troops have broken, left or been lost. "
        "If both are beaten together, the one with the larger share of its Armor left wins."
    )
    if world.invasion.take_facilities:
        yield (
            f"Side A also wins by taking every facility. If it has not won by turn {world.turn_limit}, side "
            "B wins."
        )
    else:
        yield (
            f"After turn {world.turn_limit}, the side that holds more facilities wins. If neither does, a "
            f"side wins with {world.numbers.decisive_percent}% of the enemy's PV in unbroken ground troops "
            "that are neither hidden nor aboard ship. Otherwise it is a draw."
        )


def _side(game: PrintedGame, battle: Battle, side: int) -> Section:
    army = battle.armies[side]
    force = army.force
    formations = {}
    paragraphs = [f"{'; '.join(_facts(battle, army))}."]
    for number, plan in enumerate(force.plans, 1):
        formations.update(dict.fromkeys(plan.elements, f"{force.letter}F{number}"))
        words = "hidden" if plan.hidden else _orders(force, plan)
        paragraphs.append(f"{force.letter}F{number} is {plan.name}{': ' if words else ''}{words}.")
    rows = []
    for number, (entrant, element) in enumerate(
        zip(game.contest.sides[side].units, force.elements, strict=True)
    ):
        name = f"{entrant.name} (mercenary)" if number in force.mercenaries else entrant.name
        rows.append(
            (entrant.tag, name, formations.get(number, ""), element.experience, element.skill, element.pv)
        )
    return side_section(side, paragraphs, ("ID", "Element", "Formation", "Experience", "Skill", "PV"), rows)


def _facts(battle: Battle, army: Army) -> Iterator[str]:
    force = army.force
    yield f"Leadership Rating {_leadership(army)}"
    yield f"up to {counted(capacity(army), 'Element')} in a Formation"
    yield f"{force.supply} supply"
    yield f"{_DOCTRINES[force.doctrine]} doctrine"
    if force.command_skill:
        yield f"command skill {force.command_skill}"
    if force.satellites:
        yield "satellites"
    yield from _invaders_assets(battle.invasion) if army.side == ATTACKER else _defences(battle.world)


def _leadership(army: Army) -> str:
    """The rating, which depends on how the army is formed unless the scenario gives it."""
    force = army.force
    bonus = force.doctrine * army.tables.numbers.doctrine
    if force.leadership is not None:
        return str(max(0, force.leadership + bonus))
    skills = sorted({element.skill for element in force.elements})
    ratings = [
        f"{max(0, army.tables.experience[skill].leadership + bonus)} at Skill {skill}"
        for skill in range(skills[0], skills[-1] + 1)
    ]
    return f"by its best Formation ({', '.join(ratings)})"


def _invaders_assets(invasion: Invasion) -> Iterator[str]:
    if invasion.espionage:
        yield f"+{invasion.espionage} to its first initiative, from espionage"
    if invasion.nuclear_weapons:
        yield f"nuclear weapons: {listed(invasion.nuclear_weapons)}"


def _defences(world: World) -> Iterator[str]:
    if world.invasion.air_bases:
        yield f"air bases in {listed(map(place_name, world.invasion.air_bases))}"
    for fort in world.forts.values():
        plan = fort.plan
        facts = [
            f"grade {plan.weapons} weapons" if plan.weapons else "",
            f"surface-to-orbit weapons {plan.surface_to_orbit}" if plan.surface_to_orbit else "",
            "infiltrators inside" if plan.infiltrated else "",
        ]
        if any(facts):
            yield f"{fort} has {listed(filter(None, facts))}"


def _orders(force: Force, plan: Plan) -> str:
    """What the scenario fixes for a Formation, besides its Elements."""
    words = [
        "a Recon Formation" if plan.recon else "",
        f"{plan.orders} orders" if plan.orders else "",
        f"in {place_name(plan.at)}" if plan.at else "",
        f"aboard {force.letter}F{plan.carrier}" if plan.carrier else "",
    ]
    return ", ".join(filter(None, words))


def _secrets(force: Force) -> Iterator[str]:
    for number, plan in enumerate(force.plans, 1):
        if plan.hidden and (orders := _orders(force, plan)):
            yield f"{force.letter}F{number}, {plan.name}, tries to start hidden: {orders}."
