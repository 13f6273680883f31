"""Speed, memory and bot strength in play-tests: `python -m tests.benchmarks.playtest`."""

import time
import tracemalloc

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import load_scenario

LINE = ("Warhammer WHM-6R", "Griffin GRF-1N", "Crusader CRD-3R", "Phoenix Hawk PXH-1")


def line(count):
    return load_force([LINE[number % len(LINE)] for number in range(count)], Settings(), jobs=1)


def speed(label, a, b, games, **settings):
    started = time.process_time()
    result = playtest(a, b, games=games, jobs=1, **settings)
    rate = games / (time.process_time() - started)
    limit = result.tally.endings["the turn limit was reached"]
    print(f"{label}: {rate:.1f} games a CPU-second, {result.mean_turns:.1f} turns, {limit} unfinished")


def peak_kilobytes(force, games):
    tracemalloc.start()
    playtest(force, force, games=games, jobs=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak // 1000


def main():
    for label, count, games in ("duel", 1, 400), ("lance", 4, 100), ("company", 12, 16), ("battalion", 36, 4):
        speed(label, line(count), line(count), games)
    for name in "Meet and Greet", "Clash of Steel":
        scenario = load_scenario(name)
        speed(name, *scenario.forces(Settings()), 40, scenario=scenario)
    against_random = playtest(line(4), line(4), games=60, jobs=1, bots=("tactical", "random"))
    print(f"lance against the random bot: {against_random.win_rate:.0%}")
    for games in 20, 200:
        print(f"peak memory over {games} duels: {peak_kilobytes(line(1), games)} kB")


if __name__ == "__main__":
    main()
