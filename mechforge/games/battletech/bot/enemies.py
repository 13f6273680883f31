"""What the bot works out about each enemy before it scores any move."""

from typing import NamedTuple

from mechforge.engine.hexes import distance
from mechforge.games.battletech.bot.appraisal import Arsenal, firepower, rear_weakness
from mechforge.games.battletech.rules.arcs import SIDE_ARC_DEGREES, arc_at, can_twist
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.heat import heat_change
from mechforge.games.battletech.rules.options import KICK, MELEE, PUNCH
from mechforge.games.battletech.rules.physical_attacks import AttackRoll, attack_roll_of
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT
from mechforge.games.battletech.rules.to_hit import evasion, evasion_of, immobile_modifier, own_number
from mechforge.games.battletech.rules.unit import JUMP, WALK, Unit

TWISTED_AWAY = 0.25
"""The share of a weak rear that still counts if its owner can twist it away."""


class Enemy:
    """An enemy, with all about it that is the same wherever the moving 'Mech goes.

    One that has yet to move is expected to walk, and to cover two thirds of the ground that it could.
    """

    def __init__(self, battle: Battle, unit: Unit, arsenal: Arsenal, mover: Unit, mover_reach: int) -> None:
        self.unit = unit
        self.arsenal = arsenal
        self.twists = can_twist(unit)
        self.rear_weakness = rear_weakness(unit) * (TWISTED_AWAY if self.twists else 1)
        # How far from it the mover's friends are. Those yet to move may close by half their Walking MP.
        self.friend_distances = sorted(
            distance(friend.at, unit.at) - (0 if friend.moved else friend.walk_mp // 2)
            for friend in battle.team(mover.side)
            if friend is not mover
        )
        self.power = firepower(arsenal, unit) if unit.can_act else 0
        mode = unit.mode if unit.moved else WALK
        self.number = own_number(battle, unit, mode)  # Its own part of its target numbers.
        self.heat = unit.heat + heat_change(battle, unit, unit.at, mode, unit.hexes)  # If it holds its fire.
        if unit.training:
            self.heat = min(0, self.heat)
        # The hexes that it can still move. A run is taken to spend 1 MP on turning.
        self.speed = 0 if unit.moved else max(unit.run_mp() - 1, unit.allowance(JUMP))
        self.evasion = (
            evasion_of(battle, unit) if unit.moved else evasion(battle, unit.mode, self.speed * 2 // 3)
        )
        self.evasion += immobile_modifier(battle, unit)
        # Beyond this distance, neither 'Mech could attack the other this turn.
        self.horizon = max(mover_reach, arsenal.reach, 1) + self.speed
        self.kick, self.arm_attacks = likely_physical_attacks(battle, unit)
        self.expected_exchanges: dict[tuple[int, ...], tuple[float, float]] = {}


def likely_physical_attacks(battle: Battle, unit: Unit) -> tuple[AttackRoll | None, list[AttackRoll]]:
    """A 'Mech's kick, and what it would do with its arms.

    That is a melee weapon if it has one, and otherwise a punch with each arm that has no weapon to fire.
    """
    if unit.prone or not unit.can_act:
        return None, []
    kick = attack_roll_of(unit, KICK, unit.machine.legs[0]) if battle.options.allows(KICK) else None
    if not battle.options.allows(PUNCH):
        return kick, []
    if "melee" in unit.condition.working:
        for arm in unit.machine.arms:
            if melee := attack_roll_of(unit, MELEE, arm):
                return kick, [melee]
        return kick, []
    free_arms = [arm for arm in unit.machine.arms if not unit.condition.intact["weapon", arm]]
    punches = [attack_roll_of(unit, PUNCH, arm) for arm in free_arms]
    return kick, [punch for punch in punches if punch]


class View(NamedTuple):
    """An enemy as it is seen from one hex to which the 'Mech might move."""

    enemy: Enemy
    hexes: int
    bearing: float
    seen: bool
    modifier: int  # To hit the enemy: terrain, smoke, its movement and whether it is prone.
    reply_modifier: int  # To be hit by it: terrain, smoke and whether the mover is prone.
    arcs: tuple[int, ...]  # The arcs in which the enemy can put that hex.
    rear_bonus: float  # What damage to it is multiplied by: more than 1 from behind.
    ahead: bool  # The hex is straight ahead of its feet, where it can kick.
    beside: bool  # The hex is next to it and on its level, within reach of physical attacks.
    share: float  # The part of its fire that would come this way, and not at the mover's friends.


def bearing_arcs(degrees: float, twists: bool) -> tuple[int, ...]:
    """The best arcs in which a 'Mech can put a target that is so many degrees off its facing."""
    if not twists:
        return (arc_at(degrees),)
    if abs(degrees) <= SIDE_ARC_DEGREES:
        return (FRONT,)
    return (RIGHT if degrees > 0 else LEFT, REAR)
