"""What one 'Mech can do in its present state, wherever it stands."""

from functools import cached_property

from mechforge.games.battletech.bot.appraisal import (
    TYPICAL_NUMBER,
    arsenal_of,
    firepower,
    heat_after_walking,
    rear_weakness,
)
from mechforge.games.battletech.rules.arcs import can_twist
from mechforge.games.battletech.rules.options import KICK, MELEE, PUNCH, Options
from mechforge.games.battletech.rules.physical_attacks import AttackRoll, attack_roll_of
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.weapon_attacks import can_fire


def state_of(unit: Unit) -> tuple[object, ...]:
    """All on which a 'Mech's profile depends. While this stays the same, so does the profile."""
    return (
        unit.condition,
        unit.damage_taken,
        unit.prone,
        unit.can_act,
        can_fire(unit),
        unit.myomer_active,
        frozenset(unit.jammed_or_spent),
        sum(unit.shots.values()),
    )


class Profile:
    """A 'Mech's weapons, blows and weak back. Each figure is worked out when it is first asked for."""

    def __init__(self, unit: Unit, options: Options) -> None:
        self.unit = unit
        self.options = options
        self.arsenal = arsenal_of(unit)
        self.twists = can_twist(unit)

    @cached_property
    def power(self) -> float:
        """Its damage in a typical turn."""
        return firepower(self.arsenal, self.unit) if self.unit.can_act else 0

    @cached_property
    def rear_weakness(self) -> float:
        return rear_weakness(self.unit)

    def typical_volley(self, hexes: int) -> float:
        """The worth of its fire at that distance, in a turn that it could keep up."""
        return self.arsenal.volley(FRONT, hexes, TYPICAL_NUMBER, heat_after_walking(self.unit))

    @cached_property
    def kick(self) -> AttackRoll | None:
        unit = self.unit
        if unit.prone or not unit.can_act or not self.options.allows(KICK):
            return None
        return attack_roll_of(unit, KICK, unit.machine.legs[0])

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
