"""What a hex and facing are worth to a 'Mech: the damage it would deal there, less what it would take."""

from bisect import bisect_right
from typing import NamedTuple

from mechforge.engine.hexes import bearing, distance
from mechforge.games.battletech.bot.appraisal import (
    TYPICAL_NUMBER,
    Arsenal,
    attack_roll_worth,
    fall_cost,
    firepower,
    heat_after_walking,
    rear_weakness,
)
from mechforge.games.battletech.bot.approach import walking_distances
from mechforge.games.battletech.bot.enemies import (
    TWISTED_AWAY,
    Enemy,
    View,
    bearing_arcs,
    likely_physical_attacks,
)
from mechforge.games.battletech.bot.firing import REAR_DEGREES, nearest
from mechforge.games.battletech.rules.arcs import SIDE_ARC_DEGREES, can_twist
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.hazards import damage_rolls
from mechforge.games.battletech.rules.heat import heat_change, movement_heat
from mechforge.games.battletech.rules.physical_attacks import AttackRoll
from mechforge.games.battletech.rules.tables import FRONT
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    evasion,
    own_number,
    prone_modifier,
    smoke_modifier,
)
from mechforge.games.battletech.rules.unit import JUMP, STILL, WALK, Unit
from mechforge.units.hexmap import Hex

CAUTION = 1.1
"""What a point of damage taken counts for against a point dealt, between equal 'Mechs."""
# The stronger 'Mech can afford more care. Caution is multiplied by the ratio of firepower, within these.
LEAST_POWER_RATIO = 0.5
MOST_POWER_RATIO = 2
# Someone has to attack. Caution is multiplied by BOLDER for each turn after BOLDER_FROM.
BOLDER_FROM = 8
BOLDER = 0.93

# A game has gone quiet once LULL_TURNS have passed with no damage, not counting the OPENING_TURNS. Each
# further turn multiplies caution by QUIET_CAUTION, and shortens the range that the bot wants by QUIET_HEXES.
OPENING_TURNS = 2
LULL_TURNS = 3
QUIET_CAUTION = 0.7
QUIET_HEXES = 3
NO_WAY_THERE = 20
"""The hexes added to the distance from a hex that has no way to the enemy on foot."""

LEAST_POWER = 3
"""Added to a 'Mech's firepower where that scales a preference, so that an unarmed one has preferences too."""
PULL = 0.04
"""The share of its firepower that a 'Mech gives up to be one hex nearer its best range."""
TOO_CLOSE = 0.5
"""What a hex too near counts for against a hex too far."""
URGE = 0.8
"""The share of the damage that an outranged 'Mech loses each turn that counts toward closing the range."""
RANGE_CAUTION = 0.85
"""Less caution in choosing a range, so that equal 'Mechs do not snipe from the edge of it."""
ROOM = 0.6
"""The share of an advancing enemy's Running MP that a 'Mech adds to its best range."""
TYPICAL_KICK_MODIFIER = 3
FACING_AWAY = 0.05
"""The share of its firepower that a 'Mech gives up for each hexside that it faces away from the enemy."""
ALONGSIDE = 2
"""A friend that is no more than this much farther from an enemy draws a share of its fire."""
HIDDEN = 0.4
"""How much an enemy that has yet to move counts, while it is out of sight."""
BEST_REPLY_WEIGHT = 3
"""The extra weight of the best move that an enemy could make, among those that it might."""


class MoveEffects(NamedTuple):
    """What moving some distance in one mode does to the mover, wherever it ends."""

    mode: str
    number: int  # Its own part of its target numbers.
    heat: int  # Above that of standing still.
    evasion: int
    risk: float  # The cost of the piloting rolls that its damage would force.


def _signed_degrees(degrees: float) -> float:
    """An angle brought within 180 degrees either way."""
    return 180 - (180 - degrees) % 360


class PositionScorer:
    """The scores of the places to which one 'Mech might move this turn.

    `enemies` are the nearest enemy and any others that could matter this turn. The scoring methods run for
    every hex and facing within reach, so they remember whatever they can.
    """

    def __init__(self, battle: Battle, unit: Unit, arsenals: dict[Unit, Arsenal]) -> None:
        self.battle = battle
        self.unit = unit
        self.arsenal = arsenals[unit]
        closest, *others = (
            Enemy(battle, other, arsenals[other], mover=unit, mover_reach=self.arsenal.reach)
            for other in nearest(unit, battle.team(1 - unit.side))
        )
        speed = max(unit.run_mp(), unit.allowance(JUMP))
        self.enemies = [closest]
        self.enemies += [
            other for other in others if distance(unit.at, other.unit.at) <= other.horizon + speed
        ]
        self.power = firepower(self.arsenal, unit)
        self.twists = can_twist(unit)
        self.rear_weakness = rear_weakness(unit)
        self.kick, self.arm_attacks = likely_physical_attacks(battle, unit)
        self.quiet_turns = max(0, battle.turn - max(battle.last_damage_turn, OPENING_TURNS) - LULL_TURNS)
        self.caution = self._caution()
        best_range, self.urge = self._range_and_urge(closest)
        self.best_range = max(1, best_range - QUIET_HEXES * self.quiet_turns)
        self.pull = PULL * (LEAST_POWER + self.power) * (1 + self.quiet_turns)
        # In a quiet game the enemy may be behind a cliff or a lake, so the way round counts.
        self.on_foot = walking_distances(battle.ground, closest.unit.at) if self.quiet_turns else None
        self._heat = unit.heat + heat_change(battle, unit, None, STILL, 0)
        self._hexes: dict[Hex, tuple[float, int, list[View]]] = {}
        self._move_effects: dict[tuple[str, int], MoveEffects] = {}
        self._physical_worths: dict[tuple[Unit, Unit, bool, bool, int], float] = {}

    def _caution(self) -> float:
        """What a point of damage taken counts for against a point dealt, for this 'Mech on this turn."""
        enemy_power = sum(enemy.power for enemy in self.enemies) / len(self.enemies)
        ratio = self.power / (0.1 + enemy_power)  # The 0.1 allows for enemies with no firepower.
        caution = CAUTION * min(MOST_POWER_RATIO, max(LEAST_POWER_RATIO, ratio))
        late_turns = max(0, self.battle.turn - BOLDER_FROM)
        return caution * (QUIET_CAUTION**self.quiet_turns * BOLDER**late_turns)

    def _range_and_urge(self, enemy: Enemy) -> tuple[int, float]:
        """The best range against an enemy and, if outranged, the cost of each hex left to close."""
        unit = self.unit
        other = enemy.unit
        heat = heat_after_walking(unit)
        enemy_heat = heat_after_walking(other)
        kick = attack_roll_worth(unit, other, self.kick, TYPICAL_KICK_MODIFIER) if self.kick else 0
        enemy_kick = attack_roll_worth(other, unit, enemy.kick, TYPICAL_KICK_MODIFIER) if enemy.kick else 0

        def advantage(hexes: int) -> float:
            dealt = self.arsenal.volley(FRONT, hexes, TYPICAL_NUMBER, heat)
            taken = enemy.arsenal.volley(FRONT, hexes, TYPICAL_NUMBER, enemy_heat)
            if hexes == 1:
                dealt += kick
                taken += enemy_kick
            return dealt - RANGE_CAUTION * self.caution * taken

        ranges_with_an_attack = [
            hexes
            for hexes in range(1, self.arsenal.reach + 2)
            if hexes == 1 or self.arsenal.volley(FRONT, hexes, TYPICAL_NUMBER, heat)
        ]
        best = max(ranges_with_an_attack, key=advantage)
        if best > 1 and advantage(best) > advantage(max(1, best - other.run_mp())) + 1:
            # The enemy gains by closing, so leave room for its next move, and for this one if still to come.
            enemy_moves = 1 if other.moved else 2
            best += round(ROOM * other.run_mp() * enemy_moves)
        loss_each_turn = max(0, -advantage(distance(unit.at, other.at)))
        hexes_each_turn = max(3, unit.run_mp())
        return best, URGE * loss_each_turn / hexes_each_turn

    def _assess_hex(self, at: Hex) -> tuple[float, int, list[View]]:
        """A hex's worth for later turns, the heat after standing still in it, and each enemy seen from it."""
        battle = self.battle
        unit = self.unit
        views = [self._view(at, enemy) for enemy in self.enemies]
        closest = views[0]
        hexes = closest.hexes
        if closest.seen:
            wanted = self.best_range
        elif self.on_foot is None:
            wanted = min(hexes, self.best_range)
        else:
            wanted = 1
        apart = hexes if closest.seen or self.on_foot is None else self.on_foot.get(at, hexes + NO_WAY_THERE)
        if apart > wanted:
            worth = (wanted - apart) * (self.pull + self.urge)
        else:
            worth = (apart - wanted) * (TOO_CLOSE * self.pull)
        heat = self._heat
        depth = battle.ground.terrain[at].water
        if depth or battle.fires:
            heat = unit.heat + heat_change(battle, unit, at, STILL, 0)
        if depth:
            # Getting out will take piloting rolls, and from deep water it cannot fire.
            lost_fire = 0.3 * self.power if depth > 1 else 0
            worth -= 2 * fall_cost(unit) + lost_fire
        assessment = worth, heat, views
        self._hexes[at] = assessment
        return assessment

    def _view(self, at: Hex, enemy: Enemy) -> View:
        """An enemy as it would be seen from that hex."""
        battle = self.battle
        ground = battle.ground
        other = enemy.unit
        there = other.at
        hexes = distance(at, there)
        toward = bearing(at, there)
        prone = self.unit.prone
        enemy_prone = other.prone and other.moved  # One that has yet to move may stand up.
        modifier = enemy.evasion
        reply_modifier = 0
        if hexes > enemy.horizon and not self.quiet_turns:
            sight = None
        elif sight := ground.sight(at, there, prone, enemy_prone):
            sight_back = ground.sight(there, at, enemy_prone, prone) or sight
            smoke = smoke_modifier(battle, at, there) if battle.smoke else 0
            modifier += sight.modifier + smoke
            reply_modifier = sight_back.modifier + smoke
            if enemy_prone:
                modifier += prone_modifier(battle, hexes)
            if prone:
                reply_modifier += prone_modifier(battle, hexes)
        elif not other.moved:
            reply_modifier = ground.hex_modifier(at, prone)
        degrees = _signed_degrees(toward + 180 - 60 * other.facing)  # Of this hex, off the enemy's facing.
        seen = sight is not None
        arcs = bearing_arcs(degrees, enemy.twists)
        rear_bonus = 1 + enemy.rear_weakness if abs(degrees) > REAR_DEGREES else 1
        ahead = degrees == 0
        beside = hexes == 1 and battle.floor(at) == battle.floor(there)
        friends_as_near = bisect_right(enemy.friend_distances, hexes + ALONGSIDE)
        share = 1 / (1 + friends_as_near)
        return View(
            enemy, hexes, toward, seen, modifier, reply_modifier, arcs, rear_bonus, ahead, beside, share
        )

    def move_effects(self, mode: str, hexes: int) -> MoveEffects:
        """The effects of moving that many more hexes in that mode."""
        effects = self._move_effects.get((mode, hexes))
        if effects:
            return effects
        unit = self.unit
        risk = sum(fall_cost(unit, roll.modifier or 0) for roll in damage_rolls(unit, mode))
        moved = unit.hexes + hexes
        effects = MoveEffects(
            mode=mode,
            number=own_number(self.battle, unit, mode),
            heat=movement_heat(unit, mode, moved) - movement_heat(unit, STILL, 0),
            evasion=evasion(self.battle, mode, moved),
            risk=risk,
        )
        self._move_effects[mode, hexes] = effects
        return effects

    def has_a_shot(self) -> bool:
        """Whether the 'Mech has a volley worth more than a point from where it is, without moving."""
        number = own_number(self.battle, self.unit, STILL)
        _, _, views = self._assess_hex(self.unit.at)
        return any(
            view.seen and self.arsenal.volley(FRONT, view.hexes, number + view.modifier, self._heat) > 1
            for view in views
        )

    def score(self, at: Hex, facing: int, effects: MoveEffects, ramming: bool = False) -> float:
        """The worth of ending a move in that hex and facing.

        The 'Mech attacks its best target, unless it is `ramming`, and takes its share of every enemy's fire.
        """
        worth, heat, views = self._hexes.get(at) or self._assess_hex(at)
        heat += effects.heat
        if heat > 0:
            if self.unit.training:
                heat = 0
            worth -= self.arsenal.cost(heat)
        most_dealt = all_taken = 0.0
        for view in views:
            # This is `_signed_degrees`, written out because it runs so often.
            degrees = 180 - (180 - view.bearing + 60 * facing) % 360
            if view.enemy.unit.moved:
                dealt, taken = self._exchange(view, degrees, effects, heat)
            else:
                dealt, taken = self._expected_exchange(view, effects, heat)
                if abs(degrees) > 30:
                    # Facing away risks being outflanked, and twice as much if the enemy can get here.
                    outflanked = (abs(degrees) - 30) / (150 if view.hexes <= view.enemy.speed else 300)
                    dealt *= 1 - outflanked
                    taken *= 1 + self.rear_weakness * outflanked
            all_taken += taken * view.share
            if dealt > most_dealt:
                most_dealt = dealt
            if view is views[0]:
                worth -= FACING_AWAY * (LEAST_POWER + self.power) * abs(degrees) / 60
        if not ramming:
            worth += most_dealt
        return worth - self.caution * all_taken - effects.risk

    def _exchange(self, view: View, degrees: float, effects: MoveEffects, heat: int) -> tuple[float, float]:
        """The damage dealt to and taken from an enemy that has moved, and is `degrees` off the facing."""
        enemy = view.enemy
        hexes = view.hexes
        dealt = taken = 0.0
        if view.seen:
            number = effects.number + view.modifier
            reply_number = enemy.number + view.reply_modifier + effects.evasion
            for arc in bearing_arcs(degrees, self.twists):
                dealt = max(dealt, self.arsenal.volley(arc, hexes, number, heat))
            for arc in view.arcs:
                taken = max(taken, enemy.arsenal.volley(arc, hexes, reply_number, enemy.heat))
        if view.beside:
            modifier = ATTACKER_MOVEMENT[effects.mode] + view.modifier
            kick = self.kick if degrees == 0 else None
            arm_attacks = self.arm_attacks if abs(degrees) <= SIDE_ARC_DEGREES else []
            dealt += self._physical_worth(self.unit, enemy.unit, kick, arm_attacks, modifier)

            modifier = ATTACKER_MOVEMENT[enemy.unit.mode] + view.reply_modifier + effects.evasion
            kick = enemy.kick if view.ahead else None
            arm_attacks = enemy.arm_attacks if FRONT in view.arcs else []
            taken += self._physical_worth(enemy.unit, self.unit, kick, arm_attacks, modifier)
        if abs(degrees) > REAR_DEGREES:
            taken *= 1 + self.rear_weakness * (TWISTED_AWAY if self.twists else 1)
        return dealt * view.rear_bonus, taken

    def _expected_exchange(self, view: View, effects: MoveEffects, heat: int) -> tuple[float, float]:
        """The damage expected to be dealt to and taken from an enemy that has yet to move.

        It may close at full speed, close at half speed or back off a hex, and most likely does what suits it.
        """
        enemy = view.enemy
        number = effects.number + view.modifier
        reply_number = enemy.number + view.reply_modifier + effects.evasion
        key = view.hexes, number, reply_number, heat, view.seen, effects.number
        expected = enemy.expected_exchanges.get(key)
        if expected is not None:
            return expected
        exchanges = []
        for hexes in max(1, view.hexes - enemy.speed), max(1, view.hexes - enemy.speed // 2), view.hexes + 1:
            taken = enemy.arsenal.volley(FRONT, hexes, reply_number, enemy.heat)
            dealt = self.arsenal.volley(FRONT, hexes, number, heat)
            if hexes == 1:
                # Moving last, it picks the hex: it can line up a kick, and mostly keep clear of one.
                modifier = ATTACKER_MOVEMENT[WALK] + view.reply_modifier + effects.evasion
                taken += self._physical_worth(enemy.unit, self.unit, enemy.kick, enemy.arm_attacks, modifier)
                modifier = ATTACKER_MOVEMENT[effects.mode] + view.modifier
                dealt += (
                    self._physical_worth(self.unit, enemy.unit, self.kick, self.arm_attacks, modifier) / 2
                )
            if not self.twists and view.hexes < enemy.speed:
                taken *= 1 + self.rear_weakness / 2  # It may well get behind a 'Mech that cannot twist.
            exchanges.append((dealt - taken, dealt, taken))
        exchanges += [min(exchanges)] * BEST_REPLY_WEIGHT
        weight = (1 if view.seen else HIDDEN) / len(exchanges)
        expected = (
            sum([dealt for _, dealt, _ in exchanges]) * weight,
            sum([taken for _, _, taken in exchanges]) * weight,
        )
        enemy.expected_exchanges[key] = expected
        return expected

    def _physical_worth(
        self, unit: Unit, target: Unit, kick: AttackRoll | None, arm_attacks: list[AttackRoll], modifier: int
    ) -> float:
        """The worth of the better of a kick and the attacks with the arms, or 0 if neither pays."""
        key = unit, target, bool(kick), bool(arm_attacks), modifier
        worth = self._physical_worths.get(key)
        if worth is None:
            with_leg = attack_roll_worth(unit, target, kick, modifier) if kick else 0
            with_arms = sum([attack_roll_worth(unit, target, roll, modifier) for roll in arm_attacks])
            worth = max(0, with_leg, with_arms)
            self._physical_worths[key] = worth
        return worth
