"""Take every 'Mech of a library through the lab's own routes, and check that its figures stay as they were.

    python -m tests.benchmarks.workbench_corpus FOLDER_OR_ZIP [--every N]

Each is copied to refit and opened. A Small Laser is added and removed again, and it is saved. The
saved files must then get from `validate` and `convert` what the library's own files get.
"""

import argparse
import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from tests.workbench.served import Served

NOT_FIGURES = ("source", "name", "chassis", "model", "diagnostics", "notes")


def rows(*words):
    command = [sys.executable, "-m", "mechforge", *map(str, words), "--format", "json", "--jobs", "1"]
    return json.loads(subprocess.run(command, capture_output=True, text=True).stdout)


def figures(path):
    """Each design's verdict, values and card, by its name."""
    found = {}
    for row in (*rows("validate", path), *rows("convert", path, "--to", "alpha-strike", "--allow-illegal")):
        own = {key: value for key, value in row.items() if key not in NOT_FIGURES}
        found[row["name"]] = own | found.get(row["name"], {})
    return found


def through_the_lab(served, name):
    """Raises KeyError or TypeError if the lab refuses the design, or shows no form for it."""
    address = served.ask("/lab/copy", {"name": name, "input": name})["address"]
    (path,) = parse_qs(urlsplit(address).query)["file"]
    served.client.get(address).raise_for_status()
    file = {"path": path, "text": (served.folder / path).read_text(encoding="utf-8")}
    added = served.ask("/lab/edit", file | {"edit": {"do": "add", "value": "Small Laser"}})
    row = added["view"]["row"]
    piece = re.search(rf'data-row="{row}"[^>]*data-piece="([^"]+)"', added["regions"]["lab-slots"])[1]
    removal = {"do": "remove", **json.loads(html.unescape(piece))}
    file["text"] = served.ask("/lab/edit", {"path": path, "text": added["text"], "edit": removal})["text"]
    version = served.ask("/files/version", path=path)["version"]
    return served.ask("/files/save", file | {"version": version})["saved"]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every so many designs")
    options = parser.parse_args()
    before = figures(options.library)
    names = [name for name, known in before.items() if known["kind"] == "mech"][:: options.every]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        with Served(Path(folder), home, "--library", options.library) as served:
            for name in names:
                try:
                    through_the_lab(served, name)
                except (KeyError, TypeError):
                    print(f"{name}: the lab refused it")
        after = figures(folder)
    changed = [name for name in names if after.get(name) != before[name]]
    for name in changed:
        now = after.get(name, {})
        print(name, {key: (was, now.get(key)) for key, was in before[name].items() if now.get(key) != was})
    print(f"{len(names) - len(changed):,} of {len(names):,} 'Mechs kept every figure")


if __name__ == "__main__":
    main()
