"""Check the layout of every design's record sheet and card, on both papers.

    python -m tests.benchmarks.layout FOLDER_OR_ZIP... [--render-every N] [--margin MM] [--jobs N]

Every page is checked as it is laid out. Those of every Nth design are also rendered, and checked as PDF.
Illegal designs are taken too. The exit status is 1 if there is a fault.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from mechforge.core.workers import in_parallel
from mechforge.formats.sources import discover
from mechforge.library.loading import load_designs
from mechforge.library.settings import Settings
from mechforge.sheets import engines, markup
from mechforge.sheets.options import PAPERS, Job, PrintOptions
from mechforge.sheets.plans import plan
from mechforge.sheets.printing import pages_of
from mechforge.units.force import Formation, Roster, Unit
from tests.sheets import layout_check

SETTING = Settings(allow_illegal=True)


def check(margin, task):
    source, render = task
    faults, seen, dark = [], Counter(), []
    for checked in load_designs(source, SETTING):
        if checked.design is None:
            seen["files with no design"] += 1
            continue
        seen["designs"] += 1
        seen["designs also rendered"] += render
        unit = Unit(checked.name, checked.design, legal=checked.valid, diagnostics=checked.diagnostics)
        roster = Roster("", Formation("", units=(unit,), rank=1))
        for paper in PAPERS:
            job = Job(PrintOptions(paper, margin), SETTING.ruleset)
            sheet, card = (list(pages_of(plan(roster, kind, job).parts, job)) for kind in ("record", "card"))
            found = [fault for page in sheet + card for fault in layout_check.page_faults(page, margin)]
            if checked.mech:
                found += layout_check.record_faults(checked.mech, sheet, job.ruleset)
            found += layout_check.card_faults(card[0].subjects[0].card, card[0])
            if render:
                pdf, _ = engines.by_weasyprint("".join(markup.to_html(sheet + card, "", None, browser=False)))
                found += layout_check.pdf_faults(pdf, sheet + card)
                dark.append(layout_check.darkness(pdf))
            faults += [f"{checked.name} ({paper}): {fault}" for fault in found]
            seen[f"{paper} sheets with a second page"] += len(sheet) > 1
            seen[f"{paper} sheets or cards with a text continued"] += bool(
                sheet[0].spilled or card[0].spilled
            )
            seen[f"{paper} sheets with pips under 2 mm"] += any(pip.size < 2 for pip in sheet[0].pips)
    return faults, seen, dark


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--render-every", type=int, default=50, help="0 renders none")
    parser.add_argument("--margin", type=float, default=6.35)
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    sources = [source for name in given.inputs for source in discover(Path(name)).sources]
    every = given.render_every
    tasks = [(source, bool(every) and number % every == 0) for number, source in enumerate(sources)]
    totals, darkness = Counter(faults=0), []
    for faults, seen, dark in in_parallel(partial(check, given.margin), tasks, given.jobs, chunk=25):
        totals.update(seen, faults=len(faults))
        darkness += dark
        for fault in faults:
            print(fault)
    for what, count in totals.items():
        print(f"{count:7,} {what}")
    if darkness:
        print(f"record sheet darkness: mean {sum(darkness) / len(darkness):.1%}, most {max(darkness):.1%}")
    return 1 if totals["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
