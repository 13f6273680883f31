"""The Movement Phase: a side's orders are carried out one at a time, and then its ships jump in.

Which orders are legal is settled in `orders`. See "Movement" in the rulebook.
"""

from collections.abc import Callable
from dataclasses import dataclass

from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import attacks, orders
from mechforge.games.planetary_assault.rules.attacks import DAMAGED, DESTROYED
from mechforge.games.planetary_assault.rules.campaign import CRASHED, Campaign
from mechforge.games.planetary_assault.rules.globe import distances
from mechforge.games.planetary_assault.rules.map_picture import trail
from mechforge.games.planetary_assault.rules.movement import (
    LANDING_TARGET,
    WHOLE_MOVE,
    destinations,
    landing_modifier,
)
from mechforge.games.planetary_assault.rules.orders import Command, Order
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.terms import ATTACKER, RAID
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

FROM_ORBIT = 2
"""What a drop from orbit adds to each combat drop roll."""
BUNKER_SCREEN = 2
"""What a Last Stand's bunker adds to the enemy's recon rolls."""
_MOVING = (orders.MOVE, orders.LAND, orders.RECON, orders.STRIKE)
"""The orders that are part of a unit's move. Giving one to another unit ends that move."""


@dataclass(slots=True)
class ChooseJumpPoint(PickOne):
    """The jump point at which a ship tries to enter the system."""

    log_name = "ChooseJumpPoint"
    side: int
    view: View
    ship: int
    options: list[int | None]


def movement_phase(campaign: Campaign, side: int, table: Table) -> Play[None]:
    """Play one side's Movement Phase."""
    for unit in campaign.units[side]:
        unit.begin_movement()
    campaign.world.target_moved = False
    last_mover: Unit | None = None
    given = 0
    while True:
        order = yield from ask(Command(side, campaign.view(side), given))
        if order is None:
            break
        given += 1
        unit = campaign.units[side][order.unit]
        if order.kind in _MOVING:
            if last_mover and last_mover is not unit:
                last_mover.stopped = True
                last_mover.has_scouted = True
            last_mover = unit
        _ORDERS[order.kind](campaign, unit, order, table)
    for ship in campaign.units[side]:
        if ship.due is not None and ship.due <= campaign.world.turn:
            yield from _jump_in(campaign, ship, table)


def _named(campaign: Campaign, side: int, order: Order) -> tuple[list[Unit], str]:
    """The other units that an order names, and their tags as a list for the log."""
    units = [campaign.units[side][number] for number in order.others]
    return units, ", ".join(unit.tag for unit in units)


def _where(order: Order) -> int:
    """The place that an order names, for the kinds of order that always have one."""
    assert order.to is not None
    return order.to


def _move(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Move a unit. A surface unit that meets the enemy can move no farther."""
    start = unit.at
    to = _where(order)
    route = destinations(campaign.view(unit.side), unit)[to]
    unit.spent += route.cost
    unit.came_from = route.came_from
    met_enemy = route.came_from is not None and bool(campaign.at(1 - unit.side, to))
    unit.stopped = met_enemy or route.cost == WHOLE_MOVE
    campaign.put(unit, to)
    if table.listener:
        text = f"{unit.tag} moves from {campaign.name(start)} to {campaign.name(to)}"
        table.record("move", text, *trail(campaign.world, "path", start, to), unit=unit.tag, to=to)


def _land(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Roll to land from orbit ("Landing"). A ship that fails rolls again, and crashes on a 2."""
    start = unit.at
    to = _where(order)
    enemy_arms = [enemy.arm for enemy in campaign.at(1 - unit.side, to)]
    target = LANDING_TARGET + unit.counter.skill_modifier
    target += landing_modifier(campaign.world, unit.side, to, enemy_arms)
    unit.spent = WHOLE_MOVE
    unit.stopped = True

    roll = table.roll()
    landed = roll == 12 or (roll != 2 and roll >= target)
    text = f"{unit.tag} tries to land in {campaign.name(to)}: needs {target}, rolls {roll}: "
    if landed:
        campaign.put(unit, to)
        text += "it lands"
    else:
        crash_roll = table.roll()
        if crash_roll == 2:
            campaign.lose(unit, CRASHED)
            text += "it fails, rolls 2, and is destroyed"
        else:
            text += f"it fails, rolls {crash_roll}, and stays in orbit"
    campaign.counts[unit.side]["landings" if landed else "failed_landings"] += 1
    marks = trail(campaign.world, "jump", start, to) if table.listener else ()
    table.record("land", text, *marks, unit=unit.tag, target=target, landed=landed)


def _load(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Take passengers aboard, which ends their movement ("Board/Disembark Transport")."""
    passengers, tags = _named(campaign, unit.side, order)
    for each in passengers:
        each.embark(unit)
        each.stopped = each.boarded = True
    table.record("load", f"{unit.tag} takes aboard {tags}", unit=unit.tag, others=order.others)


def _unload(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Put passengers down, which ends the transport's movement ("Board/Disembark Transport")."""
    passengers, tags = _named(campaign, unit.side, order)
    for each in passengers:
        each.disembark()
    unit.stopped = True
    table.record("unload", f"{unit.tag} unloads {tags}", unit=unit.tag, others=order.others)


def _drop(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Make a combat drop ("Movement and Combat Drops").

    The drop is rolled at once in an empty hex, but not until the Combat Phase in one that the enemy holds.
    """
    passengers, tags = _named(campaign, unit.side, order)
    to = _where(order)
    unit.has_dropped = True
    for each in passengers:
        each.disembark()
        campaign.put(each, to)
        each.stopped = each.dropped = True
        each.drop_modifier = 0 if on_surface(unit.at) else FROM_ORBIT
    table.record("combat drop", f"{unit.tag} drops {tags} into {campaign.name(to)}", unit=unit.tag, to=to)
    if not campaign.at(1 - unit.side, to):
        for each in passengers:
            resolve_drop(campaign, each, table)


def resolve_drop(campaign: Campaign, unit: Unit, table: Table) -> None:
    """Roll for a unit that has made a combat drop, and damage or destroy it if the roll says so."""
    effect = attacks.roll_drop(table, unit.tag, unit.counter.toughness, unit.drop_modifier or 0)
    unit.drop_modifier = None
    unit.damaged_by_drop = effect == DAMAGED
    if effect == DESTROYED:
        campaign.lose(unit, CRASHED)


def _recon(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Scout face-down enemies, for 1 MP each ("Reconnaissance").

    A roll of the scout's Defense or less turns them face-up. Any other turns the scout face-up.
    """
    enemies, tags = _named(campaign, 1 - unit.side, order)
    unit.spent += len(enemies)
    unit.stopped = True
    unit.has_scouted = True
    modifier = BUNKER_SCREEN if campaign.world.bunker == 1 - unit.side else 0
    roll = table.roll()
    defense = unit.counter.defense
    found = roll + modifier <= defense
    if found:
        for enemy in enemies:
            enemy.face_up = True
        result = ", ".join(f"{enemy.tag} is {enemy.counter.name}" for enemy in enemies)
    else:
        unit.face_up = True
        result = "it is seen itself"
    shown = f"{roll} + {modifier}" if modifier else roll
    text = f"{unit.tag} scouts {tags}: needs {defense} or less, rolls {shown}: {result}"
    table.record("recon", text, unit=unit.tag, found=found)


def _strike(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Fly over an enemy, attack it, and fly on ("Attacking on the Move").

    The target fires back if it survives. Neither unit can be merely damaged.
    """
    world = campaign.world
    start = unit.at
    to = _where(order)
    target = campaign.units[1 - unit.side][order.others[0]]
    over = target.at
    unit.spent += distances(over)[start] + distances(over)[to]
    unit.has_struck = True
    unit.face_up = True
    target.face_up = True
    target.alert = True
    campaign.put(unit, over)

    control = campaign.control()
    heat = world.tables.terrain[world.surface.terrain[over]].heat
    for attacker, victim in ((unit, target), (target, unit)):
        if attacker.fate:
            break
        piece = campaign.piece(attacker, control)
        if not piece.fights:
            break
        shot = attacks.aim(piece, campaign.piece(victim, control), cover=campaign.cover(victim), heat=heat)
        rolls = attacks.roll_attack(table, shot, lasting=False)
        if rolls.effect == DESTROYED:
            campaign.kill(attacker, victim)
        if table.listener:
            action = f"strikes {victim.tag} in {campaign.name(over)}" if attacker is unit else "fires back"
            text = f"{attacker.tag} {action}: {rolls}"
            marks = trail(world, "miss" if rolls.damage is None else "hit", start, over)
            table.record("strike", text, *marks, unit=attacker.tag, effect=rolls.effect)
    if not unit.fate:
        campaign.put(unit, to)
        table.record("move", f"{unit.tag} flies on to {campaign.name(to)}", unit=unit.tag, to=to)


def _take(campaign: Campaign, unit: Unit, _order: Order, table: Table) -> None:
    """Pick up the extraction target. A unit that hands it over can move no farther ("Extraction")."""
    for each in campaign.units[unit.side]:
        if each.bears_target:
            each.bears_target = False
            each.stopped = True
    unit.bears_target = True
    table.record("take", f"{unit.tag} takes up the extraction target", unit=unit.tag)


def _jump_out(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Jump out of the system, which for a raider is an escape ("Leaving the System Diagram")."""
    unit.jumps -= 1
    if campaign.world.terms.kind == RAID and unit.side == ATTACKER:
        _escape(campaign, unit, order, table)
        return
    campaign.put(unit, None)
    unit.stopped = True
    for each in unit.with_cargo():
        each.away = True
    table.record("jump", f"{unit.tag} jumps out of the system", unit=unit.tag)


def _charge(campaign: Campaign, unit: Unit, _order: Order, table: Table) -> None:
    """Start to recharge a jump drive. It takes 1D6 + 1 turns, unless the scenario says how many."""
    unit.charging = campaign.world.terms.recharge or table.roll(1) + 1
    unit.stopped = True
    table.record("charge", f"{unit.tag} starts to recharge, for {unit.charging} turns", turns=unit.charging)


def _escape(campaign: Campaign, unit: Unit, _order: Order, table: Table) -> None:
    """Take an attacking ship and its passengers safely out of the game."""
    campaign.put(unit, None)
    for each in unit.with_cargo():
        each.escaped = True
    text = f"{unit.tag} escapes with all aboard" if unit.cargo else f"{unit.tag} escapes"
    table.record("escape", text, unit=unit.tag)


def _jump_in(campaign: Campaign, ship: Unit, table: Table) -> Play[None]:
    """Bring in a ship that is due ("Entering the System Diagram").

    If its roll fails it arrives a turn late, at the zenith or the nadir, whichever is nearer to its aim.
    """
    system = campaign.world.system
    point = ship.late_arrival_point
    text = f"{ship.tag} arrives late"
    if point is None:
        view = campaign.view(ship.side)
        point = yield from ask(ChooseJumpPoint(ship.side, view, ship.number, list(system.jump_targets)))
        assert point is not None
        ship.jumps -= 1
        target = system.jump_targets[point]
        roll = table.roll()
        attempt = f"{ship.tag} jumps for {campaign.name(point)}: needs {target}, rolls {roll}"
        if roll < target:
            ship.due = campaign.world.turn + 1
            ship.late_arrival_point = system.nearest_jump_point(point)
            table.record("arrive", f"{attempt}: it is off target", unit=ship.tag, at=None)
            return
        text = f"{attempt}: it arrives"
    ship.due = None
    ship.late_arrival_point = None
    campaign.put(ship, point)
    for unit in ship.with_cargo():
        unit.away = False
        unit.just_arrived = True
    table.record("arrive", f"{text} at {campaign.name(point)}", unit=ship.tag, at=point)


_ORDERS: dict[str, Callable[[Campaign, Unit, Order, Table], None]] = {
    orders.MOVE: _move,
    orders.LAND: _land,
    orders.LOAD: _load,
    orders.UNLOAD: _unload,
    orders.DROP: _drop,
    orders.RECON: _recon,
    orders.STRIKE: _strike,
    orders.TAKE: _take,
    orders.JUMP: _jump_out,
    orders.CHARGE: _charge,
    orders.ESCAPE: _escape,
}
