"""The catalogue as a vehicle sees it, and what the table `vehicle_equipment` says of each item."""

import re
from typing import NamedTuple

from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.motives import Motive, motives_of
from mechforge.rulesets.equipment import Equipment
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row

TABLES = ("vehicle_equipment",)
JUMP_JET = "vehicular-jump-jet"
SPONSONS = "sponson-turret"
SIZE_UNITS = {"sized": "ton", "mash": "theater", "drone-control": "drone"}
"""What an item's size counts, by the formula for its weight. No other item has a size."""
# A vehicle has no item of these categories, unless the item has the flag `vehicle-gear`.
_MECH_CATEGORIES = ("heat-sink", "heat", "myomer", "movement", "system", "structure", "armor")
_WHOLE = "[0-9]{1,9}"
_DECIMAL = r"[0-9]{1,3}(\.[0-9]{1,6})?"
_NUMBERED_FLAGS = {
    "percent": _WHOLE,  # Of the vehicle's tonnage, for an item whose `tons` is `share`.
    "per-ton": _WHOLE,  # C-bills, for an item whose `cost` is `by-weight`.
    "vehicle-heat": _WHOLE,  # The heat sinks that an item needs, if it is no energy weapon.
    "type-bonus": _DECIMAL,  # What it adds to the motive type's factor in Battle Value.
    "cost-factor": _DECIMAL,  # What it multiplies the whole vehicle's price by.
}
_PLACES = ("body", "front", "side", "rear", "turret", "rotor")


class Fit(NamedTuple):
    """How an item fits a vehicle.

    It takes `slots` item slots, once for all of its kind if they are `shared`. `motives` are the ids of the
    motive types that can have it, and `places` the sorts of location. Either is empty for any.
    """

    slots: int = 1
    shared: bool = False
    motives: tuple[str, ...] = ()
    places: tuple[str, ...] = ()

    def allows(self, location: Location) -> bool:
        if not self.places:
            return True
        if location.is_turret:
            return "turret" in self.places
        return ("side" if location.is_side else location.value) in self.places


_USUAL_FIT = Fit()


def vehicle_catalogue(ruleset: Ruleset) -> KindCatalogue:
    return catalogue_with(ruleset, TABLES)


def is_mech_gear(item: Equipment) -> bool:
    """Whether only a 'Mech can have an item."""
    if "vehicle-gear" in item.flags:
        return False
    if item.category == "physical":
        return "tool" not in item.flags or "mech-only" in item.flags
    return item.category in _MECH_CATEGORIES or not item.flags.keys().isdisjoint(("mech-only", "lam-only"))


def check_table(ruleset: Ruleset) -> None:
    """Raises InputError if a user's overlay has put a bad value in the table."""
    ruleset.parsed(_read_fits)


def fit_of(item: Equipment, ruleset: Ruleset) -> Fit:
    return ruleset.parsed(_read_fits).get(item.id, _USUAL_FIT)


def suits_motive(item: Equipment, motive: Motive, ruleset: Ruleset) -> bool:
    motives = fit_of(item, ruleset).motives
    return not motives or motive.id in motives


def can_go_in(item: Equipment, location: Location, ruleset: Ruleset) -> bool:
    """Whether an item may be in a location. Ammunition is always in the body, and a weapon never."""
    if item.is_ammunition:
        return location == Location.BODY
    if item.bv_class == "weapon" and location in (Location.BODY, Location.ROTOR):
        return False
    return fit_of(item, ruleset).allows(location)


def usual_location(item: Equipment, ruleset: Ruleset) -> Location:
    """Where an item goes if a design does not say: in the body if it can, and a weapon in the front."""
    choices = (Location.BODY, Location.FRONT, Location.REAR, Location.ROTOR, Location.TURRET)
    return next((location for location in choices if can_go_in(item, location, ruleset)), Location.FRONT)


def _read_fits(ruleset: Ruleset) -> dict[str, Fit]:
    motives = tuple(motives_of(ruleset))
    fits = {}
    for row in ruleset.table(TABLES[0]):
        _check_flags(row)
        shared = row["item_slots"] == "one-for-all"
        fits[row.key] = Fit(
            slots=1 if shared or not row["item_slots"] else row.whole("item_slots"),
            shared=shared,
            motives=_words(row, "motives", motives),
            places=_words(row, "places", _PLACES),
        )
    return fits


def _check_flags(row: Row) -> None:
    """Refuse a flag that should have a number and has none, since sums read these as they are."""
    for flag in row["flags"].split():
        name, _, value = flag.partition("=")
        if name in _NUMBERED_FLAGS and not re.fullmatch(_NUMBERED_FLAGS[name], value):
            raise row.refusal("flags", f"a number after `{name}=`")


def _words(row: Row, column: str, known: tuple[str, ...]) -> tuple[str, ...]:
    words = tuple(row[column].lower().split())
    if not set(words) <= set(known):
        raise row.refusal(column, f"some of {' '.join(known)}")
    return words
