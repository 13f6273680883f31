"""All that a record sheet says of one unit, or leaves open on a blank sheet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mechforge.core.location import HD, LA, LEGS, RA, TORSOS, Body, Location
from mechforge.core.rounding import divide_up
from mechforge.sheets.options import Job
from mechforge.sheets.page_parts import Tile
from mechforge.sheets.record import inventory
from mechforge.sheets.record.diagrams import Layer
from mechforge.sheets.record.heat import Sinks
from mechforge.sheets.record.inventory import Line, Tally
from mechforge.sheets.record.slots import FREE, SlotLine, SlotTable, System, slot_tables, systems_of
from mechforge.sheets.text_metrics import dotted, spoken, tallied
from mechforge.units.element import WEIGHT_CLASSES, weight_value
from mechforge.units.force import Pilot, SavedDamage, Unit
from mechforge.units.mech import Mech

UNHARMED = SavedDamage()
_BODIES = {Body.QUAD: "quad", Body.TRIPOD: "tripod", Body.LAM: "land-air", Body.QUADVEE: "QuadVee"}


class Posting(NamedTuple):
    """A unit in its force. `title` tells it from its twins, and `path` names the formations above it."""

    unit: Unit
    title: str
    path: tuple[str, ...] = ()
    base_bv: int = 0
    bv: int = 0
    cost: int = 0


@dataclass(frozen=True, slots=True)
class Readout:
    """`pilot` is None when the player is to write one in. `notes` are paragraphs under the weapon list."""

    body: Body
    armor: Layer
    rear: Layer
    structure: Layer
    slots: Mapping[Location, SlotTable]
    systems: Sequence[System]
    sinks: Sinks
    tiles: Sequence[Tile]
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
    book_of_1985: bool = False


def readout_of(posting: Posting, job: Job) -> Readout:
    unit, ruleset = posting.unit, job.ruleset
    mech, damage = unit.mech, unit.damage or UNHARMED
    assert mech is not None
    frame = mech.frame

    def layer(name: str, points: Mapping[Location, int], lost: Mapping[Location, int]) -> Layer:
        return Layer(name, points, {**lost, **{place: points.get(place, 0) for place in damage.destroyed}})

    adjusted = posting.bv != posting.base_bv
    values = [Tile("Base BV" if adjusted or job.options.pilots == "blank" else "BV", f"{posting.base_bv:,}")]
    values += [Tile("Adjusted", f"{posting.bv:,}")] * adjusted
    twin = posting.title.removeprefix(unit.name).strip()
    return Readout(
        frame.body,
        layer("armor", mech.armor, damage.armor),
        layer("rear", mech.rear_armor, damage.rear_armor),
        layer("structure", mech.structure, damage.structure),
        slot_tables(mech, damage),
        systems_of(mech, damage),
        _sinks(mech, damage),
        [*movement(mech), *values],
        chassis=mech.identity.full_chassis,
        model=f"{mech.identity.model} {twin}".strip(),
        facts=_facts(mech, posting.cost),
        badges=badges_of(unit),
        footer=dotted(job.force, *posting.path),
        pilot=None if unit.pilot == Pilot() else unit.pilot,
        crew=crew_of(mech),
        armor_type=dotted(
            frame.armor_type.name if frame.armor_type else "Patchwork", f"{mech.total_armor} points"
        ),
        structure_type=frame.structure.name,
        hands=(_has_hand(mech, LA), _has_hand(mech, RA)),
        lines=inventory.lines_of(mech, damage, ruleset),
        physical=inventory.physical_attacks(mech),
        bins=inventory.bins_of(mech, damage),
        shields=inventory.shields_of(mech, ruleset),
        racks=inventory.racks_of(mech),
        notes=_notes(unit, mech, job),
        book_of_1985=mech.rules == "1985",
    )


def badges_of(unit: Unit) -> list[str]:
    """A design that names no source and has no Master Unit List number is the player's own."""
    if not unit.legal:
        return ["Illegal design"]
    identity = unit.mech.identity if unit.mech else None
    return ["Custom"] if identity and not identity.source and not identity.mul_id else []


def _has_hand(mech: Mech, arm: Location) -> bool:
    return arm in mech.slots and mech.count(arm, "hand-actuator") > 0


def movement(mech: Mech) -> list[Tile]:
    """Today's MP after shields, modular and hardened armor, with boosted figures in brackets."""
    shields = len(mech.all("is-medium-shield")) + len(mech.all("is-large-shield"))
    modular = mech.has("modular-armor")
    walk = max(0, mech.frame.walk_mp - shields - modular - mech.has("chain-drape-cape"))
    hardened = any(armor.id == "hardened" for at, armor in mech.frame.armor_types.items() if at in LEGS)
    fast_walk = walk + mech.has("is-triple-strength-myomer")
    halves = 3 + mech.has("masc") + mech.has("supercharger")
    run, fast_run = (max(0, divide_up(n, 2) - hardened) for n in (3 * walk, halves * fast_walk))
    tiles = [
        Tile("Walk", walk, f"[{fast_walk}]" * (fast_walk != walk)),
        Tile("Run", run, f"[{fast_run}]" * (fast_run != run)),
    ]
    if mech.jump_mp or not mech.underwater_mp:
        tiles.append(Tile("Jump", max(0, mech.jump_mp - modular)))
    if mech.underwater_mp:
        tiles.append(Tile("Underwater", 0 if mech.has("is-large-shield") else mech.underwater_mp))
    return tiles


def kind_of(mech: Mech) -> str:
    """`Assault quad OmniMech`."""
    frame = mech.frame
    weight = "superheavy" if frame.superheavy else WEIGHT_CLASSES[weight_value(frame.tons) - 1]
    noun = "OmniMech" if frame.omni else "IndustrialMech" if frame.industrial else "BattleMech"
    return " ".join(filter(None, (weight, _BODIES.get(frame.body), noun)))


def _facts(mech: Mech, cost: int) -> str:
    frame, identity = mech.frame, mech.identity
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
    cockpit = mech.frame.cockpit
    if cockpit.console:
        return ("Pilot", "Commander")
    if cockpit.chassis == "superheavy-tripod":
        return ("Pilot", "Gunner", "Technician")
    return (
        ("Pilot", "Gunner")
        if cockpit.chassis in ("tripod", "quadvee") or cockpit.id == "dual"
        else ("Warrior",)
    )


def _sinks(mech: Mech, damage: SavedDamage) -> Sinks:
    frame = mech.frame
    wrecked = [mount.item for mount in mech.all("heat-sink") if inventory.is_wrecked(mount, damage)]
    shed = mech.dissipation - sum(int(item.flags["dissipates"]) for item in wrecked)
    kind = frame.sink.name.lower().removesuffix(" heat sink")
    now = f"{shed} of {mech.dissipation}" if wrecked else shed
    words = dotted(
        f"{frame.heat_sinks} {kind} sinks shed {now}", f"all weapons build {inventory.weapon_heat(mech)}"
    )
    return Sinks(frame.heat_sinks, sum(int(item.flags.get("counts-as", 1)) for item in wrecked), words)


def _notes(unit: Unit, mech: Mech, job: Job) -> list[str]:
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
    quirks = [*mech.identity.quirks, *mech.identity.weapon_quirks]
    if job.options.quirks and quirks:
        notes.append(f"Quirks: {spoken(quirks)}")
    for location, table in slot_tables(mech, UNHARMED).items():
        if beyond := [line.name for line in table.lines[location.capacity :] if line.name != FREE]:
            notes.append(f"Beyond the slots of the {location.label}: {tallied(beyond)}")
    if unit.network:
        notes.append(f"C3 network: {unit.network}")
    if any(mount.item.basis != "published" for mount in mech.mounts):
        notes.append("† House or estimated figures.")
    if not unit.legal:
        faults = [found.message for found in unit.diagnostics if found.severity == "error"]
        more = f"; and {len(faults) - 3} more" if len(faults) > 3 else ""
        notes.append(f"Illegal: {'; '.join(faults[:3]) or 'it breaks the construction rules'}{more}.")
    return notes


def blank_readout(body: Body) -> Readout:
    """With the pips of a 100-ton 'Mech; the player blocks out those not needed."""
    structure = {
        place: 3 if place == HD else 31 if place == Location.CENTER_TORSO else 17 if place in (LA, RA) else 21
        for place in body.locations
    }
    armor = {place: 9 if place == HD else 2 * points for place, points in structure.items()}
    rear = dict.fromkeys(TORSOS, 20) | {Location.CENTER_TORSO: 30}
    return Readout(
        body,
        Layer("armor", armor, {}, blank=True),
        Layer("rear", rear, {}, blank=True),
        Layer("structure", structure, {}, blank=True),
        {place: SlotTable(_fixed_slots(place)) for place in body.locations},
        systems_of(None, UNHARMED),
        Sinks(30, 0, "Sinks and kind:"),
        [Tile(label) for label in ("Tons", "Walk", "Run", "Jump", "Battle Value")],
        blank=True,
        racks={rack: [] for rack in (2, 4, 5, 6, 10, 15, 20)},
    )


def _fixed_slots(location: Location) -> list[SlotLine]:
    """What nearly every 'Mech has there."""
    names = ["Shoulder", "Upper Arm Actuator"] if location in (LA, RA) else []
    if location == HD:
        names = ["Life Support", "Sensors", "Cockpit", "", "Sensors", "Life Support"]
    elif location == Location.CENTER_TORSO:
        names = ["Engine"] * 3 + ["Gyro"] * 4 + ["Engine"] * 3
    elif location in LEGS:
        names = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator"]
    names += [""] * (location.capacity - len(names))
    return [SlotLine(name, item={"Engine": -1, "Gyro": -2}.get(name, 0)) for name in names]
