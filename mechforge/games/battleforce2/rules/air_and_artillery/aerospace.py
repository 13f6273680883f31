"""Aerospace movement: flying by mapsheets, stalling, landing, taxiing and launching.

Rulebook: "Aerospace Movement", "Stalling", "Landing", "Launching".
"""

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
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
from mechforge.games.battleforce2.rules.special import concealment, hiding
from mechforge.games.battleforce2.rules.special.concealment import share_a_box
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
    """What a fighter or DropShip unit does. `action` is `fly`, `land`, `hold`, `taxi`, `rev` or `launch`.

    A craft flies to the hex `at`, or to a `box` behind the side `end`; box 9 is out of play. On the map it
    lands in the hex `at`, or on the runway that starts there. Off the map it lands where it is.
    """

    action: str
    at: Hex | None = None
    facing: int = 0
    end: int = 0
    box: int = 0


def is_spheroid(unit: Unit) -> bool:
    return "sph" in unit.has


def friend_is_over(field: Field, unit: Unit, at: Hex) -> bool:
    """Whether another of a side's units is in the air over a hex."""
    return any(other.airborne and other.at == at and other is not unit for other in field.on_map(unit.side))


def runway_length(field: Field, unit: Unit) -> int:
    """The hexes of runway that a unit needs.

    Rulebook: "Runway Table".
    """
    if unit.kind == "dropship":
        return field.tables.figures["runway_dropship"]
    weight_class = {1: "light", 2: "medium"}.get(unit.weight, "heavy")
    return field.tables.figures[f"runway_{weight_class}"]


def runway(field: Field, unit: Unit, start: Hex, facing: int) -> list[Hex]:
    """The hexes of a runway from `start`. It is empty unless they are all open, level and free."""
    ground = field.ground
    hexes = [neighbour(start, facing, step) for step in range(runway_length(field, unit))]
    for at in hexes:
        if at not in ground.kind or ground.level[at] != ground.level[start] or ground.kind[at] in BUILDINGS:
            return []
        if not (ground.kind[at] in OPEN or ground.terrain[at].road):
            return []
    used = {each.at for side in (ATTACKER, DEFENDER) for each in field.on_ground(side) if each is not unit}
    return hexes if used.isdisjoint(hexes) else []


class ChooseFlight(Viewed[Flight]):
    """What `unit` does. One that has just `launched` may fly on, and off the map it must."""

    log_name = "ChooseFlight"
    choice_type = Flight

    def __init__(self, view: View, unit: Unit, launched: bool = False) -> None:
        super().__init__(view)
        self.unit = unit
        self.launched = launched
        self.zone = zone_of(view, unit)

    def reaches(self, zone: Zone) -> bool:
        """Whether the unit can fly to a mapsheet or box. Only a spheroid may stay in its present one."""
        least = 0 if is_spheroid(self.unit) else 1
        return least <= self.zone.steps_to(zone) <= self.unit.mp

    def candidates(self) -> list[Flight]:
        return [flight for flight in self._tries() if not self.refusal(flight)]

    def _tries(self) -> Iterator[Flight]:
        """A sample of flights, legal or not."""
        for action in ("hold", "rev", "launch", "land"):
            yield Flight(action)
        if not self.unit.airborne:
            for facing, at in enumerate(neighbours(self.unit.at)):
                yield Flight("taxi", at, facing)
            return
        for end in (ATTACKER, DEFENDER):
            for box in range(1, LAST_BOX + 1):
                yield Flight("fly", end=end, box=box)
        # Every seventh hex and each enemy's, with a landing at every fourth of those.
        hexes = list(self.view.ground.kind)[::7] + [each.at for each in self.view.on_map(1 - self.side)]
        for number, at in enumerate(hexes):
            yield Flight("fly" if number % 4 else "land", at, facing=number % 6)

    def refusal(self, choice: Flight) -> str | None:
        if not 0 <= choice.facing < 6 or (choice.at and choice.at not in self.view.ground.kind):
            return "there is no such hex or facing"
        if self.unit.airborne:
            return None if self._may_in_flight(choice) else "the craft cannot do that in flight"
        return None if self._may_on_ground(choice) else "the craft cannot do that on the ground"

    def _may_in_flight(self, flight: Flight) -> bool:
        if flight.action == "fly":
            return self._may_fly(flight)
        if flight.action == "land":
            return self._may_land(flight)
        may_hold = is_spheroid(self.unit) or (self.launched and self.unit.where == "map")
        return flight.action == "hold" and may_hold

    def _may_fly(self, flight: Flight) -> bool:
        """Whether it may fly there. A broken craft may fly only to the support map."""
        view = self.view
        unit = self.unit
        if flight.at:
            if unit.morale or friend_is_over(view, unit, flight.at):
                return False
            return self.reaches(sheet_of(view, flight.at))
        may_leave = may_withdraw(view, unit) or fate_on_flying_off(view, unit, flight.end) == "escaped"
        last_box = LAST_BOX + 1 if may_leave else LAST_BOX
        if flight.end not in (ATTACKER, DEFENDER) or not 1 <= flight.box <= last_box:
            return False
        return self.reaches(box_zone(view, flight.end, flight.box))

    def _may_land(self, flight: Flight) -> bool:
        """Whether it may land: in a box with no enemy, on a runway, or as a spheroid on firm ground."""
        view = self.view
        unit = self.unit
        if self.launched:
            return False
        if flight.at is None:
            return unit.where == "support" and not any(share_a_box(unit, enemy) for enemy in view.enemies)
        if not is_spheroid(unit):
            return self.reaches(sheet_of(view, flight.at)) and bool(
                runway(view, unit, flight.at, flight.facing)
            )
        is_firm = view.ground.kind[flight.at] not in ("water", "heavy woods")
        return is_firm and sheet_of(view, flight.at) == self.zone and not view.standing_in(flight.at)

    def _may_on_ground(self, flight: Flight) -> bool:
        """Whether a grounded craft may do that. It must have revved its engines before it launches."""
        unit = self.unit
        if flight.action == "hold":
            return True
        if unit.halted:
            return False
        if flight.action == "launch":
            needs_runway = unit.where != "support" and not is_spheroid(unit)
            if needs_runway and not runway(self.view, unit, unit.at, unit.facing):
                return False
            return unit.revved and unit.mp > 0
        if flight.action == "taxi":
            return flight.at is not None and self._may_taxi(flight.at)
        return flight.action == "rev"

    def _may_taxi(self, to: Hex) -> bool:
        """A craft taxis one hex, or turns where it is. A DropShip shares its hex with nothing."""
        view = self.view
        unit = self.unit
        if unit.where != "map" or is_spheroid(unit) or distance(unit.at, to) > 1:
            return False
        full = view.taken(self.side, unit)
        if unit.kind == "dropship":
            full |= {each.at for each in view.on_ground(1 - self.side)}
        return to not in full and (to == unit.at or view.ground.holds(unit.movement_type, to))


def flights(battle: Battle, side: int) -> Play[None]:
    """Move a side's fighters and DropShips. One that launches may fly on, unless it is a spheroid."""
    for unit in battle.units[side]:
        if unit.kind in AEROSPACE and unit.where in ("map", "support"):
            flight = yield from _choose(battle, unit, launched=False)
            if flight and flight.action == "launch" and not is_spheroid(unit):
                yield from _choose(battle, unit, launched=True)


def _choose(battle: Battle, unit: Unit, launched: bool) -> Play[Flight | None]:
    """Ask what a craft does, and carry it out. One that can neither fly on nor land stalls."""
    decision = ChooseFlight(battle.view(unit.side), unit, launched)
    if unit.airborne and (not unit.mp or unit.morale) and not decision.candidates():
        destroy_unit(battle, unit, "stalled")
        return None
    flight = yield from ask(decision)
    keeps_revving = unit.revved and flight.action == "rev"
    unit.revved = flight.action == "rev"
    if flight.action == "hold" or keeps_revving:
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
    """Fly or taxi to a hex, or fly to a box or out of the battle."""
    if flight.at:
        unit.put_on_map(flight.at, flight.facing)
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
    """Land a craft. It rolls to the end of its runway, and a spheroid flattens light woods."""
    text = f"{unit.label} lands."
    if flight.at:
        hexes_rolled = 0 if is_spheroid(unit) else runway_length(battle, unit) - 1
        unit.put_on_map(neighbour(flight.at, flight.facing, hexes_rolled), flight.facing)
        text = f"{unit.label} lands in {hex_name(unit.at)}."
    unit.position = ""
    unit.forfeits_attack = True
    battle.count(unit.side, "landings")
    battle.record("landing", text, unit=unit.label)
    if flight.at and battle.ground.kind[unit.at] == "light woods" and is_spheroid(unit):
        thin(battle, unit.at)


def _launch(battle: Battle, unit: Unit, _: Flight) -> None:
    """Put a craft in the air. Only one that leaves by a runway may attack in the same turn."""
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
