"""The real `mechforge serve`, in a process of its own, and a browser's tabs on it."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx

from tests.browser import DESKTOP

PATIENCE = 60
"""Seconds. Other tests may have every core."""


class Served:
    """A workbench on a folder. `client` asks it things as a page's script would."""

    def __init__(self, folder, home, *options, port=0):
        self.folder = folder
        self.home = home
        self.process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "mechforge",
                "serve",
                folder,
                "--no-browser",
                "--port",
                str(port),
                *options,
            ],
            env=os.environ | {"MECHFORGE_HOME": str(home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.address = self.process.stdout.readline().strip().rstrip("/")
        assert self.address, self.process.stderr.read()
        self.port = int(self.address.rpartition(":")[2])
        headers = {"Accept": "application/json"}
        self.client = httpx.Client(base_url=self.address, headers=headers, timeout=PATIENCE, trust_env=False)

    def ask(self, address, body=None, **parameters):
        """The JSON answer to a GET, or with a body to a POST. It waits for the libraries to be indexed."""
        method = "GET" if body is None else "POST"
        answer = self.client.request(method, address, json=body, params=parameters or None).json()
        if "waiting" not in answer:
            return answer
        self.finish(answer["waiting"])
        return self.ask(address, body, **parameters)

    def finish(self, job):
        """The last news of a job."""
        deadline = time.monotonic() + 5 * PATIENCE
        while (news := self.ask(f"/jobs/{job}"))["state"] == "running":
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return news

    def stop(self):
        """Stop it as Ctrl-C does. It must have shown no traceback."""
        self.client.close()
        if self.process.returncode is None:
            self.process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            _, said = self.process.communicate(timeout=PATIENCE)
            assert "Traceback" not in said, said

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def visiting(browser, served, screen=DESKTOP, *, expected=(), **options):
    """A tab on a workbench, in a browser profile of its own. `tab.context.new_page()` opens another.

    The test fails if the console shows an error that has none of the `expected` words, or if a page asks any
    other address for anything.
    """
    faults = []
    context = browser.new_context(base_url=served.address, viewport=screen, **options)
    context.set_default_timeout(PATIENCE * 1000)

    def refuse(route):
        faults.append(f"asked for {route.request.url}")
        route.abort()

    context.route(
        lambda address: address.startswith("http") and not address.startswith(served.address), refuse
    )
    context.on("weberror", lambda fault: faults.append(str(fault.error)))
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert [fault for fault in faults if not any(words in fault for words in expected)] == []


def settled(tab):
    """Wait until an editor has shown every change that was asked for."""
    tab.wait_for_selector("main[aria-busy=false]")


def scrolls_sideways(tab):
    return tab.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def unlabelled_controls(tab):
    """The controls that can be seen, and have no name for a screen reader."""
    return tab.evaluate(
        """() => [...document.querySelectorAll("input, select, textarea, button, a[href], iframe")]
            .filter((each) => each.checkVisibility())
            .filter((each) => !(each.labels?.length || each.ariaLabel || each.title
                || (each.matches("button, a") && each.textContent.trim())))
            .map((each) => each.outerHTML)"""
    )
