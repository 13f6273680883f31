"""Holding ground, salvage, and who has won. Our copy of the beta has no text for these."""

from mechforge.core.text import listed
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, GROUND, arm_of
from mechforge.games.acs.rules.forts import rehouse
from mechforge.games.acs.rules.geography import named

Verdict = tuple[int | None, str]


def holder(battle: Battle, at: str) -> int | None:
    """The side that alone has unbroken ground troops in the open in a hex."""
    sides = {
        each.side for each in battle.formations if each.at == at and each.fights_on_ground and not each.hidden
    }
    return sides.pop() if len(sides) == 1 else None


def take_ground(battle: Battle, table: Table) -> None:
    world = battle.world
    for at in dict.fromkeys((*world.holders, *world.forts)):
        garrison = any(each.at == at and each.inside for each in battle.armies[DEFENDER].formations)
        if (side := holder(battle, at)) is None or (side == ATTACKER and garrison):
            continue
        fort, prizes = world.forts.get(at), []
        if world.holders.get(at, side) != side:
            world.holders[at] = side
            prizes += [each.kind for each in battle.invasion.facilities if each.at == at]
        if fort and fort.level and fort.taken != (side == ATTACKER):
            fort.taken = side == ATTACKER
            rehouse(battle, at)
            prizes.append(fort.title)
        if prizes:
            text = f"{battle.armies[side].force.letter} takes the {listed(prizes)} in {named(at)}."
            table.record("taken", text, side=side, at=at)


def salvage(battle: Battle, table: Table, winner: int | None = None) -> None:
    """Wrecks lie until a side holds their hex. The winner of the game gathers all that are left."""
    for at, wrecks in list(battle.wrecks.items()):
        if (side := holder(battle, at) if winner is None else winner) is None:
            continue
        del battle.wrecks[at]
        if gained := wrecks * battle.numbers.salvage_percent // 100:
            army = battle.armies[side]
            army.salvage += gained
            text = f"{army.force.letter} salvages {gained / 100:.1f} PV in {named(at)}."
            table.record("salvage", text, side=side, hundredths=gained)


def _armor_left(army: Army) -> tuple[int, int]:
    troops = [troop for troop in army.troops if arm_of(troop.element) == GROUND]
    return sum(troop.armor for troop in troops), sum(troop.element.armor for troop in troops)


def _downfall(army: Army) -> str:
    ways = {each.out for each in army.roll if each.arm == GROUND and not each.recon} - {"merged"}
    if "withdrawn" in ways:
        return "an army withdrew"
    return "an army was driven into retreat" if "" in ways else "an army was destroyed or surrendered"


def verdict(battle: Battle) -> Verdict | None:
    """An army is beaten when it has no Combat Formation of ground troops that has not broken or left."""
    first, second = battle.armies
    if first.standing != second.standing:
        return int(second.standing), _downfall(first if second.standing else second)
    if not first.standing:
        (left, full), (their_left, their_full) = _armor_left(first), _armor_left(second)
        lead = their_left * full - left * their_full
        return (int(lead > 0) if lead else battle.first), "both armies broke together"
    if battle.invasion.take_facilities and DEFENDER not in battle.world.holders.values():
        return ATTACKER, "the attacker took every facility"
    return None


def verdict_at_the_limit(battle: Battle) -> Verdict:
    """Facilities decide it; failing that, the troops that hold the field, which hidden ones do not."""
    lead = battle.world.held_by(DEFENDER) - battle.world.held_by(ATTACKER)
    if lead or battle.invasion.take_facilities:
        winner = DEFENDER if battle.invasion.take_facilities else int(lead > 0)
        return winner, "time ran out, and the facilities decided it"
    fielded = [
        sum(e.pv for e in army.formations if e.fights_on_ground and not e.hidden and not e.carrier)
        for army in battle.armies
    ]
    for side in ATTACKER, DEFENDER:
        ours, theirs = fielded[side], fielded[1 - side]
        if ours > theirs and 100 * ours >= battle.numbers.decisive_percent * theirs:
            return side, "time ran out with one army holding the field"
    return None, "the turn limit was reached"
