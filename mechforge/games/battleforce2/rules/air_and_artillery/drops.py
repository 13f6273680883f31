"""Assault drops, which land at the end of their side's Movement Phase."""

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

BASE = 5
DROPPERS = ("mech", "battle armor")


class ChooseDropZone(Viewed[tuple[Hex, int]]):
    """The hex, one of `hexes`, that `unit` aims for, and its facing."""

    log_name = "ChooseDropZone"
    choice_type = tuple[Hex, int]

    def __init__(self, view: View, unit: Unit) -> None:
        super().__init__(view)
        self.unit = unit
        self.hexes = sorted(view.ground.footing(unit.movement_type) - view.taken(unit.side))

    def candidates(self) -> list[tuple[Hex, int]]:
        return [(at, sum(at) % 6) for at in self.hexes]

    def refusal(self, choice: tuple[Hex, int]) -> str | None:
        return None if choice[0] in self.hexes and 0 <= choice[1] < 6 else "the unit cannot land there"


def landing_number(unit: Unit) -> int:
    return BASE + max(member.skill for member in unit.alive)


def land(battle: Battle, side: int) -> Play[None]:
    for unit, posting in zip(battle.units[side], battle.forces[side].postings, strict=False):
        if unit.where == "waiting" and 0 < posting.drop <= battle.public.turn:
            decision = ChooseDropZone(battle.view(side), unit)
            if decision.hexes:
                yield from _drop(battle, unit, *(yield from ask(decision)))


def _drop(battle: Battle, unit: Unit, at: Hex, facing: int) -> Play[None]:
    number = landing_number(unit)
    roll = yield from roll_with_luck(battle, "landing", number, unit, None, len(unit.alive))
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
    unit.where, unit.at, unit.facing, unit.done_for_turn, unit.moved = "map", at, facing, True, True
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
    """A friend in the way is pushed into the next hex. A DropShip is not."""
    if at not in (taken := battle.taken(unit.side)):
        return True
    there = battle.standing_in(at)
    if any(each.kind == "dropship" for each in there):
        return False
    friend = next(each for each in there if each.side == unit.side)
    free = [to for to in neighbours(at) if to not in taken and battle.ground.holds(friend.movement_type, to)]
    if not free:
        return False
    while (to := neighbour(at, battle.roll(1) - 1)) not in free:
        pass
    friend.at, friend.position = to, friend.position if friend.position in ("high", "submerged") else ""
    if friend.hidden:
        hiding.reveal(battle, friend)
    battle.record("displaced", f"{friend.label} is forced into {hex_name(to)}.", unit=friend.label)
    return True
