"""The two sides of a rolled scenario, bought from the library."""

from textwrap import indent

from mechforge.core.rounding import divide_up
from mechforge.forces.builder.buying import build_force
from mechforge.forces.builder.order import Order
from mechforge.forces.saving import saved
from mechforge.playtest.matchup import SIDE_NAMES, Matchup
from mechforge.playtest.scenario_order import ScenarioOrder
from mechforge.playtest.staging import ROLES


def sides_yaml(
    order: ScenarioOrder, matchup: Matchup, budget: int, measure: str, units: int | None = None
) -> str:
    """A scenario's `attacker` and `defender`, each a whole roster within the budget.

    `measure` names the kind of points, such as `pv` or `bv`.
    """
    sides = []
    for role, name, party in zip(ROLES, SIDE_NAMES, matchup, strict=True):
        purchase = Order(
            budget,
            measure,
            # Clan 'Mechs and warriors cost about twice as much.
            units=divide_up(units, 2) if units and party.is_clan else units,
            year=party.year,
            organisation=party.organisation,
            fielded=party.fielded,
            name=party.faction or name,
            seed=int(order.chance.random() * 2**32),
        )
        roster = build_force(purchase, order.library)
        text = saved(roster, order.settings, "yaml").text.removeprefix("format: 1\n")
        sides.append(f"{role}:\n  force:\n{indent(text, '    ')}".replace("\n\n", "\n"))
    return "\n".join(sides)
