"""Planetary Assault's unit table, and the price of a counter that is not in it."""

from decimal import Decimal

from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import YOURS
from mechforge.units.counter import Counter

RATINGS = {"mp": "MP", "attack": "Attack", "defense": "Defense", "toughness": "Toughness"}


def _read_factors(ruleset: Ruleset) -> dict[str, Decimal]:
    found = {}
    for row in ruleset.table("planetary_assault_conversion"):
        may_be_zero = row.key.endswith(("offset", "bonus"))
        found[row.key] = row.number("value") if may_be_zero else row.positive("value")
    return found


def factors(ruleset: Ruleset) -> dict[str, Decimal]:
    """The constants of the formulas for ratings and points."""
    return ruleset.parsed(_read_factors)


def notes_for_stats(ruleset: Ruleset) -> list[str]:
    """The notes that say where the figures of a counter that is rated by its stats come from."""
    if ruleset.table("planetary_assault_conversion").overlaid:
        return ["ratings and points use your table planetary_assault_conversion"]
    return ["ratings by stats come from fitted formulas", "points are a house value"]


def stock_counter(
    name: str, ruleset: Ruleset, quality: str = "regular", work: Working = UNRECORDED
) -> Counter:
    """The counter for a line of the unit table, such as `Heavy company (IS)`. Raises KeyError for no line."""
    row = ruleset.table("planetary_assault_units")[name]
    users_own = row.basis == YOURS
    published = [] if users_own else row["published"].split()
    ratings = {}
    for key, label in RATINGS.items():
        basis = "published" if key in published else row.basis
        ratings[key] = work(label, row.whole(key), "{} ({})", name, basis)
    notes = []
    if users_own:
        notes.append(f"{name} is from your table planetary_assault_units")
    else:
        unpublished = [label for key, label in RATINGS.items() if key not in published]
        if unpublished:
            notes.append(f"{name}: {row.basis} values for {listed(unpublished)}")
        notes.append("points are a house value")
    points = work("Points", row.whole(quality), "{} ({})", quality, YOURS if users_own else "house")
    tech_in_brackets = name.partition("(")[2].rstrip(")")
    return Counter(
        name=name,
        code=row["code"] or "?",
        mp=ratings["mp"],
        attack=ratings["attack"],
        defense=ratings["defense"],
        toughness=ratings["toughness"],
        points=points,
        quality=quality,
        transport=row.whole("transport"),
        spaces=row.whole("spaces") or 1,
        ranged=row.yes("ranged"),
        unit_type=name,
        tech=tech_in_brackets,
        notes=tuple(notes),
    )


def counter_points(counter: Counter, quality: str, ruleset: Ruleset, work: Working = UNRECORDED) -> int:
    """The points that a counter's ratings are worth at a quality: a house value, and at least 1.

    The base price is for MP 2, Attack 2, and Defense plus Toughness of 14. Each point more or less multiplies
    or divides it by that rating's factor.
    """
    factor = factors(ruleset)
    powers = (
        (factor["points_per_mp"], min(counter.mp, 5) - 2),
        (factor["points_per_attack"], counter.attack - 2),
        (factor["points_per_protection"], counter.defense + counter.toughness - 14),
    )
    exact = factor["base_points"] * (factor["points_ranged"] if counter.ranged else 1)
    how = f"{exact}" + "".join(f" x {base}^{power}" for base, power in powers)
    for base, power in powers:
        exact *= base**power
    for_transport = factor["points_per_transport"] * counter.transport
    regular = max(1, nearest(exact + for_transport))
    work("Points", regular, "{} + {} for transport, rounded (house)", how, for_transport)
    return at_quality(regular, quality, ruleset, work)


def at_quality(regular: int, quality: str, ruleset: Ruleset, work: Working = UNRECORDED) -> int:
    """The points at a Quality Rating of a counter that costs `regular` as Regular."""
    if quality == "regular":
        return regular
    multiple = factors(ruleset)[quality]
    return work(
        f"Points, {quality}", nearest(regular * multiple), "{} x {}, rounded (house)", regular, multiple
    )
