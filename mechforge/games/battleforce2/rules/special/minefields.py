"""Minefields: laying them in secret, setting them off and clearing them. Thunder is fired as artillery."""

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import lucky_roll
from mechforge.games.battleforce2.rules.damage import harm_all
from mechforge.games.battleforce2.rules.decisions import PickHex
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.ground import AFLOAT
from mechforge.games.battleforce2.rules.sight import is_infantry
from mechforge.games.battleforce2.rules.special.task import Job, Task
from mechforge.games.battleforce2.rules.unit import BOTH_ATTACKS, Unit
from mechforge.units.hexmap import Hex

DETONATES = 7
INFANTRY_CLEAR, ENGINEERS_CLEAR, MISHAP = 10, 8, 5


class ChooseMinefield(PickHex):
    log_name = "ChooseMinefield"
    pass


def lay(battle: Battle, side: int) -> Play[None]:
    force, papers = battle.forces[side], battle.papers[side]
    for at in force.mines:
        add(battle, side, at)
    for _ in range(force.minefields + battle.mission.minefields(side, len(force.postings))):
        if free := [at for at in battle.ground.kind if at not in papers.mines]:
            add(battle, side, (yield from ask(ChooseMinefield(battle.view(side), free))))


def add(battle: Battle, side: int, at: Hex, in_secret: bool = True) -> None:
    battle.mines.add(at)
    battle.papers[side].own_mines.add(at)
    for each in (side,) if in_secret else (0, 1):
        battle.papers[each].mines.add(at)
    battle.count(side, "minefields laid")
    battle.record("mines", f"{battle.letter(side)} lays a minefield in {hex_name(at)}.", at=hex_name(at))


def remove(battle: Battle, side: int, at: Hex) -> None:
    battle.mines.discard(at)
    for papers in battle.papers:
        papers.mines.discard(at)
    battle.count(side, "minefields cleared")
    battle.record("mines", f"The minefield in {hex_name(at)} is cleared.", at=hex_name(at))


def sets_off(unit: Unit) -> bool:
    return not unit.gait.motives <= {"hover", "vtol", *AFLOAT}


def enter(battle: Battle, unit: Unit) -> Play[None]:
    """A unit has entered a minefield. The roll is secret, so a field that stays quiet stays unknown."""
    if not sets_off(unit):
        return
    if unit.at in battle.papers[unit.side].mines:
        roll = yield from lucky_roll(battle, "mines", DETONATES, None, unit, len(unit.alive))
    else:
        roll = battle.roll()
    if roll >= DETONATES:
        yield from _explode(battle, unit)


def _explode(battle: Battle, unit: Unit) -> Play[None]:
    at = unit.at
    for papers in battle.papers:
        papers.mines.add(at)
    battle.count(unit.side, "mines set off")
    text = f"{unit.tag} sets off mines in {hex_name(at)}."
    battle.record("detonation", text, battle.mark("blast", (at,), 1.5), unit=unit.tag)
    yield from harm_all(battle, [each for each in battle.standing_in(at) if not each.vtol], 1, "mines")


def warn_infantry(battle: Battle, side: int) -> None:
    """Infantry that stops in a minefield is told so."""
    found = (unit.at for unit in battle.on_ground(side) if unit.at in battle.mines and is_infantry(unit))
    battle.papers[side].mines.update(found)


def _may_sweep(view: View, unit: Unit) -> bool:
    there = unit.where == "map" and unit.at in view.papers.mines and not unit.moved and not unit.held
    return there and ("eng" in unit.has or is_infantry(unit))


def _sweep(battle: Battle, unit: Unit, _: Task) -> Play[None]:
    for member in unit.alive:
        member.acted = BOTH_ATTACKS
    number = ENGINEERS_CLEAR if "eng" in unit.has else INFANTRY_CLEAR
    roll = yield from lucky_roll(battle, "mines", number, unit, None)
    battle.record("sweep", f"{unit.tag} works on the minefield: needs {number}, rolls {roll}.", number=number)
    if roll >= number:
        remove(battle, unit.side, unit.at)
    elif roll <= MISHAP:
        yield from _explode(battle, unit)


SWEEP = Job(
    "mine-clearing attempts",
    lambda options: options.minefields,
    _may_sweep,
    lambda _, unit: [Task(unit.number, "sweep")],
    lambda _view, _unit, _task: None,
    _sweep,
)
