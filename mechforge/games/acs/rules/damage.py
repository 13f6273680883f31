"""Damage to Elements, and the loss of a Formation. Our copy of the beta has no text for these."""

from mechforge.engine.scene import Mark
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import RETREATED, Formation, Troop, mean
from mechforge.games.acs.rules.battle import Battle
from mechforge.games.acs.rules.force import FIGHTERS
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.losses import SURRENDER, wreckage
from mechforge.games.acs.rules.world import Fort


def shared_out(points: int, troops: list[Troop]) -> list[int]:
    """Points spread evenly, none taking more than it has. Odd points go to those with the most Armor."""
    shares = [0] * len(troops)
    order = sorted(range(len(troops)), key=lambda place: (troops[place].armor, -place))
    for done, place in enumerate(order):
        shares[place] = min(troops[place].armor, points // (len(troops) - done))
        points -= shares[place]
    return shares


def take_damage(
    battle: Battle, table: Table, target: Formation, points: int, cause: object, *marks: Mark
) -> tuple[int, int]:
    """Gives the Armor that was taken off, and the Elements destroyed."""
    if target.out:
        return 0, 0
    before, living, wrecks = target.armor, target.living, 0
    for troop, share in zip(living, shared_out(points, living), strict=True):
        troop.armor -= share
        earlier, troop.wreckage = troop.wreckage, wreckage(battle.numbers, troop)
        wrecks += troop.wreckage - earlier
    if on_ground(target.at):
        battle.wrecks[target.at] = battle.wrecks.get(target.at, 0) + wrecks
    target.refresh()
    taken, dead = before - target.armor, [troop for troop in living if not troop.armor]
    target.lost += taken
    if table.listener:
        text = f"{target} takes {points} damage from {cause}, leaving {target.armor} of {target.full} Armor."
        table.record("damage", text, *marks, formation=target.tag, points=points, armor=target.armor)
    for troop in dead:
        troop.fate = _fate(cause)
        table.record("destroyed", f"{troop} is destroyed.", element=troop.number)
    if dead:
        _lose_passengers(battle, table, target, len(dead), len(living))
    if not target.living:
        put_out(table, target, "destroyed")
    return taken, len(dead)


def _fate(cause: object) -> str:
    """What an Element was lost to."""
    if isinstance(cause, Formation):
        return cause.arm
    return "a fortification" if isinstance(cause, Fort) else str(cause)


def lose_percent(battle: Battle, table: Table, formation: Formation, percent: int, cause: str) -> None:
    """The share is of the full Armor of the Elements that it still has."""
    if points := mean(percent * sum(troop.element.armor for troop in formation.living), 100):
        take_damage(battle, table, formation, points, cause)


def _lose_passengers(battle: Battle, table: Table, carrier: Formation, lost: int, of: int) -> None:
    """Troops are spread evenly over their ships. Fighters are in the air, and lose only their base."""
    for each in carrier.army.aboard(carrier):
        if not each.at and (points := mean(each.armor * lost, of)):
            take_damage(battle, table, each, points, "the loss of its ships")


def put_out(table: Table, formation: Formation, why: str) -> None:
    """Remove it as `destroyed`, `surrendered` or `withdrawn`, with the troops that it carries."""
    army = formation.army
    army.breaking += why != "withdrawn" and formation.morale < RETREATED
    army.remove(formation, why)
    for troop in formation.living:
        troop.left, troop.fate = why == "withdrawn", SURRENDER * (why == "surrendered")
    verb = {"destroyed": "is wiped out", "surrendered": "surrenders", "withdrawn": "leaves the fight"}[why]
    table.record("out", f"{formation} {verb}.", formation=formation.tag, why=why)
    for each in army.aboard(formation):
        each.carrier = None
        if each.arm != FIGHTERS or not each.at:
            put_out(table, each, why)


def credit(troops: list[Troop], weights: list[int], dealt: int, kills: int) -> None:
    """Share a Formation's damage and kills among its Elements, as they gave its fire."""
    whole = sum(weights)
    if not whole:
        return
    so_far = given = 0
    for troop, weight in zip(troops, weights, strict=True):
        so_far += weight
        share = mean(dealt * so_far, whole) - given
        troop.dealt, given = troop.dealt + share, given + share
    for _ in range(kills):
        max(troops, key=lambda troop: troop.dealt / (troop.kills + 1)).kills += 1
