"""The four elements of a layout, read from its XML and checked. Lengths are millimetres."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, get_args

from mechforge.core.diagnostic import InputError, Place
from mechforge.core.text import did_you_mean, listed
from mechforge.formats.xml_file import Node
from mechforge.sheets.layout.common_blocks import COMMON_BLOCKS
from mechforge.sheets.layout.kinds import LayoutKind, ListBlock
from mechforge.sheets.layout.source import BAD_LAYOUT
from mechforge.sheets.page import Align, Ink
from mechforge.sheets.text_metrics import BODY, FAINT, LABEL, SMALLEST, Face, Style, Tone

FORMAT = 1
LONGEST = 300
"""No paper is longer, in millimetres."""
LARGEST_TYPE = 72
MOST_ELEMENTS = 2000
STYLES = {"body": BODY, "label": LABEL, "faint": FAINT}


class Size(NamedTuple):
    """A width or height. `fit` is a width that is as much as the contents need."""

    amount: float
    unit: Literal["mm", "%", "fit"] = "mm"


class Sides(NamedTuple):
    """A length for each side of a box."""

    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


@dataclass(slots=True)
class Element:
    """A column, row, text or block. `docs/templates.md` explains each attribute."""

    tag: str
    place: Place
    words: str = ""
    children: list["Element"] = field(default_factory=list)

    name: str = ""
    width: Size | None = None
    height: Size | None = None
    min_width: float = 0
    max_width: float = math.inf
    after: float | None = None
    margin: Sides | None = None
    inset: Sides | None = None
    frame: Ink | None = None
    bevel: float = 0
    underline: Ink | None = None
    overline: Ink | None = None

    gap: float = 0
    flow: bool = False

    style: Style = BODY
    align: Align = "left"
    label: str = ""

    @property
    def description(self) -> str:
        """What a message calls it."""
        if self.name:
            return f"the {self.tag} `{self.name}`"
        if self.tag == "text" and self.words:
            shown = self.words if len(self.words) <= 30 else f"{self.words[:30]}..."
            return f"the text `{shown}`"
        return f"this {self.tag}"


def _number(text: str, least: float, most: float, unit: str, wanted: str) -> float:
    try:
        number = float(text.removesuffix(unit))
    except ValueError:
        raise ValueError(wanted) from None
    if not least <= number <= most:
        raise ValueError(wanted)
    return number


def _length(text: str) -> float:
    return _number(text, 0, LONGEST, "mm", f"give millimetres from 0 to {LONGEST}, as in 12.5")


def _height(text: str, also: str = "") -> Size:
    wanted = f"give millimetres from 0 to {LONGEST}, as in 12.5, or a share up to 100%{also}"
    if text.endswith("%"):
        return Size(_number(text, 0, 100, "%", wanted), "%")
    return Size(_number(text, 0, LONGEST, "mm", wanted))


def _width(text: str) -> Size:
    return Size(0, "fit") if text == "fit" else _height(text, also=", or `fit`")


def _sides(text: str) -> Sides:
    match [_length(word) for word in text.split()]:
        case [all_round]:
            return Sides(all_round, all_round, all_round, all_round)
        case [down, across]:
            return Sides(down, across, down, across)
        case [top, right, bottom, left]:
            return Sides(top, right, bottom, left)
    raise ValueError("give one length for all sides, two for down and across, or top, right, bottom and left")


def _type_size(text: str) -> float:
    size = _number(text, SMALLEST, LARGEST_TYPE, "pt", f"give points from {SMALLEST:g} to {LARGEST_TYPE}")
    return int(size) if size.is_integer() else size


def _tracking(text: str) -> float:
    return _number(text, 0, 1, "em", "give a part of the type size from 0 to 1, as in 0.03")


def _one_of(choices: Sequence[str], text: str) -> str:
    if text.lower() not in choices:
        raise ValueError(f"choose {listed(choices, 'or')}")
    return text.lower()


def _yes_or_no(text: str) -> bool:
    return _one_of(("yes", "no"), text) == "yes"


_Readers = dict[str, Callable[[str], object]]
_ink = partial(_one_of, get_args(Ink))
_OF_EVERY_ELEMENT: _Readers = {
    "name": str,
    "width": _width,
    "height": _height,
    "min-width": _length,
    "max-width": _length,
    "after": _length,
    "margin": _sides,
    "inset": _sides,
    "frame": _ink,
    "bevel": _length,
    "underline": _ink,
    "overline": _ink,
}
_OF_TEXT: _Readers = {
    "style": partial(_one_of, tuple(STYLES)),
    "size": _type_size,
    "face": partial(_one_of, get_args(Face)),
    "tone": partial(_one_of, get_args(Tone)),
    "tracking": _tracking,
    "align": partial(_one_of, get_args(Align)),
    "label": str,
}
ATTRIBUTES: dict[str, _Readers] = {
    "column": _OF_EVERY_ELEMENT | {"gap": _length, "flow": _yes_or_no},
    "row": _OF_EVERY_ELEMENT | {"gap": _length},
    "text": _OF_EVERY_ELEMENT | _OF_TEXT,
    "block": _OF_EVERY_ELEMENT,
}
"""For each element, the function that reads each of its attributes. A ValueError holds the remedy."""


def elements_of(root: Node, kind: LayoutKind[Any]) -> Element:
    """The outermost element, with all that it holds. Raises InputError at the first mistake."""
    version = root.attributes.pop("format", str(FORMAT))
    if version != str(FORMAT):
        raise _mistake(
            root,
            f"this layout is in format `{version}`, and this MechForge reads format {FORMAT}",
            f'upgrade MechForge, or write format="{FORMAT}" if that is what you meant',
        )
    if _count(root) > MOST_ELEMENTS:
        message = f"the layout has more than the limit of {MOST_ELEMENTS:,} elements"
        raise _mistake(root, message, "check that no loop in it runs too long")
    return _element(root, kind)


def _count(node: Node) -> int:
    return 1 + sum(map(_count, node.children))


def _mistake(at: Node | Element, cause: str, remedy: str) -> InputError:
    return InputError(BAD_LAYOUT(cause, at.place, remedy))


def _element(node: Node, kind: LayoutKind[Any]) -> Element:
    if node.tag not in ATTRIBUTES:
        remedy = did_you_mean(node.tag, ATTRIBUTES, "a layout has only <column>, <row>, <text> and <block>")
        raise _mistake(node, f"there is no element <{node.tag}>", remedy)
    values = _attributes(node)
    if node.tag == "text":
        changes = {key: values.pop(key) for key in Style._fields if key in values}
        values["style"] = STYLES[values.get("style", "body")]._replace(**changes)
    element = Element(node.tag, node.place, node.text, **values)

    if node.tag in ("text", "block") and node.children:
        remedy = f"close the <{node.tag}> first, or put both in a <row> or <column>"
        raise _mistake(node.children[0], f"a <{node.tag}> cannot hold another element", remedy)
    if node.tag == "block":
        _check_block(element, kind)
    elif node.tag != "text" and node.text:
        message = f"the words `{node.text[:30]}` stand loose in this <{node.tag}>"
        raise _mistake(node, message, "put them between <text> and </text>")
    if element.width is None and ("min_width" in values or "max_width" in values):
        raise _mistake(node, "`min-width` and `max-width` limit a `width`, and there is none", "add one")
    element.children = [_element(child, kind) for child in node.children]
    if element.flow:
        _check_flow(element, kind)
    return element


def _attributes(node: Node) -> dict[str, Any]:
    """The values of an element's attributes, by the names of `Element`'s fields."""
    known = ATTRIBUTES[node.tag]
    values = {}
    for name, text in node.attributes.items():
        if name not in known:
            remedy = did_you_mean(name, known, f"it can have {listed(known)}")
            raise _mistake(node, f"a <{node.tag}> has no attribute `{name}`", remedy)
        try:
            values[name.replace("-", "_")] = _value(node.tag, name, text)
        except ValueError as remedy:
            raise _mistake(node, f"`{name}` cannot be `{text}`", str(remedy)) from None
    return values


@lru_cache(1024)
def _value(tag: str, attribute: str, text: str) -> object:
    return ATTRIBUTES[tag][attribute](text)


def _check_block(element: Element, kind: LayoutKind[Any]) -> None:
    if element.name in COMMON_BLOCKS:
        return
    if element.name not in kind.blocks:
        names = [*kind.blocks, *COMMON_BLOCKS]
        cause = f"{kind.file} has no block `{element.name}`" if element.name else "this block has no `name`"
        raise _mistake(element, cause, did_you_mean(element.name, names, f"choose {listed(names, 'or')}"))
    if element.words:
        message = f"the block `{element.name}` takes no words"
        raise _mistake(element, message, "put them in a <text> of their own")


def is_list(element: Element, kind: LayoutKind[Any]) -> bool:
    """Whether it is a block that is as long as its contents."""
    return element.tag == "block" and isinstance(kind.blocks.get(element.name), ListBlock)


def _check_flow(column: Element, kind: LayoutKind[Any]) -> None:
    """A flowing column holds lists, paragraphs, and boxes of a stated height."""
    if not any(isinstance(block, ListBlock) for block in kind.blocks.values()):
        raise _mistake(column, f"nothing in {kind.file} can flow on to another page", "remove `flow`")
    for child in column.children:
        if is_list(child, kind):
            if child != Element("block", child.place, name=child.name):
                message = f"{child.description} is as long as its contents here, and takes only a `name`"
                raise _mistake(child, message, "remove its other attributes, or move it out of this column")
        elif child.height is None and child.tag != "text":
            message = f"{child.description} is in a flowing column, so it needs a `height`"
            raise _mistake(child, message, "give its height in millimetres")
        else:
            _check_nothing_flows(child, kind)


def _check_nothing_flows(element: Element, kind: LayoutKind[Any]) -> None:
    if element.flow or is_list(element, kind):
        message = f"{element.description} flows, and is inside a box of a column that flows"
        raise _mistake(element, message, "put its lists directly in the flowing column")
    for child in element.children:
        _check_nothing_flows(child, kind)
