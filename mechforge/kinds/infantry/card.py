"""A platoon's Alpha Strike card."""

from dataclasses import replace
from decimal import Decimal
from math import ceil

from mechforge.convert.alpha_strike.abilities import printed_specials
from mechforge.convert.alpha_strike.damage import rounded_up, slashed, weapons_firepower
from mechforge.convert.alpha_strike.infantry_points import infantry_point_value
from mechforge.convert.alpha_strike.parts import INCHES_PER_MP, finished, printed_move
from mechforge.convert.alpha_strike.weapons import RatedWeapon, rate_weapons
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.infantry.checks import unused_implants
from mechforge.kinds.infantry.design import TSM_IMPLANT, Platoon
from mechforge.kinds.infantry.parts import KIT, UNDERWATER
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, Damage, movement_modifier

DamageByRange = tuple[Damage, Damage, Damage]

MEDIUM_RANGE_CLASS = 2
LONG_RANGE_CLASS = 6
"""The least range class that reaches medium range, at 4 hexes, and long range, at 16."""

_MOST_HEAT = 2
_TRAINING = {
    "fire engineers": "FF",
    "mine engineers": "MSW",
    "trench engineers": "TRN",
    "mountain troops": "MTN",
    "paratroops": "PAR",
    "SCUBA troops": "UMU",
}


def to_card(platoon: Platoon, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """A platoon's card, with its Point Value at Skill 4."""
    work.section("Body")
    size = work("Size", 1, "as for all infantry")
    inches = INCHES_PER_MP * max(1, platoon.best_mp)
    move = printed_move(inches, mode=platoon.motive.letter)
    work("Move", move, '{} MP, and at least 1, at 2" an MP', platoon.best_mp)
    tmm = work("TMM", movement_modifier(inches), 'for {}"', inches)
    armor, notes = _armor(platoon, work)
    structure = work("Structure", 1, "as for all conventional infantry")

    guns: list[RatedWeapon] = []
    if platoon.field_guns:
        work.section("Field guns (short / medium / long)")
        guns = rate_weapons(platoon, ruleset, work)
        damage, specials = _field_gun_fire(guns, work)
        notes.append("the field guns take the place of the troopers' own weapons")
    else:
        damage, specials = _trooper_fire(platoon, ruleset, work)
    specials += _abilities(platoon, work)
    short, medium, long = damage
    card = Card(
        name=platoon.name,
        type="CI",
        size=size,
        move=move,
        tmm=tmm,
        armor=armor,
        structure=structure,
        short=short,
        medium=medium,
        long=long,
        specials=tuple(sorted(set(specials))),
        notes=tuple(notes),
    )
    counted = [KIT, "anti-mech-gear", *(weapon.item.id for weapon in platoon.trooper_weapons)]
    card = finished(card, platoon, guns, ruleset, work, price=infantry_point_value, counted=counted)
    without_special = [name for name in platoon.specializations if name not in (*_TRAINING, "TAG troops")]
    return replace(card, ignored=(*card.ignored, *without_special, *unused_implants(platoon)))


def _armor(platoon: Platoon, work: Working) -> tuple[int, list[str]]:
    """The card's Armor, with a note if it rests on a fitted rule. Mechanized troops count half."""
    per_point = 30 if platoon.motive.mechanized else 15
    exact = platoon.troopers * platoon.divisor / Decimal(per_point)
    how = "{} troopers x a divisor of {} / {}, rounded"
    armor = nearest(exact)
    notes = []
    # The Master Unit List rounds such a platoon's second point up, though not a Clan Point's.
    drives = platoon.motive.mechanized and not platoon.motive.mode
    if drives and platoon.tech == Tech.INNER_SPHERE and armor == 1 and exact > 1:
        armor = 2
        how += " up (fitted)"
        notes.append("Armor is rounded up by a rule fitted to the Master Unit List's mechanized platoons")
    return work("Armor", armor, how, platoon.troopers, platoon.divisor, per_point), notes


def _trooper_fire(platoon: Platoon, ruleset: Ruleset, work: Working) -> tuple[DamageByRange, list[str]]:
    """The troopers' damage, which is the same at every range that it reaches, and any HT."""
    work.section("Damage")
    each = work("Damage per trooper", platoon.damage_per_trooper, "the mean over one squad")
    hitting = ruleset.table("alpha_strike_troopers").nearest(platoon.troopers).whole("troop_factor")
    work("Troop factor", hitting, "for {} troopers", platoon.troopers)
    short = work("Short", rounded_up(ceil(each * hitting)), "{} x {} / 10, rounded up", each, hitting)
    weapon = platoon.ranging_weapon
    how = "the {} reaches {} hexes"
    medium = short if weapon.range_class >= MEDIUM_RANGE_CLASS else Damage()
    work("Medium", medium, how, weapon.item.name, weapon.reach_hexes)
    long = short if weapon.range_class >= LONG_RANGE_CLASS else Damage()
    work("Long", long, how, weapon.item.name, weapon.reach_hexes)

    work.section("Specials")
    specials = []
    if platoon.sets_fires and short.points:
        heat = [Damage(min(_MOST_HEAT, value.points)) for value in (short, medium, long)]
        specials.append(work("HT", f"HT{slashed(heat)}", "from {}", weapon.item.name))
    return (short, medium, long), specials


def _field_gun_fire(guns: list[RatedWeapon], work: Working) -> tuple[DamageByRange, list[str]]:
    """Field guns convert as a vehicle's weapons do. Artillery gives a special, and no damage."""
    power = weapons_firepower(guns, work)
    codes = [
        work(code, code, "from {}", gun.mount.item.name) for gun in guns for code in gun.factors.abilities
    ]
    return power.damage, power.specials + printed_specials(codes)


def _abilities(platoon: Platoon, work: Working) -> list[str]:
    found = [work("CAR", f"CAR{platoon.cargo_tons}", "{} tons, rounded up", platoon.tons)]
    traits = platoon.armor.traits
    for code, applies, reason in (
        ("AM", platoon.attacks_mechs, "not mechanized, encumbered or towing guns"),
        ("TAG", platoon.has("tag"), "from its weapon"),
        ("LMAS", "sneak-camo" in traits or "dest" in traits, "from its armor"),
        ("TSI", TSM_IMPLANT in platoon.implants, "from its implants"),
        ("UMU", platoon.motive.mode == UNDERWATER, "it moves underwater"),
    ):
        if applies:
            found.append(work(code, code, reason))
    for name in platoon.specializations:
        if name in _TRAINING:
            found.append(work(_TRAINING[name], _TRAINING[name], "for {}", name))
    return found
