"""Writing YAML as a person would type it."""

import io
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError

from mechforge.core.diagnostic import InputError, Place
from mechforge.formats.yaml_file import SYNTAX, tidied


def inline(value: list[Any] | dict[str, Any]) -> Any:
    """A list or mapping that is written on one line: `[24, 11]`."""
    flow = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
    flow.fa.set_flow_style()
    return flow


def editable(text: str, file: str) -> Any:
    """A document that keeps its comments and layout when it is changed and written again.

    It is for text that `read_yaml` has already taken. Raises InputError if it still cannot be loaded.
    """
    yaml = YAML()
    yaml.preserve_quotes = True
    try:
        return next(document for document in yaml.load_all(tidied(text) + "\n") if document is not None)
    except (YAMLError, ValueError) as error:
        message = f"the file cannot be rewritten: {error}"
        raise InputError(SYNTAX(message, Place(file), "put quotes around that value")) from None


def write_yaml(*groups: dict[str, Any]) -> str:
    """One document, with a blank line between the groups of keys."""
    yaml = YAML()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 1_000_000
    yaml.representer.ignore_aliases = lambda _data: True
    parts = []
    for group in filter(None, groups):
        stream = io.StringIO()
        yaml.dump(group, stream)
        parts.append(stream.getvalue())
    return "\n".join(parts)
