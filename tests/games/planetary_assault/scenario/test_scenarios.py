"""Planetary Assault as a player meets it: commands, scenario files, bots, and battles in BattleForce 2."""

import json
from functools import cache
from random import Random

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.engine.match import Outcome, UnitResult
from mechforge.engine.table import Event
from mechforge.forces.loading import load_force
from mechforge.games.battleforce2.rules.force import Posting
from mechforge.games.planetary_assault.rules.generator import generate
from mechforge.games.planetary_assault.rules.purchase import breaches
from mechforge.games.planetary_assault.rules.victory import TIME
from mechforge.games.planetary_assault.scenario.between_scales import carry_back
from mechforge.games.planetary_assault.scenario.force_builder import Purchase, buy
from mechforge.games.planetary_assault.scenario.lances import lances_of
from mechforge.library.settings import Settings
from mechforge.playtest.replays import record, replay_log
from mechforge.playtest.trials import Trial
from tests.games.planetary_assault.worlds import (
    DROPSHIP,
    MEDIUM,
    RULESET,
    board,
    piece,
    stock,
    table,
)
from tests.play.forces import LINE, contest_of, roster_file

GAME = ("--game", "planetary-assault")
TACTICAL = ("tactical", "tactical")
BUNDLED = ("Assault on Coranmont", "Raid on Osimont", "Extraction from Verevik", "Last Stand on Helimark")
INVADERS = "[{counter: Medium company (IS), count: 3}, {counter: Medium DropShip group}]"
GARRISON = "[{counter: City, count: 2}, {counter: Infantry battalion}]"
bundled = cache(contest_of)


def scenario(folder, keys="type: assault", attacker=INVADERS, defender=GARRISON, more=""):
    path = folder / "war.yaml"
    sides = f"attacker:\n  force: {attacker}\ndefender:\n  force: {defender}\n{more}"
    path.write_text(f"format: 1\ngame: planetary-assault\n{keys}\n{sides}", encoding="utf-8")
    return path


def events(contest, number=0, bots=TACTICAL):
    entries = []
    outcome = Trial.of(contest, 1, bots).play(number, entries.append)
    return outcome, [entry for entry in entries if isinstance(entry, Event)]


def test_two_rosters_fight_one_battle_as_companies_and_house_values_are_named(run, tmp_path):
    large, small = (
        roster_file(tmp_path, name, *LINE * count) for name, count in (("Large", 12), ("Small", 3))
    )
    result = json.loads(
        run("playtest", large, small, *GAME, "--games", 20, "--jobs", 1, "--format", "json").stdout
    )
    assert [unit["tag"] for unit in result["units"]] == ["A1", "A2", "A3", "A4", "B1"]
    assert result["win_rate"] > 0.8 and "points are a house value" in result["notes"]


@pytest.mark.rule("PA-SCALE")
def test_at_the_large_scale_both_sides_counters_are_battalions_that_play_as_companies(tmp_path):
    roster_file(tmp_path, "Line", *LINE * 18)
    standard, large = (
        contest_of(
            scenario(tmp_path, f"options: {{scale: {scale}}}", "Line.yaml", f"[{{counter: {MEDIUM}}}]")
        ).setup.forces
        for scale in ("standard", "large")
    )
    assert [len(forces[0].counters) for forces in (standard, large)] == [6, 2]
    company, battalion = standard[1].counters[0], large[1].counters[0]
    assert battalion.name == "Medium battalion (IS)"
    assert (battalion.mp, battalion.attack, battalion.defense, battalion.toughness, battalion.points) == (
        2,
        2,
        6,
        8,
        company.points,
    )


@pytest.mark.parametrize(
    ("changes", "code", "line", "words"),
    [
        (
            {"attacker": INVADERS.replace("3", "4")},
            "too-few-dropships",
            5,
            "fill 4 spaces, and its DropShips offer 3",
        ),
        ({"defender": GARRISON.replace("2", "1")}, "too-few-settlements", 7, "one city; the least is 2"),
        ({"keys": "points: 43"}, "invasion-over-budget", 5, "costs 44 points; its budget is 43"),
        ({"keys": "type: raid"}, "barred-counter", 7, "may have no city"),
        ({"keys": "type: last stand"}, "bad-scenario", 7, "no formation `Relief`"),
        ({"keys": "type: assault\nterrain: woods"}, "bad-scenario", 4, "is for a lone battle"),
        ({"keys": "options: {turn_limit: 3}"}, "bad-scenario", 3, "is for an invasion"),
        ({"keys": "type: assault\nswap_sides: true"}, "bad-scenario", 4, "cannot swap"),
        ({"keys": "options: {scale: large, battles: battleforce2}"}, "bad-scenario", 3, "too large"),
        ({"keys": "planet: {map: {A: x}}"}, "bad-scenario", 3, "no row B"),
        ({"keys": "planet: {seed: 1, lakes: [H26]}"}, "bad-scenario", 3, "no hex `H26`"),
        ({"more": "  positions: [{unit: City, at: H5}]"}, "bad-scenario", 8, "different planet in each game"),
        (
            {"keys": "planet: 1", "more": "  positions: [{unit: City, at: orbit 3}]"},
            "bad-scenario",
            8,
            "cannot start in orbit zone 3",
        ),
    ],
)
def test_a_bad_scenario_is_refused_at_its_line_with_the_limit_named(tmp_path, changes, code, line, words):
    with pytest.raises(InputError) as error:
        contest_of(scenario(tmp_path, **changes))
    first = error.value.diagnostics[0]
    assert (first.code, first.line) == (code, line)
    assert words in first.message and first.help


@pytest.mark.parametrize("name", BUNDLED)
def test_each_bundled_invasion_has_two_hundred_points_and_ends_by_its_own_conditions(name):
    contest = bundled(name)
    outcome, told = events(contest)
    assert 195 <= contest.sides[0].points <= 200 and outcome.reason != TIME
    assert {"land", "base", "battle"} <= {event.kind for event in told}


def test_the_invader_takes_and_holds_a_weakly_held_planet_fighting_in_supply(tmp_path):
    force = (
        f"[{{counter: {MEDIUM}, count: 6}}, {{counter: {DROPSHIP}}}, {{counter: Supply convoy, count: 2}}]"
    )
    contest = contest_of(
        scenario(
            tmp_path,
            "planet: 2",
            force,
            "[{counter: City, count: 2}, {counter: Heavy company (IS), count: 2}]",
        )
    )
    outcomes = [Trial.of(contest, 1, TACTICAL).play(number) for number in range(4)]
    assert sum(each.reason == "the attacker took every city and fortress" for each in outcomes) >= 3
    fought, hungry = (
        sum(each.counts[0].get(key, 0) for each in outcomes) for key in ("battles", "battles_unsupplied")
    )
    assert hungry < fought / 3


@pytest.mark.parametrize("kind", ["assault", "raid", "extraction", "last stand"])
@pytest.mark.parametrize("role", ["attacker", "defender"])
def test_a_bought_force_is_legal_and_spends_its_budget(kind, role):
    for points, clan in (60, True), (450, False):
        force = buy(Purchase(points, role, kind, clan), RULESET, Random(points))
        assert not list(breaches(kind, role, points, force))
        assert sum(counter.points for counter in force) > 0.85 * points


def test_forces_from_the_force_command_play_an_invasion(run, tmp_path):
    for role, suffix in ("attacker", "yaml"), ("defender", "csv"):
        made = run(
            "force", *GAME, "--role", role, "--points", 90, "--seed", 3, "-o", tmp_path / f"{role}.{suffix}"
        )
        assert made.exit_code == 0 and "of 90 points. --seed 3 repeats it" in made.stderr
    path = scenario(tmp_path, "points: 90", "attacker.yaml", "defender.csv")
    assert (
        json.loads(run("playtest", path, "--games", 1, "--jobs", 1, "--format", "json").stdout)["games"] == 1
    )


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ((*GAME, "--pv", 100), 2, "bought with --points"),
        ((*GAME, "--units", 4), 2, "--units does not apply"),
        ((*GAME, "--format", "mul"), 2, "holds no counters"),
        ((*GAME, "--points", 9), 1, "9 points buy no legal attacker"),
        (("--role", "defender"), 2, "is for --game planetary-assault"),
    ],
)
def test_force_refuses_what_it_cannot_buy(run, words, status, message):
    result = run("force", *words)
    assert result.exit_code == status and message in result.stderr


@pytest.mark.parametrize("kind", ["assault", "raid", "extraction", "last stand"])
def test_a_rolled_scenario_draws_the_planet_of_its_seed(run, tmp_path, kind):
    path = tmp_path / "rolled.yaml"
    assert run("scenario", *GAME, "--type", kind, "--points", 100, "--seed", 11, "-o", path).exit_code == 0
    setup = contest_of(path).setup
    assert (setup.terms.kind, setup.planet) == (kind, generate(11))
    assert setup.terms.world == ("major" if kind == "extraction" else "minor")


def test_a_replay_shows_the_globe_and_the_battle_board_in_turn(tmp_path):
    contest = contest_of(scenario(tmp_path, "planet: 2"))
    stored, on_the_map, kinds = [], set(), {}
    for line in replay_log(record(contest, 1, TACTICAL)).events:
        if line.scene and line.scene.areas:
            stored += [kind for kind, *_ in line.scene.new_areas]
            on_the_map = {kind for first, count in line.scene.areas for kind in stored[first : first + count]}
        kinds[line.event] = on_the_map
    assert {"orbit", "city"} <= kinds["land"] and "orbit" not in kinds["attack"] and "orbit" in kinds["end"]


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        (MEDIUM, [4] * 3),
        ("Heavy Binary (C1)", [5] * 2),
        ("Heavy Trinary (C2)", [5] * 3),
        ("Light Supernova Trinary (C1)", [5] * 6),
    ],
)
def test_a_generic_counter_fields_three_lances_or_its_stars(name, sizes):
    units = lances_of(stock(name), RULESET).units
    assert [len(unit.elements) for unit in units] == sizes and units[0].code == stock(name).code


def test_every_counter_that_fights_on_land_has_elements():
    without = {
        stock(name).code
        for name in RULESET.table("planetary_assault_units").rows
        if not lances_of(stock(name), RULESET)
    }
    assert without == {"NS", "NT", "JU", "WS", "WL", "SP", "GC", "C"}


def test_battleforce_fields_the_real_elements_and_a_lack_of_supply_costs_them_one(tmp_path):
    path = scenario(
        tmp_path,
        "options: {battles: battleforce2}",
        "Tongs Lance",
        "[{counter: Base, experience: elite}]",
        "  supplied: false",
    )
    setup = contest_of(path).setup
    real, generic = piece(0, setup.forces[0].counters[0]), piece(1, "Base", quality="elite", supplied=False)
    real.tag, generic.tag = "A1", "B1"
    own, other = (
        [e for _, posting in setup.detail.postings([each]) for e in posting.unit.elements]
        for each in (real, generic)
    )
    assert [each.name for each in own] == [
        unit.name for unit in load_force(["Tongs Lance"], Settings()).units
    ]
    assert {each.skill_modifier for each in other} == {-2 + 1}


def test_a_counter_with_under_half_its_points_is_destroyed_and_the_losers_others_flee():
    pieces = [piece(side, name) for side, name in ((0, MEDIUM), (0, MEDIUM), (1, MEDIUM), (1, "Base"))]
    rolls = [
        [(p, Posting(u)) for p in pieces if p.side == side for u in lances_of(p.counter, RULESET).units]
        for side in (0, 1)
    ]

    def results(*fates):
        return tuple(UnitResult(1, 0, 0, fate) for fate, count in fates for _ in range(count))

    ours = results(("destroyed", 6), ("", 6), ("destroyed", 7), ("", 5))
    theirs = results(("retreated", 12), ("retreated", 4))
    verdict = carry_back(board(*pieces), rolls, Outcome(0, 9, "", (ours, theirs)), table())
    assert (verdict.winner, [each.fate for each in pieces]) == (0, ["", "destroyed", "fled", "destroyed"])


def test_an_invasion_fights_its_ground_battles_in_battleforce_and_replays(tmp_path):
    force = "[{counter: Assault company (IS), count: 2}, {counter: Medium DropShip group}]"
    garrison = "[{counter: City, count: 2}, {counter: Infantry battalion, count: 2}]"
    contest = contest_of(
        scenario(tmp_path, "planet: 2\noptions: {battles: battleforce2, turn_limit: 5}", force, garrison)
    )
    replay = replay_log(record(contest, 1, TACTICAL))
    assert replay.outcome.counts[0]["battles_in_detail"] >= 1
    assert any("fields A-MA1, A-MA2, A-MA3" in line for line in replay.lines())
    assert [line.event for line in replay.events].count("end") == 1
