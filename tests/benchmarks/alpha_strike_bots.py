"""How well Alpha Strike's tactical bot plays: `python -m tests.benchmarks.alpha_strike_bots TABLE.csv`.

The table holds published cards, with the columns `name`, `type`, `size`, `move`, `armor`, `structure`,
`short`, `medium`, `long`, `overheat`, `specials` and `pv`. Each lance is drawn from it at random, and plays
twice on one table, once from each edge.
"""

import csv
import re
import time
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from mechforge.playtest.trials import Trial
from tests.games.alpha_strike.tabletop import card, setup

GROUND_TYPES = ("BM", "CV", "BA", "CI", "PM")


def read_cards(paths):
    cards = []
    for path in paths:
        with Path(path).open(encoding="utf-8") as table:
            cards += [_card_of(row) for row in csv.DictReader(table) if _is_whole(row)]
    return cards


def _is_whole(row):
    has_figures = all(row[column] for column in ("size", "armor", "structure", "short", "pv"))
    return has_figures and row["type"] in GROUND_TYPES and re.match(r'\d+"', row["move"])


def _card_of(row):
    specials = re.findall(r"(?:[^,(]|\([^)]*\))+", row["specials"])  # A turret's commas are in brackets.
    numbers = {name: int(row[name] or 0) for name in ("size", "armor", "structure", "overheat", "pv")}
    damage = f"{row['short']}/{row['medium']}/{row['long']}"
    return card(
        damage, *map(str.strip, specials), name=row["name"], type=row["type"], move=row["move"], **numbers
    )


def mirror_lances(cards, chance, count):
    """Pairs of like lances, with the same number of each type of card that there is."""
    by_type = {}
    for each in cards:
        by_type.setdefault(each.type, []).append(each)
    pools = list(by_type.values())
    lances = [
        [chance.choice(pools[place % len(pools)]) for place in range(max(4, len(pools)))]
        for _ in range(count)
    ]
    return [(lance, lance) for lance in lances]


def short_against_long(cards, chance, count):
    """Lances with no damage at long range, against lances of the same Point Values that keep theirs there."""
    short = [each for each in cards if not each.long and each.short.points >= 2]
    prices = {each.pv for each in short}
    long = [each for each in cards if each.long.points >= max(2, each.short.points) and each.pv in prices]
    pairs = []
    for _ in range(count):
        snipers = [chance.choice(long) for _ in range(4)]
        brawlers = [chance.choice([each for each in short if each.pv == sniper.pv]) for sniper in snipers]
        pairs.append((brawlers, snipers))
    return pairs


def report(label, pairs, opponent, edition, seed):
    """Print how the tactical bot does with the first lance of each pair. A draw counts as half a win."""
    started = time.process_time()
    wins = 0
    unfinished = 0
    for number, (own, other) in enumerate(pairs):
        agreed = replace(setup(own, other, edition=edition), layout="standard")
        trial = Trial("alpha-strike", agreed, True, seed, ("tactical", opponent))
        for own_side in (0, 1):
            outcome = trial.play(2 * number + own_side)
            wins += 0.5 if outcome.winner is None else outcome.winner == own_side
            unfinished += "turn limit" in outcome.reason
    games = 2 * len(pairs)
    rate = games / (time.process_time() - started)
    print(f"{label}: {wins / games:.0%} of {games}; {unfinished} at the turn limit; {rate:.0f} a CPU-second")


@click.command()
@click.argument("tables", nargs=-1, required=True)
@click.option("--edition", default="book")
@click.option("--lances", default=100)
@click.option("--seed", default=1)
@click.option("--mixed", is_flag=True, help="Field one unit of each type, in place of four 'Mechs.")
def main(tables, edition, lances, seed, mixed):
    cards = [each for each in read_cards(tables) if mixed or each.type == "BM"]
    mirrors = mirror_lances(cards, Random(seed), lances)
    for opponent in ("camper", "rusher"):
        report(f"against the {opponent}", mirrors, opponent, edition, seed)
    if not mixed:
        pairs = short_against_long(cards, Random(seed), lances)
        report("short range against long", pairs, "tactical", edition, seed)


if __name__ == "__main__":
    main()
