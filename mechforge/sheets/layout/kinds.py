"""What a card or sheet declares in order to be laid out by a template: its data and its blocks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from mechforge.sheets.flow import Density, Flow
from mechforge.sheets.page import Box, Page

Subject = TypeVar("Subject")
"""What the blocks of one kind of layout draw from. Templates never see it."""


@dataclass(frozen=True, slots=True)
class Block(Generic[Subject]):
    """A drawing that fills the box that a layout gives it, such as a diagram or a row of pips."""

    draw: Callable[[Page, Box, Subject], str | None]
    """Draws it. If this unit's contents did not fit the box, it gives a sentence that says what was done."""

    least_width: float = 0
    least_height: float = 0

    fitted_width: Callable[[Subject], float] | None = None
    """The width that this unit's contents need, if the block can be given `width="fit"`."""


@dataclass(frozen=True, slots=True)
class ListBlock(Generic[Subject]):
    """A list or table that is as long as its contents, and continues on another page if it must."""

    draw: Callable[[Flow, Subject, Density], None]
    least_width: float = 0


@dataclass(frozen=True, slots=True)
class LayoutKind(Generic[Subject]):
    """One kind of thing that a layout template arranges, such as the Alpha Strike card."""

    file: str
    """The template's name, in `templates/sheets/` or in the player's folder."""

    variable: str
    """The name under which the template gets its data."""

    data_type: type
    """The dataclass of that data. `docs/templates.md` lists its fields."""

    blocks: Mapping[str, Block[Subject] | ListBlock[Subject]]
    """Its own blocks, by name. It also has those in `common_blocks.py`."""
