"""A design of any kind as the text of a file."""

from functools import partial
from typing import Any

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import listed
from mechforge.formats.blk import write_blk
from mechforge.formats.unit_file import Block, Line, UnitFile, item_line
from mechforge.formats.unit_yaml import tags_left_out, write_unit_yaml
from mechforge.kinds.record import Written
from mechforge.kinds.registry import kind_named, kind_of, megamek_form
from mechforge.rulesets.equipment import Tech
from mechforge.rulesets.kind_catalogue import KindCatalogue, catalogue_with
from mechforge.rulesets.ruleset import Ruleset
from mechforge.units.built import BuiltDesign, UnitDesign

NO_SUCH_FORM = Code("no-such-form", "A design's kind of unit cannot be written in the format asked for.")
BLOCKS_LEFT_OUT = Code("blocks-left-out", "Some blocks of a .blk file have no key in YAML.", "note")


def design_text(design: BuiltDesign, form: str, ruleset: Ruleset, at: Place) -> Written:
    """A design as `yaml`, `mtf` or `blk`. Raises InputError if its kind has no such form."""
    kind = kind_of(design)
    if form in kind.exporters:
        return kind.exporters[form](design, ruleset, at)
    general = {"yaml": statistics_yaml, "blk": statistics_blk} if kind.keys else {}
    if form in general:
        assert isinstance(design, UnitDesign)
        return general[form](design, ruleset, at)
    forms = [f"`--to {other}`" for other in (megamek_form(design), "yaml") if other != form]
    message = f"`{design.name}` is a {kind.describe(design)}, which cannot be written as .{form}"
    raise InputError(NO_SUCH_FORM(message, at, f"use {listed(forms, 'or')}"))


def statistics_blk(design: UnitDesign[Any], _ruleset: Ruleset, _at: Place) -> Written:
    """The blocks that a design was read from, as a .blk file."""
    return Written(write_blk(design.blocks))


def statistics_yaml(design: UnitDesign[Any], ruleset: Ruleset, at: Place) -> Written:
    """The blocks that a design was read from, in our YAML form."""
    keys = kind_named(design.kind).keys
    blocks = {
        tag.lower(): Block(tag, 1, [Line(text, 1) for text in texts]) for tag, texts in design.blocks.items()
    }
    unit = UnitFile(at.file, blocks)
    respell = partial(_in_our_words, catalogue_with(ruleset, design.tables), design.tech)
    text = write_unit_yaml(unit, design.kind, keys, respell)
    left_out = tags_left_out(unit, keys)
    if not left_out:
        return Written(text)
    message = f"the YAML leaves out {listed(f'<{tag}>' for tag in left_out)}, on which no figure depends"
    return Written(text, (BLOCKS_LEFT_OUT(message, at),))


def _in_our_words(catalogue: KindCatalogue, tech: Tech, text: str) -> str:
    """An item's line with the catalogue's name for it, if that reads back as the same item."""
    name = item_line(text, Place()).name
    item = catalogue.find_slot(name)
    if item is None or catalogue.keeps_its_spelling(name):
        return text
    for ours in (catalogue.name_of(item, tech), name, *item.slot_names):
        if catalogue.find(ours, tech) is item and item_line(ours, Place()).name == ours:
            return text.replace(name, ours, 1)
    return text
