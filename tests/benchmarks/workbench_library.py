"""Time the workbench's search, from each request to its answer, as a player types letter by letter.

    python -m tests.benchmarks.workbench_library

It uses the libraries that are saved under MECHFORGE_HOME.
"""

import re
import statistics
import tempfile
import time
from html import unescape
from pathlib import Path

from mechforge.library.home import settings_file
from tests.benchmarks.workbench import wait_until_ready
from tests.workbench.served import Served

NAMES = ("atlas as7-d", "timber wolf", "warhamer", "heavy tank")
FILTERS = ({}, {"sort": "-bv"}, {"kind": "mech", "tons_from": 40, "year_to": 3067, "sort": "name"})
EQUIPMENT = "2 er ppc, any laser, no lrm"
SPECIALS = "ecm, if2, no c3"


def as_typed(name, text, **others):
    """The parameters of the search after each letter."""
    return [{name: text[:letters], **others} for letters in range(len(text) + 1)]


def milliseconds(served, part, parameters):
    started = time.perf_counter()
    answer = served.ask(f"/library/{part}", **parameters)
    assert "html" in answer, answer
    return 1000 * (time.perf_counter() - started)


def report(title, served, part, requests):
    times = [milliseconds(served, part, parameters) for parameters in requests]
    usual = statistics.median(times)
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{len(times)} {title}: median {usual:.0f}, 95th percentile {slow:.0f}, slowest {max(times):.0f}")


def main():
    by_name = [each for filters in FILTERS for name in NAMES for each in as_typed("q", name, **filters)]
    by_parts = as_typed("equipment", EQUIPMENT, columns="equipment")
    by_parts += as_typed("specials", SPECIALS, columns="card", move=8, sort="-long")
    with tempfile.TemporaryDirectory() as folder, Served(Path(folder), settings_file().parent) as served:
        wait_until_ready(served)
        html = served.ask("/library/results")["html"]
        print(f"Milliseconds, among {re.search(r'[0-9,]+ units', html)[0]}")
        report("searches by name", served, "results", by_name)
        report("searches by equipment or specials", served, "results", by_parts)
        units = [{"unit": unescape(name)} for name in re.findall(r'data-input="([^"]*)"', html)]
        report("units shown", served, "details", units)


if __name__ == "__main__":
    main()
