"""Damage that a roster marks on cards and elements: fitting it to them, and carrying it to record sheets."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from fractions import Fraction

from mechforge.convert.damage import cards, elements
from mechforge.convert.damage.mechs import TO_HIT_OF_SENSORS, mech_after
from mechforge.convert.damage.record_sheets import Blow
from mechforge.convert.damage.tracks import boxes_of, tracks_after
from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.rounding import nearest
from mechforge.core.text import listed
from mechforge.forces.damage import sheet_condition
from mechforge.forces.elements import group_element, grouping_of, groups_of
from mechforge.forces.figures import card_of, element_of
from mechforge.forces.saved_damage import MISFIT
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.card import Card
from mechforge.units.element import Element
from mechforge.units.force import Formation, SavedDamage, Unit
from mechforge.units.marks import NONE, CardMarks, Condition, ElementMarks
from mechforge.units.mech import Mech

FROM_BOXES = Code("damage-from-boxes", "Marked boxes became a record sheet's damage by house rule.", "note")


def with_marks_carried(formation: Formation, ruleset: Ruleset) -> Formation:
    """The formation, with each unit's marks fitted and carried to its condition and its record sheet."""
    changed: dict[Unit, Unit] = {}
    for group in groups_of(formation.units):
        # One member's marked boxes are those of the whole element.
        boxes = next((unit.element_marks for unit in group if unit.element_marks is not None), None)
        for unit in group:
            if boxes is not None or unit.has_marks:
                changed[unit] = _Carrier(unit).carried(group, boxes, ruleset)
    return replace(
        formation,
        units=tuple(changed.get(unit, unit) for unit in formation.units),
        formations=tuple(with_marks_carried(each, ruleset) for each in formation.formations),
    )


class _Carrier:
    """Carries one unit's marks to its record sheet, which gets whatever it does not already show."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.damage = unit.damage or SavedDamage()
        self.condition = sheet_condition(unit.design, unit.damage)
        lost = Fraction(str(unit.percent_lost)) / 100
        self.least = Condition(overall=lost, pooled=True, destroyed=lost == 1)
        self.misfits: list[str] = []
        self.unplaced: list[str] = []
        seed = unit.entry.get("boxes_marked", {}).get("seed", 0)
        self.choose = random.Random(f"{seed} {unit.name} {unit.pilot.name}").choice

    def carried(self, group: Sequence[Unit], boxes: ElementMarks | None, ruleset: Ruleset) -> Unit:
        unit = self.unit
        marks = unit.card_marks
        if unit.percent_lost:
            self.strike(self.condition, self.least, [])
        if boxes is not None:
            if element := _element_of_group(group, ruleset):
                boxes = self.from_element(element, boxes)
            else:
                self.without("element", boxes)
        if marks is not None:
            if card := card_of(unit, ruleset):
                marks = self.from_card(card, marks)
            else:
                self.without("card", marks)
        return replace(
            unit,
            damage=None if self.damage == SavedDamage() else self.damage,
            stated_damage=unit.damage,
            card_marks=marks,
            element_marks=boxes,
            condition=self.condition,
            diagnostics=(*unit.diagnostics, *self.findings()),
        )

    def without(self, piece: str, marks: CardMarks | ElementMarks) -> None:
        """A unit that lacks the piece can still be destroyed. One that was not found has its own error."""
        unit = self.unit
        if marks.destroyed:
            self.condition = replace(self.condition, destroyed=True)
        elif marks and (unit.card or unit.element or unit.counter or unit.combat_element):
            self.misfits.append(f"has no {piece} to mark, so give its damage as `percent_lost`")

    def from_element(self, element: Element, stated: ElementMarks) -> ElementMarks:
        armor, structure = self.fitted(stated, element)
        marks = replace(stated, armor=armor, structure=structure)
        if marks.heat and not element.tracks_heat:
            self.misfits.append(f"has an element of the kind `{element.kind}`, which takes no heat")
            marks = replace(marks, heat=0)
        shown = elements.marks_on_element(element, self.condition)
        now = elements.element_condition(element, marks)
        criticals = Counter(marks.criticals) - Counter(shown.criticals)
        self.strike(elements.element_condition(element, shown), now, list(criticals.elements()))
        return marks

    def from_card(self, card: Card, stated: CardMarks) -> CardMarks:
        armor, structure = self.fitted(stated, card)
        marks = cards.marks_that_fit(card, replace(stated, armor=armor, structure=structure))
        lacking = [f"{hit} hits" for hit in dict.fromkeys(stated.criticals) if hit not in marks.criticals]
        if marks.motive != stated.motive:
            lacking.append("motive hits")
        if marks.heat != stated.heat:
            lacking.append("heat")
        if lacking:
            self.misfits.append(f"has a card of type {card.type}, which takes no {listed(lacking, 'or')}")

        shown = cards.card_condition(card, cards.marks_on_card(card, self.condition))
        now = cards.card_condition(card, marks)
        design = self.unit.design
        criticals = _criticals_between(design, shown, now) if design else []
        self.strike(shown, now, criticals, firepower=max(NONE, now.firepower - shown.firepower))
        return marks

    def fitted(self, marks: CardMarks | ElementMarks, piece: Card | Element) -> tuple[int, int]:
        """The armor and structure that are marked: at least `percent_lost`, and at most all there is."""
        if marks.armor > piece.armor or marks.structure > piece.structure:
            self.misfits.append(f"has only {piece.armor} armor and {piece.structure} structure boxes to mark")
        least_armor, least_structure = self.least.boxes_lost(piece.armor, piece.structure)
        armor = max(least_armor, min(marks.armor, piece.armor))
        return armor, max(least_structure, min(marks.structure, piece.structure))

    def strike(
        self, shown: Condition, now: Condition, criticals: list[str], firepower: Fraction = NONE
    ) -> None:
        """Mark on the record sheet all by which the unit is `now` worse than the sheet has `shown`."""
        self.condition = _worse(self.condition, now)
        design = self.unit.design
        if not design or shown.destroyed:
            return
        full = _armor_and_structure(design)
        armor, structure = map(_part_of_the_rest, shown.shares_lost(*full), now.shares_lost(*full))
        blow = Blow(armor, structure, tuple(criticals), firepower, now.destroyed)
        if isinstance(design, Mech):
            self.damage, unplaced = mech_after(design, self.damage, blow, self.choose)
        else:
            marked, unplaced = tracks_after(design.tracks, self.damage.marked, blow, self.choose)
            self.damage = SavedDamage(marked=marked)
        self.unplaced += unplaced

    def findings(self) -> list[Diagnostic]:
        unit = self.unit
        remedy = "correct it, or check that the library's design is the one that was played"
        found = [MISFIT(f"{unit.name} {misfit}", unit.place, remedy) for misfit in self.misfits]
        if self.unplaced:
            hits = listed(dict.fromkeys(self.unplaced))
            message = f"the record sheet of {unit.name} has no part left for a critical hit: {hits}"
            found.append(FROM_BOXES(message, unit.place))
        if self.damage != (unit.damage or SavedDamage()):
            # This is the same for every unit, so a roster says it once.
            message = "damage that is marked at a coarser scale is carried to record sheets by house rule"
            found.append(FROM_BOXES(message, Place(unit.place.file)))
        return found


def _element_of_group(group: Sequence[Unit], ruleset: Ruleset) -> Element | None:
    return group_element(group, ruleset).element if grouping_of(group[0]) else element_of(group[0], ruleset)


def _worse(first: Condition, second: Condition) -> Condition:
    """The worse of two conditions in each respect."""
    worst = {each.name: max(getattr(first, each.name), getattr(second, each.name)) for each in fields(first)}
    return Condition(**worst)


def _part_of_the_rest(lost_before: Fraction, lost_now: Fraction) -> Fraction:
    """What part of all that was left has been lost since."""
    return (lost_now - lost_before) / (1 - lost_before) if lost_now > lost_before else NONE


def _armor_and_structure(design: BuiltDesign) -> tuple[int, int]:
    if isinstance(design, Mech):
        return design.total_armor, design.total_structure
    return boxes_of(design.tracks, "armor"), boxes_of(design.tracks, "structure")


def _criticals_between(design: BuiltDesign, shown: Condition, now: Condition) -> list[str]:
    """The hits on a record sheet that cost a design about the speed and aim that its card has lost."""
    criticals = ["engine"] * (now.engine_hits - shown.engine_hits)
    if now.movement > shown.movement:
        slowing = [track for track in design.tracks if track.impairs == "movement"]
        mp = design.frame.walk_mp if isinstance(design, Mech) else boxes_of(slowing, "hits")
        criticals += ["leg"] * max(1, nearest(mp * (now.movement - shown.movement)))
    to_hit = now.to_hit - shown.to_hit
    if to_hit > 0 and not shown.to_hit and isinstance(design, Mech):
        # A second sensor hit would blind it, so further Fire Control hits strike its arms.
        criticals.append("sensors")
        to_hit -= TO_HIT_OF_SENSORS
    return criticals + ["arm"] * to_hit
