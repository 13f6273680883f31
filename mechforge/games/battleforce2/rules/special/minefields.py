"""Minefields: laying them in secret, setting them off and clearing them. Thunder is in `artillery.py`.

Rulebook: "Minefields".
"""

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import damage_units
from mechforge.games.battleforce2.rules.decisions import PickHex
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.ground import AFLOAT
from mechforge.games.battleforce2.rules.sight import is_infantry
from mechforge.games.battleforce2.rules.special.task import Task, TaskType
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, Unit
from mechforge.units.hexmap import Hex

DETONATION_NUMBER = 7

# The rolls on which each clears a minefield. On MISHAP or less it explodes instead.
INFANTRY_CLEAR = 10
ENGINEERS_CLEAR = 8
MISHAP = 5


class ChooseMinefield(PickHex):
    """Where the side lays one of its minefields."""

    log_name = "ChooseMinefield"


def lay(battle: Battle, side: int) -> Play[None]:
    """Lay a side's minefields before the game: first the scenario's, then those that its player places."""
    force = battle.forces[side]
    for at in force.mines:
        add(battle, side, at)
    for _ in range(force.minefields + battle.mission.minefields(side, len(force.postings))):
        free = [at for at in battle.ground.kind if at not in battle.notes[side].mines]
        if free:
            at = yield from ask(ChooseMinefield(battle.view(side), free))
            add(battle, side, at)


def add(battle: Battle, side: int, at: Hex, in_secret: bool = True) -> None:
    """Put a side's minefield in a hex."""
    battle.mines.add(at)
    battle.notes[side].own_mines.add(at)
    battle.notes[side].mines.add(at)
    if not in_secret:
        battle.notes[1 - side].mines.add(at)
    battle.count(side, "minefields laid")
    battle.record("mines", f"{battle.letter(side)} lays a minefield in {hex_name(at)}.", at=hex_name(at))


def remove(battle: Battle, side: int, at: Hex) -> None:
    """Take away a minefield that a side has cleared."""
    battle.mines.discard(at)
    for notes in battle.notes:
        notes.mines.discard(at)
    battle.count(side, "minefields cleared")
    battle.record("mines", f"The minefield in {hex_name(at)} is cleared.", at=hex_name(at))


def sets_off(unit: Unit) -> bool:
    """Whether a unit can set off mines. Hovercraft, VTOLs and ships cannot."""
    return not unit.movement_type.motives <= {"hover", "vtol", *AFLOAT}


def enter(battle: Battle, unit: Unit) -> Play[None]:
    """Roll for a unit that enters a minefield. The roll is secret, so a quiet field stays unknown."""
    if not sets_off(unit):
        return
    if unit.at in battle.notes[unit.side].mines:
        roll = yield from roll_with_luck(
            battle, "mines", DETONATION_NUMBER, against=unit, stake=len(unit.alive)
        )
    else:
        roll = battle.roll()
    if roll >= DETONATION_NUMBER:
        yield from _explode(battle, unit)


def _explode(battle: Battle, unit: Unit) -> Play[None]:
    """Set off the mines in a unit's hex: each element on the ground there takes 1 damage."""
    at = unit.at
    for notes in battle.notes:
        notes.mines.add(at)
    battle.count(unit.side, "mines set off")
    text = f"{unit.label} sets off mines in {hex_name(at)}."
    battle.record("detonation", text, battle.mark("blast", (at,), 1.5), unit=unit.label)
    yield from damage_units(battle, [each for each in battle.standing_in(at) if not each.vtol], 1, "mines")


def warn_infantry(battle: Battle, side: int) -> None:
    """Tell a side of each minefield in which its infantry has stopped."""
    found = (unit.at for unit in battle.on_ground(side) if unit.at in battle.mines and is_infantry(unit))
    battle.notes[side].mines.update(found)


def _may_sweep(view: View, unit: Unit) -> bool:
    """Whether a unit can try to clear mines: infantry or engineers, standing still in a known field."""
    there = (
        unit.where == "map" and unit.at in view.notes.mines and not unit.moved and not unit.loaded_or_unloaded
    )
    return there and ("eng" in unit.has or is_infantry(unit))


def _sweep(battle: Battle, unit: Unit, _: Task) -> Play[None]:
    """Roll to clear the minefield in a unit's hex. It takes all the unit's attacks."""
    for member in unit.alive:
        member.attacks_used = BOTH_ATTACKS
    number = ENGINEERS_CLEAR if "eng" in unit.has else INFANTRY_CLEAR
    roll = yield from roll_with_luck(battle, "mines", number, roller=unit)
    battle.record(
        "sweep", f"{unit.label} works on the minefield: needs {number}, rolls {roll}.", number=number
    )
    if roll >= number:
        remove(battle, unit.side, unit.at)
    elif roll <= MISHAP:
        yield from _explode(battle, unit)


SWEEP = TaskType(
    counted_as="mine-clearing attempts",
    in_use=lambda options: options.minefields,
    open=_may_sweep,
    offers=lambda _, unit: [Task(unit.number, "sweep")],
    refusal=lambda _view, _unit, _task: None,
    carry_out=_sweep,
)
