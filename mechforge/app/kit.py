"""A scenario's kit: all that both sides need to play it on a table, as the plan of one file."""

from dataclasses import replace
from functools import partial

from mechforge.app.scenario_sheet import scenario_parts
from mechforge.playtest.contest import Contest
from mechforge.playtest.kit import PrintedGame, Supplies
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.staging import ROLES
from mechforge.playtest.trials import Trial
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.kit.reference import reference_pages
from mechforge.sheets.options import Job, PrintedSide, PrintOptions, with_pilots_as_chosen
from mechforge.sheets.plans import Plan, plan
from mechforge.sheets.registry import SHEETS
from mechforge.units.force import Roster


def first_game(contest: Contest, rosters: tuple[Roster, Roster], ruleset: Ruleset, seed: int) -> PrintedGame:
    """The game with which a play-test of this seed begins."""
    setup = Trial.of(contest, seed, (BOTS[0], BOTS[0])).set_up(0)
    return PrintedGame(contest, rosters, ruleset, seed, setup)


def kit_job(game: PrintedGame, options: PrintOptions) -> Job:
    """What the pages share that belong to neither side."""
    contest = game.contest
    return Job(options, game.ruleset, contest.title, contest.game, contest.edition)


def side_job(game: PrintedGame, side: int, options: PrintOptions) -> Job:
    """What one side's sheets and counters share."""
    supplies_of = find_game(game.contest.game).supplies
    tags = game.contest.sides[side].piece_tags()
    printed = PrintedSide(
        letter="AB"[side],
        role=ROLES[side],
        tags=tuple(tags.get(unit, "") for unit in game.rosters[side].units),
        supplies=supplies_of(game, side) if supplies_of else Supplies(),
    )
    return replace(kit_job(game, options), force=game.rosters[side].name, side=printed)


def plan_kit(game: PrintedGame, options: PrintOptions) -> Plan:
    """The briefing, the map and the reference page, and then each side's sheets."""
    record = find_game(game.contest.game)
    job = kit_job(game, options)
    parts = scenario_parts(game.contest, job)
    if record.reference and options.reference:
        parts.append(partial(reference_pages, record.reference(game), job))
    sheet = next(sheet.name for sheet in SHEETS.values() if sheet.game == record.name)
    for side, roster in enumerate(game.rosters):
        parts += plan(with_pilots_as_chosen(roster, options), sheet, side_job(game, side, options)).parts
    return Plan(parts)
