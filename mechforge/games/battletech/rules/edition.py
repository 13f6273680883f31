"""What differs between the 1985 rulebook and Total Warfare."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Edition:
    """One edition's answer to each question on which the editions differ. The rules ask it as they play."""


BOOK = Edition()
MODERN = Edition()
EDITIONS = {"book": BOOK, "modern": MODERN}
"""Each edition by the name that `Options.edition` holds."""
