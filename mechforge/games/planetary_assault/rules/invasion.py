"""A whole invasion, from setting up to victory. See "Sequence of Play" in the rulebook."""

from mechforge.engine.match import Outcome, Play, UnitResult
from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.combat_phase import combat_phase
from mechforge.games.planetary_assault.rules.end_phase import end_phase
from mechforge.games.planetary_assault.rules.engagement import Resolver
from mechforge.games.planetary_assault.rules.map_picture import map_picture
from mechforge.games.planetary_assault.rules.movement_phase import movement_phase
from mechforge.games.planetary_assault.rules.objectives import roll_for_detection_or_relief
from mechforge.games.planetary_assault.rules.placing import place_fixed, set_up
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER
from mechforge.games.planetary_assault.rules.unit import Unit
from mechforge.games.planetary_assault.rules.victory import Victory, check_victory, city_and_fortress_holders
from mechforge.units.aftermath import ALL_LOST


def invade(campaign: Campaign, table: Table, resolver: Resolver | None = None) -> Play[Outcome]:
    """Play an invasion to its end. A `resolver` may fight its land battles in another way."""
    place_fixed(campaign)
    table.scene = lambda: map_picture(campaign)
    table.record("turn", "Setting up", turn=0)
    yield from set_up(campaign, table)
    while True:
        victory = yield from play_turn(campaign, table, resolver)
        if victory:
            return _outcome(campaign, victory, table)
        roll_for_detection_or_relief(campaign, table)


def play_turn(campaign: Campaign, table: Table, resolver: Resolver | None = None) -> Play[Victory | None]:
    """Play one turn: each side moves and fights, and the End Phase follows. Returns any victory."""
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
    """Announce the victory, and gather each side's statistics."""
    winner = victory.winner
    holders = list(city_and_fortress_holders(campaign).values())
    for side, counts in enumerate(campaign.counts):
        counts["victory_points"] = victory.points[side]
        counts["settlements_held"] = holders.count(side)
        counts["decisive_wins" if victory.decisive else "marginal_wins"] = int(side == winner)
    level = "Decisive" if victory.decisive else "Marginal"
    verdict = "A draw" if winner is None else f"{campaign.forces[winner].name} wins a {level} victory"
    points = f"Victory points: {victory.points[ATTACKER]} to {victory.points[DEFENDER]}"
    table.record("end", f"{verdict}: {victory.reason}. {points}", winner=winner, points=victory.points)

    results = []
    for units, force in zip(campaign.units, campaign.forces, strict=True):
        bought = units[: len(force.counters)]  # Those made in play have no result of their own.
        results.append(tuple(_result(campaign, unit) for unit in bought))
    return Outcome(
        winner=winner,
        turns=campaign.world.turn,
        reason=victory.reason,
        units=tuple(results),
        counts=tuple(dict(counts) for counts in campaign.counts),
    )


def _result(campaign: Campaign, unit: Unit) -> UnitResult:
    """One unit's game. A city that the defender no longer controls has the fate `taken`."""
    fallen = unit.arm == arms.CITY and campaign.world.cities[unit.at] != DEFENDER
    fate = "taken" if fallen else unit.fate
    return UnitResult(unit.damage, unit.taken, unit.kills, fate, aftermath=ALL_LOST if unit.fate else None)
