"""The bot on the combat map: which fights to pick, which to avoid, and when to give up."""

from math import inf

from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.estimates import LEAST_STRENGTH, SHAKY_MORALE, Estimate, may_be_troops, strength
from mechforge.games.acs.bot.organising import MOBILE, posts
from mechforge.games.acs.rules.army import RETREATED, Formation
from mechforge.games.acs.rules.battle import total
from mechforge.games.acs.rules.contacts import Contact
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, DROPSHIPS, GROUND
from mechforge.games.acs.rules.geography import AWAY, Path, on_ground
from mechforge.games.acs.rules.movement import (
    BOMBARD,
    BREAK_COVER,
    STAY,
    Ambush,
    Evade,
    March,
    Move,
    may_attack,
)
from mechforge.games.acs.rules.withdrawal import RearGuard

EVEN_FIGHT = 0.85
"""The odds at which it attacks, other things being equal."""
SALLY = 1.4
"""The odds that draw a defender out of a post. To leave walls, its whole army must have them too."""
AMBUSH_ODDS = 0.6
LAST_TURNS = 5
"""A side that is losing accepts ever worse odds over this many turns at the end of the game."""
LIKELY_HELP = 0.8
"""How much of the strength of the friends who could join a fight is counted on."""
SURPRISE_BONUS = 1.2
"""How much stronger a Formation is for attacking from hiding."""
ENOUGH_ODDS = 2.5
"""Odds better than these make a target no more attractive."""
SAFE_DISTANCE = 2
NEVER_SEARCHED = -9
"""The turn that stands in for a hex where the side has never been. It is long before the first."""


class GroundMove:
    """The choice of one ground Formation's move. `searched` has the turn of each hex's last visit."""

    def __init__(self, decision: March, searched: dict[str, int]) -> None:
        self.decision = decision
        self.formation = decision.formation
        self.view = decision.view
        self.world = decision.world
        self.geography = self.world.geography
        self.searched = searched
        self.estimate = Estimate(decision.view)
        self.reach = decision.reach(self.view.enemy_places)
        """The path to each hex that the Formation can reach."""
        self._at_post = self.formation.inside or self.formation.at in self.world.holders

    def choose(self) -> Move:
        """The first of these that applies: withdraw, rest, bombard, attack or advance."""
        formation = self.formation
        self.searched[formation.at] = self.world.turn
        if self.estimate.beaten and (move := self._withdraw()):
            return move
        about_to_break = formation.morale >= RETREATED - 1
        if about_to_break and any(friend.morale < SHAKY_MORALE for friend in self.estimate.troops):
            return STAY if formation.hidden or formation.inside else self._regroup()
        return self._bombard() or self._attack() or self._break_cover_if_needed(self._advance())

    def _is_enemy_facility(self, at: str) -> bool:
        return at in self.world.holders and self.world.holders[at] != self.formation.side

    def _break_cover_if_needed(self, move: Move) -> Move:
        """The move, made openly if need be. Hidden troops take no facility, and cannot win the game."""
        formation = self.formation
        if not formation.hidden:
            return move
        end = move.path[-1] if move.path else formation.at
        last_chance = self.world.turn == self.world.turn_limit and self.estimate.losing_on_time()
        if last_chance or self._is_enemy_facility(end):
            return move._replace(action=BREAK_COVER)
        return move

    def _toward(self, goal: str) -> Path:
        """The path that ends nearest to a goal, without entering an enemy's hex if that can be helped."""
        enemy_places = self.view.enemy_places
        here = self.formation.at

        def drawback(at: str) -> tuple[bool, int]:
            meets_enemy = at in enemy_places and at != here
            return meets_enemy, self.geography.apart(at, goal)

        return self.reach[min(self.reach, key=drawback)]

    def _to_or_toward(self, goal: str) -> Move:
        """A move into a hex, even one that the enemy is in, or else as near to it as possible."""
        return Move(self.reach[goal] if goal in self.reach else self._toward(goal))

    def _withdraw(self) -> Move | None:
        """A move off the map's edge if that is allowed, or else to the landed DropShips if there are any."""
        decision = self.decision
        edge = self.geography.edge
        if decision.may_leave:
            for place, path in self.reach.items():
                leaving = Move((*path, AWAY))
                if place in edge and not decision.refusal(leaving):
                    return leaving
            nearest = min(edge, key=lambda place: self.geography.apart(self.formation.at, place))
            return Move(self._toward(nearest))
        for ships in decision.army.formations:
            if ships.arm == DROPSHIPS and on_ground(ships.at):
                return self._to_or_toward(ships.at)
        return None

    def _regroup(self) -> Move:
        """A move away from the enemy, and if possible to a strong friend."""
        enemies = self.estimate.enemy_hexes()
        friends = {
            friend.at: strength(friend) for friend in self.estimate.troops if friend is not self.formation
        }

        def safety(at: str) -> tuple[int, float]:
            distances = [self.geography.apart(at, enemy) for enemy in enemies]
            return min([SAFE_DISTANCE, *distances]), friends.get(at, 0)

        return Move(self.reach[max(self.reach, key=safety)])

    def _bombard(self) -> Move | None:
        """For artillery, a move to bombard a fortification whose garrison other troops are keeping busy."""
        if not self.formation.is_artillery:
            return None
        for at in self.world.forts:
            busy = any(each.at == at and each.foes for each in self.estimate.troops)
            garrisoned = any(each.inside for each in self.view.enemies_at(at))
            move = Move(self.reach.get(at, ()), action=BOMBARD)
            if busy and garrisoned and at in self.reach and not self.decision.refusal(move):
                return move
        return None

    def _needed_odds(self, target: Contact) -> float:
        """The least odds at which the Formation attacks a target."""
        formation = self.formation
        if self.estimate.losing_on_time():
            turns_left = self.world.turn_limit - self.world.turn
            odds = EVEN_FIGHT * min(1, turns_left / LAST_TURNS)
            # Even then it gives up its walls less readily.
            return odds * 1.3 if formation.inside else odds
        leaves_post = self._at_post and target.at != formation.at
        if not leaves_post:
            return EVEN_FIGHT
        if formation.inside and self.estimate.balance < SALLY:
            return inf
        return SALLY * (1 + formation.morale)

    def _help_against(self, target: Contact) -> float:
        """The strength of the friends who are fighting a target, and of most of those who still could."""
        hex_mp = self.world.numbers.hex_mp
        coming = []
        for friend in self.estimate.troops:
            free = friend.at and not friend.moved and friend.morale < SHAKY_MORALE and not friend.inside
            if free and self.geography.apart(friend.at, target.at) * hex_mp <= friend.mp:
                coming.append(strength(friend))
        return self.estimate.already_on(target) + LIKELY_HELP * sum(coming)

    def _attack(self) -> Move | None:
        """The best attack that has good enough odds, if there is one."""
        if not may_attack(self.formation):
            return None
        best = None
        best_worth = 0.0
        for target in self.view.enemy:
            if target.at in self.reach and not target.airborne:
                worth = self._attack_worth(target)
                if worth > best_worth:
                    best = Move(self.reach[target.at], target.number)
                    best_worth = worth
        return best

    def _attack_worth(self, target: Contact) -> float:
        """How attractive a target is, or 0 to leave it alone. The best is the largest it can beat."""
        formation = self.formation
        estimate = self.estimate
        if target.at == formation.at:
            own = estimate.ours(formation)
            if formation.hidden:
                own *= SURPRISE_BONUS
        else:
            own = strength(formation)
        odds = (own + self._help_against(target)) / estimate.against(target)
        if odds < self._needed_odds(target) or not (may_be_troops(target) or self._may_raid(target)):
            return 0

        theirs = estimate.enemy(target)
        worth = min(odds, ENOUGH_ODDS) * min(theirs, own)
        if not may_be_troops(target):
            worth *= 0.2  # Parked aircraft matter far less than troops.
        friends_on_it = estimate.already_on(target)
        if friends_on_it > 2 * theirs:
            worth *= 0.3  # Friends have it well in hand.
        elif friends_on_it:
            worth *= 1.3  # Friends could use the help.
        if self._is_enemy_facility(target.at):
            worth *= 1.5
        return worth

    def _may_raid(self, aircraft: Contact) -> bool:
        """Whether parked aircraft are worth a turn: they are armed and unguarded, and it is idle."""
        if self.estimate.enemy(aircraft) <= LEAST_STRENGTH or aircraft.at in self.estimate.enemy_hexes():
            return False
        return aircraft.at == self.formation.at or not (self._at_post or self._unguarded_facilities())

    def _unguarded_facilities(self) -> list[str]:
        """The enemy's facilities that have no enemy in sight, and no friend there yet."""
        manned = {each.at for each in self.estimate.troops if each is not self.formation}
        hostile = self.estimate.enemy_hexes()
        return [
            at
            for at, side in self.world.holders.items()
            if side != self.formation.side and at not in hostile and at not in manned
        ]

    def _advance(self) -> Move:
        """A move with no attack: to hold a post, take a facility, close in, search, or join the army."""
        formation = self.formation
        estimate = self.estimate
        world = self.world
        here = formation.at
        can_wait = not estimate.losing_on_time()

        def nearest(places: list[str]) -> str:
            return min(places, key=lambda place: self.geography.apart(here, place))

        alone = not any(friend.at == here for friend in estimate.troops if friend is not formation)
        guards_facility = world.holders.get(here) == formation.side and (alone or formation.hidden)
        if formation.inside or (guards_facility and can_wait):
            return STAY
        if unguarded := self._unguarded_facilities():
            return self._to_or_toward(nearest(unguarded))
        own_posts = [place for place in posts(world) if world.holders.get(place, DEFENDER) == formation.side]
        if own_posts and can_wait:
            return STAY if here in own_posts else Move(self._toward(own_posts[0]))

        enemies = estimate.enemy_hexes()
        if enemies and (formation.speed < MOBILE or not any(place in self.reach for place in enemies)):
            closes_in = estimate.balance >= EVEN_FIGHT or formation.side == ATTACKER
            return Move(self._toward(nearest(enemies))) if closes_in else STAY
        enemy_is_hiding = not enemies and any(not enemy.at for enemy in self.view.enemy)
        if enemy_is_hiding and estimate.balance >= EVEN_FIGHT:
            return self._search()
        strongest = max((friend for friend in estimate.troops if friend.at), key=strength)
        if strongest is formation or formation.hidden:
            return STAY
        return Move(self._toward(strongest.at))

    def _search(self) -> Move:
        """A move to look for hidden enemies, in the hex that the side has left alone for longest."""
        turn = self.world.turn

        def turns_since_search(path: Path) -> int:
            return turn - self.searched.get(path[-1], NEVER_SEARCHED) if path else 0

        path = max(self.reach.values(), key=turns_since_search)
        end = path[-1] if path else self.formation.at
        self.searched[end] = turn
        return Move(path)


def evade(decision: Evade) -> bool:
    """Whether to try to slip away. It does from a stronger enemy, a second enemy, and aircraft."""
    formation = decision.formation
    estimate = Estimate(decision.view)
    attacker = decision.view.contact(decision.attacker)
    if not ODDS[total(decision.terms)]:
        return False
    if attacker is None or not may_attack(formation) or formation.foes or formation.bombarding:
        return True
    if formation.arm == DROPSHIPS or (formation.arm == GROUND and attacker.arm != GROUND):
        return True
    odds = (estimate.ours(formation) + _friends_beside(estimate, formation)) / estimate.enemy(attacker)
    return odds < EVEN_FIGHT or (not estimate.losing_on_time() and odds < SALLY)


def _friends_beside(estimate: Estimate, formation: Formation) -> float:
    """The help to expect from friends of the same arm, in the same hex, that have yet to move."""
    beside = [
        friend for friend in estimate.army.formations if friend.at == formation.at and friend is not formation
    ]
    able = [friend for friend in beside if not friend.moved and friend.arm == formation.arm]
    return LIKELY_HELP * sum([strength(friend) for friend in able])


def ambush(decision: Ambush) -> bool:
    """Whether a hidden Formation springs its ambush. It does at fair odds, and always in a facility."""
    formation = decision.formation
    estimate = Estimate(decision.view)
    victim = decision.view.contact(decision.victim)
    own = estimate.ours(formation) + _friends_beside(estimate, formation)
    theirs = estimate.enemy(victim) if victim else 1
    return own / theirs > AMBUSH_ODDS or formation.at in decision.world.holders


def rear_guard(decision: RearGuard) -> int | None:
    """The Formation that covers a lift-off, or None to stay for now.

    A beaten army lifts off once its fast troops have reached the ships, or as soon as the enemy has.
    """
    estimate = Estimate(decision.view)
    if not estimate.beaten:
        return None
    guard = max((decision.army[number] for number in decision.options if number), key=strength)
    elsewhere = [friend for friend in estimate.troops if friend.at and friend.at != guard.at]
    more_coming = any(friend.speed >= MOBILE and friend.morale < RETREATED for friend in elsewhere)
    if more_coming and not decision.view.enemies_at(guard.at):
        return None
    return guard.number
