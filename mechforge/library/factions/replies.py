"""Replies of the Master Unit List as factions' lists. Only a reply's query names its faction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mechforge.core.files import decode
from mechforge.formats.sources import Source
from mechforge.formats.unit_list import read_query
from mechforge.kinds.registry import KINDS
from mechforge.library.entry import Entry
from mechforge.library.factions.directory import Directory
from mechforge.library.factions.rarity import Rarity
from mechforge.library.official import LARGEST_REPLY, OfficialList
from mechforge.units.factions import Era, Faction

_GENERAL_LISTS = ("IS", "CLAN", "CLAN.IS", "CLAN.HW", "Periphery")


class Reply(NamedTuple):
    """A saved reply, the faction whose list it is, and its eras. With none, it is of any."""

    source: Source
    faction: Faction
    eras: Sequence[Era]

    def covers(self, year: int) -> bool:
        return not self.eras or any(era.first_year <= year <= era.last_year for era in self.eras)

    def is_for(self, faction: Faction) -> bool:
        return self.faction.key == faction.key

    @property
    def is_general(self) -> bool:
        """Whether it is a list that many factions share."""
        return self.faction.key in _GENERAL_LISTS


def read_reply(source: Source, directory: Directory, eras: Sequence[Era]) -> Reply:
    """Whose list a reply is, by its query, or else by the name of its file or folder.

    Failing both, it is the list of a faction that is called as the file is. Raises InputError if it
    is damaged.
    """
    query = read_query(decode(source.read(LARGEST_REPLY), source.label), source.label)
    by_number = [directory.with_mul_id(number) for number in query.faction_ids]
    factions = [faction for faction in by_number if faction]
    if not by_number or not all(by_number):
        factions += [(directory.called(name) or [Faction(name, name)])[0] for name in query.faction_names]
    # A query may join a faction to its general list. One that joins two factions is the list of neither.
    particular = [faction for faction in factions if faction.key not in _GENERAL_LISTS]
    owners = list({faction.key: faction for faction in particular or factions}.values())
    path = Path(source.label)
    if len(owners) != 1:
        owners = directory.called(path.stem) or directory.called(path.parent.name)
    of_eras = [era for era in eras if era.mul_id in query.era_ids]
    return Reply(source, owners[0] if len(owners) == 1 else Faction(path.stem, path.stem), of_eras)


def as_the_replies_have_it(
    replies: Iterable[Reply], by_tables: Mapping[str, Rarity], designs: Mapping[str, Entry], year: int
) -> dict[str, Rarity]:
    """A list in which the replies decide each kind of unit that they hold, and the tables any other.

    A reply has no rarities. So those of the tables serve, and without them every chassis is as likely.
    """
    official = OfficialList(reply.source for reply in replies)
    listed = [entry for entry in designs.values() if official.find(entry.name, entry.mul_id)]
    card_types = official.card_types
    kinds = {name for name, kind in KINDS.items() if card_types.intersection(kind.card_types)}
    kinds |= {entry.kind for entry in listed}
    found = {name: rarity for name, rarity in by_tables.items() if designs[name].kind not in kinds}

    built = [entry for entry in listed if (entry.year or 0) <= year]
    models = Counter(entry.chassis for entry in built)
    for entry in built:
        found[entry.name] = by_tables.get(entry.name) or Rarity(1 / models[entry.chassis])
    return found
