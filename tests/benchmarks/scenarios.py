"""How even scenarios are: `python -m tests.benchmarks.scenarios bundled|rolled|balanced [GAME [TYPE]]`.

Scenarios are rolled at their default budgets, and the forces always keep their roles.
"""

import time
from dataclasses import replace

import click

from mechforge.app.requests import BALANCE_GAMES
from mechforge.core.workers import Workers
from mechforge.library.settings import Settings
from mechforge.playtest.balancing import Balancer
from mechforge.playtest.random_scenario import ROLLED, roll_scenario
from mechforge.playtest.registry import GAMES, find_game
from mechforge.playtest.scenarios import bundled_scenarios, load_scenario, read_scenario, stage_scenario
from mechforge.playtest.trials import run_trials

SEED = 999
"""Balancing never plays with a seed under 1,000, so these games are always new ones."""


def attacker_wins(contest, games):
    return run_trials(replace(contest, swap_sides=False), Workers(), games=games, seed=SEED).win_rate


def types_of(game, kind):
    for name in [game] if game else GAMES:
        for each in [kind] if kind else find_game(name).scenario_types:
            yield name, each


@click.group()
def main():
    pass


@main.command()
@click.argument("game", required=False)
@click.option("--games", default=200)
def bundled(game, games):
    for scenario in map(load_scenario, bundled_scenarios()):
        if game in (None, scenario.game):
            rate = attacker_wins(stage_scenario(scenario, Settings()), games)
            print(f"{scenario.name}: the attacker wins {rate:.0%} of {games}", flush=True)


@main.command()
@click.argument("game", required=False)
@click.argument("kind", required=False)
@click.option("--seeds", default=20)
@click.option("--games", default=2)
def rolled(game, kind, seeds, games):
    for name, each in types_of(game, kind):
        contests = (roll_scenario(name, Settings(), type=each, seed=seed)[1] for seed in range(1, seeds + 1))
        # Each roll has its own seed for its games, or all would share their first dice.
        results = [
            run_trials(replace(contest, swap_sides=False), Workers(), games=games, seed=number)
            for number, contest in enumerate(contests)
        ]
        rate = sum(result.win_rate for result in results) / seeds
        print(f"{name}, {each}: the attacker wins {rate:.0%} of {seeds * games}", flush=True)


@main.command()
@click.argument("game", required=False)
@click.argument("kind", required=False)
@click.option("--seed", default=1)
@click.option("--games", default=80)
def balanced(game, kind, seed, games):
    for name, each in types_of(game, kind):
        text, before = roll_scenario(name, Settings(), type=each, seed=seed)
        started = time.process_time()
        scenario = read_scenario(text, ROLLED)
        _, after, odds = Balancer(scenario, Settings(), Workers(), games=BALANCE_GAMES, seed=seed).balance()
        seconds = time.process_time() - started
        points = [" to ".join(f"{side.points:,}" for side in contest.sides) for contest in (before, after)]
        print(
            f"{name}, {each}: {points[0]} points became {points[1]}, in {seconds:.0f} CPU seconds; "
            f"recorded {odds.win_rate:.0%}, and {attacker_wins(after, games):.0%} of {games} more",
            flush=True,
        )


if __name__ == "__main__":
    main()
