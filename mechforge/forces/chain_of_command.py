"""A roster as BattleForce 2 units, with their IDs and chain of command."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from mechforge.convert.battleforce2_units import make_unit
from mechforge.core.working import UNRECORDED, Working
from mechforge.forces.arms import arm_of
from mechforge.forces.elements import Fielded, elements_of
from mechforge.forces.organisation import BATTALION, LANCE, LARGEST_LANCE, in_groups, lance_points
from mechforge.forces.scaled import Part, Scaled, illegal_notes, odd_size, scaled, strength_note
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit
from mechforge.units.force import Formation, Roster


class _Candidate(NamedTuple):
    """A unit that could lead a formation. `attached` is a lance that serves beside whole companies."""

    id: str
    attached: bool


def battleforce_units(roster: Roster, ruleset: Ruleset, explain: bool = False) -> Scaled[BattleForceUnit]:
    parts = [part for own in units_by_lance(roster, ruleset, explain).values() for part in own]
    fielded = [member for part in parts for member in part.piece.elements]
    notes = [note for member in fielded for note in member.element.notes]
    if any(member.skill_modifier for member in fielded):
        yours = ruleset.table("battleforce2_skills").overlaid
        notes.append(
            f"points with skill use {'your table battleforce2_skills' if yours else 'house multiples'}"
        )
    notes += illegal_notes(unit for part in parts for unit in part.units)
    return scaled(parts, roster.units, notes, "BattleForce 2 element", "element")


def units_by_lance(
    roster: Roster, ruleset: Ruleset, explain: bool = False
) -> dict[Formation, list[Part[BattleForceUnit]]]:
    """The units that each lance makes: one, unless it mixes arms or is too large for one."""
    chain = _Chain(roster, ruleset, explain)
    chain.visit(roster.top, (), False)
    return {lance: [chain.parts[unit_id] for unit_id in ids] for lance, ids in chain.ids.items()}


class _Chain:
    """Makes each lance's units, and picks the unit that commands each formation above."""

    def __init__(self, roster: Roster, ruleset: Ruleset, explain: bool) -> None:
        self.organisation = roster.organisation
        self.ruleset = ruleset
        self.explain = explain
        self.parts: dict[str, Part[BattleForceUnit]] = {}
        self.ids: dict[Formation, list[str]] = {}
        self.numbers: Counter[str] = Counter()
        self.battalion = -1

    def visit(self, formation: Formation, path: tuple[str, ...], in_battalion: bool) -> list[str]:
        """Make a formation's units, and return the IDs of those that answer to the formation above it."""
        if not in_battalion and LANCE <= formation.rank <= BATTALION:
            self.battalion += 1
            in_battalion = True
        if formation.rank == LANCE:
            self.ids[formation] = self.make_units(formation, path)
            return self.ids[formation]
        senior = max((child.rank for child in formation.formations), default=0)
        candidates = [
            _Candidate(unit_id, child.rank == LANCE < senior)
            for child in formation.formations
            for unit_id in self.visit(child, (*path, formation.name), in_battalion)
        ]
        if not candidates:
            return []
        leader = max(candidates, key=self.claim_to_lead).id
        others = [candidate.id for candidate in candidates if candidate.id != leader]
        for other in others:
            self.amend(other, replace(self.parts[other].piece, superior=leader))
        unit = self.parts[leader].piece
        title = formation.name or formation.level
        self.amend(leader, replace(unit, commands=title, subordinates=(*unit.subordinates, *others)))
        return [leader]

    def amend(self, unit_id: str, unit: BattleForceUnit) -> None:
        self.parts[unit_id] = replace(self.parts[unit_id], piece=unit)

    def claim_to_lead(self, candidate: _Candidate) -> tuple[int, ...]:
        """The player's word comes first; then, as in the book, the best warrior and the heaviest 'Mech."""
        part = self.parts[candidate.id]
        marked = any(unit.commander for unit in part.units)
        named = "command" in part.piece.name.lower()
        on_the_ground = part.piece.code[0] not in "FD"
        best = max((-member.skill_modifier, member.element.weight_value) for member in part.piece.elements)
        staff = candidate.attached and (marked or named)
        return (staff, marked, named, on_the_ground, candidate.attached, *best)

    def groups(self, lance: Formation) -> list[tuple[list[Fielded], int]]:
        """The elements of each unit that a lance makes, and how many such a unit has at full strength."""
        alike: dict[tuple[str, bool], list[Fielded]] = {}
        for each in elements_of(lance, self.ruleset, clan=self.organisation == "clan"):
            # A unit of ships and land vehicles could enter no hex at all.
            alike.setdefault((arm_of(each.units[0]), each.member.element.afloat), []).append(each)
        groups = []
        for (arm, _), elements in alike.items():
            full = 2 if arm == "fighter" else lance_points(self.organisation, arm)
            may_be_reinforced = arm not in ("fighter", "dropship") and len(elements) <= LARGEST_LANCE
            size = LARGEST_LANCE if may_be_reinforced else full
            groups += [(group, full) for group in in_groups(elements, size)]
        return groups

    def make_units(self, lance: Formation, path: tuple[str, ...]) -> list[str]:
        groups = self.groups(lance)
        ids = []
        for letter, (group, full) in enumerate(groups):
            name = lance.name if len(groups) == 1 else f"{lance.name} {chr(ord('A') + letter)}"
            work = Working() if self.explain else UNRECORDED
            work.section(name)
            unit = make_unit(name, [each.member for each in group], work)
            behind = tuple(own for each in group for own in each.units)
            self.numbers[unit.code] += 1
            notes = strength_note(len(group), full, full, "elements")
            unit = replace(
                unit,
                number=self.numbers[unit.code],
                path=path,
                battalion=self.battalion,
                under_strength=len(group) < full,
                notes=(*notes, *illegal_notes(behind)),
            )
            self.parts[unit.id] = Part(unit, behind, work, odd_size(lance, name, notes))
            ids.append(unit.id)
        return ids
