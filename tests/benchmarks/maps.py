"""Time `mechforge print` for maps of the largest size, 100 by 100 hexes. For Linux and macOS.

    python -m tests.benchmarks.maps [--keep FOLDER]

One map is all heavy woods. The other is a .board with everything that can be drawn in every hex.
"""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks.measuring import command

WOODS = "size: [100, 100]\nterrain:\n  heavy woods: 001001-100100\n"
EVERYTHING = "woods:2;rough:1;water:12;road:1:63;building:4;bldg_elev:18"


def crowded_board():
    """Neighbours are never level, so every hexside is a slope too."""
    lines = ["size 100 100"]
    for row in range(1, 101):
        for column in range(1, 101):
            level = -10 - (2 * row + 3 * column) % 7
            lines.append(f'hex {column:03}{row:03} {level} "{EVERYTHING}" ""')
    return "\n".join([*lines, "end\n"])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the maps and their PDFs")
    given = parser.parse_args()
    print("map              CPU s  wall s  peak MB  file MB")
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in (("woods.yaml", WOODS), ("crowded.board", crowded_board())):
            file = Path(given.keep or scratch, name)
            file.write_text(text, encoding="utf-8")
            pdf = file.with_suffix(".pdf")
            cpu, wall, peak = command("print", file, "-o", pdf)
            print(f"{name:14} {cpu:7.2f} {wall:7.2f} {peak:8.0f} {pdf.stat().st_size / 1e6:8.2f}", flush=True)


if __name__ == "__main__":
    main()
