"""How a row or column shares its box among the elements that it holds."""

from collections.abc import Callable
from typing import NamedTuple

from mechforge.sheets.layout.elements import Element, Sides
from mechforge.sheets.page import Box

TOLERANCE = 0.01
"""Millimetres by which something may be too large and still be said to fit."""

FittedWidth = Callable[[Element], float]
"""Gives the width that an element's contents need."""


class Division(NamedTuple):
    """A box for each child of a row or column, and the length that they asked for in all, with their gaps."""

    boxes: list[Box]
    wanted: float


def within(box: Box, sides: Sides | None) -> Box:
    """The box less a margin or inset. It is never less than nothing."""
    if sides is None:
        return box
    return Box(
        min(box.x + sides.left, box.right),
        min(box.y + sides.top, box.bottom),
        max(0, box.w - sides.left - sides.right),
        max(0, box.h - sides.top - sides.bottom),
    )


def stated_width(element: Element, room: Box, fitted_width: FittedWidth) -> float | None:
    """In millimetres. None if the element states no width."""
    if element.width is None:
        return None
    width = element.width.amount
    if element.width.unit == "%":
        width = room.w * width / 100
    elif element.width.unit == "fit":
        width = fitted_width(element)
    return max(element.min_width, min(element.max_width, width))


def stated_height(element: Element, room: Box) -> float | None:
    """In millimetres. None if the element states no height."""
    if element.height is None:
        return None
    if element.height.unit == "%":
        return room.h * element.height.amount / 100
    return element.height.amount


def gaps_of(parent: Element) -> list[float]:
    """The space after each child. There is none after the last."""
    gaps = [parent.gap if child.after is None else child.after for child in parent.children[:-1]]
    return [*gaps, 0] if parent.children else []


def divide(parent: Element, room: Box, fitted_width: FittedWidth) -> Division:
    """Children that state a length get it, and the others share what is left equally.

    If they ask for more than there is, all are squeezed in proportion, so that none leaves the room.
    """
    if parent.tag == "row":
        available = room.w
        stated = [stated_width(child, room, fitted_width) for child in parent.children]
    else:
        available = room.h
        stated = [stated_height(child, room) for child in parent.children]
    gaps = gaps_of(parent)
    wanted = sum(length or 0 for length in stated) + sum(gaps)
    sharing = stated.count(None)
    if wanted <= available + TOLERANCE:
        share = max(0, available - wanted) / max(1, sharing)
        squeeze = 1.0
    else:
        share = available / len(stated)
        squeeze = available / (wanted + share * sharing)

    boxes = []
    offset = 0.0
    for own_length, gap in zip(stated, gaps, strict=True):
        length = squeeze * (share if own_length is None else own_length)
        if parent.tag == "row":
            boxes.append(Box(room.x + offset, room.y, length, room.h))
        else:
            boxes.append(Box(room.x, room.y + offset, room.w, length))
        offset += length + squeeze * gap
    return Division(boxes, wanted)
