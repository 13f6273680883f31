"""Turning a command counter face-up, and the two commands that answer other things: jamming and luck."""

from collections.abc import Iterator

from mechforge.engine.hexes import distance
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.command_lists import FALL_BACK, JAM, LUCK, NEGATIVE
from mechforge.games.battleforce2.rules.decisions import Whether
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.unit import Unit


class ChooseJam(Whether):
    """Whether to jam the `command` that the enemy's `unit` has just turned up."""

    log_name = "ChooseJam"

    def __init__(self, view: View, unit: Unit, command: str) -> None:
        super().__init__(view)
        self.unit, self.command = unit, command


class ChooseReroll(Whether):
    """Whether to have a `roll` that needed `number` made again. `own` is whether this side made it.

    `purpose` is `attack`, `critical`, `mines`, `fire`, `morale`, `landing` or `gravity`. `stake` is the
    damage that hangs on it, where that is known.
    """

    log_name = "ChooseReroll"

    def __init__(self, view: View, purpose: str, roll: int, number: int, own: bool, stake: int) -> None:
        super().__init__(view)
        self.purpose, self.roll, self.number, self.own, self.stake = purpose, roll, number, own, stake


def holds(battle: Battle, unit: Unit, command: str) -> bool:
    """Whether a unit has that command face-down, and is fit to use it."""
    return unit.counter is not None and not unit.morale and battle.command_on(unit) == command


def chain_below(unit: Unit) -> Iterator[Unit]:
    """A unit and all under it. Nothing passes through a unit that has been lost."""
    yield unit
    for subordinate in unit.subordinates:
        if subordinate.in_play:
            yield from chain_below(subordinate)


def screened(field: Field, unit: Unit) -> bool:
    """Whether a unit has ECM, or is beside a friend that has."""
    near = (other for other in field.on_map(unit.side) if distance(other.at, unit.at) <= 1)
    return "ecm" in unit.has or (unit.where == "map" and any("ecm" in other.has for other in near))


def turn_up(battle: Battle, unit: Unit) -> str:
    command = battle.command_on(unit)
    unit.face_up = True
    battle.count(unit.side, f"command:{command}")
    battle.record("command", f"{unit.label} turns up {command}", unit=unit.label, command=command)
    return command


def activate(battle: Battle, unit: Unit) -> Play[bool]:
    """Use the command on a unit. Returns whether it took effect."""
    command, enemy = turn_up(battle, unit), 1 - unit.side
    jammer = next((other for other in battle.units[enemy] if holds(battle, other, JAM)), None)
    if jammer and command not in NEGATIVE:
        view = battle.view(enemy)
        if (yield from ask(ChooseJam(view, view.enemies[unit.number], command))):
            turn_up(battle, jammer)
            works = not screened(battle, unit)
            text = f"{command} is jammed." if works else f"ECM defeats the jamming of {unit.label}."
            battle.record("jam", text, works=works)
            if works:
                return False
    for each in chain_below(unit) if command == FALL_BACK else (unit,):
        each.active_commands.add(command)
        each.refresh()
    return True


def roll_with_luck(
    battle: Battle, purpose: str, number: int, roller: Unit | None, against: Unit | None, stake: int = 0
) -> Play[int]:
    """A 2D6 roll by one unit or against one, which either may have made again by Luck of the Fox."""
    roll = battle.roll()
    for unit in (roller, against):
        if unit and unit.counter is not None and holds(battle, unit, LUCK):
            decision = ChooseReroll(battle.view(unit.side), purpose, roll, number, unit is roller, stake)
            if (yield from ask(decision)) and (yield from activate(battle, unit)):
                roll = battle.roll()
    return roll
