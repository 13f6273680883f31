"""A design's quirks as the lab lists them, with those that can be added."""

from typing import NamedTuple

from mechforge.construction.draft import Draft
from mechforge.rulesets.quirks import Quirk
from mechforge.units.mech import Mount
from mechforge.units.quirks import weapons_meant


class ListedQuirk(NamedTuple):
    """One entry of `quirks` or `weapon_quirks`: its `text` in the file, and what that means.

    `quirks` is empty if it is not known, and has two for such as `Battle Fists`, which means both arms.
    """

    key: str
    text: str
    label: str
    quirks: list[Quirk]
    weapons: list[Mount]


class QuirksView(NamedTuple):
    """`for_the_unit` are those that it does not yet have, and `for_a_weapon` all that a weapon can have."""

    listed: list[ListedQuirk]
    for_the_unit: list[Quirk]
    for_a_weapon: list[Quirk]


def quirks_view(draft: Draft) -> QuirksView:
    table = draft.ruleset.quirks
    listed = unit_quirks(draft)
    has = {quirk for each in listed for quirk in each.quirks}
    offered = [quirk for quirk in table.all("unit") if quirk not in has]
    return QuirksView(listed + weapon_quirks(draft), offered, table.all("weapon"))


def unit_quirks(draft: Draft) -> list[ListedQuirk]:
    listed = []
    for text in draft.mech.identity.quirks:
        name, _, value = text.partition(":")
        quirks = draft.ruleset.quirks.find(name, "unit", draft.frame.tech)
        label = quirks[0].name if len(quirks) == 1 else name
        listed.append(
            ListedQuirk("quirks", text, f"{label} ({value.strip()})" if value else label, quirks, [])
        )
    return listed


def weapon_quirks(draft: Draft) -> list[ListedQuirk]:
    listed = []
    for text in draft.mech.identity.weapon_quirks:
        name, *where = (part.strip() for part in text.split(":"))
        quirks = draft.ruleset.quirks.find(name, "weapon", draft.frame.tech)
        weapons = weapons_meant(where, draft.mech, draft.catalogue)
        names = dict.fromkeys(f"{mount.item.name} ({mount.location.code})" for mount in weapons)
        label = f"{quirks[0].name}: {', '.join(names)}" if quirks and weapons else text
        listed.append(ListedQuirk("weapon_quirks", text, label, quirks, weapons))
    return listed
