"""The editions of the rules that a player can choose between, and what was chosen for a run."""

from typing import NamedTuple

BOOK = "book"
"""The rulebook that each game was first printed with, or that came in its box."""
MODERN = "modern"
"""Total Warfare, and the Alpha Strike Commander's Edition."""
EDITIONS = (BOOK, MODERN)


class EditionChoice(NamedTuple):
    """What the player has said of editions: `asked` for this run, and `saved` for every run."""

    asked: str | None = None
    saved: str | None = None

    @property
    def chosen(self) -> str | None:
        """The edition for whatever names none of its own, or None if the player has never said."""
        return self.asked or self.saved


UNCHOSEN = EditionChoice()
