"""Active probes, coolant trucks and submarines.

Rulebook: "Special Equipment and Abilities", "Vehicles".
"""

from mechforge.engine.hexes import distance
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed, PickUnit, Whether
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.missions import ATTACKER, DEFENDER
from mechforge.games.battleforce2.rules.sight import MEDIUM_RANGE, jammed
from mechforge.games.battleforce2.rules.unit import Unit


class ChooseProbe(PickUnit):
    """The enemy unit whose record sheet a probe reads."""

    log_name = "ChooseProbe"


class ChooseHookUp(Listed[tuple[int, int] | None]):
    """Which coolant truck's unit hooks up to which 'Mech unit beside it. None ends the hooking up.

    Both units stand still until their next Movement Phase.
    """

    log_name = "ChooseHookUp"
    choice_type = tuple[int, int] | None


class ChooseDepth(Whether):
    """Whether a submarine `unit` is submerged for the coming turn."""

    log_name = "ChooseDepth"

    def __init__(self, view: View, unit: Unit) -> None:
        super().__init__(view)
        self.unit = unit


def read_sheets(battle: Battle, side: int) -> Play[None]:
    """Before a side attacks, show it the record sheets of enemies in its hexes, and one for each probe.

    Rulebook: "Opponent's Record Sheets".
    """
    enemies = [unit for unit in battle.on_map(1 - side) if unit.identified]
    for unit in battle.on_map(side):
        for other in enemies:
            if other.at == unit.at:
                other.reveal_record_sheet()
        if "prb" in unit.has:
            yield from _use_probes(battle, unit, enemies)


def _use_probes(battle: Battle, unit: Unit, enemies: list[Unit]) -> Play[None]:
    """Each working probe in a unit picks one enemy within medium range. ECM blocks it."""
    near = [other for other in enemies if 0 < distance(unit.at, other.at) <= MEDIUM_RANGE]
    probes = [member for member in unit.alive if "prb" in member.has and not member.shut_down]
    for _ in range(min(len(probes), len(near))):
        number = yield from ask(ChooseProbe(battle.view(unit.side), [other.number for other in near]))
        target = next(other for other in near if other.number == number)
        near.remove(target)
        if not jammed(battle, unit.side, unit.at, target.at):
            target.reveal_record_sheet()
            battle.count(unit.side, "sheets read by probe")
            battle.record(
                "probe", f"{unit.label} probes {target.label}.", unit=unit.label, target=target.label
            )


def hook_up(battle: Battle, side: int) -> Play[None]:
    """Let a side hook its coolant trucks up to adjacent 'Mech units, before it moves."""
    while any("cool" in unit.has for unit in battle.units[side]):
        free = [
            unit
            for unit in battle.on_ground(side)
            if not (unit.hooked_up or unit.done_for_turn or unit.morale)
        ]
        pairs = [
            (truck.number, unit.number)
            for truck in free
            for unit in free
            if "cool" in truck.has and unit.kind == "mech" and distance(truck.at, unit.at) == 1
        ]
        if not pairs:
            return
        pair = yield from ask(ChooseHookUp(battle.view(side), [*pairs, None]))
        if pair is None:
            return
        truck, unit = (battle.units[side][number] for number in pair)
        truck.hooked_up = True
        unit.hooked_up = True
        battle.count(side, "coolant hook-ups")
        battle.record("coolant", f"{truck.label} hooks up to {unit.label}.", unit=unit.label)


def set_depths(battle: Battle) -> Play[None]:
    """In the End Phase, let each unit of submarines dive or surface."""
    for unit in (*battle.on_map(ATTACKER), *battle.on_map(DEFENDER)):
        if unit.movement_type.motives != {"submarine"}:
            continue
        dives = yield from ask(ChooseDepth(battle.view(unit.side), unit))
        position = "submerged" if dives else ""
        if position != unit.position:
            unit.position = position
            battle.count(unit.side, "dives" if dives else "surfacings")
            battle.record("depth", f"{unit.label} {'dives' if dives else 'surfaces'}.", unit=unit.label)
