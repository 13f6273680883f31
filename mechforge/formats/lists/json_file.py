"""Reading JSON so that each object knows its line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mechforge.core.diagnostic import Code, InputError, Place

BAD_EXPORT = Code("bad-export", "Another program's export of a force is damaged.")
EXPORT_AGAIN = "export it again, and save the whole file"

_STRING_OR_BRACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}\n]')


class JsonObject(dict[str, Any]):
    """An object of a JSON file, with the place at which it opens."""

    place: Place


def read_json(text: str, file: str) -> Any:
    """The file's data, whose objects are `JsonObject`s. Raises InputError if it is damaged."""
    objects: list[JsonObject] = []

    def closed(data: dict[str, Any]) -> JsonObject:
        objects.append(JsonObject(data))
        return objects[-1]

    try:
        data = json.loads(text, object_hook=closed)
    except json.JSONDecodeError as error:
        is_cut_short = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if is_cut_short else error.msg.lower().removesuffix(" at")
        message = f"this is not whole JSON: {cause}, at column {error.colno:,}"
        raise InputError(BAD_EXPORT(message, Place(file, error.lineno), EXPORT_AGAIN)) from None
    except (ValueError, RecursionError):
        message = "this JSON is nested too deep, or has a number that is too long"
        raise InputError(BAD_EXPORT(message, Place(file, 1), EXPORT_AGAIN)) from None
    for each, line in zip(objects, _opening_lines(text), strict=True):
        each.place = Place(file, line)
    return data


def _opening_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close."""
    line = 1
    still_open = []
    for token in _STRING_OR_BRACE.finditer(text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            still_open.append(line)
        elif token[0] == "}":
            yield still_open.pop()
