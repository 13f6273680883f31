"""The Command Phase: counters come back, one is drawn or passed down the chain, and any are used."""

from typing import Literal

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.command_lists import (
    DEATH_FROM_ABOVE,
    HIDDEN,
    NEGATIVE,
    SLOTS,
    SPECIAL,
)
from mechforge.games.battleforce2.rules.counters import activate, turn_up
from mechforge.games.battleforce2.rules.decisions import Listed, PickUnit
from mechforge.games.battleforce2.rules.field import CLAIMED, View
from mechforge.games.battleforce2.rules.missions import HOLD_THE_LINE
from mechforge.games.battleforce2.rules.unit import Unit

DrawOrPass = Literal["draw"] | tuple[int, int] | None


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
    _take_back(battle, side)
    units, notes = battle.units[side], battle.notes[side]
    if not notes.commands:
        return
    drawn = False
    for _ in range(1 + headquarters(battle, side)):
        free = [unit for unit in units if unit.is_command_unit and unit.counter is None and unit.in_play]
        options: list[DrawOrPass] = ["draw"] if free and notes.cup and not drawn else []
        options += [(unit.number, other.number) for unit in units for other in _may_pass_to(unit)]
        choice = (yield from ask(ChooseDrawOrPass(battle.view(side), [*options, None]))) if options else None
        if choice is None:
            break
        if choice == "draw":
            drawn = True
            yield from _draw(battle, side, free)
        else:
            giver, taker = units[choice[0]], units[choice[1]]
            giver.counter, taker.counter = None, giver.counter
            battle.count(side, "commands passed")
            text = f"{giver.label} passes {battle.command_on(taker)} to {taker.label}"
            battle.record("pass", text, unit=giver.label, to=taker.label)

    while usable := [unit.number for unit in units if _may_use(battle, unit)]:
        if (number := (yield from ask(ChooseUse(battle.view(side), [*usable, None])))) is None:
            break
        yield from _use(battle, units[number])


def headquarters(battle: Battle, side: int) -> int:
    """The side's extra moves of a counter: one for each battalion that has an HQ element."""
    count = len({unit.battalion for unit in battle.units[side] if "hq" in unit.has and unit.in_play})
    if side and battle.mission.name == HOLD_THE_LINE:
        held = (o for o in battle.public.objectives if o.headquarters and not o.face_up and o.best < CLAIMED)
        count += len(list(held))
    return count


def _take_back(battle: Battle, side: int) -> None:
    """A special command sits out one Command Phase before it returns to the cup."""
    notes = battle.notes[side]
    notes.cup += notes.aside
    notes.aside = []
    for unit in battle.units[side]:
        if unit.face_up and unit.counter is not None:
            (notes.aside if notes.commands[unit.counter] in SPECIAL else notes.cup).append(unit.counter)
            unit.counter, unit.face_up = None, False
        if unit.active_commands:
            unit.active_commands.clear()
            unit.refresh()


def _may_pass_to(unit: Unit) -> list[Unit]:
    if unit.counter is None or unit.face_up or unit.morale:
        return []
    return [other for other in unit.subordinates if other.counter is None and other.in_play]


def _may_use(battle: Battle, unit: Unit) -> bool:
    if unit.counter is None or unit.face_up or unit.morale:
        return False
    return battle.command_on(unit) not in HIDDEN


def _draw(battle: Battle, side: int, free: list[Unit]) -> Play[None]:
    notes = battle.notes[side]
    notes.cup.sort()
    slot = notes.cup[blind_pick(battle.table, len(notes.cup))]
    command, letter = notes.commands[slot], battle.letter(side)
    counter = slot + 1 + SLOTS * (letter != "A")
    battle.record("draw", f"{letter} draws counter {counter}, {command}", side=side, counter=counter)
    options: list[int | None] = [unit.number for unit in free]
    options += [None] * (command not in NEGATIVE)
    if (number := (yield from ask(ChooseHolder(battle.view(side), options, command)))) is None:
        battle.record("discard", f"{letter} shows it and puts it back.", side=side)
        return
    notes.cup.remove(slot)
    battle.units[side][number].counter = slot
    if command in NEGATIVE:
        yield from activate(battle, battle.units[side][number])


def blind_pick(table: Table, count: int) -> int:
    """An even pick among up to 36 things, made with two dice so that a log can repeat it."""
    while (pick := 6 * table.roll(1) + table.roll(1) - 7) >= 36 - 36 % count:
        pass
    return pick % count


def _use(battle: Battle, unit: Unit) -> Play[None]:
    leapers = any(member.kind == "mech" and member.element.jump for member in unit.alive)
    if battle.command_on(unit) == DEATH_FROM_ABOVE and not leapers and unit.counter is not None:
        turn_up(battle, unit)
        battle.notes[unit.side].cup.append(unit.counter)
        unit.counter, unit.face_up = None, False
    else:
        yield from activate(battle, unit)
