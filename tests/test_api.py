"""The public functions give what the commands print."""

import inspect
import json
from pathlib import Path

import pytest

import mechforge

SHARED = {"library", "tables", "jobs"}
PROMISED = {
    "validate": "rules year",
    "convert_to": "scale explain hexes by large_scale allow_illegal",
    "play_test": "game scenario games until seed bot_a bot_b scheduler allow_illegal",
    "print_sheets": "output sheet allow_illegal",
    "show": "explain rules year",
    "rate": "game against opponents games seed scheduler allow_illegal",
    "force": "game pv bv points types units year tech organisation skill collection name seed output",
    "scenario": "game type points seed output overwrite",
    "build": "output games seed paper rules year allow_illegal",
}


def printed(run, *words):
    return json.loads(run(*words, "--format", "json", "--jobs", 1).stdout)


def test_the_promised_names_and_arguments_are_there():
    assert {*PROMISED, "InputError", "__version__"} <= set(dir(mechforge))
    for name, arguments in PROMISED.items():
        assert {*arguments.split(), *SHARED} <= set(inspect.signature(getattr(mechforge, name)).parameters)


def test_validate_takes_names_rosters_and_missing_files(run):
    inputs = ("Atlas AS7-D", "Sledge Lance", Path("gone.mtf"))
    results = mechforge.validate(*inputs, rules=1985)
    assert results == printed(run, "validate", *inputs, "--rules", 1985)
    # The Atlas's AC/20 is not in the 1985 book. Its published Battle Value is 1,897.
    assert (results[0]["valid"], results[0]["bv2"]) == (False, 1897)
    assert results[2]["diagnostics"][0]["code"] == "file-unreadable"


@pytest.mark.parametrize("scale", ["alpha-strike", "battleforce2", "planetary-assault", "acs"])
@pytest.mark.parametrize("given", ["Atlas AS7-D", "Sledge Lance"])
def test_convert_to(run, scale, given):
    expected = printed(run, "convert", given, "--to", scale, "--explain")
    assert mechforge.convert_to(scale, given, explain=True) == expected != []


@pytest.mark.parametrize("game", ["alpha-strike", "all"])
def test_play_test(run, game):
    pair = ("Wasp WSP-1A", "Locust LCT-1V")
    expected = printed(run, "playtest", *pair, "--game", game, "--games", 2, "--seed", 5)
    assert mechforge.play_test(*pair, game=game, games=2, seed=5) == expected


@pytest.mark.parametrize("given", ["Atlas AS7-D", "Sledge Lance"])
def test_show(run, given):
    expected = json.loads(run("show", given, "--explain", "--format", "json").stdout)
    assert mechforge.show(given, explain=True) == expected != []


def test_rate(run):
    expected = printed(run, "rate", "Wasp WSP-1A", "--against", "Locust LCT-1V", "--games", 2)
    assert mechforge.rate("Wasp WSP-1A", against="Locust LCT-1V", games=2) == expected != []
    with pytest.raises(mechforge.InputError, match="no design called `Nobody`"):
        mechforge.rate("Wasp WSP-1A", "Nobody")


def test_force(run, tmp_path):
    units = mechforge.force(pv=90, units=3, seed=4, output=tmp_path / "a.yaml")
    assert units == printed(run, "force", "--pv", 90, "--units", 3, "--seed", 4)
    assert [unit["name"] for unit in mechforge.show(tmp_path / "a.yaml")] == [unit["name"] for unit in units]


def test_scenario(run):
    assert mechforge.scenario("acs", seed=4)["text"] == run("scenario", "--game", "acs", "--seed", 4).stdout


def test_print_sheets_takes_the_commands_flags(tmp_path):
    result = mechforge.print_sheets(
        "Sledge Lance", sheet="card", output=tmp_path / "a.html", cards=9, reference=False
    )
    assert (result["files"], result["pages"]) == ([str(tmp_path / "a.html")], 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mechforge.validate("Atlas AS7-D", rules="tournament"),
        lambda: mechforge.convert_to("chess", "Atlas AS7-D"),
        lambda: mechforge.play_test(),
        lambda: mechforge.play_test("Wasp WSP-1A", "Wasp WSP-1A", bot_a="clever"),
        lambda: mechforge.print_sheets("Atlas AS7-D", output="design.yaml"),
        lambda: mechforge.build(games=-1),
        lambda: mechforge.force(pv=100, bv=5000),
        lambda: mechforge.force(tech="elven"),
        lambda: mechforge.force(units=0),
        lambda: mechforge.rate("Wasp WSP-1A", games=0),
        lambda: mechforge.scenario("acs", type="picnic"),
    ],
)
def test_an_argument_that_is_no_choice_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()


def test_an_unusable_input_is_an_input_error_with_its_diagnostics(tmp_path):
    with pytest.raises(mechforge.InputError) as raised:
        mechforge.print_sheets("Atlas AS7-DD", output=tmp_path / "a.pdf")
    assert "`Atlas AS7-D`" in raised.value.diagnostics[0].help
    with pytest.raises(mechforge.InputError, match="no such folder"):
        mechforge.validate("Atlas AS7-D", library=tmp_path / "gone")
