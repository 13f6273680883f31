"""Special armors and shields: how much of a hit gets through, and what they do to critical hit rolls."""

from math import ceil
from typing import Literal, NamedTuple

from mechforge.games.alpha_strike.rules.specials import Weapons
from mechforge.games.alpha_strike.rules.unit import Unit

PROTECTIONS = frozenset({"RFA", "RCA", "BRA", "IRA", "SHLD"})
"""The abilities that change the damage which a unit takes."""
_HALVED_BY_BALLISTIC_ARMOR = frozenset({"AC", "IF", "LRM", "SRM"})


class Blow(NamedTuple):
    """What kind of attack a hit comes from. `area` is artillery or bombs.

    A unit's weapon attack also has its `attacker`, the `weapons` that it used and its range `bracket`.
    """

    kind: Literal["weapon", "indirect", "flak", "physical", "area"]
    attacker: Unit | None = None
    weapons: Weapons | None = None
    bracket: int = 0

    def missile_points(self) -> int:
        """The LRM and SRM values of its weapons at its range, together."""
        if not self.weapons:
            return 0
        return self.weapons.value("LRM", self.bracket).points + self.weapons.value("SRM", self.bracket).points

    def by_a_unit_with(self, code: str) -> bool:
        return self.attacker is not None and code in self.attacker.specials


PHYSICAL_BLOW = Blow("physical")
AREA_BLOW = Blow("area")
AIR_STRIKE = Blow("weapon")


def damage_through(target: Unit, points: int, blow: Blow) -> int:
    """The damage that a unit takes from a hit of so many points, after its armor and then its shield."""
    codes = target.specials.codes
    if not points or codes.isdisjoint(PROTECTIONS):
        return points
    if "RFA" in codes:
        points = _through_reflective(points, blow)
    if "RCA" in codes:
        points = _through_reactive(points, blow)
    if "BRA" in codes:
        points = _through_ballistic(points, blow)
    if "IRA" in codes and blow.kind == "physical":
        points = max(1, points - 1)
    if "SHLD" in codes and blow.kind not in ("indirect", "area"):
        points -= 1
    return points


def _through_reflective(points: int, blow: Blow) -> int:
    if blow.kind in ("physical", "area"):
        return 2 * points
    if blow.by_a_unit_with("REL"):
        return points
    if blow.by_a_unit_with("ENE"):
        return max(1, points // 2)
    return max(1, points - 1)


def _through_reactive(points: int, blow: Blow) -> int:
    if blow.kind in ("area", "flak"):
        return max(1, points // 2)
    return max(1, points - ceil(blow.missile_points() / 2))


def _through_ballistic(points: int, blow: Blow) -> int:
    if blow.kind == "flak" or not blow.weapons or blow.weapons.codes.isdisjoint(_HALVED_BY_BALLISTIC_ARMOR):
        return points
    return max(1, points // 2)


def heat_through(target: Unit, heat: int) -> int:
    """How much of an attack's HT value reaches a unit: none if it resists fire, and half if it reflects."""
    if not heat or "FR" in target.specials:
        return 0
    return max(1, heat // 2) if "RFA" in target.specials else heat


def critical_modifier(target: Unit, attacker: Unit | None) -> int:
    """What a unit's armor adds to critical hit rolls against it. Re-engineered lasers weaken CR."""
    modifier = 0
    if "CR" in target.specials:
        modifier -= 1 if attacker and "REL" in attacker.specials else 2
    if "IRA" in target.specials:
        modifier += 1
    return modifier
