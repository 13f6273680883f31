"""`print --sheet tracker`, and the tracker in `build`."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_is_one_html_file(run):
    assert run("print", "Atlas AS7-D", "--sheet", "tracker").exit_code == 0
    assert [path.name for path in Path("output").iterdir()] == ["Atlas AS7-D tracker.html"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Atlas AS7-D", "-o", "page.pdf"], "only be written as .html"),
        (["Atlas AS7-D", "--format", "png"], "only be written as .html"),
        (["--blank"], "needs a force"),
    ],
)
def test_it_cannot_be_on_paper_or_blank(run, words, cause):
    result = run("print", *words, "--sheet", "tracker")
    assert result.exit_code == 2
    assert cause in result.output


@pytest.mark.parametrize(
    ("units", "code", "exit_code"),
    [
        ("{design: Locust LCT-1V, count: 301}", "error[too-many-to-track]", 1),
        ("{counter: Infantry battalion}", "error[nothing-to-print]", 1),
        ("Locust LCT-1V, {counter: Infantry battalion}", "warning[left-out]", 0),
    ],
)
def test_what_cannot_be_on_the_page_is_named(run, units, code, exit_code):
    Path("force.yaml").write_text(f"units: [{units}]")
    result = run("print", "force.yaml", "--sheet", "tracker")
    assert code in result.output
    assert result.exit_code == exit_code
