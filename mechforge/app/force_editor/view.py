"""A force as its screen shows it: each formation and unit with its figures, and with its own faults."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from mechforge.app.force_editor.adding import has_room, is_an_empty_lance, levels_to_add
from mechforge.app.force_editor.references import Reference, formation_reference, unit_reference
from mechforge.app.workspace import Workspace
from mechforge.core.diagnostic import Diagnostic, Place
from mechforge.forces import checking
from mechforge.forces.arms import is_whole
from mechforge.forces.faction_check import check_faction
from mechforge.forces.figures import card_of, cost_in_words
from mechforge.forces.formation_types import IDEAL_ROLES, TYPES, missing
from mechforge.forces.organisation import LANCE, TIERS, lances, members
from mechforge.forces.rows import Row, roster_rows
from mechforge.forces.scales import supported
from mechforge.forces.totals import Totals, totals
from mechforge.kinds.record import Skills
from mechforge.kinds.registry import kind_of
from mechforge.library.index import UNKNOWN_DESIGN
from mechforge.units.card import Card
from mechforge.units.force import Formation, Roster, Unit
from mechforge.units.pilot_abilities import TypedFormation, bonus_in_words


@dataclass
class UnitView:
    """`row` has the figures that `show` gives. A unit that `is_whole` is a typed-in company or battalion.

    If its design is not found, `may_mean` has the library's nearest names.
    """

    unit: Unit
    reference: Reference
    row: Row
    card: Card | None
    skills: Skills
    is_whole: bool
    may_mean: list[str]
    findings: list[Diagnostic]


class TypeFit(NamedTuple):
    """A formation type, and a sentence on what a lance lacks for it, if anything."""

    name: str
    lacking: str
    ideal_role: str


@dataclass
class FormationView:
    """Only a lance, or an empty one, has `types`. It has a `bonus` if it meets the one that it claims."""

    formation: Formation
    reference: Reference
    units: list[UnitView]
    formations: list["FormationView"]
    levels_to_add: list[str]
    has_room: bool
    strength: list[Diagnostic]
    types: list[TypeFit] = field(default_factory=list)
    bonus: str = ""
    findings: list[Diagnostic] = field(default_factory=list)

    def walk(self) -> Iterator["FormationView"]:
        yield self
        for inner in self.formations:
            yield from inner.walk()

    @cached_property
    def all_units(self) -> list[UnitView]:
        return [unit for each in self.walk() for unit in each.units]

    @property
    def all_findings(self) -> list[Diagnostic]:
        """Its own, and those of every formation and unit within it."""
        found = [each for view in self.walk() for each in (*view.findings, *view.strength)]
        return list(dict.fromkeys(found + [each for unit in self.all_units for each in unit.findings]))

    @property
    def contents(self) -> Counter[str]:
        """The names of its own units and formations, with how many have each."""
        names = Counter(unit.name for unit in self.formation.units)
        return names + Counter(inner.name for inner in self.formation.formations)

    @property
    def takes_units(self) -> bool:
        """Whether units go directly into it, and not into formations within it."""
        return not self.formations and bool(self.units or self.types or not self.reference.at)

    def total(self, figure: str) -> float:
        return sum(unit.row[figure] or 0 for unit in self.all_units)


class Budget(NamedTuple):
    """One of the measures that a roster's `limits` may have."""

    key: str
    spent: int
    limit: int | None


class ForceView(NamedTuple):
    """`findings` are all that `validate` gives. Those that are at no unit or formation are `own_findings`."""

    roster: Roster
    top: FormationView
    totals: Totals
    budgets: list[Budget]
    findings: list[Diagnostic]
    own_findings: list[Diagnostic]

    @property
    def cost(self) -> str:
        return cost_in_words(self.roster.units)

    @property
    def lance_word(self) -> str:
        return TIERS[self.roster.organisation][0].name


def force_view(workspace: Workspace, roster: Roster) -> ForceView:
    ruleset = workspace.ruleset
    top = _Viewer(workspace, roster).formation(roster.top, (), 1)
    of_units = {_without_excerpt(found) for unit in roster.units for found in unit.diagnostics}
    others = [found for found in roster.diagnostics if _without_excerpt(found) not in of_units]
    others += checking.check_units_and_limits(roster, ruleset) + check_faction(roster, workspace.library)
    own_findings = _left_after_placing(others, top)

    total = totals(roster, ruleset)
    spent = {
        "pv": total.pv,
        "bv": total.bv,
        "units": total.units,
        "size": checking.total_size(roster, ruleset),
    }
    budgets = [Budget(key, amount, roster.limits.get(key)) for key, amount in spent.items()]
    return ForceView(roster, top, total, budgets, own_findings + top.all_findings, own_findings)


def _without_excerpt(found: Diagnostic) -> Diagnostic:
    """A roster's copy of a unit's finding may quote its line, where the unit's own does not."""
    return replace(found, excerpt="")


class _Viewer:
    def __init__(self, workspace: Workspace, roster: Roster) -> None:
        self.ruleset = workspace.ruleset
        self.library = workspace.library
        self.organisation = roster.organisation
        self.rows = dict(zip(roster.units, roster_rows(roster, self.ruleset), strict=True))
        self.lances = list(lances(roster.top))

    def formation(self, formation: Formation, at: tuple[int, ...], among: int) -> FormationView:
        inner = formation.formations
        view = FormationView(
            formation=formation,
            reference=formation_reference(formation, at, among),
            units=[self.unit(formation, at, number) for number in range(len(formation.units))],
            formations=[self.formation(each, (*at, number), len(inner)) for number, each in enumerate(inner)],
            levels_to_add=levels_to_add(formation, self.organisation, is_top=not at),
            has_room=has_room(formation, self.organisation),
            strength=list(checking.check_size(formation, self.organisation)),
        )
        if formation.rank == LANCE or is_an_empty_lance(formation):
            profiles = checking.profiles(formation, self.ruleset)
            for name in TYPES:
                needs = [f"{each.need} {each.what} (has {each.have})" for each in missing(name, profiles)]
                lacking = f"Needs {'; '.join(needs)}." if needs else ""
                view.types.append(TypeFit(name, lacking, IDEAL_ROLES.get(name, "")))
        if formation.rank == LANCE:
            self.judge_type(view)
        return view

    def judge_type(self, view: FormationView) -> None:
        lance = view.formation
        for found in checking.check_type(lance, self.lances, self.ruleset):
            if found.code == checking.NO_COMMANDER.name:
                view.findings.append(replace(found, help="choose its commander with a unit's flag"))
            elif found.code != checking.QUALIFIES.name:
                view.findings.append(found)
        if lance.type and all(found.severity != "error" for found in view.findings):
            number = supported(lance, self.lances) if lance.type == "support" else None
            backed = None if number is None else _as_typed(self.lances[number])
            view.bonus = bonus_in_words(_as_typed(lance)._replace(supported=backed))

    def unit(self, formation: Formation, at: tuple[int, ...], number: int) -> UnitView:
        unit = formation.units[number]
        return UnitView(
            unit=unit,
            reference=unit_reference(formation, at, number),
            row=self.rows[unit],
            card=card_of(unit, self.ruleset),
            skills=kind_of(unit.design).skills if unit.design else Skills(),
            is_whole=is_whole(unit),
            may_mean=self.may_mean(unit),
            findings=list(unit.diagnostics),
        )

    def may_mean(self, unit: Unit) -> list[str]:
        """The library seeks near names for only so many units, and then says so in their findings."""
        if any(
            found.code == UNKNOWN_DESIGN.name and "did you mean" in found.help for found in unit.diagnostics
        ):
            return self.library.near(unit.entry.get("design") or unit.name)
        return []


def _as_typed(lance: Formation) -> TypedFormation:
    return TypedFormation(lance.name, lance.type, len(members(lance)))


def _left_after_placing(findings: list[Diagnostic], top: FormationView) -> list[Diagnostic]:
    """Give each finding to the units that stand at its place in the file. Gives those that have none."""
    by_place: dict[Place, list[UnitView]] = {}
    for view in top.all_units:
        by_place.setdefault(view.unit.place, []).append(view)
    left = []
    for found in dict.fromkeys(findings):
        there = by_place.get(Place(found.file, found.line, found.column), [])
        # Different units share a place in a link, or under a YAML alias.
        named = [view for view in there if view.unit.name in found.message]
        for view in named or there[:1]:
            view.findings.append(found)
        if not there:
            left.append(found)
    return left
