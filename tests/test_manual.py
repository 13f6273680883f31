"""The examples in the README and the manual run."""

import re
import shlex
from pathlib import Path

import pytest

import mechforge
from tests.designs.foreign_files import MTF
from tests.reference import ROOT

FEWER_GAMES = {"build": ["--games", "1"], "playtest": ["--games", "2"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def blocks(page, *languages):
    found = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    return [(language, text) for language, text in found if language in languages]


def commands(run, text):
    """The result of each `mechforge` line. `serve` never ends, and has tests of its own."""
    for line in text.splitlines():
        program, *words = shlex.split(line, comments=True)
        if program == "mechforge" and words[0] != "serve":
            yield run(*words, *FEWER_GAMES.get(words[0], ()))


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/designs.md",
        "docs/vehicles.md",
        "docs/conversions.md",
        "docs/tables.md",
        "docs/other-units.md",
        "docs/lists.md",
        "docs/building-forces.md",
    ],
)
def test_every_command_on_a_page_succeeds(run, page):
    players_designs = Path("MEGAMEK/data/mekfiles")
    players_designs.mkdir(parents=True)
    (players_designs / "Anvilback.mtf").write_text(MTF.replace("ANV-1", "ANV-0"))
    results = [result for _, text in blocks(page, "sh") for result in commands(run, text)]
    assert results
    assert [result.output for result in results if result.exit_code] == []


@pytest.mark.parametrize(("page", "shown"), [("README.md", "Marauder"), ("docs/python.md", "did you mean")])
def test_the_python_examples_run(page, shown, capsys):
    ((_, text),) = blocks(page, "python")
    exec(text, {})
    assert shown in capsys.readouterr().out


def test_the_tutorial_goes_as_it_says(run):
    failures = []
    for language, text in blocks("docs/tutorial.md", "sh", "yaml"):
        if language == "yaml":
            Path("lance.yaml" if "units:" in text else "Anvilback ANV-1.yaml").write_text(text)
        else:
            failures += [result.output for result in commands(run, text) if result.exit_code]
    (first_draft,) = failures
    assert sorted(re.findall(r"error\[(.*?)\]", first_draft)) == ["no-ammunition", "overweight"]
    assert all(Path(name).exists() for name in ("duel.html", "cards.pdf", "output/index.html"))


def test_the_tournament_list_goes_as_it_says(run):
    ((_, wanted),) = blocks("docs/tournament.md", "text")
    Path("wanted.txt").write_text(wanted)
    results = [result for _, text in blocks("docs/tournament.md", "sh") for result in commands(run, text)]
    assert [result.output for result in results if result.exit_code] == []
    units = mechforge.show("list.yaml")
    assert (len(units), sum(unit["pv"] for unit in units)) == (8, 250)
    assert (units[0]["name"], units[0]["pilot"], units[0]["skill"]) == ("Atlas AS7-D", "Ann Vale", 3)
    assert all(Path(name).exists() for name in ("cards.pdf", "list.csv"))


def test_the_pasted_list_in_the_manual_is_read():
    ((_, text),) = blocks("docs/lists.md", "text")
    assert [unit["gunnery"] for unit in mechforge.show(text)] == [3, 4, 4, 3, 4, 4, 4]
    assert mechforge.validate(text)[0]["valid"]


def test_the_campaign_turn_goes_as_it_says(run):
    results = []
    for language, text in blocks("docs/campaign.md", "sh", "yaml"):
        if language == "yaml":
            Path("lance.yaml").write_text(text)
        else:
            results += commands(run, text)
    assert [result.output for result in results if result.exit_code] == []
    players, _, _, enemy, next_battle, *_ = (result.stdout for result in results)
    assert "Locust LCT-1V (destroyed)" in players
    assert "With its damage" in players
    assert "With its damage" in enemy
    assert "start with their saved damage" in " ".join(next_battle.split())
    assert all(Path(name).exists() for name in ("turn-1/ford.html", "enemy-cards.pdf", "record-sheets.pdf"))


@pytest.mark.parametrize("page", ["battletech", "alpha-strike", "battleforce2", "planetary-assault", "acs"])
def test_the_scenario_on_each_games_page_plays(run, page):
    texts = (text for _, text in blocks(f"docs/{page}.md", "yaml"))
    Path("scenario.yaml").write_text(next(text for text in texts if f"game: {page}" in text))
    result = run("playtest", "scenario.yaml", "--games", 1, "--jobs", 1)
    assert result.exit_code == 0, result.output


def test_the_designs_in_the_manual_are_legal():
    for number, (_, text) in enumerate(blocks("docs/designs.md", "yaml")):
        Path(f"{number}.yaml").write_text(text)
    verdicts = mechforge.validate(".")
    assert [(each["name"], each["valid"]) for each in verdicts] == [
        (name, True)
        for name in ("Longshore LSH-2", "Capstan", "Griffin GRF-1X", "Dunlin Prime", "Dunlin A", "Mongrel")
    ]
