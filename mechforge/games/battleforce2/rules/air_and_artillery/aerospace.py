"""Aerospace movement: flying by mapsheets, stalling, landing, taxiing and launching."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.engine.hexes import FACINGS, distance, hex_name, neighbour, neighbours
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.damage import destroy_unit
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import Field, View
from mechforge.games.battleforce2.rules.ground import BUILDINGS, OPEN
from mechforge.games.battleforce2.rules.leaving import fate_on_flying_off, may_withdraw
from mechforge.games.battleforce2.rules.marching import arrive
from mechforge.games.battleforce2.rules.special import concealment, hiding
from mechforge.games.battleforce2.rules.special.support import (
    LAST_BOX,
    Zone,
    box_zone,
    put_in_box,
    sheet_of,
    zone_of,
)
from mechforge.games.battleforce2.rules.special.woods import thin
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import Hex


class Flight(NamedTuple):
    """`action` is `fly`, `land`, `hold`, `taxi`, `rev` or `launch`.

    A craft flies to a hex, or to a `box` at the `end` of one side; box 9 is out of play. On the map it lands
    in a hex, or on the runway that starts there. Off the map it lands where it is.
    """

    action: str
    at: Hex | None = None
    facing: int = 0
    end: int = 0
    box: int = 0


def is_spheroid(unit: Unit) -> bool:
    return "sph" in unit.has


def runway_length(field: Field, unit: Unit) -> int:
    kind = "dropship" if unit.kind == "dropship" else ("light", "medium", "heavy")[min(unit.weight, 3) - 1]
    return field.tables.figures[f"runway_{kind}"]


def runway(field: Field, unit: Unit, start: Hex, facing: int) -> list[Hex]:
    """The hexes of a runway that is long enough, level and free; or none."""
    ground = field.ground
    hexes = [neighbour(start, facing, step) for step in range(runway_length(field, unit))]
    for at in hexes:
        if at not in ground.kind or ground.level[at] != ground.level[start] or ground.kind[at] in BUILDINGS:
            return []
        if not (ground.kind[at] in OPEN or ground.terrain[at].road):
            return []
    used = {each.at for side in (0, 1) for each in field.on_ground(side) if each is not unit}
    return hexes if used.isdisjoint(hexes) else []


class ChooseFlight(Viewed[Flight]):
    """What `unit` does. One that has just `launched` may fly on, and off the map it must."""

    log_name = "ChooseFlight"
    choice_type = Flight

    def __init__(self, view: View, unit: Unit, launched: bool = False) -> None:
        super().__init__(view)
        self.unit, self.launched, self.zone = unit, launched, zone_of(view, unit)

    def reaches(self, zone: Zone) -> bool:
        return (0 if is_spheroid(self.unit) else 1) <= self.zone.steps_to(zone) <= self.unit.mp

    def candidates(self) -> list[Flight]:
        return [flight for flight in self._tries() if not self.refusal(flight)]

    def _tries(self) -> Iterator[Flight]:
        unit, view = self.unit, self.view
        yield from (Flight(action) for action in ("hold", "rev", "launch", "land"))
        if not unit.airborne:
            yield from (Flight("taxi", at, facing) for facing, at in enumerate(neighbours(unit.at)))
            return
        yield from (Flight("fly", end=end, box=box) for end in (0, 1) for box in range(1, LAST_BOX + 1))
        spots = [*view.ground.kind][::7] + [each.at for each in view.on_map(1 - self.side)]
        for number, at in enumerate(spots):
            yield Flight("fly" if number % 4 else "land", at, number % 6)

    def refusal(self, choice: Flight) -> str | None:
        if not 0 <= choice.facing < 6 or (choice.at and choice.at not in self.view.ground.kind):
            return "there is no such hex or facing"
        if self.unit.airborne:
            legal = {"fly": self._may_fly, "land": self._may_land, "hold": self._may_hover}.get(choice.action)
            return None if legal and legal(choice) else "the craft cannot do that in flight"
        return None if self._may_on_ground(choice) else "the craft cannot do that on the ground"

    def _may_hover(self, _: Flight) -> bool:
        return is_spheroid(self.unit) or (self.launched and self.unit.where == "map")

    def _may_fly(self, flight: Flight) -> bool:
        view, unit = self.view, self.unit
        if flight.at:
            crowded = any(o.airborne and o.at == flight.at and o is not unit for o in view.on_map(self.side))
            return not crowded and not unit.morale and self.reaches(sheet_of(view, flight.at))
        last = LAST_BOX + (
            may_withdraw(view, unit) or fate_on_flying_off(view, unit, flight.end) == "escaped"
        )
        there = flight.end in (0, 1) and 1 <= flight.box <= last
        return there and self.reaches(box_zone(view, flight.end, flight.box))

    def _may_land(self, flight: Flight) -> bool:
        view, unit = self.view, self.unit
        if self.launched:
            return False
        if flight.at is None:
            here = ("support", unit.end, unit.box)
            return unit.where == "support" and all((e.where, e.end, e.box) != here for e in view.enemies)
        if not is_spheroid(unit):
            return self.reaches(sheet_of(view, flight.at)) and bool(
                runway(view, unit, flight.at, flight.facing)
            )
        firm = view.ground.kind[flight.at] not in ("water", "heavy woods")
        return firm and sheet_of(view, flight.at) == self.zone and not view.standing_in(flight.at)

    def _may_on_ground(self, flight: Flight) -> bool:
        view, unit = self.view, self.unit
        if flight.action == "hold" or unit.halted:
            return flight.action == "hold"
        if flight.action == "launch":
            clear = unit.where == "support" or is_spheroid(unit) or runway(view, unit, unit.at, unit.facing)
            return unit.revved and unit.mp > 0 and bool(clear)
        if flight.action != "taxi":
            return flight.action == "rev"
        if unit.where != "map" or is_spheroid(unit) or not flight.at or distance(unit.at, flight.at) > 1:
            return False
        others = view.on_ground(1 - self.side) if unit.kind == "dropship" else []
        full = view.taken(self.side, unit) | {each.at for each in others}
        return flight.at not in full and (
            flight.at == unit.at or view.ground.holds(unit.movement_type, flight.at)
        )


def flights(battle: Battle, side: int) -> Play[None]:
    for unit in battle.units[side]:
        if unit.kind in AEROSPACE and unit.where in ("map", "support"):
            flight = yield from _choose(battle, unit, launched=False)
            if flight and flight.action == "launch" and not is_spheroid(unit):
                yield from _choose(battle, unit, launched=True)


def _choose(battle: Battle, unit: Unit, launched: bool) -> Play[Flight | None]:
    """A craft that can neither fly on nor land stalls."""
    decision = ChooseFlight(battle.view(unit.side), unit, launched)
    if unit.airborne and (not unit.mp or unit.morale) and not decision.candidates():
        destroy_unit(battle, unit, "stalled")
        return None
    flight = yield from ask(decision)
    revved, unit.revved = unit.revved, flight.action == "rev"
    if flight.action == "hold" or (revved and unit.revved):
        return flight
    if unit.hidden:
        hiding.reveal(battle, unit)
    _ACTIONS[flight.action](battle, unit, flight)
    unit.moved = flight.action != "rev"
    if unit.where == "support":
        hiding.discover(battle, unit)
    elif unit.where == "map" and unit.airborne:
        concealment.identify_in_same_hex(battle, unit)
    elif unit.where == "map" and unit.moved:
        yield from arrive(battle, unit)
    return flight


def _fly(battle: Battle, unit: Unit, flight: Flight) -> None:
    if flight.at:
        unit.where, unit.at, unit.facing = "map", flight.at, flight.facing
        verb = "flies" if unit.airborne else "taxis"
        text = f"{unit.label} {verb} to {hex_name(unit.at)}, facing {FACINGS[unit.facing]}."
    elif flight.box > LAST_BOX:
        battle.remove(unit, fate_on_flying_off(battle, unit, flight.end))
        text = f"{unit.label} flies out of the battle."
    else:
        put_in_box(unit, flight.end, flight.box)
        text = f"{unit.label} flies to box {flight.box} behind {battle.letter(flight.end)}."
    battle.record("flight", text, unit=unit.label)


def _land(battle: Battle, unit: Unit, flight: Flight) -> None:
    if flight.at:
        rolled = 0 if is_spheroid(unit) else runway_length(battle, unit) - 1
        unit.where, unit.at, unit.facing = "map", neighbour(flight.at, flight.facing, rolled), flight.facing
    unit.position, unit.forfeits_attack = "", True
    battle.count(unit.side, "landings")
    battle.record(
        "landing", f"{unit.label} lands{f' in {hex_name(unit.at)}' * bool(flight.at)}.", unit=unit.label
    )
    if flight.at and battle.ground.kind[unit.at] == "light woods" and is_spheroid(unit):
        thin(battle, unit.at)


def _launch(battle: Battle, unit: Unit, _: Flight) -> None:
    """Only a craft that leaves by a runway may attack in the same turn."""
    if unit.where == "map" and not is_spheroid(unit):
        unit.at = neighbour(unit.at, unit.facing, runway_length(battle, unit) - 1)
    else:
        unit.forfeits_attack = True
    unit.position = "air"
    battle.count(unit.side, "launches")
    battle.record("launch", f"{unit.label} launches.", unit=unit.label)


def _rev(battle: Battle, unit: Unit, _: Flight) -> None:
    battle.record("rev", f"{unit.label} revs its engines.", unit=unit.label)


_ACTIONS = {"fly": _fly, "taxi": _fly, "land": _land, "launch": _launch, "rev": _rev}
