"""Opening a page in headless Chromium, and asking it what it shows."""

import html
import json
import os
import shutil
import subprocess

import pytest

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_browser = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
)
_BEFORE = "<body><script>const seen = {errors: []}; onerror = (text) => seen.errors.push(text);</script>"
_AFTER = """<script>
const click = (id) => document.getElementById(id).click();
const all = (selector) => [...document.querySelectorAll(selector)];
const goTo = (step) => {
  document.getElementById("slider").value = step;
  document.getElementById("slider").dispatchEvent(new Event("input"));
};
const lastStep = Number(document.getElementById("slider").max);
STEPS
document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
</script></body>"""


def look_at(page, steps):
    """Run a script on a replay page, and give what it put in `seen`. `seen.errors` has the page's errors."""
    source = page.read_text(encoding="utf-8")
    source = source.replace("<body>", _BEFORE).replace("</body>", _AFTER.replace("STEPS", steps))
    page.write_text(source, encoding="utf-8")
    words = [BROWSER, *_FLAGS, f"--user-data-dir={page.parent / 'profile'}", page.as_uri()]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        words.append("--no-sandbox")
    dump = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    return json.loads(html.unescape(dump.split("SEEN")[1]))
