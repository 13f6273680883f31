"""A BattleForce 2 set-up in words: what is played, what is ignored, and which values are not the book's."""

from collections.abc import Iterator

from mechforge.core.text import listed
from mechforge.forces.command_lists import list_title
from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.games.battleforce2.rules.options import SWITCHES, Environment
from mechforge.games.battleforce2.rules.setup import Setup
from mechforge.games.battleforce2.rules.special.environment import harshness
from mechforge.games.battleforce2.scenario.conditions import LIGHT, has_artillery
from mechforge.playtest.maps import describe_maps
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.command_lists import printed_lists
from mechforge.units.element import Element
from mechforge.units.hexmap import opposite

_AIMS = {
    "stand-up fight": "the last side on the map wins",
    "hide and seek": "the defender hides behind minefields, and the last side on the map wins",
    "hold the line": "the defender may not leave, and wins by destroying as many units as it began with",
    "extraction": "the attacker wins by carrying its secret target off its home edge",
    "break through": "the attacker must cross the map and leave by its home edge",
    "the chase": "the attacker must cross the map and leave by its home edge, pursued from turn 2",
    "general": "a side wins by destroying the enemy, or claiming two objectives and the enemy headquarters",
}


def _elements(setup: Setup) -> list[Element]:
    postings = [posting for force in setup.forces for posting in force.postings]
    return [member.element for posting in postings for member in posting.unit.elements]


def ignored(setup: Setup) -> Iterator[str]:
    """The terrain and equipment that have no rule in this set-up."""
    yield from (name for board in setup.maps for name in board.ignored)
    terrain = {here for board in setup.maps for here in board.hexes}
    if not setup.options.buildings and any(here.building for here in terrain):
        yield "buildings"
    if not setup.options.artillery and any("tag" in element.specials for element in _elements(setup)):
        yield "tag (without the artillery rules)"
    if not setup.options.artillery and any(map(has_artillery, setup.forces)):
        yield "artillery's range (without the artillery rules)"


def _weather(weather: Environment) -> Iterator[str]:
    """Each condition that is not the usual one."""
    if weather.celsius != Environment().celsius:
        yield f"{weather.celsius} degrees Celsius"
    if weather.gravity != 1:
        yield f"{weather.gravity:g} G"
    if weather.vacuum:
        yield "vacuum"
    if weather.darkness:
        yield LIGHT[weather.darkness]
    if weather.ice or weather.iced:
        yield "ice"


def list_names(ruleset: Ruleset) -> dict[tuple[str, ...], str]:
    """The name of each of the book's command lists, by its commands."""
    return {commands: list_title(name) for name, commands in printed_lists(ruleset).items()}


def terms(setup: Setup, ruleset: Ruleset) -> Iterator[str]:
    """The type of scenario, the map, the command lists, the special-case rules and the weather."""
    options = setup.options
    aim = f"Scenario: {setup.mission}; {_AIMS[setup.mission]}."
    yield f"{aim} Victory Points pick the winner." if options.victory_by_points else aim
    yield describe_maps(setup.maps)
    if setup.home:
        yield f"The attacker's home edge is the {setup.home}, and the defender's the {opposite(setup.home)}."
    names = list_names(ruleset)
    first, second = (names.get(force.commands, "; ".join(force.commands) or "none") for force in setup.forces)
    yield f"Command lists: {first} for A, and {second} for B."
    special = listed(words for rule, words in SWITCHES.items() if getattr(options, rule))
    yield f"Special-case rules: {special or 'none'}."
    if weather := listed(_weather(options.environment)):
        yield f"Conditions: {weather}."


def house_values(setup: Setup) -> list[str]:
    """The note that names each house value that this set-up uses, if it uses any."""
    values = []
    if not setup.options.turn_limit:
        values.append(f"the limit of {setup.tables.figures['turn_limit']} turns")
    if setup.options.aerospace:
        values += ["aerospace firing arcs", "the directions in which bombs scatter"]
    return [f"house values: {'; '.join(values)}"] if values else []


def notes(setup: Setup) -> Iterator[str]:
    """Where the scenario's options will not do what its writer may expect."""
    options = setup.options
    has_infantry = any(element.kind == "infantry" for element in _elements(setup))
    if has_infantry and harshness(options.environment):
        yield "at this temperature, infantry takes no part unless it has a building or a carrier to start in"
    if options.clan_honor and not any(force.clan for force in setup.forces):
        yield "Clan honor binds neither side, as neither roster has `organisation: clan`"
    if options.hidden_units and not _any_unit_hides(setup):
        yield "no unit is hidden: give a side `hidden:` and a number"


def _any_unit_hides(setup: Setup) -> bool:
    if MISSIONS[setup.mission].hidden(1, 2):
        return True
    return any(force.hidden or any(posting.hidden for posting in force.postings) for force in setup.forces)
