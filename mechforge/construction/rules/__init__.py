"""The construction rules, in one module for each family.

A rule that is a count, a pairing or a ban is a row of the `limits` table. For any other, write a function
marked with `@rule` in one of these modules. Nothing else need list it.
"""

from mechforge.construction.draft import Draft, Rule, rules_in
from mechforge.construction.rules import (
    any_unit,
    chassis,
    combinations,
    editions,
    frankenmechs,
    heat_sinks_and_jets,
    items,
    mountings,
    omnimechs,
    quirks,
    structure_and_armor,
    systems,
    weight_and_space,
)

# The rules run in this order, and within a module in the order in which they are written.
_FAMILIES = (
    weight_and_space,
    systems,
    structure_and_armor,
    heat_sinks_and_jets,
    any_unit,
    items,
    mountings,
    combinations,
    chassis,
    omnimechs,
    frankenmechs,
    editions,
    quirks,
)

RULES: tuple[Rule[Draft], ...] = rules_in(_FAMILIES)
