"""What the advanced scenarios add: detection, objective counters, traps, the bunker and the relief force.

See "Raid", "Extraction" and "Last Stand" in the rulebook.
"""

from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms, attacks
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER, EXTRACTION, LAST_STAND


def search_for_the_bunker(campaign: Campaign, side: int, table: Table) -> None:
    """In a Last Stand, turn over each objective counter that the attacker's ground units have reached.

    One is the headquarters bunker. The others are traps, which attack each of those units.
    """
    if side != ATTACKER or campaign.world.terms.kind != LAST_STAND:
        return
    for at in list(campaign.world.face_down):
        searchers = [unit for unit in campaign.at(ATTACKER, at) if unit.arm in arms.GROUND]
        if not searchers:
            continue
        if _turn_over(campaign, at, table, real="the headquarters bunker", decoy="a trap"):
            continue
        for unit in searchers:
            rolls = attacks.roll_attack(table, attacks.trap(unit.counter), lasting=False)
            if rolls.effect == attacks.DESTROYED:
                campaign.lose(unit)
            table.record("trap", f"The trap attacks {unit.tag}: {rolls}", unit=unit.tag, effect=rolls.effect)


def _turn_over(campaign: Campaign, at: int, table: Table, *, real: str, decoy: str) -> bool:
    """Turn over an objective counter, and return whether it is the real one. The log calls it by a name."""
    world = campaign.world
    found = at == campaign.objectives[DEFENDER]
    world.face_down.remove(at)
    if found:
        world.headquarters = at
    table.record("objective", f"The counter in {campaign.name(at)} is {real if found else decoy}", real=found)
    return found


def check_objectives(campaign: Campaign, table: Table) -> None:
    """In the End Phase, turn over an extraction's counters, or see who holds a Last Stand's bunker."""
    world = campaign.world
    if world.terms.kind == EXTRACTION:
        for at in list(world.face_down):
            if campaign.at(ATTACKER, at):
                _turn_over(campaign, at, table, real="the extraction target", decoy="a decoy")
    elif world.bunker is not None and world.headquarters is not None:
        enemy = 1 - world.bunker
        stormed = any(unit.arm in arms.TROOPS for unit in campaign.at(enemy, world.headquarters))
        guarded = any(unit.arm != arms.CONVOY for unit in campaign.at(world.bunker, world.headquarters))
        if stormed and not guarded:
            world.bunker = enemy
            table.record("bunker", f"{campaign.letter(enemy)} captures the bunker", side=enemy)


def roll_for_detection_or_relief(campaign: Campaign, table: Table) -> None:
    """Between turns, roll to detect a raid or to call a Last Stand's relief force, until that succeeds.

    The defender needs the turn's number or less on 1D6.
    """
    world = campaign.world
    awaiting_relief = world.terms.kind == LAST_STAND and not world.relief_called
    if world.detected and not awaiting_relief:
        return
    roll = table.roll(1)
    succeeded = roll <= world.turn
    rolled = f"needs {world.turn} or less, rolls {roll}"
    if not awaiting_relief:
        world.detected = succeeded
        result = "the alarm is raised" if succeeded else "nothing"
        table.record("detection", f"Detection: {rolled}: {result}", good=succeeded)
        return
    world.relief_called = succeeded
    result = "it arrives next turn" if succeeded else "no news"
    table.record("relief", f"Relief: {rolled}: {result}", good=succeeded)
    if succeeded:
        for unit in campaign.units[DEFENDER]:
            if unit.relief and unit.arm in arms.JUMPERS:
                unit.due = world.turn + 1
