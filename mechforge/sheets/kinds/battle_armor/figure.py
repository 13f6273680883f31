"""MechForge's own drawing of a suit, from the front. Parts are in millimetres from its centre line."""

from collections.abc import Iterable, Iterator, Sequence

from mechforge.kinds.battle_armor.design import Squad, Weight
from mechforge.sheets.page import Box, Ink, Page, Point

WIDTH = 24
HEIGHT = 28
Shape = tuple[Ink, Sequence[Point]]

# How broad a suit of each class is drawn.
_BREADTHS = {
    Weight.PAL: 0.74,
    Weight.LIGHT: 0.86,
    Weight.MEDIUM: 0.97,
    Weight.HEAVY: 1.05,
    Weight.ASSAULT: 1.12,
}


def _mirrored(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]


def _whole(ink: Ink, right_half: Sequence[Point]) -> Shape:
    """A shape that lies across the centre line."""
    return ink, [*right_half, *reversed(_mirrored(right_half))]


def _pairs(*shapes: Shape) -> list[Shape]:
    """Each shape, and its twin on the other side."""
    return [*shapes, *((ink, _mirrored(points)) for ink, points in shapes)]


def _square(x: float, y: float, size: float) -> list[Point]:
    return Box(x, y, size, size).corners()


_BIPED = [
    _whole("plate", [(1.5, 2.4), (2.9, 4.4), (4.6, 5.8), (4.5, 10.4), (2.7, 13.6)]),
    _whole("solid", [(0, 5.6), (2, 4.6), (1.8, 5.9), (0, 7.1)]),
    _whole("tint", [(2.9, 9), (2.5, 9.8)]),
    _whole("tint", [(2.2, 10.4), (1.8, 11.2)]),
    _whole("shaded", [(2.9, 13.6), (2.9, 14.4), (0.9, 17)]),
    *_pairs(
        ("plate", [(4.9, 5.3), (7.6, 4.9), (9.4, 6.8), (9.2, 9.4), (4.9, 8.9)]),
        ("joint", [(6, 8.5), (8.6, 8.5), (9.2, 12.4), (7, 12.4)]),
        ("plate", [(6.5, 11.7), (9.7, 11.3), (10.4, 16.3), (7.5, 16.8)]),
        ("joint", [(2.4, 19), (4.9, 19), (5.2, 21.2), (2.6, 21.2)]),
        ("plate", [(3.2, 14.6), (4.9, 15.1), (5.4, 19.3), (2, 19.7), (1.3, 17.1)]),
        ("plate", [(2, 20.6), (5.6, 20.1), (6.4, 25.4), (2.4, 25.4)]),
        ("shaded", [(2.2, 25.4), (6.6, 25.4), (7.7, 27.6), (1.6, 27.6)]),
    ),
]
_QUAD = [
    _whole("plate", [(3.6, 11), (5.8, 13), (5.4, 17.4), (2.2, 20)]),
    _whole("solid", [(0, 14.8), (2.8, 13.6), (2.5, 15), (0, 16.4)]),
    _whole("joint", [(2, 9.6), (2.4, 11.4)]),
    _whole("plate", [(2.2, 5.6), (3.4, 7), (3.4, 9.9)]),
    _whole("solid", [(0.5, 7), (1, 7.5), (1, 8.3), (0.5, 8.8)]),
    *_pairs(
        ("joint", [(2.6, 18), (4.6, 17), (5.2, 24.4), (3.6, 24.4)]),
        ("shaded", [(3.2, 24.4), (5.6, 24.4), (6, 25.8), (2.8, 25.8)]),
        ("joint", [(5, 13.6), (7.6, 12.8), (7.6, 15.6), (5, 16.6)]),
        ("plate", [(6.6, 12.4), (8.8, 11.8), (10.3, 14.2), (9.9, 19), (7, 18.4)]),
        ("joint", [(7.5, 18), (9.4, 18), (9.3, 20.4), (7.7, 20.4)]),
        ("plate", [(7.1, 19.7), (9.9, 20), (9.5, 25.6), (7.6, 25.6)]),
        ("shaded", [(7.2, 25.6), (9.9, 25.6), (10.6, 27.6), (6.4, 27.6)]),
    ),
]
# One of a pair of launchers, on the shoulder of a biped.
_LAUNCHER: list[Shape] = [
    ("shaded", [(3, 1.2), (3.8, 0.4), (7.2, 0.4), (7.6, 5.6), (3, 6)]),
    ("solid", _square(3.9, 1.7, 1.2)),
    ("solid", _square(5.6, 1.7, 1.2)),
]
_LAUNCHER_DROP_ON_A_QUAD = 5.6
# What the arm on the right of the drawing may end in.
_GUN: list[Shape] = [
    ("shaded", [(8, 16.2), (10, 15.9), (10.3, 18.8), (8.4, 19.1)]),
    ("solid", [(8.9, 19.05), (9.85, 18.9), (10.15, 21.4), (9.25, 21.5)]),
]
_CLAW: list[Shape] = [
    ("shaded", [(7.7, 16.4), (8.8, 16.3), (8.3, 18.4), (8.8, 20.4), (7.2, 18.6)]),
    ("shaded", [(9.2, 16.2), (10.3, 16), (10.7, 18.3), (9.6, 20.4), (9.7, 18.2)]),
]
_HAND: list[Shape] = [
    ("shaded", [(7.9, 16.4), (10.1, 16.1), (10.3, 18.2), (9.6, 19), (8.3, 18.9), (7.7, 18)])
]


def _arm_end(squad: Squad, arm: str) -> list[Shape]:
    held = [mount.item for mount in squad.items_of(1) if mount.location == arm]
    if any(item.is_weapon for item in held):
        return _GUN
    return _CLAW if any("battle-claw" in item.flags for item in held) else _HAND


def _shapes_of(squad: Squad) -> Iterator[Shape]:
    yield from _QUAD if squad.quad else _BIPED
    if squad.has("missile"):
        drop = _LAUNCHER_DROP_ON_A_QUAD if squad.quad else 0
        yield from _pairs(*((ink, [(x, y + drop) for x, y in points]) for ink, points in _LAUNCHER))
    if not squad.quad:
        # The suit faces the player, so its left arm is on the right.
        yield from _arm_end(squad, "left arm")
        yield from ((ink, _mirrored(points)) for ink, points in _arm_end(squad, "right arm"))


def draw_suit(page: Page, box: Box, squad: Squad) -> None:
    """The suit, with its launchers, guns and claws, as large as fits the box."""
    scale = min(box.w / WIDTH, box.h / HEIGHT)
    across = scale * _BREADTHS[squad.weight]
    middle = box.center[0]
    top = box.center[1] - scale * HEIGHT / 2

    def placed(points: Iterable[Point]) -> list[Point]:
        return [(middle + x * across, top + y * scale) for x, y in points]

    for ink, points in _shapes_of(squad):
        page.polygon(placed(points), ink)
