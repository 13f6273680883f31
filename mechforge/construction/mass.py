"""What each component of a 'Mech weighs."""

from decimal import Decimal

from mechforge.construction.mounts import SlotContents
from mechforge.construction.sizes import Sizes
from mechforge.core.location import CT, HD, SIDE_TORSOS, Location
from mechforge.core.rounding import divide_up, half_ton_up
from mechforge.rulesets.components import Structure
from mechforge.rulesets.equipment import Equipment
from mechforge.units.mech import Frame

# The heading under which each category of item is weighed. Any other is "equipment".
ITEM_HEADINGS = {
    "energy": "weapons",
    "ballistic": "weapons",
    "missile": "weapons",
    "artillery": "weapons",
    "physical": "weapons",
    "ammunition": "ammunition",
}


ARMORED_SLOT_KG = 500
_ARMORED_COCKPIT_KG = 1000


def masses_kg(sizes: Sizes, contents: SlotContents, armor_kg: int) -> dict[str, int]:
    """The weight of each component, in the order of a technical readout.

    Components that not every 'Mech has are left out when they weigh nothing.
    """
    frame = sizes.frame
    extra_sinks = max(0, frame.heat_sinks - frame.engine.free_sinks)
    masses = {
        "structure": _structure_kg(sizes),
        "engine": sizes.engine_kg,
        "gyro": _gyro_kg(sizes),
        "cockpit": frame.cockpit.mass_kg,
        "heat sinks": extra_sinks * sizes.mass_kg(frame.sink),
        "armor": armor_kg,
    }
    optional = dict.fromkeys(("jump jets", "weapons", "ammunition", "equipment"), 0)
    for mount in contents.mounts + contents.slotless:
        item = mount.item
        if item.category != "heat-sink":
            heading = (
                "jump jets" if "jump-jet" in item.flags else ITEM_HEADINGS.get(item.category, "equipment")
            )
            optional[heading] += mount.mass_kg
    optional["armored components"] = _component_armor_kg(contents)
    if not frame.engine.reactor:
        powered_kg = sum(mount.mass_kg for mount in contents.mounts if needs_power(mount.item))
        optional["power amplifiers"] = half_ton_up(divide_up(powered_kg, 10))
    if frame.body in ("lam", "quadvee"):
        optional["conversion gear"] = _conversion_gear_kg(frame)
    return masses | {name: mass for name, mass in optional.items() if mass}


def _structure_kg(sizes: Sizes) -> int:
    """The internal structure: a share of the 'Mech's tonnage, and a tenth more on a tripod.

    1985 rulebook, "Allocate Tonnage For Internal Structure".
    """
    frame = sizes.frame
    if frame.donors:
        total = Decimal(0)
        for location, donor in frame.donors.items():
            whole_kg = sizes.rounded(donor.tons * _share_of_tonnage(donor.structure, donor.tons) * 1000)
            total += whole_kg * share_of_structure(location)
        return sizes.rounded(total)
    kg_per_ton = 1100 if frame.body == "tripod" else 1000
    return sizes.rounded(frame.tons * _share_of_tonnage(frame.structure, frame.tons) * kg_per_ton)


def _share_of_tonnage(structure: Structure, tons: int) -> Decimal:
    return structure.superheavy_share if tons > 100 else structure.share


def share_of_structure(location: Location) -> Decimal:
    """The part of a whole internal structure that one location of a FrankenMech stands for.

    A tripod's third leg brings its total to 1.1, as for any tripod.
    """
    if location == HD:
        return Decimal("0.05")
    if location == CT:
        return Decimal("0.25")
    return Decimal("0.15") if location in SIDE_TORSOS else Decimal("0.1")


def _gyro_kg(sizes: Sizes) -> int:
    """The gyro: a ton for each 100 of the engine's rating or part of it, times its type's factor.

    1985 rulebook, "Add Control Components".
    """
    standard_tons = divide_up(sizes.frame.rating, 100)
    return sizes.rounded(standard_tons * sizes.frame.gyro.factor * 1000)


def _component_armor_kg(contents: SlotContents) -> int:
    """Component armor: half a ton for each armored slot, and a ton for the cockpit."""
    slots = sum(system != "cockpit" for system in contents.armored_systems)
    slots += sum(len(mount.positions) for mount in contents.mounts if mount.armored)
    cockpit_kg = _ARMORED_COCKPIT_KG if "cockpit" in contents.armored_systems else 0
    return slots * ARMORED_SLOT_KG + cockpit_kg


def needs_power(item: Equipment) -> bool:
    """Whether an item draws power, which a unit with no reactor must supply through amplifiers."""
    if "capacitor" in item.flags:
        return True
    return item.category == "energy" and (not item.ammo or "plasma" in item.flags)


def _conversion_gear_kg(frame: Frame) -> int:
    """The gear with which a Land-Air 'Mech (LAM) or a QuadVee changes mode, rounded up to a whole ton."""
    percent = 15 if frame.bimodal else 10
    return divide_up(frame.tons * percent, 100) * 1000
