"""Setting up: edges, objectives, minefields, designated targets, starting hexes and drop zones."""

from random import Random

from mechforge.engine.hexes import distance, facings_toward, neighbours
from mechforge.games.battleforce2.bot.goals import is_defending
from mechforge.games.battleforce2.bot.valuation import firepower, gap_to, ground_enemies
from mechforge.games.battleforce2.rules.air_and_artillery.aerospace import runway
from mechforge.games.battleforce2.rules.air_and_artillery.drops import ChooseDropZone
from mechforge.games.battleforce2.rules.decisions import PickHex
from mechforge.games.battleforce2.rules.deployment import ChooseEdge, ChoosePlace, Place
from mechforge.games.battleforce2.rules.field import INWARD, View
from mechforge.games.battleforce2.rules.ground import OPEN
from mechforge.games.battleforce2.rules.movement import may_climb
from mechforge.games.battleforce2.rules.sight import is_infantry
from mechforge.games.battleforce2.rules.to_hit import terrain_modifier
from mechforge.games.battleforce2.rules.unit import AEROSPACE
from mechforge.units.hexmap import Hex, opposite

DROP_GAP = 7


def _middle(view: View) -> Hex:
    return (view.ground.board.width + 1) // 2, (view.ground.board.height + 1) // 2


def edge(decision: ChooseEdge) -> str:
    """The one with most cover in front of it, among those that give the broadest front."""
    ground = decision.view.ground

    def merit(name: str) -> tuple[int, int]:
        return len(ground.edge(name)) // 8, sum(ground.cover[at] for at in ground.edge(name, 7))

    return max(decision.options, key=merit)


def objective(decision: PickHex, chance: Random) -> Hex:
    """As near to its own side as can be, on dry ground."""
    view = decision.view
    ground = view.ground
    home = view.public.homes[view.side]
    middle = _middle(view)

    def mp_to_go(at: Hex) -> float:
        rough = ground.type_at(at).cost + 5 * (ground.kind[at] == "water")
        return 2 * ground.board.from_edge(at, home) + distance(at, middle) / 2 + rough + 2 * chance.random()

    return min(decision.options, key=mp_to_go)


def headquarters(decision: PickHex) -> Hex:
    """As far as can be from the enemy's other objectives."""
    view = decision.view
    theirs = [each.at for each in view.public.objectives if each.taker != view.side] or [_middle(view)]
    return max(decision.options, key=lambda at: min(distance(at, other) for other in theirs))


def extraction_target(decision: PickHex) -> Hex:
    view = decision.view
    return min(decision.options, key=lambda at: view.ground.board.from_edge(at, view.public.homes[view.side]))


def likely_hex(decision: PickHex, chance: Random) -> Hex:
    """For mines and designated targets: cover and roads that the enemy will come to, short of the middle."""
    view = decision.view
    ground = view.ground
    middle = _middle(view)
    theirs = view.public.homes[view.side if view.mission.is_a_run and view.side else 1 - view.side]
    halfway = ground.board.from_edge(middle, theirs)

    def merit(at: Hex) -> float:
        drawn = ground.cover[at] + ground.terrain[at].road - 3 * (ground.kind[at] == "water")
        astray = abs(ground.board.from_edge(at, theirs) - 0.7 * halfway) + distance(at, middle)
        return drawn - astray / 3 + 2 * chance.random()

    return max(decision.options, key=merit)


def place(decision: ChoosePlace, chance: Random) -> Place:
    view = decision.view
    unit = decision.unit
    faster = [number for number in decision.carriers if view.own[number].mp > unit.mp]
    if faster and not decision.must_hide and not (is_defending(view) and not view.mission.is_a_run):
        return Place(
            aboard=max(faster, key=lambda number: ("tran" in view.own[number].has, view.own[number].mp))
        )
    guns = unit.kind in AEROSPACE or all(member.gun for member in unit.alive)
    # Guns start off the map only if others stay on it, and only where a run need not take them far.
    sheltered = (
        guns and not view.mission.is_a_run and any(each.kind in ("mech", "vehicle") for each in view.own)
    )
    if decision.boxes and not decision.must_hide and (sheltered or not decision.hexes):
        return Place(box=decision.boxes[0])
    if not decision.hexes:
        return decision.candidates()[0]

    ground = view.ground
    hideouts = set(decision.hideouts)
    friends = view.on_ground(view.side)
    entry = view.public.homes[1 if view.mission.is_a_run else view.side]
    facing = INWARD[
        opposite(entry) if view.mission.is_a_run and is_defending(view) and view.public.turn == 0 else entry
    ]
    anchor = friends[0].at if friends else _middle(view)

    def merit(at: Hex) -> float:
        value = (
            terrain_modifier(ground, unit, at)
            + 2 * (at in hideouts)
            - 9 * (at in view.notes.mines or at in ground.burning)
        )
        if unit.kind in AEROSPACE:
            value += 9 * bool(runway(view, unit, at, facing))
        elif not any(
            ground.holds(unit.movement_type, near) and ground.kind[near] in (*OPEN, ground.kind[at])
            for near in neighbours(at)
        ):
            value -= 2
        return value - (distance(at, anchor) + distance(at, _middle(view))) / 4 + chance.random()

    at = max(decision.hexes, key=merit)
    inside = is_infantry(unit) and may_climb(ground, unit, at)
    return Place(at, facing, at in hideouts, inside)


def drop_zone(decision: ChooseDropZone) -> tuple[Hex, int]:
    """It cannot fire on landing, so it comes down in cover at long range, and clear of the edges."""
    view = decision.view
    unit = decision.unit
    ground = view.ground
    enemies = sorted(ground_enemies(view), key=firepower)
    wanted = [each.at for each in view.public.objectives if each.taker == view.side and not each.removed]

    def merit(at: Hex) -> float:
        safe = all(near in ground.footing(unit.movement_type) for near in neighbours(at))
        astray = abs(gap_to(at, enemies) - DROP_GAP) if enemies else distance(at, _middle(view))
        hazard = at in view.notes.mines or at in ground.burning or ground.is_frozen_water(at)
        return terrain_modifier(ground, unit, at) + 3 * (safe - hazard) + 2 * (at in wanted) - astray / 2

    at = max(decision.hexes, key=merit)
    nearest = min((each.at for each in enemies), key=lambda other: distance(at, other), default=at)
    return at, facings_toward(at, nearest)[0]
