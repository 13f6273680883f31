"""Moving a Formation across either map, and all that it can run into: evasion, ambush and rear guards."""

from collections.abc import Iterator
from typing import NamedTuple

from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules import picture
from mechforge.games.acs.rules.army import CARRIERS, RETREATED, Formation
from mechforge.games.acs.rules.battle import Battle, Listed, Order, Terms, roll_against
from mechforge.games.acs.rules.contacts import FOUGHT, View
from mechforge.games.acs.rules.damage import put_out
from mechforge.games.acs.rules.force import ATTACKER, DROPSHIPS, FIGHTERS, GROUND
from mechforge.games.acs.rules.forts import can_be_reduced, rehouse
from mechforge.games.acs.rules.geography import AWAY, CENTRAL, Path, in_space, named, near_planet, on_ground
from mechforge.games.acs.rules.hiding import reveal, sneaking, weariness
from mechforge.games.acs.rules.world import World

BOMBARD, JUMP, BREAK_COVER = "bombard", "jump", "break cover"


class Move(NamedTuple):
    """The places entered, and then the enemy Formation to attack, if any. Or else an `action`."""

    path: Path = ()
    target: int = 0
    action: str = ""


STAY = Move()


def may_enter(formation: Formation, place: str) -> bool:
    """Only DropShips and fighters enter the atmosphere. Fighters alone keep close to the planet."""
    if formation.arm == FIGHTERS:
        return near_planet(place) and near_planet(formation.at)
    return place != CENTRAL or formation.arm == DROPSHIPS


def may_attack(formation: Formation) -> bool:
    return formation.morale < RETREATED and not formation.recon and not formation.covered


class March(Order[Move]):
    """Move over the ground or through space. Any path within the Formation's MP is legal."""

    log_name = "March"
    choice_type = Move

    def __init__(self, view: View, formation: Formation) -> None:
        super().__init__(view)
        self.formation = formation
        mp = 0 if formation.dug_in else formation.mp
        self.half_mp = 2 * (mp if on_ground(formation.at) else self.world.transit_mp(mp))

    def affords(self, cost: int, path: Path) -> bool:
        """Whatever can move at all can cross one sector."""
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
        return all(may_enter(self.formation, place) for place in path)

    @property
    def may_leave(self) -> bool:
        """An army that came by DropShip can only leave by DropShip."""
        return self.formation.arm == GROUND and not (self.side == ATTACKER and self.world.invasion.approach)

    def jumps(self) -> tuple[str, ...]:
        """The sectors that it may try to jump to."""
        formation = self.formation
        able = self.world.invasion.in_system_jumps and formation.all_of("JS", "WS") and not formation.jumped
        recharged = self.side != ATTACKER or self.world.turn > 1 or not self.world.invasion.approach
        return self.world.geography.space[1:] if able and recharged else ()

    def candidates(self) -> list[Move]:
        return [move for move in self._moves() if not self.refusal(move)]

    def _moves(self) -> Iterator[Move]:
        yield Move(action=BREAK_COVER)
        for place, path in self.reach().items():
            yield Move(path)
            yield from (Move(path, contact.number) for contact in self.view.enemies_at(place))
            if place in self.world.forts:
                yield Move(path, action=BOMBARD)
            # Leaving is always legal, but is only worth offering to troops who are losing heart.
            if self.formation.morale > 1 and len(path) < 2:
                yield Move((*path, AWAY))
        yield from (Move((sector,), action=JUMP) for sector in self.jumps()[::6])

    def refusal(self, choice: Move) -> str | None:
        formation, (path, target, action) = self.formation, choice
        if action == JUMP:
            fine = len(path) == 1 and path[0] in self.jumps() and path[0] != formation.at and not target
            return None if fine else "it cannot make that jump"
        leaving = path[-1:] == (AWAY,)
        steps = path[:-1] if leaving else path
        end = steps[-1] if steps else formation.at
        if (cost := self.world.geography.cost(formation.at, steps)) is None:
            return "each step must be to a place next to the last"
        if leaving and (not self.may_leave or end not in self.world.geography.edge or target or action):
            return "it cannot leave the map that way"
        if not self.affords(cost + 2 * self.world.numbers.hex_mp * leaving, steps):
            return "it has not the MP"
        if formation.arm != GROUND and not self._open(steps):
            return f"{formation.arm} cannot go there"
        return self._attack_fault(end, target, action)

    def _attack_fault(self, end: str, target: int, action: str) -> str | None:
        if not target and not action:
            return None
        if action == BREAK_COVER:
            return None if self.formation.hidden and not target else "it has no cover to break"
        if not may_attack(self.formation):
            return "it may not attack"
        if action:
            guns = action == BOMBARD and not target and self.side == ATTACKER and self.formation.artillery
            fine = guns and can_be_reduced(self.world.fort(end), from_orbit=False)
            return (
                None if fine else "only artillery can bombard, and only a standard fortification in its hex"
            )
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
        self.attacker, self.terms = attacker, terms


class Ambush(Listed[bool]):
    """Whether a hidden Formation springs on the `victim` that has entered its hex."""

    log_name = "Ambush"
    choice_type = bool

    def __init__(self, view: View, formation: Formation, victim: int) -> None:
        super().__init__(view, [False, True], formation)
        self.victim = victim


def evasion(world: World, formation: Formation, enemy_mp: int, enemies: int) -> Terms:
    numbers, fort = world.numbers, world.fort(formation.at)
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
        ("fatigue", weariness(world, formation)),
    ]


def _evasion(battle: Battle, formation: Formation, enemy: Formation) -> Terms:
    return evasion(battle.world, formation, enemy.mp, len(battle.enemies_at(formation, formation.at)))


def evades(battle: Battle, table: Table, formation: Formation, enemy: Formation) -> bool:
    terms = _evasion(battle, formation, enemy)
    formation.evade_rolls += 1
    return roll_against(table, "evade", formation, f"tries to evade {enemy.tag}", terms) >= 0


def engage(table: Table, first: Formation, second: Formation) -> None:
    """The two must now fight, and neither moves again in this sub-phase."""
    for one, other in (first, second), (second, first):
        reveal(table, one)
        one.known, one.moved = FOUGHT, True
        if other.number not in one.foes:
            one.foes.append(other.number)


def attack(battle: Battle, table: Table, attacker: Formation, target: Formation) -> Play[None]:
    """Declare an attack on an enemy in the same place, which may try to evade if it sees it coming."""
    surprise = (attacker.hidden and not attacker.travelled) or _caught_on_the_ground(target)
    reveal(table, attacker)
    attacker.known = target.known = FOUGHT
    deed = f"{'ambushes' if surprise else 'attacks'} {target}"
    if _caught_on_the_ground(target):
        deed = f"catches {target} on the ground"
    table.record(
        "attack", f"{attacker} {deed} in {named(target.at)}.", attacker=attacker.tag, target=target.tag
    )
    target.ambushed = target.ambushed or surprise
    grounded = target.arm == DROPSHIPS and on_ground(target.at)
    if not (surprise or grounded or target.guard or target.dug_in) and target.mp:
        decision = Evade(
            battle.view(target.side), target, attacker.number, _evasion(battle, target, attacker)
        )
        if (yield from ask(decision)) and evades(battle, table, target, attacker):
            return
    engage(table, attacker, target)


def _caught_on_the_ground(formation: Formation) -> bool:
    return formation.arm == FIGHTERS and on_ground(formation.at) and not formation.airborne


def arrive(battle: Battle, formation: Formation, place: str) -> None:
    """Put it in a place, with the fighters that it supports, unless they are in a fight."""
    left, formation.at, formation.inside = formation.at, place, False
    if formation.arm in CARRIERS:
        for each in formation.army.aboard(formation):
            if each.at == left != "" and not each.foes and not each.airborne:
                each.at = place
    if left and formation.arm != GROUND:
        find_carriers(formation)
    if battle.world.forts:
        rehouse(battle, left)
        rehouse(battle, place)


def find_carriers(moved: Formation) -> None:
    """Fighters in space are supported by their side's DropShips, WarShips or stations in the sector."""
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
    """It must evade that enemy, or stop and fight it."""
    if enemy is None or evades(battle, table, mover, enemy):
        return False
    engage(table, mover, enemy)
    return True


def _ambushed(battle: Battle, table: Table, mover: Formation) -> Play[bool]:
    for each in list(battle.armies[1 - mover.side].formations):
        if (
            mover.hidden
            or not each.hidden
            or each.at != mover.at
            or each.arm != GROUND
            or not may_attack(each)
        ):
            continue
        if (yield from ask(Ambush(battle.view(each.side), each, mover.number))):
            table.record("ambush", f"{each} ambushes {mover} in {named(mover.at)}.", victim=mover.tag)
            mover.ambushed = True
            engage(table, each, mover)
    return mover.ambushed


def rear_guard_against(battle: Battle, mover: Formation, target: int) -> Formation | None:
    """The rear guard that it must get past in this hex. Artillery and aircraft pass it by."""
    guard = next((each for each in battle.enemies_at(mover, mover.at) if each.guard), None)
    return None if not guard or guard.number == target or mover.arm != GROUND or mover.is_artillery else guard


def march(battle: Battle, table: Table, mover: Formation, move: Move) -> Play[None]:
    path = move.path
    if move.action == BREAK_COVER:
        reveal(table, mover)
    if path and mover.inside and _halted(battle, table, mover, _blocker(battle, mover)):
        return
    if path and mover.hidden:
        terms = sneaking(battle.world, len(path))
        if roll_against(table, "sneak", mover, "tries to move unseen", terms) < 0:
            reveal(table, mover)
    told, stopped = mover.at, False
    for number, place in enumerate(path, 1):
        if place == AWAY:
            put_out(table, mover, "withdrawn")
            return
        arrive(battle, mover, place)
        mover.travelled = True
        passing = number < len(path)
        if table.listener and (not passing or path[number] == AWAY or _meets_someone(battle, mover)):
            route = (told, *path[path.index(told) + 1 if told in path[: number - 1] else 0 : number])
            mark = picture.line(battle.world, "path", route)
            table.record("move", f"{mover} moves to {named(place)}.", mark, formation=mover.tag, to=place)
            told = place
        stopped = yield from _ambushed(battle, table, mover)
        if stopped or (passing and _halted(battle, table, mover, _blocker(battle, mover))):
            return
    if (path or move.target) and _halted(
        battle, table, mover, rear_guard_against(battle, mover, move.target)
    ):
        return
    if move.target:
        yield from attack(battle, table, mover, battle.enemy(mover, move.target))
    elif move.action == BOMBARD:
        reveal(table, mover)
        mover.bombarding = mover.at


def _meets_someone(battle: Battle, mover: Formation) -> bool:
    return any(each.at == mover.at for each in battle.armies[1 - mover.side].formations)
