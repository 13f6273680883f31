"""Alpha Strike's place among the games: rosters and a scenario become its set-up."""

from mechforge.core.diagnostic import Diagnostic, InputError, Place
from mechforge.core.text import listed
from mechforge.engine.dice import pick
from mechforge.engine.random_bot import RandomBot
from mechforge.forces.figures import card_of
from mechforge.forces.scaled import illegal_notes
from mechforge.forces.scales import cards
from mechforge.formats.file_model import BAD_VALUE
from mechforge.formats.yaml_file import YamlFile
from mechforge.games.alpha_strike.bot.tactical import TacticalBot
from mechforge.games.alpha_strike.rules.force import Fighter, Force, Lance
from mechforge.games.alpha_strike.rules.objectives import THE_SIX
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.tables import NAMES, read_tables
from mechforge.games.alpha_strike.scenario.model import AlphaStrikeScenario
from mechforge.games.alpha_strike.scenario.setup import Staging
from mechforge.playtest.contest import (
    EMPTY_SIDE,
    FORCE_TOO_LARGE,
    Contest,
    Entrant,
    Game,
    Lineup,
    ScenarioOrder,
)
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.force import FieldedCard, Roster, Unit

MOST_UNITS = 150
SUITS = 36
"""Units a side, at most, for which `--game all` plays it."""
MOST_DAMAGE = 999
_LAYOUTS = {
    "standard": "terrain laid out by the book's rules for each game",
    "groves": "groves of trees laid out for each game",
    "town": "a town laid out for each game",
}
_OBJECTIVES = {
    "pickup": "destroy every enemy",
    "cripple": "cripple or destroy every enemy",
    "random": "one of the six, rolled for each game",
    "own random": "one of the six, rolled for each game",
}


def stage(
    rosters: tuple[Roster, Roster], ruleset: Ruleset, scenario: AlphaStrikeScenario, file: YamlFile
) -> Contest:
    scaled = [cards(roster, ruleset) for roster in rosters]
    warnings = tuple(dict.fromkeys(found for side in scaled for found in side.diagnostics))
    faults = [
        fault
        for letter, role, roster, side in zip("AB", ("attacker", "defender"), rosters, scaled, strict=True)
        if (fault := _size_fault(letter, roster, len(side.pieces), file.place(role, "force")))
    ]
    faults += [
        BAD_VALUE(
            f"{each.name} has a {code} value over {MOST_DAMAGE}", each.unit.place, "correct its `specials`"
        )
        for side in scaled
        for each in side.pieces
        for code in ("HT", "REAR")
        if max(each.card.values(code)).points > MOST_DAMAGE
    ]
    if faults:
        raise InputError(*warnings, *faults)

    fielded = (scaled[0].pieces, scaled[1].pieces)
    forces = (_force("A", rosters[0], fielded[0]), _force("B", rosters[1], fielded[1]))
    setup = Staging(scenario, file, read_tables(ruleset)).setup(forces, fielded)
    a, b = (
        Lineup(
            force.name,
            tuple(Entrant(f"{force.letter}{n}", each.name, each.pv) for n, each in enumerate(side.pieces, 1)),
            tuple(unit.name for unit in side.left_out),
        )
        for force, side in zip(forces, scaled, strict=True)
    )
    ignored = setup.forces[0].ignored() | setup.forces[1].ignored()
    if any(each.unit.damage or each.unit.pilot.hits for side in fielded for each in side):
        ignored.add("saved damage (units start whole)")
    notes = [note for side in scaled for note in side.notes]
    notes += [*illegal_notes(each.unit for side in fielded for each in side), *_notes(setup, ruleset)]
    return Contest(
        GAME.name,
        setup,
        (a, b),
        terms=_terms(setup),
        ignored=tuple(sorted(ignored)),
        notes=tuple(dict.fromkeys(notes)),
        diagnostics=warnings,
    )


def _size_fault(letter: str, roster: Roster, count: int, in_scenario: Place) -> Diagnostic | None:
    at = in_scenario if in_scenario.file else Place(roster.source)
    if not count:
        message = f"side {letter}, {roster.name}, has no unit with an Alpha Strike card"
        return EMPTY_SIDE(message, at, "give it at least one legal design or typed-in card")
    if count > MOST_UNITS:
        message = f"side {letter}, {roster.name}, has {count:,} units; the most is {MOST_UNITS}"
        return FORCE_TOO_LARGE(message, at, "play-test a part of it")
    return None


def _force(letter: str, roster: Roster, fielded: tuple[FieldedCard, ...]) -> Force:
    members: dict[int, list[int]] = {}
    for number, each in enumerate(fielded):
        members.setdefault(each.formation_number, []).append(number)
    order = list(members)
    lances = []
    for numbers in members.values():
        first = fielded[numbers[0]]
        leader = next((number for number in numbers if fielded[number].commander), numbers[0])
        backed = order.index(first.supports) if first.supports in order else None
        lances.append(Lance(first.formation, first.formation_type, tuple(numbers), leader, backed))
    fighters = tuple(Fighter(each.card, each.skill, each.unit.pilot.abilities) for each in fielded)
    return Force(roster.name, letter, fighters, tuple(lances), roster.organisation == "clan")


def _terms(setup: Setup) -> tuple[str, ...]:
    options = setup.options
    ground = [f"{len(setup.pieces)} fixed terrain pieces"] * bool(setup.pieces)
    ground += [_LAYOUTS[setup.layout]] if setup.layout in _LAYOUTS else []
    first, second = (_OBJECTIVES.get(objective, objective) for objective in setup.objectives)
    rules = {
        "forced withdrawal": options.forced_withdrawal,
        "multiple attack rolls": options.multiple_attack_rolls,
        "formation bonuses": options.formations
        and any(x.type for force in setup.forces for x in force.lances),
        "battlefield support": options.roll_for_support
        or any(f.support or f.support_points for f in setup.forces),
        "MechWarrior cards": options.mechwarrior_cost != 0,
    }
    return (
        f'Table: {setup.width:g}" by {setup.depth:g}", with {listed(ground) or "no terrain"}.',
        f"Objective: {first}." if first == second else f"Objectives: attacker, {first}; defender, {second}.",
        f"Optional rules: {listed(rule for rule, used in rules.items() if used) or 'none'}.",
    )


def _notes(setup: Setup, ruleset: Ruleset) -> list[str]:
    house = ["a 'Mech's shape for line of sight"]
    if not setup.options.turn_limit:
        house.append(f"the limit of {setup.tables.turn_limit} turns")
    if setup.options.roll_for_support or any(force.support or force.support_points for force in setup.forces):
        house.append(f'the {setup.tables.blast_radius:g}" radius of a blast')
    if {"objective raid", "random", "own random"} & set(setup.objectives):
        house.append("the size of a token")
    overlaid = [f"your own {name} table is in use" for name in NAMES if ruleset.table(name).overlaid]
    return [f"house values: {listed(house)}", *overlaid]


def points(unit: Unit, ruleset: Ruleset) -> int | None:
    card = card_of(unit, ruleset)
    return card.pv_at(unit.pilot.alpha_strike_skill) if card else None


def roll_scenario(order: ScenarioOrder) -> str:
    """Even forces, one of the six objectives, and terrain laid out by the book's rules."""
    from mechforge.formats.yaml_writer import write_yaml
    from mechforge.playtest.rolled_forces import sides_yaml

    objective = order.type or pick(order.chance, THE_SIX)
    budget = order.points or 150 + 50 * int(5 * order.chance.random())
    name = f"{objective.capitalize()}, {budget} PV"
    head = {"format": 1, "name": name, "description": f"Rolled from seed {order.seed}.", "game": GAME.name}
    rules = {"objective": objective, "layout": "standard", "options": {"forced_withdrawal": False}}
    return f"{write_yaml(head, rules)}\n{sides_yaml(order, budget, 'pv')}"


GAME = Game(
    name="alpha-strike",
    title="Alpha Strike",
    points_name="PV",
    squad=4,
    setup_type=Setup,
    scenario_model=AlphaStrikeScenario,
    bots={"tactical": TacticalBot, "random": RandomBot},
    stage=stage,
    points=points,
    scenario_types=(*THE_SIX, "pickup", "cripple"),
    roll_scenario=roll_scenario,
    suits=lambda a, b: max(len(a.units), len(b.units)) <= SUITS,
    scale=f"up to {SUITS} units a side",
)
