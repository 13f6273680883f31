"""Filling the rest of an open roster to a budget. The `force` command chooses, and what is there stays."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from mechforge.app.force import BoughtForce, ForceRequest, force
from mechforge.app.force_editor import adding
from mechforge.app.force_editor.changes import set_limit, with_changes
from mechforge.app.force_editor.outline import SKILL_KEYS, Group, Outline
from mechforge.app.requests import FORCE_LIMITS, SILENT, Feedback, RequestError, check_choice
from mechforge.app.workspace import FileText, Workspace
from mechforge.core.diagnostic import Diagnostic, InputError, has_errors
from mechforge.core.rounding import figure
from mechforge.core.text import counted
from mechforge.forces.builder.order import MEASURES
from mechforge.forces.checking import check_roster
from mechforge.forces.organisation import COMPANY, LANCE
from mechforge.forces.totals import totals
from mechforge.units.force import Formation, Roster, Unit

_REMEDY_WITHOUT_FLAGS = "change the number, kind or tech of the units, or the force's year or faction"


@dataclass(frozen=True)
class FillRequest:
    """`budget` is for the whole force, in a `measure` of MEASURES, and so is the number of `units`.

    `kind`, `tech` and `skill` are for the units that are added, as the command's flags are. Without a `kind`,
    they are of the kinds that the force has.
    """

    file: FileText
    budget: int
    measure: str = "pv"
    units: int | None = None
    kind: str | None = None
    tech: str | None = None
    skill: int | None = None
    seed: int | None = None


class Filled(NamedTuple):
    """The roster's new text, and what was added to it: in a sentence, and by name."""

    text: str
    said: str
    added: list[str]
    drawn_from: str


def fill_force(workspace: Workspace, request: FillRequest, feedback: Feedback = SILENT) -> Filled:
    """Raises InputError if a unit that is there has no price, or if no legal force is found.

    Any fault that the force is left with, such as being past a limit in another measure, is reported.
    """
    check_choice("measure", request.measure, MEASURES)
    workspace.refresh(feedback)
    outline = Outline(workspace, request.file)
    _check_there_is_room(workspace, outline.roster, request)
    lances = [group for group in outline.top.walk() if _is_to_be_filled(group)]
    with feedback.progress("Choosing units", None):
        bought = _buy(workspace, outline, lances, request, feedback)
    if bought.force.roster.organisation != outline.roster.organisation:
        outline.top.set("organisation", bought.force.roster.organisation)
    added = _add_purchases(outline, lances, bought.force.roster)
    if not added:
        raise RequestError("what is left of the budget buys none of the units on offer")
    if request.measure != "points":
        set_limit(outline, request.measure, str(request.budget))

    changed = with_changes(workspace, outline, "")
    faults = check_roster(changed.roster, workspace.ruleset)
    feedback.report([found for found in faults if found.severity == "error"])
    spent = getattr(totals(changed.roster, workspace.ruleset), request.measure)
    said = (
        f"Added {counted(len(added), 'unit')}. "
        f"The force is now {figure(spent)} of {request.budget:,} {bought.measure}."
    )
    return Filled(changed.text, said, [unit.name for unit in added], bought.drawn_from)


def _check_there_is_room(workspace: Workspace, roster: Roster, request: FillRequest) -> None:
    if has_errors(roster.diagnostics):
        raise InputError(*(found for found in roster.diagnostics if found.severity == "error"))
    spent = getattr(totals(roster, workspace.ruleset), request.measure)
    if spent >= request.budget:
        measure = MEASURES[request.measure]
        raise RequestError(
            f"the force is {figure(spent)} {measure} already; raise the budget, or remove a unit"
        )
    most = request.units or roster.limits.get("units")
    if most and len(roster.units) >= most:
        raise RequestError(f"the force has {counted(len(roster.units), 'unit')} already; allow it more")


def _is_to_be_filled(group: Group) -> bool:
    if group.parent is None and not group.stated("type"):
        return group.formation.rank == LANCE
    return group.formation.rank == LANCE or adding.is_an_empty_lance(group.formation)


def _as_kept(roster: Roster, lances: list[Group]) -> Roster:
    """The force as the builder is to keep it: its lances, the empty ones too, with every skill stated."""
    kept = []
    for group in lances:
        units = tuple(map(_with_stated_skills, group.formation.all_units))
        kept.append(replace(group.formation, units=units, formations=(), rank=LANCE, loyalty=""))
    # Whole counters and Combat Elements may stand outside lances. The builder says that they have no price.
    in_lances = {unit for group in lances for unit in group.formation.all_units}
    others = tuple(unit for unit in roster.units if unit not in in_lances)
    top = Formation(roster.name, units=others, formations=tuple(kept), rank=COMPANY)
    return replace(roster, top=top, limits={})


def _with_stated_skills(unit: Unit) -> Unit:
    return replace(unit, entry={**unit.entry, "gunnery": unit.pilot.gunnery})


def _buy(
    workspace: Workspace, outline: Outline, lances: list[Group], request: FillRequest, feedback: Feedback
) -> BoughtForce:
    """The command's force. Its first formations are the `lances`, and their first units are the kept ones."""
    usual_skill = min(outline.top.usual_pilot().gunnery, FORCE_LIMITS["skill"][1])
    order = ForceRequest(
        pv=request.budget if request.measure == "pv" else None,
        bv=request.budget if request.measure == "bv" else None,
        points=request.budget if request.measure == "points" else None,
        units=request.units,
        kinds=(request.kind,) if request.kind else _kinds_in(outline.roster),
        tech=request.tech,
        organisation=outline.roster.organisation.replace(" ", "-"),
        skill=usual_skill if request.skill is None else request.skill,
        fit_skills=False,
        seed=request.seed,
    )
    if _is_blank(outline.top):
        # Its faction or the tech then decides, so that a Clan gets Stars and a Clan's skills.
        order = replace(order, organisation=None, skill=request.skill)
    kept = _as_kept(outline.roster, lances)
    most_units = outline.roster.limits.get("units")
    try:
        bought = force(workspace, order, feedback, kept=kept)
        if most_units and not request.units and len(bought.force.roster.units) > most_units:
            bought = force(workspace, replace(order, units=most_units), kept=kept)
    except InputError as error:
        raise InputError(*map(_without_flags, error.diagnostics)) from None
    return bought


def _is_blank(top: Group) -> bool:
    """Whether nothing yet says how a force is organised, or how skilled it is."""
    is_said = any(top.stated(key) for key in ("organisation", "organization", *SKILL_KEYS))
    return not (is_said or top.members or top.groups)


def _kinds_in(roster: Roster) -> tuple[str, ...]:
    """The kinds of its designs. A force that has none yet is given 'Mechs."""
    return tuple(dict.fromkeys(unit.design.kind for unit in roster.units if unit.design))


def _without_flags(found: Diagnostic) -> Diagnostic:
    return replace(found, help=_REMEDY_WITHOUT_FLAGS) if "--" in found.help else found


def _add_purchases(outline: Outline, lances: list[Group], bought: Roster) -> list[Unit]:
    """Add the units that were bought to the lances that they fill, and then to new ones."""
    # Organising a force puts each arm with its own kind, so its lances are no longer in the order bought.
    listed = [formation for formation in bought.top.walk() if formation.listed_at] or [bought.top]
    listed.sort(key=lambda formation: formation.listed_at or ())
    added = []
    for group, formation in zip_longest(lances, listed):
        kept = len(group.formation.all_units) if group else 0
        units = sorted(formation.all_units, key=lambda unit: unit.listed_at or ())[kept:]
        if group is None:
            group = _new_lance(outline, formation, is_alone=len(listed) == 1)
        elif units and group.groups:
            # Units that stood beside a Star's Points would split it.
            group = adding.add_formation(outline, adding.parent_for_a_lance(outline))
        for unit in units:
            member = adding.add_entry(group, unit.entry["design"])
            usual = group.usual_pilot()
            if (usual.gunnery, usual.piloting, usual.skill) != _skills_bought(unit):
                member.set_skills(unit.pilot)
            member.set("commander", unit.commander or None)
        added += units
    return added


def _skills_bought(unit: Unit) -> tuple[int, int, None]:
    """The builder gives gunnery alone, and so piloting is one more."""
    return unit.pilot.gunnery, unit.pilot.gunnery + 1, None


def _new_lance(outline: Outline, bought: Formation, *, is_alone: bool) -> Group:
    """A lance with the name and type that the builder gave it. A force of one lance is that lance."""
    if is_alone and not outline.top.groups:
        group = outline.top
    else:
        is_taken = any(each.name == bought.name for each in outline.top.walk())
        name = "" if is_alone or is_taken else bought.name
        group = adding.add_formation(outline, adding.parent_for_a_lance(outline), name=name)
    group.set("type", bought.type)
    return group
