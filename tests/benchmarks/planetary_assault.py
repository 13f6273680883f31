"""Planetary Assault's speed and balance: `python -m tests.benchmarks.planetary_assault [INVASIONS]`."""

import sys
import time

from mechforge.forces.loading import load_force
from mechforge.games.planetary_assault.rules.victory import TIME
from mechforge.library.settings import Settings
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import load_scenario, read_scenario

GAME = "planetary-assault"
LINE = ("Warhammer WHM-6R", "Griffin GRF-1N", "Crusader CRD-3R", "Phoenix Hawk PXH-1")
BUNDLED = ("Assault on Coranmont", "Raid on Osimont", "Extraction from Verevik", "Last Stand on Helimark")


def line(count):
    return load_force([LINE[number % len(LINE)] for number in range(count)], Settings(), jobs=1)


def invasions(label, scenarios, games, **settings):
    started = time.process_time()
    results = [
        playtest(*each.forces(Settings()), scenario=each, games=games, jobs=1, **settings)
        for each in scenarios
    ]
    played = games * len(results)
    seconds = (time.process_time() - started) / played
    wins = sum(result.win_rate for result in results) / len(results)
    turns = sum(result.mean_turns for result in results) / len(results)
    unfinished = sum(result.tally.endings[TIME] for result in results)
    print(
        f"{label}: attacker wins {wins:.0%} of {played}, {turns:.1f} turns, "
        f"{unfinished} reach the turn limit, {seconds:.2f} CPU seconds each"
    )


def main(games=200):
    battalion, started = line(36), time.process_time()
    playtest(battalion, battalion, game=GAME, games=2000, jobs=1)
    print(f"battalion battles: {2000 / (time.process_time() - started):.0f} a CPU-second")
    for name in BUNDLED:
        invasions(name, [load_scenario(name)], games if name == BUNDLED[0] else games // 4)
    assault = [load_scenario(BUNDLED[0])]
    invasions("against a random defender", assault, games // 10, bots=("tactical", "random"))
    invasions("with a random attacker", assault, games // 10, bots=("random", "tactical"))
    detailed = read_scenario(assault[0].text + "options: {battles: battleforce2}\n", "detailed.yaml")
    invasions("with battles in BattleForce 2", [detailed], 2)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
