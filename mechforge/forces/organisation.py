"""Inner Sphere, Clan and Com Guard organisation: grouping units in order, and naming each level."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mechforge.kinds.registry import kind_named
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

_OTHER_SIZES = {("inner sphere", "infantry"): 3, ("inner sphere", "fighter"): 2, ("clan", "fighter"): 10}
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
_CARD_KINDS = {"BM": "mech", "IM": "mech", "CI": "infantry", "BA": "battle armor", "PM": "battle armor"} | {
    **dict.fromkeys(("AF", "CF"), "fighter"),
    **dict.fromkeys(("SC", "DS", "DA"), "dropship"),
}


def level_named(text: str) -> tuple[str, int] | None:
    """The organisation and rank of the last level that a name mentions."""
    found = _WORD.findall(text.lower().replace("star league", ""))
    return _WORDS[found[-1]] if found else None


def kind_of(unit: Unit) -> str:
    """As `Element.kind`, with artillery among the vehicles."""
    if unit.element:
        return "vehicle" if unit.element.kind == "artillery" else unit.element.kind
    if unit.card:
        return _CARD_KINDS.get(unit.card.type, "vehicle")
    if unit.design:
        return kind_named(unit.design.kind).arm
    return "vehicle" if unit.entry.get("motive") else "mech"


def is_whole(unit: Unit) -> bool:
    """Whether it is a company or battalion that was typed in as one piece."""
    return bool(unit.counter or unit.combat_element) and not (unit.design or unit.card or unit.element)


def lance_size(organisation: str, kind: str) -> int:
    """How many units of a kind make a full lance, Star or Level II."""
    return 1 if kind == "dropship" else _OTHER_SIZES.get((organisation, kind), TIERS[organisation][0].usual)


def main_kind(units: Sequence[Unit]) -> str:
    """The commonest kind of unit, such as `mech` or `infantry`."""
    kinds = Counter(kind_of(unit) for unit in units if not is_whole(unit))
    return kinds.most_common(1)[0][0] if kinds else ""


def by_kind(units: Sequence[Unit]) -> dict[str, list[Unit]]:
    kinds: dict[str, list[Unit]] = {}
    for unit in units:
        kinds.setdefault(kind_of(unit), []).append(unit)
    return kinds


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

    Afterwards only a formation of rank 1 holds units, apart from whole typed-in counters and Combat Elements.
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
    """A lance's own units, without any whole formation that was typed in."""
    return [unit for unit in lance.units if not is_whole(unit)]


class _Organiser:
    """Groups a force's units and names its levels. `taken` holds the names that the player has used."""

    def __init__(self, organisation: str, taken: set[str]) -> None:
        self.organisation = organisation
        self.taken = taken
        self.tiers = TIERS[organisation]
        self.numbers: Counter[str] = Counter()

    def formation(self, given: Formation, nested: bool = True) -> Formation:
        singles = members(given)
        stated = self.stated_rank(given)
        if singles and not given.formations and self.is_one_lance(given, singles, stated, nested):
            return self.levelled(given, LANCE)
        children = self.as_lances(given, singles)
        for child in given.formations:
            children.append(self.named(self.formation(replace(child, type=child.type or given.type))))
        for below, tier in zip(self.tiers, self.tiers[1:], strict=False):
            children = self.bunched(children, below, tier, stated)
        highest = max((child.rank for child in children), default=0)
        above = next((tier.rank for tier in self.tiers if tier.rank > highest), ARMY) if highest else 0
        whole = tuple(unit for unit in given.units if is_whole(unit))
        organised = replace(given, type="", units=whole, formations=tuple(children))
        return self.levelled(organised, max(above, stated) if highest else 0)

    def stated_rank(self, given: Formation) -> int:
        found = level_named(given.level) or level_named(given.name)
        if not found:
            return 0
        # Infantry go by a name one size up: three platoons are a company, and fight as a lance does.
        on_foot = found[0] == "inner sphere" and main_kind(given.all_units) == "infantry"
        rank = found[1] - 1 if on_foot else found[1]
        return max(LANCE, rank)

    def is_one_lance(self, given: Formation, singles: list[Unit], stated: int, nested: bool) -> bool:
        if stated > LANCE and (nested or given.level):
            return False
        if len(singles) <= lance_size(self.organisation, main_kind(singles)):
            return True
        meant = nested or stated == LANCE or bool(given.type)
        return meant and (len(singles) <= LARGEST_LANCE or self.is_nova(singles))

    def is_nova(self, units: Sequence[Unit]) -> bool:
        kinds = {kind: len(found) for kind, found in by_kind(units).items()}
        paired = self.organisation == "clan" and kinds.keys() == {"mech", "battle armor"}
        return paired and len(units) > LARGEST_LANCE and max(kinds.values()) <= 5

    def as_lances(self, given: Formation, singles: list[Unit]) -> list[Formation]:
        if singles and len(singles) <= self.tiers[0].usual:
            groups = [singles]
        else:
            kinds = by_kind(singles).items()
            groups = [
                g for kind, units in kinds for g in in_groups(units, lance_size(self.organisation, kind))
            ]
        made = [
            self.levelled(
                Formation("", "", given.type, tuple(group), (), given.supports, place=given.place), LANCE
            )
            for group in groups
        ]
        if len(made) == 1 and given.formations:
            # The name must stay short enough for a roster to hold.
            return [replace(made[0], name=f"{given.name[:175]} Command {_titled(made[0].level)}".strip())]
        return [self.named(lance) for lance in made]

    def bunched(self, children: list[Formation], below: Tier, tier: Tier, stated: int) -> list[Formation]:
        """The children, with those of the rank below put into formations of this tier if they are many."""
        loose = [child for child in children if below.rank <= child.rank < tier.rank]
        if len(loose) < 2:
            return children
        arms: dict[str, list[Formation]] = {}
        for child in loose:
            arms.setdefault(main_kind(child.all_units), []).append(child)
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
        others = _OTHER_NAMES.get(main_kind(units), ()) if self.organisation == "inner sphere" else ()
        if 0 < rank <= len(others):
            return others[rank - 1]
        if rank == LANCE and self.is_nova(units):
            return "Nova"
        if rank == COMPANY and self.organisation == "clan":
            kinds = Counter(main_kind(star.units) for star in formation.formations)
            novas = kinds["battle armor"] >= kinds["mech"] > 0 or all(
                star.level == "Nova" for star in formation.formations
            )
            stars = kinds["mech"] if novas else len(formation.formations)
            level = "Trinary" if stars > 2 else "Binary"
            return f"Supernova {level}" if novas else level
        return next((tier.name for tier in self.tiers if tier.rank == rank), "force")

    def named(self, formation: Formation) -> Formation:
        """With the next free name of its level, such as `Lance 2`, if it has none."""
        name = formation.name
        while not name:
            self.numbers[formation.level] += 1
            mark = " #" if formation.level.startswith("Level") else " "
            name = f"{_titled(formation.level)}{mark}{self.numbers[formation.level]}"
            name = "" if name in self.taken else name
        return formation if name == formation.name else replace(formation, name=name)


def _titled(level: str) -> str:
    return level.title() if level.islower() else level
