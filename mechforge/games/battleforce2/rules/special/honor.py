"""Clan honor. Duels are judged where attacks are declared, and the ban on retreat where units leave."""

from mechforge.games.battleforce2.rules.unit import POINTBLANK, Member

HEAVY = 3


def bind(member: Member) -> None:
    """A Clan 'Mech's warrior is a step better, and scorns to punch or kick."""
    if member.kind != "mech":
        return
    member.skill -= 1
    if value := member.values[POINTBLANK]:
        member.values[POINTBLANK] = max(1, value - (2 if member.element.weight_value >= HEAVY else 1))
