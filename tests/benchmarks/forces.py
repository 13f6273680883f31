"""CPU time of converting large rosters, of the library, and of building a force.

    python -m tests.benchmarks.forces [--library FOLDER_OR_ZIP]

Without a library it writes 4,000 renamed copies of the bundled designs. Each figure is the least of five
runs of the whole command, start-up included. It needs Linux or macOS, to read a child's CPU time.
"""

import argparse
import json
import os
import tempfile
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from mechforge.forces.registry import SCALES
from mechforge.kinds.mech.export import mtf_file
from mechforge.library.index import Library
from mechforge.library.settings import Settings
from tests.benchmarks.measuring import measure

ALL_FOUR = """
import sys
from mechforge.forces.loading import load_force
from mechforge.forces.registry import SCALES, ForceAtScale
from mechforge.library.settings import Settings
roster = load_force(sys.argv[1:], Settings())
assert not any(found.severity == "error" for found in roster.diagnostics)
assert all(ForceAtScale(roster, Settings().ruleset, scale).rows() for scale in SCALES.values())
"""


def seconds(*words, runs=5):
    return measure(*words, runs=runs).cpu


def command(*words, runs=5):
    return seconds("-m", "mechforge", *words, runs=runs)


def write_copies(folder, count):
    library = Library(Settings())
    mechs = [library.load(entry.name).mech for entry in library.entries]
    folder.mkdir()
    for number, mech in enumerate(islice(cycle(mech for mech in mechs if mech.rules != "1985"), count)):
        renamed = replace(mech, identity=replace(mech.identity, model=f"X-{number}"))
        (folder / f"{number}.mtf").write_text(mtf_file(renamed, library.settings.ruleset).text, "utf-8")
    return folder


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--library", type=Path)
    given = parser.parse_args().library
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MECHFORGE_HOME"] = scratch
        os.environ.pop("MECHFORGE_LIBRARY", None)
        source = given or write_copies(Path(scratch, "library"), 4000)
        print(f"First indexing: {command('library', 'add', source, '--jobs', 1, runs=1):.2f} s")
        library = Library(Settings())
        legal = [entry for entry in library.shelves[0].entries if entry.valid]
        print(f"Designs: {len(library.shelves[0].entries):,}")

        name, copy = legal[-1].name, Path(scratch, f"copy{legal[-1].source.suffix}")
        copy.write_bytes(legal[-1].source.read())
        by_file = command("validate", copy)
        print(f"A look-up adds: {command('validate', name) - by_file:.2f} s")
        print(f"An inexact look-up adds: {command('validate', name.upper()) - by_file:.2f} s")

        roster = Path(scratch, "roster.yaml")
        for label, count in ("A regiment", 108), ("Ten regiments", 1080):
            names = [entry.name for entry in islice(cycle(legal[:: max(1, len(legal) // count)]), count)]
            roster.write_text("units:\n" + "".join(f"  - {json.dumps(each)}\n" for each in names), "utf-8")
            each = ", ".join(f"{scale} {command('convert', roster, '--to', scale):.2f}" for scale in SCALES)
            print(
                f"{label}, every design different, all four scales: {seconds('-c', ALL_FOUR, roster):.2f} s"
            )
            print(f"  one scale by command: {each}")
        types = ("--type", "command", "--type", "fire", "--type", "recon")
        print(f"A company built to 400 PV: {command('force', '--pv', 400, *types, '--seed', 1):.2f} s")


if __name__ == "__main__":
    main()
