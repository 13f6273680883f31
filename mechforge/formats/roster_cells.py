"""The cells of a CSV roster, written so that they read back exactly.

Reading forgives what people type: it tidies spacing, takes a dash for a blank, and so on. Text that would be
changed by that is written as `{text: "..."}`, in YAML's quotes.
"""

import re
from typing import Any

BLANKS = ("-", "--", "\u2013", "\u2014", "n/a")
"""What people type in a cell that they mean to leave empty."""
EXACT = "{text: "
"""How a cell of exact text begins."""

_NEEDS_NO_QUOTES = re.compile(r"""\w[\w/.+*"' -]*""")


def survives_reading(text: str) -> bool:
    """Whether a cell that holds just this text reads back as it."""
    is_tidy = text.isprintable() and text == " ".join(text.split())
    return is_tidy and text.lower() not in BLANKS and not text.startswith(EXACT)


def cell_of(value: Any) -> Any:
    """A value of a YAML roster as one cell."""
    if isinstance(value, dict):
        return on_one_line(value)
    if isinstance(value, list):
        # A comma or a bracket in an item would be taken for the list's own.
        if all(survives_reading(item) and _NEEDS_NO_QUOTES.fullmatch(item) for item in value):
            return "; ".join(value)
        return on_one_line({"text": value})
    if isinstance(value, str) and not survives_reading(value):
        return on_one_line({"text": value})
    return value


def on_one_line(value: Any) -> str:
    """A value as YAML, with nothing in it that tidying a cell would change."""
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{on_one_line(key)}: {on_one_line(item)}" for key, item in value.items()) + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(on_one_line, value)) + "]"
    if not isinstance(value, str):
        return str(value).lower()
    if survives_reading(value) and _NEEDS_NO_QUOTES.fullmatch(value) and value != "null":
        return value
    escaped = "".join(map(_escaped, value)).replace("  ", " \\x20")
    return f'"{escaped}"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    if character == "\\" or not character.isprintable():
        return character.encode("unicode_escape").decode("ascii")
    return character
