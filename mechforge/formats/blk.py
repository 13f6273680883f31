"""The syntax of MegaMek's .blk files, which hold every kind of unit but 'Mechs.

A block is an opening tag such as `<cruiseMP>`, one value to a line, and a closing tag. Real files misspell or
omit closing tags and repeat blocks, so any `</` closes a block, and of two with one tag the first counts.
"""

import re
from collections.abc import Mapping, Sequence

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.text import printable, split_lines
from mechforge.formats.unit_file import Block, Line, UnitFile
from mechforge.units.design import PROSE_KEYS

BAD_BLK = Code("bad-blk", "A .blk file is empty, is cut short, or has a broken block.")
REPEATED_BLOCK = Code(
    "repeated-block", "A .blk file has two equipment blocks with one tag, and the first counts.", "warning"
)
STRAY_TEXT = Code("stray-text", "A line of a .blk file is in no block, and is not read.", "warning")

_OPENING = re.compile(r"<([^<>/][^<>]{0,80})>")
_ON_ONE_LINE = re.compile(r"<([^<>/][^<>]{0,80})>([^<>]*)</\1>", re.IGNORECASE)
_HTML_TAGS = ("p", "br", "br/", "br /", "b", "i", "ul", "li")
_SIGNATURE = "Written by MechForge"
_STOCK_COMMENTS = ("building block data file", _SIGNATURE.lower())
# Text that strays after one of these blocks is only more of its prose.
_PROSE_TAGS = (*PROSE_KEYS, "source", "manufacturer", "primaryfactory", "systemmanufacturers", "systemmodels")


def read_blk(text: str, file: str) -> UnitFile:
    """A file's blocks. Raises InputError if it has none, or ends within one."""
    unit = UnitFile(file, {})
    block: Block | None = None
    last_tag = ""
    for number, line in enumerate(split_lines(text), 1):
        line = line.strip()
        if not line or line[0] == "#":
            if line and not unit.blocks and line.strip("# ").lower() not in _STOCK_COMMENTS:
                unit.comments.append(line)
            continue
        unit.last_line = number
        in_prose = block is not None and last_tag in _PROSE_TAGS
        if line[0] != "<" or (in_prose and line.strip("</>").lower() in _HTML_TAGS):
            opening = None
        elif line.startswith("</"):
            _check_closing(unit, block, line, number)
            block = None
            continue
        else:
            opening = _OPENING.fullmatch(line) or (None if in_prose else _ON_ONE_LINE.fullmatch(line))

        if opening:
            block = _open(unit, opening[1].strip(), number)
            last_tag = block.tag.lower()
            if opening.re is _ON_ONE_LINE:
                block.lines.extend(Line(value, number) for value in [opening[2].strip()] if value)
                block = None
        elif block is not None:
            block.lines.append(Line(line, number))
        elif last_tag not in _PROSE_TAGS:
            _note_stray(unit, line, number)
    _check_end(unit, block)
    return unit


def _open(unit: UnitFile, tag: str, number: int) -> Block:
    block = Block(tag, number, [])
    first = unit.blocks.setdefault(tag.lower(), block)
    if first is not block and tag.lower().endswith("equipment"):
        message = f"<{tag}> stands twice, and only the one on line {first.line} is read"
        unit.notes.append(REPEATED_BLOCK(message, Place(unit.file, number), "join the two"))
    return block


def _check_closing(unit: UnitFile, block: Block | None, line: str, number: int) -> None:
    """An equipment block that has lost its opening tag would lose its items without a word."""
    tag = line.strip("</> ").lower()
    if tag.endswith("equipment") and tag not in unit.blocks and not (block and "equip" in block.tag.lower()):
        message = f"`{line[:60]}` closes a block that was never opened"
        remedy = f"put <{line.strip('</> ')[:60]}> on a line of its own above its items"
        raise InputError(BAD_BLK(message, Place(unit.file, number), remedy))


def _note_stray(unit: UnitFile, line: str, number: int) -> None:
    """Only the first stray line is named, since a file of another format is nothing else."""
    if not any(note.code == STRAY_TEXT.name for note in unit.notes):
        remedy = "move it into its block, or begin it with # to make it a comment"
        unit.notes.append(STRAY_TEXT(f"`{line[:60]}` is in no block", Place(unit.file, number), remedy))


def _check_end(unit: UnitFile, block: Block | None) -> None:
    at = Place(unit.file, unit.last_line)
    if not unit.blocks:
        message = "this is no .blk file: it has no block such as <UnitType>"
        raise InputError(BAD_BLK(message, at, "save the unit again from MegaMekLab"))
    if block is not None:
        message = f"the file ends inside <{block.tag}>, which opens on line {block.line}"
        raise InputError(BAD_BLK(message, at, f"if it was cut short, copy it again; or add </{block.tag}>"))


def write_blk(blocks: Mapping[str, Sequence[str]], comments: Sequence[str] = ()) -> str:
    """The text of a .blk file with these blocks, by tag. Each of the `comments` begins with `#`."""
    heading = [f"# {_SIGNATURE}", *(printable(" ".join(split_lines(each))) for each in comments)]
    parts = ["\n".join(heading)]
    for tag, values in blocks.items():
        lines = (_harmless(line) for value in values for line in split_lines(value) if line.strip())
        parts.append("\n".join((f"<{tag}>", *lines, f"</{tag}>")))
    return "\n\n".join(parts) + "\n"


def _harmless(line: str) -> str:
    """A value that cannot be read back as a tag or a comment. The format has no way to quote one."""
    line = printable(line.strip())
    is_html = line.strip("</>").lower() in _HTML_TAGS
    is_tag = line.startswith("</") or _OPENING.fullmatch(line) or _ON_ONE_LINE.fullmatch(line)
    return f"'{line}'" if line.startswith("#") or (is_tag and not is_html) else line
