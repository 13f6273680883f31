"""The field that searches for a design, force, scenario or map."""

import re
from html import unescape
from types import SimpleNamespace

import pytest

from mechforge.workbench.pages import _templates
from tests.workbench.served import unlabelled_controls

expect = pytest.importorskip("playwright.sync_api").expect

PAGE = """
{% extends "shared/page.html" %}
{% from "shared/chooser.html" import chooser %}
{% block main %}
<form>
{{ chooser("a", "Side A", sorts=("force", "design"), chosen="Spark Lance") }}
{{ chooser("more", "Add a unit", clears=true) }}
</form>
{% endblock %}
"""
MARKUP = "<img src=x onerror=alert(1)>"


def offered(served, typed, *sorts, **others):
    html = served.ask("/chooser", typed=typed, sort=sorts, **others)["html"]
    return [unescape(found) for found in re.findall(r'data-input="([^"]*)"', html)]


@pytest.fixture
def form(tab, served):
    """A page with two choosers. Its `changes` are those that a listener has heard of."""
    identity = re.search(r'data-folder="(\w+)"', served.client.get("/none", headers={"Accept": "*/*"}).text)[
        1
    ]
    folder = SimpleNamespace(root=served.folder)
    html = _templates().from_string(PAGE).render(folder=folder, identity=identity)
    tab.route("**/form", lambda route: route.fulfill(body=html, content_type="text/html"))
    tab.goto("/form")
    tab.evaluate("""() => {
        window.changes = [];
        document.addEventListener("change", ({ target }) => changes.push([target.name, target.value]));
    }""")
    return tab


def test_own_files_come_before_the_bundled_ones(served):
    (served.folder / "Sparkle.yaml").write_text("name: Sparkle\nunits: [Locust LCT-1V]\n")
    (served.folder / "refit.yaml").write_text("based_on: Locust LCT-1V\nchassis: Sparky\nmodel: S-1\n")
    assert offered(served, "spark", "force", "design") == ["Sparkle.yaml", "refit.yaml", "Spark Lance"]
    assert offered(served, "spark", "design") == ["refit.yaml"]


def test_an_empty_box_offers_each_sort(served):
    found = offered(served, "", "scenario", "map", "force", "design")
    assert {"Hold the Ford", "Blackwood", "Anvil Company", "Atlas AS7-D"} <= set(found)


def test_only_the_kinds_that_are_wanted_are_offered(served):
    assert "Atlas AS7-D" in offered(served, "atlas", "design", kind="mech")
    assert offered(served, "atlas", "design", kind="vehicle") == []


def test_typing_and_enter_take_the_likeliest(form):
    box = form.get_by_role("combobox", name="Side A")
    box.fill("as7d")
    box.press("Enter")
    expect(box).to_have_value("Atlas AS7-D")
    form.keyboard.press("Tab")
    assert form.evaluate("changes") == [["a", "Atlas AS7-D"]]
    assert unlabelled_controls(form) == []


def test_the_arrows_move_and_escape_brings_back_the_choice(form):
    box = form.get_by_role("combobox", name="Side A")
    box.fill("lance")
    box.press("ArrowDown")
    expect(form.get_by_role("option", selected=True)).to_have_text("Sledge Lance")
    box.press("Escape")
    expect(box).to_have_value("Spark Lance")
    expect(form.get_by_role("listbox")).to_have_count(0)
    assert form.evaluate("changes") == []


def test_emptying_the_box_chooses_nothing(form):
    form.get_by_role("combobox", name="Side A").fill("")
    form.keyboard.press("Tab")
    assert form.evaluate("changes") == [["a", ""]]


def test_a_click_chooses_and_a_name_stays_text(form, served):
    (served.folder / "odd.yaml").write_text(f"based_on: Locust LCT-1V\nchassis: '{MARKUP}'\nmodel: X\n")
    box = form.get_by_role("combobox", name="Add a unit")
    for _ in range(2):
        box.click()
        option = form.get_by_role("option", name=MARKUP)
        expect(option).to_contain_text("432 BV")
        option.click()
        expect(box).to_have_value("")
    assert form.evaluate("changes") == [["more", "odd.yaml"]] * 2
