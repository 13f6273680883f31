"""Putting Elements into Formations, and moving them from one to another."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from mechforge.core.text import counted, listed
from mechforge.engine.match import Play, ask
from mechforge.engine.table import Table
from mechforge.games.acs.rules.army import Army, Formation, Troop
from mechforge.games.acs.rules.battle import Battle, Order
from mechforge.games.acs.rules.contacts import View
from mechforge.games.acs.rules.force import FIGHTERS, GROUND, WARSHIPS, arm_of
from mechforge.games.acs.rules.forts import rehouse
from mechforge.games.acs.rules.hiding import reveal

NEW, NEW_RECON = 0, -1
REGIMENTS = {"inner sphere": "regiment", "clan": "Cluster", "com guard": "Level IV"}


class Grouping(NamedTuple):
    elements: tuple[int, ...]
    recon: bool = False


class Transfer(NamedTuple):
    """Elements go from one Formation to another, or to a `NEW` or `NEW_RECON` one."""

    source: int
    to: int
    elements: tuple[int, ...]


def bulk(army: Army, troops: Sequence[Troop]) -> int:
    """The Elements that they count as."""
    return sum([army.tables.numbers.mercenary_count if troop.mercenary else 1 for troop in troops])


def capacity(army: Army) -> int:
    return army.largest_formation * army.per_regiment


def formation_fault(army: Army, troops: Sequence[Troop], recon: bool) -> str | None:
    """Why these Elements cannot be a Formation."""
    if not troops:
        return "it has no Element"
    arms = list(dict.fromkeys([arm_of(troop.element) for troop in troops]))
    if len(arms) > 1:
        return f"it mixes {listed(arms)}"
    if recon and arms[0] not in (GROUND, FIGHTERS, WARSHIPS):
        return f"{arms[0]} cannot scout"
    if len(troops) > 1 and (size := bulk(army, troops)) > capacity(army):
        doubled = f", which count as {size} since some are mercenaries" * (size != len(troops))
        limit = counted(army.largest_formation, REGIMENTS[army.force.organisation])
        return f"it has {len(troops)} Elements{doubled}; the most is {capacity(army)} ({limit})"
    if army.whole_commands:
        commands = {troop.element.command for troop in troops}
        for other in army.troops:
            theirs = other.element.command in commands and arm_of(other.element) == arms[0]
            if theirs and other.armor and not other.left and other not in troops:
                return f"at this scale it must take all the {arms[0]} of {other.element.command}"
    return None


def blocks(army: Army, troops: Sequence[Troop]) -> list[list[Troop]]:
    """The smallest bodies that the game's scale lets them be divided into."""
    return by_command(troops) if army.whole_commands else [[troop] for troop in troops]


def by_command(troops: Sequence[Troop]) -> list[list[Troop]]:
    commands: dict[tuple[str, str], list[Troop]] = {}
    for troop in troops:
        commands.setdefault((troop.element.command, arm_of(troop.element)), []).append(troop)
    return list(commands.values())


def packed(army: Army, troops: Sequence[Troop], most: int | None = None) -> list[Grouping]:
    """The troops in order, in Formations of one arm and up to `most` Elements."""
    most = min(most or capacity(army), capacity(army))
    filling: dict[str, list[Troop]] = {}
    groups: list[list[Troop]] = []
    for block in blocks(army, troops):
        group = filling.get(arm := arm_of(block[0].element))
        if group is None or bulk(army, group + block) > most:
            groups.append(group := [])
            filling[arm] = group
        group += block
    return [Grouping(tuple(sorted([troop.number for troop in group]))) for group in groups]


class FormUp(Order[tuple[Grouping, ...]]):
    """Put each of the `loose` Elements into one Formation."""

    log_name = "FormUp"
    choice_type = tuple[Grouping, ...]

    def __init__(self, view: View, loose: list[Troop]) -> None:
        super().__init__(view)
        self.loose = loose

    def candidates(self) -> list[tuple[Grouping, ...]]:
        army, loose = self.army, self.loose
        commands = tuple(group for command in by_command(loose) for group in packed(army, command))
        *main, last = packed(army, loose, max(1, army.per_regiment - 1))
        ways = [commands, tuple(packed(army, loose)), (*main, last), (*main, last._replace(recon=True))]
        return [way for way in dict.fromkeys(ways) if not self.refusal(way)]

    def refusal(self, choice: tuple[Grouping, ...]) -> str | None:
        if sorted([n for group in choice for n in group.elements]) != [troop.number for troop in self.loose]:
            return "each Element must be in exactly one Formation"
        fighting = self.army.standing
        for group in choice:
            troops = [self.army.troops[number] for number in group.elements]
            if fault := formation_fault(self.army, troops, group.recon):
                return f"a Formation is illegal: {fault}"
            fighting = fighting or (not group.recon and arm_of(troops[0].element) == GROUND)
        return None if fighting else "an army needs a Combat Formation of ground troops"


def form_up(battle: Battle, table: Table) -> Play[None]:
    for army in battle.armies:
        for plan in army.force.plans:
            troops = [army.troops[number] for number in plan.elements]
            army.add(troops, plan.name, recon=plan.recon).orders = plan.orders
    for army in battle.armies:
        placed = {number for plan in army.force.plans for number in plan.elements}
        if loose := [troop for troop in army.troops if troop.number not in placed]:
            for group in (yield from ask(FormUp(battle.view(army.side), loose))):
                army.add([army.troops[number] for number in group.elements], recon=group.recon)
        army.appoint_commander()
        if table.listener:
            for each in army.formations:
                text = f"{each} is a {'Recon' if each.recon else 'Combat'} Formation of {_make_up(each)}."
                table.record("formed", text, elements=[troop.number for troop in each.troops])


def _make_up(formation: Formation) -> str:
    """Its Elements by name; or by tag after the name of their command, if it has several commands."""
    commands = by_command(formation.troops)
    if len(commands) == 1:
        return listed(map(str, formation.troops))
    return listed(f"{each[0].element.command} ({', '.join(t.tag for t in each)})" for each in commands)


def _scouting(formation: Formation) -> bool:
    return formation.recon and not formation.at and not formation.carrier


def _together(first: Formation, second: Formation) -> bool:
    """Recon Formations are all over the map, so they meet any Formation that is on the ground."""
    if _scouting(first) or _scouting(second):
        return all(_scouting(each) or each.at[:1] == "H" for each in (first, second))
    here, there = (each.at or (each.carrier.at if each.carrier else "") for each in (first, second))
    return here == there != "" and bool(first.at) == bool(second.at)


class Adjust(Order[Transfer | None]):
    """Make a Formation Adjustment, or stop. `attempts` past the Leadership Rating have been made."""

    log_name = "Adjust"
    choice_type = Transfer | None

    def __init__(self, view: View, attempts: int = 0) -> None:
        super().__init__(view)
        self.attempts = attempts

    def candidates(self) -> list[Transfer | None]:
        return [None, *(transfer for transfer in self._transfers() if not self.refusal(transfer))]

    def _transfers(self) -> Iterator[Transfer]:
        for source in self.army.formations:
            whole = tuple(troop.number for troop in source.living)
            part = tuple(troop.number for troop in blocks(self.army, source.living)[-1])
            yield Transfer(source.number, NEW, part)
            yield Transfer(source.number, NEW_RECON, part)
            for other in self.army.formations:
                if other.arm == source.arm and _together(source, other):
                    yield from (
                        Transfer(source.number, other.number, e) for e in dict.fromkeys((part, whole))
                    )

    def cost(self, transfer: Transfer) -> Fraction:
        """In points of Leadership Rating, one to a regiment."""
        source = self.army[transfer.source]
        times = self.world.numbers.adjust_aboard if source.arm == GROUND and source.carrier else 1
        return Fraction(times * len(transfer.elements), self.army.per_regiment)

    def refusal(self, choice: Transfer | None) -> str | None:
        if choice is None:
            return None
        army = self.army
        source, to = army.find(choice.source), army.find(choice.to)
        if not source or source is to or (not to and choice.to not in (NEW, NEW_RECON)):
            return "there are no such Formations"
        moving = [troop for troop in source.living if troop.number in choice.elements]
        if not moving or len(moving) != len(choice.elements):
            return f"{source.tag} does not have those Elements"
        if source.waiting or army.aboard(source):
            return f"{source.tag} is held back, or has others aboard"
        emptied, recon = len(moving) == len(source.living), to.recon if to else choice.to == NEW_RECON
        if to and not _together(source, to):
            return "the two Formations must begin the turn in the same place"
        if to and source.carrier and (source.orders or "assault") != (to.orders or "assault"):
            return "troops that have yet to land must have the same orders"
        if not to and (source.recon or (emptied and not recon) or (recon and source.at[:1] != "H")):
            return "no new Formation can be made that way"
        if recon and emptied and not any(e.fights_on_ground for e in army.formations if e is not source):
            return "an army needs a Combat Formation of ground troops"
        fault = formation_fault(army, (to.living if to else []) + moving, recon)
        return fault and f"the Formation would be illegal: {fault}"


def adjust_formations(battle: Battle, table: Table, army: Army) -> Play[None]:
    attempts = 0
    for _ in range(army.most_formations):
        decision = Adjust(battle.view(army.side), attempts)
        if (transfer := (yield from ask(decision))) is None:
            return
        source, to, cost = army[transfer.source], army.find(transfer.to), decision.cost(transfer)
        if cost <= army.pool:
            army.pool -= cost
        else:
            army.pool = Fraction(0)
            roll = table.roll() + attempts * battle.numbers.adjust_retry
            attempts += 1
            passed = roll <= army.leadership
            text = f"{source} strains the command to adjust: needs {army.leadership} or less, has {roll}"
            table.record("adjust", f"{text} and {'succeeds' if passed else 'fails'}.", roll=roll)
            if not passed:
                for each in filter(None, (source, to)):
                    each.mp_lost += battle.numbers.adjust_failure_mp
                continue
        _transfer(battle, table, source, to, transfer)


def _transfer(battle: Battle, table: Table, source: Formation, to: Formation | None, order: Transfer) -> None:
    army, numbers = source.army, battle.numbers
    moving = [troop for troop in source.living if troop.number in order.elements]
    source.troops = [troop for troop in source.troops if troop not in moving]
    if to is None:
        to = army.add(moving, recon=order.to == NEW_RECON)
        to.orders, to.jumped = source.orders, source.jumped
        if not to.recon:
            to.at, to.carrier, to.inside = source.at, source.carrier, source.inside
    else:
        to.troops = to.troops + moving
        to.known = min(to.known, source.known)
        if not source.hidden:
            reveal(table, to)
        to.jumped = to.jumped or source.jumped
    to.morale, to.fatigue = max(to.morale, source.morale), max(to.fatigue, source.fatigue)
    if to.received <= numbers.adjust_free_elements < to.received + len(moving):
        to.mp_lost += numbers.adjust_mp
    to.received += len(moving)
    to.refresh()
    source.refresh()
    if not source.living:
        army.remove(source, "merged")
    rehouse(battle, to.at)
    names = listed(map(str, moving))
    table.record("transfer", f"{source.tag} gives {names} to {to}.", source=source.tag, to=to.tag)
