"""HTML to PDF by the player's own browser, where WeasyPrint cannot run."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from mechforge.core.diagnostic import Code, InputError, Place

BROWSER_FAILED = Code("browser-failed", "The browser that stands in for WeasyPrint made no PDF.")

LONGEST_WAIT = 180
"""Seconds for one PDF."""
WAIT_AFTER_EXIT = 30
"""Seconds for a PDF to be begun once the browser's first process has ended well."""
WAIT_TO_CLOSE = 5
"""Seconds for a browser to close when asked, before it is killed."""
BETWEEN_LOOKS = 0.05

_COMMANDS = ("msedge", "microsoft-edge", "google-chrome", "chrome", "chromium", "chromium-browser")
_WINDOWS_PROGRAMS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
)
_MAC_APPLICATIONS = ("Google Chrome", "Microsoft Edge", "Chromium")


class _NoPdfError(Exception):
    """Its text says why the browser gave no PDF."""


def find_browser() -> Path | None:
    """The browser named by MECHFORGE_BROWSER, or else an installed Edge, Chrome or Chromium."""
    if named := os.environ.get("MECHFORGE_BROWSER", "").strip('" '):
        found = shutil.which(named)
        return Path(found) if found else None
    places = []
    for variable in ("PROGRAMFILES(X86)", "PROGRAMFILES", "LOCALAPPDATA"):
        if root := os.environ.get(variable):
            places += [Path(root, program) for program in _WINDOWS_PROGRAMS]
    # Unlike Path's, this expanduser does not raise where there is no home folder.
    for root in ("/Applications", os.path.expanduser("~/Applications")):  # noqa: PTH111
        places += [Path(root, f"{name}.app/Contents/MacOS/{name}") for name in _MAC_APPLICATIONS]
    for command in _COMMANDS:
        if found := shutil.which(command):
            places.append(Path(found))
    return next((place for place in places if place.is_file()), None)


def by_browser(html: str, browser: Path) -> bytes:
    """Print without a window, in a profile of its own. The page's security policy forbids all fetching."""
    # A browser installed as a snap sees neither the system's temporary folder nor hidden ones.
    confined = "snap" in browser.resolve().parts or Path("/snap/bin", browser.name.split("-")[0]).exists()
    parent = Path.home() if confined else None
    with tempfile.TemporaryDirectory(prefix="mechforge-", dir=parent, ignore_cleanup_errors=True) as folder:
        try:
            return _print_in(Path(folder), html, browser)
        except _NoPdfError as error:
            cause = str(error)
    remedy = "name another in MECHFORGE_BROWSER, or give `--format html` and print that yourself"
    raise InputError(BROWSER_FAILED(f"the browser made no PDF: {cause}", Place(str(browser)), remedy))


def _print_in(folder: Path, html: str, browser: Path) -> bytes:
    page = folder / "sheets.html"
    pdf = folder / "sheets.pdf"
    complaints = folder / "complaints.txt"
    page.write_text(html, encoding="utf-8")

    # A pipe would stay open for as long as any of the browser's other processes lives, so a file is used.
    with complaints.open("wb") as stream:
        try:
            process = subprocess.Popen(
                _command(browser, page, pdf),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=stream,
            )
        except OSError as error:
            raise _NoPdfError(error.strerror or str(error)) from None
    try:
        return _wait_for(pdf, process, complaints)
    finally:
        _close(process)


def _command(browser: Path, page: Path, pdf: Path) -> list[str]:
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
        f"--user-data-dir={page.parent / 'profile'}",
        f"--print-to-pdf={pdf}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")  # It refuses to start as root otherwise.
    return [*command, page.as_uri()]


def _wait_for(pdf: Path, process: subprocess.Popen[bytes], complaints: Path) -> bytes:
    """The PDF, as soon as it is whole.

    The process tells little. Chrome on macOS may write the file and never exit. Edge on Windows may exit
    at once, and leave the work to another process.
    """
    started = time.monotonic()
    last_seen_running = started
    while time.monotonic() - started < LONGEST_WAIT:
        status = process.poll()
        if document := _whole_pdf(pdf):
            return document
        if status is None:
            last_seen_running = time.monotonic()
        elif status != 0:
            raise _NoPdfError(_last_line(complaints) or f"it ended with status {status}")
        elif time.monotonic() - last_seen_running > WAIT_AFTER_EXIT and not pdf.exists():
            raise _NoPdfError(_last_line(complaints) or "it ended, and gave no reason")
        time.sleep(BETWEEN_LOOKS)
    raise _NoPdfError(f"it did not finish in {LONGEST_WAIT} seconds")


def _whole_pdf(path: Path) -> bytes | None:
    """The file's bytes, or None while it is missing, locked by its writer, or short of its closing mark."""
    try:
        document = path.read_bytes()
    except OSError:
        return None
    return document if document.rstrip().endswith(b"%%EOF") else None


def _last_line(path: Path) -> str:
    lines = path.read_text(encoding="utf-8", errors="replace").strip().splitlines()
    return lines[-1] if lines else ""


def _close(process: subprocess.Popen[bytes]) -> None:
    """End the browser, if it still runs. It is asked first, so that it can end its other processes."""
    process.terminate()
    try:
        process.wait(WAIT_TO_CLOSE)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
