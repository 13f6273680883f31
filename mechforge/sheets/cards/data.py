"""What an Alpha Strike card says. This is the data of `card.xml`, and `docs/templates.md` explains it."""

from dataclasses import dataclass
from typing import NamedTuple

from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.text_metrics import dotted, spoken
from mechforge.units.card import Card, Damage, in_hexes, movement_modifier
from mechforge.units.force import FieldedCard

MECH_TYPES = ("BM", "IM")
"""BattleMechs and IndustrialMechs."""
INFANTRY_TYPES = ("CI", "BA")
"""Conventional infantry and battle armor."""
TYPES_WITH_HEAT = (*MECH_TYPES, "AF")
"""'Mechs and aerospace fighters."""
SYMBOL_OF_TYPE = {"BM": "M", "IM": "M", "CV": "G", "SV": "G", "CI": "I", "BA": "I", "AF": "F", "CF": "F"}
"""The counter symbol that stands in for a picture of each type of unit."""


class CardInForce(NamedTuple):
    """A card to print. `title` tells it from its twins, and `path` names the formations above it."""

    fielded: FieldedCard
    title: str
    path: tuple[str, ...] = ()
    base_bv: int | None = None
    bv: int | None = None


@dataclass(frozen=True, slots=True)
class CardData:
    """One card's figures and words. The defaults are those of a blank card."""

    blank: bool = True
    title: str = ""
    chassis: str = ""
    model: str = ""
    badges: tuple[str, ...] = ()
    force: str = ""
    formation: str = ""
    pilot: str = ""
    abilities: str = ""
    subtitle: str = ""
    skill: int | None = None
    pv: int | None = None
    base_pv: int | None = None
    bv: int | None = None
    base_bv: int | None = None
    tons: float | None = None
    type: str = ""
    size: int | None = None
    role: str = ""
    move: str = ""
    tmm: str = ""
    short: str = ""
    medium: str = ""
    long: str = ""
    extreme: str = ""
    overheat: int | None = None
    tracks_heat: bool = True
    armor: int | None = None
    structure: int | None = None
    specials: tuple[str, ...] = ()
    has_picture: bool = False


def card_data(entry: CardInForce, job: Job) -> CardData:
    """What this unit's card says, under the options of this job."""
    fielded = entry.fielded
    unit = fielded.unit
    card = fielded.card
    chassis = entry.title
    if unit.design and entry.title.startswith(unit.design.identity.full_chassis):
        chassis = unit.design.identity.full_chassis
    return CardData(
        blank=False,
        title=entry.title,
        chassis=chassis,
        model=entry.title.removeprefix(chassis).strip(),
        badges=tuple(badges_of(unit)),
        force=job.force,
        formation=fielded.formation,
        pilot=unit.pilot.name,
        abilities=spoken(unit.pilot.abilities),
        subtitle=_subtitle(fielded),
        skill=None if job.options.pilots == "blank" else fielded.skill,
        pv=fielded.pv,
        base_pv=card.pv,
        bv=entry.bv,
        base_bv=entry.base_bv,
        tons=unit.design.tons if unit.design else None,
        type=card.type,
        size=card.size,
        role=card.role,
        move=card.move_in_hexes if job.options.hexes else card.move,
        tmm=modifiers(card),
        short=str(card.short),
        medium=str(card.medium),
        long=str(card.long),
        extreme=str(extreme_damage(card)),
        overheat=card.overheat,
        tracks_heat=card.type in TYPES_WITH_HEAT,
        armor=card.armor,
        structure=card.structure,
        specials=tuple(map(in_hexes, card.specials)) if job.options.hexes else card.specials,
        has_picture=bool(unit.picture) or card.type in SYMBOL_OF_TYPE,
    )


def _subtitle(fielded: FieldedCard) -> str:
    """The line under the name: the pilot, the formation, and what the card does not show."""
    unit = fielded.unit
    pilot = unit.pilot.name
    if unit.pilot.abilities:
        pilot += f" ({spoken(unit.pilot.abilities)})"
    formation = fielded.formation
    if fielded.formation_type:
        formation += f" ({fielded.formation_type})"
    parts = [pilot, formation]
    if unit.damage:
        parts.append("damage not marked")
    if fielded.card.notes or fielded.card.ignored:
        parts.append("† see notes")
    return dotted(*parts)


def modifiers(card: Card) -> str:
    """The Target Movement Modifier (TMM), and then that of each other mode that differs, as in `1/2j`.

    The +1 for jumping is not in it.
    """
    by_mode = {}
    for position, (mode, inches) in enumerate(card.moves.items()):
        is_extra_mode = position > 0
        if mode == "j":
            by_mode[mode] = max(0, card.tmm + card.number("JMPS") - card.number("JMPW"))
        elif mode == "s" and is_extra_mode and card.type in MECH_TYPES:
            by_mode[mode] = max(0, card.tmm + card.number("SUBS") - card.number("SUBW"))
        elif is_extra_mode:
            by_mode[mode] = movement_modifier(inches)
    others = [f"{tmm}{mode}" for mode, tmm in by_mode.items() if tmm != card.tmm]
    return "/".join([str(card.tmm), *others])


def extreme_damage(card: Card) -> Damage:
    """Damage at Extreme range, which is one less than at Long."""
    return Damage(max(0, card.long.points - 1))
