"""'Mechs moved against their will: pushes, the domino effect and falls from above.

A `way` is the hexside, 0 to 5, through which a 'Mech leaves its hex.
"""

from dataclasses import dataclass

from mechforge.engine.hexes import hex_name
from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.battletech.rules.arcs import HEXSIDES
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.damage import PUNCH_TABLE, damage_in_groups, put_out_of_game
from mechforge.games.battletech.rules.ground import MOST_LEVELS_A_STEP
from mechforge.games.battletech.rules.hazards import arrival_roll
from mechforge.games.battletech.rules.piloting import fall, fall_damage
from mechforge.games.battletech.rules.reach import step_refusal
from mechforge.games.battletech.rules.tables import FRONT, LEFT, RIGHT
from mechforge.games.battletech.rules.to_hit import Terms, evasion_of, itemised, total
from mechforge.games.battletech.rules.unit import FORCED_OFF, PilotingCheck, Unit
from mechforge.units.hexmap import Hex

FALLING_DROP = 2
"""A 'Mech that is forced down this many levels falls."""
EVERY_WAY = (0, 1, 2, 3, 4, 5)


@dataclass
class ChooseWay(PickOne):
    """The choice of the hexside by which a 'Mech dodges or swerves. None declines to dodge."""

    log_name = "ChooseWay"
    side: int
    battle: Battle
    unit: Unit
    options: list[int | None]


def arrive(battle: Battle, unit: Unit, at: Hex) -> None:
    """Put a 'Mech in a hex. The edition says whether a fall is now measured from there."""
    unit.at = at
    if battle.edition.movement.falls_from_where_it_stands:
        unit.phase_level = battle.ground.terrain[at].level


def place(battle: Battle, table: Table, unit: Unit, at: Hex, verb: str) -> None:
    """Put a 'Mech in a hex, whose terrain may call for a roll. `verb` says in the log how it came there."""
    marks = battle.marks(table, "path", unit.at, at)
    arrive(battle, unit, at)
    table.record("displaced", f"{unit} {verb} {hex_name(at)}.", *marks, unit=unit.number, at=at)
    if due := arrival_roll(battle.ground.terrain[at], battle.edition.movement):
        unit.checks.append(due)


def open_ways(battle: Battle, unit: Unit, ways: tuple[int, ...] = EVERY_WAY) -> list[int]:
    """Those of `ways` that lead to an empty hex of the map, with no more than a step's climb or drop."""
    found = []
    for way in ways:
        step = battle.ground.steps[unit.at][way % 6]
        if step and abs(step.climb) <= MOST_LEVELS_A_STEP and not battle.occupant(step.to):
            found.append(way % 6)
    return found


def sidestep(battle: Battle, table: Table, unit: Unit, ways: list[int], verb: str) -> Play[bool]:
    """Move a 'Mech by whichever of `ways` its player picks. Returns whether there was any."""
    if not ways:
        return False
    way: int | None = ways[0]
    if len(ways) > 1:
        way = yield from ask(ChooseWay(unit.side, battle, unit, [*ways]))
    assert way is not None
    step = battle.ground.steps[unit.at][way]
    assert step
    place(battle, table, unit, step.to, verb)
    return True


def displace(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """Force a 'Mech into the next hex, and return whether its own hex is now free.

    A cliff behind it stops everything. A 'Mech that is forced off the map is destroyed (house rule).
    """
    if unit.fate:
        return True
    step = battle.ground.steps[unit.at][way]
    if step is None:
        put_out_of_game(table, unit, FORCED_OFF)
        return True
    if step.climb > MOST_LEVELS_A_STEP:
        return False
    terrain = battle.ground.terrain
    falls = terrain[unit.at].level - terrain[step.to].level >= FALLING_DROP
    lands_on_other = False
    if other := battle.occupant(step.to):
        if falls:
            lands_on_other = _roll_to_land_on(battle, table, unit, other)
            hex_is_free = yield from _fall_on(battle, table, unit, other, way, hit=lands_on_other)
        else:
            hex_is_free = yield from _domino(battle, table, other, way)
        if not hex_is_free:
            return False
    level_left = unit.phase_level
    place(battle, table, unit, step.to, "is forced into")
    if falls:
        unit.phase_level = level_left
        fall(battle, table, unit, on_back=lands_on_other)
    return True


def _roll_to_land_on(battle: Battle, table: Table, unit: Unit, other: Unit) -> bool:
    """Roll for a falling 'Mech to hit the one below it, and return whether it does."""
    terms: Terms = (("base", battle.tables.base.fall_from_above),)
    if battle.edition.physical.falls_from_above_take_modifiers:
        terms += (
            ("target's move", evasion_of(battle, other)),
            ("terrain", battle.ground.hex_modifier(other.at, other.prone)),
        )
    roll = table.roll()
    hit = roll >= total(terms)
    text = (
        f"{unit} {'lands on' if hit else 'just misses'} {other}: it needs {itemised(terms)} and rolls {roll}."
    )
    table.record("fall from above", text, hit=hit)
    return hit


def _fall_on(battle: Battle, table: Table, unit: Unit, other: Unit, way: int, hit: bool) -> Play[bool]:
    """Resolve a fall into the hex of `other`, and return whether that hex is now free.

    Rulebook: Accidental Falls From Above.
    """
    if not hit:
        return (yield from make_room(battle, table, other, way))
    side = FRONT if other.prone else _side_met(way, other.facing_when_struck)
    damage_in_groups(battle, table, other, fall_damage(unit), side, PUNCH_TABLE)
    other.checks.append(PilotingCheck("being fallen on", modifier=2))
    return (yield from displace(battle, table, other, way))


def _side_met(way: int, facing: int) -> int:
    """The side of a 'Mech with that facing that is met by something travelling that way."""
    coming_from = way + 3
    return HEXSIDES[(coming_from - facing) % 6]


def make_room(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """Move a 'Mech to a free hex of its player's choice, and return whether its own hex is now free.

    With no hex free, it is forced the way that the attack was going.
    """
    if unit.fate:
        return True
    got_clear = yield from sidestep(battle, table, unit, open_ways(battle, unit), "gets clear, into")
    if got_clear:
        return True
    return (yield from displace(battle, table, unit, way))


def _domino(battle: Battle, table: Table, unit: Unit, way: int) -> Play[bool]:
    """Move a 'Mech into whose hex another is forced, and return whether that hex is now free.

    It may dodge on a roll of its Piloting skill, with no modifiers. Rulebook: The Domino Effect.
    """
    if ways := _ways_to_dodge(battle, unit, way):
        chosen = yield from ask(ChooseWay(unit.side, battle, unit, [*ways, None]))
        if chosen is not None and table.roll() >= unit.piloting:
            return (yield from sidestep(battle, table, unit, [chosen], "dodges into"))
    moved = yield from displace(battle, table, unit, way)
    if moved:
        unit.checks.append(PilotingCheck("the domino effect"))
    return moved


def _ways_to_dodge(battle: Battle, unit: Unit, way: int) -> list[int]:
    """The steps forward or back that are open to a 'Mech. It can dodge only what comes from its side."""
    can_step = unit.can_act and unit.walk_mp and not unit.prone
    if not can_step or _side_met(way, unit.facing) not in (LEFT, RIGHT):
        return []
    ways = []
    for dodge in open_ways(battle, unit, (unit.facing, unit.facing + 3)):
        step = battle.ground.steps[unit.at][dodge]
        if step and not step_refusal(step, (dodge - unit.facing) % 6, running=False):
            ways.append(dodge)
    return ways
