"""One battle of an invasion: from the map to the battle board, and back.

See "Planetary Combat" in the rulebook.
"""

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
from mechforge.games.planetary_assault.rules.terms import DEFENDER
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.view import View

LAND, SEA, SPACE = "land", "sea", "space"
"""The arenas in which a battle can be fought."""
Resolver = Callable[[Board, Table], Play[Verdict] | None]
"""Another way to fight a land battle. It sets each piece's fate, or returns None to leave it to the board."""


class Engagement(NamedTuple):
    """The units of both sides that meet in one place and arena.

    `overhead` pairs each WarShip that is to bombard with its target.
    """

    place: int
    arena: str
    attacker: int
    units: list[Unit]
    overhead: tuple[tuple[Unit, Unit], ...] = ()


class Debarkation(NamedTuple):
    """The numbers of the passengers who simply get out, and of those who make a combat drop."""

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
        all_stay = Debarkation()
        all_unload = Debarkation(unload=self.able)
        drop_if_able = Debarkation(unload=walking, drop=self.droppable)
        return list(dict.fromkeys([all_stay, all_unload, drop_if_able]))

    def refusal(self, choice: Debarkation) -> str | None:
        named = [*choice.unload, *choice.drop]
        if not (set(choice.unload) <= set(self.able) and set(choice.drop) <= set(self.droppable)):
            return "not all of those units can get out here in that way"
        if len(set(named)) < len(named):
            return "a unit is named twice"
        for number in named:
            transport = self.view.units[number].carrier
            if transport and transport.carrier and transport.number not in named:
                return "a transport must be unloaded before its own passengers"
        return None


@dataclass(slots=True)
class SpendConvoy(YesOrNo):
    """Whether to use up a convoy, to supply a besieged hex for this battle."""

    log_name = "SpendConvoy"
    side: int
    view: View
    place: int


@dataclass(slots=True)
class Retreat(PickOne):
    """The adjacent place to which the units that fled from a battle fall back."""

    log_name = "Retreat"
    side: int
    view: View
    place: int
    options: list[int | None]


def belongs(arm: str, arena: str) -> bool:
    """Whether a kind of unit can fight in an arena."""
    if arena == SPACE:
        return arm in arms.SPACEGOING
    if arm in arms.AIR:
        return True
    return arena == (SEA if arm == arms.NAVAL else LAND)


def engage(campaign: Campaign, engagement: Engagement, table: Table, resolver: Resolver | None) -> Play[None]:
    """Fight one battle: unload passengers, fight on the board, take the losses, and retreat."""
    world = campaign.world
    place = engagement.place
    arena = engagement.arena
    attacker = _attacking_side(engagement)
    sides = (attacker, 1 - attacker)
    field = Field.of(SPACE) if arena == SPACE else world.surface.field(place, at_sea=arena == SEA)
    text = f"Battle in {campaign.name(place)} ({field}): {campaign.letter(attacker)} attacks"
    marks = blast(world, place) if table.listener else ()
    table.record("battle", text, *marks, place=place, arena=arena)

    dropping_ships: list[Unit] = []
    for side in sides:
        dropping_ships += yield from _debark(campaign, side, engagement, table)
    resupplied = {}
    for side in sides:
        resupplied[side] = yield from _supply_the_besieged(campaign, side, engagement, table)

    units = [unit for unit in engagement.units if not unit.fate]
    control = campaign.control()
    pieces = [campaign.piece(unit, control) for unit in units]
    for unit, piece in zip(units, pieces, strict=True):
        if resupplied[unit.side]:
            piece.supplied = True
        piece.dropping = unit in dropping_ships
        unit.face_up = True
        unit.alert = True
        unit.fought = True
    board = Board(field, world.tables, pieces + _city(campaign, engagement), attacker)
    board.may_retreat = True
    warships = []
    for ship, target in engagement.overhead:
        if target in units:
            warships.append(ship)
            board.overhead.append(
                Piece(ship.side, ship.tag, ship.counter, bombard_target=units.index(target))
            )

    verdict = yield from _fight_it_out(campaign, board, table, resolver if arena == LAND else None)

    for unit, piece in zip(units + warships, pieces + board.overhead, strict=True):
        _return_to_map(campaign, unit, piece)
    _count_battle(campaign, sides, pieces, verdict)
    winner = 1 - attacker if verdict.winner is None else verdict.winner
    holder = "Nobody" if verdict.winner is None else campaign.letter(winner)
    table.record("phase", f"{holder} holds {campaign.name(place)}: {verdict.reason}", winner=verdict.winner)
    fled = [unit for unit, piece in zip(units, pieces, strict=True) if piece.fate == FLED]
    yield from _retreat(campaign, [unit for unit in fled if unit.side != winner], place, table)


def _attacking_side(engagement: Engagement) -> int:
    """The side that acts first on the board.

    Buildings and convoys cannot press an attack, so a side that has nothing else defends instead.
    """
    side = engagement.attacker
    passive = arms.STRONGHOLDS | {arms.CONVOY}
    if all(unit.arm in passive for unit in engagement.units if unit.side == side):
        return 1 - side
    return side


def _fight_it_out(campaign: Campaign, board: Board, table: Table, resolver: Resolver | None) -> Play[Verdict]:
    """Fight by the resolver if it takes the battle, or else on the board, which is shown meanwhile."""
    map_scene = table.scene
    table.scene = lambda: board_picture(board)
    detailed_battle = resolver(board, table) if resolver else None
    if detailed_battle:
        for counts in campaign.counts:
            counts["battles_in_detail"] += 1
        verdict = yield from detailed_battle
    else:
        verdict = yield from fight(board, table, heading="phase")
    table.scene = map_scene
    return verdict


def _return_to_map(campaign: Campaign, unit: Unit, piece: Piece) -> None:
    """Carry a piece's fate back to its unit. A survivor's damage does not last beyond the battle."""
    unit.damage += piece.damage
    unit.taken += piece.taken
    unit.kills += piece.kills
    unit.dropped = False
    unit.damaged_by_drop = False
    if piece.fate not in ("", FLED):
        campaign.lose(unit, piece.fate)


def _count_battle(campaign: Campaign, sides: tuple[int, int], pieces: list[Piece], verdict: Verdict) -> None:
    """Add a battle to each side's statistics. A count of 0 is entered too, so that results show it."""
    for side in sides:
        unsupplied = any(piece.side == side and not piece.supplied for piece in pieces)
        counts = campaign.counts[side]
        counts["battles"] += 1
        counts["battles_won"] += 1 if side == verdict.winner else 0
        counts["battles_unsupplied"] += 1 if unsupplied else 0


def _city(campaign: Campaign, engagement: Engagement) -> list[Piece]:
    """The piece for the hex's city, if there is one. It gives cover to the side that controls it."""
    holder = campaign.world.cities.get(engagement.place)
    if holder is None or engagement.arena != LAND:
        return []
    city = next(
        unit for unit in campaign.units[DEFENDER] if unit.arm == arms.CITY and unit.place == engagement.place
    )
    return [Piece(holder, city.tag, city.counter)]


def _debark(campaign: Campaign, side: int, engagement: Engagement, table: Table) -> Play[list[Unit]]:
    """Let a side's passengers get out and join the engagement. Returns the DropShips that dropped any."""
    arena = engagement.arena
    carriers = [unit for unit in engagement.units if unit.side == side and unit.cargo]
    able = []
    for carrier in carriers:
        for unit in carrier.with_cargo():
            if unit.carrier and belongs(unit.arm, arena) and belongs(unit.carrier.arm, arena):
                able.append(unit)
    if not able:
        return []
    ready = [carrier for carrier in carriers if carrier.arm == arms.DROPSHIP and not carrier.has_dropped]
    decision = Debark(
        side=side,
        view=campaign.view(side),
        able=tuple(unit.number for unit in able),
        droppable=tuple(unit.number for unit in able if unit.carrier in ready and unit.arm in arms.DROPPABLE),
    )
    choice = yield from ask(decision)

    dropping_ships = [ship for ship in ready if any(unit.number in choice.drop for unit in ship.cargo)]
    for ship in dropping_ships:
        ship.has_dropped = True
    leaving = [campaign.units[side][number] for number in (*choice.unload, *choice.drop)]
    for unit in leaving:
        unit.disembark()
        unit.dropped = unit.number in choice.drop
        engagement.units.append(unit)
    if leaving:
        tags = ", ".join(unit.tag for unit in leaving)
        table.record("unload", f"Disembarking for battle: {tags}", count=len(leaving))
    for unit in leaving:
        if unit.dropped:
            resolve_drop(campaign, unit, table)
    return dropping_ships


def _supply_the_besieged(campaign: Campaign, side: int, engagement: Engagement, table: Table) -> Play[bool]:
    """Let a besieged side use up a convoy to be supplied in this battle ("Siege"). Returns whether it did."""
    place = engagement.place
    convoy = next((unit for unit in campaign.at(side, place) if unit.arm == arms.CONVOY), None)
    if not convoy or not campaign.control().besieged(side, place):
        return False
    spent = yield from ask(SpendConvoy(side, campaign.view(side), place))
    if spent:
        campaign.lose(convoy, USED_UP)
        table.record("siege", f"{convoy.tag} is used up to supply the besieged", unit=convoy.tag)
    return spent


def _retreat(campaign: Campaign, fled: list[Unit], place: int, table: Table) -> Play[None]:
    """Move the losers who fled, all to one adjacent place.

    It must be a place that as many as possible can enter, and one with friends in it if there is one.
    A unit that cannot enter it is lost. In space, a unit that cannot move stays where it is.
    """
    world = campaign.world
    if not on_surface(place):
        fled = [unit for unit in fled if allowance(world, unit) and not unit.charging]
    if not fled:
        return

    def open_to(unit: Unit, other: int) -> bool:
        return unit.arm in arms.AIR or any(other in part for part in world.surface.parts(unit.arm)[place])

    side = fled[0].side
    units_saved = {}
    for other in world.system.neighbours(place):
        units_saved[other] = sum(open_to(unit, other) for unit in fled)
    most_saved = max(units_saved.values())
    best = [other for other, count in units_saved.items() if count == most_saved]
    with_friends = [other for other in best if campaign.at(side, other)]
    options: list[int | None] = list(with_friends or best)
    to = options[0]
    if len(options) > 1 and most_saved:
        to = yield from ask(Retreat(side, campaign.view(side), place, options))
    assert to is not None
    for unit in fled:
        if open_to(unit, to):
            campaign.put(unit, to)
            table.record("retreat", f"{unit.tag} falls back to {campaign.name(to)}", unit=unit.tag, to=to)
        else:
            campaign.lose(unit, CUT_OFF)
            table.record("retreat", f"{unit.tag} has nowhere to go, and is lost", unit=unit.tag, to=None)
