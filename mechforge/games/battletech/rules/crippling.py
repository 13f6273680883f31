"""When a 'Mech is too badly damaged to fight on. Total Warfare: Forced Withdrawal."""

from collections.abc import Iterable, Sequence

from mechforge.core.location import LT, RT
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.unit import Unit

CRIPPLING_ENGINE_HITS = 2
CRIPPLING_WOUNDS = 4
CRIPPLING_LIMBS = 3
CRIPPLING_TORSOS = 2
# Weapons are of use if together they do this much damage, or if one of them has this range.
USEFUL_DAMAGE = 5
USEFUL_RANGE = 6


def crippling_damage(unit: Unit) -> str:
    """What has crippled a 'Mech, or an empty string if nothing has. Being unable to move does not count."""
    machine = unit.machine
    engine_hits = unit.hits_on("engine")
    damaged = {at for at, left in unit.structure.items() if left < machine.section[at].structure}
    limbs = damaged.intersection(machine.arms + machine.legs)
    open_torsos = [torso for torso in unit.rear_armor if torso in damaged and not unit.armor[torso]]
    causes = {
        "the loss of a side torso": LT in unit.lost or RT in unit.lost,
        "its engine hits": engine_hits >= CRIPPLING_ENGINE_HITS,
        "hits to its engine and gyro": engine_hits and unit.hits_on("gyro"),
        "the loss of its sensors": "sensors" not in unit.condition.working,
        "its warrior's wounds": unit.wounds >= CRIPPLING_WOUNDS,
        "the damage to its limbs": len(limbs) >= CRIPPLING_LIMBS,
        "the damage to its torsos": len(open_torsos) >= CRIPPLING_TORSOS,
        "the loss of its firepower": _is_disarmed(unit),
    }
    return next((cause for cause, holds in causes.items() if holds), "")


def _is_disarmed(unit: Unit) -> bool:
    """Whether damage or empty bins have left a 'Mech's weapons of no use. It must have had some that were."""
    as_built = [part.modes for part in unit.machine.parts if part.role == "weapon"]
    left = [[mode for mode in weapon.modes if unit.loaded(mode)] for weapon in unit.ready_weapons()]
    return _are_of_use(as_built) and not _are_of_use(left)


def _are_of_use(weapons: Iterable[Sequence[Mode]]) -> bool:
    """Whether weapons, each given by its firing modes, have enough damage or enough range."""
    damage = 0
    for modes in weapons:
        if any(mode.ranges[2] >= USEFUL_RANGE for mode in modes):
            return True
        damage += max((max(mode.damage) * (mode.rack or 1) for mode in modes), default=0)
    return damage >= USEFUL_DAMAGE
