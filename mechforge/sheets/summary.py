"""The roster page: a force's organisation, units and totals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from mechforge.core.location import Body
from mechforge.forces.damage import damaged_value, is_damaged, is_destroyed, state_of
from mechforge.forces.figures import card_of, cost_in_words
from mechforge.forces.totals import battle_values, networks
from mechforge.kinds.registry import kind_of
from mechforge.sheets.flow import Column, Flow, Grid, pages_of
from mechforge.sheets.options import Job
from mechforge.sheets.page import Page
from mechforge.sheets.page_parts import Tile
from mechforge.sheets.plans import Plan, titles_of
from mechforge.sheets.text_metrics import DASH, Style, dotted, spoken
from mechforge.units.built import total_tons
from mechforge.units.card import Card
from mechforge.units.element import WEIGHT_CLASSES
from mechforge.units.force import Formation, Roster, Unit

_ORGANISATIONS = {"inner sphere": "Inner Sphere", "clan": "Clan", "com guard": "Com Guard"}
_LIMITS = {"pv": "PV", "bv": "BV", "units": "units", "size": "total Size"}
_TYPES = {
    "BM": "BattleMechs",
    "IM": "IndustrialMechs",
    "CV": "Combat vehicles",
    "SV": "Support vehicles",
    "BA": "Battle armor",
    "CI": "Infantry",
    "PM": "ProtoMechs",
    "AF": "Aero. fighters",
    "CF": "Conv. fighters",
}
"""What to call the units of each type of card."""
_MOST_BARS = 8
_FIGURES = ("Tons", "Base BV", "BV", "Base PV", "PV")


class Entry(NamedTuple):
    """A formation's heading or a unit. `figures` are as `_FIGURES` names them, with 0 for none."""

    depth: int
    name: str
    figures: tuple[float, ...]
    unit: Unit | None = None
    about: str = ""
    link: str = ""
    type: str = ""


class Summary(NamedTuple):
    """All that the roster page says. `make_up` holds the bars of each chart, by its title.

    `damaged_totals` is given only for a force that has saved damage.
    """

    entries: Sequence[Entry]
    totals: tuple[float, ...]
    facts: str
    make_up: Mapping[str, Mapping[str, int]]
    damaged_totals: tuple[float, ...] | None = None


def plan_roster(roster: Roster, job: Job) -> Plan:
    if not roster.units:
        return Plan([])
    return Plan([partial(summary_pages, summarise(roster, titles_of(roster), job), job)])


def plan_blank(body: Body, job: Job) -> Plan:
    return Plan([partial(summary_pages, None, job)])


def summarise(roster: Roster, titles: Mapping[Unit, str], job: Job) -> Summary:
    """The rows, totals and charts of a roster."""
    values = battle_values(roster, job.ruleset)
    links = {unit: str(number) for number, network in enumerate(networks(roster), 1) for unit in network}
    cards = {unit: card_of(unit, job.ruleset) for unit in roster.units}

    def figures(units: Sequence[Unit]) -> tuple[float, ...]:
        valued = [values[unit] for unit in units if unit in values]
        carded = [(card, unit.pilot.alpha_strike_skill) for unit in units if (card := cards[unit])]
        return (
            total_tons([unit.design for unit in units if unit.design]),
            sum(value.base for value in valued),
            sum(value.total for value in valued),
            sum(card.pv for card, _ in carded),
            sum(card.pv_at(skill) for card, skill in carded),
        )

    def damaged_figures(units: Sequence[Unit]) -> tuple[float, ...]:
        """The same with saved damage. A destroyed unit's tons do not count."""
        tons = total_tons([unit.design for unit in units if unit.design and not is_destroyed(unit)])
        left = [[damaged_value(int(value), unit) for value in figures([unit])[1:]] for unit in units]
        return (tons, *map(sum, zip(*left, strict=True)))

    def entries(formation: Formation, depth: int) -> Iterator[Entry]:
        for unit in formation.units:
            card = cards[unit]
            entry = Entry(depth, titles[unit], figures([unit]), unit, link=links.get(unit, ""))
            yield entry._replace(about=card.role, type=card.type) if card else entry
        for child in formation.formations:
            level = "" if child.level.lower() in child.name.lower() else child.level
            yield Entry(depth, child.name, figures(child.all_units), about=dotted(level, child.type))
            yield from entries(child, depth + 1)

    limits = ", ".join(f"{most:,} {_LIMITS.get(key, key)}" for key, most in roster.limits.items())
    facts = dotted(
        f"{_ORGANISATIONS.get(roster.organisation, '')} {roster.top.level}",
        roster.top.type and f"{roster.top.type} formation",
        roster.faction,
        roster.year,
        limits and f"limit {limits}",
        cost_in_words(roster.units) if job.options.cost else "",
    )
    return Summary(
        entries=list(entries(roster.top, 0)),
        totals=figures(roster.units),
        facts=facts,
        make_up=_make_up([card for card in cards.values() if card]),
        damaged_totals=damaged_figures(roster.units) if any(map(is_damaged, roster.units)) else None,
    )


def _make_up(cards: Sequence[Card]) -> dict[str, dict[str, int]]:
    """Three small charts, by title. A force of several types counts those in place of weight classes."""
    sizes = Counter(min(4, max(1, card.size)) for card in cards)
    roles = Counter(card.role or "None given" for card in cards).most_common()
    others = sum(count for _, count in roles[_MOST_BARS - 1 :]) if len(roles) > _MOST_BARS else 0
    types = Counter(_TYPES.get(card.type, "Others") for card in cards)
    weights = {name.capitalize(): sizes[size] for size, name in enumerate(WEIGHT_CLASSES, 1)}
    first_chart = {"Types": dict(types.most_common())} if len(types) > 1 else {"Weight classes": weights}
    return first_chart | {
        "Roles": dict([*roles[: _MOST_BARS - 1], ("Others", others)] if others else roles),
        "Alpha Strike totals": {
            "Short damage": sum(card.short.points for card in cards),
            "Medium damage": sum(card.medium.points for card in cards),
            "Long damage": sum(card.long.points for card in cards),
            "Armor": sum(card.armor for card in cards),
            "Structure": sum(card.structure for card in cards),
        },
    }


def _charts(flow: Flow, charts: Mapping[str, Mapping[str, int]]) -> None:
    """Bar charts side by side, if the page has room for them."""
    height = 6 + 4.8 * max(map(len, charts.values()))
    if not charts["Roles"] or flow.room.h < height + 6:
        return
    flow.skip(2.5)
    for (title, bars), column in zip(charts.items(), flow.beside(height, (0, 0, 0)), strict=True):
        column.section(title)
        column.skip(0.8)
        for label, count in bars.items():
            name, number, room = column.take(4.8).inset(0.6).split([22, 8, 0], 1)
            flow.page.text(name, label, Style(8))
            flow.page.text(number, f"{count:,}", Style(8, "bold"), "right")
            if count:
                flow.page.rect(room.inset(0, 1.1)._replace(w=room.w * count / max(bars.values())), "tint")


def summary_pages(summary: Summary | None, job: Job) -> list[Page]:
    """The roster page, or a blank one if there is no summary."""
    entries = summary.entries if summary else ()
    with_pilots = job.options.pilots != "none"
    named = job.options.pilots == "named"
    # Places in `_FIGURES`. With no pilots named, the BV and PV are the base values, and are shown once.
    shown = [0, 1, 2, 3, 4] if named else [0, 2, 3]
    titles = [_FIGURES[at] if named or at != 2 else "Base BV" for at in shown]
    linked = any(entry.link for entry in entries)
    columns = [Column("Unit", 0, "left", bold=True), Column("Role", 21, "left")]
    is_mixed = len({entry.type for entry in entries if entry.type}) > 1
    if is_mixed:
        columns.insert(1, Column("Type", 8))
    if with_pilots:
        columns += [Column("Pilot", 28 if is_mixed else 34, "left"), Column("G/P", 9), Column("Skill", 8)]
    if linked:
        columns.append(Column("C3", 6))
    for title in titles:
        columns.append(Column(title, 13.5 if "BV" in title else 11.5, "right", bold=title in ("BV", "PV")))
    totals = [f"{total:,}" for total in summary.totals] if summary else [""] * 5
    units = sum(entry.unit is not None for entry in entries)
    tiles = [
        Tile("Units", units or ""),
        Tile("Tons", totals[0]),
        Tile("BV", totals[2]),
        Tile("PV", totals[4]),
    ]
    flow = Flow(pages_of(job, "roster", job.force or "Roster", "", summary.facts if summary else "", tiles))
    flow.page.bookmarks.append(("Roster",))
    grid = Grid(flow, columns, 8.5, 5.8 if len(entries) <= 36 else 4.4)

    def numbers(figures: Sequence[float]) -> list[str]:
        return [f"{figures[at]:,}" if figures[at] else DASH for at in shown]

    for entry in entries:
        unit = entry.unit
        crew = ["", "", ""]
        if unit and named:
            pilot = unit.pilot
            crew = [pilot.name, _skills(unit), str(pilot.alpha_strike_skill)]
        if unit is None:
            flow.need(2 * grid.pitch)
        row = [_marked(entry), entry.type, entry.about] if is_mixed else [_marked(entry), entry.about]
        if with_pilots:
            row += crew
        if linked:
            row.append(entry.link)
        row += numbers(entry.figures)
        grid.row(row, strong=unit is None, indent=min(entry.depth, 6) * 3)
        if unit:
            flow.page.subjects.append(unit)
    while summary is None and flow.room.h >= 7:
        for cell in grid.row([], least=7)[1:]:
            flow.page.divider(cell._replace(x=cell.x - 0.4))
    if summary:
        cells = grid.row(
            ["Total", *[""] * (len(columns) - len(shown) - 1), *numbers(summary.totals)], strong=True
        )
        flow.page.line("heavy", (flow.room.x, cells[0].y), (flow.room.right, cells[0].y))
        if summary.damaged_totals:
            gap = [""] * (len(columns) - len(shown) - 1)
            grid.row(["With its damage", *gap, *numbers(summary.damaged_totals)], strong=True)
        flow.notes("Notes", _notes(entries, linked))
        _charts(flow, summary.make_up)
    return flow.pages


def _skills(unit: Unit) -> str:
    """Gunnery and the second skill, as in `4/5`, or Gunnery alone for a kind that has no other."""
    if unit.design and not kind_of(unit.design).skills.second:
        return str(unit.pilot.gunnery)
    return f"{unit.pilot.gunnery}/{unit.pilot.piloting}"


def _marked(entry: Entry) -> str:
    """An entry's name, with a mark if its unit is illegal, not found, damaged or destroyed."""
    unit = entry.unit
    if unit is None:
        return entry.name
    found = unit.design or unit.card or unit.element or unit.counter or unit.combat_element
    marks = {
        "ILLEGAL": not unit.legal,
        "NOT FOUND": unit.legal and not found,
        state_of(unit): is_damaged(unit),
    }
    return entry.name + "".join(f" ({mark})" for mark, applies in marks.items() if applies)


def _notes(entries: Sequence[Entry], linked: bool) -> list[str]:
    notes = [
        f"{entry.unit.pilot.name or entry.name}: {spoken(entry.unit.pilot.abilities)}"
        for entry in entries
        if entry.unit and entry.unit.pilot.abilities
    ]
    if linked:
        notes.append("Units with the same C3 number share a network, which is in their BV.")
    if any(entry.unit and is_damaged(entry.unit) for entry in entries):
        notes.append("Values are those of whole units. The last line allows for damage, by house rule.")
    return notes
