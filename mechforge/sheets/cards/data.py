"""What an Alpha Strike card says. This is the data of `card.xml`, and `docs/templates.md` explains it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from mechforge.core.rounding import divide_up
from mechforge.forces.damage import card_marks, damaged_value, state_of
from mechforge.kinds.registry import kind_of
from mechforge.sheets.card_types import motive_modifier, type_of
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import badges_of
from mechforge.sheets.text_metrics import DASH, dotted, spoken
from mechforge.units.card import Card, in_hexes, movement_modifier
from mechforge.units.force import FieldedCard, Unit

_SPECIALS_OF_MODE = {"j": ("JMPS", "JMPW"), "s": ("SUBS", "SUBW")}
"""The specials that raise and lower the TMM when jumping, and under water."""
_SQUAD_IN_NAME = re.compile(r"\(Sqd ?(\d)\)")
"""As the Master Unit List and MegaMek end the name of a squad of battle armor."""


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
    is_aerospace: bool = False
    threshold: int | None = None
    motive_modifier: int | None = None
    troopers: int | None = None
    state: str = ""
    damaged_pv: int | None = None
    armor_lost: int = 0
    structure_lost: int = 0
    criticals: tuple[str, ...] = ()
    motive_hits: tuple[str, ...] = ()
    heat: int = 0


def card_data(entry: CardInForce, job: Job) -> CardData:
    """What this unit's card says, under the options of this job."""
    fielded = entry.fielded
    unit = fielded.unit
    card = fielded.card
    unit_type = type_of(card)
    chassis = entry.title
    if unit.design and entry.title.startswith(unit.design.identity.full_chassis):
        chassis = unit.design.identity.full_chassis
    marks = card_marks(unit, card)
    badges = badges_of(unit)
    if marks.destroyed:
        badges.append("Destroyed")
    return CardData(
        blank=False,
        title=entry.title,
        chassis=chassis,
        model=entry.title.removeprefix(chassis).strip(),
        badges=tuple(badges),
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
        extreme=extreme_damage(card),
        overheat=card.overheat,
        tracks_heat=unit_type.tracks_heat,
        armor=card.armor,
        structure=card.structure,
        specials=tuple(map(in_hexes, card.specials)) if job.options.hexes else card.specials,
        has_picture=bool(unit.picture or unit_type.is_mech or unit_type.silhouette),
        is_aerospace=unit_type.is_aerospace,
        threshold=_threshold(card) if unit_type.is_aerospace else None,
        motive_modifier=motive_modifier(card),
        troopers=_troopers(unit),
        state=state_of(unit),
        damaged_pv=damaged_value(fielded.pv, unit),
        armor_lost=marks.armor,
        structure_lost=marks.structure,
        criticals=marks.criticals,
        motive_hits=marks.motive,
        heat=marks.heat,
    )


def _threshold(card: Card) -> int:
    """An aircraft's armor threshold. If it was not typed in, it is a third of the Armor, rounded up."""
    return divide_up(card.armor, 3) if card.threshold is None else card.threshold


def _troopers(unit: Unit) -> int | None:
    """The size of a squad or platoon, where it is known."""
    if unit.design and (count := kind_of(unit.design).troopers):
        return count(unit.design)
    named = _SQUAD_IN_NAME.search(unit.name)
    return int(named[1]) if named else None


def _subtitle(fielded: FieldedCard) -> str:
    """The line under the name: the pilot, the formation, any damaged value, and any mark for notes."""
    unit = fielded.unit
    pilot = unit.pilot.name
    if unit.pilot.abilities:
        pilot += f" ({spoken(unit.pilot.abilities)})"
    formation = fielded.formation
    if fielded.formation_type:
        formation += f" ({fielded.formation_type})"
    parts = [pilot, formation]
    if state_of(unit) == "damaged":
        parts.append(f"damaged: {damaged_value(fielded.pv, unit)} PV by house rule")
    if fielded.card.notes or fielded.card.ignored:
        parts.append("† see notes")
    return dotted(*parts)


def modifiers(card: Card) -> str:
    """The Target Movement Modifier (TMM), and then that of each other mode that differs, as in `1/2j`.

    The +1 for jumping is not in it. An aircraft, which moves by Thrust, has a dash.
    """
    if type_of(card).is_aerospace:
        return DASH
    by_mode = {mode: max(0, card.tmm + _steps_faster(card, mode)) for mode in card.moves}
    others = [f"{tmm}{mode}" for mode, tmm in by_mode.items() if tmm != card.tmm]
    return "/".join([str(card.tmm), *others])


def _steps_faster(card: Card, mode: str) -> int:
    """How far a mode's TMM is above the card's: by its special for that mode, or else by its Move."""
    strong, weak = _SPECIALS_OF_MODE.get(mode, ("", ""))
    if card.has(strong) or card.has(weak):
        return card.number(strong) - card.number(weak)
    return movement_modifier(card.moves[mode]) - movement_modifier(card.ground_move)


def extreme_damage(card: Card) -> str:
    """Damage at Extreme range. On the ground it is one less than at Long; an aircraft has its own."""
    if type_of(card).is_aerospace:
        return DASH if card.extreme is None else str(card.extreme)
    return str(max(0, card.long.points - 1))
