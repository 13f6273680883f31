"""Whether two ratings of one design agree: `python -m tests.benchmarks.ratings FOLDER_OR_ZIP`.

Each design is rated against three sets of opponents, each with its own seed.
"""

import time
from itertools import combinations
from math import log
from statistics import mean, median, variance

import click

import mechforge

DESIGNS = ("Locust LCT-1V", "Charger CGR-1A1", "JagerMech JM6-S", "Atlas AS7-D")
OPPONENTS = (4, 6, 12)


def overlap(first, second):
    return first[0] <= second[1] and second[0] <= first[1]


@click.command()
@click.argument("library", nargs=-1)
@click.option("--game", default="alpha-strike")
@click.option("--design", "designs", multiple=True, default=DESIGNS)
def main(library, game, designs):
    started = time.process_time()
    overlaps = []
    variances = []
    widths = []
    games = 0
    for design in designs:
        ratings = [
            mechforge.rate(design, game=game, opponents=count, seed=count, library=library)[0]
            for count in OPPONENTS
        ]
        print(design, *(f"{each['interval']} {each['verdict']};" for each in ratings), flush=True)
        overlaps += [overlap(a["interval"], b["interval"]) for a, b in combinations(ratings, 2)]
        worths = [log(each["rating"]) for rating in ratings for each in rating["match_ups"] if each["rating"]]
        variances.append(variance(worths))
        widths.append(ratings[-1]["interval"][1] / ratings[-1]["rating"] - 1)
        games += sum(each["games"] for each in ratings)
    print(f"{sum(overlaps)} of {len(overlaps)} pairs of intervals overlap")
    print(f"the logarithm of worth differs between opponents by {mean(variances) ** 0.5:.2f}")
    print(f"at the default, the median interval reaches {median(widths):.0%} above the rating")
    print(f"{games / len(designs) / sum(OPPONENTS):.0f} games an opponent")
    print(f"{time.process_time() - started:.0f} CPU seconds")


if __name__ == "__main__":
    main()
