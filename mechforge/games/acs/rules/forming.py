"""Putting Elements into Formations, and moving them from one to another.

See "Formation Setup" and "Adjusting Formations".
"""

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
from mechforge.games.acs.rules.forts import update_garrison
from mechforge.games.acs.rules.geography import on_ground
from mechforge.games.acs.rules.hiding import reveal

# What a Transfer gives in place of a Formation's number, to make a new Combat or Recon Formation.
NEW = 0
NEW_RECON = -1
REGIMENTS = {"inner sphere": "regiment", "clan": "Cluster", "com guard": "Level IV"}


class Grouping(NamedTuple):
    """The Elements, by number, that are to make one Formation."""

    elements: tuple[int, ...]
    recon: bool = False


class Transfer(NamedTuple):
    """A move of Elements from one Formation to another, or to a `NEW` or `NEW_RECON` one."""

    source: int
    to: int
    elements: tuple[int, ...]


def size_in_elements(army: Army, troops: Sequence[Troop]) -> int:
    """How many Elements these count as, toward a Formation's size. Mercenaries count as more than one."""
    return sum([army.tables.numbers.mercenary_count if troop.mercenary else 1 for troop in troops])


def capacity(army: Army) -> int:
    """The most Elements that one of an army's Formations may have."""
    return army.largest_formation * army.per_regiment


def formation_fault(army: Army, troops: Sequence[Troop], recon: bool) -> str | None:
    """Why these Elements cannot be a Formation, or None if they can."""
    if not troops:
        return "it has no Element"
    arms = list(dict.fromkeys([arm_of(troop.element) for troop in troops]))
    if len(arms) > 1:
        return f"it mixes {listed(arms)}"
    (arm,) = arms
    if recon and arm not in (GROUND, FIGHTERS, WARSHIPS):
        return f"{arm} cannot scout"
    size = size_in_elements(army, troops)
    if len(troops) > 1 and size > capacity(army):
        text = f"it has {len(troops)} Elements"
        if size != len(troops):
            text += f", which count as {size} since some are mercenaries"
        limit = counted(army.largest_formation, REGIMENTS[army.force.organisation])
        return f"{text}; the most is {capacity(army)} ({limit})"
    if army.whole_commands:
        commands = {troop.element.command for troop in troops}
        for other in army.troops:
            belongs = other.element.command in commands and arm_of(other.element) == arm
            in_play = other.armor and not other.left
            if belongs and in_play and other not in troops:
                return f"at this scale it must take all the {arm} of {other.element.command}"
    return None


def smallest_groups(army: Army, troops: Sequence[Troop]) -> list[list[Troop]]:
    """The smallest groups into which the game's scale lets Elements be divided. See "Determine Scale"."""
    return by_command(troops) if army.whole_commands else [[troop] for troop in troops]


def by_command(troops: Sequence[Troop]) -> list[list[Troop]]:
    """The Elements in groups of one command and one arm."""
    commands: dict[tuple[str, str], list[Troop]] = {}
    for troop in troops:
        commands.setdefault((troop.element.command, arm_of(troop.element)), []).append(troop)
    return list(commands.values())


def fill_formations(army: Army, troops: Sequence[Troop], most: int | None = None) -> list[Grouping]:
    """These Elements, taken in order, in Formations of one arm and of up to `most` Elements."""
    most = min(most or capacity(army), capacity(army))
    filling: dict[str, list[Troop]] = {}  # The latest Formation of each arm.
    formations: list[list[Troop]] = []
    for group in smallest_groups(army, troops):
        arm = arm_of(group[0].element)
        if arm not in filling or size_in_elements(army, filling[arm] + group) > most:
            filling[arm] = []
            formations.append(filling[arm])
        filling[arm].extend(group)
    return [Grouping(tuple(sorted([troop.number for troop in formation]))) for formation in formations]


class FormUp(Order[tuple[Grouping, ...]]):
    """Put each of the `loose` Elements into one Formation."""

    log_name = "FormUp"
    choice_type = tuple[Grouping, ...]

    def __init__(self, view: View, loose: list[Troop]) -> None:
        super().__init__(view)
        self.loose = loose

    def candidates(self) -> list[tuple[Grouping, ...]]:
        """Four ways: by command, in the largest Formations, in small ones, and in small ones with scouts."""
        army = self.army
        commands = tuple(
            group for command in by_command(self.loose) for group in fill_formations(army, command)
        )
        largest = tuple(fill_formations(army, self.loose))
        small = tuple(fill_formations(army, self.loose, most=max(1, army.per_regiment - 1)))
        with_scouts = (*small[:-1], small[-1]._replace(recon=True))
        ways = dict.fromkeys([commands, largest, small, with_scouts])
        return [way for way in ways if not self.refusal(way)]

    def refusal(self, choice: tuple[Grouping, ...]) -> str | None:
        chosen = sorted([number for group in choice for number in group.elements])
        if chosen != [troop.number for troop in self.loose]:
            return "each Element must be in exactly one Formation"
        fighting = self.army.standing
        for group in choice:
            troops = [self.army.troops[number] for number in group.elements]
            if fault := formation_fault(self.army, troops, group.recon):
                return f"a Formation is illegal: {fault}"
            if not group.recon and arm_of(troops[0].element) == GROUND:
                fighting = True
        return None if fighting else "an army needs a Combat Formation of ground troops"


def form_up(battle: Battle, table: Table) -> Play[None]:
    """Make the Formations that the scenario fixes, and let each side form up its other Elements."""
    for army in battle.armies:
        for plan in army.force.plans:
            troops = [army.troops[number] for number in plan.elements]
            formation = army.add(troops, plan.name, recon=plan.recon)
            formation.orders = plan.orders
    for army in battle.armies:
        placed = {number for plan in army.force.plans for number in plan.elements}
        if loose := [troop for troop in army.troops if troop.number not in placed]:
            groups = yield from ask(FormUp(battle.view(army.side), loose))
            for group in groups:
                army.add([army.troops[number] for number in group.elements], recon=group.recon)
        army.appoint_commander()
        if table.listener:
            for each in army.formations:
                text = f"{each} is a {'Recon' if each.recon else 'Combat'} Formation of {_make_up(each)}."
                table.record("formed", text, elements=[troop.number for troop in each.troops])


def _make_up(formation: Formation) -> str:
    """A Formation's Elements, for the log: by name, or by command and tag if it has several commands."""
    commands = by_command(formation.troops)
    if len(commands) == 1:
        return listed(map(str, formation.troops))
    parts = []
    for troops in commands:
        tags = ", ".join(troop.tag for troop in troops)
        parts.append(f"{troops[0].element.command} ({tags})")
    return listed(parts)


def _scouting(formation: Formation) -> bool:
    """Whether it is a Recon Formation that is spread out over the combat map."""
    return formation.recon and not formation.at and not formation.carrier


def _together(first: Formation, second: Formation) -> bool:
    """Whether two Formations can exchange Elements: both are in one place, or aboard ships in one place.

    Recon Formations are all over the map, so they meet any Formation that is on the ground.
    """
    if _scouting(first) or _scouting(second):
        return all(_scouting(each) or on_ground(each.at) for each in (first, second))
    if first.at or second.at:
        return first.at == second.at
    if not first.carrier or not second.carrier:
        return False
    return first.carrier.at != "" and first.carrier.at == second.carrier.at


class Adjust(Order[Transfer | None]):
    """The choice of one Formation Adjustment, or of None to stop.

    `attempts` counts those already tried this turn after the Leadership Rating was used up.
    """

    log_name = "Adjust"
    choice_type = Transfer | None

    def __init__(self, view: View, attempts: int = 0) -> None:
        super().__init__(view)
        self.attempts = attempts

    def candidates(self) -> list[Transfer | None]:
        return [None, *(transfer for transfer in self._transfers() if not self.refusal(transfer))]

    def _transfers(self) -> Iterator[Transfer]:
        """Transfers to try, legal or not: of each Formation's last Element or command, or of all of it."""
        for source in self.army.formations:
            whole = tuple(troop.number for troop in source.living)
            part = tuple(troop.number for troop in smallest_groups(self.army, source.living)[-1])
            yield Transfer(source.number, NEW, part)
            yield Transfer(source.number, NEW_RECON, part)
            for other in self.army.formations:
                if other.arm == source.arm and _together(source, other):
                    yield Transfer(source.number, other.number, part)
                    if whole != part:
                        yield Transfer(source.number, other.number, whole)

    def cost(self, transfer: Transfer) -> Fraction:
        """A transfer's cost in Leadership Rating: a point for each regiment, and more aboard ship."""
        source = self.army[transfer.source]
        times = self.world.numbers.adjust_aboard if source.arm == GROUND and source.carrier else 1
        return Fraction(times * len(transfer.elements), self.army.per_regiment)

    def refusal(self, choice: Transfer | None) -> str | None:
        if choice is None:
            return None
        army = self.army
        source = army.find(choice.source)
        to = army.find(choice.to)
        if not source or source is to or (not to and choice.to not in (NEW, NEW_RECON)):
            return "a transfer must go from one of the army's Formations to another, or to a new one"
        moving = [troop for troop in source.living if troop.number in choice.elements]
        if not moving or len(moving) != len(choice.elements):
            return f"{source.tag} does not have those Elements"
        if source.waiting or army.aboard(source):
            return f"{source.tag} is held back, or has others aboard"

        emptied = len(moving) == len(source.living)
        recon = to.recon if to else choice.to == NEW_RECON
        fault = _joining_fault(source, to) if to else _splitting_fault(source, emptied=emptied, recon=recon)
        if fault:
            return fault
        if (
            recon
            and emptied
            and not any(each.fights_on_ground for each in army.formations if each is not source)
        ):
            return "an army needs a Combat Formation of ground troops"
        members = to.living + moving if to else moving
        if fault := formation_fault(army, members, recon):
            return f"the Formation would be illegal: {fault}"
        return None


def _joining_fault(source: Formation, to: Formation) -> str | None:
    """Why one Formation cannot give Elements to another, if it cannot."""
    if not _together(source, to):
        return "the two Formations must begin the turn in the same place"
    if source.carrier and (source.orders or "assault") != (to.orders or "assault"):
        return "troops that have yet to land must have the same orders"
    return None


def _splitting_fault(source: Formation, *, emptied: bool, recon: bool) -> str | None:
    """Why a Formation cannot give Elements to a new one, if it cannot."""
    if source.recon:
        return "a Recon Formation cannot give Elements to a new Formation"
    if emptied and not recon:
        return "a new Combat Formation cannot take all the Elements of the old one"
    if recon and not on_ground(source.at):
        return "a new Recon Formation can only be made on the ground"
    return None


def adjust_formations(battle: Battle, table: Table, army: Army) -> Play[None]:
    """Let an army make its Formation Adjustments. One that it cannot pay for needs a roll."""
    attempts = 0
    for _ in range(army.most_formations):
        decision = Adjust(battle.view(army.side), attempts)
        transfer = yield from ask(decision)
        if transfer is None:
            return
        source = army[transfer.source]
        to = army.find(transfer.to)
        cost = decision.cost(transfer)
        if cost <= army.pool:
            army.pool -= cost
            allowed = True
        else:
            army.pool = Fraction(0)
            allowed = _roll_to_adjust(battle, table, source, attempts)
            attempts += 1
        if allowed:
            _transfer(battle, table, source, to, transfer)
        else:
            source.mp_lost += battle.numbers.adjust_failure_mp
            if to:
                to.mp_lost += battle.numbers.adjust_failure_mp


def _roll_to_adjust(battle: Battle, table: Table, source: Formation, earlier_attempts: int) -> bool:
    """Whether an adjustment that is not paid for succeeds: the roll must not pass the Leadership Rating."""
    leadership = source.army.leadership
    roll = table.roll() + earlier_attempts * battle.numbers.adjust_retry
    passed = roll <= leadership
    text = f"{source} strains the command to adjust: needs {leadership} or less, has {roll}"
    table.record("adjust", f"{text} and {'succeeds' if passed else 'fails'}.", roll=roll)
    return passed


def _transfer(battle: Battle, table: Table, source: Formation, to: Formation | None, order: Transfer) -> None:
    """Move the Elements. The Formation that gets them takes the worse morale and fatigue of the two."""
    army = source.army
    numbers = battle.numbers
    moving = [troop for troop in source.living if troop.number in order.elements]
    source.troops = [troop for troop in source.troops if troop not in moving]
    if to is None:
        to = army.add(moving, recon=order.to == NEW_RECON)
        to.orders = source.orders
        to.jumped = source.jumped
        if not to.recon:
            to.at = source.at
            to.carrier = source.carrier
            to.inside = source.inside
    else:
        to.troops = to.troops + moving
        to.known = min(to.known, source.known)
        if not source.hidden:
            reveal(table, to)
        to.jumped = to.jumped or source.jumped
    to.morale = max(to.morale, source.morale)
    to.fatigue = max(to.fatigue, source.fatigue)
    # It loses MP only once in a turn, with the transfer that takes it past the free number of Elements.
    if to.received <= numbers.adjust_free_elements < to.received + len(moving):
        to.mp_lost += numbers.adjust_mp
    to.received += len(moving)
    to.refresh()
    source.refresh()
    if not source.living:
        army.remove(source, "merged")
    update_garrison(battle, to.at)
    names = listed(map(str, moving))
    table.record("transfer", f"{source.tag} gives {names} to {to}.", source=source.tag, to=to.tag)
