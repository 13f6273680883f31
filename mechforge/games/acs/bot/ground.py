"""The bot on the combat map: which fights to pick, which to avoid, and when to give up."""

from math import inf

from mechforge.engine.dice import ODDS
from mechforge.games.acs.bot.appraisal import TINY, Appraisal, may_be_troops, strength
from mechforge.games.acs.bot.staff import MOBILE, posts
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
LAST_TURNS = 5


class Marching:
    """One Formation's move. `swept` has the turn in which the side last stood in each hex."""

    def __init__(self, decision: March, swept: dict[str, int]) -> None:
        self.decision, self.formation, self.swept = decision, decision.formation, swept
        self.view, self.world, self.sense = decision.view, decision.world, Appraisal(decision.view)
        self.geography = self.world.geography
        self.reach = decision.reach(self.view.enemy_places)
        self._posted = self.formation.inside or self.formation.at in self.world.holders

    def choose(self) -> Move:
        formation = self.formation
        self.swept[formation.at] = self.world.turn
        if self.sense.beaten and (move := self._withdraw()):
            return move
        if formation.morale >= RETREATED - 1 and any(each.morale < 2 for each in self.sense.troops):
            return STAY if formation.hidden or formation.inside else self._regroup()
        return self._bombard() or self._attack() or self._in_the_open(self._advance())

    def _in_the_open(self, move: Move) -> Move:
        """Hidden troops neither take a facility nor hold the field when time runs out."""
        formation, world = self.formation, self.world
        end = move.path[-1] if move.path else formation.at
        counted = world.turn == world.turn_limit and self.sense.losing_on_time()
        if formation.hidden and (counted or world.holders.get(end, formation.side) != formation.side):
            return move._replace(action=BREAK_COVER)
        return move

    def _toward(self, goal: str) -> Path:
        """As near as it can get without ending beside an enemy."""
        taken, here = self.view.enemy_places, self.formation.at
        best = min(self.reach, key=lambda at: (at in taken and at != here, self.geography.apart(at, goal)))
        return self.reach[best]

    def _withdraw(self) -> Move | None:
        decision, at = self.decision, self.formation.at
        if decision.may_leave:
            ways = (Move((*path, AWAY)) for place, path in self.reach.items() if place in self.geography.edge)
            nearest = min(self.geography.edge, key=lambda place: self.geography.apart(at, place))
            return next((way for way in ways if not decision.refusal(way)), Move(self._toward(nearest)))
        ports = [each.at for each in decision.army.formations if each.arm == DROPSHIPS and on_ground(each.at)]
        return Move(self.reach.get(ports[0], self._toward(ports[0]))) if ports else None

    def _regroup(self) -> Move:
        """Away from the enemy, and with the strongest friend that is."""
        enemies = self.sense.enemy_hexes()
        friends = {e.at: strength(e) for e in self.sense.troops if e is not self.formation}

        def safety(at: str) -> tuple[int, float]:
            return min([2, *(self.geography.apart(at, enemy) for enemy in enemies)]), friends.get(at, 0)

        return Move(self.reach[max(self.reach, key=safety)])

    def _bombard(self) -> Move | None:
        """Guns join a siege once others are keeping the garrison busy."""
        if not self.formation.is_artillery:
            return None
        for at in self.world.forts:
            busy = any(each.at == at and each.foes for each in self.sense.troops)
            garrisoned = any(each.inside for each in self.view.enemies_at(at))
            move = Move(self.reach.get(at, ()), action=BOMBARD)
            if busy and garrisoned and at in self.reach and not self.decision.refusal(move):
                return move
        return None

    def _needed_odds(self, target: Contact) -> float:
        formation, world = self.formation, self.world
        if not self.sense.losing_on_time():
            sally = self._posted and target.at != formation.at
            if sally and formation.inside and self.sense.balance < SALLY:
                return inf
            return SALLY * (1 + formation.morale) if sally else EVEN_FIGHT
        left = world.turn_limit - world.turn
        return EVEN_FIGHT * min(1, left / LAST_TURNS) * (1.3 if formation.inside else 1)

    def _help_against(self, target: Contact) -> float:
        """Friends who are fighting it, and most of those who have yet to move and could."""
        coming = [
            strength(each)
            for each in self.sense.troops
            if each.at and not each.moved and each.morale < 2 and not each.inside
            if self.geography.apart(each.at, target.at) * self.world.numbers.hex_mp <= each.mp
        ]
        return self.sense.already_on(target) + 0.8 * sum(coming)

    def _attack(self) -> Move | None:
        formation, sense, best, move = self.formation, self.sense, 0.0, None
        for target in self.view.enemy if may_attack(formation) else ():
            if target.at not in self.reach or target.airborne:
                continue
            here = target.at == formation.at
            own = (sense.ours(formation) if here else strength(formation)) * (
                1.2 if here and formation.hidden else 1
            )
            odds = (own + self._help_against(target)) / sense.against(target)
            if odds < self._needed_odds(target) or not (may_be_troops(target) or self._may_raid(target)):
                continue
            # The largest enemy that can be beaten, unless friends have it well in hand.
            theirs = sense.enemy(target)
            worth = min(odds, 2.5) * min(theirs, own) * (1 if may_be_troops(target) else 0.2)
            worth *= 0.3 if sense.already_on(target) > 2 * theirs else 1.3 if sense.already_on(target) else 1
            worth *= 1.5 if self.world.holders.get(target.at, formation.side) != formation.side else 1
            if worth > best:
                best, move = worth, Move(self.reach[target.at], target.number)
        return move

    def _may_raid(self, aircraft: Contact) -> bool:
        """Parked aircraft are worth a turn if they are armed and unguarded, and it has no other task."""
        if self.sense.enemy(aircraft) <= TINY or aircraft.at in self.sense.enemy_hexes():
            return False
        return aircraft.at == self.formation.at or not (self._posted or self._prizes())

    def _prizes(self) -> list[str]:
        """The enemy's facilities that have no enemy in sight, and no friend there yet."""
        manned = {each.at for each in self.sense.troops if each is not self.formation}
        hostile = self.sense.enemy_hexes()
        return [
            at
            for at, side in self.world.holders.items()
            if side != self.formation.side and at not in hostile and at not in manned
        ]

    def _advance(self) -> Move:
        formation, sense, world = self.formation, self.sense, self.world
        at, apart = formation.at, self.geography.apart
        alone = not any(each.at == at for each in sense.troops if each is not formation)
        if formation.inside or (
            world.holders.get(at) == formation.side
            and (alone or formation.hidden)
            and not sense.losing_on_time()
        ):
            return STAY
        if prizes := self._prizes():
            prize = min(prizes, key=lambda place: apart(at, place))
            return Move(self.reach.get(prize, self._toward(prize)))
        held = [place for place in posts(world) if world.holders.get(place, DEFENDER) == formation.side]
        if held and not sense.losing_on_time():
            return STAY if at in held else Move(self._toward(held[0]))
        enemies = sense.enemy_hexes()
        if enemies and (formation.speed < MOBILE or not any(place in self.reach for place in enemies)):
            closing = sense.balance >= EVEN_FIGHT or formation.side == ATTACKER
            return Move(self._toward(min(enemies, key=lambda place: apart(at, place)))) if closing else STAY
        if not enemies and any(not each.at for each in self.view.enemy) and sense.balance >= EVEN_FIGHT:
            path = max(
                self.reach.values(), key=lambda way: world.turn - self.swept.get(way[-1], -9) if way else 0
            )
            self.swept[path[-1] if path else at] = world.turn
            return Move(path)
        leader = max((each for each in sense.troops if each.at), key=strength)
        return STAY if leader is formation or formation.hidden else Move(self._toward(leader.at))


def evade(decision: Evade) -> bool:
    """It tries to slip away from a stronger enemy, from a second one, and from aircraft that would pin it."""
    formation, sense = decision.formation, Appraisal(decision.view)
    attacker = decision.view.contact(decision.attacker)
    if not ODDS[total(decision.terms)]:
        return False
    if attacker is None or not may_attack(formation) or formation.foes or formation.bombarding:
        return True
    if formation.arm == DROPSHIPS or (formation.arm == GROUND and attacker.arm != GROUND):
        return True
    odds = (sense.ours(formation) + _friends_beside(sense, formation)) / sense.enemy(attacker)
    return odds < EVEN_FIGHT or (not sense.losing_on_time() and odds < SALLY)


def _friends_beside(sense: Appraisal, formation: Formation) -> float:
    beside = (e for e in sense.army.formations if e.at == formation.at and e is not formation and not e.moved)
    return 0.8 * sum([strength(each) for each in beside if each.arm == formation.arm])


def ambush(decision: Ambush) -> bool:
    formation, sense = decision.formation, Appraisal(decision.view)
    victim = decision.view.contact(decision.victim)
    odds = (sense.ours(formation) + _friends_beside(sense, formation)) / (
        sense.enemy(victim) if victim else 1
    )
    return odds > 0.6 or formation.at in decision.world.holders


def rear_guard(decision: RearGuard) -> int | None:
    """A beaten army lifts off once all that can reach the ships soon are there."""
    sense, army = Appraisal(decision.view), decision.army
    if not sense.beaten:
        return None
    guard = max((army[number] for number in filter(None, decision.options)), key=strength)
    coming = [
        e for e in sense.troops if e.at and e.at != guard.at and e.speed >= MOBILE and e.morale < RETREATED
    ]
    return None if coming and not decision.view.enemies_at(guard.at) else guard.number
