"""A 'Mech's price in C-bills, as the Master Unit List gives it: with ammunition, and without quirks."""

from decimal import Decimal

from mechforge.construction.mass import share_of_structure
from mechforge.construction.sizes import unknown_formula
from mechforge.core.location import ARMS
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.components import Engine
from mechforge.rulesets.equipment import BLUE_SHIELD
from mechforge.units.mech import Mech, Mount
from mechforge.units.mounted import Mounted

# Muscles and actuators are priced for each ton of the 'Mech.
_STANDARD_MYOMER = 2_000
_SUPERHEAVY_MYOMER = 12_000
_SPECIAL_MYOMERS = {
    "is-triple-strength-myomer": 16_000,
    "is-prototype-triple-strength-myomer": 32_000,
    "is-industrial-triple-strength-myomer": 12_000,
    "is-super-cooled-myomer": 10_000,
}
_ARM_ACTUATORS = {"upper-arm-actuator": 100, "lower-arm-actuator": 50, "hand-actuator": 80}
_ACTUATORS_OF_A_LEG = 350

# These three are keyed by the formula that the equipment table names in an item's `cost`.
_PER_TON_OF_ITEM = {
    "targeting-computer": 10_000,
    "comms": 10_000,
    "turret": 10_000,
    "sword": 10_000,
    "ram-plate": 10_000,
    "hatchet": 5_000,
    "talons": 300,
    "partial-wing": 50_000,
}
_PER_TON_OF_MECH = {"claw": 200, "lance": 150, "spikes": 50, "sealing": 225}
_PRICED_WITH_CHASSIS = ("jump", "heat-sinks", "myomer")

CLAN_CASE_COST = 50_000
_ARMORED_SLOT = 150_000


def cost(mech: Mech, work: Working = UNRECORDED) -> int:
    """A 'Mech's price: the sum of its parts, times a factor for its weight and type."""
    work.section("Cost")
    frame = mech.frame
    structure = _structure(mech, work)
    total = _chassis(mech, work)
    structure_and_items = structure + _items(mech, work)
    if frame.body in ("lam", "quadvee"):
        share = _conversion_gear_share(mech)
        how = "{} for structure and items x {}"
        total += work("Conversion gear", structure_and_items * share, how, structure_and_items, share)
    total += structure_and_items
    factor = 1 + Decimal(frame.tons) / (400 if frame.industrial else 100)
    if frame.omni:
        factor *= Decimal("1.25")
    return work("Cost", nearest(total * factor), "{} x {} for its weight and type", total, factor)


def _structure(mech: Mech, work: Working) -> Decimal:
    frame = mech.frame
    if frame.donors:
        total = Decimal(0)
        for location, donor in frame.donors.items():
            price = donor.structure.superheavy_cost if donor.tons > 100 else donor.structure.cost
            total += donor.tons * price * share_of_structure(location)
        return work("Structure", total, "each location's share of its donor's structure (house rule)")
    per_ton = Decimal(frame.structure.superheavy_cost if frame.superheavy else frame.structure.cost)
    if frame.body == "tripod":
        per_ton *= Decimal("1.2")
    return work("Structure", frame.tons * per_ton, "{} tons x {}", frame.tons, per_ton)


def _conversion_gear_share(mech: Mech) -> Decimal:
    """The price of a LAM's or QuadVee's conversion gear, as a share of that of its structure and items."""
    if mech.frame.body == "quadvee":
        return Decimal("0.5")
    return Decimal("0.65") if mech.frame.bimodal else Decimal("0.75")


def _items(mech: Mech, work: Working) -> int:
    """The price of the mounted items, with their component armor and a Clan 'Mech's built-in CASE."""
    total = 0
    for mount in (*mech.mounts, *mech.slotless):
        if mount.item.cost not in _PRICED_WITH_CHASSIS or mount.armored:
            price = _item(mount, mech)
            if mount.armored:
                price += _ARMORED_SLOT * len(mount.positions)
            total += work(mount.item.name, price)
    if mech.frame.clan:
        with_explosives = set()
        for mount in mech.mounts:
            if mount.item.explosive and mount.item.id != BLUE_SHIELD:
                with_explosives.update(mount.locations)
        with_explosives -= mech.frame.case_exceptions
        locations = len(with_explosives - {mount.location for mount in mech.all("case")})
    else:
        locations = len(mech.frame.added_case)
    if mech.frame.clan or locations:
        total += work("Clan CASE", CLAN_CASE_COST * locations, "{} locations x 50,000", locations)
    return total


def _chassis(mech: Mech, work: Working) -> Decimal:
    """The price of everything but the internal structure and the mounted items."""
    frame = mech.frame
    tons = frame.tons
    total = Decimal(work("Cockpit", frame.cockpit.cost))
    total += work("Life support and sensors", 50_000 + 2_000 * tons, "50,000 + {} tons x 2,000", tons)
    myomer = _myomer_per_ton(mech)
    total += work("Muscles", tons * myomer, "{} tons x {}", tons, myomer)
    actuators = _actuators_per_ton(mech)
    total += work("Actuators", tons * actuators, "{} tons x {}", tons, actuators)
    total += engine_cost(frame.engine, frame.rating, tons, work)
    gyro_tons = divide_up(tons * frame.walk_mp, 100)
    total += work("Gyro", gyro_tons * frame.gyro.cost, "{} x {}", gyro_tons, frame.gyro.cost)
    total += _jump_gear(mech, work)
    total += _heat_sinks(mech, work)
    total += work("Armor", _armor(mech), "{} tons", mech.masses_kg["armor"] / 1000)
    if frame.full_head_ejection:
        total += work("Full-head ejection", 1_725_000)
    if "armored components" in mech.masses_kg:
        filled = [slot for slots in mech.slots.values() for slot in slots if slot]
        armored = sum(1 for slot in filled if slot.armored and slot.item.category == "system")
        total += work("Armored systems", armored * _ARMORED_SLOT, "{} slots x 150,000", armored)
    return total


def engine_cost(engine: Engine, rating: int, tons: int, work: Working) -> Decimal:
    """The price of an engine in a unit of any kind. One with a rating over 400 costs double."""
    rate = 2 * engine.cost if rating > 400 else engine.cost
    return work("Engine", Decimal(rating * tons * rate) / 75, "{} x {} tons x {} / 75", rating, tons, rate)


def _myomer_per_ton(mech: Mech) -> int:
    if mech.has("myomer"):
        return _SPECIAL_MYOMERS.get(mech.all("myomer")[0].item.id, _STANDARD_MYOMER)
    return _SUPERHEAVY_MYOMER if mech.frame.superheavy else _STANDARD_MYOMER


def _actuators_per_ton(mech: Mech) -> int:
    body = mech.frame.body
    price = _ACTUATORS_OF_A_LEG * len(body.legs)
    for arm in body.arms:
        price += sum(_ARM_ACTUATORS.get(slot.item.id, 0) for slot in mech.slots[arm] if slot)
    return 2 * price if mech.frame.superheavy else price


def _jump_gear(mech: Mech, work: Working) -> int:
    """The price of jump jets or underwater maneuvering units, and of mechanical jump boosters."""
    tons = mech.tons
    total = 0
    jets = mech.jets or mech.underwater_mp
    if jets:
        rate = 500 if mech.has("improved-jump-jet") else 200
        total += work("Jump jets", tons * jets**2 * rate, "{} tons x {} squared x {}", tons, jets, rate)
    booster_mp = mech.frame.booster_mp
    if booster_mp:
        total += work(
            "Jump booster", tons * booster_mp**2 * 150, "{} tons x {} squared x 150", tons, booster_mp
        )
    return total


def _heat_sinks(mech: Mech, work: Working) -> int:
    """The price of the heat sinks. The first ten are free only if they are single."""
    if mech.frame.sink.id == "single-heat-sink":
        paid_for = mech.frame.heat_sinks - 10
        price = 2_000
    else:
        paid_for = mech.frame.heat_sinks
        price = 6_000
    return work("Heat sinks", paid_for * price, "{} x {}", paid_for, price)


def _armor(mech: Mech) -> Decimal:
    """The price of the armor: by its weight or, for patchwork, by each location's points."""
    frame = mech.frame
    if frame.armor_type:
        return Decimal(mech.masses_kg["armor"] * frame.armor_type.cost) / 1000
    total = Decimal(0)
    for location, kind in frame.armor_types.items():
        total += mech.armor_on(location) * kind.cost / kind.points_per_ton
    return total


def _item(mount: Mount, mech: Mech) -> int:
    if mount.item.cost == "aes":
        return mech.tons * (500 if mount.location in ARMS else 700)
    price = item_cost(mount, mech.tons, mech.frame.rating)
    if price is None:
        raise unknown_formula(mount.item, str(mount.item.cost))
    return price


def item_cost(mount: Mounted, tons: int, rating: int) -> int | None:
    """An item's price on a unit of this tonnage and engine rating.

    The equipment table gives either a number or the name of a formula. It is None for an unknown formula.
    """
    formula = mount.item.cost
    if isinstance(formula, int):
        return formula
    if formula in _PER_TON_OF_ITEM:
        return _PER_TON_OF_ITEM[formula] * mount.mass_kg // 1000
    if formula in _PER_TON_OF_MECH:
        return _PER_TON_OF_MECH[formula] * tons
    match formula:
        case "masc":
            return rating * mount.mass_kg
        case "supercharger":
            return 10_000 * rating
        case "drone-os" | "srcs":
            return 10 * mount.mass_kg + 5_000
        case "retractable-blade":
            return 10_000 * (divide_up(tons, 20) + 1)
        case "tracks" | "wheels":
            return divide_up((500 if formula == "tracks" else 750) * rating * tons, 75)
    return 0 if formula in _PRICED_WITH_CHASSIS else None
