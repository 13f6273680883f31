"""Abstract Combat System play, measured: `python -m tests.benchmarks.acs`."""

import time
from statistics import median

from mechforge.core.workers import workers
from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.scenarios import load_scenario, stage
from mechforge.playtest.trials import run_trials

LINE = ("Warhammer WHM-6R", "Griffin GRF-1N", "Crusader CRD-3R", "Phoenix Hawk PXH-1")
REGIMENT = 108


def regiments(count):
    return load_force(list(LINE) * (count * REGIMENT // len(LINE)), Settings(), jobs=1)


def play(contest, games, bots=("tactical", "tactical")):
    with workers(1) as pool:
        started = time.process_time()
        result = run_trials(contest, pool, games=games, seed=1, bots=bots)
        return result, games / (time.process_time() - started)


def main():
    one, ten, invasion = regiments(1), regiments(10), load_scenario("Fall of Cinderhold")
    cases = (
        ("a regiment a side", stage(one, one, game="acs"), 1000),
        ("ten regiments a side", stage(ten, ten, game="acs"), 100),
        ("Fall of Cinderhold", stage(*invasion.forces(Settings()), scenario=invasion), 100),
    )
    for label, contest, games in cases:
        result, rate = play(contest, games)
        turns = median(result.tally.turns.elements())
        print(f"{label}: {rate:.0f} games a CPU-second, median {turns:g} turns, A wins {result.win_rate:.0%}")
        for reason, count in result.tally.endings.most_common():
            print(f"  {count / games:4.0%} {reason}")
        against_random = play(contest, games // 2, ("tactical", "random"))[0]
        print(f"  against the random bot, A wins {against_random.win_rate:.0%}")


if __name__ == "__main__":
    main()
