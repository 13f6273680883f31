"""Time the workbench's search, from each request to its answer, as some names are typed letter by letter.

    python -m tests.benchmarks.workbench_library

It uses the libraries that are saved under MECHFORGE_HOME.
"""

import re
import statistics
import tempfile
import time
from pathlib import Path

from mechforge.library.home import settings_file
from tests.workbench.served import Served

NAMES = ("atlas as7-d", "timber wolf", "warhamer", "heavy tank")
FILTERS = ({}, {"sort": "-bv"}, {"kind": "mech", "tons_from": 40, "year_to": 3067, "sort": "name"})


def search_milliseconds(served):
    """The time of every search. The first, which waits for the library to be read, is left out."""
    served.ask("/library/results")
    times = []
    for filters in FILTERS:
        for name in NAMES:
            for letters in range(len(name) + 1):
                started = time.perf_counter()
                answer = served.ask("/library/results", q=name[:letters], **filters)
                times.append(1000 * (time.perf_counter() - started))
                assert "html" in answer, answer
    return times


def main():
    with tempfile.TemporaryDirectory() as folder, Served(Path(folder), settings_file().parent) as served:
        times = search_milliseconds(served)
        units = re.search(r"[\d,]+ units", served.ask("/library/results")["html"])[0]
    usual = statistics.median(times)
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} searches of {units}, in milliseconds")
    print(f"median {usual:.0f}, 95th percentile {slow:.0f}, slowest {max(times):.0f}")


if __name__ == "__main__":
    main()
