"""Planetary Assault's reference page: the battle board's rules and, for an invasion, the planet's."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.games.planetary_assault.rules import arms, attacks, board, movement
from mechforge.games.planetary_assault.rules.battle import ACTIONS_PER_TURN
from mechforge.games.planetary_assault.rules.end_phase import CONVOYS_TO_A_BASE
from mechforge.games.planetary_assault.rules.movement_phase import BUNKER_SCREEN, FROM_ORBIT
from mechforge.games.planetary_assault.rules.planet import surface_of
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.rules.tables import BUILDINGS, LANDS, TERRAINS
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    BATTLE,
    EXTRACTION,
    LAST_STAND,
    MAJOR,
    RAID,
    UNPOPULATED,
)
from mechforge.games.planetary_assault.rules.transport import DOCKING_COLLARS
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import HOUSE, Chart, Rule, Topic, chart, mark_of, modifier, signed, topic
from mechforge.units.counter import QUALITIES


class InPlay:
    """The counters and terrain of a printed game, so that the page can leave out the rest."""

    def __init__(self, game: PrintedGame) -> None:
        setup: Setup = game.setup
        self.ruleset = game.ruleset
        self.tables = setup.tables
        self.terms = setup.terms
        self.forces = setup.forces
        self.fights_in_detail = game.contest.details.battles == "battleforce2"
        # A roster alone may be used in a battle or in an invasion.
        self.is_invasion = game.any_map or setup.terms.kind != BATTLE
        self.counters = [counter for force in setup.forces for counter in force.counters]
        self.arms = {arms.arm_of(counter) for counter in self.counters}
        if self.is_invasion:
            self.arms |= {arms.CONVOY, arms.BASE, arms.DROPSHIP}
        self.terrain = set(TERRAINS)
        if setup.field and not game.any_map:
            self.terrain = set(setup.field)
        elif setup.planet:
            on_the_map = set(surface_of(setup.planet).terrain)
            self.terrain = {terrain for name in on_the_map for terrain in board.Field.of(name)}

    def has(self, *wanted: str) -> bool:
        """Whether either side has a counter of any of these arms."""
        return not self.arms.isdisjoint(wanted)


def reference(game: PrintedGame) -> list[Topic]:
    play = InPlay(game)
    battle = [
        topic("Terrain", _terrain(play)),
        topic("The battle board", _battle_board(play)),
        topic("Attacks", _attacks(play)),
    ]
    if not play.is_invasion:
        return battle
    return [
        topic("The turn", _turn(play)),
        topic("In space", _space(play)),
        topic("On the planet", _planet(play)),
        topic("Control and supply", _supply(play)),
        *battle,
    ]


def _turn(play: InPlay) -> Iterator[Rule]:
    yield Rule(
        "1. Movement Phase",
        "Side A moves any of its units, one at a time. It then plays step 2, and side B plays both steps.",
    )
    yield Rule(
        "2. Combat Phase",
        "Fight on the battle board wherever both sides have more than convoys. Space comes first, where the "
        "moving side chooses whether to attack, and which unit; the enemy says who joins that unit.",
    )
    yield Rule(
        "3. End Phase",
        "Troops capture convoys that are alone with them. A city with only side A's troops has a turn of "
        "unrest, and is then side A's while it holds it. Troops alone with a base or fortress that was "
        f"defeated in an earlier turn man or destroy it. {CONVOYS_TO_A_BASE} convoys in a hex may become a "
        "base. Each side may make a convoy at a settlement or landed DropShip, and another in a city, unless "
        "besieged there. Check for victory.",
    )
    if play.terms.kind == RAID:
        yield Rule("Surprise", "Until the raid is detected, a defender moves only once it has been attacked.")
    if play.terms.kind == EXTRACTION:
        yield Rule(
            "The target",
            "In the End Phase, turn over each objective in a hex with side A's units. A ground unit, VTOL or "
            "transport can carry the target, which moves only once a turn.",
        )
    if play.terms.kind == LAST_STAND:
        yield Rule(
            "The bunker",
            "In its Combat Phase, side A turns over each objective that its ground units have reached. A "
            f"false one attacks each of them, with Attack {attacks.TRAP.attack} and "
            f"{signed(attacks.TRAP.skill_modifier)} to hit. Whoever holds the bunker has 1 more MP on the "
            f"planet, and enemy recon rolls are at {signed(BUNKER_SCREEN)}.",
        )


def _space(play: InPlay) -> Iterator[Rule]:
    house = play.tables.house
    speeds = [f"{hexes} for a {arm}" for arm, hexes in movement.SYSTEM_SPEED.items() if play.has(arm)]
    yield Rule(
        "Moving",
        f"On the System Diagram, a move in hexes is {listed(speeds)}. In orbit, a zone costs 1 MP. It "
        "takes a whole move to go between the planet's hex and any orbit zone, or from the ground to the "
        "zone above.",
    )
    if play.terms.kind != ASSAULT or play.has(*arms.JUMPERS):
        recharge = play.terms.recharge or "1D6 + 1"
        yield Rule(
            "Jumping",
            f"A ship carries {DOCKING_COLLARS} DropShip units. At the end of the Movement Phase it reaches "
            f"the zenith or nadir on {house.jump_point_target}+{HOUSE}, or the pirate point on "
            f"{house.pirate_point_target}+{HOUSE}; if it fails, it comes next turn to the nearer of the "
            f"first two. It jumps out from either of them. Recharging takes {recharge} turns, without moving "
            f"and at {signed(board.CHARGING_TOUGHNESS)} Toughness.",
        )
    hazard = signed(movement.LANDING_HAZARD)
    yield Rule(
        "Landing",
        f"In place of a move, name a land hex under your zone, and roll {movement.LANDING_TARGET}+, plus "
        f"quality: {hazard} for an enemy city or fortress there, {hazard} for an enemy city next to it, and "
        f"{hazard} for each enemy fighter or DropShip there. If you fail, stay in orbit and roll again: a 2 "
        "destroys the ship.",
    )
    if play.has(*arms.DROPPABLE):
        yield Rule(
            "Combat drops",
            "Once a turn a DropShip may drop 'Mechs and battle armor into a land hex beneath it. Roll 2D6 "
            f"for each, {signed(FROM_ORBIT)} from orbit. Reaching its Toughness damages it for this turn's "
            "battle, and it rolls again: a second time destroys it.",
        )
    if play.has(arms.WARSHIP):
        yield Rule(
            "Bombardment",
            f"A WarShip may attack a unit under its zone, on {attacks.BOMBARDMENT_TARGET}+ plus quality. In "
            "a battle that is an action, and a miss scatters a box by 1D6: 1 ahead, 2 right, 3 back, 4 left; "
            "each 5 or 6 adds a box and is rolled again.",
        )


def _planet(play: InPlay) -> Iterator[Rule]:
    yield Rule(
        "Moving",
        "Ground units pay the terrain's MP, can always move one hex, cannot cross water, and stop on "
        "meeting the enemy. Flying units pay 1 MP a hex. Any number may share a hex.",
    )
    yield Rule(
        "Transport",
        "Boarding takes the passenger's whole move. Unloading ends the transport's, and its passengers may "
        "then move. They may also get out as a battle begins, and are lost with their transport.",
    )
    yield Rule(
        "Recon",
        "A unit may end its move by scouting face-down enemies in one adjacent hex, for 1 MP each. A roll "
        "of its own Defense or less turns them up. Any other turns the scout up.",
    )
    if play.has(arms.FIGHTER) or any(counter.code == "DA" for counter in play.counters):
        yield Rule(
            "Strikes",
            "Once in its move, a fighter or assault DropShip may attack a unit that it flies over, which "
            "fires back if it survives. Off the battle board, only a result of destroyed counts.",
        )


def _supply(play: InPlay) -> Iterator[Rule]:
    empty = "Empty hexes are nobody's."
    if play.terms.world != UNPOPULATED:
        rest = "side B's" if play.terms.world == MAJOR else "nobody's"
        empty = (
            "Empty land, other than arctic, belongs to the cities next to it if they are all one side's. "
            f"With no city near, it is {rest}."
        )
    yield Rule("Control", f"You control a hex that only your ground units or buildings occupy. {empty}")
    yield Rule(
        "Supply",
        "A unit is supplied in or next to its side's settlement (a city, base or fortress), or if a line of "
        "hexes that it controls leads to one. A DropShip is no source. In space only fighters need supply, "
        "from a larger ship with them.",
    )
    yield Rule(
        "Siege",
        "A settlement with enemies in every hex around it is out of supply, unless it uses up a convoy for "
        "the battle.",
    )


def _terrain(play: InPlay) -> Iterator[Rule | Chart]:
    table = play.ruleset.table("planetary_assault_terrain")
    rows: list[tuple[object, ...]] = []
    for name, effects in play.tables.terrain.items():
        if name not in play.terrain or (name not in LANDS and not play.has(arms.NAVAL)) or name == "space":
            continue
        rows.append(
            (
                name.capitalize(),
                effects.mp,
                effects.vehicle_mp if play.has(*arms.WHEELED) else "",
                signed(effects.cover) + mark_of(table[name]),
                modifier(effects.heat) if play.has(arms.MECH) else "",
                board.Field.of(name).outlying if play.is_invasion else "",
            )
        )
    for name in BUILDINGS:
        if play.has(name):
            cover = signed(play.tables.shelter[name]) + mark_of(table[name])
            rows.append((name.capitalize(), "", "", cover, "", ""))
    yield chart(("Terrain", "MP", "Vehicle MP", "Cover", "'Mech heat", "Outer boxes"), rows)
    text = "Only the highest counts. A building shelters its own side's units, but not itself."
    if play.has(*arms.FOOT):
        text += " Infantry and battle armor double it."
    if play.has(*arms.AIR):
        text += " Flying units have none."
    yield Rule("Cover", text)


def _battle_board(play: InPlay) -> Iterator[Rule]:
    house = play.tables.house
    if play.fights_in_detail:
        yield Rule(
            f"BattleForce 2{HOUSE}",
            "Fight each ground battle as a stand-up fight in that game, unless a WarShip bombards it or a "
            "side has no ground troops. A unit out of supply adds 1 to its skill modifier, and a damaged one "
            "has half its armor. A counter that ends with under half of its points is destroyed.",
        )
    if play.is_invasion:
        yield Rule(
            "Setting up",
            "The shaded boxes have the hex's terrain. Place buildings, then units, in your own two rows: the "
            "attacker first, unless only it has face-down units. Fill the main box, then every box once, "
            "then the back row. Dropped units come last, all in any one box that has no enemy. Turn all up.",
        )
    yield Rule(
        "Combat Turns",
        f"The sides alternate, attacker first, with {ACTIONS_PER_TURN} actions each. An action is one unit's "
        "move or attack, and a unit cannot do the same twice in a turn.",
    )
    flying = " Flying units go to any box without an enemy." if play.has(*arms.AIR) else ""
    yield Rule(
        "Move",
        "Go across the sides of boxes, never into an enemy's. One box is always allowed. Units start facing "
        f"the enemy's edge; turning, or leaving from your back row, needs 1 MP left.{flying}",
    )
    if play.has(arms.CONVOY):
        yield Rule(
            "Convoys",
            "As an action, use one up to repair a damaged unit in its box. They never attack, and have "
            f"Defense {house.convoy_defense}{HOUSE} and Toughness {house.convoy_toughness}{HOUSE}.",
        )
    after = ""
    if play.is_invasion:
        after = " Losers who fled retreat together to an adjacent hex. All damage is then repaired."
    yield Rule(
        "The end",
        "The last side with fighting units on the board wins. The attacker must withdraw after "
        f"{house.passed_rounds}{HOUSE} rounds of passes, or {house.quiet_rounds}{HOUSE} of only "
        f"moves.{after}",
    )


def _attacks(play: InPlay) -> Iterator[Rule | Chart]:
    reach = "Attack into a box that shares a side with yours, but not the one behind you."
    if any(counter.ranged for counter in play.counters):
        reach += f" Artillery and other ranged units fire up to {board.RANGE} boxes along any row or column."
    if play.has(*arms.WITHOUT_FACING):
        reach += " Infantry, convoys and buildings have no facing."
    yield Rule("Reach", reach)
    yield Rule(
        "To hit",
        "Roll the target's Defense or more on 2D6, with its cover and these modifiers added to that number. "
        "A 12 always hits, and a 2 misses.",
    )
    yield Rule(
        "Damage Roll",
        "After a hit, roll 2D6 and add your Attack, these modifiers and, for a 'Mech, the heat of its own "
        "box. Reaching the target's Toughness damages it. Twice that, or damage to a damaged unit, destroys "
        "it. A 12 always damages, and a 2 never does.",
    )
    rows = [(name, modifier(effect.to_hit), modifier(effect.damage)) for name, effect in _effects(play)]
    yield chart(("Modifier", "To-hit number", "Damage Roll"), rows)


def _effects(play: InPlay) -> Iterator[tuple[str, attacks.Effect]]:
    qualities = {counter.quality for counter in play.counters}
    for quality, skill in QUALITIES.items():
        if skill and quality in qualities:
            yield f"Attacker's quality is {quality}", attacks.Effect(skill, 0)
    yield "From the flank", attacks.FROM_THE_FLANK
    yield "From the rear", attacks.FROM_THE_FLANK.times(attacks.REAR)
    yield "Attacker is damaged", attacks.ATTACKER_DAMAGED
    yield "Target is damaged", attacks.TARGET_DAMAGED
    if play.is_invasion or not all(force.supplied for force in play.forces):
        yield "Attacker is out of supply", attacks.OUT_OF_SUPPLY
        yield "Target is out of supply", attacks.TARGET_OUT_OF_SUPPLY
    yield "Each other enemy next to the attacker", attacks.HARASSED
    yield "Each other friend next to the target", attacks.TARGET_HARASSED
