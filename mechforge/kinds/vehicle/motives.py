"""The ways in which a combat vehicle can move, and what follows from each."""

from dataclasses import dataclass
from decimal import Decimal

from mechforge.rulesets.equipment import Level, level_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row


@dataclass(frozen=True, slots=True, eq=False)
class Motive:
    """A motive type, such as tracked or hover: a row of the table `vehicle_motives`.

    `name` is MegaMek's word for it, and `adjective` the word for a sentence. A vehicle is superheavy above
    `usual_tons`, and cannot weigh more than `most_tons`. `lift_cost` is the price of a ton of lift or dive
    gear, or 0 if it needs none. `motive_roll` is added to rolls for motive damage. `suspension` pairs the top
    tonnage of each band with its suspension factor.
    """

    id: str
    name: str
    adjective: str
    usual_tons: int
    most_tons: int
    lift_cost: int
    bv_factor: Decimal
    bv1_factor: Decimal
    cost_divisor: Decimal
    alpha_strike_letter: str
    battleforce2_letter: str
    motive_roll: int
    level: Level
    suspension: tuple[tuple[int, int], ...]

    @property
    def flies(self) -> bool:
        """Whether it is a VTOL or a wing-in-ground-effect craft (WiGE)."""
        return self.id in ("vtol", "wige")

    @property
    def is_ship(self) -> bool:
        return self.id in ("naval", "hydrofoil", "submarine")

    def suspension_factor(self, tons: int) -> int:
        """What is taken off the engine's rating. A vehicle past the last band gets that band's."""
        fitting = (factor for up_to_tons, factor in self.suspension if tons <= up_to_tons)
        return next(fitting, self.suspension[-1][1])


def motives_of(ruleset: Ruleset) -> dict[str, Motive]:
    """Every motive type, by its id."""
    return ruleset.parsed(_read_motives)


def _read_motives(ruleset: Ruleset) -> dict[str, Motive]:
    return {row.key: _motive_of(row) for row in ruleset.table("vehicle_motives")}


def _motive_of(row: Row) -> Motive:
    up_to_tons = [int(tons) for tons in row.numbers("suspension_tons")]
    factors = [int(factor) for factor in row.numbers("suspension")]
    if not factors or len(factors) != len(up_to_tons):
        raise row.refusal("suspension", "one factor for each tonnage in `suspension_tons`")
    return Motive(
        id=row.key,
        name=row["name"],
        adjective=row["adjective"],
        usual_tons=row.whole("usual_tons"),
        most_tons=row.whole("most_tons"),
        lift_cost=row.whole("lift_cost"),
        bv_factor=row.positive("bv_factor"),
        bv1_factor=row.positive("bv1_factor"),
        cost_divisor=row.positive("cost_divisor"),
        alpha_strike_letter=row.choice("alpha_strike", *"twhvgns"),
        battleforce2_letter=row.choice("battleforce2", *"twhvns"),
        motive_roll=row.whole("motive_roll"),
        level=level_of(row),
        suspension=tuple(zip(up_to_tons, factors, strict=True)),
    )
