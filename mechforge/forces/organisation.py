"""Inner Sphere, Clan and Com Guard organisation: grouping units in order, and naming each level."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mechforge.forces.arms import (
    arm_of,
    by_arm,
    has_design,
    is_whole,
    main_arm,
    point_size,
    point_size_of,
    points_in,
    sole_arm,
)
from mechforge.rulesets.equipment import Tech
from mechforge.units.force import Formation, Roster, Unit

T = TypeVar("T")
LANCE, COMPANY, BATTALION, REGIMENT, BRIGADE, ARMY = range(1, 7)
LARGEST_LANCE = 6


class Tier(NamedTuple):
    """A level of organisation, which holds `usual` of the level below, and `most` at most."""

    rank: int
    name: str
    usual: int
    most: int


TIERS = {
    "inner sphere": (
        Tier(LANCE, "lance", 4, 4),
        Tier(COMPANY, "company", 3, 4),
        Tier(BATTALION, "battalion", 3, 4),
        Tier(REGIMENT, "regiment", 3, 5),
        Tier(BRIGADE, "brigade", 3, 6),
    ),
    "clan": (
        Tier(LANCE, "Star", 5, 5),
        Tier(COMPANY, "Binary", 2, 3),
        Tier(BATTALION, "Cluster", 3, 5),
        Tier(REGIMENT, "Galaxy", 3, 5),
        Tier(BRIGADE, "touman", 3, 12),
    ),
    "com guard": (
        Tier(LANCE, "Level II", 6, 6),
        Tier(BATTALION, "Level III", 6, 6),
        Tier(REGIMENT, "Level IV", 6, 6),
        Tier(BRIGADE, "Level V", 6, 6),
    ),
}

_OTHER_POINTS = {("inner sphere", "infantry"): 3, ("inner sphere", "fighter"): 2}
_OTHER_NAMES = {
    "infantry": ("company", "battalion", "regiment"),
    "battle armor": ("platoon",),
    "fighter": ("air lance", "squadron", "wing"),
}
_WORDS = {tier.name.lower(): (name, tier.rank) for name, tiers in TIERS.items() for tier in tiers} | {
    "nova": ("clan", LANCE),
    "trinary": ("clan", COMPANY),
    "supernova": ("clan", COMPANY),
    "squadron": ("inner sphere", COMPANY),
    "wing": ("inner sphere", BATTALION),
}
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b")
# What one place in a lance is called. Some arms have a word of their own as well.
_POINT_LEVELS = ("Point", "Level I")
_OTHER_POINT_LEVELS = {"infantry": ("platoon",), "battle armor": ("squad",)}
_NOVA_CARRIERS = ({"mech", "battle armor"}, {"vehicle", "battle armor"})


def level_named(text: str) -> tuple[str, int] | None:
    """The organisation and rank of the last level that a name mentions."""
    found = _WORD.findall(text.lower().replace("star league", ""))
    return _WORDS[found[-1]] if found else None


def lance_points(organisation: str, arm: str) -> int:
    """How many Points of an arm make a full lance, Star or Level II."""
    return 1 if arm == "dropship" else _OTHER_POINTS.get((organisation, arm), TIERS[organisation][0].usual)


def lance_size(organisation: str, arm: str) -> int:
    """How many units of an arm make a full lance, Star or Level II."""
    return lance_points(organisation, arm) * point_size(organisation, arm)


def in_groups(things: Sequence[T], usual: int, most: int = 0) -> list[list[T]]:
    """Groups of the usual size, in order. What is left over joins the last, if that makes `most` or fewer."""
    groups = [list(things[start : start + usual]) for start in range(0, len(things), usual)]
    if len(groups) > 1 and len(groups[-1]) < usual and usual + len(groups[-1]) <= most:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups


def guess_organisation(top: Formation) -> str:
    """That of most of the smaller levels that its names mention; failing that, Clan for Clan designs."""
    named = Counter(
        found[0]
        for formation in top.walk()
        if (found := level_named(formation.name) or level_named(formation.level))
        # The force's own name may be fancy, as in `Black Star Rangers`.
        and (formation is not top or top.level or top.name.lower().endswith(tuple(_WORDS)))
    )
    if named:
        return named.most_common(1)[0][0]
    bases = [unit.design.tech for unit in top.all_units if unit.design]
    return "clan" if 2 * bases.count(Tech.CLAN) > len(bases) else "inner sphere"


def organise(top: Formation, organisation: str) -> Formation:
    """The force with every unit in a lance, and its lances in companies and so on, wherever it has too many.

    Afterwards every unit is within a formation of rank 1, apart from whole typed-in counters and Combat
    Elements. The Points that a roster lists within a Star stay there, with a rank of 0.
    """
    return _Organiser(organisation, {formation.name for formation in top.walk()}).formation(top, nested=False)


def with_levels(formation: Formation, levels: Mapping[Formation, str]) -> Formation:
    """A formation as it would be listed by a file that states only these `levels`."""
    inner = tuple(with_levels(child, levels) for child in formation.formations)
    return replace(formation, level=levels.get(formation, ""), rank=0, formations=inner)


def keeps_its_shape(roster: Roster, levels: Mapping[Formation, str]) -> bool:
    """Whether a force would be organised as it is now, were it read from a file with only these `levels`."""

    def shape(top: Formation) -> list[tuple[str, str, int]]:
        return [(formation.name, formation.level, formation.rank) for formation in top.walk()]

    return shape(organise(with_levels(roster.top, levels), roster.organisation)) == shape(roster.top)


def lances(top: Formation) -> Iterator[Formation]:
    """The smallest formations, in order."""
    return (formation for formation in top.walk() if formation.rank == LANCE)


def companies(formation: Formation) -> Iterator[Formation]:
    """Each company, Binary or Trinary, and each lance that is in none. Com Guard Level IIs go in pairs."""
    if LANCE <= formation.rank <= COMPANY:
        yield formation
        return
    loose = [child for child in formation.formations if child.rank == LANCE]
    pairs = in_groups(loose, 2) if len(loose) > 1 and loose[0].level == "Level II" else []
    for pair in pairs:
        name = " and ".join(child.name for child in pair)
        yield Formation(name, formations=tuple(pair), rank=COMPANY, place=pair[0].place)
    for child in formation.formations:
        if not (pairs and child.rank == LANCE):
            yield from companies(child)


def members(lance: Formation) -> list[Unit]:
    """A lance's units and those of its Points, without any whole formation that was typed in."""
    return [unit for unit in lance.all_units if not is_whole(unit)]


class _Organiser:
    """Groups a force's units and names its levels. `taken` holds the names that the player has used."""

    def __init__(self, organisation: str, taken: set[str]) -> None:
        self.organisation = organisation
        self.taken = taken
        self.tiers = TIERS[organisation]
        self.numbers: Counter[str] = Counter()

    def formation(self, given: Formation, nested: bool = True) -> Formation:
        singles = [unit for unit in given.units if not is_whole(unit)]
        stated = self.stated_rank(given)
        if singles and not given.formations and self.is_one_lance(given, singles, stated, nested):
            if self.is_lone_point(given, nested):
                given = replace(given, level="Point")
            return self.levelled(given, LANCE)
        points = self.listed_points(given)
        only_points = points and len(points) == len(given.formations) and not singles
        if only_points and self.is_one_lance(given, members(given), stated, nested):
            return self.levelled(replace(given, formations=tuple(map(self.named, points.values()))), LANCE)
        children = self.as_lances(given, singles)
        if len(points) > 1:
            children += self.points_as_lances(given, list(points.values()))
        for child in given.formations:
            if len(points) > 1 and child in points:
                continue
            children.append(self.named(self.formation(replace(child, type=child.type or given.type))))
        for below, tier in zip(self.tiers, self.tiers[1:], strict=False):
            children = self.bunched(children, below, tier, stated)
        highest = max((child.rank for child in children), default=0)
        above = next((tier.rank for tier in self.tiers if tier.rank > highest), ARMY) if highest else 0
        whole = tuple(unit for unit in given.units if is_whole(unit))
        # Its type has passed to its lances. One that is still empty keeps it for the units to come.
        own_type = "" if children or whole else given.type
        organised = replace(given, type=own_type, units=whole, formations=tuple(children))
        return self.levelled(organised, max(above, stated) if highest else 0)

    def listed_points(self, given: Formation) -> dict[Formation, Formation]:
        """Each formation within this one that is a single Point, platoon or squad, and itself at that level.

        'Mechs count as Points only beside another arm.
        """
        points = {}
        for child in given.formations:
            if level := self.point_level(child):
                points[child] = replace(child, level=level, rank=0)
        units = [unit for point in points for unit in point.units]
        return points if any(arm_of(unit) != "mech" for unit in units) else {}

    def point_level(self, formation: Formation) -> str:
        """The word by which a formation says that it is one Point of designs, or else nothing."""
        units = formation.units
        if formation.formations or formation.type or not units or not all(map(has_design, units)):
            return ""
        if points_in(units, self.organisation) > 1:
            return ""
        said = formation.level or formation.name
        levels = (*_POINT_LEVELS, *_OTHER_POINT_LEVELS.get(arm_of(units[0]), ()))
        return next((level for level in levels if re.search(rf"\b{level}\b", said, re.IGNORECASE)), "")

    def points_as_lances(self, given: Formation, points: list[Formation]) -> list[Formation]:
        """Lances made of the Points that a roster lists, each of one arm."""
        arms: dict[str, list[Formation]] = {}
        for point in points:
            arms.setdefault(main_arm(point.units), []).append(self.named(point))
        made = []
        for arm, own in arms.items():
            for group in in_groups(own, lance_points(self.organisation, arm)):
                lance = Formation("", type=given.type, formations=tuple(group), place=group[0].place)
                made.append(self.named(self.levelled(lance, LANCE)))
        return made

    def stated_rank(self, given: Formation) -> int:
        found = level_named(given.level) or level_named(given.name)
        if not found:
            return 0
        # Infantry go by a name one size up: three platoons are a company, and fight as a lance does.
        on_foot = found[0] == "inner sphere" and sole_arm(given.all_units) == "infantry"
        rank = found[1] - 1 if on_foot else found[1]
        return max(LANCE, rank)

    def is_one_lance(self, given: Formation, singles: list[Unit], stated: int, nested: bool) -> bool:
        if stated > LANCE and (nested or given.level):
            return False
        points = points_in(singles, self.organisation)
        full = lance_points(self.organisation, main_arm(singles))
        if points <= full:
            return True
        if stated == LANCE or given.type:
            return points <= LARGEST_LANCE or self.is_nova(singles)
        # Four fighters that are not called a lance are two air lances, and not one that is over strength.
        two_lances = points >= 2 * full and len(by_arm(singles)) == 1 and all(map(has_design, singles))
        if nested and points <= LARGEST_LANCE:
            return not two_lances
        return self.is_nova(singles) and (nested or self.can_ride(singles))

    def is_nova(self, units: Sequence[Unit]) -> bool:
        """Whether these are a Star of 'Mechs or vehicles and a Star of battle armor."""
        arms = by_arm(units)
        if self.organisation != "clan" or arms.keys() not in _NOVA_CARRIERS:
            return False
        points = [points_in(own, "clan") for own in arms.values()]
        return sum(points) > LARGEST_LANCE and max(points) <= self.tiers[0].usual

    def can_ride(self, units: Sequence[Unit]) -> bool:
        """Whether these are Clan OmniMechs with a Point of battle armor each, and nothing else."""
        arms = by_arm(units)
        if self.organisation != "clan" or arms.keys() != {"mech", "battle armor"}:
            return False
        all_omni = all(unit.design and unit.design.omni for unit in arms["mech"])
        riders = arms["battle armor"]
        return all_omni and len(riders) == len(arms["mech"]) and all(map(has_design, riders))

    def lance_groups(self, singles: list[Unit]) -> list[list[Unit]]:
        """A list of units divided into lances. Each is of one arm, unless they are few or make Novas."""
        arms = by_arm(singles)
        usual = self.tiers[0].usual
        is_few = 0 < points_in(singles, self.organisation) <= usual
        if is_few and (len(arms) > 1 or not all(map(has_design, singles))):
            return [singles]
        if self.can_ride(singles):
            stars = zip(in_groups(arms["mech"], usual), in_groups(arms["battle armor"], usual), strict=True)
            return [mechs + riders for mechs, riders in stars]
        groups = []
        for arm, units in arms.items():
            size = lance_points(self.organisation, arm) * point_size_of(units, self.organisation)
            groups += in_groups(units, size)
        return groups

    def as_lances(self, given: Formation, singles: list[Unit]) -> list[Formation]:
        made = [
            self.levelled(
                Formation("", "", given.type, tuple(group), (), given.supports, place=given.place), LANCE
            )
            for group in self.lance_groups(singles)
        ]
        if len(made) == 1 and given.formations:
            # The name must stay short enough for a roster to hold.
            return [replace(made[0], name=f"{given.name[:175]} Command {titled(made[0].level)}".strip())]
        return [self.named(lance) for lance in made]

    def bunched(self, children: list[Formation], below: Tier, tier: Tier, stated: int) -> list[Formation]:
        """The children, with those of the rank below put into formations of this tier if they are many."""
        loose = [child for child in children if below.rank <= child.rank < tier.rank]
        if len(loose) < 2:
            return children
        arms: dict[str, list[Formation]] = {}
        for child in loose:
            arms.setdefault(main_arm(child.all_units), []).append(child)
        if all(child.rank < tier.rank for child in children):
            reinforced = stated == tier.rank and len(loose) <= 2 * tier.most
            if (max(map(len, arms.values())) if reinforced else len(loose)) <= tier.most:
                return children
        parents: dict[Formation, Formation] = {}
        for arm in arms.values() if below.rank == LANCE else [loose]:
            for group in in_groups(arm, tier.usual, tier.most) if len(arm) > 1 else []:
                parent = Formation("", formations=tuple(group), place=group[0].place)
                parents |= dict.fromkeys(group, self.levelled(parent, tier.rank))
        return [self.named(child) for child in dict.fromkeys(parents.get(c, c) for c in children)]

    def levelled(self, formation: Formation, rank: int) -> Formation:
        own_word = formation.level and not (rank and level_named(formation.level))
        return replace(
            formation, rank=rank, level=formation.level if own_word else self.level(formation, rank)
        )

    def level(self, formation: Formation, rank: int) -> str:
        units = formation.all_units
        others = _OTHER_NAMES.get(sole_arm(units), ()) if self.organisation == "inner sphere" else ()
        if 0 < rank <= len(others):
            return others[rank - 1]
        if rank == LANCE and self.is_nova(units):
            return "Nova"
        if rank == COMPANY and self.organisation == "clan":
            return _binary_level(formation.formations)
        return next((tier.name for tier in self.tiers if tier.rank == rank), "force")

    def is_lone_point(self, given: Formation, nested: bool) -> bool:
        """Whether it is one Clan Point of anything but a 'Mech: called so, or else the whole force."""
        units = given.units
        if self.organisation != "clan" or given.level or self.stated_rank(given):
            return False
        if nested and self.point_level(given) != "Point":
            return False
        return points_in(units, "clan") == 1 and has_design(units[0]) and arm_of(units[0]) != "mech"

    def named(self, formation: Formation) -> Formation:
        """With the next free name of its level, such as `Lance 2`, if it has none."""
        name = formation.name
        while not name:
            self.numbers[formation.level] += 1
            mark = " #" if formation.level.startswith("Level") else " "
            name = f"{titled(formation.level)}{mark}{self.numbers[formation.level]}"
            name = "" if name in self.taken else name
        return formation if name == formation.name else replace(formation, name=name)


def _binary_level(stars: Sequence[Formation]) -> str:
    """What a few Stars are called together. Each Star of battle armor makes a Nova with one of 'Mechs."""
    arms = Counter(main_arm(star.all_units) for star in stars)
    if all(star.level == "Nova" for star in stars):
        return "Supernova Trinary" if len(stars) > 2 else "Supernova Binary"
    if arms["battle armor"] >= arms["mech"] > 1:
        return "Supernova Trinary" if arms["mech"] > 2 else "Supernova Binary"
    if arms == {"mech": 1, "battle armor": 1}:
        return "Nova"
    return "Trinary" if len(stars) > 2 else "Binary"


def titled(level: str) -> str:
    """A level as it stands in a name."""
    return level.title() if level.islower() else level
