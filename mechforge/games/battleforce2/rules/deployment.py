"""Setting up: home edges, secret preparations, objectives, and the units' first places."""

from typing import NamedTuple

from mechforge.engine.hexes import FACINGS, hex_name
from mechforge.engine.match import Play, ask
from mechforge.games.battleforce2.rules.air_and_artillery import artillery
from mechforge.games.battleforce2.rules.battle import Battle
from mechforge.games.battleforce2.rules.decisions import Listed, Viewed, Whether
from mechforge.games.battleforce2.rules.field import INWARD, View
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.battleforce2.rules.missions import BREAK_THROUGH, CHASE, HIDE_AND_SEEK
from mechforge.games.battleforce2.rules.movement import may_climb, position_after_move
from mechforge.games.battleforce2.rules.objectives import place_objectives
from mechforge.games.battleforce2.rules.special import concealment, fire, hiding, minefields, support
from mechforge.games.battleforce2.rules.transport import fits, load
from mechforge.games.battleforce2.rules.unit import AEROSPACE, NOWHERE, Unit
from mechforge.units.hexmap import EDGES, Hex, HexMap, opposite

PURSUIT_TURN = 2


class Place(NamedTuple):
    """A hex, or a `box` of the side's support map, or the unit that it starts `aboard`."""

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
    log_name = "ChooseToSetUpFirst"
    pass


class ChoosePlace(Viewed[Place]):
    """Where `unit` starts: in one of `hexes` or `boxes`, or aboard one of `carriers`. It may be hidden in
    `hideouts`, and must be if `must_hide`."""

    log_name = "ChoosePlace"
    choice_type = Place

    def __init__(self, view: View, unit: Unit, hexes: list[Hex], hides: bool, must_hide: bool) -> None:
        super().__init__(view)
        self.unit = unit
        self.hideouts = [at for at in hexes if hiding.may_hide(view, unit, at)] if hides else []
        self.must_hide = must_hide and bool(self.hideouts)
        self.hexes = self.hideouts if self.must_hide else hexes
        off_board = unit.kind in AEROSPACE or (view.options.artillery and any(m.gun for m in unit.alive))
        self.boxes = range(1, support.LAST_BOX + 1) if off_board and view.options.support_map else range(0)
        self.carriers = [
            each.number for each in view.own if each.where in ("map", "support") and fits(each, unit)
        ]

    def candidates(self) -> list[Place]:
        hideouts = set(self.hideouts)
        found = [Place(at, (at[0] + at[1]) % 6, at in hideouts) for at in self.hexes]
        return found + [Place(box=box) for box in self.boxes] + [Place(aboard=each) for each in self.carriers]

    def refusal(self, choice: Place) -> str | None:
        if choice.box or choice.aboard is not None:
            elsewhere = [Place(box=box) for box in self.boxes] + [
                Place(aboard=each) for each in self.carriers
            ]
            return None if choice in elsewhere else "the unit cannot start there"
        if choice.at not in self.hexes or not 0 <= choice.facing < 6:
            return "the unit cannot start there"
        if choice.hidden and choice.at not in self.hideouts:
            return "the unit cannot hide there"
        if self.must_hide and not choice.hidden:
            return "the unit must hide"
        return (
            None
            if not choice.high or may_climb(self.view.ground, self.unit, choice.at)
            else "it cannot climb"
        )


def narrow_edges(board: HexMap) -> tuple[str, ...]:
    return ("south", "north") if board.height >= board.width else ("west", "east")


def set_up(battle: Battle, home: str) -> Play[None]:
    """`home` is the attacker's home edge, if the scenario fixes it."""
    mission = battle.mission
    battle.record("phase", "Setting up")
    staged = mission.is_a_run or mission.name == HIDE_AND_SEEK
    first = 0 if staged else battle.table.roll_off()[0]
    if not home:
        edges = narrow_edges(battle.ground.board) if mission.is_a_run else EDGES
        edge = yield from ask(ChooseEdge(battle.view(first), edges))
        home = opposite(edge) if first else edge
    battle.public.homes = (home, opposite(home))
    text = f"{battle.letter(0)} has the {home} edge as its home, and {battle.letter(1)} the {opposite(home)}."
    battle.record("edges", text, home=home)

    if battle.options.fire:
        fire.set_up(battle)
    for side in (first, 1 - first):
        if battle.options.artillery:
            yield from artillery.designate_targets(battle, side)
        if battle.options.minefields:
            yield from minefields.lay(battle, side)
    yield from place_objectives(battle, first)

    first = 1
    if not staged:
        winner = battle.table.roll_off()[0]
        first = winner if (yield from ask(ChooseToSetUpFirst(battle.view(winner)))) else 1 - winner
    for side in (first, 1 - first):
        if not (side and mission.name == CHASE):
            yield from deploy(battle, side)


def pursuers_enter(battle: Battle, side: int) -> Play[None]:
    """In The Chase the defenders are put on the attackers' entry edge in their second Movement Phase."""
    if side and battle.mission.name == CHASE and battle.public.turn == PURSUIT_TURN:
        yield from deploy(battle, side)


def deploy(battle: Battle, side: int) -> Play[None]:
    """Units that the scenario places go first, and those that could ride go last."""
    force = battle.forces[side]
    hides = force.hidden + battle.mission.hidden(side, len(force.postings))
    pairs = [
        pair for pair in zip(battle.fielded(side), force.postings, strict=True) if pair[0].where == "waiting"
    ]
    pairs.sort(
        key=lambda pair: (pair[1].aboard is not None, not (pair[1].at or pair[1].box), "car" in pair[0].has)
    )
    for unit, posting in pairs:
        if posting.drop:
            continue
        place = _posted(battle, side, posting)
        if place is None:
            must_hide = posting.hidden or (side == 1 and battle.mission.name == HIDE_AND_SEEK)
            view = battle.view(side)
            hexes = [] if unit.kind in AEROSPACE and not posting.grounded else _zone(view, unit)
            decision = ChoosePlace(view, unit, hexes, must_hide or hides > 0, must_hide)
            if posting.grounded and hexes:
                decision.boxes = range(0)
            if not (decision.hexes or decision.boxes or decision.carriers):
                battle.record("place", f"{unit.label} has nowhere to start.", unit=unit.label)
                battle.remove(unit, "retreated")
                continue
            place = yield from ask(decision)
            hides -= place.hidden and not posting.hidden
        _put(battle, unit, place, posting.grounded)


def _posted(battle: Battle, side: int, posting: Posting) -> Place | None:
    if not (posting.at or posting.box or posting.aboard is not None):
        return None
    facing = INWARD[_entry_edge(battle.view(side))] if posting.facing is None else posting.facing
    return Place(posting.at or NOWHERE, facing, posting.hidden, posting.climbed, posting.box, posting.aboard)


def _entry_edge(view: View) -> str:
    return view.public.homes[1 if view.mission.is_a_run else view.side]


def _zone(view: View, unit: Unit) -> list[Hex]:
    """The home edge, or the nearest row with room and footing behind it. Some defenders have the map."""
    board, taken, footing = view.ground.board, view.taken(view.side), view.ground.footing(unit.movement_type)
    taken |= {each.at for each in view.on_ground(1 - view.side)}
    if view.side == 1 and view.mission.name in (HIDE_AND_SEEK, BREAK_THROUGH):
        return [at for at in board.terrain if at in footing and at not in taken]
    for depth in range(1, max(board.width, board.height) + 1):
        if free := [
            at for at in view.ground.edge(_entry_edge(view), depth) if at in footing and at not in taken
        ]:
            return free
    return []


def _put(battle: Battle, unit: Unit, place: Place, grounded: bool) -> None:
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
    unit.where, unit.at, unit.facing = "map", place.at, place.facing
    hidden = ", hidden" if unit.hidden else ""
    text = f"{unit.label} starts in {hex_name(unit.at)}, facing {FACINGS[unit.facing]}{hidden}."
    battle.record("place", text, unit=unit.label, at=hex_name(unit.at))
    concealment.identify_in_same_hex(battle, unit)
