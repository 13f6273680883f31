"""Boards and planets set up by hand, with scripted dice and choices."""

from functools import cache

from mechforge.convert.planetary_assault_table import stock_counter
from mechforge.engine.dice import ScriptedDice
from mechforge.engine.match import Match
from mechforge.engine.table import Event, Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import OFF, Board, Field, Piece
from mechforge.games.planetary_assault.rules.combat_phase import combat_phase
from mechforge.games.planetary_assault.rules.end_phase import end_phase
from mechforge.games.planetary_assault.rules.globe import HEXES, hex_named
from mechforge.games.planetary_assault.rules.movement import destinations
from mechforge.games.planetary_assault.rules.movement_phase import movement_phase
from mechforge.games.planetary_assault.rules.orders import Command, Order
from mechforge.games.planetary_assault.rules.planet import Planet
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.rules.tables import read_tables
from mechforge.games.planetary_assault.rules.terms import Force, Terms
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.counter import Counter

RULESET = load_ruleset()
TABLES = read_tables(RULESET)
LIGHT, MEDIUM, HEAVY, ASSAULT = (f"{size} company (IS)" for size in ("Light", "Medium", "Heavy", "Assault"))
INFANTRY, TANKS, VTOL = "Infantry battalion", "Medium vehicle company", "VTOL company"
FIGHTER, DROPSHIP, WARSHIP = "Medium fighter squadron", "Large DropShip group", "Small WarShip"
CONVOY, SUBMARINE = "Supply convoy", "Submarine company"
NORTH, EAST, SOUTH, WEST = range(4)
GIANT = Counter("Giant", "MA", 1, 20, 4, 10)
"""Whatever it hits, it destroys."""


@cache
def stock(name, quality="regular"):
    return name if isinstance(name, Counter) else stock_counter(name, RULESET, quality)


class One(int):
    """A roll of one die, among totals of two."""


def table(*rolls):
    """`events` gathers what it hears."""
    faces = []
    for roll in rolls:
        faces += [int(roll)] if isinstance(roll, One) else [roll // 2, roll - roll // 2]
    events = []
    made = Table(ScriptedDice(faces), lambda entry: isinstance(entry, Event) and events.append(entry))
    made.events = events
    return made


def play(game, dice, **answers):
    """Answer each kind of decision from its list, or else with its first candidate. All dice must be used.

    Returns the result and the decisions that were asked.
    """
    match, asked = Match(game, dice), []
    answers = {kind: list(choices) for kind, choices in answers.items()}
    while decision := match.decision:
        asked.append(decision)
        waiting = answers.get(type(decision).__name__)
        match.choose(waiting.pop(0) if waiting else decision.candidates()[0])
    assert not dice.dice.left and not any(answers.values())
    return match.result, asked


def of_kind(asked, name):
    return [decision for decision in asked if type(decision).__name__ == name]


def box(name):
    return 5 * (int(name[1]) - 1) + "abcde".index(name[0])


def piece(side, name, at=None, facing=None, quality="regular", **state):
    made = Piece(
        side, "AB"[side], TABLES.with_ratings(stock(name, quality)), box=box(at) if at else OFF, **state
    )
    if facing is not None:
        made.facing = facing
    return made


def board(*pieces, terrain="plains", shore=""):
    made = Board(Field.of(terrain, shore), TABLES, pieces)
    for each in pieces:
        at, each.box = each.box, OFF
        if at != OFF:
            made.put(each, at)
    return made


def place(name):
    return hex_named(name) if isinstance(name, str) else name


def planet(ground=".", hexes=None, **features):
    """One terrain, but for `hexes`, which gives a letter the names of its hexes."""
    letters = [ground] * len(HEXES)
    for letter, names in (hexes or {}).items():
        for name in names.split():
            letters[place(name)] = letter
    return Planet("".join(letters), **features)


def setup(attacker=(), defender=(), on=None, relief=(), **terms):
    forces = (
        Force("Blue", "A", (*map(stock, attacker),)),
        Force("Red", "B", (*map(stock, defender),), relief),
    )
    made = tuple(map(stock, (CONVOY, "Base", "JumpShip")))
    return Setup(forces, TABLES, Terms(**{"kind": "assault"} | terms), planet=on or planet(), stock=made)


class War:
    """An invasion in its first turn, with nothing on the map. `points` are what the forces cost."""

    def __init__(self, on=None, points=(0, 0), **terms):
        self.campaign = setup(on=on, **terms).campaign()
        purses = (Counter("Purse", "GC", 0, 0, 0, 0, each) for each in points)
        self.campaign.forces = tuple(Force(n, n, (purse,)) for n, purse in zip("AB", purses, strict=True))
        self.world = self.campaign.world
        self.world.turn = 1

    def add(self, side, name, at, quality="regular", aboard=None):
        unit = self.campaign.add(side, stock(name, quality), place(at))
        if unit.arm == arms.CITY:
            self.world.cities[unit.place] = 1
        if aboard:
            unit.embark(aboard)
        return unit

    def reach(self, unit):
        return set(destinations(self.campaign.view(unit.side), unit))

    def refusal(self, kind, unit, to=None, *others):
        return Command(unit.side, self.campaign.view(unit.side)).refusal(order(kind, unit, to, *others))

    def move(self, side, *orders, rolls=(), **answers):
        dice = table(*rolls)
        play(movement_phase(self.campaign, side, dice), dice, Command=orders, **answers)
        return dice.events

    def fight(self, side, rolls=(), **answers):
        dice = table(*rolls)
        self.asked = play(combat_phase(self.campaign, side, dice), dice, **answers)[1]
        return dice.events

    def end(self, **answers):
        dice = table()
        asked = play(end_phase(self.campaign, dice), dice, **answers)[1]
        self.world.turn += 1
        return asked

    def holder(self, at):
        return self.campaign.control().holder(place(at))

    def supplied(self, unit):
        return self.campaign.piece(unit, self.campaign.control()).supplied

    def at(self, side, at):
        return sorted(unit.arm for unit in self.campaign.at(side, place(at)))


def order(kind, unit, to=None, *others):
    return Order(kind, unit.number, place(to), tuple(each.number for each in others))
