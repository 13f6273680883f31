"""`build`, and the opponent that it finds."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import mechforge
from mechforge.app.opponents import Opponents
from mechforge.core.diagnostic import InputError
from mechforge.forces.loading import load_force
from mechforge.forces.totals import totals
from mechforge.library.settings import Settings
from mechforge.sheets import engines

PAIR = "name: Bjørn's <b>Own</b>\nunits:\n  - {design: Wasp WSP-1A, pilot: =1+1}\n  - Locust LCT-1V\n"
OVERWEIGHT = "chassis: Brick\ntons: 20\nwalk: 8\narmor: max\nequipment: {right_arm: [PPC x2]}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def no_pdfs(monkeypatch):
    monkeypatch.setattr(engines, "has_weasyprint", lambda: False)
    monkeypatch.setenv("MECHFORGE_BROWSER", "absent")


def test_a_roster_is_checked_converted_printed_and_played_and_the_index_links_it_all(run):
    Path("pair.yaml").write_text(PAIR, "utf-8")
    result = run("build", "pair.yaml", "-o", "out", "--games", 2, "--jobs", 1)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, f"Open {Path('out/index.html')}")
    page = Path("out/index.html").read_text("utf-8")
    assert set(re.findall(r'href="([^"#]+)"', page)) | {"index.html"} == {
        p.name for p in Path("out").iterdir()
    }
    assert "Bjørn&#39;s &lt;b&gt;Own" in page and "<b>Own" not in page
    # The Master Unit List prices the Wasp at 14 and the Locust at 18.
    assert [card["pv"] for card in json.loads(Path("out/alpha-strike.json").read_text())] == [14, 18]
    assert ",'=1+1," in Path("out/alpha-strike.csv").read_text("utf-8-sig")
    assert ["Wasp" in each.extract_text() for each in PdfReader("out/record-sheets.pdf").pages] == [
        True,
        False,
    ]
    played = json.loads(Path("out/playtest-alpha-strike.json").read_text())
    assert (played["games"], played["sides"][0]["points"]) == (2, 32)
    assert 30 <= played["sides"][1]["points"] <= 34


def test_an_illegal_design_is_named_and_the_rest_is_built_even_with_no_pdf_engine(no_pdfs):
    Path("brick.yaml").write_text(OVERWEIGHT)
    built = mechforge.build("brick.yaml", "Wasp WSP-1A", games=0)
    assert (built["valid"], built["playtests"]) == (False, [])
    assert {"overweight", "left-out", "no-pdf-engine"} <= {found["code"] for found in built["diagnostics"]}
    page = Path(built["index"]).read_text("utf-8")
    assert "error[overweight]" in page and 'href="record-sheets.html"' in page


def test_the_page_leads_with_the_sheets_and_gives_each_unit_at_fault_one_line(run, no_pdfs):
    Path("force.yaml").write_text("units: [Wasp WSP-1A, Wasp WSP-9Q, Wasp WSP-9Q, Gnat GNT-1]\n")
    result = run("build", "force.yaml", "--games", 0, "--jobs", 1)
    page = Path("output/index.html").read_text("utf-8")
    before, _, findings = page.partition('id="findings"')
    assert 'href="record-sheets.html"' in before
    assert "unknown-design" not in before
    lines = re.findall(r'class="line error">\s*<summary><b>(.*?)</b>', findings)
    assert lines == ["Wasp WSP-9Q #1", "Wasp WSP-9Q #2", "Gnat GNT-1"]
    assert "warning[left-out]" in findings
    assert "left-out" not in result.stderr
    assert "more warnings about the same units" in result.stderr


def test_with_nothing_to_build_nothing_is_written(run):
    result = run("build", "Wasp WSP-1Q")
    assert (result.exit_code, list(Path().iterdir())) == (1, [])
    assert "did you mean `Wasp WSP-1A`" in result.stderr and "nothing-to-build" in result.stderr


def test_an_input_is_never_written_over(run):
    Path("acs.csv").write_text("Design\nWasp WSP-1A\n")
    result = run("build", "acs.csv", "-o", ".")
    assert (result.exit_code, Path("acs.csv").read_text()) == (1, "Design\nWasp WSP-1A\n")
    assert "output-is-input" in result.stderr


@pytest.mark.parametrize(
    "inputs",
    [["Anvil Company"], ["Atlas AS7-D"], ["Masakari T"] * 5, ["Wasp WSP-1A"] * 3, ["Anvil Company"] * 9],
    ids=lambda inputs: f"{len(inputs)} x {inputs[0]}",
)
def test_the_opponent_is_another_force_within_a_twentieth_of_the_points(inputs):
    settings = Settings()
    roster = load_force(inputs, settings, 1)
    opponent = Opponents(roster, settings).usual
    assert totals(opponent, settings.ruleset).pv == pytest.approx(
        totals(roster, settings.ruleset).pv, rel=0.05
    )
    assert [unit.name for unit in opponent.units] != [unit.name for unit in roster.units]


def lance_with_typed_in_tanks(tmp_path, mech):
    tank = (
        "{name: Tank, count: 3, card: {type: CV, size: 4, move: 6t, armor: 9, structure: 4, damage: 5/5/2}}"
    )
    path = tmp_path / "force.yaml"
    path.write_text(f"format: 1\nname: Mixed\nunits:\n  - {mech}\n  - {tank}\n")
    return load_force([str(path)], Settings(), 1)


@pytest.mark.parametrize("game", ["battletech", "alpha-strike", "battleforce2"])
def test_the_opponent_matches_only_the_points_that_take_part(tmp_path, game):
    roster = lance_with_typed_in_tanks(tmp_path, "{design: Griffin GRF-1N, count: 4}")
    own, theirs = Opponents(roster, Settings()).contest(game).sides
    assert own.left_out == (() if game == "alpha-strike" else ("Tank",) * 3)
    assert theirs.points == pytest.approx(own.points, rel=0.15)
    if game == "battletech":
        assert own.points == 4 * 1272


def test_a_game_with_no_fair_opponent_is_not_played_and_says_why(tmp_path):
    """A Wasp with skills of 8 and 8 is worth about two thirds of the cheapest bundled 'Mech."""
    roster = lance_with_typed_in_tanks(tmp_path, "{design: Wasp WSP-1A, gunnery: 8, piloting: 8}")
    with pytest.raises(InputError, match="no force of bundled 'Mechs comes within 15% of the"):
        Opponents(roster, Settings()).contest("battletech")
