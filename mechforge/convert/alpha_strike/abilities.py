"""The special abilities that come from a 'Mech's chassis, equipment and weapons."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.alpha_strike.damage import Scales, damage_specials, raw_damage, rounded_up, slashed
from mechforge.convert.alpha_strike.weapons import RatedWeapon
from mechforge.core.location import LEGS
from mechforge.core.rounding import divide_up, figure
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.mech import Mech

# The specials that are printed with the number of items that give them.
_NUMBERED_FROM_TWO = ("SNARC", "INARC", "C3M", "C3BSM")
_ALWAYS_NUMBERED = ("MTAS", "TSEMP", "TSEMP-O", "RSD", "MDS")


class Gear(NamedTuple):
    """An item's row of the table `alpha_strike_equipment`. `mhq` is what it adds to Mobile Headquarters."""

    abilities: tuple[str, ...]
    mhq: Decimal
    explosive: bool


def gear_table(ruleset: Ruleset) -> dict[str, Gear]:
    """What each item of equipment gives a card, by the item's id."""
    rows = ruleset.table("alpha_strike_equipment")
    return {
        row.key: Gear(tuple(row["abilities"].split()), row.number("mhq"), row.yes("explosive"))
        for row in rows
    }


def _printed(codes: list[str]) -> list[str]:
    """Each special once, as a card prints it, from a list that has its code once for each item."""
    printed = []
    for code, count in Counter(codes).items():
        if code.startswith("ART"):
            printed.append(f"{code}-{count}")
        elif code in _ALWAYS_NUMBERED or (code in _NUMBERED_FROM_TWO and count > 1):
            printed.append(f"{code}{count}")
        else:
            printed.append(code)
    return printed


def abilities(
    mech: Mech, weapons: list[RatedWeapon], jump_mp: int, ruleset: Ruleset, work: Working
) -> set[str]:
    """A card's specials, apart from those of its movement, damage and turret."""
    table = ruleset.parsed(gear_table)
    mounts = (*mech.mounts, *mech.slotless)
    gear = {mount: table[mount.item.id] for mount in mounts if mount.item.id in table}
    codes: list[str] = []
    for weapon in weapons:
        codes += [work(code, code, "from {}", weapon.mount.item.name) for code in weapon.factors.abilities]
    for mount, row in gear.items():
        codes += [work(code, code, "from {}", mount.item.name) for code in row.abilities]
    found = set(_printed(codes))
    if "AECM" in found:
        found.discard("ECM")  # Angel ECM takes its place.

    communications_kg = sum(mount.mass_kg for mount in mech.all("communications-equipment"))
    if communications_kg >= 50 * mech.tons:
        found.add(work("RCN", "RCN", "communications equipment of 5% of its weight"))
    command = sum(row.mhq for row in gear.values()) + communications_kg // 1000
    if mech.frame.cockpit.console:
        command += 1
    if command >= 1:
        found.add(work("MHQ", f"MHQ{int(command)}", "{} from command gear, rounded down", command))
    cargo_kg = sum(mount.mass_kg for mount in mech.all("cargo") + mech.all("cargo-container"))
    if cargo_kg:
        found.add(work("CT", f"CT{figure(cargo_kg / 1000)}", "tons of cargo"))

    explosive = (
        any(weapon.factors.explosive for weapon in weapons)
        or any(row.explosive for row in gear.values())
        or any(mount.item.explosive and mount.item.ammo != "c3-sensor" for mount in mech.all("ammunition"))
    )
    if not explosive:
        found.add(work("ENE", "ENE", "nothing aboard explodes"))
    elif mech.has("case-ii") or mech.has("case") or _has_clan_case(mech):
        code = "CASEII" if mech.has("case-ii") else "CASE"
        found.add(work("CASE", code, "mounted, or built into a Clan chassis"))
    for code in _from_chassis(mech, jump_mp):
        found.add(work(code, code, "from the chassis"))
    return found


def _has_clan_case(mech: Mech) -> bool:
    """Whether the 'Mech has Clan CASE anywhere. A Clan chassis has it only where something can explode."""
    frame = mech.frame
    if not frame.clan:
        return bool(frame.added_case)
    if not frame.case_exceptions:
        return True
    explosive = (mount for mount in mech.mounts if mount.item.explosive)
    return any(frame.has_clan_case(location) for mount in explosive for location in mount.locations)


def _from_chassis(mech: Mech, jump_mp: int) -> list[str]:
    """The specials that come from the body, engine, cockpit and armor."""
    frame = mech.frame
    sealed = frame.industrial and mech.has("environmental-sealing")
    features = {
        "OMNI": frame.omni,
        "LG": frame.superheavy,
        "QV": frame.body == "quadvee",
        "DN": frame.cockpit.id == "interface",
        "VR": frame.cockpit.id == "virtual-reality-piloting-pod",
        "EE": frame.engine.id == "ice",
        "FC": frame.engine.id == "fuel-cell",
        "AFC": frame.industrial and frame.cockpit.advanced_fire_control,
        "BFC": frame.industrial and not frame.cockpit.advanced_fire_control,
        "SEAL": sealed,
        "SOA": sealed and frame.engine.id != "ice",
        "ARM": "armored components" in mech.masses_kg,
    }
    codes = [code for code, present in features.items() if present]
    if frame.armor_type:
        codes += frame.armor_type.row["alpha_strike_ability"].split()
    if frame.body == "lam":
        # Its Thrust as a fighter is its jumping MP, and it glides 6 inches for each as an AirMech.
        codes.append(f"BIM({jump_mp}a)" if frame.bimodal else f'LAM({6 * jump_mp}"g/{jump_mp}a)')
        fuel = 4 + 4 * len(mech.all("extended-fuel-tank") + mech.all("lam-fuel-tank"))
        codes.append(f"FUEL{fuel}")
        bomb_bays = len(mech.all("is-bomb-bay"))
        if bomb_bays:
            codes.append(f"BOMB{divide_up(bomb_bays, 5)}")
    return codes


def _is_in_turret(weapon: RatedWeapon, mech: Mech) -> bool:
    """Whether a weapon turns: all of a QuadVee's do, and so do a tripod's outside its legs."""
    if weapon.mount.turret or mech.frame.body == "quadvee":
        return True
    return mech.frame.body == "tripod" and weapon.mount.location not in LEGS


def turret(mech: Mech, weapons: list[RatedWeapon], scales: Scales, work: Working) -> list[str]:
    """The turret special, TUR, if there is one. It holds the damage and specials of the weapons that turn."""
    in_turret = [weapon for weapon in weapons if _is_in_turret(weapon, mech)]
    if not in_turret:
        return []
    forward = [weapon for weapon in in_turret if not weapon.mount.rear]
    raw = raw_damage(forward)
    parts = []
    if any(raw):
        damage = [rounded_up(scale.tenths(value)) for scale, value in zip(scales, raw, strict=True)]
        parts.append(slashed(damage))
    codes = [code for weapon in in_turret for code in weapon.factors.abilities]
    parts += sorted(damage_specials(forward, scales, UNRECORDED) + _printed(codes))
    if not parts:
        return []
    return [work("TUR", f"TUR({','.join(parts)})", "{} in the turret, before heat", raw)]
