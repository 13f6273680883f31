"""Holding ground, salvage, and who has won. These are house rules."""

from mechforge.core.text import listed
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import ATTACKER, DEFENDER, GROUND, arm_of
from mechforge.games.acs.rules.forts import update_garrison
from mechforge.games.acs.rules.geography import place_name
from mechforge.games.acs.rules.losses import SURRENDER

Verdict = tuple[int | None, str]
"""The winning side, or None for a draw, and the reason."""
_RETREAT = "was driven into retreat"
_DESTRUCTION = "was destroyed or surrendered"


def holder(battle: Battle, at: str) -> int | None:
    """The side that alone has unbroken ground troops in the open in a hex."""
    sides = {
        each.side for each in battle.formations if each.at == at and each.fights_on_ground and not each.hidden
    }
    return sides.pop() if len(sides) == 1 else None


def take_ground(battle: Battle, table: Table) -> None:
    """Give each facility and fortification to the side that holds its hex, unless a garrison is left."""
    world = battle.world
    for at in dict.fromkeys((*world.holders, *world.forts)):
        side = holder(battle, at)
        garrisoned = any(each.at == at and each.inside for each in battle.armies[DEFENDER].formations)
        if side is None or (side == ATTACKER and garrisoned):
            continue
        gains = []
        if at in world.holders and world.holders[at] != side:
            world.holders[at] = side
            gains += [facility.kind for facility in battle.invasion.facilities if facility.at == at]
        fort = world.forts.get(at)
        held_by_attacker = side == ATTACKER
        if fort and fort.level and fort.taken != held_by_attacker:
            fort.taken = held_by_attacker
            update_garrison(battle, at)
            gains.append(fort.title)
        if gains:
            text = f"{battle.armies[side].force.letter} takes the {listed(gains)} in {place_name(at)}."
            table.record("taken", text, side=side, at=at)


def salvage(battle: Battle, table: Table, winner: int | None = None) -> None:
    """Give the wrecks in each hex to the side that holds it. The game's `winner` gathers the rest."""
    for at, wrecks in list(battle.wrecks.items()):
        side = holder(battle, at) if winner is None else winner
        if side is None:
            continue
        del battle.wrecks[at]
        if gained := wrecks * battle.numbers.salvage_percent // 100:
            army = battle.armies[side]
            army.salvage += gained
            text = f"{army.force.letter} salvages {gained / 100:.1f} PV in {place_name(at)}."
            table.record("salvage", text, side=side, hundredths=gained)


def _armor_left(army: Army) -> tuple[int, int]:
    """The Armor that an army's ground troops have left, and that they began with. Prisoners have none."""
    troops = [troop for troop in army.troops if arm_of(troop.element) == GROUND]
    left = sum(troop.armor for troop in troops if troop.fate != SURRENDER)
    return left, sum(troop.element.armor_left for troop in troops)


def _downfall(army: Army) -> str:
    """How a beaten army lost, in words that follow "an army"."""
    fates = {each.out for each in army.all_formations if each.arm == GROUND and not each.recon}
    if "withdrawn" in fates:
        return "withdrew"
    if "" in fates:  # A Formation is still in play, so it must have retreated.
        return _RETREAT
    return _DESTRUCTION


def _shared_downfall(attacker: Army, defender: Army) -> str:
    """How both armies came to be beaten in the same turn."""
    first, second = sorted((_downfall(attacker), _downfall(defender)))
    if first != second:
        return f"one army {first} as the other {second}"
    if first == _RETREAT:
        return "both armies broke together"
    return "both armies were destroyed or surrendered" if first == _DESTRUCTION else "both armies withdrew"


def verdict(battle: Battle) -> Verdict | None:
    """The result of the game, or None if it goes on.

    An army is beaten when all its Combat Formations of ground troops have broken, left or been lost.
    """
    attacker, defender = battle.armies
    if not attacker.standing:
        if defender.standing:
            return DEFENDER, f"an army {_downfall(attacker)}"
        return _less_beaten(battle), _shared_downfall(attacker, defender)
    if not defender.standing:
        return ATTACKER, f"an army {_downfall(defender)}"
    if battle.invasion.take_facilities and DEFENDER not in battle.world.holders.values():
        return ATTACKER, "the attacker took every facility"
    return None


def _less_beaten(battle: Battle) -> int | None:
    """The winner when both armies are beaten together. One that was destroyed or surrendered cannot win."""
    survivors = [side for side, army in enumerate(battle.armies) if _downfall(army) != _DESTRUCTION]
    if len(survivors) == 2:
        return _less_damaged(battle)
    return survivors[0] if survivors else None


def _less_damaged(battle: Battle) -> int:
    """The side whose ground troops have the larger share of their Armor left, or else the initiative."""
    attacker_left, attacker_full = _armor_left(battle.armies[ATTACKER])
    defender_left, defender_full = _armor_left(battle.armies[DEFENDER])
    attacker_lead = attacker_left * defender_full - defender_left * attacker_full
    if not attacker_lead:
        return battle.first
    return ATTACKER if attacker_lead > 0 else DEFENDER


def _pv_in_the_field(army: Army) -> int:
    """The PV of an army's unbroken ground troops that are neither hidden nor aboard ship."""
    fighting = [formation for formation in army.formations if formation.fights_on_ground]
    return sum(formation.pv for formation in fighting if not formation.hidden and not formation.carrier)


def verdict_at_the_limit(battle: Battle) -> Verdict:
    """The result when time runs out. The facilities decide it, or else a clear lead in the field."""
    by_facilities = "time ran out, and the facilities decided it"
    defender_lead = battle.world.held_by(DEFENDER) - battle.world.held_by(ATTACKER)
    if battle.invasion.take_facilities or defender_lead > 0:
        return DEFENDER, by_facilities
    if defender_lead < 0:
        return ATTACKER, by_facilities
    for side in (ATTACKER, DEFENDER):
        ours = _pv_in_the_field(battle.armies[side])
        theirs = _pv_in_the_field(battle.armies[1 - side])
        if ours > theirs and 100 * ours >= battle.numbers.decisive_percent * theirs:
            return side, "time ran out with one army holding the field"
    return None, "the turn limit was reached"
