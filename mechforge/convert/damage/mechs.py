"""Damage on a 'Mech's record sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from mechforge.convert.damage.record_sheets import Blow, Choose, firepower, weapons_to_lose
from mechforge.core.location import CT, FLL, FRL, HD, LA, LT, RA, RT, Location
from mechforge.core.rounding import divide_up, nearest
from mechforge.units.force import SavedDamage
from mechforge.units.marks import ALL, Condition, share
from mechforge.units.mech import Mech, Mount, Position

FATAL_ENGINE_HITS = 3
TO_HIT_OF_SENSORS = 2
HITS_THAT_BLIND = 2
"""The sensor hits after which a 'Mech cannot fire."""

_CARRIED = {LT: (LA, FLL), RT: (RA, FRL)}
"""The limb that is lost with each side torso: its arm, or a quad's front leg."""
_LEG_ACTUATORS = ("upper-leg-actuator", "lower-leg-actuator", "foot-actuator")
_AIMING_ACTUATORS = ("shoulder", "upper-arm-actuator", "lower-arm-actuator")


class _Sheet:
    """A 'Mech with its damage, counting all that went with each destroyed location."""

    def __init__(self, mech: Mech, damage: SavedDamage) -> None:
        self.mech = mech
        self.damage = damage
        limbs = {limb for location in damage.destroyed for limb in _CARRIED.get(location, ())}
        self.gone = damage.destroyed | (limbs & mech.structure.keys())

    def is_broken(self, position: Position) -> bool:
        return position[0] in self.gone or position in self.damage.slots_hit

    def hits_on(self, ids: Iterable[str], locations: Iterable[Location] | None = None) -> int:
        """How many slots of these items are broken, in some locations or in all."""
        return sum(map(self.is_broken, _slots_holding(ids, self.mech, locations or self.mech.slots)))

    def points_lost(self, lost: Mapping[Location, int], full: Mapping[Location, int]) -> int:
        return sum(points if at in self.gone else lost.get(at, 0) for at, points in full.items())

    def is_destroyed(self) -> bool:
        return (
            CT in self.gone or self.hits_on(["cockpit"]) > 0 or self.hits_on(["engine"]) >= FATAL_ENGINE_HITS
        )

    def walk_mp(self) -> int:
        """The Walking MP that is left. A hip hit halves it, and each other leg actuator takes 1."""
        legs = self.mech.frame.body.legs
        standing = [leg for leg in legs if leg not in self.gone]
        gyro_hits_borne = 2 if self.mech.frame.gyro.id == "heavy-duty" else 1
        if len(legs) - len(standing) > len(legs) / 2 or self.hits_on(["gyro"]) > gyro_hits_borne:
            return 0
        mp = self.mech.frame.walk_mp
        if len(standing) <= len(legs) / 2:
            return min(1, mp)
        mp -= len(legs) - len(standing) + self.hits_on(_LEG_ACTUATORS, standing)
        for _ in range(self.hits_on(["hip"], standing)):
            mp = divide_up(mp, 2)
        return max(0, mp)

    def working_weapons(self) -> list[Mount]:
        """The weapons that a critical hit could still destroy."""
        slotted = [mount for mount in self.mech.weapons if mount.positions]
        return [mount for mount in slotted if not any(map(self.is_broken, mount.positions))]

    def firepower_lost(self) -> Fraction:
        if self.hits_on(["sensors"]) >= HITS_THAT_BLIND:
            return ALL
        weapons = self.mech.weapons
        broken = [mount.item for mount in weapons if any(map(self.is_broken, mount.positions))]
        return share(firepower(broken), firepower(mount.item for mount in weapons))

    def to_hit(self) -> int:
        """2 for a sensor hit, and 1 for each arm that has a damaged shoulder or arm actuator."""
        arms = [arm for arm in self.mech.frame.body.arms if arm not in self.gone]
        stiff_arms = sum(1 for arm in arms if self.hits_on(_AIMING_ACTUATORS, [arm]))
        return stiff_arms + (TO_HIT_OF_SENSORS if self.hits_on(["sensors"]) else 0)


def mech_condition(mech: Mech, damage: SavedDamage) -> Condition:
    """The condition of a 'Mech whose record sheet has this damage."""
    sheet = _Sheet(mech, damage)
    armor = sheet.points_lost(damage.armor, mech.armor) + sheet.points_lost(
        damage.rear_armor, mech.rear_armor
    )
    structure = sheet.points_lost(damage.structure, mech.structure)
    return replace(
        Condition.of_boxes((armor, structure), (mech.total_armor, mech.total_structure)),
        movement=share(mech.frame.walk_mp - sheet.walk_mp(), mech.frame.walk_mp),
        firepower=sheet.firepower_lost(),
        to_hit=sheet.to_hit(),
        engine_hits=sheet.hits_on(["engine"]),
        destroyed=sheet.is_destroyed(),
    )


def mech_after(mech: Mech, before: SavedDamage, blow: Blow, choose: Choose) -> tuple[SavedDamage, list[str]]:
    """A 'Mech's damage after a blow, and the critical hits for which it had no part left to strike."""
    damage = before
    unplaced = []
    for critical in blow.criticals:
        targets = _targets(critical, _Sheet(mech, damage))
        if targets:
            damage = replace(damage, slots_hit=damage.slots_hit | {targets[choose(range(len(targets)))]})
        elif critical != "head":
            unplaced.append(critical)
    working = {
        mount.positions[0]: firepower([mount.item]) for mount in _Sheet(mech, damage).working_weapons()
    }
    wanted = blow.firepower * firepower(mount.item for mount in mech.weapons)
    damage = replace(damage, slots_hit=damage.slots_hit.union(weapons_to_lose(working, wanted, choose)))
    if "head" in blow.criticals:
        damage = replace(damage, destroyed=damage.destroyed | {HD})
    if blow.structure == ALL or (blow.destroys and not _Sheet(mech, damage).is_destroyed()):
        damage = replace(damage, destroyed=damage.destroyed | {CT})

    def worn(
        lost: Mapping[Location, int], full: Mapping[Location, int], part: Fraction, kept: int = 0
    ) -> dict[Location, int]:
        """The points lost once each location has lost a part of what it had left, but for those `kept`."""
        after = {}
        for location, points in full.items():
            left = points - lost.get(location, 0)
            left -= min(nearest(left * part), max(0, left - kept))
            after[location] = points if location in damage.destroyed else points - left
        return {location: points for location, points in after.items() if points}

    damage = replace(
        damage,
        armor=worn(before.armor, mech.armor, blow.armor),
        rear_armor=worn(before.rear_armor, mech.rear_armor, blow.armor),
        structure=worn(before.structure, mech.structure, blow.structure, kept=1),
    )
    return damage, unplaced


def _targets(critical: str, sheet: _Sheet) -> list[Position]:
    """The slots that a kind of critical hit can strike. A weapon that is broken is not struck again."""
    mech = sheet.mech
    body = mech.frame.body
    slots: list[Position] = []
    if critical == "weapon":
        slots = [mount.positions[0] for mount in sheet.working_weapons()]
    elif critical in ("engine", "sensors"):
        slots = _slots_holding([critical], mech, body.locations)
    elif critical == "arm":
        # A quad's front legs stand for its arms.
        actuators = ("upper-arm-actuator", "lower-arm-actuator", "hand-actuator", *_LEG_ACTUATORS)
        slots = _slots_holding(actuators, mech, body.arms or (FLL, FRL))
    elif critical == "leg":
        slots = _slots_holding(_LEG_ACTUATORS, mech, body.legs)
    return [position for position in slots if not sheet.is_broken(position)]


def _slots_holding(ids: Iterable[str], mech: Mech, locations: Iterable[Location]) -> list[Position]:
    """The slots in these locations that hold any of these items."""
    wanted = set(ids)
    return [
        (location, index)
        for location in locations
        for index, slot in enumerate(mech.slots[location])
        if slot and slot.item.id in wanted
    ]
