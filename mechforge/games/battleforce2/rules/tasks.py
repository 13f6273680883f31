"""What elements can do in a Combat Phase in place of an attack. Each rule's module says how."""

from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.air_and_artillery import air_attacks, artillery
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Viewed
from mechforge.games.battleforce2.rules.field import View
from mechforge.games.battleforce2.rules.special import buildings, clearing, fire, minefields
from mechforge.games.battleforce2.rules.special.task import Task, TaskType
from mechforge.games.battleforce2.rules.unit import Unit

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
    """A task for a unit in `open`, which has the kinds that each could try. None goes on to attacks."""

    log_name = "ChooseTask"
    choice_type = Task | None

    def __init__(self, view: View, open_to: dict[int, list[str]]) -> None:
        super().__init__(view)
        self.open = open_to

    def candidates(self) -> list[Task | None]:
        found: list[Task | None] = [None]
        for number, kinds in self.open.items():
            for kind in kinds:
                offers = (each for each in TASK_TYPES[kind].offers(self.view, self.view.own[number]))
                found += [next((each for each in offers if not self.refusal(each)), None)]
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
    """A unit has one task a turn. Its elements that take no part may still attack."""
    jobs = {kind: job for kind, job in TASK_TYPES.items() if job.in_use(battle.options)}
    waiting: list[Unit] = battle.units[side] if jobs else []
    while waiting := [unit for unit in waiting if unit.may_attack]:
        view = battle.view(side)
        kinds = {
            unit.number: [kind for kind, job in jobs.items() if job.open(view, unit)] for unit in waiting
        }
        kinds = {number: own for number, own in kinds.items() if own}
        if not kinds or (task := (yield from ask(ChooseTask(view, kinds)))) is None:
            return
        waiting = [unit for unit in waiting if unit.number != task.unit and unit.number in kinds]
        battle.count(side, jobs[task.kind].counted_as)
        yield from jobs[task.kind].carry_out(battle, battle.units[side][task.unit], task)
