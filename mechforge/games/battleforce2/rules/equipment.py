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
                other.lay_bare()
        if "prb" not in unit.has:
            continue
        near = [other for other in enemies if 0 < distance(unit.at, other.at) <= MEDIUM_RANGE]
        for _ in [member for member in unit.alive if "prb" in member.has and not member.down]:
            if not near:
                break
            number = yield from ask(ChooseProbe(battle.view(side), [other.number for other in near]))
            other = next(other for other in near if other.number == number)
            near.remove(other)
            if not jammed(battle, side, unit.at, other.at):
                other.lay_bare()
                battle.count(side, "sheets read by probe")
                battle.record("probe", f"{unit.tag} probes {other.tag}.", unit=unit.tag, target=other.tag)


def hook_up(battle: Battle, side: int) -> Play[None]:
    while any("cool" in unit.has for unit in battle.units[side]):
        free = [unit for unit in battle.on_ground(side) if not (unit.hooked or unit.spent or unit.morale)]
        pairs = [
            (truck.number, unit.number)
            for truck in free
            for unit in free
            if "cool" in truck.has and unit.kind == "mech" and distance(truck.at, unit.at) == 1
        ]
        if not pairs or (pair := (yield from ask(ChooseHookUp(battle.view(side), [*pairs, None])))) is None:
            return
        truck, unit = (battle.units[side][number] for number in pair)
        truck.hooked = unit.hooked = True
        battle.count(side, "coolant hook-ups")
        battle.record("coolant", f"{truck.tag} hooks up to {unit.tag}.", unit=unit.tag)


def set_depths(battle: Battle) -> Play[None]:
    for unit in (*battle.on_map(0), *battle.on_map(1)):
        if "submarine" in unit.gait.motives and len(unit.gait.motives) == 1:
            perch = "submerged" if (yield from ask(ChooseDepth(battle.view(unit.side), unit))) else ""
            if perch != unit.perch:
                unit.perch = perch
                battle.count(unit.side, "dives" if perch else "surfacings")
                battle.record("depth", f"{unit.tag} {'dives' if perch else 'surfaces'}.", unit=unit.tag)
