"""How many cards have a special ability that Alpha Strike ignores, under each edition.

    python -m tests.benchmarks.ignored_specials TABLE.csv [TYPE ...]

The table has a row for each card, with the columns `type` and `specials`. The types default to BM and IM.
Every special that is not played counts, unless the rules give it no effect in a daylight fight on our table.
"""

import argparse
import csv
import re
from collections import Counter
from pathlib import Path

from mechforge.games.alpha_strike.rules.edition import EDITIONS
from mechforge.games.alpha_strike.rules.specials import ignored_codes
from mechforge.units.card import Card, Damage

MOST_NAMED = 12


def card_of(row):
    """A card with the row's type and specials. A comma inside a turret's brackets parts nothing."""
    specials = re.findall(r"(?:\([^)]*\)|[^,(])+", row["specials"].replace(" ", ""))
    return Card("", row["type"], 1, "", 0, 1, 1, Damage(), Damage(), Damage(), specials=tuple(specials))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("types", nargs="*", default=["BM", "IM"])
    arguments = parser.parse_args()
    with arguments.table.open(encoding="utf-8", newline="") as file:
        cards = [card_of(row) for row in csv.DictReader(file) if row["type"] in arguments.types]
    for name, edition in EDITIONS.items():
        ignored = [ignored_codes(card, edition.specials) for card in cards]
        count = sum(map(bool, ignored))
        print(f"{name}: {count:,} of {len(cards):,} cards ({count / len(cards):.1%}) have an ignored special")
        commonest = Counter(code for codes in ignored for code in codes).most_common(MOST_NAMED)
        print("  " + ", ".join(f"{code} {cards_with_it}" for code, cards_with_it in commonest))


if __name__ == "__main__":
    main()
