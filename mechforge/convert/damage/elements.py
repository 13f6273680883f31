"""Damage on a BattleForce 2 element."""

from dataclasses import replace

from mechforge.core.rounding import nearest
from mechforge.units.element import Element
from mechforge.units.marks import ALL, Condition, ElementCritical, ElementMarks, share

FATAL_ENGINE_HITS = 3


def is_fatal(element: Element, marks: ElementMarks) -> bool:
    """Whether these marks destroy the element. Infantry and fighters have only armor, and go by that."""
    if marks.destroyed or "head" in marks.criticals or marks.criticals.count("engine") >= FATAL_ENGINE_HITS:
        return True
    return marks.structure >= element.structure if element.structure else marks.armor >= element.armor


def element_condition(element: Element, marks: ElementMarks) -> Condition:
    """The condition of a unit whose element has these marks."""
    boxes = Condition.of_boxes((marks.armor, marks.structure), (element.armor, element.structure))
    if element.kind == "mech" and not element.armor and marks.structure:
        # A 'Mech with too little armor for one box has lost all that it had once its structure is hit.
        boxes = replace(boxes, armor=ALL, structure=boxes.overall, pooled=False)
    return replace(
        boxes,
        movement=share(marks.criticals.count("leg"), element.mp),
        firepower=share(marks.criticals.count("weapon"), _best_damage(element)),
        to_hit=marks.criticals.count("arm"),
        engine_hits=marks.criticals.count("engine"),
        heat=marks.heat,
        destroyed=is_fatal(element, marks),
    )


def marks_on_element(element: Element, condition: Condition) -> ElementMarks:
    """The marks that show a unit's condition on its element."""
    armor, structure = condition.boxes_lost(element.armor, element.structure)
    if condition.destroyed:
        return ElementMarks(armor, structure, destroyed=True)
    mp_lost = nearest(element.mp * condition.movement)
    if condition.movement < ALL:
        mp_lost = min(mp_lost, element.mp - 1)  # A unit that can still move keeps 1 MP.
    hits: dict[ElementCritical, int] = {
        "arm": condition.to_hit,
        "leg": mp_lost,
        "weapon": nearest(_best_damage(element) * condition.firepower),
        "engine": min(condition.engine_hits, FATAL_ENGINE_HITS - 1),
    }
    if not element.takes_criticals:
        hits = {}
    criticals = tuple(hit for hit, count in hits.items() for _ in range(count))
    return ElementMarks(armor, structure, criticals, condition.heat if element.tracks_heat else 0)


def _best_damage(element: Element) -> int:
    """How many weapon hits leave the element with no damage at any range."""
    return max(1, element.pointblank, element.medium, element.long)
