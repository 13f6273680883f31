"""Battle Value 1, the original Battle Value, on which BattleForce 2's points rest.

An item that was invented since takes its Battle Value 2, as a house rule.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import NamedTuple, TypeVar

from mechforge.convert.battle_value import item_value
from mechforge.convert.battle_value_sums import DEFENSIVE_AMMUNITION, movement_modifier, speed_factor
from mechforge.core.location import ARMS, INWARD, SIDE_TORSOS, Location
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import TSM, Equipment
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Mech, Mount
from mechforge.units.mounted import Mounted

M = TypeVar("M", bound=Mounted)

# The physical weapons that both systems value by their damage.
_VALUED_BY_DAMAGE = ("hatchet", "sword", "mace", "claw")
_STRUCTURE_FACTORS = {"reinforced": Decimal(2), "composite": Decimal("0.5")}
_HIGHEST_MOVEMENT_MODIFIER = 4


class _TableRow(NamedTuple):
    """An item's row of the table. Ammunition is valued by the ton. `side` is `offense` or `defense`."""

    bv: Decimal
    clan_bv: Decimal
    side: str


class ValuedItem(NamedTuple):
    """A mounted item's value, the side of the sum that it joins, and words on where the value comes from."""

    mount: Mounted
    side: str
    value: Decimal
    how: str = ""


def _read_table(ruleset: Ruleset) -> dict[str, _TableRow]:
    return {
        row.key: _TableRow(
            bv=row.number("bv"),
            clan_bv=row.number("clan_bv" if row["clan_bv"] else "bv"),
            side=row.choice("side", "offense", "defense"),
        )
        for row in ruleset.table("battle_value_1")
    }


def _plain_id(item: Equipment) -> str:
    """An item's id without its special munition, which this system does not price."""
    return item.id.partition("+")[0]


def house_valued(design: BuiltDesign, ruleset: Ruleset) -> list[str]:
    """The names of the items that the original system does not price, and so take their Battle Value 2."""
    table = ruleset.parsed(_read_table)
    names = []
    for mount in design.mounts:
        item = mount.item
        if item.bv and item.bv not in _VALUED_BY_DAMAGE and _plain_id(item) not in table:
            names.append(item.name)
    return list(dict.fromkeys(names))


def battle_value_1(mech: Mech, ruleset: Ruleset, work: Working = UNRECORDED) -> int:
    """A 'Mech's original Battle Value: its defense plus its offense."""
    work.section("Heat")
    heat = _heat(mech, work)
    dissipation = work("Dissipation", mech.dissipation)
    items = items_by_side(mech, mech.mounts, ruleset, lambda mount: _later_value(mount, mech))
    total = _defense(mech, items["defense"], heat - dissipation, work)
    total += _offense(mech, items["offense"], heat, dissipation, work)
    work.section("Battle Value 1")
    if mech.frame.cockpit.id in ("small", "small-command-console"):
        total = work("Small cockpit", total * Decimal("0.95"), "{} x 0.95", total)
    return work("Battle Value", nearest(total), "defense + offense = {}, rounded", total)


def _later_value(mount: Mount, mech: Mech) -> Decimal:
    """An item's Battle Value 2, but not doubled for triple-strength myomer."""
    value = item_value(mount, mech)
    return value / 2 if mount.item.bv in _VALUED_BY_DAMAGE and mech.has(TSM) else value


def items_by_side(
    design: BuiltDesign, mounts: Iterable[M], ruleset: Ruleset, later_value: Callable[[M], Decimal]
) -> dict[str, list[ValuedItem]]:
    """The items that have a value, under `offense` and `defense`. `later_value` prices the newer ones."""
    table = ruleset.parsed(_read_table)
    items: dict[str, list[ValuedItem]] = {"offense": [], "defense": []}
    for mount in mounts:
        if mount.item.bv_class or mount.item.ammo:
            row = table.get(_plain_id(mount.item))
            valued = _listed_item(mount, row, design) if row else _later_item(mount, later_value(mount))
            if valued.value:
                items[valued.side].append(valued)
    return items


def _later_item(mount: Mounted, value: Decimal) -> ValuedItem:
    item = mount.item
    defensive = item.ammo in DEFENSIVE_AMMUNITION or item.bv_class == "defensive"
    how = "by its damage" if item.bv in _VALUED_BY_DAMAGE else "its Battle Value 2 (house value)"
    return ValuedItem(mount, "defense" if defensive else "offense", value, how)


def _listed_item(mount: Mounted, row: _TableRow, design: BuiltDesign) -> ValuedItem:
    item = mount.item
    if not item.is_ammunition:
        return ValuedItem(mount, row.side, row.bv)
    per_ton = row.bv
    if row.clan_bv != row.bv and _feeds_a_clan_weapon(item, design):
        per_ton = row.clan_bv
    return ValuedItem(mount, row.side, per_ton * mount.mass_kg / 1000)


def _feeds_a_clan_weapon(ammunition: Equipment, design: BuiltDesign) -> bool:
    return any(mount.item.ammo == ammunition.ammo and mount.item.tech == "Clan" for mount in design.weapons)


def _heat(mech: Mech, work: Working) -> Decimal:
    """The most heat that the 'Mech makes in a turn, firing either its front or its rear weapons."""
    front = Decimal(0)
    rear = Decimal(0)
    for mount in mech.mounts:
        flags = mount.item.flags
        if mount.item.heat and "one-shot" not in flags and (mount.item.is_weapon or "ams" in flags):
            heat = Decimal(mount.item.volley_heat)
            if "streak" in flags:
                heat /= 2
            if mount.rear:
                rear += heat
            else:
                front += heat
    weapons = max(front, rear)
    moving = max(3, mech.jets) if mech.jets else 2
    stealth = 10 if mech.frame.stealth_armor else 0
    how = "{} weapons + {} movement + {} stealth"
    return work("Heat", weapons + moving + stealth, how, weapons, moving, stealth)


def _is_exposed(mech: Mech, location: Location) -> bool:
    """Whether an explosion in a location would destroy the 'Mech, as the original system judges it."""
    frame = mech.frame
    if location not in SIDE_TORSOS and location not in ARMS:
        return True
    if frame.engine.kind in ("xl", "xxl") and not frame.clan:
        return True
    if frame.has_clan_case(location):
        return frame.engine.kind == "xxl" and location in SIDE_TORSOS
    with_case = {mount.location for mount in mech.all("case") + mech.all("case-ii")}
    if location in with_case:
        return False
    return location in SIDE_TORSOS or _is_exposed(mech, INWARD[location])


def _defense(mech: Mech, items: list[ValuedItem], excess_heat: Decimal, work: Working) -> Decimal:
    """Armor, tonnage, structure and defensive equipment, less explosives and heat, scaled for movement."""
    work.section("Defense")
    frame = mech.frame
    armor = 2 * (mech.total_armor + mech.hardened_armor)
    total = Decimal(work("Armor", armor, "{} points x 2, or x 4 if hardened", mech.total_armor))
    gyro_bonus = 30 if frame.gyro.id == "heavy-duty" else 0
    total += work("Mass", frame.tons + gyro_bonus, "1 a ton, and 30 for a heavy duty gyro")
    factor = frame.engine.row.number("bv1_factor") * _STRUCTURE_FACTORS.get(frame.structure.id, 1)
    total += work("Structure", mech.total_structure * factor, "{} points x {}", mech.total_structure, factor)
    for valued in items:
        total += work(valued.mount.item.name, valued.value, valued.how)
    for mount in mech.all("ammunition") + mech.all("gauss"):
        if mount.item.explosive and _is_exposed(mech, mount.location):
            # It is 20 for each ton of ammunition, and 20 for each Gauss weapon.
            penalty = Decimal(20 * mount.mass_kg) / 1000 if mount.item.is_ammunition else Decimal(20)
            total += work(mount.item.name, -penalty, "explosive, exposed in the {}", mount.location.label)
    if excess_heat > 0:
        total += work("Excess heat", -5 * excess_heat, "{} x 5", excess_heat)
    total = max(Decimal(1), total)
    factor = Decimal(10 + _target_modifier(mech)) / 10
    return work("Defense", total * factor, "{} x {} for movement", total, factor)


def _target_modifier(mech: Mech) -> int:
    """The highest to-hit modifier that the 'Mech can give an attacker, by moving and by stealth."""
    walk = mech.frame.walk_mp
    if mech.has("masc"):
        run = 2 * walk
    elif mech.has(TSM):
        run = divide_up(3 * (walk + 1), 2)
    else:
        run = mech.frame.run_mp
    modifier = moving_modifier(run, mech.jets)
    if mech.frame.stealth_armor:
        modifier += 2
    return modifier


def moving_modifier(run_mp: int, jump_mp: int) -> int:
    """The highest to-hit modifier that a unit can give an attacker by moving."""
    modifier = min(_HIGHEST_MOVEMENT_MODIFIER, movement_modifier(run_mp))
    if jump_mp:
        jumping = min(_HIGHEST_MOVEMENT_MODIFIER, movement_modifier(jump_mp)) + 1
        modifier = max(modifier, jumping)
    return modifier


def armament_value(design: BuiltDesign, items: list[ValuedItem], work: Working) -> Decimal:
    """The offensive items' value. Of the weapons that face front and rear, the weaker set counts half."""
    computer = design.has("targeting-computer")
    front = Decimal(0)
    rear = Decimal(0)
    total = Decimal(0)
    for mount, _, value, how in items:
        if mount.item.bv_class != "weapon":
            total += work(mount.item.name, value, how)
            continue
        has_artemis = mount.addon is not None and "artemis" in mount.addon.item.flags
        if has_artemis or (computer and "direct-fire" in mount.item.flags):
            value *= Decimal("1.2")
            how = f"{how} x 1.2 for fire control".strip()
        work(mount.label, value, how)
        if mount.rear:
            rear += value
        else:
            front += value
    weaker, stronger = sorted((front, rear))
    total += work("Weapons", stronger + weaker / 2, "{} + half of {} facing the other way", stronger, weaker)
    return total


def _offense(mech: Mech, items: list[ValuedItem], heat: Decimal, dissipation: int, work: Working) -> Decimal:
    """Weapons, ammunition and offensive equipment, times a factor for speed, and less if it runs hot."""
    work.section("Offense")
    total = armament_value(mech, items, work)
    speed = mech.frame.run_mp + mech.jets
    if mech.has("masc") or mech.has(TSM):
        speed += 1
    factor = speed_factor(speed)
    total = work("Offense", total * factor, "{} x {} for a speed of {}", total, factor, speed)
    if heat > dissipation:
        # The share of its fire that the 'Mech can keep up counts in full, and the rest counts half.
        cooled = total * (heat + dissipation) / (2 * heat)
        total = work("Offense, with heat", cooled, "x (1 + {} / {}) / 2", dissipation, heat)
    return total
