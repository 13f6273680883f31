"""The sequence of play of a whole invasion."""

from mechforge.engine.match import Outcome, Play, UnitResult
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.combat_phase import combat_phase
from mechforge.games.planetary_assault.rules.end_phase import end_phase
from mechforge.games.planetary_assault.rules.engagement import Resolver
from mechforge.games.planetary_assault.rules.map_picture import map_picture
from mechforge.games.planetary_assault.rules.movement_phase import movement_phase
from mechforge.games.planetary_assault.rules.objectives import roll_for_news
from mechforge.games.planetary_assault.rules.placing import place_fixed, set_up
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.victory import Victory, check_victory, prizes


def invade(campaign: Campaign, table: Table, resolver: Resolver | None = None) -> Play[Outcome]:
    place_fixed(campaign)
    table.scene = lambda: map_picture(campaign)
    table.record("turn", "Setting up", turn=0)
    yield from set_up(campaign, table)
    while not (victory := (yield from play_turn(campaign, table, resolver))):
        roll_for_news(campaign, table)
    return _outcome(campaign, victory, table)


def play_turn(campaign: Campaign, table: Table, resolver: Resolver | None = None) -> Play[Victory | None]:
    campaign.world.turn += 1
    table.record("turn", f"Turn {campaign.world.turn}", turn=campaign.world.turn)
    for unit in campaign.units[ATTACKER] + campaign.units[DEFENDER]:
        unit.fought = unit.bombarded = unit.just_arrived = False
    for side, role in (ATTACKER, "Attacker"), (DEFENDER, "Defender"):
        table.record("phase", f"{role}'s Movement Phase", phase="movement", side=side)
        yield from movement_phase(campaign, side, table)
        table.record("phase", f"{role}'s Combat Phase", phase="combat", side=side)
        yield from combat_phase(campaign, side, table, resolver)
    table.record("phase", "End Phase", phase="end")
    yield from end_phase(campaign, table)
    return check_victory(campaign)


def _outcome(campaign: Campaign, victory: Victory, table: Table) -> Outcome:
    winner, holders = victory.winner, list(prizes(campaign).values())
    for side, counts in enumerate(campaign.counts):
        counts["victory_points"] = victory.points[side]
        counts["settlements_held"] = holders.count(side)
        counts["decisive_wins" if victory.decisive else "marginal_wins"] = int(side == winner)
    level = "Decisive" if victory.decisive else "Marginal"
    verdict = "A draw" if winner is None else f"{campaign.forces[winner].name} wins a {level} victory"
    points = f"Victory points: {victory.points[0]} to {victory.points[1]}"
    table.record("end", f"{verdict}: {victory.reason}. {points}", winner=winner, points=victory.points)
    results = tuple(
        tuple(_result(campaign, unit) for unit in units[: len(force.counters)])
        for units, force in zip(campaign.units, campaign.forces, strict=True)
    )
    return Outcome(winner, campaign.world.turn, victory.reason, results, tuple(map(dict, campaign.counts)))


def _result(campaign: Campaign, unit: Unit) -> UnitResult:
    fallen = unit.arm == arms.CITY and campaign.world.cities[unit.at] != DEFENDER
    return UnitResult(unit.damage, unit.taken, unit.kills, "taken" if fallen else unit.fate)
