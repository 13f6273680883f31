"""What the advanced scenarios add: detection, objective counters, traps, the bunker and the relief force."""

from mechforge.engine.table import Table
from mechforge.games.planetary_assault.rules import arms, attacks
from mechforge.games.planetary_assault.rules.campaign import Campaign
from mechforge.games.planetary_assault.rules.terms import ATTACKER, DEFENDER, EXTRACTION, LAST_STAND


def search_for_the_bunker(campaign: Campaign, side: int, table: Table) -> None:
    """After the attacker moves in a Last Stand: ground units turn counters over, and decoys are traps."""
    if side != ATTACKER or campaign.world.terms.kind != LAST_STAND:
        return
    for at in list(campaign.world.face_down):
        caught = [unit for unit in campaign.at(ATTACKER, at) if unit.arm in arms.GROUND]
        if caught and not _turn_over(campaign, at, "the headquarters bunker", "a trap", table):
            for unit in caught:
                rolls = attacks.roll_attack(table, attacks.trap(unit.counter), lasting=False)
                if rolls.effect == attacks.DESTROYED:
                    campaign.lose(unit)
                table.record(
                    "trap", f"The trap attacks {unit.tag}: {rolls}", unit=unit.tag, effect=rolls.effect
                )


def _turn_over(campaign: Campaign, at: int, real: str, decoy: str, table: Table) -> bool:
    world, found = campaign.world, at == campaign.objectives[DEFENDER]
    world.face_down.remove(at)
    if found:
        world.headquarters = at
    table.record("objective", f"The counter in {campaign.name(at)} is {real if found else decoy}", real=found)
    return found


def check_objectives(campaign: Campaign, table: Table) -> None:
    """In the End Phase: an extraction's counters are turned over, and a Last Stand's bunker changes hands."""
    world = campaign.world
    if world.terms.kind == EXTRACTION:
        for at in list(world.face_down):
            if campaign.at(ATTACKER, at):
                _turn_over(campaign, at, "the extraction target", "a decoy", table)
    elif world.bunker is not None and (bunker := world.headquarters) is not None:
        rival = 1 - world.bunker
        stormed = any(unit.arm in arms.TROOPS for unit in campaign.at(rival, bunker))
        if stormed and not any(unit.arm != arms.CONVOY for unit in campaign.at(world.bunker, bunker)):
            world.bunker = rival
            table.record("bunker", f"{campaign.letter(rival)} captures the bunker", side=rival)


def roll_for_news(campaign: Campaign, table: Table) -> None:
    """The defender's 1D6 against the turn number: to detect a raid, or to hear that relief is coming."""
    world = campaign.world
    awaited = world.terms.kind == LAST_STAND and not world.relief_called
    if world.detected and not awaited:
        return
    roll = table.roll(1)
    good, rolled = roll <= world.turn, f"needs {world.turn} or less, rolls {roll}"
    if not awaited:
        world.detected = good
        table.record(
            "detection", f"Detection: {rolled}: {'the alarm is raised' if good else 'nothing'}", good=good
        )
        return
    world.relief_called = good
    table.record("relief", f"Relief: {rolled}: {'it arrives next turn' if good else 'no news'}", good=good)
    for unit in campaign.units[DEFENDER]:
        if good and unit.relief and unit.arm in arms.JUMPERS:
            unit.due = world.turn + 1
