"""The whole state of a game, which only the rules see, and what all decisions and rolls share."""

from typing import Generic, TypeVar

from mechforge.engine.match import Decision, Secret
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.contacts import FOUGHT, View, contact_of
from mechforge.games.acs.rules.force import ATTACKER, GROUND, Force, Invasion
from mechforge.games.acs.rules.tables import Tables
from mechforge.games.acs.rules.world import World

Choice = TypeVar("Choice")
Terms = list[tuple[str, int]]
"""The parts of a target number or a bonus, each with its reason."""


class Battle:
    """The world and both armies.

    `first` is the side that last won initiative. `wrecks` gives the Point Value of the wrecks that lie in
    each hex, in hundredths.
    """

    def __init__(self, forces: tuple[Force, Force], tables: Tables, invasion: Invasion) -> None:
        self.world = World(tables, invasion)
        self.tables = tables
        self.numbers = tables.numbers
        self.invasion = invasion
        self.armies = tuple([Army(side, force, tables, invasion) for side, force in enumerate(forces)])
        self.armies[ATTACKER].warheads = list(invasion.nuclear_weapons)
        self._secrets = [Secret(army.side, army) for army in self.armies]
        self.first = 0
        self.wrecks: dict[str, int] = {}

    @property
    def formations(self) -> list[Formation]:
        """Both sides' Formations that are in play, in a new list."""
        return self.armies[0].formations + self.armies[1].formations

    def view(self, side: int) -> View:
        """What one side knows now."""
        contacts = []
        unmet_ground_pv = unmet_aerospace_pv = 0
        recon = 0
        for enemy in self.armies[1 - side].formations:
            if enemy.known < FOUGHT:
                if enemy.arm == GROUND:
                    unmet_ground_pv += enemy.pv
                else:
                    unmet_aerospace_pv += enemy.pv
            if enemy.at:
                contacts.append(contact_of(enemy))
            elif enemy.recon and not enemy.carrier:
                recon += 1
        return View(self._secrets[side], self.world, contacts, (unmet_ground_pv, unmet_aerospace_pv), recon)

    def enemy(self, of: Formation, number: int) -> Formation:
        """The Formation of that number in the army that opposes `of`."""
        return self.armies[1 - of.side][number]

    def foes(self, of: Formation) -> list[Formation]:
        """The enemies still in play that a Formation must fight."""
        enemies = self.armies[1 - of.side]
        return [enemies[number] for number in of.foes if not enemies[number].out]

    def enemies_at(self, of: Formation, place: str) -> list[Formation]:
        """A Formation's enemies that are at a place and not hidden."""
        return [each for each in self.armies[1 - of.side].formations if each.at == place and not each.hidden]


class Order(Decision[Choice], Generic[Choice]):
    """A decision that a side makes knowing only what its `view` holds."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.army = view.army
        self.world = view.world
        self.side = self.army.side


class Listed(Order[Choice]):
    """A choice among `options` that are known beforehand, which may be about one `formation`."""

    log_name = "Listed"

    def __init__(self, view: View, options: list[Choice], formation: Formation | None = None) -> None:
        super().__init__(view)
        self.options = options
        self._formation = formation

    @property
    def formation(self) -> Formation:
        assert self._formation
        return self._formation

    def candidates(self) -> list[Choice]:
        return self.options


def total(terms: Terms) -> int:
    return sum([value for _, value in terms])


def spelled_out(terms: Terms) -> str:
    """The terms as text, such as `base 4, experience +1`."""
    (label, first), *rest = terms
    return ", ".join([f"{label} {first}", *(f"{label} {value:+}" for label, value in rest if value)])


def roll_against(table: Table, kind: str, who: object, what: str, terms: Terms) -> int:
    """Roll 2D6 against the terms' total, and return the margin, which is below 0 for a failure.

    The roll is logged as an event of this `kind`, whose text starts with `who` and `what`.
    """
    needed = total(terms)
    roll = table.roll()
    if table.listener:
        text = f"{who} {what}: needs {needed} ({spelled_out(terms)}), rolls {roll}"
        verdict = "succeeds" if roll >= needed else f"fails by {needed - roll}"
        table.record(kind, f"{text} and {verdict}.", needed=needed, roll=roll)
    return roll - needed
