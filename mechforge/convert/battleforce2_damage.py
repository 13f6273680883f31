"""Converting back: from the boxes marked on a BattleForce 2 element to damage on a record sheet.

Every rule here is a house rule.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction

from mechforge.core.location import CT, FLL, FRL, HD, Location
from mechforge.core.rounding import nearest
from mechforge.units.element import Element
from mechforge.units.force import SavedDamage
from mechforge.units.mech import Mech, Position

Choose = Callable[[Sequence[Position]], Position]


def damage_from_boxes(
    mech: Mech, element: Element, armor: int, structure: int, criticals: Sequence[str], choose: Choose
) -> tuple[SavedDamage, list[str]]:
    """A 'Mech's damage, and the critical hits for which it had no part left to strike.

    `armor` and `structure` are the numbers of boxes marked. A critical hit is `arm`, `leg`, `weapon`,
    `engine` or `head`, and `choose` picks the slot that it strikes.
    """
    if element.armor:
        armor_share = Fraction(armor, element.armor)
    elif structure > 0:
        # An element with too little armor for one box has lost all that it had once its structure is hit.
        armor_share = Fraction(1)
    else:
        armor_share = Fraction(0)
    structure_lost = {}
    for location, points in _share(mech.structure, Fraction(structure, element.structure)).items():
        lost = min(points, mech.structure[location] - 1)  # Each location keeps a point.
        if lost:
            structure_lost[location] = lost
    destroyed = set()
    if "head" in criticals:
        destroyed.add(HD)
    if structure >= element.structure:
        destroyed.add(CT)

    hit: set[Position] = set()
    unplaced = []
    for critical in criticals:
        targets = [position for position in _slots_for(critical, mech, hit) if position not in hit]
        if targets:
            hit.add(choose(targets))
        elif critical != "head":
            unplaced.append(critical)

    def in_destroyed_locations(points: Mapping[Location, int]) -> dict[Location, int]:
        return {location: points[location] for location in sorted(destroyed) if points.get(location)}

    damage = SavedDamage(
        armor=_share(mech.armor, armor_share) | in_destroyed_locations(mech.armor),
        rear_armor=_share(mech.rear_armor, armor_share) | in_destroyed_locations(mech.rear_armor),
        structure=structure_lost | in_destroyed_locations(mech.structure),
        destroyed=frozenset(destroyed),
        slots_hit=frozenset(hit),
    )
    return damage, unplaced


def _share(points: Mapping[Location, int], share: Fraction) -> dict[Location, int]:
    """A share of each location's points, rounded. Locations that come to 0 are left out."""
    shares = {location: nearest(full * share) for location, full in points.items()}
    return {location: lost for location, lost in shares.items() if lost}


def _slots_for(critical: str, mech: Mech, hit: set[Position]) -> list[Position]:
    """The slots that a kind of critical hit can strike. A weapon that has been `hit` is not struck again."""
    body = mech.frame.body
    if critical == "weapon":
        working = [mount for mount in mech.weapons if mount.positions and hit.isdisjoint(mount.positions)]
        return [mount.positions[0] for mount in working]
    if critical == "engine":
        return _slots_holding("engine", mech, body.locations)
    if critical == "arm":
        # A quad's front legs stand for its arms.
        return _slots_holding("-actuator", mech, body.arms or (FLL, FRL))
    if critical == "leg":
        return _slots_holding("-actuator", mech, body.legs)
    return []


def _slots_holding(id_ending: str, mech: Mech, locations: Iterable[Location]) -> list[Position]:
    """The slots in these locations whose item's id ends in this way."""
    return [
        (location, index)
        for location in locations
        for index, slot in enumerate(mech.slots[location])
        if slot and slot.item.id.endswith(id_ending)
    ]
