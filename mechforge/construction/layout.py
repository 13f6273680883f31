"""Laying a design out in its critical slots.

A "pinned" location, for which the design states every slot, is taken as it is. The other locations are
"open": they get their fixed systems, then the items listed for them, and last the "loose" items, such as heat
sinks, that may go wherever they fit. 1985 rulebook, "Complete The Equipment Tables".
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.construction import anatomy
from mechforge.construction.mounts import is_one_per_mech, read_slots
from mechforge.construction.packing import Need, pack
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Place
from mechforge.core.location import CT, HD, SIDE_TORSOS, Body, Location
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import Design, Entry
from mechforge.units.mech import Mount, Slot


class LooseItem(NamedTuple):
    """An item that we must find a location for: what fills its slots, how many, and where the file asks."""

    slot: Slot
    size: int
    place: Place


class Clash(NamedTuple):
    """The configurations of an OmniMech that no one layout of its base's loose `items` suits.

    It is not `proved` if the search was stopped at its limit.
    """

    configurations: tuple[str, ...]
    items: tuple[str, ...]
    proved: bool


@dataclass(slots=True, eq=False, repr=False)
class Layout:
    """What is in every critical slot, and where the design's file states it (a place, or a line number).

    If a design asks too much, a location holds more than its capacity, so that nothing is lost.
    """

    slots: dict[Location, list[Slot | None]] = field(default_factory=dict)
    places: dict[Location, Sequence[int | Place]] = field(default_factory=dict)
    overfull: dict[Location, int] = field(default_factory=dict)
    """The locations that the designer's own placing overfills, with the number of slots asked of each."""
    unfitted: list[LooseItem] = field(default_factory=list)
    """All the loose items, if they could not all be fitted."""
    room: int = 0
    """The free slots that there were for the `unfitted` items."""
    refitted: list[Location] = field(default_factory=list)
    """The arms that got a missing actuator back for the 1985 rules."""
    stated: dict[Location, list[Slot | None]] = field(default_factory=dict)
    """The slots as they were before the loose items went in, if the design has any open location or item."""
    clash: Clash | None = None


def is_jet(item: Equipment) -> bool:
    """Whether an item is a jump jet or an underwater maneuvering unit (UMU)."""
    return "jump-jet" in item.flags or item.id == "umu"


def is_sink_or_jet(item: Equipment) -> bool:
    """Whether an item is of a kind that a design counts, and need not list."""
    return item.category == "heat-sink" or is_jet(item)


def _sink_count(items: list[Equipment]) -> int:
    return sum(item.sink_count for item in items if item.category == "heat-sink")


def lay_out(design: Design, sizes: Sizes, catalogue: Catalogue, rules: str | None) -> Layout:
    """Put everything that a design has into critical slots."""
    all_pinned = len(design.pinned) >= len(design.frame.body.locations)
    if all_pinned and not design.equipment and rules != "1985":
        return _pinned_layout(design)
    fitter = Fitter(design, sizes, catalogue, rules)
    fitter.place_stated_items()
    fitter.add_sinks_and_jets()
    fitter.place_loose_items()
    return fitter.layout


def _pinned_layout(design: Design) -> Layout:
    """A layout that holds only the design's pinned locations."""
    layout = Layout()
    for location in design.frame.body.locations:
        slots, places = design.pinned.get(location, ((), ()))
        used = list(slots)
        # An MTF file may list twelve slots for a location that has six.
        while len(used) > location.capacity and used[-1] is None:
            used.pop()
        layout.slots[location] = used + [None] * (location.capacity - len(used))
        layout.places[location] = places
        if len(used) > location.capacity:
            layout.overfull[location] = len(used)
    return layout


class Fitter:
    """Makes the layout of a design, from what has the least choice of slots to what has the most.

    Call `place_stated_items`, `add_sinks_and_jets` and `place_loose_items`, in that order.
    """

    def __init__(self, design: Design, sizes: Sizes, catalogue: Catalogue, rules: str | None) -> None:
        layout = _pinned_layout(design)
        self.design = design
        self.sizes = sizes
        self.catalogue = catalogue
        self.rules = rules
        self.layout = layout
        self.frame = design.frame
        self.slots = layout.slots
        self.open_locations = [location for location in self.slots if location not in design.pinned]
        self.places: dict[Location, list[int | Place]] = {}
        for location, slots in self.slots.items():
            # A slot with no place of its own is reported at its location's list of equipment.
            padding = [design.place(f"equipment.{location}", "equipment")] * len(slots)
            self.places[location] = [*layout.places[location], *padding][: len(slots)]
        layout.places.update(self.places)
        # In each location, the slot from which the next item looks for room.
        self.cursor = dict.fromkeys(self.slots, 0)
        self.loose: list[LooseItem] = []

    def place_stated_items(self) -> None:
        """Place everything whose location is settled, and keep the rest as loose items."""
        entries = self.design.equipment
        pinned_items = [mount.item for mount in read_slots(self.slots, self.sizes).mounts]
        listed_items = [entry.slot.item for entry in entries if entry.slot]
        self.sizes.size_targeting_computer(pinned_items + listed_items)
        for location in self.open_locations:
            self.fit_systems(location)
        # A design made for today's rules is refitted for 1985. One that claims those rules is taken as it is.
        if self.rules == "1985" and self.design.rules != "1985":
            self.restore_actuators()
        for entry in entries:
            self.fit_entry(entry)
        self.finish_spread_items()
        if self.open_locations:
            self.add_structure_and_armor()
        for location, slots in self.slots.items():
            if len(slots) > location.capacity:
                self.layout.overfull[location] = len(slots)

    def put(self, slot: Slot, size: int, location: Location, at: Place, index: int | None = None) -> None:
        """Put an item of `size` slots in a location.

        It takes the free slots from `index`, or else the cursor, onward; then any gaps before that; and
        then slots past the location's capacity.
        """
        slots = self.slots[location]
        places = self.places[location]
        start = self.cursor[location] if index is None else index
        free = [number for number, held in enumerate(slots) if held is None]
        onward = [number for number in free if number >= start]
        before = [number for number in free if number < start]
        taken = (onward + before)[:size]
        for number in taken:
            slots[number] = slot
            places[number] = at
        overflow = size - len(taken)
        slots += [slot] * overflow
        places += [at] * overflow
        if taken and index is not None:
            self.cursor[location] = taken[-1] + 1

    def items_listed_in(self, location: Location) -> list[Equipment]:
        """The items that the design lists for a location, with the split weapons that reach into it."""
        items = []
        for entry in self.design.equipment:
            if entry.slot is None:
                continue
            if entry.location == location:
                items.append(entry.slot.item)
            if any(other == location for other, _, _ in entry.split):
                items.append(entry.slot.item)
        return items

    def fit_systems(self, location: Location) -> None:
        """Put in a location's fixed systems. Unless the design says, an arm keeps every actuator it can."""
        design = self.design
        items = self.items_listed_in(location)
        systems = anatomy.fixed_systems(self.sizes, location)
        if location in self.frame.body.arms:
            possible = min((anatomy.most_actuators(item, self.frame.omni) for item in items), default=4)
            systems = systems[: design.actuators.get(location, possible)]
        # Systems that the design places itself, such as an XL engine's side slots, are not added again.
        for item in items:
            if item.id in systems:
                last = max(index for index, system in enumerate(systems) if system == item.id)
                del systems[last]
        for index, system in enumerate(systems):
            if system != anatomy.GAP:
                at = design.place(f"actuators.{location}", system, f"equipment.{location}")
                self.put(Slot(self.catalogue[system]), 1, location, at, index)
        self.cursor[location] = 0

    def restore_actuators(self) -> None:
        """Give each arm back its lower arm and hand actuators, which every arm has under the 1985 rules."""
        for arm in self.frame.body.arms:
            slots = self.slots[arm]
            places = self.places[arm]
            for actuator in ("lower-arm-actuator", "hand-actuator"):
                if any(slot and slot.item.id == actuator for slot in slots):
                    continue
                index = anatomy.ARM_ACTUATORS.index(actuator)
                slots.insert(index, Slot(self.catalogue[actuator]))
                places.insert(index, self.design.place(f"actuators.{arm}", f"equipment.{arm}"))
                # The actuator uses up a free slot. If there is none, the arm is now overfull.
                if None in slots:
                    del places[slots.index(None)]
                    slots.remove(None)
                self.layout.refitted.append(arm)

    def fit_entry(self, entry: Entry) -> None:
        """Place one entry of the design's equipment, or keep it as a loose item if it names no location."""
        slot = entry.slot
        location = entry.location
        if slot is None:
            if location is not None:
                self.skip_a_free_slot(location)
            return
        if slot.item.slots == 0:
            return
        spread = "spread" in slot.item.flags
        size = 1 if spread else self.sizes.slots(slot.item, slot.size_kg)
        if location is None:
            if not spread:
                self.loose.append(LooseItem(slot, size, entry.place))
            return
        for other_location, piece_size, index in entry.split:
            self.put(slot, piece_size, other_location, entry.place, index)
            size -= piece_size
        self.put(slot, max(0, size), location, entry.place, entry.start)

    def skip_a_free_slot(self, location: Location) -> None:
        """Leave a gap, by moving the cursor past the next free slot."""
        for index, held in enumerate(self.slots[location]):
            if held is None and index >= self.cursor[location]:
                self.cursor[location] = index + 1
                return

    def slots_filled_by(self, item_id: str) -> Counter[Location]:
        """How many slots an item fills so far in each location."""
        filled: Counter[Location] = Counter()
        for location, slots in self.slots.items():
            for slot in slots:
                if slot and slot.item.id == item_id:
                    filled[location] += 1
        return filled

    def top_up(self, slot: Slot, total: int, pattern: dict[Location, int] | None, at: Place) -> None:
        """Add the slots that a spread item still lacks: by its pattern if it has one, or else loose."""
        filled = self.slots_filled_by(slot.item.id)
        if pattern is None:
            missing = total - filled.total()
            if self.frame.body == Body.LAM and slot.item.category not in anatomy.FILLERS:
                self.keep_together(slot, missing, list(filled), at)
            else:
                self.loose += [LooseItem(slot, 1, at)] * missing
            return
        for location, count in pattern.items():
            if location in self.open_locations and count > filled[location]:
                self.put(slot, count - filled[location], location, at)

    def keep_together(self, slot: Slot, missing: int, begun_in: list[Location], at: Place) -> None:
        """Add a spread item's missing slots in one location, as a LAM must have them."""
        if missing <= 0:
            return
        if begun_in and begun_in[0] in self.open_locations:
            self.put(slot, missing, begun_in[0], at)
        else:
            self.loose.append(LooseItem(slot, missing, at))

    def finish_spread_items(self) -> None:
        """Complete the items whose slots are spread over the 'Mech, such as a myomer or tracks."""
        spread: dict[str, tuple[Slot, Place]] = {}
        for entry in self.design.equipment:
            slot = entry.slot
            if slot and "spread" in slot.item.flags and slot.item.category not in anatomy.FILLERS:
                spread[slot.item.id] = (slot, entry.place)
        for item_id in self.implied_items():
            at = self.design.place("jump_booster", "body")
            spread.setdefault(item_id, (Slot(self.catalogue[item_id]), at))
        for slot, at in spread.values():
            if not self.open_locations and self.slots_filled_by(slot.item.id):
                continue
            self.top_up(slot, self.sizes.slots(slot.item), anatomy.slot_pattern(slot.item, self.sizes), at)

    def implied_items(self) -> list[str]:
        """The ids of the items that follow from the chassis, and that a design need not list."""
        implied = []
        if self.frame.booster_mp:
            implied.append("is-mechanical-jump-booster")
        if self.frame.body == Body.QUADVEE:
            implied.append("clan-quadvee-wheels" if self.frame.wheeled else "tracks")
        return implied

    def add_structure_and_armor(self) -> None:
        """Add the slots that endo steel, ferro-fibrous armor and the like still lack."""
        frame = self.frame
        sizes = self.sizes
        # No number of structure slots is known for a FrankenMech, so it has only those that it lists.
        if frame.structure.filler and not frame.donors:
            filler = Slot(self.catalogue[frame.structure.filler])
            self.top_up(filler, sizes.halved(frame.structure.slots), None, self.design.place("structure"))
        whole_pattern = anatomy.armor_pattern(sizes)
        for kind in dict.fromkeys(frame.armor_types.values()):
            if not kind.filler:
                continue
            pattern = None
            if whole_pattern is not None:
                covered = [location for location in whole_pattern if frame.armor_types[location] is kind]
                pattern = {location: whole_pattern[location] for location in covered}
            at = self.design.place("armor_type", "armor")
            self.top_up(Slot(self.catalogue[kind.filler]), sizes.halved(kind.slots), pattern, at)

    def add_sinks_and_jets(self) -> None:
        """Add, as loose items, the heat sinks and jump jets that the design counts but does not list."""
        listed: list[Mount | Slot] = [*read_slots(self.slots, self.sizes).mounts]
        listed += [loose.slot for loose in self.loose]
        items = [each.item for each in listed]
        fixed_items = [each.item for each in listed if not each.pod]
        if self.open_locations or self.rules == "1985":
            self.add_sinks(items, fixed_items)
        if self.open_locations:
            self.add_jets(items, fixed_items)

    def add_sinks(self, items: list[Equipment], fixed_items: list[Equipment]) -> None:
        """Add the heat sinks that are neither among these items nor in the engine."""
        frame = self.frame
        in_engine = anatomy.sinks_in_engine(frame, self.rules)
        missing = frame.heat_sinks - in_engine - _sink_count(items)
        if self.design.base:
            fixed = self.design.base.frame.heat_sinks - in_engine - _sink_count(fixed_items)
            fixed = max(0, min(fixed, missing))
            sinks = [Slot(sink, pod=True) for sink in self.sink_items(missing - fixed)]
            sinks += [Slot(sink) for sink in self.sink_items(fixed)]
        else:
            in_pods = 0
            if frame.omni and frame.base_heat_sinks is not None:
                in_pods = frame.heat_sinks - frame.base_heat_sinks
            sinks = []
            for sink in self.sink_items(missing):
                in_pods -= sink.sink_count
                sinks.append(Slot(sink, pod=in_pods >= 0))
        at = self.design.place("heat_sinks")
        self.loose += [LooseItem(sink, self.sizes.slots(sink.item), at) for sink in sinks]

    def sink_items(self, count: int) -> Iterator[Equipment]:
        """The items that make up a number of heat sinks. Compact ones go two to a slot."""
        if self.frame.sink.id == "is-compact-heat-sink" and count > 0:
            pairs, count = divmod(count, 2)
            yield from [self.catalogue["is-compact-heat-sinks-pair"]] * pairs
        yield from [self.frame.sink] * count

    def add_jets(self, items: list[Equipment], fixed_items: list[Equipment]) -> None:
        """Add the jump jets, or underwater maneuvering units (UMUs), that are not among these items."""
        design = self.design
        missing = design.jump_mp - self.jet_count(items)
        fixed = design.base.jump_mp - self.jet_count(fixed_items) if design.base else missing
        size = self.sizes.slots(design.jet)
        for number in range(missing):
            self.loose.append(LooseItem(Slot(design.jet, pod=number >= fixed), size, design.place("jump")))

    def jet_count(self, items: list[Equipment]) -> int:
        """How many of these items count toward the design's `jump`."""
        if self.design.jet.id == "umu":
            return sum(item.id == "umu" for item in items)
        return sum("jump-jet" in item.flags for item in items)

    def need_of(self, loose: LooseItem) -> Need:
        """The room that a loose item needs. Jump jets prefer the legs, and the rest the side torsos."""
        body = self.frame.body
        item = loose.slot.item
        preferred: tuple[tuple[Location, ...], ...]
        if item.category == "movement" and not is_one_per_mech(item):
            preferred = (body.legs, SIDE_TORSOS, (CT,), body.arms, (HD,))
        else:
            preferred = (SIDE_TORSOS, body.arms, body.legs, (CT,), (HD,))
        allowed = self.locations_for(loose.slot)
        tiers = [tuple(location for location in tier if location in allowed) for tier in preferred]
        return Need(loose.size, tuple(tiers), apart=anatomy.is_bridge_layer(item))

    def locations_for(self, slot: Slot) -> list[Location]:
        """Where a loose item may go, given how it is mounted and what has been placed already."""
        allowed = list(anatomy.allowed_locations(slot.item, self.frame))
        if slot.rear:
            allowed = [location for location in allowed if location not in self.frame.body.arms]
        if slot.turret:
            mounts = read_slots(self.slots, self.sizes).mounts
            served = anatomy.turret_locations(mount for mount in mounts if "turret" in mount.item.flags)
            # If no turret can hold it, the rules on turrets will say so.
            allowed = [location for location in allowed if location in served] or allowed
        if anatomy.is_bridge_layer(slot.item):
            mounts = read_slots(self.slots, self.sizes).mounts
            taken = [mount.location for mount in mounts if anatomy.is_bridge_layer(mount.item)]
            allowed = [location for location in allowed if location not in taken]
        return allowed

    def room_for_loose_items(self) -> dict[Location, int]:
        """The free slots of each location that may take a loose item."""
        return {location: self.free_slots(location) for location in self.open_locations or self.slots}

    def place_loose_items(self, homes: list[Location] | None = None) -> None:
        """Place the loose items, in the `homes` given or else wherever they fit.

        If they cannot all fit, record that, and put each where most is free.
        """
        self.layout.stated = {location: list(slots) for location, slots in self.slots.items()}
        free = self.room_for_loose_items()
        needs = [self.need_of(loose) for loose in self.loose]
        if homes is None:
            homes = pack(needs, free)
        if homes is None:
            self.layout.unfitted = self.loose
            self.layout.room = sum(free.values())
        for number, loose in enumerate(self.loose):
            if homes:
                home = homes[number]
            else:
                choices = [location for tier in needs[number].tiers for location in tier]
                home = max(choices, key=self.free_slots, default=CT)
            self.put(loose.slot, loose.size, home, loose.place)
        self.mark_armored_slots()

    def free_slots(self, location: Location) -> int:
        return self.slots[location].count(None)

    def mark_armored_slots(self) -> None:
        """Give component armor to the slots that the design names by number."""
        for location, index in self.design.armored:
            slots = self.slots.get(location, [])
            slot = slots[index] if index < len(slots) else None
            if slot:
                slots[index] = slot._replace(armored=True)
