"""Setting up: edges, objectives, minefields, designated targets, starting hexes and drop zones."""

from random import Random

from mechforge.engine.hexes import distance, facings_toward, neighbours
from mechforge.games.battleforce2.bot.chart import grid_of
from mechforge.games.battleforce2.bot.goals import is_defending, is_running
from mechforge.games.battleforce2.bot.routes import mp_to_go
from mechforge.games.battleforce2.bot.valuation import firepower, gap_to, ground_enemies, nearest_hex
from mechforge.games.battleforce2.rules.air_and_artillery.aerospace import runway
from mechforge.games.battleforce2.rules.air_and_artillery.drops import ChooseDropZone
from mechforge.games.battleforce2.rules.decisions import PickHex
from mechforge.games.battleforce2.rules.deployment import ChooseEdge, ChoosePlace, Place, entry_edge
from mechforge.games.battleforce2.rules.field import INWARD, View
from mechforge.games.battleforce2.rules.ground import OPEN
from mechforge.games.battleforce2.rules.missions import DEFENDER
from mechforge.games.battleforce2.rules.movement import may_climb
from mechforge.games.battleforce2.rules.sight import is_infantry
from mechforge.games.battleforce2.rules.to_hit import terrain_modifier
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.units.hexmap import Hex, opposite

WORTH_OF_AN_MP = 2
"""The cover that a unit gives up, when it must cross the map, to start one MP nearer to its way out."""
DROP_GAP = 7
"""How many hexes from the enemy a dropping unit aims to land."""


def _middle(view: View) -> Hex:
    return (view.ground.board.width + 1) // 2, (view.ground.board.height + 1) // 2


def edge(decision: ChooseEdge) -> str:
    """A home edge: among those with the broadest front, the one with most cover in its first seven rows."""
    ground = decision.view.ground

    def merit(name: str) -> tuple[int, int]:
        half_sheets_wide = len(ground.edge(name)) // 8
        cover = sum(ground.cover[at] for at in ground.edge(name, depth=7))
        return half_sheets_wide, cover

    return max(decision.options, key=merit)


def objective(decision: PickHex, chance: Random) -> Hex:
    """A hex for its own objective: as near to its own side as can be, on dry and easy ground."""
    view = decision.view
    ground = view.ground
    home = view.public.homes[view.side]
    middle = _middle(view)

    def difficulty(at: Hex) -> float:
        terrain = ground.type_at(at).cost
        if ground.kind[at] == "water":
            terrain += 5
        return 2 * ground.board.from_edge(at, home) + distance(at, middle) / 2 + terrain + 2 * chance.random()

    return min(decision.options, key=difficulty)


def headquarters(decision: PickHex) -> Hex:
    """A hex for its headquarters, as far as can be from the enemy's other objectives."""
    view = decision.view
    theirs = [each.at for each in view.public.objectives if each.taker != view.side] or [_middle(view)]
    return max(decision.options, key=lambda at: min(distance(at, other) for other in theirs))


def extraction_target(decision: PickHex) -> Hex:
    """The objective to extract: the one nearest to its own edge."""
    view = decision.view
    return min(decision.options, key=lambda at: view.ground.board.from_edge(at, view.public.homes[view.side]))


def likely_hex(decision: PickHex, chance: Random) -> Hex:
    """A hex to mine or to designate: cover or a road that the enemy will come to, short of the middle."""
    view = decision.view
    ground = view.ground
    middle = _middle(view)
    # In a run, both sides come from the defender's edge.
    enemy_edge = view.public.homes[DEFENDER if view.mission.is_a_run else 1 - view.side]
    best_row = 0.7 * ground.board.from_edge(middle, enemy_edge)

    def merit(at: Hex) -> float:
        appeal = ground.cover[at]
        if ground.terrain[at].road:
            appeal += 1
        if ground.kind[at] == "water":
            appeal -= 3
        off_the_way = abs(ground.board.from_edge(at, enemy_edge) - best_row) + distance(at, middle)
        return appeal - off_the_way / 3 + 2 * chance.random()

    return max(decision.options, key=merit)


def place(decision: ChoosePlace, chance: Random) -> Place:
    """Where a unit starts: aboard a faster one, on the support map if it fights from afar, or in a hex."""
    view = decision.view
    unit = decision.unit
    faster = [view.own[number] for number in decision.carriers if view.own[number].mp > unit.mp]
    holds_its_ground = is_defending(view) and not view.mission.is_a_run
    if faster and not decision.must_hide and not holds_its_ground:
        carrier = max(faster, key=lambda each: ("tran" in each.has, each.mp))
        return Place(aboard=carrier.number)

    # It starts off the map only if others stay on it, and never in a run, where it would have far to go.
    fights_from_afar = unit.kind in AEROSPACE or all(member.gun for member in unit.alive)
    has_front_line = any(each.kind in ("mech", "vehicle") for each in view.own)
    stays_back = fights_from_afar and has_front_line and not view.mission.is_a_run
    if decision.boxes and not decision.must_hide and (stays_back or not decision.hexes):
        return Place(box=decision.boxes[0])
    if not decision.hexes:
        return decision.candidates()[0]
    return _place_on_the_map(decision, chance)


def _place_on_the_map(decision: ChoosePlace, chance: Random) -> Place:
    """A hex with cover and a way out, near its friends and the middle. It hides there if it may."""
    view = decision.view
    unit = decision.unit
    ground = view.ground
    hideouts = set(decision.hideouts)
    friends = view.on_ground(view.side)
    middle = _middle(view)
    anchor = friends[0].at if friends else middle
    entry = entry_edge(view)
    blocks_a_run = view.mission.is_a_run and is_defending(view) and view.public.turn == 0
    facing = INWARD[opposite(entry) if blocks_a_run else entry]

    def has_a_way_out(at: Hex) -> bool:
        easy = (*OPEN, ground.kind[at])
        return any(
            ground.holds(unit.movement_type, near) and ground.kind[near] in easy for near in neighbours(at)
        )

    runs = is_running(view) and unit.kind not in AEROSPACE

    def merit(at: Hex) -> float:
        value = terrain_modifier(ground, unit, at)
        if runs:
            way_out = mp_to_go(ground, unit, view.public.homes[view.side], moving=False)
            value -= WORTH_OF_AN_MP * way_out[grid_of(ground).numbers[at]]
        if at in hideouts:
            value += 2
        if at in view.notes.mines or at in ground.burning:
            value -= 9
        if unit.kind in AEROSPACE:
            if runway(view, unit, at, facing):
                value += 9
        elif not has_a_way_out(at):
            value -= 2
        return value - (distance(at, anchor) + distance(at, middle)) / 4 + chance.random()

    at = max(decision.hexes, key=merit)
    inside = is_infantry(unit) and may_climb(ground, unit, at)
    return Place(at, facing, hidden=at in hideouts, high=inside)


def drop_zone(decision: ChooseDropZone) -> tuple[Hex, int]:
    """A hex and a facing for a drop.

    The unit cannot fire on landing, so it comes down in cover at long range, where it is safe to scatter.
    """
    view = decision.view
    unit = decision.unit
    ground = view.ground
    enemies = sorted(ground_enemies(view), key=firepower)
    objectives = [each.at for each in view.public.objectives if each.taker == view.side and not each.removed]

    def merit(at: Hex) -> float:
        value = terrain_modifier(ground, unit, at)
        if all(near in ground.footing(unit.movement_type) for near in neighbours(at)):
            value += 3
        if at in view.notes.mines or at in ground.burning or ground.is_frozen_water(at):
            value -= 3
        if at in objectives:
            value += 2
        hexes_off = abs(gap_to(at, enemies) - DROP_GAP) if enemies else distance(at, _middle(view))
        return value - hexes_off / 2

    at = max(decision.hexes, key=merit)
    return at, facings_toward(at, nearest_hex(at, enemies, default=at))[0]
