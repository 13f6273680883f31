"""How each kind of armor takes a hit. Standard armor loses a point for each point of damage."""

from mechforge.core.rounding import divide_up

IMPACT = "impact"
"""The source of damage from physical attacks and falls. The other sources are the weapons' categories."""
_HALVED = {
    "reflective": ("energy",),
    "reactive": ("missile", "artillery"),
    "ballistic-reinforced": ("ballistic", "missile", "artillery"),
}
"""The sources of damage that each kind of armor halves."""


def absorb(armor_kind: str, armor: int, points: int, source: str) -> tuple[int, int]:
    """The armor points that a hit removes, and the damage that passes through to the structure.

    `armor` is what the location has left. `armor_kind` is empty for armor with no special rule.
    """
    if armor_kind and armor:
        if source in _HALVED.get(armor_kind, ()):
            removed = min(armor, max(1, points // 2))
            return removed, max(0, points - 2 * armor)
        if armor_kind == "reflective" and source in (IMPACT, "artillery"):
            # Reflective armor is brittle: these do double damage to it.
            removed = min(armor, 2 * points)
            return removed, max(0, points - divide_up(armor, 2))
        if armor_kind == "ferro-lamellor":
            points -= divide_up(points, 5)  # It stops one point in five.
        elif armor_kind == "impact-resistant" and source == IMPACT:
            points -= points // 3  # It stops one point of each whole three.
    if points <= armor:
        return points, 0
    return armor, points - armor
