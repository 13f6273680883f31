"""What holds for every game. A game joins with `conformance/GAME*.yaml`: small scenarios, all options on.

A scenario in which both sides have secrets says so in a comment, `# secrets: both`, or `# secrets: one`.
"""

import gc
import json
import pickle
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from types import FunctionType, ModuleType

import pytest

from mechforge.core.workers import workers
from mechforge.engine.dice import SeededDice
from mechforge.engine.match import IllegalChoice, Match, Secret
from mechforge.engine.replay import from_plain
from mechforge.engine.table import Event, Table
from mechforge.playtest.registry import BOTS, find_game
from mechforge.playtest.replays import check_log, record, replay_log
from mechforge.playtest.trials import Trial, run_trials
from tests.play.forces import contest_of

FOLDER = Path(__file__).with_name("conformance")
pytestmark = pytest.mark.parametrize("game", sorted(path.stem for path in FOLDER.glob("*.yaml")))
RANDOM = ("random", "random")
CODE = type | FunctionType | ModuleType
MOST_DECISIONS = 20_000
ENOUGH_MISTAKES = 60
"""For each kind of decision."""


@cache
def contest(game):
    return contest_of(FOLDER / f"{game}.yaml")


def random_play(game, number):
    """Each decision of one game, with its match and all that has been logged. It then chooses at random."""
    entries, chance = [], Random(number)
    table = Table(SeededDice(Random(-number)), entries.append)
    match = Match(Trial.of(contest(game), 1, RANDOM).set_up(number).play(table), table)
    for _ in range(MOST_DECISIONS):
        if match.decision is None:
            return
        candidates = match.decision.candidates()
        yield match, candidates, table, entries
        match.choose(chance.choice(candidates))
    pytest.fail("the game does not end")


def test_random_play_ends_and_every_offered_choice_is_legal_and_survives_the_log(game):
    for number in range(2):
        for match, candidates, _, _ in random_play(game, number):
            decision = match.decision
            assert candidates
            assert "log_name" in vars(type(decision))
            for choice in candidates:
                assert decision.refusal(choice) is None
            assert from_plain(decision.choice_type, json.loads(json.dumps(candidates[-1]))) == candidates[-1]
        outcome = match.result
        assert outcome.winner in (0, 1, None) and outcome.turns > 0 and outcome.reason
        assert sorted(map(len, outcome.units)) == sorted(len(side.units) for side in contest(game).sides)


def test_an_illegal_choice_changes_nothing(game):
    """Choices that were offered earlier, and are refused now, stand for a player's mistakes."""
    offered, refused = {}, Counter()
    clean = [entries for _, _, _, entries in random_play(game, 3)][-1]
    for match, candidates, table, entries in random_play(game, 3):
        decision, kind = match.decision, type(match.decision)
        if refused[kind] < ENOUGH_MISTAKES:
            logged, scene = len(entries), table.scene()
            for stale in filter(decision.refusal, offered.setdefault(kind, [])[-8:]):
                refused[kind] += 1
                with pytest.raises(IllegalChoice):
                    match.choose(stale)
            assert (match.decision, len(entries), table.scene()) == (decision, logged, scene)
            offered[kind] += candidates[:: len(candidates) // 3 + 1]
    assert refused.total() > 3
    assert entries == clean


@pytest.mark.parametrize(("bot", "number"), [("random", 1), ("tactical", 2)])
def test_a_log_replays_exactly(game, bot, number):
    log = record(contest(game), 9, (bot, bot), number)
    outcome = check_log(log)
    stored = replay_log(log).outcome
    assert outcome == Trial.of(contest(game), 9, (bot, bot)).play(number - 1)
    assert (stored.winner, stored.turns, stored.reason) == (outcome.winner, outcome.turns, outcome.reason)


def alike(drawn, stored):
    """Whether a part of a scene and its stored form agree, to the places that a log keeps."""
    if isinstance(drawn, tuple | list):
        return len(drawn) == len(stored) and all(map(alike, drawn, stored))
    return abs(drawn - stored) < 0.001 if isinstance(drawn, float) else drawn == stored


def test_a_logs_changes_add_up_to_every_scene_of_the_game(game):
    trial = Trial.of(contest(game), 9, RANDOM)
    drawn = []

    def watch(entry):
        if isinstance(entry, Event):
            drawn.append((entry.marks, table.scene()))

    table = Table(trial.dice(0), watch)
    trial.play_at(table, 0)

    every_area, figures, areas_checked = [], {}, None
    now = {"areas": (), "figure_count": 0, "tokens": (), "score": ""}
    for line, (marks, scene) in zip(replay_log(record(contest(game), 9, RANDOM)).events, drawn, strict=True):
        change = line.scene.model_dump(exclude_defaults=True) if line.scene else {}
        every_area += change.get("new_areas", ())
        figures |= dict(change.get("figures", ()))
        now |= change
        assert alike(marks, line.marks) and alike(scene.marks, now["tokens"])
        assert alike((scene.width, scene.depth, scene.grid, scene.score), (*now["size"], now["score"]))
        assert alike(scene.figures, [figures[place] for place in range(now["figure_count"])])
        if "areas" in change or scene.areas != areas_checked:
            runs = [every_area[first : first + count] for first, count in now["areas"]]
            assert alike(scene.areas, [area for run in runs for area in run])
            areas_checked = scene.areas


def within_reach(start, watched):
    """The objects that can be got at from one, short of going through code, by id.

    Plain data, which the garbage collector does not track, is passed over unless its id is `watched`.
    """
    seen, newest = {id(start): start}, [start]
    while newest:
        parts = gc.get_referents(*newest)
        found = {id(part): part for part in filter(gc.is_tracked, parts)}
        found |= {key: watched[key].value for key in watched.keys() & map(id, parts)}
        newest = [found[key] for key in found.keys() - seen.keys() if not isinstance(found[key], CODE)]
        seen |= found
    return seen


def test_no_side_sees_what_is_hidden(game):
    secrets, asked = {}, Counter()
    for match, _, _, _ in random_play(game, 4):
        decision = match.decision
        asked[type(decision), decision.side] += 1
        if asked[type(decision), decision.side] not in (1, 5):
            continue
        things = within_reach(decision, secrets)
        assert not {Table, SeededDice, Random} & set(map(type, things.values()))
        own = {id(thing.value): thing for thing in things.values() if type(thing) is Secret}
        secrets |= own
        assert all(
            secrets[key].side == decision.side for key in secrets.keys() & (things.keys() | own.keys())
        )
    text = (FOLDER / f"{game}.yaml").read_text(encoding="utf-8")
    keepers = 2 if "# secrets: both" in text else 1 if "# secrets: one" in text else 0
    assert len({secret.side for secret in secrets.values()}) >= keepers


def test_the_number_of_workers_changes_nothing(game):
    """The workers go first, so that they do not inherit what the bots have kept from the same games."""
    results = []
    for jobs in 2, 1:
        with workers(jobs) as pool:
            results.append(run_trials(contest(game), pool, games=2, seed=2).as_json())
    assert results[0] == results[1]
    assert results[0]["games"] == 2


def test_a_set_up_pickles_and_every_bot_is_there(game):
    assert pickle.loads(pickle.dumps(contest(game).setup)) == contest(game).setup
    has_yardsticks = contest(game).game in ("battletech", "alpha-strike", "battleforce2")
    assert set(find_game(contest(game).game).bots) == (
        set(BOTS) if has_yardsticks else {"tactical", "random"}
    )
