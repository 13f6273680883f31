"""One battle of an invasion: from the map to the battle board, and back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.engine.match import Decision, PickOne, Play, YesOrNo, ask
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.battle import FLED, Verdict, fight
from mechforge.games.planetary_assault.rules.board import Board, Field, Piece
from mechforge.games.planetary_assault.rules.board_picture import board_picture
from mechforge.games.planetary_assault.rules.campaign import CUT_OFF, USED_UP, Campaign
from mechforge.games.planetary_assault.rules.map_picture import blast
from mechforge.games.planetary_assault.rules.movement import allowance
from mechforge.games.planetary_assault.rules.movement_phase import resolve_drop
from mechforge.games.planetary_assault.rules.space import on_surface
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

LAND, SEA, SPACE = "land", "sea", "space"
Resolver = Callable[[Board, Table], Play[Verdict] | None]
"""Another way to fight a land battle. It sets each piece's fate, or returns None to leave it to the board."""


class Engagement(NamedTuple):
    """`overhead` pairs each WarShip that is to bombard with its target."""

    place: int
    arena: str
    attacker: int
    units: list[Unit]
    overhead: tuple[tuple[Unit, Unit], ...] = ()


class Debarkation(NamedTuple):
    unload: tuple[int, ...] = ()
    drop: tuple[int, ...] = ()


@dataclass(slots=True)
class Debark(Decision[Debarkation]):
    """Which passengers get out as a battle begins, and which of them by a combat drop."""

    log_name = "Debark"
    choice_type = Debarkation
    side: int
    view: View
    able: tuple[int, ...]
    droppable: tuple[int, ...]

    def candidates(self) -> list[Debarkation]:
        walking = tuple(number for number in self.able if number not in self.droppable)
        return list(
            dict.fromkeys([Debarkation(), Debarkation(self.able), Debarkation(walking, self.droppable)])
        )

    def refusal(self, choice: Debarkation) -> str | None:
        named = [*choice.unload, *choice.drop]
        if not (set(choice.unload) <= set(self.able) and set(choice.drop) <= set(self.droppable)):
            return "not all of those can get out here in that way"
        if len(set(named)) < len(named):
            return "a unit is named twice"
        holds = (self.view.units[number].carrier for number in named)
        nested = any(hold and hold.carrier and hold.number not in named for hold in holds)
        return "a transport must be unloaded before its own passengers" if nested else None


@dataclass(slots=True)
class SpendConvoy(YesOrNo):
    """Whether to use up a convoy, to supply a besieged hex for this battle."""

    log_name = "SpendConvoy"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class Retreat(PickOne):
    log_name = "Retreat"
    side: int
    view: View
    place: int
    options: list[int | None]


def belongs(arm: str, arena: str) -> bool:
    if arena == SPACE:
        return arm in arms.SPACEGOING
    return arm in arms.AIR or (arm == arms.NAVAL) == (arena == SEA)


def engage(campaign: Campaign, engagement: Engagement, table: Table, resolver: Resolver | None) -> Play[None]:
    place, arena, attacker, units, overhead = engagement
    if all(unit.arm in arms.STRONGHOLDS | {arms.CONVOY} for unit in units if unit.side == attacker):
        # A building cannot press an attack, or withdraw from one.
        attacker = 1 - attacker
    world, sides = campaign.world, (attacker, 1 - attacker)
    field = Field.of(SPACE) if arena == SPACE else world.surface.field(place, at_sea=arena == SEA)
    text = f"Battle in {campaign.name(place)} ({field}): {campaign.letter(attacker)} attacks"
    table.record("battle", text, *(blast(world, place) if table.listener else ()), place=place, arena=arena)
    hovering: list[Unit] = []
    for side in sides:
        hovering += yield from _debark(campaign, side, engagement, table)
    relieved = []
    for side in sides:
        if (yield from _feed_the_besieged(campaign, side, engagement, table)):
            relieved.append(side)

    units = [unit for unit in units if not unit.fate]
    control = campaign.control()
    pieces = [campaign.piece(unit, control) for unit in units]
    for unit, piece in zip(units, pieces, strict=True):
        piece.supplied |= unit.side in relieved
        piece.dropping = unit in hovering
        unit.face_up = unit.alert = unit.fought = True
    board = Board(field, world.tables, pieces + _city(campaign, engagement), attacker)
    board.may_retreat = True
    ships = [(ship, target) for ship, target in overhead if target in units]
    board.overhead = [Piece(s.side, s.tag, s.counter, mark=units.index(target)) for s, target in ships]

    on_the_map = table.scene
    table.scene = lambda: board_picture(board)
    play = resolver(board, table) if resolver and arena == LAND else None
    for side in sides if play else ():
        campaign.counts[side]["battles_in_detail"] += 1
    verdict = yield from play or fight(board, table, "phase")
    table.scene = on_the_map

    for unit, piece in zip([*units, *(ship for ship, _ in ships)], pieces + board.overhead, strict=True):
        unit.damage += piece.damage
        unit.taken += piece.taken
        unit.kills += piece.kills
        unit.shaken = unit.dropped = False
        if piece.fate not in ("", FLED):
            campaign.lose(unit, piece.fate)
    winner = 1 - attacker if verdict.winner is None else verdict.winner
    for side in sides:
        campaign.counts[side]["battles"] += 1
        campaign.counts[side]["battles_won"] += side == verdict.winner
        campaign.counts[side]["battles_unsupplied"] += any(p.side == side and not p.supplied for p in pieces)
    held = "Nobody" if verdict.winner is None else campaign.letter(winner)
    table.record("phase", f"{held} holds {campaign.name(place)}: {verdict.reason}", winner=verdict.winner)
    fled = [u for u, piece in zip(units, pieces, strict=True) if piece.fate == FLED and u.side != winner]
    yield from _retreat(campaign, fled, place, table)


def _city(campaign: Campaign, engagement: Engagement) -> list[Piece]:
    """A city gives cover to the side that controls it."""
    holder = campaign.world.cities.get(engagement.place)
    if holder is None or engagement.arena != LAND:
        return []
    city = next(
        unit for unit in campaign.units[1] if unit.arm == arms.CITY and unit.place == engagement.place
    )
    return [Piece(holder, city.tag, city.counter)]


def _debark(campaign: Campaign, side: int, engagement: Engagement, table: Table) -> Play[list[Unit]]:
    """Add those who get out to the engagement. Returns the DropShips that made a combat drop."""
    carriers = [unit for unit in engagement.units if unit.side == side and unit.cargo]
    able = [
        passenger
        for carrier in carriers
        for passenger in carrier.with_cargo()
        if passenger.carrier
        and belongs(passenger.arm, engagement.arena)
        and belongs(passenger.carrier.arm, engagement.arena)
    ]
    if not able:
        return []
    ready = [carrier for carrier in carriers if carrier.arm == arms.DROPSHIP and not carrier.has_dropped]
    droppable = tuple(each.number for each in able if each.carrier in ready and each.arm in arms.DROPPABLE)
    choice = yield from ask(Debark(side, campaign.view(side), tuple(each.number for each in able), droppable))
    hovering = [ship for ship in ready if any(each.number in choice.drop for each in ship.cargo)]
    for ship in hovering:
        ship.has_dropped = True
    leaving = [campaign.units[side][number] for number in (*choice.unload, *choice.drop)]
    for unit in leaving:
        unit.disembark()
        unit.dropped = unit.number in choice.drop
        engagement.units.append(unit)
    if leaving:
        table.record(
            "unload", f"Disembarking for battle: {', '.join(u.tag for u in leaving)}", count=len(leaving)
        )
    for unit in leaving:
        if unit.dropped:
            resolve_drop(campaign, unit, table)
    return hovering


def _feed_the_besieged(campaign: Campaign, side: int, engagement: Engagement, table: Table) -> Play[bool]:
    place = engagement.place
    convoy = next((unit for unit in campaign.at(side, place) if unit.arm == arms.CONVOY), None)
    if not convoy or not campaign.control().besieged(side, place):
        return False
    if spent := (yield from ask(SpendConvoy(side, campaign.view(side), place))):
        campaign.lose(convoy, USED_UP)
        table.record("siege", f"{convoy.tag} is used up to supply the besieged", unit=convoy.tag)
    return spent


def _retreat(campaign: Campaign, fled: list[Unit], place: int, table: Table) -> Play[None]:
    """All go to one adjacent hex, with friends if there is one. In space, what cannot move stays."""
    world = campaign.world
    fled = [unit for unit in fled if on_surface(place) or (allowance(world, unit) and not unit.charging)]
    if not fled:
        return

    def open_to(unit: Unit, other: int) -> bool:
        return unit.arm in arms.AIR or any(other in part for part in world.surface.parts(unit.arm)[place])

    side = fled[0].side
    takes = {other: sum(open_to(unit, other) for unit in fled) for other in world.system.neighbours(place)}
    widest = [other for other, count in takes.items() if count == max(takes.values())]
    options: list[int | None] = [*([other for other in widest if campaign.at(side, other)] or widest)]
    to = options[0]
    if len(options) > 1 and any(takes.values()):
        to = yield from ask(Retreat(side, campaign.view(side), place, options))
    assert to is not None
    for unit in fled:
        if open_to(unit, to):
            campaign.put(unit, to)
            table.record("retreat", f"{unit.tag} falls back to {campaign.name(to)}", unit=unit.tag, to=to)
        else:
            campaign.lose(unit, CUT_OFF)
            table.record("retreat", f"{unit.tag} has nowhere to go, and is lost", unit=unit.tag, to=None)
