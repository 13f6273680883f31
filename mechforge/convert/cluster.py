"""The cluster hits table."""

from fractions import Fraction

from mechforge.rulesets.ruleset import Ruleset


def cluster_hits(rack: int, roll: int, ruleset: Ruleset) -> int:
    """How many of a rack's missiles hit on a 2D6 roll.

    A size of rack that the table lacks hits with the same share as the nearest size that it has.
    """
    row = ruleset.table("cluster_hits").nearest(rack)
    roll = max(2, min(12, roll))
    return row.whole(str(roll)) * rack // max(1, row.whole("rack"))


def average_hits(rack: int, modifier: int, ruleset: Ruleset) -> Fraction:
    """How many of a rack's missiles hit on average, with a modifier to the roll."""
    total = 0
    for roll in range(2, 13):
        ways = 6 - abs(7 - roll)  # Of the 36 ways in which two dice can fall.
        total += ways * cluster_hits(rack, roll + modifier, ruleset)
    return Fraction(total, 36)
