"""Small battles with scripted dice, set out by hand on a map of 15 by 30 hexes."""

import json
from functools import cache
from typing import NamedTuple

from mechforge.engine.hexes import neighbour
from mechforge.engine.match import Match
from mechforge.engine.table import Event, Table
from mechforge.games.battletech.rules.arcs import ChooseTwist, Twist
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import hit_slot
from mechforge.games.battletech.rules.from_design import prepare_design
from mechforge.games.battletech.rules.machine import Combatant, Force
from mechforge.games.battletech.rules.movement import ChooseMove, Move
from mechforge.games.battletech.rules.movement_phase import movement_phase
from mechforge.games.battletech.rules.options import Options
from mechforge.games.battletech.rules.physical_attacks import DeclarePhysicalAttack, PhysicalAttack
from mechforge.games.battletech.rules.physical_phase import physical_phase
from mechforge.games.battletech.rules.tables import read_tables
from mechforge.games.battletech.rules.to_hit import total
from mechforge.games.battletech.rules.volley import Shot, Volley
from mechforge.games.battletech.rules.weapon_attacks import DeclareFire
from mechforge.games.battletech.rules.weapon_phase import weapon_phase
from mechforge.units.hexmap import HexMap, Terrain
from tests.designs.builder import RULESET, bundled, checked

TABLES = read_tables(RULESET)
N, NE, SE, S, SW, NW = range(6)
HOME = (8, 22)
LIGHT, HEAVY, ROUGH = Terrain(woods=1), Terrain(woods=2), Terrain(rough=True)
HIT, MISS, PASS, FAIL, NO_CRITICAL, CENTER = 12, 2, 12, 2, 7, 7


class Die(NamedTuple):
    """One die in a script, where a bare number is the total of two."""

    face: int


FALL = (Die(1), CENTER, PASS)
"""A 'Mech of up to 50 tons falls on its face, takes it on the center torso, and its warrior is safe."""


def ahead(hexes, way=N, start=HOME):
    return neighbour(start, way, hexes)


def hill(level):
    return Terrain(level=level)


def water(depth):
    return Terrain(water=depth)


def design(**changes):
    """A 50-ton 'Mech that walks 4, fully armored and unarmed, with these changes. It need not be legal."""
    return _design(json.dumps(changes))


@cache
def _design(changes):
    result = checked(**{"armor": "max"} | json.loads(changes))
    assert result.mech, result.diagnostics
    return prepare_design(result.mech, RULESET).machine


@cache
def stock(name):
    return prepare_design(bundled(name).mech, RULESET).machine


def chameleon():
    return stock("Chameleon TRC-4B")


def mech(at, facing=N, machine=None, **warrior):
    return at, facing, machine or design(), warrior


def battle(first, second, terrain=None, **options):
    """Side B has won the Initiative, so side A acts first."""
    forces = tuple(
        Force(
            letter,
            letter,
            tuple(each[2] for each in side),
            tuple(Combatant(n, "Test", **each[3]) for n, each in enumerate(side)),
        )
        for letter, side in zip("AB", (first, second), strict=True)
    )
    state = Battle(forces, _board(tuple((terrain or {}).items())), Options(**options), TABLES)
    state.winner = 1
    for unit, (at, facing, *_) in zip(state.units, (*first, *second), strict=True):
        unit.at = unit.start = at
        unit.facing, unit.phase_level = facing, state.ground.terrain[at].level
    return state


@cache
def _board(terrain):
    return HexMap.of(15, 30, dict(terrain))


def duel(first=None, second=None, hexes=15, terrain=None, facing=S, **options):
    """The battle and its two 'Mechs. The first is at HOME facing north, and the second due north of it."""
    state = battle([mech(HOME, N, first)], [mech(ahead(hexes), facing, second)], terrain, **options)
    return state, *state.units


class Script(Table):
    """A table that rolls just what it is given, and keeps events. As a context, it must use every roll."""

    def __init__(self, *rolls):
        self.rolls, self.events = list(rolls), []
        super().__init__(None, lambda entry: isinstance(entry, Event) and self.events.append(entry))

    def roll(self, count=2):
        assert self.rolls, f"an unexpected roll, after: {self.events[-1:]}"
        roll = self.rolls.pop(0)
        assert isinstance(roll, Die) == (count == 1), f"{count} dice for {roll}, after: {self.events[-1:]}"
        return roll.face if count == 1 else roll

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        assert kind or not self.rolls, f"never rolled: {self.rolls}"

    def told(self, kind, fact):
        return [event.facts[fact] for event in self.events if event.kind == kind]


def passing(decision):
    unit = getattr(decision, "units", [None])[0]
    passes = {ChooseTwist: Twist, DeclareFire: Volley, DeclarePhysicalAttack: PhysicalAttack}
    if isinstance(decision, ChooseMove):
        return Move(unit.number, unit.mode)
    return passes[type(decision)](unit.number) if type(decision) in passes else decision.candidates()[0]


def play(phase, state, *choices, rolls=()):
    """Each choice is made when it is first asked for, and all else is passed. Returns the script."""
    waiting = list(choices)
    with Script(*rolls) as table:
        match, table.asked = Match(phase(state, table), table), []
        while decision := match.decision:
            table.asked.append((type(decision), decision.side))
            choice = next((each for each in waiting if _answers(each, decision)), passing)
            if choice is not passing:
                waiting.remove(choice)
            match.choose(passing(decision) if choice is passing else choice)
    assert not waiting, f"never asked for: {waiting}"
    table.result = getattr(match, "result", None)
    return table


def _answers(choice, decision):
    if not isinstance(choice, decision.choice_type):
        return False
    if not hasattr(choice, "unit"):
        return True
    units = decision.units if hasattr(decision, "units") else [decision.unit]
    return choice.unit in [unit.number for unit in units]


def move(state, *moves, rolls=()):
    return play(movement_phase, state, *moves, rolls=rolls)


def move_refusal(state, choice):
    unit = state.units[choice.unit]
    return ChooseMove(state, unit.side, [unit]).refusal(choice)


def part(unit, name, skip=0):
    return [number for number, each in enumerate(unit.machine.parts) if each.name == name][skip]


def shot(unit, name, mode="", target=None, skip=0, **others):
    """At the first enemy, unless it is `at` a hex."""
    number = part(unit, name, skip)
    names = [each.name for each in unit.machine.parts[number].modes]
    target = None if "at" in others else 1 - unit.side if target is None else target
    return Shot(number, names.index(mode) if mode else 0, target, **others)


def needs(state, unit, name, mode="", **others):
    """A shot's target number, or None if it cannot be made."""
    terms = DeclareFire(state, unit.side, [unit]).terms(unit, shot(unit, name, mode, **others))
    return None if isinstance(terms, str) else total(terms)


def fire_refusal(state, unit, *shots):
    return DeclareFire(state, unit.side, [unit]).refusal(Volley(unit.number, shots))


def fire(state, unit, *shots, rolls=()):
    """A weapon's name stands for its plainest shot."""
    shots = tuple(shot(unit, each) if isinstance(each, str) else each for each in shots)
    return play(weapon_phase, state, Volley(unit.number, shots), rolls=rolls)


def brawl(state, *choices, rolls=()):
    return play(physical_phase, state, *choices, rolls=rolls)


def slot_of(unit, location, name, skip=0):
    slots, parts = unit.machine.section[location].slots, unit.machine.parts
    return [n for n, held in enumerate(slots) if held and parts[held[0]].name.lower() == name.lower()][skip]


def critical(state, unit, location, name, skip=0, rolls=(), keep_checks=False):
    """A critical hit on the named part, which takes effect at once."""
    with Script(*rolls) as table:
        hit_slot(state, table, unit, location, slot_of(unit, location, name, skip))
    unit.refresh()
    if not keep_checks:
        unit.checks.clear()
    return table


def lose(unit, *locations):
    for location in locations:
        unit.lose(location)
    unit.refresh()


def armor_lost(unit):
    """By location, front armor only."""
    whole = unit.machine.section
    return {at: whole[at].armor - left for at, left in unit.armor.items() if left < whole[at].armor}
