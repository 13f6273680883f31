"""Force: build a legal force to a budget, of designs or of Planetary Assault's counters."""

import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from mechforge.app.destinations import is_device
from mechforge.app.factions import FactionWish, Settled, settle
from mechforge.app.force_summary import ForceSummary
from mechforge.app.kept import kept_counters, load_kept, out_of_place, with_kept_formations, with_setting_of
from mechforge.app.requests import (
    FORCE_CHOICES,
    FORCE_LIMITS,
    FORCE_MEASURES,
    LONGEST_NAME,
    SILENT,
    STANDARD_OUTPUT,
    Feedback,
    RequestError,
    check_choice,
    check_range,
)
from mechforge.app.roster_files import roster_files, roster_format_of, write_all
from mechforge.app.workspace import Input, Workspace
from mechforge.core.ledger import keeping_inputs
from mechforge.forces.builder.buying import build_force
from mechforge.forces.builder.in_service import by_dates_alone, general_list
from mechforge.forces.builder.order import MEASURES, Order
from mechforge.forces.registry import SCALES, ForceAtScale
from mechforge.forces.totals import totals
from mechforge.units.force import Roster

USUAL_BUDGETS = {"pv": 250, "bv": 6000, "points": 200}
MOST_FORMATIONS = 30
NO_FACTION = "none"
"""In place of a faction: buy from the whole library, whatever the faction tables say."""
_COUNTERS = "planetary-assault"
_RANDOM_SEEDS = 10_000


@dataclass(frozen=True)
class ForceRequest:
    """Each field is the `mechforge force` flag of the same name, which explains it.

    `types` is `--type`, `kinds` is `--kind`, and `collection` is `--from`. Without a `seed`, one is rolled.
    `fit_skills` is by default true for a force that keeps units and is given no `skill` or `quality`.
    `output` is a roster file to write, and `text_format` asks for its text, in that format, in the result.
    """

    game: str | None = None
    pv: int | None = None
    bv: int | None = None
    points: int | None = None
    types: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    units: int | None = None
    faction: str | None = None
    year: int | None = None
    era: str | None = None
    rating: str | None = None
    salvage: bool = False
    tech: str | None = None
    organisation: str | None = None
    skill: int | None = None
    collection: str | None = None
    keep: tuple[Input, ...] = ()
    fit_skills: bool | None = None
    role: str | None = None
    scenario: str | None = None
    quality: str | None = None
    name: str = ""
    seed: int | None = None
    output: Path | None = None
    overwrite: bool = False
    text_format: str | None = None

    @property
    def faction_wish(self) -> FactionWish:
        faction = None if self.ignores_tables else self.faction
        return FactionWish(faction, self.year, self.era, self.rating, self.salvage)

    @property
    def fits_skills(self) -> bool:
        if self.fit_skills is None:
            return bool(self.keep) and self.skill is None and self.quality is None
        return self.fit_skills

    @property
    def ignores_tables(self) -> bool:
        return (self.faction or "").lower() == NO_FACTION


@dataclass(frozen=True)
class BoughtForce:
    """A force, what it cost of what budget in which `measure`, and the seed that repeats it.

    With `relief_force`, half of the budget was for one. `text` is the roster in the format asked for.
    `drawn_from` says which faction's list was used, if one was.
    """

    force: ForceSummary | ForceAtScale
    spent: float
    budget: int
    measure: str
    seed: int
    relief_force: bool = False
    text: str = ""
    drawn_from: str = ""


@keeping_inputs()
def force(
    workspace: Workspace, request: ForceRequest, feedback: Feedback = SILENT, *, kept: Roster | None = None
) -> BoughtForce:
    """Raises InputError if no legal force is found, or if the file exists.

    `kept` is a force to keep that is already read, in place of the request's `keep`.
    """
    _check(request)
    budget, measure = _budget(request)
    seed = secrets.randbelow(_RANDOM_SEEDS) if request.seed is None else request.seed
    workspace.refresh(feedback)
    if request.keep:
        kept = load_kept(workspace, request.keep, feedback)
    wish = request.faction_wish
    if kept:
        wish = with_setting_of(kept, wish, workspace, feedback, any_faction=request.ignores_tables)
    settled = settle(workspace, wish, feedback)
    own_yaml = None
    if request.game == _COUNTERS:
        bought, own_yaml = _buy_counters(workspace, request, settled, kept, budget, seed)
    else:
        order = replace(_order(request, settled, budget, measure, seed), kept=kept)
        if not (order.fielded or order.collection or request.ignores_tables):
            order = _with_general_list(workspace, order, feedback)
        bought = _buy_designs(workspace, order)
        if kept:
            feedback.report(out_of_place(kept, order, workspace))

    def files(file_format: str, path: Path) -> dict[Path, str]:
        if own_yaml and file_format == "yaml":
            return {path: own_yaml}
        texts, not_kept = roster_files(bought.force.roster, workspace.settings, file_format, path)
        feedback.report(not_kept)
        return texts

    if request.output:
        file_format = roster_format_of(request.output) or request.text_format or "yaml"
        write_all(files(file_format, request.output), request.overwrite, roster=request.output)
    if request.text_format and request.output != STANDARD_OUTPUT:
        return replace(bought, text=files(request.text_format, STANDARD_OUTPUT)[STANDARD_OUTPUT])
    return bought


def _check(request: ForceRequest) -> None:
    check_choice("game", request.game, FORCE_MEASURES)
    for kind in request.types:
        check_choice("type", kind, FORCE_CHOICES["types"])
    for kind in request.kinds:
        check_choice("kind", kind, FORCE_CHOICES["kinds"])
    for name in ("tech", "organisation", "role", "scenario", "quality"):
        check_choice(name, getattr(request, name), FORCE_CHOICES[name])
    request.faction_wish.check()
    for name in ("units", "skill"):
        check_range(name, getattr(request, name), *FORCE_LIMITS[name])
    if request.output and not (is_device(request.output) or roster_format_of(request.output)):
        raise RequestError("end it with .yaml, .csv or .mul", "--output")
    if len(request.name) > LONGEST_NAME:
        raise RequestError(f"Give a --name of at most {LONGEST_NAME} characters.")


def _budget(request: ForceRequest) -> tuple[int, str]:
    """The budget and its measure: the one that was given, or else the usual one for the game."""
    given = [measure for measure in MEASURES if getattr(request, measure) is not None]
    games_own = FORCE_MEASURES[request.game] if request.game else "pv"
    if not given:
        return USUAL_BUDGETS[games_own], games_own
    if len(given) > 1:
        raise RequestError("Give only one of --pv, --bv and --points.")
    measure = given[0]
    if request.game and measure != games_own:
        raise RequestError(f"A {request.game} force is bought with --{games_own}.")
    budget = getattr(request, measure)
    check_range(measure, budget, *FORCE_LIMITS["budget"])
    return budget, measure


def _order(request: ForceRequest, settled: Settled, budget: int, measure: str, seed: int) -> Order:
    for name in ("role", "scenario", "quality"):
        if getattr(request, name):
            raise RequestError(f"--{name} is for --game planetary-assault.")
    # The book calls this type of formation Striker/Cavalry.
    types = tuple("striker" if kind == "cavalry" else kind for kind in request.types)
    if set(types) == {"support"}:
        raise RequestError("A Support formation backs another: give --type again for that one.")
    if len(types) > MOST_FORMATIONS:
        raise RequestError(f"Give --type at most {MOST_FORMATIONS} times.")
    return Order(
        budget=budget,
        measure=measure,
        types=types,
        kinds=request.kinds,
        units=request.units,
        year=settled.year,
        fielded=settled.fielded,
        tech=request.tech,
        organisation=request.organisation.replace("-", " ") if request.organisation else None,
        skill=request.skill,
        collection=request.collection,
        fit_skills=request.fits_skills,
        name=request.name,
        seed=seed,
    )


def _with_general_list(workspace: Workspace, order: Order, feedback: Feedback) -> Order:
    """A force that has a year and no faction draws on what its side's great powers field then."""
    if order.year is None:
        return order
    fielded = general_list(workspace.library, order.year, order.organised_as, order.tech_base)
    feedback.report(fielded.warnings if fielded else [by_dates_alone(order.year)])
    return replace(order, fielded=fielded)


def _buy_designs(workspace: Workspace, order: Order) -> BoughtForce:
    roster = build_force(order, workspace.library)
    return BoughtForce(
        force=ForceSummary(roster, workspace.ruleset),
        spent=getattr(totals(roster, workspace.ruleset), order.measure),
        budget=order.budget,
        measure=MEASURES[order.measure],
        seed=order.seed,
        drawn_from=order.fielded.in_words if order.fielded else "",
    )


def _buy_counters(
    workspace: Workspace, request: ForceRequest, settled: Settled, kept: Roster | None, points: int, seed: int
) -> tuple[BoughtForce, str | None]:
    """A force from Planetary Assault's unit table, and the text of its YAML roster unless it keeps units."""
    from mechforge.engine.dice import stream
    from mechforge.games.planetary_assault.rules.terms import ASSAULT, LAST_STAND
    from mechforge.games.planetary_assault.scenario.force_builder import Purchase, bought_roster
    from mechforge.games.planetary_assault.scenario.model import MOST_POINTS

    _check_counters(request)
    if points > MOST_POINTS:
        raise RequestError(f"a force of counters has at most {MOST_POINTS:,}", "--points")
    role = request.role or "attacker"
    kind = (request.scenario or ASSAULT).replace("-", " ")
    fielded = settled.fielded
    clan = (request.tech or request.organisation or (fielded and fielded.organisation)) == "clan"
    if kept and not (request.tech or request.organisation or fielded):
        clan = kept.organisation == "clan"
    name = request.name or ("Invaders" if role == "attacker" else "Garrison")
    order = Purchase(points, role, kind, clan, request.quality, settled.year, fielded.name if fielded else "")
    order = replace(order, fit_quality=request.fits_skills)
    if kept:
        order = replace(order, kept=kept_counters(kept, workspace))
    roster, text = bought_roster(name, order, workspace.settings, stream(seed, 0, "force"))
    if kept:
        roster = with_kept_formations(roster, kept)

    counters = ForceAtScale(roster, workspace.ruleset, SCALES[_COUNTERS])
    spent = sum(counter.points for counter in counters.scaled.pieces)
    # The defender of a last stand has as many points again for a relief force.
    relief_force = kind == LAST_STAND and role == "defender"
    budget = 2 * points if relief_force else points
    return BoughtForce(counters, spent, budget, "points", seed, relief_force), None if kept else text


def _check_counters(request: ForceRequest) -> None:
    for_designs = {
        "--type": request.types or None,
        "--kind": request.kinds or None,
        "--units": request.units,
        "--rating": request.rating,
        "--salvage": request.salvage or None,
        "--skill": request.skill,
        "--from": request.collection,
    }
    for flag, value in for_designs.items():
        if value is not None:
            remedy = "give --scenario or --quality, or build 'Mechs without --game and convert them"
            raise RequestError(f"{flag} does not apply to Planetary Assault's counters: {remedy}.")
    sides = {request.tech, request.organisation} - {None}
    if len(sides) > 1 or sides - {"inner-sphere", "clan"}:
        raise RequestError("Planetary Assault's counters are inner-sphere or clan.")
    if request.text_format == "mul" or (request.output and roster_format_of(request.output) == "mul"):
        raise RequestError("A .mul file holds no counters: save the force as .yaml or .csv.")
