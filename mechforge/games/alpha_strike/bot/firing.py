"""Choosing attacks and battlefield support."""

from math import dist

from mechforge.engine.dice import ODDS
from mechforge.games.alpha_strike.bot.direct_fire import best_direct_attack
from mechforge.games.alpha_strike.bot.indirect_fire import best_indirect_attack
from mechforge.games.alpha_strike.bot.shelling import blast_worth, points_between_enemies
from mechforge.games.alpha_strike.rules.aiming import Attack
from mechforge.games.alpha_strike.rules.attacks import ChooseAttack
from mechforge.games.alpha_strike.rules.protection import AIR_STRIKE, AREA_BLOW
from mechforge.games.alpha_strike.rules.sight import sight
from mechforge.games.alpha_strike.rules.support import BuySupport, Call, CallSupport, under_the_template
from mechforge.games.alpha_strike.rules.unit import Unit
from mechforge.units.card import Damage

EARLY_SHOT = 3.5
"""Combat Intuition is kept for a shot worth this much."""
AREA_BONUS = 1.2
"""An area attack is worth this much more, because it sometimes catches a second unit."""


def choose_attack(decision: ChooseAttack) -> Attack:
    """The attack that is worth most after the cost of its heat, or none if holding fire is better."""
    if decision.early:
        return best_direct_attack(decision, decision.units[0], least_gain=EARLY_SHOT).attack
    unit = _next_to_attack(decision)
    direct = best_direct_attack(decision, unit)
    if "IF" in unit.specials.codes and direct.attack.kind != "ram":
        return best_indirect_attack(decision, unit, to_beat=direct.worth) or direct.attack
    return direct.attack


def _next_to_attack(decision: ChooseAttack) -> Unit:
    """Units with indirect fire go first, and hidden ones before the rest, while spotters are still free."""
    battle = decision.battle
    with_indirect_fire = [unit for unit in decision.units if "IF" in unit.specials.codes]
    if len(with_indirect_fire) > 1 and (enemies := battle.on_table(1 - decision.side)):
        for unit in with_indirect_fire:
            nearest = min(enemies, key=lambda enemy: dist(enemy.spot.at, unit.spot.at))
            if sight(battle.terrain, unit.spot, nearest.spot).blocked:
                return unit
    return (with_indirect_fire or decision.units)[0]


def buy_support(decision: BuySupport) -> tuple[str, ...]:
    """The battlefield support with the most expected damage that the side's points will buy."""
    # The best purchase and its worth for each budget from 0, each built on those before it.
    best: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
    for budget in range(1, decision.points + 1):
        purchases = [best[-1]]
        for name, support in decision.battle.tables.support.items():
            if support.cost <= budget:
                worth, bought = best[budget - support.cost]
                expected = ODDS[support.target_number] * support.damage
                if support.area:
                    expected *= AREA_BONUS
                purchases.append((worth + expected, (*bought, name)))
        best.append(max(purchases))
    _, bought = best[-1]
    return bought


def call_support(decision: CallSupport) -> Call | None:
    """The best call for support, or None. Early in a game it is kept for a weakened or bunched enemy."""
    battle = decision.battle
    calls = [call for call in decision.candidates() if call]
    area_types = list(dict.fromkeys(call.type for call in calls if call.at))
    for name in area_types:
        calls += [
            Call(name, at=at)
            for at in points_between_enemies(battle, decision.side, battle.tables.blast_radius)
        ]

    def worth_of_each_point(call: Call) -> float:
        points = battle.tables.support[call.type].damage
        struck = under_the_template(battle, call.at) if call.at else [battle.units[call.target or 0]]
        blow = AREA_BLOW if call.at else AIR_STRIKE
        worth = blast_worth(battle, decision.side, [(unit, Damage(points)) for unit in struck], blow)
        return worth / max(1, points)

    # What a call must be worth falls with each turn, to nothing on turn 8 or when the side is nearly beaten.
    last_chance = all(unit.fate or unit.crippled for unit in battle.sides[decision.side].active)
    least_worth = 0 if last_chance else max(0, 9 - 1.25 * battle.turn)
    best = max(calls, key=worth_of_each_point, default=None)
    return best if best and worth_of_each_point(best) > least_worth else None
