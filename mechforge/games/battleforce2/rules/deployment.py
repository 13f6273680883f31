"""Setting up: home edges, secret preparations, objectives, and where each unit starts.

Rulebook: "Setting Up", "Deployment".
"""

from typing import NamedTuple

from mechforge.engine.hexes import FACINGS, hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.air_and_artillery import artillery
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed, Viewed, Whether
from mechforge.games.battleforce2.rules.field import INWARD, View
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.battleforce2.rules.missions import (
    ATTACKER,
    BREAK_THROUGH,
    CHASE,
    DEFENDER,
    HIDE_AND_SEEK,
)
from mechforge.games.battleforce2.rules.movement import may_climb, position_after_move
from mechforge.games.battleforce2.rules.objectives import place_objectives
from mechforge.games.battleforce2.rules.special import concealment, fire, hiding, minefields, support
from mechforge.games.battleforce2.rules.transport import fits, load
from mechforge.games.battleforce2.rules.unit import AEROSPACE, NOWHERE, Unit
from mechforge.units.hexmap import EDGES, Hex, HexMap, opposite

PURSUIT_TURN = 2
"""The turn in which the defenders enter in The Chase."""


class Place(NamedTuple):
    """Where a unit starts: `at` a hex, in a `box` of its support map, or `aboard` another unit.

    With `high`, it starts on or in the hex's building.
    """

    at: Hex = NOWHERE
    facing: int = 0
    hidden: bool = False
    high: bool = False
    box: int = 0
    aboard: int | None = None


class ChooseEdge(Listed[str]):
    """The side's home edge."""

    log_name = "ChooseEdge"
    choice_type = str


class ChooseToSetUpFirst(Whether):
    """Whether the winner of the roll places their units before the opponent does."""

    log_name = "ChooseToSetUpFirst"


class ChoosePlace(Viewed[Place]):
    """Where `unit` starts: in one of `hexes` or `boxes`, or aboard one of `carriers`.

    It may start hidden in any of `hideouts`. If `must_hide` is set, it has to.
    """

    log_name = "ChoosePlace"
    choice_type = Place

    def __init__(self, view: View, unit: Unit, hexes: list[Hex], may_hide: bool, must_hide: bool) -> None:
        super().__init__(view)
        self.unit = unit
        self.hideouts = [at for at in hexes if hiding.may_hide(view, unit, at)] if may_hide else []
        self.must_hide = must_hide and bool(self.hideouts)
        self.hexes = self.hideouts if self.must_hide else hexes
        is_artillery = view.options.artillery and any(member.gun for member in unit.alive)
        may_start_off_board = view.options.support_map and (unit.kind in AEROSPACE or is_artillery)
        self.boxes = range(1, support.LAST_BOX + 1) if may_start_off_board else range(0)
        self.carriers = [
            each.number for each in view.own if each.where in ("map", "support") and fits(each, unit)
        ]

    def _off_the_map(self) -> list[Place]:
        in_boxes = [Place(box=box) for box in self.boxes]
        aboard = [Place(aboard=carrier) for carrier in self.carriers]
        return in_boxes + aboard

    def candidates(self) -> list[Place]:
        """Every place, with an arbitrary facing in each hex."""
        hideouts = set(self.hideouts)
        on_the_map = [Place(at, facing=sum(at) % 6, hidden=at in hideouts) for at in self.hexes]
        return on_the_map + self._off_the_map()

    def refusal(self, choice: Place) -> str | None:
        if choice.box or choice.aboard is not None:
            return None if choice in self._off_the_map() else "the unit cannot start there"
        if choice.at not in self.hexes or not 0 <= choice.facing < 6:
            return "the unit cannot start there"
        if choice.hidden and choice.at not in self.hideouts:
            return "the unit cannot hide there"
        if self.must_hide and not choice.hidden:
            return "the unit must hide"
        if choice.high and not may_climb(self.view.ground, self.unit, choice.at):
            return "the unit cannot climb a building there"
        return None


def narrow_edges(board: HexMap) -> tuple[str, ...]:
    """The two shorter edges of a map."""
    return ("south", "north") if board.height >= board.width else ("west", "east")


def set_up(battle: Battle, home: str) -> Play[None]:
    """All that happens before the first turn. `home` is the attacker's home edge, if the scenario sets it."""
    mission = battle.mission
    battle.record("phase", "Setting up")
    # In these scenarios nobody rolls: the attacker picks the edge, and the defender places units first.
    order_is_fixed = mission.is_a_run or mission.name == HIDE_AND_SEEK
    first = ATTACKER if order_is_fixed else battle.table.roll_off()[0]
    yield from _settle_edges(battle, first, home)

    if battle.options.fire:
        fire.set_up(battle)
    for side in (first, 1 - first):
        if battle.options.artillery:
            yield from artillery.designate_targets(battle, side)
        if battle.options.minefields:
            yield from minefields.lay(battle, side)
    yield from place_objectives(battle, first)

    first = DEFENDER
    if not order_is_fixed:
        winner, _ = battle.table.roll_off()
        goes_first = yield from ask(ChooseToSetUpFirst(battle.view(winner)))
        first = winner if goes_first else 1 - winner
    for side in (first, 1 - first):
        enters_later = side == DEFENDER and mission.name == CHASE
        if not enters_later:
            yield from deploy(battle, side)


def _settle_edges(battle: Battle, chooser: int, home: str) -> Play[None]:
    """Give each side its home edge. Unless `home` has the attacker's, the side `chooser` picks its own."""
    if not home:
        edges = narrow_edges(battle.ground.board) if battle.mission.is_a_run else EDGES
        edge = yield from ask(ChooseEdge(battle.view(chooser), edges))
        home = edge if chooser == ATTACKER else opposite(edge)
    battle.public.homes = (home, opposite(home))
    attacker = battle.letter(ATTACKER)
    defender = battle.letter(DEFENDER)
    text = f"{attacker} has the {home} edge as its home, and {defender} the {opposite(home)}."
    battle.record("edges", text, home=home)


def pursuers_enter(battle: Battle, side: int) -> Play[None]:
    """In The Chase, place the defenders on the attackers' entry edge in their second Movement Phase."""
    if side == DEFENDER and battle.mission.name == CHASE and battle.public.turn == PURSUIT_TURN:
        yield from deploy(battle, side)


def _placing_order(pair: tuple[Unit, Posting]) -> tuple[bool, bool, bool]:
    """Units that the scenario places go first. Passengers go last, once their carriers are there."""
    unit, posting = pair
    starts_aboard = posting.aboard is not None
    player_chooses = not (posting.at or posting.box)
    return starts_aboard, player_chooses, "car" in unit.has


def deploy(battle: Battle, side: int) -> Play[None]:
    """Place all of a side's units, apart from those that will drop."""
    force = battle.forces[side]
    left_to_hide = force.hidden + battle.mission.hidden(side, len(force.postings))
    all_must_hide = side == DEFENDER and battle.mission.name == HIDE_AND_SEEK
    pairs = zip(battle.fielded(side), force.postings, strict=True)
    waiting = [(unit, posting) for unit, posting in pairs if unit.where == "waiting" and not posting.drop]
    for unit, posting in sorted(waiting, key=_placing_order):
        place = _place_in_scenario(battle, side, posting)
        if place is None:
            must_hide = posting.hidden or all_must_hide
            view = battle.view(side)
            starts_airborne = unit.kind in AEROSPACE and not posting.grounded
            hexes = [] if starts_airborne else _starting_hexes(view, unit)
            decision = ChoosePlace(
                view, unit, hexes, may_hide=must_hide or left_to_hide > 0, must_hide=must_hide
            )
            if posting.grounded and hexes:
                decision.boxes = range(0)
            if not (decision.hexes or decision.boxes or decision.carriers):
                battle.record("place", f"{unit.label} has nowhere to start.", unit=unit.label)
                battle.remove(unit, "retreated")
                continue
            place = yield from ask(decision)
            if place.hidden and not posting.hidden:
                left_to_hide -= 1
        _put(battle, unit, place, posting.grounded)


def _place_in_scenario(battle: Battle, side: int, posting: Posting) -> Place | None:
    """Where the scenario puts a unit, or None if its player chooses."""
    if not (posting.at or posting.box or posting.aboard is not None):
        return None
    facing = INWARD[entry_edge(battle.view(side))] if posting.facing is None else posting.facing
    return Place(
        at=posting.at or NOWHERE,
        facing=facing,
        hidden=posting.hidden,
        high=posting.climbed,
        box=posting.box,
        aboard=posting.aboard,
    )


def entry_edge(view: View) -> str:
    """The edge on which a side starts: its own, but in a run always the defender's."""
    return view.public.homes[DEFENDER if view.mission.is_a_run else view.side]


def _starting_hexes(view: View, unit: Unit) -> list[Hex]:
    """The free hexes of the entry edge or, if it has none for this unit, of the nearest row that has.

    The defender in Hide and Seek or Break Through may start anywhere.
    """
    board = view.ground.board
    taken = view.taken(view.side) | {each.at for each in view.on_ground(1 - view.side)}
    free = view.ground.footing(unit.movement_type) - taken
    if view.side == DEFENDER and view.mission.name in (HIDE_AND_SEEK, BREAK_THROUGH):
        return [at for at in board.terrain if at in free]
    for depth in range(1, max(board.width, board.height) + 1):
        hexes = [at for at in view.ground.edge(entry_edge(view), depth) if at in free]
        if hexes:
            return hexes
    return []


def _put(battle: Battle, unit: Unit, place: Place, grounded: bool) -> None:
    """Put a unit in its starting place."""
    if place.aboard is not None:
        carrier = battle.units[unit.side][place.aboard]
        load(carrier, unit)
        if carrier.where == "gone":
            battle.remove(unit, carrier.fate)
        battle.record("place", f"{unit.label} starts aboard {carrier.label}.", unit=unit.label)
        return
    unit.position = (
        "air" if unit.kind in AEROSPACE and not grounded else position_after_move(unit, place.high)
    )
    if place.hidden:
        hiding.hide(battle, unit)
    if place.box:
        support.put_in_box(unit, unit.side, place.box)
        battle.record("place", f"{unit.label} starts in box {place.box} of the support map.", unit=unit.label)
        return
    unit.put_on_map(place.at, place.facing)
    hidden = ", hidden" if unit.hidden else ""
    text = f"{unit.label} starts in {hex_name(unit.at)}, facing {FACINGS[unit.facing]}{hidden}."
    battle.record("place", text, unit=unit.label, at=hex_name(unit.at))
    concealment.identify_in_same_hex(battle, unit)
