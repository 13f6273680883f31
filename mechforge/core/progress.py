"""How slow work tells a front end how far it has got."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[[int], None]
"""Called with each amount of work done."""

Progress = Callable[[str, int | None], AbstractContextManager[Advance]]
"""Opens one stage of work, given its label and its size. The size is None where it is not known."""


def no_progress(_label: str, _total: int | None) -> AbstractContextManager[Advance]:
    """The `Progress` that shows nothing."""
    return nullcontext(lambda _done: None)
