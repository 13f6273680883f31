"""Time and memory of `mechforge validate`: one design, a collection, and ten times the collection.

python -m tests.benchmarks.designs FOLDER_OR_ZIP
"""

import argparse

from mechforge.core.files import bundled
from mechforge.library.batch import batch_of
from mechforge.library.settings import Settings
from tests.benchmarks.measuring import command


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("units")
    units = parser.parse_args().units
    count = len(batch_of([units], Settings()).tasks)
    one = bundled("designs") / "mechs" / "Atlas AS7-D.yaml"
    print(" files   CPU s  wall s  peak MB")
    for files, inputs, runs in (1, [one], 5), (count, [units], 1), (10 * count, [units] * 10, 1):
        cost = command("validate", *inputs, "--format", "json", runs=runs, statuses=(0, 1))
        print(f"{files:6} {cost.cpu:7.2f} {cost.wall:7.2f} {cost.megabytes:8.0f}", flush=True)


if __name__ == "__main__":
    main()
