"""What one side knows of the other: a counter on the map, and whatever scouting and fighting have added."""

from typing import NamedTuple

from mechforge.engine.match import Secret
from mechforge.games.acs.rules.army import Army, Formation
from mechforge.games.acs.rules.world import World

BLIP, TYPE, WEIGHT, NAME, FOUGHT = range(5)
"""How much is known of an enemy Formation. Each step adds to the last. See "Scouting Results"."""


class Figures(NamedTuple):
    """What fighting a Formation shows of it. `fire` and `artillery` are in hundredths of a point."""

    mp: int
    armor: int
    full: int
    fire: tuple[int, int, int]
    artillery: int
    pv: int
    morale: int
    capital: bool


class Contact(NamedTuple):
    """An enemy Formation, as far as it is `known`.

    `at` is empty if it is hidden. What has yet to be learnt is empty, 0 or None.
    """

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


def contact_of(formation: Formation) -> Contact:
    """What the enemy knows of a Formation. Every view asks this, so the Contact is made in one step."""
    known = formation.known
    at = "" if formation.hidden else formation.at
    inside = formation.inside and not formation.hidden
    counter = (formation.number, at, known, inside, formation.airborne, formation.guard)
    if known == BLIP:
        return Contact(*counter)
    kind = (formation.arm, formation.type)
    if known == TYPE:
        return Contact(*counter, *kind)
    weight = (formation.size, len(formation.living))
    if known == WEIGHT:
        return Contact(*counter, *kind, *weight)
    figures = _figures_of(formation) if known == FOUGHT else None
    return Contact(*counter, *kind, *weight, formation.name, formation.skill, formation.loyalty, figures)


def _figures_of(formation: Formation) -> Figures:
    return Figures(
        formation.mp,
        formation.armor,
        formation.full,
        formation.fire,
        formation.artillery,
        formation.pv,
        formation.morale,
        formation.capital,
    )


class View(NamedTuple):
    """All that a side may know: its own army, the world, and its contacts with the `enemy`.

    Each side knows the other's total Point Value from the start. `unmet_pv` is the part that it has yet to
    meet in combat: first of the ground troops, then of the aerospace. `enemy_recon` is how many Recon
    Formations the enemy has out.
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
        """The places with an enemy that is neither hidden nor in the air."""
        return frozenset([contact.at for contact in self.enemy if contact.at and not contact.airborne])
