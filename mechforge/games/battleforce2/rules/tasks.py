"""Tasks: what elements can do in a Combat Phase in place of an ordinary attack.

This module offers them. The module of each special-case rule says how its own are carried out.
"""

from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.air_and_artillery import air_attacks, artillery
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.special import buildings, clearing, fire, minefields
from mechforge.games.battleforce2.rules.special.task import Task, TaskType

TASK_TYPES: dict[str, TaskType] = {
    "shell": artillery.SHELL,
    "breach": artillery.BREACH,
    "thunder": artillery.THUNDER,
    "strafe": air_attacks.STRAFE,
    "bomb": air_attacks.BOMB,
    "demolish": buildings.DEMOLISH,
    "clear": clearing.CLEAR,
    "bulldoze": clearing.BULLDOZE,
    "ignite": fire.IGNITE,
    "douse": fire.DOUSE,
    "sweep": minefields.SWEEP,
}


class ChooseTask(Viewed[Task | None]):
    """A task for one unit. `open` has the kinds that each unit could try. None goes on to the attacks."""

    log_name = "ChooseTask"
    choice_type = Task | None

    def __init__(self, view: View, open_to: dict[int, list[str]]) -> None:
        super().__init__(view)
        self.open = open_to

    def candidates(self) -> list[Task | None]:
        """None, and one legal task of each kind for each unit that has one."""
        found: list[Task | None] = [None]
        for number, kinds in self.open.items():
            for kind in kinds:
                offers = TASK_TYPES[kind].offers(self.view, self.view.own[number])
                found.append(next((task for task in offers if not self.refusal(task)), None))
        return list(dict.fromkeys(found))

    def refusal(self, choice: Task | None) -> str | None:
        if choice is None:
            return None
        if choice.kind not in self.open.get(choice.unit, ()):
            return "that unit cannot do that now"
        if choice.at is not None and choice.at not in self.view.ground.kind:
            return "the hex is off the map"
        return TASK_TYPES[choice.kind].refusal(self.view, self.view.own[choice.unit], choice)


def tasks(battle: Battle, side: int) -> Play[None]:
    """Let each of a side's units do one task. Its elements that take no part may still attack."""
    types = {kind: each for kind, each in TASK_TYPES.items() if each.in_use(battle.options)}
    if not types:
        return
    waiting = [unit for unit in battle.units[side] if unit.may_attack]
    while waiting:
        view = battle.view(side)
        open_to = {}
        for unit in waiting:
            kinds = [kind for kind, each in types.items() if each.open(view, unit)]
            if kinds:
                open_to[unit.number] = kinds
        if not open_to:
            return
        task = yield from ask(ChooseTask(view, open_to))
        if task is None:
            return
        battle.count(side, types[task.kind].counted_as)
        yield from types[task.kind].carry_out(battle, battle.units[side][task.unit], task)
        waiting = [
            unit
            for unit in waiting
            if unit.number != task.unit and unit.number in open_to and unit.may_attack
        ]
