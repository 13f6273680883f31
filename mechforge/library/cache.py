"""Keeping what is slow to work out, as JSON in the user's cache folder. It is always safe to lose."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from mechforge.core.diagnostic import InputError
from mechforge.core.files import MEGABYTE, read_bytes, write_file
from mechforge.library.home import cache_folder

LARGEST_CACHE = 500 * MEGABYTE


def cache_file(*subject: str) -> Path:
    """The file in which to keep what is known of a subject."""
    return cache_folder() / f"{zlib.crc32(ascii(subject).encode()):08x}.json"


def save(cache: Path, version: list[Any], contents: object) -> None:
    """The first line is a checksum of the rest, since damage may leave sound JSON with wrong figures."""
    kept = json.dumps({"format": version, "files": contents}).encode()
    # Without a cache the library still works, only more slowly.
    with suppress(InputError):
        write_file(cache, _checksum(kept) + b"\n" + kept)


def load(cache: Path, version: list[Any]) -> Any:
    """What was saved, or None if it is missing, damaged or of another version."""
    with suppress(InputError, ValueError, KeyError, TypeError):
        checksum, _, kept = read_bytes(cache, LARGEST_CACHE).partition(b"\n")
        if checksum == _checksum(kept) and (saved := json.loads(kept))["format"] == version:
            return saved["files"]
    return None


def _checksum(kept: bytes) -> bytes:
    return b"%08x" % zlib.crc32(kept)
