"""A weapon's BattleTech damage in the air, where range is in four fixed brackets and no cluster roll is made.

These rules are fitted to the published attack values. They start from the figures on the ground.
"""

from decimal import Decimal

from mechforge.core.rounding import nearest
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.weapons import is_streak

BRACKETS = {"short": (1, 6), "medium": (7, 12), "long": (13, 20), "extreme": (21, 25)}
"""The first and last hex of each range in the air."""
# The least reach on the ground, in hexes, with which a weapon has each bracket.
_LEAST_REACH = (1, 10, 19, 25)
_CLUSTER_SHARE = Decimal("0.6")
_GUIDED_SHARE = Decimal("0.8")
_ULTRA_HITS = Decimal("1.5")
_ROTARY_HITS = 4


def attack_values(weapon: Equipment, ruleset: Ruleset, artemis: bool = False) -> tuple[int, ...]:
    """The damage in each bracket that the weapon reaches. Artillery has none."""
    row = ruleset.table("fighter_weapons").rows.get(weapon.id)
    if row and row["attack"]:
        return tuple(map(int, row.numbers("attack")))[: len(BRACKETS)]
    if "range-in-mapsheets" in weapon.flags:
        return ()
    brackets = sum(max(weapon.ranges) >= least for least in _LEAST_REACH)
    short, medium, long = weapon.damage_by_range
    by_bracket = (short, medium, long, long)[:brackets]
    return tuple(int(damage * _hits(weapon, bracket, artemis)) for bracket, damage in enumerate(by_bracket))


def _hits(weapon: Equipment, bracket: int, artemis: bool) -> Decimal | int:
    """How many of a weapon's shots, missiles or pellets are taken to hit."""
    flags = weapon.flags
    if "ultra" in flags:
        return _ULTRA_HITS
    if "rotary" in flags:
        return _ROTARY_HITS
    if not weapon.rack:
        return 1
    if is_streak(weapon):
        return weapon.rack
    guided = artemis or "atm" in flags or ("hag" in flags and bracket == 0)
    return nearest(weapon.rack * (_GUIDED_SHARE if guided else _CLUSTER_SHARE))
