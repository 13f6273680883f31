"""Turning a command counter face-up, and the commands Jam Transmission and Luck of the Fox.

Rulebook: "Using Commands", "Command Effects".
"""

from collections.abc import Iterator

from mechforge.engine.hexes import distance
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Whether
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.command_lists import FALL_BACK, JAM, LUCK, NEGATIVE


class ChooseJam(Whether):
    """Whether to jam the `command` that the enemy's `unit` has just turned up."""

    log_name = "ChooseJam"

    def __init__(self, view: View, unit: Unit, command: str) -> None:
        super().__init__(view)
        self.unit = unit
        self.command = command


class ChooseReroll(Whether):
    """Whether to use Luck of the Fox on a `roll` that needed `number`.

    `own` is whether this side made the roll. `purpose` is `attack`, `critical`, `mines`, `fire`, `morale`,
    `landing` or `gravity`. `stake` is the damage that depends on it, where that is known.
    """

    log_name = "ChooseReroll"

    def __init__(self, view: View, purpose: str, roll: int, number: int, own: bool, stake: int) -> None:
        super().__init__(view)
        self.purpose = purpose
        self.roll = roll
        self.number = number
        self.own = own
        self.stake = stake


def holds(battle: Battle, unit: Unit, command: str) -> bool:
    """Whether a unit has that command face-down, and is fit to use it."""
    return unit.counter is not None and not unit.morale and battle.command_on(unit) == command


def chain_below(unit: Unit) -> Iterator[Unit]:
    """A unit and every unit under its command. The chain stops at a unit that has been lost."""
    yield unit
    for subordinate in unit.subordinates:
        if subordinate.in_play:
            yield from chain_below(subordinate)


def screened(field: Field, unit: Unit) -> bool:
    """Whether a unit is safe from Jam Transmission: it has ECM, or is beside a friend that has."""
    near = (other for other in field.on_map(unit.side) if distance(other.at, unit.at) <= 1)
    return "ecm" in unit.has or (unit.where == "map" and any("ecm" in other.has for other in near))


def turn_up(battle: Battle, unit: Unit) -> str:
    """Show the command on a unit, and return it."""
    command = battle.command_on(unit)
    unit.face_up = True
    battle.count(unit.side, f"command:{command}")
    battle.record("command", f"{unit.label} turns up {command}", unit=unit.label, command=command)
    return command


def activate(battle: Battle, unit: Unit) -> Play[bool]:
    """Use the command on a unit. Returns whether it took effect, for the enemy may jam it."""
    command = turn_up(battle, unit)
    if command not in NEGATIVE and (yield from _is_jammed(battle, unit, command)):
        return False
    affected = chain_below(unit) if command == FALL_BACK else (unit,)
    for each in affected:
        each.active_commands.add(command)
        each.refresh()
    return True


def _is_jammed(battle: Battle, unit: Unit, command: str) -> Play[bool]:
    """Offer the enemy its Jam Transmission, if it holds one. Returns whether that cancels the command."""
    enemy = 1 - unit.side
    jammer = next((other for other in battle.units[enemy] if holds(battle, other, JAM)), None)
    if jammer is None:
        return False
    view = battle.view(enemy)
    wanted = yield from ask(ChooseJam(view, view.enemies[unit.number], command))
    if not wanted:
        return False
    turn_up(battle, jammer)
    works = not screened(battle, unit)
    text = f"{command} is jammed." if works else f"ECM defeats the jamming of {unit.label}."
    battle.record("jam", text, works=works)
    return works


def roll_with_luck(
    battle: Battle,
    purpose: str,
    number: int,
    *,
    roller: Unit | None = None,
    against: Unit | None = None,
    stake: int = 0,
) -> Play[int]:
    """A 2D6 roll that needs `number`, made by the unit `roller` or `against` a unit.

    Either unit may have it rolled again by Luck of the Fox. `ChooseReroll` explains `purpose` and `stake`.
    """
    roll = battle.roll()
    for unit in (roller, against):
        if unit and unit.counter is not None and holds(battle, unit, LUCK):
            view = battle.view(unit.side)
            wanted = yield from ask(
                ChooseReroll(view, purpose, roll, number, own=unit is roller, stake=stake)
            )
            if wanted and (yield from activate(battle, unit)):
                roll = battle.roll()
    return roll
