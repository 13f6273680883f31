"""What one 'Mech can do in its present state, wherever it stands."""

from functools import cached_property

from mechforge.core.location import HD
from mechforge.engine.dice import ODDS
from mechforge.games.battletech.bot.appraisal import (
    CONCENTRATED_DAMAGE,
    arsenal_of,
    firepower,
    heat_after_walking,
    rear_weakness,
    toughness,
)
from mechforge.games.battletech.rules.arcs import can_twist
from mechforge.games.battletech.rules.options import KICK, MELEE, PUNCH, Options
from mechforge.games.battletech.rules.physical_attacks import AttackRoll, attack_roll_of
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.weapon_attacks import can_fire

TYPICAL_BLOW_MODIFIER = 3
"""For movement and terrain."""
LEGS_HIDDEN_WORTH = 0.8
"""The worth of a point of damage when cover stops the hits on the legs."""
DAMAGE_PER_HEAD_POINT = 9
"""A 'Mech's toughness against the punch table, for each point of its head's armor and structure."""
MOST_PUNCH_TABLE_WORTH = 2.5


def state_of(unit: Unit) -> tuple[object, ...]:
    """All on which a 'Mech's arsenal and blows depend. A bin's exact count matters only as it runs out."""
    enough = unit.machine.most_rounds
    return (
        unit.condition,
        unit.prone,
        unit.can_act,
        can_fire(unit),
        unit.myomer_active,
        len(unit.jammed_or_spent),
        [left if left < enough else enough for left in unit.shots.values()],
    )


def _covered_worth(unit: Unit) -> float:
    """The worth of a point of damage to a 'Mech behind partial cover.

    On the punch table one hit in six strikes the head, which is the more deadly the tougher the rest is.
    """
    if unit.edition.weapons.cover_stops_leg_hits:
        return LEGS_HIDDEN_WORTH
    head = unit.armor[HD] + unit.structure[HD]
    return min(MOST_PUNCH_TABLE_WORTH, max(1, toughness(unit) / (1 + DAMAGE_PER_HEAD_POINT * head)))


class Profile:
    """A 'Mech's weapons, blows and weak back. Each figure is worked out when it is first asked for."""

    def __init__(self, unit: Unit, options: Options) -> None:
        self.unit = unit
        self.options = options
        self.arsenal = arsenal_of(unit)
        self.rear_weakness = rear_weakness(unit)
        self.covered_worth = _covered_worth(unit)
        self._damage_taken = unit.damage_taken
        self.twists = can_twist(unit)

    @cached_property
    def power(self) -> float:
        """Its damage in a typical turn."""
        return firepower(self.arsenal, self.unit) if self.unit.can_act else 0

    def look_over_armor(self) -> None:
        """Bring the figures that depend on its armor up to date."""
        if self._damage_taken != self.unit.damage_taken:
            self._damage_taken = self.unit.damage_taken
            self.rear_weakness = rear_weakness(self.unit)
            self.covered_worth = _covered_worth(self.unit)

    @cached_property
    def by_range(self) -> list[float]:
        """The worth of its fire at each distance up to its reach, in a turn that it could keep up."""
        return self.arsenal.by_range(heat_after_walking(self.unit))

    @cached_property
    def ranges_with_an_attack(self) -> list[int]:
        return [hexes for hexes, worth in enumerate(self.by_range) if worth or hexes == 1]

    @cached_property
    def kick(self) -> AttackRoll | None:
        unit = self.unit
        if unit.prone or not unit.can_act or not self.options.allows(KICK):
            return None
        return attack_roll_of(unit, KICK, unit.machine.legs[0])

    @cached_property
    def typical_blow(self) -> float:
        """The worth of a kick, or of the attacks with its arms, in a typical turn face to face."""
        with_leg = [self.kick] if self.kick else []
        return CONCENTRATED_DAMAGE * max(
            sum([roll.damage * ODDS[roll.number + TYPICAL_BLOW_MODIFIER] for roll in rolls])
            for rolls in (with_leg, self.arm_attacks)
        )

    @cached_property
    def arm_attacks(self) -> list[AttackRoll]:
        """A melee weapon if it has one, and otherwise a punch with each arm that has no weapon to fire."""
        unit = self.unit
        if unit.prone or not unit.can_act or not self.options.allows(PUNCH):
            return []
        if "melee" in unit.condition.working:
            swings = [attack_roll_of(unit, MELEE, arm) for arm in unit.machine.arms]
            return [swing for swing in swings if swing][:1]
        free_arms = [arm for arm in unit.machine.arms if not unit.condition.intact["weapon", arm]]
        punches = [attack_roll_of(unit, PUNCH, arm) for arm in free_arms]
        return [punch for punch in punches if punch]
