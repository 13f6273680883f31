"""The blocks that every layout has. Each draws from the words between its own tags."""

from mechforge.sheets.layout.kinds import Block
from mechforge.sheets.page import Box, Page
from mechforge.sheets.page_parts import HEADING_HEIGHT, heading, heading_width, tick_boxes
from mechforge.sheets.text_metrics import Style

NARROWEST_TICK_BOX = 3.0


def _heading(page: Page, box: Box, words: str) -> None:
    heading(page, box, words)


def _labels(words: str) -> list[str]:
    return [label.strip() for label in words.split(",")]


def _tick_boxes(page: Page, box: Box, words: str) -> None:
    tick_boxes(page, box, _labels(words), style=Style(8))


def _tick_boxes_width(words: str) -> float:
    return NARROWEST_TICK_BOX * len(_labels(words))


def _divider(page: Page, box: Box, words: str) -> None:
    page.divider(box)


COMMON_BLOCKS: dict[str, Block[str]] = {
    "heading": Block(_heading, least_height=HEADING_HEIGHT, fitted_width=heading_width),
    "tick-boxes": Block(_tick_boxes, least_height=2.5, fitted_width=_tick_boxes_width),
    "divider": Block(_divider),
}
