"""Small battles with scripted dice, set out by hand."""

from dataclasses import replace

from mechforge.engine.dice import ScriptedDice
from mechforge.engine.match import Match, Secret
from mechforge.engine.table import Event, Table
from mechforge.engine.tabletop import Disc, rectangle
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.combat import make_attack
from mechforge.games.alpha_strike.rules.deployment import place
from mechforge.games.alpha_strike.rules.force import Combatant, Force
from mechforge.games.alpha_strike.rules.movement import ChooseMove, Move, make_move
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.tables import read_tables
from mechforge.games.alpha_strike.rules.terrain import Piece
from mechforge.games.alpha_strike.rules.turn import end_phase
from mechforge.rulesets.ruleset import load_ruleset
from mechforge.units.card import Card, Damage, movement_modifier

TABLES = read_tables(load_ruleset())
BASE = 1.25
HIT, MISS, NO_CRITICAL = 11, 2, 5


def card(damage="3/3/2", *specials, name="Test", size=2, move='10"', armor=5, structure=4, **others):
    figures = {"tmm": movement_modifier(int(move.split('"')[0])), "pv": 30, "type": "BM"} | others
    short, medium, long = map(Damage.parse, damage.split("/"))
    return Card(
        name=name, size=size, move=move, armor=armor, structure=structure, specials=specials,
        short=short, medium=medium, long=long, **figures,
    )  # fmt: skip


def mech(x, y, figures=None, *, facing=None, skill=4, abilities=()):
    return Combatant(figures or card(), skill, tuple(abilities), (x, y, facing))


def force(letter, fighters, **others):
    fighters = [each if isinstance(each, Combatant) else Combatant(each) for each in fighters]
    ahead = 180.0 * (letter == "B")
    faced = [
        replace(f, start=(*f.start[:2], ahead)) if f.start and f.start[2] is None else f for f in fighters
    ]
    return Force(f"Side {letter}", letter, tuple(faced), **others)


def setup(south, north, *pieces, objective="pickup", a=None, b=None, **options):
    forces = (force("A", south, **a or {}), force("B", north, **b or {}))
    objectives = (objective, objective) if isinstance(objective, str) else objective
    return Setup(forces, TABLES, Options(**options), objectives, pieces=pieces, layout="open")


def battle(south, north, *pieces, mode="ground", **others):
    """Turn 1, with every unit placed and having moved in `mode`."""
    agreed = setup(south, north, *pieces, **others)
    state = agreed.battle()
    state.turn = 1
    for unit, fighter in zip(state.units, (f for side in agreed.forces for f in side.fighters), strict=True):
        if fighter.start:
            place(state, unit, fighter.start[:2], fighter.start[2])
            unit.mode = mode
    return state


def duel(attacker=None, target=None, *pieces, inches=4, facing=180, mode="ground", skill=4, **others):
    """Two units on the line x = 24, the first at y = 2, with `inches` between their bases."""
    south, north = mech(24, 2, attacker, skill=skill), mech(24, 2 + BASE + inches, target, facing=facing)
    return battle([south], [north], *pieces, mode=mode, **others)


def strip(kind, south, north, height=0, **others):
    """Terrain across the whole table, between two values of y."""
    return Piece(kind, rectangle((24, (south + north) / 2), 48, north - south), height, **others)


def disc(kind, x, y, diameter, height=0):
    return Piece(kind, Disc((x, y), diameter / 2), height)


def building(x, y, kind="medium", height=2, size=(4, 4)):
    return Piece("building", rectangle((x, y), *size), height, kind)


class D6(int):
    """One die among the 2D6 totals given to `rolling`."""


class Scripted(Table):
    def __init__(self, rolls):
        faces = [face for r in rolls for face in ([r] if isinstance(r, D6) else [r // 2, r - r // 2])]
        self.entries = []
        super().__init__(ScriptedDice(faces), self.entries.append)

    def told(self, kind):
        return [entry for entry in self.entries if isinstance(entry, Event) and entry.kind == kind]


def rolling(*rolls):
    return Scripted(rolls)


def through(play, table, *choices):
    """Run part of a game to its end, with exactly these choices and all the table's dice."""
    match = Match(play, table)
    for choice in choices:
        match.choose(choice)
    assert match.decision is None, f"{type(match.decision).__name__} is still to be made"
    assert not table.dice.left, "some dice were not rolled"
    return match.result


def attack_decision(state, unit=0):
    return ChooseAttack(state.units[unit].side, state, [state.units[unit]])


def attack_roll(state, kind="weapon", target=1, unit=0, **others):
    return attack_decision(state, unit).attack_rolls(Attack(unit, kind, target, **others))[0]


def attack_refusal(state, kind="weapon", target=1, unit=0, **others):
    return attack_decision(state, unit).refusal(Attack(unit, kind, target, **others))


def attack(state, *rolls, kind="weapon", target=1, unit=0, choices=(), **others):
    table, declared = rolling(*rolls), Attack(unit, kind, target, **others)
    through(make_attack(state, table, attack_decision(state, unit), declared), table, *choices)
    return table


def to(state, *points, mode="ground", unit=0, facing=0.0, **others):
    return Move(unit, mode, (state.units[unit].spot.at, *points), facing, **others)


def move_refusal(state, *points, unit=0, **others):
    mover = state.units[unit]
    return ChooseMove(mover.side, state, [mover]).refusal(to(state, *points, unit=unit, **others))


def move(state, *points, rolls=(), **others):
    assert move_refusal(state, *points, **others) is None
    table = rolling(*rolls)
    make_move(state, table, to(state, *points, **others))
    assert not table.dice.left
    return table


def end_turn(state, *rolls, choices=()):
    """The End Phase; then the next turn begins, with every unit having made a Ground Move."""
    table = rolling(*rolls)
    through(end_phase(state, table), table, *choices)
    state.turn += 1
    for unit in state.units:
        unit.begin_turn()
        unit.mode = "ground"
    return table


def hands(first=(), second=()):
    return [Secret(0, list(first)), Secret(1, list(second))]


def pips(unit):
    return (unit.armor, unit.structure)
