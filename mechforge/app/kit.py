"""A scenario's kit: all that both sides need to play it on a table, as the plan of one file."""

from dataclasses import replace
from functools import partial

from mechforge.core.diagnostic import Code
from mechforge.engine.hex_scene import hex_scene
from mechforge.forces.scaled import LEFT_OUT
from mechforge.playtest.contest import Contest
from mechforge.playtest.kit import Briefing, Overview, PlayingMap, PrintedGame
from mechforge.playtest.kit_parts import hex_playing_map
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.staging import ROLES
from mechforge.playtest.trials import Trial
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.kit.briefing import briefing_pages, secret_pages
from mechforge.sheets.kit.overview import overview_pages
from mechforge.sheets.kit.playing_maps import best_tiling, playing_map_parts
from mechforge.sheets.kit.reference import reference_pages
from mechforge.sheets.kit.stand_ins import stand_in_pages
from mechforge.sheets.options import Job, PrintedSide, PrintOptions, with_pilots_as_chosen
from mechforge.sheets.page import Page
from mechforge.sheets.plans import Part, Plan, plan
from mechforge.sheets.registry import SHEETS
from mechforge.sheets.text_metrics import dotted
from mechforge.units.force import Roster
from mechforge.units.hexmap import HexMap

MAP_NOT_TILED = Code(
    "map-not-tiled", "A very large map is printed at playing size only with `--playing-size`.", "warning"
)
MOST_TILES_UNASKED = 48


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
    tags = game.contest.sides[side].piece_tags()
    printed = PrintedSide(
        letter="AB"[side],
        role=ROLES[side],
        tags=tuple(tags.get(unit, "") for unit in game.rosters[side].units),
        supplies=find_game(game.contest.game).supplies(game, side),
    )
    return replace(kit_job(game, options), force=game.rosters[side].name, side=printed)


def side_for_sheet(game: PrintedGame, side: int, sheet: str, options: PrintOptions) -> PrintedSide | None:
    """The side to show on a sheet that is printed by itself, or None if its pieces are not the game's."""
    if SHEETS[sheet].game != game.contest.game:
        return None
    if sheet == "planetary-assault" and options != _with_sheet_choice(options, _briefing_of(game)):
        return None
    return side_job(game, side, options).side


def _with_sheet_choice(options: PrintOptions, briefing: Briefing) -> PrintOptions:
    """The options under which a side's sheets have the pieces of the game that was play-tested."""
    choice = briefing.sheet
    pilots = "blank" if choice.skills_are_rolled else options.pilots
    return replace(options, by=choice.by, large_scale=choice.large_scale, pilots=pilots)


def _briefing_of(game: PrintedGame) -> Briefing:
    return find_game(game.contest.game).briefing(game)


def plan_kit(game: PrintedGame, options: PrintOptions) -> Plan:
    """The pages that are read come first, then each side's own, and last the maps to be joined."""
    briefing = _briefing_of(game)
    job = kit_job(game, options)
    parts: list[Part] = [
        partial(briefing_pages, _to_be_drawn(game.contest), briefing, game.seed, job),
        partial(overview_pages, briefing.overview, job),
    ]
    if options.reference:
        parts.append(reference_part(game, job))
    plans = [_plan_side(game, side, briefing, options) for side in (0, 1)]
    plans += [_plan_playing_map(each, job) for each in briefing.maps]
    parts += [part for each in plans for part in each.parts]
    return Plan(parts, tuple(found for each in plans for found in each.diagnostics))


def reference_part(game: PrintedGame, job: Job) -> Part:
    return partial(reference_pages, find_game(game.contest.game).reference(game), job)


def _to_be_drawn(contest: Contest) -> Contest:
    """The contest without what no page shows, since a part may be sent to another process."""
    attacker, defender = (side._replace(behind=()) for side in contest.sides)
    return replace(contest, sides=(attacker, defender), details=None)


def _plan_side(game: PrintedGame, side: int, briefing: Briefing, options: PrintOptions) -> Plan:
    """A side's secret orders, sheets and counters, all under one bookmark."""
    options = _with_sheet_choice(options, briefing)
    job = replace(side_job(game, side, options), in_a_kit=True)
    letter = "AB"[side]
    parts, diagnostics = plan(with_pilots_as_chosen(game.rosters[side], options), briefing.sheet.name, job)
    if secrets := briefing.secrets[side]:
        parts = [partial(secret_pages, letter, secrets, job), *parts]
    if briefing.stand_in_backs:
        units = game.contest.sides[side].units
        parts = [*parts, partial(stand_in_pages, units, briefing.stand_in_backs, job)]
    title = f"Side {letter}: {job.force}"
    # The contest has already reported on the force, and named the units that are left out.
    known = game.contest.diagnostics
    news = tuple(found for found in diagnostics if found not in known and found.code != LEFT_OUT.name)
    return Plan([partial(_under_bookmark, title, part) for part in parts], news)


def _under_bookmark(title: str, part: Part) -> list[Page]:
    pages = part()
    for page in pages:
        page.bookmarks = [(title, *path) for path in page.bookmarks]
    return pages


def _plan_playing_map(playing_map: PlayingMap, job: Job) -> Plan:
    """A map's tiles. A very large map has them only if they were asked for."""
    if job.options.playing_size is False:
        return Plan([])
    pages = best_tiling(playing_map, job).pages
    if pages > MOST_TILES_UNASKED and not job.options.playing_size:
        message = f"`{playing_map.title}` would take {pages} pages at playing size, so it is only on one page"
        return Plan([], (MAP_NOT_TILED(message, help="give --playing-size to print them all"),))
    return Plan(playing_map_parts(playing_map, job))


def plan_map(board: HexMap, job: Job) -> Plan:
    """A map by itself: on one page, and then at playing size if that was asked for."""
    ignored = ", ".join(each.removeprefix("map: ") for each in board.ignored)
    facts = dotted(f"{board.width} by {board.height} hexes", ignored and f"ignored: {ignored}")
    scene = hex_scene(board)
    parts: list[Part] = [partial(overview_pages, Overview(scene, facts), job)]
    if job.options.playing_size:
        parts += playing_map_parts(hex_playing_map(board.name, scene), job)
    return Plan(parts)
