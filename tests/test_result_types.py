"""Real results have exactly the keys and types that their TypedDicts declare."""

from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import mechforge

PAIR = ("Wasp WSP-1A", "Locust LCT-1V")


def check(value, declared, where):
    origin, parts = get_origin(declared), get_args(declared)
    if is_typeddict(declared):
        assert type(value) is dict, where
        hints = get_type_hints(declared)
        assert declared.__required_keys__ <= value.keys() <= hints.keys(), where
        for key, item in value.items():
            check(item, hints[key], f"{where}.{key}")
    elif origin in (Union, UnionType):
        alike = [part for part in parts if type(value) in types_of(part)]
        assert alike, f"{where} is {value!r}"
        check(value, alike[0], where)
    elif origin is Literal:
        assert value in parts, where
    else:
        assert type(value) in types_of(declared), f"{where} is {value!r}"
        if origin is list:
            for item in value:
                check(item, parts[0], where)
        elif origin is dict:
            for key, item in value.items():
                check(key, parts[0], where)
                check(item, parts[1], f"{where}.{key}")


def types_of(declared):
    if is_typeddict(declared):
        return (dict,)
    return (int, float) if declared is float else (get_origin(declared) or declared,)


def pieces(scale):
    designs = mechforge.convert_to(scale, "Atlas AS7-D", "gone.mtf", explain=True)
    return designs + mechforge.convert_to(scale, "Sledge Lance", "gone.csv")


RESULTS = {
    "Verdict": lambda: mechforge.validate("Atlas AS7-D", "Sledge Lance", "gone.mtf", "gone.csv", rules=1985),
    "Readout": lambda: mechforge.show(
        "Atlas AS7-D", "Mad Cat Prime", "Epona Pursuit Tank A", "gone.mtf", explain=True
    ),
    "ForceUnit": lambda: mechforge.show("Sledge Lance", "Nobody", explain=True) + mechforge.force(units=1),
    "Card": lambda: pieces("alpha-strike"),
    "Element": lambda: pieces("battleforce2"),
    "Counter": lambda: pieces("planetary-assault") + mechforge.force(game="planetary-assault"),
    "CombatElement": lambda: pieces("acs"),
    "PlayTest": lambda: [mechforge.play_test(*PAIR, games=1)],
    "Comparison": lambda: [mechforge.play_test(*PAIR, game="all", games=1)],
    "Rating": lambda: mechforge.rate(PAIR[0], against=PAIR[1], games=2),
    "Scenario": lambda: [mechforge.scenario("acs", output="a.yaml")],
    "Printout": lambda: [mechforge.print_sheets(*PAIR, "Nobody", sheet="card", output="a.html")],
    "Build": lambda: [mechforge.build(PAIR[0], games=0)],
    "Finding": lambda: mechforge.validate("gone.mtf")[0]["diagnostics"],
    "WorkingStep": lambda: pieces("acs")[0]["working"],
}


def test_every_exported_type_is_tried():
    assert {name for name in mechforge.__all__ if is_typeddict(getattr(mechforge, name))} == set(RESULTS)


@pytest.mark.parametrize("name", RESULTS)
def test_results_are_as_declared(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # HTML stands in for PDF, which is slow to make.
    monkeypatch.setattr("mechforge.sheets.engines.has_weasyprint", lambda: False)
    monkeypatch.setattr("mechforge.sheets.printing.find_browser", lambda: None)
    declared = getattr(mechforge, name)
    results = RESULTS[name]()
    for result in results:
        check(result, declared, name)
    assert {key for result in results for key in result} == set(get_type_hints(declared))
