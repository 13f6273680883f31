"""Morale: units that lose elements may break, and broken units may rout or recover.

Rulebook: "Morale Checks", "Broken Morale", "Recovering Nerve".
"""

from mechforge.engine.match import Play
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.leaving import may_withdraw
from mechforge.games.battleforce2.rules.movement import Mobility, Move
from mechforge.games.battleforce2.rules.unit import AEROSPACE, INFANTRY, Unit

BASE_NUMBER = 8


def recovery_number(unit: Unit) -> int:
    """The roll that a broken unit needs to recover. Its best warrior's skill counts double."""
    return BASE_NUMBER + 2 * min(member.skill for member in unit.alive)


def check_number(unit: Unit) -> int:
    """The roll that a unit needs to pass a morale check."""
    number = recovery_number(unit)
    if unit.kind in INFANTRY:
        number += 1
    if unit.kind == "mech":
        number -= 1
    if unit.morale == "broken":
        number += 1
    return number


def checks(battle: Battle) -> Play[None]:
    """At the end of a phase, check the morale of each unit that has lost an element in it.

    One failure breaks a unit, and a second routs it. A routed unit that flies or is on the support map leaves
    at once.
    """
    for unit in battle.all_units():
        if not unit.needs_morale_check:
            continue
        unit.needs_morale_check = False
        if not unit.in_play or unit.morale == "routed":
            continue
        number = check_number(unit)
        roll = yield from roll_with_luck(battle, "morale", number, roller=unit)
        result = "holds"
        if roll < number:
            unit.morale = "routed" if unit.morale == "broken" else "broken"
            unit.broke_in_turn = battle.public.turn
            battle.count(unit.side, f"units {unit.morale}")
            result = f"is {unit.morale}"
        text = f"{unit.label} checks morale: needs {number}, rolls {roll}, and {result}."
        battle.record("morale", text, unit=unit.label, number=number)
        leaves_at_once = unit.where == "support" or (unit.kind in AEROSPACE and unit.airborne)
        if unit.morale == "routed" and leaves_at_once and may_withdraw(battle, unit):
            battle.remove(unit, "retreated")


def recover(battle: Battle) -> Play[None]:
    """In the End Phase, let each unit that broke in an earlier turn try to recover its nerve."""
    for unit in battle.all_units():
        if unit.morale == "broken" and unit.in_play and unit.broke_in_turn < battle.public.turn:
            number = recovery_number(unit)
            roll = yield from roll_with_luck(battle, "morale", number, roller=unit)
            if roll >= number:
                unit.morale = ""
                battle.count(unit.side, "units rallied")
            text = f"{unit.label} tries to recover its nerve: needs {number}, rolls {roll}."
            battle.record("rally", text, unit=unit.label, number=number)


def flight(mobility: Mobility) -> Move:
    """A routed unit's move: off its home edge, or as near to it as it can get."""
    unit = mobility.unit
    board = mobility.ground.board
    home = mobility.field.public.homes[unit.side]
    # Unlike a broken unit, it may come nearer to the enemy on its way.
    mobility.barred = mobility.dropships
    exits = mobility.exits(home)
    if exits:
        return exits[0]
    moves = [
        (board.from_edge(at, home), cost, Move(unit.number, path, unit.facing, jump))
        for jump, reach in ((False, mobility.walks()), (True, mobility.landings))
        for at, (cost, path) in reach.items()
        if at not in mobility.taken
    ]
    if not moves:
        return mobility.stay()
    _, _, best = min(moves)
    return best if best.path else mobility.stay()
