"""The blocks that `protomech.xml` can place in one ProtoMech's part of a record sheet."""

from collections.abc import Mapping
from dataclasses import dataclass

from mechforge.kinds.protomech.design import ProtoMech
from mechforge.sheets import page_parts, strips
from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.kinds.protomech import figure, hits, inventory
from mechforge.sheets.kinds.protomech.data import ProtoMechData
from mechforge.sheets.layout.kinds import Block, LayoutKind, ListBlock
from mechforge.sheets.options import Job
from mechforge.sheets.page import Box, Page
from mechforge.sheets.record.blocks import ExtraPips, draw_extra_pips
from mechforge.sheets.record.crew import CONSCIOUSNESS
from mechforge.sheets.text_metrics import LABEL, Style
from mechforge.units.force import Unit


@dataclass(frozen=True, slots=True)
class ProtoMechSubject:
    """What the blocks draw from."""

    unit: Unit
    proto: ProtoMech
    data: ProtoMechData
    job: Job

    @property
    def marked(self) -> Mapping[str, int]:
        """Its saved damage."""
        return self.unit.damage.marked if self.unit.damage else {}


def _title(page: Page, box: Box, subject: ProtoMechSubject) -> None:
    strips.numbered_title(page, box, subject.data.number, subject.data.chassis, subject.data.model)


def _badges(page: Page, box: Box, subject: ProtoMechSubject) -> None:
    page_parts.draw_badges(page, box, subject.data.badges)


def _badges_width(subject: ProtoMechSubject) -> float:
    return page_parts.badges_width(subject.data.badges)


def _diagram(page: Page, box: Box, subject: ProtoMechSubject) -> None:
    figure.draw_figure(page, box, subject.proto, subject.data.number, subject.marked)


def _hits(page: Page, box: Box, subject: ProtoMechSubject) -> None:
    hits.draw_hits(page, box, subject.proto, subject.marked, subject.job.ruleset)


def _warrior(flow: Flow, subject: ProtoMechSubject, density: Density) -> None:
    """With `--pilots none`, only the boxes for hits remain."""
    data = subject.data
    boxes, rest = flow.take(4.6).cut_right(31, 1.5)
    page = flow.page
    page_parts.tick_boxes(page, boxes.inset(0, 0.4), CONSCIOUSNESS, subject.unit.pilot.hits, Style(6))
    if subject.job.options.pilots == "none":
        page.text(rest, "HITS TAKEN", LABEL)
        return
    name, gunnery = rest.split([0, 15.5], 1)
    page_parts.entry(page, name, "Name", data.pilot, size=8)
    page_parts.entry(page, gunnery, "Gunnery", "" if data.gunnery is None else data.gunnery)


def _weapons(flow: Flow, subject: ProtoMechSubject, density: Density) -> None:
    ruleset = subject.job.ruleset
    strips.draw_weapons(
        flow, inventory.weapon_lines(subject.proto, subject.marked, ruleset), density, ruleset
    )


def _ammunition(flow: Flow, subject: ProtoMechSubject, density: Density) -> None:
    number = subject.data.number
    inventory.draw_ammunition(flow, subject.proto, number, subject.marked, density, subject.job.ruleset)


def _notes(flow: Flow, subject: ProtoMechSubject, density: Density) -> None:
    for note in filter(None, (inventory.gear_words(subject.proto), *subject.data.notes)):
        flow.skip(0.3)
        flow.paragraph(note)


def _extra_pips(flow: Flow, subject: ProtoMechSubject, density: Density) -> None:
    proto = subject.proto
    extras = []
    for location in proto.structure:
        if figure.is_crowded(proto, location):
            for layer, points in (("armor", proto.armor), ("structure", proto.structure)):
                tag = figure.pip_tag(subject.data.number, location, layer)
                lost = subject.marked.get(f"{location} {layer}", 0)
                extras.append(ExtraPips(f"* {location} {layer}", tag, points[location], lost))
    draw_extra_pips(flow, extras)


PROTOMECH_LAYOUT: LayoutKind[ProtoMechSubject] = LayoutKind(
    file="protomech.xml",
    variable="protomech",
    data_type=ProtoMechData,
    blocks={
        "title": Block(_title, least_width=25, least_height=3.5),
        "badges": Block(_badges, least_height=3, fitted_width=_badges_width),
        "diagram": Block(_diagram, least_width=figure.WIDTH, least_height=figure.HEIGHT),
        "hits": Block(_hits, least_width=hits.WIDTH, least_height=hits.HEIGHT),
        "warrior": ListBlock(_warrior, least_width=66),
        "weapons": ListBlock(_weapons, least_width=66),
        "ammunition": ListBlock(_ammunition, least_width=66),
        "notes": ListBlock(_notes, least_width=30),
        "extra-pips": ListBlock(_extra_pips, least_width=60),
    },
)
