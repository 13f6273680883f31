"""Running a script on a replay page."""

from tests.browser import browsing

_SCRIPT = """() => {
const seen = {};
const click = (id) => document.getElementById(id).click();
const all = (selector) => [...document.querySelectorAll(selector)];
const goTo = (step) => {
  document.getElementById("slider").value = step;
  document.getElementById("slider").dispatchEvent(new Event("input"));
};
const lastStep = Number(document.getElementById("slider").max);
STEPS
return seen;
}"""


def look_at(page, steps):
    """Run a script on a replay page, and give what it put in `seen`."""
    with browsing() as tab:
        tab.goto(page.as_uri())
        return tab.evaluate(_SCRIPT.replace("STEPS", steps))
