"""Time the workbench's first page and the lab's edits, and measure the server's memory. For Linux and macOS.

    python -m tests.benchmarks.workbench

It uses the libraries that are saved under MECHFORGE_HOME. `workbench_library` and `workbench_force` time the
other screens. An edit is timed from its request to its answer, which holds the whole form and the card.
"""

import shutil
import statistics
import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from mechforge.core.files import bundled
from mechforge.library.home import settings_file
from tests.workbench.served import Served

DESIGNS = ("Atlas AS7-S4", "Mad Cat (Timber Wolf) Prime", "Locust LCT-1V", "Wraith TR5")
STARTS = 5
SECONDS_TO_GET_READY = 4
EDITS = 1000
EDITS_DURING_PLAY = 200
PLAY_TEST = {"a": "Sledge Lance", "b": "Tongs Lance", "game": "battletech", "games": 1000}


def first_page_seconds(folder):
    """From the command to the start screen."""
    started = time.perf_counter()
    with Served(folder, settings_file().parent) as served:
        assert "Your workbench" in served.client.get("/", headers={"Accept": "text/html"}).text
        return time.perf_counter() - started


def wait_until_ready(served):
    """A new server reads the index and compiles its pages, while the player reads the first one."""
    served.ask("/library/results")
    time.sleep(SECONDS_TO_GET_READY)


def changes(number):
    """A few changes to a design. Each number gives other ones, so that no answer can be a remembered one."""
    return [
        {"do": "set", "key": "model", "value": f"X-{number}"},
        {"do": "add", "value": "Medium Laser"},
        {"do": "armor", "location": "left_arm", "value": str(number % 9), "option": True},
        {"do": "set", "key": "heat_sinks", "value": str(10 + number % 7)},
        {"do": "set", "key": "walk", "value": str(2 + number % 3)},
    ]


def edit_milliseconds(served, first_number=0):
    """The time of one edit after another, for ever."""
    for number, name in enumerate(cycle(DESIGNS), first_number):
        path = f"{name}.yaml"
        text = (served.folder / path).read_text(encoding="utf-8")
        for change in changes(number):
            started = time.perf_counter()
            answer = served.ask("/lab/edit", {"path": path, "text": text, "edit": change})
            yield 1000 * (time.perf_counter() - started)
            assert "<svg" in answer["regions"]["lab-card"]
            text = answer["text"]


def report(title, times):
    usual = statistics.median(times)
    slow = statistics.quantiles(times, n=20)[-1]
    print(
        f"{len(times):,} {title}: median {usual:.0f} ms, 95th percentile {slow:.0f}, slowest {max(times):.0f}"
    )


def megabytes(process):
    kilobytes = subprocess.run(["ps", "-o", "rss=", "-p", str(process.pid)], capture_output=True).stdout
    return int(kilobytes) * 1024 / 1e6


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for design in DESIGNS:
            shutil.copy(bundled("designs") / "mechs" / f"{design}.yaml", folder)
        with Served(folder, settings_file().parent) as served:
            wait_until_ready(served)
            report("edits", list(islice(edit_milliseconds(served), EDITS)))
            print(f"The server then holds {megabytes(served.process):.0f} MB")

            job = served.ask("/playtest/start", PLAY_TEST)["job"]
            while not served.ask(f"/jobs/{job}")["done"]:
                time.sleep(0.1)
            report(
                "edits during a play-test", list(islice(edit_milliseconds(served, EDITS), EDITS_DURING_PLAY))
            )
            assert served.ask(f"/jobs/{job}")["state"] == "running"
        starts = [first_page_seconds(folder) for _ in range(STARTS)]
    print(f"The first page: median {statistics.median(starts):.2f} s, slowest {max(starts):.2f}")


if __name__ == "__main__":
    main()
