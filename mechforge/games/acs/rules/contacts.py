"""What one side knows of the other: a counter on the map, and whatever scouting and fighting have added."""

from typing import NamedTuple

from mechforge.engine.match import Secret
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.world import World

BLIP, TYPE, WEIGHT, NAME, FOUGHT = range(5)


class Figures(NamedTuple):
    """A Formation that has been met in combat. `fire` and `artillery` are in hundredths of a point."""

    mp: int
    armor: int
    full: int
    fire: tuple[int, int, int]
    artillery: int
    pv: int
    morale: int
    capital: bool


class Contact(NamedTuple):
    """An enemy Formation. `at` is empty if it is hidden, and so is whatever else is not yet `known`."""

    number: int
    at: str
    known: int
    inside: bool
    airborne: bool
    guard: bool
    arm: str = ""
    type: str = ""
    size: int = 0
    elements: int = 0
    name: str = ""
    skill: int | None = None
    loyalty: int | None = None
    figures: Figures | None = None


def contact_of(each: Formation) -> Contact:
    at, known = "" if each.hidden else each.at, each.known
    seen = (each.number, at, known, each.inside and not each.hidden, each.airborne, each.guard)
    if known == BLIP:
        return Contact(*seen)
    if known == TYPE:
        return Contact(*seen, each.arm, each.type)
    sized = (each.arm, each.type, each.size, len(each.living))
    if known == WEIGHT:
        return Contact(*seen, *sized)
    figures = None
    if known == FOUGHT:
        figures = Figures(
            each.mp, each.armor, each.full, each.fire, each.artillery, each.pv, each.morale, each.capital
        )
    return Contact(*seen, *sized, each.name, each.skill, each.loyalty, figures)


class View(NamedTuple):
    """All that a side may know.

    Each knows the other's Point Value from the start, so `unmet_pv` gives that of the ground troops, and of
    the aerospace, not yet met in combat. `enemy_recon` is how many Recon Formations the other side has out.
    """

    secret: Secret[Army]
    world: World
    enemy: list[Contact]
    unmet_pv: tuple[int, int]
    enemy_recon: int

    @property
    def army(self) -> Army:
        return self.secret.value

    def contact(self, number: int) -> Contact | None:
        return next((contact for contact in self.enemy if contact.number == number), None)

    def enemies_at(self, place: str) -> list[Contact]:
        return [contact for contact in self.enemy if contact.at == place]

    @property
    def enemy_places(self) -> frozenset[str]:
        return frozenset([contact.at for contact in self.enemy if contact.at and not contact.airborne])
