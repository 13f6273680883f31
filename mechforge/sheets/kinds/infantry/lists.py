"""What a platoon carries: the troopers' weapons and armor, and any field guns with their ammunition."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mechforge.core.rounding import figure
from mechforge.kinds.infantry.design import MOST_PRIMARY_DAMAGE, Platoon, crew_of
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.kinds.infantry.data import armor_words
from mechforge.sheets.kinds.infantry.strength import LABEL_WIDTH
from mechforge.sheets.record.inventory import Line, Tally, figures_line
from mechforge.sheets.record.lists import draw_tally_rows
from mechforge.sheets.record.names import bin_name
from mechforge.sheets.text_metrics import LABEL, TIMES, Style
from mechforge.units.tracks import bin_names
from mechforge.units.weapons import item_name, loads_of


def draw_outfit(flow: Flow, platoon: Platoon, density: Density) -> None:
    """A line for each of the troopers' weapons, and one for their armor."""
    for label, weapon in zip(("Primary", "Secondary"), platoon.trooper_weapons, strict=False):
        damage = min(weapon.damage, MOST_PRIMARY_DAMAGE) if weapon is platoon.primary else weapon.damage
        name = f"{weapon.per_squad * platoon.squads} {TIMES} {weapon.item.name}"
        dagger = "" if weapon.item.basis == "published" else "†"
        _labelled(flow, label, name + dagger, f"{figure(damage)} damage each", density)
    _labelled(flow, "Armor", platoon.armor.name, armor_words(platoon), density)


def _labelled(flow: Flow, label: str, name: str, aside: str, density: Density) -> None:
    row = flow.take(min(density.pitch, 3.1))
    caption, rest = row.cut_left(LABEL_WIDTH)
    flow.page.text(caption.cut_left(0.6)[1], label.upper(), LABEL)
    size = min(density.size, 7.5)
    flow.page.phrase(rest, (name, Style(size, "bold")), (aside, Style(6.5, tone="muted")), gap=1.5)


def gun_lines(platoon: Platoon, ruleset: Ruleset) -> list[Line]:
    """A line for the like guns, with one gun's crew as its `where`, and one for each other load aboard."""
    bins = [fitting.item for fitting in platoon.all("ammunition")]
    aboard = {item.variant for item in bins}
    lines = []
    for (item, crew), count in Counter((gun.item, crew_of(gun)) for gun in platoon.field_guns).items():
        standard, *others = loads_of(item, bins, ruleset)
        line = figures_line(item_name(item, platoon.tech), standard.figures)
        lines.append(replace(line, count=count, where=str(crew)))
        for load in others:
            if load.variant in aboard:
                lines.append(figures_line(f"{load.label} ammunition", load.figures))
    return lines


def tallies_of(platoon: Platoon, marked: Mapping[str, int]) -> list[Tally]:
    """One tally for each kind of ammunition. Its bins cannot be hit, so nothing tells them apart."""
    full: Counter[str] = Counter()
    spent: Counter[str] = Counter()
    for ammunition, track in bin_names(platoon.all("ammunition")).items():
        name = bin_name(ammunition.item)
        full[name] += ammunition.shots
        spent[name] += marked.get(track, 0)
    return [
        Tally(f"{name} ammo", "", shots, shots - spent[name], f"shots of {name}")
        for name, shots in full.items()
    ]


def draw_ammunition(
    flow: Flow, platoon: Platoon, marked: Mapping[str, int], density: Density, ruleset: Ruleset
) -> None:
    if tallies := tallies_of(platoon, marked):
        draw_tally_rows(flow, tallies, density, ruleset)
