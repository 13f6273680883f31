"""Narc beacons, which are fired besides a unit's own attack and make missiles do more damage."""

from dataclasses import dataclass

from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.electronics import in_a_field
from mechforge.games.alpha_strike.rules.protection import Blow
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.specials import MOST_PIECES
from mechforge.games.alpha_strike.rules.terrain import TOUCH
from mechforge.games.alpha_strike.rules.to_hit import (
    MEDIUM_BRACKET,
    SHORT_BRACKET,
    Modifiers,
    bracket_at,
    in_rear_arc,
    spelled_out,
    weapon_modifiers,
)
from mechforge.games.alpha_strike.rules.unit import Unit

LONGEST_BRACKET = {"SNARC": MEDIUM_BRACKET, "INARC": MEDIUM_BRACKET, "CNARC": SHORT_BRACKET}
"""How far each kind of launcher reaches."""


@dataclass
class FireNarc(PickOne):
    """The number of the enemy at which to fire a beacon, or None. `needed` has each one's target number."""

    log_name = "FireNarc"
    side: int
    options: list[int | None]
    battle: Battle
    unit: Unit
    needed: dict[int, int]


def beacon_guides(battle: Battle, target: Unit, blow: Blow) -> bool:
    """Whether a beacon on the target adds 1 damage to a hit. The ECM of the target's side silences it."""
    if not target.beacon or not (blow.kind == "indirect" or blow.missile_points()):
        return False
    return not in_a_field(battle, target, target.side)


def fire_beacons(battle: Battle, table: Table, unit: Unit) -> Play[None]:
    """Let a unit fire each of its Narc launchers at an enemy that carries no beacon yet."""
    for code in LONGEST_BRACKET:
        if code not in unit.specials:
            continue
        for _ in range(min(unit.card.number(code) or 1, MOST_PIECES)):
            shots = _shots(battle, unit, code)
            if not shots:
                break
            needed = {number: sum(modifiers.values()) for number, modifiers in shots.items()}
            number = yield from ask(FireNarc(unit.side, [None, *shots], battle, unit, needed))
            if number is not None:
                _resolve(table, unit, battle.units[number], shots[number])


def _shots(battle: Battle, unit: Unit, code: str) -> dict[int, Modifiers]:
    """The modifiers of each shot that a launcher has, by the number of its target."""
    at = unit.spot.at
    turret = unit.specials.turret
    all_round = turret is not None and code in turret.codes
    shots = {}
    for enemy in battle.on_table(1 - unit.side):
        inches = gap(at, enemy.spot.at)
        bracket = bracket_at(inches)
        if enemy.beacon or inches <= TOUCH or bracket is None or bracket > LONGEST_BRACKET[code]:
            continue
        view = sight(battle.terrain, unit.spot, enemy.spot)
        if not view.blocked and (all_round or not in_rear_arc(unit, enemy.spot.at)):
            shots[enemy.number] = weapon_modifiers(unit, enemy, enemy.spot, view, bracket)
    return shots


def _resolve(table: Table, unit: Unit, target: Unit, modifiers: Modifiers) -> None:
    unit.fired = True
    needed = sum(modifiers.values())
    roll = table.roll()
    hit = roll >= needed
    target.beacon = hit
    text = f"{unit} fires a Narc beacon at {target}: needs {needed} ({spelled_out(modifiers)}), "
    text += f"rolls {roll}: {'it sticks' if hit else 'a miss'}."
    mark = Mark("hit" if hit else "miss", (unit.spot.at, target.spot.at))
    table.record("narc", text, mark, unit=unit.number, needed=needed, roll=roll, hit=hit)
