"""HTML to PDF: by WeasyPrint where Pango is installed, or else by the player's own browser."""

import contextlib
import ctypes.util
import gc
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from mechforge.core.diagnostic import Code, InputError, Place
from mechforge.core.garbage import without_collection
from mechforge.sheets.text_metrics import FONT_FILES

BROWSER_FAILED = Code("browser-failed", "The browser that stands in for WeasyPrint made no PDF.")
NOT_FETCHED = Code("not-fetched", "A template names a file or address. Rendering fetches nothing.")
BROWSER_SECONDS = 180

_PANGO_AND_FRIENDS = re.compile("gobject|pango|harfbuzz|fontconfig")
_BROWSER_COMMANDS = ("msedge", "microsoft-edge", "google-chrome", "chrome", "chromium", "chromium-browser")
_WINDOWS_BROWSERS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_MAC_BROWSERS = ("Google Chrome", "Microsoft Edge", "Chromium")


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


def find_browser() -> Path | None:
    """The browser named by MECHFORGE_BROWSER, or else an installed Edge, Chrome or Chromium."""
    if named := os.environ.get("MECHFORGE_BROWSER", "").strip('" '):
        found = shutil.which(named)
        return Path(found) if found else None
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA")))
    places = [Path(root, program) for root in roots for program in _WINDOWS_BROWSERS]
    for root in ("/Applications", os.path.expanduser("~/Applications")):  # noqa: PTH111
        places += [Path(root, f"{name}.app/Contents/MacOS/{name}") for name in _MAC_BROWSERS]
    places += map(Path, filter(None, map(shutil.which, _BROWSER_COMMANDS)))
    return next((place for place in places if place.is_file()), None)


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


def by_weasyprint(html: str, bookmarks: Sequence[Bookmark] = ()) -> tuple[bytes, int]:
    """The HTML as a PDF, and how many pages that has."""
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
        pdf = document.write_pdf()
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


def by_browser(html: str, browser: Path) -> bytes:
    """Print without a window, in a profile of its own. The page's security policy forbids all fetching."""
    # A browser installed as a snap sees neither the system's temporary folder nor hidden ones.
    confined = "snap" in browser.resolve().parts or Path("/snap/bin", browser.name.split("-")[0]).exists()
    with tempfile.TemporaryDirectory(
        prefix="mechforge-", dir=Path.home() if confined else None, ignore_cleanup_errors=True
    ) as name:
        source = Path(name, "sheets.html")
        result = Path(name, "sheets.pdf")
        source.write_text(html, encoding="utf-8")
        command = [
            str(browser),
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--disable-extensions",
            "--disable-background-networking",
            "--disable-component-update",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--no-pdf-header-footer",
            "--print-to-pdf-no-header",
            f"--user-data-dir={Path(name, 'profile')}",
            f"--print-to-pdf={result}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--no-sandbox")  # It refuses to start as root otherwise.
        try:
            ran = subprocess.run(
                [*command, source.as_uri()],
                capture_output=True,
                stdin=subprocess.DEVNULL,
                timeout=BROWSER_SECONDS,
            )
            pdf = result.read_bytes() if result.is_file() else b""
            if b"%%EOF" in pdf[-64:]:
                return pdf
            cause = (ran.stderr.decode(errors="replace").strip().splitlines() or ["it gave no reason"])[-1]
        except subprocess.TimeoutExpired:
            cause = f"it did not finish in {BROWSER_SECONDS} seconds"
        except OSError as error:
            cause = error.strerror or str(error)
    remedy = "name another in MECHFORGE_BROWSER, or give `--format html` and print that yourself"
    raise InputError(BROWSER_FAILED(f"the browser made no PDF: {cause}", Place(str(browser)), remedy))
