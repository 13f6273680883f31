"""The whole state of a game, which only the rules see."""

from typing import Generic, TypeVar

from mechforge.engine.match import Decision, Secret
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.contacts import FOUGHT, View, contact_of
from mechforge.games.acs.rules.force import GROUND, Force, Invasion
from mechforge.games.acs.rules.tables import Tables
from mechforge.games.acs.rules.world import World

Choice = TypeVar("Choice")
Terms = list[tuple[str, int]]
"""The parts of a target number or a bonus, each with its reason."""


class Battle:
    """`first` is the side that last won initiative. `wrecks` has the hundredths of PV lying in each hex."""

    def __init__(self, forces: tuple[Force, Force], tables: Tables, invasion: Invasion) -> None:
        self.world = World(tables, invasion)
        self.tables, self.numbers, self.invasion = tables, tables.numbers, invasion
        self.armies = tuple([Army(side, force, tables, invasion) for side, force in enumerate(forces)])
        self.armies[0].warheads = list(invasion.nuclear_weapons)
        self._secrets = [Secret(army.side, army) for army in self.armies]
        self.first = 0
        self.wrecks: dict[str, int] = {}

    @property
    def formations(self) -> list[Formation]:
        return self.armies[0].formations + self.armies[1].formations

    def view(self, side: int) -> View:
        contacts, unmet, recon = [], [0, 0], 0
        for each in self.armies[1 - side].formations:
            if each.known < FOUGHT:
                unmet[each.arm != GROUND] += each.pv
            if each.at:
                contacts.append(contact_of(each))
            elif each.recon and not each.carrier:
                recon += 1
        return View(self._secrets[side], self.world, contacts, (unmet[0], unmet[1]), recon)

    def enemy(self, of: Formation, number: int) -> Formation:
        return self.armies[1 - of.side][number]

    def foes(self, of: Formation) -> list[Formation]:
        return [foe for number in of.foes if not (foe := self.enemy(of, number)).out]

    def enemies_at(self, of: Formation, place: str) -> list[Formation]:
        """Those that are there in the open."""
        return [each for each in self.armies[1 - of.side].formations if each.at == place and not each.hidden]


class Order(Decision[Choice], Generic[Choice]):
    """A side must choose, knowing what its `view` holds."""

    def __init__(self, view: View) -> None:
        self.view, self.army, self.world = view, view.army, view.world
        self.side = self.army.side


class Listed(Order[Choice]):
    """A choice among `options` that are known beforehand, which may be about one `formation`."""

    log_name = "Listed"

    def __init__(self, view: View, options: list[Choice], formation: Formation | None = None) -> None:
        super().__init__(view)
        self.options, self._formation = options, formation

    @property
    def formation(self) -> Formation:
        assert self._formation
        return self._formation

    def candidates(self) -> list[Choice]:
        return self.options


def total(terms: Terms) -> int:
    return sum([value for _, value in terms])


def worked(terms: Terms) -> str:
    """`base 4, experience +1`."""
    (label, first), *rest = terms
    return ", ".join([f"{label} {first}", *(f"{label} {value:+}" for label, value in rest if value)])


def roll_against(table: Table, kind: str, who: object, what: str, terms: Terms) -> int:
    """Roll 2D6 against the terms' total. Gives the margin, which is below 0 for a failure."""
    needed, roll = total(terms), table.roll()
    if table.listener:
        text = f"{who} {what}: needs {needed} ({worked(terms)}), rolls {roll}"
        verdict = "succeeds" if roll >= needed else f"fails by {needed - roll}"
        table.record(kind, f"{text} and {verdict}.", needed=needed, roll=roll)
    return roll - needed
