"""The equipment that the lab offers for a design."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.app.equipment import Item, item_line, matching_items
from mechforge.app.lab.allowed import why_not_item
from mechforge.app.lab.slots import is_counted
from mechforge.construction import anatomy
from mechforge.construction.draft import Draft
from mechforge.core.rounding import figure
from mechforge.core.text import match_key
from mechforge.rulesets.equipment import Equipment

GROUPS = {
    "energy": "Energy",
    "ballistic": "Ballistic",
    "missile": "Missile",
    "ammunition": "Ammo",
    "physical": "Melee",
    "other": "Other",
}
LONGEST_SEARCH = 100


@dataclass(frozen=True)
class CatalogueRequest:
    """With `words`, every group is searched. `everything` also lists what the design may not have."""

    group: str = "energy"
    words: str = ""
    everything: bool = False


class Offer(NamedTuple):
    """An item as it would be on this 'Mech. `name` is what the design would call it."""

    name: str
    group: str
    line: Item
    why_not: str


class Offers(NamedTuple):
    """`hidden` counts the items that match but are not allowed, and so are left out.

    `is_of_the_chassis` is true of a search for something that a field sets, such as heat sinks.
    """

    items: list[Offer]
    hidden: int
    is_of_the_chassis: bool


def group_of(item: Equipment) -> str:
    if item.category == "artillery":
        return "ballistic"
    return item.category if item.category in GROUPS else "other"


def offers(draft: Draft, request: CatalogueRequest) -> Offers:
    """The allowed items come first: the nearest to what is typed, and then by rules level."""
    fed = _bins_for_its_weapons(draft)
    if words := request.words.strip()[:LONGEST_SEARCH]:
        plain, loaded = matching_items(words, draft.catalogue)
        items = plain + loaded
    else:
        items = [item for item in (*draft.catalogue, *fed) if group_of(item) == request.group]
    reasons = {}
    for item in items:
        if not is_counted(item) and item.category != "system":
            reasons[item] = why_not_item(item, draft) or _why_useless(item, draft, fed)
    shown = [item for item, why_not in reasons.items() if request.everything or not why_not]
    shown.sort(key=lambda item: (bool(item.munition), item.level, _in_order(item.name)))
    meant = draft.catalogue.find(words, draft.frame.tech) if words else None
    shown.sort(key=lambda item: (bool(reasons[item]), item is not meant, _unlikeness(item, words)))
    return Offers(
        [_offer(item, draft, reasons[item]) for item in shown],
        hidden=len(reasons) - len(shown),
        is_of_the_chassis=bool(words) and (not items or any(map(is_counted, items))),
    )


def _unlikeness(item: Equipment, words: str) -> tuple[bool, bool]:
    """A name that begins as typed is the nearest, and then one with words that begin as the typed ones do."""
    own = [match_key(word) for word in item.name.split()]
    has_each = all(any(each.startswith(match_key(word)) for each in own) for word in words.split())
    return not match_key(item.name).startswith(match_key(words)), not has_each


def ammunition_for(weapon: Equipment, draft: Draft) -> str:
    """The name of the plain bin for a weapon, or nothing if it needs none."""
    if not weapon.ammo or weapon.is_ammunition:
        return ""
    bins = [item for item in draft.catalogue if item.is_ammunition and item.ammo == weapon.ammo]
    suited = [item for item in bins if item.tech in (None, weapon.tech)] or bins
    return draft.catalogue.name_of(suited[0], draft.frame.tech) if suited else ""


def _bins_for_its_weapons(draft: Draft) -> dict[Equipment, None]:
    fired = {mount.item.ammo for mount in draft.mech.mounts if not mount.item.is_ammunition}
    plain = [item for item in draft.catalogue if item.is_ammunition and item.ammo in fired]
    return dict.fromkeys((*plain, *_special_bins(plain, draft)))


def _special_bins(plain: list[Equipment], draft: Draft) -> Iterator[Equipment]:
    for item in plain:
        for munition in draft.catalogue.munitions:
            if loaded := draft.catalogue.special_bin(item, munition):
                yield loaded


def _why_useless(item: Equipment, draft: Draft, fed: dict[Equipment, None]) -> str:
    if item.is_ammunition and item not in fed:
        return "no weapon fires it"
    return "" if anatomy.allowed_locations(item, draft.frame) else "not on this body"


def _in_order(name: str) -> str:
    """A name by which LRM 5 sorts before LRM 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(3), name.casefold())


def _offer(item: Equipment, draft: Draft, why_not: str) -> Offer:
    line = item_line(item, draft.catalogue)
    if item.mass_kg != "sized":
        line = line._replace(tons=figure(draft.sizes.mass_kg(item) / 1000), slots=draft.sizes.slots(item))
    return Offer(draft.catalogue.name_of(item, draft.frame.tech), group_of(item), line, why_not)
