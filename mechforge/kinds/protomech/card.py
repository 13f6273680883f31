"""A ProtoMech's Alpha Strike card."""

from decimal import Decimal

from mechforge.convert.alpha_strike import points
from mechforge.convert.alpha_strike.abilities import explosion_abilities, item_abilities
from mechforge.convert.alpha_strike.damage import weapons_firepower
from mechforge.convert.alpha_strike.parts import (
    INCHES_PER_MP,
    card_armor,
    finished,
    mode_specials,
    printed_move,
)
from mechforge.convert.alpha_strike.weapons import RatedWeapon, rate_weapons
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.kinds.protomech.design import ProtoMech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.card import Card, movement_modifier

_GLIDING = "g"
# The flags of the gear that this module allows for itself.
_COUNTED = ("myomer-booster", "clamp")


def to_card(proto: ProtoMech, ruleset: Ruleset, work: Working = UNRECORDED) -> Card:
    """The card of one ProtoMech, with its Point Value at Skill 4. Its damage ignores heat."""
    work.section("Body")
    size = work("Size", 1, "as for every ProtoMech")
    move, tmm, specials = _movement(proto, work)
    armor = card_armor(proto.total_armor, work)
    structure = work("Structure", 1, "as for every ProtoMech")
    work.section("Weapons (short / medium / long)")
    weapons = rate_weapons(proto, ruleset, work)
    power = weapons_firepower(weapons, work)
    short, medium, long = power.damage
    specials += power.specials
    specials += _abilities(proto, weapons, ruleset, work)
    card = Card(
        name=proto.name,
        type="PM",
        size=size,
        move=move,
        tmm=tmm,
        armor=armor,
        structure=structure,
        short=short,
        medium=medium,
        long=long,
        specials=tuple(sorted(specials)),
    )
    return finished(card, proto, weapons, ruleset, work, price=point_value, counted=_COUNTED)


def _movement(proto: ProtoMech, work: Working) -> tuple[str, int, list[str]]:
    """The Move, the target movement modifier (TMM), and the specials for other modes with another TMM."""
    boost = Decimal("1.25") if proto.has("myomer-booster") else 1
    ground = INCHES_PER_MP * nearest(proto.walk_mp * boost)
    jump = INCHES_PER_MP * proto.jump_mp
    underwater = INCHES_PER_MP * proto.underwater_mp
    how = "walk {0}"
    if boost != 1:
        how += " x {1} boosted"
    if jump:
        how += ", jump {2}"
    move = printed_move(ground, jump, underwater, _GLIDING if proto.glider else "")
    work("Move", move, f'{how}, at 2" an MP', proto.walk_mp, boost, proto.jump_mp)
    tmm = work("TMM", movement_modifier(ground), 'for {}"', ground)
    return move, tmm, mode_specials(tmm, jump, underwater, work)


def _abilities(proto: ProtoMech, weapons: list[RatedWeapon], ruleset: Ruleset, work: Working) -> set[str]:
    found = item_abilities(proto, weapons, ruleset, work)
    found.update(explosion_abilities(proto, weapons, ruleset, work))
    if proto.has("clamp"):
        code = "UCS" if proto.ultraheavy else "MCS"
        found.add(work(code, code, "magnetic clamps on {} tons", proto.tons))
    if proto.glider:
        found.add(work("GLD", "GLD", "a glider"))
    return found


def point_value(card: Card, work: Working = UNRECORDED) -> int:
    """The Point Value is a 'Mech's, but for how hard a ProtoMech is to hit."""
    return points.point_value(card, work, points.Pricing(evasion=_evasion))


def _evasion(card: Card) -> Decimal:
    """Being small adds 1, and gliding 1 more."""
    return points.usual_evasion(card) + (2 if card.mode == _GLIDING else 1)
