"""What later kinds of armor make of a hit. Standard armor loses a point for each point of damage."""

from mechforge.core.rounding import divide_up

BLOW = "blow"
"""Physical attacks and falls. The other sources are the weapons' categories."""
_HALVED = {
    "reflective": ("energy",),
    "reactive": ("missile", "artillery"),
    "ballistic-reinforced": ("ballistic", "missile", "artillery"),
}


def absorb(plating: str, armor: int, points: int, source: str) -> tuple[int, int]:
    """The armor that a hit removes, and the damage that passes through."""
    if plating and armor:
        if source in _HALVED.get(plating, ()):
            return min(armor, max(1, points // 2)), max(0, points - 2 * armor)
        if plating == "reflective" and source in (BLOW, "artillery"):
            return min(armor, 2 * points), max(0, points - divide_up(armor, 2))
        if plating == "ferro-lamellor":
            points -= divide_up(points, 5)
        elif plating == "impact-resistant" and source == BLOW:
            points = max(1, points - divide_up(points, 3))
    return (points, 0) if points <= armor else (armor, points - armor)
