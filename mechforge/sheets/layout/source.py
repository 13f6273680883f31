"""A layout template filled in by Jinja and read as XML, with each element at the line where it was typed."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import lru_cache
from pathlib import Path

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import SandboxedEnvironment

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import read_text
from mechforge.core.text import did_you_mean, printable
from mechforge.formats.xml_file import SYNTAX, Node, read_xml
from mechforge.sheets.template_files import find_template

BAD_LAYOUT = Code("bad-layout", "A layout template, such as `card.xml`, has a mistake in it.")

LONGEST_LAYOUT = 1_000_000
"""In characters, once it is filled in. The bundled ones come to under a fiftieth of this."""

_LINE_MARK = re.compile("\x01(\\d+) ([^\x01]*)\x01")
"""A line number and a file. No value can hold one, since `_as_text` replaces control characters."""
_WHITE_SPACE = re.compile(r"[^\S\N{FIGURE SPACE}]")
_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_UNKNOWN_NAME = re.compile(r"'(\w+)' is undefined|has no attribute '(\w+)'")
_XML_REMEDY = (
    "close every tag, put quotation marks around each attribute's value, and write & as &amp; and < as &lt;"
)


class _LineMarks(Extension):
    """Begins each line of a template with a mark of where it stands.

    Comments, conditions and loops move the lines of the output, and a message must name the line as typed.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type != "data":
                yield token
                continue
            text, *later_lines = token.value.split("\n")
            for number, line in enumerate(later_lines, token.lineno + 1):
                text += f"\n\x01{number} {stream.filename}\x01{line}"
            yield Token(token.lineno, token.type, text)


class _Loader(jinja2.BaseLoader):
    """Finds the player's template or the bundled one, and notices when either has changed."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.files_read: set[str] = set()

    def get_source(self, environment: jinja2.Environment, name: str) -> tuple[str, str, Callable[[], bool]]:
        path = find_template(self.folder, name)
        if path is None:
            raise jinja2.TemplateNotFound(name, f"there is no template `{name}`")
        self.files_read.add(str(path))
        version = self._version(name)
        return read_text(path), str(path), lambda: self._version(name) == version

    def _version(self, name: str) -> tuple[Path, int, int] | None:
        path = find_template(self.folder, name)
        if path is None:
            return None
        status = path.stat()
        return path, status.st_mtime_ns, status.st_size


def _as_text(value: object) -> object:
    """What `{{ value }}` prints: nothing for None, and otherwise one line that XML can hold."""
    if value is None:
        return ""
    if isinstance(value, str) and hasattr(value, "__html__"):
        return value  # The output of a macro, which is already XML.
    text = str(value)
    if text.isascii() and text.isprintable():
        return text
    return _NOT_IN_XML.sub("\ufffd", printable(_WHITE_SPACE.sub(" ", text)))


def _thousands(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


@lru_cache(8)
def _environment(folder: Path | None) -> tuple[jinja2.Environment, _Loader]:
    loader = _Loader(folder)
    environment = SandboxedEnvironment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_text,
        extensions=[_LineMarks],
    )
    environment.filters["thousands"] = _thousands
    return environment, loader


def read_layout(name: str, folder: Path | None, variables: Mapping[str, object]) -> Node:
    """The outermost element of a layout, filled in for one unit. Raises InputError if it has a mistake."""
    top = Place(str(find_template(folder, name)), 1)
    text, places = _without_marks(_filled_in(name, folder, variables, top), top)

    def as_typed(line: int | None) -> Place:
        return places[min(line or 1, len(places)) - 1]

    try:
        root = read_xml(text, top.file)
    except InputError as error:
        found = error.diagnostics[0]
        remedy = _XML_REMEDY if found.code == SYNTAX.name else found.help
        raise InputError(BAD_LAYOUT(found.message, as_typed(found.line), remedy)) from None
    waiting = [root]
    while waiting:
        node = waiting.pop()
        node.place = as_typed(node.place.line)
        waiting += node.children
    return root


def _filled_in(name: str, folder: Path | None, variables: Mapping[str, object], top: Place) -> str:
    environment, loader = _environment(folder)
    pieces = []
    length = 0
    try:
        for piece in environment.get_template(name).generate(variables):
            pieces.append(piece)
            length += len(piece)
            if length > LONGEST_LAYOUT:
                message = f"the layout comes to more than the limit of {LONGEST_LAYOUT:,} characters"
                raise InputError(BAD_LAYOUT(message, top, "check that no loop in it runs too long"))
    except InputError:
        raise
    except Exception as error:  # A template's expression can raise anything that Python's can.
        at = top
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in loader.files_read:
                at = Place(frame.filename, frame.lineno)
        cause, remedy = _explained(error, variables)
        raise InputError(BAD_LAYOUT(cause, at, remedy)) from None
    return "".join(pieces)


def _explained(error: Exception, variables: Mapping[str, object]) -> tuple[str, str]:
    """The cause of an error in Jinja, and its remedy."""
    if isinstance(error, jinja2.TemplateSyntaxError):
        remedy = "check that each {{ has its }}, each {% its %}, and each `if` or `for` its end"
        return f"this is not valid Jinja: {error.message}", remedy
    unknown = _UNKNOWN_NAME.search(str(error))
    if isinstance(error, jinja2.UndefinedError) and unknown:
        name = unknown[1] or unknown[2]
        known = {key: key for key in variables}
        for key, value in variables.items():
            if is_dataclass(value):
                known |= {field.name: f"{key}.{field.name}" for field in fields(value)}
        if name in known:
            return f"there is no variable `{name}` here", f"did you mean `{known[name]}`?"
        return f"there is no variable `{name}`", did_you_mean(name, known, "docs/templates.md lists them all")
    remedy = "mend the line; on a blank sheet, or with no pilot, some values are `none`"
    return f"the layout cannot be filled in: {error}", remedy


def _without_marks(marked: str, top: Place) -> tuple[str, list[Place]]:
    """The text without its line marks, and where each of its lines was typed."""
    lines = []
    places = []
    place = top
    for line in marked.split("\n"):
        if mark := _LINE_MARK.match(line):
            place = Place(mark[2], int(mark[1]))
            line = line[mark.end() :]
        lines.append(line)
        places.append(place)
    return "\n".join(lines), places
