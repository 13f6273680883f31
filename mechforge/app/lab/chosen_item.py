"""What can be done with the item that a player has chosen in the slots."""

from typing import NamedTuple

from mechforge.app.equipment import Item, item_line
from mechforge.app.lab.catalogue import ammunition_for
from mechforge.app.lab.opening import Form
from mechforge.app.lab.quirks import ListedQuirk, weapon_quirks
from mechforge.app.lab.slots import Origin, Row, is_counted, is_slot_by_slot, item_rows
from mechforge.construction.layout import is_sink_or_jet
from mechforge.construction.mounts import is_one_per_mech
from mechforge.core.location import SIDE_TORSOS, Location, adjoin
from mechforge.core.rounding import figure
from mechforge.formats.design_yaml import can_be_in_a_pod
from mechforge.rulesets.equipment import Level


class ChosenItem(NamedTuple):
    """`marks` are the ways of mounting that are offered, each with whether it is set.

    `splits` are the slots that it has in each location to which it may be split. `another` and `ammunition`
    name the items that can be added beside it, and are empty if there is none.
    """

    row: Row
    line: Item
    marks: dict[str, bool]
    splits: dict[Location, int]
    another: str
    ammunition: str
    quirks: list[ListedQuirk]
    can_shift: bool
    can_be_removed: bool


def chosen_item(form: Form, address: str) -> ChosenItem | None:
    row = next((row for row in item_rows(form) if row.address == address), None)
    if row is None:
        return None
    draft = form.draft
    item = row.item
    line = item_line(item, draft.catalogue)
    if row.mount:
        line = line._replace(tons=figure(row.mount.mass_kg / 1000), slots=len(row.mount.positions))
    is_single = is_slot_by_slot(item) or is_one_per_mech(item)
    is_repeatable = not (is_counted(item) or is_single or item.category == "unknown")
    return ChosenItem(
        row,
        line,
        marks=_marks(form, row),
        splits=_splits(form, row),
        another=draft.catalogue.name_of(item, draft.frame.tech) if is_repeatable else "",
        ammunition=ammunition_for(item, draft),
        quirks=[each for each in weapon_quirks(draft) if row.mount in each.weapons],
        can_shift=row.origin == Origin.LISTED
        and bool(row.entry and row.location)
        and not is_slot_by_slot(item),
        can_be_removed=is_sink_or_jet(item) or not is_counted(item),
    )


def _marks(form: Form, row: Row) -> dict[str, bool]:
    """A mark is offered where it may make sense, and always where it is set, so that it can be cleared."""
    draft = form.draft
    item = row.item
    is_whole = row.location is not None and not is_slot_by_slot(item)
    offered = {
        "rear": item.is_weapon and row.location not in draft.frame.body.arms,
        "turret": item.is_weapon and draft.mech.has("turret"),
        "pod": draft.frame.omni and can_be_in_a_pod(item) and "configurations" not in draft.design.places,
        "armored": draft.rules in (None, Level.EXPERIMENTAL.label) and not item.is_ammunition,
        "partner": draft.frame.superheavy and row.size == 1 and item.category in ("ammunition", "heat-sink"),
    }
    marks = {mark: bool(getattr(row.slot, mark)) for mark in offered}
    if form.configuration:
        del marks["pod"]
    return {mark: is_set for mark, is_set in marks.items() if is_whole and (is_set or offered[mark])}


def _splits(form: Form, row: Row) -> dict[Location, int]:
    entry = row.entry
    draft = form.draft
    may_split = "splittable" in row.item.flags or (draft.frame.superheavy and row.item.is_weapon)
    if entry is None or entry.location is None or not (may_split or entry.split):
        return {}
    pieces = {location: slots for location, slots, _ in entry.split}
    others = [each for each in draft.mech.slots if adjoin(entry.location, each)]
    if row.item.category != "artillery":  # Nothing else is large enough to need both side torsos.
        others = [each for each in others if each in pieces or {each, entry.location} != set(SIDE_TORSOS)]
    return {each: pieces.get(each, 0) for each in others if each not in draft.design.pinned}
