"""A vehicle's Alpha Strike card. Heat plays no part, so it has no Overheat."""

from dataclasses import replace
from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import explosion_abilities, item_abilities, turret_special
from mechforge.convert.alpha_strike.damage import weapons_firepower
from mechforge.convert.alpha_strike.parts import (
    INCHES_PER_MP,
    card_armor,
    finished,
    mode_specials,
    printed_move,
)
from mechforge.convert.alpha_strike.points import point_value
from mechforge.convert.alpha_strike.weapons import RatedWeapon, rate_weapons
from mechforge.core.rounding import divide_up, figure, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.vehicle.vehicle import MODULAR_ARMOR_POINTS, Vehicle
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, movement_modifier
from mechforge.units.element import weight_value

# The specials that are printed with the total size of the items that give them, by the item's id.
_SIZED_SPECIALS = {"mash": "MASH", "drone-carrier-control": "DCC"}


def to_card(vehicle: Vehicle, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """A vehicle's Alpha Strike card, with its Point Value at Skill 4."""
    work.section("Body")
    size = work("Size", weight_value(vehicle.tons), "{} tons", vehicle.tons)
    move, tmm, specials = _movement(vehicle, work)
    armor = card_armor(_armor_points(vehicle), work)
    points = vehicle.total_structure
    structure = work("Structure", divide_up(points, 10), "{} points / 10, rounded up", points)
    work.section("Weapons (short / medium / long)")
    weapons = rate_weapons(vehicle, ruleset, work)
    power = weapons_firepower(weapons, work)
    short, medium, long = power.damage
    specials += power.specials
    specials += item_abilities(vehicle, weapons, ruleset, work)
    specials += explosion_abilities(vehicle, weapons, ruleset, work, clan_case=vehicle.frame.clan)
    specials += _from_chassis(vehicle, work)
    specials += _from_space(vehicle, work)
    specials += turret_special(_turning(vehicle, weapons), power.scales, work)
    card = Card(
        name=vehicle.name,
        type="CV",
        size=size,
        move=move,
        tmm=tmm,
        armor=armor,
        structure=structure,
        short=short,
        medium=medium,
        long=long,
        specials=tuple(sorted(set(specials))),
    )
    counted = ("booster", "slower", *_SIZED_SPECIALS)
    return finished(card, vehicle, weapons, ruleset, work, price=vehicle_point_value, counted=counted)


def vehicle_point_value(card: Card, work: Working = UNRECORDED) -> int:
    """The Point Value of a combat vehicle's card at Skill 4.

    One whose only guns are in the rear is priced as if they fired forward.
    """
    if card.has("REAR") and not any(card.damage):
        short, medium, long = card.values("REAR")
        card = replace(card, short=short, medium=medium, long=long)
    return point_value(card, work)


def _movement(vehicle: Vehicle, work: Working) -> tuple[str, int, list[str]]:
    """The Move, the target movement modifier (TMM), and the special for a jump with another TMM."""
    cruise_mp = vehicle.unhindered_mp
    mp = cruise_mp
    how = "cruise {}"
    if vehicle.has("booster"):
        mp = nearest(mp * Decimal("1.25"))
        how += " x 1.25 boosted"
    if vehicle.has("modular-armor"):
        mp = max(0, mp - 1)
        how += " - 1 for modular armor"
    if vehicle.jump_mp:
        how += ", jump {}"
    inches = INCHES_PER_MP * mp
    jump = INCHES_PER_MP * vehicle.jump_mp
    move = printed_move(inches, jump, mode=vehicle.frame.motive.alpha_strike_letter)
    work("Move", move, how + ', at 2" an MP', cruise_mp, vehicle.jump_mp)
    tmm = work("TMM", movement_modifier(inches), 'for {}"', inches)
    return move, tmm, mode_specials(tmm, jump, 0, work)


def _armor_points(vehicle: Vehicle) -> Decimal:
    """The armor points, with some kinds counting for more, and any modular armor."""
    total = Decimal(MODULAR_ARMOR_POINTS * len(vehicle.all("modular-armor")))
    for location, points in vehicle.armor.items():
        total += points * vehicle.frame.armor_type_of(location).row.number("alpha_strike_factor")
    return total


def _from_chassis(vehicle: Vehicle, work: Working) -> list[str]:
    """The specials that come from the motive type, the engine and the armor."""
    frame = vehicle.frame
    engine = frame.engine.id if frame.engine else ""
    features = {
        "SRCH": True,
        "OMNI": frame.omni,
        "ATMO": frame.motive.id == "vtol",
        "SEAL": frame.motive.id == "submarine",
        "HTC": frame.trailer,
        "EE": engine == "ice",
        "FC": engine == "fuel-cell",
    }
    codes = [code for code, present in features.items() if present]
    if not frame.patchwork:
        codes += frame.armor_type.row["alpha_strike_ability"].split()
    return [work(code, code, "from the chassis") for code in codes]


def _from_space(vehicle: Vehicle, work: Working) -> list[str]:
    """The specials that say how much it holds: troops, cargo, operating theaters and drone controls."""
    specials = []
    for code, mass_kg, what in (("IT", vehicle.troop_space_kg, "troops"), ("CT", vehicle.cargo_kg, "cargo")):
        if mass_kg:
            specials.append(work(code, f"{code}{figure(mass_kg / 1000)}", "tons of room for {}", what))
    for item_id, code in _SIZED_SPECIALS.items():
        if mounts := vehicle.all(item_id):
            size = sum(mount.size for mount in mounts)
            specials.append(work(code, f"{code}{figure(size)}", "the size of its {}", mounts[0].item.name))
    return specials


def _turning(vehicle: Vehicle, weapons: list[RatedWeapon]) -> list[RatedWeapon]:
    """The weapons that feed TUR: those in turrets and, if there is a turret, those in sponsons."""
    if not vehicle.frame.turrets:
        return []
    turning = [mount for mount in vehicle.mounts if mount.turret or mount.sponson]
    return [weapon for weapon in weapons if weapon.mount in turning]
