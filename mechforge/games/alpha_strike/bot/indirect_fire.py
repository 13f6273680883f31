"""Choosing indirect fire: the target, its spotter, and whether the spotter keeps its own attack."""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from mechforge.engine.dice import ODDS
from mechforge.games.alpha_strike.bot.direct_fire import (
    best_direct_attack,
    heat_worth,
    holding_worth,
    roll_worth,
)
from mechforge.games.alpha_strike.bot.worth import hit_worth, points_left, worth_per_point
from mechforge.games.alpha_strike.rules.aiming import Attack, Refused
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.battle import Battle, gap
from mechforge.games.alpha_strike.rules.heat import heat_after
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.spotting import spotters
from mechforge.games.alpha_strike.rules.to_hit import bracket_at, gunnery, target_movement
from mechforge.games.alpha_strike.rules.unit import Unit

MOST_SPOTTERS = 4
"""How many spotters are compared for one target."""
AT_BEST = -1
"""The least that indirect fire and both units' movement can add to a target number."""


def best_indirect_attack(decision: ChooseAttack, unit: Unit, to_beat: float) -> Attack | None:
    """The indirect attack worth most after what it costs its spotter, if any is worth more than `to_beat`."""
    battle = decision.battle
    of_its_heat = heat_worth(battle, unit, heat_after(unit, fired=True))
    costs: dict[Unit, dict[bool, float]] = {}
    best = None
    for most_possible, enemy in sorted(_targets(battle, unit), key=itemgetter(0), reverse=True):
        if most_possible + of_its_heat <= to_beat:
            break
        if not sight(battle.terrain, unit.spot, enemy.spot).blocked:
            continue
        for spotter in islice(spotters(battle, unit, enemy), MOST_SPOTTERS):
            if spotter not in costs:
                costs[spotter] = _costs_of_spotting(decision, spotter)
            for keeps_attack, cost in costs[spotter].items():
                attack = Attack(unit.number, "weapon", enemy.number)
                attack = attack._replace(spotter=spotter.number, spotter_attacks=keeps_attack)
                try:
                    (roll,) = decision.attack_rolls(attack)
                except Refused:
                    continue
                worth = roll_worth(battle, roll) + of_its_heat - cost
                if worth > to_beat:
                    best = attack
                    to_beat = worth
    return best


def _targets(battle: Battle, unit: Unit) -> Iterator[tuple[float, Unit]]:
    """Each enemy in range, after the most that indirect fire at it could be worth."""
    for enemy in battle.on_table(1 - unit.side):
        bracket = bracket_at(gap(unit.spot.at, enemy.spot.at))
        if bracket is None or enemy.fate:
            continue
        points = unit.specials.weapons.value("IF", bracket).points or 1  # Minimal damage may do 1.
        if enemy.beacon:
            points += 1
        needed = gunnery(unit, enemy)[bracket] + target_movement(enemy, enemy.mode) + AT_BEST
        yield ODDS[needed] * worth_per_point(battle, enemy) * hit_worth(points, points_left(enemy)), enemy


def _costs_of_spotting(decision: ChooseAttack, spotter: Unit) -> dict[bool, float]:
    """What a spotter loses if it keeps its attack, at +1, and if it gives the attack up."""
    if spotter.held_fire and spotter.spotting is None and spotter.specials.fires_extras:
        return {}  # It would lose its artillery and beacons, which it has yet to fire.
    if spotter.spotting is not None or spotter.attacked:
        return {False: 0.0}  # That is settled already.
    battle = decision.battle
    attack, worth = best_direct_attack(decision, spotter)
    rolls = decision.attack_rolls(attack)
    lost_to_the_modifier = sum(roll_worth(battle, roll) - roll_worth(battle, roll, 1) for roll in rolls)
    if spotter.specials.fires_extras or attack.kind == "ram":
        return {True: lost_to_the_modifier}
    return {False: worth - holding_worth(spotter), True: lost_to_the_modifier}
