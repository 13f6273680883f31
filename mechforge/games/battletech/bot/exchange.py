"""The damage that a moving 'Mech and one enemy can expect to do to each other."""

from functools import lru_cache
from typing import NamedTuple

from mechforge.games.battletech.bot.appraisal import attack_roll_worth
from mechforge.games.battletech.bot.cover import Offset, offset
from mechforge.games.battletech.bot.firing import REAR_DEGREES
from mechforge.games.battletech.bot.profile import Profile
from mechforge.games.battletech.rules.arcs import FORWARD_ARC_DEGREES, SIDE_ARC_DEGREES, arc_at
from mechforge.games.battletech.rules.battle import Battle
from mechforge.games.battletech.rules.condition import Condition
from mechforge.games.battletech.rules.ground import Sight
from mechforge.games.battletech.rules.heat import heat_change, movement_heat
from mechforge.games.battletech.rules.physical_reach import can_kick_toward, hit_tables
from mechforge.games.battletech.rules.tables import FRONT, LEFT, REAR, RIGHT, Tables
from mechforge.games.battletech.rules.to_hit import (
    ATTACKER_MOVEMENT,
    evasion,
    evasion_of,
    immobile_modifier,
    own_number,
    prone_modifier,
    smoke_modifier,
)
from mechforge.games.battletech.rules.unit import JUMP, RUN, STILL, WALK, Unit
from mechforge.units.hexmap import Hex

TWISTED_AWAY = 0.25
"""The share of a weak rear that still counts if its owner can twist it away."""
HIDDEN = 0.4
"""The chance that an enemy out of sight comes into sight with its move."""
ROUND_THE_COVER = 3
"""An enemy that comes this near sees past whatever lay between."""
BEST_REPLY = 0.5
"""The chance that an enemy on the move finds its best reply, rather than any one of them."""
CLOSING = 0.7
"""The share of its speed by which an enemy on the move is likely to come nearer."""
OUTFLANKED = 0.7
"""The share of its fire that a 'Mech keeps when an enemy can get round it."""
FLANKING_HEXES = 2
"""The hexes that an enemy needs to spare, to get round a 'Mech."""


class Effects(NamedTuple):
    """What a move does to the 'Mech that makes it, wherever it ends."""

    mode: str
    number: int  # Its own part of its target numbers.
    heat: int  # Where it ends the turn if it holds its fire. Below 0, it is heat to spare.
    evasion: int


def effects_of(battle: Battle, unit: Unit, mode: str, hexes: int, at: Hex | None = None) -> Effects:
    """The effects of a whole move of that many hexes. It ends in the open, unless it ends `at` a hex."""
    heat = unit.heat + heat_change(battle, unit, at, mode, hexes)
    if unit.training:
        heat = min(0, heat)
    return Effects(mode, own_number(battle, unit, mode), heat, evasion(battle, mode, hexes))


@lru_cache(maxsize=256)
def _known_effects(edition: str, tables: Tables, condition: Condition) -> dict[object, list[Effects]]:
    """What `effects_by_hexes` has worked out for 'Mechs in one condition, by the effects of the first hex."""
    return {}


def effects_by_hexes(battle: Battle, unit: Unit, mode: str, most_hexes: int) -> list[Effects]:
    """The effects of going on in that mode, for each number of hexes up to the most."""
    effects = effects_of(battle, unit, mode, unit.hexes)
    known = _known_effects(battle.options.edition, battle.tables, unit.condition)
    key = effects, unit.hexes, most_hexes
    if key in known:
        return known[key]
    found = known[key] = [effects]
    for hexes in range(unit.hexes + 1, unit.hexes + most_hexes + 1):
        if mode == JUMP and movement_heat(unit, mode, hexes) != movement_heat(unit, mode, hexes - 1):
            effects = effects_of(battle, unit, mode, hexes)
        elif (modifier := evasion(battle, mode, hexes)) != effects.evasion:
            effects = Effects(mode, effects.number, effects.heat, modifier)
        found.append(effects)
    return found


def speed_of(unit: Unit) -> int:
    """The hexes that one move can take a 'Mech. A run is taken to spend 1 MP on turning."""
    return max(0, unit.run_mp() - 1, unit.allowance(JUMP)) if unit.can_act else 0


class View(NamedTuple):
    """An enemy as it is seen from one hex. Hexes with equal views share their working."""

    hexes: int
    sight: Sight | None  # Of the enemy.
    sight_back: Sight | None  # The enemy's, of that hex.
    shelter: int  # The modifier that the hex gives from every side.
    aspect: int  # The direction of the hex from the enemy, as `aspect` gives it.
    rise: int  # The levels by which the enemy stands higher, if it is in the next hex.


class Reply(NamedTuple):
    """One kind of move that an enemy might make next."""

    chance: float
    closes: int  # The hexes by which it comes nearer. It is 0 only if the enemy keeps still.
    effects: Effects


def aspect(bearing: float, facing: int, hexes: int) -> int:
    """The degrees from a facing to a bearing, rounded to one angle for each arc and for the rear armor."""
    degrees = 180 - (180 - bearing + 60 * facing) % 360
    if hexes == 1:
        return int(degrees)
    off = abs(degrees)
    if off <= FORWARD_ARC_DEGREES:
        return 0
    if off > REAR_DEGREES:
        return 180
    rounded = SIDE_ARC_DEGREES if off <= SIDE_ARC_DEGREES else REAR_DEGREES
    return rounded if degrees > 0 else -rounded


def _best_volley(shooter: Profile, degrees: int, hexes: int, number: int, heat: int) -> float:
    """The worth of a volley at a target that is so many degrees off the facing, with any twist that helps."""
    volley = shooter.arsenal.volley
    if not shooter.twists:
        return volley(arc_at(degrees), hexes, number, heat)
    if abs(degrees) <= SIDE_ARC_DEGREES:
        return volley(FRONT, hexes, number, heat)
    return max(volley(RIGHT if degrees > 0 else LEFT, hexes, number, heat), volley(REAR, hexes, number, heat))


class Exchange:
    """The fight between the `mover` and one `enemy`. It holds good for one decision, and keeps its answers.

    `stillness` is the chance that the enemy keeps to its hex on its next move.
    """

    def __init__(self, battle: Battle, mover: Profile, enemy: Profile, stillness: float) -> None:
        self.battle = battle
        self.mover = mover
        self.enemy = enemy
        other = enemy.unit
        self.at = other.at
        self.moved = other.moved
        self.prone = other.prone and other.moved  # One that has yet to move may stand up.
        self.immobile = immobile_modifier(battle, other)
        self.speed = speed_of(other)
        self.stillness = stillness if self.speed else 1
        self.reach = max(mover.arsenal.reach, enemy.arsenal.reach, 1)
        self.horizon = self.reach + self.speed  # Beyond this, neither could attack even after its next move.
        self._replies: list[Reply] = []
        if other.moved:
            self.effects = effects_of(battle, other, other.mode, other.hexes, other.at)
            if other.hexes_not_counted:
                self.effects = self.effects._replace(evasion=evasion_of(battle, other))
        self._settled: dict[tuple[View, Effects, int], tuple[float, float]] = {}
        self._expected: dict[tuple[object, ...], tuple[float, float]] = {}
        self._blows: dict[tuple[bool, int, int, int], float] = {}

    def view(self, at: Hex, where: Offset) -> View:
        """The enemy as it would be seen from that hex. `where` is its offset from there."""
        battle = self.battle
        ground = battle.ground
        hexes = where.hexes
        if hexes > self.horizon:
            return View(self.horizon + 1, None, None, 0, 0, 0)
        prone = self.mover.unit.prone
        sight, sight_back = ground.sights(at, self.at, prone, self.prone) or (None, None)
        if sight and sight_back and (battle.smoke or prone or self.prone):
            smoke = smoke_modifier(battle, at, self.at)
            lying_down = prone_modifier(battle, hexes)
            sight = _harder(sight, smoke + lying_down if self.prone else smoke)
            sight_back = _harder(sight_back, smoke + lying_down if prone else smoke)
        degrees = aspect(where.bearing + 180, self.enemy.unit.facing, hexes) if self.moved else 0
        rise = battle.floor(self.at) - battle.floor(at) if hexes == 1 else 0
        return View(hexes, sight, sight_back, ground.hex_modifier(at, prone), degrees, rise)

    def view_from(self, at: Hex) -> View:
        return self.view(at, offset(at, self.at))

    def settled(self, view: View, effects: Effects, degrees: int) -> tuple[float, float]:
        """The damage dealt and taken this turn, if the enemy has moved and is `degrees` off the facing."""
        key = view, effects, degrees
        known = self._settled.get(key)
        if not known:
            known = self._settled[key] = self.trade(view, effects, self.effects, degrees)
        return known

    def trade(self, view: View, own: Effects, its: Effects, degrees: int) -> tuple[float, float]:
        """The damage dealt and taken once both 'Mechs have moved, with these effects."""
        hexes, sight, sight_back, _, its_degrees, rise = view
        if not (sight and sight_back):
            return 0.0, 0.0
        mover = self.mover
        enemy = self.enemy
        modifier = its.evasion + self.immobile + sight.modifier
        dealt = _best_volley(mover, degrees, hexes, own.number + modifier, own.heat)
        number = its.number + own.evasion + sight_back.modifier
        taken = _best_volley(enemy, its_degrees, hexes, number, its.heat)
        if sight.covered:
            dealt *= enemy.covered_worth
        if sight_back.covered:
            taken *= mover.covered_worth
        if hexes == 1:
            dealt += self._blow(True, degrees, rise, ATTACKER_MOVEMENT[own.mode] + modifier)
            modifier = ATTACKER_MOVEMENT[its.mode] + own.evasion + sight_back.modifier
            taken += self._blow(False, its_degrees, -rise, modifier)
        if abs(its_degrees) > REAR_DEGREES:
            dealt *= self.rear_worth(enemy)
        if abs(degrees) > REAR_DEGREES:
            taken *= self.rear_worth(mover)
        return dealt, taken

    def rear_worth(self, target: Profile) -> float:
        """What damage to a 'Mech is multiplied by when it comes from behind."""
        twists_away = target.twists and target.unit.edition.weapons.twist_turns_side_struck
        return 1 + target.rear_weakness * (TWISTED_AWAY if twists_away else 1)

    def _blow(self, by_mover: bool, degrees: int, rise: int, modifier: int) -> float:
        """The worth of the better of a kick and the attacks with the arms, or 0 if neither pays.

        The target is so many `degrees` off the striker's facing, and `rise` levels above it.
        """
        key = by_mover, abs(degrees), rise, modifier
        if key not in self._blows:
            striker, target = (self.mover, self.enemy) if by_mover else (self.enemy, self.mover)
            unit = striker.unit
            in_reach = hit_tables(self.battle, rise, self.prone if by_mover else target.unit.prone)
            with_leg = with_arms = 0.0
            if striker.kick and striker.kick.hit_table in in_reach and can_kick_toward(unit, degrees):
                with_leg = attack_roll_worth(unit, target.unit, striker.kick, modifier)
            for roll in striker.arm_attacks:
                if roll.hit_table in in_reach and abs(degrees) <= SIDE_ARC_DEGREES:
                    with_arms += attack_roll_worth(unit, target.unit, roll, modifier)
            self._blows[key] = max(0, with_leg, with_arms)
        return self._blows[key]

    def likeliest_reply(self) -> tuple[Effects, int, int]:
        """The enemy's effects after its likeliest next move, the modifier to hit it, and the hexes closed."""
        if self.stillness > 0.5:
            return self._keeping_still(), self.battle.ground.hex_modifier(self.at) + self.immobile, 0
        effects = self._coming_on()
        return effects, effects.evasion, round(CLOSING * self.speed)

    def _keeping_still(self) -> Effects:
        return effects_of(self.battle, self.enemy.unit, STILL, 0, self.at)

    def _coming_on(self) -> Effects:
        """The enemy's effects after a move at full speed."""
        other = self.enemy.unit
        fastest = JUMP if other.allowance(JUMP) > other.run_mp() - 1 else RUN
        return effects_of(self.battle, other, fastest, self.speed)

    def expected(self, view: View, effects: Effects) -> tuple[float, float]:
        """The damage to be expected, dealt and taken, once the enemy has made its next move."""
        if view.hexes > self.horizon:
            return 0.0, 0.0
        key = view.hexes, view.sight, view.sight_back, view.shelter, view.rise, effects
        known = self._expected.get(key)
        if not known:
            known = self._expected[key] = self._weigh_replies(view, effects)
        return known

    def _weigh_replies(self, view: View, effects: Effects) -> tuple[float, float]:
        """The mean of the exchanges after each reply, leaning toward the one that suits the enemy best."""
        mean_dealt = mean_taken = 0.0
        worst_dealt, worst_taken = float("inf"), 0.0
        for chance, closes, its in self._replies or self._find_replies():
            if closes:
                dealt, taken = self._after_move(view, effects, closes, its)
            else:
                dealt, taken = self.against_still(view, effects)
            mean_dealt += chance * dealt
            mean_taken += chance * taken
            if dealt - taken < worst_dealt - worst_taken:
                worst_dealt = dealt
                worst_taken = taken
        lean = BEST_REPLY * (1 - self.stillness)
        return mean_dealt + lean * (worst_dealt - mean_dealt), mean_taken + lean * (worst_taken - mean_taken)

    def against_still(self, view: View, effects: Effects) -> tuple[float, float]:
        """The damage dealt and taken if the enemy keeps to its hex, and faces the mover."""
        its = (self._replies or self._find_replies())[0].effects
        return self.trade(view._replace(aspect=0) if view.aspect else view, effects, its, 0)

    def _after_move(self, view: View, own: Effects, closes: int, its: Effects) -> tuple[float, float]:
        """The damage dealt and taken if the enemy leaves its hex, and comes that many hexes nearer."""
        hexes = view.hexes - closes if view.hexes > closes else 1
        if hexes > self.reach:
            return 0.0, 0.0
        is_near = hexes <= ROUND_THE_COVER
        sight_back = None if is_near else view.sight_back
        woods = sight_back.woods_between if sight_back else 0
        protection = own.evasion + (sight_back.modifier if sight_back else view.shelter)
        dealt = self.mover.arsenal.volley(FRONT, hexes, own.number + its.evasion + woods, own.heat)
        taken = self.enemy.arsenal.volley(FRONT, hexes, its.number + protection, its.heat)
        if sight_back:
            return dealt, taken * self.mover.covered_worth if sight_back.covered else taken
        if not is_near:
            return HIDDEN * dealt, HIDDEN * taken
        if hexes == 1:
            # Moving last, it picks the hex: it can line up a kick, and mostly keep clear of one.
            taken += self._blow(False, 0, 0, ATTACKER_MOVEMENT[its.mode] + protection)
            dealt += self._blow(True, 0, 0, ATTACKER_MOVEMENT[own.mode] + its.evasion) / 2
        if view.hexes + FLANKING_HEXES <= closes:
            dealt *= OUTFLANKED
            taken *= self.rear_worth(self.mover)
        return dealt, taken

    def _find_replies(self) -> list[Reply]:
        """The enemy's replies. It keeps still, comes on at full speed, or walks toward its better range."""
        battle = self.battle
        other = self.enemy.unit
        self._replies = [Reply(self.stillness, 0, self._keeping_still())]
        if not self.speed:
            return self._replies
        chance = (1 - self.stillness) / 2
        self._replies.append(Reply(chance, self.speed, self._coming_on()))
        hexes = max(1, other.walk_mp - 1)
        closes = -hexes if self.enemy.arsenal.reach > self.mover.arsenal.reach else hexes
        self._replies.append(Reply(chance, closes, effects_of(battle, other, WALK, hexes)))
        return self._replies


def _harder(sight: Sight, modifier: int) -> Sight:
    return sight._replace(modifier=sight.modifier + modifier)
