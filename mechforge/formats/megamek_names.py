"""The name by which MegaMek knows each item.

MegaMek drops a slot whose name it does not know. It also keeps an Inner Sphere and a Clan version of many
things that are one item in our catalogue, such as SRM ammunition and endo steel.
"""

from typing import NamedTuple

from mechforge.core.location import Location
from mechforge.rulesets.equipment import Equipment, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Mech

_PREFIXES = {Tech.INNER_SPHERE: ("IS",), Tech.CLAN: ("CL", "Clan")}
_OTHER = {Tech.INNER_SPHERE: Tech.CLAN, Tech.CLAN: Tech.INNER_SPHERE}
# The special loads that MegaMek lacks for each tech base's bins.
_MISSING_LOADS = {
    Tech.INNER_SPHERE: ("artemis-v", "harpoon"),
    Tech.CLAN: ("semi-guided", "magnetic-pulse", "harpoon"),
}


class MegaMekName(NamedTuple):
    """The name to write. It is not `exact` if MegaMek lacks the item, or lacks a bin's special load."""

    text: str
    exact: bool = True


def megamek_name(item: Equipment, location: Location, mech: Mech, ruleset: Ruleset) -> MegaMekName:
    """The name of an item in one of a 'Mech's locations."""
    return name_for_tech(item, item.tech or _tech_in_use(item, location, mech), ruleset)


def name_for_tech(item: Equipment, tech: Tech, ruleset: Ruleset) -> MegaMekName:
    """The name of an item, which is that of `tech`'s version if both tech bases have one."""
    if item.munition:
        return _special_bin_name(item, item.tech or tech, ruleset)
    if not item.slot_names:
        return MegaMekName(f"{item.tech.prefix} {item.name}" if item.tech else item.name, exact=False)
    return MegaMekName(_spelling(item, tech))


def artemis_loads(design: BuiltDesign, ruleset: Ruleset) -> dict[Equipment, Equipment]:
    """The Artemis bin for each plain one that feeds a launcher with Artemis.

    A designer who names the Artemis load for a launcher means its plain bins to be plain.
    """
    load_for_ammo = {}
    for weapon in design.weapons:
        if weapon.addon and "artemis" in weapon.addon.item.flags:
            mark_five = weapon.addon.item.id == "clan-artemis-v-fcs"
            load_for_ammo[weapon.item.ammo] = "artemis-v" if mark_five else "artemis"
    bins = [mount.item for mount in design.all("ammunition")]
    already_loaded = {item.ammo for item in bins if "artemis" in item.id}
    loads = {}
    for item in bins:
        if item.ammo in load_for_ammo and item.ammo not in already_loaded and not item.munition:
            name = f"{item.name} ({load_for_ammo[item.ammo]})"
            if found := ruleset.catalogue.find(name, item.tech or design.tech):
                loads[item] = found
    return loads


def _tech_in_use(item: Equipment, location: Location, mech: Mech) -> Tech:
    """Whose version of a shared item this is: a filler follows its component, and a bin its weapons."""
    frame = mech.frame
    if item.category == "structure":
        return frame.structure.tech or frame.tech
    if item.category == "armor":
        return frame.armor_types[location].tech or frame.tech
    return tech_of_item(item, mech)


def tech_of_item(item: Equipment, design: BuiltDesign) -> Tech:
    """Whose version of an item a design has. A bin follows its weapons, and other shared gear the chassis."""
    if item.is_ammunition and design.mixed and not item.tech:
        makes = {mount.item.tech for mount in design.weapons if mount.item.ammo == item.ammo}
        if makes == {_OTHER[design.tech]}:
            return _OTHER[design.tech]
    return item.tech or design.tech


def _spelling(item: Equipment, tech: Tech) -> str:
    """MegaMek's commonest spelling of an item, other than those that name the wrong tech base."""
    if item.tech:
        return item.slot_names[0]
    fitting = [name for name in item.slot_names if not name.startswith(_PREFIXES[_OTHER[tech]])]
    if item.category in ("structure", "armor"):
        # MegaMek takes a bare `Ferro-Fibrous` for the chassis's own make, so say which it is.
        fitting.sort(key=lambda name: not name.startswith(_PREFIXES[tech]))
    return (fitting or item.slot_names)[0]


def _special_bin_name(item: Equipment, tech: Tech, ruleset: Ruleset) -> MegaMekName:
    """A plain bin's name with each of its loads worked in. A load that MegaMek lacks is left out."""
    plain_id, *loads = item.id.split("+")
    plain = ruleset.catalogue[plain_id]
    lacks_a_load = any(load in _MISSING_LOADS[tech] for load in loads)
    if lacks_a_load and plain.tech is None and not set(loads).intersection(_MISSING_LOADS[_OTHER[tech]]):
        # Either tech base's bin feeds the launcher, so take the one that has the load.
        tech = _OTHER[tech]
    name, exact = name_for_tech(plain, tech, ruleset)
    for load in loads:
        word = ruleset.table("munitions")[load]["mtf_suffix"]
        if not word or load in _MISSING_LOADS[tech]:
            exact = False
        elif _is_for_an_autocannon(plain, ruleset) and "Ammo" in name:
            before, _, after = name.rpartition("Ammo")
            name = f"{before}{word} Ammo{after}"
        elif tech == Tech.CLAN and _is_marked_as_clan(load, plain):
            name = f"{name} (Clan) {word}"
        else:
            name = f"{name} {word}"
    return MegaMekName(name, exact)


def _is_for_an_autocannon(plain: Equipment, ruleset: Ruleset) -> bool:
    """An autocannon's load stands before the word `Ammo`, as in `IS Precision Ammo AC/20`."""
    return any("autocannon" in weapon.flags for weapon in ruleset.catalogue.weapons_firing(plain))


def _is_marked_as_clan(load: str, plain: Equipment) -> bool:
    """A Clan missile's load follows `(Clan)`, except for incendiaries and a torpedo's Artemis IV."""
    torpedo = plain.flags.get("munitions") == "torpedo"
    return load != "incendiary" and not (torpedo and load == "artemis")
