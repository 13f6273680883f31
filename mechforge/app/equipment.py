"""Equipment: the catalogue, or the items in it that match some words."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.app.requests import SILENT, Feedback
from mechforge.app.workspace import Workspace
from mechforge.core.rounding import figure
from mechforge.core.text import listed, match_key
from mechforge.kinds.registry import KINDS, kind_named
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.kind_catalogue import catalogue_with
from mechforge.rulesets.munitions import Munition
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

_VARIES = "varies"
"""Stands for a figure that the catalogue gives as a formula."""
_NOT_MOUNTED = ("system", "structure", "armor")
_ANY_LOAD = "special loads munitions"
"""The words that find every special load."""


@dataclass(frozen=True)
class EquipmentRequest:
    """An item must match every word. With none, the whole catalogue is listed."""

    words: tuple[str, ...] = ()


class Item(NamedTuple):
    """One item's line. A figure that the item lacks is None."""

    name: str
    tech: str
    category: str
    tons: str
    slots: int | str
    heat: int | None
    damage: str | None
    ranges: str | None
    shots: int | None
    bv: str
    level: str
    year: int | None
    id: str
    fired_by: str | None
    caveat: str | None
    mounts_on: str | None = None
    """The kinds of unit that alone can mount it. It is None for an item that a 'Mech can."""


@dataclass(frozen=True)
class FoundEquipment:
    """The items that match. If there are none, `remedy` says what to try.

    `notes` say how to write a special load, and which figures are in doubt.
    """

    items: list[Item]
    remedy: str = ""
    notes: tuple[str, ...] = ()


class _Word(NamedTuple):
    """A word of a search, and the items for which it is a short name, as `RAC` is for rotary autocannons."""

    key: str
    meanings: list[Equipment]

    def is_short_for(self, item: Equipment) -> bool:
        """Whether the word means this item, or a weapon that this bin feeds."""
        if item.is_ammunition:
            return any(weapon.ammo == item.ammo for weapon in self.meanings)
        return item in self.meanings


def equipment(workspace: Workspace, request: EquipmentRequest, feedback: Feedback = SILENT) -> FoundEquipment:
    """The items whose description holds every word, and any that the words name as a design would.

    Bins of special ammunition are many, so they are listed only if a word asks for their load.
    """
    workspace.refresh(feedback)
    catalogue = workspace.ruleset.catalogue
    phrase = " ".join(request.words)
    words = _words_of(phrase, catalogue)
    found, loaded = matching_items(phrase, catalogue)
    notes = _loads_on_offer(found, catalogue) if words else []
    if loaded:
        found += loaded
        notes.append(f"In a design, write a bin by its name here, as in `left_torso: [{loaded[0].name}]`.")
    if words:
        notes += _caveats(found)
    else:
        notes.append("`mechforge equipment munitions` lists the special loads, such as Inferno missiles.")
    lines = [item_line(item, catalogue) for item in found]
    lines += _of_other_kinds(words, phrase, workspace.ruleset)
    return FoundEquipment(lines, "" if lines else catalogue.remedy_for(phrase), tuple(notes))


def matching_items(phrase: str, catalogue: Catalogue) -> tuple[list[Equipment], list[Equipment]]:
    """The items of the catalogue that a search finds, and the bins of special ammunition that it does."""
    words = _words_of(phrase, catalogue)
    named = [catalogue.find(phrase, tech) for tech in Tech] + catalogue.meanings_of(phrase)
    found = []
    for item in catalogue:
        if item.category not in _NOT_MOUNTED and (item in named or not _unmatched(words, item)):
            found.append(item)
    loaded = [item for each in catalogue.munitions for item in _loaded_bins(each, words, named, catalogue)]
    return found, loaded


def _words_of(phrase: str, catalogue: Catalogue) -> list[_Word]:
    return [_Word(key, catalogue.meanings_of(key)) for key in map(match_key, phrase.split()) if key]


def _of_other_kinds(words: list[_Word], phrase: str, ruleset: Ruleset) -> list[Item]:
    """The matching items that no 'Mech can mount. A word may also be the name of a kind that can."""
    lines: dict[str, Item] = {}
    for kind in map(kind_named, KINDS):
        if not kind.tables:
            continue
        catalogue = catalogue_with(ruleset, kind.tables)
        named = [catalogue.find(phrase, tech) for tech in Tech]
        kind_words = {match_key(word) for word in (kind.name, *kind.name.split("-"))}
        for item in catalogue.own_items:
            if item in named or kind_words.issuperset(_unmatched(words, item)):
                others = [str(lines[item.id].mounts_on)] if item.id in lines else []
                line = _with_trooper_figures(item_line(item, catalogue), catalogue.row_of(item))
                lines[item.id] = line._replace(mounts_on=", ".join([*others, kind.name]))
    return list(lines.values())


def _with_trooper_figures(line: Item, row: Row | None) -> Item:
    """A hand weapon's row has one trooper's damage, and a class that is the length of each range band."""
    if row is None or not row.cells.get("trooper_damage"):
        return line
    hexes = row.whole("range_class")
    ranges = f"-/{hexes}/{2 * hexes}/{3 * hexes}" if hexes else "own hex"
    return line._replace(damage=row["trooper_damage"], ranges=ranges)


def _unmatched(words: list[_Word], item: Equipment) -> list[str]:
    """The words that an item's description lacks."""
    description = match_key(f"{item.tech or ''} {item.name} {item.category} {item.level.label}")
    return [word.key for word in words if word.key not in description and not word.is_short_for(item)]


def _loaded_bins(
    munition: Munition, words: list[_Word], named: list[Equipment | None], catalogue: Catalogue
) -> list[Equipment]:
    """The bins of a load that the words name, or that they match only with the load's help."""
    description = match_key(" ".join((*munition.names, _ANY_LOAD)))
    bins = [item for item in dict.fromkeys(named) if item and item.loads[-1:] == [munition.id]]
    for plain in filter(munition.fits, catalogue):
        lacking = _unmatched(words, plain)
        # A very short word, such as `is`, would be found inside too many names.
        if any(len(word) > 2 for word in lacking) and all(word in description for word in lacking):
            loaded = catalogue.special_bin(plain, munition)
            if loaded and loaded not in bins:
                bins.append(loaded)
    return bins


def _loads_on_offer(items: list[Equipment], catalogue: Catalogue) -> list[str]:
    """A note that names the special loads which these bins can take, if there are any."""
    loads = [munition.name for munition in catalogue.munitions if any(map(munition.fits, items))]
    return [f"Special loads, written in brackets after a bin's name: {listed(loads)}."] if loads else []


def _caveats(items: list[Equipment]) -> list[str]:
    """A note for each doubt about these items' figures."""
    names_by_caveat: dict[str, list[str]] = {}
    for item in items:
        if item.caveat:
            names_by_caveat.setdefault(item.caveat, []).append(item.name)
    notes = []
    for caveat, names in names_by_caveat.items():
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        notes.append(f"{names[0]}{others}: {caveat}.")
    return notes


def item_line(item: Equipment, catalogue: Catalogue) -> Item:
    damage = _VARIES if isinstance(item.damage, str) else "/".join(map(str, item.damage))
    if item.rack and "lbx" not in item.flags:
        damage = f"{damage} x {item.rack}"
    ranges = None
    if any(item.ranges):
        ranges = "/".join(str(hexes or "-") for hexes in (item.min_range, *item.ranges))
    weapons = catalogue.weapons_firing(item) if item.is_ammunition else []
    return Item(
        name=item.name,
        tech=item.tech.prefix if item.tech else "both",
        category=item.category,
        tons=_VARIES if isinstance(item.mass_kg, str) else figure(item.mass_kg / 1000),
        slots=_VARIES if isinstance(item.slots, str) else item.slots,
        heat=item.heat or None,
        damage=damage or None,
        ranges=ranges,
        shots=item.shots or None,
        bv=_VARIES if isinstance(item.bv, str) else figure(item.bv),
        level=item.level.label,
        year=item.year or None,
        id=item.id,
        fired_by=", ".join(dict.fromkeys(weapon.name for weapon in weapons)) or None,
        caveat=item.caveat or None,
    )
