"""Morale: units that lose elements may break, and broken units may rout or recover."""

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.leaving import may_withdraw
from mechforge.games.battleforce2.rules.movement import Mobility, Move
from mechforge.games.battleforce2.rules.unit import AEROSPACE, INFANTRY, Unit

BASE = 8


def recovery_number(unit: Unit) -> int:
    return BASE + 2 * min(member.skill for member in unit.alive)


def check_number(unit: Unit) -> int:
    return recovery_number(unit) + (unit.kind in INFANTRY) - (unit.kind == "mech") + bool(unit.morale)


def checks(battle: Battle) -> Play[None]:
    """At the end of a phase. A routed unit that is off the map or flies is gone at once."""
    for unit in (*battle.units[0], *battle.units[1]):
        needs_morale_check, unit.needs_morale_check = unit.needs_morale_check, False
        if not needs_morale_check or not unit.in_play or unit.morale == "routed":
            continue
        number = check_number(unit)
        roll = yield from roll_with_luck(battle, "morale", number, unit, None)
        if roll < number:
            unit.morale, unit.broke_in_turn = "routed" if unit.morale else "broken", battle.public.turn
            battle.count(unit.side, f"units {unit.morale}")
        result = f"is {unit.morale}" if roll < number else "holds"
        text = f"{unit.label} checks morale: needs {number}, rolls {roll}, and {result}."
        battle.record("morale", text, unit=unit.label, number=number)
        flown = unit.where == "support" or (unit.kind in AEROSPACE and unit.airborne)
        if unit.morale == "routed" and flown and may_withdraw(battle, unit):
            battle.remove(unit, "retreated")


def recover(battle: Battle) -> Play[None]:
    for unit in (*battle.units[0], *battle.units[1]):
        if unit.morale == "broken" and unit.in_play and unit.broke_in_turn < battle.public.turn:
            number = recovery_number(unit)
            roll = yield from roll_with_luck(battle, "morale", number, unit, None)
            if roll >= number:
                unit.morale = ""
                battle.count(unit.side, "units rallied")
            text = f"{unit.label} tries to recover its nerve: needs {number}, rolls {roll}."
            battle.record("rally", text, unit=unit.label, number=number)


def flight(mobility: Mobility) -> Move:
    """A routed unit's move: off its home edge, or as near to it as it can get."""
    unit, board = mobility.unit, mobility.ground.board
    home = mobility.field.public.homes[unit.side]
    mobility.barred = mobility.ships
    if exits := mobility.exits(home):
        return exits[0]
    moves = [
        (board.from_edge(at, home), cost, Move(unit.number, path, unit.facing, jump))
        for jump, ways in ((False, mobility.walks()), (True, mobility.landings))
        for at, (cost, path) in ways.items()
        if at not in mobility.taken
    ]
    best = min(moves)[2] if moves else mobility.stay()
    return best if best.path else mobility.stay()
