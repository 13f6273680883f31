"""Grouping BattleForce 2 elements into units: their skill, points, weight class and designation."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from mechforge.core.rounding import nearest, nearest_down
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.equipment import Level, Tech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.built import BuiltDesign
from mechforge.units.element import WEIGHT_CLASSES, Element

BEST_MODIFIER = -4
WORST_MODIFIER = 2
TECH_CODES = ("C1", "C2", "IU", "IS")
"""From best to worst: Clan front-line, Clan second-line, Inner Sphere upgraded and Inner Sphere standard."""

_DROPSHIP_CODES = {"light": "DS", "medium": "DM", "heavy": "DL", "assault": "DA"}
# The kinds whose designation does not depend on weight.
_FIXED_CODES = {"infantry": "IN", "battle armor": "IB", "artillery": "AR"}


def skill_modifier(gunnery: int) -> int:
    """A warrior's skill modifier. Gunnery 4 is Regular, at 0, and Gunnery 3 is Veteran, at -1.

    The modifier applies to attacks, so we take it from Gunnery alone. BattleForce 2, "Skill Modifiers Table".
    """
    return min(WORST_MODIFIER, max(BEST_MODIFIER, gunnery - 4))


def points_at(points: float, modifier: int, ruleset: Ruleset, work: Working = UNRECORDED) -> float:
    """A Regular element's points at another skill modifier. They never fall below 0.5."""
    if not modifier:
        return points
    row = ruleset.table("battleforce2_skills")[min(WORST_MODIFIER, max(BEST_MODIFIER, modifier))]
    multiple = row.positive("multiple")
    priced = nearest(Decimal(str(points)) * multiple) or 0.5
    return work("Points with skill", priced, "{} x {} ({}), rounded", points, multiple, row.basis)


def tech_code(design: BuiltDesign) -> str:
    """A design's technology code, one of `TECH_CODES`. Of Clan designs, only Omnis are front-line."""
    if design.tech == Tech.CLAN:
        return "C1" if design.omni else "C2"
    return "IS" if design.level == Level.INTRODUCTORY else "IU"


def weight_class(elements: Sequence[Element], work: Working = UNRECORDED) -> str:
    """A unit's weight class: the mean of its elements' weight values, with a half rounded down.

    BattleForce 2, "Unit Classifications".
    """
    total = sum(element.weight_value for element in elements)
    found = WEIGHT_CLASSES[nearest_down(Fraction(total, len(elements))) - 1]
    return work("Class", found, "weight values {} / {} elements, .5 down", total, len(elements))


def commonest_kind(elements: Sequence[Element]) -> str:
    """The kind of most elements. 'Mechs win a tie."""
    counts = Counter(element.kind for element in elements)
    return max(counts, key=lambda kind: (counts[kind], kind == "mech"))


def designation(elements: Sequence[Element], weight: str) -> str:
    """The two letters on a unit's counter. Most give its type and weight class, as `MH` for heavy 'Mechs."""
    kind = commonest_kind(elements)
    letter = weight[0].upper()
    if kind in _FIXED_CODES:
        return _FIXED_CODES[kind]
    if kind == "dropship":
        return _DROPSHIP_CODES[weight]
    if kind == "fighter":
        return f"F{letter}"
    if kind == "vehicle":
        motive, _ = Counter(element.motive for element in elements).most_common(1)[0]
        # VTOLs, submarines and surface ships have their own letters. The rest are ground vehicles.
        return {"v": "VA", "s": "NS", "n": f"N{letter}"}.get(motive, f"G{letter}")
    return f"M{letter}"


def make_unit(name: str, members: Sequence[FieldedElement], work: Working = UNRECORDED) -> BattleForceUnit:
    """A unit on its own, outside any chain of command."""
    elements = [member.element for member in members]
    weight = weight_class(elements, work)
    unit = BattleForceUnit(name, designation(elements, weight), tuple(members), weight)
    printed_mp = f"{unit.mp}J" if unit.jump else str(unit.mp)
    work("MP", printed_mp, "the slowest of {}; J if all jump", [element.mp for element in elements])
    work("Points", unit.points, "the sum of {}", [member.points for member in members])
    return unit
