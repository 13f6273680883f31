"""The arms of service by which a force is organised, and how many units of each make a Point."""

from collections import Counter
from collections.abc import Sequence

from mechforge.core.rounding import divide_up
from mechforge.kinds.registry import kind_of
from mechforge.units.force import Unit

_CARD_ARMS = {
    "BM": "mech",
    "IM": "mech",
    "CI": "infantry",
    "BA": "battle armor",
    "PM": "protomech",
    "AF": "fighter",
    "CF": "fighter",
    "SC": "dropship",
    "DS": "dropship",
    "DA": "dropship",
}
_IN_ANY_POINT = {"protomech": 5}
_IN_A_CLAN_POINT = {"vehicle": 2, "fighter": 2}


def arm_of(unit: Unit) -> str:
    """A unit's arm, such as `mech` or `infantry`. Artillery is among the vehicles."""
    if unit.element:
        return "vehicle" if unit.element.kind == "artillery" else unit.element.kind
    if unit.card:
        return _CARD_ARMS.get(unit.card.type, "vehicle")
    if unit.design:
        return kind_of(unit.design).arm
    return "vehicle" if unit.entry.get("motive") else "mech"


def is_whole(unit: Unit) -> bool:
    """Whether it is a company or battalion that was typed in as one piece."""
    return bool(unit.counter or unit.combat_element) and not (unit.design or unit.card or unit.element)


def has_design(unit: Unit) -> bool:
    """Whether it stands for a design, ours or the Master Unit List's, and not only for typed-in figures."""
    return bool(unit.design or unit.official)


def by_arm(units: Sequence[Unit]) -> dict[str, list[Unit]]:
    arms: dict[str, list[Unit]] = {}
    for unit in units:
        arms.setdefault(arm_of(unit), []).append(unit)
    return arms


def main_arm(units: Sequence[Unit]) -> str:
    """The commonest arm. A Point of ProtoMechs counts as one unit."""
    arms = by_arm([unit for unit in units if not is_whole(unit)])
    counts = Counter({arm: divide_up(len(own), _IN_ANY_POINT.get(arm, 1)) for arm, own in arms.items()})
    return counts.most_common(1)[0][0] if counts else ""


def sole_arm(units: Sequence[Unit]) -> str:
    """The arm of two thirds of the units or more. It is empty for a formation of combined arms."""
    singles = [unit for unit in units if not is_whole(unit)]
    arm = main_arm(singles)
    return arm if 3 * sum(arm_of(unit) == arm for unit in singles) >= 2 * len(singles) else ""


def point_size(organisation: str, arm: str) -> int:
    """How many units of an arm make a Point, which is one place in a lance, Star or Level II."""
    if organisation == "clan" and arm in _IN_A_CLAN_POINT:
        return _IN_A_CLAN_POINT[arm]
    return _IN_ANY_POINT.get(arm, 1)


def point_size_of(units: Sequence[Unit], organisation: str) -> int:
    """How many of these units, which are of one arm, make a Point.

    A typed-in vehicle is a Point by itself, as it is in the BattleForce 2 rulebook.
    """
    arm = arm_of(units[0])
    if arm == "vehicle" and not any(map(has_design, units)):
        return 1
    return point_size(organisation, arm)


def points_in(units: Sequence[Unit], organisation: str) -> int:
    """How many Points the units make, whole or not."""
    return sum(divide_up(len(own), point_size_of(own, organisation)) for own in by_arm(units).values())
