"""HTML to PDF by WeasyPrint, which needs Pango to be installed."""

import contextlib
import ctypes.util
import gc
import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, InputError
from mechforge.core.garbage import without_collection
from mechforge.sheets.text_metrics import FONT_FILES

NOT_FETCHED = Code("not-fetched", "A template names a file or address. Rendering fetches nothing.")

_PANGO_AND_FRIENDS = re.compile("gobject|pango|harfbuzz|fontconfig")


class Bookmark(NamedTuple):
    """An entry in a PDF's outline. `depth` counts from 1, and `page` from 0."""

    title: str
    depth: int
    page: int


@cache
def has_weasyprint() -> bool:
    """Whether WeasyPrint can be used. Without Pango, importing it prints advice and raises OSError."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(), without_collection():
        warnings.simplefilter("ignore")
        searches: list[contextlib.AbstractContextManager[None]] = [contextlib.nullcontext()]
        if sys.platform == "linux":
            searches.insert(0, _by_linux_names())
        for search in searches:
            with contextlib.suppress(OSError, ImportError), search:
                import_module("weasyprint")
                return True
    return False


@contextlib.contextmanager
def _by_linux_names() -> Iterator[None]:
    """WeasyPrint tries Windows names for its libraries first, and on Linux each miss runs the C compiler.

    That is a sixth of the time for one sheet. With the search off, it goes straight on to the Linux names.
    """
    search = ctypes.util.find_library
    ctypes.util.find_library = lambda name: None if _PANGO_AND_FRIENDS.search(name) else search(name)
    try:
        yield
    finally:
        ctypes.util.find_library = search


def what_to_install() -> str:
    """Advice for a player who has nothing to make a PDF with."""
    pango = {
        "darwin": "`brew install pango`",
        "linux": "`apt install libpango-1.0-0 libpangoft2-1.0-0`",
    }.get(sys.platform, "through MSYS2")
    return f"install Edge, Chrome or Chromium (or name one in MECHFORGE_BROWSER), or Pango ({pango})"


@contextlib.contextmanager
def _fixed_clock() -> Iterator[None]:
    """Embedded fonts are stamped with the time unless this is set, and the same input would differ."""
    before = os.environ.get("SOURCE_DATE_EPOCH")
    os.environ["SOURCE_DATE_EPOCH"] = before or "0"
    try:
        yield
    finally:
        if before is None:
            del os.environ["SOURCE_DATE_EPOCH"]


def by_weasyprint(
    html: str, bookmarks: Sequence[Bookmark] = (), finish: Callable[[Any], None] | None = None
) -> tuple[bytes, int]:
    """The HTML as a PDF, and how many pages that has. `finish` may first change its objects."""
    has_weasyprint()
    import weasyprint
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {path.as_uri(): path for path in FONT_FILES.values()}
    refused: list[str] = []

    class OnlyOurs(URLFetcher):  # type: ignore[misc]
        def __init__(self) -> None:
            """With no handlers, it has no means to open an address."""
            self._fail_on_errors = False

        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return URLFetcherResponse(url, fonts[url].read_bytes())
            if url.startswith("data:"):
                return URLFetcher(allowed_protocols=["data"]).fetch(url)
            refused.append(url)
            raise ValueError(url)

    with without_collection(), _fixed_clock(), warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        source = weasyprint.HTML(string=html, base_url="file:///", url_fetcher=OnlyOurs())
        document = source.render()
        for title, depth, page in bookmarks:
            document.pages[min(page, len(document.pages) - 1)].bookmarks.append(
                (depth, title, (0, 0), "open")
            )
        pdf = document.write_pdf(finisher=(lambda _, objects: finish(objects)) if finish else None)
        pages = len(document.pages)
        # Its boxes refer to one another, and its fonts lie in a temporary folder until they are collected.
        del document, source
        gc.collect(0)
    if refused:
        message = (
            f"a template asks for `{refused[0].removeprefix('file:///')}`, and rendering fetches nothing"
        )
        remedy = "put the file in the templates folder and write {{ embed('name.png') }} for its address"
        raise InputError(NOT_FETCHED(message, help=remedy))
    return pdf, pages
