"""The two sides of a rolled scenario, bought from the library."""

from textwrap import indent

from mechforge.forces.builder.order import Order, build_force
from mechforge.forces.saving import saved
from mechforge.playtest.scenario_order import ScenarioOrder


def sides_yaml(order: ScenarioOrder, budget: int, measure: str, units: int | None = None) -> str:
    """A scenario's `attacker` and `defender`, each a whole roster within the budget.

    `measure` names the kind of points, such as `pv` or `bv`.
    """
    sides = []
    for role, name in (("attacker", "Blue Force"), ("defender", "Red Force")):
        seed = int(order.chance.random() * 2**32)
        roster = build_force(Order(budget, measure, units=units, name=name, seed=seed), order.library)
        text = saved(roster, order.settings, "yaml").text.removeprefix("format: 1\n")
        sides.append(f"{role}:\n  force:\n{indent(text, '    ')}".replace("\n\n", "\n"))
    return "\n".join(sides)
