"""The lines and paragraphs that the Technical Readouts of every kind of unit have in common."""

import html
import re
from collections.abc import Iterable

from mechforge.app.text_table import wrapped
from mechforge.core.rounding import figure
from mechforge.core.text import printable
from mechforge.units.mech import Identity

ARMOR_HEADINGS = (("", "Internal", "Armor"), ("", "Structure", "Value"))
HOUSE_NOTE = "† House or estimated figures."
METERS_IN_A_HEX = 30
_KPH_FOR_EACH_MP = 10.8  # A hex in a turn of ten seconds.
# The keys under which .mtf and .blk files give the makes and models of systems.
_SYSTEM_KEYS = ("systemmanufacturer", "systemmanufacturers", "systemmode", "systemmodel", "systemmodels")
_PARAGRAPH_TAGS = re.compile(r"</?(?:p|br|li|ul|ol|div)\b[^<>]*>", re.IGNORECASE)
_STYLE_TAGS = re.compile(
    r"</?(?:b|i|u|a|em|strong|span|font|html|head|body)\b[^<>]*>|<!--[^<>]*-->", re.IGNORECASE
)


def whole_text(name: str, legal: bool, blocks: Iterable[list[str]]) -> str:
    """A design's name and these blocks of lines, with a blank line between each two."""
    title = paragraphs([name] if legal else [name, "ILLEGAL: it breaks the construction rules."])
    return printable("\n\n".join("\n".join(lines) for lines in (title, *blocks) if lines)) + "\n"


def paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in wrapped(text, hang=4)]


def labelled(values: dict[str, object]) -> list[str]:
    """A line for each label that has a value."""
    return [f"{label}: {value}" for label, value in values.items() if value]


def _stated(identity: Identity, key: str) -> str:
    """What the design's file says under one of MegaMek's descriptive keys, such as `manufacturer`."""
    return ", ".join(text.strip() for name, text in identity.other if name == key and text.strip())


def _maker(identity: Identity, system: str) -> str:
    """The make and model of a system, which MegaMek gives as `systemmanufacturer:ENGINE:Vlar 300`."""
    words = []
    for key, text in identity.other:
        name, _, value = text.partition(":")
        if key in _SYSTEM_KEYS and name.strip().lower() == system:
            words.append(value.strip())
    return " ".join(filter(None, words))


def made(identity: Identity, system: str, kind: str) -> str:
    """The kind of a system, with its make and model if the design gives them."""
    maker = _maker(identity, system)
    return f"{kind} ({maker})" if maker else kind


def speed(points: int, boosted: int) -> str:
    """Movement points as a speed, with the boosted one in brackets if it differs."""
    plain = f"{figure(points * _KPH_FOR_EACH_MP)} kph"
    return plain if boosted == points else f"{plain} [{figure(boosted * _KPH_FOR_EACH_MP)} kph]"


def origin_lines(identity: Identity, cost: int | None) -> list[str]:
    """Who makes a design, since when, and at what price."""
    return labelled(
        {
            "Manufacturer": _stated(identity, "manufacturer"),
            "    Primary Factory": _stated(identity, "primaryfactory"),
            "Communications System": _maker(identity, "communications"),
            "Targeting and Tracking System": _maker(identity, "targeting"),
            "Introduction Year": identity.year,
            "Cost": "" if cost is None else f"{cost:,} C-bills",
        }
    )


def prose_blocks(identity: Identity) -> list[list[str]]:
    """A block for each paragraph, with a heading over each subject's first. Some files' prose is HTML."""
    blocks = []
    headed = set()
    for subject, text in identity.prose:
        plain = html.unescape(_STYLE_TAGS.sub("", _PARAGRAPH_TAGS.sub("\n\n", text)))
        for paragraph in filter(str.strip, re.split(r"\n\s*\n", plain)):
            heading = [] if subject in headed else [subject.capitalize()]
            headed.add(subject)
            blocks.append(heading + wrapped(" ".join(paragraph.split()), hang=0))
    return blocks
