"""Time a regiment's force screen: its page and its contents, a change to it, and the search beside it.

    python -m tests.benchmarks.workbench_force [--browser]

It uses the libraries that are saved under MECHFORGE_HOME. The regiment has 108 'Mechs, each of another design
as far as the libraries allow, with a warrior and a comment. Each run starts a server, waits until it has read
the index, and opens the regiment three times: twice as it opens by default, with its lances folded, and once
with them all unfolded. The first opening reads every design from its file.
With --browser, an opening lasts until headless Chromium shows the force.
"""

import argparse
import html
import json
import re
import statistics
import tempfile
import time
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from mechforge.library.home import settings_file
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from tests.browser import BROWSER, DESKTOP
from tests.workbench.served import Served

RUNS = 5
UNITS = 108
FILE = "regiment.yaml"


def regiment(library):
    mechs = [entry.name for entry in library.entries_of("mech") if entry.valid]
    names = islice(cycle(mechs[:: max(1, len(mechs) // UNITS)]), UNITS)
    lines = ["name: Benchmark Regiment", "limits: {pv: 5000}", "formations:"]
    for number, name in enumerate(names):
        if number % 4 == 0:
            lines += [f"  - name: Lance {number // 4 + 1}", "    type: battle", "    units:"]
        lines.append(f"      - {{design: {json.dumps(name)}, pilot: Warrior {number}, gunnery: 3}}  # a note")
    return "\n".join(lines) + "\n"


def milliseconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return 1000 * (time.perf_counter() - started)


def contents(served, text, brief="off", edit=None):
    editing = {"path": FILE, "text": text, "edit": edit, "view": {"brief": brief}}
    units = served.ask("/force/edit", editing)["regions"]["force-units"]
    assert units.count('class="formation lance"') == UNITS // 4
    return units


def open_by_requests(served, text, brief):
    served.client.get("/force", params={"file": FILE}, headers={"Accept": "text/html"}).raise_for_status()
    contents(served, text, brief)


def open_in_tab(tab, brief):
    tab.goto(f"/force?file={FILE}&brief={brief}", wait_until="commit")
    # Playwright's own waits look ever more seldom, and may be half a second late.
    tab.evaluate(
        """async () => {
            while (!document.getElementById("formation-0")) await new Promise(requestAnimationFrame);
            await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
        }"""
    )


@contextmanager
def opener(served, text, in_browser):
    """A function that opens the regiment, given the address's `brief`."""
    if not in_browser:
        yield lambda brief: open_by_requests(served, text, brief)
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        tab = browser.new_page(base_url=served.address, viewport=DESKTOP)
        # The Start screen would read the regiment, so the browser is warmed on another.
        tab.goto("/library", wait_until="networkidle")
        yield lambda brief: open_in_tab(tab, brief)


def one_run(folder, text, in_browser):
    with Served(folder, settings_file().parent) as served, opener(served, text, in_browser) as open_it:
        served.ask("/force/units")
        times = {
            "first opening": milliseconds(open_it, ""),
            "second opening": milliseconds(open_it, ""),
            "unfolded": milliseconds(open_it, "off"),
        }
        asked = re.search(r"data-edit='([^']*\"gunnery\"[^']*)'", contents(served, text))[1]
        edit = json.loads(html.unescape(asked)) | {"value": "2"}
        times["a change"] = milliseconds(contents, served, text, edit=edit)
        times["a search"] = milliseconds(served.ask, "/force/units", typed="a", year=3067, sort="pv")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true")
    in_browser = parser.parse_args().browser
    library = Library(Settings())
    text = regiment(library)
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / FILE).write_text(text, encoding="utf-8")
        runs = [one_run(Path(name), text, in_browser) for _ in range(RUNS)]
    print(f"{UNITS} units from a library of {len(library.entries):,}, in milliseconds over {RUNS} runs")
    for what in runs[0]:
        times = [run[what] for run in runs]
        print(f"{what}: least {min(times):.0f}, median {statistics.median(times):.0f}")


if __name__ == "__main__":
    main()
