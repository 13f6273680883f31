"""BattleForce 2's speed, bots and scenario types: `python -m tests.benchmarks.battleforce2`."""

from pathlib import Path
from random import Random

from mechforge.forces.loading import load_force
from mechforge.library.settings import Settings
from mechforge.playtest.running import playtest
from mechforge.playtest.scenarios import stage
from tests.benchmarks.playtest import line, speed

GAME = "battleforce2"


def bundled_mechs():
    return sorted(path.stem for path in (Path(__file__).parents[2] / "designs/mechs").glob("*.yaml"))


def against_the_yardsticks(companies=12, games=16):
    """Mirror matches between companies drawn from the bundled 'Mechs."""
    names = bundled_mechs()
    forces = [load_force(Random(seed).sample(names, 12), Settings(), jobs=1) for seed in range(companies)]
    for bot in "camper", "rusher":
        rates = [
            playtest(force, force, game=GAME, games=games, seed=seed, jobs=1, bots=("tactical", bot)).win_rate
            for seed, force in enumerate(forces)
        ]
        print(f"company against the {bot}: {sum(rates) / companies:.0%} of {companies * games}")


def long_against_short(pairings=16, games=20):
    """Companies of equal points, from the bundled 'Mechs with the longest and the shortest reach."""
    everyone = load_force(bundled_mechs(), Settings(), jobs=1)
    postings = stage(everyone, line(4), GAME, None, None).setup.forces[0].postings
    elements = {each.element.name: each.element for posting in postings for each in posting.unit.elements}
    usual = [each for each in elements.values() if each.medium and 3 <= each.mp <= 6]
    usual.sort(key=lambda each: each.long / (each.pointblank + each.medium))
    third = len(usual) // 3
    dice = Random(2)
    rates = []
    while len(rates) < pairings:
        sides = dice.choices(usual[-third:], k=12), dice.choices(usual[:third], k=12)
        long_points, short_points = (sum(each.points for each in side) for side in sides)
        if long_points == short_points:
            forces = [load_force([each.name for each in side], Settings(), jobs=1) for side in sides]
            rates.append(playtest(*forces, game=GAME, games=games, seed=len(rates), jobs=1).win_rate)
    print(f"long-ranged companies against short-ranged: {sum(rates) / pairings:.0%} of {pairings * games}")


def main():
    against_the_yardsticks()
    long_against_short()
    for label, count, games in ("company", 12, 200), ("battalion", 36, 20), ("regiment", 108, 4):
        speed(label, line(count), line(count), games, game=GAME)
    against_random = playtest(line(12), line(12), game=GAME, games=60, jobs=1, bots=("tactical", "random"))
    print(f"company against the random bot: {against_random.win_rate:.0%}")


if __name__ == "__main__":
    main()
