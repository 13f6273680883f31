"""Small battles for tests: units already in their hexes, scripted dice and scripted choices."""

from dataclasses import replace

from mechforge.engine.dice import ScriptedDice
from mechforge.engine.match import Match
from mechforge.engine.table import Event, Table
from mechforge.games.battleforce2.rules import combat
from mechforge.games.battleforce2.rules.attacks import Attack, ChooseAttack, Shot, line_for, target_number
from mechforge.games.battleforce2.rules.force import Force, Posting
from mechforge.games.battleforce2.rules.marching import march
from mechforge.games.battleforce2.rules.movement import Mobility, Move
from mechforge.games.battleforce2.rules.options import Environment, Options
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.special.support import put_in_box
from mechforge.games.battleforce2.rules.special.task import Task
from mechforge.games.battleforce2.rules.tables import read_tables
from mechforge.games.battleforce2.rules.tasks import ChooseTask, tasks
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.element import Element
from mechforge.units.hexmap import HexMap, Terrain

RULESET = load_ruleset()
TABLES = read_tables(RULESET)
N, NE, SE, S, SW, NW = range(6)
WOODS, FOREST, WATER = Terrain(woods=1), Terrain(woods=2), Terrain(water=1)
ROUGH, RUBBLE = Terrain(rough=True), Terrain(rubble=True)
BASE, CITY, FORTRESS = (Terrain(building=kind, height=1) for kind in (1, 2, 3))
HIT, MISS, NO_CRITICAL = 12, 2, 2


def road(terrain=Terrain()):  # noqa: B008
    """From north to south."""
    return terrain._replace(road=True, exits=0b1001, bridge=terrain.water is not None)


def mech(mp=4, damage=(3, 2, 1), armor=5, structure=4, has="", **more):
    figures = {"jump": False, "overheat": 0, "weight_class": "medium", "points": 10} | more
    pointblank, medium, long = damage
    return Element(
        "Trooper",
        mp,
        armor=armor,
        structure=structure,
        pointblank=pointblank,
        medium=medium,
        long=long,
        specials=tuple(has.split()),
        **figures,
    )


def tank(motive="t", **more):
    return mech(**{"armor": 0, "structure": 5, "kind": "vehicle", "motive": motive} | more)


def troops(**more):
    return mech(**{"mp": 1, "damage": (1, 1, 0), "armor": 3, "structure": 0, "kind": "infantry"} | more)


def fighter(**more):
    return mech(**{"mp": 6, "armor": 6, "structure": 0, "kind": "fighter"} | more)


def dropship(**more):
    return mech(**{"mp": 3, "armor": 10, "structure": 10, "kind": "dropship"} | more)


def unit(*elements, at=None, facing=N, skill=0, id="", leads=(), battalion=0, **posting):
    """`leads` has its subordinates' IDs. `skill` is one modifier, or one for each element."""
    elements = elements or (mech(),)
    skills = skill if isinstance(skill, tuple) else (skill,) * len(elements)
    members = tuple(
        FieldedElement(each.name, each, own, each.points) for each, own in zip(elements, skills, strict=True)
    )
    piece = BattleForceUnit("Unit", id[:-1] or "U", members, elements[0].weight_class, int(id[-1:] or 0))
    piece = replace(
        piece, subordinates=tuple(leads), commands="company" if leads else "", battalion=battalion
    )
    return Posting(piece, at, facing, **posting)


def force(letter, postings, **more):
    postings = postings if isinstance(postings, list) else [postings]
    numbered = (
        each if each.unit.number else replace(each, unit=replace(each.unit, number=n))
        for n, each in enumerate(postings, 1)
    )
    return Force(letter, letter, tuple(numbered), **more)


def set_up(
    a,
    b,
    terrain=None,
    size=(16, 17),
    mission="stand-up fight",
    weather=None,
    forces=({}, {}),
    home="south",
    **options,
):
    sides = force("A", a, **forces[0]), force("B", b, **forces[1])
    rules = Options(environment=Environment(**weather or {}), **options)
    return Setup(sides, TABLES, (HexMap.of(*size, terrain),), mission, rules, home)


class D6(int):
    """The roll of one die. A plain number is the roll of two."""


class Game:
    """A battle in its first turn. Side A's home edge is the south. `a` and `b` are each side's first unit."""

    def __init__(self, a=None, b=None, *, placed=True, **public):
        self.events, self.asked = [], []
        self.table = Table(
            ScriptedDice(()), lambda entry: isinstance(entry, Event) and self.events.append(entry)
        )
        self.setup = set_up(a or unit(at=(5, 10)), b or unit(at=(16, 1), facing=S), **public)
        self.battle = battle = self.setup.battle(self.table)
        self.ground, self.own, self.foes = battle.ground, *battle.units
        self.a, self.b = self.own[0], self.foes[0]
        battle.public.turn = int(placed)
        for side in (0, 1) if placed else ():
            for each, posting in zip(battle.units[side], battle.forces[side].postings, strict=False):
                each.position = "air" if each.kind in ("fighter", "dropship") and not posting.grounded else ""
                if posting.climbed:
                    each.position = "inside" if each.kind == "infantry" else "roof"
                if posting.box:
                    put_in_box(each, side, posting.box)
                elif posting.at:
                    each.where, each.at, each.facing = "map", posting.at, posting.facing
                if posting.hidden:
                    each.hidden, each.identified = True, False
                    each.show()

    def run(self, play, *choices, rolls=()):
        """Play a part of the game, which must use just these choices and rolls.

        A choice may be a function of the decision.
        """
        faces = [
            face
            for roll in rolls
            for face in ((roll,) if isinstance(roll, D6) else (roll // 2, roll - roll // 2))
        ]
        self.table.dice = dice = ScriptedDice(faces)
        result = play() if callable(play) else None
        if not callable(play):
            match = Match(play, self.table)
            for choice in choices:
                self.asked.append(match.decision)
                match.choose(choice(match.decision) if callable(choice) else choice)
            assert match.decision is None, f"{type(match.decision).__name__} is still asked"
            result = match.result
        assert not dice.left, "some dice were not rolled"
        return result

    def told(self, kind, fact):
        return [event.facts[fact] for event in self.events if event.kind == kind]

    def mobility(self, mover=None):
        mover = mover or self.a
        return Mobility(self.battle.view(mover.side), mover)

    def cost(self, *path, mover=None, **how):
        """The MP of a move, or None if it is illegal."""
        mobility = self.mobility(mover)
        move = Move(mobility.unit.number, path, **{"facing": mobility.unit.facing} | how)
        return None if mobility.refusal(move) else mobility.cost(move)

    def move(self, *path, mover=None, choices=(), rolls=(), **how):
        mobility = self.mobility(mover)
        move = Move(mobility.unit.number, path, **{"facing": mobility.unit.facing} | how)
        assert mobility.refusal(move) is None
        self.run(march(self.battle, mobility, move), *choices, rolls=rolls)

    def declared(self, shots, by, at, spotter):
        by = by or self.a
        target = at or self.battle.units[1 - by.side][0]
        view = self.battle.view(by.side)
        attack = Attack(by.number, target.number, shots or (Shot(0, 0),), spotter)
        waiting = [by] if by.may_attack else []
        return by, target, attack, ChooseAttack(view, waiting, view.enemies).refusal(attack)

    def number(self, *shots, by=None, at=None, spotter=None):
        """The first shot's target number, or None if the attack is illegal."""
        by, target, attack, refusal = self.declared(shots, by, at, spotter)
        if refusal:
            return None
        shot, line = attack.shots[0], line_for(self.battle, by.side, attack)
        return target_number(line, by.members[shot.element], target, target.members[shot.target], shot.blow)

    def attack(self, *shots, by=None, at=None, spotter=None, choices=(), rolls=(HIT,)):
        """A unit's attack, as in a fresh Combat Phase. Returns the boxes that each target element loses."""
        for member in (by or self.a).members:
            member.attacks_used = 0
        by, target, attack, refusal = self.declared(shots, by, at, spotter)
        assert refusal is None
        before = boxes(target)
        self.run(combat.resolve(self.battle, by.side, attack), *choices, rolls=rolls)
        return [old - new for old, new in zip(before, boxes(target), strict=True)]

    def give(self, holder, command, face_up=False):
        """Put a counter on a unit, from a cup that may have any command."""
        notes = self.battle.notes[holder.side]
        notes.commands += (command,)
        holder.counter, holder.face_up = len(notes.commands) - 1, face_up
        if face_up:
            holder.active_commands.add(command)
            holder.refresh()


def boxes(target):
    return [member.boxes for member in target.members]


def duel(a=None, b=None, gap=3, **public):
    """Two units that face each other in column 5, with A in row 10."""
    first, second = (each if isinstance(each, tuple) else (each or mech(),) for each in (a, b))
    return Game(unit(*first, at=(5, 10)), unit(*second, at=(5, 10 - gap), facing=S), **public)


def north(hexes):
    """The path of that many hexes from 0510."""
    return [(5, 10 - step) for step in range(1, hexes + 1)]


def do(game, kind, at=None, rolls=()):
    for member in game.a.members:
        member.attacks_used = 0
    game.run(tasks(game.battle, 0), Task(0, kind, at), rolls=rolls)


def can(game, kind, at=None):
    asked = next(tasks(game.battle, 0), None)
    return isinstance(asked, ChooseTask) and not asked.refusal(Task(0, kind, at))
