"""The target number of a shot, and what it is made of. Rulebook: Firing Weapons."""

from bisect import bisect_right
from typing import NamedTuple

from mechforge.engine.hexes import distance, line
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import Sight
from mechforge.games.battletech.rules.heat import stealth_heats
from mechforge.games.battletech.rules.machine import Mode
from mechforge.games.battletech.rules.modes import ARTILLERY_LEAST_RANGE
from mechforge.games.battletech.rules.reach import BACKWARD_STEPS
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, Unit
from mechforge.units.hexmap import Hex

ATTACKER_MOVEMENT = {STILL: 0, WALK: 1, RUN: 2, JUMP: 3}
RANGE_MODIFIERS = (0, 2, 4)
"""For short, medium and long range."""
FIRING_PRONE = 2
PRONE_TARGET_ADJACENT = -2
PRONE_TARGET_FURTHER = 1
SMOKE = 2
SKIDDED = 1
TARGET_SKIDDED = 2
ECM_HEXES = 6
"""The radius of an ECM suite's field, where its part gives none."""
ARTEMIS_V = 3
"""The `guidance` by which a mode is known to have Artemis V."""
MOVED = {STILL: "stood", WALK: "walked", RUN: "ran", JUMP: "jumped"}
_BANDS = ("short range", "medium range", "long range")

Terms = tuple[tuple[str, int], ...]
"""The named figures that add up to a target number: a base, and then modifiers."""


def total(terms: Terms) -> int:
    number = 0
    for _, value in terms:
        number += value
    return number


def itemised(terms: Terms) -> str:
    """A target number with its working, as in `7 (gunnery 4, walked +1, medium range +2)`."""
    base_name, base = terms[0]
    working = [f"{base_name} {base}"]
    working += [f"{name} {value:+}" for name, value in terms[1:] if value]
    return f"{total(terms)} ({', '.join(working)})"


def roll_in_words(roll: int, hit: bool) -> str:
    """A to-hit roll as the log tells it. A `roll` of 0 was never made, because it could not have hit."""
    if not roll:
        return "misses"
    return f"rolls {roll}, {'a hit' if hit else 'a miss'}"


class Aim(NamedTuple):
    """What all of one 'Mech's shots at one target have in common, whatever the weapon."""

    distance: int
    band_distance: int  # The distance that sets the range band. A C3 network may shorten it.
    terms: Terms
    covered: bool = False  # Only the target's upper half shows.
    evasion: int = 0  # The target's movement modifier.
    stealth_systems: int = 0  # How many the target has switched on.
    jammed: bool = False  # The line of fire touches an enemy's ECM field.
    attacker_in_stealth: bool = False  # The attacker's own stealth armor is on.
    indirect: bool = False
    artillery_terms: Terms = ()  # What artillery uses in place of `terms`.

    @property
    def narc_works(self) -> bool:
        """Whether a Narc beacon on the target would guide missiles."""
        return not (self.jammed or self.indirect)

    @property
    def artemis_works(self) -> bool:
        return self.narc_works and not self.attacker_in_stealth

    @property
    def number(self) -> int:
        return total(self.terms)


def evasion(battle: Battle, mode: str, hexes: int) -> int:
    """The target movement modifier of a 'Mech that has made that move. Rulebook: Movement Modifiers Table."""
    tables = battle.tables
    steps = (
        tables.long_target_movement if battle.edition.weapons.counts_long_moves else tables.target_movement
    )
    modifier = bisect_right(steps, hexes)
    return modifier + 1 if mode == JUMP else modifier


def evasion_of(battle: Battle, target: Unit) -> int:
    """The target movement modifier that a 'Mech has earned this turn."""
    return evasion(battle, target.mode, target.hexes - target.hexes_not_counted)


def count_step(battle: Battle, unit: Unit, letter: str) -> None:
    """Note the direction of the step that a 'Mech is about to take, which may restart its count of hexes."""
    backward = letter in BACKWARD_STEPS
    if backward != unit.going_backward and battle.edition.weapons.reversing_restarts_count:
        unit.hexes_not_counted = unit.hexes
    unit.going_backward = backward


def immobile_modifier(battle: Battle, target: Unit) -> int:
    """The modifier to any attack on a 'Mech, for its being immobile."""
    modifier = battle.edition.weapons.immobile_modifier
    return modifier if modifier and target.is_immobile_target else 0


def prone_modifier(battle: Battle, hexes: int) -> int:
    """The modifier to hit a prone target at that distance. The Training rules have none."""
    if battle.training:
        return 0
    return PRONE_TARGET_ADJACENT if hexes == 1 else PRONE_TARGET_FURTHER


def smoke_modifier(battle: Battle, start: Hex, end: Hex) -> int:
    """The modifier for an attack into or out of smoke. Smoke between the two hexes has no effect."""
    return SMOKE if start in battle.smoke or end in battle.smoke else 0


def own_terms(battle: Battle, unit: Unit, mode: str) -> Terms:
    """The attacker's own part of a target number. A quad with all four legs has no penalty when prone."""
    fires_prone = unit.prone and not unit.condition.fires_freely_prone
    return (
        ("gunnery", unit.gunnery),
        (MOVED[mode], ATTACKER_MOVEMENT[mode]),
        ("heat", battle.tables.heat[unit.heat].fire),
        ("lying down", FIRING_PRONE if fires_prone else 0),
        ("skidded", SKIDDED if unit.skidded else 0),
    )


def own_number(battle: Battle, unit: Unit, mode: str) -> int:
    return total(own_terms(battle, unit, mode))


def aim_at(battle: Battle, unit: Unit, target: Unit) -> Aim | None:
    """A 'Mech's aim at a target, or None if there is no line of sight."""
    sight = battle.ground.sight(unit.at, target.at, unit.prone, target.prone)
    if not sight:
        return None
    aim = aim_along(battle, unit, target, sight, unit.at)
    if unit.combatant.network:
        return aim._replace(band_distance=min(aim.distance, _network_distance(battle, unit, target)))
    return aim


def aim_along(battle: Battle, unit: Unit, target: Unit, sight: Sight, seen_from: Hex) -> Aim:
    """A 'Mech's aim by a line of sight from its own hex or a spotter's, with no help from a C3 network."""
    hexes = distance(unit.at, target.at)
    target_movement = evasion_of(battle, target)
    own = own_terms(battle, unit, unit.mode)
    terms = (
        *own,
        ("target's move", target_movement),
        ("target skidded", TARGET_SKIDDED if target.skidded else 0),
        ("prone target", prone_modifier(battle, hexes) if target.prone else 0),
        ("immobile target", immobile_modifier(battle, target)),
        ("terrain", sight.modifier),
        ("smoke", smoke_modifier(battle, seen_from, target.at)),
    )
    stealth_works = target.stealth_on and not target.shutdown
    return Aim(
        distance=hexes,
        band_distance=hexes,
        terms=terms,
        covered=sight.covered,
        evasion=target_movement,
        stealth_systems=len(stealth_heats(target)) if stealth_works else 0,
        jammed=jammed(battle, unit, target.at),
        attacker_in_stealth=unit.in_stealth_armor,
        artillery_terms=(*own, ("woods between", sight.woods_between)),
    )


def range_terms(mode: Mode, hexes: int, band_distance: int | None = None) -> Terms | None:
    """The weapon's part of a target number at that distance, or None if it is out of range.

    The `equipment` term covers the weapon itself, damage to its arm and the sensors, and fire control.
    """
    if hexes > mode.ranges[2] or (mode.artillery and hexes < ARTILLERY_LEAST_RANGE):
        return None
    band = mode.band(band_distance or hexes) or 0
    return (
        (_BANDS[band], RANGE_MODIFIERS[band]),
        ("minimum range", max(0, mode.min_range - hexes + 1)),
        ("equipment", mode.to_hit[band]),
    )


def shot_terms(mode: Mode, aim: Aim) -> Terms | None:
    """All the terms of a shot's target number, or None if the target is out of range."""
    weapon_terms = range_terms(mode, aim.distance, aim.band_distance)
    if weapon_terms is None:
        return None
    if mode.artillery:
        return aim.artillery_terms + weapon_terms
    terms = aim.terms + weapon_terms
    if aim.stealth_systems:
        # Each system gives +1 at medium range and +2 at long, which are also those bands' numbers.
        band = mode.band(aim.band_distance) or 0
        terms += (("stealth", aim.stealth_systems * band),)
    if mode.effect == "precision":
        terms += (("precision ammunition", -min(2, aim.evasion)),)
    if mode.guidance == ARTEMIS_V and aim.artemis_works:
        terms += (("Artemis V", -1),)
    return terms


def target_number(mode: Mode, aim: Aim) -> int | None:
    """A shot's target number, or None if the target is out of range."""
    terms = shot_terms(mode, aim)
    return None if terms is None else total(terms)


def jammed(battle: Battle, unit: Unit, to: Hex) -> bool:
    """Whether a 'Mech's line to a hex touches an enemy's ECM field.

    A suite that is running its 'Mech's stealth armor makes no field.
    """
    for other in battle.active:
        if other.side == unit.side or "ecm" not in other.condition.working or other.shutdown:
            continue
        if other.in_stealth_armor:
            continue
        radius = max(
            other.machine.parts[suite].value or ECM_HEXES for suite in other.condition.working["ecm"]
        )
        hexes = (unit.at, to, *(step[0] for step in line(unit.at, to)))
        if any(distance(other.at, at) <= radius for at in hexes):
            return True
    return False


def _network_distance(battle: Battle, unit: Unit, target: Unit) -> int:
    """The distance to a target from the nearest 'Mech that sees it and has a C3 link to the attacker."""
    return min(
        distance(spotter.at, target.at)
        for spotter in _linked_units(battle, unit)
        if battle.ground.sight(spotter.at, target.at, spotter.prone, target.prone)
    )


def _linked_units(battle: Battle, unit: Unit) -> list[Unit]:
    """The 'Mechs to which one has a working C3 link, itself included.

    A network that was built round a master computer works only while a master is linked. Stealth armor
    cuts its wearer off while it is on.
    """
    members = [
        other
        for other in battle.units
        if other.side == unit.side and other.combatant.network == unit.combatant.network
    ]
    linked = [
        member
        for member in members
        if member in battle.active
        and not (member.shutdown or member.in_stealth_armor)
        and member.condition.working.keys() & {"network", "master"}
        and not jammed(battle, member, unit.at)
    ]
    needs_master = any(part.role == "master" for member in members for part in member.machine.parts)
    has_master = any("master" in member.condition.working for member in linked)
    if unit not in linked or (needs_master and not has_master):
        return [unit]
    return linked
