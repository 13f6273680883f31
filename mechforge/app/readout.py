"""Everything about one design: weight by component, slots, heat, values and its figures in each game."""

from dataclasses import dataclass, field
from itertools import groupby

from mechforge.app.results import verdict
from mechforge.construction.anatomy import ARM_ACTUATORS, LEG_ACTUATORS
from mechforge.construction.armor import most_armor
from mechforge.convert.alpha_strike import to_card
from mechforge.convert.battle_value import battle_value, movement_heat
from mechforge.convert.battle_value_1 import battle_value_1
from mechforge.convert.battleforce2 import to_element
from mechforge.convert.cost import cost
from mechforge.core.rounding import figure
from mechforge.core.working import Working
from mechforge.forces.organisation import organise
from mechforge.forces.scales import counters
from mechforge.library.loading import Checked
from mechforge.library.settings import Settings
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.counter import Counter
from mechforge.units.force import Formation, Roster, Unit
from mechforge.units.mech import Mech, Slot

_JOINTS = (*ARM_ACTUATORS, *LEG_ACTUATORS)
Section = dict[str, list[str]]
"""Labels, each with one or more lines."""


@dataclass
class Readout:
    """`row` is for JSON and `sections` for people. A design with no 'Mech has no sections."""

    checked: Checked
    row: dict[str, object]
    sections: dict[str, Section] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    workings: dict[str, Working] = field(default_factory=dict)


def readout(checked: Checked, settings: Settings, explain: bool = False) -> Readout:
    found = Readout(checked, verdict(checked, settings).row)
    mech, ruleset = checked.mech, settings.ruleset
    if mech is None:
        return found
    card, element, counter = to_card(mech, ruleset), to_element(mech, ruleset), _company_of(mech, ruleset)
    weapons, moving = sum(mount.item.volley_heat for mount in mech.weapons), movement_heat(mech)
    heat = {"weapons": weapons, "movement": moving, "dissipation": mech.dissipation}
    heat["balance"] = weapons + moving - mech.dissipation
    found.row |= {
        "weights": {part: mass / 1000 for part, mass in mech.masses_kg.items()},
        "armor": {location.value: points for location, points in mech.armor.items()},
        "rear_armor": {location.value: points for location, points in mech.rear_armor.items()},
        "slots": {
            at.value: [slot and _slot_name(slot) for slot in slots] for at, slots in mech.slots.items()
        },
        "heat": heat,
        "alpha_strike": card.as_json(),
        "battleforce2": element.as_json(),
        "planetary_assault": counter.as_json(),
    }
    values = {"Battle Value 2": "bv2", "Battle Value 1": "bv1", "C-bills": "cost"}
    found.sections = {
        "design": _lines(_design(mech) | {"Verdict": "legal" if checked.valid else "ILLEGAL"}),
        "weight in tons": _lines(
            {
                **{p.capitalize(): figure(kg / 1000) for p, kg in mech.masses_kg.items()},
                "Spare": figure(mech.spare_kg / 1000),
            }
        ),
        "armor of maximum (structure)": _lines(_armor(mech)),
        "slots": {at.label.capitalize(): _slots(slots) for at, slots in mech.slots.items()}
        | {"Free": [str(mech.free_slots)]},
        "heat": _lines(
            {
                "All weapons": weapons,
                "Running or jumping": moving,
                "Dissipation": mech.dissipation,
                "Balance": f"{heat['balance']:+}",
            }
        ),
        "value": _lines({label: f"{found.row[key]:,}" for label, key in values.items()}),
        "alpha strike": _lines(
            {
                "Type, Size, role": f"{card.type}, {card.size}, {card.role}",
                "Move (TMM)": f"{card.move} ({card.tmm})",
                "Armor/structure": f"{card.armor}/{card.structure}",
                "S/M/L, OV": f"{card.short}/{card.medium}/{card.long}, {card.overheat}",
                "Specials": ", ".join(card.specials) or "-",
                "PV": card.pv,
            }
        ),
        "battleforce 2": _lines(
            {
                "Class, MP": f"{element.weight_class}, {element.mp}{'J' * element.jump}",
                "Armor/structure": f"{element.armor}/{element.structure}",
                "PB/M/L, OV": (
                    f"{element.pointblank or '-'}/{element.medium or '-'}/{element.long or '-'}, "
                    f"{element.overheat}"
                ),
                "Specials": ", ".join(element.specials) or "-",
                "Points": figure(element.points),
            }
        ),
        "planetary assault": _lines(
            {
                "Counter": f"{counter.code} ({len(counter.members)} of this design)",
                "MP/attack/defense/toughness": (
                    f"{counter.mp}/{counter.attack}/{counter.defense}/{counter.toughness}"
                ),
                "Points": counter.points,
            }
        ),
    }
    for game, ignored, notes in (
        ("Alpha Strike", card.ignored, card.notes),
        ("BattleForce 2", element.ignored, element.notes),
        ("Planetary Assault", (), counter.notes),
    ):
        found.notes += [
            f"{game}: {note}" for note in (*[f"no rule for {', '.join(ignored)}"] * bool(ignored), *notes)
        ]
    if explain:
        works = [Working(), Working(), Working()]
        found.workings = dict(zip(values, works, strict=True))
        battle_value(mech, works[0])
        battle_value_1(mech, ruleset, works[1])
        cost(mech, works[2])
        found.row["working"] = {key: work.as_json() for key, work in zip(values.values(), works, strict=True)}
    return found


def _lines(values: dict[str, object]) -> Section:
    return {label: [str(value)] for label, value in values.items()}


def _company_of(mech: Mech, ruleset: Ruleset) -> Counter:
    """A counter is a whole company or Binary, so rate one made of this design alone."""
    organisation, level, size = ("clan", "Binary", 10) if mech.frame.clan else ("inner sphere", "company", 12)
    company = Formation(mech.name, level, units=tuple(Unit(mech.name, mech) for _ in range(size)))
    return counters(
        Roster(mech.name, organise(company, organisation), organisation), ruleset, "stats"
    ).pieces[0]


def _design(mech: Mech) -> dict[str, object]:
    frame = mech.frame
    kind = "IndustrialMech" if frame.industrial else "OmniMech" if frame.omni else "BattleMech"
    movement = f"{frame.walk_mp}/{frame.run_mp}/{mech.jump_mp}" + f", underwater {mech.underwater_mp}" * bool(
        mech.underwater_mp
    )
    return {
        "Type": f"{frame.tons}-ton {frame.body} {kind}",
        "Technology": f"{frame.tech_label}, {'1985' if mech.rules == '1985' else mech.level.label}",
        "Walk/run/jump": movement,
        "Engine": f"{frame.rating} {frame.engine.name}",
        "Gyro, cockpit": f"{frame.gyro.name}, {frame.cockpit.name}",
        "Structure, armor": (
            f"{frame.structure.name}, {frame.armor_type.name if frame.armor_type else 'Patchwork'}"
        ),
        "Heat sinks": f"{frame.heat_sinks} x {frame.sink.name}",
    }


def _armor(mech: Mech) -> dict[str, object]:
    lines: dict[str, object] = {}
    for location, front in mech.armor.items():
        points = f"{front} + {mech.rear_armor[location]} rear" if location in mech.rear_armor else str(front)
        lines[location.label.capitalize()] = (
            f"{points} of {most_armor(location, mech.structure)} ({mech.structure[location]})"
        )
    most = sum(most_armor(location, mech.structure) for location in mech.armor)
    return lines | {"Total": f"{mech.total_armor} of {most} ({mech.total_structure})"}


def _slot_name(slot: Slot) -> str:
    marks = "".join(f" ({mark})" for mark in ("rear", "turret", "armored") if getattr(slot, mark))
    return slot.item.name + marks + (f" | {_slot_name(slot.partner)}" if slot.partner else "")


def _slots(slots: tuple[Slot | None, ...]) -> list[str]:
    """A line for each run of like slots, numbered from 1."""
    lines, first = [], 1
    names = (
        "(free)" if slot is None else "Actuators" if slot.item.id in _JOINTS else _slot_name(slot)
        for slot in slots
    )
    for name, run in groupby(names):
        last = first + len(list(run)) - 1
        lines.append(f"{first if first == last else f'{first}-{last}':<5} {name}")
        first = last + 1
    return lines
