"""Fire that is split among several targets: which is the primary one, and what the others cost."""

from collections.abc import Sequence

from mechforge.engine.hexes import in_arc
from mechforge.games.battletech.rules.arcs import FORWARD_ARC_DEGREES, Stance
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.unit import Unit
from mechforge.games.battletech.rules.volley import Shot
from mechforge.units.hexmap import Hex


def target_hexes(battle: Battle, shots: Sequence[Shot]) -> list[Hex]:
    """The hex at which each of these legal shots is fired."""
    return [shot.at or battle.units[shot.target or 0].at for shot in shots]


def is_forward(unit: Unit, stance: Stance | None, at: Hex) -> bool:
    """Whether a hex is in the forward arc of a 'Mech's torso, as it stands or else in that stance."""
    twist = stance.twist if stance else unit.twist
    return in_arc(unit.at, unit.facing + twist, at, FORWARD_ARC_DEGREES)


def primary_hex(unit: Unit, stance: Stance | None, hexes: Sequence[Hex]) -> Hex:
    """The primary target: the first in the forward arc, or the first of all if none is there."""
    return next((at for at in hexes if is_forward(unit, stance, at)), hexes[0])


def secondary_modifier(unit: Unit, stance: Stance | None, at: Hex) -> int:
    """The to-hit modifier for a secondary target in that hex."""
    in_front, elsewhere = unit.edition.weapons.secondary_modifiers
    return in_front if is_forward(unit, stance, at) else elsewhere


def split_refusal(battle: Battle, unit: Unit, stance: Stance | None, shots: Sequence[Shot]) -> str | None:
    """Why these shots may not be shared among their targets, or None if they may."""
    hexes = target_hexes(battle, shots)
    if len(set(hexes)) <= 1:
        return None
    if unit.training:
        return "in Training all fire is at one target"
    all_forward = all(is_forward(unit, stance, at) for at in hexes)
    if not (all_forward or battle.edition.weapons.splits_fire_in_any_arc):
        return "several targets must all be in the forward arc"
    primary = primary_hex(unit, stance, hexes)
    for shot, at in zip(shots, hexes, strict=True):
        if shot.target is not None and at != primary and battle.units[shot.target].in_stealth_armor:
            return "a 'Mech whose stealth armor is on cannot be a secondary target"
    return None
