"""BattleForce 2's speed and its scenario types: `python -m tests.benchmarks.battleforce2`."""

from collections import Counter

from mechforge.games.battleforce2.rules.missions import MISSIONS
from mechforge.library.settings import Settings
from mechforge.playtest.random_scenario import roll_scenario
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import read_scenario
from tests.benchmarks.playtest import line, speed

GAME = "battleforce2"


def main():
    for label, count, games in ("company", 12, 200), ("battalion", 36, 20), ("regiment", 108, 4):
        speed(label, line(count), line(count), games, game=GAME)
    against_random = playtest(line(12), line(12), game=GAME, games=60, jobs=1, bots=("tactical", "random"))
    print(f"company against the random bot: {against_random.win_rate:.0%}")
    for kind in MISSIONS:
        texts = (roll_scenario(GAME, Settings(), type=kind, points=120, seed=seed)[0] for seed in range(10))
        scenarios = (read_scenario(text, "rolled.yaml") for text in texts)
        results = [playtest(*each.forces(Settings()), scenario=each, games=4, jobs=1) for each in scenarios]
        endings = sum((each.tally.endings for each in results), Counter())
        wins = sum(each.win_rate for each in results) / len(results)
        print(f"{kind}: A wins {wins:.0%} of {endings.total()}; {dict(endings.most_common())}")


if __name__ == "__main__":
    main()
