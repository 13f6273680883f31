"""The tactical bot: it hands each kind of decision to the module that knows about it."""

from collections.abc import Callable
from random import Random
from typing import Any

from mechforge.engine.match import Decision
from mechforge.games.battleforce2.bot import (
    commanding,
    firing,
    flying,
    setting_up,
    special_tasks,
    support_units,
)
from mechforge.games.battleforce2.bot.goals import Planner
from mechforge.games.battleforce2.bot.orders import Orders
from mechforge.games.battleforce2.bot.valuation import gap_to
from mechforge.games.battleforce2.rules import combat, commands, counters, deployment, equipment, objectives
from mechforge.games.battleforce2.rules.air_and_artillery import aerospace, artillery, drops
from mechforge.games.battleforce2.rules.attacks import ChooseAttack
from mechforge.games.battleforce2.rules.bidding import ChooseBid
from mechforge.games.battleforce2.rules.decisions import PickUnit
from mechforge.games.battleforce2.rules.movement import ChooseMove
from mechforge.games.battleforce2.rules.special import concealment, minefields, support
from mechforge.games.battleforce2.rules.tasks import ChooseTask
from mechforge.games.battleforce2.rules.transport import ChooseHandling
from mechforge.games.battleforce2.rules.turn import ChooseToGoFirst

BID_STEP = 0.02
LOWEST_BID = 0.85
"""Both are shares of the Clans' usual points."""


class TacticalBot:
    """A player that weighs its choices. Each instance plays one side of one game."""

    planner_type = Planner
    """What gives its ground units their goals."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.planner = self.planner_type()
        orders = Orders(self.planner)
        self._bids: tuple[int, float] | None = None
        self._answers: dict[type, Callable[[Any], Any]] = {
            deployment.ChooseEdge: setting_up.edge,
            deployment.ChooseToSetUpFirst: lambda _: False,
            deployment.ChoosePlace: lambda decision: setting_up.place(decision, chance),
            objectives.ChooseObjective: lambda decision: setting_up.objective(decision, chance),
            objectives.ChooseHeadquarters: setting_up.headquarters,
            objectives.ChooseExtractionTarget: setting_up.extraction_target,
            objectives.ChooseBearer: support_units.bearer,
            artillery.ChooseDesignatedHex: lambda decision: setting_up.likely_hex(decision, chance),
            minefields.ChooseMinefield: lambda decision: setting_up.likely_hex(decision, chance),
            ChooseToGoFirst: commanding.goes_first,
            commands.ChooseDrawOrPass: commanding.dispatch,
            commands.ChooseHolder: lambda decision: commanding.holder(decision, self.planner),
            commands.ChooseUse: orders.use,
            counters.ChooseJam: commanding.jams,
            counters.ChooseReroll: commanding.rerolls,
            combat.ChooseEvasion: commanding.evades,
            combat.ChooseAmbush: commanding.ambushes,
            ChooseMove: orders.move,
            ChooseHandling: support_units.handling,
            equipment.ChooseHookUp: support_units.hook_up,
            equipment.ChooseDepth: support_units.dives,
            support.ChooseMarch: support_units.march,
            aerospace.ChooseFlight: flying.choose_flight,
            drops.ChooseDropZone: setting_up.drop_zone,
            equipment.ChooseProbe: _nearest,
            concealment.ChooseScan: _nearest,
            ChooseTask: special_tasks.choose_task,
            ChooseAttack: firing.choose_attack,
            artillery.ChooseDesignation: special_tasks.designation,
            ChooseBid: self._bid,
        }

    def decide(self, decision: Decision[Any]) -> Any:
        return self._answers[type(decision)](decision)

    def _bid(self, decision: ChooseBid) -> int | None:
        """A bid for the Clans. It bids down by small steps, to a limit that it draws at its first bid."""
        if self._bids is None:
            share = LOWEST_BID + (1 - LOWEST_BID) * self.chance.random()
            self._bids = int(BID_STEP * decision.most), max(1, share * decision.most)
        step, limit = self._bids
        if decision.opening:
            return decision.most
        return decision.most - step if decision.most - step >= limit else None


def _nearest(decision: PickUnit) -> int:
    """The enemy to probe or scan: the one nearest to any of its own units."""
    view = decision.view
    own = decision.view.on_map(decision.side)
    numbers = (number for number in decision.options if number is not None)
    return min(numbers, key=lambda number: gap_to(view.enemies[number].at, own))
