"""Morale: units that lose elements may break, and broken units may rout or recover."""

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import lucky_roll
from mechforge.games.battleforce2.rules.leaving import may_withdraw
from mechforge.games.battleforce2.rules.movement import Legs, Move
from mechforge.games.battleforce2.rules.unit import AEROSPACE, INFANTRY, Unit

BASE = 8


def nerve_number(unit: Unit) -> int:
    return BASE + 2 * min(member.skill for member in unit.alive)


def check_number(unit: Unit) -> int:
    return nerve_number(unit) + (unit.kind in INFANTRY) - (unit.kind == "mech") + bool(unit.morale)


def checks(battle: Battle) -> Play[None]:
    """At the end of a phase. A routed unit that is off the map or flies is gone at once."""
    for unit in (*battle.units[0], *battle.units[1]):
        shaken, unit.shaken = unit.shaken, False
        if not shaken or not unit.in_play or unit.morale == "routed":
            continue
        number = check_number(unit)
        roll = yield from lucky_roll(battle, "morale", number, unit, None)
        if roll < number:
            unit.morale, unit.broke_in = "routed" if unit.morale else "broken", battle.terms.turn
            battle.count(unit.side, f"units {unit.morale}")
        result = f"is {unit.morale}" if roll < number else "holds"
        text = f"{unit.tag} checks morale: needs {number}, rolls {roll}, and {result}."
        battle.record("morale", text, unit=unit.tag, number=number)
        flown = unit.where == "support" or (unit.kind in AEROSPACE and unit.airborne)
        if unit.morale == "routed" and flown and may_withdraw(battle, unit):
            battle.remove(unit, "retreated")


def recover(battle: Battle) -> Play[None]:
    for unit in (*battle.units[0], *battle.units[1]):
        if unit.morale == "broken" and unit.in_play and unit.broke_in < battle.terms.turn:
            number = nerve_number(unit)
            roll = yield from lucky_roll(battle, "morale", number, unit, None)
            if roll >= number:
                unit.morale = ""
                battle.count(unit.side, "units rallied")
            text = f"{unit.tag} tries to recover its nerve: needs {number}, rolls {roll}."
            battle.record("rally", text, unit=unit.tag, number=number)


def flight(legs: Legs) -> Move:
    """A routed unit's move: off its home edge, or as near to it as it can get."""
    unit, board = legs.unit, legs.ground.board
    home = legs.field.terms.homes[unit.side]
    legs.barred = legs.ships
    if exits := legs.exits(home):
        return exits[0]
    moves = [
        (board.from_edge(at, home), cost, Move(unit.number, path, unit.facing, jump))
        for jump, ways in ((False, legs.walks()), (True, legs.landings))
        for at, (cost, path) in ways.items()
        if at not in legs.taken
    ]
    best = min(moves)[2] if moves else legs.stay()
    return best if best.path else legs.stay()
