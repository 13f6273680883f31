"""The Command Phase: used counters come back, one is drawn or passed down the chain, and any are used.

Rulebook: "Placing Command Counters", "Using Commands".
"""

from typing import Literal

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import activate, turn_up
from mechforge.games.battleforce2.rules.decisions import Listed, PickUnit
from mechforge.games.battleforce2.rules.field import CLAIMED, View
from mechforge.games.battleforce2.rules.missions import DEFENDER, HOLD_THE_LINE
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.command_lists import (
    DEATH_FROM_ABOVE,
    HIDDEN,
    NEGATIVE,
    SLOTS,
    SPECIAL,
)

DrawOrPass = Literal["draw"] | tuple[int, int] | None
""""draw", or the numbers of the units that give and take a counter, or None for neither."""


class ChooseDrawOrPass(Listed[DrawOrPass]):
    """Draw a counter, pass one from a unit to its subordinate, or do neither."""

    log_name = "ChooseDispatch"
    choice_type = DrawOrPass


class ChooseHolder(PickUnit):
    """The command unit for the `command` just drawn. None puts it back, unless it is negative."""

    log_name = "ChooseHolder"

    def __init__(self, view: View, options: list[int | None], command: str) -> None:
        super().__init__(view, options)
        self.command = command


class ChooseUse(PickUnit):
    """A unit whose command is to be turned face-up. None leaves the rest."""

    log_name = "ChooseUse"


def command_phase(battle: Battle, side: int) -> Play[None]:
    """One side's Command Phase."""
    _take_back(battle, side)
    if battle.notes[side].commands:
        yield from _place_counters(battle, side)
        yield from _use_commands(battle, side)


def _place_counters(battle: Battle, side: int) -> Play[None]:
    """Draw or pass one counter, and one more for each headquarters. Only one of them may be drawn."""
    units = battle.units[side]
    has_drawn = False
    for _ in range(1 + headquarters(battle, side)):
        free = [unit for unit in units if unit.is_command_unit and unit.counter is None and unit.in_play]
        options: list[DrawOrPass] = []
        if free and battle.notes[side].cup and not has_drawn:
            options.append("draw")
        options += [(unit.number, other.number) for unit in units for other in _may_pass_to(unit)]
        if not options:
            return
        choice = yield from ask(ChooseDrawOrPass(battle.view(side), [*options, None]))
        if choice is None:
            return
        if choice == "draw":
            has_drawn = True
            yield from _draw(battle, side, free)
        else:
            _pass_counter(battle, giver=units[choice[0]], taker=units[choice[1]])


def _pass_counter(battle: Battle, giver: Unit, taker: Unit) -> None:
    taker.counter = giver.counter
    giver.counter = None
    battle.count(giver.side, "commands passed")
    text = f"{giver.label} passes {battle.command_on(taker)} to {taker.label}"
    battle.record("pass", text, unit=giver.label, to=taker.label)


def _use_commands(battle: Battle, side: int) -> Play[None]:
    """Let the player turn up as many commands as they like."""
    units = battle.units[side]
    while usable := [unit.number for unit in units if _may_use(battle, unit)]:
        number = yield from ask(ChooseUse(battle.view(side), [*usable, None]))
        if number is None:
            return
        yield from _use(battle, units[number])


def headquarters(battle: Battle, side: int) -> int:
    """How many extra counters a side may move: one for each battalion that has a headquarters element.

    In Hold the Line, the defender's headquarters counter gives one too, while the attacker does not have it.
    """
    battalions = {unit.battalion for unit in battle.units[side] if "hq" in unit.has and unit.in_play}
    count = len(battalions)
    if side == DEFENDER and battle.mission.name == HOLD_THE_LINE:
        for objective in battle.public.objectives:
            if objective.headquarters and not objective.face_up and objective.best < CLAIMED:
                count += 1
    return count


def _take_back(battle: Battle, side: int) -> None:
    """End last turn's commands, and return their counters to the cup.

    A special command first sits out one Command Phase.
    """
    notes = battle.notes[side]
    notes.cup += notes.aside
    notes.aside = []
    for unit in battle.units[side]:
        if unit.face_up and unit.counter is not None:
            if notes.commands[unit.counter] in SPECIAL:
                notes.aside.append(unit.counter)
            else:
                notes.cup.append(unit.counter)
            unit.counter = None
            unit.face_up = False
        if unit.active_commands:
            unit.active_commands.clear()
            unit.refresh()


def _may_pass_to(unit: Unit) -> list[Unit]:
    """The subordinates to which a unit could pass its face-down counter."""
    if unit.counter is None or unit.face_up or unit.morale:
        return []
    return [other for other in unit.subordinates if other.counter is None and other.in_play]


def _may_use(battle: Battle, unit: Unit) -> bool:
    """Whether a unit has a command that can be turned up in the Command Phase."""
    if unit.counter is None or unit.face_up or unit.morale:
        return False
    return battle.command_on(unit) not in HIDDEN


def _draw(battle: Battle, side: int, free: list[Unit]) -> Play[None]:
    """Draw a counter from the cup, for one of the `free` command units."""
    notes = battle.notes[side]
    notes.cup.sort()
    slot = notes.cup[blind_pick(battle.table, len(notes.cup))]
    command = notes.commands[slot]
    letter = battle.letter(side)
    # A's counters are numbered 1 to 10, and B's 11 to 20.
    first_counter = 1 if letter == "A" else SLOTS + 1
    counter = first_counter + slot
    battle.record("draw", f"{letter} draws counter {counter}, {command}", side=side, counter=counter)
    options: list[int | None] = [unit.number for unit in free]
    if command not in NEGATIVE:
        options.append(None)
    number = yield from ask(ChooseHolder(battle.view(side), options, command))
    if number is None:
        battle.record("discard", f"{letter} shows it and puts it back.", side=side)
        return
    holder = battle.units[side][number]
    notes.cup.remove(slot)
    holder.counter = slot
    if command in NEGATIVE:
        yield from activate(battle, holder)


def blind_pick(table: Table, count: int) -> int:
    """A number from 0 to `count` - 1, each as likely, made with dice so that a log can repeat it.

    Two dice give 36 results, so `count` is at most 36. Results that would favor low numbers are rolled again.
    """
    fair_results = 36 - 36 % count
    while True:
        result = 6 * (table.roll(1) - 1) + (table.roll(1) - 1)
        if result < fair_results:
            return result % count


def _use(battle: Battle, unit: Unit) -> Play[None]:
    """Turn up a unit's command. Death from Above goes straight back in the cup if no 'Mech can jump."""
    can_jump = any(member.kind == "mech" and member.element.jump for member in unit.alive)
    if battle.command_on(unit) == DEATH_FROM_ABOVE and not can_jump and unit.counter is not None:
        turn_up(battle, unit)
        battle.notes[unit.side].cup.append(unit.counter)
        unit.counter = None
        unit.face_up = False
    else:
        yield from activate(battle, unit)
