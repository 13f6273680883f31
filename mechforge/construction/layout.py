"""Laying a design out in its slots: pinned locations as they are, then listed items, then all the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mechforge.construction import anatomy
from mechforge.construction.mounts import gather, is_single
from mechforge.construction.packing import Need, pack
from mechforge.construction.sizes import Sizes
from mechforge.core.diagnostic import Place
from mechforge.core.location import CT, HD, SIDE_TORSOS, Body, Location
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.equipment import Equipment
from mechforge.units.design import Design, Entry
from mechforge.units.mech import Slot


@dataclass(slots=True)
class Layout:
    """A location holds more than its capacity where a design asks too much, so that nothing is lost.

    `overfull` gives the slots asked of such locations by the designer's own placing. `homeless` lists what
    we had to place, each with its slots, if that did not fit in `room`.
    """

    slots: dict[Location, list[Slot | None]] = field(default_factory=dict)
    places: dict[Location, Sequence[int | Place]] = field(default_factory=dict)
    overfull: dict[Location, int] = field(default_factory=dict)
    homeless: list[tuple[Slot, int, Place]] = field(default_factory=list)
    room: int = 0
    refitted: list[Location] = field(default_factory=list)


def lay_out(design: Design, sizes: Sizes, catalogue: Catalogue, rules: str | None) -> Layout:
    layout = Layout()
    for location in design.frame.body.locations:
        slots, places = design.pinned.get(location, ((), ()))
        used = list(slots)
        while len(used) > location.capacity and used[-1] is None:
            used.pop()
        layout.slots[location] = used + [None] * (location.capacity - len(used))
        layout.places[location] = places
        if len(used) > location.capacity:
            layout.overfull[location] = len(used)
    if len(design.pinned) < len(layout.slots) or design.equipment or rules == "1985":
        _Fitter(design, sizes, catalogue, rules, layout).fit()
    return layout


class _Fitter:
    def __init__(
        self, design: Design, sizes: Sizes, catalogue: Catalogue, rules: str | None, layout: Layout
    ) -> None:
        self.design, self.sizes, self.catalogue, self.rules, self.layout = (
            design,
            sizes,
            catalogue,
            rules,
            layout,
        )
        self.frame = design.frame
        self.slots = layout.slots
        self.open = [location for location in self.slots if location not in design.pinned]
        self.places: dict[Location, list[int | Place]] = {}
        for location, slots in self.slots.items():
            unplaced = [design.place(f"equipment.{location}", "equipment")] * len(slots)
            self.places[location] = [*layout.places[location], *unplaced][: len(slots)]
        layout.places.update(self.places)
        self.cursor = dict.fromkeys(self.slots, 0)
        self.loose: list[tuple[Slot, int, Place]] = []
        # A design made for today's rules is refitted for 1985; one that claims those rules is taken as it is.
        self.refit = rules == "1985" and design.rules != "1985"

    def fit(self) -> None:
        entries = self.design.equipment
        pinned = gather(self.slots, self.sizes).mounts
        self.sizes.aim_at([*(mount.item for mount in pinned), *(e.slot.item for e in entries if e.slot)])
        for location in self.open:
            self.fit_systems(location)
        if self.refit:
            self.restore_actuators()
        for entry in entries:
            self.fit_entry(entry)
        self.finish_spread_items()
        self.add_fillers()
        for location, slots in self.slots.items():
            if len(slots) > location.capacity:
                self.layout.overfull[location] = len(slots)
        self.add_sinks_and_jets()
        self.fit_loose()
        for location, index in self.design.armored:
            if index < len(self.slots.get(location, ())) and (slot := self.slots[location][index]):
                self.slots[location][index] = slot._replace(armored=True)

    def put(self, slot: Slot, size: int, location: Location, at: Place, index: int | None = None) -> None:
        """Fill free slots from `index` or the cursor on; then any gaps above; then past the capacity."""
        slots, places = self.slots[location], self.places[location]
        start = self.cursor[location] if index is None else index
        free = sorted((n for n, held in enumerate(slots) if held is None), key=lambda n: n < start)[:size]
        for number in free:
            slots[number], places[number] = slot, at
        slots += [slot] * (size - len(free))
        places += [at] * (size - len(free))
        if free and index is not None:
            self.cursor[location] = free[-1] + 1

    def fit_systems(self, location: Location) -> None:
        design = self.design
        here = [e.slot.item for e in design.equipment if e.slot and e.location == location]
        here += [e.slot.item for e in design.equipment if e.slot and any(p[0] == location for p in e.split)]
        systems = anatomy.fixed_systems(self.sizes, location)
        if location in self.frame.body.arms:
            fitting = min((anatomy.most_actuators(item, self.frame.omni) for item in here), default=4)
            systems = systems[: design.actuators.get(location, fitting)]
        # Systems that the design places itself, such as an XL engine's side slots, are not added again.
        for item in here:
            if item.id in systems:
                del systems[len(systems) - 1 - systems[::-1].index(item.id)]
        for index, system in enumerate(systems):
            if system != "-":
                at = design.place(f"actuators.{location}", system, f"equipment.{location}")
                self.put(Slot(self.catalogue[system]), 1, location, at, index)
        self.cursor[location] = 0

    def restore_actuators(self) -> None:
        for arm in self.frame.body.arms:
            slots, places = self.slots[arm], self.places[arm]
            for index, actuator in enumerate(anatomy.ARM_ACTUATORS[2:], 2):
                if not any(slot and slot.item.id == actuator for slot in slots):
                    slots.insert(index, Slot(self.catalogue[actuator]))
                    places.insert(index, self.design.place(f"actuators.{arm}", f"equipment.{arm}"))
                    if None in slots:
                        del places[slots.index(None)]
                        slots.remove(None)
                    self.layout.refitted.append(arm)

    def fit_entry(self, entry: Entry) -> None:
        slot, location = entry.slot, entry.location
        if slot is None:
            if location is not None:
                free = [
                    n
                    for n, held in enumerate(self.slots[location])
                    if held is None and n >= self.cursor[location]
                ]
                self.cursor[location] = free[0] + 1 if free else self.cursor[location]
            return
        spread = "spread" in slot.item.flags
        size = 1 if spread else self.sizes.slots(slot.item, slot.size_kg)
        if location is None:
            if not spread:
                self.loose.append((slot, size, entry.place))
            return
        for other, piece, index in entry.split:
            self.put(slot, piece, other, entry.place, index)
            size -= piece
        self.put(slot, max(0, size), location, entry.place, entry.start)

    def held(self, item_id: str) -> Counter[Location]:
        return Counter(
            where for where, slots in self.slots.items() for s in slots if s and s.item.id == item_id
        )

    def top_up(self, slot: Slot, total: int, wanted: dict[Location, int] | None, at: Place) -> None:
        """Add the slots that a spread item still lacks."""
        held = self.held(slot.item.id)
        if wanted is None:
            self.loose += [(slot, 1, at)] * (total - held.total())
            return
        for location, count in wanted.items():
            if location in self.open and count > held[location]:
                self.put(slot, count - held[location], location, at)

    def finish_spread_items(self) -> None:
        design, catalogue = self.design, self.catalogue
        spread = {
            entry.slot.item.id: (entry.slot, entry.place)
            for entry in design.equipment
            if entry.slot
            and "spread" in entry.slot.item.flags
            and entry.slot.item.category not in anatomy.FILLERS
        }
        implied = ["is-mechanical-jump-booster"] * bool(self.frame.booster_mp)
        if self.frame.body == Body.QUADVEE:
            implied.append("clan-quadvee-wheels" if self.frame.wheeled else "tracks")
        for item_id in implied:
            spread.setdefault(item_id, (Slot(catalogue[item_id]), design.place("jump_booster", "body")))
        for slot, at in spread.values():
            if not self.open and self.held(slot.item.id):
                continue
            self.top_up(slot, self.sizes.slots(slot.item), anatomy.pattern(slot.item, self.sizes), at)

    def add_fillers(self) -> None:
        frame, sizes = self.frame, self.sizes
        if frame.structure.filler and self.open:
            filler = Slot(self.catalogue[frame.structure.filler])
            self.top_up(filler, sizes.halved(frame.structure.slots), None, self.design.place("structure"))
        wanted = anatomy.armor_pattern(sizes)
        for kind in dict.fromkeys(frame.armor_types.values()):
            if kind.filler and self.open:
                own = wanted and {where: n for where, n in wanted.items() if frame.armor_types[where] is kind}
                at = self.design.place("armor_type", "armor")
                self.top_up(Slot(self.catalogue[kind.filler]), sizes.halved(kind.slots), own, at)

    def add_sinks_and_jets(self) -> None:
        design, frame = self.design, self.frame
        items = [mount.item for mount in gather(self.slots, self.sizes).mounts]
        items += [slot.item for slot, _, _ in self.loose]
        if self.open or self.rules == "1985":
            slotted = sum(
                int(item.flags.get("counts-as", 1)) for item in items if item.category == "heat-sink"
            )
            missing = frame.heat_sinks - slotted - anatomy.sinks_in_engine(frame, self.rules)
            fixed = frame.heat_sinks if frame.base_heat_sinks is None else frame.base_heat_sinks
            pods = frame.heat_sinks - fixed if frame.omni else 0
            for number, sink in enumerate(self.sinks(missing)):
                slot = Slot(sink, pod=number < pods)
                self.loose.append((slot, self.sizes.slots(sink), design.place("heat_sinks")))
        if self.open:
            jets = sum(
                item.id == "umu" if design.jet.id == "umu" else "jump-jet" in item.flags for item in items
            )
            jet = (Slot(design.jet), self.sizes.slots(design.jet), design.place("jump"))
            self.loose += [jet] * (design.jump_mp - jets)

    def sinks(self, count: int) -> Iterator[Equipment]:
        """Compact sinks go two to a slot."""
        if self.frame.sink.id == "is-compact-heat-sink" and count > 0:
            yield from [self.catalogue["is-compact-heat-sinks-pair"]] * (count // 2)
            count %= 2
        yield from [self.frame.sink] * count

    def need(self, slot: Slot, size: int) -> Need:
        body, item = self.frame.body, slot.item
        tiers: tuple[tuple[Location, ...], ...] = (SIDE_TORSOS, body.arms, body.legs, (CT,), (HD,))
        if item.category == "movement" and not is_single(item):
            tiers = (body.legs, SIDE_TORSOS, (CT,), body.arms, (HD,))
        allowed = anatomy.allowed_locations(item, self.frame)
        return Need(size, tuple(tuple(where for where in tier if where in allowed) for tier in tiers))

    def fit_loose(self) -> None:
        usable = self.open or list(self.slots)
        free = {location: self.slots[location].count(None) for location in usable}
        needs = [self.need(slot, size) for slot, size, _ in self.loose]
        homes = pack(needs, free)
        if homes is None:
            self.layout.homeless, self.layout.room = self.loose, sum(free.values())
        for number, (slot, size, at) in enumerate(self.loose):
            choices = [where for tier in needs[number].tiers for where in tier] or [CT]
            home = homes[number] if homes else max(choices, key=lambda where: self.slots[where].count(None))
            self.put(slot, size, home, at)
