"""Assault drops, which land at the end of their side's Movement Phase.

Rulebook: "Dropping Troops".
"""

from mechforge.engine.hexes import hex_name, neighbour, neighbours
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.counters import roll_with_luck
from mechforge.games.battleforce2.rules.damage import damage_units, destroy_unit
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.marching import arrive
from mechforge.games.battleforce2.rules.special import environment, fire, hiding, minefields
from mechforge.games.battleforce2.rules.unit import Unit
from mechforge.units.hexmap import Hex

BASE_NUMBER = 5
DROPPERS = ("mech", "battle armor")
"""The kinds of element that can be dropped."""


class ChooseDropZone(Viewed[tuple[Hex, int]]):
    """The hex, one of `hexes`, that `unit` aims for, and its facing."""

    log_name = "ChooseDropZone"
    choice_type = tuple[Hex, int]

    def __init__(self, view: View, unit: Unit) -> None:
        super().__init__(view)
        self.unit = unit
        self.hexes = sorted(view.ground.footing(unit.movement_type) - view.taken(unit.side))

    def candidates(self) -> list[tuple[Hex, int]]:
        """Every hex, each with an arbitrary facing."""
        return [(at, sum(at) % 6) for at in self.hexes]

    def refusal(self, choice: tuple[Hex, int]) -> str | None:
        return None if choice[0] in self.hexes and 0 <= choice[1] < 6 else "the unit cannot land there"


def landing_number(unit: Unit) -> int:
    """The roll that a unit needs to land on target. Its worst warrior's skill counts."""
    return BASE_NUMBER + max(member.skill for member in unit.alive)


def land(battle: Battle, side: int) -> Play[None]:
    """Drop each of a side's units whose turn has come."""
    for unit, posting in zip(battle.units[side], battle.forces[side].postings, strict=False):
        if unit.where == "waiting" and 0 < posting.drop <= battle.public.turn:
            decision = ChooseDropZone(battle.view(side), unit)
            if decision.hexes:
                at, facing = yield from ask(decision)
                yield from _drop(battle, unit, at, facing)


def _drop(battle: Battle, unit: Unit, at: Hex, facing: int) -> Play[None]:
    """Roll for one unit's landing.

    For each point by which it fails, it scatters one hex and each element takes 1 damage.
    """
    number = landing_number(unit)
    roll = yield from roll_with_luck(battle, "landing", number, roller=unit, stake=len(unit.alive))
    margin = max(0, number - roll)
    battle.count(unit.side, "drops")
    battle.record(
        "drop", f"{unit.label} drops on {hex_name(at)}: needs {number}, rolls {roll}.", number=number
    )
    unit.at = at
    if margin:
        at = neighbour(at, battle.roll(1) - 1, margin)
    if not battle.ground.holds(unit.movement_type, at) or not _make_room(battle, unit, at):
        destroy_unit(battle, unit, "lost in the drop")
        return
    unit.put_on_map(at, facing)
    unit.done_for_turn = True
    unit.moved = True
    battle.record("place", f"{unit.label} lands in {hex_name(at)}.", unit=unit.label, at=hex_name(at))
    yield from damage_units(battle, [unit], margin, "the landing")
    if unit.where == "map":
        fire.pass_through(battle, unit, at, (at,))
        yield from environment.land_on_ice(battle, unit)
    if unit.where == "map" and at in battle.mines:
        yield from minefields.enter(battle, unit)
    if unit.where == "map":
        yield from arrive(battle, unit)


def _make_room(battle: Battle, unit: Unit, at: Hex) -> bool:
    """Push a friend out of a landing hex, in a random direction. Returns whether the hex is then free.

    A DropShip cannot be pushed.
    """
    taken = battle.taken(unit.side)
    if at not in taken:
        return True
    there = battle.standing_in(at)
    if any(each.kind == "dropship" for each in there):
        return False
    friend = next(each for each in there if each.side == unit.side)
    free = [to for to in neighbours(at) if to not in taken and battle.ground.holds(friend.movement_type, to)]
    if not free:
        return False
    while friend.at not in free:
        friend.at = neighbour(at, battle.roll(1) - 1)
    if friend.position not in ("high", "submerged"):
        friend.position = ""
    if friend.hidden:
        hiding.reveal(battle, friend)
    battle.record("displaced", f"{friend.label} is forced into {hex_name(friend.at)}.", unit=friend.label)
    return True
