"""What a vehicle carries, as the lines of its weapon list and the tallies of its ammunition."""

from collections import Counter
from collections.abc import Iterator, Mapping

from mechforge.kinds.vehicle.damage import structure_track
from mechforge.kinds.vehicle.frame import Location
from mechforge.kinds.vehicle.vehicle import Vehicle, VehicleMount
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.kinds.vehicle.diagram import short_name
from mechforge.sheets.record.inventory import Line, Placed, Tally, gear_line, modes_of, weapon_lines
from mechforge.sheets.record.names import bin_name, boxes_of
from mechforge.units.tracks import item_tracks
from mechforge.units.weapons import is_fired

# Items whose size is a count, and what they count.
_COUNTED = {"mash": "operating theaters", "drone-carrier-control": "drones"}


class Inventory:
    """The items of one vehicle, with its saved damage."""

    def __init__(self, vehicle: Vehicle, marked: Mapping[str, int], ruleset: Ruleset) -> None:
        self._vehicle = vehicle
        self._marked = marked
        self._ruleset = ruleset
        self._tracks = item_tracks(vehicle.mounts)

    def lines(self) -> list[Line]:
        """The weapon list: weapons with the longest range first, then other equipment, then bays."""
        vehicle = self._vehicle
        addons = {mount.addon for mount in vehicle.mounts}
        kinds: dict[object, list[VehicleMount]] = {}
        for mount in vehicle.mounts:
            item = mount.item
            has_a_tally = item.is_ammunition or boxes_of(item, self._ruleset)
            if not has_a_tally and mount not in addons:
                kinds.setdefault((item, mount.addon and mount.addon.item, mount.size), []).append(mount)
        fired = [mounts for mounts in kinds.values() if is_fired(mounts[0].item)]
        fired.sort(key=lambda mounts: (not mounts[0].item.is_weapon, -max(mounts[0].item.ranges)))
        lines: list[Line] = []
        for mounts in fired:
            modes = modes_of(mounts[0].item, vehicle, self._ruleset)
            lines += weapon_lines(vehicle.tech, list(map(self._placed, mounts)), modes, self._ruleset)
        for mounts in kinds.values():
            if mounts not in fired:
                lines += self._gear_lines(mounts)
        return [*lines, *self._bay_lines()]

    def _placed(self, mount: VehicleMount) -> Placed:
        where = short_name(mount.location) + (" (S)" if mount.sponson else "")
        return Placed(mount, where, self._is_wrecked(mount))

    def _is_wrecked(self, mount: VehicleMount) -> bool:
        """Whether the item was hit, or its location is destroyed."""
        structure_lost = self._marked.get(structure_track(mount.location), 0)
        is_gone = structure_lost >= self._vehicle.structure.get(mount.location, 1)
        return is_gone or self._tracks[mount] in self._marked

    def _gear_lines(self, mounts: list[VehicleMount]) -> Iterator[Line]:
        """A line for those of one kind of equipment that are whole, and one for those that are not."""
        first = mounts[0]
        size_kg = first.mass_kg if first.item.mass_kg == "sized" and first.item.id not in _COUNTED else 0
        for wrecked in (False, True):
            placed = [each for each in map(self._placed, mounts) if each.wrecked == wrecked]
            if placed:
                line = gear_line(self._vehicle.tech, placed, size_kg, self._ruleset, with_heat=False)
                counted = f"; {_COUNTED[first.item.id]}: {first.size:g}" if first.item.id in _COUNTED else ""
                yield Line(line.name, line.count, note=line.note + counted, wrecked=wrecked)

    def _bay_lines(self) -> Iterator[Line]:
        vehicle = self._vehicle
        for (holds, mass_kg), count in Counter((bay.holds, bay.mass_kg) for bay in vehicle.bays).items():
            tons = f"{mass_kg / 1000:g} {'ton' if mass_kg == 1000 else 'tons'}"
            name = "Troop space" if holds == "troops" else "Cargo bay"
            yield Line(name, count, note=tons if count == 1 else f"{tons} each")
        if vehicle.frame.extra_seats:
            yield Line("Extra seat", vehicle.frame.extra_seats)

    def bins(self) -> list[Tally]:
        """A tally for each ammunition bin, and for each location's one-shot weapons of a kind."""
        tallies = []
        for mount in self._vehicle.all("ammunition"):
            track = self._tracks[mount]
            where = "" if mount.location == Location.BODY else short_name(mount.location)
            left = mount.shots - self._marked.get(track, 0)
            tallies.append(Tally(bin_name(mount.item), where, mount.shots, left, track))
        single: dict[tuple[str, str], list[Placed]] = {}
        for placed in map(self._placed, self._vehicle.all("one-shot")):
            single.setdefault((placed.mount.item.name, placed.where), []).append(placed)
        for (name, where), launchers in single.items():
            left = sum(not launcher.wrecked for launcher in launchers)
            tallies.append(Tally(name, where, len(launchers), left, f"one-shot {name} {where}"))
        return sorted(tallies, key=lambda tally: tally.name)

    def modular_armor(self) -> list[Tally]:
        tallies = []
        for mount in self._vehicle.mounts:
            if points := boxes_of(mount.item, self._ruleset):
                left = 0 if self._is_wrecked(mount) else points
                where = short_name(mount.location)
                tallies.append(Tally(mount.item.name, where, points, left, self._tracks[mount]))
        return tallies
