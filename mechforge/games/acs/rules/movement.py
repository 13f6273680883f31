"""Moving a Formation across either map, and all that it can run into: evasion, ambush and rear guards.

See "Movement". MP are Movement Points, and TN is the target number of a 2D6 roll.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.army import CARRIERS, RETREATED, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import FOUGHT, View
from mechforge.games.acs.rules.damage import remove_from_play
from mechforge.games.acs.rules.force import ATTACKER, DROPSHIPS, FIGHTERS, GROUND
from mechforge.games.acs.rules.forts import can_be_reduced, update_garrison
from mechforge.games.acs.rules.geography import (
    AWAY,
    CENTRAL,
    Path,
    in_space,
    near_planet,
    on_ground,
    place_name,
)
from mechforge.games.acs.rules.hiding import fatigue_modifier, reveal, sneaking
from mechforge.games.acs.rules.tables import MORALE
from mechforge.games.acs.rules.world import World

# The actions that a Move can end with, in place of an attack.
BOMBARD = "bombard"
JUMP = "jump"
BREAK_COVER = "break cover"

UNSTEADY = MORALE.index("unsteady")
JUMP_SAMPLE = 6
"""A bot is offered a jump to one sector in this many. The others are legal too."""


class Move(NamedTuple):
    """A Formation's move: the places that it enters, and what it does at the end.

    `target` is the number of the enemy Formation to attack, or 0. An `action` takes the place of an
    attack.
    """

    path: Path = ()
    target: int = 0
    action: str = ""


STAY = Move()


def may_enter(formation: Formation, place: str) -> bool:
    """Whether a Formation may enter a place.

    Only DropShips and fighters enter the central zone, which is the atmosphere. Fighters that move by
    themselves must keep close to the planet.
    """
    if formation.arm == FIGHTERS:
        return near_planet(place) and near_planet(formation.at)
    return place != CENTRAL or formation.arm == DROPSHIPS


def may_attack(formation: Formation) -> bool:
    """Whether a Formation may start a fight: it has not retreated, and is not scouting or lifting off."""
    return formation.morale < RETREATED and not formation.recon and not formation.covered


class March(Order[Move]):
    """The choice of a move over the ground or through space. Any path within the Formation's MP is legal."""

    log_name = "March"
    choice_type = Move

    def __init__(self, view: View, formation: Formation) -> None:
        super().__init__(view)
        self.formation = formation
        mp = 0 if formation.dug_in else formation.mp
        self.half_mp = 2 * (mp if on_ground(formation.at) else self.world.transit_mp(mp))

    def affords(self, cost: int, path: Path) -> bool:
        """Whether it can pay a path's `cost`, in half MP. What can move at all can cross one sector."""
        return cost <= self.half_mp or (len(path) == 1 and self.half_mp > 0 and in_space(path[0]))

    def reach(self, halts: frozenset[str] = frozenset()) -> dict[str, Path]:
        """A shortest path to each place within its MP, passing through none of `halts`."""
        formation = self.formation
        if formation.arm != GROUND and not may_enter(formation, CENTRAL):
            halts |= {CENTRAL}
        return {
            place: path
            for place, (cost, path) in self.world.geography.routes(formation.at, halts).items()
            if self.affords(cost, path) and (formation.arm == GROUND or self._open(path))
        }

    def _open(self, path: Path) -> bool:
        """Whether it may enter every place on a path."""
        return all(may_enter(self.formation, place) for place in path)

    @property
    def may_leave(self) -> bool:
        """Whether it may leave by the map's edge. An army that came by DropShip must leave by DropShip."""
        return self.formation.arm == GROUND and not (self.side == ATTACKER and self.world.invasion.approach)

    def jumps(self) -> tuple[str, ...]:
        """The sectors that it may try to jump to. An attacker that has just arrived must first recharge."""
        formation = self.formation
        invasion = self.world.invasion
        if not invasion.in_system_jumps or not formation.all_of("JS", "WS") or formation.jumped:
            return ()
        if self.side == ATTACKER and invasion.approach and self.world.turn <= 1:
            return ()
        return self.world.geography.space[1:]  # All but the central zone.

    def candidates(self) -> list[Move]:
        return [move for move in self._moves() if not self.refusal(move)]

    def _moves(self) -> Iterator[Move]:
        """Moves to try, legal or not: to each place in reach, with each thing that it might do there."""
        yield Move(action=BREAK_COVER)
        for place, path in self.reach().items():
            yield Move(path)
            yield from (Move(path, contact.number) for contact in self.view.enemies_at(place))
            if place in self.world.forts:
                yield Move(path, action=BOMBARD)
            # Leaving is always legal, but is only worth offering to troops who are losing heart.
            if self.formation.morale >= UNSTEADY and len(path) < 2:
                yield Move((*path, AWAY))
        yield from (Move((sector,), action=JUMP) for sector in self.jumps()[::JUMP_SAMPLE])

    def refusal(self, choice: Move) -> str | None:
        formation = self.formation
        path, target, action = choice
        if action == JUMP:
            legal = len(path) == 1 and path[0] in self.jumps() and path[0] != formation.at and not target
            return None if legal else "it cannot make that jump"
        leaving = path[-1:] == (AWAY,)
        steps = path[:-1] if leaving else path
        end = steps[-1] if steps else formation.at
        cost = self.world.geography.cost(formation.at, steps)
        if cost is None:
            return "each step must be to a place next to the last"
        if leaving and (not self.may_leave or end not in self.world.geography.edge or target or action):
            return "it cannot leave the map that way"
        if leaving:
            cost += 2 * self.world.numbers.hex_mp  # One more hex, in half MP.
        if not self.affords(cost, steps):
            return "it does not have enough MP"
        if formation.arm != GROUND and not self._open(steps):
            return f"{formation.arm} cannot go there"
        return self._attack_fault(end, target, action)

    def _attack_fault(self, end: str, target: int, action: str) -> str | None:
        """Why it cannot make this attack, or take this action, at the `end` of its move."""
        if not target and not action:
            return None
        if action == BREAK_COVER:
            return None if self.formation.hidden and not target else "it has no cover to break"
        if not may_attack(self.formation):
            return "it may not attack"
        if action:
            shells = action == BOMBARD and not target and self.side == ATTACKER and self.formation.artillery
            if shells and can_be_reduced(self.world.fort(end), from_orbit=False):
                return None
            return "only artillery can bombard, and only a standard fortification in its hex"
        contact = self.view.contact(target)
        if not contact or contact.at != end or contact.airborne:
            return "there is no such enemy to attack there"
        return None


class Evade(Listed[bool]):
    """Whether to try to evade the `attacker`, at the TN that `terms` add up to."""

    log_name = "Evade"
    choice_type = bool

    def __init__(self, view: View, formation: Formation, attacker: int, terms: Terms) -> None:
        super().__init__(view, [False, True], formation)
        self.attacker = attacker
        self.terms = terms


class Ambush(Listed[bool]):
    """Whether a hidden Formation springs on the `victim` that has entered its hex."""

    log_name = "Ambush"
    choice_type = bool

    def __init__(self, view: View, formation: Formation, victim: int) -> None:
        super().__init__(view, [False, True], formation)
        self.victim = victim


def evasion(world: World, formation: Formation, enemy_mp: int, enemies: int) -> Terms:
    """The parts of the TN to evade an enemy, with so many `enemies` in the place. See "Evade Modifiers"."""
    numbers = world.numbers
    fort = world.fort(formation.at)
    supply = {"partial": numbers.evade_partly_supplied, "none": numbers.evade_unsupplied}
    return [
        ("base", numbers.evade_tn),
        ("speed", enemy_mp - formation.mp),
        ("experience", world.tables.experience[formation.skill].modifier),
        ("command skill", -formation.army.force.command_skill),
        ("crowding", numbers.evade_per_enemy * max(0, enemies - 1)),
        ("earlier rolls", numbers.evade_per_roll * formation.evade_rolls),
        ("fortification", numbers.evade_per_fort_level * fort.level if fort else 0),
        ("morale", world.tables.morale[formation.morale].evade),
        ("supply", supply.get(formation.army.force.supply, 0)),
        ("fatigue", fatigue_modifier(world, formation)),
    ]


def _evasion(battle: Battle, formation: Formation, enemy: Formation) -> Terms:
    return evasion(battle.world, formation, enemy.mp, len(battle.enemies_at(formation, formation.at)))


def evades(battle: Battle, table: Table, formation: Formation, enemy: Formation) -> bool:
    """Roll to evade an enemy, and return whether it succeeds."""
    terms = _evasion(battle, formation, enemy)
    formation.evade_rolls += 1
    return roll_against(table, "evade", formation, f"tries to evade {enemy.tag}", terms) >= 0


def engage(table: Table, first: Formation, second: Formation) -> None:
    """Commit two Formations to fight each other. Neither moves again in this sub-phase."""
    for one, other in (first, second), (second, first):
        reveal(table, one)
        one.known = FOUGHT
        one.moved = True
        if other.number not in one.foes:
            one.foes.append(other.number)


def attack(battle: Battle, table: Table, attacker: Formation, target: Formation) -> Play[None]:
    """Declare an attack on an enemy in the same place, which may try to evade if it is not surprised."""
    surprise = True
    if _caught_on_the_ground(target):
        deed = f"catches {target} on the ground"
    elif attacker.hidden and not attacker.travelled:
        deed = f"ambushes {target}"
    else:
        deed = f"attacks {target}"
        surprise = False
    reveal(table, attacker)
    attacker.known = target.known = FOUGHT
    text = f"{attacker} {deed} in {place_name(target.at)}."
    table.record("attack", text, attacker=attacker.tag, target=target.tag)

    if surprise:
        target.ambushed = True
    elif _can_evade(target):
        terms = _evasion(battle, target, attacker)
        tries = yield from ask(Evade(battle.view(target.side), target, attacker.number, terms))
        if tries and evades(battle, table, target, attacker):
            return
    engage(table, attacker, target)


def _can_evade(formation: Formation) -> bool:
    """Whether a Formation is free to move away from an attack."""
    landed = formation.arm == DROPSHIPS and on_ground(formation.at)
    return formation.mp > 0 and not (landed or formation.guard or formation.dug_in)


def _caught_on_the_ground(formation: Formation) -> bool:
    return formation.arm == FIGHTERS and on_ground(formation.at) and not formation.airborne


def arrive(battle: Battle, formation: Formation, place: str) -> None:
    """Put a Formation in a place. Ships bring the fighters that they support, unless those are busy."""
    left = formation.at
    formation.at = place
    formation.inside = False
    if left and formation.arm in CARRIERS:
        for each in formation.army.aboard(formation):
            if each.at == left and not each.foes and not each.airborne:
                each.at = place
    if left and formation.arm != GROUND:
        find_carriers(formation)
    if battle.world.forts:
        update_garrison(battle, left)
        update_garrison(battle, place)


def find_carriers(moved: Formation) -> None:
    """Match all of a side's fighters in space with ships in their sector, after a Formation has `moved`.

    DropShips, WarShips and stations can support fighters.
    """
    own = moved.army.formations
    for each in own:
        if each.arm != FIGHTERS or not each.at or each.airborne:
            continue
        if not each.carrier or each.carrier.at != each.at or on_ground(each.at):
            ships = (ship for ship in own if ship.arm in CARRIERS and ship.at == each.at)
            each.carrier = next(ships, None) if in_space(each.at) else None


def _blocker(battle: Battle, mover: Formation) -> Formation | None:
    """The fastest enemy that bars the way. Aircraft on the combat map bar none."""
    enemies = [each for each in battle.enemies_at(mover, mover.at) if each.arm == GROUND or in_space(each.at)]
    return max(enemies, key=lambda each: each.mp, default=None)


def _halted(battle: Battle, table: Table, mover: Formation, enemy: Formation | None) -> bool:
    """Make a mover try to evade an enemy, if there is one. Return True if it fails, and must fight."""
    if enemy is None or evades(battle, table, mover, enemy):
        return False
    engage(table, mover, enemy)
    return True


def _ambushed(battle: Battle, table: Table, mover: Formation) -> Play[bool]:
    """Let the hidden troops in a mover's hex ambush it, and return whether it has been ambushed."""
    if mover.hidden:
        return mover.ambushed
    for enemy in list(battle.armies[1 - mover.side].formations):
        lies_in_wait = enemy.hidden and enemy.at == mover.at and enemy.arm == GROUND
        if not lies_in_wait or not may_attack(enemy):
            continue
        if (yield from ask(Ambush(battle.view(enemy.side), enemy, mover.number))):
            table.record("ambush", f"{enemy} ambushes {mover} in {place_name(mover.at)}.", victim=mover.tag)
            mover.ambushed = True
            engage(table, enemy, mover)
    return mover.ambushed


def rear_guard_against(battle: Battle, mover: Formation, target: int) -> Formation | None:
    """The rear guard that a mover must get past in its hex, if any.

    Artillery and aircraft pass it by, and so does a Formation whose `target` is the guard itself.
    """
    guard = next((each for each in battle.enemies_at(mover, mover.at) if each.guard), None)
    if not guard or guard.number == target or mover.arm != GROUND or mover.is_artillery:
        return None
    return guard


def march(battle: Battle, table: Table, mover: Formation, move: Move) -> Play[None]:
    """Carry out a legal move, as far as the enemy lets it go."""
    if move.action == BREAK_COVER:
        reveal(table, mover)
    if move.path:
        arrived = yield from _travel(battle, table, mover, move.path)
        if not arrived:
            return
    if move.path or move.target:
        guard = rear_guard_against(battle, mover, move.target)
        if _halted(battle, table, mover, guard):
            return
    if move.target:
        yield from attack(battle, table, mover, battle.enemy(mover, move.target))
    elif move.action == BOMBARD:
        reveal(table, mover)
        mover.bombarding = mover.at


def _travel(battle: Battle, table: Table, mover: Formation, path: Path) -> Play[bool]:
    """Follow a path step by step. Return False if the Formation is stopped, or leaves the map."""
    # A garrison must get past any enemies outside its walls.
    if mover.inside and _halted(battle, table, mover, _blocker(battle, mover)):
        return False
    if mover.hidden:
        terms = sneaking(battle.world, len(path))
        if roll_against(table, "sneak", mover, "tries to move unseen", terms) < 0:
            reveal(table, mover)
    last_logged = mover.at
    for steps, place in enumerate(path, 1):
        if place == AWAY:
            remove_from_play(table, mover, "withdrawn")
            return False
        arrive(battle, mover, place)
        mover.travelled = True
        passing = steps < len(path)
        # The log has a line only for the places where the move ends, or might.
        if table.listener and (not passing or path[steps] == AWAY or _meets_someone(battle, mover)):
            _log_move(battle, table, mover, path[:steps], last_logged)
            last_logged = place
        if (yield from _ambushed(battle, table, mover)):
            return False
        if passing and _halted(battle, table, mover, _blocker(battle, mover)):
            return False
    return True


def _log_move(battle: Battle, table: Table, mover: Formation, so_far: Path, last_logged: str) -> None:
    """Log a move, with a line on the map for the part of it since the place that was last logged."""
    if last_logged in so_far[:-1]:
        so_far = so_far[so_far.index(last_logged) + 1 :]
    mark = picture.line(battle.world, "path", (last_logged, *so_far))
    table.record("move", f"{mover} moves to {place_name(mover.at)}.", mark, formation=mover.tag, to=mover.at)


def _meets_someone(battle: Battle, mover: Formation) -> bool:
    """Whether any enemy, even a hidden one, is in the mover's place."""
    return any(each.at == mover.at for each in battle.armies[1 - mover.side].formations)
