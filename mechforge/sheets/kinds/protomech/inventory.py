"""What a ProtoMech carries: its weapon list, its gear, and a tally of each bin."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mechforge.kinds.protomech.design import CODES, ProtoMech
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.record.inventory import Line, Tally, figures_line
from mechforge.sheets.record.lists import draw_tally_rows
from mechforge.sheets.record.names import bin_name
from mechforge.sheets.text_metrics import TIMES
from mechforge.units.mounted import Fitting
from mechforge.units.weapons import is_fired, item_name, loads_of

# A sheet shows these as its jumping and underwater MP.
_SHOWN_AS_MP = {"jump-jet", "umu"}


def _where(fitting: Fitting) -> str:
    return CODES[fitting.location] + (" (R)" if fitting.rear else "")


def weapon_lines(proto: ProtoMech, marked: Mapping[str, int], ruleset: Ruleset) -> list[Line]:
    """A line for the like weapons of each location, with the longest range first, and one for each load."""
    bins = [fitting.item for fitting in proto.all("ammunition")]
    fired = [fitting for fitting in proto.mounts if is_fired(fitting.item)]
    fired.sort(key=lambda fitting: -max(fitting.item.ranges))
    alike = Counter((fitting.item, _where(fitting), fitting.location) for fitting in fired)
    lines = []
    for (item, where, location), count in alike.items():
        standard, *others = loads_of(item, bins, ruleset)
        lost = marked.get(f"{location} structure", 0) >= proto.structure.get(location, 1)
        line = figures_line(item_name(item, proto.tech), standard.figures)
        lines.append(replace(line, count=count, where=where, wrecked=lost))
        lines += [figures_line(f"{load.label} ammunition", load.figures) for load in others]
    return lines


def gear_words(proto: ProtoMech) -> str:
    """All that is neither fired nor shown as MP, as in `Myomer Booster (T)`."""
    gear = Counter(
        f"{item_name(fitting.item, proto.tech)} ({_where(fitting)})"
        for fitting in proto.mounts
        if not (
            is_fired(fitting.item) or fitting.item.is_ammunition or _SHOWN_AS_MP & fitting.item.flags.keys()
        )
    )
    return ", ".join(name if count == 1 else f"{name} {TIMES}{count}" for name, count in gear.items())


def draw_ammunition(
    flow: Flow, proto: ProtoMech, number: int, marked: Mapping[str, int], density: Density, ruleset: Ruleset
) -> None:
    """A tally for each bin, and for each launcher that holds its own shots."""
    tallies = []
    for fitting, track in proto.bin_names.items():
        left = fitting.shots - marked.get(track, 0)
        tallies.append(Tally(bin_name(fitting.item), "", fitting.shots, left, f"{number}: {track}"))
    for flag, shots in (("one-shot", 1), ("two-shot", 2)):
        for name, count in Counter(fitting.item.name for fitting in proto.all(flag)).items():
            tallies.append(Tally(name, "", count * shots, count * shots, f"{number}: {name}"))
    if tallies:
        draw_tally_rows(flow, tallies, density, ruleset)
