"""Writing a 'Mech as an .mtf file, in the keyed form and spellings that MegaMek uses today."""

from mechforge.core.location import CL, CT, HD, LA, LL, LT, ON_A_QUAD, RA, RL, RT, Body, Location
from mechforge.core.rounding import figure
from mechforge.core.version import __version__
from mechforge.formats.mtf_lines import REAR_ARMOR_KEYS
from mechforge.rulesets.catalogue import Catalogue
from mechforge.rulesets.components import Armor
from mechforge.rulesets.equipment import Tech
from mechforge.units.design import usual_cockpit, usual_gyro
from mechforge.units.mech import Frame, Mech, Slot

_ORDER = (LA, RA, LT, RT, CT, HD, LL, RL, CL)
_BODIES = {Body.LAM: "LAM", Body.QUADVEE: "QuadVee"}
_MYOMERS = {
    "is-triple-strength-myomer": "Triple-Strength",
    "is-prototype-triple-strength-myomer": "Prototype Triple-Strength",
    "is-industrial-triple-strength-myomer": "Industrial Triple-Strength",
    "is-super-cooled-myomer": "Super-Cooled",
}
Pairs = list[tuple[str, object]]


def write_mtf(mech: Mech, catalogue: Catalogue) -> str:
    identity, frame = mech.identity, mech.frame
    moved = ON_A_QUAD if frame.body.four_legged else {}
    locations = [moved.get(where, where) for where in _ORDER if moved.get(where, where) in mech.slots]
    weapons = [mount for mount in mech.mounts if mount.item.is_weapon or "ams" in mount.item.flags]
    groups = [
        [_one_line(comment) for comment in identity.comments],
        _lines(_names(mech)),
        _lines(_classification(mech)),
        _lines(
            [*(("quirk", q) for q in identity.quirks), *(("weaponquirk", q) for q in identity.weapon_quirks)]
        ),
        _lines(_components(mech)),
        _lines(_heat_and_movement(mech)),
        _lines(_armor(mech, locations)),
        [
            f"Weapons:{len(weapons)}",
            *(f"{mount.item.name}, {mount.location.label.title()}" for mount in weapons),
        ],
    ]
    for location in locations:
        names = [_slot_line(slot, frame.tech, catalogue) for slot in mech.slots[location]]
        groups.append([f"{location.label.title()}:", *names, *["-Empty-"] * (12 - len(names))])
    groups += [_lines([(key, text.strip().replace("\n", "<br>"))]) for key, text in identity.prose]
    groups.append(_lines([pair for pair in identity.other if pair[0] != "nocrit"]))
    return "\n\n".join("\n".join(group) for group in groups if group) + "\n"


def _one_line(text: object) -> str:
    return " ".join(str(text).splitlines())


def _lines(pairs: Pairs) -> list[str]:
    return [f"{key}:{_one_line(value)}" for key, value in pairs if value is not None]


def _names(mech: Mech) -> Pairs:
    identity = mech.identity
    return [
        ("generator", f"MechForge {__version__}"),
        ("chassis", identity.chassis),
        ("clanname", identity.clan_name or None),
        ("model", identity.model),
        ("mul id", identity.mul_id),
    ]


def _classification(mech: Mech) -> Pairs:
    identity, frame = mech.identity, mech.frame
    # MegaMek needs a year. With none stated, take the first in which all the equipment exists.
    year = identity.year if identity.year is not None else max([3025, *(m.item.year for m in mech.mounts)])
    return [
        ("Config", _BODIES.get(frame.body, frame.body.title()) + (" Omnimech" if frame.omni else "")),
        ("techbase", f"Mixed ({frame.tech.prefix} Chassis)" if frame.mixed else frame.tech),
        ("era", year),
        ("source", identity.source or None),
        ("rules level", identity.stated_level or int(mech.level)),
        ("role", identity.role or None),
    ]


def _components(mech: Mech) -> Pairs:
    frame = mech.frame
    usual = usual_cockpit(frame.body, frame.tons)
    clan_engine = (frame.engine.tech or frame.tech) == Tech.CLAN
    engine = f"{frame.engine.mtf} (Clan) Engine" if clan_engine else f"{frame.engine.mtf} Engine(IS)"
    return [
        ("mass", frame.tons),
        ("engine", f"{frame.rating} {'Large ' if frame.large_engine else ''}{engine}"),
        ("structure", f"{(frame.structure.tech or frame.tech).prefix} {frame.structure.mtf}"),
        ("myomer", next((name for item, name in _MYOMERS.items() if mech.has(item)), "Standard")),
        ("lam", ("Bimodal" if frame.bimodal else "Standard") if frame.body == Body.LAM else None),
        ("motive", ("Wheel" if frame.wheeled else "Track") if frame.body == Body.QUADVEE else None),
        ("cockpit", None if frame.cockpit.id == usual == "standard" else frame.cockpit.mtf),
        ("gyro", None if frame.gyro.id == usual_gyro(frame.tons) == "standard" else frame.gyro.mtf),
        ("ejection", "Full Head Ejection System" if frame.full_head_ejection else None),
    ]


def _heat_and_movement(mech: Mech) -> Pairs:
    frame = mech.frame
    kind = frame.sink.name.partition(" Heat Sink")[0]
    if kind == "Double" and frame.sink.tech:
        kind = f"{frame.sink.tech.prefix} Double"
    return [
        ("heat sinks", f"{frame.heat_sinks} {kind}"),
        ("base chassis heat sinks", frame.base_heat_sinks),
        ("heat sink kit", "RISC Heat Sink Override Kit" if frame.heat_sink_kit else None),
        *(pair for pair in mech.identity.other if pair[0] == "nocrit"),
        *(("nocrit", f"{(*mount.item.slot_names, mount.item.name)[0]}:None") for mount in mech.slotless),
        ("walk mp", frame.walk_mp),
        ("jump mp", frame.booster_mp or mech.jets),
    ]


def _armor_name(armor: Armor, frame: Frame) -> str:
    return f"{armor.mtf}({armor.tech or frame.tech})"


def _armor(mech: Mech, locations: list[Location]) -> Pairs:
    frame = mech.frame
    pairs: Pairs = [("armor", _armor_name(frame.armor_type, frame) if frame.armor_type else "Patchwork")]
    for location in locations:
        kind = f"{_armor_name(frame.armor_types[location], frame)}:" if frame.patchwork else ""
        pairs.append((f"{location.code} armor", f"{kind}{mech.armor[location]}"))
    return pairs + [(f"{key[:3].upper()} armor", mech.rear_armor[at]) for key, at in REAR_ARMOR_KEYS.items()]


def _slot_line(slot: Slot | None, tech: Tech, catalogue: Catalogue) -> str:
    if slot is None:
        return "-Empty-"
    line = _one_line(catalogue.slot_name_of(slot.item, tech))
    line += " (R)" * slot.rear + " (T)" * slot.turret + " (OMNIPOD)" * slot.pod
    if slot.size_kg:
        line += f":SIZE:{figure(slot.size_kg / 1000)}{'' if slot.size_kg % 1000 else '.0'}"
    line += " (ARMORED)" * slot.armored
    return f"{line}|{_slot_line(slot.partner, tech, catalogue)}" if slot.partner else line
