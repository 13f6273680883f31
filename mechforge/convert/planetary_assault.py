"""Converting BattleForce 2 units to Planetary Assault counters.

By class, as the rulebook does it, a company takes the line of the unit table for its size, weight class and
technology. By stats, its ratings come from fitted formulas on its elements' own figures.
"""

import collections
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from mechforge.convert.battleforce2_units import TECH_CODES, commonest_kind, designation, weight_class
from mechforge.convert.planetary_assault_table import counter_points, factors, notes_for_stats, stock_counter
from mechforge.core.rounding import nearest
from mechforge.core.working import UNRECORDED, Working
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.battleforce_unit import BattleForceUnit, FieldedElement
from mechforge.units.counter import QUALITIES, Counter
from mechforge.units.element import Element

__all__ = ["counter_points", "large_scale_name", "stock_counter", "stock_names", "to_counters"]

# The kinds of element that share a company's counter. Each other kind gets a counter of its own.
_MAIN_BODY_KINDS = ("mech", "vehicle", "artillery")
_MAIN_BODY = "main body"
_DROPSHIP_SIZES = {"DS": "Small", "DM": "Medium", "DL": "Large", "DA": "Assault"}
_SPECIAL_COMPANIES = {"AR": "Artillery", "VA": "VTOL", "NS": "Submarine", "GT": "APC", "VT": "Air transport"}
# The code that ground vehicles and VTOLs take if most are transports, by their own code's first letter.
_TRANSPORT_CODES = {"G": "GT", "V": "VT"}
_LEAST_TROOP_TONS = 3
# What each word in a counter's name becomes in large-scale play. The first that matches is used.
_LARGE_SCALE = {
    "Supernova Binary": "Small Nova Cluster",
    "Supernova Trinary": "Large Nova Cluster",
    "Binary": "Small Cluster",
    "Trinary": "Large Cluster",
    "company": "battalion",
    "battalion": "regiment",
    "squadron": "wing",
    "Star": "Trinary",
    "DropShip group": "DropShip fleet",
    "JumpShip": "JumpShip group",
    "WarShip": "WarShip group",
}


class _Strength(NamedTuple):
    """How many elements a full-strength counter has, and how many standard counters it stands for."""

    full: range
    standard_counters: Decimal = Decimal(1)


class _Options(NamedTuple):
    """How a force is converted: whether it is organised as a Clan's, by `class` or `stats`, and its scale."""

    clan: bool
    by: str
    large: bool


class _Ratings(NamedTuple):
    mp: int
    attack: int
    defense: int
    toughness: int


def stock_names(ruleset: Ruleset) -> list[str]:
    """The name of every line of the unit table."""
    return list(ruleset.table("planetary_assault_units").rows)


def large_scale_name(unit_type: str) -> str:
    """What a kind of counter stands for in large-scale play. Its ratings do not change."""
    old = next((word for word in _LARGE_SCALE if word in unit_type), None)
    return unit_type.replace(old, _LARGE_SCALE[old]) if old else unit_type


def to_counters(
    name: str,
    units: Sequence[BattleForceUnit],
    ruleset: Ruleset,
    *,
    clan: bool = False,
    by: str = "class",
    large: bool = False,
    work: Working = UNRECORDED,
) -> list[Counter]:
    """A company's counter, and one for each other kind of unit, such as infantry, that is attached to it.

    `clan` says that it is organised in Stars. `by` is `class` or `stats`, but a company that is odd-sized
    or mixed, or has no line in the table, is always rated by its stats. `large` is for large-scale play.
    """
    options = _Options(clan=clan, by=by, large=large)
    groups: dict[str, list[BattleForceUnit]] = {}
    for unit in units:
        groups.setdefault(_group_of(unit), []).append(unit)

    # Clan OmniMechs with a Point of battle armor each carry it, and together they make a Supernova.
    riders: list[BattleForceUnit] = []
    carriers = _elements(groups.get(_MAIN_BODY, []))
    battle_armor = _elements(groups.get("battle armor", []))
    all_omni = bool(carriers) and all(each.kind == "mech" and "omni" in each.specials for each in carriers)
    if clan and all_omni and len(battle_armor) >= len(carriers):
        riders = groups.pop("battle armor")

    counters = []
    for kind, group in groups.items():
        title = name if kind == _MAIN_BODY or len(groups) == 1 else f"{name} ({kind})"
        work.section(title)
        carried = riders if kind == _MAIN_BODY else []
        counters.append(_counter(title, group, carried, options, ruleset, work))
    return counters


def _group_of(unit: BattleForceUnit) -> str:
    """Which of its company's counters a unit joins. Ships cannot share one with units on land."""
    elements = _elements([unit])
    if all(element.afloat for element in elements):
        return "naval"
    kind = commonest_kind(elements)
    return _MAIN_BODY if kind in _MAIN_BODY_KINDS else kind


def _code(elements: Sequence[Element], weight: str, work: Working) -> str:
    """A counter's code. It is its elements' designation, unless most are transports, by house rule."""
    code = designation(elements, weight)
    transports = sum(map(_is_transport, elements))
    if code[0] in _TRANSPORT_CODES and 2 * transports > len(elements):
        how = "{} of {} elements carry troops and do no medium damage (house)"
        return work("Type", _TRANSPORT_CODES[code[0]], how, transports, len(elements))
    return code


def _is_transport(element: Element) -> bool:
    bays = (special.removeprefix("tran") for special in element.specials if special.startswith("tran"))
    return not element.medium and any(tons.isdecimal() and int(tons) >= _LEAST_TROOP_TONS for tons in bays)


def _elements(units: Sequence[BattleForceUnit]) -> list[Element]:
    return [member.element for unit in units for member in unit.elements]


def _counter(
    name: str,
    units: Sequence[BattleForceUnit],
    riders: Sequence[BattleForceUnit],
    options: _Options,
    ruleset: Ruleset,
    work: Working,
) -> Counter:
    """One counter for these units. `riders` are a Supernova's battle armor."""
    members = [member for unit in units for member in unit.elements]
    elements = _elements(units)
    count = len(elements)
    supernova = bool(riders)
    weight = weight_class(elements, work)
    code = _code(elements, weight, work)
    tech = _tech(members, work)
    quality = _quality(members, work)
    unit_type, standard_size = _unit_type(code, weight, tech, count, options, supernova=supernova)
    strength = _strength(code, standard_size, options)
    under_strength = count < strength.full.start
    odd_sized = count not in strength.full
    notes = []
    if odd_sized:
        state = "under strength" if under_strength else "over strength"
        notes.append(f"{state}: {count} of {strength.full.start} elements")
    in_table = unit_type in ruleset.table("planetary_assault_units").rows
    mixed = len({element.kind for element in elements}) > 1

    # Only 'Mechs (M) and ground vehicles (G) that are not transports have formulas.
    has_formulas = code[0] in "MG" and code != "GT"
    if has_formulas and (options.by == "stats" or odd_sized or mixed or not in_table):
        ratings = _ratings_by_stats(
            elements,
            tech,
            strength.standard_counters,
            ruleset,
            work,
            vehicles=code[0] == "G",
            supernova=supernova,
        )
        counter = Counter(name, code, *ratings, spaces=2 if "Trinary" in unit_type else 1, rated="stats")
        counter = replace(counter, points=counter_points(counter, quality, ruleset, work))
        notes += notes_for_stats(ruleset)
    else:
        counter = stock_counter(unit_type, ruleset, quality, work)
        notes += counter.notes
        if options.by == "stats":
            notes.append("only 'Mechs and fighting ground vehicles have formulas, so others go by class")
        if odd_sized:
            counter = _in_proportion(counter, Decimal(count) / strength.full.start, work)
            counter = replace(counter, points=counter_points(counter, quality, ruleset, work))
    notes.append("a formation's class, tech and quality are taken from its elements by house rule")
    return replace(
        counter,
        name=name,
        quality=quality,
        unit_type=large_scale_name(unit_type) if options.large else unit_type,
        tech=tech,
        under_strength=under_strength,
        units=(*units, *riders),
        notes=tuple(notes),
    )


def _tech(members: Sequence[FieldedElement], work: Working) -> str:
    """The commonest technology code. A tie goes to the better."""
    counts = collections.Counter(member.tech for member in members)
    tally = ", ".join(f"{counts[code]} {code}" for code in TECH_CODES if counts[code])
    return work("Tech", max(TECH_CODES, key=lambda code: counts[code]), "the commonest of {}", tally)


def _quality(members: Sequence[FieldedElement], work: Working) -> str:
    """The Quality Rating nearest to the mean skill modifier. A tie goes to the worse."""
    total = sum(member.skill_modifier for member in members)
    mean = nearest(Decimal(total) / len(members))
    modifier = min(QUALITIES["green"], max(QUALITIES["elite"], mean))
    quality = next(name for name, value in QUALITIES.items() if value == modifier)
    return work("Quality", quality, "skill modifiers {} / {}, a tie to the worse", total, len(members))


def _formation_size(count: int, options: _Options) -> tuple[str, int]:
    """Whether this many elements make a company, a Binary or a Trinary, and how many such a one has."""
    if not options.clan:
        return "company", 12
    largest_binary = 50 if options.large else 10
    return ("Trinary", 15) if count > largest_binary else ("Binary", 10)


def _unit_type(
    code: str, weight: str, tech: str, count: int, options: _Options, *, supernova: bool
) -> tuple[str, int]:
    """A counter's line of the unit table, and the number of elements in it at the standard scale."""
    size, full = _formation_size(count, options)
    weight = weight.title()
    if code.startswith("M"):
        formation = f"Supernova {size}" if supernova else size
        return f"{weight} {formation} ({tech})", full
    if code.startswith("F"):
        if weight == "Assault":
            weight = "Heavy"
        return (f"{weight} Clan fighter Star", 10) if options.clan else (f"{weight} fighter squadron", 6)
    if code in _DROPSHIP_SIZES:
        return f"{_DROPSHIP_SIZES[code]} DropShip group", 3
    if code == "IN":
        return ("Infantry Trinary", 15) if options.clan else ("Infantry battalion", 9)
    if code == "IB":
        return (f"Elemental {size}" if options.clan else "Battle armor company"), full
    if code in _SPECIAL_COMPANIES:
        return f"{_SPECIAL_COMPANIES[code]} company", full
    if code.startswith("G"):
        return f"{weight} vehicle company", full
    return "Naval transport company", full


def _strength(code: str, standard_size: int, options: _Options) -> _Strength:
    """A counter's full strength at the scale in use."""
    if not options.large:
        return _Strength(range(standard_size, standard_size + 1))
    aerospace = code[0] in "FD"
    if options.clan and not aerospace:
        # A Small Cluster has 6 to 10 Stars of five and a Large one 11 to 15. Each is measured by its middle.
        elements = range(55, 76) if standard_size == 15 else range(30, 51)
        return _Strength(elements, Decimal(elements.start + 10) / standard_size)
    # A battalion may have a command lance besides its three companies.
    three_companies = 3 * standard_size
    command_lance = standard_size // 3
    return _Strength(range(three_companies, three_companies + command_lance + 1), Decimal(3))


def _to_hit_number(element: Element) -> int:
    """The BattleForce 2 number needed to hit an element: 4, and more for its speed and for jumping."""
    for_speed = sum(element.mp >= least for least in (3, 5, 7, 10))
    for_jumping = 1 if element.jump else 0
    return 4 + for_speed + for_jumping


def _ratings_by_stats(
    elements: Sequence[Element],
    tech: str,
    standard_counters: Decimal,
    ruleset: Ruleset,
    work: Working,
    *,
    vehicles: bool,
    supernova: bool,
) -> _Ratings:
    """A counter's ratings from the fitted formulas. At the large scale they are an average company's.

    By house rule, vehicles lose 1 MP and 1 Toughness, and a Supernova gains 1 Attack and 1 Toughness.
    """
    factor = factors(ruleset)
    count = Decimal(len(elements))
    total_weight = sum(element.weight_value for element in elements)
    for_vehicles = -1 if vehicles else 0
    for_supernova = 1 if supernova else 0

    def rating(
        label: str,
        exact: Decimal,
        how: str,
        terms: tuple[object, ...],
        *,
        least: int,
        most: int,
        change: int = 0,
    ) -> int:
        """Round a formula's result, add any house change, and keep it within the rating's limits."""
        how += " = {}, rounded"
        if change:
            how += f", {change:+} (house)"
        how += f"; {least} to {most}"
        return work(label, min(most, max(least, nearest(exact) + change)), how, *terms, exact)

    total_mp = sum(element.mp for element in elements)
    clan_bonus = factor["mp_clan_bonus"] if tech.startswith("C") else 0
    mp = rating(
        "MP",
        # Dividing last keeps a result that lands on a half exact.
        factor["mp_per_mean_mp"] * (total_mp + clan_bonus * count) / count - factor["mp_offset"],
        "{} x (mean MP {} + {}) - {}",
        (factor["mp_per_mean_mp"], total_mp / count, clan_bonus, factor["mp_offset"]),
        least=1,
        most=5,
        change=for_vehicles,
    )

    damage = sum(element.medium for element in elements)
    damage_divisor = factor["attack_damage_divisor"]
    weight_divisor = factor["attack_weight_divisor"]
    offset = factor["attack_offset"]
    attack = rating(
        "Attack",
        (damage / damage_divisor + total_weight / weight_divisor) / standard_counters - offset,
        "medium damage {} / {} + weight {} / {} - {}",
        (
            damage / standard_counters,
            damage_divisor,
            total_weight / standard_counters,
            weight_divisor,
            offset,
        ),
        least=0,
        most=8,
        change=for_supernova,
    )

    total_to_hit = sum(_to_hit_number(element) for element in elements)
    per_weight = factor["defense_per_weight"]
    defense = rating(
        "Defense",
        (total_to_hit - per_weight * total_weight) / count + factor["defense_offset"],
        "mean to-hit {} + {} - {} x mean weight {}",
        (total_to_hit / count, factor["defense_offset"], per_weight, total_weight / count),
        least=3,
        most=10,
    )

    boxes = sum(element.armor + element.structure for element in elements) / standard_counters
    toughness = rating(
        "Toughness",
        factor["toughness_factor"] * boxes.sqrt(),
        "{} x the square root of {} boxes",
        (factor["toughness_factor"], boxes),
        least=2,
        most=12,
        change=for_supernova + for_vehicles,
    )
    return _Ratings(mp, attack, defense, toughness)


def _in_proportion(counter: Counter, share: Decimal, work: Working) -> Counter:
    """A counter from the table, scaled to a `share` of full strength, for kinds that have no formulas."""
    attack = min(8, nearest(counter.attack * share))
    work("Attack", attack, "{} x {} of full strength (house)", counter.attack, share)
    toughness = min(12, max(2, nearest(counter.toughness * share.sqrt())))
    work("Toughness", toughness, "{} x the square root of {} (house)", counter.toughness, share)
    return replace(counter, attack=attack, toughness=toughness, transport=int(counter.transport * share))
