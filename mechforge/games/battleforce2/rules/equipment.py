"""Active probes, coolant trucks and submarines."""

from mechforge.engine.hexes import distance
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed, PickUnit, Whether
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.sight import MEDIUM_RANGE, jammed
from mechforge.games.battleforce2.rules.unit import Unit


class ChooseProbe(PickUnit):
    """The enemy unit whose record sheet a probe reads."""

    log_name = "ChooseProbe"


class ChooseHookUp(Listed[tuple[int, int] | None]):
    """A coolant truck's unit and the 'Mech unit beside it. Both halt until their next Movement Phase."""

    log_name = "ChooseHookUp"
    choice_type = tuple[int, int] | None


class ChooseDepth(Whether):
    """Whether a submarine `unit` is submerged for the coming turn."""

    log_name = "ChooseDepth"

    def __init__(self, view: View, unit: Unit) -> None:
        super().__init__(view)
        self.unit = unit


def read_sheets(battle: Battle, side: int) -> Play[None]:
    """Before it attacks, a side learns the damage of units in its own hexes, and of one for each probe."""
    enemies = [unit for unit in battle.on_map(1 - side) if unit.identified]
    for unit in battle.on_map(side):
        for other in enemies:
            if other.at == unit.at:
                other.reveal_record_sheet()
        if "prb" not in unit.has:
            continue
        near = [other for other in enemies if 0 < distance(unit.at, other.at) <= MEDIUM_RANGE]
        for _ in [member for member in unit.alive if "prb" in member.has and not member.shut_down]:
            if not near:
                break
            number = yield from ask(ChooseProbe(battle.view(side), [other.number for other in near]))
            other = next(other for other in near if other.number == number)
            near.remove(other)
            if not jammed(battle, side, unit.at, other.at):
                other.reveal_record_sheet()
                battle.count(side, "sheets read by probe")
                battle.record(
                    "probe", f"{unit.label} probes {other.label}.", unit=unit.label, target=other.label
                )


def hook_up(battle: Battle, side: int) -> Play[None]:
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
        if not pairs or (pair := (yield from ask(ChooseHookUp(battle.view(side), [*pairs, None])))) is None:
            return
        truck, unit = (battle.units[side][number] for number in pair)
        truck.hooked_up = unit.hooked_up = True
        battle.count(side, "coolant hook-ups")
        battle.record("coolant", f"{truck.label} hooks up to {unit.label}.", unit=unit.label)


def set_depths(battle: Battle) -> Play[None]:
    for unit in (*battle.on_map(0), *battle.on_map(1)):
        if "submarine" in unit.movement_type.motives and len(unit.movement_type.motives) == 1:
            position = "submerged" if (yield from ask(ChooseDepth(battle.view(unit.side), unit))) else ""
            if position != unit.position:
                unit.position = position
                battle.count(unit.side, "dives" if position else "surfacings")
                battle.record(
                    "depth", f"{unit.label} {'dives' if position else 'surfaces'}.", unit=unit.label
                )
