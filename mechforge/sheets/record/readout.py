"""All that a record sheet says of one unit, or leaves open on a blank sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mechforge.core.location import HD, LA, LEGS, RA, TORSOS, Body, Location
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import Tile, badges_of, illegal_note, value_tiles
from mechforge.sheets.plans import UnitInForce
from mechforge.sheets.record import inventory
from mechforge.sheets.record.diagrams import Layer
from mechforge.sheets.record.heat import Sinks
from mechforge.sheets.record.inventory import Line, Tally
from mechforge.sheets.record.slots import (
    BUILT_IN_ITEMS,
    FREE,
    SlotLine,
    SlotTable,
    System,
    slot_tables,
    systems_of,
)
from mechforge.sheets.text_metrics import dotted, spoken, tallied
from mechforge.units.element import WEIGHT_CLASSES, weight_value
from mechforge.units.force import Pilot, SavedDamage, Unit
from mechforge.units.mech import Mech
from mechforge.units.movement import movement_of
from mechforge.units.quirks import quirks_of

UNHARMED = SavedDamage()
_BODIES = {Body.QUAD: "quad", Body.TRIPOD: "tripod", Body.LAM: "land-air", Body.QUADVEE: "QuadVee"}


@dataclass(frozen=True, slots=True)
class Readout:
    """What the blocks of a record sheet draw, worked out from one unit.

    `pilot` is None when the player is to write one in. `notes` are paragraphs under the weapon list.
    """

    body: Body
    armor: Layer
    rear: Layer
    structure: Layer
    slots: Mapping[Location, SlotTable]
    systems: Sequence[System]
    sinks: Sinks
    movement_tiles: Sequence[Tile]
    value_tiles: Sequence[Tile]
    blank: bool = False
    chassis: str = ""
    model: str = ""
    facts: str = ""
    badges: Sequence[str] = ()
    footer: str = ""
    pilot: Pilot | None = None
    crew: Sequence[str] = ("Warrior",)
    armor_type: str = ""
    structure_type: str = ""
    hands: tuple[bool, bool] = (True, True)
    lines: Sequence[Line] = ()
    physical: str = ""
    bins: Sequence[Tally] = ()
    shields: Sequence[Tally] = ()
    racks: Mapping[int, Sequence[str]] = field(default_factory=dict)
    notes: Sequence[str] = ()


def readout_of(entry: UnitInForce, job: Job) -> Readout:
    unit = entry.unit
    ruleset = job.ruleset
    mech = unit.mech
    damage = unit.damage or UNHARMED
    assert mech is not None
    frame = mech.frame

    def layer(name: str, points: Mapping[Location, int], lost: Mapping[Location, int]) -> Layer:
        return Layer(name, points, {**lost, **{place: points.get(place, 0) for place in damage.destroyed}})

    # In a kit the usual skills are printed too, since the game was play-tested with them.
    has_skills = unit.pilot != Pilot() or (job.in_a_kit and job.options.pilots == "named")
    twin = entry.title.removeprefix(unit.name).strip()
    return Readout(
        body=frame.body,
        armor=layer("armor", mech.armor, damage.armor),
        rear=layer("rear", mech.rear_armor, damage.rear_armor),
        structure=layer("structure", mech.structure, damage.structure),
        slots=slot_tables(mech, damage),
        systems=systems_of(mech, damage),
        sinks=_sinks(mech, damage),
        movement_tiles=_movement_tiles(mech),
        value_tiles=value_tiles(entry.base_bv, entry.bv, job),
        chassis=mech.identity.full_chassis,
        model=f"{mech.identity.model} {twin}".strip(),
        facts=_facts(mech, entry.cost),
        badges=badges_of(unit),
        footer=dotted(job.force, *entry.path),
        pilot=unit.pilot if has_skills else None,
        crew=crew_of(mech),
        armor_type=dotted(
            frame.armor_type.name if frame.armor_type else "Patchwork", f"{mech.total_armor} points"
        ),
        structure_type="Hybrid" if frame.hybrid_structure else frame.structure.name,
        hands=(_has_hand(mech, LA), _has_hand(mech, RA)),
        lines=inventory.lines_of(mech, damage, ruleset),
        physical=inventory.physical_attacks(mech),
        bins=inventory.bins_of(mech, damage),
        shields=inventory.shields_of(mech, ruleset),
        racks=inventory.racks_of(mech),
        notes=_notes(unit, mech, job),
    )


def _has_hand(mech: Mech, arm: Location) -> bool:
    return arm in mech.slots and mech.count(arm, "hand-actuator") > 0


def _movement_tiles(mech: Mech) -> list[Tile]:
    """A tile for each way of moving, with a boosted figure in brackets."""

    def tile(label: str, points: int, boosted: int) -> Tile:
        return Tile(label, points, f"[{boosted}]" if boosted != points else "")

    movement = movement_of(mech)
    tiles = [
        tile("Walk", movement.walk, movement.boosted_walk),
        tile("Run", movement.run, movement.boosted_run),
    ]
    if mech.jump_mp or not mech.underwater_mp:
        tiles.append(Tile("Jump", movement.jump))
    if mech.underwater_mp:
        tiles.append(Tile("Underwater", movement.underwater))
    return tiles


def kind_of(mech: Mech) -> str:
    """What kind of 'Mech it is, as in `assault quad OmniMech`."""
    frame = mech.frame
    weight = "superheavy" if frame.superheavy else WEIGHT_CLASSES[weight_value(frame.tons) - 1]
    return " ".join(filter(None, (weight, _BODIES.get(frame.body), frame.kind_name)))


def _facts(mech: Mech, cost: int) -> str:
    """The line under the 'Mech's name."""
    frame = mech.frame
    identity = mech.identity
    return dotted(
        f"{frame.tons}-ton {kind_of(mech)}",
        frame.tech_label,
        f"{frame.rating} {frame.engine.name}",
        "1985 rules" if mech.rules == "1985" else mech.level.label.capitalize(),
        identity.year,
        identity.role,
        f"{cost:,} C-bills" if cost else "",
    )


def crew_of(mech: Mech) -> tuple[str, ...]:
    """The title of each seat in the cockpit."""
    cockpit = mech.frame.cockpit
    if cockpit.console:
        return ("Pilot", "Commander")
    if cockpit.chassis == "superheavy-tripod":
        return ("Pilot", "Gunner", "Technician")
    if cockpit.chassis in ("tripod", "quadvee") or cockpit.id == "dual":
        return ("Pilot", "Gunner")
    return ("Warrior",)


def _sinks(mech: Mech, damage: SavedDamage) -> Sinks:
    frame = mech.frame
    wrecked = [mount.item for mount in mech.all("heat-sink") if inventory.is_wrecked(mount, damage)]
    shed = mech.dissipation - sum(int(item.flags["dissipates"]) for item in wrecked)
    kind = frame.sink.name.lower().removesuffix(" heat sink")
    now = f"{shed} of {mech.dissipation}" if wrecked else shed
    words = dotted(f"{frame.heat_sinks} {kind} sinks shed {now}", f"all weapons build {mech.weapon_heat}")
    return Sinks(frame.heat_sinks, sum(int(item.flags.get("counts-as", 1)) for item in wrecked), words)


def _notes(unit: Unit, mech: Mech, job: Job) -> list[str]:
    """The paragraphs under the weapon list."""
    notes = []
    if mech.frame.patchwork:
        places: dict[str, list[str]] = defaultdict(list)
        for location, armor in mech.frame.armor_types.items():
            places[armor.name].append(location.code)
        notes.append(
            "Patchwork armor: " + "; ".join(f"{name} {', '.join(at)}" for name, at in places.items())
        )
    if unit.pilot.abilities:
        notes.append(f"Pilot's abilities: {spoken(unit.pilot.abilities)}")
    if job.options.quirks and (quirks := quirks_of(mech, job.ruleset).labels()):
        notes.append(f"Quirks: {', '.join(quirks)}")
    for location, table in slot_tables(mech, UNHARMED).items():
        if beyond := [line.name for line in table.lines[location.capacity :] if line.name != FREE]:
            notes.append(f"Beyond the slots of the {location.label}: {tallied(beyond)}")
    if unit.network:
        notes.append(f"C3 network: {unit.network}")
    if any(mount.item.basis != "published" for mount in mech.mounts):
        notes.append("† House or estimated figures.")
    if not unit.legal:
        notes.append(illegal_note(unit))
    return notes


def blank_readout(body: Body) -> Readout:
    """A blank sheet. It has the pips of a 100-ton 'Mech, and the player blocks out those not needed."""
    # The side torsos and the legs have 21 points of structure.
    unlike_the_legs = {HD: 3, Location.CENTER_TORSO: 31, LA: 17, RA: 17}
    structure = {place: unlike_the_legs.get(place, 21) for place in body.locations}
    armor = {place: 9 if place == HD else 2 * points for place, points in structure.items()}
    rear = dict.fromkeys(TORSOS, 20) | {Location.CENTER_TORSO: 30}
    return Readout(
        body=body,
        armor=Layer("armor", armor, {}, blank=True),
        rear=Layer("rear", rear, {}, blank=True),
        structure=Layer("structure", structure, {}, blank=True),
        slots={place: SlotTable(_fixed_slots(place)) for place in body.locations},
        systems=systems_of(None, UNHARMED),
        sinks=Sinks(total=30, lost=0, words="Sinks and kind:"),
        movement_tiles=[Tile(label) for label in ("Tons", "Walk", "Run", "Jump")],
        value_tiles=[Tile("Battle Value")],
        blank=True,
        racks={rack: [] for rack in (2, 4, 5, 6, 10, 15, 20)},
    )


def _fixed_slots(location: Location) -> list[SlotLine]:
    """The slots of a location on a blank sheet, filled with what nearly every 'Mech has there."""
    names = ["Shoulder", "Upper Arm Actuator"] if location in (LA, RA) else []
    if location == HD:
        names = ["Life Support", "Sensors", "Cockpit", "", "Sensors", "Life Support"]
    elif location == Location.CENTER_TORSO:
        names = ["Engine"] * 3 + ["Gyro"] * 4 + ["Engine"] * 3
    elif location in LEGS:
        names = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
    names += [""] * (location.capacity - len(names))
    return [SlotLine(name, item=BUILT_IN_ITEMS.get(name.lower(), 0)) for name in names]
