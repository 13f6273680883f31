"""The Movement Phase: orders carried out one at a time, then the ships that jump in."""

from collections.abc import Callable
from dataclasses import dataclass

from mechforge.engine.match import PickOne, Play, ask
from mechforge.engine.scene import Mark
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
BUNKER_SCREEN = 2
_MOVING = (orders.MOVE, orders.LAND, orders.RECON, orders.STRIKE)


@dataclass(slots=True)
class ChooseJumpPoint(PickOne):
    log_name = "ChooseJumpPoint"
    side: int
    view: View
    ship: int
    options: list[int | None]


def movement_phase(campaign: Campaign, side: int, table: Table) -> Play[None]:
    for unit in campaign.units[side]:
        unit.begin_movement()
    campaign.world.target_moved = False
    mover: Unit | None = None
    given = 0
    while order := (yield from ask(Command(side, campaign.view(side), given))):
        given += 1
        unit = campaign.units[side][order.unit]
        if order.kind in _MOVING:
            if mover and mover is not unit:
                mover.stopped = mover.has_scouted = True
            mover = unit
        _ORDERS[order.kind](campaign, unit, order, table)
    for ship in campaign.units[side]:
        if ship.due is not None and ship.due <= campaign.world.turn:
            yield from _jump_in(campaign, ship, table)


def _named(campaign: Campaign, side: int, order: Order) -> tuple[list[Unit], str]:
    units = [campaign.units[side][number] for number in order.others]
    return units, ", ".join(unit.tag for unit in units)


def _where(order: Order) -> int:
    assert order.to is not None
    return order.to


def _move(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    start, to = unit.at, _where(order)
    way = destinations(campaign.view(unit.side), unit)[to]
    unit.spent, unit.came_from = unit.spent + way.cost, way.came_from
    met = way.came_from is not None and bool(campaign.at(1 - unit.side, to))
    unit.stopped = met or way.cost == WHOLE_MOVE
    campaign.put(unit, to)
    if table.listener:
        text = f"{unit.tag} moves from {campaign.name(start)} to {campaign.name(to)}"
        table.record("move", text, *trail(campaign.world, "path", start, to), unit=unit.tag, to=to)


def _land(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    start, to = unit.at, _where(order)
    waiting = [each.arm for each in campaign.at(1 - unit.side, to)]
    target = (
        LANDING_TARGET
        + unit.counter.skill_modifier
        + landing_modifier(campaign.world, unit.side, to, waiting)
    )
    unit.spent, unit.stopped, roll = WHOLE_MOVE, True, table.roll()
    text = f"{unit.tag} tries to land in {campaign.name(to)}: needs {target}, rolls {roll}: "
    if landed := roll == 12 or (roll != 2 and roll >= target):
        campaign.put(unit, to)
        text += "it lands"
    elif (second := table.roll()) == 2:
        campaign.lose(unit, CRASHED)
        text += "it fails, rolls 2, and is destroyed"
    else:
        text += f"it fails, rolls {second}, and stays in orbit"
    campaign.counts[unit.side]["landings" if landed else "failed_landings"] += 1
    marks = trail(campaign.world, "jump", start, to) if table.listener else ()
    table.record("land", text, *marks, unit=unit.tag, target=target, landed=landed)


def _load(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    passengers, tags = _named(campaign, unit.side, order)
    for each in passengers:
        each.embark(unit)
        each.stopped = each.boarded = True
    table.record("load", f"{unit.tag} takes aboard {tags}", unit=unit.tag, others=order.others)


def _unload(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    passengers, tags = _named(campaign, unit.side, order)
    for each in passengers:
        each.disembark()
    unit.stopped = True
    table.record("unload", f"{unit.tag} unloads {tags}", unit=unit.tag, others=order.others)


def _drop(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Over an enemy the risk is rolled in the Combat Phase."""
    (passengers, tags), to = _named(campaign, unit.side, order), _where(order)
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
    effect = attacks.roll_drop(table, unit.tag, unit.counter.toughness, unit.drop_modifier or 0)
    unit.drop_modifier, unit.shaken = None, effect == DAMAGED
    if effect == DESTROYED:
        campaign.lose(unit, CRASHED)


def _recon(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    enemies, tags = _named(campaign, 1 - unit.side, order)
    unit.spent += len(enemies)
    unit.stopped = unit.has_scouted = True
    screen = BUNKER_SCREEN * (campaign.world.bunker == 1 - unit.side)
    roll, defense = table.roll(), unit.counter.defense
    found = roll + screen <= defense
    for each in enemies if found else [unit]:
        each.face_up = True
    seen = (
        ", ".join(f"{each.tag} is {each.counter.name}" for each in enemies) if found else "it is seen itself"
    )
    shown = f"{roll} + {screen}" if screen else roll
    text = f"{unit.tag} scouts {tags}: needs {defense} or less, rolls {shown}: {seen}"
    table.record("recon", text, unit=unit.tag, found=found)


def _strike(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
    """Each attacks the other once. Neither can be merely damaged."""
    world, start, to = campaign.world, unit.at, _where(order)
    target = campaign.units[1 - unit.side][order.others[0]]
    over = target.at
    unit.spent += distances(over)[start] + distances(over)[to]
    unit.has_struck = unit.face_up = target.face_up = target.alert = True
    campaign.put(unit, over)
    control, heat = campaign.control(), world.tables.terrain[world.surface.terrain[over]].heat
    for attacker, victim in (unit, target), (target, unit):
        if attacker.fate or not (piece := campaign.piece(attacker, control)).fights:
            break
        shot = attacks.aim(piece, campaign.piece(victim, control), campaign.cover(victim), heat)
        rolls = attacks.roll_attack(table, shot, lasting=False)
        if rolls.effect == DESTROYED:
            campaign.kill(attacker, victim)
        if table.listener:
            deed = f"strikes {victim.tag} in {campaign.name(over)}" if attacker is unit else "fires back"
            marks: tuple[Mark, ...] = trail(world, "miss" if rolls.damage is None else "hit", start, over)
            table.record(
                "strike", f"{attacker.tag} {deed}: {rolls}", *marks, unit=attacker.tag, effect=rolls.effect
            )
    if not unit.fate:
        campaign.put(unit, to)
        table.record("move", f"{unit.tag} flies on to {campaign.name(to)}", unit=unit.tag, to=to)


def _take(campaign: Campaign, unit: Unit, _order: Order, table: Table) -> None:
    for each in campaign.units[unit.side]:
        if each.bears_target:
            each.bears_target, each.stopped = False, True
    unit.bears_target = True
    table.record("take", f"{unit.tag} takes up the extraction target", unit=unit.tag)


def _jump_out(campaign: Campaign, unit: Unit, order: Order, table: Table) -> None:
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
    unit.charging, unit.stopped = campaign.world.terms.recharge or table.roll(1) + 1, True
    table.record("charge", f"{unit.tag} starts to recharge, for {unit.charging} turns", turns=unit.charging)


def _escape(campaign: Campaign, unit: Unit, _order: Order, table: Table) -> None:
    campaign.put(unit, None)
    for each in unit.with_cargo():
        each.escaped = True
    table.record("escape", f"{unit.tag} escapes{' with all aboard' * bool(unit.cargo)}", unit=unit.tag)


def _jump_in(campaign: Campaign, ship: Unit, table: Table) -> Play[None]:
    """A jump that is off target arrives a turn late, at the nearer standard point."""
    world, point = campaign.world, ship.astray
    text = f"{ship.tag} arrives late"
    if point is None:
        targets = world.system.targets
        point = yield from ask(ChooseJumpPoint(ship.side, campaign.view(ship.side), ship.number, [*targets]))
        assert point is not None
        ship.jumps -= 1
        roll = table.roll()
        text = f"{ship.tag} jumps for {campaign.name(point)}: needs {targets[point]}, rolls {roll}: it"
        if roll < targets[point]:
            ship.due, ship.astray = world.turn + 1, world.system.nearest_jump_point(point)
            table.record("arrive", f"{text} is off target", unit=ship.tag, at=None)
            return
        text += " arrives"
    ship.due = ship.astray = None
    campaign.put(ship, point)
    for each in ship.with_cargo():
        each.away, each.just_arrived = False, True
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
