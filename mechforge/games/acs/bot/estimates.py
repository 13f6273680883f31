"""How strong the bot thinks each Formation is, from what its side knows.

A Formation's strength is the square root of its Armor times its firepower. Measured in that way, the
strengths of Formations that fight together can be added up.
"""

from math import sqrt

from mechforge.games.acs.rules.army import Formation
from mechforge.games.acs.rules.contacts import Contact, View
from mechforge.games.acs.rules.force import DEFENDER, GROUND
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.tables import Protection

STRENGTH_PER_PV = 0.155
"""The strength of one point of Point Value (PV). It is about right for every kind of typical Element."""
LOST_PER_MORALE_STEP = 0.1
SHAKY_MORALE = 2
"""A Formation that has lost this many steps of morale is not counted on."""
HOPELESS = 0.45
"""The odds below which an army that has been hurt gives up."""
NEIGHBOUR_SHARE = 0.4
"""How much of the strength of the other enemies in a target's hex is expected to join the fight."""
LEAST_STRENGTH = 0.01
"""The strength of an unarmed Formation. It is not 0, so that odds can always be worked out."""


def firepower(fire: tuple[int, int, int], artillery: int) -> float:
    """The points of damage to expect in a round, weighted by how often each range is used.

    A Formation keeps its `fire` and `artillery` in hundredths of a point.
    """
    short, medium, long = fire
    return (0.1 * short + 0.55 * medium + 0.35 * long + artillery) / 100


def _strength(armor: int, fire: float, morale: int) -> float:
    return max(LEAST_STRENGTH, sqrt(armor * fire) * (1 - LOST_PER_MORALE_STEP * morale))


def strength(formation: Formation) -> float:
    """The strength of one of the side's own Formations in the open."""
    return _strength(formation.armor, firepower(formation.fire, formation.artillery), formation.morale)


def walls_worth(walls: Protection) -> float:
    """How many times stronger a Formation is inside a fortification.

    The walls cut both the damage that it takes and the damage that it deals. The second counts for half.
    """
    dealt = max(0.05, 1 - walls.attack / 200)
    taken = max(0.02, 1 - walls.ground / 100)
    return sqrt(dealt / taken)


def may_be_troops(contact: Contact) -> bool:
    """Whether an enemy counter is ground troops, or could be for all that the side knows."""
    if contact.arm:
        return contact.arm == GROUND
    hidden = not contact.at
    return not contact.airborne and (hidden or on_ground(contact.at))


def _is_hurt(formation: Formation) -> bool:
    """Whether a Formation's morale is shaky, or it has less than three fifths of its Armor left."""
    return formation.morale >= SHAKY_MORALE or 5 * formation.armor < 3 * formation.full


class Estimate:
    """One side's estimate of both armies at one moment."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.army = view.army
        self.world = view.world
        self.troops = [each for each in self.army.formations if each.arm == GROUND and not each.recon]
        """The side's ground Formations, apart from its scouts."""
        self.theirs: dict[int, float] = {}
        """The strength of each enemy Formation in the open, by its number."""

        met_troops = []
        unmet_troops = []
        unmet_aerospace = []
        for enemy in view.enemy:
            if known := enemy.figures:
                fire = firepower(known.fire, known.artillery)
                self.theirs[enemy.number] = _strength(known.armor, fire, known.morale)
                if enemy.arm == GROUND:
                    met_troops.append(self.theirs[enemy.number])
            elif may_be_troops(enemy):
                unmet_troops.append(enemy)
            else:
                unmet_aerospace.append(enemy)
        ground_pv, aerospace_pv = view.unmet_pv
        self._share_out(ground_pv, unmet_troops)
        self._share_out(aerospace_pv, unmet_aerospace)
        self.enemy_troops = sum(met_troops) + STRENGTH_PER_PV * ground_pv
        """The strength of all the enemy's ground troops."""

    def _share_out(self, pv: int, unmet: list[Contact]) -> None:
        """Divide the enemy's PV that is not accounted for among Formations that have not been fought.

        Each gets a share by the number and size of its Elements, or an average one if those are unknown.
        """
        if not unmet:
            return
        sizes = [enemy.elements * (1 + enemy.size) for enemy in unmet]
        known = [size for size in sizes if size]
        average = sum(known) / len(known) if known else 1
        shares = [size or average for size in sizes]
        all_shares = sum(shares)
        for enemy, share in zip(unmet, shares, strict=True):
            self.theirs[enemy.number] = max(LEAST_STRENGTH, STRENGTH_PER_PV * pv * share / all_shares)

    def ours(self, formation: Formation) -> float:
        """The strength of one of the side's Formations where it stands, with any walls that it is inside."""
        walls = walls_worth(self.world.forts[formation.at].protection) if formation.inside else 1
        return strength(formation) * walls

    def enemy(self, contact: Contact) -> float:
        """The strength of an enemy Formation where it stands, with any fortification's help."""
        fort = self.world.fort(contact.at) if contact.inside else None
        if fort is None:
            return self.theirs[contact.number]
        return self.theirs[contact.number] * walls_worth(fort.protection) * (1 + 0.05 * fort.plan.weapons)

    def against(self, target: Contact) -> float:
        """The strength that an attack would meet: the target, and some of the troops beside it."""
        in_hex = self.view.enemies_at(target.at)
        beside = [self.enemy(enemy) for enemy in in_hex if enemy is not target and may_be_troops(enemy)]
        return self.enemy(target) + NEIGHBOUR_SHARE * sum(beside)

    def already_on(self, target: Contact) -> float:
        """The strength of the side's Formations that are fighting an enemy, each divided among its foes."""
        return sum(
            [strength(each) / len(each.foes) for each in self.army.formations if target.number in each.foes]
        )

    @property
    def balance(self) -> float:
        """The odds on the ground: the strength of the side's troops divided by that of the enemy's."""
        return sum([self.ours(each) for each in self.troops]) / max(LEAST_STRENGTH, self.enemy_troops)

    @property
    def beaten(self) -> bool:
        """Whether the army should give up: it is hurt, far the weaker, and has no walls to wait behind."""
        hurt = any(_is_hurt(each) for each in self.army.all_formations if each.arm == GROUND)
        behind_walls = self.army.side == DEFENDER and any(each.inside for each in self.troops)
        return hurt and not behind_walls and self.balance < HOPELESS

    def losing_on_time(self) -> bool:
        """Whether the side would fail to win if the game ended now, and so has to force a fight."""
        side = self.army.side
        if self.world.invasion.take_facilities:
            return side != DEFENDER
        return self.world.held_by(side) <= self.world.held_by(1 - side)

    def enemy_hexes(self) -> list[str]:
        """The hex of each enemy Formation in sight that may be ground troops."""
        return [each.at for each in self.view.enemy if on_ground(each.at) and may_be_troops(each)]
