"""Whether every ground unit in some folders or archives gets through a modern game of Alpha Strike.

    python -m tests.benchmarks.every_ground_unit FOLDER_OR_ZIP... [--each-side 8] [--seed 1] [--bot tactical]

The units are shuffled and dealt into games, which are all played in this process and take each objective in
turn. It prints every game that raises an error, and then exits with status 1.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from random import Random

from mechforge.forces.figures import card_of
from mechforge.forces.loading import load_force
from mechforge.games.alpha_strike.rules.edition import MODERN
from mechforge.games.alpha_strike.rules.force import Combatant, Force
from mechforge.games.alpha_strike.rules.objectives import SCORED_OBJECTIVES
from mechforge.games.alpha_strike.rules.options import Options
from mechforge.games.alpha_strike.rules.profile import stays_out
from mechforge.games.alpha_strike.rules.setup import Setup
from mechforge.games.alpha_strike.rules.tables import read_tables
from mechforge.library.settings import Settings
from mechforge.playtest.trials import Trial
from mechforge.rulesets.ruleset import load_ruleset

OBJECTIVES = ("pickup", "cripple", *SCORED_OBJECTIVES)


def cards_in(sources, ruleset):
    """The card of every design that converts, whether or not the design is legal."""
    cards = []
    for source in sources:
        roster = load_force([source], Settings(allow_illegal=True), jobs=1)
        cards += filter(None, (card_of(unit, ruleset) for unit in roster.units))
    return cards


def deal(cards, each_side, tables):
    """A set-up for each game. The last is filled up with cards from the first."""
    for number, first in enumerate(range(0, len(cards), 2 * each_side)):
        hand = [Combatant(cards[(first + place) % len(cards)]) for place in range(2 * each_side)]
        forces = (Force("A", "A", tuple(hand[:each_side])), Force("B", "B", tuple(hand[each_side:])))
        objective = OBJECTIVES[number % len(OBJECTIVES)]
        options = Options(edition="modern", forced_withdrawal=number % 3 == 0, zone=None if number % 5 else 6)
        yield Setup(forces, tables, options, (objective, objective))


def play_all(cards, tables, each_side, seed, bot):
    """Play every card once, and return how many games ended for each reason. An error is one reason."""
    cards = list(cards)
    Random(seed).shuffle(cards)
    endings = Counter()
    for number, setup in enumerate(deal(cards, each_side, tables)):
        try:
            endings[Trial("alpha-strike", setup, False, seed, (bot, bot)).play(number).reason] += 1
        except Exception:
            endings["error"] += 1
            names = [each.card.name for force in setup.forces for each in force.fighters]
            print(f"Game {number}, of {', '.join(names)}:\n{traceback.format_exc()}")
    return endings


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sources", nargs="+")
    parser.add_argument("--each-side", type=int, default=8)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bot", default="tactical")
    arguments = parser.parse_args()

    ruleset = load_ruleset()
    tables = read_tables(ruleset)
    cards = cards_in(arguments.sources, ruleset)
    on_the_ground = [card for card in cards if not stays_out(card, tables.units, MODERN.units)]
    types = Counter(card.type for card in on_the_ground)
    print(f"{len(on_the_ground)} ground units: {dict(types)}. {len(cards) - len(on_the_ground)} stay out.")

    started = time.process_time()
    endings = play_all(on_the_ground, tables, arguments.each_side, arguments.seed, arguments.bot)
    print(f"{endings.total()} games in {time.process_time() - started:.0f} CPU seconds:")
    for reason, count in endings.most_common():
        print(f"{count:6} {reason}")
    sys.exit(1 if endings["error"] else 0)


if __name__ == "__main__":
    main()
