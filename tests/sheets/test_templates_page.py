"""`docs/templates.md` lists exactly the elements, attributes, blocks and data that there are."""

import re
from dataclasses import fields
from typing import get_args

import pytest
from PIL import Image

from mechforge.sheets.cards.blocks import CARD_LAYOUT
from mechforge.sheets.kinds.battle_armor.blocks import SQUAD_LAYOUT
from mechforge.sheets.kinds.fighter.blocks import FIGHTER_LAYOUT
from mechforge.sheets.kinds.infantry.blocks import INFANTRY_LAYOUT
from mechforge.sheets.kinds.protomech.blocks import PROTOMECH_LAYOUT
from mechforge.sheets.kinds.vehicle.blocks import VEHICLE_LAYOUT
from mechforge.sheets.layout.common_blocks import COMMON_BLOCKS
from mechforge.sheets.layout.drawing import Options, Room
from mechforge.sheets.layout.elements import ATTRIBUTES
from mechforge.sheets.layout.kinds import ListBlock
from mechforge.sheets.page import Ink
from mechforge.sheets.record.blocks import RECORD_LAYOUT
from mechforge.sheets.record.data import AmmunitionData, WeaponData
from mechforge.sheets.template_files import template_names
from tests.reference import ROOT
from tests.sheets.laying_out import force, laid_out
from tests.sheets.layout_check import page_faults, words

PAGE = (ROOT / "docs/templates.md").read_text("utf-8")
LAYOUTS = [
    CARD_LAYOUT,
    RECORD_LAYOUT,
    INFANTRY_LAYOUT,
    PROTOMECH_LAYOUT,
    SQUAD_LAYOUT,
    FIGHTER_LAYOUT,
    VEHICLE_LAYOUT,
]
DATA = {f"`{kind.variable}`": kind.data_type for kind in LAYOUTS} | {
    "Each of `record.weapons`": WeaponData,
    "Each of `record.ammunition`": AmmunitionData,
    "`options`": Options,
    "`room`": Room,
}
BLOCKS = {f"`{kind.file}`": kind.blocks for kind in LAYOUTS} | {"every layout": COMMON_BLOCKS}


def table_under(heading):
    """By each name in the table's first column, what its second column says."""
    section = PAGE.split(f"### {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:3] for line in section.splitlines() if line.startswith("| `")]
    return {name: second.strip() for first, second in rows for name in re.findall("`(.*?)`", first)}


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.M | re.S)


def test_every_bundled_layout_is_checked_here():
    assert {kind.file for kind in LAYOUTS} == {name for name in template_names() if name.endswith(".xml")}


def test_the_elements_and_their_attributes():
    assert table_under("Elements").keys() == ATTRIBUTES.keys()
    common = table_under("Attributes of every element").keys()
    of_columns = table_under("Attributes of columns and rows").keys()
    assert ATTRIBUTES["block"].keys() == common
    assert ATTRIBUTES["column"].keys() == common | of_columns
    assert ATTRIBUTES["row"].keys() == common | (of_columns - {"flow"})
    assert ATTRIBUTES["text"].keys() == common | table_under("Attributes of texts").keys()
    assert [ink for ink in get_args(Ink) if f"`{ink}`" not in PAGE] == []


@pytest.mark.parametrize("layout", BLOCKS)
def test_the_blocks_and_their_least_sizes(layout):
    def least_size(block):
        if isinstance(block, ListBlock):
            return f"{block.least_width:g}, a list"
        width = "fit" if block.fitted_width else f"{block.least_width:g}"
        return f"{width} by {block.least_height:g}"

    sizes = {name: least_size(block) for name, block in BLOCKS[layout].items()}
    assert table_under(f"Blocks of {layout}") == sizes


@pytest.mark.parametrize("heading", DATA)
def test_the_data(heading):
    assert table_under(heading).keys() == {field.name for field in fields(DATA[heading])}


def test_the_whole_card_of_the_example_prints(tmp_path):
    (tmp_path / "card.xml").write_text(examples("xml")[1], encoding="utf-8")
    page, _ = laid_out(force("Atlas AS7-D"), "card", templates=tmp_path)
    assert (page.warnings, page_faults(page)) == ([], [])
    assert "Atlas AS7-D 52" in words([page])


def test_the_html_example_prints(run, tmp_path):
    (tmp_path / "record.html").write_text(examples("html")[0], encoding="utf-8")
    Image.new("RGB", (4, 4)).save(tmp_path / "crest.png")
    run("print", "Wasp WSP-1A", "--templates", tmp_path, "-o", tmp_path / "out.html")
    assert "Wasp WSP-1A of the Ninth Anvils" in (tmp_path / "out.html").read_text("utf-8")
