"""Finding a faction by its key or by any of its names, and tracing its parents."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.text import listed, match_key, suggestions
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.units.factions import Faction

HOUSES = ("CC", "DC", "FS", "FWL", "LA")
INVADING_CLANS = ("CGB", "CJF", "CSJ", "CW")
COM_GUARDS = ("CS", "WOB")
"""The factions that are organised in Level IIs."""
INVASION_YEAR = 3049
"""The first year in which the Clans meet anyone else."""

UNKNOWN_FACTION = Code("unknown-faction", "No faction has that key or name, or several have.")
UNKNOWN_RATING = Code("unknown-rating", "The faction has no equipment rating of that name.")

_TITLE = re.compile(r"^\s*(the\s+)?(house\s+|clan\s+)?", re.IGNORECASE)


class Rating(NamedTuple):
    """A grade of equipment, and how many steps it stands from each end of its faction's scale."""

    name: str
    above_worst: int
    below_best: int


def items_in(row: Row, column: str) -> list[str]:
    """The items of a cell that has semicolons between them."""
    return [item.strip() for item in row[column].split(";") if item.strip()]


class Directory:
    """Every faction that is known. Of two with one key, the first is taken.

    The best-known factions are always among them, with the names that players use.
    """

    def __init__(self, factions: Iterable[Faction], ruleset: Ruleset) -> None:
        self._well_known = ruleset.table("faction_names")
        well_known = (
            Faction(row.key, row["name"], parents=items_in(row, "general_list")) for row in self._well_known
        )
        self._by_key: dict[str, Faction] = {}
        for faction in (*factions, *well_known):
            for key in (faction.key, *faction.aliases):
                self._by_key.setdefault(key, faction)

    def with_key(self, key: str) -> Faction:
        """A key that no file describes is a faction with no parent."""
        return self._by_key.get(key) or Faction(key, key)

    def with_mul_id(self, number: int) -> Faction | None:
        """The faction that has this number in the Master Unit List, if it is one that we know."""
        rows = (row for row in self._well_known if str(number) in items_in(row, "mul_ids"))
        return next((self.with_key(row.key) for row in rows), None)

    def called(self, typed: str) -> list[Faction]:
        """The factions that a key or name could mean. `House`, `Clan` and `the` may be left off."""
        if typed in self._by_key:
            return [self._by_key[typed]]
        for spelling in (match_key(typed), _bare(typed)):
            for names in self._names:
                if keys := names.get(spelling):
                    return [self._by_key[key] for key in keys]
        return []

    def find(self, typed: str, others: Iterable[str] = ()) -> Faction:
        """Raises InputError, with suggestions from these names and any `others`, unless one faction fits."""
        found = self.called(typed)
        if len(found) == 1:
            return found[0]
        if found:
            choices = listed((f"`{faction.key}`" for faction in found), "or")
            message = f"{len(found)} factions are called `{typed}`"
            raise InputError(UNKNOWN_FACTION(message, help=f"give the key of one: {choices}"))
        near = self._near(typed) or [f"`{name}`" for name in suggestions(typed, others)]
        remedy = "give a key or a name, such as FS or Davion; `mechforge library factions` lists them"
        if near:
            remedy = f"did you mean {listed(near, 'or')}?"
        raise InputError(UNKNOWN_FACTION(f"there is no faction called `{typed[:100]}`", help=remedy))

    def name_to_write(self, faction: Faction) -> str:
        """Its name for a roster, or its key where the name would not find it again."""
        found = self.called(faction.name)
        return faction.name if [each.key for each in found] in ([], [faction.key]) else faction.key

    @property
    def factions(self) -> list[Faction]:
        return sorted({each.key: each for each in self._by_key.values()}.values(), key=lambda each: each.name)

    def lineage(self, faction: Faction) -> list[Faction]:
        """The faction, then its parents, then theirs."""
        found = [faction]
        for each in found:
            for parent in map(self.with_key, each.parents):
                if parent not in found:
                    found.append(parent)
        return found

    def organisation(self, faction: Faction) -> str:
        """Whether it fights in lances (`inner sphere`), Stars (`clan`) or Level IIs (`com guard`)."""
        keys = {each.key for each in self.lineage(faction)}
        if faction.key.partition(".")[0] in COM_GUARDS:
            return "com guard"
        # Older tables mark the Terran Hegemony as a Clan, though its parent is the Inner Sphere.
        return "clan" if "CLAN" in keys or (faction.clan and "IS" not in keys) else "inner sphere"

    def names_of(self, faction: Faction) -> list[str]:
        """Its key, and every name that it goes by."""
        by_players = [name for name, key in self._players_names() if key == faction.key]
        return [faction.key, faction.name, *faction.later_names, *by_players]

    def ratings_of(self, faction: Faction) -> Sequence[str]:
        """Its equipment ratings, the worst first. A faction that states none uses its parent's."""
        return next((each.ratings for each in self.lineage(faction) if each.ratings), ())

    def rating(self, faction: Faction, typed: str | None) -> Rating | None:
        """The rating of that name, or with none, the faction's only one. Raises InputError if it has no such.

        A faction with a single rating stands at that step of its parent's scale.
        """
        own = self.ratings_of(faction)
        if typed is None and len(own) != 1:
            return None
        name = own[0] if typed is None else _spelt_as_in(own, typed, faction)
        scales = (each.ratings for each in self.lineage(faction))
        scale = next((scale for scale in scales if len(scale) > 1 and name in scale), own)
        place = scale.index(name)
        return Rating(name, above_worst=place, below_best=len(scale) - 1 - place)

    @cached_property
    def _names(self) -> list[dict[str, list[str]]]:
        """The keys of the factions that each spelling could mean, the likelier kinds of name first."""
        factions = self.factions
        kinds_of_name = (
            [(key, faction.key) for key, faction in self._by_key.items()],
            self._players_names(),
            [(faction.name, faction.key) for faction in factions],
            [(name, faction.key) for faction in factions for name in faction.later_names],
        )
        tiers = []
        for pairs in kinds_of_name:
            tier: dict[str, list[str]] = {}
            for name, key in pairs:
                for spelling in {match_key(name), _bare(name)}:
                    if spelling and key not in tier.setdefault(spelling, []):
                        tier[spelling].append(key)
            tiers.append(tier)
        return tiers

    def _players_names(self) -> list[tuple[str, str]]:
        return [
            (name, row.key)
            for row in self._well_known
            for name in (row["name"], *items_in(row, "other_names"))
        ]

    def _near(self, typed: str, most: int = 4) -> list[str]:
        """Factions to suggest: those whose names hold what was typed, or else are spelt most like it."""
        names = dict(self._players_names())
        for faction in self.factions:
            for name in (faction.name, *faction.later_names, faction.key):
                names.setdefault(name, faction.key)
        wanted = _bare(typed)
        near = [name for name in names if len(wanted) > 3 and wanted in match_key(name)]
        if not near:
            bare = {_TITLE.sub("", name): name for name in reversed(names)}
            near = [bare[name] for name in suggestions(wanted, bare)]
        one_each: dict[str, str] = {}
        for name in near:
            one_each.setdefault(names[name], name)
        return [f"`{name}` ({key})" for key, name in one_each.items()][:most]


def _bare(name: str) -> str:
    return match_key(_TITLE.sub("", name))


def _spelt_as_in(ratings: Sequence[str], typed: str, faction: Faction) -> str:
    for rating in ratings:
        if match_key(rating) == match_key(typed):
            return rating
    remedy = f"give {listed(ratings, 'or')}" if ratings else "leave out --rating"
    raise InputError(UNKNOWN_RATING(f"{faction.name} has no equipment rating `{typed[:60]}`", help=remedy))
