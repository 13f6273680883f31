"""What the quirks that a design states mean: which quirk each is, and which weapon has it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from mechforge.core.location import HD, ON_A_QUAD, Location, find_location
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.quirks import Kind, Quirk
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Mech, Mount, Position
from mechforge.units.mounted import Mounted

W = TypeVar("W", bound=Mounted)


class UnitQuirk(NamedTuple):
    """A quirk of the whole unit. `value` is what follows its colon, such as the year of `obsolete:2780`."""

    quirk: Quirk
    value: str


class WeaponQuirk(NamedTuple, Generic[W]):
    """A quirk of one weapon."""

    quirk: Quirk
    mount: W


class UnclearQuirk(NamedTuple):
    """A stated quirk that is unknown or has no weapon. `key` is the key of a design file that states it."""

    text: str
    key: str
    message: str
    help: str


@dataclass(slots=True, eq=False, repr=False)
class StatedQuirks(Generic[W]):
    """A unit's quirks, each once, in the order in which its design states them."""

    unit: list[UnitQuirk] = field(default_factory=list)
    weapon: list[WeaponQuirk[W]] = field(default_factory=list)
    unclear: list[UnclearQuirk] = field(default_factory=list)

    def labels(self) -> list[str]:
        """Each quirk as a sheet prints it. An unclear one is printed as it was typed."""
        labels = [f"{quirk.name} ({value})" if value else quirk.name for quirk, value in self.unit]
        labels += [f"{quirk.name}: {mount.label}" for quirk, mount in self.weapon]
        return labels + [unclear.text for unclear in self.unclear]


class Armament(NamedTuple, Generic[W]):
    """How a weapon quirk picks out the weapons of one unit.

    `meant` gives them from the parts that follow the quirk's name. `example` is such parts, as in `RA:PPC`,
    or is empty if it has no weapon. `noun` is what a message calls the unit.
    """

    noun: str
    meant: Callable[[list[str]], Sequence[W]]
    example: str


def quirks_of(mech: Mech, ruleset: Ruleset) -> StatedQuirks[Mount]:
    """Look up each quirk that a 'Mech's design states."""
    first = next((mount for mount in mech.mounts if mount.item.is_weapon), None)
    example = f"{first.location.code}:{first.item.name}" if first else ""
    meant = partial(weapons_meant, mech=mech, catalogue=ruleset.catalogue)
    return stated_quirks(mech, Armament("'Mech", meant, example), ruleset)


def stated_quirks(design: BuiltDesign, armament: Armament[W], ruleset: Ruleset) -> StatedQuirks[W]:
    """Look up each quirk that a design of any kind states, by its code or its name."""
    found: StatedQuirks[W] = StatedQuirks()
    for text in design.identity.quirks:
        name, _, value = text.partition(":")
        quirks = ruleset.quirks.find(name, "unit", design.tech)
        if not quirks:
            found.unclear.append(_unknown_quirk(text, "unit", design.tech, armament, ruleset))
        for quirk in quirks:
            stated = UnitQuirk(quirk, value.strip())
            if stated not in found.unit:
                found.unit.append(stated)
    for text in design.identity.weapon_quirks:
        _add_weapon_quirk(text, design.tech, armament, ruleset, found)
    return found


def megamek_slot_number(mech: Mech, position: Position) -> int:
    """A slot's number as MegaMek counts it: from 0, after closing the gaps in every location but the head."""
    location, index = position
    if location == HD:
        return index
    return index - mech.slots[location][:index].count(None)


def _unknown_quirk(
    text: str, kind: Kind, tech: Tech, armament: Armament[W], ruleset: Ruleset
) -> UnclearQuirk:
    """What to say of a quirk that is not among those of its kind. It may be of the other kind."""
    name = text.partition(":")[0].strip()
    key = "quirks" if kind == "unit" else "weapon_quirks"
    if kind == "unit" and ruleset.quirks.find(name, "weapon", tech):
        remedy = f"put it under `weapon_quirks`, and {_how_to_name_a_weapon(name, armament)}"
        return UnclearQuirk(text, key, f"`{name}` is a quirk of one weapon, and names none", remedy)
    if kind == "weapon" and ruleset.quirks.find(name, "unit", tech):
        return UnclearQuirk(text, key, f"`{name}` is a quirk of a whole unit", "put it under `quirks`")
    spellings = ruleset.quirks.spellings(kind)
    # `Rugged` is the start of two names, and too unlike either to pass for a misspelling.
    longer = [f"`{each}`" for each in spellings if name and each.startswith(f"{name.title()} (")]
    if longer:
        remedy = f"write {listed(longer, 'or')}"
    else:
        remedy = did_you_mean(name, spellings, "`mechforge tables -o DIR` writes the list, as quirks.csv")
    return UnclearQuirk(text, key, f"there is no quirk called `{name}`", remedy)


def _add_weapon_quirk(
    text: str, tech: Tech, armament: Armament[W], ruleset: Ruleset, found: StatedQuirks[W]
) -> None:
    name, *where = (part.strip() for part in text.split(":"))
    quirks = ruleset.quirks.find(name, "weapon", tech)
    if not quirks:
        found.unclear.append(_unknown_quirk(text, "weapon", tech, armament, ruleset))
        return
    mounts = armament.meant(where)
    if not mounts:
        message = f"the weapon quirk `{text}` names no weapon of this {armament.noun}"
        found.unclear.append(
            UnclearQuirk(text, "weapon_quirks", message, _how_to_name_a_weapon(name, armament))
        )
    for mount in mounts:
        stated = WeaponQuirk(quirks[0], mount)
        if stated not in found.weapon:
            found.weapon.append(stated)


def weapons_meant(where: list[str], mech: Mech, catalogue: Catalogue) -> list[Mount]:
    """The weapons that the rest of a weapon quirk picks out, by a location, a slot and a name.

    With no slot, it means every weapon of that name. A slot that holds something else has moved since the
    quirk was written, and then the nearest weapon of that name in the location is meant.
    """
    location: Location | None = None
    slot: int | None = None
    name = ""
    for part in filter(None, where):
        if part.isdecimal() and len(part) <= 2:
            slot = int(part)
        elif stated := find_location(part):
            location = ON_A_QUAD.get(stated, stated) if mech.frame.body.four_legged else stated
        else:
            name = part
    mounts = [
        mount for mount in counted_as_weapons(mech.mounts) if location is None or location in mount.locations
    ]
    if name:
        mounts = mounts_called(name, mounts, mech.tech, catalogue)
    if location is None or slot is None:
        return mounts if name else []

    def distance(mount: Mount) -> int:
        numbers = [megamek_slot_number(mech, at) for at in mount.positions if at[0] == location]
        return min(abs(number - slot) for number in numbers)

    nearest = sorted(mounts, key=distance)[:1]
    return [mount for mount in nearest if name or distance(mount) == 0]


def counted_as_weapons(mounts: Sequence[W]) -> list[W]:
    """All that can have a weapon quirk. MegaMek counts TAG, C3 masters and the like as weapons."""
    never = ("ammunition", "heat-sink", "movement", "myomer", "enhancement")
    return [mount for mount in mounts if mount.item.category not in never]


def mounts_called(name: str, mounts: Sequence[W], tech: Tech, catalogue: Catalogue) -> list[W]:
    """The mounts that go by a name, of either tech base."""
    items = (catalogue.find_slot(name), catalogue.find(name, tech))
    names = {match_key(item.name) for item in items if item} | {match_key(name)}
    return [mount for mount in mounts if match_key(mount.item.name) in names]


def _how_to_name_a_weapon(quirk: str, armament: Armament[W]) -> str:
    if not armament.example:
        return "delete it, or mount the weapon"
    return f"name the location and the weapon, as in `{quirk}:{armament.example}`"
