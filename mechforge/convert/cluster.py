"""The cluster hits table."""

from mechforge.rulesets.ruleset import Ruleset


def cluster_hits(rack: int, roll: int, ruleset: Ruleset) -> int:
    """How many of a rack's missiles hit on a 2D6 roll.

    A size of rack that the table lacks hits with the same share as the nearest size that it has.
    """
    row = ruleset.table("cluster_hits").nearest(rack)
    roll = max(2, min(12, roll))
    return row.whole(str(roll)) * rack // max(1, row.whole("rack"))
