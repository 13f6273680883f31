"""Spotters for indirect fire.

A spotter that also attacks is +1, and so is the fire that it directs. So it must be named before it
attacks, and its player says then whether it keeps its own attack.
"""

from collections.abc import Iterator

from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.to_hit import Modifiers, attacker_movement, bracket_at
from mechforge.games.alpha_strike.rules.unit import Unit

INDIRECT_MODIFIER = 1


def spotting_refusal(battle: Battle, spotter: Unit, target: Unit) -> str | None:
    """Why a unit cannot spot a target, or None if it can."""
    if not spotter.can_act or spotter.mode is None:
        return "a spotter must have moved, and be able to attack"
    if spotter.spotting not in (None, target.number):
        return "a unit spots only one target in a turn"
    if spotter.spotting is None and spotter.attacked and not spotter.held_fire:
        return "a spotter must be named before it attacks"
    if bracket_at(gap(spotter.spot.at, target.spot.at)) is None:
        return "the target is out of the spotter's range"
    if sight(battle.terrain, spotter.spot, target.spot).blocked:
        return "the spotter has no line of sight"
    return None


def spotters(battle: Battle, unit: Unit, target: Unit) -> Iterator[Unit]:
    """The friends that could spot a target for a unit."""
    for friend in battle.on_table(unit.side):
        if friend is not unit and not spotting_refusal(battle, friend, target):
            yield friend


def will_attack(spotter: Unit, *, keeps_attack: bool) -> bool:
    """Whether a spotter also attacks. `keeps_attack` counts only while that is still to be settled."""
    if spotter.held_fire:
        return False
    return keeps_attack or spotter.spotting is not None or spotter.ramming is not None


def spotter_modifiers(spotter: Unit, *, keeps_attack: bool) -> Modifiers:
    """What firing indirectly through a spotter adds to a target number, apart from terrain."""
    return {
        "indirect fire": INDIRECT_MODIFIER,
        f"spotter {spotter.mode}": attacker_movement(spotter, spotter.mode),
        "spotter attacks": int(will_attack(spotter, keeps_attack=keeps_attack)),
    }


def begin_spotting(table: Table, spotter: Unit, target: Unit, *, keeps_attack: bool) -> None:
    """Commit a unit to spotting a target for the rest of the turn."""
    if spotter.spotting is not None:
        return
    text = f"{spotter} spots {target}"
    if not will_attack(spotter, keeps_attack=keeps_attack):
        spotter.attacked = True
        spotter.held_fire = True
        text += ", and makes no attack"
    spotter.spotting = target.number
    table.record("spot", f"{text}.", unit=spotter.number, target=target.number)
