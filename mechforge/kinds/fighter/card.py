"""A fighter's Alpha Strike card, which has a Threshold and a fourth range."""

from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import explosion_abilities, item_abilities
from mechforge.convert.alpha_strike.damage import (
    UNSCALED,
    Firepower,
    Heat,
    extra_cooling,
    rounded_up,
    weapons_firepower,
)
from mechforge.convert.alpha_strike.parts import card_armor, finished
from mechforge.convert.alpha_strike.weapons import LONG, RatedWeapon, rate_weapons
from mechforge.core.rounding import divide_up, figure, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.fighter.design import NOSE, Fighter
from mechforge.kinds.fighter.points import point_value
from mechforge.kinds.fighter.roles import suggested_role
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, Damage

_DAMAGE_CLASSES = ("FLK", "REL")
"""The only classes of weapon that give a fighter a special."""
_GROUND_ABILITIES = ("AMS", "ARTLTC", "ARTSC", "ARTTC")
"""On a fighter an anti-missile system is point defense, and an artillery cannon is an ordinary gun."""
_STEALTH_HEAT = 10
_EXTREME_REACH = 24
"""The BattleTech hexes that a weapon with no published factors must reach to count at extreme range."""
_FUEL_POINTS_PER_STEP = 20


def to_card(fighter: Fighter, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """A fighter's card, with its Point Value at Skill 4."""
    work.section("Body")
    size = work("Size", fighter.size, "{} tons", fighter.tons)
    how = "Safe Thrust, less 1 for modular armor" if fighter.has("modular-armor") else "Safe Thrust"
    move = work("Thrust", f"{fighter.loaded_thrust}a", how)
    armor = _armor(fighter, work)
    integrity = fighter.structural_integrity
    structure = work(
        "Structure", divide_up(integrity, 2), "structural integrity {} / 2, rounded up", integrity
    )
    threshold = work("Threshold", divide_up(armor, 3), "Armor {} / 3, rounded up", armor)

    work.section("Weapons (short / medium / long)")
    weapons = [_in_the_air(weapon) for weapon in rate_weapons(fighter, ruleset, work)]
    power = _firepower(fighter, weapons, work)
    short, medium, long = power.damage
    forward = [weapon for weapon in weapons if not weapon.mount.rear]
    specials = {*power.specials, *_abilities(fighter, weapons, any(power.damage), ruleset, work)}
    specials.update(_point_defense(forward, ruleset, work))
    work.section("Extreme range")
    card = Card(
        name=fighter.name,
        type="CF" if fighter.conventional else "AF",
        size=size,
        move=move,
        tmm=0,
        armor=armor,
        structure=structure,
        threshold=threshold,
        short=short,
        medium=medium,
        long=long,
        extreme=_extreme_damage(forward, power, ruleset, work),
        overheat=power.overheat,
        specials=tuple(sorted(specials)),
    )
    return finished(
        card, fighter, weapons, ruleset, work, price=point_value, counted=("ams",), suggest=suggested_role
    )


def _armor(fighter: Fighter, work: Working) -> int:
    points = Decimal(10 * len(fighter.all("modular-armor")))
    for facing, kind in fighter.armor_types.items():
        points += fighter.armor[facing] * kind.row.number("alpha_strike_factor")
    return card_armor(points, work)


def _in_the_air(weapon: RatedWeapon) -> RatedWeapon:
    """A weapon without the specials that it gives only to ground units, such as LRM and IF."""
    factors = weapon.factors
    keeps_class = factors.damage_class in _DAMAGE_CLASSES
    in_the_air = factors._replace(
        damage_class=factors.damage_class if keeps_class else "",
        indirect=False,
        abilities=tuple(code for code in factors.abilities if code not in _GROUND_ABILITIES),
    )
    return weapon._replace(factors=in_the_air)


def _firepower(fighter: Fighter, weapons: list[RatedWeapon], work: Working) -> Firepower:
    """Its damage at the first three ranges. Thrust makes no heat, and a conventional fighter tracks none."""
    if fighter.conventional:
        return weapons_firepower(weapons, work)
    work.section("Heat and damage")
    cooling = work("Cooling", fighter.dissipation + extra_cooling(fighter))
    base_heat = work("Base heat", _STEALTH_HEAT if fighter.stealth_armor else 0, "10 with stealth armor")
    return weapons_firepower(weapons, work, Heat(cooling, base_heat))


def _factor(weapon: RatedWeapon, column: str, ruleset: Ruleset) -> Decimal:
    """A weapon's figure in a column of the table `fighter_weapons`, with its multipliers."""
    row = ruleset.table("fighter_weapons").rows.get(weapon.mount.item.id)
    return row.number(column) * weapon.multiplier if row else Decimal(0)


def _extreme_damage(forward: list[RatedWeapon], power: Firepower, ruleset: Ruleset, work: Working) -> Damage:
    """Heat counts only if the long-range weapons alone overheat it, and then at the scale of all weapons."""
    raw = Decimal(0)
    for weapon in forward:
        factor = _factor(weapon, "extreme", ruleset)
        if weapon.factors.basis == "estimate" and max(weapon.mount.item.ranges) >= _EXTREME_REACH:
            factor = factor or weapon.damage[LONG]
        if factor:
            raw += work(weapon.mount.label, factor)
    full_scale, _, long_scale = power.scales
    scale = UNSCALED if long_scale == UNSCALED else full_scale
    return work("Extreme", rounded_up(scale.tenths(raw)), "{} x {}, rounded up", raw, scale)


def _point_defense(forward: list[RatedWeapon], ruleset: Ruleset, work: Working) -> list[str]:
    raw = sum((_factor(weapon, "point_defense", ruleset) for weapon in forward), Decimal(0))
    if not raw:
        return []
    special = f"PNT{divide_up(UNSCALED.tenths(raw), 10)}"
    return [work("PNT", special, "{} from small forward weapons, rounded up", raw)]


def _abilities(
    fighter: Fighter, weapons: list[RatedWeapon], armed: bool, ruleset: Ruleset, work: Working
) -> set[str]:
    """The specials that come from its gear and its airframe."""
    command = 1 if fighter.cockpit == "command console" else 0
    found = item_abilities(fighter, weapons, ruleset, work, command)
    nothing_explodes = "ENE" in explosion_abilities(fighter, weapons, ruleset, UNRECORDED)
    if nothing_explodes and (armed or not fighter.conventional):
        found.add(work("ENE", "ENE", "nothing aboard explodes"))
    found.add(work("BOMB", f"BOMB{fighter.size}", "its Size"))
    if not fighter.conventional:
        fuel = nearest(Decimal(fighter.fuel) / _FUEL_POINTS_PER_STEP)
        found.add(work("FUEL", f"FUEL{fuel}", "{} fuel points / 20, rounded", fighter.fuel))
    for code, mass_kg, what in (("IT", fighter.troop_space_kg, "troops"), ("CT", fighter.cargo_kg, "cargo")):
        if mass_kg:
            found.add(work(code, f"{code}{figure(mass_kg / 1000)}", "tons of room for {}", what))
    found.update(work(code, code, "from the airframe") for code in _from_airframe(fighter))
    return found


def _from_airframe(fighter: Fighter) -> list[str]:
    features = {
        "ATMO": fighter.conventional,
        "SPC": not fighter.conventional,
        "VSTOL": True,
        "EE": fighter.engine == "turbine",
        "FC": fighter.engine == "fuel cell",
    }
    codes = [code for code, present in features.items() if present]
    if fighter.armor_name != "patchwork":
        codes += fighter.armor_types[NOSE].row["alpha_strike_ability"].split()
    return codes
