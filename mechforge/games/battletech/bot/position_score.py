"""What a hex and facing are worth to a 'Mech: the damage it would deal there, less what it would take."""

from bisect import bisect_right
from dataclasses import dataclass

from mechforge.engine.hexes import distance, neighbours, turns_between
from mechforge.games.battletech.bot.appraisal import LEAST_POWER, fall_cost
from mechforge.games.battletech.bot.cover import offset
from mechforge.games.battletech.bot.exchange import Effects, Exchange, View, aspect, effects_of
from mechforge.games.battletech.bot.flooding import FLOODING_COST, would_flood
from mechforge.games.battletech.bot.plan import NO_WAY_THERE, Plan
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.ground import Sight
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.unit import STILL, Unit
from mechforge.units.hexmap import Hex

FACING_AWAY = 0.05
"""The share of its firepower that a 'Mech gives up for each hexside that it faces away from the enemy."""
ALONGSIDE = 2
"""A friend that is no more than this much farther from an enemy draws a share of its fire."""


@dataclass(slots=True)
class Sighting:
    """One enemy from one hex."""

    exchange: Exchange
    view: View
    bearing: float
    share: float  # The part of its fire that would come this way, and not at the mover's friends.


class HoldingWorths(dict[tuple[int, Sight], float]):
    """What it is worth to be able to stand in cover next turn, by the distance to an enemy and its sight."""

    def __init__(self, exchange: Exchange, standing: Effects, threat: float, weight: float) -> None:
        self.mover = exchange.mover
        self.standing = standing
        self.threat = threat
        self.weight = weight
        self.its, self.to_hit_it, self.closes = exchange.likeliest_reply()
        self.volleys = exchange.mover.arsenal.volleys(FRONT, standing.heat)
        self.its_volleys = exchange.enemy.arsenal.volleys(FRONT, self.its.heat)

    def __missing__(self, key: tuple[int, Sight]) -> float:
        apart, (protection, covered, woods_between) = key
        hexes = apart - self.closes if apart > self.closes else 1
        dealt = self.volleys[self.standing.number + self.to_hit_it + woods_between][hexes]
        taken = self.its_volleys[self.its.number + protection][hexes]
        gain = dealt - self.threat * (taken * self.mover.covered_worth if covered else taken)
        worth = self[key] = self.weight * gain if gain > 0 else 0
        return worth


class PositionScorer:
    """The scores of the places to which one 'Mech might move this turn.

    `exchanges` are with the nearest enemy, and then with any others that could matter this turn.
    """

    def __init__(self, battle: Battle, exchanges: list[Exchange], plan: Plan) -> None:
        self.battle = battle
        self.exchanges = exchanges
        self.plan = plan
        self.nearest = exchanges[0]
        self.mover = self.nearest.mover
        unit = self.unit = self.mover.unit
        self.scale = LEAST_POWER + self.mover.power
        self.standing = effects_of(battle, unit, STILL, 0)
        self._friend_distances = [_friend_distances(battle, unit, exchange.at) for exchange in exchanges]
        self.threat = plan.caution * self._threat()
        self.holding_worths = HoldingWorths(self.nearest, self.standing, self.threat, plan.holding)
        self._surveys: dict[Hex, tuple[float, list[Sighting]]] = {}

    def _threat(self) -> float:
        """The fire that the 'Mech draws from all enemies, as a multiple of all the nearest one's fire."""
        power = 0.0
        for exchange, friend_distances in zip(self.exchanges, self._friend_distances, strict=True):
            share = _share(friend_distances, distance(self.unit.at, exchange.at))
            power += share * (LEAST_POWER + exchange.enemy.power)
        return power / (LEAST_POWER + self.nearest.enemy.power)

    def facing(self, at: Hex) -> int:
        """The best facing in a hex: toward the nearest enemy, or a hexside off it to cover the next too."""
        if (onward := self._way_on(at)) is not None:
            return onward
        where = offset(at, self.nearest.at)
        if len(self.exchanges) == 1 or where.hexes == 1:
            return where.hexside
        bearing = where.bearing
        next_bearing = offset(at, self.exchanges[1].at).bearing
        degrees_between = 180 - (180 - next_bearing + bearing) % 360
        return round((bearing + degrees_between / 3) / 60) % 6

    def is_blind(self, at: Hex) -> bool:
        """Whether a hex that has been scored is in range of the nearest enemy, but cannot see it."""
        view = self._surveys[at][1][0].view
        return view.hexes <= self.nearest.reach and not view.sight

    def _way_on(self, at: Hex) -> int | None:
        """The facing in which a siege goes on from a hex, if that hex is out of the enemy's sight."""
        plan = self.plan
        if plan.in_sight is None or plan.on_foot is None or at in plan.in_sight:
            return None
        costs = [plan.on_foot.get(beside, NO_WAY_THERE) for beside in neighbours(at)]
        return costs.index(min(costs))

    def has_a_shot(self) -> bool:
        """Whether the 'Mech has a volley worth more than a point from where it is, without moving."""
        at = self.unit.at
        return any(
            exchange.against_still(exchange.view_from(at), self.standing)[0] > 1
            for exchange in self.exchanges
        )

    def _survey(self, at: Hex) -> tuple[float, list[Sighting]]:
        """A hex's worth for later turns, and each enemy as it is seen from there."""
        sightings = []
        for exchange, friend_distances in zip(self.exchanges, self._friend_distances, strict=True):
            where = offset(at, exchange.at)
            share = _share(friend_distances, where.hexes) if friend_distances else 1
            sightings.append(Sighting(exchange, exchange.view(at, where), where.bearing, share))
        hexes = offset(at, self.nearest.at).hexes
        worth = -self.plan.cost(at, hexes)
        sight_back = sightings[0].view.sight_back
        if sight_back and sight_back.modifier > sight_back.woods_between:
            worth += self.holding_worths[hexes, sight_back]
        if depth := self.battle.ground.terrain[at].water:
            # Getting out may take piloting rolls, and from deep water it cannot fire.
            lost_fire = 0.3 * self.mover.power if depth > 1 else 0
            worth -= 2 * fall_cost(self.unit) + lost_fire
            if would_flood(self.battle, self.unit, depth):
                worth -= FLOODING_COST
        self._surveys[at] = worth, sightings
        return worth, sightings

    def score(self, at: Hex, facing: int, hexes: int, effects: Effects, ramming: bool = False) -> float:
        """The worth of ending a move in that hex and facing.

        The 'Mech attacks its best target, unless it is `ramming`, and takes its share of every enemy's fire.
        """
        battle = self.battle
        worth, sightings = self._surveys.get(at) or self._survey(at)
        if battle.fires or battle.ground.terrain[at].water:
            effects = effects_of(battle, self.unit, effects.mode, hexes, at)
        worth -= self.mover.arsenal.cost(effects.heat)
        most_dealt = all_taken = 0.0
        for sighting in sightings:
            exchange = sighting.exchange
            view = sighting.view
            bearing = sighting.bearing
            if exchange.moved and not view.sight and exchange is not self.nearest:
                continue
            degrees = abs(180 - (180 - bearing + 60 * facing) % 360)
            if exchange.moved:
                dealt, taken = exchange.settled(view, effects, aspect(bearing, facing, view.hexes))
            else:
                dealt, taken = exchange.expected(view, effects)
                if degrees > 30:
                    # Facing away risks being outflanked, and twice as much if the enemy can get here.
                    outflanked = (degrees - 30) / (150 if view.hexes <= exchange.speed else 300)
                    dealt *= 1 - outflanked
                    taken *= 1 + self.mover.rear_weakness * outflanked
            all_taken += taken * sighting.share
            if dealt > most_dealt:
                most_dealt = dealt
            if exchange is self.nearest:
                onward = self._way_on(at)
                hexsides = degrees / 60 if onward is None else turns_between(facing, onward)
                worth -= FACING_AWAY * self.scale * hexsides
        if not ramming:
            worth += most_dealt
        return worth - self.plan.caution * all_taken


def _friend_distances(battle: Battle, unit: Unit, enemy_at: Hex) -> list[int]:
    """How far a 'Mech's friends are from an enemy. Those yet to move may close by half their Walking MP."""
    return sorted(
        distance(friend.at, enemy_at) - (0 if friend.moved else friend.walk_mp // 2)
        for friend in battle.team(unit.side)
        if friend is not unit
    )


def _share(friend_distances: list[int], hexes: int) -> float:
    """The part of an enemy's fire that a 'Mech draws from so many hexes away."""
    return 1 / (1 + bisect_right(friend_distances, hexes + ALONGSIDE))
