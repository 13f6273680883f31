"""Figures typed into a roster, as the same values that conversions give."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from mechforge.convert import acs, planetary_assault_table
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.text import did_you_mean, listed, match_key
from mechforge.core.working import UNRECORDED
from mechforge.formats.roster_blocks import CardBlock, CombatElementBlock, CounterBlock, ElementBlock
from mechforge.formats.roster_file import UnitEntry
from mechforge.kinds.registry import MECH, kind_named, kind_of_card
from mechforge.rulesets.ruleset import Ruleset
from mechforge.rulesets.table import Row
from mechforge.units.card import ROLES, Card, Damage, movement_modifier
from mechforge.units.combat_element import CombatElement
from mechforge.units.counter import QUALITIES, Counter
from mechforge.units.element import Element
from mechforge.units.force import Unit

UNKNOWN_STOCK = Code(
    "unknown-stock", "A typed-in element, counter or Combat Element is `like` a line that no table has."
)
UNKNOWN_ROLE = Code("unknown-role", "A role is none of those that formation types ask for.", "warning")
PV_ESTIMATED = Code(
    "pv-estimated", "A typed-in card that is no 'Mech has no `pv`, so it is priced as one.", "warning"
)

GENERIC_ELEMENTS = "battleforce2_elements"
GENERIC_NOTE = "generic elements are house values"

_OTHER_ROLES = (
    "Attack",
    "Attack Fighter",
    "Dogfighter",
    "Fast Dogfighter",
    "Fire Support",
    "Interceptor",
    "Transport",
    "None",
)


def role_named(typed: str, at: Place, found: list[Diagnostic]) -> str:
    role = next((role for role in (*ROLES, *_OTHER_ROLES) if match_key(role) == match_key(typed)), None)
    if typed and not role:
        remedy = did_you_mean(typed, ROLES, f"write {listed(ROLES, 'or')}")
        found.append(UNKNOWN_ROLE(f"there is no role called `{typed}`", at, remedy))
    return role or typed


def typed_figures(unit: Unit, given: UnitEntry, ruleset: Ruleset, found: list[Diagnostic]) -> Unit:
    """The unit with whatever its entry types in. Faults are added to `found`."""
    if given.card:
        unit = replace(unit, card=_card(unit, given.card, found))
    if given.element:
        unit = replace(unit, name=unit.name or given.element.like)
        unit = replace(unit, element=_typed_element(unit, given.element, ruleset, found))
    if given.counter:
        unit = replace(unit, name=unit.name or given.counter.like or f"{given.counter.code} counter")
        unit = replace(unit, counter=_counter(unit, given.counter, ruleset, found))
    if given.combat_element:
        unit = replace(unit, name=unit.name or given.combat_element.like or "Combat Element")
        unit = replace(unit, combat_element=_combat_element(unit, given.combat_element, ruleset, found))
    return unit


def _card(unit: Unit, block: CardBlock, found: list[Diagnostic]) -> Card:
    short, medium, long = (Damage.parse(value) for value in (block.short, block.medium, block.long))
    card = Card(
        unit.name,
        block.type,
        block.size,
        block.move,
        0,
        block.armor,
        block.structure,
        short,
        medium,
        long,
        block.overheat,
        tuple(special.replace(" ", "").upper() for special in block.specials),
        role=role_named(block.role, unit.place, found),
        extreme=None if block.extreme is None else Damage.parse(block.extreme),
        threshold=block.threshold,
    )
    usual_tmm = 0 if card.mode == "a" else movement_modifier(card.ground_move)  # Thrust gives no TMM.
    card = replace(card, tmm=usual_tmm if block.tmm is None else block.tmm)
    if block.pv:
        return replace(card, pv=block.pv)
    kind = kind_of_card(block.type)
    if kind is None:
        message = f"`{unit.name}` has no `pv`, and is priced as if it were a 'Mech"
        found.append(PV_ESTIMATED(message, unit.place, "add `pv:` from its card"))
        card = replace(card, notes=(f"the PV of {unit.name} is an estimate",))
        kind = kind_named(MECH)
    return replace(card, pv=kind.point_value(card, UNRECORDED))


def stock_element(name: str, ruleset: Ruleset) -> Element:
    """One of the generic elements, by its name in the table."""
    return _from_stock(name, ruleset.table(GENERIC_ELEMENTS)[name], {})


def _typed_element(
    unit: Unit, block: ElementBlock, ruleset: Ruleset, found: list[Diagnostic]
) -> Element | None:
    if not block.like:
        return _element(unit.name, block)
    table = ruleset.table(GENERIC_ELEMENTS)
    if not (like := _stock(block.like, table.rows, unit.place, found)):
        return None
    return _from_stock(
        unit.name, table[like], block.model_dump(exclude_none=True, exclude={"like", "damage"})
    )


def _from_stock(name: str, row: Row, changes: dict[str, Any]) -> Element:
    keys = ("kind", "mp", "armor", "structure", "damage", "overheat", "weight_class", "points")
    figures = {key: row[key] for key in keys} | {"specials": row["specials"].replace("/", ",")}
    try:
        block = ElementBlock.model_validate(figures)
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        column = str(where[0]) if where and where[0] in keys else "damage"
        raise row.refusal(column, "a value as a typed-in element has it") from None
    return replace(_element(name, block.model_copy(update=changes)), notes=(GENERIC_NOTE,))


def _element(name: str, block: ElementBlock) -> Element:
    mp, points = block.mp or "0", block.points or 0
    letter = mp.lstrip("0123456789")
    motive = letter.strip("j")
    return Element(
        name,
        int(mp.removesuffix(letter)),
        letter == "j",
        block.armor or 0,
        block.structure or 0,
        block.pointblank or 0,
        block.medium or 0,
        block.long or 0,
        block.overheat or 0,
        block.weight_class or "light",
        tuple(map(_special, block.specials or ())),
        points if points % 1 else int(points),
        block.kind or ("vehicle" if motive else "mech"),
        motive,
    )


def _special(typed: str) -> str:
    """As the rulebook spells them: `if`, `tran4`, but `artA`."""
    code = typed.replace(" ", "").lower()
    return f"art{code[3:].upper()}" if code.startswith("art") else code


def _stock(typed: str, names: Iterable[str], at: Place, found: list[Diagnostic]) -> str | None:
    known = {match_key(name): name for name in names}
    if match_key(typed) not in known:
        remedy = did_you_mean(typed, known.values(), "`mechforge tables -o DIR` writes out the tables")
        found.append(UNKNOWN_STOCK(f"the table has no line called `{typed}`", at, remedy))
    return known.get(match_key(typed))


def _counter(unit: Unit, block: CounterBlock, ruleset: Ruleset, found: list[Diagnostic]) -> Counter | None:
    modifier = min(1, max(-2, unit.pilot.gunnery - 4))
    quality = next(name for name, value in QUALITIES.items() if value == modifier)
    counter = Counter(unit.name, "", 0, 0, 0, 0, quality=quality)
    if block.like:
        if not (like := _stock(block.like, ruleset.table("planetary_assault_units").rows, unit.place, found)):
            return None
        counter = replace(planetary_assault_table.stock_counter(like, ruleset, quality), name=unit.name)
    if changes := block.model_dump(exclude_none=True, exclude={"like", "points"}):
        counter = replace(counter, rated="typed", **changes)
    if block.points is not None:
        return replace(counter, points=planetary_assault_table.at_quality(block.points, quality, ruleset))
    if not changes:
        return counter
    points = planetary_assault_table.counter_points(counter, quality, ruleset)
    return replace(counter, points=points, notes=(*counter.notes, "points are a house value"))


def _combat_element(
    unit: Unit, block: CombatElementBlock, ruleset: Ruleset, found: list[Diagnostic]
) -> CombatElement | None:
    skill = min(7, unit.pilot.alpha_strike_skill)
    element = CombatElement(unit.name, "BM", 2, 0, 0, 0, 0, 0, 0, 0, skill)
    if block.like:
        if not (like := _stock(block.like, ruleset.table("acs_elements").rows, unit.place, found)):
            return None
        element = replace(acs.stock_element(like, ruleset, skill), name=unit.name)
    elif block.tmm is None:
        element = replace(element, tmm=movement_modifier(2 * (block.mp or 0)))
    return replace(element, **block.model_dump(exclude_none=True, exclude={"like", "damage"}))
