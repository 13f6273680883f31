"""A player's picture for a card, made small enough to embed."""

import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.files import MEGABYTE, read_bytes
from mechforge.sheets.markup import data_address

BAD_PICTURE = Code("bad-picture", "A card's picture cannot be read; the card prints without it.", "warning")
LARGEST_FILE = 20 * MEGABYTE
MOST_PIXELS = 40_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff")
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_LONGEST_SIDE = 520
"""In pixels. It gives over 300 dots an inch even on a large-print card."""


class Portrait(NamedTuple):
    """A picture ready to embed. `source` is its `data:` address, and `shape` its width over its height."""

    source: str
    shape: float


def portrait(path: Path) -> Portrait:
    """The picture in this file. Raises ValueError with the cause if it cannot be used."""
    try:
        return _scaled(path, path.stat().st_mtime_ns)
    except InputError as error:
        raise ValueError(error.diagnostics[0].message) from None
    except OSError as error:
        raise ValueError(error.strerror or f"it is damaged, or is none of {', '.join(_FORMATS)}") from None


@lru_cache(64)
def _scaled(path: Path, _changed: int) -> Portrait:
    """The picture made small. The time when its file changed is here only to renew the cache."""
    from PIL import Image, ImageOps

    too_big = ValueError(f"it has more than {MOST_PIXELS // 1_000_000} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(read_bytes(path, LARGEST_FILE)), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_big from None
    if opened.width * opened.height > MOST_PIXELS:
        raise too_big
    try:
        opened.draft("RGB", (2 * _LONGEST_SIDE, 2 * _LONGEST_SIDE))
        image = ImageOps.exif_transpose(opened).convert("RGBA")
    except SyntaxError:  # Pillow's word for a damaged PNG.
        raise ValueError("it is damaged") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    encoded = io.BytesIO()
    flat.save(encoded, "JPEG", quality=88)
    return Portrait(data_address(encoded.getvalue(), "image/jpeg"), image.width / image.height)
