"""A 'Mech's whole card: movement, armor and structure, and the parts that other modules work out."""

from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import abilities, turret
from mechforge.convert.alpha_strike.damage import firepower
from mechforge.convert.alpha_strike.parts import (
    INCHES_PER_MP,
    card_armor,
    finished,
    mode_specials,
    printed_move,
)
from mechforge.convert.alpha_strike.weapons import rate_weapons
from mechforge.core.location import ARMS
from mechforge.core.rounding import divide_up, nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import AES
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, movement_modifier
from mechforge.units.element import weight_value
from mechforge.units.mech import Mech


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
    return finished(card, mech, weapons, ruleset, work, counted=_counted(mech))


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


def _mode(mech: Mech) -> str:
    """The letters of a 'Mech's main movement mode. Only a QuadVee has any."""
    if mech.frame.body != "quadvee":
        return ""
    return "qw" if mech.frame.wheeled else "qt"


def _movement(mech: Mech, jump_mp: int, work: Working) -> tuple[str, int, list[str]]:
    """The Move, the target movement modifier (TMM), and the specials for other modes with another TMM."""
    walk_mp = mech.frame.walk_mp
    # MASC and a supercharger each add a quarter.
    boosters = sum(mech.has(kind) for kind in ("masc", "supercharger"))
    boost = 1 + Decimal(boosters) / 4
    lost = _mp_lost_to_load(mech)
    ground = INCHES_PER_MP * max(0, nearest(walk_mp * boost) - lost)
    jump = INCHES_PER_MP * jump_mp
    underwater = INCHES_PER_MP * mech.underwater_mp
    how = "walk {0}"
    if boosters:
        how += " x {1} boosted"
    if lost:
        how += " - {2} for its load"
    if jump:
        how += ", jump {3}"
    how += ', at 2" an MP'
    move = work(
        "Move", printed_move(ground, jump, underwater, _mode(mech)), how, walk_mp, boost, lost, jump_mp
    )
    tmm = work("TMM", movement_modifier(ground), 'for {}"', ground)
    return move, tmm, mode_specials(tmm, jump, underwater, work)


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
    return card_armor(points, work)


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


def _counted(mech: Mech) -> list[str]:
    """The ids of the items that have played a part only because of where they are."""
    counted = [mount.item.id for mount in mech.all(AES) if mount.location in ARMS]
    if mech.frame.body == "quadvee":
        counted += ["tracks", "clan-quadvee-wheels"]
    return counted
