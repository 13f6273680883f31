"""What is in one game of BattleForce 2, so that its reference page can leave out the rest."""

from mechforge.games.battleforce2.rules.ground import BUILDINGS, WOODS, kind_of
from mechforge.games.battleforce2.rules.setup import Setup, build_units
from mechforge.playtest.kit import PrintedGame


class InPlay:
    """The elements, commands and terrain of both sides of a printed game."""

    def __init__(self, game: PrintedGame) -> None:
        setup: Setup = game.setup
        self.ruleset = game.ruleset
        self.tables = setup.tables
        self.options = setup.options
        self.postings = [posting for force in setup.forces for posting in force.postings]
        self.commands = {command for force in setup.forces for command in force.commands}

        members = [
            member
            for side, force in enumerate(setup.forces)
            for unit in build_units(force, side, setup.options)
            for member in unit.members
        ]
        self.elements = [member.element for member in members]
        self.motives = {member.motive for member in members}
        self.abilities = {ability for member in members for ability in member.has}
        self.guns = {member.gun for member in members if member.gun and setup.options.artillery}
        self.has_jumpers = any(element.jump for element in self.elements)

        hexes = dict(setup.maps[0].terrain).values()
        self.has_roads = game.any_map or any(here.road for here in hexes)
        self.has_bridges = game.any_map or any(here.bridge for here in hexes)
        self.terrain = {kind_of(here, setup.options.buildings) for here in hexes}
        if game.any_map:
            self.terrain = {each.name for each in setup.tables.terrain}
        if self.terrain & set(BUILDINGS):
            self.terrain.add("rubble")
        if self.terrain & set(WOODS) and (setup.options.clearing_woods or setup.options.fire):
            self.terrain |= {"light woods", "rough"}

    def has(self, *kinds: str) -> bool:
        """Whether either side has an element of any of these kinds."""
        return any(element.kind in kinds for element in self.elements)
