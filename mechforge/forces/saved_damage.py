"""A roster's damage, fitted to the design that it is on."""

from collections.abc import Mapping
from dataclasses import replace

from mechforge.core.diagnostic import Code, Diagnostic, Place
from mechforge.core.location import ON_A_QUAD, Location
from mechforge.core.text import listed, match_key
from mechforge.formats.roster_blocks import DamageBlock
from mechforge.formats.roster_file import UnitEntry
from mechforge.formats.roster_listing import Imported
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign
from mechforge.units.force import SavedDamage, Unit
from mechforge.units.marks import CardMarks, ElementMarks
from mechforge.units.mech import Mech, Position

MISFIT = Code(
    "damage-misfit", "Saved damage names points, a slot or a load that the design lacks.", "warning"
)


def with_marks(unit: Unit, given: UnitEntry, usual_percent: float) -> Unit:
    """The unit with what its entry marks at the coarser scales, not yet fitted to its card and element.

    `usual_percent` is what its formation has lost.
    """
    if percent := usual_percent if given.percent_lost is None else given.percent_lost:
        percent = int(percent) if percent == int(percent) else percent  # It is written back as it was typed.
        unit = replace(unit, percent_lost=percent, entry={**unit.entry, "percent_lost": percent})
    if given.card_marked:
        unit = replace(unit, card_marks=CardMarks(**given.card_marked.model_dump()))
    if given.boxes_marked:
        unit = replace(unit, element_marks=ElementMarks(**given.boxes_marked.model_dump(exclude={"seed"})))
    return unit


def damage_of(
    unit: Unit, given: UnitEntry, imported: Imported, ruleset: Ruleset, found: list[Diagnostic]
) -> SavedDamage | None:
    """None for a unit that is whole. What does not fit it is added to `found`."""
    if not unit.mech:
        return _marked_tracks(unit, unit.design, given, imported, ruleset, found) if unit.design else None
    fitter = _Fitter(unit.mech, imported, ruleset)
    damage = None
    if given.damage:
        damage = fitter.fitted(given.damage)
        if given.damage.marked:
            fitter.misfits.append("is a 'Mech, so the damage under `marked:` is not read")
    found += _misfits(unit.name, fitter.misfits, unit.place)
    return None if damage == SavedDamage() else damage


def _marked_tracks(
    unit: Unit,
    design: BuiltDesign,
    given: UnitEntry,
    imported: Imported,
    ruleset: Ruleset,
    found: list[Diagnostic],
) -> SavedDamage | None:
    """The damage of any kind but a 'Mech: the boxes marked on its tracks."""
    tracks = design.tracks
    misfits: list[str] = []
    stated: Mapping[str, int] = {}
    if imported.entity is not None:
        from mechforge.formats.mul_tracks import read_marks

        stated = read_marks(imported.entity, design, ruleset, misfits) if tracks else {}
    elif given.damage:
        stated = given.damage.marked
        if given.damage.model_dump(exclude_defaults=True, exclude={"marked"}):
            misfits.append("is no 'Mech, so only the damage under `marked:` is read")

    by_key = {match_key(track.name): track for track in tracks}
    marked = {}
    for name, boxes in stated.items():
        track = by_key.get(match_key(name))
        if track is None:
            known = listed(f"`{each.name}`" for each in tracks) or "none"
            misfits.append(f"has no row of boxes called `{name}`; it has {known}")
        elif boxes:
            if boxes > track.boxes:
                misfits.append(f"has only {track.boxes} boxes of {track.name} to mark")
            marked[track.name] = min(boxes, track.boxes)
    found += _misfits(unit.name, misfits, unit.place)
    return SavedDamage(marked=marked) if marked else None


def _misfits(name: str, misfits: list[str], at: Place) -> list[Diagnostic]:
    remedy = "correct it, or check that the library's design is the one that was played"
    return [MISFIT(f"{name} {misfit}", at, remedy) for misfit in dict.fromkeys(misfits)]


class _Fitter:
    """Fits saved damage to a design, and lists in `misfits` whatever the design has no place for."""

    def __init__(self, mech: Mech, imported: Imported, ruleset: Ruleset) -> None:
        self.mech = mech
        self.ruleset = ruleset
        self.names = {(location, number): name for location, number, name in imported.slot_names}
        self.misfits: list[str] = []

    def fitted(self, block: DamageBlock) -> SavedDamage:
        mech = self.mech
        armor = self.lost(block.armor_left, mech.armor, "armor")
        rear = self.lost(block.rear_armor_left, mech.rear_armor, "rear armor")
        structure = self.lost(block.structure_left, mech.structure, "structure")
        destroyed = {own for location in block.destroyed if (own := self.location(location))}
        destroyed |= {location for location, lost in structure.items() if lost == mech.structure[location]}
        for lost, full in (armor, mech.armor), (rear, mech.rear_armor), (structure, mech.structure):
            lost |= {location: full[location] for location in sorted(destroyed) if full.get(location)}

        hit: set[Position] = set()
        for location, numbers in block.slots_hit.items():
            for number in numbers:
                if position := self.position(location, number, hit, bins_only=False):
                    hit.add(position)
        shots: dict[Position, int] = {}
        seen: set[Position] = set()
        for location, bins in block.shots_left.items():
            for number, left in bins.items():
                if position := self.position(location, number, seen, bins_only=True):
                    seen.add(position)
                    slot = mech.slots[position[0]][position[1]]
                    if slot and left < slot.item.shots:
                        shots[position] = left
        return SavedDamage(armor, rear, structure, frozenset(destroyed), frozenset(hit), shots)

    def location(self, given: Location) -> Location | None:
        body = self.mech.frame.body
        own = ON_A_QUAD.get(given, given) if body.four_legged else given
        if own not in body.locations:
            self.misfits.append(f"has no {given.label}")
            return None
        return own

    def lost(
        self, left: Mapping[Location, int], full: Mapping[Location, int], what: str
    ) -> dict[Location, int]:
        lost = {}
        for given, points in left.items():
            if own := self.location(given):
                most = full.get(own, 0)
                if points > most:
                    self.misfits.append(f"has {most} {what} on its {own.label}, so {points} cannot be left")
                elif points < most:
                    lost[own] = most - points
        return lost

    def position(
        self, given: Location, number: int, taken: set[Position], bins_only: bool
    ) -> Position | None:
        """The slot meant. Layouts change over the years, so a named item is sought in its location."""
        if not (own := self.location(given)):
            return None
        name = self.names.get((given, number), "")
        named = self.ruleset.catalogue.find_slot(name) if name not in ("", "System") else None
        items = {
            index: slot.item
            for index, slot in enumerate(self.mech.slots[own])
            if slot and (own, index) not in taken and (slot.item.is_ammunition or not bins_only)
        }
        if named:
            items = {
                index: item
                for index, item in items.items()
                if item.name == named.name
                or (item.is_ammunition and named.is_ammunition and item.ammo == named.ammo)
            }
        index = None
        if number - 1 in items:
            index = number - 1
        elif named:
            index = next(iter(items), None)
        if index is None:
            what = name or ("ammunition" if bins_only else "part to hit")
            self.misfits.append(f"has no {what} in slot {number} of its {own.label}")
            return None
        if bins_only and name and (not named or named.name != items[index].name):
            self.misfits.append(f"carries {items[index].name} in its {own.label}, and the list says {name}")
        return own, index
