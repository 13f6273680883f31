"""The physical attack phase. Blows land first; then pushes and charges move the 'Mechs."""

from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.engine.hexes import distance, facings_toward
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.arcs import side_struck
from mechforge.games.battletech.rules.battle import Battle, alternate
from mechforge.games.battletech.rules.damage import LOWER, UPPER, WHOLE, batter, locate, strike
from mechforge.games.battletech.rules.displacement import make_room, open_ways, place, shove, sidestep
from mechforge.games.battletech.rules.options import CHARGE, DEATH_FROM_ABOVE, KICK, PUSH
from mechforge.games.battletech.rules.physical_attacks import (
    Blow,
    DeclareBlow,
    Swing,
    blow_terms,
    charge_damage,
    pounce_damage,
    ram_terms,
    swings,
    within_reach,
)
from mechforge.games.battletech.rules.piloting import end_phase, fall, fall_damage
from mechforge.games.battletech.rules.tables import FRONT, NEVER
from mechforge.games.battletech.rules.to_hit import Terms, itemised, total
from mechforge.games.battletech.rules.unit import JUMP, Check, Unit
from mechforge.units.hexmap import Hex


class Attempt(NamedTuple):
    """`hexes` are where the two stood when it was declared."""

    unit: Unit
    target: Unit
    swing: Swing
    modifiers: Terms
    hexes: tuple[Hex, Hex]

    @property
    def way(self) -> int:
        return facings_toward(*self.hexes)[0]


def physical_phase(battle: Battle, table: Table) -> Play[None]:
    strikers = [unit for unit in battle.active if within_reach(battle, unit)]
    rams = [ram for unit in battle.active if unit.ramming and (ram := _ram(battle, unit, unit.ramming))]
    if not (strikers or rams):
        return
    table.record("phase", "Physical attacks")
    blows = yield from alternate(
        strikers, 1 - battle.winner, lambda side, units: ask(DeclareBlow(battle, side, units))
    )
    attempts = [attempt for blow in blows if blow.kind for attempt in _attempts(battle, blow)] + rams
    for attempt in sorted(attempts, key=lambda each: each.swing.name in _MOVERS):
        if attempt.hexes == (attempt.unit.at, attempt.target.at):
            hit = _rolls(battle, table, attempt)
            yield from _MOVERS.get(attempt.swing.name, _blow)(battle, table, attempt, hit)
    end_phase(battle, table)


def _attempts(battle: Battle, blow: Blow) -> list[Attempt]:
    unit, target = battle.units[blow.unit], battle.units[blow.target or 0]
    found, modifiers = swings(battle, unit, blow), blow_terms(battle, unit, target)
    assert not isinstance(found, str)
    return [Attempt(unit, target, each, modifiers, (unit.at, target.at)) for each in found]


def _ram(battle: Battle, unit: Unit, target: Unit) -> Attempt | None:
    """It is off if the attacker has been stopped, or the target is gone, or has fallen before a charge."""
    if not unit.able or unit.prone or target.fate or distance(unit.at, target.at) != 1:
        return None
    number = battle.tables.base.charge
    if unit.mode == JUMP:
        swing = Swing(DEATH_FROM_ABOVE, number, pounce_damage(unit), UPPER)
    elif target.prone:
        return None
    else:
        swing = Swing(CHARGE, number, charge_damage(unit, unit.hexes), WHOLE)
    return Attempt(unit, target, swing, ram_terms(battle, unit, unit.mode, target), (unit.at, target.at))


def _rolls(battle: Battle, table: Table, attempt: Attempt) -> bool:
    unit, target, swing, modifiers, hexes = attempt
    number = total(terms := (("base", swing.number), *modifiers))
    roll = table.roll() if number < NEVER else 0
    hit = roll >= number
    result = f"rolls {roll}, {'a hit' if hit else 'a miss'}" if roll else "misses"
    text = f"{unit} attacks {target} ({swing.name}): it needs {itemised(terms)} and {result}."
    marks = battle.marks(table, "hit" if hit else "miss", *hexes)
    table.record("blow", text, *marks, unit=unit.number, attack=swing.name, number=number, hit=hit)
    unit.heat_made += swing.heat
    unit.dealt += swing.damage * hit
    unit.counts.update({f"shots:{swing.name}": 1, f"hits:{swing.name}": int(hit)})
    unit.counts.update({f"damage:{swing.name}": swing.damage * hit, f"heat:{swing.name}": swing.heat})
    if hit and not target.fate:
        target.last_attacker = unit
    return hit


def _blow(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    unit, target, swing = attempt[:3]
    if swing.name == KICK:
        (target if hit else unit).checks.append(Check("being kicked" if hit else "a missed kick"))
    if hit and not target.fate:
        side = yield from side_struck(target, unit.at)
        strike(battle, table, target, locate(table, target, side, swing.column), swing.damage)


def _drive_back(battle: Battle, table: Table, attempt: Attempt) -> Play[None]:
    if (yield from shove(battle, table, attempt.target, attempt.way)):
        _advance(battle, table, attempt)


def _advance(battle: Battle, table: Table, attempt: Attempt) -> None:
    if not attempt.unit.fate:
        place(battle, table, attempt.unit, attempt.hexes[1], "comes on into")


def _push(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    if hit:
        attempt.target.checks.append(Check("being pushed"))
        yield from _drive_back(battle, table, attempt)


def _charge(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    unit, target, swing = attempt[:3]
    if not hit:
        ways = open_ways(battle, unit, (attempt.way - 1, attempt.way + 1))
        yield from sidestep(battle, table, unit, [] if unit.fate else ways, "swerves into")
        return
    batter(battle, table, target, swing.damage, (yield from side_struck(target, unit.at)))
    batter(battle, table, unit, fall_damage(target), FRONT)
    target.checks.append(Check("being charged", 2))
    unit.checks.append(Check("charging", 2))
    yield from _drive_back(battle, table, attempt)


def _death_from_above(battle: Battle, table: Table, attempt: Attempt, hit: bool) -> Play[None]:
    unit, target, swing = attempt[:3]
    if not hit:
        if (yield from make_room(battle, table, target, attempt.way)):
            _advance(battle, table, attempt)
        if not unit.fate:
            fall(battle, table, unit, on_back=True, from_the_air=True)
        return
    side = yield from side_struck(target, unit.start)
    for half in divide_up(swing.damage, 2), swing.damage // 2:
        if not target.fate:
            strike(battle, table, target, locate(table, target, side, UPPER), half)
    batter(battle, table, unit, fall_damage(unit), FRONT, LOWER)
    target.checks.append(Check("death from above", 2))
    unit.checks.append(Check("landing on a 'Mech", 4))
    yield from _drive_back(battle, table, attempt)


_MOVERS = {PUSH: _push, CHARGE: _charge, DEATH_FROM_ABOVE: _death_from_above}
