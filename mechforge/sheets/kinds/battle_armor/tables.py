"""The tables that a player of battle armor rolls on, in two columns at the foot of the page."""

from collections.abc import Sequence

from mechforge.kinds.battle_armor.design import Squad
from mechforge.rulesets.ruleset import Ruleset
from mechforge.sheets.flow import Flow
from mechforge.sheets.page import Box, Page
from mechforge.sheets.record.reference import FIGURES_WIDTH, PITCH, ROLLS, draw_table, table_height
from mechforge.sheets.text_metrics import MINUS, Style, signed, wrap
from mechforge.units.weapons import is_fired

_GAP = 1.5
_BETWEEN_COLUMNS = 4
_NOTE = Style(6.5)
_ATTACK_NOTES = (
    f"Target prone {MINUS}2, immobile {MINUS}4. A leg attack does 4, +1 for each vibro-claw, and rolls for a "
    f"critical hit. To swarm: magnetic claws {MINUS}1, vehicle {MINUS}2."
)
_FIRE_NOTES = (
    "Roll once to hit for the squad, then on the row for its living troopers, times the missiles of one "
    "launcher. Past 30, roll for 30 and again for the rest. Troopers pay nothing for moving."
)
_HIT_NOTES = "A hit on the squad strikes the trooper rolled on 1D6. Only infantry avoid the +1 to hit it."


def _cluster_rows(squads: Sequence[Squad], ruleset: Ruleset) -> list[list[str]]:
    """The rows of the cluster hits table that these squads need, from full strength down to one trooper."""
    table = ruleset.table("cluster_hits")
    sizes: set[int] = set()
    for squad in squads:
        racks = {1, *(mount.item.rack for mount in squad.mounts if is_fired(mount.item) and mount.item.rack)}
        sizes |= {rack * troopers for rack in racks for troopers in range(1, squad.troopers + 1)}
    return [
        [f"Cluster {size}", *(table[size][roll] for roll in ROLLS)]
        for size in sorted(sizes)
        if size > 1 and str(size) in table.rows
    ]


def _note_height(note: str, width: float) -> float:
    return 0.4 + len(wrap(note, _NOTE, width)) * (_NOTE.pitch + 0.1)


def tables_height(squads: Sequence[Squad], width: float, ruleset: Ruleset) -> float:
    """The height of the taller column."""
    column = (width - _BETWEEN_COLUMNS) / 2
    attacks = 3 * table_height(2) + 2 * _GAP + _note_height(_ATTACK_NOTES, column)
    fire = table_height(len(_cluster_rows(squads, ruleset)))
    fire += _note_height(_FIRE_NOTES, column) + _note_height(_HIT_NOTES, column)
    return max(attacks, fire) + 0.1


def draw_tables(page: Page, box: Box, squads: Sequence[Squad], ruleset: Ruleset) -> None:
    left, right = (Flow(iter([(page, column)]), _GAP) for column in box.columns(2, _BETWEEN_COLUMNS))
    _draw_fire(left, squads, ruleset)
    _draw_anti_mech(right, ruleset)
    _draw_riding(right, ruleset)


def _draw_note(flow: Flow, note: str) -> None:
    flow.skip(0.4)
    flow.paragraph(note, _NOTE)


def _draw_rows(flow: Flow, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    draw_table(flow, header, rows, flow.room.w - FIGURES_WIDTH)


def _draw_fire(flow: Flow, squads: Sequence[Squad], ruleset: Ruleset) -> None:
    flow.section("Squad fire", "how many hit", keep=PITCH)
    _draw_rows(flow, ["2D6", *ROLLS], _cluster_rows(squads, ruleset))
    _draw_note(flow, _FIRE_NOTES)
    _draw_note(flow, _HIT_NOTES)


def _draw_anti_mech(flow: Flow, ruleset: Ruleset) -> None:
    by_troopers = list(ruleset.table("battle_armor_troopers"))
    flow.section("Anti-'Mech attacks", "Anti-'Mech skill, plus this and the target's movement", keep=PITCH)
    rows = [
        ["Leg attack", *(signed(row.whole("leg_attack")) for row in by_troopers)],
        ["Swarm", *(signed(row.whole("swarm_attack")) for row in by_troopers)],
    ]
    _draw_rows(flow, ["Living troopers", *(row.key for row in by_troopers)], rows)
    _draw_note(flow, _ATTACK_NOTES)

    locations = ruleset.table("swarm_locations")
    flow.section("Swarm hit location", "lower-case r is the rear", keep=PITCH)
    rows = [[body.capitalize(), *(locations[roll][body] for roll in ROLLS)] for body in ("biped", "quad")]
    _draw_rows(flow, ["2D6", *ROLLS], rows)


def _draw_riding(flow: Flow, ruleset: Ruleset) -> None:
    by_trooper = list(ruleset.table("battle_armor_troopers"))
    flow.section("Riding", "a hit there strikes the rider first on 5 or 6 on 1D6", keep=PITCH)
    rows = [
        ["On a 'Mech", *(row["on_mech"] for row in by_trooper)],
        ["On a vehicle", *(row["on_vehicle"] for row in by_trooper)],
    ]
    _draw_rows(flow, ["Trooper", *(row.key for row in by_trooper)], rows)
