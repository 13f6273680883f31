"""The steps of a card that every kind of unit takes alike: its Move, its Armor, and its role and notes."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from decimal import Decimal

from mechforge.convert.alpha_strike.abilities import gear_table
from mechforge.convert.alpha_strike.points import point_value
from mechforge.convert.alpha_strike.roles import suggested_role
from mechforge.convert.alpha_strike.weapons import SHORT, RatedWeapon
from mechforge.convert.provenance import overlay_notes
from mechforge.core.rounding import nearest
from mechforge.core.text import listed, match_key
from mechforge.core.working import Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.card import ROLES, Card, movement_modifier

INCHES_PER_MP = 2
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


def printed_move(ground: int, jump: int = 0, underwater: int = 0, mode: str = "") -> str:
    """A Move as a card prints it, from distances in inches and the letter of the main `mode`.

    It is `10"/8"j`, or `8"j` if the two are equal and the main mode has no letter.
    """
    move = f'{ground}"{mode}'
    if jump:
        move += "j" if jump == ground and not mode else f'/{jump}"j'
    if underwater:
        move += f'/{underwater}"s'
    return move


def mode_specials(tmm: int, jump: int, underwater: int, work: Working) -> list[str]:
    """JMPS, JMPW, SUBS and SUBW, for a jump or a swim in inches whose TMM is not the card's."""
    specials = []
    for code, inches in (("JMP", jump), ("SUB", underwater)):
        difference = movement_modifier(inches) - tmm
        if inches and difference:
            strong_or_weak = "S" if difference > 0 else "W"
            special = f"{code}{strong_or_weak}{abs(difference)}"
            specials.append(work(code, special, 'the TMM of {}" differs', inches))
    return specials


def card_armor(points: Decimal | int, work: Working) -> int:
    """A card's Armor: a point for each 30, once the points are weighted by their kind of armor."""
    return work("Armor", nearest(Decimal(points) / 30), "{} points, weighted by type, / 30, rounded", points)


def finished(
    card: Card,
    design: BuiltDesign,
    weapons: list[RatedWeapon],
    ruleset: Ruleset,
    work: Working,
    *,
    price: Callable[[Card, Working], int] = point_value,
    counted: Collection[str] = (),
    suggest: Callable[[Card], str] = suggested_role,
) -> Card:
    """A card with its Point Value, its role, its notes and the names of the items that it ignores.

    `counted` has the id, category or flag of the items that the kind's own steps have allowed for. `suggest`
    gives a role to a design that states none.
    """
    notes = [*card.notes, *overlay_notes(ruleset, "alpha_strike", *design.tables)]
    estimated = [weapon.mount.item.name for weapon in weapons if weapon.factors.basis in _UNPUBLISHED]
    if estimated:
        notes.append(f"damage is an estimate: no published factors for {listed(dict.fromkeys(estimated))}")
    role = card.role or _ROLES.get(match_key(design.identity.role), design.identity.role)
    if not role:
        role = suggest(card)
        notes.append("the role is suggested by a fitted rule; set `role` in the design to choose another")
    ignored = _ignored(design, weapons, ruleset, counted)
    return replace(card, pv=price(card, work), role=role, ignored=ignored, notes=tuple(notes))


def _ignored(
    design: BuiltDesign, weapons: list[RatedWeapon], ruleset: Ruleset, counted: Iterable[str]
) -> tuple[str, ...]:
    """The names of the items that change nothing on the card."""
    gear = ruleset.parsed(gear_table, design.tables)
    used = {*_COUNTED_ELSEWHERE, *counted}
    for weapon in weapons:
        if any(weapon.damage) or weapon.factors.abilities or weapon.factors.heat_damage[SHORT]:
            used.add(weapon.mount.item.id)
    names = []
    for item in dict.fromkeys(mount.item for mount in design.mounts):
        if item.id not in gear and used.isdisjoint((item.id, item.category, *item.flags)):
            names.append(item.name)
    return tuple(dict.fromkeys(names))
