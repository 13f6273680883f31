"""A design's file within a roster, packed as MegaMek packs it: compressed with gzip, then in Base64."""

import base64
import gzip
import io
import zlib
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.files import MEGABYTE
from mechforge.units.built import BuiltDesign

LARGEST_DESIGN = MEGABYTE
LARGEST_TOTAL = 20 * MEGABYTE

DAMAGED = Code("embedded-damaged", "A design that is embedded in a roster cannot be unpacked.")
TOO_LARGE = Code(
    "embedded-too-large", "An embedded design unpacks to over 1 MB, or a roster's designs to over 20 MB."
)


class PackedDesign(NamedTuple):
    """A design file's name and packed text. `design` is the design as that text states it, if we wrote it."""

    file: str
    data: str
    design: BuiltDesign | None = None

    def as_entry(self) -> dict[str, str]:
        """As a roster's `embedded` key has it."""
        return {"file": self.file, "data": self.data}


def pack(text: str) -> str:
    """A design file's text as one line. The same text always gives the same line."""
    return base64.b64encode(gzip.compress(text.encode("utf-8", "replace"), mtime=0)).decode("ascii")


def suffix_of(file_name: str) -> str:
    """The format of an embedded file. MegaMek embeds a 'Mech as .mtf, and any other unit as .blk."""
    return ".blk" if file_name.lower().endswith(".blk") else ".mtf"


class Unpacker:
    """Unpacks the designs of one roster, each only once, and holds them to the size limits."""

    def __init__(self) -> None:
        self._unpacked: dict[str, bytes | None] = {}
        self._total = 0

    def unpack(self, packed: str, unit: str, at: Place) -> bytes | None:
        """The file's bytes, or None if they are damaged. Raises InputError if they are past a limit."""
        if packed not in self._unpacked:
            self._unpacked[packed] = self._read(packed, unit, at)
        return self._unpacked[packed]

    def _read(self, packed: str, unit: str, at: Place) -> bytes | None:
        data = bytearray()
        try:
            compressed = base64.b64decode("".join(packed.split()), validate=True)
            with gzip.open(io.BytesIO(compressed)) as stream:
                # Read in pieces, so that what turns out to be damaged still counts towards the total.
                while piece := stream.read1(65_536):
                    data += piece
                    self._total += len(piece)
                    self._check_limits(len(data), unit, at)
        except (ValueError, OSError, EOFError, zlib.error):
            return None
        return bytes(data) or None

    def _check_limits(self, size: int, unit: str, at: Place) -> None:
        if size > LARGEST_DESIGN:
            message = f"the design embedded for `{unit}` is past the limit of {LARGEST_DESIGN // MEGABYTE} MB"
            raise InputError(TOO_LARGE(message, at, "delete the unit, since no real design is so large"))
        if self._total > LARGEST_TOTAL:
            message = f"the embedded designs are together past the limit of {LARGEST_TOTAL // MEGABYTE} MB"
            raise InputError(TOO_LARGE(message, at, "split it into several rosters"))
