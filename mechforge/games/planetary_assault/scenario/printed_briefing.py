"""The briefing of a Planetary Assault scenario's kit: its set-up, victory conditions and forces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mechforge.core.text import counted
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.board import Board
from mechforge.games.planetary_assault.rules.board_picture import board_picture
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.placing import OBJECTIVE_COUNTERS, place_fixed
from mechforge.games.planetary_assault.rules.setup import Setup
from mechforge.games.planetary_assault.rules.terms import (
    ASSAULT,
    ATTACKER,
    BATTLE,
    DEFENDER,
    EXTRACTION,
    LAST_STAND,
    RAID,
)
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.victory import SIEGE_TURNS
from mechforge.games.planetary_assault.scenario.between_scales import JoinedSetup
from mechforge.games.planetary_assault.scenario.printed_maps import overview, playing_maps
from mechforge.playtest.kit import Briefing, Overview, PrintedGame, Section, SheetChoice
from mechforge.playtest.kit_parts import side_section
from mechforge.units.counter import Counter

_COLUMNS = ("ID", "Unit", "Quality", "Starts", "Points")
_DETAILED_BATTLES = (
    "This kit has no BattleForce 2 sheets or maps, since they depend on who meets where. Print a "
    "BattleForce 2 scenario for each such battle, or fight it on the battle board."
)
_CONQUEST = (
    "Side A wins by controlling every city and fortress, or by besieging the last for "
    f"{SIEGE_TURNS} turns in a row. Side B wins once side A has fewer ground units than there are cities "
    "and fortresses."
)


def briefing(game: PrintedGame) -> Briefing:
    setup: JoinedSetup = game.setup
    told = _battle(game) if setup.terms.kind == BATTLE else _invasion(game)
    if setup.detail:
        return replace(told, set_up=(*told.set_up, _DETAILED_BATTLES))
    return told


def _sheet(game: PrintedGame) -> SheetChoice:
    """Counters that are made as the scenario's options made those of its play-tests."""
    options = game.contest.details
    return SheetChoice("planetary-assault", options.rate_by, large_scale=options.scale == "large")


def _battle(game: PrintedGame) -> Briefing:
    """A lone battle, which needs only the battle board."""
    setup: Setup = game.setup
    assert setup.field
    sides = []
    for side, force in enumerate(setup.forces):
        state = f"{'In' if force.supplied else 'Out of'} supply."
        if force.face_down:
            state += " Its counters are placed face-down, and turned up when all are on the board."
        rows = [
            _row(entrant.tag, counter, "")
            for entrant, counter in zip(game.contest.sides[side].units, force.counters, strict=True)
        ]
        sides.append(side_section(side, [state], _COLUMNS, rows))
    attacker, defender = setup.forces
    first = "B" if attacker.face_down and not defender.face_down else "A"
    return Briefing(
        rolled=(f"the terrain is {setup.field}",) if setup != game.contest.setup else (),
        set_up=(
            f"Lay out the battle board. Its shaded boxes are {setup.field.shaded}, and the others "
            f"{setup.field.outlying}. Each side takes one end, with its front line and reserve row.",
            "Place any cities, bases and fortresses in their own side's two rows.",
            f"Side {first} places all of its units in its two rows, and then the other side does. Fill the "
            "main box first, and every box once before any twice. Further units go in the reserve row "
            "first.",
        ),
        victory=(
            "The last side with units on the board wins. Side A must withdraw if the battle stalls, or after "
            f"{setup.tables.house.battle_rounds} Combat Turns each.",
        ),
        sides=(sides[0], sides[1]),
        sheet=_sheet(game),
        overview=Overview(
            board_picture(Board(setup.field, setup.tables, [])), f"The battle board in {setup.field}"
        ),
    )


def _invasion(game: PrintedGame) -> Briefing:
    setup: Setup = game.setup
    campaign = setup.campaign()
    place_fixed(campaign)
    name = campaign.world.surface.planet.name
    return Briefing(
        rolled=(f"the planet is {name or 'as the map shows'}",) if setup != game.contest.setup else (),
        set_up=tuple(_steps(campaign)),
        victory=tuple(_victory(campaign)),
        sides=(_side(campaign, ATTACKER), _side(campaign, DEFENDER)),
        sheet=_sheet(game),
        overview=overview(campaign),
        maps=playing_maps(campaign),
    )


def _steps(campaign: Campaign) -> Iterator[str]:
    terms = campaign.world.terms
    yield (
        "Lay out the planet, the orbit diagram, the System Diagram and the battle board. The planet is a "
        "globe cut open: parts of a hex that have the same name are one hex, so its east edge joins its "
        "west. A hex on a dark line lies under each orbit zone that it touches."
    )
    yield (
        "Naval units may enter water, and any hex that is marked as a coast, island, lake, canal or strait. "
        "Ground units cannot cross the broad blue band of a strait, or walk on or off an island."
    )
    waiting = [unit for unit in campaign.units[DEFENDER] if unit.place is None and not unit.relief]
    if campaign.forces[DEFENDER].positions:
        yield "Side B puts each counter that has a start in the table below in that place."
    if any(unit.arm in arms.SETTLEMENTS for unit in waiting):
        spacing = f", at least {terms.spacing} hexes apart" if terms.spacing else ""
        yield (
            f"Side B places its cities, fortresses and bases in land hexes{spacing}. A hex takes one city, "
            "and one base or fortress."
        )
    if terms.kind in (EXTRACTION, LAST_STAND):
        yield (
            f"Side B puts {OBJECTIVE_COUNTERS} objective counters face-down in land hexes. Only one is real."
        )
    aloft = "" if terms.kind == RAID else " Fighters and DropShips may be in an orbit zone instead."
    yield (
        f"Side B places its other units face-down, in any hexes that they can enter.{aloft} A station goes "
        "in an orbit zone, a JumpShip at the zenith or nadir, and a WarShip anywhere in space."
    )
    if terms.kind == ASSAULT:
        yield (
            "Side A loads its ships as its table shows, and puts them face-down in the planet's hex of the "
            "System Diagram."
        )
    else:
        yield (
            "Side A loads its ships as its table shows. They jump into the system in its first Movement "
            "Phase."
        )
    if terms.kind == RAID:
        yield (
            "Side A writes down in secret which base is its target. After each turn, side B detects the "
            "raid if it rolls the turn's number or less on 1D6."
        )
    if terms.kind == LAST_STAND:
        yield (
            "Side B sets its relief force aside. After each turn it rolls 1D6, and on the turn's number or "
            "less the relief jumps in next turn."
        )


def _victory(campaign: Campaign) -> Iterator[str]:
    """How the game ends, and the Victory Table with this game's figures in it."""
    terms = campaign.world.terms
    limit = campaign.world.turn_limit
    attacker_cost, defender_cost = (force.points for force in campaign.forces)
    if terms.kind == RAID:
        yield f"The game ends when a side has no fighting unit in the system, or after turn {limit}."
        yield (
            f"Side A scores {defender_cost} for destroying its target, and the points of enemy units "
            "destroyed and of its own that escape, less those that it loses."
        )
        yield (
            f"Side B scores {attacker_cost} if the target stands, and three times the points of enemy units "
            "destroyed, less those that it loses."
        )
    elif terms.kind == EXTRACTION:
        yield (
            "The game ends when the target is in a hex with one of side A's DropShips, when side A has no "
            f"DropShip or side B no fighting unit, or after turn {limit}."
        )
        yield f"Side A scores {2 * defender_cost} for extracting the target, less the points that it loses."
        yield (
            f"Side B scores {attacker_cost} if the target is not extracted, and the points of enemy units "
            "destroyed, less those that it loses."
        )
    else:
        yield from _conquest(campaign, 2 * (attacker_cost if terms.kind == LAST_STAND else defender_cost))
    yield "A victory by points is decisive if the winner leads by more than its own force cost."


def _conquest(campaign: Campaign, shared: int) -> Iterator[str]:
    """An assault's or a Last Stand's conditions. The cities and fortresses are together worth `shared`."""
    terms = campaign.world.terms
    limit = campaign.world.turn_limit
    if terms.kind == ASSAULT and not terms.by_points:
        yield f"{_CONQUEST} If neither has won after turn {limit}, points decide."
    else:
        yield (
            "The game ends when side A controls every city and fortress, has besieged the last for "
            f"{SIEGE_TURNS} turns in a row, or has too few ground units to hold each; or after turn {limit}. "
            "Points then decide it."
        )
    if terms.kind == LAST_STAND:
        yield (
            "Until the relief lands, side A must take every city and destroy every defender, and so wins "
            "outright."
        )
    yield (
        "Each side scores twice the points of enemy units destroyed, less those that it loses. The cities "
        f"and fortresses share {shared} more points equally, and each scores for the side that controls it."
    )


def _side(campaign: Campaign, side: int) -> Section:
    units: Sequence[Unit] = campaign.units[side]
    free_ships = len(units) - len(campaign.forces[side].counters)
    paragraphs = [f"It is given {counted(free_ships, 'JumpShip')} free."] if free_ships else []
    rows = [_row(unit.tag, unit.counter, _start(campaign, unit)) for unit in units]
    return side_section(side, paragraphs, _COLUMNS, rows)


def _row(tag: str, counter: Counter, start: str) -> tuple[object, ...]:
    name = counter.name if counter.name == counter.unit_type else f"{counter.name} ({counter.unit_type})"
    quality = "" if arms.arm_of(counter) in arms.NONCOMBATANTS else counter.quality
    return tag, name, quality, start, counter.points


def _start(campaign: Campaign, unit: Unit) -> str:
    """Where a unit starts. It is empty if its player chooses."""
    words = ["relief"] if unit.relief else []
    if unit.carrier:
        words.append(f"aboard {unit.carrier.tag}")
    elif unit.place is not None:
        words.append(campaign.name(unit.place))
    elif unit.side == ATTACKER:
        words.append("jumps in")
    return ", ".join(words)
