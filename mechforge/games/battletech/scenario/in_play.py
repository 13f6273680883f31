"""What is in one game of BattleTech, so that its reference page can leave out the rest."""

from mechforge.games.battletech.rules.edition import EDITIONS
from mechforge.games.battletech.rules.ground import cost_name
from mechforge.games.battletech.rules.setup import Setup
from mechforge.games.battletech.rules.tables import Costs
from mechforge.playtest.kit import PrintedGame
from mechforge.playtest.reference import mark_of


class InPlay:
    """The rules, 'Mechs and terrain of a printed game."""

    def __init__(self, game: PrintedGame) -> None:
        setup: Setup = game.setup
        self.ruleset = game.ruleset
        self.tables = setup.tables
        self.options = setup.options
        self.edition = EDITIONS[setup.options.edition]
        self.training = setup.options.level == "training"

        self.machines = [machine for force in setup.forces for machine in force.machines]
        self.parts = [part for machine in self.machines for part in machine.parts]
        self.modes = [mode for part in self.parts for mode in part.modes]
        self.roles = {part.role for part in self.parts}
        self.has_jumpers = "jump-jet" in self.roles

        hexes = dict(setup.maps[0].terrain).values()
        self.terrain = set(Costs._fields) if game.any_map else {cost_name(here) for here in hexes}
        if setup.options.clearing_woods:
            self.terrain |= {"light_woods", "rough"}
        self.has_water = bool(self.terrain & {"water_1", "water_2", "water_3"})
        self.has_rubble = game.any_map or any(here.rubble for here in hexes)
        self.has_pavement = game.any_map or any(here.pavement or here.road for here in hexes)

    def mark(self, figure: str) -> str:
        """The mark for a row of the table `battletech_play`, if it is not a published figure."""
        return mark_of(self.ruleset.table("battletech_play")[figure])
