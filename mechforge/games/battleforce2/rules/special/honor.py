"""Clan honor's effect on each warrior. Duels are in `attacks.py`, and the ban on retreat in `leaving.py`.

Rulebook: "Clan Honor".
"""

from mechforge.games.battleforce2.rules.unit import POINTBLANK, Member

HEAVY = 3
"""The weight value of a heavy 'Mech."""


def apply_to(member: Member) -> None:
    """Apply Clan honor to a 'Mech: its warrior is a step better, but does not punch or kick.

    That takes 1 off its pointblank Damage Value, or 2 for a heavy or assault 'Mech, down to no less than 1.
    """
    if member.kind != "mech":
        return
    member.skill -= 1
    if member.values[POINTBLANK]:
        physical_damage = 2 if member.element.weight_value >= HEAVY else 1
        member.values[POINTBLANK] = max(1, member.values[POINTBLANK] - physical_damage)
