"""Forces for a rolled scenario: by the dice, or bought for points."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from mechforge.convert.battleforce2_units import points_at
from mechforge.engine.table import Table
from mechforge.forces.builder.buying import build_force
from mechforge.forces.builder.candidates import Candidate
from mechforge.forces.builder.order import Order, nothing_on_offer, on_offer
from mechforge.forces.organisation import lance_size, lances, members
from mechforge.forces.typed_in import GENERIC_ELEMENTS
from mechforge.formats.yaml_writer import inline
from mechforge.games.battleforce2.rules.commands import blind_pick
from mechforge.library.index import Library
from mechforge.playtest.matchup import Party
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.element import WEIGHT_CLASSES

T = TypeVar("T")
LEVELS = ("green", "regular", "veteran", "elite")
POINTS_A_UNIT = {"inner sphere": 40, "com guard": 60, "clan": 110}
"""What a Regular unit usually costs."""
VEHICLES_ON = 5
"""The least roll of one die that makes a company's last lance one of tanks."""
_LETTERS = "LMHA"
_TITLES = {
    "inner sphere": ("Lance", "Company"),
    "clan": ("Star", "Trinary"),
    "com guard": ("Level II", "Level III"),
}
_COMPANIES = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot")


class Army(NamedTuple):
    """One side of a rolled scenario. It goes by `name` if it has no faction.

    `experience` is an index into LEVELS.
    """

    name: str
    party: Party
    experience: int

    @property
    def organisation(self) -> str:
        return self.party.organisation


Lance = list[Any]
"""A unit's roster entries."""


def experience_for(roll: int) -> int:
    """The index into LEVELS that a roll of 2D6 gives."""
    return sum(roll >= least for least in (6, 10, 12))


def roll_for(table: Table, choices: Sequence[T]) -> T:
    """One of any number of choices, picked with dice."""
    while len(choices) > 36:
        choices = choices[blind_pick(table, 6) :: 6]
    return choices[blind_pick(table, len(choices))]


def composition(ruleset: Ruleset, roll: int, column: str, organisation: str) -> list[int]:
    """The weight values of a `company`'s units, or of the elements in a unit of one weight class.

    The Com Guards have the Inner Sphere's, and one more of the lightest and of the heaviest.
    """
    row = ruleset.table("battleforce2_forces")[roll]
    letters = row[column].upper().split("/")
    size = 3 if column == "company" else 5
    if len(letters) != size or any(letter not in tuple(_LETTERS) for letter in letters):
        raise row.refusal(column, f"{size} of L, M, H and A, with / between them")
    values = [_LETTERS.index(letter) + 1 for letter in letters][: 5 if organisation == "clan" else 4]
    return [*values, min(values), max(values)] if organisation == "com guard" else values


def roll_by_rarity(table: Table, wares: Sequence[Candidate]) -> Candidate:
    """One of the designs, each with the chance that its weight gives it. Six dice make the fraction."""
    fraction = sum((table.roll(1) - 1) / 6**place for place in range(1, 7))
    weight_so_far = list(accumulate(ware.weight for ware in wares))
    return wares[bisect_right(weight_so_far, fraction * weight_so_far[-1])]


def _order(army: Army) -> Order:
    """An order for the army's own designs, at its experience."""
    return Order(
        measure="points",
        year=army.party.year,
        organisation=army.organisation,
        fielded=army.party.fielded,
        skill=5 - army.experience,
    )


def rolled_lances(army: Army, count: int, table: Table, library: Library) -> list[Lance]:
    """Units chosen by the dice. Now and then an Inner Sphere company's last lance is of tanks."""
    ruleset = library.settings.ruleset
    wares = [stock.candidates[0] for stock in on_offer(_order(army), library)]
    if not wares:
        raise nothing_on_offer(_order(army), "design")
    tanks = [
        row
        for row in ruleset.table(GENERIC_ELEMENTS)
        if row.key.endswith(" Tank") and "c3" not in row["specials"]
    ]
    found: list[Lance] = []
    while len(found) < count:
        company = composition(ruleset, table.roll(1), "company", army.organisation)
        for place, weight in enumerate(company, 1):
            values = composition(ruleset, table.roll(1), WEIGHT_CLASSES[weight - 1], army.organisation)
            if place == len(company) and army.organisation != "clan" and table.roll(1) >= VEHICLES_ON:
                names = [
                    next(
                        (row.key for row in tanks if row["weight_class"] == WEIGHT_CLASSES[value - 1]),
                        tanks[0].key,
                    )
                    for value in values
                ]
                found.append([inline({"element": name}) for name in names])
                continue
            found.append([])
            for value in sorted(values, reverse=True):
                nearest = min(abs(ware.profile.size - value) for ware in wares)
                of_that_weight = [ware for ware in wares if abs(ware.profile.size - value) == nearest]
                found[-1].append(roll_by_rarity(table, of_that_weight).entry["design"])
    return found[:count]


def unit_price(army: Army, ruleset: Ruleset) -> float:
    """What one of the army's units usually costs, at its experience."""
    return points_at(POINTS_A_UNIT[army.organisation], 1 - army.experience, ruleset)


def bought_lances(army: Army, count: int, points: int, seed: int, library: Library) -> list[Lance]:
    """That many units, bought from the library for the points, or fewer if its designs are too dear."""
    order = replace(_order(army), budget=points, seed=seed)
    size = lance_size(army.organisation, "mech")
    prices = [stock.candidates[0].prices["points"] for stock in on_offer(order, library)]
    cheapest = points_at(min(prices, default=1), 1 - army.experience, library.settings.ruleset)
    count = max(1, min(count, int(points / (size * cheapest))))
    order = replace(order, units=count * size)
    return [[unit.name for unit in members(lance)] for lance in lances(build_force(order, library).top)]


def roster_of(army: Army, units: list[Lance]) -> dict[str, Any]:
    """An army as a roster has it. It is in companies once there are enough units for two."""
    unit, company = _TITLES[army.organisation]
    size = 6 if army.organisation == "com guard" else 3
    formations: list[dict[str, Any]] = [
        {"name": f"{unit} {number}", "units": inline(own) if isinstance(own[0], str) else own}
        for number, own in enumerate(units, 1)
    ]
    if size < len(units) <= size * len(_COMPANIES):
        groups = [formations[first : first + size] for first in range(0, len(units), size)]
        formations = [
            {"name": f"{name} {company}", "formations": own}
            for name, own in zip(_COMPANIES, groups, strict=False)
            if len(own) > 1
        ]
        formations += [own[0] for own in groups if len(own) == 1]
    return army.party.roster_heading(army.name) | {
        "organisation": army.organisation,
        "experience": LEVELS[army.experience],
        "formations": formations,
    }
