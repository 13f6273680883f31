"""Printing through a browser, with stand-ins that behave as real browsers are reported to."""

import os
import sys
import textwrap

import pytest

from mechforge.core.diagnostic import InputError
from mechforge.sheets import browser

PDF = b"%PDF-1.4\nthe first half, the second half\n%%EOF\n"
PRELUDE = f"""
import os, pathlib, signal, subprocess, sys, time
PDF = {PDF!r}
target = pathlib.Path(next(word for word in sys.argv if word.startswith("--print-to-pdf=")).split("=", 1)[1])
"""


@pytest.fixture
def print_by(tmp_path, monkeypatch):
    """Prints a page with a Python script in the browser's place."""
    script = tmp_path / "browser.py"
    real_command = browser._command
    monkeypatch.setattr(browser, "_command", lambda *given: [sys.executable, *real_command(*given)])
    monkeypatch.chdir(tmp_path)

    def print_page(behaviour):
        script.write_text(PRELUDE + textwrap.dedent(behaviour))
        return browser.by_browser("<p>Atlas</p>", script)

    return print_page


@pytest.mark.parametrize("stubborn", [False, True])
def test_a_browser_that_writes_the_pdf_and_never_exits_is_ended(stubborn, print_by, tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "WAIT_TO_CLOSE", 0.2)
    document = print_by(f"""
        if {stubborn}:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
        pathlib.Path("pid").write_text(str(os.getpid()))
        target.write_bytes(PDF)
        time.sleep(600)
    """)
    assert document == PDF
    if os.name == "posix":
        with pytest.raises(ProcessLookupError):
            os.kill(int((tmp_path / "pid").read_text()), 0)


def test_a_browser_that_exits_first_is_waited_for_until_the_pdf_is_whole(print_by):
    document = print_by("""
        if "--worker" not in sys.argv:
            subprocess.Popen([sys.executable, *sys.argv, "--worker"])
            sys.exit(0)
        time.sleep(0.3)
        with target.open("wb", buffering=0) as stream:
            stream.write(PDF[:20])
            time.sleep(0.3)
            stream.write(PDF[20:])
    """)
    assert document == PDF


def test_a_browser_that_fails_is_quoted(print_by):
    with pytest.raises(InputError, match="made no PDF: no display"):
        print_by("sys.exit('no display')")


def test_a_browser_that_ends_well_with_no_pdf_is_given_up(print_by, monkeypatch):
    monkeypatch.setattr(browser, "WAIT_AFTER_EXIT", 0.1)
    with pytest.raises(InputError, match="it ended, and gave no reason"):
        print_by("")


def test_half_a_pdf_is_never_taken(print_by, monkeypatch):
    monkeypatch.setattr(browser, "LONGEST_WAIT", 1)
    with pytest.raises(InputError, match="did not finish in 1 second"):
        print_by("target.write_bytes(PDF[:20])")


def test_edge_is_found_where_windows_keeps_it(tmp_path, monkeypatch):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    edge.touch()
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    monkeypatch.delenv("MECHFORGE_BROWSER", raising=False)
    assert browser.find_browser() == edge
