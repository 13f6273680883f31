"""Laying out all the configurations of an OmniMech around one base chassis.

The base's loose items (its structure, armor and myomer slots, its heat sinks and its jump jets) lie in the
same locations in every configuration. Their order within a location is free.
"""

from collections import Counter
from collections.abc import Sequence

from mechforge.construction.layout import Clash, Fitter, is_jet, is_sink_or_jet
from mechforge.construction.mounts import read_slots
from mechforge.construction.packing import Need, pack
from mechforge.construction.shared_packing import Pods, Steps, TooIntricateError, pack_shared
from mechforge.core.location import Location
from mechforge.units.mech import Mount, Slot

Plan = Counter[tuple[Slot, Location]]
"""How many of each of the base's loose items lie in each location."""


def lay_out_configurations(base: Fitter, fitters: Sequence[Fitter]) -> None:
    """Fill the layouts of a base and of its configurations.

    If no one layout of the base suits them all, each is laid out by itself, and every layout records the
    clash.
    """
    base.place_stated_items()
    base.add_sinks_and_jets()
    fixed = Counter(loose.slot for loose in base.loose if not loose.slot.pod)
    for fitter in fitters:
        fitter.place_stated_items()
        if not fitter.design.imported:
            _mark_pods(fitter, base, fixed)
        fitter.add_sinks_and_jets()

    # A configuration that cannot be built even by itself has a fault of its own, and no say in the layout.
    configurations = [_Configuration(fitter, base, fixed) for fitter in fitters] if fixed else []
    sharing = [each for each in configurations if each.can_share]
    outcome = _shared_plan(sharing, fixed) if sharing else Plan()
    homes = {}
    if isinstance(outcome, Clash):
        for fitter in (base, *fitters):
            fitter.layout.clash = outcome
    else:
        homes = {each.fitter: each.homes_under(outcome) for each in sharing}
    for fitter in (base, *fitters):
        fitter.place_loose_items(homes.get(fitter))


def _mark_pods(fitter: Fitter, base: Fitter, fixed: Counter[Slot]) -> None:
    """Settle which of the items that a YAML configuration places are pods.

    Its heat sinks and jump jets are pods as far as it has more than the base. Any further ones are the
    base's own, which it has chosen to place. Whatever else it adds to a pinned location is a pod.
    """
    in_base = read_slots(base.slots, base.sizes).mounts
    base_items = {mount.item for mount in in_base} | {slot.item for slot in fixed}
    base_jets = max(base.design.jump_mp, sum(is_jet(mount.item) for mount in in_base))
    jets_added = fitter.design.jump_mp - base_jets
    sinks_added = fitter.frame.heat_sinks - base.frame.heat_sinks
    unplaced = fixed.copy()
    for mount in _added_mounts(fitter, in_base):
        item = mount.item
        if is_sink_or_jet(item):
            added = jets_added if is_jet(item) else sinks_added
            pod = added > 0 or not unplaced[Slot(item)]
            if not pod:
                unplaced[Slot(item)] -= 1
            elif is_jet(item):
                jets_added -= 1
            else:
                sinks_added -= item.sink_count
        elif mount.location in fitter.design.pinned and "fixed-only" not in item.flags:
            pod = mount.pod or "spread" not in item.flags or item not in base_items
        else:
            continue
        for location, index in mount.positions:
            slot = fitter.slots[location][index]
            if slot:
                partner = slot.partner and slot.partner._replace(pod=pod)
                fitter.slots[location][index] = slot._replace(pod=pod, partner=partner)


def _added_mounts(fitter: Fitter, in_base: Sequence[Mount]) -> list[Mount]:
    """The items that a configuration places and its base does not, those that are marked as pods first."""
    unmatched = Counter((mount.item, mount.location, mount.rear) for mount in in_base)
    added = []
    for mount in sorted(read_slots(fitter.slots, fitter.sizes).mounts, key=lambda mount: mount.pod):
        key = (mount.item, mount.location, mount.rear)
        if unmatched[key]:
            unmatched[key] -= 1
        else:
            added.append(mount)
    return sorted(added, key=lambda mount: not mount.pod)


def _placed(fitter: Fitter, fixed: Counter[Slot]) -> Plan:
    """Where a design itself puts the kinds of item that it need not list, such as endo steel."""
    placed = Plan()
    for kind in fixed:
        if "spread" in kind.item.flags or is_sink_or_jet(kind.item):
            size = 1 if "spread" in kind.item.flags else fitter.sizes.slots(kind.item)
            for location, slots in fitter.slots.items():
                placed[kind, location] = slots.count(kind) // size
    return +placed


class _Configuration:
    """One configuration's part in the search. Its loose items go by their numbers in `fitter.loose`."""

    def __init__(self, fitter: Fitter, base: Fitter, fixed: Counter[Slot]) -> None:
        self.fitter = fitter
        self.free = fitter.room_for_loose_items()
        self.needs = [fitter.need_of(loose) for loose in fitter.loose]
        self.placed = _placed(fitter, fixed) - _placed(base, fixed)
        """The base's loose items for which this configuration names a location."""
        self.from_base: list[int] = []
        self.pods: list[int] = []
        self.need_of_kind: dict[Slot, Need] = {}
        unplaced = fixed.copy()
        unplaced.subtract(kind for kind, _ in self.placed.elements())
        for number, loose in enumerate(fitter.loose):
            if unplaced[loose.slot] > 0:
                unplaced[loose.slot] -= 1
                self.from_base.append(number)
                self.need_of_kind[loose.slot] = self.needs[number]
            else:
                self.pods.append(number)

        homes = None if fitter.layout.overfull else pack(self.needs, self.free)
        self.can_share = homes is not None and not any(unplaced.values())
        self.homes_alone = homes or []
        self.plan_alone = self.placed.copy()
        if homes:
            self.plan_alone.update((fitter.loose[number].slot, homes[number]) for number in self.from_base)

    def pods_under(self, plan: Plan) -> Pods | None:
        """The pods, and the room that a plan leaves for them. None if the plan itself does not fit."""
        if self.placed - plan:
            return None
        free = dict(self.free)
        for (kind, location), count in (plan - self.placed).items():
            if kind not in self.need_of_kind or location not in free:
                return None
            free[location] -= count * self.need_of_kind[kind].size
            if free[location] < 0:
                return None
        return Pods([self.needs[number] for number in self.pods], free)

    def homes_under(self, plan: Plan) -> list[Location] | None:
        """A location for each loose item, if the pods fit around the base's plan."""
        if plan == self.plan_alone:
            return self.homes_alone
        pods = self.pods_under(plan)
        pod_homes = pack(pods.needs, pods.free) if pods else None
        if pod_homes is None:
            return None
        homes = dict(zip(self.pods, pod_homes, strict=True))
        planned: dict[Slot, list[Location]] = {}
        for kind, location in (plan - self.placed).elements():
            planned.setdefault(kind, []).append(location)
        for number in self.from_base:
            homes[number] = planned[self.fitter.loose[number].slot].pop()
        return [homes[number] for number in sorted(homes)]


def _shared_plan(configurations: list[_Configuration], fixed: Counter[Slot]) -> Plan | Clash:
    """A plan that suits every configuration, or else the fewest of them that no plan suits.

    A plan for a few demanding configurations usually suits the rest. So each configuration joins the search
    only when the plan found so far fails it.
    """
    steps = Steps()
    demanding: list[_Configuration] = []
    plan: Plan | None = configurations[0].plan_alone
    names = tuple(dict.fromkeys(kind.item.name for kind in fixed))

    def clash(*, proved: bool) -> Clash:
        in_order = (each for each in configurations if each in demanding)
        return Clash(tuple(each.fitter.design.configuration for each in in_order), names, proved)

    try:
        while plan is not None:
            failed = next((each for each in configurations if each.homes_under(plan) is None), None)
            if failed is None:
                return plan
            demanding.append(failed)
            plan = _plan_for(demanding, fixed, steps)
        for each in demanding[:-1]:
            others = [other for other in demanding if other is not each]
            if _plan_for(others, fixed, steps) is None:
                demanding = others
    except TooIntricateError:
        return clash(proved=plan is None)
    return clash(proved=True)


def _plan_for(configurations: list[_Configuration], fixed: Counter[Slot], steps: Steps) -> Plan | None:
    """A plan that suits these configurations, or None if there is none."""
    plan = Plan()
    for each in configurations:
        plan |= each.placed
    planned = Counter(kind for kind, _ in plan.elements())
    if planned - fixed:
        return None
    all_pods = []
    for each in configurations:
        pods = each.pods_under(plan)
        if pods is None:
            return None
        all_pods.append(pods)
    kinds = list((fixed - planned).elements())
    # A targeting computer's size follows each configuration's weapons, so the largest counts.
    needs = [max((each.need_of_kind[kind] for each in configurations), key=_size) for kind in kinds]
    homes = pack_shared(needs, all_pods, steps)
    if homes is None:
        return None
    plan.update(zip(kinds, homes, strict=True))
    return plan


def _size(need: Need) -> int:
    return need.size
