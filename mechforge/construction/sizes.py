"""The weight, slots and damage of items whose figures depend on the 'Mech that carries them.

For such an item the equipment table gives the name of a formula in place of a number. The formulas are here.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from mechforge.core.diagnostic import InputError
from mechforge.core.rounding import divide_up, half_ton_up, nearest
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import BAD_TABLE
from mechforge.units.mech import Frame, jump_jet_kg


class _PhysicalWeapon(NamedTuple):
    """The formulas of a physical weapon. Each takes the tonnage of the 'Mech."""

    mass_kg: Callable[[int], int]
    slots: Callable[[int], int]
    damage: Callable[[int], int]


_PHYSICAL_WEAPONS = {
    "hatchet": _PhysicalWeapon(
        mass_kg=lambda tons: divide_up(tons, 15) * 1000,
        slots=lambda tons: divide_up(tons, 15),
        damage=lambda tons: divide_up(tons, 5),
    ),
    "sword": _PhysicalWeapon(
        mass_kg=lambda tons: _percent_of(tons, 5),
        slots=lambda tons: divide_up(tons, 15),
        damage=lambda tons: divide_up(tons, 10) + 1,
    ),
    "retractable-blade": _PhysicalWeapon(
        mass_kg=lambda tons: _percent_of(tons, 5) + 500,
        slots=lambda tons: divide_up(tons, 20) + 1,
        damage=lambda tons: divide_up(tons, 10),
    ),
    "mace": _PhysicalWeapon(
        mass_kg=lambda tons: divide_up(tons, 10) * 1000,
        slots=lambda tons: divide_up(tons, 10),
        damage=lambda tons: divide_up(tons, 4),
    ),
    "lance": _PhysicalWeapon(
        mass_kg=lambda tons: divide_up(tons, 20) * 1000,
        slots=lambda tons: divide_up(tons, 20),
        damage=lambda tons: divide_up(tons, 5),
    ),
    "claw": _PhysicalWeapon(
        mass_kg=lambda tons: divide_up(tons, 15) * 1000,
        slots=lambda tons: divide_up(tons, 15),
        damage=lambda tons: divide_up(tons, 7),
    ),
}


def _percent_of(tons: int, percent: int) -> int:
    """A percentage of a tonnage, in kilograms, rounded up to a half ton."""
    return half_ton_up(tons * 1000 * percent // 100)


def unknown_formula(item: Equipment, name: str) -> InputError:
    """The error for an item whose row names a formula that we do not have."""
    message = f"`{item.id}` in the equipment table names the formula `{name}`, which does not exist"
    return InputError(BAD_TABLE(message, help="write a number"))


def engine_weights(ruleset: Ruleset) -> dict[int, int]:
    """The kilograms of a standard engine, by rating. 1985 rulebook, "Determine Engine Rating"."""
    return ruleset.parsed(_read_engine_weights)


def _read_engine_weights(ruleset: Ruleset) -> dict[int, int]:
    return {row.whole("rating"): int(row.number("tons") * 1000) for row in ruleset.table("engine_weights")}


def is_aimed(item: Equipment) -> bool:
    """Whether an item counts toward the size of a targeting computer."""
    return "direct-fire" in item.flags or "pulse-module" in item.flags


class Host(NamedTuple):
    """What an item's weight may depend on, on a unit of any kind. `direct_fire_kg` is all that `is_aimed`."""

    tons: int
    engine_kg: int
    direct_fire_kg: int


def item_kg(item: Equipment, host: Host, size_kg: int = 0) -> int | None:
    """An item's weight by a formula that holds for any kind of unit, or None if it has another."""
    tons = host.tons
    match item.mass_kg:
        case "jump-jet":
            return jump_jet_kg(tons)
        case "supercharger" | "fuel-tank":
            return half_ton_up(divide_up(host.engine_kg, 10))
        case "targeting-computer":
            return divide_up(host.direct_fire_kg, 5000 if item.tech == "Clan" else 4000) * 1000
        case "tenth":
            return _percent_of(tons, 10)
        case "drone-os":
            return tons * 100 + 500  # A tenth of the unit's weight, and half a ton.
        case "srcs":  # A smart robotic control system.
            return _percent_of(tons, 5)
        case "improved-srcs":
            return _percent_of(tons, 7)
        case "turret":
            return half_ton_up(divide_up(size_kg, 10))
        case "dumper":
            return half_ton_up(divide_up(size_kg, 20))
        case "sized":
            return size_kg
    return None


class Sizes:
    """The weights and slot counts of items on one chassis.

    Call `size_targeting_computer` before asking about a targeting computer, whose size depends on the
    weapons.
    """

    def __init__(self, frame: Frame, ruleset: Ruleset) -> None:
        self.frame = frame
        self.superheavy = frame.superheavy
        weights = engine_weights(ruleset)
        self.engine_exists = frame.rating in weights
        # Only the message about a missing engine needs this.
        self.highest_rating = max(weights) if not self.engine_exists else 0
        engine = frame.engine
        standard_kg = weights.get(frame.rating, 0)
        scaled_kg = divide_up(standard_kg * engine.numerator, engine.denominator)
        self.engine_kg = max(engine.least_kg, self.rounded(scaled_kg))
        self.direct_fire_kg = 0

    def rounded(self, mass_kg: int | Decimal | Fraction) -> int:
        """A component's weight, rounded up to a half ton or, with fractional accounting, to a kilogram."""
        return ceil(mass_kg) if self.frame.fractional else half_ton_up(mass_kg)

    def size_targeting_computer(self, items: Iterable[Equipment]) -> None:
        """Add up the weight of those of the 'Mech's items that a targeting computer would aim."""
        self.direct_fire_kg = sum(self.mass_kg(item) for item in items if is_aimed(item))

    def halved(self, slots: int) -> int:
        """A number of slots on this chassis: halved and rounded up on a superheavy, and otherwise the
        same.
        """
        return divide_up(slots, 2) if self.superheavy else slots

    def mass_kg(self, item: Equipment, size_kg: int = 0) -> int:
        """An item's weight. `size_kg` is the size of one bought by the ton, or a turret's or dumper's
        load.
        """
        formula = item.mass_kg
        if isinstance(formula, int):
            return formula
        tons = self.frame.tons
        clan = item.tech == "Clan"
        if formula in _PHYSICAL_WEAPONS:
            return _PHYSICAL_WEAPONS[formula].mass_kg(tons)
        match formula:
            case "improved-jump-jet":
                return 2 * jump_jet_kg(tons)
            case "jump-booster":
                return _percent_of(tons, 5 * self.frame.booster_mp)
            case "masc":
                return max(1, nearest(Fraction(tons, 25 if clan else 20))) * 1000
            case "partial-wing":
                return _percent_of(tons, 5 if clan else 7)
            case "aes":  # An actuator enhancement system.
                return half_ton_up(divide_up(tons * 1000, 50 if self.frame.body.four_legged else 35))
            case "tracks":
                return _percent_of(tons, 10)
            case "wheels":
                return _percent_of(tons, 15)
            case "talons":
                return divide_up(tons, 15) * 1000
            case "ram-plate":
                return divide_up(tons, 10) * 1000
        mass_kg = item_kg(item, Host(tons, self.engine_kg, self.direct_fire_kg), size_kg)
        if mass_kg is None:
            raise unknown_formula(item, formula)
        return mass_kg

    def slots(self, item: Equipment, size_kg: int = 0) -> int:
        """How many critical slots an item fills. `size_kg` is for an item that is bought by the ton."""
        formula = item.slots
        body = self.frame.body
        if isinstance(formula, int):
            return self.halved(formula)
        if formula in _PHYSICAL_WEAPONS:
            return self.halved(_PHYSICAL_WEAPONS[formula].slots(self.frame.tons))
        match formula:
            case "masc" | "targeting-computer" | "fuel-tank" | "sized":
                whole_tons = divide_up(self.mass_kg(item, size_kg), 1000)
                return self.halved(max(1, whole_tons))
            case "aes":  # An actuator enhancement system.
                return self.halved(
                    1 + sum(self.frame.tons > most for most in (35, 55, 75))
                )  # By weight class.
            case "one-per-leg":
                return len(body.legs)
            case "two-per-leg" | "jump-booster":
                return self.halved(2) * len(body.legs)
            case "one-per-location":
                return len(body.locations)
            case "structure" | "armor":
                return 1
        raise unknown_formula(item, formula)

    def damage(self, item: Equipment) -> int:
        """A physical weapon's damage."""
        if isinstance(item.damage, tuple):
            return item.damage[0] if item.damage else 0
        if item.damage not in _PHYSICAL_WEAPONS:
            raise unknown_formula(item, item.damage)
        return _PHYSICAL_WEAPONS[item.damage].damage(self.frame.tons)
