"""The official figures in a library: replies that the player has saved from the Master Unit List."""

from collections.abc import Iterable, Iterator

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.files import MEGABYTE, decode
from mechforge.core.text import match_key
from mechforge.formats.sources import Source
from mechforge.library.entry import Entry, with_card
from mechforge.library.names import chassis_names
from mechforge.units.official import OfficialUnit

LARGEST_REPLY = 50 * MEGABYTE
"""The whole Master Unit List comes to about a fifth of this."""
_TELLING_KEY = '"BFPointValue"'

NO_UNIT_LIST = Code(
    "no-unit-list", "`--official` is given, and no library holds the Master Unit List's figures."
)


def is_unit_list(source: Source) -> bool:
    """Whether a JSON file is a reply of the Master Unit List, even a damaged one."""
    try:
        return _TELLING_KEY in decode(source.read(LARGEST_REPLY), source.label)
    except InputError:
        return False


def units_in(source: Source) -> list[OfficialUnit]:
    """The units of one saved reply. Raises InputError if it is damaged."""
    from mechforge.formats.unit_list import read_unit_list

    return read_unit_list(decode(source.read(LARGEST_REPLY), source.label), source.label)


class OfficialList:
    """The units of several replies. Where two list a unit, the first that has its card is taken."""

    def __init__(self, replies: Iterable[Source]) -> None:
        units = [unit for reply in replies for unit in units_in(reply)]
        if not units:
            message = "no library holds a reply of the Master Unit List"
            remedy = "save one as a .json file, and give that to `mechforge library add` or --library"
            raise InputError(NO_UNIT_LIST(message, help=remedy))
        units.sort(key=lambda unit: unit.card is None)
        self._by_number: dict[int, OfficialUnit] = {}
        self._by_name: dict[str, OfficialUnit] = {}
        for unit in units:
            self._by_number.setdefault(unit.number, unit)
            self._by_name.setdefault(_key(unit.name), unit)
        # A unit's whole name comes before any shorter name of another.
        for unit in units:
            for name in _other_names(unit):
                self._by_name.setdefault(_key(name), unit)

    @property
    def card_types(self) -> set[str]:
        """The types of its units' cards, such as BM."""
        return {unit.card.type for unit in self._by_number.values() if unit.card}

    def find(self, name: str, number: int | None = None) -> OfficialUnit | None:
        """The unit of that number in the List, or else of that name, whatever its case and punctuation."""
        if number in self._by_number:
            return self._by_number[number]
        return self._by_name.get(_key(name))

    def priced(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """The legal entries that have an official card, with that card's figures and the official value."""
        for entry in entries:
            official = self.find(entry.name, entry.mul_id)
            if entry.valid and official and official.card:
                yield with_card(entry, official.card)._replace(bv=official.battle_value or entry.bv)


def _key(name: str) -> str:
    """A plus sign tells some models apart. `(Standard)` stands for no model at all."""
    return match_key(name.lower().removesuffix(" (standard)")) + "+" * name.count("+")


def _other_names(unit: OfficialUnit) -> list[str]:
    """A Clan unit also goes by either of its two names."""
    if unit.card and unit.card.type in ("CI", "BA"):
        return []  # The brackets in `Foot Platoon (Rifle)` hold no second name.
    return [f"{chassis} {unit.model}".strip() for chassis in chassis_names(unit.chassis)]
