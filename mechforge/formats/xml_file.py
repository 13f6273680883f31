"""Reading other programs' XML safely, with the line of each element."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException

from mechforge.core.diagnostic import Code, Diagnostic, InputError, Place
from mechforge.core.files import decode

if TYPE_CHECKING:
    from defusedxml.expatreader import DefusedExpatParser

DEEPEST = 40
MOST_ELEMENTS = 200_000

SYNTAX = Code("xml-syntax", "The file is not well-formed XML.")
LIMIT = Code("xml-limit", "An XML file declares entities, nests over 40 deep or has over 200,000 elements.")

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding\s*=\s*["']([\w.:-]{1,40})""")
_DECLARATION = re.compile(r"\s*<\?xml[^>]*\?>")


@dataclass(slots=True)
class Node:
    """An element. Tags and attribute names are in lower case, and text is trimmed.

    `written` has the tag and attributes just as the file has them.
    """

    tag: str
    attributes: dict[str, str]
    place: Place
    text: str = ""
    children: list["Node"] = field(default_factory=list)
    written: tuple[str, AttributesImpl] | None = None

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def all(self, tag: str) -> Iterator["Node"]:
        return (child for child in self.children if child.tag == tag)

    def first(self, tag: str) -> "Node | None":
        return next(self.all(tag), None)

    def text_of(self, tag: str, default: str = "") -> str:
        child = self.first(tag)
        return child.text if child else default


class _Builder(ContentHandler):
    def __init__(self, file: str, parser: "DefusedExpatParser") -> None:
        super().__init__()
        self.file, self.parser, self.count = file, parser, 0
        self.open: list[tuple[Node, list[str]]] = [(Node("", {}, Place(file)), [])]

    def here(self) -> Place:
        return Place(self.file, self.parser.getLineNumber())

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.count += 1
        if len(self.open) > DEEPEST or self.count > MOST_ELEMENTS:
            message = f"the file is past the limit of {DEEPEST} levels or {MOST_ELEMENTS:,} elements"
            raise InputError(LIMIT(message, self.here(), "check that it is the right file"))
        node = Node(name.lower(), {key.lower(): value.strip() for key, value in attrs.items()}, self.here())
        node.written = (name, attrs)
        self.open[-1][0].children.append(node)
        self.open.append((node, []))

    def characters(self, content: str) -> None:
        self.open[-1][1].append(content)

    def endElement(self, name: str) -> None:
        node, text = self.open.pop()
        node.text = "".join(text).strip()


def decode_xml(data: bytes, file: str, findings: list[Diagnostic] | None = None) -> str:
    """The text of an XML file, in the encoding that it declares.

    Programs declare Unicode whatever they then write, so such a file is decoded like any other text.
    """
    declaration = _DECLARED_ENCODING.match(data)
    declared = declaration[1].decode("ascii") if declaration else "utf-8"
    if declared.lower().startswith("utf"):
        return decode(data, file, findings)
    try:
        return data.decode(declared)
    except (LookupError, ValueError):
        message = f"the file cannot be read as `{declared}`, the encoding that it declares"
        remedy = "save it as UTF-8, and declare that in its first line"
        raise InputError(SYNTAX(message, Place(file, 1), remedy)) from None


def read_xml(text: str, file: str) -> Node:
    """The root element of text that is already decoded, whatever encoding it declares."""
    # It loads Python's modules for the web, which every command that has a force would wait for.
    from defusedxml.expatreader import DefusedExpatParser

    if declaration := _DECLARATION.match(text):
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    parser = DefusedExpatParser()
    builder = _Builder(file, parser)
    parser.setContentHandler(builder)
    try:
        parser.feed(text.encode("utf-8", "replace") or b" ")
        parser.close()
    except SAXParseException as error:
        at = Place(file, error.getLineNumber(), (error.getColumnNumber() or 0) + 1)
        remedy = "mend the line, or save the file again from the program that made it"
        raise InputError(SYNTAX(f"this is not valid XML: {error.getMessage()}", at, remedy)) from None
    except DefusedXmlException:
        message = "the file declares XML entities, which are not read"
        raise InputError(LIMIT(message, builder.here(), "delete its <!DOCTYPE> block")) from None
    return builder.open[0][0].children[0]
