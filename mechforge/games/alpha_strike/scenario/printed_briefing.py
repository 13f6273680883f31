"""The briefing of an Alpha Strike scenario's kit: its set-up, objectives, forces and table."""

from collections.abc import Iterator

from mechforge.core.text import counted, listed
from mechforge.games.alpha_strike.rules import objectives
from mechforge.games.alpha_strike.rules.deployment import USUAL_ZONE
from mechforge.games.alpha_strike.rules.force import Combatant, Force
from mechforge.games.alpha_strike.rules.movement import MINIMUM_MOVE
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.support import ROLLED_POINTS
from mechforge.games.alpha_strike.rules.tokens import APART, TOKENS
from mechforge.games.alpha_strike.scenario.table_plan import table_plan
from mechforge.playtest.kit import Briefing, PrintedGame, Section, SheetChoice
from mechforge.playtest.kit_parts import side_section

_EDGES = ("south", "north")
_AIMS = {
    "pickup": "destroy every enemy unit.",
    "cripple": "cripple or destroy every enemy unit.",
    "objective raid": (
        "In the End Phase, a unit that touches one of its side's tokens picks it up. Each token carried to "
        f"the home edge scores {objectives.POINTS_FOR_A_TOKEN}, and is then placed again."
    ),
    "control the field": (
        f"In each End Phase, every unit within {objectives.CONTROL_ZONE}\" of the enemy's home edge scores "
        f'its Size. Units that score must be at least {objectives.CONTESTED}" apart.'
    ),
    "destroy the enemy": "Each enemy unit scores its Size once, when it is crippled or destroyed.",
    "hold the fort": (
        f"In each End Phase from turn {objectives.FIRST_TURN_TO_HOLD}, each of the side's tokens scores 1 if "
        f'a friend is within {objectives.HOLDING}" of it and no enemy is within {objectives.CONTESTED}".'
    ),
    "breakthrough": (
        "In the End Phase, a unit that touches the enemy's home edge leaves, and scores its Size."
    ),
    "find the target": (
        f"In the End Phase, each unit within {objectives.SCANNING}\" of one of its side's tokens rolls 2D6, "
        f"and on {objectives.SCAN_TARGET_NUMBER} or more that building is a target, with CF "
        f"{objectives.TARGET_CF}. Destroying a target scores {objectives.POINTS_FOR_A_TARGET}, and its token "
        "is then placed again."
    ),
}


def briefing(game: PrintedGame) -> Briefing:
    setup: Setup = game.setup
    attacker, defender = setup.forces
    return Briefing(
        rolled=tuple(_rolled(game)),
        set_up=tuple(_steps(setup)),
        victory=tuple(_victory(setup)),
        sides=(_side(game, 0), _side(game, 1)),
        secrets=(_secrets(attacker), _secrets(defender)),
        sheet=SheetChoice("card"),
        stand_in_backs="shut down",
        overview=table_plan(setup),
    )


def _rolled(game: PrintedGame) -> Iterator[str]:
    """What the dice settled for this game: its terrain, and each side's objective."""
    setup: Setup = game.setup
    agreed = game.contest.setup
    assert isinstance(agreed, Setup)
    if setup.pieces != agreed.pieces:
        yield "the terrain is as the map shows"
    for letter, before, objective in zip("AB", agreed.objectives, setup.objectives, strict=True):
        if objective != before:
            yield f"side {letter}'s objective is {objective}"


def _steps(setup: Setup) -> Iterator[str]:
    options = setup.options
    yield "Lay out the table from the map. Side A's home edge is the south, and side B's the north."
    if options.mechwarrior_cost != 0 and all(force.mechwarriors for force in setup.forces):
        cost = options.mechwarrior_cost or "half of 1D6, rounded down (on a 1, there are no cards)"
        yield (
            f"Each side puts one of its MechWarriors in their unit. The cost of both cards is {cost}. Each "
            "side then improves another unit's Skill by as much as the enemy's card improved theirs."
        )
    if options.formations and any(lance.type for force in setup.forces for lance in force.lances):
        yield "Hand out the formations' bonus abilities, and note them on the cards."
    for letter, objective in zip("AB", setup.objectives, strict=True):
        if objective in TOKENS:
            count, least = TOKENS[objective]
            where = "on buildings" if objective == "find the target" else "on the table"
            yield (
                f'Side {letter} places {count} tokens {where}, at least {least}" from its home edge and '
                f'{APART}" from each other.'
            )
    yield from _buying_support(setup)
    yield from _deployment(setup)


def _buying_support(setup: Setup) -> Iterator[str]:
    if setup.options.roll_for_support:
        rolls = ", ".join(f"{die} gives {points}" for die, points in enumerate(ROLLED_POINTS, 1))
        yield f"Roll 1D6 for the support points that both sides have: {rolls}."
    elif not any(force.support_points and not force.support for force in setup.forces):
        return
    prices = listed(f"{name} ({support.cost})" for name, support in setup.tables.support.items())
    yield f"Buy Battlefield Support in secret, at these costs for one use: {prices}."


def _deployment(setup: Setup) -> Iterator[str]:
    options = setup.options
    starts = [fighter.start for force in setup.forces for fighter in force.fighters]
    if any(starts):
        yield "Put each unit that has a starting point on it. It is measured from the west and south edges."
    if all(starts):
        return
    if not options.zone:
        yield (
            "Units start off the table, and enter by their home edge in the first Movement Phase. One with a "
            f'Move under {MINIMUM_MOVE}" is placed within {USUAL_ZONE}" of that edge instead.'
        )
        return
    first = "The winner of an Initiative roll chooses who begins"
    if options.deploys_first is not None:
        first = f"Side {'AB'[options.deploys_first]} begins"
    counts = listed(f"{force.deploys_at_a_time} at a time for side {force.letter}" for force in setup.forces)
    yield f'Take turns to place units wholly within {options.zone:g}" of your home edge: {counts}. {first}.'


def _victory(setup: Setup) -> Iterator[str]:
    attacker, defender = (_aim(setup, side) for side in (0, 1))
    if attacker == defender:
        yield f"Each side must {attacker}"
    else:
        yield f"Side A must {attacker}"
        yield f"Side B must {defender}"
    limit = setup.options.turn_limit or setup.tables.turn_limit
    undecided = f"If both sides win at once, or neither has by turn {limit}"
    if set(setup.objectives).isdisjoint(objectives.SCORED_OBJECTIVES):
        yield f"{undecided}, it is a draw."
    else:
        yield f"Destroying every enemy unit wins too. {undecided}, the one with more points wins."


def _aim(setup: Setup, side: int) -> str:
    """What a side must do, in words that follow "must"."""
    objective = setup.objectives[side]
    goal = objectives.goal(setup.battle(), side)
    if goal is None:
        return _AIMS[objective]
    words = f"score {goal} points in {objective}. {_AIMS[objective]}"
    # In these two objectives a unit is worth its Size, and this is the side whose units they are.
    counted_side = {"destroy the enemy": 1 - side, "breakthrough": side}.get(objective)
    if (
        counted_side is not None
        and setup.forces[counted_side].clan
        and not setup.forces[1 - counted_side].clan
    ):
        words += " A Clan unit counts half as much again."
    return words


def _side(game: PrintedGame, side: int) -> Section:
    setup: Setup = game.setup
    force = setup.forces[side]
    entrants = game.contest.sides[side].units
    paragraphs = [f"Home edge: {_EDGES[side]}. Support: {_support(setup, force)}."]
    if setup.options.mechwarrior_cost != 0:
        for card in force.mechwarriors:
            facts = ", ".join((f"cost {card.cost}", f"Skill {card.skill}", *card.abilities))
            paragraphs.append(f"MechWarrior {card.name}, for {entrants[card.unit].tag}: {facts}.")
    formations = {}
    for lance in force.lances:
        name = f"{lance.name} ({lance.type})" if lance.type and setup.options.formations else lance.name
        for member in lance.members:
            formations[member] = f"{name}, commander" if member == lance.commander else name
    rows = [
        (
            entrant.tag,
            entrant.name,
            formations.get(number, ""),
            fighter.skill,
            ", ".join(fighter.abilities),
            _start(fighter),
            entrant.points,
        )
        for number, (entrant, fighter) in enumerate(zip(entrants, force.fighters, strict=True))
    ]
    columns = ("ID", "Unit", "Formation", "Skill", "Abilities", "Starts", "PV")
    return side_section(side, paragraphs, columns, rows)


def _support(setup: Setup, force: Force) -> str:
    if force.support:
        return "as its secret orders say"
    if setup.options.roll_for_support:
        return "rolled"
    return counted(force.support_points, "point") if force.support_points else "none"


def _secrets(force: Force) -> tuple[str, ...]:
    return (f"Your Battlefield Support, each for one use: {listed(force.support)}.",) if force.support else ()


def _start(fighter: Combatant) -> str:
    if fighter.start is None:
        return ""
    x, y, facing = fighter.start
    return f'{x:g}", {y:g}", facing {facing:g}\N{DEGREE SIGN}'
