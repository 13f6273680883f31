"""Carrying out moves on the map, with whatever a unit meets on the way. `movement.py` says what is legal."""

from mechforge.engine.hexes import FACINGS, hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.combat import surprise
from mechforge.games.battleforce2.rules.damage import destroy, destroy_unit
from mechforge.games.battleforce2.rules.ground import AFLOAT
from mechforge.games.battleforce2.rules.leaving import fate_on_leaving
from mechforge.games.battleforce2.rules.movement import ChooseMove, Mobility, Move, position_after_move
from mechforge.games.battleforce2.rules.special import (
    concealment,
    environment,
    fire,
    hiding,
    minefields,
    morale,
    support,
)
from mechforge.games.battleforce2.rules.to_hit import breaks_bridges
from mechforge.games.battleforce2.rules.unit import AEROSPACE, Unit
from mechforge.units.hexmap import Hex


def ground_moves(battle: Battle, side: int) -> Play[None]:
    """Move a side's ground units. Routed units flee first, and the others move in their player's order."""
    units = [unit for unit in battle.on_ground(side) if unit.kind not in AEROSPACE and not unit.moved]
    for unit in units:
        if unit.morale == "routed" and unit.where == "map":
            mobility = Mobility(battle.view(side), unit)
            yield from march(battle, mobility, morale.flight(mobility))
    waiting = [
        unit
        for unit in units
        if unit.where == "map" and unit.morale != "routed" and unit.mp and not unit.halted
    ]
    while waiting:
        decision = ChooseMove(battle.view(side), waiting)
        move = yield from ask(decision)
        if move is None:
            return
        unit = battle.units[side][move.unit]
        yield from march(battle, decision.mobility(unit), move)
        waiting = [each for each in waiting if each is not unit and each.where == "map"]


def march(battle: Battle, mobility: Mobility, move: Move) -> Play[None]:
    """Carry out one unit's legal move. A hidden enemy in its path stops it short."""
    unit = mobility.unit
    start = unit.at
    position = position_after_move(unit, move.high)
    if not move.path and not move.exit and move.facing == unit.facing and position == unit.position:
        return
    unit.mp_spent = mobility.cost(move) or 0
    unit.moved = bool(move.path or move.exit)
    if unit.hidden:
        hiding.reveal(battle, unit)
    path = hiding.cut_short(battle, unit, move.path) if battle.options.hidden_units else move.path
    finished = len(path) == len(move.path)
    unit.facing = move.facing
    unit.position = position if finished else position_after_move(unit, high=False)
    unit.at = path[-1] if path else start
    if battle.table.listener:
        _record_move(battle, unit, start, path, move.jump)
    if path and position in ("roof", "inside"):
        battle.count(unit.side, "buildings climbed")

    if battle.mines or battle.ground.burning or (battle.ground.bridges and breaks_bridges(unit)):
        yield from _hazards(battle, unit, start, path, move.jump)
    if unit.where == "map" and move.jump and battle.ground.ice:
        yield from environment.land_on_ice(battle, unit)
    if unit.where == "map" and move.exit and finished:
        _leave(battle, unit, move.exit)
    elif unit.where == "map" and path:
        yield from arrive(battle, unit)


def _record_move(battle: Battle, unit: Unit, start: Hex, path: tuple[Hex, ...], jump: bool) -> None:
    if jump:
        verb = "jumps to"
    elif path:
        verb = "moves to"
    else:
        verb = "stays in"
    position = {"roof": ", on the roof", "inside": ", inside", "high": ", flying high"}.get(unit.position, "")
    text = f"{unit.label} {verb} {hex_name(unit.at)}, facing {FACINGS[unit.facing]}{position}."
    marks = []
    if path:
        marks.append(battle.mark("jump" if jump else "path", (start, *path)))
    battle.record("move", text, *marks, unit=unit.label, to=hex_name(unit.at))


def _hazards(battle: Battle, unit: Unit, start: Hex, path: tuple[Hex, ...], jump: bool) -> Play[None]:
    """Test bridges, mines and fire along a path, hex by hex. A unit that is destroyed stays where it fell."""
    ground = battle.ground
    for before, at in zip((start, *path), path, strict=False):
        unit.at = at
        driven = not jump and any(
            step.by_road and step.to == at for step in ground.steps(unit.movement_type)[before]
        )
        if at in ground.bridges and driven and breaks_bridges(unit):
            _collapse_bridge(battle, at)
        if unit.where == "map" and at in battle.mines:
            yield from minefields.enter(battle, unit)
        if unit.where == "map" and at in ground.burning and at != path[-1]:
            yield from fire.burn_unit(battle, unit)
        if unit.where != "map":
            return
    fire.pass_through(battle, unit, start, path)


def _collapse_bridge(battle: Battle, at: Hex) -> None:
    """Drop a bridge into the water. 'Mechs are unhurt and what floats or flies is safe; the rest drown."""
    battle.record("bridge", f"The bridge in {hex_name(at)} collapses.", at=hex_name(at))
    battle.ground.change(at, battle.ground.terrain[at]._replace(bridge=False, road=False, exits=0))
    for unit in battle.standing_in(at):
        for member in unit.alive:
            if member.motive not in ("mech", "hover", "vtol", *AFLOAT):
                destroy(battle, unit, member, "drowned")


def arrive(battle: Battle, unit: Unit) -> Play[None]:
    """Settle what a unit finds in the hex where it has stopped. Hidden enemies nearby may attack it."""
    found = hiding.discover(battle, unit) if battle.options.hidden_units else []
    concealment.identify_in_same_hex(battle, unit)
    for enemy in found:
        if unit.where == "map":
            yield from surprise(battle, enemy, unit)


def _leave(battle: Battle, unit: Unit, edge: str) -> None:
    """Take a unit off the map by an edge."""
    fate = fate_on_leaving(battle, unit, edge)
    battle.record("exit", f"{unit.label} leaves by the {edge} edge.", unit=unit.label, fate=fate)
    if fate == "support":
        support.put_in_box(unit, battle.public.homes.index(edge), 0)
    elif fate == "destroyed":
        destroy_unit(battle, unit, "left by the wrong edge")
    else:
        battle.remove(unit, fate)
