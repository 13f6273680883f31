"""Choosing between stealth armor and the C3 network that it jams."""

from mechforge.games.alpha_strike.rules.battle import gap
from mechforge.games.alpha_strike.rules.stealth import UseStealth
from mechforge.games.alpha_strike.rules.to_hit import MEDIUM, SHORT
from mechforge.games.alpha_strike.rules.unit import Unit


def keeps_stealth_on(decision: UseStealth) -> bool:
    """Whether to have stealth armor on: yes, unless the unit's network has a shorter range to share.

    That is worth 2 to hit for each bracket, and the armor only 1.
    """
    battle = decision.battle
    unit = decision.unit
    network = battle.networks.get(unit.number)
    enemies = battle.on_table(1 - unit.side)
    if not network or not enemies:
        return True

    def brackets_from_enemy(member: Unit) -> int:
        inches = min(gap(member.spot.at, enemy.spot.at) for enemy in enemies)
        return (inches > SHORT) + (inches > MEDIUM)

    brackets = [brackets_from_enemy(each) for each in network.members if each.entered and not each.gone]
    # A master's stealth armor cuts off the whole network.
    farthest = max(brackets) if network.master is unit else brackets_from_enemy(unit)
    return min(brackets) >= farthest
