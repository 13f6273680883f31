"""The blocks that `fighter.xml` can place on a fighter's record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from mechforge.core.rounding import divide_up
from mechforge.core.text import listed
from mechforge.kinds.fighter.design import FUEL, HEAT_SINKS, Fighter
from mechforge.sheets import page_parts
from mechforge.sheets.flow import Density, Flow, ruled_lines
from mechforge.sheets.kinds.fighter import figure, inventory, reference
from mechforge.sheets.kinds.fighter.data import FighterData
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, Tile, heading
from mechforge.sheets.record import heat, lists
from mechforge.sheets.record.blocks import ExtraPips, draw_extra_pips
from mechforge.sheets.record.crew import draw_seats
from mechforge.sheets.text_metrics import dotted
from mechforge.units.force import Pilot, Unit
from mechforge.units.weapons import firing_heat, is_fired


@dataclass(frozen=True, slots=True)
class FighterSubject:
    """What the blocks draw from. `crowded` gathers the tracks whose pips found no room, as they are drawn."""

    unit: Unit
    fighter: Fighter
    data: FighterData
    job: Job
    crowded: set[str] = field(default_factory=set)

    @property
    def marked(self) -> Mapping[str, int]:
        """Its saved damage."""
        return self.unit.damage.marked if self.unit.damage else {}


def _title(page: Page, box: Box, subject: FighterSubject) -> None:
    page_parts.unit_title(page, box, subject.data.chassis, subject.data.model, largest=22)


def _badges(page: Page, box: Box, subject: FighterSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: FighterSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _thrust_tiles(subject: FighterSubject) -> list[Tile]:
    """With modular armor, the figures in brackets are those that it has once that is gone."""
    fighter = subject.fighter
    safe = fighter.loaded_thrust
    if safe == fighter.safe_thrust:
        return [Tile("Safe Thrust", safe), Tile("Max Thrust", fighter.max_thrust)]
    return [
        Tile("Safe Thrust", safe, f"[{fighter.safe_thrust}]"),
        Tile("Max Thrust", divide_up(3 * safe, 2), f"[{fighter.max_thrust}]"),
    ]


def _thrust(page: Page, box: Box, subject: FighterSubject) -> None:
    page_parts.draw_tiles(page, box, _thrust_tiles(subject))


def _thrust_width(subject: FighterSubject) -> float:
    return page_parts.tiles_width(_thrust_tiles(subject))


def _value_tiles(subject: FighterSubject) -> list[Tile]:
    return page_parts.value_tiles(subject.data.base_bv, subject.data.bv, subject.job)


def _battle_value(page: Page, box: Box, subject: FighterSubject) -> None:
    page_parts.draw_tiles(page, box, _value_tiles(subject))


def _battle_value_width(subject: FighterSubject) -> float:
    return page_parts.tiles_width(_value_tiles(subject))


def _armor(page: Page, box: Box, subject: FighterSubject) -> str | None:
    fighter = subject.fighter
    top, room = box.cut_top(HEADING_HEIGHT, 0.6)
    words = (
        fighter.armor_name.title(),
        f"{fighter.total_armor} points",
        "half of any excess goes to integrity",
    )
    heading(page, top, "Armor", dotted(*words))
    return _no_room_for(figure.draw_figure(page, room, fighter, subject.marked), subject)


def _no_room_for(tracks: list[str], subject: FighterSubject) -> str | None:
    """Pass these tracks on to the block `extra-pips`, and say so."""
    if not tracks:
        return None
    subject.crowded.update(tracks)
    what = f"the {listed(tracks)} of {subject.data.title}"
    return f"has no room for the pips of {what}, so only the block `extra-pips` shows them"


def _criticals(page: Page, box: Box, subject: FighterSubject) -> None:
    reference.draw_criticals(page, box, subject.fighter, subject.marked)


def _hit_location(page: Page, box: Box, subject: FighterSubject) -> None:
    reference.draw_hit_table(page, box, subject.job.ruleset)


def _flight_log(page: Page, box: Box, subject: FighterSubject) -> None:
    full = subject.fighter.fuel
    spent = subject.marked.get(FUEL, 0)
    fuel = f"{full - spent:,} of {full:,}" if spent else f"{full:,}"
    reference.draw_flight_log(page, box, f"{fuel} points of fuel")


def _heat(page: Page, box: Box, subject: FighterSubject) -> str | None:
    fighter = subject.fighter
    lost = subject.marked.get(HEAT_SINKS, 0)
    each = 2 if fighter.double_sinks else 1
    shed = f"{fighter.dissipation - lost * each} of {fighter.dissipation}" if lost else fighter.dissipation
    fired = (fitting for fitting in fighter.mounts if is_fired(fitting.item))
    built = sum(firing_heat(fitting.item, fitting.addon.item if fitting.addon else None) for fitting in fired)
    kind = "double" if fighter.double_sinks else "single"
    words = dotted(f"{fighter.heat_sinks} {kind} sinks shed {shed}", f"all weapons build {built}")
    sinks = heat.Sinks(fighter.heat_sinks, lost, words)
    fitted = heat.draw_heat(page, box, sinks, subject.job.ruleset, reference.HEAT_SCALE)
    return None if fitted else _no_room_for([HEAT_SINKS], subject)


def _pilot(flow: Flow, subject: FighterSubject, density: Density) -> None:
    pilot = subject.unit.pilot
    seats = ("Pilot", "Commander") if subject.fighter.cockpit == "command console" else ("Pilot",)
    draw_seats(flow, seats, None if pilot == Pilot() else pilot, subject.job)


def _weapons(flow: Flow, subject: FighterSubject, density: Density) -> None:
    ruleset = subject.job.ruleset
    rows = inventory.weapon_rows(subject.fighter, subject.marked, ruleset)
    inventory.draw_weapons(flow, rows, not subject.fighter.conventional, density, ruleset)


def _notes(flow: Flow, subject: FighterSubject, density: Density) -> None:
    for note in subject.data.notes:
        flow.skip(0.6)
        flow.paragraph(note)


def _ammunition(flow: Flow, subject: FighterSubject, density: Density) -> None:
    tallies = inventory.ammunition_tallies(subject.fighter, subject.marked)
    lists.draw_tallies(flow, "Ammunition", tallies, density, subject.job.ruleset)


def _modular_armor(flow: Flow, subject: FighterSubject, density: Density) -> None:
    tallies = inventory.modular_armor_tallies(subject.fighter, subject.marked, subject.job.ruleset)
    lists.draw_tallies(flow, "Modular armor", tallies, density, subject.job.ruleset)


def _bombs(flow: Flow, subject: FighterSubject, density: Density) -> None:
    reference.draw_bombs(flow, subject.fighter)


def _extra_pips(flow: Flow, subject: FighterSubject, density: Density) -> None:
    extras = (
        ExtraPips(f"* {track.name}", track.name, track.boxes, subject.marked.get(track.name, 0))
        for track in subject.fighter.tracks
        if track.name in subject.crowded
    )
    draw_extra_pips(flow, extras)


def _to_hit_modifiers(flow: Flow, subject: FighterSubject, density: Density) -> None:
    reference.draw_attack_modifiers(flow)


def _control_rolls(flow: Flow, subject: FighterSubject, density: Density) -> None:
    reference.draw_control_modifiers(flow, subject.fighter)


FIGHTER_LAYOUT: LayoutKind[FighterSubject] = LayoutKind(
    file="fighter.xml",
    variable="fighter",
    data_type=FighterData,
    blocks={
        "title": Block(_title, least_width=15, least_height=3),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "thrust": Block(_thrust, least_height=11, fitted_width=_thrust_width),
        "battle-value": Block(_battle_value, least_height=11, fitted_width=_battle_value_width),
        "armor": Block(_armor, least_width=figure.WIDTH, least_height=figure.HEIGHT + 5),
        "criticals": Block(_criticals, least_width=102, least_height=28),
        "hit-location": Block(_hit_location, least_width=170, least_height=29),
        "flight-log": Block(_flight_log, least_width=100, least_height=20),
        "heat": Block(_heat, least_width=160, least_height=reference.HEAT_SCALE.height),
        "pilot": ListBlock(_pilot, least_width=78),
        "weapons": ListBlock(_weapons, least_width=78),
        "notes": ListBlock(_notes, least_width=30),
        "ammunition": ListBlock(_ammunition, least_width=78),
        "modular-armor": ListBlock(_modular_armor, least_width=78),
        "bombs": ListBlock(_bombs, least_width=78),
        "extra-pips": ListBlock(_extra_pips, least_width=60),
        "to-hit-modifiers": ListBlock(_to_hit_modifiers, least_width=78),
        "control-rolls": ListBlock(_control_rolls, least_width=78),
        "ruled-lines": ListBlock(ruled_lines, least_width=20),
    },
)
