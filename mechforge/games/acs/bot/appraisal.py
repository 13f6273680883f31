"""How strong each Formation is thought to be, from what one side knows.

Strength is the root of Armor times fire, so that it adds up across Formations that fight together.
"""

from math import sqrt

from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.contacts import Contact, View
from mechforge.games.acs.rules.force import DEFENDER, GROUND
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.tables import Protection

STRENGTH_PER_PV = 0.155
"""About right for every kind of typical Element."""
LOST_PER_MORALE_STEP = 0.1
HOPELESS = 0.45
TINY = 0.01


def firepower(fire: tuple[int, int, int], artillery: int) -> float:
    """Points of damage to expect in a round."""
    return (0.1 * fire[0] + 0.55 * fire[1] + 0.35 * fire[2] + artillery) / 100


def _strength(armor: int, fire: float, morale: int) -> float:
    return max(TINY, sqrt(armor * fire) * (1 - LOST_PER_MORALE_STEP * morale))


def strength(formation: Formation) -> float:
    return _strength(formation.armor, firepower(formation.fire, formation.artillery), formation.morale)


def walls_worth(walls: Protection) -> float:
    return sqrt(max(0.05, 1 - walls.attack / 200) / max(0.02, 1 - walls.ground / 100))


def may_be_troops(contact: Contact) -> bool:
    return contact.arm == GROUND or (not contact.arm and not contact.airborne and contact.at[:1] in ("H", ""))


class Appraisal:
    """`theirs` has the strength of each enemy counter. Those not yet met share the PV not accounted for."""

    def __init__(self, view: View) -> None:
        self.view, self.army, self.world = view, view.army, view.world
        self.troops = [each for each in self.army.formations if each.arm == GROUND and not each.recon]
        self.theirs: dict[int, float] = {}
        unmet: tuple[list[Contact], list[Contact]] = ([], [])
        for each in view.enemy:
            if known := each.figures:
                fire = firepower(known.fire, known.artillery)
                self.theirs[each.number] = _strength(known.armor, fire, known.morale)
            else:
                unmet[not may_be_troops(each)].append(each)
        self.enemy_troops = sum([self.theirs[e.number] for e in view.enemy if e.figures and e.arm == GROUND])
        self.enemy_troops += STRENGTH_PER_PV * view.unmet_pv[0]
        for contacts, pv in zip(unmet, view.unmet_pv, strict=True):
            counted = [each.elements * (1 + each.size) for each in contacts if each.elements]
            usual = sum(counted) / len(counted) if counted else 1
            shares = [each.elements * (1 + each.size) or usual for each in contacts]
            for each, share in zip(contacts, shares, strict=True):
                self.theirs[each.number] = max(TINY, STRENGTH_PER_PV * pv * share / sum(shares))

    def ours(self, formation: Formation) -> float:
        """Where it stands."""
        walls = walls_worth(self.world.forts[formation.at].protection) if formation.inside else 1
        return strength(formation) * walls

    def enemy(self, contact: Contact) -> float:
        fort = self.world.fort(contact.at) if contact.inside else None
        if fort is None:
            return self.theirs[contact.number]
        return self.theirs[contact.number] * walls_worth(fort.protection) * (1 + 0.05 * fort.plan.weapons)

    def against(self, target: Contact) -> float:
        """The target, and some of the troops beside it, who may join in."""
        beside = [e for e in self.view.enemies_at(target.at) if e is not target and may_be_troops(e)]
        return self.enemy(target) + 0.4 * sum([self.enemy(each) for each in beside])

    def already_on(self, target: Contact) -> float:
        """The strength of the side's Formations that are fighting it."""
        return sum(
            [strength(each) / len(each.foes) for each in self.army.formations if target.number in each.foes]
        )

    @property
    def balance(self) -> float:
        """The side's ground troops over the enemy's."""
        return sum([self.ours(each) for each in self.troops]) / max(TINY, self.enemy_troops)

    @property
    def beaten(self) -> bool:
        """Hurt, far weaker than the enemy, and with no walls to wait behind."""
        hurt = any(
            each.morale > 1 or 5 * each.armor < 3 * each.full
            for each in self.army.all_formations
            if each.arm == GROUND
        )
        walled = self.army.side == DEFENDER and any(each.inside for each in self.troops)
        return hurt and not walled and self.balance < HOPELESS

    def losing_on_time(self) -> bool:
        world, side = self.world, self.army.side
        if world.invasion.take_facilities:
            return side != DEFENDER
        lead = world.held_by(side) - world.held_by(1 - side)
        return lead < 0 if lead else True

    def enemy_hexes(self) -> list[str]:
        return [each.at for each in self.view.enemy if on_ground(each.at) and may_be_troops(each)]
