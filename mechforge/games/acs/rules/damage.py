"""Damage to Elements, and the loss of a Formation. These are house rules."""

from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import RETREATED, Formation, Troop, divide_nearest
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import FIGHTERS
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.losses import SURRENDER, wreckage
from mechforge.games.acs.rules.world import Fort

_WAYS_OUT = {"destroyed": "is wiped out", "surrendered": "surrenders", "withdrawn": "leaves the fight"}


def shared_out(points: int, troops: list[Troop]) -> list[int]:
    """Each Element's share of some damage.

    The points are spread evenly, but none takes more than its Armor. Odd points go to those with the most
    Armor.
    """
    shares = [0] * len(troops)
    weakest_first = sorted(range(len(troops)), key=lambda place: (troops[place].armor, -place))
    for done, place in enumerate(weakest_first):
        shares[place] = min(troops[place].armor, points // (len(troops) - done))
        points -= shares[place]
    return shares


def take_damage(
    battle: Battle, table: Table, target: Formation, points: int, cause: object, *marks: Mark
) -> tuple[int, int]:
    """Deal damage to a Formation, and return the Armor that it lost and the number of Elements destroyed.

    `cause` is a Formation, a fortification, or words for the log.
    """
    if target.out:
        return 0, 0
    armor_before = target.armor
    living = target.living
    wrecks = 0
    for troop, share in zip(living, shared_out(points, living), strict=True):
        troop.armor -= share
        wreckage_before = troop.wreckage
        troop.wreckage = wreckage(battle.numbers, troop)
        wrecks += troop.wreckage - wreckage_before
    if on_ground(target.at):
        battle.wrecks[target.at] = battle.wrecks.get(target.at, 0) + wrecks
    target.refresh()
    taken = armor_before - target.armor
    target.lost += taken
    if table.listener:
        text = f"{target} takes {points} damage from {cause}, leaving {target.armor} of {target.full} Armor."
        table.record("damage", text, *marks, formation=target.tag, points=points, armor=target.armor)

    destroyed = [troop for troop in living if not troop.armor]
    for troop in destroyed:
        troop.fate = _fate(cause)
        table.record("destroyed", f"{troop} is destroyed.", element=troop.number)
    if destroyed:
        _lose_passengers(battle, table, target, lost=len(destroyed), of=len(living))
    if not target.living:
        remove_from_play(table, target, "destroyed")
    return taken, len(destroyed)


def _fate(cause: object) -> str:
    """What an Element was lost to."""
    if isinstance(cause, Formation):
        return cause.arm
    return "a fortification" if isinstance(cause, Fort) else str(cause)


def lose_percent(battle: Battle, table: Table, formation: Formation, percent: int, cause: str) -> None:
    """Deal a Formation a percentage of the full Armor of the Elements that it still has."""
    if points := divide_nearest(percent * sum(troop.element.armor for troop in formation.living), 100):
        take_damage(battle, table, formation, points, cause)


def _lose_passengers(battle: Battle, table: Table, carrier: Formation, lost: int, of: int) -> None:
    """Damage the troops aboard, in proportion to the ships `lost`. Fighters fly, and lose only their base."""
    for passengers in carrier.army.aboard(carrier):
        points = divide_nearest(passengers.armor * lost, of)
        if points and not passengers.at:
            take_damage(battle, table, passengers, points, "the loss of its ships")


def remove_from_play(table: Table, formation: Formation, why: str) -> None:
    """Remove a Formation as `destroyed`, `surrendered` or `withdrawn`, with the troops that it carries."""
    army = formation.army
    # One that had already retreated was counted then.
    if why != "withdrawn" and formation.morale < RETREATED:
        army.breaking += 1
    army.remove(formation, why)
    for troop in formation.living:
        troop.left = why == "withdrawn"
        troop.fate = SURRENDER if why == "surrendered" else ""
    table.record("out", f"{formation} {_WAYS_OUT[why]}.", formation=formation.tag, why=why)
    for each in army.aboard(formation):
        each.carrier = None
        if each.arm != FIGHTERS or not each.at:
            remove_from_play(table, each, why)


def credit(troops: list[Troop], weights: list[int], dealt: int, kills: int) -> None:
    """Share a Formation's damage and kills among its Elements, in proportion to the fire that each gave."""
    total_weight = sum(weights)
    if not total_weight:
        return
    # Rounding the running total, and not each share, makes the shares add up to the damage dealt.
    weight_so_far = credited = 0
    for troop, weight in zip(troops, weights, strict=True):
        weight_so_far += weight
        share = divide_nearest(dealt * weight_so_far, total_weight) - credited
        troop.dealt += share
        credited += share
    for _ in range(kills):
        most_deserving = max(troops, key=lambda troop: troop.dealt / (troop.kills + 1))
        most_deserving.kills += 1
