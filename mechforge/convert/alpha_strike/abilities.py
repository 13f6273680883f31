"""The special abilities that come from equipment and weapons, and from a 'Mech's chassis."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.alpha_strike.damage import Scales, damage_specials, raw_damage, rounded_up, slashed
from mechforge.convert.alpha_strike.weapons import RatedWeapon
from mechforge.core.location import LEGS
from mechforge.core.rounding import divide_up, figure
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.mech import Mech
from mechforge.units.mounted import Mounted

# The specials that are printed with the number of items that give them.
_NUMBERED_FROM_TWO = ("SNARC", "INARC", "C3M", "C3BSM")
_ALWAYS_NUMBERED = ("MTAS", "BTAS", "TSEMP", "TSEMP-O", "RSD", "MDS")


class Gear(NamedTuple):
    """An item's row of the table `alpha_strike_equipment`. `mhq` is what it adds to Mobile Headquarters."""

    abilities: tuple[str, ...]
    mhq: Decimal
    explosive: bool


def gear_table(ruleset: Ruleset, tables: tuple[str, ...]) -> dict[str, Gear]:
    """What each item of equipment gives a card, by its id.

    A kind's own `tables` may have the columns `abilities` and `mhq`. A row with `as_damage` is a weapon's.
    """
    gear = {
        row.key: Gear(tuple(row["abilities"].split()), row.number("mhq"), row.yes("explosive"))
        for row in ruleset.table("alpha_strike_equipment")
    }
    for row in (row for name in tables for row in ruleset.table(name)):
        cells = row.cells
        if (cells.get("abilities") or cells.get("mhq")) and not cells.get("as_damage"):
            mhq = row.number("mhq", cells.get("mhq", ""))
            gear[row.key] = Gear(tuple(cells.get("abilities", "").split()), mhq, explosive=False)
    return gear


def printed_specials(codes: list[str]) -> list[str]:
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
    """A 'Mech's specials, apart from those of its movement, damage and turret."""
    found = item_abilities(mech, weapons, ruleset, work, command=1 if mech.frame.cockpit.console else 0)
    cargo_kg = sum(mount.mass_kg for mount in mech.all("cargo") + mech.all("cargo-container"))
    if cargo_kg:
        found.add(work("CT", f"CT{figure(cargo_kg / 1000)}", "tons of cargo"))
    found.update(explosion_abilities(mech, weapons, ruleset, work, _has_clan_case(mech)))
    for code in _from_chassis(mech, jump_mp):
        found.add(work(code, code, "from the chassis"))
    return found


def _gear_of(design: BuiltDesign, ruleset: Ruleset) -> dict[Mounted, Gear]:
    table = ruleset.parsed(gear_table, design.tables)
    return {mount: table[mount.item.id] for mount in design.carried if mount.item.id in table}


def item_abilities(
    design: BuiltDesign, weapons: list[RatedWeapon], ruleset: Ruleset, work: Working, command: int = 0
) -> set[str]:
    """The specials that any kind gets from its weapons and gear. `command` is the MHQ of its chassis."""
    gear = _gear_of(design, ruleset)
    codes: list[str] = []
    for weapon in weapons:
        codes += [work(code, code, "from {}", weapon.mount.item.name) for code in weapon.factors.abilities]
    for mount, row in gear.items():
        codes += [work(code, code, "from {}", mount.item.name) for code in row.abilities]
    found = set(printed_specials(codes))
    if "AECM" in found:
        found.discard("ECM")  # Angel ECM takes its place.

    communications_kg = sum(mount.mass_kg for mount in design.all("communications-equipment"))
    if communications_kg and communications_kg >= 50 * design.tons:
        found.add(work("RCN", "RCN", "communications equipment of 5% of its weight"))
    headquarters = command + sum(row.mhq for row in gear.values()) + communications_kg // 1000
    if headquarters >= 1:
        found.add(work("MHQ", f"MHQ{int(headquarters)}", "{} from command gear, rounded down", headquarters))
    return found


def explosion_abilities(
    design: BuiltDesign,
    weapons: list[RatedWeapon],
    ruleset: Ruleset,
    work: Working,
    clan_case: bool = False,
) -> list[str]:
    """ENE if nothing aboard can explode, and otherwise any CASE or CASEII. `clan_case` is built-in CASE."""
    explosive = (
        any(weapon.factors.explosive for weapon in weapons)
        or any(row.explosive for row in _gear_of(design, ruleset).values())
        or any(mount.item.explosive and mount.item.ammo != "c3-sensor" for mount in design.all("ammunition"))
    )
    if not explosive:
        return [work("ENE", "ENE", "nothing aboard explodes")]
    if design.has("case-ii") or design.has("case") or clan_case:
        code = "CASEII" if design.has("case-ii") else "CASE"
        return [work("CASE", code, "mounted, or built into a Clan chassis")]
    return []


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
    """A 'Mech's turret special, if it has one."""
    return turret_special([weapon for weapon in weapons if _is_in_turret(weapon, mech)], scales, work)


def turret_special(in_turret: list[RatedWeapon], scales: Scales, work: Working) -> list[str]:
    """The special TUR, which holds the damage and specials of the weapons that turn, if there are any."""
    if not in_turret:
        return []
    forward = [weapon for weapon in in_turret if not weapon.mount.rear]
    raw = raw_damage(forward)
    parts = []
    if any(raw):
        damage = [rounded_up(scale.tenths(value)) for scale, value in zip(scales, raw, strict=True)]
        parts.append(slashed(damage))
    codes = [code for weapon in in_turret for code in weapon.factors.abilities]
    parts += sorted(damage_specials(forward, scales, UNRECORDED) + printed_specials(codes))
    if not parts:
        return []
    return [work("TUR", f"TUR({','.join(parts)})", "{} in the turret, before heat", raw)]
