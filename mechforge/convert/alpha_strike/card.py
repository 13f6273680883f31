"""The whole card: movement, armor and structure, and the parts that the other modules work out."""

from dataclasses import replace
from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import abilities, gear_table, turret
from mechforge.convert.alpha_strike.damage import firepower
from mechforge.convert.alpha_strike.points import point_value
from mechforge.convert.alpha_strike.roles import suggested_role
from mechforge.convert.alpha_strike.weapons import SHORT, RatedWeapon, rate_weapons
from mechforge.convert.provenance import overlay_notes
from mechforge.core.location import ARMS
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.text import listed, match_key
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import AES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import ROLES, Card, movement_modifier
from mechforge.units.element import weight_value
from mechforge.units.mech import Mech

_UNPUBLISHED = ("estimate", "house")
_ROLES = {match_key(role): role for role in ROLES}
# The items, by id, category or flag, that play a part in the conversion without a row in its tables.
_COUNTED_ELSEWHERE = frozenset(
    {
        "ammunition",
        "heat-sink",
        "jump-jet",
        "masc",
        "supercharger",
        "partial-wing",
        "targeting-computer",
        "is-mechanical-jump-booster",
        "modular-armor",
        "case",
        "case-ii",
        "artemis",
        "apollo",
        "capacitor",
        "cargo",
        "cargo-container",
        "communications-equipment",
        "turret",
        "environmental-sealing",
    }
)
_INCHES_PER_MP = 2


def to_card(mech: Mech, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """A 'Mech's Alpha Strike card, with its Point Value at Skill 4."""
    work.section("Body")
    size = work("Size", weight_value(mech.tons), "{} tons", mech.tons)
    jump_mp = _jump_mp(mech)
    move, tmm, specials = _movement(mech, jump_mp, work)
    armor = _armor(mech, work)
    structure = _structure(mech, ruleset, work)
    work.section("Weapons (short / medium / long)")
    weapons = rate_weapons(mech, ruleset, work)
    power = firepower(mech, weapons, jump_mp, work)
    short, medium, long = power.damage
    specials += power.specials
    specials += abilities(mech, weapons, jump_mp, ruleset, work)
    specials += turret(mech, weapons, power.scales, work)
    card = Card(
        name=mech.name,
        type="IM" if mech.frame.industrial else "BM",
        size=size,
        move=move,
        tmm=tmm,
        armor=armor,
        structure=structure,
        short=short,
        medium=medium,
        long=long,
        overheat=power.overheat,
        specials=tuple(sorted(specials)),
    )

    notes = overlay_notes(ruleset, "alpha_strike")
    estimated = [weapon.mount.item.name for weapon in weapons if weapon.factors.basis in _UNPUBLISHED]
    if estimated:
        notes.append(f"damage is an estimate: no published factors for {listed(dict.fromkeys(estimated))}")
    role = _ROLES.get(match_key(mech.identity.role), mech.identity.role)
    if not role:
        role = suggested_role(card)
        notes.append("the role is suggested by a fitted rule; set `role` in the design to choose another")
    return replace(
        card,
        pv=point_value(card, work),
        role=role,
        ignored=_ignored(mech, weapons, ruleset),
        notes=tuple(notes),
    )


def _jump_mp(mech: Mech) -> int:
    """Jumping MP as the conversion counts it. Mechanical jump boosters count only if there are no jets."""
    if not mech.jets:
        return mech.frame.booster_mp
    if mech.has("is-large-shield"):
        return 0
    hindrances = sum(mech.has(kind) for kind in ("modular-armor", "is-medium-shield"))
    return max(0, mech.jets + mech.wing_mp - hindrances)


def _mp_lost_to_load(mech: Mech) -> int:
    """The walking MP lost: 1 each for hardened leg armor, modular armor, and a medium or large shield."""
    shield = mech.has("is-medium-shield") or mech.has("is-large-shield")
    return [mech.frame.hardened_legs, mech.has("modular-armor"), shield].count(True)


def _printed_move(mech: Mech, ground: int, jump: int, underwater: int) -> str:
    """The Move as a card prints it, from distances in inches: `10"/8"j`, or `8"j` if the two are equal."""
    quadvee = mech.frame.body == "quadvee"
    move = f'{ground}"'
    if quadvee:
        move += "qw" if mech.frame.wheeled else "qt"
    if jump:
        move += "j" if jump == ground and not quadvee else f'/{jump}"j'
    if underwater:
        move += f'/{underwater}"s'
    return move


def _movement(mech: Mech, jump_mp: int, work: Working) -> tuple[str, int, list[str]]:
    """The Move, the target movement modifier (TMM), and the specials for other modes with another TMM."""
    walk_mp = mech.frame.walk_mp
    # MASC and a supercharger each add a quarter.
    boosters = sum(mech.has(kind) for kind in ("masc", "supercharger"))
    boost = 1 + Decimal(boosters) / 4
    lost = _mp_lost_to_load(mech)
    ground = _INCHES_PER_MP * max(0, nearest(walk_mp * boost) - lost)
    jump = _INCHES_PER_MP * jump_mp
    underwater = _INCHES_PER_MP * mech.underwater_mp
    how = "walk {0}"
    if boosters:
        how += " x {1} boosted"
    if lost:
        how += " - {2} for its load"
    if jump:
        how += ", jump {3}"
    how += ', at 2" an MP'
    move = work("Move", _printed_move(mech, ground, jump, underwater), how, walk_mp, boost, lost, jump_mp)
    tmm = work("TMM", movement_modifier(ground), 'for {}"', ground)
    specials = []
    for code, inches in (("JMP", jump), ("SUB", underwater)):
        difference = movement_modifier(inches) - tmm
        if inches and difference:
            strong_or_weak = "S" if difference > 0 else "W"
            special = f"{code}{strong_or_weak}{abs(difference)}"
            specials.append(work(code, special, 'the TMM of {}" differs', inches))
    return move, tmm, specials


def _armor(mech: Mech, work: Working) -> int:
    """The card's Armor: a point for each 30 of the 'Mech's, with some kinds counting for more or less."""
    frame = mech.frame
    if frame.armor_type:
        points = mech.total_armor * frame.armor_type.row.number("alpha_strike_factor")
    else:
        points = Decimal(0)
        for location, kind in frame.armor_types.items():
            points += mech.armor_on(location) * kind.row.number("alpha_strike_factor")
    points += 10 * len(mech.all("modular-armor"))
    return work("Armor", nearest(points / 30), "{} points, weighted by type, / 30, rounded", points)


def _structure(mech: Mech, ruleset: Ruleset, work: Working) -> int:
    """The card's Structure, from a table by tonnage and kind of engine."""
    frame = mech.frame
    table = ruleset.table("alpha_strike_structure")
    # The engine's own row names the column of that table.
    engine_key = "alpha_strike_large" if frame.large_engine else "alpha_strike"
    column = frame.engine.row.choice(engine_key, *table.columns[1:])
    structure = table.nearest(frame.tons).whole(column)
    if frame.structure.id == "reinforced":
        structure *= 2
    elif frame.structure.id == "composite":
        structure = divide_up(structure, 2)
    how = "{} tons, {} engine, {} structure"
    return work("Structure", structure, how, frame.tons, frame.engine.name, frame.structure.name)


def _ignored(mech: Mech, weapons: list[RatedWeapon], ruleset: Ruleset) -> tuple[str, ...]:
    """The names of the items that change nothing on the card."""
    gear = ruleset.parsed(gear_table)
    used = set()
    for weapon in weapons:
        if any(weapon.damage) or weapon.factors.abilities or weapon.factors.heat_damage[SHORT]:
            used.add(weapon.mount.item.id)
    if mech.frame.body == "quadvee":
        used.update(("tracks", "clan-quadvee-wheels"))
    used.update(mount.item.id for mount in mech.all(AES) if mount.location in ARMS)
    names = []
    for item in dict.fromkeys(mount.item for mount in mech.mounts):
        if item.id in used or item.id in gear:
            continue
        if _COUNTED_ELSEWHERE.isdisjoint((item.id, item.category, *item.flags)):
            names.append(item.name)
    return tuple(dict.fromkeys(names))
