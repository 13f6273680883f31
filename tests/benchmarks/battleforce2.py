"""BattleForce 2's speed, bots and scenario types: `python -m tests.benchmarks.battleforce2`."""

from pathlib import Path
from random import Random

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.running import playtest
from tests.benchmarks.playtest import line, speed

GAME = "battleforce2"


def against_the_yardsticks(companies=12, games=16):
    """Mirror matches between companies drawn from the bundled 'Mechs."""
    names = sorted(path.stem for path in (Path(__file__).parents[2] / "designs/mechs").glob("*.yaml"))
    forces = [load_force(Random(seed).sample(names, 12), Settings(), jobs=1) for seed in range(companies)]
    for bot in "camper", "rusher":
        rates = [
            playtest(force, force, game=GAME, games=games, seed=seed, jobs=1, bots=("tactical", bot)).win_rate
            for seed, force in enumerate(forces)
        ]
        print(f"company against the {bot}: {sum(rates) / companies:.0%} of {companies * games}")


def main():
    against_the_yardsticks()
    for label, count, games in ("company", 12, 200), ("battalion", 36, 20), ("regiment", 108, 4):
        speed(label, line(count), line(count), games, game=GAME)
    against_random = playtest(line(12), line(12), game=GAME, games=60, jobs=1, bots=("tactical", "random"))
    print(f"company against the random bot: {against_random.win_rate:.0%}")


if __name__ == "__main__":
    main()
